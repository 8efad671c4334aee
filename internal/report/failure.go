package report

import (
	"fmt"
	"math"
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

// An input of up to this size is printed bare and whole, ready to paste. The largest board of 3085 is one.
const (
	wholeBytes = 4600
	wholeLines = 52
)

// previewLines is how much is printed of any other text.
const previewLines = 8

func (s *solutionPrinter) failure(r *engine.Result) {
	f := r.Failure
	stderr := s.stderrOf(f)
	if crowdsOut(stderr) {
		s.stderr(stderr)
		s.out.Blank()
		stderr = ""
	}
	s.out.Line("%s %s", s.out.longVerdict(f.Verdict), headline(f))
	if f.Reason != "" {
		s.out.Wrapped("", color.Reset, f.Reason)
	}
	s.out.Blank()
	s.input(f.Input)
	if f.Verdict == verdict.JE { // the error says the rest
		s.stderr(stderr)
		return
	}

	if s.task.Problem.Interactive {
		s.dialogue(f.Dialogue)
	} else {
		s.outputs(f)
	}
	s.stderr(stderr)
	if f.Drawing != nil {
		s.out.Blank()
		s.out.Drawing(f.Drawing)
	}
	s.out.Blank()
	if f.Legal == problem.Assumed {
		s.out.assumptions(s.task.Problem.Guess)
	}
	if f.Unstable {
		s.out.Note("the solution's answer changes between runs on this same input; look for uninitialised memory, randomness or hash order")
	}
	if f.CutShort {
		s.out.Note("shrinking was cut short, so a smaller input may exist")
	}
	if f.SavedIn != "" {
		s.out.Line("%s %s", s.out.Dim("saved in:"), f.SavedIn)
	}
	for _, command := range s.commands.toRepeat(r) {
		s.out.Line("%s %s", s.out.Dim(command.Label+":"), command.Line)
	}
}

func headline(f *engine.Failure) string {
	if f.Name == "" {
		return ""
	}
	switch {
	case f.ShrunkFrom > f.Input.Size():
		return fmt.Sprintf("on %s, shrunk from %v to %v", f.Name, limit.Bytes(f.ShrunkFrom), limit.Bytes(f.Input.Size()))
	case f.ShrunkFrom > 0:
		return "on " + f.Name + ", simplified"
	}
	return "on " + f.Name
}

// head is the start of a Blob, cut between characters. One that cannot be read any more shows as empty.
func head(b blob.Blob, bytes int64) string {
	data, _ := b.Slice(0, bytes+1)
	if int64(len(data)) > bytes {
		data = text.Head(data, int(bytes))
	}
	return string(data)
}

// label heads a text, with its size if it is too long to show.
func (s *solutionPrinter) label(name string, b blob.Blob) {
	if b.Size() <= wholeBytes {
		s.out.Line("%s", s.out.Bold(name))
		return
	}
	s.out.Line("%s %s", s.out.Bold(name), s.out.Dim(fmt.Sprintf("(%v)", limit.Bytes(b.Size()))))
}

func (s *solutionPrinter) input(input blob.Blob) {
	s.label("input", input)
	start := head(input, wholeBytes)
	if input.Size() <= wholeBytes && strings.Count(start, "\n") <= wholeLines {
		s.out.block(start, wholeLines, math.MaxInt)
		return
	}
	s.out.block(start, previewLines, s.out.Columns)
}

func (s *solutionPrinter) outputs(f *engine.Failure) {
	if s.sideBySide(f) {
		s.difference(f.Difference)
		return
	}
	const previewBytes = 16 << 10
	if f.Expected != nil {
		s.label("expected", *f.Expected)
		s.out.block(head(*f.Expected, previewBytes), previewLines, s.out.Columns)
	}
	s.out.Line("%s", s.out.Bold("got"))
	s.out.block(head(f.Got, previewBytes), previewLines, s.out.Columns)
	if f.Difference != nil {
		s.difference(f.Difference)
	}
}

func (s *solutionPrinter) difference(d *check.Difference) {
	const margin = len("  expected  ")
	columns := s.out.Columns - margin
	expected := visibleExcerpt(d.Expected, columns)
	got := visibleExcerpt(d.Got, columns)

	s.out.Line("%s", s.out.Bold(fmt.Sprint("first difference, on line ", d.Line)))
	s.out.Line("  %s  %s%s", s.out.Dim("expected"), Painted(expected.Before), s.out.Paint(expected.After, color.FgGreen))
	s.out.Line("  %s  %s%s", s.out.Dim("got     "), Painted(got.Before), s.out.Paint(got.After, color.FgRed))
	if got.Before != "" {
		s.out.Line("%s^", strings.Repeat(" ", margin+text.Width(got.Before)))
	}
}

// visibleExcerpt spells out the white space in one side of a difference, and
// fits it into a width. At most a third of that comes before the difference.
func visibleExcerpt(e check.Excerpt, columns int) check.Excerpt {
	before := text.CutLeft(text.Visible(e.Before), columns/3)
	if e.After == "" {
		return check.Excerpt{Before: before, After: "(end of output)"}
	}
	return check.Excerpt{Before: before, After: text.Cut(text.Visible(e.After), columns-text.Width(before))}
}

func transcript(turns []engine.Turn) string {
	var all strings.Builder
	for _, turn := range turns {
		speaker := "interactor < "
		if turn.Solution {
			speaker = "solution   > "
		}
		for line := range strings.Lines(text.EndLine(turn.Text)) {
			all.WriteString(speaker + line)
		}
	}
	return all.String()
}

func (s *solutionPrinter) dialogue(turns []engine.Turn) {
	const first, last = 10, 14
	s.out.Line("%s", s.out.Bold("dialogue"))
	s.out.block(bothEnds(transcript(turns), first, last, "…"), first+last+1, s.out.Columns)
}
