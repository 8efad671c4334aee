package engine

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/text"
)

// An interactor's stdout goes to the solution, so that is where an error ends up that it prints aloud.

var quotedKey = text.Pattern(`^'.*'\s*$`)

// withErrorsAloud adds to an interactor's stderr a caught error that it has printed to the solution.
func withErrorsAloud(p *program, x execution, turns []Turn, input blob.Blob) execution {
	if trace := traceAloud(turns); trace != nil && !lang.ShowsTrace(bytesOf(input)) {
		x.usage.Stderr = slices.Concat(x.usage.Stderr, trace)
		return x
	}

	// Other words may be a move of the game, so they count only as the last reply of all.
	if len(turns) < 2 || turns[len(turns)-1].Solution {
		return x
	}
	var aloud execution
	aloud.usage.Stderr = []byte(turns[len(turns)-1].Text)
	p.remarks.learnFrom(p.file.Text)
	isMissingKey := p.remarks.catchesErrors && quotedKey().Match(aloud.usage.Stderr)
	if isMissingKey || aloud.showsError() || showsRuntimeMessage(aloud.usage.Stderr, p.file.Text) {
		x.usage.Stderr = slices.Concat(x.usage.Stderr, aloud.usage.Stderr)
	}
	return x
}

// traceAloud returns the replies of an interactor that first show a trace, or nil.
// There may be several, if the solution answers each line of the trace.
func traceAloud(turns []Turn) []byte {
	var replies []string
	for _, turn := range turns {
		if !turn.Solution {
			replies = append(replies, turn.Text)
		}
	}
	showTrace := func(replies []string) bool {
		var x execution
		x.usage.Stderr = []byte(strings.Join(replies, ""))
		return x.showsTrace()
	}
	if !showTrace(replies) {
		return nil
	}
	for showTrace(replies[:len(replies)-1]) {
		replies = replies[:len(replies)-1]
	}
	for showTrace(replies[1:]) {
		replies = replies[1:]
	}
	return []byte(strings.Join(replies, ""))
}
