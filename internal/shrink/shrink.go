// Package shrink reduces a failing input. A Shrinker proposes candidates, and
// one Gate decides which are kept.
package shrink

import (
	"cmp"
	"context"
	"hash/maphash"
	"iter"
	"math/bits"
)

// Size orders inputs: fewest cells first, then plainest values.
type Size struct {
	Cells     int64
	high, low uint64 // the sum of the values' distances from plain
}

// Weigh adds one value's distance from the plainest that it could be.
func (s *Size) Weigh(distance uint64) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, distance, 0)
	s.high += carry
}

// Less reports whether s is the smaller.
func (s Size) Less(t Size) bool {
	return cmp.Or(cmp.Compare(s.Cells, t.Cells), cmp.Compare(s.high, t.high), cmp.Compare(s.low, t.low)) < 0
}

// Shrinker knows the structure of a problem's inputs.
type Shrinker interface {
	// Measure sizes an input, or refuses one that does not have the structure.
	Measure(input []byte) (Size, bool)
	// Reduce tries each of its moves once on g.Best. Unless thorough, it may
	// sample the positions of a move.
	Reduce(g *Gate, thorough bool)
}

// Gate keeps the smallest input known to fail.
type Gate struct {
	ctx      context.Context
	shrinker Shrinker
	fails    func([]byte) bool
	best     []byte
	size     Size
	seed     maphash.Seed
	tried    map[uint64]bool
	attempts int
	steps    int
}

// Best is the smallest failing input so far.
func (g *Gate) Best() []byte { return g.best }

// Done reports whether the budget is spent.
func (g *Gate) Done() bool { return g.attempts <= 0 || g.ctx.Err() != nil }

// Try makes candidate the best if it is new, well formed, smaller and fails.
// A nil candidate stands for a move that did not apply.
func (g *Gate) Try(candidate []byte) bool {
	if candidate == nil || g.Done() {
		return false
	}
	hash := maphash.Bytes(g.seed, candidate)
	if g.tried[hash] {
		return false
	}
	g.tried[hash] = true
	size, ok := g.shrinker.Measure(candidate)
	if !ok || !size.Less(g.size) {
		return false
	}
	if g.attempts--; !g.fails(candidate) {
		return false
	}
	g.best, g.size = candidate, size
	g.steps++
	return true
}

// Job is one input to shrink.
type Job struct {
	Input    []byte
	Shrinker Shrinker
	// Fails reports whether a candidate is valid and fails as Input does.
	Fails func([]byte) bool
	// Fresh yields unrelated small inputs, to get past the point where moves stall.
	Fresh iter.Seq[[]byte]
	// Attempts bounds the calls of Fails. Unlike time, it ends every run at the same point.
	Attempts int
}

// Run returns the smallest failing input found, and whether the search ran to its end.
func Run(ctx context.Context, job Job) (best []byte, complete bool) {
	size, ok := job.Shrinker.Measure(job.Input)
	if !ok {
		return job.Input, true
	}
	g := &Gate{
		ctx: ctx, shrinker: job.Shrinker, fails: job.Fails, best: job.Input, size: size,
		seed: maphash.MakeSeed(), tried: map[uint64]bool{}, attempts: job.Attempts,
	}
	stages := []func(){
		func() { job.Shrinker.Reduce(g, false) },
		func() {
			for input := range job.Fresh {
				if g.Try(input) || g.Done() {
					return
				}
			}
		},
		func() { job.Shrinker.Reduce(g, true) },
	}
	for stage := 0; stage < len(stages) && !g.Done(); {
		before := g.steps
		if stages[stage](); g.steps > before {
			stage = 0
		} else {
			stage++
		}
	}
	return g.best, !g.Done()
}

// Spans offers ranges of a list to try, from the longest allowed down to single
// items and from the back to the front. measure gives the list's length and the
// most that one range may take; it is asked again after each success.
func (g *Gate) Spans(thorough bool, measure func() (length, most int), try func(from, count int) bool) {
	length, most := measure()
	for count := most; count > 0; count = min(count/2+count%2, count-1, most) {
		step := count
		if !thorough {
			step = max(count, length/8)
		}
		for from := length - count; count <= most && !g.Done(); from = max(0, from-step) {
			if try(from, count) {
				if length, most = measure(); count > most {
					break
				}
				from = min(from, length-count+step)
			}
			if from <= 0 {
				break
			}
		}
	}
}

// Lower searches for the least n below current that try accepts. It asks for
// the smallest first, since most values turn out not to matter.
func (g *Gate) Lower(current uint64, try func(n uint64) bool) {
	low := uint64(0)
	for ; low < min(current, 3); low++ {
		if try(low) {
			return
		}
	}
	for low < current && !g.Done() {
		if middle := low + (current-low)/2; try(middle) {
			current = middle
		} else {
			low = middle + 1
		}
	}
}
