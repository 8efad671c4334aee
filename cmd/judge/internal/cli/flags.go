package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/workspace"
)

// parsed is a flag that goes through a parser, and remembers what was typed.
type parsed struct {
	typed, kind string
	set         func(string) error
}

func (p *parsed) String() string { return p.typed }
func (p *parsed) Type() string   { return p.kind }

func (p *parsed) Set(s string) error {
	p.typed = s
	return p.set(s)
}

func value[T any](target *T, kind string, parse func(string) (T, error)) pflag.Value {
	return &parsed{kind: kind, set: func(s string) (err error) {
		*target, err = parse(s)
		return err
	}}
}

func between(least, most int) func(string) (int, error) {
	return func(s string) (int, error) {
		n, err := strconv.Atoi(s)
		if err != nil || n < least || n > most {
			return 0, hint.Add(fmt.Errorf("not a number from %d to %d", least, most), "write it in plain digits")
		}
		return n, nil
	}
}

func (a *app) globalFlags(root *cobra.Command) {
	f := root.PersistentFlags()
	f.StringVar(&a.options.Config, "config", "", "use this `FILE` as the workspace's judge.yaml")
	f.BoolVar(&a.json, "json", false, "print one JSON document")
	modes := []string{"auto", "always", "never"}
	f.Var(value(&a.color, "WHEN", func(s string) (string, error) {
		if !slices.Contains(modes, s) {
			return "auto", hint.Add(errors.New("no such mode"), "use auto, always or never")
		}
		return s, nil
	}), "color", "auto, always or never")
	complete(root, "color", modes...)
}

func complete(cmd *cobra.Command, flag string, choices ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// problemFlags name a problem, or stand in for its parts.
func (a *app) problemFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	o := &a.options
	f.SortFlags = false
	f.StringVarP(&o.Problem, "problem", "p", "", "the problem's `ID` or folder")
	f.Var(value(&o.InputFormat, "TEXT", func(s string) (string, error) {
		if strings.TrimSpace(s) == "" {
			return "", hint.Add(errors.New("the format is empty"), "write it as in 'N in 1..100; N ints in 1..1e9'")
		}
		return s, nil
	}), "input-format", "the input, as in 'N in 1..9; N ints in 1..9'")
	a.lastCountsFlag(cmd, &o.Reference, "ref", "a solution `FILE` to trust; it may be slow")
	f.StringVar(&o.Statement, "statement", "", "the problem's page: a `FILE`, a URL, or - to paste it")
	f.StringArrayVar(&o.Generators, "gen", nil, "a generator `FILE` and its arguments; the seed comes last")
	a.lastCountsFlag(cmd, &o.Validator, "validator", "an input validator `FILE`")
	a.lastCountsFlag(cmd, &o.Checker, "checker", "tokens, caseless, yesno, exact, float:1e-6, or `FILE`")
	f.StringVar(&o.Interactor, "interactor", "", "an interactor `FILE`")
	_ = cmd.RegisterFlagCompletionFunc("problem", a.completeProblem)
}

// judgingFlags are for the commands that run a solution.
func (a *app) judgingFlags(cmd *cobra.Command) {
	a.problemFlags(cmd)
	f := cmd.Flags()
	o := &a.options
	size := limit.Positive(limit.ParseBytes)
	f.StringVar(&o.Language, "lang", "", "the language's `NAME`, as in pypy")
	f.StringVar(&o.Site, "site", "", "judge by the rules of `NAME`, as in codeforces")
	f.Var(value(&o.Limits.Time, "TIME", limit.Positive(limit.ParseTime)), "time-limit", "CPU time, as in 2s, with no allowance added")
	f.Var(value(&o.Limits.Memory, "SIZE", size), "memory-limit", "peak memory, as in 512MB, likewise")
	f.Var(value(&o.Limits.Output, "SIZE", size), "output-limit", "output, as in 64MB")
	f.BoolVar(&o.Sanitize, "sanitize", false, "build C, C++ and Swift with run-time checks")
	f.BoolVar(&o.Debug, "debug", false, "define LOCAL and not ONLINE_JUDGE; show stderr")
	a.workerFlags(cmd)
	_ = cmd.RegisterFlagCompletionFunc("lang", a.completeLanguage)
	_ = cmd.RegisterFlagCompletionFunc("site", a.completeSite)
}

func (a *app) eventsFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.events, "events", false, "print one JSON object a line, as things happen")
}

func (a *app) workerFlags(cmd *cobra.Command) {
	cmd.Flags().VarP(value(&a.options.Jobs, "N", between(1, 256)), "jobs", "j", "how many runs at once (default: all cores)")
	cmd.Flags().BoolVar(&a.options.Cold, "cold", false, "start a new process for every input")
}

func (a *app) completeLanguage(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	w, err := workspace.Open(a.options)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return w.Languages.Names(), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeSite(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	w, err := workspace.Open(a.options)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return w.Sites.Names(), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) completeProblem(_ *cobra.Command, _ []string, typed string) (ids []string, _ cobra.ShellCompDirective) {
	w, err := workspace.Open(a.options)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	entries, _ := w.Search(typed) // a broken collection completes nothing
	for _, e := range entries {
		if strings.HasPrefix(e.ID, typed) {
			ids = append(ids, cobra.CompletionWithDesc(e.ID, e.Title))
		}
	}
	return ids, cobra.ShellCompDirectiveDefault
}

func seedFlag(cmd *cobra.Command, seed *uint64, usage string) {
	cmd.Flags().Var(value(seed, "N", func(s string) (uint64, error) {
		n, err := strconv.ParseUint(s, 10, 64)
		if err != nil {
			return 0, hint.Add(errors.New("not a seed"), "use a whole number from 0 up")
		}
		return n, nil
	}), "seed", usage)
}

// freshSeed is short enough to type, and fits a generator's 32-bit int.
func freshSeed() uint64 { return rand.Uint64N(1e9) }

func familyFlag(cmd *cobra.Command, family *string) {
	cmd.Flags().StringVar(family, "family", "", "a generator family's `NAME`, from judge gen --list")
}

func sizeFlag(cmd *cobra.Command, size **problem.Size) {
	parse := func(s string) (*problem.Size, error) {
		parsed, err := problem.ParseSize(s)
		return &parsed, err
	}
	cmd.Flags().Var(value(size, "SIZE", parse), "size", "min, max, or a cap on every count")
	complete(cmd, "size", "min", "max")
}

func flagNames(cmd *cobra.Command) (names []string) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return names
}

// repeatFlags sorts the given flags for the commands that repeat a failure.
func repeatFlags(flags *pflag.FlagSet) report.Commands {
	var c report.Commands
	flags.Visit(func(f *pflag.Flag) {
		switch f.Name {
		case "problem":
			c.Problem = f.Value.String()
		case "config", "input-format", "gen":
			c.Inputs = append(c.Inputs, asTyped(f)...)
		case "ref", "validator", "statement":
			c.Evidence = append(c.Evidence, asTyped(f)...)
		case "checker", "interactor", "cases", "lang", "site", "time-limit", "memory-limit", "output-limit", "sanitize", "debug", "cold":
			c.Judging = append(c.Judging, asTyped(f)...)
		case "family", "size", "no-save", "no-shrink":
			c.Searched = append(c.Searched, asTyped(f)...)
		case "seed":
			c.Seed = asTyped(f)
		}
	})
	return c
}

// asTyped is the words that give a flag its present value.
func asTyped(f *pflag.Flag) []string {
	name := "--" + f.Name
	if list, isList := f.Value.(pflag.SliceValue); isList {
		var words []string
		for _, item := range list.GetSlice() {
			words = append(words, name, item)
		}
		return words
	}
	if f.Value.Type() != "bool" {
		return []string{name, f.Value.String()}
	}
	if f.Value.String() == "true" {
		return []string{name}
	}
	return nil
}

func (a *app) casesFlag(cmd *cobra.Command) {
	a.lastCountsFlag(cmd, &a.options.Cases, "cases", "only the cases at `PATH`: YAML, a folder or a zip")
}

// lastCountsFlag is a flag that could be taken to add up when it is repeated. It records the values that do not count.
func (a *app) lastCountsFlag(cmd *cobra.Command, target *string, name, usage string) {
	replace := func(path string) (string, error) {
		if *target != "" && *target != path {
			a.options.Replaced = append(a.options.Replaced, workspace.Replaced{Flag: name, Value: *target})
		}
		countsAgain := func(r workspace.Replaced) bool { return r == workspace.Replaced{Flag: name, Value: path} }
		a.options.Replaced = slices.DeleteFunc(a.options.Replaced, countsAgain)
		return path, nil
	}
	cmd.Flags().Var(value(target, "string", replace), name, usage)
}
