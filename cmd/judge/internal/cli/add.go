package cli

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/workspace"
)

type addOptions struct {
	output   *string // nil unless the flag was given
	caseName string
}

func newAdd(a *app) *cobra.Command {
	var o addOptions
	cmd := &cobra.Command{
		Use:   "add FILE",
		Short: "Add standard input as a case of a solution's problem",
		Example: `  judge add A.cpp
  echo 3 4 | judge add A.cpp --output 7
  judge add A.cpp --case found`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return a.withEngine(ctx, []engine.Listener{toolReport{a.stderr}}, func(judge *workspace.Judge) error {
				return withStderr(a.add(ctx, judge, args[0], o))
			})
		},
	}
	flags := cmd.Flags()
	flags.Var(value(&o.output, "TEXT", parseOutput), "output", "the expected output")
	flags.StringVar(&o.caseName, "case", "", "copy the case `NAME` to cph's, oj's or competitest's cases")
	flags.StringVarP(&a.options.Problem, "problem", "p", "", "the problem's `ID` or folder")
	return cmd
}

// parseOutput refuses a \n that was meant for a line break, since such a case would fail a correct solution.
func parseOutput(s string) (*string, error) {
	if strings.Contains(s, `\n`) && !strings.Contains(s, "\n") {
		advice := "press Enter inside the quotes for a line break; to keep the \\n as text, press Enter before the closing quote"
		return nil, hint.Add(errors.New(`\n is no line break here`), advice)
	}
	return &s, nil
}

func (a *app) add(ctx context.Context, judge *workspace.Judge, path string, o addOptions) error {
	copies := o.caseName != ""
	task, err := judge.Workspace.Task(path, copies)
	if err != nil {
		return err
	}
	tools := judge.Engine.Open(ctx, task.Problem, a.options.Cold)
	defer tools.Close()
	read := a.typedCase
	keep := judge.Workspace.AddCase
	if copies {
		read = a.copiedCase
		keep = judge.Workspace.AddCaseBeside
	}
	c, err := read(ctx, tools, o)
	a.status.Idle()
	if err != nil {
		return err
	}
	file, err := keep(task, c)
	if err != nil {
		return err
	}

	switch {
	case file == "":
		a.stdout.Line("that case is there already")
	case c.Answer == nil:
		a.stdout.Line("added to %s, with no expected output", file)
	default:
		a.stdout.Line("added to %s", file)
	}
	a.reply(map[string]any{"added": file != "", "file": file})
	return nil
}

// typedCase reads a case from standard input. A person is asked for the output too.
func (a *app) typedCase(ctx context.Context, tools *engine.Tools, o addOptions) (problem.Case, error) {
	input, err := a.readStdin(ctx)
	if err != nil {
		return problem.Case{}, err
	}
	if len(bytes.TrimSpace(input)) == 0 {
		return problem.Case{}, hint.Add(errors.New("the input is empty, so no case was added"), "type it, or pipe it in")
	}
	c := problem.Case{Name: "new", Kind: problem.Written, Place: "standard input", Input: typedText(input)}
	if o.output != nil {
		c.Answer = new(typedText([]byte(*o.output)))
	} else if isTerminal(a.in) {
		output, err := a.readAll(ctx, "Type the expected output, if you know it")
		if err != nil {
			return problem.Case{}, err
		}
		if len(bytes.TrimSpace(output)) > 0 {
			c.Answer = new(typedText(output))
		}
	}
	return tools.Vet(ctx, c) // a case that does not fit would stop every later test
}

func typedText(typed []byte) blob.Blob {
	if text.Readings(typed) != nil { // its encoding is a guess, so its own bytes are what is stored
		return blob.Of([]byte(text.EndLine(string(typed)))).Decoded()
	}
	return blob.Of([]byte(text.EndLine(string(text.Decode(typed)))))
}

// copiedCase finds one of the problem's cases, with the best answer to be had.
func (a *app) copiedCase(ctx context.Context, tools *engine.Tools, o addOptions) (problem.Case, error) {
	c, err := tools.CaseNamed(ctx, o.caseName)
	if err != nil {
		return problem.Case{}, err
	}
	p := tools.Problem()
	if c.Kind == problem.Found && p.HasReference() { // the reference may have been mended since
		c.Answer = nil
	}
	if o.output != nil {
		c.Answer = new(typedText([]byte(*o.output)))
	}
	if c.Answer != nil || !p.HasReference() || p.Interactive {
		return c, nil
	}
	input, err := c.Input.Bytes()
	if err != nil {
		return problem.Case{}, err
	}
	answer, err := tools.Solve(ctx, input)
	c.Answer = new(blob.Of(answer))
	return c, err
}
