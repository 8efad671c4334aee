package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

// cProgram wraps statements in a main that ends by itself, whatever they do.
func cProgram(globals, body string) string {
	return `#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
` + globals + "\nint main(void) { alarm(30); " + body + "; return 0; }\n"
}

func javaProgram(body string) string {
	return "import java.io.*; import java.util.*;\npublic class Main { static int count; public static void main(String[] a) throws Exception {\n" + body + "\n} }\n"
}

const touch = "static void touch(volatile char *p, long n) { for (long i = 0; i < n; i += 4096) p[i] = 1; }\n"

func TestLimits(t *testing.T) {
	type row struct{ want, code string }
	each(t, map[string]row{
		"loop.c":         {"TLE", cProgram("", "for (;;)")},
		"sleep.c":        {"TLE", cProgram("", "sleep(20)")},
		"stubborn.c":     {"TLE", cProgram("", "signal(SIGTERM, SIG_IGN); signal(SIGXCPU, SIG_IGN); for (;;)")},
		"child-spins.c":  {"TLE", cProgram("", "if (fork()) sleep(20); alarm(20); for (;;)")},
		"malloc.c":       {"MLE", cProgram(touch, "touch(malloc(300 << 20), 300 << 20); puts(\"2\")")},
		"spike.c":        {"MLE", cProgram(touch, "char *p = malloc(130 << 20); touch(p, 130 << 20); free(p); puts(\"2\")")},
		"global.c":       {"MLE", cProgram(touch+"char a[200 << 20];", "touch(a, sizeof a); puts(\"2\")")},
		"new.cpp":        {"MLE", cProgram(touch, "touch(new char[1L << 46], 1 << 28)")},
		"list.py":        {"MLE", "a = [0] * (40 << 20)\nprint(2)"},
		"huge.py":        {"MLE", "a = [0] * (1 << 44)\nprint(2)"},
		"keeps.java":     {"MLE", javaProgram("List<long[]> l = new ArrayList<>(); for (int i = 0; i < 400; i++) l.add(new long[1 << 17]); System.out.println(2);")},
		"untouched.c":    {"AC", cProgram("volatile char a[1 << 30];", "a[5] = 1; puts(\"2\")")},
		"garbage.java":   {"AC", javaProgram("long[][] l = new long[8][]; for (int i = 0; i < 1500; i++) l[i % 8] = new long[1 << 17]; System.out.println(2);")},
		"array.java":     {"AC", javaProgram("int[] b = new int[75 << 18]; Arrays.fill(b, 2); System.out.println(b[9]);")},
		"garbage.js":     {"AC", "const l = []; for (let i = 0; i < 600; i++) l[i % 8] = new Array(1 << 17).fill(i); console.log(2);"},
		"assert.c":       {"RE", cProgram("", "assert(0)")},
		"exit-code.c":    {"RE", cProgram("", "puts(\"2\"); return 1")},
		"flood.c":        {"OLE", cProgram("", "for (;;) puts(\"22222222222222222222222222222222\")")},
		"flood.py":       {"OLE", "for _ in range(200): print('2' * (1 << 20))"},
		"flood.js":       {"OLE", "for (let i = 0; i < 200; i++) console.log('2'.repeat(1 << 20));"},
		"stderr-flood.c": {"AC", cProgram("char a[1 << 20];", "for (int i = 0; i < 200; i++) fwrite(a, 1, sizeof a, stderr); puts(\"2\")")},
		"deep.cpp":       {"AC", cProgram("int f(int n) { volatile int a[8] = {n}; return n ? f(n - 1) + a[1] : 2; }", "printf(\"%d\\n\", f(1000000))")},
		"libc-names.cpp": {"AC", "#include <cstdio>\nint read, write, fork, wait4; int main() { printf(\"%d\\n\", 2 + read + write + fork + wait4); }"},
		"cpp20.cpp":      {"AC", "#include <cstdio>\n#include <bit>\nint main() { printf(\"%d\\n\", std::popcount(3u)); }"},
		"syntax.py":      {"CE", "print(2"},
		"syntax.js":      {"CE", "console.log(2"},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		limit := map[bool]string{true: "200ms", false: "10s"}[r.want == "TLE"]
		if s := judge(t, dir, "test", file, "--time-limit", limit, "--memory-limit", "128MB", "--no-diagnose"); s.Verdict != r.want {
			t.Errorf("want %s, got %.2000v", r.want, s)
		}
	})
}

func TestLargeInputAndOutput(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	big := strings.Repeat("123456789\r\n", 2<<20)
	dir := testenv.Write(t, map[string]string{
		"deaf.c": cProgram("", `for (int i = 0; i < 2 << 20; i++) puts("123456789")`), "1.in": big, "1.out": big,
		"last.c": cProgram("", `for (int i = 1; i < 2 << 20; i++) puts("123456789"); puts("0")`),
	})
	for file, want := range map[string]string{"deaf.c": "AC", "last.c": "WA"} {
		if s := judge(t, dir, "test", file, "--no-diagnose"); s.Verdict != want {
			t.Errorf("%s is %s, want %s", file, s.Verdict, want)
		}
	}
}

func TestMemoryIsTheSolutionsOwn(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc", "time")
	// The judge holds these cases in memory while the empty program runs.
	cases := "cases:\n" + strings.Repeat("  - {input: "+strings.Repeat("1", 20_000)+", output: ''}\n", 1000)
	dir := testenv.Write(t, map[string]string{"empty.c": cProgram("", ""), "c.yaml": cases, "big.c": cProgram(touch, "touch(malloc(100 << 20), 100 << 20)")})
	for _, c := range judge(t, dir, "test", "empty.c", "--cases", "c.yaml").Cases {
		if *c.MemoryKiB >= 5<<10 {
			t.Fatalf("an empty program reads %d KB on %s", *c.MemoryKiB, c.Name)
		}
	}
	timed := exec.Command("sh", "-c", "gcc -O2 -static big.c -o big && env time -f %M ./big")
	timed.Dir = dir
	out, _ := timed.CombinedOutput()
	want, err := strconv.Atoi(strings.TrimSpace(string(out)))
	if got := *judge(t, dir, "run", "big.c").Cases[0].MemoryKiB; err != nil || got < want*95/100 || got > want*105/100 {
		t.Errorf("the judge reads %d KB, and GNU time %s", got, out)
	}
}

// The program is slow only while another copy runs, as it can tell from /proc.
func TestATimeLimitUnderParallelLoadIsRunAgainAlone(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	files := map[string]string{"crowded.c": cProgram("#include <glob.h>\n#include <sys/prctl.h>", `
		prctl(PR_SET_NAME, "crowded-one");
		usleep(500000);
		glob_t all; glob("/proc/[0-9]*/comm", 0, 0, &all);
		int copies = 0;
		for (size_t i = 0; i < all.gl_pathc; i++) {
			char name[32] = ""; FILE *f = fopen(all.gl_pathv[i], "r");
			if (f) { fgets(name, 32, f); fclose(f); }
			copies += !strcmp(name, "crowded-one\n");
		}
		while (copies > 1);
		puts("2")`)}
	for i := range 2 {
		files[fmt.Sprint(i, ".in")], files[fmt.Sprint(i, ".out")] = "1\n", "2\n"
	}
	if s := judge(t, testenv.Write(t, files), "test", "crowded.c", "-j", "2", "--time-limit", "400ms"); s.Verdict != "AC" {
		t.Error(s)
	}
}
