package lang

import (
	"strconv"
	"strings"

	"github.com/judge/judge/internal/verdict"
)

// Failure is what a runtime gets to explain. Traces name the source by its Path.
type Failure struct {
	Source    Source
	Language  string
	Verdict   verdict.Verdict
	Stderr    string
	Sanitized string // stderr of the same input under sanitizers
	Signal    int32
	DeepStack bool // the stack took most of the memory
	Busy      bool // it was computing, not waiting
	HasFaster bool // the language that Traits.Faster names is installed

	CompileOutput string // if the compiler refused the source
	Signs         Signs  // the runtime's own
}

// Crash is the cause of a failure.
type Crash struct {
	Reason  Reason
	Line    int // 0 if unknown
	Column  int // 0 if unknown
	Message string
}

// Reason is a fixed word for a kind of crash.
type Reason string

// The reasons.
const (
	StackOverflow       Reason = "stack-overflow"
	OutOfMemory         Reason = "out-of-memory"
	DivisionByZero      Reason = "division-by-zero"
	NullPointer         Reason = "null-pointer"
	OutOfBounds         Reason = "out-of-bounds"
	UseAfterFree        Reason = "use-after-free"
	IntegerOverflow     Reason = "integer-overflow"
	BadShift            Reason = "bad-shift"
	MissingReturn       Reason = "missing-return"
	MissingFile         Reason = "missing-file"
	MissingModule       Reason = "missing-module"
	BadInput            Reason = "bad-input"
	MissingKey          Reason = "missing-key"
	UndefinedName       Reason = "undefined-name"
	TypeError           Reason = "type-error"
	Assertion           Reason = "assertion"
	Abort               Reason = "abort"
	InvalidMemoryAccess Reason = "invalid-memory-access"
	UndefinedBehaviour  Reason = "undefined-behaviour"
	Exception           Reason = "exception" // none of the others
)

// reasonsInOrder decides between the reasons of a message that shows several.
var reasonsInOrder = []Reason{
	StackOverflow, OutOfMemory, DivisionByZero, NullPointer, OutOfBounds, UseAfterFree, IntegerOverflow, BadShift, MissingReturn,
	MissingFile, MissingModule, BadInput, MissingKey, UndefinedName, TypeError, Assertion, Abort, InvalidMemoryAccess, UndefinedBehaviour,
}

// Signs lists, for each reason, the parts of a message that show it.
type Signs map[Reason][]string

// commonSigns are the plain phrases that several runtimes use.
var commonSigns = Signs{
	StackOverflow:      {"stack overflow"},
	OutOfMemory:        {"out of memory", "MemoryError"},
	DivisionByZero:     {"division by zero", "Division by zero", "divide by zero"},
	NullPointer:        {"null pointer"},
	OutOfBounds:        {"out of bounds", "out of range"},
	IntegerOverflow:    {"integer overflow", "cannot be represented"},
	TypeError:          {"TypeError"},
	Assertion:          {"Assertion", "assertion"},
	UndefinedBehaviour: {"runtime error:"},
}

func (s Signs) reasonFor(message string) Reason {
	for _, reason := range reasonsInOrder {
		if ContainsAny(message, s[reason]...) || ContainsAny(message, commonSigns[reason]...) {
			return reason
		}
	}
	return Exception
}

// died reports whether the program ended in a way that leaves a trace.
func (f Failure) died() bool { return f.Verdict == verdict.RE || f.Verdict == verdict.MLE }

// stackTookMemory is the crash of a program that was stopped before it could report an overflow, or nil.
func (f Failure) stackTookMemory() *Crash {
	if !f.DeepStack || !f.died() {
		return nil
	}
	return &Crash{Reason: StackOverflow, Message: "the call stack took most of the memory"}
}

// find takes a crash out of a trace. Its message is the first group of the first
// pattern that matches, and its line the first "path:line" from there on.
func (f Failure) find(trace string, messages ...pattern) *Crash {
	for _, message := range messages {
		m := message().FindStringSubmatchIndex(trace)
		if m == nil {
			continue
		}
		crash := &Crash{Message: trace[m[2]:m[3]]}
		crash.Reason = f.Signs.reasonFor(crash.Message)
		innermost := f.innermost(trace[m[0]:])
		crash.Line = innermost.line
		crash.Column = innermost.column()
		return crash
	}
	return nil
}

// frame is a place in a trace that names a line of the source.
type frame struct {
	line int
	rest string // what follows the number, to the end of the trace's line
}

// column is the second number of a place such as "a.c:3:14: ", or 0.
func (f frame) column() int {
	number, _, _ := strings.Cut(strings.TrimPrefix(f.rest, ":"), ":")
	column, _ := strconv.Atoi(number)
	return column
}

// frames finds each place where the source's path, the separator and a number follow each other.
func (f Failure) frames(trace, separator string) []frame {
	var found []frame
	for traceLine := range strings.Lines(trace) {
		pieces := strings.Split(traceLine, f.Source.Path+separator)
		for i := 1; i < len(pieces); i++ {
			rest := strings.TrimLeft(pieces[i], "0123456789")
			line, err := strconv.Atoi(strings.TrimSuffix(pieces[i], rest))
			if err == nil && pathMayFollow(pieces[i-1]) {
				found = append(found, frame{line: line, rest: rest})
			}
		}
	}
	return found
}

// innermost is the first frame of the source in a trace. With none, its line is 0.
func (f Failure) innermost(trace string) frame {
	for _, at := range f.frames(trace, ":") {
		if at.line > 0 { // code that the compiler wrote is on line 0
			return at
		}
	}
	return frame{}
}

// pathMayFollow keeps a library's own stdlib/abort.c apart from the user's abort.c.
func pathMayFollow(before string) bool {
	return before == "" || strings.ContainsAny(before[len(before)-1:], " \t\r(\"") || strings.HasSuffix(before, "file://")
}

// crashBy is the Crash of a runtime whose traces need nothing more than find.
func crashBy(messages ...pattern) func(Failure) *Crash {
	return func(f Failure) *Crash {
		if !f.died() {
			return nil
		}
		return f.find(f.Stderr, messages...)
	}
}
