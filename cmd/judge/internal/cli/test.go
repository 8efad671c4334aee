package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/build"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/workspace"
)

type testOptions struct {
	engine.TestOptions
	watch, noDiagnose bool
	junit, html       string
	shard             shard
}

// shard is the i-th of n parts, counted from 1; the zero value is the whole.
type shard struct{ i, n int }

func parseShard(s string) (shard, error) {
	i, n, _ := strings.Cut(s, "/")
	total, err := between(1, 1_000_000)(n)
	index, indexErr := between(1, total)(i)
	if err != nil || indexErr != nil {
		return shard{}, errors.New("not a shard\nhint: write it as I/N with I from 1 to N, as in 2/4")
	}
	return shard{index, total}, nil
}

func (s shard) has(k int) bool { return s.n == 0 || k%s.n == s.i-1 }

func newTest(a *app) *cobra.Command {
	var o testOptions
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Judge solutions on written cases, then on generated ones",
		Long:  "Judge files, or every solution under folders (by default, solutions/).",
		Example: `  judge test 14500.cpp
  judge test sol.py -p 3085 --watch
  judge test sol.cpp --cases tests.zip
  judge test ~/algorithms --quick --junit report.xml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.watch {
				return a.watch(cmd.Context(), args, o)
			}
			_, err := a.test(cmd.Context(), args, o)
			return err
		},
	}
	f := cmd.Flags()
	f.StringVar(&a.options.Cases, "cases", "", "only the cases at `PATH`: YAML, a folder or a zip")
	f.StringVar(&o.Only, "case", "", "only the case with this `NAME`")
	f.BoolVar(&o.Quick, "quick", false, "only written and found cases")
	f.BoolVar(&o.All, "all", false, "go on after a failure")
	f.BoolVar(&o.watch, "watch", false, "judge again on each save")
	f.StringVar(&o.junit, "junit", "", "write a JUnit report to `FILE`")
	f.StringVar(&o.html, "html", "", "write a web page to `FILE`")
	f.Var(value(&o.shard, "I/N", parseShard), "shard", "judge only the I-th of N parts")
	seedFlag(cmd, &o.Seed, "vary the generated suite")
	f.BoolVar(&o.NoShrink, "no-shrink", false, "show a failing input as it was generated")
	f.BoolVar(&o.noDiagnose, "no-diagnose", false, "do not look for the cause of a failure")
	a.judgingFlags(cmd)
	return cmd
}

// item is one file of a run: a task, or the result that says why it is none.
type item struct {
	task     *engine.Task
	result   *engine.Result
	inFolder bool
}

// collect turns paths into items. many is false for a single file named by itself.
func collect(ctx context.Context, w *workspace.Workspace, paths []string, part shard) (items []item, many bool, err error) {
	if len(paths) == 0 {
		paths = []string{disk.Short(filepath.Join(w.Root, "solutions"))}
		if !disk.IsDir(paths[0]) {
			return nil, false, errors.New("nothing to judge: there is no solutions folder here\nhint: name a file or a folder, as in judge test 14500.cpp")
		}
	}
	seen := map[string]bool{}
	var tasks, others int // dealt out apart, so that every shard gets as much real work
	for _, path := range paths {
		files, inFolder := []string{path}, disk.IsDir(path)
		if many = many || inFolder || len(paths) > 1; inFolder {
			if files, err = w.Solutions(path); err != nil {
				return nil, many, err
			}
		}
		for _, file := range files {
			if ctx.Err() != nil {
				return nil, many, ctx.Err()
			}
			if seen[filepath.Clean(file)] {
				continue
			}
			seen[filepath.Clean(file)] = true
			it, turn := item{inFolder: inFolder}, &tasks
			if it.task, err = w.Task(file, true); err != nil {
				it.result, turn = engine.Unjudged(file, engine.Errored, err), &others
				if skip, ok := errors.AsType[*workspace.Skip](err); ok && inFolder {
					it.result = engine.Unjudged(file, engine.Skipped, skip.Brief())
				}
			}
			if *turn++; part.has(*turn - 1) {
				items = append(items, it)
			}
		}
	}
	if len(seen) == 0 {
		return nil, many, fmt.Errorf("there are no source files under %s\nhint: judge doctor lists the languages", strings.Join(paths, ", "))
	}
	if len(items) == 0 {
		return nil, many, fmt.Errorf("shard %d/%d is empty: there are only %d files\nhint: use fewer shards", part.i, part.n, len(seen))
	}
	return items, many, nil
}

func (a *app) test(ctx context.Context, paths []string, o testOptions) (results []*engine.Result, err error) {
	err = a.withEngine(ctx, func(s *session) error {
		for _, target := range []string{o.junit, o.html} { // as in --html *.py, with the report's name forgotten
			if s.Languages.ForFile(target) != nil || config.IsYAML(target) {
				return fmt.Errorf("%s is named like a source or a case file, so no report is written to it\nhint: give the report a name of its own, as in --html report.html", target)
			}
		}
		items, many, err := collect(ctx, s.Workspace, paths, o.shard)
		if err != nil {
			return err
		}
		s.report.Quiet = many
		prebuilt := 0
		for i, it := range items {
			if ctx.Err() != nil || a.out.err != nil && i > 0 {
				break
			}
			if many && it.task != nil {
				a.status.Prefix(fmt.Sprintf("[%d/%d] %s: ", i+1, len(items), filepath.Base(it.task.Source.Path)))
				if i >= prebuilt {
					prebuilt = prebuild(ctx, s.engine, items, i)
				}
			}
			results = append(results, a.testOne(ctx, s, it, o))
		}
		if many {
			a.stdout.Summary(results, workspace.ErrNoProblem)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, file := range []struct {
		path   string
		render func([]*engine.Result, report.Commands) ([]byte, error)
	}{{o.junit, report.JUnit}, {o.html, report.HTML}} {
		if file.path != "" && ctx.Err() == nil {
			content, renderErr := file.render(results, a.commands)
			if renderErr == nil {
				renderErr = disk.Replace(file.path, bytes.NewReader(content))
			}
			err = errors.Join(err, renderErr)
		}
	}
	if err != nil && a.json {
		a.writeJSON(report.NewDocument(results, a.commands, err))
	}
	a.conclude(results...)
	return results, err
}

// prebuild builds the next few solutions side by side, and returns the index after them.
func prebuild(ctx context.Context, e *engine.Engine, items []item, from int) int {
	var tasks []*engine.Task
	for ; from < len(items) && len(tasks) < 4*e.Jobs; from++ {
		if t := items[from].task; t != nil {
			tasks = append(tasks, t)
		}
	}
	e.Prebuild(ctx, tasks)
	return from
}

func (a *app) testOne(ctx context.Context, s *session, it item, o testOptions) *engine.Result {
	r := it.result
	if r == nil {
		r = s.engine.Test(ctx, it.task, o.TestOptions)
	}
	_, missing := errors.AsType[*build.MissingTool](r.Err)
	if it.inFolder && (missing || errors.Is(r.Err, engine.ErrNoCases)) {
		r.Status = engine.Skipped
	}
	switch {
	case !s.report.Quiet:
		a.show(ctx, s, r, !o.noDiagnose)
	case r.Status == engine.Failed || r.Status == engine.Errored && !r.Interrupted():
		if r.Task != nil {
			s.report.Header(r)
		}
		a.show(ctx, s, r, !o.noDiagnose)
		a.stdout.Blank()
	}
	return r
}
