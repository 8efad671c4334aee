package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/workspace"
)

func newWhy(a *app) *cobra.Command {
	var o engine.WhyOptions
	cmd := &cobra.Command{
		Use:   "why FILE",
		Short: "Name the line that makes a solution fail, and try edits to mend it",
		Example: `  judge why 14500.cpp
  judge why a.py --ref brute.py --case sample-2`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.why(cmd.Context(), args[0], o) },
	}
	flags := cmd.Flags()
	a.casesFlag(cmd)
	a.lastCountsFlag(cmd, &o.Only, "case", "look into the case with this `NAME`")
	flags.Var(value(&o.Duration, "TIME", limit.Positive(limit.ParseTime)), "duration", "look for at most this long (20s)")
	a.eventsFlag(cmd)
	a.judgingFlags(cmd)
	return cmd
}

func (a *app) why(ctx context.Context, path string, o engine.WhyOptions) error {
	if o.Duration == 0 {
		o.Duration = 20 * time.Second
	}
	return a.withEngine(ctx, []engine.Listener{a.terminal()}, func(judge *workspace.Judge) error {
		task, err := judge.CompleteTask(ctx, path)
		if err != nil {
			return err
		}
		a.conclude([]*engine.Result{judge.Engine.Why(ctx, task, o)})
		return nil
	})
}
