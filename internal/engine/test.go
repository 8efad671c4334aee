package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// errNoCases is the error of a test whose problem has no input to try.
var errNoCases = errors.New("there are no cases to judge with")

// TestOptions vary Test.
type TestOptions struct {
	Quick      bool   // no generated suite
	All        bool   // go on after a failure
	Seed       uint64 // added to the suite's seeds
	Only       string // the name of the one case to run
	Verbose    bool   // keep all that the solution prints on each written case
	NoShrink   bool
	NoDiagnose bool
	First      *Failure // an earlier failure, to try before anything else
}

func (o TestOptions) runsSuite() bool { return !o.Quick && o.Only == "" }

// Test runs the written cases, which always all run, then the generated suite.
func (e *Engine) Test(ctx context.Context, task *Task, opt TestOptions) *Result {
	return e.judge(ctx, task, testPipeline(ctx, task, opt))
}

func testPipeline(ctx context.Context, task *Task, opt TestOptions) pipeline {
	_, namesDraw := problem.ParseDraw(opt.Only)
	infers := infersForTest(task) && (opt.runsSuite() || namesDraw)
	need := needsChecking
	if infers || len(suiteFor(task, task.Problem, opt)) > 0 {
		need = needsGenerating
	}
	body := func(s *session) error {
		if infers {
			if err := s.tools.inferIfCertain(ctx); err != nil {
				return err
			}
		}
		if opt.runsSuite() || namesDraw {
			s.addClues()
		}
		t := &testRun{session: s, options: opt, suite: suiteFor(task, s.problem, opt)}
		return t.run(ctx)
	}
	return pipeline{needs: need, diagnose: !opt.NoDiagnose, body: body}
}

func suiteFor(task *Task, p *problem.Problem, opt TestOptions) []problem.Draw {
	if !opt.runsSuite() {
		return nil
	}
	suite := slices.Clone(p.Plan.Suite)
	if task.Source.Language.Runtime.StartsFast() {
		suite = append(suite, p.Plan.Costly...)
	}
	if p.Guess != nil && p.Trusted {
		suite = withOnlyLimitsInferred(suite, p)
	}
	for i := range suite {
		suite[i].Seed += opt.Seed * 1000
	}
	return suite
}

// withOnlyLimitsInferred is the suite of a package. Its own generators make the
// ordinary inputs, and an inferred format adds those at the limits of sizes and values.
func withOnlyLimitsInferred(suite []problem.Draw, p *problem.Problem) []problem.Draw {
	var own, limits []problem.Draw
	for _, draw := range suite {
		family, _ := p.Family(draw.Family) // the suite names only the plan's families
		if family.Program != nil {
			own = append(own, draw)
		} else if draw.Size == problem.Min() || draw.Size == problem.Exactly(4) || draw.Size == problem.Max() {
			limits = append(limits, draw)
		}
	}
	if len(own) == 0 {
		return suite
	}
	return append(own, limits...)
}

// testRun is one Test under way.
type testRun struct {
	session *session
	options TestOptions
	written []problem.Case
	suite   []problem.Draw
	held    []CaseJudged // the latest cases, for as long as it is in doubt whether their answers were checked
}

func (t *testRun) run(ctx context.Context) error {
	err := t.judgeAll(ctx)
	if err != nil && len(t.held) > 0 {
		_ = discountLenient(ctx, t.session) // the first error says more
	}
	t.announceHeld()
	return err
}

func (t *testRun) judgeAll(ctx context.Context) error {
	s := t.session
	if err := t.chooseWritten(ctx); err != nil {
		return err
	}
	if t.total() == 0 {
		return hint.Add(errNoCases, "put NAME.in and NAME.out beside the source, or add --input-format and --ref")
	}
	s.emit(Progress{Stage: Testing, Total: t.total()})

	if err := t.retryLastFailure(ctx); err != nil || s.result.Failure != nil {
		explain(s.problem, s.result.Failure)
		return err
	}
	err := t.runCases(ctx)
	if err == nil {
		err = doubtTools(ctx, s, t.written)
	}
	failure := s.result.Failure
	if err == nil && failure != nil && !t.options.NoShrink {
		s.result.Failure = t.shrink(ctx, failure)
	}
	if err == nil {
		err = doubtEmptyAnswer(ctx, s, failure)
	}
	explain(s.problem, s.result.Failure)
	if err != nil {
		return err
	}
	t.checkRules()
	t.suggestSearch()
	return explainGaps(ctx, s)
}

func (t *testRun) shrink(ctx context.Context, failure *Failure) *Failure {
	if failure.Kind == problem.Generated {
		return shrinkFailure(ctx, t.session, failure, budget{attempts: 3000, time: 5 * time.Second})
	}
	return cutWrittenFailure(ctx, t.session, t.written, failure)
}

// suggestSearch is for a solution that has passed only the cases that someone wrote.
func (t *testRun) suggestSearch() {
	s := t.session
	if s.result.Failure != nil || !t.options.runsSuite() || s.problem.CanGenerate() || !mayInfer(s.problem) || s.task.Optional {
		return
	}
	s.result.WorthSearching = true
}

func (t *testRun) total() int { return len(t.written) + len(t.suite) }

// chooseWritten vets the written cases and puts them in the order to run them in.
func (t *testRun) chooseWritten(ctx context.Context) error {
	vetter := t.newVetter()
	if t.options.Only != "" {
		only, err := vetter.vetNamed(ctx, t.session.problem.Cases, t.options.Only)
		if err != nil {
			return err
		}
		t.written = only
		t.session.oneCase = true
		return nil
	}
	written, err := vetter.vet(ctx, t.session.problem.Cases)
	if err != nil {
		return err
	}
	if last := t.options.First; last != nil {
		written = moveToFront(written, last.Name)
	}
	t.written = written
	return nil
}

// newVetter holds the reference to the written answers if it has to answer anything itself.
func (t *testRun) newVetter() *vetter {
	v := &vetter{tools: t.session.tools}
	if _, namesDraw := problem.ParseDraw(t.options.Only); namesDraw || len(t.suite) > 0 {
		v.auditReference = true
		return v
	}
	for _, c := range t.session.problem.Cases {
		mayRun := slices.Contains([]string{"", c.Name, string(c.Kind)}, t.options.Only)
		if mayRun && (c.Kind == problem.Found || c.Answer == nil) {
			v.auditReference = true
			v.toAnswer = append(v.toAnswer, c)
		}
	}
	return v
}

// caseNamed picks one case: a written one by its name, or a generated one by its draw.
// The name "found" stands for the latest found case.
func caseNamed(written []problem.Case, name string) (problem.Case, error) {
	var names []string
	for _, c := range written {
		if c.Name == name {
			return c, nil
		}
		names = append(names, c.Name)
	}
	for _, c := range slices.Backward(written) {
		if c.Kind == problem.Found && name == string(problem.Found) {
			return c, nil
		}
	}
	if draw, ok := problem.ParseDraw(name); ok {
		return generatedTrial(draw).Case, nil
	}
	const mostSuggested = 20
	suggestion := text.Suggest(name, names[:min(len(names), mostSuggested)])
	return problem.Case{}, hint.Add(fmt.Errorf("there is no case %q", name), suggestion)
}

func moveToFront(cases []problem.Case, name string) []problem.Case {
	i := slices.IndexFunc(cases, func(c problem.Case) bool { return c.Name == name })
	if i <= 0 {
		return cases
	}
	return slices.Concat(cases[i:i+1], cases[:i], cases[i+1:])
}

// retryLastFailure runs the generated input of an earlier failure, and takes
// its outcome if it is still valid and still fails.
func (t *testRun) retryLastFailure(ctx context.Context) error {
	last := t.options.First
	if last == nil || last.Kind != problem.Generated {
		return nil
	}
	valid, err := t.session.tools.inputs.allows(ctx, mainWorker, bytesOf(last.Input))
	if !valid {
		return err
	}
	again := trial{Case: problem.Case{Name: "last-failure", Kind: problem.Generated, Input: last.Input}}
	result, err := t.session.referee.try(ctx, mainWorker, again)
	if err != nil || result.failure == nil {
		return err
	}
	result.failure.Draw = last.Draw
	t.take(ctx, result)
	return nil
}

func (t *testRun) runCases(ctx context.Context) error {
	s := t.session
	err := t.runWritten(ctx)
	if err != nil || s.result.Failure != nil && !t.options.All {
		return err
	}
	return s.scheduler.run(ctx, sequence{trialAt: t.suiteTrial, deliver: t.taker(ctx), keepGoing: t.options.All})
}

func (t *testRun) writtenTrial(index int) (trial, bool) {
	if index >= len(t.written) {
		return trial{}, false
	}
	next := trial{Case: t.written[index], remember: true}
	if t.options.Verbose || t.session.task.Debug {
		next.keeping = keepAll
	} else if next.Draw == nil {
		next.keeping = keepUncompared
	}
	return next, true
}

func (t *testRun) suiteTrial(index int) (trial, bool) {
	if index >= len(t.suite) {
		return trial{}, false
	}
	next := generatedTrial(t.suite[index])
	next.remember = true
	next.valuesMayFall = true
	next.warmth = warmthOf(index, t.session.referee.solution)
	if next.Draw.Size == problem.Max() && isFullSize(next.Draw, &t.session.problem.Plan) {
		next.warmth = coldOnly // the largest inputs are the ones to measure
	}
	return next, true
}

func (t *testRun) taker(ctx context.Context) func(outcome) {
	return func(o outcome) { t.take(ctx, o) }
}

func (t *testRun) take(ctx context.Context, o outcome) {
	s := t.session
	if o.discarded != nil {
		s.discards.add(o.discarded)
		return
	}
	s.count(o)
	s.result.Cases = append(s.result.Cases, o.Case)
	if t.isBetterFailure(o.failure) {
		s.result.Failure = o.failure
	}
	t.held = append(t.held, CaseJudged{Case: o.Case, Printed: o.printed})
	if !mayBeDiscounted(ctx, s) {
		t.announceHeld()
	}
	s.emit(Progress{Stage: Testing, Done: len(s.result.Cases), Total: t.total()})
}

func (t *testRun) announceHeld() {
	s := t.session
	first := len(s.result.Cases) - len(t.held)
	for i, judged := range t.held {
		judged.Case = s.result.Cases[first+i]
		s.emit(judged)
	}
	t.held = nil
}
