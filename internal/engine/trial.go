package engine

import (
	"cmp"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
)

// trial is one case to run, and how.
type trial struct {
	problem.Case
	warmth    warmth
	keeping   keeping
	resizable bool // its draw may be made smaller, so that the reference can answer it
	noAnswer  bool // only look for crashes and broken limits
	measuring bool // its input is not offered as a counterexample
	remember  bool // its input comes in every run, so the reference's answer is worth keeping

	valuesMayFall bool // as resizable, for the values of its draw
	valuesFell    bool
}

func generatedTrial(draw problem.Draw) trial {
	return trial{Case: problem.Case{Kind: problem.Generated, Draw: &draw}}
}

func (t trial) isGenerated() bool { return t.Kind == problem.Generated || t.Draw != nil }

// readings returns the trial with each other reading of its files, or nil if their encoding is not in doubt.
func (t trial) readings() []trial {
	inputs := t.Input.Readings()
	var answers []blob.Blob
	if t.Answer != nil {
		answers = t.Answer.Readings()
	}
	var trials []trial
	for i := range max(len(inputs), len(answers)) {
		reading := t
		if inputs != nil {
			reading.Input = inputs[i]
		}
		if answers != nil {
			reading.Answer = &answers[i]
		}
		if !sameAnswer(&reading.Input, &t.Input) || !sameAnswer(reading.Answer, t.Answer) {
			trials = append(trials, reading)
		}
	}
	return trials
}

// warmth is how far a trial relies on a warm run.
type warmth int

const (
	coldOnly     warmth = iota
	warmIfPassed        // a failure is repeated cold
	warmAndCold         // a pass is repeated cold too
	warmOnly            // for shrinking, whose last step is confirmed
)

// settledBy reports whether a warm outcome needs no cold run.
func (w warmth) settledBy(warm outcome) bool {
	return w == warmOnly || w == warmIfPassed && warm.failure == nil
}

// warmthOf picks, among generated inputs, the warm passes that are checked cold
// as well, since state that leaks between runs can hide a fault.
func warmthOf(index int, p *program) warmth {
	const rarely, often, oftenUntil = 4096, 64, 2048
	every := rarely
	if p.file.Language.Runtime.StartsFast() {
		every = often * min(8, 1+index/oftenUntil) // A fault that warm runs hide mostly shows on any input.
	}
	if index == 3 || index == 100 || index%every == every-1 {
		return warmAndCold
	}
	return warmIfPassed
}

// loadedTrial is a trial with its input in hand, and its answer if it has one.
type loadedTrial struct {
	trial  trial
	input  blob.Blob
	answer *blob.Blob
	// warmFrom is the generator that made the input in a warm run, if one did.
	warmFrom *generatorRun

	// These are of an interactor's witness, whose answer is the solution's words.
	expectedLog    *blob.Blob
	interactorsCPU time.Duration
}

// outcome is how the solution did on a trial.
type outcome struct {
	Case
	trial        trial // as it ran, which may be at a smaller size
	inputSize    int64
	seededHash   uint64     // of the input, if a generator program made it from a seed
	seededAnswer *blob.Blob // that such an input was compared with, or nil
	printed      *Printed
	emptyAnswer  bool     // the answer that it was compared with is blank
	hasOwnNote   bool     // it was not compared, and a note says why
	failure      *Failure // nil if it was accepted
	// discarded says that the input proved to be none of the problem's, so that the trial does not count.
	discarded *discard

	accepted   *loadedTrial // the trial, if a checker program accepted the output, and the answer is small
	talked     *loadedTrial // the trial, if an interactor accepted it; its answer is what the solution said
	unanswered *loadedTrial // the trial, if its interactor said nothing
}

// describe is the part of a trial's Case that is known before it runs.
func (t trial) describe() Case {
	c := Case{Name: t.Name, Kind: t.Kind}
	if t.Draw != nil {
		c.Family = t.Draw.Family
		c.Name = cmp.Or(t.Name, t.Draw.String())
	}
	return c
}
