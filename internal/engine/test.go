package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// ErrNoCases is the error of a test whose problem has no input to try.
var ErrNoCases = errors.New("there are no cases to judge with\nhint: put NAME.in and NAME.out beside the source, or add --input-format and --ref")

// TestOptions vary Test.
type TestOptions struct {
	Quick    bool   // no generated suite
	All      bool   // go on after a failure
	Seed     uint64 // added to the suite's seeds
	Only     string // the name of the one case to run
	NoShrink bool
	First    *Failure // an earlier failure, to try before anything else
}

// Test runs the written cases, which always all run, then the generated suite.
func (e *Engine) Test(ctx context.Context, t *Task, opt TestOptions) *Result {
	need, suite := generating, slices.Clone(t.Problem.Plan.Suite)
	if opt.Quick || opt.Only != "" || len(suite) == 0 {
		need, suite = checking, nil
	}
	for i := range suite {
		suite[i].Seed += opt.Seed * 1000
	}
	return e.judge(ctx, t, need, func(s *session) error {
		written, err := s.vet(ctx, t.Problem.Cases, need == generating)
		if err == nil && opt.Only != "" {
			written, err = only(written, opt.Only)
		}
		if err != nil {
			return err
		}
		if opt.First != nil { // a written case that failed last time goes first
			if i := slices.IndexFunc(written, func(c problem.Case) bool { return c.Name == opt.First.Name }); i > 0 {
				written = slices.Concat(written[i:i+1], written[:i], written[i+1:])
			}
		}
		if len(written)+len(suite) == 0 {
			return ErrNoCases
		}
		total := len(written) + len(suite)
		take := func(o outcome) {
			r := s.result
			if r.Cases = append(r.Cases, o.Case); r.Failure == nil {
				r.Failure = o.failure
			}
			e.Observer.Case(o.Case)
			e.Observer.Progress(Progress{Stage: Testing, Done: len(r.Cases), Total: total})
		}
		e.Observer.Progress(Progress{Stage: Testing, Total: total})
		if o, fails := s.retry(ctx, opt.First); fails {
			take(o)
			s.explain()
			return nil
		}

		err = (&sweep{session: s, take: take, goOn: true, trials: func(i int) (trial, bool) {
			if i >= len(written) {
				return trial{}, false
			}
			return trial{Case: written[i], remember: true}, true
		}}).run(ctx)
		if err == nil && (s.result.Failure == nil || opt.All) {
			err = (&sweep{session: s, take: take, goOn: opt.All, trials: func(i int) (trial, bool) {
				if i >= len(suite) {
					return trial{}, false
				}
				t := trial{Case: problem.Case{Kind: problem.Generated, Draw: &suite[i]}, mode: s.sampleMode(i), remember: true}
				if suite[i].Size == problem.Max() && len(s.problem.Plan.Tiers) > 0 {
					t.mode = cold // the largest inputs are the ones to measure
				}
				return t, true
			}}).run(ctx)
		}
		if f := s.result.Failure; f != nil && f.Kind == problem.Generated && !opt.NoShrink && err == nil {
			s.shrink(ctx, budget{attempts: 3000, time: 5 * time.Second})
		}
		s.explain()
		return cmp.Or(err, s.noteUncompared(len(slices.DeleteFunc(slices.Clone(s.result.Cases), func(c Case) bool { return c.Compared })), len(s.result.Cases)))
	})
}

// retry runs the input of an earlier failure, if it is still valid.
func (s *session) retry(ctx context.Context, f *Failure) (o outcome, fails bool) {
	if f == nil || f.Kind != problem.Generated {
		return o, false
	}
	if input, err := f.Input.Bytes(); err != nil || s.validate(ctx, s.slot(0), input) != nil {
		return o, false
	}
	o = s.try(ctx, s.slot(0), trial{Case: problem.Case{Name: "last-failure", Kind: problem.Generated, Input: f.Input}})
	if o.failure != nil {
		o.failure.Draw = f.Draw
	}
	return o, o.failure != nil
}

// only picks one case: a written one by its name, or a generated one by its draw.
func only(written []problem.Case, name string) ([]problem.Case, error) {
	var names []string
	for _, c := range written {
		if names = append(names, c.Name); c.Name == name {
			return []problem.Case{c}, nil
		}
	}
	if draw, ok := problem.ParseDraw(name); ok {
		return []problem.Case{{Kind: problem.Generated, Draw: &draw}}, nil
	}
	return nil, fmt.Errorf("there is no case %q\nhint: %s", name, text.Suggest(name, names[:min(len(names), 20)]))
}

// explain draws the failure's input, if the problem can.
func (s *session) explain() {
	if f := s.result.Failure; f != nil && f.Verdict == verdict.WA && s.problem.Explain != nil {
		if input, err := f.Input.Bytes(); err == nil {
			f.Drawing = s.problem.Explain(input)
		}
	}
}

// noteUncompared says how many of all inputs had no answer. A reference that answered none has failed.
func (s *session) noteUncompared(count, all int) error {
	why := "the reference is too slow for them"
	switch {
	case count == 0:
		return nil
	case count == all && s.problem.Reference != nil && s.result.Failure == nil && s.reach.climbed == 0:
		return &Fault{Role: roleReference, Path: disk.Short(s.problem.Reference.Path), What: "was too slow for every input, so nothing was compared\nhint: generate smaller inputs"}
	case !s.problem.HasReference():
		why = "there is no reference or written output (name one with --ref)"
	case s.reach.ended:
		why = fmt.Sprintf("the reference is too slow past size %d", s.reach.verified)
	}
	s.note("%s not compared, only checked for crashes and limits: %s", text.Count(count, "input"), why)
	return nil
}
