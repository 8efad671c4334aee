package workspace

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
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

func (w *Workspace) casesDir() string    { return filepath.Join(w.Root, "cases") }
func (w *Workspace) problemsDir() string { return filepath.Join(w.Root, "problems") }

var (
	problemKey = regexp.MustCompile(`(?m)^problem:[ \t]*["']?([^\s"'#](?:[^\n"'#]*[^\s"'#])?)`)
	numberedID = regexp.MustCompile(`(?i)^(?:boj[-_]?)?0*([1-9]\d{3,4})(?:$|[-_.])`)
)

// caseFilesOf lists a problem's files in cases/, found ones last. The files of
// other problems are not parsed, so a mistake in one of them stops nothing.
func (w *Workspace) caseFilesOf(id string) []string {
	if w.caseFiles == nil {
		w.caseFiles = map[string][]string{}
		names := disk.Names(w.casesDir())
		slices.SortFunc(names, func(a, b string) int { return text.Natural(disk.Stem(a), disk.Stem(b)) })
		for _, found := range []bool{false, true} {
			for _, name := range names {
				if !config.IsYAML(name) || name[0] == '.' || config.IsFound(name) != found {
					continue
				}
				path := filepath.Join(w.casesDir(), name)
				owner := strings.TrimSuffix(disk.Stem(name), ".found")
				data, _ := disk.Read(path, config.MaxSize) // loading it reports what is wrong
				if m := problemKey.FindSubmatch(text.Decode(data)); m != nil {
					owner = string(m[1])
				} else if !found {
					owner, _, _ = strings.Cut(owner, ".")
				}
				if m := numberedID.FindStringSubmatch(owner); m != nil && !found && w.kindOf(filepath.Join(w.problemsDir(), owner)) == pack.None {
					owner = m[1]
				}
				w.caseFiles[owner] = append(w.caseFiles[owner], path)
			}
		}
	}
	return w.caseFiles[id]
}

// near lists the workspace's problem folders, then the built-in problems, then the ids that only have cases.
func (w *Workspace) near() []Entry {
	if w.local != nil {
		return w.local
	}
	add := func(e Entry) {
		if !slices.ContainsFunc(w.local, func(old Entry) bool { return old.ID == e.ID }) {
			w.local = append(w.local, e)
		}
	}
	for _, name := range disk.Names(w.problemsDir()) {
		if dir := filepath.Join(w.problemsDir(), name); w.kindOf(dir) != pack.None {
			add(Entry{ID: name, From: FromWorkspace, Dir: dir})
		}
	}
	for _, p := range w.builtin {
		add(Entry{ID: p.ID, Title: p.Title, Alias: p.Alias, From: FromBuiltin})
	}
	w.caseFilesOf("")
	for _, id := range slices.Sorted(maps.Keys(w.caseFiles)) {
		if _, collected := w.collected(id); !config.IsFound(w.caseFiles[id][0]) && !collected {
			add(Entry{ID: id, From: FromWorkspace})
		}
	}
	return w.local
}

// titled is near with the titles of the workspace's problems, which cost a read each.
func (w *Workspace) titled() []Entry {
	for i, e := range w.near() {
		if e.Dir != "" && e.Title == "" {
			w.local[i].Title = pack.Title(e.Dir)
		}
	}
	return w.local
}

// collected looks an id up by its path, so the size of a collection does not matter.
func (w *Workspace) collected(id string) (Entry, bool) {
	for _, root := range w.Collections {
		if dir := filepath.Join(root, id); filepath.IsLocal(id) && id != "." && w.kindOf(dir) != pack.None {
			return Entry{ID: id, From: FromCollection, Dir: dir}, true
		}
	}
	return Entry{}, false
}

// Lookup finds a problem by its id: the workspace's, then the built-in one, then a collection's.
func (w *Workspace) Lookup(id string) (Entry, bool) {
	for _, e := range w.near() {
		if text.Canonical(e.ID) == text.Canonical(id) {
			return e, true
		}
	}
	if e, ok := w.collected(id); ok || !strings.HasPrefix(id, "0") || len(id) == 1 {
		return e, ok
	}
	return w.Lookup(id[1:])
}

// named resolves what -p or a comment gives: an id, or else a folder.
func (w *Workspace) named(name, base string) (Entry, error) {
	if e, ok := w.Lookup(name); ok && !strings.ContainsAny(name, `/\`) || ok && !disk.IsDir(name) {
		return e, nil
	}
	for _, dir := range []string{name, filepath.Join(base, name)} {
		if filepath.Base(dir) == config.ProblemFile {
			dir = filepath.Dir(dir)
		}
		if abs, err := filepath.Abs(dir); err == nil && disk.IsDir(abs) {
			return Entry{ID: filepath.Base(abs), Dir: abs}, nil
		}
	}
	if w.caseFilesOf(name) != nil {
		return Entry{ID: name, From: FromWorkspace}, nil
	}
	var ids []string
	for _, e := range w.near() {
		ids = append(ids, e.ID)
	}
	hint := text.Suggest(name, ids)
	if len(hint) > 200 {
		hint = "judge problems lists the known ones"
	}
	return Entry{}, fmt.Errorf("unknown problem %q\nhint: %s; judge new %s creates it%s", name, hint, text.ShellJoin(name), w.lostCollection())
}

// lostCollection is one more hint, if a collection's folder is not there.
func (w *Workspace) lostCollection() string {
	for _, dir := range w.Collections {
		if !disk.IsDir(dir) {
			return "\nhint: the collection " + dir + " in judge.yaml does not exist"
		}
	}
	return ""
}

// load returns a problem with its cases. Callers may change the struct, but not what it points to.
func (w *Workspace) load(e Entry) (problem.Problem, error) {
	key := e.ID + "\x00" + e.Dir
	if p := w.loaded[key]; p != nil {
		return *p, nil
	}
	p := &problem.Problem{ID: e.ID}
	var err error
	if e.Dir != "" {
		p, err = pack.Load(e.Dir, w.Languages)
	} else if i := slices.IndexFunc(w.builtin, func(b *problem.Problem) bool { return b.ID == e.ID }); i >= 0 {
		*p = *w.builtin[i]
		p.Cases, err = config.BuiltinCases(p.ID)
	}
	if err == nil && w.opt.Cases == "" {
		p.Cases, err = w.withSaved(p.Cases, p.ID)
	}
	if err != nil {
		return problem.Problem{}, err
	}
	listed, _ := w.Lookup(e.ID)
	p.Listed, w.loaded[key] = listed.Dir == e.Dir, p
	return *p, nil
}

// withSaved adds the cases that cases/ holds for an id.
func (w *Workspace) withSaved(cases []problem.Case, id string) ([]problem.Case, error) {
	for _, path := range w.caseFilesOf(id) {
		file, err := config.LoadCases(path)
		if err != nil {
			return nil, err
		}
		cases = slices.Concat(cases, file.Cases)
	}
	return cases, nil
}

// Search lists the problems whose id or title holds a word; all of them for no word.
func (w *Workspace) Search(word string) ([]Entry, error) {
	if hint := w.lostCollection(); hint != "" {
		return nil, fmt.Errorf("cannot list the problems%s", hint)
	}
	all := slices.Clone(w.titled())
	near := len(all)
	for _, root := range w.Collections {
		names := disk.Names(root)
		slices.SortFunc(names, text.Natural)
		for _, name := range names {
			all = append(all, Entry{ID: name, From: FromCollection, Dir: filepath.Join(root, name)})
		}
	}
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i := near; i < len(all); i++ {
		g.Go(func() error {
			if e := &all[i]; pack.KindOf(e.Dir) == pack.None {
				e.ID = ""
			} else {
				e.Title = pack.Title(e.Dir)
			}
			return nil
		})
	}
	_ = g.Wait()
	seen, wanted := map[string]bool{"": true}, text.Fold(word)
	return slices.DeleteFunc(all, func(e Entry) bool {
		hidden := seen[e.ID]
		seen[e.ID] = true
		return hidden || !slices.ContainsFunc([]string{e.ID, e.Title, e.Alias}, func(s string) bool {
			return wanted != "" && strings.Contains(text.Fold(s), wanted) || strings.Contains(s, word)
		})
	}), nil
}
