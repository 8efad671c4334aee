package engine

import (
	"context"
	"fmt"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
)

// findIdleInteractor blames an interactor that has said nothing so far, if it accepts without listening either.
func findIdleInteractor(ctx context.Context, s *session) (fault, err error) {
	e := s.witnesses.unanswered
	if e == nil || s.witnesses.spoke || s.problem.Trusted || s.problem.Interactor.Kattis {
		return nil, nil
	}
	interactor, err := s.tools.programs.get(s.problem.Interactor, roleInteractor)
	if err != nil {
		return nil, err
	}
	request := interactorRequest(s.problem.Interactor, *e)
	request.Input = blob.Of([]byte("1\n"))
	request.Time = probeTime
	x, ignores, err := ignoresInput(ctx, interactor, request)
	if !ignores || x.output.Size() > 0 || len(x.readBack) > 0 {
		return nil, err
	}
	idle := &Fault{Role: roleInteractor, Path: interactor.file.Path, What: "ends without a word, and reads none of the solution's"}
	return hint.Add(idle, "see that it calls its main function, and talks through standard input and output"), nil
}

// noteIdleValidator says so if a validator has not read the generated input on which the solution fails, which may then be illegal.
// That is no fault, since a problem may allow any input.
func noteIdleValidator(ctx context.Context, s *session) error {
	f := s.result.Failure
	if f == nil || f.Kind != problem.Generated || f.Input.Size() > largestWarmInput || s.problem.Trusted {
		return nil
	}
	for _, spec := range s.problem.Validator.All() {
		validator, err := s.tools.programs.get(spec, roleValidator)
		if err != nil {
			return err
		}
		_, ignores, err := ignoresInput(ctx, validator, machine.Request{Input: f.Input, Files: spec.Files, Time: probeTime})
		if err != nil {
			return err
		}
		if ignores {
			s.notes.add(Note{
				Text:  fmt.Sprintf("the validator %s accepts an input without reading any of it, so the failing one may be illegal", validator.file.Path),
				Hints: []string{"see that it calls its main function, and reads standard input"},
			})
		}
	}
	return nil
}
