package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
)

// A brute force may give up on a large input and end well, as by `if n > 20: exit()`. But an empty answer may also be right.

// findSkippingReference blames a reference whose empty answer has failed the solution, if the two differ in that way on every large input.
func findSkippingReference(ctx context.Context, s *session) (fault, err error) {
	f := s.result.Failure
	if !mayBeSkipped(s.problem, f) {
		return nil, nil
	}
	reference := s.tools.answers.reference
	advice := "if it is only meant for small inputs, keep to those with --size, a narrower format or another generator"
	skipsAll, err := skipsLargeInputs(ctx, s, f.Draw.Family)
	if skipsAll {
		return hint.Add(reference.fault("prints nothing for large inputs", &f.Input), advice), nil
	}
	if !reference.wasQuoted.Load() {
		path := s.tools.programs.dir.Short(s.problem.Reference.Path)
		s.notes.add(Note{Text: fmt.Sprintf("the reference %s gives no answer to a failing input", path), Hints: []string{advice}})
	}
	return nil, err
}

// mayBeSkipped reports whether a failure is on an empty answer of the reference's, which no sample has, to an input larger than theirs.
func mayBeSkipped(p *problem.Problem, f *Failure) bool {
	if f == nil || f.Draw == nil || p.Reference == nil || p.Trusted || p.Interactor != nil {
		return false
	}
	if !f.restsOnEmptyAnswer() {
		return false
	}
	return !slices.ContainsFunc(p.Samples(), func(c problem.Case) bool {
		return c.Answer != nil && (isBlank(*c.Answer) || c.Input.Size() > f.Input.Size())
	})
}

func (f *Failure) restsOnEmptyAnswer() bool {
	return f.Verdict.RestsOnAnswer() && f.Expected != nil && isBlank(*f.Expected)
}

// skipsLargeInputs tries the longer half of some inputs of full size, since a generator chooses its own sizes.
func skipsLargeInputs(ctx context.Context, s *session, family string) (bool, error) {
	lengths := map[problem.Draw]int{}
	var draws []problem.Draw
	for seed := range uint64(enoughToTell) {
		draw := problem.Draw{Family: family, Size: problem.Max(), Seed: seed + 1}
		input, err := s.tools.inputs.generate(ctx, mainWorker, draw)
		if _, isDiscard := errors.AsType[*discard](err); isDiscard {
			continue
		}
		if err != nil {
			return false, err
		}
		lengths[draw] = len(input)
		draws = append(draws, draw)
	}
	slices.SortStableFunc(draws, func(a, b problem.Draw) int { return cmp.Compare(lengths[a], lengths[b]) })

	for _, draw := range draws[len(draws)/2:] {
		e, err := s.referee.prepare(ctx, mainWorker, generatedTrial(draw))
		if err != nil {
			return false, err
		}
		e.answer, err = s.tools.answers.expected(ctx, mainWorker, e.trial, e.input)
		if err != nil || e.answer == nil || !isBlank(*e.answer) {
			return false, err
		}
		x, err := s.referee.solution.runCold(ctx, mainWorker, solutionRequest(e.trial.Case, e.input))
		if err != nil || x.verdict.Accepted() && isBlank(x.output) {
			return false, err
		}
	}
	return len(draws) > 0, nil
}
