package engine

import (
	"bytes"
	"slices"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// noteOtherCauses names what may have failed a run that a real judge would accept.
func (r *referee) noteOtherCauses(e loadedTrial, x execution) {
	const raiseIt = "raise output under limits in judge.yaml"
	if e.trial.Kind == problem.Written && bytes.Contains(bytesOf(e.input), []byte("\u00a0")) {
		r.notes.addf("a failing case has a no-break space, as text from a web page may; if it stands for a plain one, replace it")
	}
	if e.trial.AnswerMayBeCut && e.answer != nil && x.verdict.Accepted() && oneStartsOther(*e.answer, x.output) {
		r.notes.add(Note{
			Text:  "pasted text does not mark where an expected output starts and ends, so that of a failing sample may be cut wrongly",
			Hints: []string{"if it is, give the saved page as the statement"},
		})
	}
	outputLimit := r.solution.limits.Output
	if x.verdict == verdict.OLE && e.answer != nil && e.answer.Size() > int64(outputLimit) {
		r.notes.addf("the answer itself is longer than the output limit of %v; %s", outputLimit, raiseIt)
	}
	if x.verdict == verdict.RE && x.usage.FilledFile(r.solution.limits) {
		r.notes.addf("a file that the solution writes may not pass the output limit of %v; if it needs to, %s", outputLimit, raiseIt)
	}
}

// oneStartsOther reports whether two texts have the same words, as far as both go.
func oneStartsOther(a, b blob.Blob) bool {
	words := func(of blob.Blob) [][]byte {
		start, _ := of.Slice(0, largestEvidence)
		return bytes.Fields(start)
	}
	first, second := words(a), words(b)
	shared := min(len(first), len(second))
	return shared > 0 && slices.EqualFunc(first[:shared], second[:shared], bytes.Equal)
}
