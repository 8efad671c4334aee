package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/judge/judge/internal/problem"
)

// StressOptions vary Stress. With neither Runs nor Duration it never ends by itself.
type StressOptions struct {
	Seed     uint64
	Runs     int
	Duration time.Duration
	Family   string
	Size     *problem.Size
	NoShrink bool
}

// Stress searches generated inputs for a failure and shrinks it.
func (e *Engine) Stress(ctx context.Context, t *Task, opt StressOptions) *Result {
	search := &Search{Seed: opt.Seed, Sizes: map[int64]int{}}
	r := e.judge(ctx, t, generating, func(s *session) error {
		plan := &t.Problem.Plan
		if opt.Family != "" || len(plan.Mix) == 0 {
			if _, err := t.Problem.Family(opt.Family); err != nil {
				return err
			}
		}
		if opt.Size != nil && len(plan.Tiers) == 0 {
			s.note("--size has no effect on a generator program")
		}
		s.reach.generous = opt.Size != nil
		if _, err := s.vet(ctx, t.Problem.Cases, true); err != nil {
			return err
		}

		progress := Progress{Stage: Searching, Total: opt.Runs, Started: time.Now()}
		if opt.Duration > 0 {
			progress.Deadline = progress.Started.Add(opt.Duration)
		}
		stream := problem.Stream{Plan: plan, Seed: opt.Seed, Family: opt.Family, Size: opt.Size}
		err := (&sweep{session: s,
			trials: func(i int) (trial, bool) {
				over := opt.Runs > 0 && i >= opt.Runs || i > 0 && opt.Duration > 0 && time.Now().After(progress.Deadline)
				return s.stressTrial(stream, i), !over
			},
			take: func(o outcome) {
				if search.Runs++; !o.Compared {
					search.Uncompared++
				}
				search.Sizes[o.trial.Draw.Size.Top(plan.Least, plan.Most)]++
				s.result.Failure, progress.Done = o.failure, search.Runs
				e.Observer.Progress(progress)
			},
		}).run(ctx)
		search.Elapsed = time.Since(progress.Started)

		f := s.result.Failure
		if opt.Size == nil && s.sized() && s.reach.verified < plan.Most && (f != nil && f.Compared || f == nil && s.reach.ended) {
			search.Reach = new(problem.UpTo(s.reach.verified))
		}
		if f != nil && !opt.NoShrink {
			s.shrink(ctx, budget{attempts: 30_000, time: 30 * time.Second})
		}
		s.explain()
		return cmp.Or(err, s.noteUncompared(search.Uncompared, search.Runs))
	})
	r.Search = search
	return r
}

// stressTrial is the i-th trial of a search. Under a brute force, the stream
// keeps within its reach, and full-size inputs are slipped in between: so the
// same run with --size set to that reach meets the same compared inputs.
func (s *session) stressTrial(stream problem.Stream, i int) trial {
	const fullEvery = 300
	t := trial{Case: problem.Case{Kind: problem.Generated}, mode: s.sampleMode(i), fit: stream.Size == nil || !stream.Size.Exact}
	if s.sized() && stream.Size == nil {
		if i%fullEvery == fullEvery/2 {
			stream.Size, i, t.fit = new(problem.Max()), i/fullEvery, false
		} else {
			i -= (i + fullEvery/2 - 1) / fullEvery
		}
	}
	t.Draw = new(stream.At(i))
	return t
}
