package run

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/testenv"
	"github.com/judge/judge/internal/verdict"
)

// underUlimit runs body as a subtest in a new process, whose shell has set a limit.
func underUlimit(t *testing.T, name, setting string, body func(t *testing.T)) {
	t.Run(name, func(t *testing.T) {
		if os.Getenv("JUDGE_TEST_ULIMIT") != "" {
			body(t)
			return
		}
		t.Parallel()
		testenv.Need(t, "bash", "gcc")
		only := "-test.run=^" + strings.ReplaceAll(t.Name(), "/", "$/^") + "$"
		cmd := exec.Command("bash", "-c", "ulimit "+setting+` && exec "$@"`, "bash", os.Args[0], only, "-test.v")
		cmd.Env = append(os.Environ(), "JUDGE_TEST_ULIMIT="+setting)
		out, err := cmd.CombinedOutput()
		if strings.Contains(string(out), "--- SKIP") {
			t.Skipf("%s", out)
		}
		if err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
			t.Errorf("after ulimit %s: %v\n%s", setting, err, out)
		}
	})
}

func wantUlimitError(t *testing.T, spec *Spec, input, flag string) {
	t.Helper()
	usage, err := newWorker(t).Run(t.Context(), spec, blob.Of([]byte(input)))
	if err == nil || !strings.Contains(err.Error(), "(ulimit "+flag+")") || len(hint.List(err)) != 1 {
		t.Errorf("got the error %v, after %+v\n%s", err, usage.Figures, usage.Stderr)
	}
}

func wantVerdict(t *testing.T, spec *Spec, want verdict.Verdict, note string) {
	t.Helper()
	usage, _ := mustRun(t, newWorker(t), spec, "")
	if got := usage.Verdict(spec.Limits, nil); got != want {
		t.Errorf("got %s, want %s\n%s", got, want, usage.Stderr)
	}
	got := usage.ShellLimit()
	if !strings.Contains(got, note) || note == "" && got != "" {
		t.Errorf("the note is %q, want %q", got, note)
	}
}

const (
	deepRecursion = `int down(int n) { volatile char frame[64]; return n ? down(n - 1) + frame[0] * 0 : 0; }
		int main() { return down(500000); }`
	largeReserve = "#include <stdlib.h>\nint main() { char *p = malloc(3500UL << 20); p[0] = 1; return 0; }"
	manyFiles    = "#include <stdio.h>\n" +
		`int main() { for (int i = 0; i < 200; i++) if (!fopen("/dev/null", "r")) return perror("open"), 1; return 0; }`
	busyFor5s = "#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC * 5); return 0; }"
)

func TestAHardLimitThatStopsARunIsAnError(t *testing.T) {
	underUlimit(t, "output", "-f 200", func(t *testing.T) {
		wantUlimitError(t, command(t, "head", "-c", "300000", "/dev/zero"), "", "-f")
	})
	underUlimit(t, "ignored_write", "-f 200", func(t *testing.T) {
		wantUlimitError(t, shell(t, "trap '' XFSZ; head -c 300000 /dev/zero 2>/dev/null; true"), "", "-f")
	})
	underUlimit(t, "input", "-f 200", func(t *testing.T) {
		wantUlimitError(t, shell(t, "true"), strings.Repeat("1", 300_000), "-f")
	})
	underUlimit(t, "compiler", "-f 200", func(t *testing.T) {
		spec := shell(t, "echo 'char a[300000] = {1}; int main() {}' > a.c; TMPDIR=. gcc a.c")
		wantUlimitError(t, spec, "", "-f")
	})
	underUlimit(t, "time", "-t 1", func(t *testing.T) {
		wantUlimitError(t, command(t, compileC(t, busyFor5s)), "", "-t")
	})
	underUlimit(t, "open_files", "-n 64", func(t *testing.T) {
		wantUlimitError(t, command(t, compileC(t, manyFiles)), "", "-n")
	})
	underUlimit(t, "runtime", "-v 3000000", func(t *testing.T) {
		wantUlimitError(t, command(t, "java", "-Xmx4g", "-version"), "", "-v")
	})
}

func TestAHardLimitThatMayCauseACrashIsNoted(t *testing.T) {
	underUlimit(t, "stack", "-s 8192", func(t *testing.T) {
		wantVerdict(t, command(t, compileC(t, deepRecursion)), verdict.RE, "the stack to 8 MB (ulimit -s)")
		wantVerdict(t, shell(t, "echo stack level too deep >&2"), verdict.AC, "(ulimit -s)")
		wantVerdict(t, shell(t, "echo RecursionError >&2"), verdict.AC, "")
		const asksForMore = `#include <assert.h>
#include <sys/resource.h>
int main(void) { struct rlimit more = {0}; getrlimit(RLIMIT_STACK, &more); more.rlim_cur = 1 << 28; assert(setrlimit(RLIMIT_STACK, &more) == 0); }`
		wantVerdict(t, command(t, compileC(t, asksForMore)), verdict.RE, "the stack to 8 MB (ulimit -s)")
	})
	underUlimit(t, "thread", "-f 500", func(t *testing.T) {
		const writes = "import threading; threading.Thread(target=lambda: open('f', 'w').write('x' * 900000)).start()"
		wantVerdict(t, command(t, "python3", "-c", writes), verdict.AC, "(ulimit -f)")
		wantVerdict(t, shell(t, "echo debugging >&2"), verdict.AC, "")
	})
	underUlimit(t, "address_space", "-v 3000000", func(t *testing.T) {
		wantVerdict(t, command(t, compileC(t, largeReserve)), verdict.RE, "(ulimit -v)")
	})
	underUlimit(t, "data", "-d 3000000", func(t *testing.T) {
		wantVerdict(t, command(t, compileC(t, largeReserve)), verdict.RE, "(ulimit -d)")
	})
}

// compilersWorker has no guards.
func compilersWorker(t *testing.T) *Worker {
	t.Helper()
	w, err := Helper("").NewWorker(false)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { w.Close() })
	return w
}

func hanging(t *testing.T) *Spec {
	t.Helper()
	spec := command(t, "sleep", "20")
	spec.Wall = 50 * time.Millisecond
	return spec
}

func TestAHardLimitIsBlamedWhenACompilerCrashesOrHangs(t *testing.T) {
	underUlimit(t, "open_files", "-n 128", func(t *testing.T) {
		w := compilersWorker(t)
		if _, err := w.Run(t.Context(), hanging(t), blob.Blob{}); err == nil || !strings.Contains(err.Error(), "(ulimit -n)") {
			t.Errorf("got the error %v", err)
		}
	})
	underUlimit(t, "all", "-s 8192 -d 3000000", func(t *testing.T) {
		w := compilersWorker(t)
		for flag, spec := range map[string]*Spec{"-d": hanging(t), "-s": command(t, compileC(t, deepRecursion))} {
			if _, err := w.Run(t.Context(), spec, blob.Blob{}); err == nil || !strings.Contains(err.Error(), "(ulimit "+flag+")") {
				t.Errorf("%q: got the error %v", spec.Argv, err)
			}
		}
		for _, refusal := range []string{
			`setrlimit was not declared`,
			`a.c:3:9: error: expected ;\n    3 | int a[9] // against stack overflow`,
			`A.java:3: error: ; expected\n  int a // against stack overflow\n       ^`,
			`  File "a.py", line 3\n    except RecursionError\nIndentationError: unexpected indent`,
		} {
			if usage, _ := mustRun(t, w, shell(t, "printf '"+refusal+"' >&2; exit 1"), ""); usage.Exit != 1 {
				t.Errorf("%s: %+v", refusal, usage)
			}
		}
	})
}

func TestAHardLimitDoesNotExcuseAFault(t *testing.T) {
	underUlimit(t, "exit_code", "-s 8192 -f 200 -n 64 -t 5", func(t *testing.T) {
		wantVerdict(t, shell(t, "exit 3"), verdict.RE, "")
	})
	underUlimit(t, "late_crash", "-t 2", func(t *testing.T) {
		const code = "#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC * 1.05); return 1; }"
		wantVerdict(t, command(t, compileC(t, code)), verdict.RE, "")
	})
	underUlimit(t, "output", "-f 200", func(t *testing.T) {
		spec := command(t, "head", "-c", "300000", "/dev/zero")
		spec.Limits.Output = 100 * limit.KB
		wantVerdict(t, spec, verdict.OLE, "")
	})
}

func TestSoftLimitsAreLifted(t *testing.T) {
	underUlimit(t, "all", "-S -s 8192 -f 200 -v 3000000 -d 3000000 -t 9 -n 64", func(t *testing.T) {
		for _, code := range []string{deepRecursion, largeReserve, manyFiles} {
			wantVerdict(t, command(t, compileC(t, code)), verdict.AC, "")
		}
		input := strings.Repeat("1", 300_000)
		_, output := mustRun(t, newWorker(t), shell(t, "ulimit -t; cat"), input)
		if output != "unlimited\n"+input {
			t.Errorf("printed %d bytes: %.20q", len(output), output)
		}
	})
}
