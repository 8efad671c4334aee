package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fatih/color"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// Solution prints one solution's report as it is judged. It is an engine.Observer.
type Solution struct {
	*Printer
	Commands Commands
	Quiet    bool // print nothing until asked, as in a folder run

	nameWidth int
}

// Start prints what is being judged, against what.
func (s *Solution) Start(r *engine.Result) {
	s.nameWidth = 14
	for _, c := range r.Task.Problem.Cases {
		s.nameWidth = max(s.nameWidth, min(text.Width(c.Name), 36))
	}
	if !s.Quiet {
		s.Header(r)
	}
}

// Header names the file, the problem and the limits.
func (s *Solution) Header(r *engine.Result) {
	t := r.Task
	about := t.Problem.Name()
	switch {
	case t.Problem.ID != "":
		about += ", by " + t.Why
	case t.Why != "":
		about = strings.TrimPrefix(about+", "+t.Why, ", ")
	}
	limits := fmt.Sprintf("%s, %s, %v", t.Source.Language.Name, limit.FormatTime(t.Limits.Time), t.Limits.Memory)
	if t.DefaultLimits {
		limits += " (default limits)"
	}
	if t.Sanitize {
		limits += ", with sanitizers"
	}
	switch {
	case about == "":
		s.Line("%s  %s", s.Bold(r.File), s.Dim(limits))
	case text.Width(r.File+about+limits)+4 <= s.Columns:
		s.Line("%s  %s  %s", s.Bold(r.File), about, s.Dim(limits))
	default:
		s.Line("%s  %s", s.Bold(r.File), s.Dim(limits))
		s.Line("%s", about)
	}
}

// Progress updates the status line.
func (s *Solution) Progress(p engine.Progress) { s.Status.Progress(p) }

// Case prints a written or found case. Generated ones are summed up at the end.
func (s *Solution) Case(c engine.Case) {
	if s.Quiet || c.Kind == problem.Generated {
		return
	}
	detail := fmt.Sprintf("%8s %9s", limit.FormatTime(c.CPU), c.Memory)
	if !c.Compared {
		detail += "  not compared"
	}
	s.row(c.Verdict, c.Name, detail)
}

func (s *Solution) row(v verdict.Verdict, name, detail string) {
	width := 3
	if s.Korean {
		width = text.Width(s.short(verdict.PE))
	}
	s.Line("  %s  %s  %s", s.Paint(text.Pad(s.short(v), width), verdictColor(v)), text.Pad(text.CutLeft(text.Safe(name), 36), s.nameWidth), s.Dim(detail))
}

// Body prints all that is known once judging has ended, the verdict of a failure first.
func (s *Solution) Body(r *engine.Result) {
	s.Status.Progress(engine.Progress{})
	if !s.Quiet {
		s.families(r)
		s.figures(r)
	}
	if r.Search != nil && r.Search.Runs > 0 {
		s.search(r)
	}
	if r.Verdict == verdict.CE {
		s.Blank()
		s.Line("%s", s.long(verdict.CE))
		s.block(r.CompileOutput, 30, 4*s.Columns)
	}
	if r.Failure != nil {
		s.Blank()
		s.failure(r)
	}
}

func (s *Solution) families(r *engine.Result) {
	type family struct {
		name                    string
		verdict                 verdict.Verdict
		run, failed, uncompared int
	}
	var all []family
	for _, c := range r.Cases {
		if c.Kind != problem.Generated || c.Family == "" {
			continue
		}
		i := slices.IndexFunc(all, func(f family) bool { return f.name == c.Family })
		if i < 0 {
			i, all = len(all), append(all, family{name: c.Family, verdict: verdict.AC})
			s.nameWidth = max(s.nameWidth, min(text.Width(c.Family), 36))
		}
		f := &all[i]
		if f.run++; !c.Compared {
			f.uncompared++
		}
		if c.Verdict != verdict.AC {
			if f.failed++; f.failed == 1 {
				f.verdict = c.Verdict
			}
		}
	}
	for _, f := range all {
		detail := fmt.Sprintf("%5d generated", f.run)
		if f.failed > 0 {
			detail += fmt.Sprintf(", %d failed", f.failed)
		}
		if f.uncompared > 0 {
			detail += fmt.Sprintf(", %d not compared", f.uncompared)
		}
		s.row(f.verdict, f.name, detail)
	}
}

// peaks are the slowest time and the highest memory of the cases that were measured.
func peaks(r *engine.Result) (cpu time.Duration, memory limit.Bytes, any bool) {
	for _, c := range r.Cases {
		cpu, memory, any = max(cpu, c.CPU), max(memory, c.Memory), any || !c.Warm
	}
	return cpu, memory, any
}

func (s *Solution) figures(r *engine.Result) {
	if cpu, memory, any := peaks(r); any {
		l := r.Task.Limits
		s.Line("  slowest %s of %s, peak %v of %v", limit.FormatTime(cpu), limit.FormatTime(l.Time), memory, l.Memory)
	}
}

func (s *Solution) search(r *engine.Result) {
	found := r.Search
	s.Line("  %s in %s (%s runs/s), seed %d", text.Count(found.Runs, "input"), limit.FormatTime(found.Elapsed),
		text.Number(int(float64(found.Runs)/found.Elapsed.Seconds())), found.Seed)
	if r.Failure != nil || r.Task.Problem.Plan.Most == 0 {
		return
	}
	counts := map[int64]int{}
	var caps []int64
	largest := slices.Max(slices.Collect(maps.Keys(found.Sizes)))
	for size, n := range found.Sizes {
		bucket := size
		if small := min(8, largest); size < small { // the first few, which ramp up
			bucket = small
		}
		if counts[bucket] == 0 {
			caps = append(caps, bucket)
		}
		counts[bucket] += n
	}
	slices.Sort(caps)
	var parts []string
	for _, size := range caps {
		parts = append(parts, fmt.Sprintf("%s up to %s", text.Number(counts[size]), text.Number(size)))
	}
	s.Wrapped("  sizes: ", color.Reset, strings.Join(parts, ", "))
}

// Closing prints the diagnosis, the notes and the one closing verdict.
func (s *Solution) Closing(r *engine.Result) {
	s.Status.Progress(engine.Progress{})
	if r.Diagnosis != nil || len(r.Hints)+len(r.Notes) > 0 {
		s.Blank()
	}
	s.Advice(r)
	if r.Verdict == "" {
		return
	}
	s.Blank()
	var detail string
	switch {
	case r.Verdict == verdict.AC && r.Search != nil:
		s.Line("%s  no failure found in %s%s", s.Paint(s.short(verdict.AC), color.FgGreen, color.Bold), text.Count(r.Search.Runs, "input"), expectation(r, ", "))
		return
	case r.Verdict == verdict.AC:
		detail = text.Count(len(r.Cases), "case") + " in " + limit.FormatTime(r.Elapsed)
	case r.Status == engine.Errored || r.Failure == nil:
	case r.Search != nil:
		detail = "found on input " + text.Number(r.Search.Runs)
	default:
		detail = fmt.Sprintf("%s of %s failed", text.Number(r.FailedCases()), text.Count(len(r.Cases), "case"))
	}
	s.Line("%s  %s", s.long(r.Verdict), strings.TrimPrefix(detail+expectation(r, ", "), ", "))
}

// Advice prints the diagnosis, the hints and the notes.
func (s *Solution) Advice(r *engine.Result) {
	if d := r.Diagnosis; d != nil {
		s.Wrapped("cause: ", color.FgMagenta, d.Reason+": "+d.Message)
		if d.Line > 0 {
			s.Line("       %s", s.Bold(fmt.Sprintf("%s:%d", r.File, d.Line)))
			s.Line("       %s", text.Cut(d.Text, s.Columns-7))
		}
	}
	for _, hint := range r.Hints {
		s.Wrapped("hint: ", color.FgCyan, hint)
	}
	for _, note := range r.Notes {
		s.Note(note)
	}
}

func expectation(r *engine.Result, lead string) string {
	switch label := r.Task.Expect.Label; {
	case label == "" || r.Status == engine.Errored || label == "AC" && r.Status == engine.Passed:
		return ""
	case r.Status == engine.Passed:
		return lead + "as expected"
	default:
		return lead + "expected " + label
	}
}
