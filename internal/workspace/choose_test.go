package workspace

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/testenv"
)

// openCatalog opens a workspace with problems of every origin, and an empty source for each key of sources.
func openCatalog(t *testing.T, sources map[string]string) *Workspace {
	all := files{}
	for name := range sources {
		all[name] = ""
	}
	all["judge.yaml"] = "collections: [archive]\n"
	for id, title := range map[string]string{"1753": "최단경로", "2024": "선분 덮기", "1225": "이상한 곱셈", "14500": "shadowed"} {
		all["archive/"+id+"/metadata.yaml"] = "title: " + title + "\n"
	}
	all["problems/pair-sum/problem.yaml"] = "title: Two that add up\n"
	for _, name := range []string{"problems/sum/problem.yaml", "problems/cf1234a/problem.yaml", "cases/boj3085.yaml", "cases/03085.yaml"} {
		all[name] = ""
	}
	all["3085/beside/test/1.in"] = "1\n"
	all["3085/beside/test/1.out"] = "1\n"
	all["comment.py"] = "# judge: problem=3085\n"
	all["url.py"] = "# https://www.acmicpc.net/problem/14500\n"
	return open(t, Options{Dir: testenv.Write(t, all)})
}

func TestWhichProblem(t *testing.T) {
	want := map[string]string{
		"14500.cpp": "14500 Tetromino", "BOJ_14500_x.java": "14500", "boj14500.py": "14500", "03085.py": "3085 Candy game",
		"1753.py": "1753 최단경로", "boj3085.py": "3085 Candy game",
		"2024-03-15_3085.py": "3085", "20240315_3085.py": "3085", "0315_3085.py": "3085", "a [1] (2) #3085.cc": "3085",
		"백준/Silver/3085.\u2005사탕\u2005게임/사탕\u2005게임.py": "3085", "30\u200b85.py": "3085",
		"3085/2.cpp": "3085", "14500/3085/main.cpp": "3085", "2024/14500/20240101.cpp": "14500", "3085/0315_try/main.cpp": "3085",
		"사탕게임 (1).cc": "3085", "\u1109\u1161\u1110\u1161\u11bc 게임/a.py": "3085", "CandyGame2.java": "3085", "bomboni.c": "3085",
		"two_that_add_up.py": "pair-sum", "pair-sum_wa.py": "pair-sum", "PairSum.java": "pair-sum",
		"sum.py": "sum", "cf1234a.cpp": "cf1234a", "problems/sum/try.py": "sum",
		"2024. 선분 덮기/main.py": "2024", "comment.py": "3085", "url.py": "14500", "archive/1753/correct_3085.cpp": "1753",
		"3085/beside/main.py": "",
	}
	w := openCatalog(t, want)
	for name, want := range want {
		task, err := w.Task(name, true)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if task.Problem.ID != want && task.Problem.Name() != want {
			t.Errorf("%s solves %q, want %q", name, task.Problem.Name(), want)
		}
	}
}

func TestNoProblem(t *testing.T) {
	want := map[string]string{
		"14500/14503.cpp":          "14503 is no known problem",
		"14500/14503. 로봇/main.cpp": "cannot tell",
		"14500_3085.cpp":           "-p 14500 or -p 3085",
		"2024/main.py":             "did you mean -p 2024?",
		"1225/main.py":             "did you mean -p 1225?",
		"최단경로.py":                  "did you mean -p 1753?",
		"summer.py":                "add -p ID",
	}
	w := openCatalog(t, want)
	for name, want := range want {
		_, err := w.Task(name, true)
		if !errors.Is(err, ErrNoProblem) || !strings.Contains(hint.Text(err), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
		if task, err := w.Task(name, false); err != nil || !task.DefaultLimits {
			t.Errorf("%s cannot be run without a problem: %v", name, err)
		}
	}
}

func TestAllowances(t *testing.T) {
	want := map[string]string{
		"3085.cpp": "1s 128 MB", "3085.py": "5s 288 MB", "3085.java": "3s 272 MB", "3085.kt": "3s 272 MB",
		"3085.go": "3s 640 MB", "3085.rs": "1s 144 MB", "3085.js": "5s 256 MB",
	}
	w := openCatalog(t, want)
	for name, want := range want {
		task, err := w.Task(name, true)
		if err != nil {
			t.Fatal(err)
		}
		if got := task.Limits.Time.String() + " " + task.Limits.Memory.String(); got != want {
			t.Errorf("%s gets %s, want %s", name, got, want)
		}
	}
	w.TimeScale = 2
	w.opt.Limits.Memory = 64 * limit.MB
	if task, _ := w.Task("3085.py", true); task.Limits.Time != 10*time.Second || task.Limits.Memory != 64*limit.MB {
		t.Errorf("a flag is final and the scale applies to the rest, but got %+v", task.Limits)
	}
}

func FuzzNames(f *testing.F) {
	f.Add("BOJ_03085 2024-01-02 사탕게임")
	f.Add("../../etc/con; rm -rf $HOME")
	w, err := Open(Options{Dir: f.TempDir()})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, name string) {
		w.idsIn(name[:min(len(name), 200)])
		for _, id := range []string{slug(name), w.siteID(name, name)} {
			if id != "" && (CheckID(id) != nil || strings.ContainsAny(id, " .;$'`")) {
				t.Fatalf("%q becomes the id %q", name, id)
			}
		}
	})
}

func TestAClueThatIsMetByChanceOnlySuggestsItsProblem(t *testing.T) {
	const suggested = "only suggested"
	sources := []struct{ name, text, id, how string }{
		{"cf2178/B.py", "", "2178", suggested},
		{"cf2178b.py", "", "2178", suggested},
		{"2178A.py", "", "2178", suggested},
		{"2178/B.py", "", "2178", suggested},
		{"boj/LeetCode/easy/2178.py", "", "2178", suggested},
		{"cses/2178.py", "", "2178", suggested},
		{"cited/2178.py", "# https://cses.fi/problemset/task/2178", "2178", suggested},
		{"숨바꼭질3.py", "", "1697", suggested},
		{"숨바꼭질 (2)/main.py", "", "1697", suggested},
		{"cited/숨바꼭질.py", "# https://www.acmicpc.net/problem/13549", "1697", suggested},
		{"two_sets_ii.py", "", "two-sets", suggested},
		{"1697/2178A.py", "", "2178", suggested},
		{"숨바꼭질/미로탐색2.py", "", "2178", suggested},
		{"숨바꼭질/숨바꼭질2.py", "", "1697", suggested},
		{"미로탐색.py", "# after boj.kr/1697", "2178, or -p 1697", suggested},
		{"숨바꼭질1.py", "", "1697", suggested},
		{"usaco/2178.py", "", "2178", suggested},
		{"myCF/2178.py", "", "2178", suggested},
		{"cf2178a/2178.py", "", "2178", suggested},
		{"20240315-codeforces/2178.py", "", "2178", suggested},
		{"baekjoon/jungol/2178.py", "", "2178", suggested},
		{"cses/two/2178.py", "# cses.fi/problemset/task/2178 with code from boj.kr/1697", "2178, or -p 1697", suggested},
		{"스택/괄호.py", "", "10828", suggested},
		{"스택_수열.py", "", "10828", suggested},
		{"week4ab/C.py", "", "1000", suggested},

		{"2178a.py", "", "2178", "the file name"},
		{"two_sets2.py", "", "two-sets", "the file name"},
		{"boj/usaco/2178.py", "", "2178", "the file name"},
		{"build-8f3cf21a/2178.py", "", "2178", "the file name"},
		{"swea_study/BJ_2178.py", "", "2178", "the file name"},
		{"미로탐색 (1).py", "", "2178", "its title"},
		{"cited/미로탐색2.py", "# boj.kr/2178", "2178", "a URL in the source"},
		{"스택/cited.py", "# boj.kr/2178", "2178", "a URL in the source"},
		{"1697.py", "# cses.fi/problemset/task/1697", "cses1697", "a URL in the source"},
		{"cited/숨바꼭질2.py", "# boj.kr/13913", "13913", "a URL in the source"},
		{"cses/2178 Of no site/main.py", "", "1234", "its title"},
		{"algo-3cf91a2/2178.py", "", "2178", "the file name"},
		{"run_cf12ab34de/2178.py", "", "2178", "the file name"},
		{"3f2a9c1e-4cf1-4b2a-9d3e-0a1b2c3d4e5f/2178.py", "", "2178", "the file name"},
		{"3085A.py", "", "3085", "the file name"},
		{"codeforces/백준/2178A.py", "", "2178", "the file name"},
		{"boj_and_cses/2178.py", "", "2178", "the file name"},
		{"library/2178.py", "# verified at https://cses.fi/problemset/task/1193", "2178", "the file name"},
		{"cses/cited/2178.py", "# boj.kr/2178", "2178", "the file name"},
		{"cses/1068.py", "", "1068", "the file name"},
		{"leetcode/1234.py", "", "1234", "the file name"},
		{"숨바꼭질/bfs.py", "", "1697", "its title"},
		{"숨바꼭질_v2.py", "# https://www.acmicpc.net/problem/1697", "1697", "its title"},
		{"스택.py", "", "10828", "its title"},
		{"A+B/main.py", "", "1000", "its title"},
		{"숨바꼭질 4.py", "", "13913", "its title"},
	}
	all := files{
		"problems/1068/problem.yaml":     "url: https://cses.fi/problemset/task/1068\n",
		"problems/two-sets/problem.yaml": "title: Two Sets\n",
		"problems/cses1697/problem.yaml": "",
		"problems/1234/problem.yaml":     "title: Of no site\n",
	}
	for id, title := range map[string]string{"2178": "미로 탐색", "1697": "숨바꼭질", "13913": "숨바꼭질 4", "10828": "스택", "1000": "A+B"} {
		all["problems/"+id+"/problem.yaml"] = "title: " + title + "\nurl: https://www.acmicpc.net/problem/" + id + "\n"
	}
	for _, s := range sources {
		all[s.name] = s.text + "\n"
	}
	w := open(t, Options{Dir: testenv.Write(t, all)})
	for _, s := range sources {
		task, err := w.Task(s.name, true)
		switch {
		case s.how == suggested && (!errors.Is(err, ErrNoProblem) || !strings.Contains(hint.Text(err), "did you mean -p "+s.id+"?")):
			t.Errorf("%s: got %v, want a hint of %s", s.name, err, s.id)
		case s.how != suggested && err != nil:
			t.Errorf("%s: %v", s.name, err)
		case s.how != suggested && (task.Problem.ID != s.id || task.Why != s.how):
			t.Errorf("%s solves %s by %s, want %s by %s", s.name, task.Problem.ID, task.Why, s.id, s.how)
		}
	}
}
