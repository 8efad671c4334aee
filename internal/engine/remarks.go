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

// remarks is what a checker, a validator or an interactor has said as it accepted.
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
	bareValue     = text.Pattern(`^(?:-?\d+|'.*'|\(.*,.*\)|[Ff]alse|None)$`)
	catchesErrors = text.Pattern(`\b(?:except|catch|rescue|recover)\b`)
	// saysDirectly matches the code before words that are printed as they stand, or that are only a comment.
	saysDirectly = text.Pattern(`(?i)print|cout|cerr|puts|write|log|echo|accept|\b(?:ok|ac)\b|^\s*(?:#|//)`)
	twoWords     = text.Pattern(`\pL+ \pL+`)
)

func isCalm(line string) bool {
	return line == "" || strings.EqualFold(line, "true") || soundsCalm().MatchString(unadorned(line))
}

// isOwnErrorMessage reports whether a source that catches errors has some of a line's words, and does not just print them.
func isOwnErrorMessage(line string, source []byte) bool {
	for _, words := range twoWords().FindAll([]byte(line), -1) {
		if !bytes.Contains(source, words) {
			continue
		}
		for code := range bytes.Lines(source) {
			if before, _, found := bytes.Cut(code, words); found {
				return !saysDirectly().Match(before) && catchesErrors().Match(source)
			}
		}
	}
	return false
}
