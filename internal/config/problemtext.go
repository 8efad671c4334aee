package config

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
)

// ProblemText writes what another tool knows of a problem as a problem.yaml.
// Programs stay where they are, and a package speaks for itself.
func ProblemText(p problem.Parts) string {
	var b strings.Builder
	write := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&b, "%s: %s\n", key, Quote(value))
		}
	}
	write("version", fmt.Sprint(formatVersion))
	write("title", cmp.Or(p.Title, p.ID))
	if p.Package != "" {
		write("package", p.Package)
		return b.String()
	}
	write("url", p.URL)
	write("site", p.Site)
	if p.IO.UsesFiles() {
		b.WriteString("io:\n")
	}
	write("  input", p.IO.Input)
	write("  output", p.IO.Output)
	if p.Limits.Time > 0 || p.Limits.Memory > 0 {
		b.WriteString("limits:\n")
	}
	if p.Limits.Time > 0 {
		write("  time", p.Limits.Time.String())
	}
	if p.Limits.Memory > 0 {
		roundedUp := (p.Limits.Memory + limit.MB - 1) / limit.MB
		write("  memory", fmt.Sprintf("%dMB", int64(roundedUp)))
	}
	if p.Interactive {
		write("interactive", "true")
	}
	if p.Checker != nil {
		write("checker", cmp.Or(programText(p.Checker.Program), p.Checker.Rule.FullName()))
	}
	return b.String()
}

// programText is what Programs.Program reads, or "" for no program.
func programText(program *problem.Program) string {
	switch {
	case program == nil:
		return ""
	case program.Kattis:
		return kattisPrefix + program.Path
	case program.Cph:
		return cphPrefix + program.Path
	}
	return program.Path
}

// ProblemTemplate is the problem.yaml of a new problem. It works as it stands.
func ProblemTemplate(id string) string {
	return "title: " + Quote(id) + `
limits: {time: 2s, memory: 256MB}

# Describe each line of the input as the statement does. More forms:
#   N lines: M chars in ".#"      Q lines: L in 1..N, R in L..N
#   tree on N                     M edges on N: W in 1..1000
#   permutation of N              T times: { N in 1..9; N ints in 1..9 }
input_format: |
  N in 1..2e5
  N ints in 1..1e9

# A plain solution that you trust, in this folder, in any language. It may be
# slow. Without one, the judge only looks for crashes and broken limits.
# reference: brute.py

# checker: tokens    # or exact, float:1e-6, or a program

# cases:             # the statement's samples
#   - input: |
#       3
#       1 2 3
#     output: 6
`
}
