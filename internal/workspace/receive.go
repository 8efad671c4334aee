package workspace

import (
	"fmt"
	"path/filepath"
	"slices"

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
	parts.Notes = append(parts.Notes, w.keptLimitsNotes(parts)...)
	return w.store(incoming{Parts: parts, wantsProblemFile: true})
}

// keptLimitsNotes is for a problem that is sent again with other limits. Its problem.yaml is the user's by now.
func (w *Workspace) keptLimitsNotes(sent problem.Parts) []string {
	file := w.problemFile(sent.ID)
	old, err := config.LoadProblem(filepath.Dir(file))
	if err != nil {
		return nil
	}
	limits := sent.Limits.Or(old.Limits)
	if limits == old.Limits {
		return nil
	}
	const note = "the limits are now %s and %v, but %s keeps its own; change them there"
	return []string{fmt.Sprintf(note, limit.FormatTime(limits.Time), limits.Memory, w.Dir.Short(file))}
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
	case err != nil:
		_, taken := w.Lookup(id)
		return !taken || siteID != ""
	case siteID != "":
		return old.URL == "" || w.siteID(old.URL, old.Title) == siteID
	}
	return old.URL == set.URL && old.Title == set.Title
}
