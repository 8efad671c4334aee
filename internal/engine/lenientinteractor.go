package engine

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/text"
)

// strictness is what an interactor, with the checker that follows it, makes of other values than the solution's.
type strictness int

func discountLenientInteractor(ctx context.Context, s *session) error {
	showsNothing := interactionShowsNothing(ctx, s)
	hasChecker := len(s.witnesses.accepted) > 0
	probe := probeChecker(ctx, s)
	switch {
	case probe.misreport != nil:
		return discountMisreport(s)
	case !showsNothing && hasChecker:
		if probe.stopsWrongValues { // or else the interactor does all the checking
			noteEmptyAccepted(ctx, s)
		}
		return nil
	case !showsNothing:
		noteSilenceAccepted(ctx, s)
		noteOnlyRangeChecked(s)
		return nil
	}
	s.result.countNoneCompared()
	if hasChecker {
		noteNonsenseAccepted(s)
		return nil
	}
	path := s.tools.programs.dir.Short(s.problem.Interactor.Path)
	otherWay := "if it leaves that to a checker of its OUTFILE, add one, as in --checker tokens"
	if s.problem.StatesChecker() {
		otherWay = "or have it write the solution's answer to its OUTFILE, for the checker"
	}
	s.notes.add(Note{
		Text:  fmt.Sprintf("the interactor %s accepts nonsense in place of the answer, so its acceptance shows nothing", path),
		Hints: []string{fmt.Sprintf("make it exit with %d for a wrong answer; ", refusingExit(s.problem.Interactor)) + otherWay},
	})
	return nil
}

func noteOnlyRangeChecked(s *session) {
	if s.witnesses.interactor != refusesAbsurd || !s.witnesses.triedNear || s.result.Failure != nil {
		return
	}
	path := s.tools.programs.dir.Short(s.problem.Interactor.Path)
	s.notes.add(Note{
		Text:  fmt.Sprintf("the interactor %s may never refuse a likely answer: it accepts the solution's with other digits", path),
		Hints: []string{fmt.Sprintf("unless such an answer is right too, see that it exits with %d for a wrong one", refusingExit(s.problem.Interactor))},
	})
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
		return !probe.stopsWrongValues && !probe.refusesLayout
	}
	return w.interactor == refusesNothing
}

// probeInteractor says the solution's words again with other values. Those are on their last line if that
// is the answer, and else on all lines. A refusal may then be of a changed query, so it shows less.
func probeInteractor(ctx context.Context, s *session) strictness {
	talked := s.witnesses.talked
	endsInAnswer := lastLineIsAnswer(ctx, s)
	found := refusesNothing
	for _, e := range talked {
		kept, changed := splitLastLine(e)
		if !endsInAnswer {
			kept, changed = nil, slices.Concat(kept, changed)
		}
		near, absurd := otherValues(changed)
		s.witnesses.triedNear = s.witnesses.triedNear || !bytes.Equal(near, changed)
		if !acceptsWords(ctx, s, e, slices.Concat(kept, near)) {
			return refusesNear
		}
		if found == refusesNothing && !acceptsWords(ctx, s, e, slices.Concat(kept, absurd)) {
			found = refusesAbsurd
		}
	}
	return found
}

// lastLineIsAnswer is false if the last line may only say that the solution has ended.
// With one witness, it has to have a number, and the interactor must not be done before it.
func lastLineIsAnswer(ctx context.Context, s *session) bool {
	talked := s.witnesses.talked
	earlier, first := splitLastLine(talked[0])
	if len(talked) == 1 {
		hasValue := bytes.ContainsAny(first, "0123456789") && string(first) != "0" && string(first) != "-1"
		if !hasValue || len(earlier) == 0 {
			return false
		}
		isDoneBefore := acceptsWords(ctx, s, talked[0], earlier) && !acceptsWords(ctx, s, talked[0], nil)
		return !isDoneBefore
	}
	return slices.ContainsFunc(talked, func(e loadedTrial) bool {
		_, ending := splitLastLine(e)
		return !bytes.Equal(ending, first)
	})
}

// splitLastLine splits what the solution said to an interactor.
func splitLastLine(e loadedTrial) (earlier, last []byte) {
	said := bytes.TrimRight(bytesOf(*e.answer), " \r\n")
	lastStart := bytes.LastIndexByte(said, '\n') + 1
	return said[:lastStart], said[lastStart:]
}

// interactorProbeTime is short, since many a good interactor loops once its input ends too soon.
const interactorProbeTime = 500 * time.Millisecond

// acceptsWords says some words to the interactor, and gives its log to the checker if that checked the witness's.
func acceptsWords(ctx context.Context, s *session, e loadedTrial, words []byte) bool {
	spec := s.problem.Interactor
	interactor, err := s.tools.programs.get(spec, roleInteractor)
	if err != nil { // it has just run
		return false
	}
	request := interactorRequest(spec, e)
	request.Input = blob.Of([]byte(text.EndLine(string(words))))
	request.Time = interactorProbeTime + 2*e.interactorsCPU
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
