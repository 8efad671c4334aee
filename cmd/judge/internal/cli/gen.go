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
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/text"
)

type genOptions struct {
	family    string
	size      *problem.Size
	seed      uint64
	seedGiven bool
	list      bool
	count     int
	out       string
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
		Args:              takes(0, 1),
		ValidArgsFunction: a.completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.count > 1 && o.out == "" {
				return hint.Add(errors.New("--count makes several inputs, which need a folder"), "add --out DIR")
			}
			o.seedGiven = cmd.Flags().Changed("seed")
			ctx := cmd.Context()
			return a.withTools(ctx, args, func(tools *engine.Tools) error { return a.gen(ctx, tools, o) })
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.list, "list", false, "name the families")
	familyFlag(cmd, &o.family)
	sizeFlag(cmd, &o.size)
	seedFlag(cmd, &o.seed, "the same seed gives the same input (default: a fresh one)")
	flags.Var(value(&o.count, "N", between(1, 1_000_000)), "count", "how many inputs to write, with consecutive seeds")
	flags.StringVar(&o.out, "out", "", "write .in and .out pairs to `DIR`")
	a.problemFlags(cmd)
	a.workerFlags(cmd)
	return cmd
}

func (a *app) gen(ctx context.Context, tools *engine.Tools, o genOptions) error {
	if err := tools.InferIfNeeded(ctx); err != nil {
		return err
	}
	p := tools.Problem()
	if p.Guess != nil {
		a.extraFields = map[string]any{"input_format": p.Guess.Format}
	}
	if !p.CanGenerate() {
		_, err := p.Family(o.family) // says how to get some
		return err
	}
	if o.list {
		a.listFamilies(p)
		return nil
	}

	draw := problem.Draw{Family: cmp.Or(o.family, p.Plan.DefaultFamily()), Size: problem.DefaultSize(), Seed: o.seed}
	if o.size != nil {
		draw.Size = *o.size
	}
	if !o.seedGiven && isTerminal(a.errFile) {
		a.stderr.Line("%s", a.stderr.Dim(fmt.Sprint("seed ", o.seed)))
	}
	if o.out != "" {
		writer := &caseWriter{tools: tools, dir: o.out, withAnswers: p.HasReference() && !p.Interactive}
		return a.writeCases(ctx, writer, draw, o.count)
	}

	input, err := tools.Generate(ctx, draw)
	if err != nil {
		return err
	}
	a.passOn(blob.Of(input))
	a.reply(map[string]any{"family": draw.Family, "size": draw.Size.String(), "seed": draw.Seed, "input": string(input)})
	return nil
}

func (a *app) listFamilies(p *problem.Problem) {
	var rows [][]report.Cell
	var families []map[string]string
	for _, family := range p.Plan.Families {
		rows = append(rows, []report.Cell{{Text: family.Name}, {Text: family.About}})
		families = append(families, map[string]string{"name": family.Name, "about": family.About})
	}
	a.stdout.Table("", rows)
	a.reply(map[string]any{"families": families})
}

func (a *app) writeCases(ctx context.Context, writer *caseWriter, draw problem.Draw, count int) error {
	for i := range count {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		a.status.Progress(engine.Progress{Stage: "writing", Done: i, Total: count})
		if err := writer.writeCase(ctx, draw); err != nil {
			return err
		}
		draw.Seed++
	}
	a.stdout.Line("wrote %s to %s", text.Count(count, "case"), writer.dir)
	if !writer.withAnswers {
		a.stderr.Note("there is no reference, so they have no .out files")
	} else if !writer.hasAnswered {
		a.stderr.Note("the reference printed nothing, so every .out file is empty; see that it calls its main function")
	}
	a.reply(map[string]any{"files": writer.written})
	return nil
}

// caseWriter writes generated cases as files, and replaces none that holds something else.
type caseWriter struct {
	tools       *engine.Tools
	dir         string
	withAnswers bool
	hasAnswered bool // some answer was not blank
	written     []string
}

func (w *caseWriter) writeCase(ctx context.Context, draw problem.Draw) error {
	name := fmt.Sprintf("%s-%v-%d", draw.Family, draw.Size, draw.Seed)
	input, err := w.tools.Generate(ctx, draw)
	if err != nil {
		return err
	}
	if !w.withAnswers {
		return w.writeFile(name+".in", input)
	}
	answer, err := w.tools.Solve(ctx, input)
	if err != nil {
		return err
	}
	w.hasAnswered = w.hasAnswered || len(bytes.TrimSpace(answer)) > 0
	if err := w.writeFile(name+".in", input); err != nil {
		return err
	}
	return w.writeFile(name+".out", answer)
}

func (w *caseWriter) writeFile(name string, content []byte) error {
	path := filepath.Join(w.dir, name)
	if old, err := os.ReadFile(path); err == nil && !bytes.Equal(old, content) {
		return hint.Add(fmt.Errorf("%s exists, with other content", path), "choose another --out, or remove it")
	}
	w.written = append(w.written, path)
	return disk.Replace(path, bytes.NewReader(content))
}
