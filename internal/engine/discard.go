package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/infer"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// discard is the error of a generated input that proved to be none of the problem's.
type discard struct {
	reason string // completes "inputs were discarded because"
	input  []byte
	crash  *Fault // of the reference, if that is the reason
}

func (d *discard) Error() string { return "a generated input was discarded because " + d.reason }

const (
	refusedByValidator = "the validator refuses them"
	crashedReference   = "the reference crashes on them"
	unanswered         = "the reference gives no answer to them"
	unusualAnswer      = "the solution fails them, but the reference answers them unlike any sample"
	misread            = "the reference reads more or less than they hold"
	undefinedBehaviour = "sanitizers stop the reference on them"
)

// legalityCheck holds the inputs of a guessed format to the reference's behaviour,
// before the solution is blamed for one. Its methods return a *discard for an
// input that is likely illegal.
type legalityCheck struct {
	problem   *problem.Problem
	reference *reference
	reading   *reading
	// sanitized is the reference built with sanitizers, or nil if that would tell nothing.
	sanitized func() *program
	answers   func() (infer.Answers, error)
}

func newLegalityCheck(p *problem.Problem, r *reference) *legalityCheck {
	d := &legalityCheck{problem: p, reference: r, reading: &reading{problem: p, reference: r}}
	d.sanitized = sync.OnceValue(d.buildSanitized)
	d.answers = sync.OnceValues(d.learnAnswers)
	return d
}

func (d *legalityCheck) learnAnswers() (infer.Answers, error) {
	var evidence infer.Evidence
	err := addWrittenInputs(&evidence, d.problem)
	return infer.AnswersOf(evidence.Samples), err
}

// aboutCrash returns err as it is, unless it is a crash of the reference on a guessed input.
func (d *legalityCheck) aboutCrash(e loadedTrial, err error) error {
	fault, crashed := errors.AsType[*Fault](err)
	if !crashed || !fault.crash || fault.Role != roleReference || !e.trial.isGenerated() || d.problem.Legality() == problem.Checked {
		return err
	}
	return &discard{reason: crashedReference, input: bytesOf(e.input), crash: fault}
}

// aboutFailure looks harder at an assumed input that the solution fails on.
func (d *legalityCheck) aboutFailure(ctx context.Context, worker int, t trial, f *Failure) error {
	if f.Legal != problem.Assumed || d.problem.Reference == nil || t.measuring {
		return nil
	}
	input := bytesOf(f.Input)
	if !f.Compared {
		return &discard{reason: unanswered, input: input}
	}
	answers, err := d.answers()
	if err != nil {
		return err
	}
	if f.Expected != nil && !answers.IsUsual(bytesOf(*f.Expected)) {
		return &discard{reason: unusualAnswer, input: input}
	}
	clean, err := d.cleanUnderSanitizers(ctx, worker, f.Input)
	if err != nil {
		return err
	}
	if !clean {
		return &discard{reason: undefinedBehaviour, input: input}
	}
	if t.warmth == warmOnly { // watching takes a new process, and the last step of shrinking gets one
		return nil
	}
	read, err := d.reading.of(ctx, worker, f.Input)
	if err == nil && (read == infer.ReadLess || read == infer.ReadMore) {
		return &discard{reason: misread, input: input}
	}
	return err
}

// cleanUnderSanitizers is false if the reference only seems to cope, as when it writes past an array.
func (d *legalityCheck) cleanUnderSanitizers(ctx context.Context, worker int, input blob.Blob) (bool, error) {
	p := d.sanitized()
	if p == nil {
		return true, nil
	}
	request := machine.Request{Input: input, Time: 5 * time.Second}
	if x, ranWarm := p.runWarm(ctx, worker, request); ranWarm {
		return x.verdict.Accepted(), nil
	}
	x, err := p.runCold(ctx, worker, request)
	return x.verdict.Accepted() || x.verdict.OutOfTimeOrMemory(), err
}

// buildSanitized gives up on a reference that sanitizers stop even on a sample.
func (d *legalityCheck) buildSanitized() *program {
	programs := d.reference.programs
	plain, err := d.reference.program()
	if err != nil || !plain.file.Language.Runtime.HasSanitizers() {
		return nil
	}
	p, err := programs.buildTool(d.problem.Reference, roleReference, machine.Options{Sanitize: true})
	if err != nil { // a compiler need not have sanitizers
		return nil
	}
	p.notes = &notes{} // the user knows of only one reference
	for _, sample := range firstSamples(d.problem) {
		x, err := p.runCold(programs.lifetime, spareWorker, machine.Request{Input: sample})
		if err != nil || !x.verdict.Accepted() {
			return nil
		}
	}
	return p
}

// discards counts the inputs that a test or a search discarded.
type discards struct {
	byReason map[string]int
	first    *discard
	crash    *Fault // the reference's first
}

func (d *discards) add(why *discard) {
	if d.first == nil {
		d.first = why
		d.byReason = map[string]int{}
	}
	d.byReason[why.reason]++
	d.crash = cmp.Or(d.crash, why.crash)
}

// explainDiscards notes how many inputs were discarded, and why. If all were, the judge has not done its job.
func explainDiscards(ctx context.Context, s *session) error {
	if s.discards.first == nil {
		return nil
	}
	if s.result.Tally.generated == 0 && s.result.Failure == nil {
		return s.tools.faultOf(ctx, s.discards.first)
	}
	for _, reason := range slices.Sorted(maps.Keys(s.discards.byReason)) {
		count := text.Count(s.discards.byReason[reason], "generated input")
		note := Note{Text: count + " discarded: " + reason}
		if reason == crashedReference {
			note.Text += ", as " + s.discards.crash.example()
			note.Hints = []string{mendIfLegal}
		}
		s.notes.add(note)
	}
	return nil
}

// faultOf words the failure of a format that made only inputs such as this one.
func (t *Tools) faultOf(ctx context.Context, d *discard) error {
	fault := &Fault{Role: roleGenerator, Path: formatAsGenerator, What: "made no usable input: " + d.reason, Input: new(blob.Of(d.input))}
	if d.crash != nil {
		fault.Stderr = d.crash.Stderr
	}
	if d.reason == refusedByValidator {
		if why := t.inputs.validate(ctx, mainWorker, d.input); why != nil {
			fault.What += " (" + strings.TrimSpace(firstLine(why)) + ")"
		}
	}
	return hint.Add(fault, "give a format that keeps closer to the problem's rules, with --input-format, or a generator with --gen")
}
