package warm

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/testenv"
)

// longEnough is a timeout that no test means to reach.
const longEnough = time.Minute

const (
	pythonRunner = "python/judge_server.py"
	nodeRunner   = "node/server.cjs"
)

func requestFor(input string) Request {
	return Request{Input: blob.Of([]byte(input)), Timeout: longEnough}
}

// program is how to start a solution in a new process, and under its runner.
type program struct{ cold, warm []string }

func lookPath(t *testing.T, name string) string {
	t.Helper()
	testenv.Need(t, name)
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// tool runs a command in dir, and returns what it printed.
func tool(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(lookPath(t, name), args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
	return strings.TrimSpace(string(out))
}

// withRunner writes a solution and a runner into a new folder.
func withRunner(t *testing.T, runner, file, code string) string {
	files := map[string]string{file: code}
	for name, content := range Files(runner) {
		files[name] = string(content)
	}
	return testenv.Write(t, files)
}

func buildC(t *testing.T, code string, flags ...string) program {
	dir := withRunner(t, "native/judge_server.c", "a.c", code)
	tool(t, dir, "gcc", append([]string{"-w", "a.c", "judge_server.c", "-o", "a", "-lm"}, flags...)...)
	argv := []string{filepath.Join(dir, "a")}
	return program{cold: argv, warm: argv}
}

func buildScript(t *testing.T, interpreter, runner, code string) program {
	file := "a" + filepath.Ext(runner)
	dir := withRunner(t, runner, file, code)
	solution := filepath.Join(dir, file)
	warm := []string{interpreter, filepath.Join(dir, filepath.Base(runner)), solution}
	if runner == pythonRunner {
		unused := func(module string) bool { return !strings.Contains(code, module) }
		imports := slices.DeleteFunc([]string{"collections", "decimal", "random", "threading"}, unused)
		warm = append(warm, strings.Join(imports, ","))
	}
	return program{cold: []string{interpreter, solution}, warm: warm}
}

// findPython looks behind a launcher, which would be slow to start.
func findPython(t *testing.T, name string) string {
	return tool(t, ".", name, "-c", "import sys; print(sys.executable)")
}

func buildJava(t *testing.T, code string) program {
	dir := withRunner(t, "jvm/JudgeServer.java", "Main.java", code)
	tool(t, dir, "javac", "-J-XX:TieredStopAtLevel=1", "-nowarn", "-encoding", "UTF-8", "-d", "classes", "Main.java", "JudgeServer.java")
	// The runner must not find itself among the solution's classes.
	tool(t, dir, "sh", "-c", "mv classes/Judge* .")
	classes := filepath.Join(dir, "classes")
	java := []string{lookPath(t, "java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"}
	return program{
		cold: slices.Concat(java, []string{"-cp", classes, "Main"}),
		warm: slices.Concat(java, []string{"-cp", dir, "JudgeServer", classes, "Main"}),
	}
}

func specFor(argv []string) run.Spec {
	return run.Spec{Argv: argv, Env: os.Environ(), Limits: limit.Set{Time: longEnough, Memory: 512 * limit.MB, Output: limit.MB}}
}

func newServer(t *testing.T, spec run.Spec) *Server {
	t.Helper()
	s, err := New("", spec)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// result is what a run printed and how it ended.
type result struct {
	output string
	exit   int32
	signal int32
}

func resultOf(usage run.Usage, output blob.Blob) result {
	printed, _ := output.Loaded()
	return result{output: string(printed), exit: usage.Exit, signal: usage.Signal}
}

func wantWarm(t *testing.T, s *Server, input string, want result) {
	t.Helper()
	wantReply(t, s, requestFor(input), want)
}

func wantReply(t *testing.T, s *Server, request Request, want result) {
	t.Helper()
	usage, output, err := s.Run(t.Context(), request)
	if got := resultOf(usage, output); err != nil || got != want {
		input, _ := request.Input.Loaded()
		t.Errorf("on %q: got %+v, %v; want %+v", input, got, err, want)
	}
}

func wantUndecided(t *testing.T, s *Server, input string, timeout time.Duration) {
	t.Helper()
	request := requestFor(input)
	request.Timeout = timeout
	usage, _, err := s.Run(t.Context(), request)
	if !errors.Is(err, ErrUndecided) {
		t.Errorf("on %q: got %+v, %v", input, usage, err)
	}
}

// Each of these reads a number and prints it with a count of its runs, which must always be 1.
// On 1 it exits with 3, on 2 it sleeps, on 3 it prints too much, and on 6 it prints its two arguments.
const (
	counterC = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int runs, n;
int main(int argc, char **argv) {
    scanf("%d", &n);
    printf("%d %d\n", n, ++runs);
    if (n == 1) exit(3);
    if (n == 2) sleep(20);
    if (n == 3) printf("%2000000d", 0);
    if (n == 4) abort();
    if (n == 5) memset(malloc(20 << 20), 1, 20 << 20);
    if (n == 6) printf("%d %s|%s\n", argc - 1, argv[1], argv[2]);
    return 0;
}`
	counterPython = `import sys, time
sys.runs = getattr(sys, "runs", 0) + 1
n = int(input())
print(n, sys.runs)
if n == 1: sys.exit(3)
if n == 2: time.sleep(20)
if n == 3: print("0" * 2000000)
if n == 6: print(len(sys.argv) - 1, "|".join(sys.argv[1:]))`
	counterNode = `globalThis.runs = (globalThis.runs ?? 0) + 1;
const n = Number(require("fs").readFileSync(0, "utf8"));
console.log(n + " " + runs);
if (n === 1) process.exit(3);
if (n === 2) setTimeout(() => {}, 20000);
if (n === 3) console.log("0".repeat(2000000));
if (n === 6) console.log(process.argv.length - 2 + " " + process.argv.slice(2).join("|"));`
	counterJava = `public class Main {
    static int runs;
    public static void main(String[] args) throws Exception {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(n + " " + ++runs);
        if (n == 1) System.exit(3);
        if (n == 2) Thread.sleep(20000);
        if (n == 3) System.out.println(new char[2000000]);
        if (n == 6) System.out.println(args.length + " " + String.join("|", args));
    }
}`
)

func TestEachRunnerSpeaksTheProtocol(t *testing.T) {
	t.Parallel()
	for name, build := range map[string]func(*testing.T) program{
		"c": func(t *testing.T) program { return buildC(t, counterC) },
		"python": func(t *testing.T) program {
			return buildScript(t, findPython(t, "python3"), pythonRunner, counterPython)
		},
		"pypy": func(t *testing.T) program { return buildScript(t, findPython(t, "pypy3"), pythonRunner, counterPython) },
		"node": func(t *testing.T) program { return buildScript(t, lookPath(t, "node"), nodeRunner, counterNode) },
		"java": func(t *testing.T) program { return buildJava(t, counterJava) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newServer(t, specFor(build(t).warm))
			wantWarm(t, s, "123456\n", result{output: "123456 1\n"})
			first := s.process
			wantWarm(t, s, "1\n", result{output: "1 1\n", exit: 3})
			wantWarm(t, s, "0\n", result{output: "0 1\n"})
			if s.process != first {
				t.Error("the runner was started again")
			}
			for _, args := range [][]string{{"a", "b c"}, {"", "longer than before"}} {
				request := requestFor("6\n")
				request.Args = args
				wantReply(t, s, request, result{output: "6 1\n2 " + strings.Join(args, "|") + "\n"})
			}
			if s.letter == pleaseFork {
				t.Error("the runner fell back to forking")
			}
			wantUndecided(t, s, "2\n", 50*time.Millisecond)
			wantWarm(t, s, "9\n", result{output: "9 1\n"})
			wantUndecided(t, s, "3\n", longEnough)
		})
	}
}

func TestWarmPythonChangesItsHashSeed(t *testing.T) {
	t.Parallel()
	spec := specFor(buildScript(t, findPython(t, "python3"), pythonRunner, `print(hash("a"))`).warm)
	spec.Env = nil // The test's own may fix the seed.
	s := newServer(t, spec)
	hashes := map[string]bool{}
	for range 100 {
		usage, output, err := s.Run(t.Context(), requestFor(""))
		if err != nil {
			t.Fatal(err)
		}
		hashes[resultOf(usage, output).output] = true
	}
	if len(hashes) != 3 {
		t.Errorf("100 runs had %d seeds", len(hashes))
	}
}

func TestAJavaThreadsDeathCountsOnlyWhereThreadsAreStrict(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	p := buildJava(t, `public class Main { public static void main(String[] a) {
		System.out.print("a");
		new Thread(() -> System.exit(0 / new java.util.Scanner(System.in).nextInt())).start();
	} }`)
	spec := specFor(p.warm)
	wantWarm(t, newServer(t, spec), "0", result{output: "a"})
	strict := newServer(t, WithErrors(spec))
	wantWarm(t, strict, "0", result{output: "a", exit: 1})
	wantWarm(t, strict, "1", result{output: "a"})
}

func TestASignalIsReportedAndMuchMemoryIsUndecided(t *testing.T) {
	t.Parallel()
	spec := specFor(buildC(t, counterC).warm)
	spec.Limits.Memory = 32 * limit.MB
	s := newServer(t, spec)
	const sigabrt = 6
	wantWarm(t, s, "4\n", result{signal: sigabrt})
	wantUndecided(t, s, "5\n", longEnough)
	wantWarm(t, s, "0\n", result{output: "0 1\n"})
}

func TestACancelledRunGivesNoAnswer(t *testing.T) {
	t.Parallel()
	s := newServer(t, specFor(buildC(t, counterC).warm))
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if usage, _, err := s.Run(ctx, requestFor("2\n")); err == nil {
		t.Errorf("got %+v", usage)
	}
	wantWarm(t, s, "0\n", result{output: "0 1\n"})
}

func TestARunnerThatDoesNotStartIsAnError(t *testing.T) {
	t.Parallel()
	s := newServer(t, specFor([]string{lookPath(t, "true")}))
	_, _, err := s.Run(t.Context(), requestFor(""))
	if err == nil || errors.Is(err, ErrUndecided) {
		t.Errorf("got the error %v", err)
	}
}
