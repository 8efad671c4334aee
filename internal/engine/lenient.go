package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
)

// A checker or an interactor that checks nothing accepts everything. This file finds one out, by giving it nonsense.
// That is no fault, since a problem may allow any output, but no answer then counts as checked.

// enoughWitnesses is how many accepted trials a program is tested with.
const enoughWitnesses = 3

// witnesses are the trials with which a checker or an interactor is put to the test.
type witnesses struct {
	accepted   []loadedTrial // by a checker program, each with another answer
	talked     []loadedTrial // by an interactor, each with other words of the solution's
	unanswered *loadedTrial  // the first in which the interactor said nothing
	spoke      bool          // it has said something in another

	checker           checkerProbe
	interactorRefuses *bool // nil until it has been tried
}

// checkerProbe is what a checker has made of nonsense so far.
type checkerProbe struct {
	tried         int // of the witnesses
	refusesValues bool
	refusesLayout bool
	misreport     error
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
	if next == nil || len(known) == enoughWitnesses {
		return known
	}
	if slices.ContainsFunc(known, func(e loadedTrial) bool { return sameAnswer(e.answer, next.answer) }) {
		return known
	}
	return append(known, *next)
}

// probeTime is for a program that gets nonsense, on which it may well loop.
const probeTime = 5 * time.Second

// mayBeDiscounted reports whether discountLenient may yet take back that the trials so far were checked.
// The trials may be under way.
func mayBeDiscounted(ctx context.Context, s *session) bool {
	w := &s.witnesses
	if s.result.Failure != nil || len(w.accepted) == 0 && len(w.talked) == 0 {
		return false
	}
	if probeChecker(ctx, s).refusesValues {
		return false
	}
	return s.problem.Interactor == nil || len(w.talked) < enoughWitnesses && !s.problem.Trusted || !interactorRefusesNonsense(ctx, s)
}

// discountLenient counts no answer as checked if the programs that judge outputs accept nonsense for every witness.
func discountLenient(ctx context.Context, s *session) error {
	w := &s.witnesses
	if s.result.Failure != nil {
		return nil
	}
	if s.problem.Interactor != nil && interactorRefusesNonsense(ctx, s) { // a checker may have nothing left to check
		return nil
	}
	if len(w.accepted) > 0 {
		return discountLenientChecker(ctx, s)
	}
	if len(w.talked) > 0 {
		path := s.tools.programs.dir.Short(s.problem.Interactor.Path)
		s.notes.add(Note{
			Text:  fmt.Sprintf("the interactor %s accepts nonsense in place of the answer, so its acceptance shows nothing", path),
			Hints: []string{"make it exit with 1 for a wrong answer; if it leaves that to a checker of its OUTFILE, add one, as in --checker tokens"},
		})
		s.result.countNoneCompared()
	}
	return nil
}

func discountLenientChecker(ctx context.Context, s *session) error {
	probe := probeChecker(ctx, s)
	path := s.tools.programs.dir.Short(s.tools.checker.programFor(&s.witnesses.accepted[0].trial.Case).Path)
	switch {
	case probe.misreport != nil:
		return probe.misreport
	case probe.refusesValues:
		noteEmptyAccepted(ctx, s, path)
	case probe.refusesLayout:
		s.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s accepts %s in place of each word of the answer, so it may check only the layout", path, absurdNumber),
			Hints: []string{"unless such an output is right, see that it exits with 1 for a wrong value"},
		})
	default:
		s.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s accepts nonsense in place of the output, so its acceptance shows nothing", path),
			Hints: []string{"unless any output is right, see that it calls its main function, and exits with 1 for a wrong answer"},
		})
		if s.problem.Checker != nil { // or else only some found cases have it
			s.result.countNoneCompared()
		}
	}
	return nil
}

// probeChecker tries the witnesses that it has not tried yet, until one settles the matter.
func probeChecker(ctx context.Context, s *session) *checkerProbe {
	probe := &s.witnesses.checker
	for _, e := range s.witnesses.accepted[probe.tried:] {
		if probe.refusesValues || probe.misreport != nil {
			break
		}
		probe.try(ctx, s, e)
	}
	return probe
}

func (probe *checkerProbe) try(ctx context.Context, s *session, e loadedTrial) {
	probe.tried++
	wellFormed, malformed := nonsenseFor(bytesOf(e.input), bytesOf(*e.answer))
	for i, output := range slices.Concat(wellFormed, malformed) {
		ruled, err := askChecker(ctx, s, e, output)
		if said, isFault := errors.AsType[*Fault](err); isFault && said.misreports {
			probe.misreport = err
			return
		}
		switch {
		case ruled.verdict.Accepted():
		case i < len(wellFormed): // an error lets no wrong output pass either
			probe.refusesValues = true
			return
		case !isCrash(err):
			probe.refusesLayout = true
		}
	}
}

func askChecker(ctx context.Context, s *session, e loadedTrial, output []byte) (ruling, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	return s.tools.checker.check(ctx, probeWorker, &e.trial.Case, comparison{input: e.input, answer: *e.answer, output: blob.Of(output)})
}

// noteEmptyAccepted finds a checker that compares only as far as the output goes, as Python's zip does.
func noteEmptyAccepted(ctx context.Context, s *session, path string) {
	accepted := s.witnesses.accepted
	for _, e := range accepted {
		if ruled, _ := askChecker(ctx, s, e, nil); !ruled.verdict.Accepted() {
			return
		}
	}
	if len(accepted) == 1 && isBlank(*accepted[0].answer) {
		return
	}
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

// interactorRefusesNonsense is true of an interactor that cannot be tried, too. It is tried only once.
func interactorRefusesNonsense(ctx context.Context, s *session) bool {
	w := &s.witnesses
	if len(w.talked) == 0 || s.problem.Trusted {
		return true
	}
	if w.interactorRefuses == nil {
		w.interactorRefuses = new(probeInteractor(ctx, s))
	}
	return *w.interactorRefuses
}

// probeInteractor reports whether the interactor refuses the solution's words with other values. Those are on their last
// line, where the answer usually is, or on all lines if the last is always the same, and so may only say that the solution has ended.
func probeInteractor(ctx context.Context, s *session) bool {
	interactor, err := s.tools.programs.get(s.problem.Interactor, roleInteractor)
	if err != nil { // it has just run
		return true
	}
	talked := s.witnesses.talked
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
			return true
		}
	}
	return false
}

// splitLastLine splits what the solution said to an interactor.
func splitLastLine(e loadedTrial) (earlier, last []byte) {
	said := bytes.TrimRight(bytesOf(*e.answer), " \r\n")
	lastStart := bytes.LastIndexByte(said, '\n') + 1
	return said[:lastStart], said[lastStart:]
}

// interactorProbeTime is short, since many a good interactor loops once its input ends too soon.
const interactorProbeTime = 500 * time.Millisecond

// acceptsNonsense says kept to an interactor, and then changed with other values.
func acceptsNonsense(ctx context.Context, interactor *program, spec *problem.Program, e loadedTrial, kept, changed []byte) bool {
	near, absurd := otherValues(changed)
	for _, nonsense := range [][]byte{near, absurd} {
		request := interactorRequest(spec, e)
		request.Input = blob.Of(slices.Concat(kept, nonsense, []byte("\n")))
		request.Time = interactorProbeTime
		x, err := interactor.runCold(ctx, probeWorker, request)
		if err != nil {
			return false
		}
		if ruled, err := readRuling(interactor, spec, x, e.input); err != nil || !ruled.verdict.Accepted() {
			return false
		}
	}
	return true
}
