package engine

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"
)

// session is one task being judged.
type session struct {
	*Oracle
	task     *Task
	result   *Result
	solution *program
	// slowConfirmed says that a TLE has held with no other run beside it.
	slowConfirmed bool
}

// What a pipeline needs built beside the solution.
type needs int

const (
	solutionOnly needs = iota
	checking
	generating
)

// judge builds a task's programs, calls body and concludes the result.
func (e *Engine) judge(ctx context.Context, t *Task, need needs, body func(*session) error) *Result {
	started := time.Now()
	r := &Result{File: t.Source.Path, Task: t}
	e.Observer.Start(r)
	s := &session{Oracle: e.Open(ctx, t.Problem, t.Cold), task: t, result: r}
	err := s.buildWith(ctx, need)
	if err == nil {
		err = body(s)
	}
	s.Close()
	for _, notes := range [][]string{t.Problem.Notes, s.notes} {
		for _, n := range notes {
			r.note("%s", n)
		}
	}
	if ctx.Err() != nil {
		err = context.Canceled
	}
	r.conclude(err)
	r.Elapsed = time.Since(started)
	return r
}

func (s *session) buildWith(ctx context.Context, need needs) error {
	if need != solutionOnly && s.problem.Interactive && s.problem.Interactor == nil {
		return errors.New("this problem is interactive, and has no interactor to play the other side\nhint: name one with --interactor FILE, or as interactor in problem.yaml")
	}
	var g errgroup.Group
	g.SetLimit(max(1, s.Jobs))
	var solutionErr error
	g.Go(func() error {
		built, err := s.build(ctx, s.task.Source, s.task.Sanitize)
		if solutionErr = err; err == nil {
			s.solution = s.adopt(built, roleSolution, s.task.Limits)
		}
		return nil
	})
	if need != solutionOnly {
		s.buildAll(&g, need == generating)
	}
	if err := g.Wait(); solutionErr != nil || err != nil {
		if solutionErr != nil {
			return solutionErr
		}
		return err
	}
	for _, n := range s.solution.Notes() {
		s.note("%s", n)
	}
	if s.task.Sanitize && !s.task.Source.Language.Runtime.HasSanitizers() {
		s.note("--sanitize only applies to C and C++")
	}
	return nil
}
