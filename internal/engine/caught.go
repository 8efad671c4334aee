package engine

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/text"
)

// A problem's program may catch an error, print it and exit with 0. That is no fault by itself, since many find the end of their input so.

// endOfInput matches the errors with which a program runs into the end of its input.
// Java's have other causes too, so they count only if their message or first frame is about reading text.
var endOfInput = text.Pattern(`EOF|StopIteration|ArgumentNull|NumberFormatException: .*null|` +
	`invalid literal .*''|values to unpack .*got 0|NoSuchElementException(: No line found)?\s*$|` +
	`(NoSuchElement|NullPointer)Exception.*(\n.*)?(Scanner|StringTokenizer|readLine|"String\.)`)

// errorName matches an error that was printed with no trace.
var errorName = text.Pattern(`(?m)^[\w.]+(Error|Exception)([:(]|\r?$)`)

// errorWords has a word of every error that the patterns match. A warm program may start a child in any language.
var errorWords = []string{"Error", "error", "Exception", "Traceback", "panic", "Assertion", "Precondition", "not found", "unexpected EOF", ":in "}

// mayShowError spares a warm run's debug output the patterns, which would take longer than the run.
func (x execution) mayShowError() bool {
	stderr := x.usage.Stderr
	return len(stderr) > 0 && (!x.warm || lang.ContainsAny(string(stderr), errorWords...))
}

// failedCheck matches the line that node's console.assert, an assertion under Mono or a sanitizer prints before the program carries on.
var failedCheck = text.Pattern(`(?m)^Assertion failed(?::|$)|DefaultTraceListener\.Fail |:\d+:\d+: runtime error: `)

func (x execution) showsTrace() bool {
	return x.mayShowError() && (lang.ShowsTrace(x.usage.Stderr) || failedCheck().Match(x.usage.Stderr))
}

func (x execution) showsError() bool {
	return x.showsTrace() || x.mayShowError() && errorName().Match(x.usage.Stderr)
}

// shownError says in a message what showsError has seen.
func (x execution) shownError() string {
	if x.showsTrace() {
		return "the trace of an error"
	}
	return "an error"
}

func (x execution) metEndOfInput() bool { return namesEndOfInput(string(x.usage.Stderr)) }

// inHandler is how Python joins the trace of an exception to that of one in its handler.
const inHandler = "During handling of the above exception"

var (
	// wantsEnd matches a validator's complaint that the input goes on.
	wantsEnd = text.Pattern(`(?i)\bexpect(?:ed|ing)? EOF|\bEOF (?:expected|not reached|not found)`)
	// failsInHandler has the error that ended a Python handler. An exception of another name, such as SystemExit, only leaves it.
	failsInHandler = text.Pattern(`(?ms).*` + inHandler + `.*^([\w.]*(?:Error|Exception)\b[^\n]*)`)
)

func namesEndOfInput(printed string) bool {
	if strings.Contains(printed, inHandler) { // the pattern is slow, and some programs print a trace in every run
		if match := failsInHandler().FindStringSubmatch(printed); match != nil {
			printed = match[1]
		}
	}
	printed = wantsEnd().ReplaceAllString(printed, "")
	if strings.Contains(printed, "AssertionError") { // a refusal may speak of EOF too, but seldom starts with it
		return strings.Contains(printed, "AssertionError: EOF")
	}
	return endOfInput().MatchString(printed)
}

// mayBeOtherError matches what a bug prints just as well: some of those errors, a handler that is left, and any EOF but Python's own.
var mayBeOtherError = text.Pattern(`StopIteration|NullPointerException.*"String\..*because "|During handling of the above|` +
	`(?m:\bEOF(?:$|[^\w ]| [^w]))`)

// doubtEndOfInput notes such an error once the program has also run without it. One that finds its end so would always print it.
func (p *program) doubtEndOfInput(x execution) {
	switch {
	case !x.showsError():
		p.ranWithNoError.Store(true)
	case x.metEndOfInput() && mayBeOtherError().Match(x.usage.Stderr):
		p.metDoubtfulEnd.Store(true)
	}
	if p.metDoubtfulEnd.Load() && p.ranWithNoError.Load() {
		p.notes.addf("the %s %s prints an error only for some inputs, and exits with 0; it may not have done its work on those", p.role, p.file.Path)
	}
}

// withoutEndOfInput leaves out the lines that only give the message of an end-of-input error.
func withoutEndOfInput(printed string) string {
	lines := slices.DeleteFunc(suspectLines(printed), func(line string) bool {
		isError := errorName().MatchString(line) || runtimeMessage().MatchString(line)
		return isError && namesEndOfInput(line)
	})
	return strings.Join(lines, "\n")
}

// hidesError reports whether a run has ended well after the trace of an error that the end of its input does not explain.
func (x execution) hidesError() bool { return x.exitedWith(0) && x.showsTrace() && !x.metEndOfInput() }

// isBlank is false for a file that cannot be read.
func isBlank(output blob.Blob) bool {
	const longestBlank = 1024
	if output.Size() > longestBlank {
		return false
	}
	data, err := output.Bytes()
	return err == nil && len(bytes.TrimSpace(data)) == 0
}

// checkEnding is for a new process of the reference that has ended well.
func (r *reference) checkEnding(p *program, x execution, input blob.Blob) error {
	if x.hidesError() && isBlank(x.output) { // it has crashed all the same
		return cutShort(p, x, input)
	}
	r.lookAtStderr(p, x)
	return nil
}

// lookAtStderr is for a run of the reference that has ended well.
func (r *reference) lookAtStderr(p *program, x execution) {
	if len(x.usage.Stderr) > 0 {
		r.writesStderr.Store(true)
		noteBrokenShellTest(p, x)
	}
	p.doubtEndOfInput(x)
	if x.showsError() && !x.metEndOfInput() {
		p.notes.addf("the reference %s prints an error for some inputs, but exits with 0, so its answers may be wrong", p.file.Path)
	}
}

func cutShort(p *program, x execution, input blob.Blob) error {
	fault := p.fault(x, &input)
	fault.What = "prints " + x.shownError() + ", and its answer stops short"
	return hint.Add(fault, "mend the reference, or stop it printing that error if it is harmless")
}

// answersWithError reports whether an answer has the message of an error that the reference may have caught.
func (r *reference) answersWithError(answer, input blob.Blob) bool {
	if r.problem.Reference == nil || answer.Size() > largestEvidence || !showsRuntimeMessage(bytesOf(answer), bytesOf(input)) {
		return false
	}
	p, err := r.program()
	return err == nil && showsRuntimeMessage(bytesOf(answer), p.file.Text) // "Division by zero" may be the answer
}

// checkAnswerIsWhole fails if the reference has caught an error, and printed nothing or only the start of what the solution has.
func (r *referee) checkAnswerIsWhole(ctx context.Context, worker int, e loadedTrial, f *Failure) error {
	if e.answer != nil && lang.ShowsTrace(bytesOf(*e.answer)) && !lang.ShowsTrace(bytesOf(f.Got)) && !lang.ShowsTrace(bytesOf(e.input)) {
		fault := r.answers.reference.fault("prints the trace of an error as its answer", &e.input)
		fault.Stderr = string(text.Head(bytesOf(*e.answer), largestEvidence))
		return hint.Add(fault, "mend the reference; the solution was not judged")
	}
	if e.answer != nil && r.answers.reference.answersWithError(*e.answer, e.input) {
		r.notes.addf("the reference's answer to a failing input reads like an error's message, so it may be the wrong one")
	}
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
	saysNothing := isBlank(*e.answer)
	stopsShort := saysNothing || !x.metEndOfInput() && r.checker.mayStopShort(&e.trial.Case, *e.answer, f.Got)
	switch {
	case x.showsError() && stopsShort:
		return cutShort(p, x, e.input)
	case x.showsError() || !saysNothing && showsRuntimeMessage(x.usage.Stderr, p.file.Text, bytesOf(e.input)):
		r.notes.addf("the reference %s prints an error on a failing input, so its answer may be the wrong one", p.file.Path)
	case saysNothing && len(x.usage.Stderr) > 0 && !p.wasQuoted.Swap(true):
		r.notes.addf("the reference %s gives no answer to a failing input, and prints on stderr: %s", p.file.Path, p.lastWords(x))
	}
	return nil
}
