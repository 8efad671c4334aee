package build

import (
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/source"
)

// SearchDirs lists the folders in which the user has a source's toolchain look for headers or
// modules: by a flag such as -I, in a command or its scripts, or by a variable. It starts nothing.
func (b *Builder) SearchDirs(f *source.File) []string {
	p := &Program{File: f, builder: b, stage: &stage{}}
	env := p.languageEnv(compileTime)
	var paths []string
	if f.Traits().SearchesWorkDir {
		paths = append(paths, string(b.Dir))
	}
	for _, c := range p.unresolvedCommands() {
		words := p.expand(c.Words, compileTime)
		for _, text := range p.scriptsOf(c) {
			words = append(words, text.words()...)
		}
		for _, m := range mentions(words) {
			if m.afterFlag {
				paths = append(paths, locate(m.path, b.userDirs()))
			}
		}
	}
	names := slices.Concat(f.Traits().IncludePaths, f.Traits().ModulePaths)
	env = setEnv(b.userPaths(names), env...)
	for _, name := range names {
		paths = append(paths, filepath.SplitList(getEnv(env, name))...)
	}
	var dirs []string
	for _, path := range paths {
		if filepath.IsAbs(path) && disk.IsDir(path) {
			dirs = append(dirs, filepath.Clean(path))
		}
	}
	return dirs
}

// NamedFiles lists the absolute paths in a source's compile commands, with its folder in place of a wildcard. It starts nothing.
func (b *Builder) NamedFiles(f *source.File) []string {
	p := &Program{File: f, builder: b, stage: &stage{}}
	var paths []string
	for _, c := range p.unresolvedCommands() {
		words := p.expand(c.Words, compileTime)
		for _, m := range mentions(words) {
			if filepath.IsAbs(m.path) {
				paths = append(paths, withoutWildcard(m.path))
			}
		}
		paths = append(paths, filesInsideFlags(words)...)
	}
	return paths
}

// unresolvedCommands are the compile commands with the user's paths made absolute, and their programs not yet looked for.
func (p *Program) unresolvedCommands() []command {
	var commands []command
	for _, template := range p.File.Language.Compile {
		commands = append(commands, command{Name: template[0], Words: mapPaths(template, p.locate)})
	}
	return commands
}
