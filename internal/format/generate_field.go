package format

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// drawer is one field's habits within one input.
type drawer struct {
	style  valueStyle
	pool   []uint64 // fractions of the range, for the style few
	spread uint64   // how far values stray from the point that the style aims at
}

func (g *generator) drawer(e *element) *drawer {
	d := g.fields[e]
	if d != nil {
		return d
	}
	d = &drawer{style: g.style.values}
	if d.style == mixed {
		d.style = valueStyle(g.rand.IntN(int(mixed)))
	}
	for range 1 + g.rand.IntN(3) {
		d.pool = append(d.pool, g.rand.Uint64())
	}
	switch {
	case d.style == small:
		d.spread = []uint64{1, 2, 3, 5, 10, 20, 100}[g.rand.IntN(7)]
	case g.rand.IntN(3) == 0:
		d.spread = 2
	}
	g.fields[e] = d
	return d
}

// upTo draws from 0..n, which may be the whole of uint64.
func (g *generator) upTo(n uint64) uint64 {
	if n == math.MaxUint64 {
		return g.rand.Uint64()
	}
	return g.rand.Uint64N(n + 1)
}

// value draws one value in low..high.
func (g *generator) value(d *drawer, low, high, plain int64) int64 {
	span := distance(high, low)
	near := func(centre int64, reach uint64) int64 {
		below, above := min(reach, distance(centre, low)), min(reach, distance(centre, high))
		return centre - int64(below) + int64(g.upTo(below+above))
	}
	style := d.style
	if g.retrying {
		style = []valueStyle{uniform, uniform, scaled}[g.rand.IntN(3)]
	}
	switch style {
	case small:
		return near(plain, d.spread)
	case highest:
		return near(high, d.spread)
	case lowest:
		return near(low, d.spread)
	case extremes:
		return near([]int64{low, high, low, high, plain}[g.rand.IntN(5)], d.spread/2)
	case few:
		offset, _ := bits.Mul64(d.pool[g.rand.IntN(len(d.pool))], max(span, span+1))
		return low + int64(offset)
	case scaled:
		return near(plain, span>>g.rand.IntN(max(1, bits.Len64(span))))
	}
	return low + int64(g.upTo(span))
}

func (g *generator) field(e *element) bool {
	low, high := e.domain.bounds(g.env)
	n, ok := g.length(e)
	if !ok {
		return false
	}
	if n > 0 && low > high {
		return g.fail(e, "this range is empty")
	}
	if e.count == nil {
		return g.single(e, low, high)
	}
	values, ok := g.list(e, int(n), low, high)
	if ok {
		g.writer.field(e, values)
	}
	return ok
}

// single draws one value that meets the field's conditions and sums.
func (g *generator) single(e *element, low, high int64) bool {
	var v int64
	switch counts := e.variable != nil && e.variable.sized != nil; {
	case counts && e.domain.words == nil:
		v = g.countFor(e, low, high)
	case counts: // a set of numbers, in rising order
		within, _ := slices.BinarySearch(e.domain.numbers, min(g.size.Cap, MaxCells)+g.slack+1)
		if v = int64(max(0, within-1)); !g.size.Exact {
			v = g.rand.Int64N(v + 1)
		}
	case g.style.shape != anyShape && e.domain.high != nil && e.domain.high.isIndex():
		v = low + int64(g.parent(g.style.shape, int(min(distance(high, low), MaxCells))+1))
	default:
		v = g.value(g.drawer(e), low, high, e.domain.plain(low, high))
	}
	if e.conditions != nil || e.sums != nil {
		var ok bool
		if v, ok = g.solve(e, v, low, high); !ok {
			return false
		}
	}
	e.bind(g.env, v)
	for _, s := range e.sums {
		g.sums[s.slot] = s.add(g.sums[s.slot], g.env)
	}
	g.space()
	g.out = e.domain.append(g.out, v)
	return true
}

// isIndex reports whether e depends on nothing but a round number, as a parent's bound does.
func (e *expr) isIndex() bool { return len(e.uses) == 1 && e.uses[0].field.kind == kindRepeat }

func (g *generator) countFor(e *element, low, high int64) int64 {
	v := e.variable
	n := g.count(low, high)
	switch {
	case g.retrying || g.slack > 0:
	case v.edges && g.style.density == sparse:
		return low + g.rand.Int64N((n-low)/4+1)
	case v.edges && g.style.density == dense:
		return g.size.Within(g.room).Top(low, high)
	case v.vertices && g.style.density == dense && slices.ContainsFunc(g.variables, func(v *variable) bool { return v.edges }):
		return max(low, min(n, 1+int64(math.Sqrt(2*float64(min(g.size.Cap, g.most))))))
	}
	// With a sum to share out, a few large rounds and many small ones are different worst cases.
	for _, inner := range v.sized[0].body {
		if !g.share && inner.kind == kindField && inner.sums != nil {
			s := inner.sums[0]
			return max(low, min(n, max(1, s.bound.eval(g.env)/max(1, s.most))))
		}
	}
	return n
}

// solve moves wish to the nearest value that it can find to satisfy the field's rules.
func (g *generator) solve(e *element, wish, low, high int64) (int64, bool) {
	broken := ""
	fits := func(v int64) bool {
		g.spent++
		e.bind(g.env, v)
		for _, c := range e.conditions {
			if !c.holds(g.env) {
				broken = c.text
				return false
			}
		}
		for _, s := range e.sums {
			bound, used := s.bound.eval(g.env), g.sums[s.slot]
			room := bound - min(s.least, math.MaxInt64/(2*MaxCells))*g.left // leave the later rounds their least
			if g.left > 0 && used >= 0 && bound > used && g.size.Exact {
				room = min(room, used+max(s.least, (bound-used)/(g.left+1)))
			}
			if s.add(used, g.env) > room {
				broken = s.text
				return false
			}
		}
		return true
	}
	if fits(wish) {
		return wish, true
	}
	for step := int64(1); step <= 8; step++ { // parity, or "not equal"
		for _, v := range []int64{wish - step, wish + step} {
			if v >= low && v <= high && distance(v, wish) == uint64(step) && fits(v) {
				return v, true
			}
		}
	}
	anchors := []int64{low, high}
	for _, c := range e.conditions {
		anchors = append(anchors, g.crossings(e, c.expr, low, high)...)
	}
	for i := range len(anchors) + 30 {
		good := g.value(&drawer{style: []valueStyle{uniform, scaled}[i%2]}, low, high, e.domain.plain(low, high))
		if i < len(anchors) {
			good = anchors[i]
		}
		if !fits(good) {
			continue
		}
		good, _ = bisect(good, wish, fits)
		return good, true
	}
	return 0, g.fail(e, "cannot make it so that "+broken)
}

// bisect narrows a value that passes and one that does not down to neighbours.
func bisect(good, bad int64, passes func(int64) bool) (int64, int64) {
	for distance(good, bad) > 1 {
		if middle := min(good, bad) + int64(distance(good, bad)/2); passes(middle) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good, bad
}

// crossings finds values of e's variable at which the sides of a comparison
// change order. An equation or a narrow band has its solutions there.
func (g *generator) crossings(e *element, c *expr, low, high int64) []int64 {
	if c.op == "and" || c.op == "or" {
		return append(g.crossings(e, c.a, low, high), g.crossings(e, c.b, low, high)...)
	}
	if !isCondition(c) {
		return nil
	}
	order := func(v int64) int {
		g.spent++
		e.bind(g.env, v)
		return cmp.Compare(c.a.eval(g.env), c.b.eval(g.env))
	}
	start := order(low)
	before, after := bisect(low, high, func(v int64) bool { return order(v) == start })
	return []int64{before, after, min(after, high-1) + 1}
}

func (g *generator) list(e *element, n int, low, high int64) ([]int64, bool) {
	d, plain := g.drawer(e), e.domain.plain(low, high)
	values := make([]int64, n)
	if e.distinct {
		if n > 0 && uint64(n-1) > distance(high, low) {
			return nil, g.fail(e, "the range has too few distinct values")
		}
		g.distinct(values, d, low, high, plain)
	} else {
		for i := range values {
			values[i] = g.value(d, low, high, plain)
		}
	}
	g.arrange(values)
	if e.tallyOwner != nil && !g.placeTallies(e, values, low, high) {
		return nil, false
	}
	if e.sorted {
		slices.Sort(values)
	}
	if e.number && n > 1 && values[0] == 0 {
		values[0] = 1
	}
	return values, true
}

func (g *generator) distinct(values []int64, d *drawer, low, high, plain int64) {
	if len(values) == 0 {
		return
	}
	// Distinct values in order are a sorted sample of a narrower range, spread out by one each.
	top := high - int64(len(values)-1)
	for i := range values {
		values[i] = g.value(d, low, top, min(plain, top))
	}
	slices.Sort(values)
	for i := range values {
		values[i] += int64(i)
	}
	g.rand.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
}

func (g *generator) arrange(values []int64) {
	switch g.style.order {
	case ascending:
		slices.Sort(values)
	case descending:
		slices.Sort(values)
		slices.Reverse(values)
	case runs:
		for len(values) > 0 {
			run := values[:1+g.rand.IntN(len(values))]
			if slices.Sort(run); g.rand.IntN(2) == 0 {
				slices.Reverse(run)
			}
			values = values[len(run):]
		}
	}
}

// tallyPlan says in which rounds the counted values go.
type tallyPlan struct {
	round  int64
	placed map[int64][]int64
}

func (g *generator) planTallies(owner *element, rounds int64) {
	if owner.tallies == nil {
		return
	}
	plan := &tallyPlan{placed: map[int64][]int64{}}
	for _, t := range owner.tallies {
		n := max(0, min(t.count.eval(g.env), g.limit))
		if !t.atLeast {
			n = g.rand.Int64N(min(n, 2*rounds) + 1)
		}
		g.spent += n
		for i := int64(0); i < n && rounds > 0; i++ {
			round := g.spot(rounds)
			if n > 3 { // many must be spread out to fit
				round = g.rand.Int64N(rounds)
			}
			plan.placed[round] = append(plan.placed[round], t.value)
		}
	}
	if g.plans == nil {
		g.plans = map[*element]*tallyPlan{}
	}
	g.plans[owner] = plan
}

// spot picks one of n places, the first and the last more often than the rest.
func (g *generator) spot(n int64) int64 {
	return []int64{0, n - 1, g.rand.Int64N(n), g.rand.Int64N(n)}[g.rand.IntN(4)]
}

// placeTallies clears the limited values from a list, and puts in the planned ones.
func (g *generator) placeTallies(e *element, values []int64, low, high int64) bool {
	owner := e.tallyOwner
	if owner == e {
		g.planTallies(e, 1)
	}
	limited := func(v int64) bool {
		return slices.ContainsFunc(owner.tallies, func(t tally) bool { return t.atMost && t.value == v })
	}
	for i := range values {
		for try := 0; limited(values[i]) && try < 50; try++ {
			values[i] = low + int64(g.upTo(distance(high, low)))
		}
	}
	plan := g.plans[owner]
	planned := plan.placed[plan.round]
	if len(planned) > len(values) {
		return g.fail(e, "there is no room for "+owner.tallies[0].text)
	}
	taken := map[int64]bool{}
	for _, v := range planned {
		at := g.spot(int64(len(values)))
		for taken[at] {
			at = g.rand.Int64N(int64(len(values)))
		}
		values[at], taken[at] = v, true
	}
	return true
}
