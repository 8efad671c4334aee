package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// growth names an exponent as a complexity class. Time that does not rise
// above the cost of starting has none that can be measured.
func growth(exponent float64) string {
	if math.IsNaN(exponent) {
		return "too fast to measure"
	}
	power := int(math.Round(exponent))
	if names := []string{"O(1)", "O(N)", "O(N²)", "O(N³)", "O(N⁴)", "O(N⁵)"}; power < len(names) {
		return names[power]
	}
	return "worse than O(N⁵)"
}

// Scale prints each family's growth, and plots the slowest against the limits.
func (s *Solution) Scale(r *engine.Result) {
	s.Status.Progress(engine.Progress{})
	limits, bold := r.Task.Limits, Style{color.Bold}
	atFull := func(c engine.Curve) string {
		if c.Measured {
			return limit.FormatTime(c.AtFull)
		}
		return "~" + limit.FormatTime(c.AtFull)
	}
	rows := [][]Cell{{{"family", bold, false}, {"up to N", bold, true}, {"time", bold, true}, {"memory", bold, true}, {"at full size", bold, true}, {"growth (estimate)", bold, false}}}
	for _, c := range r.Scale.Curves {
		last := c.Points[len(c.Points)-1]
		rows = append(rows, []Cell{
			{Text: c.Family}, {Text: text.Number(last.Size), Right: true}, {Text: limit.FormatTime(last.CPU), Right: true},
			{Text: last.Memory.String(), Right: true}, {Text: atFull(c), Right: true}, {Text: growth(c.Exponent)},
		})
	}
	s.Blank()
	s.Table("  ", rows)

	slowest := r.Scale.Curves[0]
	timeWidth := max(10, min(s.Columns, 100)-56)
	const memoryWidth = 12
	bar := func(share float64, width int) Cell {
		filled := min(width, int(math.Ceil(share*float64(width))))
		style := Style{color.FgGreen}
		if share > 1 {
			style = Style{color.FgRed}
		} else if share > 0.5 {
			style = Style{color.FgYellow}
		}
		return Cell{Text: strings.Repeat("█", filled) + strings.Repeat("·", width-filled) + "|", Style: style}
	}
	rows = [][]Cell{{{"N", bold, true}, {"time", bold, true}, {"of " + limit.FormatTime(limits.Time), bold, false}, {"memory", bold, true}, {"of " + limits.Memory.String(), bold, false}}}
	for _, p := range slowest.Points {
		row := []Cell{
			{Text: text.Number(p.Size), Right: true}, {Text: limit.FormatTime(p.CPU), Right: true}, bar(float64(p.CPU)/float64(limits.Time), timeWidth),
			{Text: p.Memory.String(), Right: true}, bar(float64(p.Memory)/float64(limits.Memory), memoryWidth),
		}
		if p.Verdict != verdict.AC {
			row = append(row, Cell{Text: string(p.Verdict), Style: Style{verdictColor(p.Verdict)}})
		}
		rows = append(rows, row)
	}
	s.Blank()
	s.Line("slowest family: %s", s.Bold(slowest.Family))
	s.Table("  ", rows)
	s.Blank()
	estimate := growth(slowest.Exponent)
	if !math.IsNaN(slowest.Exponent) {
		estimate = fmt.Sprintf("about %s (exponent %.1f)", estimate, slowest.Exponent)
	}
	s.Line("growth, an estimate: %s", estimate)
	s.Line("at full size, N = %s: %s %s, against a limit of %s", text.Number(r.Scale.FullSize),
		map[bool]string{true: "measured", false: "an estimate of"}[slowest.Measured], limit.FormatTime(slowest.AtFull), limit.FormatTime(limits.Time))
	s.Line("%s %s", s.Dim("its input:"), s.Commands.Generate(r.Task.Problem, slowest.Full))
	if f := r.Failure; f != nil {
		s.Blank()
		s.Line("%s on %s: %s", s.long(f.Verdict), f.Name, f.Reason)
	}
}

// Ran prints the one line that judge run reports.
func (s *Solution) Ran(r *engine.Result) {
	c, l := r.Cases[0], r.Task.Limits
	figures := fmt.Sprintf("%s of %s, %v of %v", limit.FormatTime(c.CPU), limit.FormatTime(l.Time), c.Memory, l.Memory)
	if r.Failure == nil {
		s.Line("%s  %s", s.Paint("OK", color.FgGreen, color.Bold), figures)
		return
	}
	s.Line("%s  %s", s.long(c.Verdict), figures)
	s.Line("%s", r.Failure.Reason)
}
