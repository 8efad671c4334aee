package engine

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// A checker or an interactor accepts by exiting with 0, which is also how one ends that only prints its verdict.

var (
	namesRefusal = text.Pattern(`^(\[|[Vv]erdict: *)?WA\b|^오답|^틀렸|` +
		`(?i:^(verdict: *)?(wrong|incorrect) answer\b|^(fail|failed|wrong|incorrect|mismatch)([.!]?$|:? expected\b|:.*(\bexpected\b|!=)))`)
	// namesFlaw matches what a lenient checker may also say of an output that it forgives.
	namesFlaw = text.Pattern(`^(\[|[Vv]erdict: *)?PE\b|(?i:^(verdict: *)?presentation error\b|` +
		`^(an )?(checker |interactor |unexpected |internal )?(error|exception)( occurred)?: *[a-z]+ [a-z]|^(checker|interactor) (failed|crashed)\b|` +
		`^(invalid|illegal|malformed) (output|answer|format|query|question|command)\b|` +
		`^too many (queries|questions|guesses|attempts|tries)\b|^(query|question|guess) limit (is |was )?exceeded\b)`)
	forgives = text.Pattern(`(?i)\b(accept|allow|ignor|forgiv|within|tolerat|ok\b)`)
	// deniesFlaw matches a line of statistics, as in "Invalid query count: 0".
	deniesFlaw = text.Pattern(`(?i)^[a-z ]+[:=?] *(0|false|no|none)$`)
	// forgivesNothing matches the uses of those words that name a bound or a ban.
	forgivesNothing = text.Pattern(`(?i)(\bnot|n't|\bcannot|\bnever|\bexceeds?|\bthan|\boutside|\bbeyond|\babove|\bout of) (\w+ ){0,2}` +
		`(accept|allow|ignor|forgiv|within|tolerat|ok\b).*`)
)

var (
	colorCode = text.Pattern(`\x1b\[[\d;]*m`)
	// ornament matches what may stand before a verdict: signs such as ❌, or the number of a test.
	ornament = text.Pattern(`(?i)^[^\pL\pN\[]*(\[?(test ?case|test|case|line|query) ?#?\d+\]?[ :.)-]+)?`)
)

// unadorned is the plain words of a line.
func unadorned(line string) string {
	line = colorCode().ReplaceAllString(line, "")
	return strings.TrimSpace(ornament().ReplaceAllString(line, ""))
}

// saysWrong reports whether a line of a checker or an interactor means to refuse.
func saysWrong(line string) bool {
	line = unadorned(line)
	if namesRefusal().MatchString(line) {
		return true
	}
	if deniesFlaw().MatchString(line) {
		return false
	}
	line = strings.ReplaceAll(line, "less than", "within")
	return namesFlaw().MatchString(line) && !forgives().MatchString(forgivesNothing().ReplaceAllString(line, ""))
}

// misreport returns the fault of a checker or an interactor that refuses in words and accepts by its exit code, or else nil.
func misreport(p *program, spec *problem.Program, x execution, input blob.Blob) error {
	if spec.Kattis || !x.exitedWith(testlibAccepted) {
		return nil
	}
	said := []string{p.lastWords(x)}
	if p.role == roleChecker { // an interactor may say it of one guess among many
		said = strings.Split(p.words(x), "\n")
	}
	first := slices.IndexFunc(said, saysWrong)
	if first < 0 {
		return nil
	}
	message := lastLine(unadorned(said[first]))
	what := fmt.Sprintf("says %q, but exits with 0, which accepts", message)
	fault := &Fault{Role: p.role, Path: p.file.Path, What: what, Input: &input, misreports: true}
	return hint.Add(fault, "make it exit with 1 for a wrong answer")
}

// swallowedError returns the fault of a checker or an interactor that prints the trace of an error and accepts, or else nil.
func swallowedError(p *program, spec *problem.Program, x execution, input blob.Blob) error {
	if p.role == roleChecker && !spec.Kattis && x.output.Size() <= largestEvidence { // it may print its messages on either
		x.usage.Stderr = slices.Concat(bytesOf(x.output), x.usage.Stderr)
	}
	if !x.exitedWith(acceptingExit(spec)) {
		return nil
	}
	if p.role == roleInteractor {
		noteBrokenShellTest(p, x)
	}
	if !x.showsError() {
		return nil
	}
	if p.role == roleInteractor && (x.metEndOfInput() || !x.showsTrace()) { // it may have made sure that no more is said, or keep a log
		p.notes.addf("the interactor %s prints an error, but accepts, so it may not have checked the answer", p.file.Path)
		return nil
	}
	return acceptsDespiteError(p, x, input, "an output that it cannot read")
}

// acceptsDespiteError blames a program that prints an error and accepts. It should refuse what is described.
func acceptsDespiteError(p *program, x execution, input blob.Blob, toRefuse string) error {
	fault := p.fault(x, &input)
	fault.What = fmt.Sprintf("prints %s, but exits with %d, which accepts", x.shownError(), x.usage.Exit)
	return hint.Add(fault, fmt.Sprintf("make it exit with %d for %s", x.usage.Exit+1, toRefuse))
}

// falseAcceptance returns the fault of a checker or an interactor whose acceptance may be none, or else nil.
func falseAcceptance(p *program, spec *problem.Program, x execution, input blob.Blob) error {
	return cmp.Or(misreport(p, spec, x, input), swallowedError(p, spec, x, input))
}

// namesInvalidity matches a line of a validator that means to refuse. A 0 is taken for a count, as in "failed: 0", unless a verb follows.
var namesInvalidity = text.Pattern(`(?i)^(?:(?:invalid|illegal|not valid|fail|failed)(?:$|!| input\b)|(?:invalid|illegal|not valid|fail|failed|error): *` +
	`(?:[^0\s]|0[\d.]* *(?:[<>!=]|(?:is|was|has|not|must|should|would|can|cannot|does|violates|breaks|out of range|too)\b)))`)

var (
	// namesBadValue matches a refusal such as "Invalid N: 0", and also some statistics.
	namesBadValue = text.Pattern(`(?i)^(?:(?:invalid|illegal) [a-z]|\S+ (?:is )?out of (?:range|bounds))`)
	// countsNone matches those statistics, as in "invalid lines: 0".
	countsNone = text.Pattern(`(?i)^(?:0|none|nothing) out|(?:\ws|count|found|range|bounds) *[:=?]? *(?:0(?: of \d+)?|\[\]|false|no|none)$`)
)

// firstRefusal is the first line in which a validator refuses, or "".
func firstRefusal(printed []byte) string {
	for line := range strings.Lines(string(printed)) {
		line = unadorned(line)
		if namesInvalidity().MatchString(line) || namesBadValue().MatchString(line) && !countsNone().MatchString(line) {
			return line
		}
	}
	return ""
}

// falseValidity returns the fault of a validator whose acceptance may be none, or else nil.
func falseValidity(p *program, x execution, input blob.Blob) error {
	if len(x.usage.Stderr) == 0 && x.output.Size() == 0 {
		return nil
	}
	noteBrokenShellTest(p, x)
	printed, _ := x.output.Slice(0, largestEvidence)
	x.usage.Stderr = slices.Concat(printed, []byte("\n"), x.usage.Stderr)
	if x.hidesError() {
		return acceptsDespiteError(p, x, input, "an input that it refuses")
	}
	refusal := firstRefusal(x.usage.Stderr)
	if refusal == "" || !x.exitedWith(0) || bytes.Contains(bytesOf(input), []byte(refusal)) { // it may echo its input
		return nil
	}
	what := fmt.Sprintf("says %q, but exits with 0, which accepts", lastLine(refusal))
	return hint.Add(&Fault{Role: p.role, Path: p.file.Path, What: what, Input: &input}, "make it exit with 1 for an input that it refuses")
}

// endsInRefusal reports whether the interactor's last line in a dialogue reads like a refusal.
func endsInRefusal(turns []Turn) bool {
	for _, turn := range slices.Backward(turns) {
		if !turn.Solution {
			return saysWrong(lastLine(turn.Text))
		}
	}
	return false
}
