package lang

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
)

// StagedStem is what the copy of a source is called, unless its runtime insists on a name.
const StagedStem = "judge_main"

// Stage is the copies that a program is built from. A runtime gets it with the modules in place.
type Stage struct {
	Source  Source
	Modules []Source
	Root    string // the folder that the modules were found from
	UserDir disk.Dir
	Testlib []string // where the settings say that testlib.h may be
	Defines []string // for a runtime that defines them in a file, and not by flags
	Entry   string   // the class that a package names as the one to start, or ""
	Usable  bool     // the originals need no converting, so they may be used in place

	Files map[string][]byte // by path from the top of the stage
	Home  string            // the folder of the source's copy, where tools run
	Name  string            // of the source's copy

	BuildInPlace bool     // the compiler gets the original as {source}, to find other files by its place; it needs Usable
	WorkDir      string   // where the compiler has to run, if not in Home
	Env          []string // NAME=value settings for the compiler and the program
	ModuleDirs   []string // to put first in the running program's first ModulePaths; a relative one starts from Home
	Macros       []string // to define for a compiler like GCC, besides the site's
	// AssemblerDirs is where the assembler of a compiler like GCC looks for the files that it takes in.
	AssemblerDirs []string
	// RunEnv, if set, returns NAME=value settings for the program alone, given where Home has ended up.
	RunEnv func(home string) []string

	Variables    []string // of the environment, that the source has the compiler read
	Inputs       []string // files that the compiler reads, besides the sources
	Manifest     string   // the Cargo.toml that the source belongs to, if Cargo may build it
	Edition      string   // that its project states, which is tried first
	Untracked    bool     // the compiler reads files that nothing lists, so the build is never reused
	StaysShallow bool     // its interpreter stops any recursion before even a small stack is full
	LoadsOutside bool     // the program may load modules that have no copy

	LeansOnProject bool // a feature or a build script of its Cargo project may decide whether it compiles
	SetsOwnMemory  bool // the program sees to what Traits.MemoryEnv would set

	IsModule   bool              // the source is an ES module
	WithRunner map[string][]byte // files that a linked runner needs beside it

	Main  string   // the value of {main}
	Notes []string // for the user
	Cold  error    // why this program cannot run warm
}

// Add puts a file at a path from Home.
func (s *Stage) Add(path string, content []byte) {
	s.Files[filepath.Join(s.Home, path)] = content
}

// sink moves all the files a number of folders down.
func (s *Stage) sink(levels int) {
	above := strings.Repeat("_/", levels)
	moved := map[string][]byte{}
	for path, content := range s.Files {
		moved[filepath.Join(above, path)] = content
	}
	s.Files = moved
	s.Home = filepath.Join(above, s.Home)
}

// Sources is the main file and its modules.
func (s *Stage) Sources() []Source { return append([]Source{s.Source}, s.Modules...) }

// anySource reports whether a test holds for the main file or a module.
func (s *Stage) anySource(test func(Source) bool) bool { return slices.ContainsFunc(s.Sources(), test) }
