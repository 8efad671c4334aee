package workspace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/problem"
)

// People solve one problem after another in the same a.py. Only its name ties
// such a source to its found cases, so its samples tell when it has moved on.

func (w *Workspace) sampleHashesBeside(source string) []string {
	return sampleHashes(w.samplesBeside(source))
}

func (w *Workspace) samplesBeside(source string) []problem.Case {
	own, shared, err := w.casesBeside(source)
	if err != nil { // the next test reports it
		return nil
	}
	return samplesAmong(slices.Concat(own.Cases, shared))
}

func sampleHashes(cases []problem.Case) []string {
	var hashes []string
	for _, sample := range samplesAmong(cases) {
		if digest, err := markOf(sample); err == nil {
			hashes = append(hashes, digest.short())
		}
	}
	return hashes
}

// fewOf is as many hashes as a record keeps. They are looked for among all that are there later.
func fewOf(hashes []string) []string {
	const most = 8
	return hashes[:min(most, len(hashes))]
}

func (d caseDigest) short() string { return shortHash(d.input + d.answer) }

// samplesAmong prefers cases with an answer, since an input without one may be scratch that outlives the problem.
func samplesAmong(cases []problem.Case) []problem.Case {
	written := filter(cases, func(c problem.Case) bool { return !isFound(c) && c.Draw == nil })
	if !casefile.AnyAnswered(written) {
		return written
	}
	return filter(written, func(c problem.Case) bool { return c.Answer != nil })
}

// presentProblem is what a source and its samples are at present.
type presentProblem struct {
	sourceHash   string
	sampleHashes map[string]bool // of each sample, with and without its answer
	shapes       []shape
}

func newPresentProblem(sourceHash string, cases []problem.Case) *presentProblem {
	p := &presentProblem{sourceHash: sourceHash, sampleHashes: map[string]bool{}}
	for _, sample := range samplesAmong(cases) {
		digest, err := markOf(sample)
		if err != nil { // running it reports that
			continue
		}
		p.sampleHashes[digest.short()] = true
		p.sampleHashes[caseDigest{input: digest.input}.short()] = true
		p.shapes = append(p.shapes, shapeOf(sample))
	}
	return p
}

// replaces reports whether a case was found for an earlier problem.
func (p *presentProblem) replaces(c problem.Case) bool {
	with := foundWith(c)
	switch {
	case with.SourceHash == p.sourceHash:
		return false
	case len(p.shapes) == 0:
		return with.SamplesBeside
	case len(with.SampleHashes) > 0:
		return !slices.ContainsFunc(with.SampleHashes, func(hash string) bool { return p.sampleHashes[hash] })
	}
	// The case knows no samples, so only its looks can tell.
	found := shapeOf(c)
	samplesDiffer := slices.ContainsFunc(p.shapes, func(sample shape) bool { return sample.firstLine != p.shapes[0].firstLine })
	return !samplesDiffer && !slices.ContainsFunc(p.shapes, func(sample shape) bool { return sample.mayMatch(found) })
}

// shape is what the inputs of one problem nearly always share.
type shape struct {
	firstLine string // n for each number and w for each word
	oneLine   bool
	hasZero   bool // on the first line, where it may be a count of the lines that follow
}

func shapeOf(c problem.Case) shape {
	const enough = 4 << 10
	head, _ := c.Input.Slice(0, enough) // running it reports an error
	first, rest, _ := strings.Cut(strings.TrimSpace(string(head)), "\n")
	s := shape{oneLine: rest == ""}
	for token := range strings.FieldsSeq(first) {
		if _, err := strconv.ParseFloat(token, 64); err == nil || isNumber(token) {
			s.firstLine += "n"
		} else {
			s.firstLine += "w"
		}
		s.hasZero = s.hasZero || token == "0"
	}
	return s
}

// mayMatch gives the benefit of the doubt to a sample whose first line is long enough to be a list or a sentence.
func (sample shape) mayMatch(found shape) bool {
	const longestHeader = 4
	sameStart := sample.firstLine == found.firstLine || len(sample.firstLine) > longestHeader
	return sameStart && (sample.oneLine == found.oneLine || found.hasZero)
}
