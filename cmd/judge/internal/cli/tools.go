package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/workspace"
)

// withTools loads the problem that the first argument or -p names, for the
// length of body. The argument may also be a solution of it.
func (a *app) withTools(ctx context.Context, args []string, body func(*engine.Tools) error) error {
	return a.withEngine(ctx, []engine.Listener{toolReport{a.stderr}}, func(judge *workspace.Judge) error {
		p, err := a.problemNamed(ctx, judge, args)
		if err != nil {
			return err
		}
		tools := judge.Engine.Open(ctx, p, a.options.Cold)
		defer tools.Close()
		defer a.status.Idle()
		err = body(tools)
		a.printToolNotes(tools)
		return withStderr(err)
	})
}

func (a *app) problemNamed(ctx context.Context, judge *workspace.Judge, args []string) (*problem.Problem, error) {
	w := judge.Workspace
	if len(args) == 0 {
		return w.Problem(a.options.Problem)
	}
	if w.Languages.ForFile(args[0]) == nil || !disk.IsFile(args[0]) {
		return w.Problem(args[0])
	}
	task, err := judge.CompleteTask(ctx, args[0])
	if err != nil {
		return nil, err
	}
	a.printNotes(task.Problem)
	return task.Problem, nil
}

// printNotes is for commands with no report to hold them.
func (a *app) printNotes(p *problem.Problem) {
	for _, note := range p.Notes {
		a.stderr.Note(note)
	}
}

// toolReport follows commands whose stdout is an input or an answer.
type toolReport struct{ stderr *report.Printer }

func (t toolReport) Handle(event engine.Event) {
	switch e := event.(type) {
	case engine.Progress:
		t.stderr.Status.Progress(e)
	case engine.Inferred:
		t.stderr.Guess(e.Guess)
	}
}

// withStderr adds what a failed program printed, since these commands have no report to show it in.
func withStderr(err error) error {
	fault, ok := errors.AsType[*engine.Fault](err)
	if !ok || fault.Input == nil || fault.Stderr == "" {
		return err
	}
	return fmt.Errorf("%w\n%s", err, strings.TrimSpace(fault.Stderr))
}

func (a *app) printToolNotes(tools *engine.Tools) {
	for _, note := range tools.Notes() {
		a.stderr.Note(note.Text)
		for _, advice := range note.Hints {
			a.stderr.Hint(advice)
		}
	}
}
