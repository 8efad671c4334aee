package build

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
)

// stage is the copies that a program is built from.
type stage struct {
	lang.Stage
	modules       []string          // by path from Home
	nearModules   []string          // those of them that were found with no search path
	originals     map[string][]byte // the user's files as they were read, by absolute path
	encodingNotes []string          // they may explain a compiler's refusal

	convertsModules bool     // the copy of a module cannot give way to its original
	searchesRoot    bool     // the copy may include a header that only the source's folder leads to
	searched        []string // the folders on the search path whose headers are copied too
}

func (b *Builder) stage(f *source.File, defines []string) (*stage, error) {
	s := &stage{Stage: lang.Stage{Source: f.Source(), UserDir: b.Dir, Testlib: b.Testlib, Files: map[string][]byte{}, Home: "."}}
	if f.Traits().Prebuilt {
		return s, nil
	}
	s.Defines = defines
	s.Entry = f.Extras.MainClass
	s.originals = map[string][]byte{}
	s.Name = lang.StagedStem + s.Source.Ext
	s.Usable = f.Copy().Original != nil && filepath.Ext(f.Abs) == s.Source.Ext && !namesCopy(f.Language)
	if err := s.addModules(f, b); err != nil {
		return nil, err
	}
	if adjust := f.Traits().Stage; adjust != nil {
		if err := adjust(&s.Stage); err != nil {
			return nil, err
		}
	}
	if err := s.addCopy(s.Name, f); err != nil {
		return nil, err
	}
	if edit := f.Traits().EditCopies; edit != nil {
		edit(&s.Stage)
	}
	return s, nil
}

// namesCopy reports whether a language's commands count on the copy's name, as "{dir}/judge_main" does.
func namesCopy(l *lang.Language) bool {
	words := slices.Concat(slices.Concat(l.Compile...), l.Run)
	return strings.Contains(strings.Join(words, " "), lang.StagedStem)
}

func (s *stage) addCopy(path string, f *source.File) error {
	c := f.Copy()
	if c.Refusal != "" {
		return &CompileError{Output: c.Refusal}
	}
	if c.Note != "" {
		s.Notes = append(s.Notes, c.Note)
		s.encodingNotes = append(s.encodingNotes, c.Note)
	}
	s.Usable = s.Usable && c.Original != nil
	s.originals[f.Abs] = c.Original
	s.Add(path, c.Bytes)
	return nil
}

// addModules copies the local modules. They keep their places relative to the source, so "../lib/x.h" works.
func (s *stage) addModules(f *source.File, b *Builder) error {
	dir, modules, err := f.ModuleTree()
	if err != nil {
		return err
	}
	near := modules
	if f.Traits().SearchesWorkDir { // the compiler runs elsewhere, so it has to be given what it would have found
		if all, err := f.Modules(b.SearchDirs(f)...); err == nil {
			modules = all
		}
	}
	s.convertsModules = slices.ContainsFunc(modules, func(module *source.File) bool { return module.Copy().Original == nil })
	if s.convertsModules && f.Traits().GCC { // a header on the search path could lead back to the original
		s.searched = b.SearchDirs(f)
		if all, err := f.Modules(s.searched...); err == nil {
			modules = all
		}
	}
	s.Root = dir
	s.Home, err = filepath.Rel(folderAbove(dir, modules), dir)
	if err != nil {
		return err
	}
	for _, module := range modules {
		refusal := module.Copy().Refusal
		if refusal != "" && f.Traits().GuessesModules {
			s.encodingNotes = append(s.encodingNotes, refusal)
			continue
		}
		path, err := filepath.Rel(dir, module.Abs)
		if err != nil {
			return err
		}
		if refusal != "" && f.Traits().LoadsModulesLate { // the interpreter refuses it, if it ever gets there
			s.Notes = append(s.Notes, refusal)
			s.Add(path, module.Copy().Bytes)
		} else if err := s.addCopy(path, module); err != nil {
			return err
		}
		s.Modules = append(s.Modules, module.Source())
		s.modules = append(s.modules, path)
		if slices.ContainsFunc(near, func(other *source.File) bool { return other.Abs == module.Abs }) {
			s.nearModules = append(s.nearModules, path)
		}
	}
	return nil
}

// folderAbove is the nearest folder that holds dir and all the files.
func folderAbove(dir string, files []*source.File) string {
	for _, f := range files {
		for !within(dir, f.Abs) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
	return dir
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// identity is all that the stage adds to a build's key.
func (s *stage) identity() []any {
	parts := []any{s.Env, s.searched, s.Manifest}
	if s.BuildInPlace || s.searchesRoot || s.Manifest != "" {
		parts = append(parts, s.Source.Abs)
	}
	return append(parts, keyParts(s.Files)...)
}

// keyParts lists some files for a cache key.
func keyParts(files map[string][]byte) []any {
	var parts []any
	for _, name := range slices.Sorted(maps.Keys(files)) {
		parts = append(parts, name, files[name])
	}
	return parts
}

// originalsInUse lists the user's files that the compiler reads in place.
func (s *stage) originalsInUse() []string {
	if !s.BuildInPlace {
		return nil
	}
	return slices.Collect(maps.Keys(s.originals))
}

// isCurrent reports whether those files still hold what the build's key was made from.
func (s *stage) isCurrent() bool {
	for _, path := range s.originalsInUse() {
		now, err := disk.Read(path, source.MaxSize)
		if err != nil || !bytes.Equal(now, s.originals[path]) {
			return false
		}
	}
	return true
}

// writeFiles writes each file at its path from dir.
func writeFiles(dir string, files map[string][]byte) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
