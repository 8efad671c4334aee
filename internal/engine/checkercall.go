package engine

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// checkerCall runs one checker program for one case, as often as it takes to be sure what it means.
type checkerCall struct {
	program *program
	spec    *problem.Program
	args    []string
	worker  int
}

// request follows the checker's convention, and puts its own arguments last.
func (call checkerCall) request(c comparison) machine.Request {
	request := machine.Request{
		Args:  []string{inputFile, outputFile, answerFile},
		Files: map[string]blob.Blob{inputFile: c.input, outputFile: c.output, answerFile: c.answer},
	}
	switch {
	case call.spec.Kattis:
		request = machine.Request{
			Input:    c.output,
			Args:     []string{inputFile, answerFile, feedbackDir},
			Files:    map[string]blob.Blob{inputFile: c.input, answerFile: c.answer, feedbackDir: {}},
			ReadBack: messageFile,
			ErrorLog: errorFile,
		}
	case call.spec.Cph:
		request = machine.Request{Args: []string{inputFile, outputFile}, Files: map[string]blob.Blob{inputFile: c.input, outputFile: c.output}}
	}
	request.Args = slices.Concat(request.Args, call.args)
	return request
}

func (call checkerCall) run(ctx context.Context, c comparison) (execution, error) {
	return call.program.runCold(ctx, call.worker, call.request(c))
}

func (call checkerCall) accepted(x execution) bool { return x.exitedWith(acceptingExit(call.spec)) }

func (call checkerCall) rule(ctx context.Context, c comparison) (ruling, error) {
	if ruled, isSettled := call.ruleWarm(ctx, c); isSettled {
		return ruled, nil
	}
	x, err := call.run(ctx, c)
	if err != nil {
		return ruling{}, err
	}
	if err := call.blindShellTest(ctx, c, x); err != nil {
		return ruling{}, err
	}
	fault := falseAcceptance(call.program, call.spec, x, c.input)
	if fault == nil {
		call.noteTrouble(c, x)
		return readRuling(call.program, call.spec, x, c.input)
	}

	// Its words are no verdict if it says them of the answer too, as when it echoes an output.
	c.output = c.answer
	x, err = call.run(ctx, c)
	if err != nil {
		return ruling{}, err
	}
	if falseAcceptance(call.program, call.spec, x, c.input) == nil {
		return ruling{}, fault
	}
	return call.ruleDespiteWords(ctx, c, x)
}

// ruleDespiteWords accepts for a checker that complains of the answer itself. An error of its own may have come before its check.
func (call checkerCall) ruleDespiteWords(ctx context.Context, c comparison, x execution) (ruling, error) {
	p := call.program
	ruled := ruling{verdict: verdict.AC}
	words := complaints(x)
	hasOwnComplaint := words != "" && !isEcho(words, c)
	if hasOwnComplaint || swallowedError(p, call.spec, x, c.input) != nil {
		quoted := cmp.Or(lastLine(p.built.Restore(words)), p.lastWords(x))
		p.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s prints an error even for the answer itself, and accepts: %s", p.file.Path, quoted),
			Hints: []string{"unless that error is harmless, the outputs of such inputs were not checked"},
		})
		var err error
		ruled.unchecked, err = call.acceptsAbsurdity(ctx, c)
		if err != nil {
			return ruling{}, err
		}
	}
	p.usualComplaint.Store(&complaint{words: words, means: ruled})
	return ruled, nil
}

// complaint is what a checker has said of the answer itself, though it reads like a refusal.
type complaint struct {
	words string
	means ruling
}

// outputIsAnswer is for a warm run, whose output and answer are in memory.
func (c comparison) outputIsAnswer() bool {
	return slices.EqualFunc(bytes.Fields(bytesOf(c.output)), bytes.Fields(bytesOf(c.answer)), bytes.Equal)
}

// acceptsAbsurdity is false for an answer with no words to replace.
func (call checkerCall) acceptsAbsurdity(ctx context.Context, c comparison) (bool, error) {
	answer, err := c.answer.Bytes()
	if err != nil || isBlank(c.answer) {
		return false, err
	}
	c.output = blob.Of(absurdFor(answer))
	request := call.request(c)
	request.Time = probeTime
	x, err := call.program.runCold(ctx, call.worker, request)
	return err == nil && call.accepted(x), err
}

// ruleWarm leaves all but a plain yes to a new process, since only that may blame a solution.
func (call checkerCall) ruleWarm(ctx context.Context, c comparison) (ruled ruling, isSettled bool) {
	if !c.warm {
		return ruling{}, false
	}
	p := call.program
	request := call.request(c)
	x, ranWarm := p.runWarm(ctx, call.worker, request)
	if !ranWarm || !call.accepted(x) || bytes.Contains(x.usage.Stderr, []byte(testlibPartial)) {
		return ruling{}, false
	}
	usual := p.usualComplaint.Load()
	if usual != nil && usual.words != "" && c.outputIsAnswer() && usual.words == complaints(x) {
		return usual.means, true
	}
	if falseAcceptance(p, call.spec, x, request.Input) != nil {
		return ruling{}, false
	}
	call.noteTrouble(c, x)
	return ruling{verdict: verdict.AC}, true
}

// noteTrouble leaves out what the checker says of the judge's own nonsense.
func (call checkerCall) noteTrouble(c comparison, x execution) {
	if !call.accepted(x) || c.isProbe {
		return
	}
	printed := bothStreams(x) + "\n" + string(x.readBack)
	echoed := c.mayBeEchoed()
	noteUnreadMiddle(call.program, x, c.output)
	noteTrouble(call.program, printed, echoed...)
	noteOddRemark(call.program, printed, echoed...)
}

// complaints are the lines of a checker, on either stream, that read like a refusal or name an error.
func complaints(x execution) string {
	var lines strings.Builder
	for _, line := range suspectLines(bothStreams(x)) {
		if saysWrong(line) || errorName().MatchString(strings.TrimSpace(line)) {
			lines.WriteString(line + "\n")
		}
	}
	return lines.String()
}

// mayBeEchoed returns the files whose words a checker may print without meaning them.
func (c comparison) mayBeEchoed() [][]byte { return [][]byte{bytesOf(c.input), bytesOf(c.answer)} }

// isEcho reports whether a checker's words come from the files that it was given.
func isEcho(words string, c comparison) bool {
	line := lastLine(words)
	files := c.mayBeEchoed()
	return standsIn(line, files) || standsIn(withoutLabel(line), files)
}
