// Package check compares a solution's output with the right answer.
package check

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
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
	AnyCaseYesNo       bool // the words yes and no match in any case
	Numeric            bool // numbers match within either tolerance
	Absolute, Relative float64
}

// Covers reports whether r forgives all that other does.
func (r Rule) Covers(other Rule) bool {
	layout := r.Layout == other.Layout || r.Layout == Tokens || other.Layout == Exact
	letters := r.IgnoreCase || !other.IgnoreCase && (r.AnyCaseYesNo || !other.AnyCaseYesNo)
	numbers := !other.Numeric || r.Numeric && r.Absolute >= other.Absolute && r.Relative >= other.Relative
	return layout && letters && numbers
}

// defaultTolerance is what a plain "float" allows.
const defaultTolerance = 1e-6

// Names lists the built-in checkers, for suggestions.
func Names() []string {
	return []string{"default", "tokens", "yesno", "caseless", "exact", "float:1e-6"}
}

// Parse reads a built-in checker's name; ok is false for any other text.
func Parse(name string) (r Rule, ok bool, err error) {
	switch name {
	case "default", "lines":
		return Rule{}, true, nil
	case "tokens":
		return Rule{Layout: Tokens}, true, nil
	case "yesno":
		return Rule{Layout: Tokens, AnyCaseYesNo: true}, true, nil
	case "caseless":
		return Rule{Layout: Tokens, IgnoreCase: true}, true, nil
	case "exact":
		return Rule{Layout: Exact}, true, nil
	case "float":
		return floatRule(defaultTolerance), true, nil
	}
	written, isFloat := strings.CutPrefix(name, "float:")
	if !isFloat {
		return Rule{}, false, nil
	}
	r = floatRule(0)
	for part := range strings.SplitSeq(written, ",") {
		kind, amount, hasKind := strings.Cut(strings.TrimSpace(part), "=")
		if !hasKind {
			amount = kind
		}
		tolerance, valid := number([]byte(amount))
		switch {
		case valid && tolerance >= 0 && !hasKind && part == written:
			r = floatRule(tolerance)
		case valid && tolerance >= 0 && kind == "abs":
			r.Absolute = tolerance
		case valid && tolerance >= 0 && kind == "rel":
			r.Relative = tolerance
		default:
			return Rule{}, true, hint.Add(fmt.Errorf("%q is not a tolerance", written), "write it as in float:1e-6")
		}
	}
	return r, true, nil
}

func floatRule(tolerance float64) Rule {
	return Rule{Layout: Tokens, Numeric: true, Absolute: tolerance, Relative: tolerance}
}

// DefaultName is the name of the zero Rule.
const DefaultName = "default"

// FullName is Name, but never empty.
func (r Rule) FullName() string { return cmp.Or(r.Name(), DefaultName) }

// Name is the nearest built-in checker, as Parse reads it; empty for the default.
func (r Rule) Name() string {
	switch {
	case r.Numeric && r.Absolute != r.Relative:
		return fmt.Sprintf("float:abs=%v,rel=%v", r.Absolute, r.Relative)
	case r.Numeric:
		return fmt.Sprint("float:", r.Absolute)
	case r.Layout == Tokens && r.IgnoreCase:
		return "caseless"
	case r.Layout == Tokens && r.AnyCaseYesNo:
		return "yesno"
	case r.Layout == Tokens:
		return "tokens"
	case r.Layout == Exact:
		return "exact"
	}
	return ""
}

// Compare returns AC, or WA or PE with the first difference. Both sides are streamed.
func (r Rule) Compare(expected, got blob.Blob) (verdict.Verdict, *Difference, error) {
	if equalInMemory(expected, got) {
		return verdict.AC, nil, nil
	}
	want, err := newScanner(expected, r.Layout)
	if err != nil {
		return "", nil, err
	}
	defer want.Close()
	have, err := newScanner(got, r.Layout)
	if err != nil {
		return "", nil, err
	}
	defer have.Close()

	result := r.compareTokens(want, have)
	if err := cmp.Or(want.err, have.err); err != nil {
		return "", nil, err
	}
	if result.verdict == verdict.AC {
		return verdict.AC, nil, nil
	}
	difference, err := locate(expected, got, result.expectedAt, result.gotAt)
	return result.verdict, difference, err
}

func equalInMemory(a, b blob.Blob) bool {
	dataA, loadedA := a.Loaded()
	dataB, loadedB := b.Loaded()
	return loadedA && loadedB && bytes.Equal(dataA, dataB)
}

// comparison is a verdict and, unless it is AC, where the two sides part.
type comparison struct {
	verdict           verdict.Verdict
	expectedAt, gotAt position
}

// compareTokens finds the first wrong token or, if there is none, the first wrong gap.
func (r Rule) compareTokens(want, have *scanner) comparison {
	result := comparison{verdict: verdict.AC}
	for {
		wantsMore := want.next()
		hasMore := have.next()
		if wantsMore != hasMore {
			// One side has ended, so both are shown from their last common token.
			return comparison{verdict: verdict.WA, expectedAt: want.gapStart, gotAt: have.gapStart}
		}
		if !r.sameToken(want.token, have.token) {
			return comparison{verdict: verdict.WA, expectedAt: want.tokenStart, gotAt: have.tokenStart}
		}
		gapCounts := r.Layout == Exact || r.Layout == Lines && wantsMore
		if gapCounts && want.gap != have.gap && result.verdict == verdict.AC {
			result = comparison{verdict: verdict.PE, expectedAt: want.gapStart, gotAt: have.gapStart}
		}
		if !wantsMore {
			return result
		}
	}
}

func (r Rule) sameToken(want, got []byte) bool {
	if bytes.Equal(want, got) {
		return true
	}
	ignoresCase := r.IgnoreCase || r.AnyCaseYesNo && isYesOrNo(want)
	if ignoresCase && equalButForCase(want, got) {
		return true
	}
	if !r.Numeric {
		return false
	}
	x, xOK := number(want)
	y, yOK := number(got)
	return xOK && yOK && r.isWithinTolerance(x, y)
}

func (r Rule) isWithinTolerance(want, got float64) bool {
	allowed := max(r.Absolute, r.Relative*math.Abs(want))
	// Reading the two numbers has rounded them. The slack keeps an error of exactly the tolerance from failing by that.
	rounding := 0x1p-50 * max(math.Abs(want), math.Abs(got))
	slack := min(rounding, allowed/100)
	return math.Abs(want-got) <= allowed+slack
}

// equalButForCase is bytes.EqualFold, except that bytes which are no UTF-8 only match themselves.
func equalButForCase(a, b []byte) bool {
	return bytes.EqualFold(a, b) && bytes.Equal(strayBytes(a), strayBytes(b))
}

func strayBytes(token []byte) []byte {
	var stray []byte
	for len(token) > 0 {
		character, size := utf8.DecodeRune(token)
		if character == utf8.RuneError {
			stray = append(stray, token[:size]...)
		}
		token = token[size:]
	}
	return stray
}

func isYesOrNo(token []byte) bool {
	return bytes.EqualFold(token, []byte("yes")) || bytes.EqualFold(token, []byte("no"))
}

// number reads a finite decimal number: no nan, inf, hex or underscores.
func number(token []byte) (float64, bool) {
	if len(bytes.Trim(token, "0123456789+-.eE")) > 0 {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(token), 64)
	return x, err == nil
}
