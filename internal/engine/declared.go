package engine

import (
	"context"

	"github.com/judge/judge/internal/verdict"
)

// A package's submission may be held to rules about all its cases, and not only to one verdict.

// runWritten runs every written case, unless the first failure is all that the solution's package asks for.
func (t *testRun) runWritten(ctx context.Context) error {
	s := t.session
	expect := s.task.Expect
	mayStop := expect.FirstWillDo && !t.options.All
	err := s.scheduler.run(ctx, sequence{trialAt: t.writtenTrial, deliver: t.taker(ctx), keepGoing: !mayStop})
	if err != nil || !mayStop || s.result.Failure == nil || expect.SettledBy(s.result.Failure.Verdict) {
		return err
	}
	done := len(s.result.Cases)
	rest := func(index int) (trial, bool) { return t.writtenTrial(done + index) }
	return s.scheduler.run(ctx, sequence{trialAt: rest, deliver: t.taker(ctx), keepGoing: true})
}

// isBetterFailure prefers the first failure, except to one that shows the verdict which a package declares.
func (t *testRun) isBetterFailure(failure *Failure) bool {
	shown := t.session.result.Failure
	expect := t.session.task.Expect
	if shown == nil {
		return true
	}
	return failure != nil && expect.Rules != nil && !expect.Met(shown.Verdict) && expect.Met(failure.Verdict)
}

// checkRules holds the solution to its package's rules. They say nothing of a run of one case.
func (t *testRun) checkRules() {
	s := t.session
	if s.task.Expect.Rules == nil || s.oneCase {
		return
	}
	var outcomes []verdict.Outcome
	for _, c := range s.result.Cases {
		outcomes = append(outcomes, verdict.Outcome{Case: c.Name, Verdict: c.Verdict})
	}
	breach := s.task.Expect.Breach(outcomes)
	s.result.keptRules = new(breach == "")
	if breach != "" && s.task.Expect.Label != string(verdict.AC) {
		s.notes.add(Note{Text: breach})
	}
}

// meetsExpectation goes by the verdict, unless there were rules to check.
func (r *Result) meetsExpectation() bool {
	if r.keptRules != nil {
		return *r.keptRules
	}
	return r.Task.Expect.Met(r.Verdict)
}
