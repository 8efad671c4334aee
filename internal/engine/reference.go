package engine

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/diagnose"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/verdict"
)

// errTooSlow means that the reference gave no answer within its time or memory.
var errTooSlow = errors.New("the reference is too slow for this input")

// errTooBig is errTooSlow for a reference that lacked memory.
var errTooBig = fmt.Errorf("%w: it runs out of memory", errTooSlow)

// tooDeep means that the reference ran out of stack, as a recursive brute force does on a large input.
type tooDeep struct {
	crash *Fault
	hints []string
}

func (e *tooDeep) Error() string { return e.crash.Error() }
func (e *tooDeep) Unwrap() error { return e.crash }

// beyondReference reports whether an error only means that the input is too large for the reference.
func beyondReference(err error) bool {
	_, overflowed := errors.AsType[*tooDeep](err)
	return overflowed || errors.Is(err, errTooSlow)
}

// reference is the solution that a problem trusts: a Go function or a program.
type reference struct {
	problem  *problem.Problem
	programs *programs
	memory   *answerMemory

	overflow     atomic.Pointer[tooDeep] // the last time that it ran out of stack
	lackedMemory atomic.Bool
	wasAsked     atomic.Bool // as a program, which may have been answered from memory
	hasRun       atomic.Bool
	writesStderr atomic.Bool // it has done so, and ended well
}

// question is one input for the reference.
type question struct {
	input     blob.Blob
	timeLimit time.Duration // of CPU time
	fresh     bool          // take neither a warm run nor a remembered answer
	cold      bool          // take no warm run
	remember  bool          // the input will come again in later runs
}

// ask returns the reference's answer, an error that is beyondReference, or a *Fault if it crashes.
func (r *reference) ask(ctx context.Context, worker int, q question) ([]byte, error) {
	if r.problem.Reference == nil {
		input, err := q.input.Bytes()
		if err != nil {
			return nil, err
		}
		return r.problem.Solve(input), nil
	}
	p, err := r.program()
	if err != nil {
		return nil, err
	}
	r.wasAsked.Store(true)
	if known, isKnown := r.memory.recall(p, q); isKnown && !q.fresh {
		p.doubtEndOfInput(execution{}) // only an answer that came with no error is kept
		return known, nil
	}

	x, err := r.run(ctx, worker, q)
	if err != nil {
		return nil, err
	}
	answer, err := x.output.Bytes()
	if err == nil && !x.warm && !x.showsError() { // a later run has to see the error too
		r.memory.keep(p, q, answer)
	}
	return answer, err
}

func (r *reference) program() (*program, error) {
	return r.programs.get(r.problem.Reference, roleReference)
}

// run returns a run of the reference program that ended well. It is warm if it
// may be, but only a new process can show that the reference fails.
func (r *reference) run(ctx context.Context, worker int, q question) (execution, error) {
	p, err := r.program()
	if err != nil {
		return execution{}, err
	}
	r.hasRun.Store(true)
	var warm execution
	ranWarm := false
	if !q.fresh && !q.cold {
		warm, ranWarm = p.runWarm(ctx, worker, machine.Request{Input: q.input, Time: q.timeLimit})
	}
	// With no answer, it may have met an error, or a thread may have died in a way that only a new process shows.
	printed := warm.output.Size() > 0 && !(warm.hidesError() && isBlank(warm.output))
	if ranWarm && warm.verdict.Accepted() && printed && !p.dueForColdCheck() {
		r.lookAtStderr(p, warm)
		return warm, nil
	}

	cold, err := r.runCold(ctx, worker, p, q)
	if err != nil || !ranWarm {
		return cold, err
	}
	if !warm.verdict.Accepted() {
		p.goCold("it crashed warm and not in a new process")
	} else if !sameOutput(warm.output, cold.output) {
		p.goCold(gaveTwoAnswers)
	}
	return cold, nil
}

const gaveTwoAnswers = "it gave two answers to one input"

func (r *reference) runCold(ctx context.Context, worker int, p *program, q question) (execution, error) {
	request := machine.Request{Input: q.input, Time: q.timeLimit}
	x, err := p.runCold(ctx, worker, request)
	if err == nil && x.usage.Stop == run.StopWall { // it stalled, which says nothing of its speed
		x, err = p.runCold(ctx, worker, request)
	}
	if err != nil {
		return x, err
	}
	if x.verdict.Accepted() {
		return x, r.checkEnding(p, x, q.input)
	}
	if x.verdict == verdict.MLE {
		r.lackedMemory.Store(true)
		return x, errTooBig
	}
	if x.verdict.OutOfTimeOrMemory() {
		return x, errTooSlow
	}

	crash := p.fault(x, &q.input)
	if !p.diedOf(x, lang.StackOverflow) {
		return x, crash
	}
	overflow := &tooDeep{crash: crash, hints: diagnose.Hints(p.evidence(x))}
	r.overflow.Store(overflow)
	return x, overflow
}

// shortfall says why some inputs were beyond the reference, with advice if there is any.
func (r *reference) shortfall() (what string, hints []string) {
	if overflow := r.overflow.Load(); overflow != nil {
		return "runs out of stack", overflow.hints
	}
	if r.lackedMemory.Load() {
		return "runs out of memory", nil
	}
	return "is too slow", nil
}

// fault blames the reference program. input may be nil.
func (r *reference) fault(what string, input *blob.Blob) *Fault {
	return &Fault{Role: roleReference, Path: r.programs.dir.Short(r.problem.Reference.Path), What: what, Input: input}
}
