package build

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/cache"
)

// layoutVersion changes whenever the same key would mean another entry.
const layoutVersion = 5

// commonSteering holds patterns for the variables that steer any toolchain.
var commonSteering = []string{"LD_*", "DYLD_*", "SDKROOT", "DEVELOPER_DIR", "MACOSX_*", "CCACHE_*", "NIX_*"}

// steeringEnv is the part of the compiler's environment that may change what it makes.
// The rest changes from one terminal to the next, and would only cause rebuilds.
func (p *Program) steeringEnv() []string {
	patterns := slices.Concat(commonSteering, p.File.Traits().Steering, p.File.Traits().IncludePaths)
	steering := p.languageEnv(compileTime)
	for _, setting := range p.compileEnv {
		name, _, _ := strings.Cut(setting, "=")
		matches := func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		}
		if slices.ContainsFunc(patterns, matches) {
			steering = append(steering, setting)
		}
	}
	slices.Sort(steering)
	return steering
}

// buildKey names the entry of a build.
func (p *Program) buildKey(commands []command) string {
	parts := append(p.stage.identity(), layoutVersion, p.File.Language.Runtime, p.sanitized, p.defines, p.steeringEnv())
	parts = append(parts, keyParts(p.linkedRunner())...)
	for _, c := range commands {
		argv := p.expand(c.Words, compileTime)
		parts = append(parts, argv, c.Tool, p.stage.WorkDir, c.ScriptDir)
		if len(p.scriptsOf(c)) > 0 { // their relative paths start from here
			parts = append(parts, p.builder.userDirs())
		}
	}
	return cache.Key("build", parts...)
}

// behaviourKey is the value of Program.Key.
func (p *Program) behaviourKey(buildKey string) string {
	isKept := p.record.Digest != ""
	if !isKept || p.readsFiles() || p.runNamesFiles() {
		return ""
	}
	at := place{running: true}
	env := unsetEnv(p.runEnv(at), "PATH") // a program that starts others has no key
	for _, name := range p.File.Traits().ModulePaths {
		if getEnv(env, name) != "" {
			return ""
		}
	}
	return cache.Key("program", buildKey, p.record.Digest, p.run.Words, p.run.Tool, p.expand(p.run.Words, at), env)
}

// readsFiles reports whether the program may read more than standard input and its copies.
func (p *Program) readsFiles() bool {
	definesFileWord := func(word string) bool {
		_, value, _ := strings.Cut(word, "=")
		return slices.Contains(p.File.Traits().FileWords, value)
	}
	if p.record.ReadsFiles || p.stage.LoadsOutside || slices.ContainsFunc(slices.Concat(p.File.Language.Compile...), definesFileWord) {
		return true
	}
	if !p.File.Traits().GCC && len(p.builder.NamedFiles(p.File)) > 0 { // nobody has read those sources and libraries
		return true
	}
	return slices.ContainsFunc(p.stage.Sources(), p.File.Traits().ReadsFiles)
}

// runNamesFiles reports whether the run command or the language's env brings in files or programs, which may read anything.
func (p *Program) runNamesFiles() bool {
	if readScript(p.run.Tool.Path) != "" {
		return true
	}
	words := p.expand(p.run.Words, place{running: true})
	if p.run.Tool.Path != "" {
		words = words[1:]
	}
	for _, word := range words {
		if !isPath(word) && !strings.HasPrefix(word, "-") && lookOnPath(word, p.compileEnv) != "" {
			return true
		}
	}
	for _, setting := range p.languageEnv(compileTime) {
		name, value, _ := strings.Cut(setting, "=")
		if !slices.Contains(p.File.Traits().IncludePaths, name) { // those are inputs of the build
			words = append(words, strings.Fields(value)...)
		}
	}
	return slices.ContainsFunc(mentions(words), func(m mention) bool { return filepath.IsAbs(m.path) })
}
