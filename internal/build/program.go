package build

import (
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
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
	Key  string // the same for builds that behave the same

	builder     *Builder
	stage       *stage
	entry       *cache.Entry
	runner      *cache.Entry
	record      record
	interpreter tool
	sanitized   bool
}

// Close lets the cache evict the program.
func (p *Program) Close() {
	p.entry.Release()
	p.runner.Release()
}

// Notes are what the user should know about the way it was built.
func (p *Program) Notes() []string { return p.stage.notes }

// Restore puts the user's file name back into a message.
func (p *Program) Restore(message string) string {
	if p.stage.name == "" || message == "" {
		return message
	}
	if p.entry != nil {
		message = strings.ReplaceAll(message, p.home()+string(filepath.Separator), "")
	}
	// Debug information holds the folder that the build was drafted in.
	drafts := regexp.QuoteMeta(p.builder.Cache.Dir) + `[/\\]draft-\d+[/\\]`
	message = regexp.MustCompile(drafts).ReplaceAllString(message, "")
	name, path := p.stage.name, p.File.Path
	return strings.NewReplacer("./"+name, path, name, path, binaryName(), disk.Stem(path)).Replace(message)
}

func (p *Program) home() string {
	if p.entry == nil {
		return filepath.Dir(p.File.Abs)
	}
	return filepath.Join(p.entry.Dir, p.stage.home)
}

// Spec is how to run the program under the given limits.
func (p *Program) Spec(l limit.Set, args ...string) *run.Spec {
	spec := &run.Spec{Argv: append(p.expand(p.File.Language.Run, p.home(), l), args...), Env: runEnv(p.File.Language), Limits: l}
	if p.interpreter.Path != "" {
		spec.Argv[0] = p.interpreter.Path
	}
	if p.File.Language.Runtime == lang.Node { // past its real stack, node crashes rather than throws
		spec.Stack = max(l.Memory, 128*limit.MB)
	}
	if p.sanitized {
		spec.Stack = min(l.Memory/2, 512*limit.MB) // so that an overflow is reported before the memory limit
		spec.Env = setEnv(spec.Env,
			"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=32:color=never",
			"UBSAN_OPTIONS=print_stacktrace=1:color=never")
	}
	return spec
}

func binaryName() string {
	if runtime.GOOS == "windows" {
		return StagedStem + ".exe"
	}
	return StagedStem + ".bin"
}

// expand fills in a command's placeholders, word by word: a path is never
// shell text. With no dir, paths are relative, as they are for compiling.
func (p *Program) expand(template []string, dir string, l limit.Set) (argv []string) {
	source := filepath.Join(dir, p.stage.name)
	if p.File.Language.Runtime == lang.Binary {
		source = p.File.Abs
	}
	classpath := filepath.Join(dir, "classes")
	if jar := filepath.Join(dir, "main.jar"); dir != "" && slices.Contains(template, "{classpath}") && disk.IsFile(jar) {
		classpath = jar
	}
	// A heap as large as the limit would let mere garbage pass the limit.
	heap := max(8*limit.MB, l.Memory-min(l.Memory/2, 64*limit.MB))
	r := strings.NewReplacer(
		"{source}", source, "{binary}", filepath.Join(dir, binaryName()), "{dir}", filepath.Join(dir, "."),
		"{main}", p.stage.mainClass, "{classpath}", classpath,
		"{memory_mb}", strconv.Itoa(int(max(heap, l.Memory)/limit.MB)), "{heap_mb}", strconv.Itoa(int(heap/limit.MB)),
		"{source_dir}", filepath.Dir(p.File.Abs), "{workspace}", p.builder.Workspace,
	)
	for _, word := range template {
		if word != "{modules}" {
			argv = append(argv, r.Replace(word))
			continue
		}
		for _, m := range p.stage.modules {
			argv = append(argv, filepath.Join(dir, m))
		}
	}
	return argv
}
