package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
)

// A checker, an interactor or a validator accepts by exiting with 0, which is also how one ends that
// checks nothing, or that only prints its verdict. This file tells them apart.

// saysWrong matches a line of a checker or an interactor that means to refuse.
var saysWrong = regexp.MustCompile(`^WA\b|(?i:^wrong answer\b|^(wrong|incorrect)[.!]?$|^(fail|failed|wrong|incorrect|mismatch):? expected\b)`)

// misreport returns the fault of a checker or an interactor that refuses in words and accepts by its exit code, or else nil.
func misreport(p *program, spec *problem.Program, x execution, input blob.Blob) error {
	if spec.Kattis || !x.exitedWith(testlibAccepted) {
		return nil
	}
	said := []string{p.lastWords(x)}
	if p.role == roleChecker { // an interactor may say it of one guess among many
		said = strings.Split(p.words(x), "\n")
	}
	first := slices.IndexFunc(said, func(line string) bool { return saysWrong.MatchString(strings.TrimSpace(line)) })
	if first < 0 {
		return nil
	}
	message := lastLine(said[first])
	what := fmt.Sprintf("says %q, but exits with 0, which accepts", message)
	fault := &Fault{Role: p.role, Path: p.file.Path, What: what, Input: &input, misreports: true}
	return hint.Add(fault, "make it exit with 1 for a wrong answer")
}

// swallowedError returns the fault of a checker or an interactor that prints the trace of an error and accepts, or else nil.
func swallowedError(p *program, spec *problem.Program, x execution, input blob.Blob) error {
	accepts := acceptingExit(spec)
	if p.role == roleChecker && !spec.Kattis && x.output.Size() <= largestEvidence { // it may print its messages on either
		x.usage.Stderr = slices.Concat(bytesOf(x.output), x.usage.Stderr)
	}
	if !x.exitedWith(accepts) || !x.showsError() {
		return nil
	}
	if p.role == roleInteractor && (x.metEndOfInput() || !x.showsTrace()) { // it may have made sure that no more is said, or keep a log
		p.notes.addf("the interactor %s prints an error, but accepts, so it may not have checked the answer", p.file.Path)
		return nil
	}
	fault := p.fault(x, &input)
	fault.What = fmt.Sprintf("prints %s, but exits with %d, which accepts", x.shownError(), accepts)
	return hint.Add(fault, fmt.Sprintf("make it exit with %d for an output that it cannot read", accepts+1))
}

// falseAcceptance returns the fault of a checker or an interactor whose acceptance may be none, or else nil.
func falseAcceptance(p *program, spec *problem.Program, x execution, input blob.Blob) error {
	return cmp.Or(misreport(p, spec, x, input), swallowedError(p, spec, x, input))
}

// endsInRefusal reports whether the interactor's last line in a dialogue reads like a refusal.
func endsInRefusal(turns []Turn) bool {
	for _, turn := range slices.Backward(turns) {
		if !turn.Solution {
			return saysWrong.MatchString(lastLine(turn.Text))
		}
	}
	return false
}

// witnesses are the trials with which a checker or an interactor is put to the test.
type witnesses struct {
	accepted   []loadedTrial // by a checker program, each with another answer
	talked     []loadedTrial // by an interactor alone, each with other words of the solution's
	unanswered *loadedTrial  // the first in which the interactor said nothing
	spoke      bool          // it has said something in another
}

func (w *witnesses) add(o outcome) {
	w.spoke = w.spoke || o.unanswered == nil
	if w.unanswered == nil {
		w.unanswered = o.unanswered
	}
	w.accepted = withWitness(w.accepted, o.accepted)
	w.talked = withWitness(w.talked, o.talked)
}

// withWitness adds a trial, which may be nil, if more are needed and it has another answer.
func withWitness(known []loadedTrial, next *loadedTrial) []loadedTrial {
	const enough = 3
	if next == nil || len(known) == enough {
		return known
	}
	if slices.ContainsFunc(known, func(e loadedTrial) bool { return sameAnswer(e.answer, next.answer) }) {
		return known
	}
	return append(known, *next)
}

// probeTime is for a program that gets nonsense, on which it may well loop.
const probeTime = 5 * time.Second

// discountLenientChecker counts no answer as checked if a checker program accepts nonsense for every witness.
// That is no fault, since a problem may allow any output.
// Beside an interactor, it may have nothing left to check.
func discountLenientChecker(ctx context.Context, s *session) error {
	accepted := s.witnesses.accepted
	if len(accepted) == 0 || s.result.Failure != nil || s.problem.Interactor != nil {
		return nil
	}
	checksLayout := false
	for _, e := range accepted {
		wellFormed, malformed := nonsenseFor(bytesOf(e.input), bytesOf(*e.answer))
		for i, output := range slices.Concat(wellFormed, malformed) {
			ruled, err := probeChecker(ctx, s, e, output)
			if said, isFault := errors.AsType[*Fault](err); isFault && said.misreports {
				return err
			}
			switch {
			case ruled.verdict.Accepted():
			case i < len(wellFormed): // an error lets no wrong output pass either
				noteEmptyAccepted(ctx, s)
				return nil
			case !isCrash(err):
				checksLayout = true
			}
		}
	}

	path := s.tools.programs.dir.Short(s.tools.checker.programFor(&accepted[0].trial.Case).Path)
	if checksLayout {
		s.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s accepts %s in place of each word of the answer, so it may check only the layout", path, absurdNumber),
			Hints: []string{"unless such an output is right, see that it exits with 1 for a wrong value"},
		})
		return nil
	}
	s.notes.add(Note{
		Text:  fmt.Sprintf("the checker %s accepts nonsense in place of the output, so its acceptance shows nothing", path),
		Hints: []string{"unless any output is right, see that it calls its main function, and exits with 1 for a wrong answer"},
	})
	if (len(accepted) > 1 || s.result.Tally.Compared > 1) && s.problem.Checker != nil {
		s.result.countNoneCompared()
	}
	return nil
}

// noteEmptyAccepted finds a checker that compares only as far as the output goes, as Python's zip does.
func noteEmptyAccepted(ctx context.Context, s *session) {
	for _, e := range s.witnesses.accepted {
		if ruled, _ := probeChecker(ctx, s, e, nil); !ruled.verdict.Accepted() {
			return
		}
	}
	first := s.witnesses.accepted[0]
	if isBlank(*first.answer) && len(s.witnesses.accepted) == 1 {
		return
	}
	path := s.tools.programs.dir.Short(s.tools.checker.programFor(&first.trial.Case).Path)
	s.notes.add(Note{
		Text:  fmt.Sprintf("the checker %s accepts an empty output, so one that stops short may pass", path),
		Hints: []string{"unless such an output is right, make it compare the lengths too"},
	})
}

func (r *Result) countNoneCompared() {
	r.Tally.Compared = 0
	for i := range r.Cases {
		r.Cases[i].Compared = false
	}
}

// discountLenientInteractor is discountLenientChecker for an interactor that no checker follows. It hears
// the solution's words again with other values: on their last line, where the answer usually is,
// or on all lines if the last is always the same, and so may only say that the solution has ended.
func discountLenientInteractor(ctx context.Context, s *session) {
	talked := s.witnesses.talked
	if len(talked) == 0 || s.result.Failure != nil || s.problem.Trusted {
		return
	}
	interactor, err := s.tools.programs.get(s.problem.Interactor, roleInteractor)
	if err != nil { // it has just run
		return
	}
	_, firstEnding := splitLastLine(talked[0])
	endingsDiffer := slices.ContainsFunc(talked, func(e loadedTrial) bool {
		_, ending := splitLastLine(e)
		return !bytes.Equal(ending, firstEnding)
	})
	for _, e := range talked {
		kept, changed := splitLastLine(e)
		if !endingsDiffer {
			kept, changed = nil, slices.Concat(kept, changed)
		}
		if !acceptsNonsense(ctx, interactor, s.problem.Interactor, e, kept, changed) {
			return
		}
	}
	s.notes.add(Note{
		Text:  fmt.Sprintf("the interactor %s accepts nonsense in place of the answer, so its acceptance shows nothing", interactor.file.Path),
		Hints: []string{"make it exit with 1 for a wrong answer; if it leaves that to a checker of its OUTFILE, add one, as in --checker tokens"},
	})
	if len(talked) > 1 || s.result.Tally.Compared > 1 {
		s.result.countNoneCompared()
	}
}

var anyNumber = regexp.MustCompile(`-?\d+`)

// splitLastLine splits what the solution said to an interactor.
func splitLastLine(e loadedTrial) (earlier, last []byte) {
	said := bytes.TrimRight(bytesOf(*e.answer), " \r\n")
	lastStart := bytes.LastIndexByte(said, '\n') + 1
	return said[:lastStart], said[lastStart:]
}

// interactorProbeTime is short, since many a good interactor loops once its input ends too soon.
const interactorProbeTime = 500 * time.Millisecond

var opposites = strings.NewReplacer("YES", "NO", "NO", "YES", "Yes", "No", "No", "Yes", "yes", "no", "no", "yes")

var lastWord = regexp.MustCompile(`\S+\s*$`)

// otherValues changes the numbers in each line, or its last word if it has none: slightly, and beyond reason.
func otherValues(said []byte) (near, absurd []byte) {
	for line := range bytes.Lines(said) {
		if anyNumber.Match(line) {
			near = append(near, bytes.Map(nextDigit, line)...)
			absurd = append(absurd, anyNumber.ReplaceAllLiteral(line, []byte(absurdNumber))...)
		} else {
			near = append(near, opposites.Replace(string(line))...)
			absurd = append(absurd, lastWord.ReplaceAllLiteral(line, []byte(absurdNumber+"\n"))...)
		}
	}
	return near, absurd
}

// acceptsNonsense says kept to an interactor, and then changed with other values.
func acceptsNonsense(ctx context.Context, interactor *program, spec *problem.Program, e loadedTrial, kept, changed []byte) bool {
	near, absurd := otherValues(changed)
	for _, nonsense := range [][]byte{near, absurd} {
		request := interactorRequest(spec, e)
		request.Input = blob.Of(slices.Concat(kept, nonsense, []byte("\n")))
		request.Time = interactorProbeTime
		x, err := interactor.runCold(ctx, mainWorker, request)
		if err != nil {
			return false
		}
		if ruled, err := readRuling(interactor, spec, x, e.input); err != nil || !ruled.verdict.Accepted() {
			return false
		}
	}
	return true
}

func probeChecker(ctx context.Context, s *session, e loadedTrial, output []byte) (ruling, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	return s.tools.checker.check(ctx, mainWorker, &e.trial.Case, comparison{input: e.input, answer: *e.answer, output: blob.Of(output)})
}

var anyToken = regexp.MustCompile(`\S+`)

const absurdNumber = "-987654321"

// nonsenseFor makes outputs that are all but sure to be wrong: some in the answer's layout, and some in another.
func nonsenseFor(input, answer []byte) (wellFormed, malformed [][]byte) {
	shifted := bytes.Map(nextDigit, answer)
	negative := anyToken.ReplaceAllLiteral(answer, []byte(absurdNumber))
	return [][]byte{shifted, negative}, [][]byte{nil, []byte("?\n"), input}
}

func nextDigit(r rune) rune {
	if r < '0' || r > '9' {
		return r
	}
	return '0' + (r-'0'+1)%10
}

// findIdleInteractor blames an interactor that has said nothing so far, if it accepts without listening either.
func findIdleInteractor(ctx context.Context, s *session) (fault, err error) {
	e := s.witnesses.unanswered
	if e == nil || s.witnesses.spoke || s.problem.Trusted || s.problem.Interactor.Kattis {
		return nil, nil
	}
	interactor, err := s.tools.programs.get(s.problem.Interactor, roleInteractor)
	if err != nil {
		return nil, err
	}
	request := interactorRequest(s.problem.Interactor, *e)
	request.Input = blob.Of([]byte("1\n"))
	request.Time = probeTime
	x, ignores, err := ignoresInput(ctx, interactor, request)
	if !ignores || x.output.Size() > 0 || len(x.readBack) > 0 {
		return nil, err
	}
	idle := &Fault{Role: roleInteractor, Path: interactor.file.Path, What: "ends without a word, and reads none of the solution's"}
	return hint.Add(idle, "see that it calls its main function, and talks through standard input and output"), nil
}

// noteIdleValidator says so if a validator has not read the generated input on which the solution fails, which may then be illegal.
// That is no fault, since a problem may allow any input.
func noteIdleValidator(ctx context.Context, s *session) error {
	f := s.result.Failure
	if f == nil || f.Kind != problem.Generated || f.Input.Size() > largestWarmInput || s.problem.Trusted {
		return nil
	}
	for _, spec := range s.problem.Validator.All() {
		validator, err := s.tools.programs.get(spec, roleValidator)
		if err != nil {
			return err
		}
		_, ignores, err := ignoresInput(ctx, validator, machine.Request{Input: f.Input, Files: spec.Files, Time: probeTime})
		if err != nil {
			return err
		}
		if ignores {
			s.notes.add(Note{
				Text:  fmt.Sprintf("the validator %s accepts an input without reading any of it, so the failing one may be illegal", validator.file.Path),
				Hints: []string{"see that it calls its main function, and reads standard input"},
			})
		}
	}
	return nil
}
