package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
)

// checkerProbe is what a checker has made of nonsense so far.
type checkerProbe struct {
	tried            int // of the witnesses
	refusesNear      bool
	stopsWrongValues bool // by a refusal or a crash, if only absurd ones
	refusesLayout    bool
	nearMiss         string // an output that it accepts, which differs a little from the answer
	misreport        error
}

// probeTime is for a program that gets nonsense, on which it may well loop.
const probeTime = 5 * time.Second

// discountMisreport is for a checker that refuses nonsense only in words.
func discountMisreport(s *session) error {
	s.result.countNoneCompared()
	if s.result.Failure == nil {
		return s.witnesses.checker.misreport
	}
	s.notes.add(NoteOf(s.witnesses.checker.misreport)) // the failure owes nothing to the checker
	return nil
}

func discountLenientChecker(ctx context.Context, s *session) error {
	probe := probeChecker(ctx, s)
	switch {
	case probe.misreport != nil:
		return discountMisreport(s)
	case probe.stopsWrongValues && !probe.refusesNear && probe.nearMiss != "" && !s.problem.Trusted:
		s.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s may never refuse a likely output: it accepts %s", checkerPath(s), probe.nearMiss),
			Hints: []string{fmt.Sprintf("unless that output is right too, see that it exits with %d for a wrong answer", refusingExit(checkerSpec(s)))},
		})
		fallthrough
	case probe.stopsWrongValues:
		noteEmptyAccepted(ctx, s)
		return nil
	case probe.refusesLayout:
		s.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s accepts %s in place of each word of the answer, so it may check only the layout", checkerPath(s), absurdNumber),
			Hints: []string{fmt.Sprintf("unless such an output is right, see that it exits with %d for a wrong value", refusingExit(checkerSpec(s)))},
		})
		return nil
	default:
		noteNonsenseAccepted(s)
	}
	if !s.witnesses.usedRule { // as where only some found cases have the checker
		s.result.countNoneCompared()
	}
	return nil
}

// checkerSpec is the checker of the first witness.
func checkerSpec(s *session) *problem.Program {
	return s.tools.checker.programFor(&s.witnesses.accepted[0].trial.Case)
}

func checkerPath(s *session) string { return s.tools.programs.dir.Short(checkerSpec(s).Path) }

func noteNonsenseAccepted(s *session) {
	s.notes.add(Note{
		Text:  fmt.Sprintf("the checker %s accepts nonsense in place of the output, so its acceptance shows nothing", checkerPath(s)),
		Hints: []string{fmt.Sprintf("unless any output is right, see that it calls its main function, and exits with %d for a wrong answer", refusingExit(checkerSpec(s)))},
	})
}

// probeChecker tries the witnesses that it has not tried yet, until one settles the matter.
func probeChecker(ctx context.Context, s *session) *checkerProbe {
	probe := &s.witnesses.checker
	for _, e := range s.witnesses.accepted[probe.tried:] {
		if probe.refusesNear || probe.misreport != nil {
			break
		}
		probe.try(ctx, s, e)
	}
	return probe
}

func (probe *checkerProbe) try(ctx context.Context, s *session, e loadedTrial) {
	probe.tried++
	answer, _ := e.answer.Bytes() // the checker has just read it
	if near := nearMissOf(answer); !bytes.Equal(near, answer) {
		ruled, err := askChecker(ctx, s, e, near)
		switch {
		case !ruled.verdict.Accepted():
			probe.stopsWrongValues = true
			probe.refusesNear = !isCrash(err)
		case probe.nearMiss == "":
			probe.nearMiss = fmt.Sprintf("%q in place of %q", excerpt(near), excerpt(answer))
		}
	}
	if probe.refusesNear {
		return
	}
	if ruled, _ := askChecker(ctx, s, e, absurdFor(answer)); !ruled.verdict.Accepted() {
		probe.stopsWrongValues = true
	}
	if probe.stopsWrongValues {
		return
	}
	for _, malformed := range [][]byte{nil, []byte("?\n"), bytesOf(e.input)} {
		ruled, err := askChecker(ctx, s, e, malformed)
		probe.refusesLayout = probe.refusesLayout || !ruled.verdict.Accepted() && !isCrash(err)
	}
}

// askChecker also records a refusal that is only in words.
func askChecker(ctx context.Context, s *session, e loadedTrial, output []byte) (ruling, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	ruled, err := s.tools.checker.check(ctx, probeWorker, &e.trial.Case, comparison{input: e.input, answer: *e.answer, output: blob.Of(output), isProbe: true})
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
