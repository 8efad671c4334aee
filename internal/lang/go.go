package lang

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/token"
	"github.com/judge/judge/internal/verdict"
)

// Go is the Go language.
const Go Runtime = "go"

var golang = Traits{
	Name:       Go,
	Syntax:     always(goSyntax),
	NeedsUTF8:  true,
	Stage:      stageGo,
	CompileEnv: goCompileEnv,
	MemoryEnv:  goMemoryEnv,
	Costly: []CostlySetting{
		{Prefix: "GOMEMLIMIT=", Causes: verdict.TLE}, // it counts untouched memory too
		// A program goes on allocating while its collector waits for a busy processor.
		{Prefix: goCollectsAlongside, Causes: verdict.MLE, LeastShare: 0.5, Instead: func(limit.Bytes) string { return goPausesToCollect }},
	},
	Steering: []string{"GO*"},
	FileWords: strings.Fields(`Open OpenFile OpenRoot OpenInRoot OpenReader ReadFile ReadDir DirFS Stat Lstat Readlink Glob Walk WalkDir
		Chdir ParseFiles exec Command Exec ForkExec StartProcess`),
	Unset:      []string{"GOOS", "GOARCH"},
	Probes:     map[string]string{".go": goProbe},
	StartsFast: true,
	Warm:       &Warm{Runner: "go/judge_server.go", Linked: true, Processes: 1, Env: goWarmEnv},

	OutOfMemory: []string{"runtime: out of memory", "runtime: cannot allocate memory"},
	Uncaught:    []pattern{lazy(`(?:panic|fatal error): (?s:.*)\ngoroutine \d+ .*\[.*\]:\n`)},
	Crash:       crashBy(lazy(`(?m)^(?:panic|fatal error): (.*)$`)),
	Signs: Signs{
		StackOverflow: {"goroutine stack exceeds"},
		NullPointer:   {"nil pointer", "nil map"},
	},
	OpensFile:          lazy(`\bOpen` + withFileName),
	IgnoresMissingFile: true,
	Hints:              goHints,
}

var goUndefined = lazy(`undefined: (\w+)`)

// goHints is for a name that another file of the folder declares.
func goHints(f Failure) []string {
	lacked := goUndefined().FindStringSubmatch(f.CompileOutput)
	if lacked == nil {
		return nil
	}
	declaration := regexp.MustCompile(`(?m)^(?:func|type|var|const) ` + lacked[1] + `\b`)
	for _, name := range disk.Names(f.Source.dir()) {
		if filepath.Ext(name) != ".go" {
			continue
		}
		if text, _ := disk.Read(filepath.Join(f.Source.dir(), name), limit.MB); declaration.Match(text) {
			return []string{name + " declares " + lacked[1] + ", but as on a real judge, only this file of package main is built"}
		}
	}
	return nil
}

var goSyntax = token.Syntax{
	LineComments:  []string{"//"},
	BlockComments: true,
	Quotes:        []token.Quote{{Mark: `"`}, {Mark: "'"}, {Mark: "`", Multiline: true, Raw: true}},
}

// standardGo holds the top folders of the standard library, less embed, which reads files beside the source.
const standardGo = `archive bufio bytes cmp compress container context crypto database debug encoding errors expvar flag fmt go hash
	html image index io iter log maps math mime net os path reflect regexp runtime slices sort strconv strings structs sync syscall
	testing text time unicode unique unsafe weak`

// goImports lists the paths in a source's import declarations.
func goImports(s Source) []string {
	var paths []string
	for i, t := range s.Tokens {
		if t.Text != "import" {
			continue
		}
		declaration := s.Tokens[i:min(i+3, len(s.Tokens))] // at most a name comes before the path
		if s.Tokens.Match(i+1, "(") {
			declaration = s.Tokens[i:s.Tokens.Closing(i+1)]
		}
		for _, part := range declaration {
			if part.Kind == token.String {
				paths = append(paths, part.Value())
			}
		}
	}
	return paths
}

// stageGo builds a program that has packages of its own where it is, and so within its module.
func stageGo(s *Stage) error {
	isOwn := func(path string) bool {
		top, _, _ := strings.Cut(path, "/")
		return !slices.Contains(strings.Fields(standardGo), top) || isInGoModule(path, s.Root)
	}
	imports := goImports(s.Source)
	for _, module := range s.Modules {
		imports = append(imports, goImports(module)...)
	}
	if s.Usable && slices.ContainsFunc(imports, isOwn) {
		s.BuildInPlace = true
		s.Untracked = true // go has a cache of its own
		s.WorkDir = s.Root
		s.Env = []string{"GO111MODULE=auto", "GOWORK=" + os.Getenv("GOWORK"), "CGO_ENABLED=" + os.Getenv("CGO_ENABLED")}
		s.Cold = errors.New("it has packages of its own")
		return nil
	}
	if settings, err := os.UserConfigDir(); err == nil { // go env -w writes there
		s.Inputs = append(s.Inputs, cmp.Or(os.Getenv("GOENV"), filepath.Join(settings, "go", "env")))
	}
	reset, err := writeGoReset(s.Source.Text)
	s.WithRunner = map[string][]byte{goResetFile: reset}
	s.Cold = err
	return nil
}

var goModuleLine = lazy(`(?m)^\s*module\s+"?([^"\s]+)`)

// isInGoModule reports whether an import means a subfolder of the module around dir, which may have a standard name, such as archive.
func isInGoModule(path, dir string) bool {
	manifest := nearest("go.mod", dir)
	content, _ := disk.Read(manifest, limit.MB)
	module := goModuleLine().FindStringSubmatch(string(content))
	if module == nil {
		return false
	}
	folder, isBelow := strings.CutPrefix(path, module[1]+"/")
	return isBelow && disk.IsDir(filepath.Join(filepath.Dir(manifest), folder))
}

// goWarmEnv wakes the runner. It also keeps the program to one thread, since the other workers have the other cores.
func goWarmEnv(string) []string { return []string{"JUDGE_WARM=1", "GOMAXPROCS=1"} }

// goCompileEnv builds one file by itself, with the toolchain that is installed.
func goCompileEnv(spareDir string) []string {
	env := []string{"GO111MODULE=off", "GOFLAGS=", "GOWORK=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0"}
	if spareDir != "" && os.Getenv("GOCACHE") == "" {
		env = append(env, "GOCACHE="+filepath.Join(spareDir, "go"))
	}
	return env
}

const (
	goCollectsAlongside = "GODEBUG=gcstoptheworld=0" // as by default
	goPausesToCollect   = "GODEBUG=gcstoptheworld=1"
)

// goMemoryEnv makes the collector run before the limit, where it would otherwise wait for twice the live data.
func goMemoryEnv(memory limit.Bytes) []string {
	margin := min(memory/2, memory/10+4*limit.MB)
	return []string{fmt.Sprintf("GOMEMLIMIT=%d", int64(memory-margin)), goCollectsAlongside}
}
