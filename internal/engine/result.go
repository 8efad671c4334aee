package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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

// Result is all that a pipeline found out about one solution. Nothing changes it once it is returned.
type Result struct {
	File    string
	Task    *Task // nil if it got no further than the file
	Status  Status
	Verdict verdict.Verdict
	Err     error // why it was skipped, or is an error

	Tally          Tally
	Cases          []Case
	Failure        *Failure // the first in suite order
	CompileOutput  string
	Diagnosis      *diagnose.Diagnosis
	SuspectInput   *blob.Blob // if the diagnosis is only a suspicion, the input that it is about
	Nearest        *Passing
	Hints          []string
	Notes          []Note
	WorthSearching bool          // it passed written cases alone, and a search could infer more
	Elapsed        time.Duration // without the diagnosis

	Search *Search    // from Stress
	Output *blob.Blob // from Run; it can be read until the engine's next use
	Stderr string     // from Run
	Scale  *Scale     // from Scale

	keptRules *bool // nil unless its package's rules were checked
}

// Interrupted reports whether the pipeline was cancelled.
func (r *Result) Interrupted() bool { return errors.Is(r.Err, context.Canceled) }

// FailedCases counts the cases that were not accepted.
func (r *Result) FailedCases() int {
	failed := 0
	for _, c := range r.Cases {
		if !c.Verdict.Accepted() {
			failed++
		}
	}
	return failed
}

// Case is the outcome of one input.
type Case struct {
	Name     string
	Kind     problem.Kind
	Family   string
	Verdict  verdict.Verdict
	Compared bool // there was an answer to compare the output with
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
	Legal    problem.Legality // empty if nothing vouches for the input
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

// caseAmong returns the case that has the failure's name, or nil.
func (f *Failure) caseAmong(cases []problem.Case) *problem.Case {
	for i := range cases {
		if cases[i].Name == f.Name {
			return &cases[i]
		}
	}
	return nil
}

// Passing is an input that the solution passes, though it is almost a failing one.
type Passing struct{ Input, Answer, Failing []byte }

// Fault is a failure of a problem's own program. It is never the solution's.
type Fault struct {
	Role   Role
	Path   string
	What   string
	Input  *blob.Blob
	Stderr string

	crash      bool   // a run of it ended badly
	lastWords  string // of that run
	isBug      bool   // no input could excuse that end
	misreports bool   // it refused in words, and accepted by its exit code
}

func (f *Fault) Error() string {
	if f.Path == formatAsGenerator {
		return fmt.Sprintf("the %s %s", f.Path, f.What)
	}
	return fmt.Sprintf("the %s %s %s", f.Role, f.Path, f.What)
}

// example describes a crash in a note.
func (f *Fault) example() string {
	return fmt.Sprintf("on %q: %s", excerpt(bytesOf(*f.Input)), f.cause())
}

func (f *Fault) cause() string { return cmp.Or(f.lastWords, f.What) }

// formatAsGenerator is the Path of a fault of the input format.
const formatAsGenerator = "input format"

func isCrash(err error) bool {
	fault, isFault := errors.AsType[*Fault](err)
	return isFault && fault.crash
}

// conclude sets the verdict and the status, given how the pipeline ended.
func (r *Result) conclude(err error) {
	r.Err = err
	refusal, refused := errors.AsType[*build.CompileError](err)
	fault, faulted := errors.AsType[*Fault](err)
	switch {
	case refused:
		r.Verdict = verdict.CE
		r.CompileOutput = refusal.Output
		r.Err = nil
	case r.Failure != nil:
		r.Verdict = r.Failure.Verdict
	case faulted:
		r.Verdict = verdict.JE
		r.Failure = fault.evidence()
	case err == nil:
		r.Verdict = verdict.AC
	}
	r.Status = r.status()
}

func (f *Fault) evidence() *Failure {
	if f.Input == nil {
		return nil
	}
	return &Failure{Case: Case{Verdict: verdict.JE}, Input: *f.Input, Stderr: f.Stderr}
}

func (r *Result) status() Status {
	_, noToolchain := errors.AsType[*build.MissingTool](r.Err)
	// A failure that was found before Ctrl-C still stands.
	stands := r.Err == nil || r.Interrupted() && r.Failure != nil
	switch {
	case r.Task.Optional && (noToolchain || errors.Is(r.Err, errNoCases)):
		return Skipped
	case !stands:
		return Errored
	case r.meetsExpectation():
		return Passed
	}
	return Failed
}
