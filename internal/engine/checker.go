package engine

import (
	"bytes"
	"cmp"
	"context"
	"runtime"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/lang"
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

	warm    bool // the output is of a warm run, so a checker program may accept it in one too
	isProbe bool // the output is the judge's own nonsense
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
	errorFile   = feedbackDir + "judgeerror.txt"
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

func refusingExit(spec *problem.Program) int32 {
	if spec.Kattis {
		return kattisRejected
	}
	return testlibWrong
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
		wasUnchecked := ruled.unchecked
		var err error
		ruled, err = c.ask(ctx, worker, each, testCase.ArgsFor(each), compared)
		if err != nil || !ruled.verdict.Accepted() {
			return ruled, err
		}
		ruled.unchecked = ruled.unchecked || wasUnchecked
	}
	return ruled, nil
}

const mendCheckerOrCase = "mend the checker or the case; the solution was not judged"

// refusalOfAnswer is the fault of a checker program that has refused a case's own answer.
func (c *checker) refusalOfAnswer(written *problem.Case, input blob.Blob, ruled ruling) *Fault {
	what := joinReason("refuses the written answer of "+written.Name, ruled.reason)
	return &Fault{Role: roleChecker, Path: c.programs.dir.Short(c.programFor(written).Path), What: what, Input: &input}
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
	call := checkerCall{program: p, spec: spec, args: args, worker: worker}
	return call.rule(ctx, compared)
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
	case isPartial && x.usage.Exit == 0:
		result = verdict.WA
	case isPartial || x.usage.Exit == testlibPoints:
		what := "gives points, and scoring is not supported: " + message
		return ruling{}, &Fault{Role: p.role, Path: p.file.Path, What: what, Input: &input}
	default:
		result = testlibVerdict(x.usage.Exit)
	}

	if spec.Kattis {
		message = kattisMessage(result, lastLine(string(x.readBack)), message)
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

// kattisMessage prefers the feedback for a verdict, and the last words on stderr for a failure.
func kattisMessage(result verdict.Verdict, feedback, lastWords string) string {
	if result == "" {
		return cmp.Or(lastWords, feedback)
	}
	return cmp.Or(feedback, lastWords)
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
