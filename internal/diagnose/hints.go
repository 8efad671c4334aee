package diagnose

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/token"
	"github.com/judge/judge/internal/verdict"
)

// Hints suggests fixes, each only where the evidence points to it.
func Hints(e Evidence) []string {
	if unsupported := onlyAFunction(e); unsupported != "" {
		return []string{unsupported}
	}
	var hints []string
	if slip := commonSlip(e); slip != "" {
		hints = append(hints, slip)
	}
	if e.Withheld != "" && e.Verdict != verdict.CE {
		const advice = "%s reads the variable %s, which your shell has and a judged program does not; to pass it on, set it under the language's env"
		hints = append(hints, fmt.Sprintf(advice, e.Source.Path, e.Withheld))
	}
	if checker := looserChecker(e); checker != "" {
		hints = append(hints, checker)
	}
	if own := e.Source.Traits().Hints; own != nil {
		hints = append(hints, own(e.failure())...)
	}
	return hints
}

// commonSlip looks for what is left over from trying a program by hand, in any language.
func commonSlip(e Evidence) string {
	if e.Verdict == verdict.CE {
		return ""
	}
	wasRefused := lang.ContainsAny(e.Stderr, "Permission denied", "permission denied", "peration not permitted")
	if runtime.GOOS == "linux" && wasRefused && !strings.Contains(e.Stderr, "setrlimit") {
		return "the judge's guards may have refused this: a program can write only in its working directory, " +
			"and cannot make a file executable or open a socket"
	}
	if advice := fileSlip(e); advice != "" {
		return advice
	}
	if extra := extraOutput(e); extra != "" {
		const advice = "the right answer is there, with more around it, such as %q; remove prompts and debug output, or print them to stderr"
		return fmt.Sprintf(advice, text.Cut(extra, 40))
	}
	if carriedOnWithoutFile(e) {
		return "it printed that a file is missing; as on a real judge, it runs with none of your other files beside it"
	}
	return ""
}

var (
	shellLacksProgram = text.Pattern(`(?m)^(?:/bin/)?sh: \d+: \S+: not found$`)
	// consoleCommand matches the leftovers from Windows whose lack does no harm.
	consoleCommand = text.Pattern(`(?i): (?:cls|pause|chcp|color|title): not found`)
)

// carriedOnWithoutFile is for the missing files that stop no program, and so get no second try beside the user's files.
func carriedOnWithoutFile(e Evidence) bool {
	if e.Verdict == verdict.WA && lang.ContainsAny(e.Stderr, "No such file", "no such file") {
		return true
	}
	lacking := slices.DeleteFunc(shellLacksProgram().FindAllString(e.Stderr, -1), consoleCommand().MatchString)
	if len(lacking) == 0 {
		return false
	}
	return lang.ContainsAny(string(e.Source.Text), lang.OwnFolderWords...)
}

// fileSlip is for a program that uses files where the problem has streams, or the reverse.
func fileSlip(e Evidence) string {
	if e.IO.UsesFiles() {
		return missedNamedFile(e)
	}
	line := LeftoverFile(e)
	if line == 0 {
		return ""
	}
	advice := "%s:%d opens a file, but a judge only gives standard input and output; remove it:\n%s"
	switch {
	case countsOnMissingMacro(e):
		advice = "%s:%d opens a file, and ONLINE_JUDGE is not defined in this run, so it does not keep that line out:\n%s"
	case e.Debug && mentions(e, "LOCAL"):
		advice = "%s:%d opens a file, and --debug defines LOCAL, which may have let that line in:\n%s"
	}
	return fmt.Sprintf(advice, e.Source.Path, line, e.Source.Line(line))
}

func countsOnMissingMacro(e Evidence) bool {
	return e.NoJudgeMacro && mentions(e, "ONLINE_JUDGE")
}

// mentions reports whether the source has a name as a macro, or as a string that looks up a variable or a property.
func mentions(e Evidence, name string) bool {
	return slices.ContainsFunc(e.Source.Source().Tokens, func(t token.Token) bool { return t.Text == name || t.Value() == name })
}

// LeftoverFile returns the line that redirects input or output to a file, or 0.
func LeftoverFile(e Evidence) int {
	opensFile := e.Source.Traits().OpensFile
	if opensFile == nil || !mayHaveMissedAFile(e) {
		return 0
	}
	split := e.Source.Source()
	code := split.Code()
	if localOnly := e.Source.Traits().LocalOnly; localOnly != nil && !countsOnMissingMacro(e) {
		code = lang.Blank(code, localOnly(code))
	}
	for _, m := range opensFile().FindAllIndex(split.WithoutComments(), -1) {
		line := e.Source.LineAt(m[0])
		isCode := code[m[0]] != ' '
		if isCode && !strings.Contains(e.Source.Line(line), "/dev/") {
			return line
		}
	}
	return 0
}

// mayHaveMissedAFile rules out a line that never ran: in most runtimes a missing file stops the program, and says so.
func mayHaveMissedAFile(e Evidence) bool {
	saidSo := lang.ContainsAny(e.Stderr, "NoSuchFile", "ENOENT", "No such file", "no such file", "NotFound")
	printedNothing := e.Verdict == verdict.WA && len(e.Got) == 0
	return saidSo || printedNothing || e.Source.Traits().IgnoresMissingFile
}

// extraOutput returns a line that does not belong, if the output holds every
// line of the answer in order, and words or whole lines besides.
func extraOutput(e Evidence) string {
	if e.Verdict != verdict.WA || len(bytes.TrimSpace(e.Expected)) == 0 {
		return ""
	}
	wanted := strings.Split(strings.TrimSpace(string(text.Tidy(e.Expected))), "\n")
	answerHasWords := hasWords(string(e.Expected))
	extra := ""
	for line := range strings.Lines(string(e.Got)) {
		line = strings.TrimSpace(line)
		if len(wanted) > 0 {
			before, found := strings.CutSuffix(line, wanted[0])
			if found && (before == "" || isPrompt(before)) {
				wanted = wanted[1:]
				line = before
			}
		}
		// More lines like the answer's are a wrong answer, not debug output.
		standsOut := hasWords(line) && !answerHasWords || strings.ContainsAny(line, ":=[")
		if extra == "" && standsOut {
			extra = line
		}
	}
	if len(wanted) > 0 {
		return ""
	}
	return extra
}

func hasWords(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func isPrompt(s string) bool { return hasWords(s) && strings.ContainsAny(s[len(s)-1:], " :=>?") }
