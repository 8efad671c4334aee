package engine

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/judge/judge/internal/text"
)

// No list has every wording of a caught error: Python's KeyError is only the key, and an assertion has its author's words.

// remarks is what a checker or a validator has said as it accepted.
type remarks struct {
	wasCalm   atomic.Bool
	firstOdd  atomic.Pointer[string]
	wereNoted atomic.Bool
}

// noteOddRemark quotes, once, a program that accepts calmly in some runs, and ends others with what may be an error.
// files are those that it may echo, whatever they say.
func noteOddRemark(p *program, printed string, files ...[]byte) {
	said := &p.remarks
	if p.wasQuoted.Load() || said.wereNoted.Load() {
		return
	}
	line := lastLine(printed)
	endsAlike := func(file []byte) bool { return lastLine(string(file)) == line }
	switch {
	case isCalm(line):
		if !said.wasCalm.Load() && !slices.ContainsFunc(files, endsAlike) {
			said.wasCalm.Store(true)
		}
	case bareValue().MatchString(line) || isOwnErrorMessage(line, p.file.Text):
		said.firstOdd.CompareAndSwap(nil, &line)
	}
	odd := said.firstOdd.Load()
	if odd == nil || !said.wasCalm.Load() || said.wereNoted.Swap(true) {
		return
	}
	p.notes.add(Note{
		Text:  fmt.Sprintf("the %s %s accepts, but only for some inputs it says: %s", p.role, p.file.Path, p.built.Restore(*odd)),
		Hints: []string{"if that is an error or a refusal, only its exit code can tell the judge so"},
	})
}

var (
	bareValue   = text.Pattern(`^(?:-?\d+|'.*'|\(.*,.*\)|[Ff]alse|None)$`)
	raisesError = text.Pattern(`\b(?:assert|raise|throw|panic)\b`)
	// fixedStart matches the start of a message, up to the first value that may have been filled in.
	fixedStart = text.Pattern(`^[^\d:='"]{4,}`)
)

func isCalm(line string) bool {
	return line == "" || strings.EqualFold(line, "true") || soundsCalm().MatchString(unadorned(line))
}

// isOwnErrorMessage reports whether a line starts with words that a source gives to an assertion or an exception.
func isOwnErrorMessage(line string, source []byte) bool {
	start := []byte(strings.TrimSpace(fixedStart().FindString(line)))
	if len(start) == 0 || !bytes.Contains(source, start) {
		return false
	}
	for code := range bytes.Lines(source) {
		before, _, found := bytes.Cut(code, start)
		if found && raisesError().Match(before) {
			return true
		}
	}
	return false
}
