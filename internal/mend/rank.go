package mend

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/diagnose"
	"github.com/judge/judge/internal/edit"
	"github.com/judge/judge/internal/syntax"
	"github.com/judge/judge/internal/text"
)

// line is the evidence against one line of the source.
type line struct {
	number, offset int

	site     *syntax.Site // the one that the failing cases run most and the passing ones least
	coverage float64
	weight   float64 // of all its edits: how much there is to get wrong
	trial    *trial  // its best
	help     float64 // the merits of all its trials
	cause    *diagnose.Diagnosis
	hasFix   bool
}

// runsOf counts the cases that run a site.
func runsOf(cases []*Case, site *syntax.Site) int {
	count := 0
	for _, c := range cases {
		if c.trace.Runs(site) {
			count++
		}
	}
	return count
}

// ochiai is near 1 for a site that all failing cases run and no passing one does.
func (s *search) ochiai(site *syntax.Site) float64 {
	failing := runsOf(s.failing, site)
	all := failing + runsOf(s.passing, site)
	return float64(failing) / math.Sqrt(float64(len(s.failing)*max(1, all)))
}

// merit is near 1 for a usual edit that mends every failing case and breaks no other.
func (t *trial) merit() float64 {
	const usualWeight = 4
	const byChance = 0.7 // of the first case, which many edits mend
	mends := (float64(t.mended) - byChance) / (float64(t.failing) - byChance)
	if t.failing == 1 && t.refuted {
		mends = 0.5
	}
	spares := math.Pow(1-float64(t.broken)/float64(t.passing+1), 8)
	isUsual := math.Pow(min(1, t.edit.Weight/usualWeight), 0.2)
	if t.refuted {
		mends *= 0.85
	}
	return mends * spares * isUsual
}

func (l *line) score() float64 {
	score := 0.5*l.coverage + 0.11*math.Log1p(l.weight) + 0.06*math.Log1p(l.help)
	if l.trial != nil {
		score += l.trial.merit()
	}
	if l.cause != nil {
		score += 0.4
	}
	if l.hasFix {
		score += 10
	}
	return score
}

func (s *search) bestLines() []*line {
	const shown = 3
	lines := map[int]*line{}
	lineAt := func(offset int) *line {
		number := s.Source.Line(offset)
		if lines[number] == nil {
			lines[number] = &line{number: number, offset: offset}
		}
		return lines[number]
	}
	for _, e := range s.edits {
		l := lineAt(e.At)
		l.weight += e.Weight
		l.offset = min(l.offset, e.At)
		if e.Site == l.site && l.coverage > 0 {
			continue
		}
		if coverage := s.ochiai(e.Site); coverage > l.coverage {
			l.coverage = coverage
			l.site = e.Site
		}
	}
	for _, t := range s.trials {
		if t.provesNothing() && t.edit != s.fixedBy {
			continue
		}
		l := lineAt(t.edit.At)
		l.help += t.merit()
		if l.trial == nil || t.merit() > l.trial.merit() {
			l.trial = t
		}
	}
	for _, cause := range slices.Backward(s.Causes) {
		if l := lines[cause.Line]; l != nil {
			l.cause = &cause
		}
	}
	if s.fixedBy != nil {
		lineAt(s.fixedBy.At).hasFix = true
	}
	best := slices.SortedFunc(maps.Values(lines), func(a, b *line) int {
		return cmp.Or(cmp.Compare(b.score(), a.score()), cmp.Compare(a.number, b.number))
	})
	return best[:min(len(best), shown)]
}

func (s *search) suspects() []diagnose.Suspect {
	var suspects []diagnose.Suspect
	for _, l := range s.bestLines() {
		if offset, why := s.explain(l); why != "" {
			suspects = append(suspects, diagnose.Suspect{Line: l.number, Column: s.Source.Column(offset), Why: why})
		}
	}
	return suspects
}

// explain words the best evidence against a line, and gives the place that it is about. With no evidence, why is empty.
func (s *search) explain(l *line) (offset int, why string) {
	const worthTelling = 0.05
	t := l.trial
	switch {
	case l.hasFix:
		return s.fixedBy.At, describe(s.Source, s.fixedBy) + " passes " + text.Count(s.fix.Inputs, "input")
	case t != nil && t.repeated && t.merit() >= worthTelling:
		return t.edit.At, describe(s.Source, t.edit) + " " + t.summary()
	case l.cause != nil:
		return l.offset, l.cause.Reason + ": " + l.cause.Message
	case !s.failing[0].trace.IsKnown():
		return l.offset, ""
	}
	why = fmt.Sprintf("it runs for %d of %s", runsOf(s.failing, l.site), text.Count(len(s.failing), "failing input"))
	if len(s.passing) > 0 {
		why += fmt.Sprintf(", and %d of %d that pass", runsOf(s.passing, l.site), len(s.passing))
	}
	return l.offset, why
}

func (t *trial) summary() string {
	summary := fmt.Sprintf("mends %d of %s", t.mended, text.Count(t.failing, "failing input"))
	switch {
	case t.broken > 0:
		return fmt.Sprintf("%s, but breaks %d of %d others", summary, t.broken, t.passing)
	case t.refuted:
		return summary + ", but fails another"
	}
	return summary
}

// describe words an edit, as in "changing `<` to `<=`".
func describe(source *syntax.Program, e *edit.Edit) string {
	quote := func(code string) string {
		const columns = 48
		return "`" + text.Cut(text.OneLine(code), columns) + "`"
	}
	change := e.Main()
	old := source.Of(change.Span)
	var words string
	switch {
	case quote(old) == quote(change.New) && strings.TrimLeft(old, " \t") != old:
		words = "indenting this differently"
	case old == "":
		words = "adding " + quote(change.New)
	case slices.Contains([]string{"", "pass", "{}"}, change.New):
		words = "removing " + quote(old)
	default:
		words = "changing " + quote(old) + " to " + quote(change.New)
	}
	if len(e.Changes) > 1 {
		words += ", with " + text.Count(len(e.Changes)-1, "more change") + ","
	}
	return words
}
