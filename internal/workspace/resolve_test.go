package workspace

import (
	"errors"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

func open(t testing.TB, files map[string]string) *Workspace {
	files["judge.yaml"] = "collections: [archive]\n"
	for id, title := range map[string]string{"1753": "최단경로", "2024": "선분 덮기", "1225": "이상한 곱셈", "14500": "shadowed"} {
		files["archive/"+id+"/metadata.yaml"] = "title: " + title + "\n"
	}
	files["problems/pair-sum/problem.yaml"], files["problems/sum/problem.yaml"] = "title: Two that add up\n", ""
	files["cases/boj3085.yaml"], files["cases/03085.yaml"] = "", ""
	files["problems/cf1234a/problem.yaml"] = ""
	t.Chdir(testenv.Write(t, files))
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	w, err := Open(Options{})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestWhichProblem(t *testing.T) {
	// The problem's name, or ! and part of the error.
	want := map[string]string{
		"14500.cpp": "14500 Tetromino", "BOJ_14500_x.java": "14500", "boj14500.py": "14500", "03085.py": "3085 Candy game", "1753.py": "1753 최단경로",
		"2024-03-15_3085.py": "3085", "20240315_3085.py": "3085", "0315_3085.py": "3085", "a [1] (2) #3085.cc": "3085",
		"백준/Silver/3085.\u2005사탕\u2005게임/사탕\u2005게임.py": "3085", "30\u200b85.py": "3085",
		"3085/2.cpp": "3085", "14500/3085/main.cpp": "3085", "2024/14500/20240101.cpp": "14500",
		"사탕게임 (1).cc": "3085", "\u1109\u1161\u1110\u1161\u11bc 게임/a.py": "3085", "CandyGame2.java": "3085", "two_that_add_up.py": "pair-sum",
		"pair-sum_wa.py": "pair-sum", "PairSum.java": "pair-sum", "sum.py": "sum", "cf1234a.cpp": "cf1234a", "problems/sum/try.py": "sum",
		"2024. 선분 덮기/main.py": "2024", "comment.py": "3085", "url.py": "14500", "archive/1753/correct_3085.cpp": "1753",
		"3085/beside/main.py": "", "14500/14503.cpp": "!14503 is no known problem", "14500/14503. 로봇/main.cpp": "!cannot tell", "3085/0315_try/main.cpp": "3085", "bomboni.c": "3085", "boj3085.py": "3085 Candy game",
		"14500_3085.cpp": "!-p 14500 or -p 3085", "2024/main.py": "!did you mean -p 2024?", "1225/main.py": "!did you mean -p 1225?",
		"최단경로.py": "!did you mean -p 1753?", "summer.py": "!cannot tell",
	}
	files := map[string]string{"3085/beside/test/1.in": "1\n", "3085/beside/test/1.out": "1\n"}
	for name := range want {
		files[name] = ""
	}
	files["comment.py"], files["url.py"] = "# judge: problem=3085\n", "# https://www.acmicpc.net/problem/14500\n"
	w := open(t, files)
	for name, want := range want {
		task, err := w.Task(name, true)
		if message, fails := strings.CutPrefix(want, "!"); fails {
			if !errors.Is(err, ErrNoProblem) || !strings.Contains(err.Error(), message) {
				t.Errorf("%s: got %v, want %s", name, err, message)
			}
		} else if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if task.Problem.ID != want && task.Problem.Name() != want {
			t.Errorf("%s solves %q, want %q", name, task.Problem.Name(), want)
		}
	}
}

func TestAllowances(t *testing.T) {
	want := map[string][2]int64{"cpp": {1000, 128}, "py": {5000, 288}, "java": {3000, 272}, "kt": {3000, 272}, "go": {3000, 640}, "rs": {1000, 144}, "js": {5000, 256}}
	files := map[string]string{}
	for ext := range want {
		files["3085."+ext] = ""
	}
	w := open(t, files)
	for ext, want := range want {
		task, err := w.Task("3085."+ext, true)
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]int64{task.Limits.Time.Milliseconds(), int64(task.Limits.Memory >> 20)}; got != want {
			t.Errorf("%s gets %v ms and MB, want %v", ext, got, want)
		}
	}
	w.TimeScale, w.opt.Limits.Memory = 2, 64<<20
	if task, _ := w.Task("3085.py", true); task.Limits.Time != 10e9 || task.Limits.Memory != 64<<20 {
		t.Errorf("a flag is final and the scale applies to the rest, but got %+v", task.Limits)
	}
}

func FuzzNames(f *testing.F) {
	f.Add("BOJ_03085 2024-01-02 사탕게임")
	f.Add("../../etc/con; rm -rf $HOME")
	w, err := Open(Options{})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, name string) {
		w.idsIn(name[:min(len(name), 200)])
		for _, id := range []string{slug(name), slug(idFromURL(name))} {
			if id != "" && (CheckID(id) != nil || strings.ContainsAny(id, " .;$'`")) {
				t.Fatalf("%q becomes the id %q", name, id)
			}
		}
	})
}
