package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/workspace"
)

type inferOptions struct{ save bool }

func newInfer(a *app) *cobra.Command {
	var o inferOptions
	cmd := &cobra.Command{
		Use:   "infer FILE",
		Short: "Work out a solution's input format from its samples and statement",
		Example: `  judge infer a.cpp --ref accepted.cpp
  judge infer a.cpp --statement - --save`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if a.options.InputFormat != "" {
				return hint.Add(errors.New("infer works a format out, so it takes none"), "keep your own as input_format in problem.yaml")
			}
			ctx := cmd.Context()
			return a.withEngine(ctx, []engine.Listener{toolReport{a.stderr}}, func(judge *workspace.Judge) error {
				return withStderr(a.infer(ctx, judge, args[0], o))
			})
		},
	}
	cmd.Flags().BoolVar(&o.save, "save", false, "accept it: add it to the problem's problem.yaml")
	a.problemFlags(cmd)
	_ = cmd.Flags().MarkHidden("input-format") // the flag exists
	return cmd
}

func (a *app) infer(ctx context.Context, judge *workspace.Judge, path string, o inferOptions) error {
	task, err := judge.SearchTask(ctx, path)
	if err != nil {
		return err
	}
	a.printNotes(task.Problem)
	if task.Problem.HasFormat() {
		a.stderr.Note("the problem has a format already, which the other commands use and --save keeps; this is only what the evidence suggests")
	}
	tools := judge.Engine.Open(ctx, task.Problem, a.options.Cold)
	defer tools.Close()
	guess, err := tools.Guess(ctx)
	a.status.Idle()
	a.printToolNotes(tools)
	if err != nil {
		return err
	}

	judge.Workspace.RememberSearch(task, nil)

	checker := checkerName(judge.Workspace, *task.Problem)
	a.stdout.InputFormat("", guess.Annotated()) // all else is a comment, so that the whole of stdout serves as --input-format
	if checker != check.DefaultName {
		a.stdout.InputFormat("", "# checker: "+checker)
	}
	fields := map[string]any{
		"input_format":    guess.Format,
		"checker":         checker,
		"assumptions":     append([]string{}, guess.Assumptions...), // a list even if it is empty
		"legal":           guess.Legal,
		"several_answers": task.Problem.SeveralAnswers,
	}
	if o.save {
		file, err := judge.Workspace.AcceptFormat(task, guess)
		if err != nil {
			return err
		}
		a.stderr.Line("%s %s", a.stderr.Dim("saved in:"), file)
		fields["saved_in"] = file
	}
	a.reply(fields)
	return nil
}

// checkerName is how a search compares the problem's outputs, as --checker takes it.
func checkerName(w *workspace.Workspace, p problem.Problem) string {
	if p.Checker != nil {
		return w.Dir.Short(p.Checker.Path)
	}
	if !p.CanGenerate() && !p.SeveralAnswers {
		p.CompareTokensByDefault()
	}
	return p.Compare.FullName()
}
