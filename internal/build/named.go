package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
)

// This file finds the inputs that are known before a compiler runs: what the
// commands and the environment name, and what their scripts name in turn.

// deepestScript bounds how far scripts that name scripts are followed.
const deepestScript = 3

// trackKnownInputs lists what the commands, the environment and the runtime name.
func (p *Program) trackKnownInputs(commands []command) *tracker {
	traits := p.File.Traits()
	t := newTracker(p.builder.Cache, p.compileEnv)
	t.unknown = p.stage.Untracked
	for _, c := range commands {
		p.trackCommand(t, c, p.expand(c.Words, compileTime))
		t.unknown = t.unknown || p.hidesItsInputs(c)
	}
	for _, name := range p.stage.Variables {
		t.variable(name)
	}
	for _, path := range slices.Concat(p.stage.originalsInUse(), p.stage.Inputs) {
		t.file(path)
	}
	if !traits.GCC { // only those compilers tell which files they read
		for _, dir := range t.folders {
			t.tree(dir)
		}
	}
	return t
}

// hidesItsInputs reports whether there is no telling which files a compile command reads.
func (p *Program) hidesItsInputs(c command) bool {
	l := p.File.Language
	if l.Runtime.Traits().GCC {
		return c.FlagsAt == 0 // it cannot be asked for a list
	}
	isLibrary := func(word string) bool { return strings.HasPrefix(word, "-l") }
	if l.Runtime == lang.Swift && c.names("-import-objc-header", "-import-bridging-header") { // that header may include others
		return true
	}
	if l.Runtime == lang.Other || l.Runtime == lang.Rust && slices.ContainsFunc(c.Words, isLibrary) {
		return true
	}
	// The language's own interpreter follows no recipe: it only checks the syntax.
	return isTaskRunner(c.Name) && c.Name != l.Run[0]
}

// trackCommand lists what a command and its environment name.
func (p *Program) trackCommand(t *tracker, c command, argv []string) {
	traits := p.File.Traits()
	scan := scanner{tracker: t, userDirs: p.builder.userDirs()}
	t.program(filepath.Base(argv[0]))
	scan.words(argv)
	isIndirect := c.Tool.IsLauncher || c.FlagsAt > 1 || len(p.scriptsOf(c)) > 0
	if isIndirect { // a version manager may pick the compiler
		t.add(p.builder.versionChoice(c.Tool.Path, traits.Launcher))
	}
	if traits.ToolFiles != nil {
		for _, path := range traits.ToolFiles(c.Tool.Path) {
			t.file(path)
		}
	}
	for _, name := range traits.Helpers {
		t.program(name)
	}
	for _, setting := range p.languageEnv(compileTime) {
		name, value, _ := strings.Cut(setting, "=")
		if name != "PATH" && !slices.Contains(traits.ModulePaths, name) {
			scan.words(strings.Fields(value))
		}
	}
	scan.words(strings.Fields(getEnv(p.compileEnv, traits.OptionsVariable)))
	for _, name := range traits.IncludePaths {
		for _, path := range filepath.SplitList(getEnv(p.compileEnv, name)) {
			scan.mention(mention{path: path, afterFlag: true}, nil)
		}
	}
}

// scanner reads the words of a command or of one script, and has a tracker watch what they may name.
type scanner struct {
	*tracker
	userDirs []string
	dirs     []string // where relative paths start from; none for a command, whose paths are absolute already
	depth    int      // how many scripts lead here
}

func (s scanner) words(words []string) {
	for _, word := range words {
		if isPath(word) || strings.HasPrefix(word, "-") {
			continue
		}
		if path := lookOnPath(word, s.env); path != "" {
			s.program(word)
			s.script(readScript(path), path)
		}
	}
	for _, m := range mentions(words) {
		s.mention(m, words)
	}
	for _, path := range filesInsideFlags(words) {
		s.file(path)
	}
}

// filesInsideFlags finds the absolute paths in flags of any form, such as -r:X=/lib/L.dll.
func filesInsideFlags(words []string) []string {
	var files []string
	for _, word := range words {
		name, _, _ := strings.Cut(word, "=")
		if !strings.HasPrefix(word, "-") || strings.HasPrefix(word, "-D") || slices.Contains(outputFlags, name) {
			continue
		}
		for _, part := range strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(":=,;", r) }) {
			if filepath.IsAbs(part) && disk.IsFile(part) {
				files = append(files, part)
			}
		}
	}
	return files
}

// mention watches each path that one of the words may stand for.
func (s scanner) mention(m mention, words []string) {
	if strings.Contains(m.path, "*") && strings.ContainsFunc(m.path, unicode.IsLetter) { // a bare * or /* is mostly a case of a script
		for _, pattern := range possiblePaths(expandStart(m.path), s.dirs) {
			s.matching(pattern)
		}
	}
	for _, path := range possiblePaths(expandStart(withoutWildcard(m.path)), s.dirs) {
		switch {
		case disk.IsDir(path):
			if m.afterFlag || s.depth == 0 { // a script names many folders that no compiler reads
				s.folders = append(s.folders, path)
			}
		case disk.IsFile(path):
			s.file(path)
			s.script(scriptOrFlags(path, words), path)
		case !exists(path):
			s.file(path)
			if disk.IsFile(path + ".dll") { // Mono adds that
				s.file(path + ".dll")
			}
		}
	}
}

// possiblePaths is generous, since a script may put a folder of its own in front of any path.
func possiblePaths(path string, dirs []string) []string {
	var paths []string
	if filepath.IsAbs(path) {
		paths = append(paths, path)
	}
	for _, dir := range dirs {
		paths = append(paths, joinAsShell(dir, path))
	}
	return paths
}

// shellVariables change from run to run, and say nothing about a build.
var shellVariables = []string{"PATH", "PWD", "OLDPWD", "SHLVL", "TMPDIR", "TMP", "TEMP", "_"}

// script watches the variables, files and programs that the script at a path names.
func (s scanner) script(text script, path string) {
	if text == "" || s.depth == deepestScript {
		return
	}
	for _, name := range text.variables() {
		if !slices.Contains(shellVariables, name) {
			s.variable(name)
		}
	}
	var words []string
	for _, word := range text.words() {
		expanded := os.Expand(word, s.expandVariable)
		words = append(words, expanded)
		if strings.Contains(expanded, " ") { // a variable may hold several flags
			words = append(words, strings.Fields(expanded)...)
		}
	}
	inner := s
	inner.dirs = append([]string{filepath.Dir(path)}, s.userDirs...)
	inner.depth++
	inner.words(words)
}

// expandVariable takes NAME or NAME:-default.
func (s scanner) expandVariable(reference string) string {
	name, fallback, _ := strings.Cut(reference, ":-")
	if value := getEnv(s.env, name); value != "" && !slices.Contains(shellVariables, name) {
		return value
	}
	return fallback
}
