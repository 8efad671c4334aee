package engine

import (
	"bytes"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// noteOtherCauses names what may have failed a run that a real judge would accept.
func (r *referee) noteOtherCauses(e loadedTrial, x execution) {
	const raiseIt = "raise output under limits in judge.yaml"
	if e.trial.Kind == problem.Written && bytes.Contains(bytesOf(e.input), []byte("\u00a0")) {
		r.notes.addf("a failing case has a no-break space, as text from a web page may; if it stands for a plain one, replace it")
	}
	outputLimit := r.solution.limits.Output
	if x.verdict == verdict.OLE && e.answer != nil && e.answer.Size() > int64(outputLimit) {
		r.notes.addf("the answer itself is longer than the output limit of %v; %s", outputLimit, raiseIt)
	}
	if x.verdict == verdict.RE && x.usage.FilledFile(r.solution.limits) {
		r.notes.addf("a file that the solution writes may not pass the output limit of %v; if it needs to, %s", outputLimit, raiseIt)
	}
}
