package workspace

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/statement"
	"github.com/judge/judge/internal/text"
)

// Where a problem comes from.
const (
	FromWorkspace  = "workspace"
	FromBuiltin    = "built-in"
	FromCollection = "collection"
)

// Entry is a known problem, not yet loaded.
type Entry struct {
	ID, Title, Alias string
	From             string
	Dir              string // empty for a built-in problem, or one that is only cases
}

func folderEntry(dir string) Entry { return Entry{ID: filepath.Base(dir), Dir: dir} }

// localEntries lists the workspace's problem folders, then the built-in problems, then the ids that only have cases.
func (w *Workspace) localEntries() []Entry {
	if w.memo.local != nil {
		return w.memo.local
	}
	var entries []Entry
	for _, name := range disk.Names(w.problemsDir()) {
		if dir := filepath.Join(w.problemsDir(), name); w.isProblemDir(dir) {
			entries = append(entries, Entry{ID: name, From: FromWorkspace, Dir: dir})
		}
	}
	for _, p := range w.builtin {
		entries = append(entries, Entry{ID: p.ID, Title: p.Title, Alias: p.Alias, From: FromBuiltin})
	}
	caseFiles := w.caseFiles()
	isListed := map[string]bool{}
	for _, id := range slices.Sorted(maps.Keys(caseFiles)) {
		onlyFound := config.IsFound(caseFiles[id][0])
		if _, collected := w.inCollection(id); !collected && !onlyFound && !isListed[text.Canonical(id)] {
			isListed[text.Canonical(id)] = true
			entries = append(entries, Entry{ID: id, From: FromWorkspace})
		}
	}
	w.memo.local = firstOfEachID(entries)
	return w.memo.local
}

func firstOfEachID(entries []Entry) []Entry {
	seen := map[string]bool{}
	var first []Entry
	for _, entry := range entries {
		if !seen[entry.ID] {
			first = append(first, entry)
		}
		seen[entry.ID] = true
	}
	return first
}

// titledEntries is localEntries with the titles of the workspace's problems, which cost a read each.
func (w *Workspace) titledEntries() []Entry {
	entries := w.localEntries()
	for i, entry := range entries {
		if entry.Dir != "" && entry.Title == "" {
			entries[i].Title = w.formatOf(entry.Dir).Title(entry.Dir)
		}
	}
	return entries
}

// inCollection looks an id up by its path, so the size of a collection does not matter.
func (w *Workspace) inCollection(id string) (Entry, bool) {
	if !filepath.IsLocal(id) || id == "." {
		return Entry{}, false
	}
	for _, collection := range w.Collections {
		if dir := filepath.Join(collection, id); w.isProblemDir(dir) {
			return Entry{ID: id, From: FromCollection, Dir: dir}, true
		}
	}
	return Entry{}, false
}

// Lookup finds a problem by its id: the workspace's, then the built-in one, then a collection's.
func (w *Workspace) Lookup(id string) (Entry, bool) {
	wanted := text.Canonical(id)
	for _, entry := range w.localEntries() {
		if text.Canonical(entry.ID) == wanted {
			return entry, true
		}
	}
	if entry, ok := w.inCollection(id); ok {
		return entry, true
	}
	if len(id) > 1 && id[0] == '0' {
		return w.Lookup(id[1:])
	}
	return Entry{}, false
}

// entryNamed resolves what -p or a comment gives: an id, or else a folder, which may also start from sourceDir.
func (w *Workspace) entryNamed(name, sourceDir string) (Entry, error) {
	if entry, ok := w.Lookup(name); ok && !w.isFolderPath(name) {
		return entry, nil
	}
	for _, dir := range []string{w.Dir.Abs(name), filepath.Join(sourceDir, name)} {
		if filepath.Base(dir) == config.ProblemFile {
			dir = filepath.Dir(dir)
		}
		if disk.IsDir(dir) {
			return folderEntry(dir), nil
		}
		if unzipped, err := w.unzip(dir); unzipped != "" || err != nil {
			return folderEntry(unzipped), err
		}
	}
	if w.caseFiles()[name] != nil {
		return Entry{ID: name, From: FromWorkspace}, nil
	}
	if number := numberMeant(name); slices.Contains(w.caseFiles()[number], w.firstCaseFile(name)) { // as after import -p 1851-more
		return w.entryNamed(number, sourceDir)
	}
	if entry, ok := w.onlyLettered(name); ok {
		return entry, nil
	}
	return Entry{}, w.unknownProblem(name)
}

// isFolderPath reports whether a name is written as a path, and leads to a folder.
func (w *Workspace) isFolderPath(name string) bool {
	return strings.ContainsAny(name, `/\`) && disk.IsDir(w.Dir.Abs(name))
}

func (w *Workspace) unknownProblem(name string) error {
	const longestSuggestion = 200
	var ids []string
	for _, entry := range w.localEntries() {
		ids = append(ids, entry.ID)
	}
	suggestion := text.Suggest(name, ids)
	if len(suggestion) > longestSuggestion {
		suggestion = "judge problems lists the known ones"
	}
	switch {
	case statement.IsURL(name):
		suggestion = "a problem is named by its id or its folder; give an address as --statement, or send the page to judge listen"
	case CheckID(name) == nil:
		suggestion += fmt.Sprintf("; judge new %s creates it", text.ShellJoin(name))
	}
	err := hint.Add(fmt.Errorf("unknown problem %q", name), suggestion)
	return hint.Add(err, w.missingCollection())
}

// missingCollection is a hint if a collection's folder is not there, and otherwise "".
func (w *Workspace) missingCollection() string {
	for _, dir := range w.Collections {
		if !disk.IsDir(dir) {
			return "the collection " + dir + " in judge.yaml does not exist"
		}
	}
	return ""
}

type problemKey struct{ id, dir string }

// load describes a known problem, with the cases that cases/ holds for it.
// Callers may change the struct, but not what it points to.
func (w *Workspace) load(entry Entry) (problem.Parts, error) {
	key := problemKey{id: entry.ID, dir: entry.Dir}
	if parts, ok := w.memo.loaded[key]; ok {
		return parts, nil
	}
	parts, err := w.readEntry(entry)
	if err != nil {
		return problem.Parts{}, err
	}
	if w.opt.Cases == "" {
		saved, err := w.savedCasesOf(Entry{ID: parts.ID, Dir: entry.Dir})
		if err != nil {
			return problem.Parts{}, err
		}
		if parts.Package != "" {
			saved = withoutCopies(saved)
		}
		parts.Cases = append(parts.Cases, w.withoutNamesakes(saved, entry.Dir)...)
		parts.Notes = slices.Concat(parts.Notes, w.unreadCaseNotes(parts.ID))
	}
	listed, _ := w.Lookup(entry.ID)
	parts.Listed = listed.Dir == entry.Dir
	w.memo.loaded[key] = parts
	return parts, nil
}

func (w *Workspace) readEntry(entry Entry) (problem.Parts, error) {
	if entry.Dir != "" {
		return pack.Load(entry.Dir, w.Languages)
	}
	for _, builtin := range w.builtin {
		if builtin.ID == entry.ID {
			parts := problem.BuiltinParts(builtin)
			cases, err := config.BuiltinCases(builtin.ID)
			parts.Cases = cases
			return parts, err
		}
	}
	return problem.Parts{ID: entry.ID}, nil
}

// Search lists the problems whose id or title holds a word; all of them for no word.
func (w *Workspace) Search(word string) ([]Entry, error) {
	if missing := w.missingCollection(); missing != "" {
		return nil, hint.Add(errors.New("cannot list the problems"), missing)
	}
	all := slices.Clone(w.titledEntries())
	for _, collection := range w.Collections {
		all = append(all, collectionEntries(collection)...)
	}
	folded := text.Fold(word)
	holdsWord := func(s string) bool {
		return strings.Contains(s, word) || folded != "" && strings.Contains(text.Fold(s), folded)
	}
	return filter(firstOfEachID(all), func(e Entry) bool { return holdsWord(e.ID) || holdsWord(e.Title) || holdsWord(e.Alias) }), nil
}

// collectionEntries reads the titles of a collection's packages side by side.
func collectionEntries(collection string) []Entry {
	names := disk.Names(collection)
	slices.SortFunc(names, text.Natural)
	entries := make([]Entry, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() error {
			dir := filepath.Join(collection, name)
			if format := pack.FormatOf(dir); format != nil {
				entries[i] = Entry{ID: name, Title: format.Title(dir), From: FromCollection, Dir: dir}
			}
			return nil
		})
	}
	_ = group.Wait() // none of them fails
	return filter(entries, func(e Entry) bool { return e.ID != "" })
}
