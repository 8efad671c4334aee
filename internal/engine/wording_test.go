package engine

import (
	"slices"
	"testing"
)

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
		"Error: max diff 3e-10 is less than allowed":       false,
		"Error: max diff 3 is more than allowed":           true,
		"Invalid guess: 6":                                 false,
		"\x1b[31mWrong Answer\x1b[0m":                      true,
		"❌ Wrong Answer":                                   true,
		"Test 1: Wrong answer":                             true,
		"Case #1: WA":                                      true,
		"[WA] line 3":                                      true,
		"틀렸습니다":                                            true,
		"Test 1: ok":                                       false,
		"Error: path is longer than allowed":               true,
		"FAIL: jury answer is worse":                       true,
		"FAIL: 0":                                          false,
		"ERROR:root:wrong answer":                          true,
		"2027/01/01 10:00:00 wrong answer":                 true,
		"checker: wrong answer":                            true,
		"wrong output format Expected integer":             true,
		"ok 3 numbers":                                     false,
	} {
		if got := slices.ContainsFunc(suspectLines("step 1\n"+line), saysWrong); got != want {
			t.Errorf("%q: got %t", line, got)
		}
	}
}

func TestWhichLinesOfAValidatorRefuse(t *testing.T) {
	for line, want := range map[string]bool{
		"\x1b[31mINVALID\x1b[0m":        true,
		"Invalid n":                     true,
		"Invalid N: 0":                  true,
		"Invalid number of elements":    true,
		"N is out of range":             true,
		"Line 2: invalid input":         true,
		"Error: 0 is too small":         true,
		"failed: 0":                     false,
		"invalid lines: 0":              false,
		"values out of range: 0":        false,
		"Error: N out of range: 0":      true,
		"Invalid input: edge count = 0": true,
		"none out of range":             false,
		"invalid tokens: []":            false,
		"Invalid values: 0 of 1":        false,
		"valid":                         false,
	} {
		if got := firstRefusal([]byte("read 2 lines\n"+line+"\n")) != ""; got != want {
			t.Errorf("%q: got %t", line, got)
		}
	}
}

func TestWhichLinesNameTrouble(t *testing.T) {
	for line, want := range map[string]bool{
		"Expected 9 but got 3":                                 true,
		`{"verdict": "WA"}`:                                    true,
		"ERROR:root:division by zero":                          true,
		"n violates the range":                                 true,
		"ok found '3.0', expected '3.0', error '0.0'":          false,
		"Answer is correct (error < 1e-6)":                     false,
		"max error was 1e-9":                                   false,
		"Errors: 0.":                                           false,
		"errors=0 checked=5":                                   false,
		"Failed: 0, Passed: 5":                                 false,
		"정답 (오류 없음)":                                           false,
		"expected illegal, got illegal":                        false,
		"wrong value: 0":                                       true,
		"sum is wrong, ans=0 out=5":                            true,
		"None of the answers are correct, wrong sum":           true,
		"오류: 해가 없음":                                            true,
		"violations: 0":                                        false,
		"wrong guesses: 0":                                     false,
		"The output is correct (2 failed attempts)":            false,
		"expected INVALID_MOVE got INVALID_MOVE":               false,
		"Answer is not optimal":                                true,
		"the sums don't match":                                 true,
		"NO":                                                   true,
		"the answer is NO":                                     false,
		"Not correct":                                          true,
		"wrong sum, yours=0":                                   true,
		"list index out of range":                              true,
		"NameError: name 'A' is not defined":                   true,
		"The given key 'x' was not present in the dictionary.": true,
		"Sequence contains no elements":                        true,
		"Cannot convert 1.5 to a BigInt":                       true,
		"KeyError(3)":                                          true,
		"vector::_M_range_check: __n (which is 4) >= this->size() (which is 3)": true,
		"Index 0 out of bounds for length 0":                                    true,
		"values out of range: 0":                                                false,
		"3 queries, none out of bounds":                                         false,
		"no division by zero":                                                   false,
		"the input was: message from empty room":                                false,
		"stoll":                                                                 true,
		"the stolen jewels":                                                     false,
		"no errors":                                                             false,
		"mismatches: 0":                                                         false,
		"the largest error is 3e-10":                                            false,
		"expr: non-integer argument":                                            true,
		"Not accepted":                                                          true,
		"NOT OK":                                                                true,
		"Rejected":                                                              true,
		"Bad output":                                                            true,
		"Could not parse output":                                                true,
		"rejected moves were 3":                                                 false,
		`{"ok": false, "why": "no path"}`:                                       true,
		`{"ok": true, "cached": false}`:                                         false,
		"c.sh: line 1: 2749 Segmentation fault      ./h":                        true,
		"c.sh: line 1: 2749 Aborted      ./h":                                   true,
		"the answer was read":                                                   false,
		"wrong case, ignored":                                                   false,
	} {
		if got := firstTrouble("step 1\n"+line+"\n", []byte("illegal move WATER INVALID_MOVE message from empty room")) != ""; got != want {
			t.Errorf("%q: got %t", line, got)
		}
	}
}
