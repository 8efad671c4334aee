package engine

import (
	"fmt"
	"slices"
	"sync/atomic"
)

// No list has every wording of a caught error: Python's KeyError is only the key. But a checker or a validator that
// usually accepts in silence, or with "ok", shows one by saying something else.

// remarks is what a program has said as it accepted.
type remarks struct {
	wasCalm  atomic.Bool
	firstOdd atomic.Pointer[string]
}

// noteOddRemark quotes, once, a program that accepts calmly in some runs, and with other last words in others.
// files are those that it may echo, whatever they say.
func noteOddRemark(p *program, printed string, files ...[]byte) {
	if p.wasQuoted.Load() {
		return
	}
	line := lastLine(printed)
	endsAlike := func(file []byte) bool { return lastLine(string(file)) == line }
	switch {
	case !isCalm(line):
		p.remarks.firstOdd.CompareAndSwap(nil, &line)
	case !p.remarks.wasCalm.Load() && !slices.ContainsFunc(files, endsAlike):
		p.remarks.wasCalm.Store(true)
	}
	odd := p.remarks.firstOdd.Load()
	if odd == nil || !p.remarks.wasCalm.Load() || p.wasQuoted.Swap(true) {
		return
	}
	p.notes.add(Note{
		Text:  fmt.Sprintf("the %s %s accepts, but only for some inputs it says: %s", p.role, p.file.Path, p.built.Restore(*odd)),
		Hints: []string{"if that is an error or a refusal, only its exit code can tell the judge so"},
	})
}

func isCalm(line string) bool {
	if line == "" {
		return true
	}
	line = unadorned(line)
	return soundsCalm().MatchString(line) || agrees().MatchString(line) || isForgiving(line) || endOfInput().MatchString(line)
}
