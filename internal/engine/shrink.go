package engine

import (
	"context"
	"iter"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/shrink"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// budget bounds shrinking. Attempts are what normally ends it, at the same
// point in every run; time is the last resort.
type budget struct {
	attempts int
	time     time.Duration
}

// shrink replaces the result's failure by the smallest like it that it can find.
func (s *session) shrink(ctx context.Context, b budget) {
	original := s.result.Failure
	switch original.Verdict {
	case verdict.TLE, verdict.MLE, verdict.OLE: // at the edge of a limit they would not repeat
		return
	}
	deadline, cancel := context.WithTimeout(ctx, b.time)
	defer cancel()
	// What was found must be confirmed even after Ctrl-C.
	closing, release := context.WithTimeout(context.WithoutCancel(ctx), b.time+10*time.Second)
	defer release()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(3*time.Second, release) })()

	for {
		best, complete := s.reduce(deadline, original, b.attempts)
		repeats, unstable := s.repeat(closing, best, ctx.Err() == nil)
		if repeats == nil && best.Warm && ctx.Err() == nil {
			s.solution.goCold("a warm run and a new process disagreed")
			continue
		}
		if repeats == nil { // fall back on what a new process did fail
			best = original
		} else {
			best = repeats
		}
		if string(bytesOf(best.Input)) != string(bytesOf(original.Input)) {
			best.ShrunkFrom = original.Input.Size()
		}
		best.Name, best.Family, best.Draw = original.Name, original.Family, original.Draw
		best.CutShort, best.Unstable = !complete, unstable
		s.result.Failure = best
		return
	}
}

// bytesOf is for generated inputs and kept outputs, which are always in memory.
func bytesOf(b blob.Blob) []byte {
	data, _ := b.Loaded()
	return data
}

func (s *session) candidate(like *Failure, input []byte, m mode) trial {
	return trial{Case: problem.Case{Kind: problem.Generated, Input: blob.Of(input)}, mode: m, uncompared: !like.Compared && like.Verdict == verdict.RE}
}

func failsLike(a, b *Failure) bool {
	return a != nil && a.Verdict == b.Verdict && a.Usage.Signal == b.Usage.Signal && a.Usage.Exit == b.Usage.Exit
}

func (s *session) reduce(ctx context.Context, original *Failure, attempts int) (best *Failure, complete bool) {
	sl, shrinker := s.slot(0), s.problem.Shrinker
	switch {
	case shrinker != nil:
	case s.hasRules():
		shrinker = shrink.General{}
	default:
		shrinker = shrink.Sampler{}
		s.note("this is the smallest failure among the generator's inputs; to shrink it, add --input-format or --validator")
	}
	if s.problem.Validator != nil {
		if _, err := s.program(s.problem.Validator, roleValidator); err != nil {
			s.note("the input was not shrunk: %s", firstLine(err.Error()))
			return original, true
		}
	}
	s.quickRefusals.Store(true)
	defer s.quickRefusals.Store(false)
	best, tried := original, 0
	_, complete = shrink.Run(ctx, shrink.Job{
		Input: bytesOf(original.Input), Shrinker: shrinker, Attempts: attempts, Fresh: s.fresh(ctx),
		Fails: func(input []byte) bool {
			tried++
			s.Observer.Progress(Progress{Stage: Shrinking, Done: tried, Detail: text.Count(int(best.Input.Size()), "byte")})
			if s.validate(ctx, sl, input) != nil {
				return false
			}
			o := s.try(ctx, sl, s.candidate(original, input, trusting))
			if o.err != nil || !failsLike(o.failure, original) {
				return false
			}
			best = o.failure
			return true
		},
	})
	return best, complete
}

// fresh yields small generated inputs: the suite's, then a stream's.
func (s *session) fresh(ctx context.Context) iter.Seq[[]byte] {
	plan := &s.problem.Plan
	var draws []problem.Draw
	for _, d := range plan.Suite {
		if family, _ := s.problem.Family(d.Family); d.Size.Cap <= 10 || family.Program != nil && !family.Fixed {
			draws = append(draws, d)
		}
	}
	for i := 0; i < 400 && len(plan.Tiers) > 0; i++ {
		draws = append(draws, problem.Stream{Plan: plan, Size: new(problem.UpTo(6))}.At(i))
	}
	// Where programs search, a format's own families still make the best small inputs.
	for i := 0; i < 20 && len(plan.Tiers) == 0; i++ {
		for _, f := range plan.Families {
			if f.Generate != nil {
				draws = append(draws, problem.Draw{Family: f.Name, Size: problem.Exactly(int64(i/4 + 1)), Seed: uint64(i)})
			}
		}
	}
	// An input that was passed over stays so: the best only gets smaller.
	return func(yield func([]byte) bool) {
		for len(draws) > 0 && ctx.Err() == nil {
			input, err := s.generate(ctx, s.slot(0), draws[0])
			if draws = draws[1:]; err == nil && !yield(input) {
				return
			}
		}
	}
}

// repeat runs a failure's input in new processes. It returns one run that
// failed alike, if any, and whether the runs differed.
func (s *session) repeat(ctx context.Context, f *Failure, thorough bool) (repeated *Failure, unstable bool) {
	runs := 1
	if thorough {
		runs = 8
	}
	started := time.Now()
	for i := 0; i < runs && (i < 2 || time.Since(started) < 150*time.Millisecond); i++ {
		t := s.candidate(f, bytesOf(f.Input), cold)
		if repeated != nil {
			t.Answer = repeated.Expected
		}
		o := s.try(ctx, s.slot(0), t)
		if o.err != nil {
			break
		}
		same := failsLike(o.failure, f)
		if same && repeated == nil {
			repeated = o.failure
		}
		unstable = unstable || !same || string(bytesOf(o.failure.Got)) != string(bytesOf(repeated.Got))
	}
	return repeated, unstable
}
