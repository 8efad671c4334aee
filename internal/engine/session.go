package engine

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// session holds the parts that judge one task.
type session struct {
	task    *Task
	problem *problem.Problem
	emit    func(Event)
	workers int
	notes   *notes
	tools   *Tools

	// These exist once the solution is built.
	referee   *referee
	scheduler *scheduler

	result    *Result
	suspicion *Diagnosed
	discards  discards
	witnesses witnesses
	variety   variety
	oneCase   bool // the user named it, so the reference is not at fault if that one is beyond it
}

// needs is what a pipeline needs built beside the solution.
type needs int

const (
	needsSolutionOnly needs = iota
	needsChecking
	needsGenerating // and checking
)

func (e *Engine) newSession(ctx context.Context, task *Task, emit func(Event)) *session {
	tools := e.newTools(ctx, task.Problem, task.Cold, emit)
	for _, note := range task.Problem.Notes {
		tools.notes.add(Note{Text: note})
	}
	return &session{
		task:    task,
		problem: task.Problem,
		emit:    emit,
		workers: e.workers(),
		notes:   tools.notes,
		tools:   tools,
		result:  &Result{File: task.Source.Path, Task: task},
	}
}

// build builds the solution and, side by side with it, the programs that are sure to be needed.
func (s *session) build(need needs) error {
	if need != needsSolutionOnly && s.problem.Interactive && s.problem.Interactor == nil {
		err := errors.New("this problem is interactive, and has no interactor to play the other side")
		err = hint.Add(err, "name one with --interactor FILE, or as interactor in problem.yaml")
		return hint.Add(err, "or play that side yourself: "+text.ShellJoin("judge", "run", s.task.Source.Path))
	}

	var builds errgroup.Group
	builds.SetLimit(s.workers)
	var solution *program
	var solutionErr error
	builds.Go(func() error {
		solution, solutionErr = s.tools.programs.buildSolution(s.task)
		return nil
	})
	for _, part := range s.neededPrograms(need) {
		builds.Go(func() error {
			_, err := s.tools.programs.get(part.spec, part.role)
			return err
		})
	}
	othersErr := builds.Wait()
	if solutionErr != nil {
		return solutionErr
	}
	if othersErr != nil {
		return othersErr
	}

	for _, note := range solution.built.Notes() {
		if note == lang.MainClassNote && s.task.AnyMainClass {
			continue
		}
		s.notes.add(Note{Text: note})
	}
	if s.task.Sanitize && !s.task.Source.Language.Runtime.HasCheckedBuild() {
		s.notes.addf("--sanitize only applies to C, C++ and Swift")
	}
	s.referee = newReferee(solution, s.tools)
	if s.problem.Reference != nil {
		s.referee.isOwnReference = sync.OnceValue(s.referee.referenceIsSolution)
	}
	s.scheduler = &scheduler{workers: s.workers, try: s.referee.try}
	return nil
}

// count takes in an outcome that is part of the result.
func (s *session) count(o outcome) {
	s.result.Tally.count(o, s.problem)
	s.witnesses.add(o)
	s.witnesses.usedRule = s.witnesses.usedRule || o.Compared && s.tools.checker.programFor(&o.trial.Case) == nil
	s.variety.add(o)
}

// noteCaveat says so if the solution is too slow on an input that was made for nothing else.
func (s *session) noteCaveat() {
	f := s.result.Failure
	if f == nil || f.Verdict != verdict.TLE || f.Draw == nil {
		return
	}
	if family, err := s.problem.Family(f.Draw.Family); err == nil && family.Caveat != "" {
		s.notes.add(Note{Text: family.Caveat})
	}
}

type neededProgram struct {
	spec *problem.Program
	role Role
}

func (s *session) neededPrograms(need needs) []neededProgram {
	var all []neededProgram
	add := func(spec *problem.Program, role Role) {
		for _, each := range spec.All() {
			all = append(all, neededProgram{spec: each, role: role})
		}
	}
	p := s.problem
	if need >= needsChecking {
		add(p.Checker, roleChecker)
		add(p.Interactor, roleInteractor)
	}
	if need < needsGenerating {
		return all
	}
	for _, family := range p.Plan.Families {
		add(family.Program, roleGenerator)
	}
	if !p.Trusted {
		add(p.Validator, roleValidator)
	}
	if p.Interactor == nil {
		add(p.Reference, roleReference)
	}
	return all
}
