package build

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/warm"
)

const (
	serverStem = "judge_server"
	depsFile   = "judge_deps.d"
	emptyStem  = "judge_empty"
)

// gccRun is a command for a compiler like GCC, with what the judge adds to it.
type gccRun struct {
	program *Program
	job     compileJob
	at      place
	tracker *tracker
	header  string // the folder of a precompiled one, or ""

	// These change as the toolchain turns out to lack things.
	static    bool
	server    bool
	trace     bool // the linker lists the files that it reads
	stdHeader bool // the judge supplies bits/stdc++.h
	gnuHeader bool // and includes its stand-ins for GCC's functions
	oldNames  bool // libc++ keeps what newer standards removed
	optimised bool // in spite of the sanitizers
	standard  int  // how far down newestStandards it has had to go
}

// newestStandards starts with the one that the built-in settings use. A compiler that is too old for one gets the next.
var newestStandards = []string{"-std=gnu++2b", "-std=gnu++2a", "-std=gnu++1z"}

// runGCC compiles, and tries again for as long as a refusal is the toolchain's fault and has a remedy.
func (p *Program) runGCC(ctx context.Context, home string, c command, inputs *tracker) error {
	if c.FlagsAt == 0 {
		return p.runAsWritten(ctx, home, c)
	}
	g := p.newGCCRun(home, c, inputs)
	if header := g.precompiledHeader(c); header != nil {
		defer header.entry.Release()
		g.header = header.entry.Dir
		inputs.add(header.inputs)
	}
	if err := writeFiles(home, g.supplied()); err != nil {
		return cache.Unwritable(home, err)
	}
	surveyed := sync.OnceValue(func() survey { return p.builder.survey(ctx, g.surveyFlags(), g.own(g.emptyName())) })
	if len(p.scriptsOf(c)) == 0 { // a user's script may not expect to run twice at once
		go surveyed()
		defer surveyed()
	}
	trace, err := g.compile(ctx, home)
	if err != nil {
		return err
	}
	p.record.Server = g.server
	g.track(ctx, home, surveyed(), trace)
	return nil
}

// compile returns the linker's trace.
func (g *gccRun) compile(ctx context.Context, home string) (string, error) {
	for {
		said, err := g.program.builder.execute(ctx, g.job.Dir, g.command(), g.job.Env)
		refused, isRefusal := errors.AsType[*CompileError](err)
		if !isRefusal {
			return said.stdout, err
		}
		refused.Output = withoutLinkerTrace(refused.Output)
		if err := g.remedy(refused); err != nil {
			return "", err
		}
		if err := writeFiles(home, g.supplied()); err != nil {
			return "", cache.Unwritable(home, err)
		}
	}
}

func (p *Program) newGCCRun(home string, c command, inputs *tracker) *gccRun {
	g := &gccRun{program: p, tracker: inputs, server: warm.ForCompiled, trace: true}
	g.job, g.at = p.job(c, home)
	// These would spoil the list of headers that the judge asks for, and change nothing in the program.
	g.job.Argv = slices.DeleteFunc(slices.Clone(g.job.Argv), func(arg string) bool { return arg == "-MMD" || arg == "-MD" })
	if p.sanitized {
		g.job.Argv = append(g.job.Argv, sanitizerFlags...)
		if lang.ReplacesOnlyPlainDelete(p.stage.Source) { // or the sanitizers' own would free what the source's new has made
			g.job.Argv = append(g.job.Argv, "-fno-sized-deallocation")
		}
	}
	for _, name := range p.stage.Macros {
		g.job.Argv = g.job.with("-D" + name)
	}
	cannotBeStatic := runtime.GOOS == "darwin" || p.sanitized || slices.ContainsFunc(g.job.Argv, checksLeaks)
	g.static = slices.Contains(g.job.Argv, "-static") && !cannotBeStatic
	return g
}

// isCompanion reports whether an argument is one more source of the program.
func (g *gccRun) isCompanion(arg string) bool {
	isArg := func(module string) bool { return filepath.Clean(arg) == filepath.Join(g.at.home, module) }
	return g.program.File.Extras.Companions != nil && slices.ContainsFunc(g.program.stage.modules, isArg)
}

// flags is the command without its source, its output and what only the linker takes.
func (g *gccRun) flags() compileJob {
	flags := g.job
	flags.Argv = nil
	previous := ""
	for _, arg := range g.job.Argv {
		isSource := arg == g.program.sourcePath(g.at) || g.isCompanion(arg)
		isOutput := strings.HasPrefix(arg, "-o") || previous == "-o" || strings.HasSuffix(arg, binaryName())
		links := arg == "-static" || strings.HasPrefix(arg, "-l") || strings.HasPrefix(arg, "-Wl,")
		if !isSource && !isOutput && !links {
			flags.Argv = append(flags.Argv, arg)
		}
		previous = arg
	}
	return flags
}

func (g *gccRun) surveyFlags() compileJob {
	flags := g.flags()
	flags.Argv = append(flags.Argv, "-I", g.own(lang.IncludeDir))
	flags.Argv = flags.with(g.headerFolders()...)
	return flags
}

// emptyName is that of a source with nothing in it, in the solution's language.
func (g *gccRun) emptyName() string { return emptyStem + g.program.stage.Source.Ext }

// serverName puts the warm runner in the solution's language, since clang++ warns of a file in C.
func (g *gccRun) serverName() string { return serverStem + g.program.stage.Source.Ext }

// runAsWritten runs a command that can be given no flags, such as "sh -c ...". The copy defines the macros itself.
func (p *Program) runAsWritten(ctx context.Context, home string, c command) error {
	if p.sanitized {
		return ErrNoSanitizers
	}
	var text []byte
	for _, name := range p.defines {
		text = fmt.Appendf(text, "#ifndef %s\n#define %[1]s 1\n#endif\n", name)
	}
	restart := "#line 1\n"
	if p.stage.Usable && !cannotBeIncluded(p.stage.Source) { // a compiler quotes its lines from the file that is named here
		restart = fmt.Sprintf("#line 1 \"%s\"\n", filepath.ToSlash(p.File.Abs))
	}
	text = slices.Concat(text, []byte(restart), p.stage.Files[filepath.Join(p.stage.Home, p.stage.Name)])
	if err := writeFiles(home, map[string][]byte{p.stage.Name: text}); err != nil {
		return cache.Unwritable(home, err)
	}
	j, _ := p.job(c, home)
	_, err := p.builder.execute(ctx, j.Dir, j.Argv, j.Env)
	return err
}

// own is how the command names a file in the build's folder.
func (g *gccRun) own(name string) string { return filepath.Join(g.at.home, name) }

// supplied is the files that the judge puts beside the source.
func (g *gccRun) supplied() map[string][]byte {
	files := map[string][]byte{g.emptyName(): nil}
	maps.Copy(files, g.program.linkedRunner())
	files[g.serverName()] = files[serverStem+".c"]
	if g.stdHeader {
		files[filepath.Join(lang.IncludeDir, stdHeader)] = standardHeaders()
	}
	if g.stdHeader || g.gnuHeader {
		files[filepath.Join(lang.IncludeDir, gnuHeader)] = gnuFunctions
	}
	return files
}

func (g *gccRun) command() []string {
	added := []string{"-I", g.own(lang.IncludeDir), "-MD", "-MF", g.own(depsFile)}
	if g.header != "" {
		added = append(added, "-I", g.header)
	}
	added = append(added, g.headerFolders()...)
	if g.gnuHeader {
		added = append(added, "-include", g.own(filepath.Join(lang.IncludeDir, gnuHeader)))
	}
	if g.oldNames {
		added = append(added, oldNameFlags()...)
	}
	if g.trace {
		added = append(added, "-Wl,-t")
	}
	if g.server { // first, so that the list of headers is the solution's
		added = append(added, g.own(g.serverName()))
	}
	argv := g.job.with(append(added, stackFlags()...)...)
	if at := slices.Index(argv, newestStandards[0]); at >= 0 {
		argv[at] = newestStandards[g.standard]
	}
	if g.optimised {
		argv = append(slices.Clone(argv), "-O2")
	}
	return slices.DeleteFunc(argv, func(arg string) bool { return arg == "-static" && !g.static })
}

// remedy drops or supplies what the toolchain lacks. It returns the error to give up with, or nil for another try.
func (g *gccRun) remedy(refused *CompileError) error {
	switch {
	case g.program.sanitized && refused.says(noSanitizerSigns...):
		return ErrNoSanitizers
	case lacksHeader(refused, "testlib.h"):
		err := fmt.Errorf("%s needs testlib.h, which was not found", g.program.File.Path)
		return hint.Add(err, "put it beside that file or in a folder above it, or give its path as testlib in judge.yaml; "+
			"it comes from the project MikeMirzayanov/testlib")
	case lackedExtension(refused) != "":
		err := fmt.Errorf("%s needs %s, which comes with GCC, and this compiler is clang", g.program.File.Path, lackedExtension(refused))
		return hint.Add(err, "install GCC (brew install gcc on macOS); the judge then uses it wherever the settings say g++")
	case refused.says("pragma or attribute") && refused.says("avx", "sse", "bmi", "popcnt", "lzcnt"): // as GCC for arm64 words it
		err := fmt.Errorf("%s asks for instructions of x86, which this compiler's processor lacks", g.program.File.Path)
		return hint.Add(err, "put #pragma GCC target between #ifdef __x86_64__ and #endif")
	case !g.stdHeader && (lacksHeader(refused, stdHeader) || g.hasBrokenFilesystem(refused)):
		g.stdHeader = true
	case !g.stdHeader && !g.gnuHeader && lacksGNUFunction(refused):
		g.gnuHeader = true
	case !g.oldNames && lacksOldName(refused):
		g.oldNames = true
	case g.static && refused.says("cannot find -l", "multiple definition of `_"):
		g.static = false
	case g.standard+1 < len(newestStandards) && refusesFlag(refused, newestStandards[g.standard]):
		g.standard++
	case g.trace && refused.says("option: -t", "option '-t'", "option '-Wl,-t'", "arg: -t"):
		g.trace = false
	case g.program.sanitized && !g.optimised && refused.says("undefined reference", "Undefined symbols"): // as for C's bare inline
		g.optimised = true
	case g.server && refused.says(serverStem, "multiple definition of", "duplicate symbol"): // it gets a header after -include too
		g.server = false
	default:
		return refused
	}
	return nil
}

func refusesFlag(refused *CompileError, flag string) bool {
	return refused.says(flag) && refused.says("unrecognized command", "invalid value")
}

func lacksHeader(refused *CompileError, name string) bool {
	return refused.says(name+": No such file", "'"+name+"' file not found")
}
