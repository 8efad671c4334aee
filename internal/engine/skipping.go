package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
)

// A brute force may give up on a large input and end well, as by `if n > 20: exit()`. But an empty answer may also be right.
// Where nothing tells the two apart, the reference gets the blame, since that accuses no correct solution.

// doubtEmptyAnswer withdraws a failure and blames the reference, if that is silent on large inputs alone.
// The failure has been shrunk, so it shows how small an input gets no answer. original is as it was found, or nil.
func doubtEmptyAnswer(ctx context.Context, s *session, original *Failure) error {
	f := s.result.Failure
	if original == nil || original.Draw == nil || !mayBeSkipped(s.problem, f) || failsOnSmallest(ctx, s) {
		return nil
	}
	const advice = "if it is only meant for small inputs, keep to those with --size, a narrower format or another generator"
	reference := s.tools.answers.reference
	if skipsLargeInputs(ctx, s, *original.Draw) {
		s.result.Failure = nil
		fault := hint.Add(reference.fault("prints nothing for large inputs", &f.Input), advice)
		return hint.Add(fault, "if the empty answer is right, the solution is wrong here; a sample with such an answer tells the judge so")
	}
	if p, err := reference.program(); err == nil && !p.wasQuoted.Load() {
		s.notes.add(Note{Text: fmt.Sprintf("the reference %s gives no answer to a failing input", p.file.Path), Hints: []string{advice}})
	}
	return nil
}

// mayBeSkipped reports whether a failure is on an empty answer of the reference's, which no sample has, to an input that is not tiny.
func mayBeSkipped(p *problem.Problem, f *Failure) bool {
	if p.Reference == nil || p.Trusted || p.Interactor != nil {
		return false
	}
	restsOnEmptyAnswer := f.Verdict.RestsOnAnswer() && f.Expected != nil && isBlank(*f.Expected)
	if !restsOnEmptyAnswer || isTiny(bytesOf(f.Input)) {
		return false
	}
	return !slices.ContainsFunc(p.Samples(), func(c problem.Case) bool { return c.Answer != nil && isBlank(*c.Answer) })
}

// isTiny reports whether an input has so few words, and such small numbers, that no brute force would give up on it.
func isTiny(input []byte) bool {
	const mostWords, longestWord, largestNumber = 8, 5, 3
	words := bytes.Fields(input)
	isLarge := func(word []byte) bool {
		number, err := strconv.Atoi(string(word))
		return len(word) > longestWord || err == nil && number > largestNumber
	}
	return len(words) <= mostWords && !slices.ContainsFunc(words, isLarge)
}

// failsOnSmallest reports whether only the solution has an answer to the smallest input of a format, which nothing skips.
func failsOnSmallest(ctx context.Context, s *session) bool {
	family := s.problem.Plan.Smallest
	if family == "" {
		return false
	}
	e, err := s.referee.prepare(ctx, mainWorker, generatedTrial(problem.Draw{Family: family, Size: problem.Min()}))
	return err == nil && whoSpeaks(ctx, s, e) == onlySolution
}

// skipsLargeInputs reports whether the solution has an answer, and the reference none, to most of some inputs as large as a failing one.
func skipsLargeInputs(ctx context.Context, s *session, failing problem.Draw) bool {
	large, err := largeTrials(ctx, s, failing)
	noteSecondLook(ctx, s, err)
	skipped := 0
	for _, e := range large {
		switch whoSpeaks(ctx, s, e) {
		case neither: // one that skips is not too slow, and does not agree with the solution
			return false
		case onlySolution:
			skipped++
		}
	}
	return 2*skipped > len(large)
}

// speaker is the program that has an answer to an input.
type speaker int

const (
	neither speaker = iota // each has printed nothing, or has not ended well
	theReference
	onlySolution
)

func whoSpeaks(ctx context.Context, s *session, e loadedTrial) speaker {
	answer, err := s.tools.answers.expected(ctx, mainWorker, e.trial, e.input)
	if err != nil || answer == nil {
		noteSecondLook(ctx, s, err)
		return neither
	}
	if !isBlank(*answer) {
		return theReference
	}
	x, err := s.referee.solution.runCold(ctx, mainWorker, solutionRequest(e.trial.Case, e.input))
	if err != nil || !x.verdict.Accepted() || isBlank(x.output) {
		noteSecondLook(ctx, s, err)
		return neither
	}
	return onlySolution
}

// largeTrials makes inputs with the largest counts of a draw, or one more, and with any values.
// Of a generator's it keeps the longer half, since that chooses its own sizes.
func largeTrials(ctx context.Context, s *session, failing problem.Draw) ([]loadedTrial, error) {
	family, err := s.problem.Family(failing.Family)
	if err != nil {
		return nil, err
	}
	if family.Program == nil {
		failing.Family = plainFamily // others may keep to small values
	}
	var trials []loadedTrial
	for seed := range uint64(enoughToTell) {
		draw := failing
		draw.Seed = seed + 1
		draw.Size = problem.Exactly(failing.Size.Cap)
		if seed%2 == 1 && draw.Size.Cap < s.problem.Plan.Most {
			draw.Size.Cap++
		}
		e, err := s.referee.prepare(ctx, mainWorker, generatedTrial(draw))
		if _, isDiscard := errors.AsType[*discard](err); isDiscard {
			continue
		}
		if err != nil {
			return nil, err
		}
		trials = append(trials, e)
	}
	if family.Program == nil {
		return trials, nil
	}
	slices.SortStableFunc(trials, func(a, b loadedTrial) int { return cmp.Compare(a.input.Size(), b.input.Size()) })
	return trials[len(trials)/2:], nil
}
