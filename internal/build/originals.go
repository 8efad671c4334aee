package build

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
)

// A C compiler has to see each header as one file, however it gets there, or "#pragma once" fails. So it reads
// either the originals of all headers or the copies of all, even where the source itself has to be a copy.

// settleOriginals decides which of the user's own files the commands get. A script gets plain names, since it may not quote them.
func (p *Program) settleOriginals(commands []command) {
	s := p.stage
	isIndirect := slices.ContainsFunc(commands, func(c command) bool { return isTaskRunner(c.Name) || len(p.scriptsOf(c)) > 0 })
	if !p.File.Traits().GCC {
		mayBreak := isIndirect && !isPlainPath(s.Source.Abs) && s.WorkDir == ""
		s.BuildInPlace = s.BuildInPlace && !mayBreak
		return
	}
	takesNoFlags := slices.ContainsFunc(commands, func(c command) bool { return c.FlagsAt == 0 })
	s.searchesRoot = !s.Usable && lang.IncludesByPlace(s.Source) && (!isIndirect || isPlainPath(s.Root))
	if s.convertsModules || s.BuildInPlace && !isIndirect && !takesNoFlags {
		return
	}
	wasInPlace := s.BuildInPlace
	s.BuildInPlace = false
	if slices.ContainsFunc(s.Sources(), cannotBeIncluded) {
		return
	}
	for i, module := range s.Modules {
		s.Add(s.modules[i], includeLine(module.Abs))
	}
	if wasInPlace && lang.IncludesByPlace(s.Source) {
		s.Add(s.Name, includeLine(s.Source.Abs))
	}
}

// isPlainPath reports whether a shell takes a path as it is, even with no quotes.
func isPlainPath(path string) bool { return !strings.ContainsAny(path, " \t\n'\"`$&;|<>()[]*?") }

func cannotBeIncluded(s lang.Source) bool { return lang.ContainsAny(s.Abs, `"`, "\n", "??") }

// includeLine is the text of a file that leads on to another.
func includeLine(path string) []byte {
	return fmt.Appendf(nil, "#include \"%s\"\n", filepath.ToSlash(path))
}

// headerFolders returns the flags that put the copies of searched folders ahead of their originals.
// They also make the source's folder the last resort of a relative -I.
func (g *gccRun) headerFolders() []string {
	s := g.program.stage
	var flags []string
	if s.searchesRoot {
		flags = append(flags, "-iquote", s.Root)
	}
	for _, dir := range s.AssemblerDirs {
		flags = append(flags, "-Xassembler", "-I"+dir)
	}
	leadsOutOfShadow := strings.HasPrefix(g.at.home, "..")
	if leadsOutOfShadow && s.Source.Tokens.Contains("include", "__FILE__") { // that name starts from the compiler's folder
		flags = append(flags, "-idirafter", ".")
	}
	for _, dir := range s.searched {
		path, err := filepath.Rel(s.Root, dir)
		if err == nil && filepath.IsLocal(filepath.Join(s.Home, path)) {
			flags = append(flags, "-I", g.own(path))
		}
	}
	for _, m := range mentions(slices.Concat(g.program.File.Language.Compile...)) {
		dir := filepath.Join(s.Root, m.path)
		// The compiler would move a folder that it searches already to the end.
		isSearched := slices.ContainsFunc(g.tracker.folders, func(other string) bool { return sameFile(dir, other) })
		if m.afterFlag && len(s.Modules) > 0 && filepath.IsLocal(m.path) && disk.IsDir(dir) && !isSearched {
			flags = append(flags, "-idirafter", filepath.Join(g.program.sourceDir(g.at), m.path))
		}
	}
	return flags
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// moduleAt is the file that stands for the module at an index: its converted copy in home, or else the original.
func (s *stage) moduleAt(i int, home string) string {
	if s.convertsModules {
		return filepath.Join(home, s.modules[i])
	}
	return s.Modules[i].Abs
}

// withModules puts the file that stands for a module wherever a command names that module, as after -include.
func (s *stage) withModules(argv []string, home string) []string {
	return mapPaths(argv, func(m mention) string {
		i := slices.IndexFunc(s.Modules, func(module lang.Source) bool { return module.Abs == filepath.Clean(m.path) })
		if i < 0 {
			return m.path
		}
		return s.moduleAt(i, home)
	})
}
