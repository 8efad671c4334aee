package lang

import (
	"strings"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/verdict"
)

// CostlySetting is a variable or a flag of the judge's. A solution that it may have made fail is tried again without it.
type CostlySetting struct {
	Name   string
	Causes verdict.Verdict
	// LeastShare is the part of its memory limit that a program has to hold before the setting can harm it.
	LeastShare float64
	// Instead returns a NAME=value setting of the environment that takes its place. It may be nil.
	Instead func(memory limit.Bytes) string
}

// IsIn reports whether a NAME=value word sets it.
func (c CostlySetting) IsIn(word string) bool { return strings.HasPrefix(word, c.Name+"=") }
