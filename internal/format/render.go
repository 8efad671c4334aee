package format

import "slices"

// cut removes count items from a dimension, starting at from. Everything that
// the dimension sizes loses them, and values that refer to them are renumbered.
type cut struct {
	dimension
	from, count int
	lastFrom    int  // from, for the last list that the dimension sizes
	contract    bool // a removed vertex merges into a neighbour instead of taking its edges along
}

// variable is the count that the cut lowers, if it is in the input.
func (c *cut) variable() *variable {
	if c.element == nil || c.element.countMax != nil {
		return nil
	}
	return c.element.variable
}

// renumber maps an index to what it is after the cut; a removed one goes to its neighbour.
func (c *cut) renumber(index int64) (to int64, removed bool) {
	switch from, count := int64(c.from), int64(c.count); {
	case index < from:
		return index, false
	case index >= from+count:
		return index - count, false
	default:
		return max(0, from-1), true
	}
}

// renderer writes a taken-apart input again. On the way it applies a cut and
// repairs what that or a changed value breaks: lengths, bounds and order.
type renderer struct {
	writer
	cut       cut
	env       []int64
	holders   []*value         // where each variable's current value came from
	overrides map[*value]int64 // edge counts that have to follow their graphs
	stale     bool
}

// render returns nil if the input cannot be repaired.
func (f *Format) render(values []value, c cut) []byte {
	r := &renderer{cut: c, env: make([]int64, len(f.variables)), holders: make([]*value, len(f.variables)), overrides: map[*value]int64{}}
	for range 2 { // a count of edges comes before the edges that decide it
		r.writer, r.stale = writer{out: []byte{}}, false
		if !r.body(f.body, values) {
			return nil
		}
		if !r.stale {
			return r.out
		}
	}
	return nil
}

func (r *renderer) body(body []*element, values []value) bool {
	for i, e := range body {
		ok, v := true, &values[i]
		switch e.kind {
		case kindField:
			ok = r.field(e, v)
		case kindNewline:
			r.newline()
		case kindRepeat:
			ok = r.repeat(e, v)
		case kindChoice:
			ok = r.body(e.alternatives[v.chosen], v.rounds[0])
		case kindGraph:
			ok = r.graph(e, v)
		}
		if !ok {
			return false
		}
	}
	return true
}

// follows reports whether x depends on the very count that is being cut.
func (r *renderer) follows(x *expr) bool {
	v := r.cut.variable()
	return x.mentions(v) && r.holders[v.slot] == r.cut.value
}

// surplus says which items a list has to lose to fit its count.
func (r *renderer) surplus(e *element, v *value, length int) (from, count int, ok bool) {
	least, most := e.counts(r.env)
	if e.countMax != nil && v == r.cut.value {
		return r.cut.from, r.cut.count, true
	}
	if int64(length) < least || most < 0 {
		return 0, 0, false
	}
	if e.open || int64(length) <= most {
		return 0, 0, true
	}
	count = length - int(most)
	if !r.follows(e.count) {
		return length - count, count, true
	}
	sized := r.cut.variable().sized
	if from = r.cut.from; e == sized[len(sized)-1] {
		from = r.cut.lastFrom
	}
	// A list of 2N has two items for each of N; one of N-1 has none for the first.
	from = from*count/r.cut.count - max(0, r.cut.length-length)
	return max(0, min(from, length-count)), count, true
}

func without[T any](list []T, from, count int) []T {
	return slices.Concat(list[:from], list[from+count:])
}

func (r *renderer) field(e *element, v *value) bool {
	from, count, ok := r.surplus(e, v, len(v.numbers))
	if !ok {
		return false
	}
	low, high := e.domain.bounds(r.env)
	numbers := without(v.numbers, from, count)
	if override, set := r.overrides[v]; set {
		numbers[0] = override
	} else if v == r.cut.value && e.countMax == nil {
		numbers[0] -= int64(r.cut.count)
	} else if r.follows(e.domain.high) && (e.variable == nil || e.variable.sized == nil) {
		first := min(max(low, 0), 1)
		byValue := e.distinct && count > 0 // a permutation loses values, not places
		if byValue {
			numbers = slices.Clone(v.numbers)
		}
		kept := numbers[:0]
		for _, n := range numbers {
			if to, removed := r.cut.renumber(n - first); !removed || !byValue {
				kept = append(kept, to+first)
			}
		}
		numbers = kept
	}
	if low > high && len(numbers) > 0 {
		return false
	}
	for i := range numbers {
		numbers[i] = max(low, min(high, numbers[i]))
	}
	if e.sorted {
		slices.Sort(numbers)
	}
	if e.variable != nil {
		e.bind(r.env, numbers[0])
		r.holders[e.variable.slot] = v
	}
	r.writer.field(e, numbers)
	return true
}

func (r *renderer) repeat(e *element, v *value) bool {
	from, count, ok := r.surplus(e, v, len(v.rounds))
	if !ok {
		return false
	}
	for i, round := range without(v.rounds, from, count) {
		if e.variable != nil {
			r.env[e.variable.slot] = int64(i + 1)
		}
		if !r.body(e.body, round) {
			return false
		}
	}
	r.out = append(r.out, e.sentinel...)
	return true
}

func (r *renderer) graph(e *element, v *value) bool {
	edges, rounds := v.edges, v.rounds
	if r.follows(e.graph.vertices) {
		edges, rounds = r.cut.removeVertices(&e.graph, v)
		if m := e.count.variable; m != nil && r.env[m.slot] != int64(len(edges)) {
			r.overrides[r.holders[m.slot]], r.stale = int64(len(edges)), true
		}
	} else if from, count, ok := r.surplus(e, v, len(edges)); ok {
		edges, rounds = without(edges, from, count), without(rounds, from, count)
	}
	for i, ends := range edges {
		if r.edge(&e.graph, ends); !r.body(e.body, rounds[i]) {
			return false
		}
		r.newline()
	}
	return true
}

// removeVertices returns the edges that are left, renumbered, with their fields.
func (c *cut) removeVertices(g *graph, v *value) (edges []edge, rounds [][]value) {
	n := 0
	for _, e := range v.edges {
		n = max(n, int(e[0])+1, int(e[1])+1)
	}
	merged := newComponents(n)
	doomed := func(vertex int32) bool {
		_, removed := c.renumber(int64(vertex))
		return removed
	}
	contracted := make([]bool, len(v.edges))
	for i, e := range v.edges {
		a, b := merged.find(e[0]), merged.find(e[1])
		if doomed(a) && !doomed(b) {
			a, b = b, a
		}
		if c.contract && a != b && doomed(b) {
			merged[b], contracted[i] = a, true
		}
	}
	seen := map[edge]bool{}
	for i, e := range v.edges {
		a, aGone := c.renumber(int64(merged.find(e[0])))
		b, bGone := c.renumber(int64(merged.find(e[1])))
		e = edge{int32(a), int32(b)}
		if contracted[i] || aGone || bGone || a == b && !g.loops || seen[g.key(e)] {
			continue
		}
		seen[g.key(e)] = !g.repeats
		edges, rounds = append(edges, e), append(rounds, v.rounds[i])
	}
	return edges, rounds
}
