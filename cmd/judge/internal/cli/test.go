package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/workspace"
)

type testOptions struct {
	engine      engine.TestOptions
	watch       bool
	junit, html string
	shard       workspace.Shard
}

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
			if o.html != "" && filepath.Clean(o.html) == filepath.Clean(o.junit) {
				return hint.Add(fmt.Errorf("--junit and --html both name %s", o.html), "give each report a file of its own")
			}
			if o.watch {
				return a.watch(cmd.Context(), args, o)
			}
			_, err := a.test(cmd.Context(), args, o)
			return err
		},
	}
	flags := cmd.Flags()
	a.casesFlag(cmd)
	a.lastCountsFlag(cmd, &o.engine.Only, "case", "only the case with this `NAME`")
	flags.BoolVar(&o.engine.Quick, "quick", false, "only written and found cases")
	flags.BoolVar(&o.engine.All, "all", false, "go on after a failure")
	flags.BoolVarP(&o.engine.Verbose, "verbose", "v", false, "show each written case's output and stderr")
	flags.BoolVar(&o.watch, "watch", false, "judge again on each save")
	flags.StringVar(&o.junit, "junit", "", "write a JUnit report to `FILE`")
	flags.StringVar(&o.html, "html", "", "write a web page to `FILE`")
	flags.Var(value(&o.shard, "I/N", parseShard), "shard", "judge only the I-th of N parts")
	seedFlag(cmd, &o.engine.Seed, "vary the generated suite")
	flags.BoolVar(&o.engine.NoShrink, "no-shrink", false, "show a failing input as it was generated")
	flags.BoolVar(&o.engine.NoDiagnose, "no-diagnose", false, "do not look for the cause of a failure")
	flags.Bool("no-save", false, "has no effect, since only stress saves what it finds")
	a.eventsFlag(cmd)
	a.judgingFlags(cmd)
	return cmd
}

func parseShard(s string) (workspace.Shard, error) {
	indexText, countText, _ := strings.Cut(s, "/")
	count, countErr := between(1, 1_000_000)(countText)
	index, indexErr := between(1, count)(indexText)
	if countErr != nil || indexErr != nil {
		return workspace.Shard{}, hint.Add(errors.New("not a shard"), "write it as I/N with I from 1 to N, as in 2/4")
	}
	return workspace.Shard{Index: index, Of: count}, nil
}

// reportFile is a report that a flag asks for.
type reportFile struct {
	path     string
	document *report.Document
}

func (a *app) reportFiles(o testOptions) []reportFile {
	var files []reportFile
	add := func(path string, format report.Format) {
		if path != "" {
			files = append(files, reportFile{path: path, document: &report.Document{Format: format, Commands: a.commands}})
		}
	}
	add(o.junit, report.JUnit)
	add(o.html, report.HTML)
	return files
}

// checkName keeps a report from replacing a source, as in --html *.py with the report's name forgotten.
func (f reportFile) checkName(w *workspace.Workspace, solutions []string) error {
	isNeeded := func(path string) bool {
		return w.Languages.ForFile(path) != nil || config.IsYAML(path) || holdsCase(path) || isRead(w, path, solutions)
	}
	target, err := filepath.EvalSymlinks(f.path) // a link is written through
	if !isNeeded(f.path) && (err != nil || target == f.path || !isNeeded(target)) {
		return nil
	}
	err = fmt.Errorf("%s is named like a source or a case file, or is read by the judge, so no report is written to it", f.path)
	return hint.Add(err, "give the report a name of its own, as in --html report.html")
}

// isRead reports whether a file is needed to judge any of the solutions, as a header or a statement is.
func isRead(w *workspace.Workspace, path string, solutions []string) bool {
	if !disk.IsFile(path) || report.IsOurs(path) {
		return false
	}
	return w.IsStatement(path) || slices.ContainsFunc(solutions, func(solution string) bool {
		files, _ := w.Inputs(solution)
		return slices.Contains(files, w.Dir.Abs(path))
	})
}

// holdsCase reports whether a file is the input or the answer of one of its folder's cases.
func holdsCase(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !casefile.IsCaseName(filepath.Base(path)) {
		return false
	}
	isIt := func(file string) bool {
		other, err := os.Stat(file)
		return err == nil && os.SameFile(info, other)
	}
	cases, _ := casefile.Flat(filepath.Dir(path))
	return slices.ContainsFunc(cases, func(c problem.Case) bool { return isIt(c.InputFile) || isIt(c.AnswerFile) })
}

func (f reportFile) write() error {
	content, err := f.document.Render(nil)
	if err != nil {
		return err
	}
	return disk.Replace(f.path, bytes.NewReader(content))
}

// removeEarlier keeps the report of an earlier run from passing for that of one that could not start. It leaves any other file.
func (f reportFile) removeEarlier() {
	if report.IsOurs(f.path) {
		_ = os.Remove(f.path) // the error that stopped the run says more
	}
}

// stopWhenUnread ends a folder run after the solution whose report could not be written.
type stopWhenUnread struct {
	out  *stickyWriter
	stop context.CancelFunc
}

func (s stopWhenUnread) Handle(event engine.Event) {
	if _, finished := event.(engine.Finished); finished && s.out.err != nil {
		s.stop()
	}
}

func (a *app) test(ctx context.Context, paths []string, o testOptions) ([]*engine.Result, error) {
	judging, stop := context.WithCancel(ctx)
	defer stop()
	files := a.reportFiles(o)
	terminal := a.terminal()
	terminal.Verbose = o.engine.Verbose
	listeners := []engine.Listener{terminal, stopWhenUnread{out: a.out, stop: stop}}
	for _, file := range files {
		listeners = append(listeners, file.document)
	}

	var results []*engine.Result
	err := a.withEngine(ctx, listeners, func(judge *workspace.Judge) error {
		for _, file := range files {
			if err := file.checkName(judge.Workspace, paths); err != nil {
				return err
			}
		}
		batch, err := judge.Workspace.Collect(ctx, paths, o.shard)
		if err != nil {
			return err
		}
		results = judge.Engine.TestAll(judging, batch, o.engine)
		return nil
	})
	if err != nil {
		for _, file := range files {
			file.removeEarlier()
		}
		return nil, err
	}

	if ctx.Err() == nil {
		for _, file := range files {
			err = errors.Join(err, file.write())
		}
	}
	if err != nil {
		return results, err
	}
	a.conclude(results)
	return results, nil
}
