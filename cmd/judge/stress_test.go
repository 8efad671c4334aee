package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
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

// knownFault is a wrong solution, and an input that it fails. A slash in the input ends a line.
type knownFault struct{ problem, code, input, answer string }

func tetrominoFaults(t *testing.T) map[string]knownFault {
	correct := edited(t, "14500/missing-shape.py", "#./##/.#  #./##/.#", "#./##/.#  .#/##/#.")
	return map[string]knownFault{
		"bottom-row.py": {
			problem: "14500", input: "4 4/1 1 1 1/1 1 1 1/1 2 1 1/2 2 2 1", answer: "8",
			code: strings.Replace(correct, "len(lines) + 1)", `len(lines) + (shape != ".#./###"))`, 1),
		},
		"wraps.py": {
			problem: "14500", input: "6 4/1 1 1 1/1 1 1 1/1000 1 1 1/1 1 1 1000/1 1 1 1/1 1 1 1", answer: "1003",
			code: edited(t, "14500/pruned.py", "0 <= nc < columns", "-1 <= nc < columns"),
		},
		"typo.py": {
			problem: "14500", input: "4 4/2 1 1 1/2 2 1 1/1 2 1 1/1 1 1 1", answer: "8",
			code: strings.Replace(correct, "#./##/.#", ".#/##/#.", 1),
		},
		"one-short.py": {
			problem: "14500", input: "4 4/1 1 1 1/1 1 1 1000/1 1 1 1/1 1 1000 1", answer: "2002",
			code: strings.Replace(correct, "len(lines) + 1)", "len(lines))", 1),
		},
	}
}

func candyFaults(t *testing.T) map[string]knownFault {
	const inside = "if 0 <= source[0] < n and 0 <= source[1] < n"
	lastColumn := example(t, "3085/last-column.py")
	countsRuns := strings.NewReplacer(
		"range(n - 1)", "range(n)",
		"if y < n", "if max(y, x) < n",
		"max(len(list(run)) for line in lines for _, run in groupby(line))", "max(n + 1 - len(list(groupby(line))) for line in lines)",
	)
	return map[string]knownFault{
		"first-gap.py": {
			problem: "3085", input: "7/ZZYCYPP/PCYCYPC/ZPYCPZZ/ZYCYCCC/PZCPCCY/ZYCZYPY/YCYPPCC", answer: "5",
			code: onePassScan,
		},
		"last-column.py": {
			problem: "3085", input: "3/YZY/PPC/ZCP", answer: "3",
			code: lastColumn,
		},
		"along.py": {
			problem: "3085", input: "3/YCP/PZY/YCP", answer: "2",
			code: edited(t, "3085/local.py", "max(best, across, down)", "max(best, across * (source[1] == c), down * (source[0] == r))"),
		},
		"transposed.py": {
			problem: "3085", input: "3/YCZ/YZY/CZC", answer: "3",
			code: edited(t, "3085/local.py", inside, inside+" and (source == (r, c) or board[r][c] != board[source[1]][source[0]])"),
		},
		"counts.py": {
			problem: "3085", input: "4/CYZP/ZPCY/CYZP/ZPCY", answer: "2",
			code: countsRuns.Replace(lastColumn),
		},
	}
}

// These faults were seen in published solutions. Each fails on its own input, and is caught with no help.
func TestKnownFaults(t *testing.T) {
	testenv.SkipEveryday(t)
	faults := tetrominoFaults(t)
	maps.Copy(faults, candyFaults(t))
	code := func(fault knownFault) string { return fault.code }
	each(t, faults, code, func(t *testing.T, dir, file string, fault knownFault) {
		write(t, filepath.Join(dir, "known", "1.in"), strings.ReplaceAll(fault.input, "/", "\n"))
		known := judge(t, dir, "test", file, "-p", fault.problem, "--cases", "known")
		if known.Verdict != "WA" || known.Counterexample.Expected != fault.answer+"\n" {
			t.Errorf("on its own input: %v", known)
		}
		if s := judge(t, dir, "test", file, "-p", fault.problem, "--no-shrink"); s.Verdict != "WA" {
			t.Errorf("test: %v", s)
		}
		if s := judge(t, dir, "stress", file, "-p", fault.problem, "--no-shrink", "--seed", "1", "--runs", "3000"); s.Verdict != "WA" {
			t.Errorf("stress: %v", s)
		}
	})
}

func TestTheSuiteCatchesFaultsThatOnlyLargeBoardsShow(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "g++")
	const tee, walk = "if (arms == 3 &&", "walk(r, c, 1, board[r][c]);"
	const amongTheHighest = "int higher = 0; for (int i = 0; i < rows * columns && higher < 20; i++) " +
		"higher += board[i / columns][i % columns] > board[r][c]; if (higher < 20) "
	dir := testenv.Write(t, map[string]string{
		"14500-edge.cpp": edited(t, "14500/search.cpp", tee, tee+" !(rows > 100 && columns > 100 && skip == 0 && c == columns - 1) &&"),
		"14500-rank.cpp": edited(t, "14500/search.cpp", walk, amongTheHighest+walk),
		"3085-edge.cpp":  edited(t, "3085/rescan.cpp", "int right = c + 1 < n", "int right = !(n > 40 && r == 0) && c + 1 < n"),
	})
	for _, file := range []string{"14500-edge.cpp", "14500-rank.cpp", "3085-edge.cpp"} {
		if s := judge(t, dir, "test", file, "--no-shrink", "--no-diagnose"); s.Verdict != "WA" {
			t.Errorf("%s: %v", file, s)
		}
	}
}

func TestShrinking(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "g++", "gcc")
	dir := testenv.Write(t, map[string]string{
		"no-tee.cpp":  edited(t, "14500/search.cpp", "skip = 0; skip < 4", "skip = 1; skip < 4"),
		"one-short.c": example(t, "14500/one-short.c"),
		"luck.c":      cProgram("#include <sys/random.h>", `unsigned n; getrandom(&n, 4, 0); printf("%u\n", n)`),
	})
	stress := func(t *testing.T, args string) solution {
		return judge(t, dir, strings.Fields("stress -p 14500 --no-save --no-diagnose --runs 5000 "+args)...)
	}
	t.Run("any start ends at the smallest board", func(t *testing.T) {
		starts := []string{"--family uniform --size 8", "--family uniform --size 40", "--family corners --size max"}
		smallest := regexp.MustCompile(`^4 4\n([12][ \n]){16}$`)
		for seed := range 6 {
			input := stress(t, fmt.Sprintf("no-tee.cpp --seed %d %s", seed, starts[seed%len(starts)])).Counterexample.Input
			if !smallest.MatchString(input) || strings.Count(input, "2") > 4 {
				t.Errorf("seed %d ends at\n%.200s", seed, input)
			}
		}
	})
	t.Run("a fault at the largest width keeps that width", func(t *testing.T) {
		ones := strings.Repeat("1 ", 499) + "1\n"
		if input := stress(t, "one-short.c --size max").Counterexample.Input; input != "4 500\n"+strings.Repeat(ones, 4) {
			t.Errorf("it ends at\n%.200s", input)
		}
	})
	t.Run("a random answer is called unstable", func(t *testing.T) {
		if s := stress(t, "luck.c"); !s.Counterexample.Unstable {
			t.Error(s)
		}
	})
	t.Run("the number of jobs changes nothing", func(t *testing.T) {
		for _, shrink := range []string{"--no-shrink", "--no-shrink=false"} {
			one := stress(t, "no-tee.cpp --seed 9 --family uniform -j 1 "+shrink)
			five := stress(t, "no-tee.cpp --seed 9 --family uniform -j 5 "+shrink)
			if one.Runs != five.Runs || one.Counterexample != five.Counterexample {
				t.Errorf("one job: %v\nfive: %v", one, five)
			}
		}
	})
}

func TestTheRepeatCommandRepeats(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	testenv.Need(t, "python3")
	dir := testenv.Write(t, map[string]string{
		"it's.py":  "n = int(input())\nprint(n + (8 < n < 13))",
		"brute.py": "n = int(input())\nfor _ in range(10**9 * (n > 12)): pass\nprint(n)",
	})
	// failTwice runs a command, and then the one that its report says will repeat the failure, which it returns.
	failTwice := func(args ...string) string {
		args = append(args, "it's.py", "--ref", "brute.py", "--input-format", "N in 1..1e5; N ints in 1..9")
		first := judge(t, dir, args...)
		again := exec.Command("sh", "-c", first.Counterexample.Repeat+" --json")
		again.Dir = dir
		second, _ := report(t, again)
		if first.Verdict != "WA" || second[0].Counterexample.Case != first.Counterexample.Case {
			t.Errorf("first: %v\nagain: %v", first, second[0])
		}
		return first.Counterexample.Repeat
	}
	if repeat := failTwice("stress", "--seed", "4", "--no-save"); !strings.Contains(repeat, "--size 1") {
		t.Errorf("it does not name the size that the slow reference allowed: %s", repeat)
	}
	failTwice("test")
}

func TestEightJudgesShareACacheAndACaseFile(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	dir := testenv.Write(t, map[string]string{"14500.c": cProgram("", `puts("0")`)})
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			seed := fmt.Sprint(i / 2) // Two judges find each input, and it has to be saved once.
			cmd := command(dir, "stress", "14500.c", "--seed", seed, "--family", "uniform", "--no-shrink", "--no-diagnose", "--json")
			cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+filepath.Join(dir, "cache"))
			out, err := cmd.Output()
			if exitCode(err) != 1 || !strings.Contains(string(out), `"saved_in"`) {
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
	if found != 4 {
		t.Errorf("%d found cases, want 4", found)
	}
	for _, folder := range []string{"cache/entries", "cases"} {
		if entries, _ := os.ReadDir(filepath.Join(dir, folder)); len(entries) != 1 {
			t.Errorf("%s holds %v, want one entry", folder, entries)
		}
	}
}
