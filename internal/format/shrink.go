package format

import (
	"slices"

	"github.com/judge/judge/internal/shrink"
)

// Measure sizes a valid input.
func (f *Format) Measure(input []byte) (shrink.Size, bool) {
	r := f.newReader(input)
	_, ok := r.all(f.body)
	return r.size, ok
}

// Reduce cuts every list, then makes the values of every field plainer.
func (f *Format) Reduce(g *shrink.Gate, thorough bool) {
	r := &reducer{Format: f, Gate: g, thorough: thorough}
	r.load()
	for i := 0; i < len(r.dimensions) && !g.Done(); i++ {
		r.cutDimension(i)
	}
	for _, e := range slices.Clone(r.order) {
		cells := func() []cell { return r.cells[e] }
		r.flatten(cells)
		r.rank(cells)
	}
	all := func() (all []cell) {
		for _, e := range r.order {
			if e.domain.words == nil {
				all = append(all, r.cells[e]...)
			}
		}
		return all
	}
	if len(r.order) > 1 {
		r.rank(all)
	}
	r.lowerTogether(all)
	for _, e := range slices.Clone(r.order) {
		r.lowerEach(func() []cell { return r.cells[e] })
	}
}

// reducer holds the best input taken apart. Its lists are rebuilt on each success.
type reducer struct {
	*Format
	*shrink.Gate
	thorough bool

	values     []value
	dimensions []dimension
	order      []*element
	cells      map[*element][]cell
}

// dimension is something that can be cut: a count with all that it sizes, or
// a list whose length is not in the input.
type dimension struct {
	element       *element
	value         *value
	length, least int
}

// cell is one value that may be made plainer.
type cell struct {
	at    *int64
	plain int64
}

func (c cell) distance() uint64 { return distance(*c.at, c.plain) }

// toward is the value at the given distance from plain, on the same side.
func (c cell) toward(d uint64) int64 {
	if *c.at < c.plain {
		return c.plain - int64(d)
	}
	return c.plain + int64(d)
}

func (r *reducer) load() {
	reader := r.newReader(r.Best())
	reader.keep = true
	r.values, _ = reader.all(r.body)
	r.dimensions, r.order, r.cells = nil, nil, map[*element][]cell{}
	r.collect(r.body, r.values)
}

func (r *reducer) collect(body []*element, values []value) {
	for i, e := range body {
		v := &values[i]
		if e.countMax != nil {
			least := 0
			if e.count.op == "" {
				least = int(e.count.value)
			}
			r.dimensions = append(r.dimensions, dimension{e, v, len(v.numbers) + len(v.rounds), least})
		}
		switch {
		case e.kind == kindField && e.variable != nil && e.variable.sized != nil && e.domain.words == nil:
			r.dimensions = append(r.dimensions, dimension{e, v, int(min(v.numbers[0], MaxCells)), int(min(v.plain, MaxCells))})
		case e.kind == kindField:
			if _, known := r.cells[e]; !known {
				r.order, r.cells[e] = append(r.order, e), nil
			}
			for k := range v.numbers {
				if v.numbers[k] != v.plain {
					r.cells[e] = append(r.cells[e], cell{&v.numbers[k], v.plain})
				}
			}
		case e.kind == kindChoice:
			r.collect(e.alternatives[v.chosen], v.rounds[0])
		default:
			for _, round := range v.rounds {
				r.collect(e.body, round)
			}
		}
	}
}

func (r *reducer) try(c cut) bool {
	ok := !r.Done() && r.Try(r.render(r.values, c))
	if ok {
		r.load()
	}
	return ok
}

func (r *reducer) cutDimension(i int) {
	measure := func() (int, int) {
		if i >= len(r.dimensions) {
			return 0, 0
		}
		return r.dimensions[i].length, r.dimensions[i].length - max(0, r.dimensions[i].least)
	}
	r.Spans(r.thorough, measure, func(from, count int) bool {
		d := r.dimensions[i]
		c := cut{dimension: d, from: from, lastFrom: from, count: count}
		if r.try(c) {
			return true
		}
		v := c.variable()
		if v == nil {
			return false
		}
		if c.contract = true; v.vertices && r.try(c) {
			return true
		}
		if c.contract = false; len(v.sized) < 2 {
			return false
		}
		// A square grid may need to lose other columns than rows.
		others := []int{0, d.length - count}
		for at := 1; r.thorough && count == 1 && d.length <= 16 && at < d.length-1; at++ {
			others = append(others, at)
		}
		return slices.ContainsFunc(others, func(at int) bool {
			c.lastFrom = at
			return at != from && r.try(c)
		})
	})
}

// change tries the input with each of the cells set to a new value.
func (r *reducer) change(cells []cell, to func(cell) int64) bool {
	if len(cells) == 0 || r.Done() {
		return false
	}
	old := make([]int64, len(cells))
	for i, c := range cells {
		old[i] = *c.at
		*c.at = to(c)
	}
	ok := r.try(cut{})
	for i, c := range cells { // after a success these belong to the old input, and do no harm
		*c.at = old[i]
	}
	return ok
}

// flatten makes stretches of a field's values plain.
func (r *reducer) flatten(cells func() []cell) {
	r.Spans(r.thorough, func() (int, int) { return len(cells()), len(cells()) }, func(from, count int) bool {
		return r.change(cells()[from:from+count], func(c cell) int64 { return c.plain })
	})
}

func distances(cells []cell) []uint64 {
	all := make([]uint64, len(cells))
	for i, c := range cells {
		all[i] = c.distance()
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// rank keeps only how values compare: with a threshold, or with each other.
func (r *reducer) rank(cells func() []cell) {
	levels := distances(cells())
	for _, threshold := range slices.Backward(levels[max(0, len(levels)-6):]) {
		if r.change(cells(), func(c cell) int64 { return c.toward(min(1, c.distance()/threshold)) }) {
			return
		}
	}
	for first := range uint64(2) {
		if r.change(cells(), func(c cell) int64 {
			place, _ := slices.BinarySearch(levels, c.distance())
			return c.toward(first + uint64(place))
		}) {
			return
		}
	}
}

// lowerTogether keeps the values' ratios, then their differences.
func (r *reducer) lowerTogether(cells func() []cell) {
	for r.change(cells(), func(c cell) int64 { return c.toward(c.distance() / 2) }) {
	}
	if len(cells()) < 2 {
		return
	}
	r.Lower(distances(cells())[0], func(target uint64) bool {
		levels := distances(cells())
		return len(levels) > 0 && target < levels[0] &&
			r.change(cells(), func(c cell) int64 { return c.toward(c.distance() - (levels[0] - target)) })
	})
}

// lowerEach lowers equal values together, then each value alone.
func (r *reducer) lowerEach(cells func() []cell) {
	const many = 64
	if len(cells()) > many && !r.thorough {
		return
	}
	for i := len(cells()) - 1; i >= 0 && !r.Done(); i-- {
		for _, withEquals := range []bool{true, false} {
			if i >= len(cells()) {
				break
			}
			count := len(cells())
			r.Lower(cells()[i].distance(), func(d uint64) bool {
				if len(cells()) != count { // a value became plain, so i means another now
					return false
				}
				group, v := cells()[i:i+1], *cells()[i].at
				if withEquals {
					group = slices.DeleteFunc(slices.Clone(cells()), func(c cell) bool { return *c.at != v })
				}
				return r.change(group, func(c cell) int64 { return c.toward(d) })
			})
		}
		if i < len(cells()) && *cells()[i].at < cells()[i].plain {
			r.change(cells()[i:i+1], func(c cell) int64 { return c.plain + int64(c.distance()) })
		}
	}
}
