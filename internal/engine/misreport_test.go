package engine

import "testing"

func TestWhichLinesOfACheckerRefuse(t *testing.T) {
	for line, want := range map[string]bool{
		"Wrong answer":                                     true,
		"Error: difference exceeds tolerance":              true,
		"Error: difference exceeds the allowed error":      true,
		"Error: answer not within tolerance":               true,
		"Presentation error: extra tokens are not allowed": true,
		"Presentation error (accepted)":                    false,
		"Error: trailing newline not found, ignoring":      false,
		"Error: difference is within tolerance":            false,
		"ok 3 numbers":                                     false,
	} {
		if got := saysWrong(line); got != want {
			t.Errorf("%q: got %t", line, got)
		}
	}
}
