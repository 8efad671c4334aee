package engine

import (
	"bytes"
	"context"
	"regexp"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/machine"
)

// A reference may catch an error, print it and exit with 0. That is no fault by itself, since many find the end of their input so.

// endOfInput matches the errors with which a program runs into the end of its input.
// Java's have other causes too, so they count only if their message or first frame is about reading text.
var endOfInput = regexp.MustCompile(`EOF|StopIteration|ArgumentNull|NumberFormatException: .*null|` +
	`invalid literal .*''|values to unpack .*got 0|NoSuchElementException(: No line found)?\s*$|` +
	`(NoSuchElement|NullPointer)Exception.*(\n.*)?(Scanner|StringTokenizer|readLine|"String\.)`)

// errorName matches an error that was printed with no trace.
var errorName = regexp.MustCompile(`(?m)^[\w.]+(Error|Exception)([:(]|\r?$)`)

func showsError(stderr []byte) bool { return lang.ShowsTrace(stderr) || errorName.Match(stderr) }

func isBlank(output blob.Blob) bool {
	const longestBlank = 1024
	return output.Size() <= longestBlank && len(bytes.TrimSpace(bytesOf(output))) == 0
}

// lookAtStderr is for a run of the reference that has ended well.
func (r *reference) lookAtStderr(p *program, x execution) {
	stderr := x.usage.Stderr
	if len(stderr) == 0 {
		return
	}
	r.writesStderr.Store(true)
	if showsError(stderr) && !endOfInput.Match(stderr) {
		p.notes.addf("the reference %s prints an error for some inputs, but exits with 0, so its answers may be wrong", p.file.Path)
	}
}

func cutShort(p *program, x execution, input blob.Blob) error {
	fault := p.fault(x, &input)
	fault.What = "prints the trace of an error, and its answer stops short"
	if !lang.ShowsTrace(x.usage.Stderr) {
		fault.What = "prints an error, and its answer stops short"
	}
	return hint.Add(fault, "mend the reference, or stop it printing that error if it is harmless")
}

// checkAnswerIsWhole fails if the reference has caught an error, and printed nothing or only the start of what the solution has.
func (r *referee) checkAnswerIsWhole(ctx context.Context, worker int, e loadedTrial, f *Failure) error {
	if e.answer == nil || !r.answers.reference.writesStderr.Load() {
		return nil
	}
	p, err := r.answers.reference.program()
	if err != nil {
		return err
	}
	x, err := p.runCold(ctx, worker, machine.Request{Input: e.input})
	if err != nil {
		return err
	}
	stderr := x.usage.Stderr
	saysNothing := isBlank(*e.answer)
	stopsShort := saysNothing || !endOfInput.Match(stderr) && r.checker.mayStopShort(&e.trial.Case, *e.answer, f.Got)
	switch {
	case showsError(stderr) && stopsShort:
		return cutShort(p, x, e.input)
	case showsError(stderr):
		r.notes.addf("the reference %s prints an error on a failing input, so its answer may be the wrong one", p.file.Path)
	case saysNothing && len(stderr) > 0 && !r.answers.reference.wasQuoted.Swap(true):
		r.notes.addf("the reference %s gives no answer to a failing input, and prints on stderr: %s", p.file.Path, p.lastWords(x))
	}
	return nil
}
