package engine

import (
	"bytes"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// noteOtherCauses names what may have failed a run that a real judge would accept.
func (r *referee) noteOtherCauses(e loadedTrial, x execution, result verdict.Verdict) {
	const raiseIt = "raise output under limits in judge.yaml"
	if e.trial.Kind == problem.Written {
		r.noteStrayCharacters(e, x)
	}
	if e.trial.AnswerMayBeCut && x.verdict.Accepted() && (result == verdict.PE || r.differsOnlyInLength(e, x.output)) {
		r.notes.add(Note{
			Text:  "pasted text does not mark where an expected output starts and ends, so that of a failing sample may be cut wrongly",
			Hints: []string{"if it is, give the saved page as the statement"},
		})
	}
	const roomyMemory = 64 * limit.MB
	if memory := r.solution.limits.Memory; x.verdict == verdict.MLE && memory < roomyMemory && !r.solution.file.Language.Runtime.StartsFast() {
		r.notes.addf("the language's runtime alone may take most of %v here; if the site allows it more, give that as --memory-limit", memory)
	}
	outputLimit := r.solution.limits.Output
	if x.verdict == verdict.OLE && e.answer != nil && e.answer.Size() > int64(outputLimit) {
		r.notes.addf("the answer itself is longer than the output limit of %v; %s", outputLimit, raiseIt)
	}
	if x.verdict == verdict.RE && x.usage.FilledFile(r.solution.limits) {
		r.notes.addf("a file that the solution writes may not pass the output limit of %v; if it needs to, %s", outputLimit, raiseIt)
	}
}

// strayCharacters are invisible, and come with a case's text more often than they belong to it.
var strayCharacters = []struct{ character, note string }{
	{"\u00a0", "a no-break space, as text from a web page may; if it stands for a plain one, replace it"},
	{"\u200b", "a zero-width space, as text from a web page may; unless it is data, remove it"},
	{"\x1a", "a Ctrl-Z, with which DOS ended its files; unless it is data, remove it"},
}

func (r *referee) noteStrayCharacters(e loadedTrial, x execution) {
	for _, stray := range strayCharacters {
		holdsIt := func(b blob.Blob) bool { return bytes.Contains(bytesOf(b), []byte(stray.character)) }
		isOnlyInAnswer := e.answer != nil && x.verdict.Accepted() && holdsIt(*e.answer) && !holdsIt(x.output)
		if holdsIt(e.input) || isOnlyInAnswer {
			r.notes.addf("a failing case has %s", stray.note)
		}
	}
}

// differsOnlyInLength reports whether an output and its answer agree as far as both go.
func (r *referee) differsOnlyInLength(e loadedTrial, output blob.Blob) bool {
	if e.answer == nil || isBlank(output) {
		return false
	}
	c := &e.trial.Case
	return r.checker.mayStopShort(c, *e.answer, output) || r.checker.mayStopShort(c, output, *e.answer)
}
