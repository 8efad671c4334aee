package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// interact judges the solution against the problem's interactor, and then the interactor's log if there is a checker for it.
func (r *referee) interact(ctx context.Context, worker int, e loadedTrial) (outcome, error) {
	played, err := r.play(ctx, worker, r.solution, e)
	if err != nil {
		return outcome{}, err
	}
	var result outcome
	passed := played.run.verdict.Accepted() && played.ruled.verdict.Accepted()
	switch {
	case passed && r.checksLog(e.trial, played.log):
		result, err = r.judgeLog(ctx, worker, e, played)
	case passed && r.expectsLog():
		result, err = r.judgeEmptyLog(ctx, worker, e, played)
	default:
		result, err = r.recordRuling(e, played)
	}
	if result.Verdict.Accepted() && result.Compared && isBlank(played.run.output) && !r.problem.Trusted {
		result, err = r.recordUncompared(e, played, Note{
			Text:  "the solution is accepted though it has said nothing to the interactor, so there was no answer to check",
			Hints: []string{exitAtEnd},
		})
	}
	if result.failure != nil {
		result.failure.Dialogue = played.turns
	}
	if !slices.ContainsFunc(played.turns, func(t Turn) bool { return !t.Solution }) {
		result.unanswered = &e
	}
	return result, err
}

// recordRuling takes the interactor's word for it.
func (r *referee) recordRuling(e loadedTrial, played interaction) (outcome, error) {
	result, err := r.record(e, played.run, played.ruled)
	if result.Verdict.Accepted() && saysWrong(lastReplyLine(played.turns)) { // it may be a move of the game
		r.solution.notes.addf("the interactor's last word to the solution is that it is wrong, but its exit code accepts it")
	}
	if result.Verdict.Accepted() {
		result.talked = played.asWitness(e)
	}
	return result, err
}

// asWitness returns the solution's words if they can serve to test the interactor, or else nil.
func (played interaction) asWitness(e loadedTrial) *loadedTrial {
	if e.input.Size() > blob.Small || played.run.usage.Output > longestWitness {
		return nil
	}
	return &loadedTrial{
		trial:          e.trial,
		input:          e.input,
		answer:         &played.run.output,
		expectedLog:    e.answer,
		interactorsCPU: played.interactorsRun.usage.CPU,
	}
}

// judgeEmptyLog tells a solution that gave no answer from an interactor that judges by itself. Only the reference's log can.
func (r *referee) judgeEmptyLog(ctx context.Context, worker int, e loadedTrial, played interaction) (outcome, error) {
	log, err := r.referencesLog(ctx, worker, e)
	if fault, isFault := errors.AsType[*Fault](err); isFault && fault.Role == roleReference { // it may not be needed
		r.solution.notes.addf("the reference %s fails when it talks to the interactor", fault.Path)
		return r.recordUncompared(e, played, emptyLogNote)
	}
	switch {
	case err != nil:
		return outcome{}, err
	case log != nil && log.Size() > 0:
		return r.judgeLog(ctx, worker, e, played)
	case log != nil && e.trial.Answer == nil:
		return r.recordRuling(e, played)
	}
	return r.recordUncompared(e, played, emptyLogNote)
}

// emptyLogNote is for an empty log that may mean either.
var emptyLogNote = Note{
	Text:  "the interactor left its OUTFILE empty, so the checker had nothing to compare",
	Hints: []string{"see that the solution gives its answer; if the interactor judges by itself, state no checker"},
}

const exitAtEnd = "make the interactor exit with 1 if its input ends before the answer"

func (r *referee) recordUncompared(e loadedTrial, played interaction, why Note) (outcome, error) {
	r.solution.notes.add(why)
	e.answer = nil
	played.run.interactive = false
	result, err := r.record(e, played.run, played.ruled)
	result.hasOwnNote = true
	return result, err
}

// interaction is how a program did against the interactor.
type interaction struct {
	run   execution
	ruled ruling
	turns []Turn
	log   blob.Blob // the file that the interactor wrote for a checker

	interactor     *program
	interactorsRun execution
}

// doubtAcceptedLog looks at the interactor's stderr once the checker has accepted its log.
// A verdict in words gets only a note, since it may be of one guess among many.
func (r *referee) doubtAcceptedLog(played interaction, input blob.Blob) error {
	interactor := played.interactor
	said := played.interactorsRun
	if err := swallowedError(interactor, r.problem.Interactor, said, input); err != nil {
		return err
	}
	noteTrouble(interactor, closingWords(said.usage.Stderr), bytesOf(input))
	if words := lastLine(string(said.usage.Stderr)); saysWrong(words) {
		quoteOnce(interactor, words)
	}
	noteOddRemark(interactor, string(said.usage.Stderr))
	return nil
}

// play lets the solution or the reference talk to the interactor. The side that fails first is blamed.
func (r *referee) play(ctx context.Context, worker int, player *program, e loadedTrial) (interaction, error) {
	interactor, err := r.programs.get(r.problem.Interactor, roleInteractor)
	if err != nil {
		return interaction{}, err
	}
	c, err := r.converse(ctx, worker, player, interactor, e)
	if err != nil {
		return interaction{}, err
	}
	if c.interactorStalled() {
		fault := &Fault{Role: roleInteractor, Path: interactor.file.Path, What: "keeps the solution waiting", Input: &e.input}
		return interaction{}, hint.Add(fault, "it has "+limit.FormatTime(c.longestSilence)+" for each reply; make it faster, or raise --time-limit")
	}

	x := c.solutionsRun()
	ruled := ruling{verdict: verdict.AC}
	if c.stop == run.StopWall {
		ruled.reason = "nothing was said for " + limit.FormatTime(c.longestSilence) + "; is the output flushed after each line?"
	}
	solutionFailedFirst := !x.verdict.Accepted() && (c.gaveUpFirst(c.solution) || c.stop != 0)
	if !solutionFailedFirst {
		ruled, err = c.interactorsRuling(r.problem.Interactor, e.input)
		if err != nil {
			return interaction{}, err
		}
	}
	if !ruled.verdict.Accepted() { // whatever the solution did after that does not count
		x.verdict = verdict.AC
		x.usage.Signal = 0
		x.usage.Exit = 0
	}
	turns := c.dialogue.transcript()
	said := withErrorsAloud(interactor, c.interactor.execution, turns, e.input)
	log := blob.Of(said.readBack)
	if !solutionFailedFirst && !r.checksLog(e.trial, log) { // otherwise it may leave the refusal to the checker
		if err := falseAcceptance(interactor, r.problem.Interactor, said, e.input); err != nil {
			return interaction{}, err
		}
		if ruled.verdict.Accepted() {
			noteTrouble(interactor, closingWords(said.usage.Stderr)+"\n"+closingWords(said.readBack), bytesOf(e.input))
			noteOddRemark(interactor, string(said.usage.Stderr))
		}
	}
	return interaction{run: x, ruled: ruled, turns: turns, log: log, interactor: interactor, interactorsRun: said}, nil
}

// converse holds a conversation, with a second try by the rule of withSecondTry.
func (r *referee) converse(ctx context.Context, worker int, player, interactor *program, e loadedTrial) (*conversation, error) {
	first, err := r.tryConversation(ctx, worker, player, interactor, e, nil)
	if err != nil || first.solution.execution.costly == nil {
		return first, err
	}
	second, err := r.tryConversation(ctx, worker, player, interactor, e, first.solution.execution.costly)
	if err == nil && second.solutionsRun().verdict.OutOfTimeOrMemory() {
		return first, nil
	}
	return second, err
}

// tryConversation holds one conversation. If it ends in a silence that the machine's
// load may have caused, it is held again with room for that load.
// It is also held again if its time ran out while the judge was suspended.
func (r *referee) tryConversation(ctx context.Context, worker int, player, interactor *program, e loadedTrial, without *lang.CostlySetting) (*conversation, error) {
	const attempts = 4
	request := solutionRequest(e.trial.Case, blob.Blob{})
	request.Without = without
	wall := player.limits.Wall()
	longestSilence := wall
	for attempt := 1; ; attempt++ {
		c := &conversation{
			solution:       &side{program: player, request: request},
			interactor:     &side{program: interactor, request: interactorRequest(r.problem.Interactor, e)},
			limits:         player.limits,
			longestSilence: longestSilence,
			shrinks:        e.trial.warmth == warmOnly,
		}
		err := c.run(ctx, worker)
		if err == nil && (c.solution.execution.again || c.interactor.execution.again) {
			continue
		}
		if err == nil && c.timedOutUnwatched() && attempt < attempts {
			continue
		}
		trueSilence := longestSilence - c.waited()
		if err != nil || c.stop != run.StopWall || trueSilence > wall*3/4 || attempt >= attempts {
			return c, err
		}
		longestSilence = wall + 4*c.waited()
	}
}

func interactorRequest(spec *problem.Program, e loadedTrial) machine.Request {
	request := machine.Request{
		Args:     []string{inputFile, outputFile},
		Files:    map[string]blob.Blob{inputFile: e.input, answerFile: {}, feedbackDir: {}},
		ReadBack: outputFile,
	}
	if e.trial.Answer != nil {
		request.Args = append(request.Args, answerFile)
		request.Files[answerFile] = *e.trial.Answer
	}
	if spec.Kattis {
		request.Args = []string{inputFile, answerFile, feedbackDir}
		request.ReadBack = messageFile
		request.ErrorLog = errorFile
	}
	request.Args = slices.Concat(request.Args, e.trial.ArgsFor(spec))
	return request
}

// interactorStalled reports whether a silence was spent computing by the interactor.
func (c *conversation) interactorStalled() bool {
	usage := c.interactor.execution.usage
	return c.stop == run.StopWall && usage.Stop == run.StopCancel && usage.CPU > c.limits.Wall()/2
}

// solutionsRun is the solution's execution, with what only the judge saw of it.
func (c *conversation) solutionsRun() execution {
	x := c.solution.execution
	x.interactive = true
	x.output = blob.Of(text.WholeCharacters(c.dialogue.said)) // it may have been stopped inside one
	x.usage.Output = c.dialogue.printed
	switch {
	case c.stop != 0:
		x.usage.Stop = c.stop
		x.usage.Idle = x.usage.CPU < c.limits.Time/20
	case x.usage.Stop == run.StopCancel: // the interactor had failed it
		x.usage.Stop = 0
		x.usage.Signal = 0
		x.usage.Exit = 0
	}
	x.verdict = c.solution.program.verdictOn(x.usage, c.limits)
	return x
}

// interactorsRuling reads the interactor's verdict.
func (c *conversation) interactorsRuling(spec *problem.Program, input blob.Blob) (ruling, error) {
	x := c.interactor.execution
	ruled, err := readRuling(c.interactor.program, spec, x, input)
	if err != nil && c.gaveUpFirst(c.solution) && bytes.Contains(x.usage.Stderr, []byte("EOFError")) {
		return ruling{verdict: verdict.WA, reason: "the solution ended while the interactor was waiting for more"}, nil
	}
	if err != nil || !ruled.verdict.Accepted() {
		return ruled, err
	}
	return ruling{verdict: verdict.AC}, nil
}

func (r *referee) checksLog(t trial, log blob.Blob) bool {
	if r.problem.Interactor.Kattis {
		return false
	}
	return r.checker.programFor(&t.Case) != nil || r.problem.StatesChecker() && log.Size() > 0
}

// expectsLog reports whether a stated checker waits for the interactor's log.
func (r *referee) expectsLog() bool {
	return !r.problem.Interactor.Kattis && r.problem.StatesChecker()
}

// judgeLog judges a run that the interactor has accepted, with the interactor's log as its output.
func (r *referee) judgeLog(ctx context.Context, worker int, e loadedTrial, played interaction) (outcome, error) {
	var err error
	e.answer, err = r.expectedLog(ctx, worker, e)
	if err != nil {
		return outcome{}, err
	}
	logged := played.run
	logged.output = played.log
	ruled, err := r.rule(ctx, worker, e, logged)
	if err != nil {
		return outcome{}, err
	}
	if ruled.verdict.Accepted() {
		if err := r.doubtAcceptedLog(played, e.input); err != nil {
			return outcome{}, err
		}
		played.run.interactive = e.answer != nil // with no answer, the check is only half done
		result, err := r.record(e, played.run, ruled)
		isComparedByRule := result.Compared && r.checker.programFor(&e.trial.Case) == nil
		if result.accepted != nil || isComparedByRule {
			result.talked = played.asWitness(e)
		}
		return result, err
	}

	if e.trial.Answer == nil {
		if err := r.checkCheckerAccepts(ctx, worker, e); err != nil {
			return outcome{}, err
		}
	}
	if d := ruled.difference; d != nil {
		ruled.reason = fmt.Sprintf("the interactor wrote %q, and the answer has %q", lineOf(d.Got), lineOf(d.Expected))
	}
	return r.record(e, logged, ruled)
}

func lineOf(e check.Excerpt) string { return excerpt([]byte(e.Before + e.After)) }

// expectedLog is the written answer, or else the reference's log, or nil.
func (r *referee) expectedLog(ctx context.Context, worker int, e loadedTrial) (*blob.Blob, error) {
	if e.trial.Answer != nil {
		return e.trial.Answer, nil
	}
	return r.referencesLog(ctx, worker, e)
}

// referencesLog is what the interactor writes when it talks to the reference. It is nil if there is none, or it is refused.
func (r *referee) referencesLog(ctx context.Context, worker int, e loadedTrial) (*blob.Blob, error) {
	if e.trial.noAnswer || r.problem.Reference == nil {
		return nil, nil
	}
	reference, err := r.answers.reference.program()
	if err != nil {
		return nil, err
	}
	played, err := r.play(ctx, worker, reference, e)
	switch {
	case err != nil:
		return nil, err
	case !played.run.verdict.Accepted():
		return nil, hint.Add(reference.fault(played.run, &e.input), "the reference has to talk to the interactor, as a solution does")
	case !played.ruled.verdict.Accepted(): // a brute force may ask too many questions
		return nil, nil
	}
	if err := r.answers.reference.checkEnding(reference, played.run, e.input); err != nil {
		return nil, err
	}
	if fault := swallowedError(played.interactor, r.problem.Interactor, played.interactorsRun, e.input); fault != nil { // that may be its way to refuse
		const note = "the interactor %s prints the trace of an error when it talks to the reference, so those inputs have no answer"
		r.notes.addf(note, played.interactor.file.Path)
		return nil, nil
	}
	return &played.log, nil
}
