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

// solutionPrinter prints the parts of one solution's report.
type solutionPrinter struct {
	out      *Printer
	commands Commands
	task     *engine.Task

	nameWidth    int
	adviceBegun  bool
	verbose      bool
	outputsShown int
	stderrShown  map[string]bool // by the name of the case
}

// The width of the column of case names.
const (
	narrowestName = 14
	widestName    = 36
)

func newSolutionPrinter(out *Printer, commands Commands, task *engine.Task) *solutionPrinter {
	s := &solutionPrinter{out: out, commands: commands, task: task, nameWidth: narrowestName, stderrShown: map[string]bool{}}
	for _, c := range task.Problem.Cases {
		s.makeRoomFor(c.Name)
	}
	return s
}

func (s *solutionPrinter) makeRoomFor(name string) {
	s.nameWidth = max(s.nameWidth, min(text.Width(name), widestName))
}

// header names the file, the problem and the limits.
func (s *solutionPrinter) header() {
	file := s.task.Source.Path
	about := describeProblem(s.task)
	limits := describeLimits(s.task)
	switch {
	case about == "":
		s.out.Line("%s  %s", s.out.Bold(file), s.out.Dim(limits))
	case text.Width(file+"  "+about+"  "+limits) <= s.out.Columns:
		s.out.Line("%s  %s  %s", s.out.Bold(file), about, s.out.Dim(limits))
	default:
		s.out.Line("%s  %s", s.out.Bold(file), s.out.Dim(limits))
		s.out.Line("%s", about)
	}
}

func describeProblem(task *engine.Task) string {
	if task.Problem.ID != "" {
		return task.Problem.Name() + ", by " + task.Why
	}
	return joinPhrases(task.Problem.Name(), task.Why)
}

func describeLimits(task *engine.Task) string {
	limits := fmt.Sprintf("%s, %s, %v", task.Source.Language.Name, limit.FormatTime(task.Limits.Time), task.Limits.Memory)
	if task.DefaultLimits {
		limits += " (default limits)"
	}
	if task.Site != "" {
		limits += ", " + task.Site + " rules"
	}
	if p := task.Problem; p != nil && p.Statement != nil && p.Checker == nil && (p.Compare.Numeric || p.Compare.IgnoreCase || p.Compare.AnyCaseYesNo) {
		limits += ", " + p.Compare.Name() // which the user may not have chosen
	}
	if task.Debug {
		limits += ", debug"
	}
	if task.Sanitize {
		limits += ", with sanitizers"
	}
	return limits
}

// joinPhrases puts commas between the phrases that are not empty.
func joinPhrases(phrases ...string) string {
	return strings.Join(slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" }), ", ")
}

// caseRow prints a written or found case. Generated ones are summed up by familyRows.
func (s *solutionPrinter) caseRow(c engine.Case) {
	if c.Kind == problem.Generated {
		return
	}
	detail := fmt.Sprintf("%8s %9s", limit.FormatTime(c.CPU), c.Memory)
	if !c.Compared {
		detail += "  not compared"
	}
	s.row(s.out.caseMark(c), c.Name, detail)
}

func (s *solutionPrinter) row(mark Cell, name, detail string) {
	width := len("TLE")
	if s.out.Korean {
		width = text.Width(s.out.shortVerdict(verdict.PE)) // the longest name
	}
	painted := s.out.Paint(text.Pad(mark.Text, width), mark.Style...)
	name = text.Pad(text.CutLeft(text.Safe(name), widestName), s.nameWidth)
	s.out.Line("  %s  %s  %s", painted, name, s.out.Dim(detail))
}

// family sums up the generated cases of one family.
type family struct {
	name                    string
	verdict                 verdict.Verdict // of its first failure, or AC
	run, failed, uncompared int
}

func familiesOf(cases []engine.Case) []*family {
	var all []*family
	for _, c := range cases {
		if c.Kind != problem.Generated || c.Family == "" {
			continue
		}
		i := slices.IndexFunc(all, func(f *family) bool { return f.name == c.Family })
		if i < 0 {
			i = len(all)
			all = append(all, &family{name: c.Family, verdict: verdict.AC})
		}
		all[i].add(c)
	}
	return all
}

func (f *family) add(c engine.Case) {
	f.run++
	if !c.Compared {
		f.uncompared++
	}
	if c.Verdict.Accepted() {
		return
	}
	if f.failed == 0 {
		f.verdict = c.Verdict
	}
	f.failed++
}

// withPassingAsOne sums up the families that passed, if there are several, ahead of those that did not.
func withPassingAsOne(families []*family) []*family {
	passing := &family{verdict: verdict.AC}
	var failing []*family
	for _, f := range families {
		if f.failed > 0 {
			failing = append(failing, f)
			continue
		}
		passing.run += f.run
		passing.uncompared += f.uncompared
	}
	count := len(families) - len(failing)
	if count < 2 {
		return families
	}
	passing.name = fmt.Sprint(count, " families")
	return append([]*family{passing}, failing...)
}

func (s *solutionPrinter) familyRows(r *engine.Result) {
	families := familiesOf(r.Cases)
	if !s.verbose {
		families = withPassingAsOne(families)
	}
	for _, f := range families {
		s.makeRoomFor(f.name)
	}
	for _, f := range families {
		detail := fmt.Sprintf("%5d generated", f.run)
		if f.failed > 0 {
			detail += fmt.Sprintf(", %d failed", f.failed)
		}
		if f.uncompared > 0 {
			detail += fmt.Sprintf(", %d not compared", f.uncompared)
		}
		s.row(s.out.mark(f.verdict, f.run-f.uncompared), f.name, detail)
	}
}

// peaks are the slowest time and the highest memory of the cases that ran cold, if any did.
func peaks(r *engine.Result) (cpu time.Duration, memory limit.Bytes, measured bool) {
	for _, c := range r.Cases {
		if !c.Warm {
			cpu = max(cpu, c.CPU)
			memory = max(memory, c.Memory)
			measured = true
		}
	}
	return cpu, memory, measured
}

func (s *solutionPrinter) figures(r *engine.Result) {
	cpu, memory, measured := peaks(r)
	if !measured {
		return
	}
	limits := s.task.Limits
	s.out.Line("  slowest %s of %s, peak %v of %v", limit.FormatTime(cpu), limit.FormatTime(limits.Time), memory, limits.Memory)
}

// evidence prints what a search covered, and what went wrong.
func (s *solutionPrinter) evidence(r *engine.Result) {
	if r.Search != nil && r.Tally.Runs > 0 && !failsWrittenCase(r) {
		s.search(r)
	}
	if r.Verdict == verdict.CE {
		const lines = 30
		s.out.Blank()
		s.out.Line("%s", s.out.longVerdict(verdict.CE))
		s.out.block(r.CompileOutput, lines, 4*s.out.Columns)
	}
	if r.Failure != nil {
		s.out.Blank()
		s.failure(r)
	}
}

func failsWrittenCase(r *engine.Result) bool {
	return r.Failure != nil && r.Failure.Kind != problem.Generated
}

func (s *solutionPrinter) search(r *engine.Result) {
	search := r.Search
	rate := int(float64(r.Tally.Runs) / search.Elapsed.Seconds())
	s.out.Line("  %s in %s (%s runs/s), seed %d",
		text.Count(r.Tally.Runs, "input"), limit.FormatTime(search.Elapsed), text.Number(rate), search.Seed)
	if r.Failure == nil && s.task.Problem.Plan.Most > 0 && len(s.task.Problem.Plan.Tiers) > 0 {
		s.out.Wrapped("  sizes: ", color.Reset, describeSizes(search.Sizes))
	}
}

// describeSizes counts the inputs of each size. The first few sizes, which only ramp up, count as one.
func describeSizes(sizes map[int64]int) string {
	const rampTop = 8
	smallest := min(rampTop, slices.Max(slices.Collect(maps.Keys(sizes))))
	counts := map[int64]int{}
	for size, inputs := range sizes {
		counts[max(size, smallest)] += inputs
	}
	var parts []string
	for _, size := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, text.Number(counts[size])+" up to "+text.Number(size))
	}
	return strings.Join(parts, ", ")
}

// beginAdvice sets the cause, the hints and the notes off from what came before.
func (s *solutionPrinter) beginAdvice() {
	if !s.adviceBegun {
		s.out.Blank()
	}
	s.adviceBegun = true
}

// closing prints the notes and the last line.
func (s *solutionPrinter) closing(r *engine.Result) {
	if len(r.Notes) > 0 {
		s.beginAdvice()
	}
	s.out.notes(r.Notes)
	if r.Verdict == "" || r.Scale != nil { // a plot has no verdict to close with
		return
	}
	s.out.Blank()
	if small := onlySmall(r); small != "" {
		s.out.Line("%s", s.out.Dim(small))
	}
	if search := s.commands.toSearch(r); search != "" {
		s.out.Line("%s %s", s.out.Dim("to search for a failing input:"), search)
	}
	s.lastLine(r)
}

func (s *solutionPrinter) lastLine(r *engine.Result) {
	if unchecked(r) {
		found := fmt.Sprintf("no crash in %s; %s", text.Count(r.Tally.Runs, "input"), uncheckedName)
		s.out.Line("%s %s", s.out.Paint(uncheckedCode, color.FgCyan, color.Bold), joinPhrases(found, expectation(r)))
		return
	}
	mark := s.out.longVerdict(r.Verdict)
	var detail string
	switch {
	case r.Verdict.Accepted() && r.Search != nil: // a clean search is no proof, so it does not say Accepted
		mark = s.out.Paint(s.out.shortVerdict(verdict.AC), color.FgGreen, color.Bold)
		detail = "no failure found in " + text.Count(r.Tally.Runs, "input")
	case r.Verdict.Accepted():
		detail = text.Count(len(r.Cases), "case") + " in " + limit.FormatTime(r.Elapsed)
	case r.Status == engine.Errored || r.Failure == nil:
	case r.Search != nil && failsWrittenCase(r):
		detail = "found on a written case, before the search"
	case r.Search != nil:
		detail = "found on input " + text.Number(r.Tally.Runs)
	default:
		detail = fmt.Sprintf("%s of %s failed", text.Number(r.FailedCases()), text.Count(len(r.Cases), "case"))
	}
	s.out.Line("%s  %s", mark, joinPhrases(detail, partlyCompared(r.Tally), expectation(r)))
}

// expectation says how a verdict stands to the one that the solution declares, if that is worth saying.
func expectation(r *engine.Result) string {
	declared := r.Task.Expect.Label
	switch {
	case declared == "" || r.Status == engine.Errored:
		return ""
	case r.Status != engine.Passed:
		return "expected " + declared
	case declared == string(verdict.AC):
		return ""
	}
	return "as expected"
}
