package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/text"
)

type genOptions struct {
	family string
	size   *problem.Size
	seed   uint64
	list   bool
	count  int
	out    string
}

func newGen(a *app) *cobra.Command {
	o := genOptions{seed: freshSeed(), count: 1}
	cmd := &cobra.Command{
		Use:   "gen PROBLEM",
		Short: "Print one generated input",
		Example: `  judge gen 14500 --list
  judge gen 14500 --family corners --size 6 --seed 7
  judge gen 3085 --count 20 --out tests
  judge gen --input-format 'N in 2..9; tree on N'`,
		Args: takes(0, 1), ValidArgsFunction: a.completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if o.count > 1 && o.out == "" {
				return errors.New("--count makes several inputs, which need a folder\nhint: add --out DIR")
			}
			return a.withOracle(ctx, args, func(p *problem.Problem, oracle *engine.Oracle) error {
				if len(p.Plan.Families) == 0 {
					_, err := p.Family(o.family)
					return err
				}
				if o.list {
					a.listFamilies(p)
					return nil
				}
				draw := problem.Draw{Family: cmp.Or(o.family, p.Plan.DefaultFamily()), Size: *cmp.Or(o.size, new(problem.DefaultSize())), Seed: o.seed}
				if !cmd.Flags().Changed("seed") && isTerminal(a.errOut) {
					a.stderr.Line("%s", a.stderr.Dim(fmt.Sprint("seed ", o.seed)))
				}
				if o.out != "" {
					return a.writePairs(ctx, p, oracle, draw, o)
				}
				input, err := oracle.Generate(ctx, draw)
				if err == nil {
					a.passOn(blob.Of(input))
					a.reply(map[string]any{"family": draw.Family, "size": draw.Size.String(), "seed": draw.Seed, "input": string(input)})
				}
				return err
			})
		},
	}
	f := cmd.Flags()
	f.BoolVar(&o.list, "list", false, "name the families")
	a.drawFlags(cmd, &o.family, &o.size)
	seedFlag(cmd, &o.seed, "the same seed gives the same input (default: a fresh one)")
	f.Var(value(&o.count, "N", between(1, 1_000_000)), "count", "how many inputs to write, with consecutive seeds")
	f.StringVar(&o.out, "out", "", "write .in and .out pairs to `DIR`")
	a.problemFlags(cmd)
	a.workerFlags(cmd)
	return cmd
}

func (a *app) listFamilies(p *problem.Problem) {
	var rows [][]report.Cell
	var families []map[string]string
	for _, f := range p.Plan.Families {
		rows = append(rows, []report.Cell{{Text: f.Name}, {Text: f.About}})
		families = append(families, map[string]string{"name": f.Name, "about": f.About})
	}
	a.stdout.Table("", rows)
	a.reply(map[string]any{"families": families})
}

func (a *app) writePairs(ctx context.Context, p *problem.Problem, oracle *engine.Oracle, draw problem.Draw, o genOptions) error {
	var files []string
	write := func(name string, content []byte) error {
		path := filepath.Join(o.out, name)
		if old, err := os.ReadFile(path); err == nil && !bytes.Equal(old, content) {
			return fmt.Errorf("%s exists, with other content\nhint: choose another --out, or remove it", path)
		}
		files = append(files, path)
		return disk.Replace(path, bytes.NewReader(content))
	}
	answered := p.HasReference() && !p.Interactive
	for i := range o.count {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		a.status.Progress(engine.Progress{Stage: "writing", Done: i, Total: o.count})
		name := fmt.Sprintf("%s-%v-%d", draw.Family, draw.Size, draw.Seed)
		input, err := oracle.Generate(ctx, draw)
		var answer []byte
		if err == nil && answered {
			answer, err = oracle.Solve(ctx, input)
		}
		if err == nil {
			err = write(name+".in", input)
		}
		if err == nil && answered {
			err = write(name+".out", answer)
		}
		if draw.Seed++; err != nil {
			return err
		}
	}
	a.stdout.Line("wrote %s to %s", text.Count(o.count, "case"), o.out)
	if !answered {
		a.stderr.Note("there is no reference, so they have no .out files")
	}
	a.reply(map[string]any{"files": files})
	return nil
}
