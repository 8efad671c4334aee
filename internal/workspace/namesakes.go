package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
)

// Problems that were made for different sources of one name are kept as a, a-2, a-3 and so on.

func isNamesake(id, stem string) bool {
	number, follows := strings.CutPrefix(text.Canonical(id), text.Canonical(stem)+"-")
	return follows && isNumber(number)
}

// namesakesOf lists the problems that the judge numbered after a stem, the latest first. One named for two-sum-2.cpp is not among them.
func (w *Workspace) namesakesOf(stem string) []Entry {
	namesakes := filter(w.localEntries(), func(e Entry) bool {
		if !isNamesake(e.ID, stem) {
			return false
		}
		made, hasOwner := w.ownerOf(e)
		return hasOwner && made.Numbered || w.wasReceivedAs(stem, e)
	})
	slices.SortFunc(namesakes, func(a, b Entry) int { return text.Natural(b.ID, a.ID) })
	return namesakes
}

// wasReceivedAs reports whether a problem has a URL that would have given it another id, had that been free.
func (w *Workspace) wasReceivedAs(id string, entry Entry) bool {
	if entry.Dir == "" {
		return false
	}
	parts, _ := config.LoadProblem(entry.Dir) // a mistake in it is reported to whoever reads it
	return parts.URL != "" && text.Canonical(w.siteID(parts.URL, parts.Title)) == text.Canonical(id)
}

// namesakeFor returns the problem after a stem that was made for the source, or nil.
func (w *Workspace) namesakeFor(stem string, c *clues) *Entry {
	for _, entry := range w.namesakesOf(stem) {
		if _, forThis := w.madeFor(entry, c); forThis {
			return &entry
		}
	}
	return nil
}

// citedNamesake returns the problem that was received as an id, if the source has its URL, or else nil.
func (w *Workspace) citedNamesake(id string, c *clues) *Entry {
	received := filter(w.namesakesOf(id), func(e Entry) bool { return w.wasReceivedAs(id, e) })
	isID := func(cited string) bool { return strings.EqualFold(cited, id) }
	if len(received) == 0 || !slices.ContainsFunc(w.citedIDs(c.file), isID) {
		return nil
	}
	return &received[0]
}

// onCitedSite returns another site's problem of the same id, if a source has the URL of that one alone, or else nil.
func (w *Workspace) onCitedSite(chosen Entry, file *source.File) *Entry {
	namesakes := w.namesakesOf(chosen.ID)
	if len(namesakes) == 0 || chosen.Dir == "" {
		return nil
	}
	urls := urlsIn(file)
	isCited := func(entry Entry) bool {
		parts, _ := config.LoadProblem(entry.Dir) // a mistake in it is reported to whoever reads it
		own := w.originOf(parts.URL, parts.Title)
		return own.id != "" && slices.ContainsFunc(urls, func(url string) bool { return w.originOf(url, "") == own })
	}
	cited := filter(namesakes, isCited)
	if len(cited) == 0 || isCited(chosen) {
		return nil
	}
	return &cited[0]
}

// guessAmongNamesakes is guess, except that a problem which was made for one source serves no other.
func (w *Workspace) guessAmongNamesakes(c *clues) (choice, error) {
	if entry := w.namesakeFor(disk.Stem(c.file.Abs), c); entry != nil {
		return choice{entry: entry, why: "the file name"}, nil
	}
	chosen, err := w.guess(c)
	if err != nil || chosen.entry == nil {
		return chosen, err
	}
	if entry := w.onCitedSite(*chosen.entry, c.file); entry != nil && chosen.why != byOwnFolder {
		return choice{entry: entry, why: "a URL in the source"}, nil
	}
	forOne, forThis := w.madeFor(*chosen.entry, c)
	if !forOne {
		return chosen, nil
	}
	if entry := w.citedNamesake(chosen.entry.ID, c); entry != nil {
		return choice{entry: entry, why: "a URL in the source"}, nil
	}
	if entry := w.namesakeFor(chosen.entry.ID, c); entry != nil { // as for a/main.cpp and a_slow.cpp
		return choice{entry: entry, why: chosen.why}, nil
	}
	if forThis {
		return chosen, nil
	}
	c.passedOver = chosen.entry.ID
	suggested := []string{c.passedOver}
	for _, entry := range w.namesakesOf(c.passedOver) {
		suggested = append(suggested, entry.ID)
	}
	return w.bySavedCases(c, &noProblemError{path: c.file.Path, suggestedIDs: suggested})
}

// withEarlierFinds gives a problem that was made for one source the cases found before
// it was made. Those are filed under the source's name, beside those of its namesakes.
func (w *Workspace) withEarlierFinds(cases []problem.Case, entry Entry, c *clues) ([]problem.Case, error) {
	made, hasOwner := w.ownerOf(entry)
	if !hasOwner || c.given != nil {
		return cases, nil
	}
	if stem := disk.Stem(c.file.Abs); !readsCasesOf(entry, stem) {
		saved, err := w.savedCases(stem)
		if err != nil {
			return nil, err
		}
		cases = slices.Concat(cases, filter(saved, func(s problem.Case) bool { return isSameFolder(s.Folder, filepath.Dir(c.file.Abs)) }))
	}
	return filter(cases, func(s problem.Case) bool {
		return s.Folder == "" || w.folderFromRoot(s.Folder) == made.Folder || made.hasAny(foundWith(s).SampleHashes)
	}), nil
}

// freeID returns the stem or, if that is taken, the first id after it that is not.
func freeID(stem string, isTaken func(id string) bool) string {
	id := stem
	for n := 2; isTaken(id); n++ {
		id = fmt.Sprint(stem, "-", n)
	}
	return id
}

// idFor is the id that a task's checker and format are kept under. For a task with no
// problem it is the source's name, with a number if another problem has that name.
func (w *Workspace) idFor(task *engine.Task) string {
	if task.Problem.ID != "" {
		return task.Problem.ID
	}
	return freeID(disk.Stem(task.Source.Path), func(id string) bool {
		entry, _ := w.Lookup(id)
		_, hasOwner := w.ownerOf(entry)
		return hasOwner || w.isProblemDir(filepath.Join(w.problemsDir(), id))
	})
}

// idToImport is the id for the cases beside a source: their own, unless that was made for another source.
func (w *Workspace) idToImport(in incoming) string {
	source := in.namedFor
	marks := sampleHashes(in.Cases)
	first, _ := w.Lookup(in.ID)
	for _, entry := range append(w.namesakesOf(in.ID), first) {
		made, hasOwner := w.ownerOf(entry)
		if !hasOwner && isNamesake(entry.ID, in.ID) { // it was received
			continue
		}
		if !hasOwner {
			return in.ID
		}
		isInItsFolder := made.Folder == w.folderFromRoot(filepath.Dir(source.path))
		hasOthers := source.hasOwnSamples || w.ownsSharedSamples(source.path, made)
		if made.hasAny(marks) || made.imported && isInItsFolder && !hasOthers {
			return entry.ID
		}
	}
	return freeID(source.name, func(id string) bool {
		_, isKnown := w.Lookup(id)
		return isKnown
	})
}
