package format

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

const (
	// usualCells is the size that a generated input is kept within, unless one
	// count alone is allowed more. Statements often omit a bound on a product.
	usualCells = 4_000_000
	// effort bounds the values drawn and thrown away, which makes an
	// unsatisfiable format an error rather than a hang.
	effort = 3 * MaxCells
)

// generate draws inputs until one is valid, giving up more of the style and
// the size each time. The validator has the last word on what is valid.
func (f *Format) generate(s style, seed uint64, size problem.Size) ([]byte, error) {
	g := &generator{
		Format: f, rand: problem.NewRand(seed), env: make([]int64, len(f.variables)),
		sums: make([]int64, len(f.sums)), limit: min(MaxCells+MaxLength, max(usualCells, 2*f.most)),
	}
	const attempts = 2000
	for attempt := 0; attempt < attempts && g.spent < effort; attempt++ {
		g.style, g.size, g.slack = s, size, 0
		if attempt > 0 {
			g.loosen(attempt, attempts)
		}
		g.writer, g.room, g.left, g.cells = writer{out: g.out[:0]}, g.limit, 0, 0
		g.share, g.fields = g.rand.IntN(2) == 0, map[*element]*drawer{}
		clear(g.sums)
		if g.body(f.body) {
			violation := f.Validate(g.out)
			if violation == nil {
				return append([]byte{}, g.out...), nil
			}
			g.fail(f.body[len(f.body)-1], "what it makes does not read back ("+violation.Error()+")")
			g.spent += int64(len(g.out))
		}
	}
	return nil, errorAt(f.text, g.failedAt, "check that the bounds and conditions leave room for some input",
		"found no input that satisfies the format: %s", g.failure)
}

type generator struct {
	*Format
	writer
	rand   *rand.Rand
	style  style
	size   problem.Size
	slack  int64 // how far counts may go over the size, when nothing within it is valid
	env    []int64
	sums   []int64
	fields map[*element]*drawer
	plans  map[*element]*tallyPlan

	limit, cells, spent int64
	room                int64 // cells for the current round
	left                int64 // rounds after this one, in the innermost repeat
	share               bool  // spread a sum evenly over the rounds

	counts   int // how many have been drawn
	failedAt int
	failure  string
	tooLarge bool
	shrunk   int  // how often the size has been brought down
	retrying bool // values are drawn uniformly, since the style did not work out
}

// loosen makes the n-th of so many attempts easier to satisfy.
func (g *generator) loosen(n, attempts int) {
	if g.tooLarge { // keep the style and the shape, and only come down in size
		if g.shrunk++; g.cells > 100_000 { // few such attempts can be afforded
			g.shrunk, g.limit = g.shrunk+2, min(MaxCells+MaxLength, max(g.limit, 2*usualCells))
		}
		g.tooLarge = false
	} else if n > 2 {
		g.style.values, g.style.order, g.size.Exact = valueStyle(g.rand.IntN(int(mixed)+1)), shuffled, false
		if g.cells > 10_000 {
			g.shrunk += 2
		}
	}
	if g.shrunk > 0 {
		top := min(g.size.Cap, g.most)
		for range min(g.shrunk, 100) {
			top = top * 3 / 4
		}
		g.size.Cap = top
	}
	if n > 20 {
		g.slack = int64(n) / 10
	}
	if n > attempts/2 {
		g.slack, g.limit = 1<<g.rand.IntN(20), MaxCells+MaxLength
	}
}

func (g *generator) fail(e *element, why string) bool {
	g.failedAt, g.failure = e.at, why
	return false
}

// spend accounts for n more cells.
func (g *generator) spend(e *element, n int64) bool {
	if n < 0 {
		return g.fail(e, "this count is negative")
	}
	if n > g.room || g.cells+n > g.limit || g.spent > effort {
		g.tooLarge = true
		return g.fail(e, "it needs more than the "+text.Number(MaxCells)+" values that an input may hold")
	}
	g.cells, g.spent = g.cells+n, g.spent+n
	return true
}

func (g *generator) body(body []*element) bool {
	for _, e := range body {
		ok := true
		switch e.kind {
		case kindField:
			ok = g.field(e)
		case kindNewline:
			g.newline()
		case kindRepeat:
			ok = g.repeat(e)
		case kindChoice:
			ok = g.retry(func() bool { return g.body(e.alternatives[g.alternative(e)]) })
		case kindGraph:
			ok = g.graph(e)
		case kindCondition:
			ok = e.conditions[0].holds(g.env) || g.fail(e, e.conditions[0].text+" does not hold")
		case kindReset:
			g.sums[e.sums[0].slot] = 0
		}
		if !ok {
			return false
		}
	}
	return true
}

// alternative favours one kind of line in some inputs, as worst cases do.
func (g *generator) alternative(e *element) int {
	if d := g.drawer(e); d.style != uniform && g.rand.IntN(3) == 0 {
		return int(d.pool[0] % uint64(len(e.alternatives)))
	}
	return g.rand.IntN(len(e.alternatives))
}

// retry repeats a part of the input until it works out, so that one bad round
// does not cost all the others.
func (g *generator) retry(part func() bool) bool {
	var sums []int64
	if len(g.sums) > 0 {
		sums = slices.Clone(g.sums)
	}
	length, inLine, cells, size, retrying := len(g.out), g.inLine, g.cells, g.size, g.retrying
	defer func() { g.size, g.retrying = size, retrying }()
	for try := 0; try < 40 && g.spent < effort; try++ {
		counts := g.counts
		if part() {
			g.tooLarge = false
			return true
		}
		g.out, g.inLine, g.cells, g.spent = g.out[:length], inLine, cells, g.spent+20
		copy(g.sums, sums)
		if g.retrying = true; g.tooLarge && g.counts == counts { // its size was decided further out
			return false
		}
		g.size.Cap, g.size.Exact = min(g.size.Cap, g.most, g.room)/2, g.size.Exact && try < 20
		if try >= 25 { // no smaller size helps, so the trouble is elsewhere
			g.size.Cap = size.Cap
		}
	}
	return false
}

// length draws how long a list is.
func (g *generator) length(e *element) (int64, bool) {
	low, high := e.counts(g.env)
	if low > high {
		return 0, g.fail(e, "the range of this count is empty")
	}
	if low >= 0 && low < high {
		low = g.count(low, high)
	}
	return low, g.spend(e, low)
}

// count draws a value that sizes something.
func (g *generator) count(low, high int64) int64 {
	g.counts++
	size := g.size.Within(g.room)
	if g.slack > 0 {
		size = problem.UpTo(min(MaxCells, max(size.Cap, low)) + g.slack)
	}
	if distance(low, size.Top(low, high)) > 2*MaxCells {
		low = size.Top(low, high) - 2*MaxCells
	}
	return size.Pick(g.rand, low, high)
}

func (g *generator) repeat(e *element) bool {
	rounds, ok := g.length(e)
	if !ok {
		return false
	}
	g.cells -= rounds // rounds cost effort, but only their fields fill the input
	room, left := g.room, g.left
	defer func() { g.room, g.left = room, left }()
	g.room /= max(1, rounds)
	g.planTallies(e, rounds)
	var seen map[string]bool
	if e.distinct {
		seen = map[string]bool{}
	}
	round := func() bool {
		start := len(g.out)
		if !g.body(e.body) {
			return false
		}
		made := bytes.TrimPrefix(g.out[start:], []byte(" "))
		if e.sentinel != "" && bytes.HasPrefix(made, []byte(e.sentinel)) {
			return g.fail(e, "every line is the one that ends the input")
		}
		if seen[string(made)] {
			return g.fail(e, "there are not enough distinct lines")
		}
		if seen != nil {
			seen[string(made)] = true
		}
		return true
	}
	for i := range rounds {
		if g.left = rounds - i - 1; e.variable != nil {
			g.env[e.variable.slot] = i + 1
		}
		if plan := g.plans[e]; plan != nil {
			plan.round = i
		}
		if !g.retry(round) {
			return false
		}
	}
	g.out = append(g.out, e.sentinel...)
	return true
}
