package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

func newSolve(a *app) *cobra.Command {
	var explain bool
	cmd := &cobra.Command{
		Use:     "solve PROBLEM",
		Short:   "Print the reference answer for standard input",
		Example: "  judge gen 3085 | judge solve 3085 --explain",
		Args:    takes(0, 1), ValidArgsFunction: a.completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return a.withOracle(ctx, args, func(p *problem.Problem, oracle *engine.Oracle) error {
				input, err := a.readStdin(ctx)
				if err == nil {
					input, err = oracle.Admit(ctx, text.Decode(input))
				}
				if _, invalid := errors.AsType[*engine.Invalid](err); invalid {
					return fmt.Errorf("standard input: %w\nhint: only a valid input has an answer", err)
				} else if err != nil {
					return err
				}
				answer, err := oracle.Solve(ctx, input)
				if err != nil {
					return err
				}
				a.passOn(blob.Of(answer))
				fields := map[string]any{"output": string(answer)}
				if explain && p.Explain == nil {
					a.stderr.Note("only the built-in problems can draw their answers")
				} else if explain {
					drawing := p.Explain(input)
					a.stdout.Blank()
					a.stdout.Drawing(drawing)
					fields["explanation"] = drawing.Caption
				}
				a.reply(fields)
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&explain, "explain", false, "draw why")
	a.problemFlags(cmd)
	return cmd
}
