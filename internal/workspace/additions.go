package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/problem"
)

// The file that judge add writes beside a.py stays when a.py gets the samples of the
// next problem. So each is recorded with the samples that it was added to.

// additions are the records of one folder, by the path of each case's input from there.
type additions map[string]addition

type addition struct {
	Input   string // a hash, since the file may get another case later; its answer may be mended
	Source  string // a hash
	Samples []string
}

func additionsFile(source string) string {
	return filepath.Join(filepath.Dir(source), keptFolder, "added.json")
}

func additionKey(source, inputFile string) string {
	path, _ := filepath.Rel(filepath.Dir(source), inputFile) // both are absolute, and on one drive
	return filepath.ToSlash(path)
}

// isSample is false for an input with no answer, which may be scratch.
func isSample(c problem.Case) bool { return !wasAdded(c) && c.Answer != nil }

// recordAddition is only a precaution, so a record that cannot be written is passed over.
func (w *Workspace) recordAddition(source, inputFile string, c problem.Case, earlier []problem.Case) {
	samples := fewOf(sampleHashes(filter(earlier, isSample)))
	digest, err := digestOf(c)
	if err != nil || !strings.Contains(filepath.Base(inputFile), casefile.AddedName) {
		return
	}
	var records additions
	if !readJSON(additionsFile(source), &records) || records == nil {
		records = additions{}
	}
	records[additionKey(source, inputFile)] = addition{Input: shortHash(digest.input), Source: w.programHash(source), Samples: samples}
	_ = writeJSON(additionsFile(source), records)
}

// casesBeside is Finder.Beside, less the cases that were added for an earlier problem.
func (w *Workspace) casesBeside(source string) (own *casefile.Set, shared []problem.Case, err error) {
	own, shared, err = w.finder.Beside(source)
	if err != nil {
		return nil, nil, err
	}
	own.Notes = append(own.Notes, own.LeftOutNotes...)
	all := slices.Concat(own.Cases, shared)
	var records additions
	if !slices.ContainsFunc(all, wasAdded) || !readJSON(additionsFile(source), &records) {
		return own, shared, nil
	}

	present := newPresentProblem(w.programHash(source), filter(all, isSample))
	thatStillApply := func(cases []problem.Case) []problem.Case {
		var kept []problem.Case
		for _, c := range cases {
			record, isRecorded := records[additionKey(source, c.InputFile)]
			isRecorded = isRecorded && record.isOf(c)
			if isRecorded && record.isOutdated(c, present) {
				const note = "%s was left out: going by the samples, it was added for another problem; delete it, or rename it to run it"
				own.Notes = append(own.Notes, fmt.Sprintf(note, w.Dir.Short(c.InputFile)))
				continue
			}
			if isRecorded && record.predatesSamples(present) {
				c.Caveat = w.Dir.Short(c.InputFile) + " was added before these samples came; if it is an earlier problem's, delete it"
			}
			kept = append(kept, c)
		}
		return kept
	}
	own.Cases = thatStillApply(own.Cases)
	return own, thatStillApply(shared), nil
}

// isOutdated goes by the recorded samples alone, since a case that a user wrote is not left out for its looks.
func (a addition) isOutdated(c problem.Case, present *presentProblem) bool {
	c.FoundWith = &problem.FoundWith{SourceHash: a.Source, SampleHashes: a.Samples, SamplesBeside: true}
	return len(a.Samples) > 0 && present.replaces(c)
}

// predatesSamples reports whether the source has changed and got its first samples since.
func (a addition) predatesSamples(present *presentProblem) bool {
	return len(a.Samples) == 0 && len(present.shapes) > 0 && a.Source != present.sourceHash
}

func (a addition) isOf(c problem.Case) bool {
	digest, err := digestOf(c)
	return err == nil && shortHash(digest.input) == a.Input
}

// doubtCopiedAnswers has a failure name the reference behind an added case that is a copy of a found one.
func (w *Workspace) doubtCopiedAnswers(cases, found []problem.Case) {
	for i, c := range cases {
		if !wasAdded(c) || c.Answer == nil {
			continue
		}
		for _, original := range found {
			reference := foundWith(original).Reference
			if reference != "" && sameBytes(c.Input, original.Input) && sameAnswer(c.Answer, original.Answer) {
				const caveat = "the expected output is a copy of an answer of %s; if that was wrong, correct or delete the case"
				cases[i].AnswerCaveat = fmt.Sprintf(caveat, w.Dir.Short(reference))
			}
		}
	}
}
