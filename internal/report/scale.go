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
	names := []string{"O(1)", "O(N)", "O(N²)", "O(N³)", "O(N⁴)", "O(N⁵)"}
	power := int(math.Round(exponent))
	if power >= len(names) {
		return "worse than O(N⁵)"
	}
	return names[power]
}

// scale prints each family's growth, and plots the slowest against the limits.
func (s *solutionPrinter) scale(r *engine.Result) {
	slowest := r.Scale.Curves[0]
	s.out.Blank()
	s.out.Table("  ", growthTable(r.Scale.Curves))
	s.out.Blank()
	s.out.Line("slowest family: %s", s.out.Bold(slowest.Family))
	s.out.Table("  ", s.plot(slowest))
	s.out.Blank()
	s.forecast(slowest, r.Scale.FullSize)
	if f := r.Failure; f != nil {
		s.out.Blank()
		s.out.Line("%s on %s: %s", s.out.longVerdict(f.Verdict), f.Name, f.Reason)
	}
}

func growthTable(curves []engine.Curve) [][]Cell {
	rows := [][]Cell{{
		heading("family"), rightHeading("up to N"), rightHeading("time"), rightHeading("memory"),
		rightHeading("at full size"), heading("growth (estimate)"),
	}}
	for _, c := range curves {
		atFull := limit.FormatTime(c.AtFull)
		if !c.Measured {
			atFull = "~" + atFull
		}
		if failedUnmeasured(c) {
			atFull = "?"
		}
		last := c.Last()
		rows = append(rows, []Cell{
			{Text: c.Family}, rightCell(text.Number(last.Size)), rightCell(limit.FormatTime(last.CPU)), rightCell(last.Memory.String()),
			rightCell(atFull), {Text: growth(c.Exponent)},
		})
	}
	return rows
}

func (s *solutionPrinter) plot(curve engine.Curve) [][]Cell {
	const memoryWidth, otherColumns = 12, 56
	timeWidth := max(10, min(s.out.Columns, 100)-otherColumns)
	limits := s.task.Limits
	rows := [][]Cell{{
		rightHeading("N"),
		rightHeading("time"), heading("of " + limit.FormatTime(limits.Time)),
		rightHeading("memory"), heading("of " + limits.Memory.String()),
	}}
	for _, p := range curve.Points {
		row := []Cell{
			rightCell(text.Number(p.Size)),
			rightCell(limit.FormatTime(p.CPU)), bar(float64(p.CPU)/float64(limits.Time), timeWidth),
			rightCell(p.Memory.String()), bar(float64(p.Memory)/float64(limits.Memory), memoryWidth),
		}
		if !p.Verdict.Accepted() {
			row = append(row, Cell{Text: string(p.Verdict), Style: Style{verdictColor(p.Verdict)}})
		}
		rows = append(rows, row)
	}
	return rows
}

// bar draws a share of a limit.
func bar(share float64, width int) Cell {
	filled := min(width, int(math.Ceil(share*float64(width))))
	style := Style{color.FgGreen}
	if share > 1 {
		style = Style{color.FgRed}
	} else if share > 0.5 {
		style = Style{color.FgYellow}
	}
	return Cell{Text: strings.Repeat("█", filled) + strings.Repeat("·", width-filled) + "|", Style: style}
}

func (s *solutionPrinter) forecast(curve engine.Curve, fullSize int64) {
	estimate := growth(curve.Exponent)
	if !math.IsNaN(curve.Exponent) {
		estimate = fmt.Sprintf("about %s (exponent %.1f)", estimate, curve.Exponent)
	}
	s.out.Line("growth, an estimate: %s", estimate)

	how := "an estimate of"
	if curve.Measured {
		how = "measured"
	}
	atFull := fmt.Sprintf("%s %s, against a limit of %s", how, limit.FormatTime(curve.AtFull), limit.FormatTime(s.task.Limits.Time))
	if failedUnmeasured(curve) {
		atFull = "no estimate, since it failed at N = " + text.Number(curve.Last().Size)
	}
	s.out.Line("at full size, N = %s: %s", text.Number(fullSize), atFull)
	s.out.Line("%s %s", s.out.Dim("its input:"), s.commands.toGenerate(s.task, curve.Full))
}

// failedUnmeasured reports whether a curve was cut off by another failure than TLE, before its growth showed.
func failedUnmeasured(c engine.Curve) bool {
	ending := c.Last().Verdict
	return !ending.Accepted() && ending != verdict.TLE && math.IsNaN(c.Exponent)
}
