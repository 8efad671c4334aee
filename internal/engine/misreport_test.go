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
		"An error occurred: list index out of range":       true,
		"Exception: invalid literal":                       true,
		"Checker failed: division by zero":                 true,
		"Invalid output":                                   true,
		"Too many queries":                                 true,
		"Query limit exceeded":                             true,
		"Invalid query, ignored":                           false,
		"Invalid queries: 0":                               false,
		"Invalid answer count: 0":                          false,
		"Too many queries: False":                          false,
		"error: 1e-9":                                      false,
		"ok 3 numbers":                                     false,
	} {
		if got := saysWrong(line); got != want {
			t.Errorf("%q: got %t", line, got)
		}
	}
}
