package build

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
)

// In a shell, java finds the classes in the folder where javac left them. Here a program runs in an empty folder,
// and a user may replace just one of the two commands, so the run is told where they are.

// builtClasses is the folder or the jar in home that has the program's classes, or "".
func (p *Program) builtClasses(home string) string {
	if jar := filepath.Join(home, classesJar); disk.IsFile(jar) {
		return jar
	}
	if dir := filepath.Join(home, classesDir); disk.IsDir(dir) {
		return dir
	}
	mainFile := "/" + strings.ReplaceAll(p.stage.Main, ".", "/") + ".class"
	found := ""
	_ = fs.WalkDir(os.DirFS(home), ".", func(name string, _ fs.DirEntry, _ error) error { // what cannot be read has no classes
		if root, isMain := strings.CutSuffix("/"+name, mainFile); isMain {
			found = filepath.Join(home, root)
			return fs.SkipAll
		}
		if found == "" && path.Ext(name) == ".jar" {
			found = filepath.Join(home, name)
		}
		return nil
	})
	return found
}

// withBuiltClasses puts {classpath} into a java command that lacks it.
// It goes before the command's own class path, which may hold the classes of another solution.
func (p *Program) withBuiltClasses(run []string, home string) []string {
	isJava := p.File.Language.Runtime == lang.JVM && disk.Stem(run[0]) == "java"
	if !isJava || lang.ContainsAny(strings.Join(run, " "), "{classpath}", "{source}", " -jar ") || p.builtClasses(home) == "" {
		return run
	}
	const first = "{classpath}" + string(filepath.ListSeparator)
	for i, word := range run[:len(run)-1] {
		flag, path, isJoined := strings.Cut(word, "=")
		switch {
		case !slices.Contains(classpathFlags, flag):
			continue
		case isJoined:
			run[i] = flag + "=" + first + path
		default:
			run[i+1] = first + run[i+1]
		}
		return run
	}
	return slices.Insert(run, 1, "-cp", "{classpath}")
}
