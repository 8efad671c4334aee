// Package judge judges competitive programming solutions, as the judge command
// does. It is the module's only public API.
//
// Each run is supervised by a helper process. By default that is a copy of the
// calling program, which this package takes over as it starts, before main. The
// init functions of other packages may then run again in each copy. If yours do
// real work, name an installed judge in [Options.Helper].
package judge

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/workspace"
)

// Options say what to judge a solution against. The zero value finds the
// problem from the file, and takes the problem's limits.
type Options struct {
	Problem     string // an id or a folder
	Language    string
	InputFormat string // stands in for the problem's inputs
	Reference   string // a file; stands in for the problem's reference

	TimeLimit   time.Duration // final, with no allowance for the language; more than a day acts as a day
	MemoryLimit int64         // in bytes, and final too; more than 1024 GB acts as that
	Jobs        int           // all cores if zero

	// Dir is where relative paths start, and where the search for judge.yaml
	// does. It is the working directory if empty.
	Dir string
	// Checker is tokens, exact, a tolerance such as float:1e-6, or a file.
	Checker string
	// Site names whose rules apply, as in codeforces, in place of those that the problem implies.
	Site string
	// Statement is the problem's page, as a file or a URL. With no format and no
	// generator, Stress works out the input from it and from the samples.
	Statement string
	// Generators is a generator's file, or several that are separated as in PATH.
	Generators string
	// NoDiagnose skips looking for the cause of a failure, which may take a second build.
	NoDiagnose bool
	// Helper is an installed judge of this same release: its path, or a name to
	// look for in PATH. It supervises the runs in place of the calling program.
	Helper string
}

// Test judges a file on its problem's written cases, then on the generated suite.
func Test(ctx context.Context, file string, opt Options) (Result, error) {
	return judge(ctx, file, opt, func(e *engine.Engine, task *engine.Task) *engine.Result {
		return e.Test(ctx, task, engine.TestOptions{NoDiagnose: opt.NoDiagnose})
	})
}

// Stress tries up to runs generated inputs, and at least one. The same seed
// gives the same inputs. It saves nothing.
func Stress(ctx context.Context, file string, seed uint64, runs int, opt Options) (Result, error) {
	return judge(ctx, file, opt, func(e *engine.Engine, task *engine.Task) *engine.Result {
		return e.Stress(ctx, task, engine.StressOptions{Seed: seed, Runs: max(1, runs), NoDiagnose: opt.NoDiagnose})
	})
}

func judge(ctx context.Context, file string, opt Options, pipeline func(*engine.Engine, *engine.Task) *engine.Result) (Result, error) {
	options := opt.forWorkspace()
	options.Path = file
	w, err := workspace.Open(options)
	if err != nil {
		return Result{}, withHints(err)
	}
	task, err := w.Task(file, true)
	if err != nil {
		return Result{}, withHints(err)
	}
	helper, err := findHelper(opt.Helper, w.Dir)
	if err != nil {
		return Result{}, withHints(err)
	}
	j, err := w.Start(helper)
	if err != nil {
		return Result{}, withHints(err)
	}
	defer j.Close()

	result := pipeline(j.Engine, task)
	if result.Interrupted() && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return Result{}, fmt.Errorf("%w (%w)", ctx.Err(), result.Err) // callers may look for either
	}
	if result.Err != nil {
		return Result{}, withHints(result.Err)
	}
	return newResult(result)
}

func (o Options) forWorkspace() workspace.Options {
	options := workspace.Options{
		Dir:         o.Dir,
		Problem:     o.Problem,
		Language:    o.Language,
		Site:        o.Site,
		InputFormat: o.InputFormat,
		Reference:   o.Reference,
		Checker:     o.Checker,
		Statement:   o.Statement,
		Limits:      limit.Set{Time: o.TimeLimit, Memory: limit.Bytes(o.MemoryLimit)}.Clamped(),
		Jobs:        max(0, o.Jobs),
	}
	if o.Generators != "" {
		options.Generators = filepath.SplitList(o.Generators)
	}
	return options
}

func findHelper(name string, dir disk.Dir) (run.Helper, error) {
	if name == "" {
		return "", nil
	}
	if filepath.Base(name) != name {
		name = dir.Abs(name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", hint.Add(fmt.Errorf("the helper: %w", err), "install the judge command, or leave Options.Helper empty")
	}
	return run.Helper(path), nil
}

// withHints puts an error's hints into its message, since callers have no other way to them.
func withHints(err error) error {
	if len(hint.List(err)) == 0 {
		return err
	}
	return hintedError{err}
}

type hintedError struct{ cause error }

func (e hintedError) Error() string { return validText(hint.Text(e.cause)) }
func (e hintedError) Unwrap() error { return e.cause }
