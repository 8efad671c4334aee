package build

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/testenv"
	"github.com/judge/judge/internal/verdict"
	"github.com/judge/judge/internal/warm"
)

var testLimits = limit.Set{Time: 20 * time.Second, Memory: 256 * limit.MB, Output: limit.MB}

// skipSlowCompilers leaves a row in Java, Go, C# or TypeScript to the long form, since each build takes a second or more.
func skipSlowCompilers(t *testing.T, name string) {
	t.Helper()
	if slices.Contains([]string{".java", ".go", ".cs", ".ts"}, filepath.Ext(name)) {
		testenv.SkipUnlessLong(t)
	}
}

// TestMain puts the real Python first on PATH. Asking a version manager for it anew in each test's
// empty cache would take a quarter of the time, so only the long form does that.
func TestMain(m *testing.M) {
	os.Unsetenv("PYTHONPATH") // with one, no answer of a Python program is kept
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err == nil && !testenv.Long() {
		os.Setenv("PATH", filepath.Dir(string(python))+string(filepath.ListSeparator)+os.Getenv("PATH"))
	}
	m.Run()
}

// project is a user's folder, with a cache that starts empty.
type project struct {
	t     *testing.T
	dir   string
	cache *cache.Cache
}

func newProject(t *testing.T, files map[string]string) *project {
	p := &project{t: t, dir: t.TempDir(), cache: &cache.Cache{Dir: t.TempDir(), Limit: limit.GB}}
	p.write("judge.yaml", "version: 1")
	for name, content := range files {
		p.write(name, content)
	}
	return p
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) write(name, content string) {
	p.t.Helper()
	p.check(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.check(os.WriteFile(p.path(name), []byte(content), 0o777))
}

func (p *project) languages() lang.Table {
	p.t.Helper()
	settings, err := config.LoadSettings(p.path("judge.yaml"))
	p.check(err)
	return settings.Languages
}

func (p *project) builder() *Builder {
	return &Builder{Cache: p.cache, Dir: disk.Dir(p.dir), Workspace: p.dir}
}

// built is a program, and how it came about.
type built struct {
	*Program
	compiled bool
}

// tryBuild builds a file as one start of the judge does.
func (p *project) tryBuild(name string) (built, error) {
	p.t.Helper()
	f, err := source.Read(disk.Dir(p.dir), name, p.languages(), "")
	if err != nil {
		return built{}, err
	}
	var result built
	result.Program, err = p.builder().Build(p.t.Context(), f, Options{Compiling: func() { result.compiled = true }})
	return result, err
}

// result is what came of building and running a file.
type result struct {
	output   string // or CE or RE, with the details in stderr
	stderr   string
	notes    string
	verdict  verdict.Verdict
	memory   limit.Bytes
	key      string
	compiled bool
}

func (p *project) run(name string) result {
	p.t.Helper()
	program, err := p.tryBuild(name)
	if refused, ok := errors.AsType[*CompileError](err); ok {
		return result{output: "CE", stderr: refused.Output}
	}
	p.check(err)
	defer program.Close()
	worker, err := run.Helper("").NewWorker(true)
	p.check(err)
	defer worker.Close()
	usage, err := worker.Run(p.t.Context(), program.Spec(testLimits), blob.Blob{})
	p.check(err)
	r := result{output: "RE", stderr: program.Restore(string(usage.Stderr)), key: program.Key, compiled: program.compiled}
	r.notes = strings.Join(program.Notes(), "\n")
	r.verdict = usage.Verdict(testLimits, program.File.Language.Runtime.OutOfMemory())
	r.memory = usage.Memory
	if r.verdict == verdict.AC {
		stdout, err := worker.Output()
		p.check(err)
		output, err := stdout.Bytes()
		p.check(err)
		r.output = strings.TrimSpace(string(output))
	}
	return r
}

// prints runs a file, and checks its output.
func (p *project) prints(name, want string) result {
	p.t.Helper()
	r := p.run(name)
	if r.output != want {
		p.t.Errorf("%s gave %q, want %q\n%s", name, r.output, want, r.stderr)
	}
	return r
}

// needFor skips unless a source file's toolchain is installed.
func needFor(t *testing.T, name string) {
	t.Helper()
	tools := map[string]string{
		".c": "gcc", ".cpp": "g++", ".py": "python3", ".java": "javac", ".go": "go", ".rs": "rustc", ".rb": "ruby", ".ts": "tsc", ".cs": "dotnet",
	}
	tool, known := tools[filepath.Ext(name)]
	if !known {
		tool = "node"
	}
	testenv.Need(t, tool)
}

// printsX is a C program that prints the value of X.
const printsX = "\n#include <stdio.h>\nint main(void) { printf(\"%d\\n\", X); return 0; }\n"

// quickJavac starts sooner than plain javac.
const quickJavac = "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC"

func javaMain(body string) string {
	return "public class Main { public static void main(String[] a) throws Exception { " + body + " } }\n"
}

func TestEachRuntimeBuildsOnceAndRuns(t *testing.T) {
	t.Parallel()
	for name, code := range map[string]string{
		"a.c":    "#define X 2" + printsX,
		"a.py":   "print(2)",
		"a.java": javaMain("System.out.println(2);"),
		"a.js":   "console.log(2)",
		"a.go":   "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"2\") }",
		"a.rs":   `fn main() { println!("2"); }`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needFor(t, name)
			p := newProject(t, map[string]string{name: code})
			first := p.prints(name, "2")
			second := p.prints(name, "2")
			if !first.compiled || second.compiled || first.key == "" || first.key != second.key {
				t.Errorf("first %+v, then %+v", first, second)
			}
		})
	}
}

func TestAnInheritedMainIsStarted(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	testenv.Need(t, "javac")
	p := newProject(t, map[string]string{
		"a.java":    "class Helper { public static void main(String[] a) {} }\npublic class Main extends Base {}",
		"Base.java": "class Base { public static void main(String[] a) { System.out.println(2); } }",
	})
	p.prints("a.java", "2")
}

func TestMessagesNameTheUsersFile(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc", "python3")
	p := newProject(t, map[string]string{"my dir/typo.c": "\nint x = y;", "my dir/crash.py": "\n1 / 0"})
	if r := p.prints("my dir/typo.c", "CE"); !strings.HasPrefix(r.stderr, "my dir/typo.c:2:") {
		t.Error(r.stderr)
	}
	if r := p.prints("my dir/crash.py", "RE"); !strings.Contains(r.stderr, `File "my dir/crash.py", line 2`) {
		t.Error(r.stderr)
	}
}

func TestTheNextCompileCommandIsTried(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	p := newProject(t, map[string]string{
		"a.c":        printsX,
		"judge.yaml": "languages: {c: {compile: ['gcc {source} -o {binary}', 'gcc -DX=2 {source} -o {binary}']}}",
	})
	p.prints("a.c", "2")
}

func TestAMissingToolComesWithAdvice(t *testing.T) {
	p := newProject(t, map[string]string{"a.c": "", "judge.yaml": "languages: {c: {compile: 'no-such-cc {source}', install: get it}}"})
	_, err := p.tryBuild("a.c")
	if _, missing := errors.AsType[*MissingTool](err); !missing || !strings.HasSuffix(hint.Text(err), "get it") {
		t.Errorf("got %v", err)
	}
}

func TestTheWarmRunnerBuildsWhereWarningsAreErrors(t *testing.T) {
	t.Parallel()
	if !warm.ForCompiled {
		t.Skip("this system has no warm runners")
	}
	for _, compiler := range []string{"clang++", "g++", "gcc -std=c++17"} {
		t.Run(compiler, func(t *testing.T) {
			testenv.Need(t, strings.Fields(compiler)[0])
			p := newProject(t, map[string]string{
				"a.cpp":      "int main() {}",
				"judge.yaml": "languages: {cpp: {compile: '" + compiler + " -Wall -Wextra -Werror {source} -o {binary}'}}",
			})
			program, err := p.tryBuild("a.cpp")
			p.check(err)
			defer program.Close()
			_, err = program.WarmSpec(t.Context(), testLimits)
			p.check(err)
		})
	}
}

func TestWhyAProgramCannotRunWarm(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3", "go")
	if !warm.ForCompiled {
		t.Skip("this system has no warm runner for Go")
	}
	p := newProject(t, map[string]string{
		"a.py":       "",
		"order.go":   "package main\nvar a = f()\nvar b = 1\nfunc f() int { return b }\nfunc main() {}",
		"clash.go":   "package main\nfunc judgeReset() {}\nfunc main() {}",
		"judge.yaml": "languages: {python: {run: 'python3 {source} extra'}}",
	})
	for name, want := range map[string]string{"a.py": "no place for a warm runner", "order.go": "may need b", "clash.go": "not be compiled"} {
		program, err := p.tryBuild(name)
		p.check(err)
		if _, err := program.WarmSpec(t.Context(), testLimits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
		program.Close()
	}
}
