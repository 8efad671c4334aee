package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/build"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/diagnose"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/verdict"
)

// Status is whether a solution did what was expected of it.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
	Errored Status = "error" // the judge could not do its job
)

// Result is all that a pipeline found out about one solution.
type Result struct {
	File    string
	Task    *Task // nil if it got no further than the file
	Status  Status
	Verdict verdict.Verdict
	Err     error // why it was skipped, or is an error

	Cases         []Case
	Failure       *Failure // the first in suite order
	CompileOutput string
	Diagnosis     *diagnose.Diagnosis
	Hints         []string
	Notes         []string
	Elapsed       time.Duration

	Search *Search    // from Stress
	Output *blob.Blob // from Run
	Stderr string     // from Run
	Scale  *Scale     // from Scale

}

// Interrupted reports whether the pipeline was cancelled.
func (r *Result) Interrupted() bool { return errors.Is(r.Err, context.Canceled) }

// FailedCases counts the cases that were not accepted.
func (r *Result) FailedCases() (n int) {
	for _, c := range r.Cases {
		if c.Verdict != verdict.AC {
			n++
		}
	}
	return n
}

// Case is the outcome of one input.
type Case struct {
	Name     string
	Kind     problem.Kind
	Family   string
	Verdict  verdict.Verdict
	Compared bool
	Warm     bool // so it has no figures
	CPU      time.Duration
	Wall     time.Duration
	Memory   limit.Bytes
}

// Failure is an input on which something went wrong, with the evidence.
type Failure struct {
	Case
	Draw     *problem.Draw // what made the input, before any shrinking
	Input    blob.Blob
	Expected *blob.Blob
	Got      blob.Blob // at most its first blob.Small bytes
	Reason   string
	Stderr   string
	Usage    run.Figures

	Difference *check.Difference
	Dialogue   []Turn
	Drawing    *problem.Drawing

	ShrunkFrom int64 // the first failing input's length, if this one is another
	CutShort   bool  // shrinking ran out of budget
	Unstable   bool  // the solution's answer changes between runs
	SavedIn    string
}

// Turn is what one side of an interactive problem said before the other spoke.
type Turn struct {
	Solution bool
	Text     string
}

// Search sums up a stress run.
type Search struct {
	Seed             uint64
	Runs, Uncompared int
	Elapsed          time.Duration
	Sizes            map[int64]int // how many inputs had each cap
	Reach            *problem.Size // the size that keeps to what the reference was seen to answer
}

// Fault is a failure of a problem's own program. It is never the solution's.
type Fault struct {
	Role, Path string
	What       string
	Input      *blob.Blob
	Stderr     string
}

func (f *Fault) Error() string { return fmt.Sprintf("the %s %s %s", f.Role, f.Path, f.What) }

// Unjudged is the result for a file that never became a task.
func Unjudged(file string, status Status, err error) *Result {
	return &Result{File: file, Status: status, Err: err}
}

func (r *Result) note(format string, args ...any) {
	if n := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, n) {
		r.Notes = append(r.Notes, n)
	}
}

// conclude sets the verdict and the status, given how the pipeline ended.
func (r *Result) conclude(err error) {
	refused, isRefusal := errors.AsType[*build.CompileError](err)
	fault, isFault := errors.AsType[*Fault](err)
	switch {
	case isRefusal:
		r.Verdict, r.CompileOutput, err = verdict.CE, refused.Output, nil
	case r.Failure != nil:
		r.Verdict = r.Failure.Verdict
	case isFault:
		if r.Verdict = verdict.JE; fault.Input != nil {
			r.Failure = &Failure{Case: Case{Verdict: verdict.JE}, Input: *fault.Input, Stderr: fault.Stderr}
		}
	case err == nil:
		r.Verdict = verdict.AC
	}
	switch r.Err = err; {
	case err != nil && (r.Failure == nil || !r.Interrupted()):
		r.Status = Errored
	case r.Task.Expect.Met(r.Verdict):
		r.Status = Passed
	default:
		r.Status = Failed
	}
}
