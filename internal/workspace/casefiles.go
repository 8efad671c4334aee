package workspace

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

var (
	numberedID = text.Pattern(`(?i)^(?:boj[-_]?)?0*([1-9]\d{3,4})(?:$|[-_.])`)
	// letteredID is a contest's number with a problem's letter, as in 1850-A and 1850_B2_Title.
	letteredID = text.Pattern(`^\d+[-_.]([A-Za-z])\d?(?:$|[-_. ])`)
)

// caseFiles lists the files in cases/ by the id of their problem, found ones
// last. It does not load them, so a mistake in another problem's file stops nothing.
func (w *Workspace) caseFiles() map[string][]string {
	if w.memo.caseFiles != nil {
		return w.memo.caseFiles
	}
	names := filter(disk.Names(w.casesDir()), func(name string) bool { return config.IsYAML(name) && !isEditorsFile(name) })
	slices.SortFunc(names, func(a, b string) int { return text.Natural(disk.Stem(a), disk.Stem(b)) })
	written := filter(names, func(name string) bool { return !config.IsFound(name) })
	found := filter(names, config.IsFound)

	folders := map[string]string{}
	for _, name := range disk.Names(w.problemsDir()) {
		folders[text.Canonical(name)] = name
	}

	w.memo.caseFiles = map[string][]string{}
	for _, name := range append(written, found...) {
		path := filepath.Join(w.casesDir(), name)
		id := w.problemOfCaseFile(path, folders)
		w.memo.caseFiles[id] = append(w.memo.caseFiles[id], path)
	}
	return w.memo.caseFiles
}

// isEditorsFile is true of any hidden name, but for the found cases of a hidden source.
func isEditorsFile(name string) bool {
	isOfHiddenSource := config.IsFound(name) && !strings.HasPrefix(name, "._") && !strings.HasPrefix(name, ".#")
	return name[0] == '.' && !isOfHiddenSource
}

// problemOfCaseFile is the id that a case file states, or else the one in its name.
// folders holds the names in problems/ by their canonical form, since an id may be written in any case.
func (w *Workspace) problemOfCaseFile(path string, folders map[string]string) string {
	id := config.StatedProblem(path)
	if config.IsFound(path) {
		if id == "" {
			return strings.TrimSuffix(disk.Stem(path), ".found")
		}
		return id
	}
	isStated := id != ""
	if !isStated {
		id, _, _ = strings.Cut(disk.Stem(path), ".")
	}
	if w.isProblemDir(filepath.Join(w.problemsDir(), id)) {
		return id
	}
	if folder, ok := folders[text.Canonical(id)]; ok && w.isProblemDir(filepath.Join(w.problemsDir(), folder)) {
		return folder
	}
	number := numberMeant(id)
	letter := letteredID().FindStringSubmatch(id)
	hasLetter := letter != nil && (isStated || letter[1] == strings.ToUpper(letter[1])) // 1000-b.yaml may be a second file
	isSecondFile := hasLetter && !isStated && disk.IsFile(w.firstCaseFile(number))
	if number == "" || hasLetter && !isSecondFile && !w.isDefined(number) {
		return id
	}
	return number
}

// numberMeant is 3085 for boj3085, 03085 and 3085-more, and "" for an id with no such number.
func numberMeant(id string) string {
	if match := numberedID().FindStringSubmatch(id); match != nil {
		return match[1]
	}
	return ""
}

// onlyLettered finds 1850-A for 1850, if no other id in cases/ is that number with a letter.
func (w *Workspace) onlyLettered(number string) (Entry, bool) {
	found := filter(w.localEntries(), func(e Entry) bool {
		return e.Dir == "" && letteredID().MatchString(e.ID) && numberMeant(e.ID) == number
	})
	if len(found) != 1 {
		return Entry{}, false
	}
	return found[0], true
}

// isDefined reports whether a problem of that id is more than its case files.
func (w *Workspace) isDefined(id string) bool {
	_, isCollected := w.inCollection(id)
	isBuiltin := slices.ContainsFunc(w.builtin, func(p *problem.Problem) bool { return p.ID == id })
	return isCollected || isBuiltin || w.isProblemDir(filepath.Join(w.problemsDir(), id))
}

// savedCases returns the cases that cases/ holds for an id.
func (w *Workspace) savedCases(id string) ([]problem.Case, error) {
	var cases []problem.Case
	for _, path := range w.caseFiles()[id] {
		file, err := config.LoadCases(path)
		if err != nil {
			return nil, err
		}
		cases = append(cases, file.Cases...)
	}
	return cases, nil
}

// readsCasesOf reports whether a problem gets all the cases that are filed under an id. Letter case counts only for
// a folder, since round/A may have nothing to do with a.py.
func readsCasesOf(entry Entry, id string) bool {
	if entry.Dir != "" {
		return id == entry.ID
	}
	return text.Canonical(id) == text.Canonical(entry.ID)
}

// isFormerSpelling reports whether an id may be that of a folder in problems/, as it was written before the folder was made.
func (w *Workspace) isFormerSpelling(entry Entry, id string) bool {
	isRespelled := filepath.Dir(entry.Dir) == w.problemsDir() && text.Canonical(id) == text.Canonical(entry.ID)
	return isRespelled && !slices.Contains(disk.Names(w.problemsDir()), id)
}

// savedCasesOf is savedCases for a known problem.
func (w *Workspace) savedCasesOf(entry Entry) ([]problem.Case, error) {
	var cases []problem.Case
	for _, spelling := range slices.Sorted(maps.Keys(w.caseFiles())) {
		readsAll := readsCasesOf(entry, spelling)
		if !readsAll && !w.isFormerSpelling(entry, spelling) {
			continue
		}
		saved, err := w.savedCases(spelling)
		if err != nil {
			return nil, err
		}
		if !readsAll { // one with a folder was found for a source that only has such a name
			saved = filter(saved, func(c problem.Case) bool { return c.Folder == "" })
		}
		cases = append(cases, saved...)
	}
	return cases, nil
}

// withoutNamesakes leaves out the cases that were saved for another problem folder than dir, which only has the same name.
func (w *Workspace) withoutNamesakes(saved []problem.Case, dir string) []problem.Case {
	return filter(saved, func(c problem.Case) bool {
		return c.Folder == "" || isSameFolder(c.Folder, dir) || !w.isProblemDir(c.Folder)
	})
}

// isSameFolder looks through links. It is false for an empty path.
func isSameFolder(a, b string) bool {
	return a != "" && b != "" && (a == b || disk.Actual(a) == disk.Actual(b))
}

// savedForSource returns the cases that cases/ holds for a source that has no problem. The notes name one that was found for a copy of it.
func (w *Workspace) savedForSource(c *clues) (own []problem.Case, notes []string, err error) {
	cases, err := w.savedCases(disk.Stem(c.file.Abs))
	if len(cases) == 0 {
		return nil, nil, err
	}
	sourceHash := w.programHash(c.file.Abs)
	ownsItsName := c.passedOver == "" && !c.meansOtherSite
	for _, saved := range cases {
		switch {
		case isSameFolder(saved.Folder, filepath.Dir(c.file.Abs)), saved.Folder == "" && ownsItsName, hasMoved(saved, c, sourceHash):
			own = append(own, saved)
		case saved.Folder != "" && foundWith(saved).SourceHash == sourceHash:
			const note = "%s (%s) was left out: it was found for a copy of this source in another folder; --cases runs it all the same"
			notes = []string{fmt.Sprintf(note, saved.Name, saved.Place)}
		}
	}
	return own, notes, nil
}

// hasMoved reports whether a case was found for this source in another folder, which it has left.
func hasMoved(saved problem.Case, c *clues, sourceHash string) bool {
	if saved.Folder == "" || disk.IsFile(filepath.Join(saved.Folder, filepath.Base(c.file.Abs))) {
		return false
	}
	with := foundWith(saved)
	hasItsSamples := len(with.SampleHashes) > 0 && hasAll(sampleHashes(slices.Concat(c.own.Cases, c.shared)), with.SampleHashes)
	return hasItsSamples || with.SourceHash != "" && with.SourceHash == sourceHash
}
