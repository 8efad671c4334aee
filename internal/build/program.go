package build

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/source"
)

// Program is a built source.
type Program struct {
	File *source.File
	// Key is the same only for programs that behave the same. It is empty where that
	// cannot be known, as for one that loads files as it runs: remember nothing of it.
	Key string

	builder    *Builder
	stage      *stage
	entry      *cache.Entry
	runner     *cache.Entry
	record     record
	run        command
	compileEnv []string
	defines    []string
	sanitized  bool
	claimed    string // its key in the builder's outputs

	interpreter *cache.Entry // holds the copy of it that runs the program, if one does
	movedEnv    []string     // what that copy needs

	runsInPlace bool // the run command gets the user's file
	borrowed    bool // its entry is another program's to release
}

// Close lets the cache evict the program.
func (p *Program) Close() {
	p.runner.Release()
	if p.borrowed {
		return
	}
	p.entry.Release()
	p.interpreter.Release()
	p.builder.outputs.Delete(p.claimed)
}

// Climbs reports whether the source or one of its modules walks up from its own folder.
func (p *Program) Climbs() bool {
	climbs := p.File.Traits().Climbs
	return climbs != nil && slices.ContainsFunc(p.stage.Sources(), climbs)
}

// MissesPlace reports whether a crash that names no missing file may still come from running a copy.
func (p *Program) MissesPlace(stderr []byte) bool {
	traits := p.File.Traits()
	if p.Climbs() || slices.ContainsFunc(p.stage.Sources(), traits.SearchesFolders) {
		return true
	}
	return traits.MissesPlace != nil && traits.MissesPlace(p.File.Source(), stderr)
}

// InPlace returns the same program as run from the user's file, or nil if only its build
// can run. It shares p's build, and the caller must Close it first.
func (p *Program) InPlace() *Program {
	if !p.canRunInPlace() {
		return nil
	}
	moved := *p
	moved.runsInPlace = true
	moved.borrowed = true
	moved.runner = nil
	moved.Key = ""
	return &moved
}

func (p *Program) canRunInPlace() bool {
	return p.stage.Usable && p.run.names("{source}")
}

// Notes are what the user should know about the way it was built.
func (p *Program) Notes() []string {
	return slices.Concat(p.stage.Notes, p.stage.UnusedHelperNotes(filepath.Join(p.home(), classesDir)))
}

// Restore puts the user's file name back into a message.
func (p *Program) Restore(message string) string {
	if p.stage.Name == "" || message == "" {
		return message
	}
	if p.entry != nil {
		message = strings.ReplaceAll(message, p.home()+string(filepath.Separator), "")
	}
	message = p.builder.Cache.WithoutDrafts(message) // debug information holds the folder that the build was drafted in
	if p.stage.BuildInPlace || p.File.Traits().GCC || p.canRunInPlace() {
		message = p.shortenOriginals(message)
	}
	name := p.stage.Name
	path := p.File.Path
	for strings.Contains(message, "../"+name) { // as seen from a shadow
		message = strings.ReplaceAll(message, "../"+name, name)
	}
	return strings.NewReplacer("./"+name, path, name, path, binaryName(), disk.Stem(path)).Replace(message)
}

// shortenOriginals names the user's file, and those beside it, as the user did.
func (p *Program) shortenOriginals(message string) string {
	dir, _ := filepath.Split(p.File.Abs)
	typed, _ := filepath.Split(p.File.Path)
	pairs := []string{p.File.Abs, p.File.Path}
	if target, err := filepath.EvalSymlinks(p.File.Abs); err == nil {
		pairs = append(pairs, target, p.File.Path)
	}
	if filepath.Dir(dir) != dir { // the root starts every path
		pairs = append(pairs, dir, typed)
	}
	return strings.NewReplacer(pairs...).Replace(message)
}

// home is the folder of the built program.
func (p *Program) home() string {
	if p.entry == nil {
		return filepath.Dir(p.File.Abs)
	}
	return filepath.Join(p.entry.Dir, p.stage.Home)
}

// Spec is how to run the program under the given limits.
func (p *Program) Spec(l limit.Set, args ...string) *run.Spec {
	at := place{home: p.home(), running: true, memory: l.Memory}
	spec := &run.Spec{Argv: append(p.expand(p.run.Words, at), args...), Env: p.runEnv(at), Limits: l}
	if least := p.File.Traits().MinStack; least > 0 {
		spec.Stack = max(l.Memory, least)
	}
	if checked := p.File.Traits().Checked; p.sanitized && checked != nil {
		spec.Env = setEnv(spec.Env, checked.Env...)
	}
	if p.sanitized {
		spec.Stack = min(l.Memory/2, 512*limit.MB) // so that an overflow is reported before the memory limit
		spec.Env = setEnv(spec.Env, sanitizerEnv...)
	}
	return spec
}

func binaryName() string {
	if runtime.GOOS == "windows" {
		return lang.StagedStem + ".exe"
	}
	return lang.StagedStem + ".bin"
}
