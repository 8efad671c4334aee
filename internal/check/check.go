// Package check compares a solution's output with the right answer.
package check

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/verdict"
)

// Layout says how much of the white space between tokens must match.
type Layout int

const (
	// Lines ignores a BOM, CRLF, spaces at line ends and blank lines at the end.
	Lines Layout = iota
	// Tokens ignores all white space.
	Tokens
	// Exact ignores nothing, but for CRLF on Windows, where runtimes add it.
	Exact
)

// Rule is a way to compare outputs. The zero Rule is the default checker.
type Rule struct {
	Layout             Layout
	IgnoreCase         bool
	Numeric            bool // numbers match within either tolerance
	Absolute, Relative float64
}

// Parse reads a built-in checker's name; ok is false for any other text.
func Parse(name string) (r Rule, ok bool, err error) {
	switch kind, tolerance, given := strings.Cut(name, ":"); {
	case name == "default" || name == "lines":
		return Rule{}, true, nil
	case name == "tokens":
		return Rule{Layout: Tokens}, true, nil
	case name == "exact":
		return Rule{Layout: Exact}, true, nil
	case kind == "float":
		eps, valid := 1e-6, true
		if given {
			eps, valid = number([]byte(strings.TrimSpace(tolerance)))
		}
		if !valid || eps < 0 {
			return r, true, fmt.Errorf("%q is not a tolerance\nhint: write it as in float:1e-6", tolerance)
		}
		return Rule{Layout: Tokens, Numeric: true, Absolute: eps, Relative: eps}, true, nil
	}
	return r, false, nil
}

// Compare returns AC, or WA or PE with the first difference. Both sides are streamed.
func (r Rule) Compare(expected, got blob.Blob) (verdict.Verdict, *Difference, error) {
	a, aLoaded := expected.Loaded()
	b, bLoaded := got.Loaded()
	if aLoaded && bLoaded && bytes.Equal(a, b) {
		return verdict.AC, nil, nil
	}
	keepCR := r.Layout == Exact && runtime.GOOS != "windows"
	want, err := newScanner(expected, r.Layout == Exact, keepCR)
	if err != nil {
		return "", nil, err
	}
	defer want.Close()
	have, err := newScanner(got, r.Layout == Exact, keepCR)
	if err != nil {
		return "", nil, err
	}
	defer have.Close()

	v := verdict.AC
	var wantAt, haveAt position
	for {
		moreWanted, moreHad := want.next(), have.next()
		if moreWanted != moreHad { // one has ended, so show both from their last common token
			v, wantAt, haveAt = verdict.WA, want.gapStart, have.gapStart
			break
		}
		if !r.same(want.token, have.token) {
			v, wantAt, haveAt = verdict.WA, want.start, have.start
			break
		}
		counts := r.Layout == Exact || r.Layout == Lines && moreWanted
		if v == verdict.AC && counts && want.gap != have.gap {
			v, wantAt, haveAt = verdict.PE, want.gapStart, have.gapStart
		}
		if !moreWanted {
			break
		}
	}
	for _, s := range []*scanner{want, have} {
		if s.err != nil {
			return "", nil, s.err
		}
	}
	if v == verdict.AC {
		return v, nil, nil
	}
	d, err := locate(expected, got, wantAt, haveAt)
	return v, d, err
}

func (r Rule) same(want, got []byte) bool {
	if bytes.Equal(want, got) || r.IgnoreCase && bytes.EqualFold(want, got) {
		return true
	}
	if !r.Numeric {
		return false
	}
	x, xOK := number(want)
	y, yOK := number(got)
	// The slack keeps an error of exactly the tolerance from failing by rounding.
	const slack = 1 + 1e-9
	return xOK && yOK && math.Abs(x-y) <= slack*max(r.Absolute, r.Relative*math.Abs(x))
}

// number reads a finite decimal number: no nan, inf, hex or underscores.
func number(token []byte) (float64, bool) {
	if len(bytes.Trim(token, "0123456789+-.eE")) > 0 {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(token), 64)
	return x, err == nil
}

// Name is the nearest built-in checker, as Parse reads it; empty for the default.
func (r Rule) Name() string {
	if r.Numeric {
		return fmt.Sprint("float:", max(r.Absolute, r.Relative))
	}
	return map[Layout]string{Tokens: "tokens", Exact: "exact"}[r.Layout]
}
