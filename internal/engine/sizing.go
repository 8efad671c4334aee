package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
)

// sizing finds the sizes of input that a brute force can answer. It times the
// reference on growing sizes, only as far as the inputs so far need, and
// lowers the values where they are what makes it slow. That a size was too slow
// is never remembered, so every run tries it again.
type sizing struct {
	problem   *problem.Problem
	inputs    *inputs
	reference *reference
	emit      func(Event)
	// generous allows the reference more time, since the user named a size.
	generous  bool
	startCost atomic.Int64 // a time.Duration

	// turn is held while the fields below are used. It is a channel so that a
	// worker that waits for another's timing can be cancelled.
	turn     chan struct{}
	answered []problem.Size // those of the plan's ladder so far, each with the cap on values that it needed
	largest  int64          // the last of them
	ended    bool           // the next one was beyond it

	mu       sync.Mutex
	slowFrom map[string][]problem.Size // the sizes at which families proved too slow even so
}

func newSizing(p *problem.Problem, in *inputs, r *reference, emit func(Event)) *sizing {
	return &sizing{
		problem:   p,
		inputs:    in,
		reference: r,
		emit:      emit,
		turn:      make(chan struct{}, 1),
		slowFrom:  map[string][]problem.Size{},
	}
}

// applies reports whether the judge chooses the sizes, and the reference may be too slow for some.
func (s *sizing) applies() bool {
	p := s.problem
	return p.Reference != nil && !p.Trusted && p.Interactor == nil && len(p.Plan.Tiers) > 0
}

// timeLimit is how long the reference may take at a size.
func (s *sizing) timeLimit(size int64) time.Duration { return s.workAllowed(size) + s.startAllowed() }

// workAllowed is little for small inputs, since they come thousands of times.
func (s *sizing) workAllowed(size int64) time.Duration {
	allowed := 200 * time.Millisecond
	if size >= 10_000 {
		allowed = time.Second
	}
	if s.generous {
		allowed *= 3
	}
	return allowed
}

// startAllowed is twice the cost of starting, since that varies with the machine's load.
func (s *sizing) startAllowed() time.Duration { return 2 * time.Duration(s.startCost.Load()) }

// largestUpTo returns the largest size, up to the wanted one, that the reference answers, with the cap on values that it needs.
func (s *sizing) largestUpTo(ctx context.Context, worker int, wanted int64) (problem.Size, error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return problem.Size{}, ctx.Err()
	}
	for len(s.answered) == 0 || !s.ended && s.largest < min(wanted, s.problem.Plan.Most) {
		if err := s.timeNextSize(ctx, worker); err != nil {
			return problem.Size{}, err
		}
	}
	if s.ended {
		wanted = min(wanted, s.largest)
	}
	for _, size := range s.answered {
		if size.Cap >= wanted {
			return problem.UpTo(wanted).WithValues(size.Values), nil
		}
	}
	return problem.UpTo(wanted).WithValues(s.largestValues()), nil
}

// largestValues is the cap on values at the largest size so far, or 0 if it needed none.
func (s *sizing) largestValues() int64 {
	if len(s.answered) == 0 {
		return 0
	}
	return s.answered[len(s.answered)-1].Values
}

func (s *sizing) timeNextSize(ctx context.Context, worker int) error {
	count := s.problem.Plan.Ladder()[len(s.answered)]
	s.emit(Progress{Stage: Sizing, Detail: fmt.Sprint("size ", count)})
	size := problem.Exactly(count).WithValues(s.largestValues())
	if len(s.answered) == 0 {
		if err := s.timeStart(ctx, worker, size); err != nil {
			return err
		}
	}

	var err error
	if len(s.answered) > 0 || len(s.problem.Plan.ValueLadder()) > 0 { // or else timeStart has run this very input
		err = s.time(ctx, worker, size, question{timeLimit: s.timeLimit(count)})
	}
	if beyondReference(err) {
		size, err = s.lowerValues(ctx, worker, size, err)
	}
	switch {
	case beyondReference(err):
		s.ended = true
		return nil
	case isCrash(err) && len(s.answered) > 0:
		return hint.Add(err, fmt.Sprintf("if it is only meant for small inputs, add --size %d", s.largest))
	case err != nil:
		return err
	}
	s.answered = append(s.answered, size)
	s.largest = count
	return nil
}

// lowerValues finds the largest values with which a size that was beyond the reference is well within it.
// If there are none, the error is the one that says why.
func (s *sizing) lowerValues(ctx context.Context, worker int, tooLarge problem.Size, why error) (problem.Size, error) {
	q := question{timeLimit: s.workAllowed(tooLarge.Cap)/4 + s.startAllowed()}
	best := tooLarge
	for i, values := range s.problem.Plan.ValueLadder() {
		size := tooLarge.WithValues(values)
		if size == tooLarge {
			break
		}
		s.emit(Progress{Stage: Sizing, Detail: fmt.Sprint("values up to ", values)})
		var err error
		if i > 0 || len(s.answered) > 0 { // or else timeStart has run this very input
			err = s.time(ctx, worker, size, q)
		}
		if beyondReference(err) {
			break
		}
		if err != nil {
			return size, err
		}
		best = size
		why = nil
	}
	return best, why
}

// time asks the reference about an input of a size. One that may be illegal says nothing against its size.
func (s *sizing) time(ctx context.Context, worker int, size problem.Size, q question) error {
	input, err := s.inputs.generate(ctx, worker, problem.Draw{Family: plainFamily, Size: size, Seed: 1})
	if err != nil {
		return s.unlessIllegal(err)
	}
	q.input = blob.Of(input)
	// An answer that is remembered shows that there is one. It must not come from a more generous run, though.
	q.remember = !s.generous
	_, err = s.reference.ask(ctx, worker, q)
	return s.unlessIllegal(err)
}

const plainFamily = "uniform"

func (s *sizing) unlessIllegal(err error) error {
	_, refused := errors.AsType[*discard](err)
	fault, isFault := errors.AsType[*Fault](err)
	crashed := isFault && fault.crash && fault.Role == roleReference && !beyondReference(err)
	if refused || crashed && s.problem.Legality() != problem.Checked {
		return nil
	}
	return err
}

// timeStart runs the smallest input in a new process, to learn what it costs
// the reference's runtime to start. That is no part of how its time grows.
func (s *sizing) timeStart(ctx context.Context, worker int, smallest problem.Size) error {
	const longestStart = 400 * time.Millisecond // any more is the reference's own work
	if ladder := s.problem.Plan.ValueLadder(); len(ladder) > 0 {
		smallest = smallest.WithValues(ladder[0])
	}
	input, err := s.inputs.generate(ctx, worker, problem.Draw{Family: plainFamily, Size: smallest, Seed: 1})
	if err != nil {
		return s.unlessIllegal(err)
	}
	x, err := s.reference.run(ctx, worker, question{input: blob.Of(input), timeLimit: time.Second, fresh: true})
	if errors.Is(err, errTooSlow) {
		shortfall, _ := s.reference.shortfall()
		fault := s.reference.fault(shortfall+" for even the smallest input", new(blob.Of(input)))
		if s.problem.Legality() == problem.Assumed {
			return hint.Add(fault, "the format is a guess; if the problem rules this input out, mend it and pass it as --input-format")
		}
		return fault
	}
	if err == nil {
		s.startCost.Store(int64(min(x.usage.CPU, longestStart)))
	}
	return s.unlessIllegal(err)
}

// markTooSlow records that the reference gave no answer to a draw.
func (s *sizing) markTooSlow(draw problem.Draw) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.slowFrom[draw.Family] = append(s.slowFrom[draw.Family], draw.Size)
}

// knownTooSlow reports whether a draw's family has been too slow at its size, or a smaller one.
func (s *sizing) knownTooSlow(draw problem.Draw) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.slowFrom[draw.Family], func(slow problem.Size) bool {
		return draw.Size.Cap >= slow.Cap && slow.WithValues(draw.Size.Values) == slow
	})
}

// fitValues lowers the values of a draw to a cap that the reference needs. Most draws stay
// far below it, as most have small counts, since at the cap the reference takes its time.
func (s *sizing) fitValues(draw problem.Draw, limit int64) problem.Size {
	const atLimitEvery, modestValues = 8, 100
	if draw.Seed%atLimitEvery != 0 && draw.Family != s.problem.Plan.Smallest {
		limit = max(min(limit, modestValues), limit/100)
	}
	draw.Size = draw.Size.WithValues(limit)
	if s.knownTooSlow(draw) && s.problem.Plan.Widest > modestValues {
		return draw.Size.WithValues(modestValues)
	}
	return draw.Size
}
