package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
)

// Tools are a problem's own parts at work. They make, validate and answer
// inputs with no solution at hand, and build each program when it is first needed.
type Tools struct {
	problem  *problem.Problem
	emit     func(Event)
	notes    *notes
	programs *programs
	inputs   *inputs
	answers  *answers
	checker  *checker
	legality *legalityCheck
}

// Open returns a problem's tools, which the caller must Close. With cold, no program runs warm.
func (e *Engine) Open(ctx context.Context, p *problem.Problem, cold bool) *Tools {
	return e.newTools(ctx, new(*p), cold, e.emit)
}

func (e *Engine) newTools(ctx context.Context, p *problem.Problem, cold bool, emit func(Event)) *Tools {
	t := &Tools{problem: p, emit: emit, notes: &notes{}}
	t.programs = &programs{
		lifetime:  ctx,
		machine:   e.Machine,
		dir:       e.Dir,
		languages: e.Languages,
		cold:      cold,
		problem:   p,
		emit:      emit,
		notes:     t.notes,
	}
	t.inputs = &inputs{problem: p, programs: t.programs, redraws: 8, refusals: newRefusals(), cutInputs: &cutInputs{}}
	t.checker = &checker{problem: p, programs: t.programs}
	reference := &reference{problem: p, programs: t.programs, memory: &answerMemory{store: e.Store}}
	t.answers = &answers{
		problem:   p,
		reference: reference,
		sizing:    newSizing(p, t.inputs, reference, emit),
	}
	t.legality = newLegalityCheck(p, reference)
	return t
}

// Close stops the warm runners and releases the programs.
func (t *Tools) Close() {
	t.programs.close()
	t.answers.reference.memory.save()
}

// Notes returns what the user should know of the work so far.
func (t *Tools) Notes() []Note { return t.notes.list() }

// Problem is the tools' own copy, which holds the inferred format once there is one.
func (t *Tools) Problem() *problem.Problem { return t.problem }

// DoubtReference says why the reference is not seen to give the answers of the written cases, or returns "".
// It may be too slow for some of them, but not for all.
func (t *Tools) DoubtReference(ctx context.Context) string {
	answered := slices.DeleteFunc(t.problem.Samples(), func(c problem.Case) bool { return c.Answer == nil })
	if len(answered) == 0 {
		return "there is no sample with an answer to try it on"
	}
	v := &vetter{tools: t, auditReference: true}
	for _, c := range answered {
		err := v.auditAnswer(ctx, c)
		if fault, isFault := errors.AsType[*Fault](err); isFault {
			what := strings.TrimPrefix(firstLine(err), "the reference "+fault.Path+" ")
			return "it " + strings.TrimRight(what, ": ")
		}
		if err != nil {
			return firstLine(err)
		}
	}
	if !v.hasAgreed {
		return "every sample is too large for it"
	}
	return ""
}

// BuildReference returns the error of a reference program that cannot be built.
func (t *Tools) BuildReference() error {
	if t.problem.Reference == nil {
		return nil
	}
	_, err := t.answers.reference.program()
	return err
}

// Generate makes the input that a draw names.
func (t *Tools) Generate(ctx context.Context, draw problem.Draw) ([]byte, error) {
	persistent := *t.inputs // a search can move on to another draw, but this one was asked for
	persistent.redraws = 500
	input, err := persistent.generate(ctx, mainWorker, draw)
	if refused, ok := errors.AsType[*discard](err); ok {
		return nil, t.faultOf(ctx, refused)
	}
	if err != nil {
		return input, err
	}
	return input, t.inputs.cutInputs.faultFor(blob.Of(input), "so its input may stop short")
}

// CaseNamed returns a case by the name that a test gives it. A generated one has its input made.
func (t *Tools) CaseNamed(ctx context.Context, name string) (problem.Case, error) {
	c, err := caseNamed(t.problem.Cases, name)
	if err != nil || c.Draw == nil {
		return c, err
	}
	if err := t.InferIfNeeded(ctx); err != nil {
		return problem.Case{}, err
	}
	input, err := t.Generate(ctx, *c.Draw)
	return problem.Case{Name: name, Kind: c.Kind, Input: blob.Of(input)}, err
}

// Vet returns a written case as a test would run it, or the error that a test would stop with.
func (t *Tools) Vet(ctx context.Context, c problem.Case) (problem.Case, error) {
	v := &vetter{tools: t, auditReference: true}
	return v.vetCase(ctx, c)
}

// Validate returns an *Invalid if the input breaks a rule.
func (t *Tools) Validate(ctx context.Context, input []byte) error {
	if !t.inputs.hasRules() {
		err := errors.New("this problem has no rules to check against")
		return hint.Add(err, "give it an input_format or a validator, or pass --input-format")
	}
	return t.inputs.validate(ctx, mainWorker, input)
}

// Admit is Validate for an input that a person wrote: it returns the input
// without its stray white space if the rules forbid that.
func (t *Tools) Admit(ctx context.Context, input []byte) ([]byte, error) {
	return t.inputs.admit(ctx, mainWorker, input)
}

// Solve returns the reference's answer to a valid input.
func (t *Tools) Solve(ctx context.Context, input []byte) ([]byte, error) {
	if !t.problem.HasReference() || t.problem.Interactive {
		err := errors.New("this problem has no reference that answers an input by itself")
		return nil, hint.Add(err, "name one with --ref FILE, or as reference in problem.yaml")
	}
	q := question{input: blob.Of(input), timeLimit: toolLimits().Time, fresh: true}
	answer, err := t.answers.reference.ask(ctx, mainWorker, q)
	if errors.Is(err, errTooSlow) {
		return nil, hint.Add(err, "it gets "+limit.FormatTime(q.timeLimit)+"; try a smaller --size")
	}
	return answer, err
}
