package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
)

// Receive stores a problem from Competitive Companion under an id made from its URL or name.
func (w *Workspace) Receive(set *casefile.Set) (*Imported, error) {
	parts := w.partsOfSet(set)
	base := w.newID(set.URL, set.Title)
	parts.ID = base
	for n := 2; !w.canStoreAs(parts.ID, set); n++ {
		parts.ID = fmt.Sprintf("%s-%d", base, n)
	}
	if set.Interactive {
		parts.Notes = append(parts.Notes, "it is interactive: play it by hand with judge run, or give it an interactor")
	}
	if set.IO.UsesFiles() {
		parts.Notes = append(parts.Notes, "its solution "+set.IO.String())
	}
	parts.Notes = append(parts.Notes, w.keptSettingsNotes(parts)...)
	switch {
	case parts.ID == base:
	case w.wasMadeForOthers(base, set):
		parts.Notes = append(parts.Notes, fmt.Sprintf("%s was saved for other samples, so this problem is %s", base, parts.ID))
	case w.siteID(set.URL, set.Title) == base:
		parts.Notes = append(parts.Notes, fmt.Sprintf("%s is the id of another problem, so this problem is %s", base, parts.ID))
	}
	old, _ := config.LoadProblem(filepath.Join(w.problemsDir(), parts.ID)) // only a URL shows that it is the same problem
	in := incoming{Parts: parts, wantsProblemFile: true}
	if old.URL == "" {
		in.ifNamesake = "if those are another problem's, move them to a case file with another id"
	}
	return w.store(in)
}

// keptSettingsNotes is for a problem that has a problem.yaml already. That is the user's by now.
func (w *Workspace) keptSettingsNotes(sent problem.Parts) []string {
	file := w.problemFile(sent.ID)
	old, err := config.LoadProblem(filepath.Dir(file))
	if err != nil {
		return nil
	}
	shown := w.Dir.Short(file)
	var notes []string
	if limits := sent.Limits.Or(old.Limits); limits != old.Limits {
		const note = "the limits are now %s and %v, but %s keeps its own; change them there"
		notes = append(notes, fmt.Sprintf(note, limit.FormatTime(limits.Time), limits.Memory, shown))
	}
	if lines := missingSettings(old, sent); lines != nil {
		const note = "%s was left as it is, so verdicts may be wrong until you give it: %s"
		notes = append(notes, fmt.Sprintf(note, shown, strings.Join(lines, "; ")))
	}
	return notes
}

// missingSettings lists the lines that a problem.yaml needs to be judged as its site does.
func missingSettings(old, sent problem.Parts) []string {
	var lines []string
	if sent.URL != "" && old.URL == "" && old.Site == "" {
		lines = append(lines, "url: "+config.Quote(sent.URL))
	}
	if sent.IO.UsesFiles() && sent.IO != old.IO {
		var names []string
		if sent.IO.Input != "" {
			names = append(names, "input: "+config.Quote(sent.IO.Input))
		}
		if sent.IO.Output != "" {
			names = append(names, "output: "+config.Quote(sent.IO.Output))
		}
		lines = append(lines, "io: {"+strings.Join(names, ", ")+"}")
	}
	if sent.Interactive && !old.Interactive && old.Interactor == nil {
		lines = append(lines, "interactive: true")
	}
	return lines
}

// withdrawnNotes names a stored case whose name now stands for another, as when a site has corrected a sample.
func withdrawnNotes(stored, sent []problem.Case) []string {
	gone, _ := newCases(stored, sent) // both have just been read
	for _, old := range gone {
		if slices.ContainsFunc(sent, func(c problem.Case) bool { return c.Name == old.Name }) {
			return []string{fmt.Sprintf("%s: case %q is not among the new ones; remove it if it was withdrawn", old.Place, old.Name)}
		}
	}
	return nil
}

// canStoreAs reports whether an id is free, or is that of the same problem.
// Another problem may have the same name, or the same URL if that is a whole contest's.
func (w *Workspace) canStoreAs(id string, set *casefile.Set) bool {
	siteID := w.siteID(set.URL, set.Title)
	old, err := config.LoadProblem(filepath.Join(w.problemsDir(), id))
	switch {
	case old.URL == "" && w.wasMadeForOthers(id, set):
		return false
	case err != nil:
		_, taken := w.Lookup(id)
		return !taken || siteID != ""
	case siteID != "":
		return old.URL == "" || w.originOf(old.URL, old.Title) == w.originOf(set.URL, set.Title)
	}
	return old.URL == set.URL && old.Title == set.Title
}

// wasMadeForOthers reports whether the judge gave an id to a source's own problem, which has none of a set's samples.
func (w *Workspace) wasMadeForOthers(id string, set *casefile.Set) bool {
	entry, _ := w.Lookup(id)
	made, hasOwner := w.ownerOf(entry)
	return hasOwner && len(made.Marks) > 0 && !made.hasAny(sampleHashes(set.Cases))
}
