package format

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/text"
)

var (
	// A comma is no digit separator here: it separates fields.
	numberLiteral  = regexp.MustCompile(`^\d[\d_]*(\.\d+)?([eE]\d{1,3})?`)
	decimalLiteral = regexp.MustCompile(`^-?\d+\.(\d+)($|[^eE\d])`)
)

// comparison reads a condition, or a plain expression if no sign follows.
func (p *parser) comparison() *expr {
	return p.chain(func() *expr { return p.chain(p.ordering, "and") }, "or")
}

func (p *parser) ordering() *expr {
	at, left := p.here(), p.expression()
	var all *expr
	for {
		op := ""
		for _, s := range [][2]string{{"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"<", "<"}, {">", ">"}, {"=", "=="}} {
			if op == "" && p.sign(s[0]) {
				op = s[1]
			}
		}
		if op == "" && all == nil {
			return left
		} else if op == "" {
			all.text, all.at = p.since(at), at
			return all
		}
		right := p.expression()
		if link := p.binary(op, left, right); all == nil {
			all = link
		} else {
			all = p.binary("and", all, link)
		}
		left = right
	}
}

func (p *parser) expression() *expr {
	return p.chain(func() *expr { return p.chain(p.unary, "*", "/", "%") }, "+", "-")
}

// chain reads operands joined by left-associative operators.
func (p *parser) chain(operand func() *expr, ops ...string) *expr {
	at, e := p.here(), operand()
	for {
		i := slices.IndexFunc(ops, func(op string) bool { return p.word(op) || len(op) == 1 && p.sign(op) })
		if i < 0 {
			e.text, e.at = p.since(at), at
			return e
		}
		rightAt, right := p.here(), operand()
		if (ops[i] == "/" || ops[i] == "%") && right.op == "" && right.value == 0 {
			p.fail(rightAt, "divide by something else", "division by zero")
		}
		e = p.binary(ops[i], e, right)
	}
}

// binary bounds the operators of one expression, since each use of a bound evaluates them all.
func (p *parser) binary(op string, a, b *expr) *expr {
	e := binary(op, a, b)
	if e.size > 256 {
		p.fail(p.here(), "simplify it", "this expression is too long")
	}
	return e
}

func (p *parser) unary() *expr {
	defer p.nest()()
	if p.sign("-") {
		return p.binary("-", integer(0), p.unary())
	}
	base := p.primary()
	if p.sign("^") || p.sign("**") {
		return p.binary("^", base, p.unary())
	}
	return base
}

func (p *parser) primary() *expr {
	at := p.here()
	if p.sign("(") {
		e := p.comparison()
		p.needSign(")", "close the bracket")
		return e
	}
	if literal := numberLiteral.FindString(p.rest()); literal != "" {
		p.pos += len(literal)
		n, ok := new(big.Rat).SetString(strings.ReplaceAll(literal, "_", ""))
		if !ok || !n.IsInt() {
			p.fail(at, "decimals stand alone as bounds, as in X in 0.00..9.99", "%s is not a whole number", literal)
		}
		if n.Num().BitLen() > maxBits {
			p.fail(at, "numbers have at most 64 bits; for longer ones write 1..100 digits", "this number is too large")
		}
		return constant(n.Num())
	}
	name := p.peekWord()
	if name == "" || isKeyword(name) && p.lookup(name) == nil {
		p.expected("a number or a name", "a line reads like: N in 1..100, or: N ints in 1..1e9")
	}
	p.pos += len(name)
	if (name == "min" || name == "max" || name == "abs") && p.sign("(") {
		e := p.expression()
		if name == "abs" {
			e = p.binary("max", e, binary("-", integer(0), e))
		}
		for name != "abs" && p.sign(",") {
			e = p.binary(name, e, p.expression())
		}
		p.needSign(")", "close the bracket")
		return e
	}
	v := p.lookup(name)
	if v == nil {
		p.fail(at, p.nameHint(name), "unknown name %q", name)
	}
	if v.opaque {
		p.fail(at, "only signed whole numbers can be used in bounds and conditions", "%s cannot be computed with", name)
	}
	return named(v)
}

func (p *parser) nameHint(name string) string {
	if slices.ContainsFunc(p.variables, func(v *variable) bool { return v.name == name }) {
		return name + " only exists inside its block; put braces around several lines: T times: { ...; ... }"
	}
	known := []string{"permutation", "parents", "tree", "until", "where"}
	for _, v := range p.scope {
		known = append([]string{v.name}, known...)
		if strings.EqualFold(v.name, name) {
			return "did you mean " + strconv.Quote(v.name) + "?"
		}
	}
	if hint := text.Suggest(name, known); strings.HasPrefix(hint, "did") {
		return hint
	}
	return "declare it before this point, as in " + name + " in 1..100"
}

// bound reads one end of a range and, if it is a decimal, its number of places.
func (p *parser) bound() (e *expr, places int) {
	m := decimalLiteral.FindStringSubmatch(p.rest())
	if m == nil {
		return p.expression(), 0
	}
	at, literal := p.pos, strings.TrimSuffix(m[0], m[2])
	p.pos += len(literal)
	if len(literal) > 40 || len(m[1]) > 18 {
		p.fail(at, "use at most 18 digits", "this number is too long")
	}
	n, _ := new(big.Int).SetString(strings.Replace(literal, ".", "", 1), 10)
	e = constant(n)
	e.text, e.at = literal, at
	return e, len(m[1])
}
