package build

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

// A Rust source goes to Cargo only when rustc alone refuses it, and its project may have what it
// lacks. So one that needs nothing of its project builds whatever state the project is in.

// lacksProjectSigns lists how rustc says that it lacks a crate, or a variable that a project may set.
var lacksProjectSigns = []string{
	"unlinked crate", "undeclared crate", "missing crate", "can't find crate", "no external crate", "list of imported crates",
	"rustc_private", // the crate is named like one that std is built from, as libc is
	"not defined at compile time",
}

// lacksUseLine matches where the "crate" is a module of std. That is the source's fault, whatever ails its project.
var lacksUseLine = text.Pattern("(?:crate|module) `(?:io|fmt|cmp|mem|iter|collections|ops|env|process|thread)`")

func (p *Program) needsCargo(refused *CompileError) bool {
	return p.stage.Manifest != "" && !refused.overLimit && (p.stage.LeansOnProject || refused.says(lacksProjectSigns...))
}

// cargoRun is the build of one program of a Cargo project.
type cargoRun struct {
	program *Program
	cargo   tool
	env     []string

	binary    string // the name of the source's target
	kind      string // of that target: bin or example
	features  string // that it requires, with commas between them
	workspace string
	targetDir string // the judge's own, inside the project's
}

// runCargo leaves the program in home. If the source is no program of its project, rustc's refusal stands.
func (p *Program) runCargo(ctx context.Context, home string, refused *CompileError, inputs *tracker) (err error) {
	c := &cargoRun{program: p, env: setEnv(p.compileEnv, "RUSTUP_AUTO_INSTALL=0", "CARGO_TERM_COLOR=never")}
	c.cargo, err = p.builder.tool(ctx, "cargo", nil, p.File.Language, c.env)
	if err != nil {
		return err
	}
	defer func() {
		_, isRefusal := errors.AsType[*CompileError](err)
		if err != nil && !isRefusal && ctx.Err() == nil && lacksUseLine().MatchString(refused.Output) {
			err = refused
		}
	}()
	if err := c.findTarget(ctx); err != nil {
		return err
	}
	if c.binary == "" {
		if refused.says(lacksProjectSigns...) {
			refused.Output += "\nCargo.toml has no program for this file: put it in src/bin, or list it under [[bin]]"
		}
		return refused
	}
	packages, err := c.localPackages(ctx)
	if err != nil {
		return err
	}
	lock, err := c.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	executable, err := c.compile(ctx, packages)
	if err != nil {
		return err
	}
	c.track(inputs, packages, executable)
	p.record.ReadsFiles = true // nobody has read the crates
	built, err := disk.Read(executable, limit.GB)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(home, binaryName()), built, 0o700)
}

// cargoEvents matches the lines of JSON that come before the messages.
var cargoEvents = text.Pattern(`\A(?:\{"reason".*\n)+`)

// execute runs a command of Cargo's in the project. Only code that does not compile is a *CompileError.
func (c *cargoRun) execute(ctx context.Context, command string, args ...string) (string, error) {
	p := c.program
	argv := slices.Concat([]string{c.cargo.Path, command, "--offline", "--quiet"}, args)
	said, err := p.builder.execute(ctx, filepath.Dir(p.stage.Manifest), argv, c.env)
	refused, isRefusal := errors.AsType[*CompileError](err)
	if !isRefusal {
		return said.stdout, err
	}
	output := cargoEvents().ReplaceAllString(refused.Output, "")
	linkerIsBroken := refused.says("error: linker `", "error: linking with") && !refused.says(linkErrors...)
	if refused.says("could not compile") && !linkerIsBroken {
		return "", &CompileError{Output: output, inSource: true}
	}
	err = fmt.Errorf("cargo cannot build %s:\n%s", p.builder.Dir.Short(p.stage.Manifest), firstLines(output))
	if refused.overLimit {
		return "", hint.Add(err, "run the judge again: Cargo carries on from the crates that it has built")
	}
	return "", hint.Add(err, "the judge downloads nothing, so run cargo build there once and mend what it reports")
}

func (c *cargoRun) findTarget(ctx context.Context) error {
	said, err := c.execute(ctx, "metadata", "--no-deps", "--format-version", "1")
	if err != nil {
		return err
	}
	var project struct {
		Workspace string `json:"workspace_root"`
		TargetDir string `json:"target_directory"`
		Packages  []struct {
			Targets []cargoTarget
		}
	}
	if err := json.Unmarshal([]byte(said), &project); err != nil {
		return fmt.Errorf("cannot read what cargo metadata printed: %w", err)
	}
	c.workspace = project.Workspace
	c.targetDir = filepath.Join(project.TargetDir, "judge")
	for _, member := range project.Packages {
		for _, target := range member.Targets {
			if slices.Contains(target.CrateTypes, "bin") && isProgramKind(target.Kind) && sameFile(target.Source, c.program.File.Abs) {
				c.binary = target.Name
				c.kind = target.Kind[0]
				c.features = strings.Join(target.Features, ",")
			}
		}
	}
	return nil
}

type cargoTarget struct {
	Name       string
	Kind       []string
	Source     string   `json:"src_path"`
	CrateTypes []string `json:"crate_types"`
	Features   []string `json:"required-features"`
}

func isProgramKind(kind []string) bool {
	return len(kind) == 1 && (kind[0] == "bin" || kind[0] == "example")
}

// localPackage is the project's own, or a path dependency.
type localPackage struct {
	name, dir string
	isMacro   bool
}

// treeLine is one of cargo tree's, such as "lib v0.1.0 (proc-macro) (/home/me/lib) (*)".
var treeLine = text.Pattern(`^(\S+) v(\S+)( \(proc-macro\))? \((.+?)\)(?: \(\*\))?\s*$`)

func (c *cargoRun) localPackages(ctx context.Context) ([]localPackage, error) {
	edges := "normal,build"
	if c.kind == "example" {
		edges += ",dev"
	}
	said, err := c.execute(ctx, "tree", "--prefix", "none", "--edges", edges, "--features", c.features)
	var packages []localPackage
	for line := range strings.Lines(said) {
		if m := treeLine().FindStringSubmatch(line); m != nil && filepath.IsAbs(m[4]) {
			packages = append(packages, localPackage{name: m[1], isMacro: m[3] != "", dir: m[4]})
		}
	}
	return packages, err
}

// lock keeps another build from cleaning what this one makes.
func (c *cargoRun) lock(ctx context.Context) (*flock.Flock, error) {
	if err := os.MkdirAll(c.targetDir, 0o777); err != nil {
		return nil, hint.Add(disk.Explain(c.targetDir, err), "set CARGO_TARGET_DIR to a writable folder")
	}
	// Cargo cleans only a folder that is marked as a cache.
	tag := []byte("Signature: 8a477f597d28d172789f06886806bc55\n")
	if err := os.WriteFile(filepath.Join(c.targetDir, "CACHEDIR.TAG"), tag, 0o666); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(c.targetDir, "judge.lock"))
	_, err := lock.TryLockContext(ctx, 50*time.Millisecond)
	return lock, err
}

// compile returns the path of the executable. It builds the local packages afresh,
// since Cargo goes by dates and would miss a file that was put back with its old one.
func (c *cargoRun) compile(ctx context.Context, packages []localPackage) (string, error) {
	where := []string{"--release", "--target-dir", c.targetDir}
	clean := slices.Clone(where)
	for _, local := range packages {
		clean = append(clean, "--package", local.name)
	}
	if _, err := c.execute(ctx, "clean", clean...); err != nil {
		return "", err
	}
	args := slices.Concat(where, []string{"--" + c.kind, c.binary, "--features", c.features})
	args = append(args, "--message-format", "json-render-diagnostics", "--")
	for _, name := range c.program.defines {
		args = append(args, "--cfg", name)
	}
	said, err := c.execute(ctx, "rustc", args...)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(said) {
		var event struct{ Executable string }
		if json.Unmarshal([]byte(line), &event) == nil && event.Executable != "" {
			return event.Executable, nil
		}
	}
	return "", fmt.Errorf("cargo did not say where it put the program %s", c.binary)
}

// track lists what the build read. A crate that was downloaded never changes, and Cargo.lock says which were used.
func (c *cargoRun) track(t *tracker, packages []localPackage, executable string) {
	rules, err := disk.Read(strings.TrimSuffix(executable, ".exe")+".d", 16*limit.MB)
	t.unknown = t.unknown || err != nil
	for _, path := range prerequisites(string(rules)) {
		t.used(path)
		code, _ := disk.Read(path, 16*limit.MB)
		t.unknown = t.unknown || !filepath.IsAbs(path) || bytes.Contains(code, []byte("env!"))
	}
	t.program("cargo")
	t.add(c.program.builder.versionChoice(c.cargo.Path, c.program.File.Traits().Launcher))
	t.file(filepath.Join(c.workspace, "Cargo.lock"))
	for _, local := range packages {
		t.unknown = t.unknown || local.isMacro || lang.HasBuildScript(local.dir) // those may read anything
		t.file(filepath.Join(local.dir, "build.rs"))
		for _, dir := range lang.Ancestors(local.dir) {
			for _, name := range cargoSettings {
				t.file(filepath.Join(dir, name))
			}
		}
	}
	t.file(filepath.Join(cmp.Or(getEnv(c.env, "CARGO_HOME"), expandStart("~/.cargo")), "config.toml"))
}

var cargoSettings = []string{"Cargo.toml", ".cargo/config.toml", ".cargo/config", "rust-toolchain", "rust-toolchain.toml"}
