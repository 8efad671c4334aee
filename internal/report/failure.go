package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

func (s *Solution) failure(r *engine.Result) {
	f := r.Failure
	headline := ""
	if f.Name != "" {
		headline = "on " + f.Name
	}
	if f.ShrunkFrom > f.Input.Size() {
		headline += fmt.Sprintf(", shrunk from %v to %v", limit.Bytes(f.ShrunkFrom), limit.Bytes(f.Input.Size()))
	} else if f.ShrunkFrom > 0 {
		headline += ", simplified"
	}
	s.Line("%s %s", s.long(f.Verdict), headline)
	if f.Reason != "" {
		s.Wrapped("", color.Reset, f.Reason)
	}

	// An input that fits is printed bare and whole, ready to paste.
	s.Blank()
	s.heading("input", f.Input)
	if input := head(f.Input, 4600); int64(len(input)) >= f.Input.Size() && strings.Count(input, "\n") <= 52 {
		s.block(input, 52, len(input)+1)
	} else {
		s.block(input, 8, s.Columns)
	}
	if r.Task.Problem.Interactive && f.Verdict != verdict.JE {
		s.dialogue(f.Dialogue)
	} else if f.Verdict != verdict.JE {
		s.outputs(f)
	}
	if f.Stderr != "" {
		s.Line("%s", s.Bold("stderr"))
		s.block(ends(f.Stderr, 4, 8), 13, 2*s.Columns)
	}
	if f.Drawing != nil {
		s.Blank()
		s.Drawing(f.Drawing)
	}
	if f.Verdict == verdict.JE { // the error says the rest
		return
	}
	s.Blank()
	if f.Unstable {
		s.Note("the solution's answer changes between runs on this same input; look for uninitialised memory, randomness or hash order")
	}
	if f.CutShort {
		s.Note("shrinking was cut short, so a smaller input may exist")
	}
	if f.SavedIn != "" {
		s.Line("%s %s", s.Dim("saved in:"), f.SavedIn)
	}
	for _, c := range s.Commands.For(r) {
		s.Line("%s %s", s.Dim(c.Label+":"), c.Line)
	}
}

// head is the start of a Blob. One that cannot be read any more shows as empty.
func head(b blob.Blob, n int64) string {
	data, _ := b.Slice(0, n)
	return string(data)
}

func (s *Solution) heading(label string, b blob.Blob) {
	if b.Size() > 4600 {
		s.Line("%s %s", s.Bold(label), s.Dim(fmt.Sprintf("(%v)", limit.Bytes(b.Size()))))
	} else {
		s.Line("%s", s.Bold(label))
	}
}

// block prints at most so many lines of at most so many columns.
func (p *Printer) block(content string, lines, columns int) {
	if content == "" {
		p.Line("%s", p.Dim("(empty)"))
	}
	for line := range strings.Lines(content) {
		if lines--; lines < 0 {
			p.Line("%s", p.Dim("…"))
			return
		}
		p.Line("%s", Painted(text.Cut(text.Safe(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")), columns)))
	}
}

// ends keeps the first and last lines of a text.
func ends(content string, first, last int) string {
	lines := strings.SplitAfter(strings.TrimLeft(strings.TrimRight(content, "\n"), "\n"), "\n")
	if len(lines) <= first+last+1 {
		return strings.Join(lines, "")
	}
	return strings.Join(lines[:first], "") + "…\n" + strings.Join(lines[len(lines)-last:], "")
}

func (s *Solution) outputs(f *engine.Failure) {
	const shown = 16 << 10
	if f.Expected != nil {
		s.heading("expected", *f.Expected)
		s.block(head(*f.Expected, shown), 8, s.Columns)
	}
	s.Line("%s", s.Bold("got"))
	s.block(head(f.Got, shown), 8, s.Columns)
	d := f.Difference
	if d == nil {
		return
	}
	s.Line("%s", s.Bold(fmt.Sprint("first difference, on line ", d.Line)))
	side := func(label string, e check.Excerpt, style color.Attribute) {
		before, after := excerpt(e, (s.Columns-12)/3, s.Columns-12)
		s.Line("  %s  %s%s", s.Dim(label), Painted(before), s.Paint(after, style))
	}
	side("expected", d.Expected, color.FgGreen)
	side("got     ", d.Got, color.FgRed)
	if before, _ := excerpt(d.Got, (s.Columns-12)/3, s.Columns-12); before != "" {
		s.Line("            %s^", strings.Repeat(" ", text.Width(before)))
	}
}

// excerpt makes one side of a difference visible, within a width.
func excerpt(e check.Excerpt, lead, columns int) (before, after string) {
	before = text.CutLeft(text.Visible(e.Before), lead)
	if e.After == "" {
		return before, "(end of output)"
	}
	return before, text.Cut(text.Visible(e.After), columns-text.Width(before))
}

func transcript(turns []engine.Turn) string {
	var b strings.Builder
	for _, t := range turns {
		for line := range strings.Lines(text.EndLine(t.Text)) {
			b.WriteString(map[bool]string{true: "solution   > ", false: "interactor < "}[t.Solution] + line)
		}
	}
	return b.String()
}

func (s *Solution) dialogue(turns []engine.Turn) {
	s.Line("%s", s.Bold("dialogue"))
	s.block(ends(transcript(turns), 10, 14), 25, s.Columns)
}

// Drawing prints a board. Marks are brackets and stars, so that it reads without colour.
func (p *Printer) Drawing(d *problem.Drawing) {
	p.Wrapped("", color.Reset, d.Caption)
	width, stars := 1, false
	for _, row := range d.Cells {
		for _, c := range row {
			width, stars = max(width, len(c.Text)), stars || c.Mark&problem.Moved != 0
		}
	}
	for _, row := range d.Cells {
		var line Painted
		for _, c := range row {
			cell, star, style := fmt.Sprintf("%*s", width, c.Text), "", Style{color.Faint}
			if c.Mark&problem.Moved != 0 {
				star, style = "*", Style{color.FgYellow, color.Bold}
			} else if stars {
				star = " "
			}
			if c.Mark&problem.Chosen != 0 {
				if cell = "[" + cell + "]"; c.Mark&problem.Moved == 0 {
					style = Style{color.FgGreen, color.Bold}
				}
			} else {
				cell = " " + cell + " "
			}
			line += p.Paint(cell+star, style...)
		}
		p.Line("%s", line)
	}
	if d.Partial {
		p.Line("%s", p.Dim(window(d)))
	}
}

func window(d *problem.Drawing) string {
	return fmt.Sprintf("rows %d to %d, columns %d to %d", d.Top+1, d.Top+len(d.Cells), d.Left+1, d.Left+len(d.Cells[0]))
}
