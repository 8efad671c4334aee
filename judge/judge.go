// Package judge judges competitive programming solutions, as the judge command
// does. It is the module's only public API.
//
// Problems and settings are found from the working directory. Runs are
// supervised by copies of the calling program, which this package takes over
// as they start, before main.
package judge

import (
	"context"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/workspace"
)

// Options say what to judge a solution against. The zero value finds the
// problem from the file, and takes the problem's limits.
type Options struct {
	Problem     string // an id or a folder
	Language    string
	InputFormat string // stands in for the problem's inputs
	Reference   string // a file; stands in for the problem's reference

	TimeLimit   time.Duration // final, with no allowance for the language
	MemoryLimit int64         // in bytes; likewise
	Jobs        int           // all cores if zero
}

// Result is how a solution fared. A wrong solution is a Result, never an error.
type Result struct {
	Verdict string // AC, WA, PE, TLE, MLE, OLE, RE or CE
	Problem string // its id; empty if it has none
	Runs    int    // how many inputs were tried

	CompileOutput  string          // for CE
	Counterexample *Counterexample // for the other failures
}

// Counterexample is an input on which the solution fails, shrunk if it was
// generated. Got holds at most the first megabyte.
type Counterexample struct{ Input, Expected, Got string }

// Test judges a file on its problem's written cases, then on the generated suite.
func Test(ctx context.Context, file string, opt Options) (Result, error) {
	return judge(file, opt, func(e *engine.Engine, t *engine.Task) *engine.Result {
		return e.Test(ctx, t, engine.TestOptions{})
	})
}

// Stress tries up to runs generated inputs, and at least one. The same seed
// gives the same inputs. It saves nothing.
func Stress(ctx context.Context, file string, seed uint64, runs int, opt Options) (Result, error) {
	return judge(file, opt, func(e *engine.Engine, t *engine.Task) *engine.Result {
		return e.Stress(ctx, t, engine.StressOptions{Seed: seed, Runs: max(1, runs)})
	})
}

func judge(file string, opt Options, pipeline func(*engine.Engine, *engine.Task) *engine.Result) (Result, error) {
	w, err := workspace.Open(workspace.Options{
		Problem: opt.Problem, Language: opt.Language, InputFormat: opt.InputFormat, Reference: opt.Reference,
		Limits: limit.Set{Time: max(0, opt.TimeLimit), Memory: limit.Bytes(max(0, opt.MemoryLimit))}, Jobs: max(0, opt.Jobs),
	})
	if err != nil {
		return Result{}, err
	}
	task, err := w.Task(file, true)
	if err != nil {
		return Result{}, err
	}
	e, end, err := w.Engine(engine.Silent{})
	if err != nil {
		return Result{}, err
	}
	defer end()
	r := pipeline(e, task)
	if r.Err != nil {
		return Result{}, r.Err
	}
	result := Result{Verdict: string(r.Verdict), Problem: task.Problem.ID, Runs: len(r.Cases), CompileOutput: r.CompileOutput}
	if r.Search != nil {
		result.Runs = r.Search.Runs
	}
	if f := r.Failure; f != nil {
		c := &Counterexample{}
		result.Counterexample = c
		for target, b := range map[*string]*blob.Blob{&c.Input: &f.Input, &c.Expected: f.Expected, &c.Got: &f.Got} {
			if b != nil {
				data, err := b.Bytes()
				if *target = string(data); err != nil {
					return Result{}, err
				}
			}
		}
	}
	return result, nil
}
