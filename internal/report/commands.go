package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// Commands is the flags of this invocation that a command to repeat it needs.
type Commands struct {
	Problem  string   // -p
	Inputs   []string // decide the inputs, so gen needs them too
	Judging  []string // decide the verdict
	Searched []string // stress's own --family and --size
}

// Command is a line to type.
type Command struct{ Label, Line string }

// For returns the commands that repeat a result's failure.
func (c Commands) For(r *engine.Result) (all []Command) {
	f := r.Failure
	if f.Verdict == verdict.JE {
		return nil
	}
	judge := func(command string, more ...string) string {
		var named []string
		if c.Problem != "" {
			named = []string{"-p", c.Problem}
		}
		return text.ShellJoin(slices.Concat([]string{"judge", command, r.File}, named, c.Inputs, c.Judging, more)...)
	}
	if f.Draw != nil && f.ShrunkFrom == 0 && (f.Input.Size() > 1000 || f.Verdict == verdict.TLE || f.Verdict == verdict.MLE) {
		all = append(all, Command{"this input", c.Generate(r.Task.Problem, *f.Draw)})
	}
	switch {
	case r.Search != nil:
		more := slices.Concat([]string{"--seed", fmt.Sprint(r.Search.Seed), "--runs", fmt.Sprint(r.Search.Runs)}, c.Searched)
		if r.Search.Reach != nil {
			more = append(more, "--size", r.Search.Reach.String())
		}
		return append(all, Command{"repeat", judge("stress", more...)})
	case f.Kind == problem.Generated:
		return append(all, Command{"repeat", judge("test", "--case", f.Draw.String())})
	}
	return append(all, Command{"repeat", judge("test", "--case", f.Name)})
}

// Generate is the command that prints a draw's input.
func (c Commands) Generate(p *problem.Problem, d problem.Draw) string {
	words := []string{"judge", "gen"}
	id := p.ID
	if p.Dir != "" && !p.Listed {
		id = disk.Short(p.Dir)
	}
	if name := cmp.Or(c.Problem, id); name != "" {
		words = append(words, name)
	}
	words = slices.Concat(words, c.Inputs, []string{"--family", d.Family, "--seed", fmt.Sprint(d.Seed)})
	if family, _ := p.Family(d.Family); family.Program == nil {
		words = append(words, "--size", d.Size.String())
	}
	return text.ShellJoin(words...)
}
