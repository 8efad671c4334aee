package workspace

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/testenv"
)

const halvingPage = `A. Halves
time limit per test
3 seconds
memory limit per test
64 megabytes

Cut a rope in two equal parts.

Input
The only line contains one integer n (1 ≤ n ≤ 100).

Output
Print the length of one part. Your answer is accepted if its absolute or relative error does not exceed 10^-4.

Examples
Input
3
Output
1.5
`

func taskIn(t *testing.T, opt Options, file string) (*Workspace, *engine.Task) {
	t.Helper()
	w := open(t, opt)
	task, err := w.Task(file, true)
	if err != nil {
		t.Fatal(err)
	}
	return w, task
}

func TestAStatementGivesSamplesLimitsAndTheComparison(t *testing.T) {
	requests := 0
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests++
		_, _ = w.Write([]byte(halvingPage))
	}))
	defer site.Close()
	dir := testenv.Write(t, map[string]string{
		"a.c":                          "",
		"page.txt":                     halvingPage,
		"problems/halves/problem.yaml": "statement: ../../page.txt\n",
	})
	for _, opt := range []Options{
		{Statement: "page.txt"},
		{Statement: PastedStatement, Pasted: []byte(halvingPage)},
		{Statement: site.URL},
		{Problem: "halves"},
	} {
		opt.Dir = dir
		w, task := taskIn(t, opt, "a.c")
		p := task.Problem
		if len(p.Cases) != 1 || task.Limits.Time != 3*time.Second || p.Compare.Name() != "float:0.0001" {
			t.Errorf("%q gives %d cases, %v and %+v", opt.Statement, len(p.Cases), task.Limits, p.Compare)
		}
		w.RememberSearch(task, nil)
	}
	if requests != 1 {
		t.Errorf("the site got %d requests", requests)
	}
}

func TestAProblemsOwnSettingsOverrideItsStatement(t *testing.T) {
	dir := testenv.Write(t, map[string]string{
		"a.c":                     "",
		"problems/a/page.txt":     strings.Replace(halvingPage, "Print the", "If there are several answers, print any. Print the", 1),
		"problems/a/problem.yaml": "statement: page.txt\nlimits: {time: 1s}\nchecker: exact\n",
	})
	_, task := taskIn(t, Options{Dir: dir}, "a.c")
	if p := task.Problem; task.Limits.Time != time.Second || p.Compare.Name() != "exact" || p.SeveralAnswers {
		t.Errorf("got %v and %+v", task.Limits, p)
	}
}

func TestOnlyBaekjoonHubsReadmeIsTakenUnasked(t *testing.T) {
	const saved = "# [Bronze V] 두 배 - 99999\n\n[문제 링크](https://www.acmicpc.net/problem/99999)\n\n" +
		"### 문제 설명\n\n<p>수를 두 배로 만든다.</p>\n\n### 입력\n\n<p>첫째 줄에 N이 주어진다. (1 ≤ N ≤ 9)</p>\n\n### 출력\n\n<p>2N을 출력한다.</p>\n"
	for readme, taken := range map[string]bool{saved: true, halvingPage: false} {
		dir := testenv.Write(t, map[string]string{"a.c": "", "a.in": "1\n", "a.out": "2\n", "README.md": readme})
		if _, task := taskIn(t, Options{Dir: dir}, "a.c"); (task.Problem.Statement != nil) != taken {
			t.Errorf("taken is %v for\n%s", !taken, readme)
		}
	}
}

func TestAcceptingAFormatOnlyAddsToAPersonsFile(t *testing.T) {
	const written = "# mine\r\ntitle: Halves\r\nreference: own.py"
	dir := testenv.Write(t, map[string]string{"a.c": "", "other.py": "", "problems/a/own.py": "", "problems/a/problem.yaml": written})
	w, task := taskIn(t, Options{Dir: dir, Reference: "other.py", Checker: "tokens"}, "a.c")
	if _, err := w.AcceptFormat(task, problem.Guess{Format: "N in 1..9 # from the samples\n"}); err != nil {
		t.Fatal(err)
	}

	if now := testenv.Read(t, filepath.Join(dir, "problems", "a", "problem.yaml")); !strings.HasPrefix(now, written+"\r\n") {
		t.Errorf("the file is now\n%q", now)
	}
	_, task = taskIn(t, Options{Dir: dir}, "a.c")
	if p := task.Problem; !p.HasFormat() || filepath.Base(p.Reference.Path) != "own.py" || p.Compare.Name() != "tokens" {
		t.Errorf("got %+v", p)
	}
}

func accept(t *testing.T, opt Options, source string) string {
	t.Helper()
	w, task := taskIn(t, opt, source)
	file, err := w.AcceptFormat(task, problem.Guess{Format: "N in 1..9\n", Assumptions: []string{"N is small."}})
	if err != nil {
		t.Fatal(err)
	}
	return filepath.ToSlash(file)
}

func TestAnAcceptedFormatKeepsItsAssumptionsAndItsComparison(t *testing.T) {
	dir := testenv.Write(t, files{"a.c": "", "a.in": "1\n", "a.out": "2\n"})
	file := accept(t, Options{Dir: dir}, "a.c")
	_, task := taskIn(t, Options{Dir: dir}, "a.c")
	saved := testenv.Read(t, filepath.Join(dir, file))
	if task.Problem.Compare.Name() != "tokens" || !strings.Contains(saved, "# assumed: N is small.") {
		t.Errorf("the file is\n%s", saved)
	}
}

func TestAnAcceptedFormatServesOnlyItsOwnSource(t *testing.T) {
	dir := testenv.Write(t, files{
		"first/a.c": "", "first/a.in": "1\n", "first/a.out": "2\n",
		"second/a.c": "", "second/a.in": "1\n", "second/a.out": "3\n",
		"bare/a.c": "",
	})
	opt := Options{Dir: dir}
	accept(t, opt, "first/a.c")
	if _, task := taskIn(t, opt, "second/a.c"); task.Problem.ID != "" || !strings.Contains(task.Problem.Notes[0], "-p a") {
		t.Errorf("another contest's a.c got %+v", task.Problem)
	}
	if _, err := open(t, opt).Task("bare/a.c", true); !errors.Is(err, ErrNoProblem) {
		t.Errorf("an a.c with no samples got %v", err)
	}

	if file := accept(t, opt, "second/a.c"); file != "problems/a-2/problem.yaml" {
		t.Errorf("the second was saved in %s", file)
	}
	for source, want := range map[string]string{"first/a.c": "a", "second/a.c": "a-2"} {
		if _, task := taskIn(t, opt, source); task.Problem.ID != want {
			t.Errorf("%s solves %q", source, task.Problem.ID)
		}
	}
}

func TestAnotherStatementMeansAnotherProblem(t *testing.T) {
	other := strings.NewReplacer("Halves", "Thirds", "1.5", "1").Replace(halvingPage)
	dir := testenv.Write(t, files{"a.c": "", "halves.txt": halvingPage, "thirds.txt": other})
	w, task := taskIn(t, Options{Dir: dir, Statement: "halves.txt"}, "a.c")
	failure := &engine.Failure{Input: blob.Of([]byte("8\n")), Expected: new(blob.Of([]byte("4\n")))}
	if _, err := w.SaveFound(task, failure); err != nil {
		t.Fatal(err)
	}
	accept(t, Options{Dir: dir, Statement: "halves.txt"}, "a.c")
	if err := os.WriteFile(filepath.Join(dir, "a.c"), []byte("// thirds"), 0o666); err != nil {
		t.Fatal(err)
	}

	w, task = taskIn(t, Options{Dir: dir, Statement: "thirds.txt"}, "a.c")
	if p := task.Problem; p.HasFormat() || slices.ContainsFunc(p.Cases, isFound) {
		t.Errorf("the earlier problem's format or case is still there: %+v", p)
	}
	w.RememberSearch(task, nil)
	task, err := (&Judge{Workspace: open(t, Options{Dir: dir})}).CompleteTask(t.Context(), "a.c")
	if err != nil || task.Problem.Title != "Thirds" {
		t.Errorf("the next search got %+v, %v", task, err)
	}
}

func TestARefusedSaveLeavesNoFile(t *testing.T) {
	dir := testenv.Write(t, files{"a.c": "", "problems/a/problem.yaml": "input_format: N in 1..9\n"})
	w, task := taskIn(t, Options{Dir: dir, Statement: PastedStatement, Pasted: []byte(halvingPage)}, "a.c")
	_, err := w.AcceptFormat(task, problem.Guess{Format: "N in 1..5\n"})
	if names := disk.Names(filepath.Join(dir, "problems", "a")); err == nil || len(names) != 1 {
		t.Errorf("got %v, and the files %v", err, names)
	}
}

func TestAnInterruptEndsTheRequestForAStatement(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		interrupt()
		<-r.Context().Done()
	}))
	defer site.Close()
	w := open(t, Options{Dir: testenv.Write(t, files{"a.c": ""}), Statement: site.URL, Context: ctx})
	if _, err := w.Task("a.c", true); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWhichFilesAreNamedForASolution(t *testing.T) {
	names := map[string]bool{
		"a_brute": true, "a__Good": true, "a-naive": true, "brute_a": true, "a.slow": true,
		"a": false, "abrute": false, "ab_brute": false, "a_wrong": false, "a__Generator": false, "brute": false,
	}
	for name, want := range names {
		if isNamedFor(name, "a") != want {
			t.Errorf("%s: got %v", name, !want)
		}
	}
}
