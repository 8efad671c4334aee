package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/problem"
)

// Found cases are filed by workspace and by id. Either may change while the solution stays as wrong as it was.

// strayFoundNotes names the files of found cases that look like a source's own, and that are not read for it.
func (w *Workspace) strayFoundNotes(c *clues, p *problem.Problem) []string {
	if c.given != nil || c.onlyToRun {
		return nil
	}
	id := cmp.Or(p.ID, disk.Stem(c.file.Abs))
	var notes []string
	for _, path := range w.foundUnderOtherIDs(c, id) {
		isRead := p.ID != "" && readsCasesOf(Entry{ID: p.ID, Dir: p.Dir}, config.StatedProblem(path))
		if !isRead && w.holdsFindsFor(path, c, p) {
			const note = "%s was not read, since it is filed under another name; if it is this problem's, set its problem to %s"
			notes = append(notes, fmt.Sprintf(note, w.Dir.Short(path), id))
		}
	}
	for _, root := range lang.Ancestors(filepath.Dir(c.file.Abs)) {
		path := filepath.Join(root, "cases", id+".found.yaml")
		if disk.IsFile(path) && !isSameFolder(root, w.Root) && w.holdsFindsFor(path, c, p) {
			const note = "%s was not read, since it is in another workspace; name it with --cases"
			notes = append(notes, fmt.Sprintf(note, w.Dir.Short(path)))
		}
	}
	return notes
}

// foundUnderOtherIDs lists the found files in cases/ that no problem and no other source beside this one would read.
func (w *Workspace) foundUnderOtherIDs(c *clues, id string) []string {
	filesByID := w.caseFiles()
	if len(filesByID) == 0 {
		return nil
	}
	isTaken := map[string]bool{id: true}
	for _, name := range disk.Names(filepath.Dir(c.file.Abs)) {
		if w.isSource(name) && disk.Stem(name) != disk.Stem(c.file.Abs) {
			isTaken[disk.Stem(name)] = true
		}
	}
	var paths []string
	for _, other := range slices.Sorted(maps.Keys(filesByID)) {
		if found := filter(filesByID[other], config.IsFound); len(found) > 0 && !isTaken[other] && !w.isDefined(other) {
			paths = append(paths, found...)
		}
	}
	return paths
}

// holdsFindsFor reports whether a file that the problem does not use has a case from the source's text or its problem's folder.
func (w *Workspace) holdsFindsFor(path string, c *clues, p *problem.Problem) bool {
	if slices.ContainsFunc(p.Cases, func(used problem.Case) bool { return used.Origin == path }) {
		return false
	}
	cases, _ := casesIn(path) // a mistake in it is reported to whoever reads it
	hasItsName := disk.Stem(disk.Stem(path)) == disk.Stem(c.file.Abs)
	return slices.ContainsFunc(cases, func(found problem.Case) bool {
		sourceHash := foundWith(found).SourceHash
		if sourceHash == "" {
			return isSameFolder(found.Folder, p.Dir)
		}
		return isSameFolder(found.Folder, filepath.Dir(c.file.Abs)) && (hasItsName || sourceHash == w.programHash(c.file.Abs))
	})
}
