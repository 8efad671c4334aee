package engine

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/judge/judge/internal/text"
)

// No list has every wording of a caught error: Python's KeyError is only the key, and an assertion has its author's words.

// remarks is what a checker, a validator or an interactor has said as it accepted.
type remarks struct {
	wasCalm   atomic.Bool
	firstOdd  atomic.Pointer[string]
	wereNoted atomic.Bool

	readSource                sync.Once
	catchesErrors, getsErrors bool
}

// learnFrom finds out, once, how a source comes by errors to print.
func (r *remarks) learnFrom(source []byte) {
	r.readSource.Do(func() {
		r.catchesErrors = readsCaughtError().Match(source)
		r.getsErrors = readsLibraryError().Match(source)
	})
}

// isOdd reports whether a line that is not calm may be a refusal or an error.
func (r *remarks) isOdd(line string, source []byte) bool {
	r.learnFrom(source)
	return strings.EqualFold(line, "false") || r.catchesErrors && mayBeError(line, source) || r.getsErrors && mayBeReturnedError(line, source)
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
	case said.firstOdd.Load() != nil:
	case said.isOdd(line, p.file.Text):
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
	// readsCaughtError matches a handler that gets at the error, as it has to if it is to print it.
	readsCaughtError = text.Pattern(`\bexcept\b.* as +\w|\bexc_info\b|\bsys\.exception\(|\.what\(\)|\.get\w*Message\(\)|\.[Mm]essage\b|\bcatch *\(\w+\)|` +
		`\bcatch *\([^)]*\b(?:string|char)\b[^)]*\w\)|\brescue\b.*=>|\$!|\brecover\(\)`)
	// readsLibraryError matches the same for an error that is returned.
	readsLibraryError = text.Pattern(`\b(?:err|e) *!= *nil\b|\bErr\(\w+\) *=|(?:or_else|map_err)\(\|[a-z]|\b(?:perror|strerror)\(`)
	bareValue         = text.Pattern(`^(?:-?\d+|'.*'|\(.*,.*\)|None)$`)
	// meansToSay matches the code before words that are printed, or passed on with an acceptance.
	meansToSay = text.Pattern(`(?i)\b(?:f?print\w*|cout|cerr|puts|write\w*|log|echo)\b|\b(?:accept\w*|ok|ac) *\(|(?:\(|return )(?:true|0|_?ok|ac) *,`)
	// firstWords is enough of a message to find it in a source.
	firstWords = text.Pattern(`\pL{2,}(?: \pL+)?`)
)

func isCalm(line string) bool {
	return line == "" || strings.EqualFold(line, "true") || soundsCalm().MatchString(unadorned(line))
}

// mayBeError is true of a bare value, and of words that a source does not mean to say.
func mayBeError(line string, source []byte) bool {
	if bareValue().MatchString(line) {
		return true
	}
	words := firstWords().FindString(line)
	if words == "" || isForgiving(line) {
		return false
	}
	spellings := []string{words}
	if first, _, _ := strings.Cut(words, " "); !bytes.Contains(source, []byte(words)) { // the second may be a value
		spellings = []string{first + " {", first + " #{", first + " $", first + " %", first + ` "`, first + `",`}
	}
	for code := range bytes.Lines(source) {
		isSaid := func(spelling string) bool {
			before, _, found := bytes.Cut(code, []byte(spelling))
			return found && meansToSay().Match(before)
		}
		if slices.ContainsFunc(spellings, isSaid) {
			return false
		}
	}
	return true
}

// mayBeReturnedError is true of a library's words, which the source lacks, and of those that the source makes an error of.
func mayBeReturnedError(line string, source []byte) bool {
	parts := strings.Split(line, ": ") // as in "fscanf: Invalid argument"
	message := parts[len(parts)-1]
	if message == "Success" { // as perror says after a scanf that found no match
		isNumbered := strings.ContainsAny(line, "0123456789") && bytes.Contains(source, []byte("%d: Success"))
		return !isNumbered && !bytes.Contains(source, []byte(`"`+line))
	}
	if isOfLibrary(message, source) {
		return true
	}
	return slices.ContainsFunc(makesError().FindAllSubmatch(source, -1), func(match [][]byte) bool {
		return strings.Contains(line, string(match[1]))
	})
}

// isOfLibrary tells a message that a source lacks from one of its own with a name filled in, such as "winner is Alice".
func isOfLibrary(message string, source []byte) bool {
	isOwn := func(part string) bool { return bytes.Contains(source, []byte(part)) }
	words := longWord().FindAllString(message, -1)
	if len(words) < 2 || isOwn(firstWords().FindString(message)) {
		return message == "EOF"
	}
	endsForeign := !isOwn(words[len(words)-1])
	foreign := slices.DeleteFunc(words, isOwn)
	return endsForeign || len(foreign) > 2
}

var (
	longWord = text.Pattern(`\pL{3,}`)
	// makesError has the first words of an error's message.
	makesError = text.Pattern(`\b(?:errors\.New|Errorf|Err)\((?:format!\()?"(?:%\w )?(\pL[\pL ]{3,})`)
)
