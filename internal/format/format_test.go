package format

import (
	"errors"
	"strings"
	"testing"
)

func lines(s string) []byte { return []byte(strings.ReplaceAll(s, "/", "\n")) }

func mustParse(t testing.TB, source string) *Format {
	t.Helper()
	f, err := Parse(source)
	if err != nil {
		t.Fatalf("%s\n%v", source, err)
	}
	return f
}

// Each row is a format, a valid input, an invalid one, and the start of its violation.
var forms = [][4]string{
	{"N in 1..100, M in 0..N*(N-1)/2", "3 3/", "3 4/", "line 1, column 3: M is 4, outside 0..3"},
	{"N in 1..2e5; N ints in -10^9..1e9", "2/-1000000000 0/", "3/1 2/", "line 2, column 4: expected 3 values"},
	{"N in 1..5; N ints in 0..9", "1/0/", "1/0 /", "line 2, column 2: expected the end of the line, found a space"},
	{"N in 0..5; N ints in 0..9", "0//", "1/07/", "line 2, column 1: expected an integer"},
	{"N in -5..5", "-5/", "-0/", "line 1, column 1: expected an integer"},
	{"N in 1..5", "5/", "5", "line 1, column 2: expected the end of the line, found the end of the input"},
	{"N in 1..5", "5/", "5\r/", "line 1, column 2: expected the end of the line, found a carriage return"},
	{"N in 1..5", "5/", "5//", "line 2, column 1: expected the end of the input"},
	{"N in 1..9; N distinct sorted ints in 1..9", "2/1 9/", "2/4 4/", "line 2, column 3: 4 comes twice"},
	{"N in 1..9; N sorted ints in 1..9", "2/4 4/", "2/5 4/", "line 2, column 3: 4 comes after 5"},
	{"N in 1..30; N distinct ints in 1..9", "3/3 1 2/", "3/3 1 3/", "line 2, column 5: 3 comes twice"},
	{"N in 1..9, M in 1..9; N lines: M ints in 1..1000", "2 1/1/1000/", "2 1/1/1001/", "line 3, column 1: the value is 1001"},
	{"N in 1..9; N lines: N chars in CPZY", "2/CP/ZY/", "2/CP/ZX/", `line 3, column 2: expected a character of CPZY, found "X"`},
	{`N in 1..9; N lines: N chars in ".#" # a maze`, "1/#/", "1/##/", "line 2, column 2: expected the end of the line"},
	{"1..3 chars in a-z", "abc/", "abcd/", "line 1, column 4: expected the end of the line"},
	{`1..9 chars in "a-z "`, "a b/", "a-b/", "line 1, column 2: expected a character"},
	{"2..9 chars in ()", "(()/", "(/", "line 1, column 2: expected a character"},
	{"1..30 digits", "0/", "01/", "line 1, column 1: a number cannot start with 0"},
	{"N in 1..9, Q in 1..9; Q lines: L in 1..N, R in L..N", "3 1/2 3/", "3 1/3 2/", "line 2, column 3: R is 2, outside 3..3"},
	{"N in 1..50; permutation of N", "3/2 3 1/", "3/2 4 1/", "line 2, column 3: the value is 4"},
	{"N in 1..50; permutation of N from 0", "2/1 0/", "2/1 2/", "line 2, column 3"},
	{"N in 1..50; tree on N", "3/1 2/3 2/", "4/1 2/2 3/3 1/", "line 4, column 1: this edge closes a cycle"},
	{"N in 1..50; rooted tree on N: W in 1..9", "3/1 3 5/3 2 5/", "3/1 2 5/3 2 5/", "line 3, column 1: each line is a parent"},
	{"N in 1..50; parents of N", "4/1 1 3/", "3/1 3/", "line 2, column 3: the value is 3, outside 1..2"},
	{"N in 1..30, M in 0..99; M edges on N", "3 1/1 3/", "3 2/1 3/3 1/", "line 3, column 1: this edge repeats"},
	{"N in 1..30, M in 0..99; M edges on N: W in 1..1000", "3 1/1 3 7/", "3 1/2 2 7/", "line 2, column 1: this edge is a loop"},
	{"N in 1..30, M in 0..99; M connected edges on N", "2 1/2 1/", "4 3/1 2/2 3/1 3/", "line 2, column 1: the graph is not connected"},
	{"N in 1..30, M in 0..99; M directed edges on N", "2 2/1 2/2 1/", "2 2/1 2/1 2/", "line 3, column 1: this edge repeats"},
	{"N in 1..30, M in 0..99; M directed acyclic edges on N", "3 3/1 2/2 3/1 3/", "3 3/1 2/2 3/3 1/", "line 4, column 1: this edge is on a cycle"},
	{"N in 1..30, M in 0..99; M acyclic edges on N", "4 2/1 2/3 4/", "4 3/1 2/2 3/1 3/", "line 4, column 1: this edge closes a cycle"},
	{"N in 1..30, M in 0..99; M edges on N from 0 with loops and repeats", "1 2/0 0/0 0/", "1 1/0 1/", "line 2, column 3: the vertex is 1"},
	{"T in 1..9; T times: { N in 1..9; N ints in 1..9 }; sum of N <= 4", "2/1/1/3/1 1 1/", "2/2/1 1/3/1 1 1/", "line 4, column 1: sum of N <= 4 does not hold"},
	{"T in 1..1e4\nT times:\n  N in 1..500, M in 1..500\n  N lines:\n    M chars in 01\nsum of N*M <= 2e4\n\"end\"", "1/1 2/01/end/", "1/1 2/01/", "line 4, column 1: expected end"},
	{`Q in 1..9; Q lines: "push", X in 1..9 | "pop"`, "2/push 3/pop/", "1/top/", `line 2, column 1: none of the kinds of line starts with "top"`},
	{`Q in 1..9; Q lines: "1", X in 1..9 | "2", X in 1..3`, "1/1 9/", "1/2 9/", "line 2, column 3: X is 9"},
	{`Q in 1..9; Q times: one of: { "a"; { X in 1..3; Y in 1..3 } }`, "2/1/2/a/", "1/1/a/", "line 3, column 1"},
	{"X in -1.00..1.00, 2 decimals in 0..1", "-0.5 1 0.123456/", "0.123 0 0/", "line 1, column 1: expected a number with at most 2 decimal places"},
	{`N in 2..9; N lines: N chars in ".#" with exactly one S and at least one E`, "2/S./EE/", "2/S./SE/", "line 3, column 1: one too many"},
	{`N in 2..9, K in 0..N; N lines: N ints in 0..2 with exactly K 2`, "2 1/0 2/1 1/", "2 1/0 0/1 1/", "line 2, column 1: there must be exactly K 2, found 0"},
	{`until "0 0": A in 0..9, B in 0..9`, "0 1/0 0/", "1 1/", `line 2, column 1: expected the last line "0 0"`},
	{`until eof: { N in 1..3; N ints in 1..9 }`, "1/1/2/1 2/", "1/1/2/", "line 4, column 1"},
	{"A in 1..9, B in 1..9 where A != B", "1 2/", "2 2/", "line 1, column 3: A != B does not hold"},
	{"N in 1..1e3, M in 1..1e3; N*M <= 2000; N lines: M chars in ab", "1 1/a/", "50 50/", "line 1, column 4: N*M <= 2000 does not hold"},
	{"A in 1..1e18, B in 1..1e18, where A + B == 1e18 + 7 and A % 2 == 0", "8 999999999999999999/", "2 2/", "line 1, column 3"},
	{"X in -2^63..2^63-1, Y in X..max(X, X*X)", "-9223372036854775808 9223372036854775807/", "9223372036854775808 0/", "line 1, column 1: X is 9223372036854775808"},
	{"X in 0..2^64-1", "18446744073709551615/", "18446744073709551616/", "line 1, column 1: X is 18446744073709551616, outside 0..18446744073709551615"},
	{"N in {4, 2, 8}, D in {L, R}; N words in {yes, no}", "2 L/yes no/", "3 L/", `line 1, column 1: expected 2 or 4 or 8`},
	{"N in 1..9; N distinct words of 1..2 chars in ab", "2/a ab/", "2/a a/", "line 2, column 2: this is the same"},
	{"N in 1..9; N distinct lines: X in 1..N, Y in 1..2", "2/1 1/1 2/", "2/1 1/1 1/", "line 3, column 1: this is the same"},
	{"N in 1..9; N lines as i: i ints in 0..9", "2/1/2 3/", "2/1/2/", "line 3, column 2"},
	{"K in 0..4, K times (A in 1..9, B in A..9); blank line; 1..3 ints in 1..9", "1 2 3//4 5/", "1 3 2//4/", "line 1, column 5"},
}

func TestValidate(t *testing.T) {
	for _, form := range forms {
		f := mustParse(t, form[0])
		if err := f.Validate(lines(form[1])); err != nil {
			t.Errorf("%s refuses %q: %v", form[0], form[1], err)
		}
		if err := f.Validate(lines(form[2])); err == nil || !strings.HasPrefix(err.Error(), form[3]) {
			t.Errorf("%s on %q:\n got %v\nwant %s", form[0], form[2], err, form[3])
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		source       string
		line, column int
		says         string
	}{
		{"", 1, 1, "empty"},
		{"N in 1..9; n ints in 1..9", 1, 12, `did you mean "N"?`},
		{"N in 1..9\nN intz in 1..9", 2, 3, `did you mean "ints"?`},
		{"N in 1..9\npermutaton of N", 2, 1, `did you mean "permutation"?`},
		{"N in 9..1", 1, 6, "is empty"},
		{"N in 1-9", 1, 9, `expected ".."`},
		{"N in 1..9 M in 1..9", 1, 11, "comma"},
		{"N in 1..9, N in 1..9", 1, 12, "declared twice"},
		{"N in 1..1/0", 1, 11, "division by zero"},
		{"N in 1..1e30", 1, 9, "64 bits"},
		{"N in 1..1e18; N ints in 1..9", 1, 15, "at most 20,000,000"},
		{"1e18 ints in 1..9", 1, 1, "at most 20,000,000"},
		{"1e5 lines: 1e5 ints in 1..9", 1, 12, "20,000,000"},
		{"T in 1..9; T times: { N in 1..9", 1, 21, "never closed"},
		{"T in 1..9; T times: N in 1..9; N ints in 1..9", 1, 32, "braces"},
		{"N in 1..9; N lines:", 1, 20, "empty"},
		{`3 chars in ".#`, 1, 12, "never closed"},
		{"X in 0.5..1.5; X ints in 1..2", 1, 16, "cannot be computed with"},
		{"N in 5..9; N distinct ints in 1..3", 1, 1, "found no input"},
		{"N in 1..3, M in 9..20; M edges on N", 1, 12, "found no input"},
		{"A in 1..1e9, B in 1..1e9 where A < B and B < A", 1, 14, "found no input"},
		{"T in 5..9; T times: N in 3..9; sum of N <= 10", 1, 21, "found no input"},
		{"N in " + strings.Repeat("(", 100), 1, 38, "nested"},
	} {
		_, err := Parse(c.source)
		e, ok := errors.AsType[*Error](err)
		if !ok || e.Line != c.line || e.Column != c.column || !strings.Contains(e.Error(), c.says) || !strings.Contains(e.Error(), "^\nhint: ") {
			t.Errorf("%q: want line %d, column %d, %q; got %v", c.source, c.line, c.column, c.says, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, form := range forms {
		f.Add(form[0], string(lines(form[1])))
	}
	f.Fuzz(func(t *testing.T, source, input string) {
		format, err := parse(source)
		if err != nil {
			if e, ok := errors.AsType[*Error](err); !ok || e.Error() == "" {
				t.Fatalf("not a located mistake: %v", err)
			}
			return
		}
		_, measured := format.Measure([]byte(input))
		if valid := format.Validate([]byte(input)) == nil; valid != measured {
			t.Fatalf("valid is %v and measurable is %v", valid, measured)
		}
		if measured && len(input) < 200 {
			checkShrinking(t, format, []byte(input), 1)
		}
	})
}
