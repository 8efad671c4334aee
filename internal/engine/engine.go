// Package engine holds the pipelines: Test, TestAll, Stress, Why, Run and Scale. It
// reads no settings and prints nothing. It takes a Task, emits events as it
// works, and returns a finished Result.
//
// A pipeline is put together from these parts, each in a file of its name:
//
//	inputs     where inputs come from, and whether they are valid
//	answers    who answers them: a written case, or the reference within its sizing
//	program    how one program is run, warm or cold
//	checker    whether an output is right
//	referee    one trial: runs the solution, and confirms a failure
//	scheduler  many trials at once, delivered in order
package engine

import (
	"context"
	"slices"
	"time"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/verdict"
)

// Engine judges one task at a time, on Jobs workers.
type Engine struct {
	Dir       disk.Dir // messages name a problem's programs from here
	Languages lang.Table
	Machine   machine.Machine
	Store     Store
	Jobs      int
	Listeners []Listener

	lacksSanitizers bool // found out once, and said once
	derived         map[*problem.Timing]derivedLimit
}

// Store keeps values from one run of the judge to the next. It may forget any of them.
type Store interface {
	Load(key string, value any) bool
	Put(key string, value any)
}

// Task is one solution and what to judge it against.
type Task struct {
	Source  *source.File
	Problem *problem.Problem
	Why     string    // how the problem was chosen
	Limits  limit.Set // final, unless there is a Timing
	Timing  *Timing   // nil unless the time limit has yet to be derived
	Expect  verdict.Expectation
	Site    string   // whose rules apply
	Defines []string // the solution's macros; the usual ones if nil

	AnyMainClass  bool // the site takes a Java class of any name
	DefaultLimits bool // the problem states none
	Cold          bool // start a new process for every input
	Sanitize      bool
	Debug         bool // the user wants to see the solution's stderr
	// MayUseStreams lets the solution use standard input and output, even if the problem names files.
	MayUseStreams bool
	// InPackage says that the solution is one of a problem package's own, whose verdict is for the package's cases.
	InPackage bool
	// Optional says that the task is skipped, and no error, if its toolchain or its cases are missing.
	Optional bool
	// FindsReference reports whether a search would find a reference that the problem lacks. It may be nil.
	FindsReference func() bool
}

// SanitizerAllowance is the room that a program built with sanitizers needs.
func SanitizerAllowance() limit.Allowance {
	return limit.Allowance{TimeFactor: 10, ExtraTime: time.Second, MemoryFactor: 4, ExtraMemory: 256 * limit.MB}
}

// mainWorker runs whatever is not spread over all the workers.
const mainWorker = 0

// spareWorker runs a program while the others may be busy, or may hold an output that a result points to.
const spareWorker = -1

// probeWorker gives nonsense to a checker or an interactor, while any of the others may be busy.
const probeWorker = -2

func (e *Engine) workers() int { return max(1, e.Jobs) }

func (e *Engine) emit(event Event) {
	for _, listener := range e.Listeners {
		listener.Handle(event)
	}
}

// pipeline is one way to judge a task.
type pipeline struct {
	needs    needs
	diagnose bool
	inquiry  time.Duration // how long to look for the line of a failure, if at all
	search   *Search       // reported even if the body never runs
	// body runs once the programs are built, and fills in the session's result.
	body func(*session) error
}

// withOwnProblem is a copy whose problem a pipeline may lay an inferred format over.
func (t *Task) withOwnProblem() *Task {
	own := *t
	own.Problem = new(*t.Problem)
	return &own
}

// judge takes a task through a pipeline.
func (e *Engine) judge(ctx context.Context, task *Task, p pipeline) *Result {
	started := time.Now()
	task = task.withOwnProblem()
	e.deriveTimeLimit(ctx, task)
	e.emit(Started{Task: task})

	s := e.newSession(ctx, task, e.emit)
	err := s.build(p.needs)
	if err == nil {
		err = p.body(s)
	}
	if ctx.Err() != nil {
		err = context.Canceled
	}

	result := s.result
	result.Search = p.search
	result.Notes = s.notes.list()
	result.Elapsed = time.Since(started)
	result.conclude(err)
	e.emit(Judged{Result: *result})

	mayRunAgain := !slices.ContainsFunc(task.Problem.Cases, problem.Case.HasMoreThanInput) // a diagnosis has only the input
	if p.diagnose && !result.Interrupted() && mayRunAgain {
		e.lookIntoResult(ctx, s, p.inquiry)
	}
	s.tools.Close()
	if s.suspicion != nil {
		e.emit(*s.suspicion)
		result.Diagnosis = s.suspicion.Diagnosis
		result.SuspectInput = s.suspicion.SuspectInput
	}
	e.emit(Finished{Result: result})
	return result
}
