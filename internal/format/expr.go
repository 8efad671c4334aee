package format

import (
	"cmp"
	"math"
	"math/big"
	"slices"
)

// expr is an integer expression. Comparisons give 0 or 1.
type expr struct {
	op       string // "" for a constant, "name" for a variable
	a, b     *expr
	exact    *big.Int // a constant's value
	value    int64    // the same, saturated
	variable *variable
	uses     []*variable
	text     string
	at       int
	size     int // operators in it
}

// maxBits bounds intermediate results, far above any that can matter.
const maxBits = 512

func constant(n *big.Int) *expr { return &expr{exact: n, value: saturate(n)} }

func integer(n int64) *expr { return constant(big.NewInt(n)) }

func named(v *variable) *expr {
	return &expr{op: "name", variable: v, uses: []*variable{v}, text: v.name}
}

// binary builds a op b, and folds it if both are constants.
func binary(op string, a, b *expr) *expr {
	e := &expr{op: op, a: a, b: b, uses: slices.Clone(a.uses), size: a.size + b.size + 1}
	for _, v := range b.uses {
		if !slices.Contains(e.uses, v) {
			e.uses = append(e.uses, v)
		}
	}
	if len(e.uses) == 0 {
		e = constant(e.evalBig(nil))
	}
	e.at = a.at
	return e
}

func saturate(n *big.Int) int64 {
	switch {
	case n.IsInt64():
		return n.Int64()
	case n.Sign() < 0:
		return math.MinInt64
	}
	return math.MaxInt64
}

// eval computes e without overflow and saturates the result. Division by a
// name that is zero gives zero.
func (e *expr) eval(env []int64) int64 {
	if e.op == "" {
		return e.value
	}
	if v, ok := e.evalSmall(env); ok {
		return v
	}
	return saturate(e.evalBig(env))
}

func (e *expr) holds(env []int64) bool { return e.eval(env) != 0 }

// evalSmall is the fast path, for when nothing can overflow.
func (e *expr) evalSmall(env []int64) (int64, bool) {
	switch e.op {
	case "":
		return e.value, e.exact.IsInt64()
	case "name":
		return env[e.variable.slot], true
	}
	a, aOK := e.a.evalSmall(env)
	b, bOK := e.b.evalSmall(env)
	within := func(bound uint64) bool { return distance(a, 0) < bound && distance(b, 0) < bound }
	switch {
	case !aOK || !bOK || e.op == "^":
		return 0, false
	case e.op == "+":
		return a + b, within(1 << 62)
	case e.op == "-":
		return a - b, within(1 << 62)
	case e.op == "*":
		return a * b, within(1 << 31)
	case (e.op == "/" || e.op == "%") && b == 0:
		return 0, true
	case e.op == "/":
		return a / b, within(1 << 63)
	case e.op == "%":
		return a % b, true
	case e.op == "min":
		return min(a, b), true
	case e.op == "max":
		return max(a, b), true
	}
	return truth(e.op, cmp.Compare(a, b), a != 0, b != 0), true
}

func truth(op string, order int, a, b bool) int64 {
	var result bool
	switch op {
	case "<":
		result = order < 0
	case "<=":
		result = order <= 0
	case ">":
		result = order > 0
	case ">=":
		result = order >= 0
	case "==":
		result = order == 0
	case "!=":
		result = order != 0
	case "and":
		result = a && b
	case "or":
		result = a || b
	}
	if result {
		return 1
	}
	return 0
}

func (e *expr) evalBig(env []int64) *big.Int {
	switch e.op {
	case "":
		return e.exact
	case "name":
		return big.NewInt(env[e.variable.slot])
	}
	a, b, z := e.a.evalBig(env), e.b.evalBig(env), new(big.Int)
	switch e.op {
	case "+":
		z.Add(a, b)
	case "-":
		z.Sub(a, b)
	case "*":
		z.Mul(a, b)
	case "/":
		if b.Sign() != 0 {
			z.Quo(a, b)
		}
	case "%":
		if b.Sign() != 0 {
			z.Rem(a, b)
		}
	case "^":
		if power := saturate(b); power >= 0 { // a capped power keeps its parity, and so its sign
			z.Exp(a, big.NewInt(min(power, maxBits+int64(b.Bit(0)))), nil)
		}
	case "min", "max":
		if z = a; (a.Cmp(b) > 0) == (e.op == "min") {
			z = b
		}
	default:
		z.SetInt64(truth(e.op, a.Cmp(b), a.Sign() != 0, b.Sign() != 0))
	}
	if z.BitLen() > maxBits {
		return new(big.Int).Lsh(big.NewInt(int64(z.Sign())), maxBits-1)
	}
	return z
}

// latest is the last-declared name in e, or nil.
func (e *expr) latest() (last *variable) {
	for _, v := range e.uses {
		if last == nil || v.slot > last.slot {
			last = v
		}
	}
	return last
}

// mentions reports whether e uses v, or the index of a repeat that v counts.
func (e *expr) mentions(v *variable) bool {
	return e != nil && v != nil && slices.ContainsFunc(e.uses, func(u *variable) bool {
		return u == v || u.field.kind == kindRepeat && u.field.count != nil && slices.Contains(u.field.count.uses, v)
	})
}
