package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/judge/judge/internal/format"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/infer"
	"github.com/judge/judge/internal/problem"
)

// Guess works out the problem's input format from its samples, its statement and its programs.
func (t *Tools) Guess(ctx context.Context) (problem.Guess, error) {
	if t.problem.Interactive {
		err := errors.New("the samples of an interactive problem are dialogues, so they do not show its input")
		return problem.Guess{}, hint.Add(err, "write the interactor's input as an --input-format")
	}
	t.emit(Progress{Stage: Inferring})
	evidence, err := t.evidence(ctx)
	if err != nil {
		return problem.Guess{}, err
	}
	if len(evidence.Samples) == 0 && len(evidence.Others) > 0 {
		evidence.Samples = []infer.Sample{{Place: "the generator's input", Input: evidence.Others[0]}}
	}
	inferred, err := infer.Infer(ctx, evidence)
	if err != nil {
		return problem.Guess{}, err
	}

	if err := t.checkRefusals(ctx, inferred.PastLimits); err != nil {
		return problem.Guess{}, err
	}
	t.noteBarred(ctx, inferred.Barred)

	guess := problem.Guess{Format: inferred.Format, Assumptions: inferred.Assumptions, Legal: problem.Assumed}
	if t.problem.Validator != nil && !t.problem.Validator.Partial {
		guess.Legal = problem.Checked
	} else if inferred.Stated {
		guess.Legal = problem.Stated
	}
	return guess, nil
}

func (t *Tools) adopt(guess problem.Guess) error {
	parsed, err := format.Parse(guess.Format)
	if err != nil {
		return fmt.Errorf("the inferred format: %w", err)
	}
	t.problem.LayGuess(parsed, guess)
	t.emit(Inferred{Guess: guess})
	return nil
}

// mayInfer is false for an interactive problem, whose samples are dialogues.
func mayInfer(p *problem.Problem) bool {
	return !p.HasFormat() && !p.Interactive && (len(p.Samples()) > 0 || p.CanGenerate() || p.Statement != nil)
}

// InferIfNeeded gives an inferred format to a problem that cannot generate inputs.
func (t *Tools) InferIfNeeded(ctx context.Context) error {
	if t.problem.CanGenerate() || !mayInfer(t.problem) {
		return nil
	}
	guess, err := t.Guess(ctx)
	if err != nil {
		return err
	}
	// A reference lays its output out as it likes, and only some sites mind that.
	t.problem.CompareTokensByDefault()
	return t.adopt(guess)
}

// hasHiddenLimits reports whether a package's validator may know larger limits than its generators, which often make only small inputs.
func hasHiddenLimits(p *problem.Problem) bool {
	return p.CanGenerate() && p.Trusted && p.Validator != nil && mayInfer(p)
}

func (t *Tools) inferForSearch(ctx context.Context) error {
	if hasHiddenLimits(t.problem) {
		return t.inferIfCertain(ctx)
	}
	return t.InferIfNeeded(ctx)
}

// inferForScale also reads the statement of a problem that has only generators, since those choose their own sizes.
func (t *Tools) inferForScale(ctx context.Context) error {
	p := t.problem
	if !p.CanGenerate() || p.Statement == nil || !mayInfer(p) || hasHiddenLimits(p) {
		return t.inferForSearch(ctx)
	}
	guess, err := t.Guess(ctx)
	if err != nil {
		return err
	}
	return t.adopt(guess)
}

// infersForTest reports whether a test may get inputs from an inferred format.
// It takes none that rest on a guess.
func infersForTest(task *Task) bool {
	p := task.Problem
	isValidated := p.Validator != nil && !p.Validator.Partial
	lacksInputs := !p.CanGenerate() && mayInfer(p) && (isValidated || p.Statement != nil)
	return !task.InPackage && (lacksInputs || hasHiddenLimits(p))
}

// inferIfCertain adopts a format only if its inputs are checked or stated.
// There is something to judge with already, so a failure is only a note, unless it is a fault of the user's own validator.
func (t *Tools) inferIfCertain(ctx context.Context) error {
	guess, err := t.Guess(ctx)
	fault, isFault := errors.AsType[*Fault](err)
	isOwnValidators := isFault && fault.Role == roleValidator && !t.problem.Trusted
	if err != nil && ctx.Err() == nil && !isOwnValidators {
		t.notes.addf("no input format was worked out: %v", err)
		return nil
	}
	if err != nil {
		return err
	}
	if guess.Legal == problem.Assumed {
		t.notes.addf("no inputs were generated, since their format would be a guess; judge infer shows what it assumes")
		return nil
	}
	return t.adopt(guess)
}

// statedFormat is the format whose every bound is in the statement, or nil.
// If nothing has been inferred, as in a quick test, it goes by the statement and the samples, and starts no program.
func statedFormat(ctx context.Context, p *problem.Problem) *format.Format {
	text := ""
	if p.Legality() == problem.Stated {
		text = p.Guess.Format
	} else if p.Guess == nil && p.Statement != nil && p.Validator == nil && !p.CanGenerate() && mayInfer(p) {
		text = formatFromStatement(ctx, p)
	}
	if text == "" {
		return nil
	}
	parsed, _ := format.Parse(text) // inference has parsed it already
	return parsed
}

// formatFromStatement returns "" for a guess or an error, since it serves only a warning.
func formatFromStatement(ctx context.Context, p *problem.Problem) string {
	evidence := infer.Evidence{Statement: p.Statement}
	if err := addWrittenInputs(&evidence, p); err != nil {
		return ""
	}
	inferred, err := infer.Infer(ctx, evidence)
	if err != nil || !inferred.Stated {
		return ""
	}
	return inferred.Format
}
