package format

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/shrink"
	"github.com/judge/judge/internal/text"
)

// Violation is the first place where an input breaks its format.
type Violation struct {
	Line, Column int
	Rule         string
}

func (v *Violation) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", v.Line, v.Column, v.Rule)
}

// Validate checks an input strictly, white space included. Its errors are of type *Violation.
func (f *Format) Validate(input []byte) error {
	r := f.newReader(input)
	if _, ok := r.all(f.body); ok {
		return nil
	}
	before := input[:r.failedAt]
	return &Violation{1 + bytes.Count(before, []byte("\n")), len(before) - bytes.LastIndexByte(before, '\n'), r.rule()}
}

// value is what one element matched.
type value struct {
	numbers []int64 // a field's
	plain   int64
	edges   []edge
	rounds  [][]value // a repeat's rounds, each edge's fields, or a choice's one alternative
	chosen  int
}

// reader walks a format over an input: to validate, to measure and, with keep, to take it apart.
type reader struct {
	in     []byte
	pos    int
	inLine bool
	keep   bool
	env    []int64
	sums   []int64
	counts map[*element][]int64 // of the tallies being counted
	idle   int
	size   shrink.Size

	failedAt int
	rule     func() string // deferred: most failures are alternatives or candidates that nobody reads
}

func (f *Format) newReader(input []byte) *reader {
	return &reader{in: input, env: make([]int64, len(f.variables)), sums: make([]int64, len(f.sums))}
}

func (r *reader) fail(at int, rule string, args ...any) bool {
	r.failedAt, r.rule = at, func() string { return fmt.Sprintf(rule, args...) }
	return false
}

// found names what stands at a position.
func (r *reader) found(at int) string {
	if at == len(r.in) {
		return "the end of the input"
	}
	switch r.in[at] {
	case '\n':
		return "the end of the line"
	case '\r':
		return "a carriage return (lines end in LF alone)"
	case ' ':
		return "a space"
	}
	return strconv.Quote(text.Cut(string(r.tokenAt(at)), 24))
}

func (r *reader) tokenAt(at int) []byte {
	end := at
	for end < len(r.in) && r.in[end] != ' ' && r.in[end] != '\n' && r.in[end] != '\r' {
		end++
	}
	return r.in[at:end]
}

func (r *reader) all(body []*element) ([]value, bool) {
	values, ok := r.body(body)
	if ok && r.pos < len(r.in) {
		if r.in[r.pos] == '\n' {
			return nil, r.fail(r.pos, "expected the end of the input, found an empty line")
		}
		return nil, r.fail(r.pos, "expected the end of the input, found %s", r.found(r.pos))
	}
	return values, ok
}

func (r *reader) body(body []*element) (values []value, ok bool) {
	if r.keep {
		values = make([]value, len(body))
	}
	for i, e := range body {
		var v value
		switch ok = true; e.kind {
		case kindField:
			ok = r.field(e, &v)
		case kindNewline:
			ok = r.newline()
		case kindRepeat:
			ok = r.repeat(e, &v)
		case kindChoice:
			ok = r.choice(e, &v)
		case kindGraph:
			ok = r.graph(e, &v)
		case kindCondition:
			ok = r.conditions(e, r.pos)
		case kindReset:
			r.sums[e.sums[0].slot] = 0
		}
		if !ok {
			return nil, false
		}
		if r.keep {
			values[i] = v
		}
	}
	return values, true
}

func (r *reader) next(c byte) bool { return r.pos < len(r.in) && r.in[r.pos] == c }

func (r *reader) newline() bool {
	if !r.next('\n') {
		if r.next(' ') && len(r.tokenAt(r.pos+1)) > 0 {
			return r.fail(r.pos+1, "expected the end of the line, found %s", r.found(r.pos+1))
		}
		return r.fail(r.pos, "expected the end of the line, found %s", r.found(r.pos))
	}
	r.pos, r.inLine = r.pos+1, false
	return true
}

// space passes the one space that comes before any token but a line's first.
func (r *reader) space() bool {
	if r.inLine {
		if !r.next(' ') {
			return r.fail(r.pos, "expected a space and another value, found %s", r.found(r.pos))
		}
		r.pos++
	}
	r.inLine = true
	return true
}

func (r *reader) conditions(e *element, at int) bool {
	for _, c := range e.conditions {
		if !c.implied && !c.holds(r.env) {
			return r.fail(at, "%s does not hold", c.text)
		}
	}
	for _, s := range e.sums {
		if r.sums[s.slot] = s.add(r.sums[s.slot], r.env); r.sums[s.slot] > s.bound.eval(r.env) {
			return r.fail(at, "%s does not hold: it is %d by here", s.text, r.sums[s.slot])
		}
	}
	return true
}

// add returns total plus the current term, saturated.
func (s *sum) add(total int64, env []int64) int64 {
	term := s.term.eval(env)
	if term > 0 && total > math.MaxInt64-term {
		return math.MaxInt64
	} else if term < 0 && total < math.MinInt64-term {
		return math.MinInt64
	}
	return total + term
}

func (r *reader) repeat(e *element, v *value) bool {
	low, high := e.counts(r.env)
	if low < 0 {
		return r.fail(r.pos, "the count %s is negative", e.count.text)
	}
	ended := func() bool {
		switch {
		case e.sentinel != "":
			return bytes.HasPrefix(r.in[r.pos:], []byte(e.sentinel)) || r.pos == len(r.in)
		case e.inline:
			return r.next('\n')
		}
		return r.pos == len(r.in)
	}
	r.startTallies(e)
	first, seen := r.pos, map[string]bool{}
	for round := int64(0); (round < high || e.open) && (round < low && !e.open || !ended()); round++ {
		if e.variable != nil {
			r.env[e.variable.slot] = round + 1
		}
		start := r.pos
		values, ok := r.body(e.body)
		if !ok {
			return false
		}
		if r.pos == start {
			if r.idle++; r.idle > 1e6 {
				return r.fail(start, "the format repeats without reading anything")
			}
		}
		if e.distinct {
			key := string(bytes.TrimPrefix(r.in[start:r.pos], []byte(" ")))
			if seen[key] {
				return r.fail(start, "this is the same as an earlier one, and they must be distinct")
			}
			seen[key] = true
		}
		if r.keep {
			v.rounds = append(v.rounds, values)
		}
	}
	if e.open && r.pos == first {
		return r.fail(first, "expected at least one line before the end")
	}
	if e.sentinel != "" {
		if !bytes.HasPrefix(r.in[r.pos:], []byte(e.sentinel)) {
			return r.fail(r.pos, "expected the last line %q, found %s", e.sentinel[:len(e.sentinel)-1], r.found(r.pos))
		}
		r.pos += len(e.sentinel)
	}
	return r.endTallies(e, first)
}

// choice takes the first alternative that fits, and otherwise reports the one that got furthest.
func (r *reader) choice(e *element, v *value) bool {
	start, size, sums := r.pos, r.size, slices.Clone(r.sums)
	furthest, rule := -1, r.rule
	for i, alternative := range e.alternatives {
		if values, ok := r.body(alternative); ok {
			if r.keep {
				v.chosen, v.rounds = i, [][]value{values}
			}
			return true
		}
		if r.failedAt > furthest {
			furthest, rule = r.failedAt, r.rule
		}
		r.pos, r.size, r.inLine = start, size, false
		copy(r.sums, sums)
	}
	if furthest == start && len(e.alternatives) > 1 {
		return r.fail(start, "none of the kinds of line starts with %s", r.found(start))
	}
	r.failedAt, r.rule = furthest, rule
	return false
}

func (r *reader) startTallies(e *element) {
	if e.tallies == nil {
		return
	}
	if r.counts == nil {
		r.counts = map[*element][]int64{}
	}
	r.counts[e] = make([]int64, len(e.tallies))
}

func (r *reader) tally(owner *element, v int64, at int) bool {
	for i, t := range owner.tallies {
		if t.value == v {
			if r.counts[owner][i]++; t.atMost && r.counts[owner][i] > t.count.eval(r.env) {
				return r.fail(at, "one too many: there must be %s", t.text)
			}
		}
	}
	return true
}

func (r *reader) endTallies(e *element, start int) bool {
	for i, t := range e.tallies {
		if n := r.counts[e][i]; t.atLeast && n < t.count.eval(r.env) {
			return r.fail(start, "there must be %s, found %d", t.text, n)
		}
	}
	return true
}
