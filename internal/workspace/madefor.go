package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/statement"
)

// Every contest has its a.cpp. So a problem that AcceptFormat or Import names for such
// a source serves only that one, and this file keeps the record of which it is.

// owner tells the source that a problem was made for from others of its name.
type owner struct {
	Folder   string   // of the source, from the workspace's root
	Marks    []string // hashes of the samples and the statement
	Numbered bool     // the judge put the number after its id

	Name, SourceHash string // of the source, as they were then

	imported bool // by Import, and not by AcceptFormat
}

// importedSource is a source whose path gave an import its id.
type importedSource struct {
	path          string
	name          string // of the file or its folder, whole, where the id may be a part of it
	hasOwnSamples bool
}

func (o owner) hasAny(marks []string) bool { return sharesAny(o.Marks, marks) }

func sharesAny(a, b []string) bool {
	return slices.ContainsFunc(a, func(mark string) bool { return slices.Contains(b, mark) })
}

func hasAll(hashes, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(hash string) bool { return !slices.Contains(hashes, hash) })
}

func acceptedForFile(problemDir string) string {
	return filepath.Join(problemDir, keptFolder, "accepted-for.json")
}

func (w *Workspace) importedForFile(id string) string {
	return filepath.Join(w.casesDir(), keptFolder, id+".imported-for.json")
}

func (w *Workspace) folderFromRoot(dir string) string {
	return filepath.ToSlash(disk.Dir(w.Root).Short(dir))
}

func (w *Workspace) newOwner(id, stem, source string, marks []string) owner {
	return owner{
		Folder:     w.folderFromRoot(filepath.Dir(source)),
		Marks:      marks,
		Numbered:   isNamesake(id, stem),
		Name:       stem,
		SourceHash: fileHash(source),
	}
}

// ownsSharedSamples reports whether new samples in the folder of an import are those of a source there. They may
// be those of b.cpp instead, unless the source is not the imported one or a variant of it, or has the folder to itself.
func (w *Workspace) ownsSharedSamples(source string, made owner) bool {
	if !strings.HasPrefix(nameFromPath(source), made.Name) {
		return true
	}
	isOtherSolution := func(name string) bool {
		return w.isSource(name) && name != filepath.Base(source) && !isHelperName(disk.Stem(name), disk.Stem(source))
	}
	isAlone := !slices.ContainsFunc(disk.Names(filepath.Dir(source)), isOtherSolution)
	return isAlone && fileHash(source) != made.SourceHash
}

func (w *Workspace) recordAcceptance(problemDir string, task *engine.Task) error {
	marks := slices.Concat(fewOf(sampleHashes(task.Problem.Cases)), marksOf(nil, task.Problem.Statement))
	made := w.newOwner(filepath.Base(problemDir), disk.Stem(task.Source.Abs), task.Source.Abs, marks)
	return writeJSON(acceptedForFile(problemDir), made)
}

// recordImport notes whom a new problem was imported for, or that an older one has more samples now.
func (w *Workspace) recordImport(entry Entry, isNew bool, in incoming) error {
	file := w.importedForFile(entry.ID)
	marks := fewOf(sampleHashes(in.Cases))
	switch {
	case isNew && in.namedFor == nil: // it serves every source of its name
		_ = os.Remove(file) // one is there only if an earlier problem of that id left it
		return nil
	case isNew:
		return writeJSON(file, w.newOwner(entry.ID, in.namedFor.name, in.namedFor.path, marks))
	}
	made, hasOwner := w.ownerOf(entry)
	if !hasOwner || !made.imported {
		return nil
	}
	made.Marks = slices.Compact(slices.Sorted(slices.Values(append(made.Marks, marks...))))
	return writeJSON(file, made)
}

// marksOf returns hashes, any of which tells one problem from another. The statement may be nil.
func marksOf(cases []problem.Case, s *statement.Statement) []string {
	marks := sampleHashes(cases)
	if s == nil {
		return marks
	}
	words := []string{s.Title}
	for _, sentence := range slices.Concat(s.Input, s.Output) {
		words = append(words, sentence.Text)
	}
	return append(marks, shortHash(strings.Join(words, " ")))
}

// ownerOf returns false for a problem that serves every source of its name.
func (w *Workspace) ownerOf(entry Entry) (owner, bool) {
	var found owner
	if entry.From != FromWorkspace {
		return owner{}, false
	}
	if entry.Dir != "" && readJSON(acceptedForFile(entry.Dir), &found) {
		return found, true
	}
	found.imported = true
	return found, readJSON(w.importedForFile(entry.ID), &found) && hasComment(w.firstCaseFile(entry.ID), importedComment)
}

// acceptedMarks is nil unless AcceptFormat made the problem. An imported one holds its samples itself.
func (w *Workspace) acceptedMarks(entry Entry) []string {
	made, hasOwner := w.ownerOf(entry)
	if !hasOwner || made.imported {
		return nil
	}
	return made.Marks
}

// madeFor reports whether a problem was made for one source, and whether for the one that the clues show.
func (w *Workspace) madeFor(entry Entry, c *clues) (forOne, forThis bool) {
	made, forOne := w.ownerOf(entry)
	if !forOne {
		return false, false
	}
	dir := filepath.Dir(c.file.Abs)
	lastGiven := problem.Parts{StatementAt: w.lastSearchOf(c.file.Abs).Statement}
	stated, _ := w.statementParts(lastGiven, dir) // assembling the problem reports an error
	marks := marksOf(slices.Concat(stated.Cases, c.own.Cases, c.shared), stated.Statement)
	isInItsFolder := made.Folder == w.folderFromRoot(dir)
	switch {
	case made.hasAny(marks):
		return true, true
	case !made.imported:
		return true, isInItsFolder && len(marks) == 0
	case isInItsFolder:
		hasOthers := hasSamples(c.own.Cases) || hasSamples(c.shared) && w.ownsSharedSamples(c.file.Abs, made)
		return true, !hasOthers
	}
	isOnlyOfItsName := !made.Numbered && w.namesakesOf(entry.ID) == nil
	return true, isOnlyOfItsName && !c.hasSamplesBeside()
}
