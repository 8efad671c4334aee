package engine

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/judge/judge/internal/diagnose"
	"github.com/judge/judge/internal/lang"
)

// A validator that crashes looks like one that refuses, and would hide the inputs that it crashes on.

// refusals records how a validator has refused a format's inputs. It is safe for concurrent use.
type refusals struct {
	mu       sync.Mutex
	byEnding map[string]int  // how many warm runs ended in each way
	noted    map[string]bool // by Invalid.crash
}

func newRefusals() *refusals { return &refusals{byEnding: map[string]int{}, noted: map[string]bool{}} }

// deserveLook counts a warm refusal. It is true for the first ones with each ending, and a share of the rest.
func (r *refusals) deserveLook(ending string) bool {
	const first, thenEvery = 10, 16
	r.mu.Lock()
	defer r.mu.Unlock()
	r.byEnding[ending]++
	count := r.byEnding[ending]
	return count <= first || count%thenEvery == 0
}

func (r *refusals) isFirst(crash string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	wasNoted := r.noted[crash]
	r.noted[crash] = true
	return !wasNoted
}

// lookIntoRefusal notes each kind of refusal once. It asks a new process for the whole reason.
func (in *inputs) lookIntoRefusal(ctx context.Context, worker int, input []byte, refusal *Invalid) error {
	if errors.Is(refusal, errRefused) {
		if !in.refusals.deserveLook(refusal.warmEnding) {
			return nil
		}
		err := in.validate(ctx, worker, input)
		var isRefused bool
		if refusal, isRefused = errors.AsType[*Invalid](err); !isRefused {
			return err
		}
	}
	if !in.refusals.isFirst(refusal.crash) {
		return nil
	}
	if refusal.crash == "" {
		in.programs.notes.addf("inputs that the validator refuses were skipped, as when %s", firstLine(refusal))
		return nil
	}
	in.programs.notes.add(Note{
		Text:  "inputs on which the validator ends with an error were skipped, as when " + firstLine(refusal),
		Hints: []string{"if that error is a bug, it hides legal inputs from the search; one such input is " + strconv.Quote(excerpt(input))},
	})
	return nil
}

// endingOf tells warm refusals apart, roughly and at little cost.
func endingOf(x execution) string {
	return fmt.Sprint(x.usage.Exit, x.usage.Signal, string(errorName().Find(x.usage.Stderr)))
}

// kindOfCrash is "" for a validator that ends in no error, or in a failed assertion.
func kindOfCrash(validator *program, x execution) string {
	cause := diagnose.Cause(validator.evidence(x))
	if cause == nil || lang.Reason(cause.Reason) == lang.Assertion || lang.Reason(cause.Reason) == lang.Abort {
		return ""
	}
	if lang.Reason(cause.Reason) != lang.Exception {
		return cause.Reason
	}
	name, _, hasName := strings.Cut(cause.Message, ":")
	if !hasName || strings.Contains(name, " ") { // the rest of a message may differ with each input
		return cause.Reason
	}
	return name
}
