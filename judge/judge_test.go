package judge_test

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/judge/judge/internal/testenv"
	"github.com/judge/judge/judge"
)

// Programs that were written against the first release may compare these with ==.
var _ = map[judge.Options]map[judge.Result]bool{}

func TestMain(m *testing.M) {
	os.Setenv("JUDGE_CACHE_DIR", testenv.CacheDir())
	m.Run()
}

func halving(t *testing.T) string {
	t.Parallel()
	testenv.Need(t, "python3")
	return testenv.Write(t, map[string]string{
		"near.py":    "print(int(input()) / 2 + 1e-9)",
		"divides.py": "n = int(input())\nprint(n / 2 if n < 3 else n // 0)",
		"ref.py":     "print(int(input()) / 2)",
		"one.py":     "print(1)",
		"three.py":   "print(3)",
	})
}

func TestEveryPathStartsFromDir(t *testing.T) {
	testenv.SkipEveryday(t)
	generators := "one.py" + string(filepath.ListSeparator) + "three.py"
	opt := judge.Options{Dir: halving(t), Reference: "ref.py", Generators: generators, Checker: "float:1e-6"}
	near, err := judge.Stress(t.Context(), "near.py", 1, 4, opt)
	if err != nil || near.Verdict != judge.AC || near.Compared != 4 || !near.OnlySmallInputs {
		t.Errorf("got %+v, %v", near, err)
	}

	opt.Checker = ""
	exact, err := judge.Stress(t.Context(), "near.py", 1, 4, opt)
	if err != nil || exact.Verdict != judge.WA {
		t.Errorf("with no tolerance: %+v, %v", exact, err)
	}
}

func TestAResultSaysThatNothingWasCompared(t *testing.T) {
	got, err := judge.Test(t.Context(), "one.py", judge.Options{Dir: halving(t), InputFormat: "N in 1..9"})
	if err != nil {
		t.Fatal(err)
	}
	anyCompared := slices.ContainsFunc(got.Cases, func(c judge.Case) bool { return c.Compared })
	if got.Verdict != judge.AC || got.Compared != 0 || len(got.Cases) != got.Runs || anyCompared {
		t.Errorf("got %+v", got)
	}
	if len(got.Notes) != 1 || !strings.Contains(got.Notes[0], "not compared") {
		t.Errorf("the notes are %q", got.Notes)
	}
}

func TestADeadlineIsReportedAsOne(t *testing.T) {
	opt := judge.Options{Dir: halving(t), Reference: "ref.py", InputFormat: "N in 1..9"}
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if _, err := judge.Test(ctx, "near.py", opt); !errors.Is(err, context.DeadlineExceeded) || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAFailureComesWithItsCause(t *testing.T) {
	opt := judge.Options{Dir: halving(t), Reference: "ref.py", InputFormat: "N in 1..9"}
	got, err := judge.Test(t.Context(), "divides.py", opt)
	if err != nil || got.Verdict != judge.RE || got.Counterexample.Input != "3\n" {
		t.Fatalf("got %+v, %v", got, err)
	}
	if d := got.Diagnosis; d == nil || d.Reason != "division-by-zero" || d.Line != 2 {
		t.Errorf("the diagnosis is %+v", d)
	}
}

func TestMessagesAreValidText(t *testing.T) {
	testenv.Need(t, "gcc")
	dir := testenv.Write(t, map[string]string{"a.c": "int main() { return x; } // r\xe9sum\xe9\n", "1.in": "1\n", "1.out": "1\n"})
	got, err := judge.Test(t.Context(), "a.c", judge.Options{Dir: dir})
	if err != nil || got.Verdict != judge.CE || !utf8.ValidString(got.CompileOutput) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheLargestLimitsBlameNobody(t *testing.T) {
	testenv.SkipEveryday(t)
	testenv.Need(t, "javac")
	const code = "class Main { public static void main(String[] a) { System.out.println(1); } }"
	dir := testenv.Write(t, map[string]string{"Main.java": code, "1.in": "1\n", "1.out": "1\n"})
	got, err := judge.Test(t.Context(), "Main.java", judge.Options{Dir: dir, TimeLimit: math.MaxInt64, MemoryLimit: math.MaxInt64})
	if err != nil || got.Verdict != judge.AC {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnErrorHoldsItsCauseAndItsHint(t *testing.T) {
	opt := judge.Options{Dir: halving(t)}
	if _, err := judge.Test(t.Context(), "gone.py", opt); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
	if _, err := judge.Test(t.Context(), "one.py", judge.Options{Dir: "gone"}); err == nil || !strings.Contains(err.Error(), "no folder") {
		t.Errorf("got %v", err)
	}
	if _, err := judge.Test(t.Context(), "one.py", opt); err == nil || !strings.Contains(err.Error(), "\nhint: add -p") {
		t.Errorf("got %v", err)
	}
}

func TestANamedHelperKeepsTheHostsInitFromRunningAgain(t *testing.T) {
	testenv.SkipEveryday(t)
	dir := halving(t)
	build := exec.Command("go", "build", "-o", dir, "../cmd/judge", "./testdata/host")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	starts := func(helper string) int {
		log := filepath.Join(dir, "starts.log")
		_ = os.Remove(log)
		host := exec.Command(filepath.Join(dir, "host"), helper)
		host.Dir = dir
		if out, err := host.CombinedOutput(); string(out) != "AC\n" {
			t.Fatalf("%v\n%s", err, out)
		}
		lines, _ := os.ReadFile(log)
		return strings.Count(string(lines), "\n")
	}
	if got := starts("./judge"); got != 1 {
		t.Errorf("with a named helper, init ran %d times", got)
	}
	if got := starts(""); got < 2 && runtime.GOOS != "windows" { // which needs no helper
		t.Errorf("as its own helper, init ran %d times, so this test shows nothing", got)
	}

	_, err := judge.Test(t.Context(), "one.py", judge.Options{Dir: dir, InputFormat: "N in 1..9", Helper: "./none"})
	if err == nil || !strings.Contains(err.Error(), "the helper") {
		t.Errorf("a missing helper gives %v", err)
	}
}
