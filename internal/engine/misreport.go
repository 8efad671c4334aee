package engine

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/text"
)

// A checker or an interactor accepts by exiting with 0, which is also how one ends that only prints its verdict.

// misreport returns the fault of a checker or an interactor that refuses in words and accepts by its exit code, or else nil.
func misreport(p *program, spec *problem.Program, x execution, input blob.Blob) error {
	if spec.Kattis || !x.exitedWith(testlibAccepted) {
		return nil
	}
	said := []string{p.lastWords(x)}
	if p.role == roleChecker { // an interactor may say it of one guess among many
		said = suspectLines(bothStreams(x))
	}
	first := slices.IndexFunc(said, saysWrong)
	if first < 0 {
		return nil
	}
	message := lastLine(p.built.Restore(unadorned(said[first])))
	what := fmt.Sprintf("says %q, but exits with 0, which accepts", message)
	fault := &Fault{Role: p.role, Path: p.file.Path, What: what, Input: &input, misreports: true}
	return hint.Add(fault, "make it exit with 1 for a wrong answer")
}

// swallowedError returns the fault of a checker or an interactor that prints the trace of an error and accepts, or else nil.
func swallowedError(p *program, spec *problem.Program, x execution, input blob.Blob) error {
	if p.role == roleChecker && !spec.Kattis { // it may print its messages on either
		x.usage.Stderr = slices.Concat(bothEnds(x.output), x.usage.Stderr)
	}
	if !x.exitedWith(acceptingExit(spec)) {
		return nil
	}
	if p.role == roleInteractor {
		noteBrokenShellTest(p, x)
	}
	if !x.showsError() {
		return nil
	}
	if p.role == roleInteractor && (x.metEndOfInput() || !x.showsTrace()) { // it may have made sure that no more is said, or keep a log
		p.notes.addf("the interactor %s prints an error, but accepts, so it may not have checked the answer", p.file.Path)
		p.wasQuoted.Store(true)
		return nil
	}
	return acceptsDespiteError(p, x, input, "an output that it cannot read")
}

// acceptsDespiteError blames a program that prints an error and accepts. It should refuse what is described.
func acceptsDespiteError(p *program, x execution, input blob.Blob, toRefuse string) error {
	fault := p.fault(x, &input)
	fault.What = fmt.Sprintf("prints %s, but exits with %d, which accepts", x.shownError(), x.usage.Exit)
	return hint.Add(fault, fmt.Sprintf("make it exit with %d for %s", x.usage.Exit+1, toRefuse))
}

// falseAcceptance returns the fault of a checker or an interactor whose acceptance may be none, or else nil.
func falseAcceptance(p *program, spec *problem.Program, x execution, input blob.Blob) error {
	return cmp.Or(misreport(p, spec, x, input), swallowedError(p, spec, x, input))
}

// bothStreams is a run's output and its stderr, each without its middle if it is long.
func bothStreams(x execution) string {
	return string(bothEnds(x.output)) + "\n" + string(x.usage.Stderr)
}

// bothEnds cuts a long output as a long stderr is cut. One that cannot be read has said nothing.
func bothEnds(output blob.Blob) []byte {
	const kept = largestEvidence / 2
	if output.Size() <= 2*kept {
		return bytesOf(output)
	}
	head, _ := output.Slice(0, kept)
	tail, _ := output.Slice(output.Size()-kept, kept)
	return run.JoinEnds(head, tail)
}

// noteUnreadMiddle is for a checker or a validator that accepts. An output as long as file, but for a line's end, is its echo.
func noteUnreadMiddle(p *program, x execution, file blob.Blob) {
	excess := x.output.Size() - file.Size()
	echoes := -2 <= excess && excess <= 2
	outputIsCut := x.output.Size() > largestEvidence && !echoes
	if !outputIsCut && !bytes.Contains(x.usage.Stderr, []byte(run.CutMark)) {
		return
	}
	p.notes.add(Note{
		Text:  fmt.Sprintf("the %s %s prints over 64 KB in one run, so an error that it only prints in the middle would be missed", p.role, p.file.Path),
		Hints: []string{"make it print less, or see that every error ends it"},
	})
}

// closingWords is an interactor's last two lines, or "" if it ends calmly. Earlier lines may be of one guess among many.
func closingWords(printed []byte) string {
	lines := strings.Split(strings.TrimSpace(string(printed)), "\n")
	if soundsCalm().MatchString(unadorned(lines[len(lines)-1])) {
		return ""
	}
	return strings.Join(lines[max(0, len(lines)-2):], "\n")
}

// noteTrouble quotes, once, a program that accepts though it names some trouble. So no wording of an error is lost.
// files are those that it may echo.
func noteTrouble(p *program, printed string, files ...[]byte) {
	if p.wasQuoted.Load() {
		return
	}
	line := firstTrouble(printed, files...)
	if line != "" {
		quoteOnce(p, line)
	}
}

func quoteOnce(p *program, line string) {
	if p.wasQuoted.Swap(true) {
		return
	}
	p.notes.add(Note{
		Text:  fmt.Sprintf("the %s %s accepts, though it says: %s", p.role, p.file.Path, lastLine(p.built.Restore(line))),
		Hints: []string{"if it means to refuse, only its exit code can do that"},
	})
}

// caughtUnknownName matches the message of an error that can only be a bug.
var caughtUnknownName = text.Pattern(`name '\w+' is not defined|ReferenceError: \w+ is not defined`)

// falseValidity returns the fault of a validator whose acceptance may be none, or else nil.
func falseValidity(p *program, x execution, input blob.Blob) error {
	if len(x.usage.Stderr) == 0 && x.output.Size() == 0 {
		p.doubtEndOfInput(x)
		noteOddRemark(p, "", bytesOf(input))
		return nil
	}
	noteBrokenShellTest(p, x)
	noteUnreadMiddle(p, x, input)
	x.usage.Stderr = []byte(bothStreams(x))
	p.doubtEndOfInput(x)
	unknownName := caughtUnknownName().Find(x.usage.Stderr)
	hidesBug := unknownName != nil && x.exitedWith(0) && !bytes.Contains(bytesOf(input), unknownName)
	if x.hidesError() || hidesBug {
		return acceptsDespiteError(p, x, input, "an input that it refuses")
	}
	refusal := firstRefusal(x.usage.Stderr)
	if refusal == "" || !x.exitedWith(0) || bytes.Contains(bytesOf(input), []byte(refusal)) { // it may echo its input
		noteTrouble(p, withoutEndOfInput(string(x.usage.Stderr)), bytesOf(input))
		noteOddRemark(p, string(x.usage.Stderr), bytesOf(input))
		return nil
	}
	what := fmt.Sprintf("says %q, but exits with 0, which accepts", lastLine(refusal))
	return hint.Add(&Fault{Role: p.role, Path: p.file.Path, What: what, Input: &input}, "make it exit with 1 for an input that it refuses")
}
