package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/testenv"
)

const solutionName = "judge_main.bin"

// withStrayChild is a program that forks a child that leaves its session and group, and then does the rest.
func withStrayChild(rest string) string {
	return cProgram("", "if (!fork()) { setsid(); setpgid(0, 0); sleep(25); return 0; } "+rest)
}

// withCase makes the test parallel, and returns a folder with the program a.c and the case 1 → 2.
func withCase(t *testing.T, code string) string {
	t.Parallel()
	testenv.Need(t, "gcc")
	return testenv.Write(t, map[string]string{"a.c": code, "a.in": "1\n", "a.out": "2\n"})
}

func TestAnOrphanIsKilled(t *testing.T) {
	dir := withCase(t, withStrayChild(`puts("2")`))
	for _, args := range [][]string{{"test", "a.c"}, {"stress", "a.c", "--input-format", "N in 1..9", "--runs", "300"}} {
		if s, _ := report(t, private(t, dir, args...)); s[0].Verdict != "AC" {
			t.Error(s[0])
		}
		leavesNothing(t, dir)
	}
}

func TestEndedWhileRunning(t *testing.T) {
	dir := withCase(t, withStrayChild("sleep(25)"))
	for _, args := range [][]string{{"test", "a.c"}, {"stress", "a.c", "--input-format", "N in 1..9"}} {
		startRunning := func() (*exec.Cmd, *screen) {
			cmd := private(t, dir, append(args, "--time-limit", "20s", "--json")...)
			out := start(t, cmd)
			eventually(t, "it runs", func() bool { return count(dir, solutionName) >= 2 })
			return cmd, out
		}
		interrupted, out := startRunning()
		interrupt(t, interrupted)
		if !strings.Contains(out.String(), `"error": "interrupted"`) {
			t.Error(out)
		}
		leavesNothing(t, dir)

		killed, _ := startRunning()
		noError(t, killed.Process.Kill())
		leavesNothing(t, dir)
	}
}

func TestKilledWhileBuilding(t *testing.T) {
	dir := withCase(t, cProgram("", `puts("2")`))
	// This compiler leaves half a program, and waits, for as long as the file named slow exists.
	write(t, filepath.Join(dir, "cc"), `#!/bin/sh
		if [ -e `+dir+`/slow ]; then echo half > judge_main.bin; sleep 25; fi
		exec gcc "$@"`)
	write(t, filepath.Join(dir, "judge.yaml"), "languages: {c: {compile: '{workspace}/cc {source} -o {binary}'}}")
	write(t, filepath.Join(dir, "slow"), "")
	build := func() *exec.Cmd {
		cmd := private(t, dir, "test", "a.c")
		cmd.Env = append(cmd.Env, "JUDGE_CACHE_DIR="+filepath.Join(dir, "cache"))
		return cmd
	}
	cmd := build()
	start(t, cmd)
	eventually(t, "it compiles", func() bool { return count(dir, "sleep") == 1 })
	_ = cmd.Process.Kill()
	leavesNothing(t, dir)
	os.Remove(filepath.Join(dir, "slow"))
	if s, _ := report(t, build()); s[0].Verdict != "AC" {
		t.Error(s[0])
	}
}

// The kill comes from strace, at the very call that would put the new file in place.
func TestKilledWhileSaving(t *testing.T) {
	dir := withCase(t, cProgram("", `puts("0")`))
	testenv.Need(t, "strace")
	noError(t, os.Remove(filepath.Join(dir, "a.in")))
	stress := func(seed string) []string {
		return []string{"stress", "a.c", "-p", "14500", "--no-shrink", "--no-diagnose", "--family", "uniform", "--seed", seed}
	}
	judge(t, dir, stress("1")...)
	file := filepath.Join(dir, "cases", "14500.found.yaml")
	before := testenv.Read(t, file)

	killed := exec.Command("strace", "-f", "-o", os.DevNull, "-e", "trace=/^rename", "-e", "inject=/^rename:signal=KILL", binary)
	killed.Args = append(killed.Args, stress("2")...)
	killed.Dir = dir
	err := killed.Run()
	after := testenv.Read(t, file)
	const bySignal = -1
	if exitCode(err) != bySignal || before == "" || after != before {
		t.Fatalf("%v, and the file went from\n%s\nto\n%s", err, before, after)
	}

	judge(t, dir, stress("2")...)
	if s := judge(t, dir, "test", "a.c", "-p", "14500", "--quick", "--no-diagnose"); len(s.Cases) != 7 {
		t.Errorf("%d cases, want 5 written and 2 found", len(s.Cases))
	}
	if files := disk.Names(filepath.Dir(file)); len(files) != 1 {
		t.Errorf("cases/ holds %v", files)
	}
}

func TestAHelperDies(t *testing.T) {
	dir := withCase(t, "")
	// The program cannot end before the test lets it, so the kill is sure to interrupt a run.
	proceed := filepath.Join(dir, "proceed")
	write(t, filepath.Join(dir, "a.c"), withStrayChild(fmt.Sprintf(`while (access(%q, F_OK)) usleep(5000); puts("2")`, proceed)))
	cmd := private(t, dir, "test", "a.c", "--time-limit", "20s", "--jobs", "1")
	out := start(t, cmd)
	var firstRun []int
	eventually(t, "it runs", func() bool {
		firstRun = processesNamed(dir, solutionName)
		return len(firstRun) == 2
	})
	helpers := processesNamed(dir, "judge-helper")
	if len(helpers) != 1 {
		t.Fatalf("want one helper among %v", working(dir))
	}
	noError(t, syscall.Kill(helpers[0], syscall.SIGKILL))

	eventually(t, "new processes have taken the place of the old", func() bool {
		now := processesNamed(dir, solutionName)
		return len(now) == 2 && !slices.Contains(now, firstRun[0]) && !slices.Contains(now, firstRun[1])
	})
	write(t, proceed, "")
	if err := cmd.Wait(); err != nil || !strings.Contains(out.String(), "Accepted") {
		t.Errorf("%v\n%s", err, out)
	}
	leavesNothing(t, dir)
}

func TestAPauseOfTheJudgeIsNoSilence(t *testing.T) {
	dir := withCase(t, cProgram("", "getchar()"))
	proceed := filepath.Join(dir, "proceed")
	write(t, filepath.Join(dir, "waits.c"), cProgram("", fmt.Sprintf(`alarm(60); while (access(%q, F_OK)) usleep(5000); puts("1")`, proceed)))
	cmd := private(t, dir, "test", "a.c", "--interactor", "waits.c", "--time-limit", "1s", "--jobs", "1")
	out := start(t, cmd)
	eventually(t, "both sides run", func() bool { return count(dir, solutionName) == 2 })

	const longestSilence = 3 * time.Second
	noError(t, cmd.Process.Signal(syscall.SIGSTOP))
	time.Sleep(longestSilence)
	noError(t, cmd.Process.Signal(syscall.SIGCONT))
	time.Sleep(100 * time.Millisecond) // The judge looks at the clock before the interactor speaks.
	write(t, proceed, "")
	if err := cmd.Wait(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestCtrlCWhileShrinkingPrintsTheBestSoFar(t *testing.T) {
	// Once the input has been shrunk to under 20 numbers, each run is slow and shows by its name.
	dir := withCase(t, cProgram("#include <sys/prctl.h>", `
		int n;
		scanf("%d", &n);
		if (n < 20 && n > 5) prctl(PR_SET_NAME, "small"), usleep(400000);
		return n > 5`))
	os.Remove(filepath.Join(dir, "a.in"))
	cmd := private(t, dir, "stress", "a.c", "--input-format", "N in 1..100; N ints in 1..1e9", "--size", "max")
	out := start(t, cmd)
	eventually(t, "it shrinks", func() bool { return count(dir, "small") > 0 })
	interrupt(t, cmd)
	if !strings.Contains(out.String(), "shrunk from") || !strings.Contains(out.String(), "cut short") {
		t.Error(out)
	}
}

func TestAFullDisk(t *testing.T) {
	dir := withCase(t, cProgram("", `puts("0")`))
	// Small file systems, in a mount namespace of the test's own.
	script := `mkdir cache cases
		mount -t tmpfs -o size=64k none cache
		mount -t tmpfs -o size=4k none cases
		head -c 4096 /dev/zero > cases/filler
		JUDGE_CACHE_DIR=cache judge test a.c; echo "exit $?"; echo "kept:" $(ls cache/entries)
		rm a.in; judge stress a.c -p 14500 --no-diagnose; echo "exit $?"; echo "kept:" $(ls -A cases)`
	if exec.Command("unshare", "-Urm", "true").Run() != nil {
		testenv.Skip(t, "user namespaces")
	}
	cmd := exec.Command("unshare", "-Urm", "sh", "-c", script)
	cmd.Dir = dir
	out, _ := cmd.CombinedOutput()
	for _, want := range []string{
		"No space left on device", "exit 2\nkept:\n",
		"input\n4 4\n", "the input was not saved", "exit 1\nkept: filler\n",
	} {
		if !strings.Contains(string(out), want) || strings.Contains(string(out), "CE") {
			t.Fatalf("want %q and no CE in\n%s", want, out)
		}
	}
}

func TestNowhereToWrite(t *testing.T) {
	dir := withCase(t, cProgram("", `puts("0")`))
	locked := filepath.Join(dir, "locked")
	write(t, filepath.Join(locked, "14500.c"), cProgram("", `puts("0")`))
	lockedCache := []string{"JUDGE_CACHE_DIR=" + locked}
	noHome := []string{"JUDGE_CACHE_DIR=", "HOME=", "XDG_CACHE_HOME=", "XDG_CONFIG_HOME="}
	for _, env := range [][]string{lockedCache, noHome} {
		cmd := private(t, dir, "stress", "14500.c", "--no-diagnose")
		asOrdinaryUser(t, dir, cmd)
		cmd.Dir = locked
		cmd.Env = append(cmd.Env, env...)
		noError(t, os.Chmod(locked, 0o555))
		s, code := report(t, cmd)
		noError(t, os.Chmod(locked, 0o755))
		if code != 1 || s[0].Counterexample.Input == "" || !strings.Contains(strings.Join(s[0].Notes, "\n"), "not saved") {
			t.Error(code, s[0])
		}
		leavesNothing(t, dir)
	}
}

func TestAClosedStdout(t *testing.T) {
	dir := withCase(t, cProgram("", `puts("0")`))
	r, w, err := os.Pipe()
	noError(t, err)
	r.Close()
	defer w.Close()
	cmd := private(t, dir, "stress", "a.c", "--input-format", "N in 1..9", "--ref", "ref.c", "--no-diagnose")
	write(t, filepath.Join(dir, "ref.c"), cProgram("", `puts("2")`))
	cmd.Stdout = w
	out := start(t, cmd)
	code := exitCode(cmd.Wait())
	if code != 2 || out.String() != "" {
		t.Errorf("exit code %d\n%s", code, out)
	}
	if !disk.IsFile(filepath.Join(dir, "cases", "a.found.yaml")) {
		t.Error("the failing input was not saved")
	}
	leavesNothing(t, dir)
}

// With 64 descriptors allowed, even a slow leak would end the search.
func TestNoDescriptorLeaks(t *testing.T) {
	testenv.SkipEveryday(t)
	dir := withCase(t, cProgram("", `puts("2")`))
	warmRuns := 5000
	if testenv.Long() {
		warmRuns = 100_000
	}
	for flag, runs := range map[string]int{"--cold=false": warmRuns, "--cold": 1000} {
		cmd := exec.Command("sh", "-c", `ulimit -n 64; exec "$@"`, "sh", binary)
		cmd.Args = append(cmd.Args, "stress", "a.c", "--input-format", "N in 1..9", "-j", "2", "--runs", fmt.Sprint(runs), flag)
		cmd.Dir = dir
		if s, _ := report(t, cmd); s[0].Runs != runs || s[0].Verdict != "AC" || len(s[0].Notes) != 1 {
			t.Error(s[0])
		}
	}
}
