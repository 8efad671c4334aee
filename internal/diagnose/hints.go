package diagnose

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// Hints suggests fixes, each only where the evidence points to it.
func Hints(e Evidence) (hints []string) {
	add := func(when bool, format string, args ...any) {
		if when {
			hints = append(hints, fmt.Sprintf(format, args...))
		}
	}
	f := e.Source
	if e.Verdict == verdict.CE {
		isCpp := regexp.MustCompile(`#\s*include\s*<(\w+|bits/stdc\+\+\.h)>|using\s+namespace\b|\bstd::`).Match(f.Code(false))
		add(f.Language.Name == "c" && isCpp, "this file is C++, not C: add --lang cpp, or rename it to .cpp")
		return hints
	}
	if line := leftoverFile(e); line > 0 {
		add(true, "%s:%d opens a file, but a judge only gives standard input and output; remove it:\n%s", f.Path, line, f.Line(line))
	} else if extra := extraOutput(e); extra != "" {
		add(true, "the right answer is there, with more around it, such as %q; remove prompts and debug output, or print them to stderr", text.Cut(extra, 40))
	}
	if f.Language.Runtime == lang.Python && strings.Contains(e.Stderr, "RecursionError") {
		add(!bytes.Contains(f.Code(false), []byte("setrecursionlimit")),
			"Python stops at a depth of 1,000; if the recursion does end, add sys.setrecursionlimit(10**6)")
	}
	add(e.HasPyPy && e.Verdict == verdict.TLE && e.Busy, "PyPy is installed, and often several times faster on loops: try --lang pypy")
	return hints
}

// leftoverFile returns the line that redirects input or output to a file, or 0.
func leftoverFile(e Evidence) int {
	opens := regexp.MustCompile(`(?:\b(?:freopen|fopen|open|FileInputStream|FileReader|File|readFileSync|Open)|\bifstream\s+\w+)\s*\(\s*r?["']([^"'\n]+)["']|\bSystem\.setIn\s*\(|\bsys\.stdin\s*=\s*open\s*\(\s*[^0\s]`)
	code := e.Source.Code(true)
	if e.Source.Language.Runtime == lang.Native {
		code = blankLocalOnly(code)
	}
	for _, m := range opens.FindAllSubmatchIndex(code, -1) {
		line := e.Source.LineAt(m[0])
		if strings.Contains(e.Source.Line(line), "/dev/") {
			continue
		}
		// Elsewhere a missing file stops the program, and says so, if the line ran at all.
		missed := regexp.MustCompile(`FileNotFound|NoSuchFile|ENOENT|[Nn]o such file|NotFound`).MatchString(e.Stderr)
		if runtime := e.Source.Language.Runtime; missed || runtime == lang.Native || runtime == lang.Go || len(e.Got) == 0 && e.Verdict == verdict.WA {
			return line
		}
	}
	return 0
}

// blankLocalOnly blanks what the preprocessor leaves out on a judge, as far as the usual guards tell.
func blankLocalOnly(code []byte) []byte {
	guarded := regexp.MustCompile(`(?s)#\s*(?:ifndef\s+(?:ONLINE_JUDGE|BOJ)|if\s*!\s*defined\W*(?:ONLINE_JUDGE|BOJ)|if\s+0|ifdef\s+[^OB\s]\w*).*?#\s*(?:endif|else)|#\s*ifdef\s+(?:ONLINE_JUDGE|BOJ)\s*#\s*else.*?#\s*endif|#\s*define[^\n]*`)
	return guarded.ReplaceAllFunc(code, func(match []byte) []byte {
		blank := bytes.Repeat([]byte(" "), len(match))
		for i, c := range match {
			if c == '\n' {
				blank[i] = c
			}
		}
		return blank
	})
}

// extraOutput returns a line that does not belong, if the output holds every
// line of the answer in order, and words or whole lines besides.
func extraOutput(e Evidence) (extra string) {
	if e.Verdict != verdict.WA || len(bytes.TrimSpace(e.Expected)) == 0 {
		return ""
	}
	wanted := strings.Split(strings.TrimSpace(string(text.Tidy(e.Expected))), "\n")
	hasWords := func(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }
	for line := range strings.Lines(string(e.Got)) {
		line = strings.TrimSpace(line)
		if len(wanted) > 0 {
			prefix, found := strings.CutSuffix(line, wanted[0])
			prompted := found && hasWords(prefix) && strings.ContainsAny(prefix[len(prefix)-1:], " :=>?")
			if found && prefix == "" || prompted {
				wanted, line = wanted[1:], prefix
			}
		}
		// More lines like the answer's are a wrong answer, not debug output.
		if extra == "" && (hasWords(line) && !hasWords(string(e.Expected)) || strings.ContainsAny(line, ":=[")) {
			extra = line
		}
	}
	if len(wanted) > 0 {
		return ""
	}
	return extra
}
