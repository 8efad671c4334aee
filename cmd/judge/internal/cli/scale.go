package cli

import (
	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/verdict"
)

func newScale(a *app) *cobra.Command {
	var o engine.ScaleOptions
	cmd := &cobra.Command{
		Use:   "scale FILE",
		Short: "Plot time and memory against input size; find the slowest family",
		Example: `  judge scale 3085.py
  judge scale sol.cpp --input-format 'N in 1..2e5; N ints in 1..1e9'`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return a.withTask(ctx, args[0], true, func(s *session, t *engine.Task) *engine.Result {
				t.Expect = verdict.Expectation{} // no answer is checked
				r := s.engine.Scale(ctx, t, o)
				if r.Scale == nil {
					a.show(ctx, s, r, false)
				} else {
					s.report.Scale(r)
				}
				return r
			})
		},
	}
	a.drawFlags(cmd, &o.Family, nil)
	seedFlag(cmd, &o.Seed, "vary the inputs")
	a.judgingFlags(cmd)
	return cmd
}
