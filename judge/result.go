package judge

import (
	"strings"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
)

// The verdicts. A failure of the judge, or of a problem's own program, is an error and has none.
const (
	AC  = "AC"  // accepted
	WA  = "WA"  // wrong answer
	PE  = "PE"  // presentation error: the right tokens in the wrong layout
	TLE = "TLE" // time limit exceeded
	MLE = "MLE" // memory limit exceeded
	OLE = "OLE" // output limit exceeded
	RE  = "RE"  // runtime error
	CE  = "CE"  // compile error
)

// Result is how a solution fared. A wrong solution is a Result, never an error.
type Result struct {
	Verdict string // one of the constants, such as AC
	Problem string // its id; empty if it has none
	Runs    int    // how many inputs were tried

	CompileOutput  string          // for CE
	Counterexample *Counterexample // for the other failures

	// Compared is how many of the runs had their answer checked. If it is 0, AC
	// means only that the solution did not crash or break a limit.
	Compared int
	// OnlySmallInputs says that no large input ran, so that AC says little about time, memory and overflow.
	OnlySmallInputs bool
	// Diagnosis is the cause of a failure, if one was found.
	Diagnosis *Diagnosis
	// Details is nil beside an error, so check that first. It is a pointer so that
	// a Result stays a comparable type, and == sees only whether it is the same one.
	*Details
}

// Details are the lists of a Result.
type Details struct {
	Cases []Case   // in suite order; none from Stress
	Notes []string // what to know before trusting the verdict, such as why inputs were not compared
	Hints []string // likely fixes

	// InputFormat is the format that was inferred, if one was. Where Assumptions
	// is not empty, a counterexample may be illegal: check it against the statement.
	InputFormat string
	Assumptions []string
}

// Case is the outcome of one input.
type Case struct {
	Name     string
	Verdict  string
	Compared bool // its answer was checked

	// These are zero for a small generated input that had no process of its own.
	Time   time.Duration // CPU time
	Memory int64         // the peak, in bytes
}

// Counterexample is an input on which the solution fails, shrunk if it was
// generated. Got holds at most the first megabyte. Unlike the messages, these need not be valid UTF-8.
type Counterexample struct{ Input, Expected, Got string }

// Diagnosis is the cause of a failure.
type Diagnosis struct {
	Reason  string // a fixed word, such as out-of-bounds
	Line    int    // 0 if unknown
	Message string
}

func newResult(r *engine.Result) (Result, error) {
	result := Result{
		Verdict:         string(r.Verdict),
		Problem:         r.Task.Problem.ID,
		Runs:            r.Tally.Runs,
		CompileOutput:   validText(r.CompileOutput),
		Compared:        r.Tally.Compared,
		OnlySmallInputs: r.Tally.OnlySmall(),
		Details:         newDetails(r),
	}
	if d := r.Diagnosis; d != nil && r.SuspectInput == nil {
		result.Diagnosis = &Diagnosis{Reason: d.Reason, Line: d.Line, Message: validText(d.Message)}
	}
	if r.Failure == nil {
		return result, nil
	}
	counterexample, err := newCounterexample(r.Failure)
	if err != nil {
		return Result{}, err
	}
	result.Counterexample = counterexample
	return result, nil
}

// validText is for a message, which may quote any bytes of a source or an output.
func validText(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

func newDetails(r *engine.Result) *Details {
	details := &Details{}
	for _, hint := range r.Hints {
		details.Hints = append(details.Hints, validText(hint))
	}
	if guess := r.Task.Problem.Guess; guess != nil {
		details.InputFormat = guess.Format
		if guess.Legal == problem.Assumed {
			details.Assumptions = guess.Assumptions
		}
	}
	for _, c := range r.Cases {
		one := Case{Name: c.Name, Verdict: string(c.Verdict), Compared: c.Compared, Time: c.CPU, Memory: int64(c.Memory)}
		details.Cases = append(details.Cases, one)
	}
	for _, note := range r.Notes {
		details.Notes = append(details.Notes, validText(note.String()))
	}
	return details
}

func newCounterexample(f *engine.Failure) (*Counterexample, error) {
	input, err := f.Input.Bytes()
	if err != nil {
		return nil, err
	}
	got, err := f.Got.Bytes()
	if err != nil {
		return nil, err
	}
	var expected []byte
	if f.Expected != nil {
		expected, err = f.Expected.Bytes()
	}
	return &Counterexample{Input: string(input), Expected: string(expected), Got: string(got)}, err
}
