package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

const onePassScan = `
n = int(input())
board = [input() for _ in range(n)]
best = 0
for b in board, ["".join(column) for column in zip(*board)]:
    for r, line in enumerate(b):
        first_gap = next((i for i in range(1, n - 1) if line[i - 1] == line[i + 1] != line[i]), None)
        for colour in "CPZY":
            runs = [len(run) for run in "".join(c if c == colour else " " for c in line).split(" ")]
            at = -1
            for left, right in zip(runs, runs[1:]):
                at += left + 1
                beside = any(0 <= y < n and b[y][at] == colour for y in (r - 1, r + 1))
                if beside and (at == first_gap or not (left and right)):
                    best = max(best, left + 1 + right)
                best = max(best, left + bool(right), right + bool(left))
            best = max(best, *runs)
print(best)
`

// Faults seen in published solutions: each fails on its own input, and is caught with no help.
func TestKnownFaults(t *testing.T) {
	type row struct{ problem, input, answer, code string }
	shapes := strings.Replace(example(t, "14500/missing-shape.py"), "#./##/.#  #./##/.#", "#./##/.#  .#/##/#.", 1)
	local := func(old, new string) string { return edited(t, "3085/local.py", old, new) }
	const inside = "if 0 <= source[0] < n and 0 <= source[1] < n"
	each(t, map[string]row{
		"bottom-row.py":  {"14500", "4 4/1 1 1 1/1 1 1 1/1 2 1 1/2 2 2 1", "8", strings.Replace(shapes, "len(lines) + 1)", `len(lines) + (shape != ".#./###"))`, 1)},
		"wraps.py":       {"14500", "6 4/1 1 1 1/1 1 1 1/1000 1 1 1/1 1 1 1000/1 1 1 1/1 1 1 1", "1003", edited(t, "14500/pruned.py", "0 <= nc < columns", "-1 <= nc < columns")},
		"typo.py":        {"14500", "4 4/2 1 1 1/2 2 1 1/1 2 1 1/1 1 1 1", "8", strings.Replace(shapes, "#./##/.#", ".#/##/#.", 1)},
		"one-short.py":   {"14500", "4 4/1 1 1 1/1 1 1 1000/1 1 1 1/1 1 1000 1", "2002", strings.Replace(shapes, "len(lines) + 1)", "len(lines))", 1)},
		"first-gap.py":   {"3085", "7/ZZYCYPP/PCYCYPC/ZPYCPZZ/ZYCYCCC/PZCPCCY/ZYCZYPY/YCYPPCC", "5", onePassScan},
		"last-column.py": {"3085", "3/YZY/PPC/ZCP", "3", example(t, "3085/last-column.py")},
		"along.py":       {"3085", "3/YCP/PZY/YCP", "2", local("max(best, across, down)", "max(best, across * (source[1] == c), down * (source[0] == r))")},
		"transposed.py":  {"3085", "3/YCZ/YZY/CZC", "3", local(inside, inside+" and (source == (r, c) or board[r][c] != board[source[1]][source[0]])")},
		"counts.py": {"3085", "4/CYZP/ZPCY/CYZP/ZPCY", "2", strings.NewReplacer("range(n - 1)", "range(n)", "if y < n", "if max(y, x) < n",
			"max(len(list(run)) for line in lines for _, run in groupby(line))", "max(n + 1 - len(list(groupby(line))) for line in lines)").Replace(example(t, "3085/last-column.py"))},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		write(t, filepath.Join(dir, "known", "1.in"), strings.ReplaceAll(r.input, "/", "\n"))
		known := judge(t, dir, "test", file, "-p", r.problem, "--cases", "known")
		if known.Verdict != "WA" || known.Counterexample.Expected != r.answer+"\n" {
			t.Errorf("on its own input: %v", known)
		}
		for _, args := range [][]string{{"test"}, {"stress", "--seed", "1", "--runs", "3000"}} {
			if s := judge(t, dir, append(args, file, "-p", r.problem, "--no-shrink")...); s.Verdict != "WA" {
				t.Errorf("%s: %v", args[0], s)
			}
		}
	})
}

func TestShrinking(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "g++", "gcc")
	dir := testenv.Write(t, map[string]string{
		"no-tee.cpp":  edited(t, "14500/search.cpp", "skip = 0; skip < 4", "skip = 1; skip < 4"),
		"one-short.c": example(t, "14500/one-short.c"),
		"luck.c":      cProgram("#include <sys/random.h>", `unsigned n; getrandom(&n, 4, 0); printf("%u\n", n)`),
	})
	stress := func(file string, more ...string) solution {
		return judge(t, dir, append([]string{"stress", file, "-p", "14500", "--no-save", "--no-diagnose", "--runs", "5000"}, more...)...)
	}
	for seed := range 6 {
		args := []string{"--seed", fmt.Sprint(seed), "--family", "uniform", "--size", []string{"8", "40", "max"}[seed%3]}
		if seed%3 == 2 {
			args[3] = "corners"
		}
		s := stress("no-tee.cpp", args...)
		if input := s.Counterexample.Input; !regexp.MustCompile(`^4 4\n([12][ \n]){16}$`).MatchString(input) || strings.Count(input, "2") > 4 {
			t.Errorf("seed %d ends at\n%.200s", seed, input)
		}
	}
	if s := stress("one-short.c", "--size", "max"); s.Counterexample.Input != "4 500\n"+strings.Repeat(strings.Repeat("1 ", 499)+"1\n", 4) {
		t.Errorf("a fault at M = 500 ends at\n%.200s", s.Counterexample.Input)
	}
	if s := stress("luck.c"); !s.Counterexample.Unstable {
		t.Errorf("a random answer is not called unstable: %v", s)
	}
	for _, shrink := range []string{"--no-shrink", "--no-shrink=false"} {
		one := stress("no-tee.cpp", "--seed", "9", "--family", "uniform", shrink, "-j", "1")
		if five := stress("no-tee.cpp", "--seed", "9", "--family", "uniform", shrink, "-j", "5"); one.Runs != five.Runs || one.Counterexample != five.Counterexample {
			t.Errorf("one job: %v\nfive: %v", one, five)
		}
	}
}

func TestTheRepeatCommandRepeats(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	dir := testenv.Write(t, map[string]string{
		"it's.py":  "n = int(input())\nprint(n + (8 < n < 13))",
		"brute.py": "n = int(input())\nfor _ in range(10**9 * (n > 12)): pass\nprint(n)",
	})
	for _, args := range [][]string{{"stress", "--seed", "4", "--no-save"}, {"test"}} {
		first := judge(t, dir, append(args, "it's.py", "--ref", "brute.py", "--input-format", "N in 1..1e5; N ints in 1..9")...)
		again := command(dir)
		again.Path, again.Args = "/bin/sh", []string{"sh", "-c", first.Counterexample.Repeat + " --json"}
		second, _ := report(t, again)
		if first.Verdict != "WA" || second[0].Counterexample.Case != first.Counterexample.Case || args[0] == "stress" && !strings.Contains(first.Counterexample.Repeat, "--size 1") {
			t.Errorf("first: %v\nagain: %v", first, second[0])
		}
	}
}

func TestEightJudgesShareACacheAndACaseFile(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	dir := testenv.Write(t, map[string]string{"14500.c": cProgram("", `puts("0")`)})
	inputs := make([]string, 8)
	var wg sync.WaitGroup
	for i := range inputs {
		wg.Go(func() {
			cmd := command(dir, "stress", "14500.c", "--seed", fmt.Sprint(i/2), "--family", "uniform", "--no-shrink", "--no-diagnose", "--json")
			cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+filepath.Join(dir, "cache"))
			out, err := cmd.Output()
			if inputs[i] = string(out); exitCode(err) != 1 || !strings.Contains(inputs[i], `"saved_in"`) {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
	wg.Wait()
	found := 0
	for _, c := range judge(t, dir, "test", "14500.c", "--quick", "--no-diagnose").Cases {
		if c.Kind == "found" {
			found++
		}
	}
	entries, _ := os.ReadDir(filepath.Join(dir, "cache", "entries"))
	if files, _ := os.ReadDir(filepath.Join(dir, "cases")); found != 4 || len(entries) != 1 || len(files) != 1 {
		t.Errorf("%d found cases, want 4; the cache holds %v, and cases/ %v", found, entries, files)
	}
}
