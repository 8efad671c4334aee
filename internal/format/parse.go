package format

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// Parse reads a description, and proves that some input satisfies it by making
// one. Its errors are of type *Error.
func Parse(source string) (*Format, error) {
	f, err := parse(source)
	if err != nil {
		return nil, err
	}
	if _, err := f.generate(style{}, 0, problem.Min()); err != nil {
		return nil, err
	}
	return f, nil
}

func parse(source string) (f *Format, err error) {
	defer func() {
		if r := recover(); r != nil {
			mistake, ok := r.(*Error)
			if !ok {
				panic(r)
			}
			f, err = nil, mistake
		}
	}()
	p := &parser{cursor: cursor{source: source}, Format: &Format{text: source}}
	if len(source) > MaxLength {
		p.fail(0, "describe repeated lines once, with N lines: or T times:", "a format may be at most %d KB long", MaxLength>>10)
	}
	for p.skipBlank(); !p.atEnd(); p.skipBlank() {
		p.body = append(p.body, p.wholeStatement()...)
	}
	if len(p.body) == 0 {
		p.fail(0, "describe each line of the input, as in: N in 1..100; N ints in 1..1e9", "the format is empty")
	}
	return p.Format, nil
}

type parser struct {
	cursor
	*Format
	scope       []*variable
	lows, highs []int64 // each variable's estimates, by slot
	bodies      int     // how many bodies have been opened
	current     int     // which of them is being read
	nesting     int
	grid        *element // the "lines" repeat whose one line is being read
}

func isKeyword(word string) bool {
	return slices.Contains(strings.Fields("in on of with where and or lines times ints chars words decimals digits edges distinct sorted until"), word)
}

func (p *parser) nest() (leave func()) {
	if p.nesting++; p.nesting > MaxDepth {
		p.fail(p.here(), "flatten it", "nested more than %d deep", MaxDepth)
	}
	return func() { p.nesting-- }
}

// open starts a body, whose names are not visible after it.
func (p *parser) open() (leave func()) {
	outer, visible, unnest := p.current, len(p.scope), p.nest()
	p.bodies++
	p.current = p.bodies
	return func() {
		p.current, p.scope = outer, p.scope[:visible]
		unnest()
	}
}

func (p *parser) lookup(name string) *variable {
	for _, v := range slices.Backward(p.scope) {
		if v.name == name {
			return v
		}
	}
	return nil
}

func (p *parser) declare(name string, at int, e *element, low, high int64) *variable {
	if name != "" && p.lookup(name) != nil {
		p.fail(at, "give this one another name", "%s is declared twice", name)
	}
	v := &variable{name: name, slot: len(p.variables), field: e, body: p.current, low: low, high: high}
	e.variable = v
	p.variables, p.scope = append(p.variables, v), append(p.scope, v)
	p.lows, p.highs = append(p.lows, low), append(p.highs, high)
	return v
}

// sized records that count sizes e, which makes the names in it counts.
func (p *parser) sized(e *element, count *expr) {
	if count.op == "" && count.value < 0 {
		p.fail(count.at, "counts start at 0", "this count is negative")
	}
	tooMany := func(what string, n int64) {
		if n > MaxCells {
			p.fail(count.at, "lower the bound; a smaller one still finds most faults",
				"%s can reach %s, but an input may hold at most %s values", what, text.Number(n), text.Number(MaxCells))
		}
	}
	if count.op == "" {
		tooMany("this count", count.value)
	}
	for _, v := range count.uses {
		if v.field.kind != kindField {
			continue
		}
		if high := v.field.domain.high; high != nil && high.op == "" {
			tooMany(v.name, v.high)
		}
		v.sized = append(v.sized, e)
		p.least, p.most = max(p.least, v.low), max(p.most, min(v.high, MaxCells))
	}
	if count == e.countMax {
		p.least, p.most = max(p.least, e.count.eval(p.lows)), max(p.most, min(count.eval(p.highs), MaxCells))
	}
}

// require puts a condition on its last field, where that is in this body, so
// that the generator can solve for it. Otherwise it is checked where it stands.
func (p *parser) require(c condition) []*element {
	if v := c.latest(); v != nil && v.body == p.current && v.field.kind == kindField {
		v.field.conditions = append(v.field.conditions, c)
		return nil
	}
	if c.implied {
		return nil
	}
	return []*element{{kind: kindCondition, at: c.at, conditions: []condition{c}}}
}

func (p *parser) imply(op string, a, b *expr, meaning string) {
	e := binary(op, a, b)
	e.text = meaning
	p.require(condition{e, true})
}

func (p *parser) wholeStatement() []*element {
	elements := p.statement()
	if !p.atEnd() && !p.peek("\n") && !p.peek(";") && !p.peek("}") {
		p.expected("the end of the line", "separate fields with a comma, and lines with a semicolon or a line break")
	}
	return elements
}

func (p *parser) statement() []*element {
	at := p.here()
	if p.declaresName() {
		return p.line()
	}
	switch {
	case p.word("where"):
		return p.require(condition{expr: p.condition()})
	case p.phrase("sum", "of"):
		return p.sum(at)
	case p.phrase("blank", "line"):
		return []*element{{kind: kindNewline, at: at}}
	case p.phrase("one", "of"):
		e := &element{kind: kindChoice, at: at}
		p.block(at, func() {
			defer p.open()()
			var body []*element
			add := func() { body = append(body, p.wholeStatement()...) }
			if p.peek("{") {
				p.block(at, add)
			} else {
				add()
			}
			e.alternatives = append(e.alternatives, body)
		})
		return []*element{e}
	case p.peekWord() == "until":
		const rounds = 100
		return p.repeat(&element{at: at, count: integer(1), countMax: integer(rounds), open: true}, false)
	case p.peekWord() == "tree" || p.peekWord() == "rooted":
		return p.tree()
	case p.startsUncounted():
		return p.line()
	}

	// All else starts with an expression, and the word after it decides.
	e := &element{at: at, count: p.comparison()}
	if isCondition(e.count) || len(e.count.uses) == 0 && strings.ContainsAny(e.count.text, "<>=") {
		return p.require(condition{expr: e.count})
	}
	if p.sign("..") {
		e.countMax = p.expression()
	}
	if p.startsEdges() {
		return p.edges(e)
	}
	e.distinct = p.word("distinct")
	if lines := p.word("lines", "line"); lines || p.word("times") && !p.peek("(") {
		return p.repeat(e, lines)
	}
	p.pos = at
	return p.line()
}

func isCondition(e *expr) bool {
	return slices.Contains([]string{"<", "<=", ">", ">=", "==", "!=", "and", "or"}, e.op)
}

func (p *parser) condition() *expr {
	e := p.comparison()
	if !isCondition(e) && len(e.uses) > 0 {
		p.expected("a comparison", "write it as in: where A != B, or: where N*M <= 1e6")
	}
	return e
}

// block reads ':' and then statements in braces, indented below, or one on the same line.
func (p *parser) block(header int, each func()) {
	outer := (&cursor{p.source, header}).indent()
	if !p.peek("{") {
		p.needSign(":", "a colon comes before what is repeated, as in N lines: M ints in 1..9")
	}
	switch at := p.here(); {
	case p.sign("{"):
		if p.skipBlank(); p.peek("}") {
			p.fail(at, "describe at least one line", "this block is empty")
		}
		for ; !p.sign("}"); p.skipBlank() {
			if p.atEnd() {
				p.fail(at, "end the block with }", "this brace is never closed")
			}
			each()
		}
	case p.peek("\n") || p.atEnd():
		for first := true; ; first = false {
			end := p.pos
			if p.skipBlank(); p.atEnd() || p.peek("}") || p.indent() <= outer {
				if p.pos = end; first {
					p.fail(at, "put what is repeated after the colon, or indented on the lines below", "this block is empty")
				}
				return
			}
			each()
		}
	default:
		each()
	}
}

func (p *parser) repeat(e *element, lines bool) []*element {
	e.kind = kindRepeat
	p.sizedRange(e)
	if p.word("until") {
		if sentinel, ok := p.quoted(); ok {
			e.sentinel = sentinel + "\n"
		} else if !p.word("eof", "EOF") && !p.phrase("end", "of", "file") {
			p.expected("a quoted line or eof", `write it as in: until "0 0": A in 1..9, B in 1..9`)
		}
	}
	defer p.open()()
	p.index(e)
	outerGrid := p.grid
	if p.grid = nil; lines {
		p.grid = e
	}
	p.block(e.at, func() { e.body = append(e.body, p.wholeStatement()...) })
	p.grid = outerGrid
	return []*element{e}
}

func (p *parser) sizedRange(e *element) {
	p.sized(e, e.count)
	if e.countMax != nil {
		p.sized(e, e.countMax)
	} else {
		p.imply(">=", e.count, integer(0), e.count.text+" is not negative")
	}
}

// index reads the optional name of a repeat's round number, counted from 1.
func (p *parser) index(e *element) {
	if !p.word("as") {
		return
	}
	at, name := p.here(), p.peekWord()
	if name == "" || isKeyword(name) {
		p.expected("a name", "write it as in: N lines as i: i ints in 0..9")
	}
	p.pos += len(name)
	_, rounds := e.counts(p.highs)
	p.declare(name, at, e, 1, rounds)
}

// line reads one line of fields, or several with | between them.
func (p *parser) line() []*element {
	at := p.here()
	// The names of alternatives are their own, so look ahead before declaring any.
	if !p.hasAlternatives() {
		return append(p.fields(), &element{kind: kindNewline, at: at})
	}
	e := &element{kind: kindChoice, at: at}
	for more := true; more; more = p.sign("|") {
		p.skipBlank()
		leave := p.open()
		e.alternatives = append(e.alternatives, append(p.fields(), &element{kind: kindNewline, at: at}))
		leave()
	}
	return []*element{e}
}

func (p *parser) hasAlternatives() bool {
	var quote byte
	rest := p.rest()
	for i := range len(rest) {
		switch c := rest[i]; {
		case c == '\n':
			return false
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '|':
			return true
		case c == ';' || c == '#' && i > 0 && rest[i-1] == ' ':
			return false
		}
	}
	return false
}

// sum reads the rest of "sum of N <= 2e5".
func (p *parser) sum(at int) []*element {
	visible := p.scope
	p.scope = p.variables // the term may name what a finished block declared
	s := &sum{slot: len(p.sums), term: p.expression()}
	p.scope = visible
	if !p.sign("<=") && !p.sign("≤") {
		p.expected(`"<="`, "write it as in: sum of N <= 2e5")
	}
	s.bound = p.expression()
	v := s.term.latest()
	if last := s.bound.latest(); v == nil || v.field.kind != kindField || last != nil && last.slot >= v.slot {
		p.fail(at, "write it as in: sum of N <= 2e5, after the block that declares N", "a sum needs a field to add up, and a bound that comes before that field")
	}
	s.least, s.most, s.text = max(0, s.term.eval(p.lows)), s.term.eval(p.highs), p.since(at)
	p.sums, v.field.sums = append(p.sums, s), append(v.field.sums, s)
	if v.body == p.current {
		return nil
	}
	return []*element{{kind: kindReset, at: at, sums: []*sum{s}}}
}

// MustParse is Parse for a description that is part of the program.
func MustParse(source string) *Format {
	f, err := parse(source)
	if err != nil {
		panic(err)
	}
	return f
}
