package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
)

// This file holds a reference to the written answers, before it is trusted with any other.

// auditAnswer fails if the reference and a case's written answer disagree.
func (v *vetter) auditAnswer(ctx context.Context, c problem.Case) error {
	input, err := c.Input.Load()
	if err != nil {
		return err
	}
	q := question{input: input, timeLimit: time.Second, remember: true}
	answer, ruled, err := v.compareWith(ctx, v.tools.answers.reference, c, q)
	if err == nil && !ruled.verdict.Accepted() { // only a new process can contradict a case
		q.fresh = true
		answer, ruled, err = v.compareWith(ctx, v.tools.answers.reference, c, q)
	}
	if beyondReference(err) || v.excusesCrash(c, err) {
		return nil
	}
	if err != nil {
		return err
	}
	if ruled.verdict.Accepted() || v.agreesAsFound(ctx, c, q.input, answer) || v.agreesOnAnotherReading(ctx, c) {
		v.hasAgreed = true
		return nil
	}

	written, err := c.Answer.Slice(0, excerptBytes)
	if err != nil {
		return err
	}
	if v.tools.checker.programFor(&c) != nil && sameOutput(check.Forgive(*c.Answer), check.Forgive(blob.Of(answer))) {
		return hint.Add(v.tools.checker.refusalOfAnswer(&c, input, ruled), mendCheckerOrCase)
	}
	p := v.tools.problem
	if p.Reference == nil || p.Trusted || c.Loose {
		cause := fmt.Sprintf("its output is %q, but the right answer is %q", excerpt(written), excerpt(answer))
		return misfit(c, cause, "correct the output or leave it out")
	}
	what := fmt.Sprintf("contradicts case %q (%s): it prints %q, and the case says %q", c.Name, c.Place, excerpt(answer), excerpt(written))
	err = hint.Add(v.tools.answers.reference.fault(joinReason(what, ruled.reason), &input), "mend whichever is wrong; the solution was not judged")
	if p.Checker == nil {
		err = hint.Add(err, "if both are right, the problem needs a --checker")
	}
	return err
}

// excusesCrash lets a brute force refuse a case that it does not have to answer. If that case is no longer
// than one that it has to, the excuse holds only once the reference has agreed with another.
func (v *vetter) excusesCrash(c problem.Case, err error) bool {
	fault, failed := errors.AsType[*Fault](err)
	if !failed || fault.Role != roleReference || v.toAnswer == nil {
		return false
	}
	isAsLong := func(needed problem.Case) bool { return needed.Draw != nil || needed.Input.Size() >= c.Input.Size() }
	if v.doubtedCrash == nil && slices.ContainsFunc(v.toAnswer, isAsLong) {
		v.doubtedCrash = err
	}
	if v.crashNote == "" {
		cause := cmp.Or(lastLine(fault.Stderr), fault.What)
		v.crashNote = fmt.Sprintf("the reference %s crashes on case %s (%s), which has a written answer", fault.Path, c.Name, cause)
	}
	return true
}

// settleCrashes is for when every case has been audited.
func (v *vetter) settleCrashes() error {
	if v.doubtedCrash != nil && !v.hasAgreed {
		return v.doubtedCrash
	}
	if v.crashNote != "" {
		v.tools.notes.add(Note{Text: v.crashNote})
	}
	return nil
}

// agreesAsFound lets the reference differ from a written answer, if it has to answer only found cases whose checkers allow that.
func (v *vetter) agreesAsFound(ctx context.Context, c problem.Case, input blob.Blob, answer []byte) bool {
	for _, needed := range v.toAnswer {
		if needed.Rule == nil && needed.Checker == nil {
			return false
		}
		ruled, err := v.tools.checker.check(ctx, mainWorker, &needed, comparison{input: input, answer: *c.Answer, output: blob.Of(answer)})
		if err != nil || !ruled.verdict.Accepted() {
			return false
		}
	}
	return v.toAnswer != nil
}

// agreesOnAnotherReading keeps a guess at the encoding of a case's files from being held against the reference.
func (v *vetter) agreesOnAnotherReading(ctx context.Context, c problem.Case) bool {
	return slices.ContainsFunc(trial{Case: c}.readings(), func(reading trial) bool {
		q := question{input: reading.Input, timeLimit: time.Second, fresh: true}
		_, ruled, _ := v.compareWith(ctx, v.tools.answers.reference, reading.Case, q)
		return ruled.verdict.Accepted()
	})
}

func (v *vetter) compareWith(ctx context.Context, r *reference, c problem.Case, q question) (answer []byte, ruled ruling, err error) {
	answer, err = r.ask(ctx, mainWorker, q)
	if err != nil {
		return nil, ruling{}, err
	}
	ruled, err = v.tools.checker.check(ctx, mainWorker, &c, comparison{input: q.input, answer: *c.Answer, output: blob.Of(answer)})
	return answer, ruled, err
}
