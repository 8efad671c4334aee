package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/diagnose"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// A problem's program may be broken and still end well, as when its main function is never called.
// This file looks for that once the trials have run, so that the solution is neither blamed nor passed for it.

// doubtTools returns the fault of such a program, and then withdraws the solution's failure.
func doubtTools(ctx context.Context, s *session, written []problem.Case) error {
	for _, find := range []func() (fault, err error){
		func() (fault, err error) { return findSilentGenerator(ctx, s) },
		func() (fault, err error) { return findSilentReference(ctx, s) },
		func() (fault, err error) { return findFailingGenerator(s), nil },
		func() (fault, err error) { return findUnreadInput(ctx, s) },
		func() (fault, err error) { return findRefusedAnswer(ctx, s, written) },
		func() (fault, err error) { return findIdleInteractor(ctx, s) },
		func() (fault, err error) { return nil, noteIdleValidator(ctx, s) },
	} {
		fault, err := find()
		noteSecondLook(ctx, s, err)
		if fault != nil {
			s.result.Failure = nil
			return fault
		}
	}
	noteUnprovenChecker(s)
	return nil
}

// noteSecondLook notes the error of a look at a problem's program, if there is one. The verdict stands without that look.
func noteSecondLook(ctx context.Context, s *session, err error) {
	if err != nil && ctx.Err() == nil {
		s.notes.add(NoteOf(err))
	}
}

// noteUnprovenChecker is for a checker program that refuses the first output that it sees, with no answer to try it on.
func noteUnprovenChecker(s *session) {
	f := s.result.Failure
	if f == nil || f.Expected != nil || !f.Verdict.RestsOnAnswer() || s.result.Tally.Runs > 1 {
		return
	}
	if p := s.problem; p.Checker != nil && p.Interactor == nil && !p.Trusted {
		s.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s has accepted no output so far, so the fault may be its own", s.tools.programs.dir.Short(p.Checker.Path)),
			Hints: []string{"add a sample or a --ref, and the judge tries it on a right answer"},
		})
	}
}

// findFailingGenerator leaves a failure standing, since it was on an input that came with no error.
func findFailingGenerator(s *session) error {
	if s.result.Failure != nil {
		return nil
	}
	return s.tools.inputs.cutInputs.findAlwaysFailing()
}

// enoughToTell is how often a program has to do the same before it is taken to always do so.
const enoughToTell = 10

const callMain = "see that it calls its main function, and prints to standard output"

// findSilentGenerator blames a generator that has printed nothing so far, if it prints nothing for other seeds either.
// Beside others it gets only a note, since it may be meant for the empty input, unless the solution fails on that.
func findSilentGenerator(ctx context.Context, s *session) (fault, err error) {
	failure := s.result.Failure
	if s.result.Tally.generated == 0 || failure != nil && (s.problem.Trusted || failure.Input.Size() > 0) {
		return nil, nil
	}
	for _, family := range s.problem.Plan.Families {
		if family.Program == nil || family.Fixed || !isSilent(s, family.Program) {
			continue
		}
		for seed := range uint64(2 * enoughToTell) {
			if _, err := s.tools.inputs.generate(ctx, mainWorker, problem.Draw{Family: family.Name, Size: problem.Max(), Seed: seed + 1}); err != nil {
				return nil, err
			}
		}
		if !isSilent(s, family.Program) {
			continue
		}
		command := text.ShellJoin(slices.Concat([]string{s.tools.programs.dir.Short(family.Program.Path)}, family.Program.Args)...)
		silent := hint.Add(&Fault{Role: roleGenerator, Path: command, What: "printed nothing for any seed"}, callMain)
		if failure != nil || !s.result.Tally.generatedText {
			return silent, nil
		}
		s.notes.add(NoteOf(silent))
	}
	return nil, nil
}

// isSilent reports whether a generator has run, and has made only empty inputs.
func isSilent(s *session, spec *problem.Program) bool {
	generator, err := s.tools.programs.get(spec, roleGenerator)
	return err == nil && generator.printedNothing.Load() && !generator.printedSomething.Load()
}

// findSilentReference blames a reference that has printed nothing so far, if it prints nothing for other draws either.
func findSilentReference(ctx context.Context, s *session) (fault, err error) {
	emptyAnswers := s.result.Tally.emptyAnswers
	hasAnswered := emptyAnswers == 0 || emptyAnswers < s.result.Tally.Compared || hasWrittenAnswer(s.problem)
	if hasAnswered || !s.tools.answers.reference.wasAsked.Load() || s.problem.Trusted && s.result.Failure != nil {
		return nil, nil
	}
	for _, draw := range spread(s.problem.Plan.Suite, 2*enoughToTell) {
		_, answer, err := askTools(ctx, s, draw, true)
		if _, isDiscard := errors.AsType[*discard](err); isDiscard {
			continue
		}
		if err != nil || answer != nil && !isBlank(*answer) {
			return nil, err
		}
		if answer != nil {
			emptyAnswers++
		}
	}
	silent := hint.Add(s.tools.answers.reference.fault("printed nothing for any input", nil), callMain)
	if emptyAnswers >= enoughToTell {
		return silent, nil
	}
	s.notes.add(NoteOf(silent))
	return nil, nil
}

// spread picks up to a number of the draws, evenly.
func spread(draws []problem.Draw, most int) []problem.Draw {
	count := min(most, len(draws))
	picked := make([]problem.Draw, count)
	for i := range picked {
		picked[i] = draws[i*len(draws)/count]
	}
	return picked
}

// askTools makes a draw's input and, if that is wanted and the reference can give it, its answer.
func askTools(ctx context.Context, s *session, draw problem.Draw, wantsAnswer bool) (input []byte, answer *blob.Blob, err error) {
	t := generatedTrial(draw)
	t.resizable = true
	t.valuesMayFall = true
	t.noAnswer = !wantsAnswer
	t, err = s.tools.answers.fit(ctx, mainWorker, t)
	if err != nil {
		return nil, nil, err
	}
	input, err = s.tools.inputs.generate(ctx, mainWorker, *t.Draw)
	if err != nil {
		return nil, nil, err
	}
	answer, err = s.tools.answers.expected(ctx, mainWorker, t, blob.Of(input))
	return input, answer, err
}

// hasWrittenAnswer reports whether a case shows that the reference can print, since a search holds it to each of them first.
func hasWrittenAnswer(p *problem.Problem) bool {
	return slices.ContainsFunc(p.Samples(), func(c problem.Case) bool { return c.Answer != nil && !isBlank(*c.Answer) })
}

// findUnreadInput blames a reference that carries on after failing to open a file such as input.txt, and so answers no input at all.
func findUnreadInput(ctx context.Context, s *session) (fault, err error) {
	p := s.problem
	if p.Reference == nil || p.Trusted || p.Interactive || p.IO.UsesFiles() {
		return nil, nil
	}
	failure := s.result.Failure
	hasGenerated := s.result.Tally.generated > 0 && len(p.Plan.Suite) > 0
	if !hasGenerated && (failure == nil || !failure.Verdict.RestsOnAnswer() || !s.tools.answers.reference.hasRun.Load()) {
		return nil, nil
	}
	reference, err := s.tools.answers.reference.program()
	if err != nil {
		return nil, err
	}
	line := diagnose.LeftoverFile(diagnose.Evidence{Source: reference.file})
	if line == 0 {
		return nil, nil
	}

	var input []byte
	if hasGenerated {
		input, _, err = askTools(ctx, s, p.Plan.Suite[0], false)
	} else {
		input, err = failure.Input.Bytes()
	}
	if err != nil {
		return nil, err
	}
	_, ignores, err := ignoresInput(ctx, reference, machine.Request{Input: blob.Of(input), Time: time.Second})
	if !ignores {
		return nil, err
	}
	what := fmt.Sprintf("opens a file on line %d, and reads none of its input", line)
	return hint.Add(s.tools.answers.reference.fault(what, nil), "make it read standard input"), nil
}

// ignoresInput runs a program, and reports whether it ended well and read none of its input. It is false where the system cannot tell.
func ignoresInput(ctx context.Context, p *program, request machine.Request) (x execution, ignores bool, err error) {
	request.WatchReading = true
	x, err = p.runCold(ctx, mainWorker, request)
	if errors.Is(err, machine.ErrCannotWatch) {
		return x, false, nil
	}
	tokens := len(bytes.Fields(bytesOf(request.Input)))
	return x, err == nil && x.verdict.Accepted() && tokens > 0 && x.unread > tokens, err
}

// findRefusedAnswer blames a checker program that refuses an output which is the written answer itself.
// If the two differ, it only gets a note, since an answer file may hold just what the checker needs, such as the best cost.
func findRefusedAnswer(ctx context.Context, s *session, written []problem.Case) (fault, err error) {
	f := s.result.Failure
	if f == nil || f.Kind != problem.Written || f.Expected == nil || !f.Verdict.RestsOnAnswer() || s.problem.Interactor != nil {
		return nil, nil
	}
	c := f.caseAmong(written)
	if c == nil || c.Official {
		return nil, nil
	}
	if s.tools.checker.programFor(c) == nil {
		return nil, nil
	}

	ruled, err := s.tools.checker.check(ctx, mainWorker, c, comparison{input: f.Input, answer: *f.Expected, output: *f.Expected})
	if err != nil || ruled.verdict.Accepted() {
		return nil, err
	}
	refusal := s.tools.checker.refusalOfAnswer(c, f.Input, ruled)
	if !sameOutput(check.Forgive(*f.Expected), check.Forgive(f.Got)) {
		s.notes.add(NoteOf(refusal))
		return nil, nil
	}
	return hint.Add(refusal, mendCheckerOrCase), nil
}
