package site_test

import (
	"testing"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/site"
)

func builtin(t *testing.T) site.Table {
	t.Helper()
	settings, err := config.LoadSettings()
	if err != nil {
		t.Fatal(err)
	}
	return settings.Sites
}

func TestAURLGivesTheSiteAndTheNames(t *testing.T) {
	sites := builtin(t)
	for _, c := range []struct{ url, title, site, id, contest string }{
		{"https://www.acmicpc.net/problem/99999", "Doubling", "boj", "99999", "boj"},
		{"boj.kr/99999", "", "boj", "99999", "boj"},
		{"https://codeforces.com/contest/9001/problem/B2?locale=en", "B2. Tiles", "codeforces", "cf9001B2", "cf9001"},
		{"https://codeforces.com/problemset/problem/9001/B2", "", "codeforces", "cf9001B2", "cf9001"},
		{"https://m1.codeforces.com/gym/900100/problem/C", "C. Tiles", "codeforces", "cf900100C", "cf900100"},
		{"https://codeforces.net/group/xY/contest/900100/problem/C", "C. Tiles", "codeforces", "cf900100C", "cf900100"},
		{"https://codeforces.com/contest/9001/problems?locale=en", "B2. Tiles", "codeforces", "cf9001B2", "cf9001"},
		{"https://codeforces.com/contest/9001/problems", "Tiles", "codeforces", "", ""},
		{"https://atcoder.jp/contests/abc999/tasks/abc999_a", "A - Tiles", "atcoder", "abc999_a", "abc999"},
		{"https://atcoder.jp/contests/x-1/tasks/x-1_a", "A - Tiles", "atcoder", "x-1_a", "x-1"},
		{"https://open.kattis.com/contests/xy1/problems/tiles", "Problem A - Tiles", "kattis", "tiles", ""},
		{"https://uni.kattis.com/problems/uni.tiles", "Tiles", "kattis", "uni.tiles", ""},
		{"https://cses.fi/problemset/task/9001", "Tiles", "cses", "cses9001", "cses"},
		{"https://cses.fi/900/task/B", "Tiles", "cses", "cses900B", "cses900"},
		{"http://www.usaco.org/index.php?page=viewproblem2&cpid=9001", "Problem 1. Tiles", "usaco", "usaco9001", ""},
		{"https://notcodeforces.com/tiles", "A. Tiles", "", "", ""},
		{"https://judge.example/codeforces.com", "A. Tiles", "", "", ""},
		{"", "", "", "", ""},
	} {
		name := ""
		if found := sites.OfURL(c.url); found != nil {
			name = found.Name
		}
		names := sites.Identify(c.url, c.title)
		if name != c.site || names.ID != c.id || names.Contest != c.contest {
			t.Errorf("%s: site %q, %+v", c.url, name, names)
		}
	}
}

func TestLabel(t *testing.T) {
	for title, want := range map[string]string{
		"A. Tiles": "A", "B2. Tiles": "B2", "C - Tiles": "C", "Ex - Tiles": "Ex", "Problem D - Tiles": "D", "Problem 3. Tiles": "3",
		"E: 타일": "E", "A + B": "", "A Tile": "", "1000. Tiles": "", "Tiles": "", "": "",
	} {
		if got := site.Label(title); got != want {
			t.Errorf("%q has the label %q, want %q", title, got, want)
		}
	}
}
