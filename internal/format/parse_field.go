package format

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/text"
)

// declaresName reports whether "NAME in" comes next.
func (p *parser) declaresName() bool {
	start, name := p.here(), p.peekWord()
	ok := name != "" && !isKeyword(name) && p.phrase(name, "in")
	p.pos = start
	return ok
}

// startsUncounted reports whether a field that has no count in front comes next.
func (p *parser) startsUncounted() bool {
	word := p.peekWord()
	return p.peek(`"`) || p.peek("'") || word == "permutation" || word == "parents"
}

// fields reads the comma-separated fields of one line, with their conditions.
func (p *parser) fields() (line []*element) {
	for more := true; more; more = p.sign(",") {
		if p.peekWord() != "where" {
			line = append(line, p.field())
		}
		if p.word("where") {
			line = append(line, p.require(condition{expr: p.condition()})...)
		}
	}
	return line
}

func (p *parser) field() *element {
	e := &element{kind: kindField, at: p.here()}
	if word, ok := p.quoted(); ok {
		if strings.TrimSpace(word) != word {
			p.fail(e.at, "fields are already separated by one space", "a fixed word cannot start or end with a space")
		}
		e.domain.words = []string{word}
		return e
	}
	switch name := p.peekWord(); {
	case p.declaresName():
		p.phrase(name, "in")
		p.values(e, 0)
		low, _ := e.domain.bounds(p.lows)
		_, high := e.domain.bounds(p.highs)
		if n := e.domain.numbers; n != nil {
			low, high = slices.Min(n), slices.Max(n)
		}
		d := &e.domain
		p.declare(name, e.at, e, low, high).opaque = d.places > 0 || d.unsigned || d.words != nil && d.numbers == nil
	case p.word("permutation"):
		p.needWord("of", "write it as in: permutation of N")
		e.count, e.distinct = p.expression(), true
		first := p.firstNumber()
		e.domain = domain{low: integer(first), high: binary("+", e.count, integer(first-1))}
		p.sizedRange(e)
	case p.word("parents"):
		p.parents(e)
	default:
		p.list(e)
	}
	return e
}

// firstNumber reads an optional "from 0".
func (p *parser) firstNumber() int64 {
	if !p.word("from") {
		return 1
	}
	if p.sign("0") {
		return 0
	}
	p.needSign("1", "numbering starts from 0 or from 1")
	return 1
}

// parents is the line that gives each vertex after the first an earlier one.
func (p *parser) parents(e *element) {
	p.needWord("of", "write it as in: parents of N")
	n := p.expression()
	e.kind, e.inline, e.count = kindRepeat, true, binary("-", n, integer(1))
	e.count.text = n.text + "-1"
	p.sizedRange(e)
	first := p.firstNumber()
	defer p.open()()
	index := named(p.declare("", e.at, e, 1, n.eval(p.highs)))
	e.body = []*element{{kind: kindField, at: e.at, domain: domain{low: integer(first), high: binary("+", index, integer(first-1))}}}
	p.graphs = true
}

// list reads a field that starts with its count.
func (p *parser) list(e *element) {
	if e.count = p.expression(); p.sign("..") {
		e.countMax = p.expression()
	}
	p.sizedRange(e)
	for {
		if p.word("distinct") {
			e.distinct = true
		} else if p.word("sorted") {
			e.sorted = true
		} else {
			break
		}
	}
	const example = "write it as in: N ints in 1..1e9, or: N chars in a-z"
	switch at := p.here(); {
	case p.word("ints", "int", "integers"):
		p.needWord("in", example)
		if p.values(e, 0); e.domain.places > 0 {
			p.fail(at, "write decimals in place of ints", "the bounds of ints must be whole numbers")
		}
	case p.word("decimals", "decimal"):
		const places = 6
		p.needWord("in", example)
		p.values(e, places)
	case p.word("chars", "char"):
		p.needWord("in", example)
		p.characters(e, p.literal("a set of characters", `write it as in: chars in a-z, or: chars in ".#"`))
	case p.word("digits"):
		p.characters(e, "0-9")
		e.number = true
	case p.word("words", "word"):
		if !p.word("of") {
			p.needWord("in", "write it as in: N words in {yes, no}, or: N words of 1..9 chars in a-z")
			p.values(e, 0)
			break
		}
		p.group(e, func() { e.body = []*element{p.field()} })
		return
	case p.word("times"):
		p.group(e, func() {
			p.index(e)
			p.needSign("(", "fields repeat within a line as in: K times (A in 1..9, B in 1..9)")
			e.body = p.fields()
			p.needSign(")", "close the bracket")
		})
		return
	default:
		hint := example
		if word := p.peekWord(); word != "" {
			hint = text.Suggest(word, strings.Fields("in ints chars decimals digits words lines times edges distinct sorted"))
		}
		p.expected("what "+strconv.Quote(e.count.text)+" counts", hint)
	}
	p.tallies(e)
	if d := &e.domain; e.distinct {
		room := integer(int64(len(d.words)))
		if d.words == nil {
			room = binary("+", binary("-", d.high, d.low), integer(1))
		}
		p.imply("<=", e.count, room, "there are "+e.count.text+" distinct values in the range")
	}
}

// group makes e a repeat within a line.
func (p *parser) group(e *element, body func()) {
	if e.sorted {
		p.fail(e.at, "leave sorted out", "only numbers and characters can be sorted")
	}
	defer p.open()()
	e.kind, e.inline = kindRepeat, true
	body()
}

// values reads a range or a set. places applies if neither bound has a point.
func (p *parser) values(e *element, places int) {
	d := &e.domain
	if p.sign("{") {
		p.set(d)
		return
	}
	at := p.here()
	low, lowPlaces := p.bound()
	p.needSign("..", "write a range as in 1..100, or a set as in {1, 2, 5}")
	high, highPlaces := p.bound()
	if d.places = max(lowPlaces, highPlaces); d.places == 0 {
		d.places = places
	}
	scale := func(e *expr, has int) *expr {
		if has == d.places {
			return e
		}
		return binary("*", e, binary("^", integer(10), integer(int64(d.places-has))))
	}
	d.low, d.high = scale(low, lowPlaces), scale(high, highPlaces)
	if d.low.op == "" && d.high.op == "" {
		if d.low.exact.Cmp(d.high.exact) > 0 {
			p.fail(at, "put the lower bound first", "the range %s is empty", p.since(at))
		}
		if d.places == 0 && d.low.exact.IsUint64() && d.high.exact.IsUint64() && !d.high.exact.IsInt64() {
			shift := constant(big.NewInt(math.MinInt64))
			d.low, d.high, d.unsigned = binary("+", d.low, shift), binary("+", d.high, shift), true
		}
	} else {
		p.imply("<=", d.low, d.high, "the range "+p.since(at)+" is not empty")
	}
	for _, b := range []*expr{d.low, d.high} {
		if b.op == "" && !b.exact.IsInt64() {
			p.fail(b.at, "stay within -2^63..2^63-1 or 0..2^64-1; for longer numbers write 1..100 digits", "this bound does not fit in 64 bits")
		}
	}
}

func (p *parser) set(d *domain) {
	const hint = "write a set as in {1, 2, 5} or {push, pop}"
	numeric := true
	for more := true; more; more = p.sign(",") {
		at, word := p.skipSpace(), p.literal("a word", hint)
		if slices.Contains(d.words, word) || strings.ContainsFunc(word, unicode.IsSpace) {
			p.fail(at, "list each word once, without spaces", "%q cannot be in this set", word)
		}
		n, err := strconv.ParseInt(word, 10, 64)
		d.words, d.numbers, numeric = append(d.words, word), append(d.numbers, n), numeric && err == nil
	}
	p.needSign("}", hint)
	if !numeric {
		d.numbers = nil
		return
	}
	order := func(a, b string) int { // so that "sorted" goes by value
		x, _ := strconv.ParseInt(a, 10, 64)
		y, _ := strconv.ParseInt(b, 10, 64)
		return big.NewInt(x).Cmp(big.NewInt(y))
	}
	slices.SortFunc(d.words, order)
	slices.Sort(d.numbers)
}

// characters sets e's alphabet. A dash between two letters or digits is a range.
func (p *parser) characters(e *element, set string) {
	e.joined, e.domain.chars = true, new([256]int16)
	for i := 0; i < len(set); i++ {
		from, to := set[i], set[i]
		if i+2 < len(set) && set[i+1] == '-' && alphanumeric(from) && alphanumeric(set[i+2]) {
			if to, i = set[i+2], i+2; to < from {
				p.fail(p.pos-1, "put the lower end first", "the range %c-%c is empty", from, to)
			}
		}
		for c := from; ; c++ {
			if p.addChar(&e.domain, c); c == to {
				break
			}
		}
	}
}

func alphanumeric(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' }

// addChar returns c's index in the alphabet; chars holds each index plus one.
func (p *parser) addChar(d *domain, c byte) int64 {
	if c < ' ' || c > '~' {
		p.fail(p.pos-1, "for other text, list words: N words in {...}", "chars must be printable ASCII")
	}
	if d.chars[c] == 0 {
		d.words = append(d.words, string(rune(c)))
		d.chars[c] = int16(len(d.words))
	}
	return int64(d.chars[c] - 1)
}

// tallies reads "with exactly one S and at least 2 E".
func (p *parser) tallies(e *element) {
	const hint = "write it as in: with exactly one S and at least one E"
	for more := p.word("with"); more; more = p.word("and") {
		at := p.here()
		t := tally{atLeast: true, atMost: true, count: integer(1)}
		if p.phrase("at", "least") {
			t.atMost = false
		} else if p.phrase("at", "most") {
			t.atLeast = false
		} else {
			p.word("exactly")
		}
		if !p.word("one") {
			t.count = p.primary()
		}
		valueAt, word := p.skipSpace(), p.literal("the value to count", hint)
		n, err := strconv.ParseInt(word, 10, 64)
		switch d := &e.domain; {
		case d.chars != nil && len(word) == 1:
			t.value = p.addChar(d, word[0])
		case slices.Contains(d.words, word):
			t.value = int64(slices.Index(d.words, word))
		case d.words == nil && d.places == 0 && !d.unsigned && err == nil:
			t.value = n
		default:
			p.fail(valueAt, hint, "%q is not one of this field's values", word)
		}
		t.text, e.tallyOwner = p.since(at), e
		// The line of a grid counts across the grid.
		if p.grid != nil && (p.grid.tallied == nil || p.grid.tallied == e) {
			e.tallyOwner = p.grid
			if v := t.count.latest(); v != nil && v.body == p.current {
				p.fail(at, "declare it before the lines", "%s changes from line to line, and the count is over all of them", v.name)
			}
		}
		e.tallyOwner.tallies, e.tallyOwner.tallied = append(e.tallyOwner.tallies, t), e
	}
}
