// Package diagnose reads the cause of a failure out of what a program left behind.
// What differs between runtimes is in package lang.
package diagnose

import (
	"strings"

	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// Evidence is what is known of a failure. Messages name the source by its Path.
type Evidence struct {
	Source        *source.File
	Verdict       verdict.Verdict
	CompileOutput string
	Stderr        string
	Sanitized     string // stderr of the same input under sanitizers
	Expected, Got []byte
	Signal        int32
	DeepStack     bool // the stack took most of the memory
	Busy          bool // it was computing, not waiting
	HasFaster     bool

	IO             problem.IO
	NoJudgeMacro   bool   // ONLINE_JUDGE was not defined
	Debug          bool   // LOCAL was defined
	Withheld       string // a variable of the user's that the source reads, and did not get
	ComparedByRule bool   // a built-in checker refused Got, and Expected is whole
}

// Diagnosis is the cause of a failure.
type Diagnosis struct {
	Reason  string // a fixed word, such as out-of-bounds
	Line    int    // 0 if unknown
	Column  int    // 0 if unknown
	Message string
	Text    string // of the line

	Others   []Diagnosis // more causes, less likely
	Suspects []Suspect   // the best first
	Fix      *Fix
}

const longestMessage = 300

// Cause returns nil unless the evidence shows one.
func Cause(e Evidence) *Diagnosis {
	read := e.Source.Traits().Crash
	if read == nil {
		return nil
	}
	crash := read(e.failure())
	if crash == nil {
		return nil
	}
	d := &Diagnosis{
		Reason:  string(crash.Reason),
		Line:    crash.Line,
		Message: text.Cut(strings.TrimSpace(crash.Message), longestMessage),
		Text:    e.Source.Line(crash.Line),
	}
	if e.Verdict == verdict.WA && crash.Line > 0 { // so that it is printed like the other causes of a wrong answer
		d.Column = max(1, crash.Column)
	}
	return d
}

// failure is the part of the evidence that a runtime reads.
func (e Evidence) failure() lang.Failure {
	return lang.Failure{
		Source:        e.Source.Source(),
		Language:      e.Source.Language.Name,
		Verdict:       e.Verdict,
		Stderr:        e.Stderr,
		Sanitized:     e.Sanitized,
		Signal:        e.Signal,
		DeepStack:     e.DeepStack,
		Busy:          e.Busy,
		HasFaster:     e.HasFaster,
		CompileOutput: e.CompileOutput,
		Signs:         e.Source.Traits().Signs,
	}
}
