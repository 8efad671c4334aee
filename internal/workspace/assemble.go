package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
)

// Problem loads a problem by id or folder. With no name, the flags must define one.
func (w *Workspace) Problem(name string) (*problem.Problem, error) {
	if name == "" && !w.opt.definesProblem() {
		return nil, hint.Add(errors.New("no problem was named"), "give its id, as judge problems lists them, or describe it with --input-format")
	}
	var known problem.Parts
	if name != "" {
		entry, err := w.entryNamed(name, string(w.Dir))
		if err != nil {
			return nil, err
		}
		known, err = w.load(entry)
		if err != nil {
			return nil, err
		}
	}
	flags, err := w.flagParts()
	if err != nil {
		return nil, err
	}
	stated, err := w.statementParts(known, "")
	if err != nil {
		return nil, err
	}
	p := problem.Assemble(stated, known, flags)
	rules, err := w.siteOf(p)
	if err != nil {
		return nil, err
	}
	followSite(p, rules)
	return p, nil
}

// assemble makes a solution's problem: its statement, then the chosen one if there is
// one, then the flags, then further cases, and last the found cases that suit all of those.
func (w *Workspace) assemble(entry *Entry, c *clues) (*problem.Problem, error) {
	base, err := w.baseParts(entry, c)
	if err != nil {
		return nil, err
	}
	flags, err := w.flagParts()
	if err != nil {
		return nil, err
	}
	layers := []problem.Parts{base, flags}
	switch {
	case c.given != nil:
		// What a cph file says counts only where the problem says nothing.
		given := w.partsOfSet(c.given)
		facts := problem.Parts{Limits: given.Limits, URL: given.URL, IO: given.IO, Notes: given.Notes}
		facts.Checker = given.Checker
		facts.SeveralAnswers = given.SeveralAnswers
		layers = []problem.Parts{facts, base, flags, w.givenParts(c.given)}
	case entry == nil:
		layers = append(layers, caseParts(slices.Concat(c.own.Cases, c.shared)))
	case base.Dir == filepath.Dir(c.file.Abs): // the problem has read its own folder already
	case base.HasRules() || flags.HasRules():
		layers = append(layers, caseParts(slices.Concat(c.own.Cases, asLoose(c.shared, w.acceptedMarks(*entry)))))
	case holdsSamplesOf(c.shared, base.Cases):
		layers = append(layers, caseParts(slices.Concat(c.own.Cases, c.shared)))
	default:
		layers = append(layers, withoutShared(c, base.Cases))
	}
	if entry != nil && c.given == nil { // a checker beside the source counts where the problem has none
		layers = slices.Insert(layers, 0, problem.Parts{Checker: c.own.Checker, SeveralAnswers: c.own.SeveralAnswers, Notes: c.own.Notes})
	}
	stated, err := w.statementParts(base, filepath.Dir(c.file.Abs))
	if err != nil {
		return nil, err
	}
	layers = slices.Insert(layers, 0, stated)
	p := problem.Assemble(layers...)
	if !slices.ContainsFunc(p.Cases, isFound) {
		return p, nil
	}
	for i := range layers {
		layers[i].Cases = filter(layers[i].Cases, func(c problem.Case) bool { return !isFound(c) })
	}
	ownChecker := problem.Said(&base, func(p *problem.Parts) *problem.Checker { return p.Checker })
	replay := foundReplay{workspace: w, problem: p, clues: c, ownChecker: ownChecker, flags: flags}
	last := w.lastSearchOf(c.file.Abs).forProblem(p.ID)
	replay.last = w.lastParts(last, stated.Checker)
	replay.lastJudging = last.Judging
	replay.lastStatement = last.Statement
	replay.statedChecker = stated.Checker
	replayed := problem.Assemble(append(layers, replay.parts())...)
	w.doubtCopiedAnswers(replayed.Cases, filter(p.Cases, isFound))
	return replayed, nil
}

// baseParts describes the chosen problem or, with none, what the files around the source say of it.
func (w *Workspace) baseParts(entry *Entry, c *clues) (problem.Parts, error) {
	if entry != nil {
		parts, err := w.load(*entry)
		if err != nil {
			return problem.Parts{}, err
		}
		parts.Cases, err = w.withEarlierFinds(parts.Cases, *entry, c)
		return parts, err
	}
	if c.given != nil && c.given.URL != "" { // another cph file, which speaks for itself
		return problem.Parts{}, nil
	}
	if c.given != nil {
		return w.partsOfSet(c.own), nil
	}
	saved, notes, err := w.savedForSource(c)
	if err != nil {
		return problem.Parts{}, err
	}
	parts := w.partsOfSet(c.own)
	parts.Cases = saved
	parts.Notes = append(parts.Notes, notes...)
	if c.passedOver != "" {
		parts.Notes = append(parts.Notes, fmt.Sprintf("problem %s was saved for other samples; if this solves it, add -p %[1]s", c.passedOver))
	} else if c.hasAnswersBeside() {
		if byFolder, _ := w.byFolder(c.file, &doubts{}); byFolder != nil {
			note := fmt.Sprintf("only the cases beside the source were used; if it solves %s, add -p %[1]s", byFolder.ID)
			parts.Notes = append(parts.Notes, note)
		}
	}
	return parts, nil
}

// givenParts describes the cases of --cases, which replace all others.
func (w *Workspace) givenParts(given *casefile.Set) problem.Parts {
	parts := problem.Parts{Cases: given.Cases, OnlyCases: true}
	if !config.IsYAML(w.opt.Cases) {
		parts.Notes = casefile.UnpairedNotes(given.Cases)
	}
	parts.Notes = append(parts.Notes, pack.OnlyCasesNotes(w.Dir.Abs(w.opt.Cases))...)
	return parts
}

func caseParts(cases []problem.Case) problem.Parts {
	return problem.Parts{Cases: cases, Notes: casefile.UnpairedNotes(cases)}
}

// asLoose marks cases that may be another problem's, so that they count only where its rules accept them.
// Those with one of the problem's marks are known to be its own, so a reference that contradicts them is at fault.
func asLoose(cases []problem.Case, marks []string) []problem.Case {
	loose := slices.Clone(cases)
	for i, c := range loose {
		loose[i].Loose = len(marks) == 0 || !sharesAny(marks, sampleHashes([]problem.Case{c}))
	}
	return loose
}

// holdsSamplesOf reports whether a folder's cases include a problem's samples, so that the rest are that problem's too.
func holdsSamplesOf(shared, ofProblem []problem.Case) bool {
	if len(shared) == 0 {
		return false
	}
	samples := fewOf(sampleHashes(filter(ofProblem, isSample)))
	return len(samples) > 0 && hasAll(sampleHashes(shared), samples)
}

// withoutShared keeps to the source's own cases, for a problem that has no rules to test the others by.
func withoutShared(c *clues, ofProblem []problem.Case) problem.Parts {
	parts := caseParts(c.own.Cases)
	if len(c.shared) > 0 {
		note := fmt.Sprintf("cases such as %s may be another problem's, and were left out; --cases names them", c.shared[0].Place)
		parts.Notes = slices.Insert(parts.Notes, 0, cmp.Or(correctionNote(c.shared, ofProblem), note))
	}
	return parts
}

// correctionNote names a case that has the input of one of the problem's with another answer, or is "".
func correctionNote(shared, ofProblem []problem.Case) string {
	byInput := map[string]problem.Case{}
	for _, c := range filter(ofProblem, isSample) {
		if digest, err := markOf(c); err == nil && c.Answer != nil {
			byInput[digest.input] = c
		}
	}
	for _, c := range shared {
		digest, err := markOf(c)
		kept, hasSameInput := byInput[digest.input]
		if err != nil || !hasSameInput || c.Answer == nil {
			continue
		}
		if keptDigest, _ := markOf(kept); keptDigest != digest {
			const note = "%s has the input of %s with another answer, and was left out; if you have corrected it, correct that case too"
			return fmt.Sprintf(note, c.Place, kept.Place)
		}
	}
	return ""
}
