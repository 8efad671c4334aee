package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/text"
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
	refused    bool          // an output of the solution's was found wrong, so there is no doubt

	checker    checkerProbe
	interactor strictness
}

// strictness is what an interactor, with the checker that follows it, makes of other values than the solution's.
type strictness int

const (
	untried     strictness = iota
	refusesNear            // or it cannot be tried
	refusesAbsurd
	refusesNothing
)

// checkerProbe is what a checker has made of nonsense so far.
type checkerProbe struct {
	tried         int // of the witnesses
	refusesValues bool
	refusesLayout bool
	crashes       bool   // on wrong values, which lets none of them pass either
	nearMiss      string // an output that it accepts, which differs a little from the answer
	misreport     error
}

func (probe *checkerProbe) stopsWrongValues() bool { return probe.refusesValues || probe.crashes }

func (w *witnesses) add(o outcome) {
	w.refused = w.refused || o.Verdict.RestsOnAnswer()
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
	switch {
	case w.refused:
		return false
	case s.problem.Interactor == nil:
		return len(w.accepted) > 0 && !probeChecker(ctx, s).stopsWrongValues()
	case len(w.talked) < enoughWitnesses:
		return len(w.talked) > 0 && !s.problem.Trusted
	}
	return interactionShowsNothing(ctx, s) || w.checker.misreport != nil
}

// discountLenient counts no answer as checked if the programs that judge outputs accept nonsense for every witness.
func discountLenient(ctx context.Context, s *session) error {
	switch {
	case s.witnesses.refused:
	case s.problem.Interactor != nil:
		return discountLenientInteractor(ctx, s)
	case len(s.witnesses.accepted) > 0:
		return discountLenientChecker(ctx, s)
	}
	return nil
}

func discountLenientInteractor(ctx context.Context, s *session) error {
	showsNothing := interactionShowsNothing(ctx, s)
	hasChecker := len(s.witnesses.accepted) > 0
	probe := probeChecker(ctx, s)
	switch {
	case probe.misreport != nil:
		return discountMisreport(s)
	case !showsNothing && hasChecker:
		if probe.stopsWrongValues() { // or else the interactor does all the checking
			noteEmptyAccepted(ctx, s)
		}
		return nil
	case !showsNothing:
		noteSilenceAccepted(ctx, s)
		return nil
	}
	s.result.countNoneCompared()
	if hasChecker {
		noteNonsenseAccepted(s)
		return nil
	}
	path := s.tools.programs.dir.Short(s.problem.Interactor.Path)
	s.notes.add(Note{
		Text:  fmt.Sprintf("the interactor %s accepts nonsense in place of the answer, so its acceptance shows nothing", path),
		Hints: []string{"make it exit with 1 for a wrong answer; if it leaves that to a checker of its OUTFILE, add one, as in --checker tokens"},
	})
	return nil
}

// discountMisreport is for a checker that refuses nonsense only in words.
func discountMisreport(s *session) error {
	s.result.countNoneCompared()
	if s.result.Failure == nil {
		return s.witnesses.checker.misreport
	}
	s.notes.add(NoteOf(s.witnesses.checker.misreport)) // the failure owes nothing to the checker
	return nil
}

// noteSilenceAccepted finds an interactor that leaves its loop at the end of its input, and then ends well.
func noteSilenceAccepted(ctx context.Context, s *session) {
	talked := s.witnesses.talked
	refusesSilence := func(e loadedTrial) bool { return !acceptsWords(ctx, s, e, nil) }
	if len(talked) == 0 || s.problem.Trusted || s.result.Failure != nil || slices.ContainsFunc(talked, refusesSilence) {
		return
	}
	path := s.tools.programs.dir.Short(s.problem.Interactor.Path)
	s.notes.add(Note{
		Text:  fmt.Sprintf("the interactor %s accepts a solution that says nothing, so one that ends before its answer may pass", path),
		Hints: []string{exitAtEnd},
	})
}

// interactionShowsNothing is also true of an interactor that checks only a range, and leaves the rest to a checker that checks nothing.
func interactionShowsNothing(ctx context.Context, s *session) bool {
	w := &s.witnesses
	if len(w.talked) == 0 || s.problem.Trusted {
		return false
	}
	if w.interactor == untried {
		w.interactor = probeInteractor(ctx, s)
	}
	if w.interactor == refusesAbsurd && len(w.accepted) > 0 {
		probe := probeChecker(ctx, s)
		return !probe.stopsWrongValues() && !probe.refusesLayout
	}
	return w.interactor == refusesNothing
}

func discountLenientChecker(ctx context.Context, s *session) error {
	probe := probeChecker(ctx, s)
	switch {
	case probe.misreport != nil:
		return discountMisreport(s)
	case probe.crashes && !probe.refusesValues && !probe.refusesLayout && probe.nearMiss != "":
		s.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s may never refuse an output: it accepts %s, and only crashes on nonsense", checkerPath(s), probe.nearMiss),
			Hints: []string{"unless that output is right too, see that it exits with 1 for a wrong answer"},
		})
		return nil
	case probe.stopsWrongValues():
		noteEmptyAccepted(ctx, s)
		return nil
	case probe.refusesLayout:
		s.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s accepts %s in place of each word of the answer, so it may check only the layout", checkerPath(s), absurdNumber),
			Hints: []string{"unless such an output is right, see that it exits with 1 for a wrong value"},
		})
		return nil
	default:
		noteNonsenseAccepted(s)
	}
	if s.problem.Checker != nil { // or else only some found cases have it
		s.result.countNoneCompared()
	}
	return nil
}

// checkerPath names the checker of the first witness.
func checkerPath(s *session) string {
	return s.tools.programs.dir.Short(s.tools.checker.programFor(&s.witnesses.accepted[0].trial.Case).Path)
}

func noteNonsenseAccepted(s *session) {
	s.notes.add(Note{
		Text:  fmt.Sprintf("the checker %s accepts nonsense in place of the output, so its acceptance shows nothing", checkerPath(s)),
		Hints: []string{"unless any output is right, see that it calls its main function, and exits with 1 for a wrong answer"},
	})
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
		switch {
		case probe.misreport != nil:
			return
		case ruled.verdict.Accepted():
			if i == 0 && probe.nearMiss == "" && !bytes.Equal(output, bytesOf(*e.answer)) {
				probe.nearMiss = fmt.Sprintf("%q in place of %q", excerpt(output), excerpt(bytesOf(*e.answer)))
			}
		case i < len(wellFormed) && isCrash(err):
			probe.crashes = true
		case i < len(wellFormed):
			probe.refusesValues = true
			return
		case !isCrash(err):
			probe.refusesLayout = true
		}
	}
}

// askChecker also records a refusal that is only in words.
func askChecker(ctx context.Context, s *session, e loadedTrial, output []byte) (ruling, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	ruled, err := s.tools.checker.check(ctx, probeWorker, &e.trial.Case, comparison{input: e.input, answer: *e.answer, output: blob.Of(output)})
	if said, isFault := errors.AsType[*Fault](err); isFault && said.misreports {
		s.witnesses.checker.misreport = err
	}
	return ruled, err
}

// noteEmptyAccepted finds a checker that compares only as far as the output goes, as Python's zip does.
func noteEmptyAccepted(ctx context.Context, s *session) {
	accepted := s.witnesses.accepted
	if s.result.Failure != nil {
		return
	}
	for _, e := range accepted {
		if ruled, _ := askChecker(ctx, s, e, nil); !ruled.verdict.Accepted() {
			return
		}
	}
	if len(accepted) == 1 && isBlank(*accepted[0].answer) {
		return
	}
	s.notes.add(Note{
		Text:  fmt.Sprintf("the checker %s accepts an empty output, so one that stops short may pass", checkerPath(s)),
		Hints: []string{"unless such an output is right, make it compare the lengths too"},
	})
}

func (r *Result) countNoneCompared() {
	r.Tally.Compared = 0
	for i := range r.Cases {
		r.Cases[i].Compared = false
	}
}

// probeInteractor says the solution's words again with other values. Those are on their last line, where the answer
// usually is, or on all lines if the last is always the same, and so may only say that the solution has ended.
func probeInteractor(ctx context.Context, s *session) strictness {
	talked := s.witnesses.talked
	_, firstEnding := splitLastLine(talked[0])
	endingsDiffer := slices.ContainsFunc(talked, func(e loadedTrial) bool {
		_, ending := splitLastLine(e)
		return !bytes.Equal(ending, firstEnding)
	})
	found := refusesNothing
	for _, e := range talked {
		kept, changed := splitLastLine(e)
		if !endingsDiffer {
			kept, changed = nil, slices.Concat(kept, changed)
		}
		near, absurd := otherValues(changed)
		if !acceptsWords(ctx, s, e, slices.Concat(kept, near)) {
			return refusesNear
		}
		if found == refusesNothing && !acceptsWords(ctx, s, e, slices.Concat(kept, absurd)) {
			found = refusesAbsurd
		}
	}
	return found
}

// splitLastLine splits what the solution said to an interactor.
func splitLastLine(e loadedTrial) (earlier, last []byte) {
	said := bytes.TrimRight(bytesOf(*e.answer), " \r\n")
	lastStart := bytes.LastIndexByte(said, '\n') + 1
	return said[:lastStart], said[lastStart:]
}

// interactorProbeTime is short, since many a good interactor loops once its input ends too soon.
const interactorProbeTime = 500 * time.Millisecond

// acceptsWords says some words to the interactor, and gives its log to the checker if a program checked the witness's.
func acceptsWords(ctx context.Context, s *session, e loadedTrial, words []byte) bool {
	spec := s.problem.Interactor
	interactor, err := s.tools.programs.get(spec, roleInteractor)
	if err != nil { // it has just run
		return false
	}
	request := interactorRequest(spec, e)
	request.Input = blob.Of([]byte(text.EndLine(string(words))))
	request.Time = interactorProbeTime
	x, err := interactor.runCold(ctx, probeWorker, request)
	if err != nil {
		return false
	}
	ruled, err := readRuling(interactor, spec, x, e.input)
	if err == nil && ruled.verdict.Accepted() && e.expectedLog != nil {
		e.answer = e.expectedLog
		ruled, err = askChecker(ctx, s, e, x.readBack)
	}
	return err == nil && ruled.verdict.Accepted()
}
