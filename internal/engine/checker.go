package engine

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// checker decides whether an output is right, by a built-in rule or a program.
type checker struct {
	problem  *problem.Problem
	programs *programs
}

// comparison is what a checker looks at.
type comparison struct {
	input, answer, output blob.Blob

	warm bool // the output is of a warm run, so a checker program may accept it in one too
}

// ruling is what a checker makes of an output.
type ruling struct {
	verdict    verdict.Verdict
	reason     string
	difference *check.Difference
	unchecked  bool // the checker has accepted for an error of its own, as it would any output
}

// The names of the files that checkers and interactors get.
const (
	inputFile   = "input"
	outputFile  = "output"
	answerFile  = "answer"
	feedbackDir = "feedback/"
	messageFile = feedbackDir + "judgemessage.txt"
)

// The exit codes of checkers and interactors.
const (
	kattisAccepted = 42
	kattisRejected = 43

	testlibAccepted      = 0
	testlibWrong         = 1
	testlibPresentation  = 2
	testlibTrailingText  = 4
	testlibPoints        = 7
	testlibUnexpectedEnd = 8
)

func acceptingExit(spec *problem.Program) int32 {
	if spec.Kattis {
		return kattisAccepted
	}
	return testlibAccepted
}

// testlibPartial starts the message of quitf(_pc(N)), whose exit code is N, and so may look like any verdict.
const testlibPartial = "partially correct ("

// programFor returns the checker program of a case, or nil if a rule compares its outputs.
func (c *checker) programFor(testCase *problem.Case) *problem.Program {
	return cmp.Or(testCase.Checker, c.problem.Checker)
}

// ruleFor returns the rule that compares a case's outputs when no program does.
func (c *checker) ruleFor(testCase *problem.Case) *check.Rule {
	return cmp.Or(testCase.Rule, &c.problem.Compare)
}

// cannotRefuse reports whether a case may have right answers that its checker does not know.
func (c *checker) cannotRefuse(testCase *problem.Case) bool {
	return c.problem.SeveralAnswers && c.programFor(testCase) == nil
}

func (c *checker) check(ctx context.Context, worker int, testCase *problem.Case, compared comparison) (ruling, error) {
	spec := c.programFor(testCase)
	if spec == nil {
		result, difference, err := c.ruleFor(testCase).Compare(compared.answer, compared.output)
		return ruling{verdict: result, difference: difference}, err
	}

	var ruled ruling
	for _, each := range spec.All() {
		var err error
		ruled, err = c.ask(ctx, worker, each, testCase.ArgsFor(each), compared)
		if err != nil || !ruled.verdict.Accepted() {
			return ruled, err
		}
	}
	return ruled, nil
}

// mayStopShort reports whether an answer may be only the start of an output.
// A checker program cannot be asked about a part, so for one it is enough that the answer has fewer words.
func (c *checker) mayStopShort(testCase *problem.Case, answer, output blob.Blob) bool {
	expected := bytes.Fields(bytesOf(answer))
	got := bytes.Fields(bytesOf(output))
	if len(expected) >= len(got) {
		return false
	}
	if c.programFor(testCase) != nil {
		return true
	}
	asLine := func(words [][]byte) blob.Blob { return blob.Of(bytes.Join(words, []byte(" "))) }
	result, _, err := c.ruleFor(testCase).Compare(asLine(expected), asLine(got[:len(expected)]))
	return err == nil && result.Accepted()
}

// ask runs one checker program.
func (c *checker) ask(ctx context.Context, worker int, spec *problem.Program, args []string, compared comparison) (ruling, error) {
	p, err := c.programs.get(spec, roleChecker)
	if err != nil {
		return ruling{}, err
	}
	if !spec.Verbatim || runtime.GOOS == "windows" { // there the runtimes add CRLF
		compared.answer = check.Forgive(compared.answer)
		compared.output = check.Forgive(compared.output)
	}
	if spec.Trimmed {
		compared, err = compared.withoutLastNewlines()
		if err != nil {
			return ruling{}, err
		}
	}
	request := checkerRequest(spec, compared, args)
	if compared.warm && acceptsWarm(ctx, worker, p, spec, request) {
		return ruling{verdict: verdict.AC}, nil
	}
	x, err := p.runCold(ctx, worker, request)
	if err != nil {
		return ruling{}, err
	}
	if err := blindShellTest(ctx, worker, p, spec, args, compared, x); err != nil {
		return ruling{}, err
	}
	fault := falseAcceptance(p, spec, x, compared.input)
	if fault == nil {
		return readRuling(p, spec, x, compared.input)
	}

	// Its words are no verdict if it says them of the answer too, as when it echoes an output.
	compared.output = compared.answer
	x, err = p.runCold(ctx, worker, checkerRequest(spec, compared, args))
	if err != nil {
		return ruling{}, err
	}
	if falseAcceptance(p, spec, x, compared.input) == nil {
		return ruling{}, fault
	}
	isOwnWord := !isEcho(complaints(x), compared) && namesFlaw().MatchString(complaints(x))
	if isOwnWord || swallowedError(p, spec, x, compared.input) != nil {
		p.notes.add(Note{
			Text:  fmt.Sprintf("the checker %s prints an error even for the answer itself, and accepts: %s", p.file.Path, p.lastWords(x)),
			Hints: []string{"unless that error is harmless, the outputs of such inputs were not checked"},
		})
		if isBlind, err := acceptsAbsurdity(ctx, worker, p, spec, args, compared); isBlind || err != nil {
			return ruling{verdict: verdict.AC, unchecked: true}, err
		}
	}
	p.harmlessWords.Store(new(complaints(x)))
	return ruling{verdict: verdict.AC}, nil
}

// acceptsAbsurdity tells a checker's error that comes before its check from one that comes after.
func acceptsAbsurdity(ctx context.Context, worker int, p *program, spec *problem.Program, args []string, c comparison) (bool, error) {
	answer, err := c.answer.Bytes()
	if err != nil || isBlank(c.answer) {
		return false, err
	}
	c.output = blob.Of(absurdFor(answer))
	request := checkerRequest(spec, c, args)
	request.Time = probeTime
	x, err := p.runCold(ctx, worker, request)
	return err == nil && x.exitedWith(acceptingExit(spec)), err
}

// acceptsWarm leaves all but a plain yes to a new process, since only that may blame a solution.
func acceptsWarm(ctx context.Context, worker int, p *program, spec *problem.Program, request machine.Request) bool {
	x, ranWarm := p.runWarm(ctx, worker, request)
	if !ranWarm || !x.exitedWith(acceptingExit(spec)) || bytes.Contains(x.usage.Stderr, []byte(testlibPartial)) {
		return false
	}
	if harmless := p.harmlessWords.Load(); harmless != nil && *harmless != "" && *harmless == complaints(x) {
		return true
	}
	return falseAcceptance(p, spec, x, request.Input) == nil
}

// complaints are the lines of a checker, on either stream, that read like a refusal or name an error.
func complaints(x execution) string {
	printed, _ := x.output.Slice(0, largestEvidence)
	var lines []byte
	for line := range bytes.Lines(slices.Concat(printed, []byte("\n"), x.usage.Stderr)) {
		if trimmed := bytes.TrimSpace(line); saysWrong(string(trimmed)) || errorName().Match(trimmed) {
			lines = append(lines, line...)
		}
	}
	return string(lines)
}

// isEcho reports whether a checker's words come from the files that it was given.
func isEcho(words string, c comparison) bool {
	line := []byte(lastLine(words))
	return bytes.Contains(bytesOf(c.answer), line) || bytes.Contains(bytesOf(c.input), line)
}

func (c comparison) withoutLastNewlines() (comparison, error) {
	for _, b := range []*blob.Blob{&c.answer, &c.output} {
		data, err := b.Bytes()
		if err != nil {
			return c, err
		}
		*b = blob.Of(bytes.TrimSuffix(data, []byte("\n")))
	}
	return c, nil
}

// checkerRequest follows the checker's convention, and puts its own arguments last.
func checkerRequest(spec *problem.Program, c comparison, args []string) machine.Request {
	request := machine.Request{
		Args:  []string{inputFile, outputFile, answerFile},
		Files: map[string]blob.Blob{inputFile: c.input, outputFile: c.output, answerFile: c.answer},
	}
	switch {
	case spec.Kattis:
		request = machine.Request{
			Input:    c.output,
			Args:     []string{inputFile, answerFile, feedbackDir},
			Files:    map[string]blob.Blob{inputFile: c.input, answerFile: c.answer, feedbackDir: {}},
			ReadBack: messageFile,
		}
	case spec.Cph:
		request = machine.Request{Args: []string{inputFile, outputFile}, Files: map[string]blob.Blob{inputFile: c.input, outputFile: c.output}}
	}
	request.Args = slices.Concat(request.Args, args)
	return request
}

// toolError matches the last words of a tool that was called wrongly. Most then exit with 2, which would read as PE.
var toolError = text.Pattern(`^\S+: (?:can't open file |.*: No such file or directory$|(?:line |cmd\. line:)?\d+: .*[Ss]yntax error|` +
	`error: (?:the following arguments are required|unrecognized arguments))`)

// readRuling reads how a checker or an interactor ended.
func readRuling(p *program, spec *problem.Program, x execution, input blob.Blob) (ruling, error) {
	// An uncaught exception exits with 1, which would read as a wrong answer. With any other code, a trace may be of a caught one.
	threw := x.usage.Exit == 1 && lang.ShowsUncaughtError(x.usage.Stderr) || p.file.Language.Runtime.ShowsDeadThread(x.usage.Stderr)
	message := p.lastWords(x)
	cannotStart := x.usage.Exit == testlibPresentation && toolError().MatchString(message)
	crashed := x.usage.Stop != 0 || x.usage.Signal != 0 || threw || cannotStart
	isPartial := bytes.Contains(x.usage.Stderr, []byte(testlibPartial))
	var result verdict.Verdict
	switch {
	case spec.Cph && (!crashed && x.usage.Exit != 0 || threw && bytes.Contains(x.usage.Stderr, []byte("AssertionError"))):
		result = verdict.WA
	case crashed:
	case spec.Kattis:
		result = kattisVerdict(x.usage.Exit)
		message = cmp.Or(lastLine(string(x.readBack)), message)
	case isPartial && x.usage.Exit == 0:
		result = verdict.WA
	case isPartial || x.usage.Exit == testlibPoints:
		what := "gives points, and scoring is not supported: " + message
		return ruling{}, &Fault{Role: p.role, Path: p.file.Path, What: what, Input: &input}
	default:
		result = testlibVerdict(x.usage.Exit)
	}

	if result == "" {
		fault := p.fault(x, &input)
		if message != "" {
			fault.What += ": " + message
		}
		return ruling{}, fault
	}
	if message == "" {
		return ruling{verdict: result}, nil
	}
	return ruling{verdict: result, reason: "the " + string(p.role) + " says: " + message}, nil
}

func kattisVerdict(exit int32) verdict.Verdict {
	switch exit {
	case kattisAccepted:
		return verdict.AC
	case kattisRejected:
		return verdict.WA
	}
	return ""
}

func testlibVerdict(exit int32) verdict.Verdict {
	switch exit {
	case testlibAccepted:
		return verdict.AC
	case testlibWrong:
		return verdict.WA
	case testlibPresentation, testlibTrailingText, testlibUnexpectedEnd:
		return verdict.PE
	}
	return ""
}
