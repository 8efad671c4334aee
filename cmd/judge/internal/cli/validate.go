package cli

import (
	"errors"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/format"
	"github.com/judge/judge/internal/problem"
)

func newValidate(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate PROBLEM",
		Short: "Check standard input against the constraints, strictly",
		Example: `  judge validate 14500 < input.txt
  ./gen 7 | judge validate --input-format 'N in 1..100; permutation of N'`,
		Args: takes(0, 1), ValidArgsFunction: a.completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return a.withOracle(ctx, args, func(_ *problem.Problem, oracle *engine.Oracle) error {
				input, err := a.readStdin(ctx)
				if err == nil {
					err = oracle.Validate(ctx, input)
				}
				fields := map[string]any{"valid": err == nil}
				if _, invalid := errors.AsType[*engine.Invalid](err); invalid {
					a.code, fields["rule"] = exitFailed, err.Error()
					a.stdout.Wrapped("invalid: ", color.FgRed, err.Error())
					if v, ok := errors.AsType[*format.Violation](err); ok {
						fields["line"], fields["column"], fields["rule"] = v.Line, v.Column, v.Rule
					}
				} else if err != nil {
					return err
				} else {
					a.stdout.Line("%s", a.stdout.Paint("valid", color.FgGreen))
				}
				a.reply(fields)
				return nil
			})
		},
	}
	a.problemFlags(cmd)
	return cmd
}
