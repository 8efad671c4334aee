// Package build turns a source file into something to run, through the cache.
//
// A program is compiled from a copy under a plain name, so that
// neither its encoding nor its path can upset a toolchain. Messages get the
// real name back, and its lines keep their numbers. Where a compiler finds other
// files by a source's place, its runtime may ask for the original instead.
//
// A build takes these steps:
//
//   - The sources are copied (stage.go, originals.go).
//   - Each command gets its program, the user's paths and the judge's flags (command.go, tool.go, paths.go, flags.go).
//   - An entry under the build's key is used if its inputs are unchanged (key.go, inputs.go).
//   - Otherwise the compiler runs (execute.go, gcc.go, cargo.go, shadow.go).
//   - Its inputs are listed (tracker.go, named.go, gccinputs.go).
//   - A refusal is only the source's fault if the toolchain builds a correct program (broken.go).
//   - The run command is pointed at what the compiler wrote (outputs.go, classes.go, program.go), and given a deep stack (stack.go).
package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/source"
)

// pruneEvery is how many new entries a long session makes between prunings of the cache.
const pruneEvery = 32

// Builder builds programs. It is safe for concurrent use.
type Builder struct {
	Cache     *cache.Cache
	Dir       disk.Dir // where the user is
	Workspace string
	Helper    run.Helper // supervises the compilers
	// Testlib lists where to look for testlib.h, besides a source's own and parent folders.
	Testlib []string

	outputs sync.Map // for each run command that names nothing of a build, the source that it now stands for

	mu            sync.Mutex
	built         int
	missingHeader *headerJob // the first precompiled header that a build could have used
}

// Options vary a build.
type Options struct {
	Sanitize bool
	// Defines lists the macros, properties and variables to define, whatever the commands. If nil, they are ONLINE_JUDGE and BOJ.
	Defines []string
	// Compiling is called before a compiler starts; never for a cached build.
	Compiling func()
}

// UsualDefinesWith lists the names that are defined by default, and then any of some others that are new.
func UsualDefinesWith(others []string) []string {
	names := []string{"ONLINE_JUDGE", "BOJ"}
	for _, name := range others {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Build returns a program that the caller must Close.
func (b *Builder) Build(ctx context.Context, f *source.File, opt Options) (*Program, error) {
	p, err := b.newProgram(f, opt)
	if err != nil {
		return nil, err
	}
	key, err := p.build(ctx, opt.Compiling)
	if refused, isRefusal := errors.AsType[*CompileError](err); isRefusal {
		return nil, p.assignBlame(ctx, refused)
	}
	if err != nil {
		return nil, err
	}
	p.run, err = p.runCommand(ctx)
	if err == nil {
		err = p.checkCacheFitsSearchPath()
	}
	if err == nil {
		err = p.claimOutput()
	}
	if err == nil {
		err = p.deepenInterpreter(ctx)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	p.Key = p.behaviourKey(key)
	return p, nil
}

// build gives the program its entry, from the cache if that is current, and returns the entry's key.
func (p *Program) build(ctx context.Context, compiling func()) (key string, err error) {
	if p.File.Traits().Prebuilt {
		return "", nil
	}
	commands, err := p.compileCommands(ctx)
	if err != nil {
		return "", err
	}
	p.settleOriginals(commands)
	key = p.buildKey(commands)
	if cached := current(p.builder.Cache, key, p.compileEnv); cached != nil {
		p.entry = cached.entry
		p.record = cached.record
		return key, nil
	}
	if compiling != nil && len(commands) > 0 {
		compiling()
	}
	return key, p.buildAfresh(ctx, key, commands)
}

func (b *Builder) newProgram(f *source.File, opt Options) (*Program, error) {
	if err := f.Language.CheckRunsSource(); err != nil {
		return nil, err
	}
	defines := opt.Defines
	if defines == nil {
		defines = UsualDefinesWith(nil)
	}
	staged, err := b.stage(f, defines)
	if err != nil {
		return nil, err
	}
	p := &Program{File: f, builder: b, stage: staged, defines: defines, runsInPlace: f.Traits().Prebuilt}
	p.sanitized = opt.Sanitize && f.Language.Runtime.HasCheckedBuild()
	p.compileEnv = p.withOwnEnv(b.compileEnv(f.Language), compileTime)
	return p, nil
}

func (p *Program) buildAfresh(ctx context.Context, key string, commands []command) (err error) {
	p.entry, err = p.builder.fill(key, &p.record, func(draft string) (keep bool, err error) {
		inputs := p.trackKnownInputs(commands)
		if err := p.compileAnywhere(ctx, draft, commands, inputs); err != nil {
			return false, err
		}
		p.deepenBinary(filepath.Join(draft, p.stage.Home))
		runWords := p.runTemplate(filepath.Join(draft, p.stage.Home))
		if !p.stage.isCurrent() || p.buildsElsewhere(runWords) {
			return false, nil
		}
		p.record.Digest, err = inputs.finish(draft)
		return p.record.Digest != "", err
	})
	return err
}

// fill makes the cache entry for key. What write does not want kept serves only until its Release.
func (b *Builder) fill(key string, meta any, write func(draft string) (keep bool, err error)) (*cache.Entry, error) {
	draft, err := b.Cache.Draft()
	if err != nil {
		return nil, err
	}
	keep, err := write(draft.Dir)
	if err != nil {
		draft.Release()
		return nil, err
	}
	if !keep {
		return draft, nil
	}
	entry, err := b.Cache.Commit(draft, key, meta)
	if err != nil {
		draft.Release()
		return nil, err
	}
	b.countEntry()
	return entry, nil
}

func (b *Builder) countEntry() {
	b.mu.Lock()
	b.built++
	due := b.built%pruneEvery == 0
	b.mu.Unlock()
	if due {
		b.Cache.Prune()
	}
}

// Close brings the cache back within its size.
func (b *Builder) Close() {
	if b.built > 0 {
		b.Cache.Prune()
	}
}

// compileAnywhere compiles, and tries again in the shadows of the user's folders if a refusal may come from their lack.
func (p *Program) compileAnywhere(ctx context.Context, draft string, commands []command, inputs *tracker) error {
	err := p.compile(ctx, draft, commands, inputs)
	for _, dir := range slices.Compact(p.builder.userDirs()) {
		refused, isRefusal := errors.AsType[*CompileError](err)
		if moved := p.scriptsIn(dir, commands); isRefusal && refused.lacksFile() && len(moved) > 0 {
			inputs.unknown = inputs.unknown || !p.File.Traits().GCC // the script has a path that nothing has listed
			err = p.compile(ctx, draft, moved, inputs)
		}
	}
	refused, isRefusal := errors.AsType[*CompileError](err)
	if beside := p.besideSource(commands); isRefusal && !refused.overLimit && len(beside) > 0 {
		err = p.compile(ctx, draft, beside, inputs)
	}
	if refused, isRefusal := errors.AsType[*CompileError](err); isRefusal && p.needsCargo(refused) {
		err = p.runCargo(ctx, filepath.Join(draft, p.stage.Home), refused, inputs)
	}
	return err
}

// compile tries each command in turn. If all fail, the one with the fewest
// errors was nearest to what the author meant.
func (p *Program) compile(ctx context.Context, draft string, commands []command, inputs *tracker) error {
	if err := writeFiles(draft, p.stage.Files); err != nil {
		return cache.Unwritable(draft, err)
	}
	home := filepath.Join(draft, p.stage.Home)
	inputs.awaitTick()
	var nearest *CompileError
	for _, c := range commands {
		err := p.runCompiler(ctx, home, c, inputs)
		refused, isRefusal := errors.AsType[*CompileError](err)
		if !isRefusal {
			return err
		}
		refused.inSource = p.isAboutSources(refused, c)
		if nearest == nil || refused.isNearerThan(nearest) {
			nearest = refused
		}
		if refused.overLimit {
			break
		}
	}
	if nearest == nil {
		return nil
	}
	output := strings.ReplaceAll(nearest.Output, filepath.Join(home, shadowDir), "")
	output = strings.ReplaceAll(output, home+string(filepath.Separator), "")
	lines := append([]string{p.Restore(output)}, p.stage.encodingNotes...)
	return &CompileError{Output: strings.Join(lines, "\n"), overLimit: nearest.overLimit, inSource: nearest.inSource}
}

// isAboutSources is false for a refusal that is only about a flag, the linker, or a module that the command left out.
func (p *Program) isAboutSources(refused *CompileError, c command) bool {
	namesSource := refused.says(p.stage.Name) || p.stage.BuildInPlace && refused.says(filepath.Base(p.File.Abs))
	if !p.File.Traits().GuessesModules {
		return namesSource
	}
	if c.names("{module_path}") { // the compiler has read only what it needs
		return namesSource || refused.says(p.stage.modules...)
	}
	isMissed := func(module string) bool {
		return refused.says(" "+disk.Stem(module)+"\n", "package "+filepath.Base(filepath.Dir(module))+" does not")
	}
	return namesSource && (c.names("{modules}") || !slices.ContainsFunc(p.stage.modules, isMissed))
}

func (p *Program) runCompiler(ctx context.Context, home string, c command, inputs *tracker) error {
	if c.ScriptDir != "" {
		defer os.RemoveAll(filepath.Join(home, shadowDir))
		if err := p.castShadow(c, home); err != nil {
			return cache.Unwritable(home, err)
		}
	}
	if p.File.Traits().GCC {
		return p.runGCC(ctx, home, c, inputs)
	}
	j, at := p.job(c, home)
	if p.sanitized && c.FlagsAt > 0 {
		j.Argv = append(j.Argv, p.File.Traits().Checked.Flags...)
	}
	p.record.Server = p.compileWithRunner(ctx, home, j, at)
	if p.record.Server {
		return nil
	}
	_, err := p.builder.execute(ctx, j.Dir, j.Argv, j.Env)
	return err
}
