package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/text"
)

// Inference takes a crash for a sign that an input is illegal. It may also be a bug, which then hides legal inputs.

const mendIfLegal = "if that input is legal, mend the program, since inputs like it are not tried"

// noteBarred quotes the crash that has kept a format narrow, since it may be a bug of the reference. input may be nil.
func (t *Tools) noteBarred(ctx context.Context, input []byte) {
	if input == nil {
		return
	}
	_, err := t.answers.reference.ask(ctx, mainWorker, question{input: blob.Of(input), timeLimit: time.Second})
	if crash, crashed := errors.AsType[*Fault](err); crashed && crash.crash {
		t.notes.add(Note{
			Text:  fmt.Sprintf("the format is no wider, since the reference %s crashes %s", crash.Path, crash.example()),
			Hints: []string{mendIfLegal},
		})
	}
}

// accident matches the errors that no validator raises on purpose.
var accident = text.Pattern(`\b(?:Index|Key|ZeroDivision|Attribute|Overflow|NoMethod)Error|(?:OutOfBounds|IndexOutOfRange|NullPointer|NullReference)Exception|` +
	`index out of (?:range \[|bounds: )|_M_range_check|::(?:at|substr)\b|nil pointer|divide by zero`)

// checkRefusals asks a new process why the validator refused the inputs that set a format's bounds, since a warm run does not say.
func (t *Tools) checkRefusals(ctx context.Context, inputs [][]byte) error {
	hasNoted := false
	for _, input := range inputs {
		err := t.inputs.validate(ctx, mainWorker, input)
		var said string
		if refusal, isRefused := errors.AsType[*Invalid](err); isRefused && accident().MatchString(refusal.Error()) {
			said = firstLine(refusal)
		}
		if crash, isFault := errors.AsType[*Fault](err); isFault && crash.crash {
			if crash.isBug && !t.problem.Trusted {
				return err
			}
			said = crash.cause()
		}
		if said != "" && !hasNoted {
			t.notes.add(Note{
				Text:  fmt.Sprintf("a bound may be too narrow, since it comes from an error of the validator on %q: %s", excerpt(input), said),
				Hints: []string{mendIfLegal},
			})
			hasNoted = true
		}
	}
	return nil
}
