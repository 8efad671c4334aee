// Package format is the input format language. One description gives a
// validator, a generator and a shrinker; docs/formats.md is its manual.
package format

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/text"
)

// Limits on a description and on what it may ask for.
const (
	MaxLength = 64 << 10
	MaxDepth  = 32
	MaxCells  = 20_000_000 // numbers and characters in one input
)

// Format is a parsed description. It is safe for concurrent use.
type Format struct {
	text      string
	body      []*element
	variables []*variable
	sums      []*sum
	graphs    bool
	// least and most bound the largest count.
	least, most int64
}

type kind int

const (
	kindField kind = iota
	kindNewline
	kindRepeat
	kindChoice
	kindGraph
	kindCondition
	kindReset // starts a sum afresh
)

// element is one step of a format. Which fields matter depends on kind.
type element struct {
	kind kind
	at   int // offset in the source

	// count is how many items, rounds or edges there are; nil for a single
	// value. With countMax, it is the least of a number that the input omits.
	count, countMax *expr
	distinct        bool
	tallies         []tally  // counted in this field, or across this repeat
	tallied         *element // the field that they count in

	// A field.
	domain     domain
	sorted     bool
	joined     bool      // characters, with no spaces between
	number     bool      // digits, with no leading zero
	variable   *variable // also a repeat's index
	conditions []condition
	sums       []*sum
	tallyOwner *element

	// A repeat, or what follows the ends of each edge of a graph.
	body     []*element
	sentinel string // the line that ends the repeat, with its newline
	open     bool   // any number of rounds is valid; countMax only guides the generator
	inline   bool   // within one line

	alternatives [][]*element
	graph        graph
}

// domain is the values of a field. Each is held as an int64: a plain integer,
// a decimal times 10^places, an unsigned one minus 2^63, or an index of words.
type domain struct {
	low, high *expr
	places    int
	unsigned  bool
	words     []string
	numbers   []int64 // the words' values, if they are all integers
	chars     *[256]int16
}

type graph struct {
	vertices, room               *expr // room is the most edges that fit
	first                        int64 // the number of the first vertex
	connected, directed, acyclic bool
	rooted, loops, repeats       bool
}

type variable struct {
	name      string
	slot      int
	field     *element
	body      int // which body declares it
	opaque    bool
	low, high int64 // estimates, from the bounds of the names that it depends on
	sized     []*element
	vertices  bool
	edges     bool
}

// condition is a rule across fields. An implied one follows from the structure
// and only steers the generator.
type condition struct {
	*expr
	implied bool
}

type sum struct {
	slot        int
	term, bound *expr
	least, most int64 // estimates of the term
	text        string
}

// tally limits how often one value occurs.
type tally struct {
	value           int64
	count           *expr
	atLeast, atMost bool
	text            string
}

func (d *domain) append(out []byte, v int64) []byte {
	switch {
	case d.words != nil:
		return append(out, d.words[v]...)
	case d.unsigned:
		return strconv.AppendUint(out, uint64(v)^1<<63, 10)
	case d.places == 0:
		return strconv.AppendInt(out, v, 10)
	}
	if v < 0 {
		out = append(out, '-')
	}
	digits := fmt.Sprintf("%0*d", d.places+1, distance(v, 0))
	point := len(digits) - d.places
	return append(append(append(out, digits[:point]...), '.'), digits[point:]...)
}

func (d *domain) show(v int64) string { return string(d.append(nil, v)) }

// bounds is the range of the held values under the given variables.
func (d *domain) bounds(env []int64) (low, high int64) {
	if d.words != nil {
		return 0, int64(len(d.words) - 1)
	}
	return d.low.eval(env), d.high.eval(env)
}

// plain is the value that shrinking moves towards.
func (d *domain) plain(low, high int64) int64 {
	if d.unsigned {
		return low
	}
	return max(low, min(high, 0))
}

// bind gives a single field's variable its value.
func (e *element) bind(env []int64, v int64) {
	if e.variable == nil {
		return
	}
	if e.domain.numbers != nil {
		v = e.domain.numbers[v]
	}
	env[e.variable.slot] = v
}

// counts is the range of a list's length.
func (e *element) counts(env []int64) (low, high int64) {
	if e.count == nil {
		return 1, 1
	}
	low = e.count.eval(env)
	if e.countMax == nil {
		return low, low
	}
	return low, e.countMax.eval(env)
}

func distance(a, b int64) uint64 {
	if a < b {
		a, b = b, a
	}
	return uint64(a) - uint64(b)
}

// writer puts single spaces between the tokens of a line.
type writer struct {
	out    []byte
	inLine bool
}

func (w *writer) space() {
	if w.inLine {
		w.out = append(w.out, ' ')
	}
	w.inLine = true
}

func (w *writer) newline() { w.out, w.inLine = append(w.out, '\n'), false }

func (w *writer) field(e *element, values []int64) {
	for i, v := range values {
		if i == 0 || !e.joined {
			w.space()
		}
		w.out = e.domain.append(w.out, v)
	}
}

func (w *writer) edge(g *graph, ends edge) {
	for _, v := range ends {
		w.space()
		w.out = strconv.AppendInt(w.out, int64(v)+g.first, 10)
	}
}

// Error is a mistake in a description.
type Error struct {
	Line, Column int
	Cause, Hint  string
	line         string
}

func errorAt(source string, at int, hint, cause string, args ...any) *Error {
	start := strings.LastIndexByte(source[:at], '\n') + 1
	line, _, _ := strings.Cut(source[start:], "\n")
	return &Error{
		Line: 1 + strings.Count(source[:at], "\n"), Column: 1 + len([]rune(source[start:at])),
		Cause: fmt.Sprintf(cause, args...), Hint: hint, line: line,
	}
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Detail())
}

// Detail is the error without its position: the cause, a caret and the hint.
func (e *Error) Detail() string {
	line := []rune(strings.ReplaceAll(e.line, "\t", " "))
	column := min(e.Column-1, len(line))
	before := text.CutLeft(string(line[:column]), 48)
	shown := text.Cut(before+string(line[column:]), 70)
	return fmt.Sprintf("%s\n  %s\n  %s^\nhint: %s", e.Cause, shown, strings.Repeat(" ", text.Width(before)), e.Hint)
}
