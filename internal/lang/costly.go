package lang

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/verdict"
)

// CostlySetting is a variable or a flag of the judge's. A solution that it may have made fail is tried again without it.
type CostlySetting struct {
	Prefix string // of the word that sets it
	Causes verdict.Verdict
	// LeastShare is the part of its memory limit that a program has to hold before the setting can harm it.
	LeastShare float64
	// Placeholder is what follows the prefix in the built-in run command, or "" if any value is the judge's.
	Placeholder string
	// Instead returns the word that takes its place. It may be nil.
	Instead func(memory limit.Bytes) string
}

// IsIn reports whether a flag or a NAME=value word sets it.
func (c CostlySetting) IsIn(word string) bool { return strings.HasPrefix(word, c.Prefix) }

// IsOurs is false if a run command has a value of the user's own in the placeholder's place.
func (c CostlySetting) IsOurs(run []string) bool {
	return c.Placeholder == "" || slices.Contains(run, c.Prefix+c.Placeholder)
}

// Undo returns a command or an environment without the setting.
func (c CostlySetting) Undo(words []string, memory limit.Bytes) []string {
	plain := make([]string, 0, len(words))
	for _, word := range words {
		if !c.IsIn(word) {
			plain = append(plain, word)
		} else if c.Instead != nil {
			plain = append(plain, c.Instead(memory))
		}
	}
	return plain
}
