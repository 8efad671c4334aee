package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/testenv"
)

func TestAProblemThatIsSentAgainNamesWhatItKeeps(t *testing.T) {
	w := open(t, Options{Dir: t.TempDir()})
	for i, sent := range []struct {
		time        time.Duration
		input, note string
	}{
		{time.Second, "1\n", ""},
		{time.Second, "1\n", ""},
		{3 * time.Second, "1\n", "the limits are now 3 s and 256 MB"},
		{time.Second, "2\n", `case "sample-1" is not among the new ones`},
	} {
		done, err := w.Receive(&casefile.Set{
			Title:  "A. Tiles",
			URL:    "https://codeforces.com/contest/9001/problem/A",
			Limits: limit.Set{Time: sent.time, Memory: 256 * limit.MB},
			Cases:  []problem.Case{{Name: "sample-1", Kind: problem.Written, Input: blob.Of([]byte(sent.input))}},
		})
		if err != nil {
			t.Fatal(err)
		}
		notes := strings.Join(done.Notes, "\n")
		if !strings.Contains(notes, sent.note) || sent.note == "" && notes != "" {
			t.Errorf("sending %d: the notes are %q, want %q", i+1, notes, sent.note)
		}
	}
}

func TestAReceivedProblemNamesWhatItsOlderFileLacks(t *testing.T) {
	const url = "https://codeforces.com/contest/9001/problem/A"
	lacking := "url: " + config.Quote(url) + "; io: {input: a.in, output: a.out}; interactive: true"
	for content, want := range map[string]string{
		"title: Mine\n": lacking,
		strings.ReplaceAll(lacking, "; ", "\n") + "\n": "",
	} {
		w := open(t, Options{Dir: testenv.Write(t, files{"problems/cf9001a/problem.yaml": content})})
		done, err := w.Receive(&casefile.Set{Title: "A. Tiles", URL: url, IO: problem.IO{Input: "a.in", Output: "a.out"}, Interactive: true})
		if err != nil {
			t.Fatal(err)
		}
		if _, got, _ := strings.Cut(strings.Join(done.Notes, "\n"), "until you give it: "); got != want {
			t.Errorf("%q lacks %q, want %q", content, got, want)
		}
	}
}

func TestAReceivedProblemIsNotJoinedToANamesakeInSilence(t *testing.T) {
	dir := testenv.Write(t, files{
		"class/hello.py": "", "class/1.in": "Kim\n", "class/1.out": "Hello, Kim\n",
		"class2/greet.py": "", "class2/1.in": "1\n", "class2/1.out": "2\n",
		"cases/1000.yaml": "cases: [{input: '3', output: '4'}]", "kattis/hello.py": "", "cited/hello.py": "# https://open.kattis.com/problems/hello",
		"club/hello.py": "", "club/1.in": "5\n", "club/1.out": "6\n",
		"cited/2048.py": "# https://www.acmicpc.net/problem/2048",
	})
	for _, source := range []string{"class/hello.py", "class2/greet.py"} {
		if _, err := open(t, Options{Dir: dir}).Import(source); err != nil {
			t.Fatal(err)
		}
	}
	sample := problem.Case{Name: "sample-1", Kind: problem.Written, Input: blob.Of([]byte("1\n")), Answer: new(blob.Of([]byte("2\n")))}
	for _, sent := range []struct{ url, id, note string }{
		{"https://open.kattis.com/problems/hello", "hello-2", "hello was saved for other samples"},
		{"https://open.kattis.com/problems/hello", "hello-2", "hello was saved for other samples"},
		{"https://open.kattis.com/problems/greet", "greet", ""},
		{"https://www.acmicpc.net/problem/1000", "1000", "1000 already had 1 other case"},
		{"https://open.kattis.com/problems/2048", "2048", ""},
		{"https://www.acmicpc.net/problem/2048", "2048-2", "the id of another problem, so this problem is 2048-2"},
		{"https://codeforces.com/contest/4/problem/A", "cf4a", ""},
		{"https://codeforces.ru/contest/4/problem/A", "cf4a", ""},
		{"https://boj.kr/2048", "2048-2", "so this problem is 2048-2"},
	} {
		done, err := open(t, Options{Dir: dir}).Receive(&casefile.Set{Title: "Title", URL: sent.url, Cases: []problem.Case{sample}})
		if err != nil {
			t.Fatal(err)
		}
		notes := strings.Join(done.Notes, "\n")
		if done.ID != sent.id || !strings.Contains(notes, sent.note) || sent.note == "" && notes != "" {
			t.Errorf("%s is %s, with the notes %q", sent.url, done.ID, notes)
		}
	}
	if _, err := open(t, Options{Dir: dir}).Task("kattis/hello.py", true); !errors.Is(err, ErrNoProblem) {
		t.Errorf("a third source of that name may solve either, but got %v", err)
	}
	if task, err := open(t, Options{Dir: dir}).Task("cited/hello.py", true); err != nil || task.Problem.ID != "hello-2" {
		t.Errorf("a source with the URL: %+v, %v", task, err)
	}
	if task, err := open(t, Options{Dir: dir}).Task("cited/2048.py", true); err != nil || task.Problem.ID != "2048-2" {
		t.Errorf("a source with the URL on the second site: %+v, %v", task, err)
	}
	inFolder := filepath.Join(dir, "problems", "2048", "sol.py")
	if err := os.Rename(filepath.Join(dir, "cited", "2048.py"), inFolder); err != nil {
		t.Fatal(err)
	}
	if task, err := open(t, Options{Dir: dir}).Task(inFolder, true); err != nil || task.Problem.ID != "2048" {
		t.Errorf("a source in the first one's folder: %+v, %v", task, err)
	}
	if done, err := open(t, Options{Dir: dir}).Import("club/hello.py"); err != nil || done.ID != "hello-3" {
		t.Errorf("a third problem of that name: %+v, %v", done, err)
	}
}

func TestOneSitesNumberAndItsCasesServeNoOtherSite(t *testing.T) {
	dir := testenv.Write(t, files{"boj/2048.py": "", "cses/2048.py": "", "cses/1.in": "5\n", "cses/1.out": "6\n"})
	sample := problem.Case{Name: "sample-1", Kind: problem.Written, Input: blob.Of([]byte("1\n"))}
	sent := &casefile.Set{Title: "2048", URL: "https://open.kattis.com/problems/2048", Cases: []problem.Case{sample}}
	if _, err := open(t, Options{Dir: dir}).Receive(sent); err != nil {
		t.Fatal(err)
	}
	if task, err := open(t, Options{Dir: dir}).Task("boj/2048.py", true); !errors.Is(err, ErrNoProblem) {
		t.Errorf("got %+v, %v", task, err)
	}
	if task, err := open(t, Options{Dir: dir}).Task("cses/2048.py", true); err != nil || len(task.Problem.Cases) != 1 {
		t.Errorf("a source with a sample of its own: %+v, %v", task, err)
	}
}
