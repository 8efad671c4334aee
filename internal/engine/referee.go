package engine

import (
	"context"
	"errors"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// referee judges the solution on one trial at a time for each worker. It blames
// the solution only for what new processes of it and of the problem's programs show.
type referee struct {
	problem  *problem.Problem
	solution *program
	programs *programs
	inputs   *inputs
	answers  *answers
	checker  *checker
	legality *legalityCheck
	notes    *notes

	isOwnReference func() bool // nil where the question does not arise
}

func newReferee(solution *program, tools *Tools) *referee {
	return &referee{
		problem:  tools.problem,
		solution: solution,
		programs: tools.programs,
		inputs:   tools.inputs,
		answers:  tools.answers,
		checker:  tools.checker,
		legality: tools.legality,
		notes:    tools.notes,
	}
}

// try judges one trial. An error is the judge's or the problem's, never the solution's.
// A guess at the encoding of a case's files is never held against the solution, so it may pass on any reading of them.
func (r *referee) try(ctx context.Context, worker int, t trial) (outcome, error) {
	result, err := r.tryAsGiven(ctx, worker, t)
	if err != nil || result.failure == nil {
		return result, r.inputs.cutInputs.explain(err)
	}
	if fault := r.inputs.cutInputs.faultFor(result.failure.Input, "and the solution fails on such an input"); fault != nil {
		return outcome{}, fault
	}
	if other, passed := r.tryOtherReadings(ctx, worker, t, result); passed {
		r.notes.add(Note{
			Text:  "a case is not in UTF-8, and passes only with a second guess at its encoding",
			Hints: []string{"if the site's data is in UTF-8, save the case in UTF-8 and test again"},
		})
		return other, nil
	}
	return result, nil
}

// tryOtherReadings passes over an error, since the problem's own programs may take only the first reading.
func (r *referee) tryOtherReadings(ctx context.Context, worker int, t trial, failed outcome) (other outcome, passed bool) {
	if t.Draw != nil { // a generator may not make the same input again
		readings := text.Readings(bytesOf(failed.failure.Input))
		if readings == nil {
			return outcome{}, false
		}
		other, err := r.tryLoaded(ctx, worker, loadedTrial{trial: failed.trial, input: blob.Of(readings[1])})
		return other, err == nil && other.failure == nil
	}
	for _, reading := range t.readings() {
		if other, err := r.tryAsGiven(ctx, worker, reading); err == nil && other.failure == nil {
			return other, true
		}
	}
	return outcome{}, false
}

func (r *referee) tryAsGiven(ctx context.Context, worker int, t trial) (outcome, error) {
	const attempts = 3 // the runner cannot repeat an interactive run by itself
	for attempt := 1; ; attempt++ {
		result, err := r.tryOnce(ctx, worker, t)
		if why, isDiscard := errors.AsType[*discard](err); isDiscard && t.Kind == problem.Generated {
			return outcome{trial: t, discarded: why}, nil
		}
		if attempt == attempts || !errors.Is(err, run.ErrHelperDied) {
			return result, err
		}
	}
}

func (r *referee) tryOnce(ctx context.Context, worker int, t trial) (outcome, error) {
	t, err := r.answers.fit(ctx, worker, t)
	if err != nil {
		return outcome{}, err
	}
	e, err := r.prepare(ctx, worker, t)
	var result outcome
	if err == nil {
		result, err = r.tryLoaded(ctx, worker, e)
	}
	passed := err == nil && result.failure == nil
	if e.warmFrom == nil || passed && !e.warmFrom.program.dueForColdCheck() {
		return result, err
	}
	confirmed, generatorErr := e.warmFrom.confirms(ctx, worker, bytesOf(e.input))
	if generatorErr != nil {
		return outcome{}, generatorErr
	}
	if !confirmed { // The generator is cold now.
		return r.tryOnce(ctx, worker, t)
	}
	return result, err
}

func (r *referee) tryLoaded(ctx context.Context, worker int, e loadedTrial) (outcome, error) {
	if r.problem.Interactor != nil {
		return r.interact(ctx, worker, e)
	}
	var err error
	e.answer, err = r.answers.expected(ctx, worker, e.trial, e.input)
	if err != nil {
		return outcome{}, r.legality.aboutCrash(e, err)
	}
	result, err := r.judge(ctx, worker, e)
	if err != nil {
		return outcome{}, r.legality.aboutCrash(e, err)
	}
	if result.failure != nil {
		err = r.legality.aboutFailure(ctx, worker, e.trial, result.failure)
	}
	return result, err
}

// prepare loads or generates a trial's input.
func (r *referee) prepare(ctx context.Context, worker int, t trial) (loadedTrial, error) {
	if t.Draw == nil {
		input, err := t.Input.Load()
		return loadedTrial{trial: t, input: input}, err
	}
	family, err := r.problem.Family(t.Draw.Family)
	if err != nil {
		return loadedTrial{}, err
	}
	if family.Answer != nil {
		t.Answer = family.Answer
	}
	if family.Program != nil && !family.Fixed && t.warmth != coldOnly {
		generator, err := r.inputs.generatorRun(family, t.Draw.Seed)
		if err != nil {
			return loadedTrial{}, err
		}
		if input, ranWarm, err := generator.warm(ctx, worker); ranWarm {
			return loadedTrial{trial: t, input: blob.Of(input), warmFrom: generator}, err
		}
	}
	input, err := r.inputs.generate(ctx, worker, *t.Draw)
	return loadedTrial{trial: t, input: blob.Of(input)}, err
}

// judge runs the solution warm, cold or both, as the trial's warmth says.
func (r *referee) judge(ctx context.Context, worker int, e loadedTrial) (outcome, error) {
	warm, ranWarm := r.judgeWarm(ctx, worker, e)
	if ranWarm && e.trial.warmth.settledBy(warm) {
		return warm, nil
	}

	cold, err := r.judgeCold(ctx, worker, e)
	if err != nil {
		return outcome{}, err
	}
	if ranWarm && warm.Verdict.Accepted() != cold.Verdict.Accepted() {
		r.solution.goCold(warmDisagreed)
	}
	restsOnReference := cold.Verdict.RestsOnAnswer() && r.problem.Reference != nil && e.trial.Answer == nil
	if restsOnReference && e.trial.warmth != warmOnly {
		cold, err = r.confirmAnswer(ctx, worker, e, cold)
	}
	if cold.Verdict.Accepted() {
		r.solution.goColdIfOftenUndecided()
	}
	return cold, err
}

func solutionRequest(c problem.Case, input blob.Blob) machine.Request {
	return machine.Request{Input: input, Args: c.RunArgs, Files: c.Files}
}

const warmDisagreed = "a warm run and a new process disagreed"

// judgeWarm returns false if the trial has to be run cold.
func (r *referee) judgeWarm(ctx context.Context, worker int, e loadedTrial) (outcome, bool) {
	if e.trial.warmth == coldOnly {
		return outcome{}, false
	}
	x, ranWarm := r.solution.runWarm(ctx, worker, solutionRequest(e.trial.Case, e.input))
	if !ranWarm {
		return outcome{}, false
	}
	result, err := r.assess(ctx, worker, e, x)
	return result, err == nil // the cold run meets the same error, unless the warm output caused it
}

func (r *referee) judgeCold(ctx context.Context, worker int, e loadedTrial) (outcome, error) {
	runCold := r.solution.runCold
	if e.trial.keeping == keepAll {
		runCold = r.solution.runColdKeepingStderr
	}
	x, err := runCold(ctx, worker, solutionRequest(e.trial.Case, e.input))
	if err != nil {
		return outcome{}, err
	}
	return r.assess(ctx, worker, e, x)
}

// confirmAnswer makes sure that no warm or remembered answer stands behind a
// failure. If a new process of the reference says otherwise, the solution is judged again.
func (r *referee) confirmAnswer(ctx context.Context, worker int, e loadedTrial, failed outcome) (outcome, error) {
	fresh, err := r.answers.expectedAfresh(ctx, worker, e.trial, e.input)
	if err != nil {
		return outcome{}, err
	}
	if sameAnswer(e.answer, fresh) {
		if err := r.checkAnswerIsWhole(ctx, worker, e, failed.failure); err != nil {
			return outcome{}, err
		}
		return failed, r.checkCheckerAccepts(ctx, worker, e)
	}
	e.answer = fresh
	if fresh != nil {
		if err := r.checkReferenceIsStable(ctx, worker, e); err != nil {
			return outcome{}, err
		}
	}
	return r.judgeCold(ctx, worker, e)
}

// checkCheckerAccepts fails for a checker program that refuses the reference's own
// answer. A broken one may end with an exit code that reads as a verdict.
func (r *referee) checkCheckerAccepts(ctx context.Context, worker int, e loadedTrial) error {
	spec := r.checker.programFor(&e.trial.Case)
	if spec == nil || e.answer == nil {
		return nil
	}
	ruled, err := r.checker.check(ctx, worker, &e.trial.Case, comparison{input: e.input, answer: *e.answer, output: *e.answer})
	if err != nil || ruled.verdict.Accepted() {
		return err
	}
	what := joinReason("refuses the reference's own answer", ruled.reason)
	fault := &Fault{Role: roleChecker, Path: r.programs.dir.Short(spec.Path), What: what, Input: &e.input}
	return hint.Add(fault, "mend the checker or the reference; the solution was not judged")
}

func joinReason(what, reason string) string {
	if reason == "" {
		return what
	}
	return what + " (" + reason + ")"
}

// checkReferenceIsStable follows up a reference that has changed its answer. If new
// processes disagree among themselves too, no answer of it can be trusted.
func (r *referee) checkReferenceIsStable(ctx context.Context, worker int, e loadedTrial) error {
	reference, err := r.answers.reference.program()
	if err != nil {
		return err
	}
	reference.goCold(gaveTwoAnswers)

	const repeats = 3
	for range repeats {
		again, err := r.answers.expectedAfresh(ctx, worker, e.trial, e.input)
		if err != nil || again == nil {
			return err
		}
		ruled, err := r.checker.check(ctx, worker, &e.trial.Case, comparison{input: e.input, answer: *e.answer, output: *again})
		if err != nil {
			return err
		}
		if !ruled.verdict.Accepted() {
			fault := r.answers.reference.fault("gives different answers to the same input", &e.input)
			return hint.Add(fault, "if several answers are right, the problem needs a --checker")
		}
	}
	return nil
}

func sameAnswer(a, b *blob.Blob) bool {
	if a == nil || b == nil {
		return a == b
	}
	return sameOutput(*a, *b)
}

// sameOutput is false for an output that cannot be read.
func sameOutput(a, b blob.Blob) bool {
	result, _, err := check.Rule{Layout: check.Exact}.Compare(a, b)
	return err == nil && result.Accepted()
}

// bytesOf is for generated inputs, a reference's answers and kept outputs, which are always in memory.
func bytesOf(b blob.Blob) []byte {
	data, _ := b.Loaded()
	return data
}

// assess turns a run of the solution into an outcome.
func (r *referee) assess(ctx context.Context, worker int, e loadedTrial, x execution) (outcome, error) {
	ruled, err := r.rule(ctx, worker, e, x)
	if err != nil {
		return outcome{}, err
	}
	if ruled.verdict.RestsOnAnswer() && r.checker.cannotRefuse(&e.trial.Case) {
		e.answer = nil
		ruled = ruling{verdict: verdict.AC}
	}
	return r.record(e, x, ruled)
}

// rule checks the output of a run that ended well, as far as there is something to check it by.
func (r *referee) rule(ctx context.Context, worker int, e loadedTrial, x execution) (ruling, error) {
	if !x.verdict.Accepted() {
		return ruling{}, nil
	}
	if e.answer != nil {
		return r.checker.check(ctx, worker, &e.trial.Case, comparison{input: e.input, answer: *e.answer, output: x.output, warm: x.warm})
	}
	if r.checker.programFor(&e.trial.Case) == nil || r.problem.HasReference() || e.trial.noAnswer {
		return ruling{verdict: verdict.AC}, nil
	}
	// Given the output as the answer too, a checker can still refuse one that breaks the rules.
	ruled, err := r.checker.check(ctx, worker, &e.trial.Case, comparison{input: e.input, answer: x.output, output: x.output, warm: x.warm})
	if _, failed := errors.AsType[*Fault](err); failed {
		err = hint.Add(err, "with no reference, the checker gets the solution's output as the answer too; name a reference with --ref")
	}
	return ruled, err
}

// record puts a run and the ruling on it together. How the run ended comes before what it printed.
func (r *referee) record(e loadedTrial, x execution, ruled ruling) (outcome, error) {
	if !x.verdict.Accepted() {
		ruled.verdict = x.verdict
		ruled.reason = r.reasonFor(x, ruled.reason)
	}
	if caveat := e.trial.AnswerCaveat; caveat != "" && e.answer != nil && ruled.verdict.RestsOnAnswer() {
		ruled.reason = joinReason(caveat, ruled.reason)
	}
	if e.trial.Caveat != "" && !ruled.verdict.Accepted() {
		r.notes.add(Note{Text: e.trial.Caveat})
	}
	if !ruled.verdict.Accepted() {
		r.noteOtherCauses(e, x, ruled.verdict)
	}
	c := e.trial.describe()
	c.Verdict = ruled.verdict
	agreesWithItself := c.Verdict.Accepted() && r.agreesWithItself(e)
	c.Compared = (e.answer != nil || x.interactive) && !agreesWithItself && !ruled.unchecked
	c.Warm = x.warm
	c.CPU = x.usage.CPU
	c.Wall = x.usage.Wall
	c.Memory = x.usage.Memory
	printed, err := r.printedBy(e, x, c)
	if err != nil {
		return outcome{}, err
	}
	result := outcome{Case: c, trial: e.trial, inputSize: e.input.Size(), printed: printed}
	result.seededHash = hashIfSeeded(r.problem, e)
	if result.seededHash != 0 && c.Compared && !x.interactive {
		result.seededAnswer = e.answer
	}
	result.emptyAnswer = c.Compared && !x.interactive && isBlank(*e.answer)
	result.hasOwnNote = agreesWithItself || ruled.unchecked
	if c.Verdict.Accepted() {
		result.accepted = r.witnessOf(e)
		return result, nil
	}

	got, err := x.output.Slice(0, blob.Small+1)
	if len(got) > blob.Small {
		got = text.Head(got, blob.Small)
	}
	result.failure = &Failure{
		Case:       c,
		Draw:       e.trial.Draw,
		Input:      e.input,
		Legal:      r.legalityOf(e.trial),
		Expected:   e.answer,
		Got:        blob.Of(got),
		Reason:     ruled.reason,
		Difference: ruled.difference,
		Stderr:     r.solution.stderr(x),
		Usage:      x.usage.Figures,
	}
	return result, err
}

// longestWitness bounds the answer, or the words to an interactor, from which nonsense is made.
const longestWitness = 4 << 20

// witnessOf returns an accepted trial if it can serve to test a checker program, or else nil.
func (r *referee) witnessOf(e loadedTrial) *loadedTrial {
	if r.checker.programFor(&e.trial.Case) == nil || e.answer == nil || e.answer.Size() > longestWitness {
		return nil
	}
	return &e
}

// legalityOf says what vouches for a trial's input. Nothing does for a written case of a problem with no rules.
func (r *referee) legalityOf(t trial) problem.Legality {
	if t.isGenerated() {
		return r.problem.Legality()
	}
	if t.Official || r.inputs.hasRules() {
		return problem.Checked
	}
	return ""
}

// reasonFor says why a run that ended badly did so, unless a better reason is known.
func (r *referee) reasonFor(x execution, known string) string {
	if x.verdict == verdict.MLE && x.usage.Memory <= r.solution.limits.Memory {
		return "asked for more memory than it could have"
	}
	if known != "" {
		return known
	}
	return x.usage.Ending(r.solution.limits)
}
