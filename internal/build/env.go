package build

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
)

const classpathVariable = "CLASSPATH"

// sets reports whether a NAME=value setting is for the variable of that name.
func sets(setting, name string) bool {
	other, _, _ := strings.Cut(setting, "=")
	return other == name || runtime.GOOS == "windows" && strings.EqualFold(other, name)
}

func getEnv(env []string, name string) string {
	i := slices.IndexFunc(env, func(setting string) bool { return sets(setting, name) })
	if i < 0 {
		return ""
	}
	_, value, _ := strings.Cut(env[i], "=")
	return value
}

// unsetEnv returns env without the variable of that name.
func unsetEnv(env []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(setting string) bool { return sets(setting, name) })
}

// setEnv returns env with the given NAME=value settings in place of older ones.
func setEnv(env []string, settings ...string) []string {
	for _, setting := range settings {
		name, _, _ := strings.Cut(setting, "=")
		env = append(unsetEnv(env, name), setting)
	}
	return env
}

// commonEnv holds a UTF-8 locale, which Hangul class names need, and what the runtimes ask for.
func commonEnv() []string {
	locale := "C.UTF-8"
	if runtime.GOOS == "darwin" {
		locale = "en_US.UTF-8"
	}
	env := []string{"LC_ALL=" + locale, "LANG=" + locale, "LANGUAGE="}
	for _, traits := range lang.All() {
		env = append(env, traits.Env...)
	}
	return env
}

// emptyMeansHere lists the search paths in which an empty entry, as "export X=$X:/opt" leaves, is the working directory.
var emptyMeansHere = []string{"PATH", "PYTHONPATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"}

// searchPath makes a list of folders mean the same wherever a tool runs.
func (b *Builder) searchPath(name, value string) string {
	var list []string
	for _, path := range filepath.SplitList(value) {
		if name == classpathVariable && (path == "." || path == "") { // it holds the classes of other solutions
			continue
		}
		if path == "" && slices.Contains(emptyMeansHere, name) && runtime.GOOS != "windows" {
			path = "."
		}
		if path != "" {
			path = locate(path, b.userDirs())
		}
		list = append(list, path)
	}
	return strings.Join(list, string(filepath.ListSeparator))
}

// userPaths returns the user's settings of some search paths.
func (b *Builder) userPaths(names []string) []string {
	var env []string
	for _, name := range names {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+b.searchPath(name, value))
		}
	}
	return env
}

// commonPaths names the search paths of the system and of every runtime, since a program may start another.
func commonPaths() []string {
	names := []string{"PATH", "LD_LIBRARY_PATH"}
	for _, traits := range lang.All() {
		names = append(names, traits.ModulePaths...)
	}
	return names
}

// compileEnv is the user's environment, which toolchains need, less what would change a build.
func (b *Builder) compileEnv(l *lang.Language) []string {
	env := os.Environ()
	for _, traits := range lang.All() {
		for _, name := range traits.Unset {
			env = unsetEnv(env, name)
		}
	}
	traits := l.Runtime.Traits()
	if traits.Misreads != nil && len(l.Compile) > 0 {
		env = slices.DeleteFunc(env, func(setting string) bool {
			name, _, _ := strings.Cut(setting, "=")
			return traits.Misreads(l.Compile[0][0], name)
		})
	}
	if traits.CompileEnv != nil {
		env = setEnv(env, traits.CompileEnv(b.spareDir())...)
	}
	return setEnv(env, slices.Concat(b.userPaths(traits.IncludePaths), b.userPaths(commonPaths()), commonEnv())...)
}

// languageEnv is the language's own env, with its placeholders filled in.
func (p *Program) languageEnv(at place) []string {
	var env []string
	own := p.File.Language.Env
	for _, name := range slices.Sorted(maps.Keys(own)) {
		value := p.expandWord(own[name], at)
		if strings.HasSuffix(name, "PATH") {
			value = p.builder.searchPath(name, value)
		}
		env = append(env, name+"="+value)
	}
	return env
}

// withOwnEnv adds what the stage and the language's settings ask for.
func (p *Program) withOwnEnv(env []string, at place) []string {
	env = setEnv(setEnv(env, p.stage.Env...), p.languageEnv(at)...)
	if len(p.stage.ModuleDirs) == 0 || !at.running {
		return env
	}
	name := p.File.Traits().ModulePaths[0]
	var dirs []string
	for _, dir := range p.stage.ModuleDirs {
		dirs = append(dirs, disk.Dir(p.home()).Abs(dir))
	}
	dirs = append(dirs, filepath.SplitList(getEnv(env, name))...)
	return setEnv(env, name+"="+strings.Join(dirs, string(filepath.ListSeparator)))
}

// checkCacheFitsSearchPath refuses a cache whose path would fall in two, in a list of folders that the program needs.
func (p *Program) checkCacheFitsSearchPath() error {
	const separator = string(filepath.ListSeparator)
	isListed := slices.ContainsFunc(p.stage.ModuleDirs, filepath.IsLocal) || strings.Contains(strings.Join(p.run.Words, " "), "{classpath}")
	if !isListed || !strings.Contains(p.builder.Cache.Dir, separator) {
		return nil
	}
	err := fmt.Errorf("%s cannot run from the cache, %s, since %q splits a search path", p.File.Path, p.builder.Cache.Dir, separator)
	return hint.Add(err, "set JUDGE_CACHE_DIR to a folder without that character in its path")
}

// spareDir is a folder for a compiler's own cache, or "" where the user's cache folder will do.
func (b *Builder) spareDir() string {
	if _, err := os.UserCacheDir(); err != nil || b.Cache.Temporary {
		return b.Cache.Dir
	}
	return ""
}

// inherited lists the user's variables that a program gets, besides the search paths.
var inherited = []string{"HOME", "JAVA_HOME", "PYTHONUSERBASE", "SystemRoot", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PATHEXT"}

// scratchEnv keeps temporary files in the only folder that a program may write to.
const scratchEnv = "TMPDIR=."

// runEnv is nearly empty, as on a real judge: the user's settings would change
// verdicts, and the user's secrets are not for solutions.
func (p *Program) runEnv(at place) []string {
	env := append(p.builder.userPaths(commonPaths()), scratchEnv)
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	for _, name := range p.defines {
		env = append(env, name+"=1")
	}
	if own := p.File.Traits().MemoryEnv; own != nil && !p.stage.SetsOwnMemory {
		env = append(env, own(at.memory)...)
	}
	if p.stage.RunEnv != nil {
		env = append(env, p.stage.RunEnv(at.home)...)
	}
	return p.withOwnEnv(slices.Concat(env, p.movedEnv, commonEnv()), at)
}
