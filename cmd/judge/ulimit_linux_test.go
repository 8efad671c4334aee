package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

// afterUlimit runs a command of the judge in a shell that has set a limit, with a cache of its own.
func afterUlimit(t *testing.T, dir, setting string, args ...string) *exec.Cmd {
	testenv.Need(t, "bash")
	cmd := private(t, dir, args...)
	limited := exec.Command("bash", "-c", "ulimit "+setting+` && exec "$@"`, "bash")
	limited.Args = append(limited.Args, cmd.Args...)
	limited.Dir = dir
	limited.Env = append(cmd.Env, "JUDGE_CACHE_DIR="+filepath.Join(dir, "cache"))
	return limited
}

func TestTheShellsLimitsAreNamed(t *testing.T) {
	const recursion = "int down(int n) { volatile char frame[64]; frame[0] = 0; return n ? down(n - 1) + frame[0] : 2; }"
	dir := withCase(t, cProgram(recursion, `printf("%d", down(500000))`))

	out, err := afterUlimit(t, dir, "-f 8", "test", "a.c").CombinedOutput()
	if exitCode(err) != 2 || !strings.Contains(string(out), "ulimit -H -f") {
		t.Errorf("with small files: %v\n%s", err, out)
	}
	s, _ := report(t, afterUlimit(t, dir, "-s 8192", "test", "a.c", "--no-diagnose"))
	if !strings.Contains(strings.Join(s[0].Notes, "\n"), "the stack to 8 MB (ulimit -s)") {
		t.Errorf("with a small stack: %v", s[0])
	}
	s, _ = report(t, afterUlimit(t, dir, "-S -s 8192", "test", "a.c"))
	if s[0].Verdict != "AC" {
		t.Errorf("with a soft limit: %v", s[0])
	}
}

func TestALowStackIsNamedInEveryLanguage(t *testing.T) {
	testenv.SkipEveryday(t)
	each(t, map[string]string{
		"deep.rb": "def f(n) = n == 0 ? 2 : [n - 1].sum { |m| f(m) }\nputs f(100000)",
		"deep.cs": "long F(int n) => n == 0 ? 2 : F(n - 1) * (n + 1L) / (n + 1L);\nSystem.Console.WriteLine(F(800000));",
	}, func(code string) string { return code }, func(t *testing.T, dir, file, _ string) {
		s, _ := report(t, afterUlimit(t, dir, "-s 8192", "test", file, "--no-diagnose"))
		if !strings.Contains(strings.Join(s[0].Notes, "\n"), "(ulimit -s)") {
			t.Error(s[0])
		}
	})
}

// Root may start processes past the limit, so this needs an ordinary user.
func TestARefusedThreadIsNoVerdict(t *testing.T) {
	dir := withCase(t, cProgram("#include <pthread.h>\nvoid *rest(void *unused) { sleep(20); return 0; }", `
		pthread_t thread;
		for (int i = 0; i < 200; i++) {
			int failure = pthread_create(&thread, 0, rest, 0);
			if (failure) return fputs(strerror(failure), stderr), 1;
		}
		puts("2")`))
	if os.Geteuid() != 0 {
		testenv.Skip(t, "root, to run as a user who has no other processes")
	}
	cmd := afterUlimit(t, dir, "-u 150", "test", "a.c", "--jobs", "1")
	cmd.Env = append(cmd.Env, "GOMAXPROCS=2") // The judge's own threads count too.
	asOrdinaryUser(t, dir, cmd)
	out, err := cmd.CombinedOutput()
	if exitCode(err) != 2 || !strings.Contains(string(out), "ulimit -H -u") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestALimitOfTheShellIsNoMissingInterpreter(t *testing.T) {
	testenv.Need(t, "python3")
	python, err := exec.LookPath("python3")
	noError(t, err)
	dir := testenv.Write(t, map[string]string{"a.py": "print(2)", "1.in": "1\n", "1.out": "2\n"})
	shim := filepath.Join(dir, "shims", "python3")
	write(t, shim, "#!/bin/sh\nexec "+python+` "$@"`)
	noError(t, os.Chmod(shim, 0o755))
	cmd := afterUlimit(t, dir, "-n 12", "test", "a.py")
	cmd.Env = append(cmd.Env, "PATH="+filepath.Dir(shim)+":"+os.Getenv("PATH"))
	out, err := cmd.CombinedOutput()
	if exitCode(err) != 2 || !strings.Contains(string(out), "ulimit -H -n") {
		t.Errorf("%v\n%s", err, out)
	}
}
