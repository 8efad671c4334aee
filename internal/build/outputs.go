package build

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
)

// A compile command may name its output itself, as in "gcc {source} -o sol", with
// "./sol" to run it. Such a path means the build's file, even if the user has one of that name.

// isOutput reports whether a relative path in a compile command means something in the build's folder.
func (p *Program) isOutput(path string, compile []string) bool {
	if slices.Contains([]string{p.stage.Name, classesDir, classesJar}, filepath.Clean(path)) {
		return true
	}
	if path == "." && !slices.Contains(compile, "{source}") && hasOperand(compile, path) { // as in "go build ."
		return true
	}
	run := p.File.Language.Run
	inBuild := "{dir}/" + filepath.ToSlash(filepath.Clean(path))
	if slices.ContainsFunc(run, func(word string) bool { return strings.Contains(word, inBuild) }) {
		return true
	}
	// With no flag to mark it, an output comes after the source and is what the run command starts.
	afterSource := compile[slices.Index(compile, "{source}")+1:]
	return len(afterSource) < len(compile) && hasOperand(afterSource, path) && hasOperand(run, path)
}

// hasOperand reports whether a path is one of the words, and not the value of a flag such as -cp.
func hasOperand(words []string, path string) bool {
	previous := ""
	for _, word := range words {
		if filepath.Clean(word) == filepath.Clean(path) && !slices.Contains(pathFlags, previous) {
			return true
		}
		previous = word
	}
	return false
}

// runTemplate is the language's run command, with {dir} before each path that the compiler wrote in home.
func (p *Program) runTemplate(home string) []string {
	l := p.File.Language
	if len(l.Compile) == 0 || p.File.Traits().Prebuilt {
		return l.Run
	}
	words := slices.Clone(l.Run)
	for i, word := range words {
		if i == 0 && runtime.GOOS == "windows" && filepath.Ext(word) != ".exe" {
			word += ".exe"
		}
		if disk.IsFile(filepath.Join(home, word)) && p.compilerWrote(home, word) {
			words[i] = inBuildDir(word)
		}
	}
	words = mapPaths(words, func(m mention) string {
		// Beside {classpath} or the like, "." can only mean the user's folder.
		isUsersDir := filepath.Clean(m.path) == "." && namesBuild(l.Run)
		if isUsersDir || !p.compilerWrote(home, m.path) {
			return m.path
		}
		return inBuildDir(m.path)
	})
	return p.withBuiltClasses(words, home)
}

func inBuildDir(path string) string { return "{dir}/" + filepath.ToSlash(filepath.Clean(path)) }

// compilerWrote reports whether a relative path is, or holds, a file that is no copy of a source.
func (p *Program) compilerWrote(home, path string) bool {
	if !filepath.IsLocal(path) {
		return false
	}
	wrote := false
	_ = fs.WalkDir(os.DirFS(home), filepath.ToSlash(filepath.Clean(path)), func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			_, isCopy := p.stage.Files[filepath.Join(p.stage.Home, name)]
			wrote = wrote || !isCopy
		}
		return nil
	})
	return wrote
}

// namesBuild reports whether a run command takes anything from the build's folder.
func namesBuild(run []string) bool {
	return lang.ContainsAny(strings.Join(run, " "), "{source}", "{modules}", "{binary}", "{dir}", "{classpath}")
}

// HasFixedPath reports whether another build of the same file would take the place of this program.
func (p *Program) HasFixedPath() bool {
	return !p.File.Traits().Prebuilt && p.buildsElsewhere(p.run.Words)
}

// claimOutput refuses a program that is built to the same place as another one in use, since one would run as both.
func (p *Program) claimOutput() error {
	if !p.HasFixedPath() {
		return nil
	}
	command := strings.Join(p.expand(p.run.Words, place{running: true}), " ")
	other, isTaken := p.builder.outputs.LoadOrStore(command, p.File.Path)
	if !isTaken {
		p.claimed = command
		return nil
	}
	if other == p.File.Path {
		return nil
	}
	err := fmt.Errorf("%s and %s would both run as %s", other, p.File.Path, command)
	return hint.Add(err, "name the program with {binary} in the language's compile and run commands")
}

// buildsElsewhere reports whether the compiler left the program that a run command starts
// outside the build's folder, where the next build may replace it.
func (p *Program) buildsElsewhere(run []string) bool {
	return len(p.File.Language.Compile) > 0 && !namesBuild(run)
}
