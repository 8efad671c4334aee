package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
)

// MissingTool is a compiler or an interpreter that is not installed. It comes with Install as its hint.
type MissingTool struct{ Name, Language, Install string }

func (e *MissingTool) Error() string {
	return fmt.Sprintf("%s needs %s, which was not found", e.Language, e.Name)
}

// tool is a compiler or an interpreter.
type tool struct {
	Path       string
	Stamp      cache.Stamp
	IsLauncher bool // of a version manager, and the judge did not look behind it
}

// Toolchain returns the paths of the programs that a language needs.
func (b *Builder) Toolchain(ctx context.Context, l *lang.Language) ([]string, error) {
	var paths []string
	env := b.compileEnv(l)
	templates := slices.Clone(l.Compile)
	mayBeBuilt := len(l.Compile) > 0 && isPath(l.Run[0]) && filepath.IsLocal(l.Run[0])
	if !mayBeBuilt {
		templates = append(templates, l.Run)
	}
	for _, template := range templates {
		if strings.Contains(template[0], "{") {
			continue
		}
		t, err := b.tool(ctx, template[0], template[1:], l, env)
		if err != nil {
			return nil, err
		}
		paths = append(paths, t.Path)
	}
	return slices.Compact(paths), nil
}

// tool finds the real program that a command starts, given its name and arguments.
func (b *Builder) tool(ctx context.Context, name string, args []string, l *lang.Language, env []string) (tool, error) {
	launcher := l.Runtime.LauncherOf(name)
	names := []string{name}
	if launcher != nil && launcher.Aliases[name] != nil {
		names = launcher.Aliases[name]
	}
	idleLauncher := "" // one that starts nothing
	for _, candidate := range names {
		path := b.lookPath(candidate, env)
		if !slices.Contains(args, "-stdlib=libc++") { // which only clang takes
			path = preferGCC(candidate, path, env)
		}
		isLauncher := path != "" && launcher != nil && launcher.Is(path)
		if isLauncher && !namesToolchain(args) {
			idleLauncher = path
			program, err := b.behindLauncher(ctx, path, launcher, env)
			if err != nil {
				return tool{}, err
			}
			path = program
			isLauncher = false
		}
		if path != "" {
			return tool{Path: path, Stamp: cache.StampOf(path), IsLauncher: isLauncher || lang.IsShim(path)}, nil
		}
	}
	install := cmp.Or(l.Install, "install it, or change the command under languages in judge.yaml")
	if idleLauncher != "" {
		install = idleLauncher + " has no version to start: " + cmp.Or(launcher.Fix, "choose one in its version manager, or "+install)
	} else if strings.Contains(name, "=") {
		install = "no shell runs a command in judge.yaml, so set that variable under the language's env"
	} else if isPath(name) {
		install = "correct that path under languages in judge.yaml; if compile is to write it, use {binary} in both commands"
	}
	return tool{}, cmp.Or(ctx.Err(), hint.Add(&MissingTool{Name: name, Language: l.Name, Install: install}, install))
}

// isPath tells a program's path from a name to look for on PATH.
func isPath(program string) bool { return filepath.Base(program) != program }

// lookPath finds a program as the user's shell would, or returns "".
func (b *Builder) lookPath(name string, env []string) string {
	name = expandStart(name)
	var places []string
	switch {
	case filepath.IsAbs(name):
		places = []string{name}
	case isPath(name):
		for _, dir := range b.userDirs() {
			places = append(places, joinAsShell(dir, name))
		}
	default:
		return lookOnPath(name, env)
	}
	return firstProgram(places)
}

func lookOnPath(name string, env []string) string { return firstProgram(onPath(name, env)) }

func firstProgram(places []string) string {
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	return ""
}

// onPath lists each place where PATH may have a program.
func onPath(name string, env []string) []string {
	var places []string
	for _, dir := range filepath.SplitList(getEnv(env, "PATH")) {
		if filepath.IsAbs(dir) {
			places = append(places, filepath.Join(dir, name))
		}
	}
	return places
}

// behindLauncher returns the program that a version manager's launcher starts,
// or "" if it starts none. A launcher costs tens of milliseconds a run, so the
// answer is cached for as long as the manager's choice of version stands.
func (b *Builder) behindLauncher(ctx context.Context, path string, launcher *lang.Launcher, env []string) (string, error) {
	choice := b.versionChoice(path, launcher)
	state, _ := digest(choice, env)
	key := cache.Key("tool", path, choice, state, getEnv(env, "PATH"))
	var program string
	if b.Cache.Load(key, &program) && disk.IsFile(program) {
		return program, nil
	}
	said, err := b.execute(ctx, string(b.Dir), append([]string{path}, launcher.Ask...), env)
	if err != nil && !toolDidRun(err) {
		return "", err
	}
	program = filepath.Join(strings.TrimSpace(firstWord(said.stdout, "\n")), launcher.Within)
	if err != nil || !disk.IsFile(program) {
		return "", nil
	}
	b.Cache.Put(key, program)
	return program, nil
}

var (
	versionVariables = []string{
		"PYENV_VERSION", "NODENV_VERSION", "JENV_VERSION", "GOENV_VERSION", "RBENV_VERSION", "RUSTUP_TOOLCHAIN", "RUSTUP_HOME",
		"ASDF_PYTHON_VERSION", "ASDF_NODEJS_VERSION", "ASDF_JAVA_VERSION", "ASDF_GOLANG_VERSION", "ASDF_RUST_VERSION",
	}
	versionFiles = []string{
		".python-version", ".node-version", ".java-version", ".go-version", ".ruby-version",
		".tool-versions", "mise.toml", "rust-toolchain", "rust-toolchain.toml",
	}
)

// versionChoice lists the settings by which pyenv, rustup and their kin pick a version.
func (b *Builder) versionChoice(path string, launcher *lang.Launcher) []input {
	files := []string{path, filepath.Join(path, "..", "..", "version")}
	home, _ := os.UserHomeDir()
	files = append(files, filepath.Join(home, ".tool-versions"), filepath.Join(home, ".config", "mise", "config.toml"))
	for _, dir := range lang.Ancestors(string(b.Dir)) {
		for _, name := range versionFiles {
			files = append(files, filepath.Join(dir, name))
		}
	}
	if launcher != nil && launcher.Files != nil {
		files = append(files, launcher.Files()...)
	}
	var choice []input
	for _, file := range files {
		choice = append(choice, input(fileInput+file))
	}
	for _, name := range versionVariables {
		choice = append(choice, input(variableInput+name))
	}
	return choice
}
