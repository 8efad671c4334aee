package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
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
	return `import java.io.*; import java.util.*;
public class Main { static int count; public static void main(String[] a) throws Exception {
` + body + "\n} }\n"
}

// touch is a C function that makes memory resident, page by page.
const touch = "static void touch(volatile char *p, long n) { for (long i = 0; i < n; i += 4096) p[i] = 1; }\n"

// allGet tests each program, named by its file, with 128 MB of memory. The right output is 2.
func allGet(t *testing.T, verdict, timeLimit string, programs map[string]string) {
	itself := func(code string) string { return code }
	each(t, programs, itself, func(t *testing.T, dir, file, _ string) {
		s := judge(t, dir, "test", file, "--time-limit", timeLimit, "--memory-limit", "128MB", "--no-diagnose")
		if s.Verdict != verdict {
			t.Errorf("want %s, got %.2000v", verdict, s)
		}
	})
}

func TestTheTimeLimit(t *testing.T) {
	allGet(t, "TLE", "200ms", map[string]string{
		"loop.c":        cProgram("", "for (;;)"),
		"sleep.c":       cProgram("", "sleep(20)"),
		"stubborn.c":    cProgram("", "signal(SIGTERM, SIG_IGN); signal(SIGXCPU, SIG_IGN); for (;;)"),
		"child-spins.c": cProgram("", "if (fork()) sleep(20); alarm(20); for (;;)"),
	})
}

func TestTheMemoryLimit(t *testing.T) {
	allGet(t, "MLE", "10s", map[string]string{
		"malloc.c": cProgram(touch, `touch(malloc(300 << 20), 300 << 20); puts("2")`),
		"spike.c":  cProgram(touch, `char *p = malloc(130 << 20); touch(p, 130 << 20); free(p); puts("2")`),
		"global.c": cProgram(touch+"char a[200 << 20];", `touch(a, sizeof a); puts("2")`),
		"new.cpp":  cProgram(touch, "touch(new char[1L << 46], 1 << 28)"),
		"list.py":  "a = [0] * (40 << 20)\nprint(2)",
		"huge.py":  "a = [0] * (1 << 44)\nprint(2)",
		"keeps.java": javaProgram(`List<long[]> l = new ArrayList<>();
			for (int i = 0; i < 400; i++) l.add(new long[1 << 17]);
			System.out.println(2);`),
	})
}

func TestTheOutputLimit(t *testing.T) {
	allGet(t, "OLE", "10s", map[string]string{
		"flood.c":  cProgram("", `for (;;) puts("22222222222222222222222222222222")`),
		"flood.py": "for _ in range(200): print('2' * (1 << 20))",
		"flood.js": "for (let i = 0; i < 200; i++) console.log('2'.repeat(1 << 20));",
	})
}

func TestAnAbortOrAnExitCodeIsARuntimeError(t *testing.T) {
	allGet(t, "RE", "10s", map[string]string{
		"assert.c":    cProgram("", "assert(0)"),
		"exit-code.c": cProgram("", `puts("2"); return 1`),
	})
}

func TestAScriptsSyntaxErrorIsACompileError(t *testing.T) {
	allGet(t, "CE", "10s", map[string]string{
		"syntax.py": "print(2",
		"syntax.js": "console.log(2",
	})
}

func TestDemandingProgramsWithinTheLimitsPass(t *testing.T) {
	testenv.SkipEveryday(t)
	allGet(t, "AC", "10s", map[string]string{
		"untouched.c": cProgram("volatile char a[1 << 30];", `a[5] = 1; puts("2")`),
		"garbage.java": javaProgram(`long[][] l = new long[8][];
			for (int i = 0; i < 1500; i++) l[i % 8] = new long[1 << 17];
			System.out.println(2);`),
		"array.java":     javaProgram("int[] b = new int[75 << 18]; Arrays.fill(b, 2); System.out.println(b[9]);"),
		"garbage.js":     "const l = []; for (let i = 0; i < 600; i++) l[i % 8] = new Array(1 << 17).fill(i); console.log(2);",
		"stderr-flood.c": cProgram("char a[1 << 20];", `for (int i = 0; i < 200; i++) fwrite(a, 1, sizeof a, stderr); puts("2")`),
		"deep.cpp": cProgram("int f(int n) { volatile int a[8] = {n}; return n ? f(n - 1) + a[1] : 2; }",
			`printf("%d\n", f(1000000))`),
		"libc-names.cpp": `#include <cstdio>
			int read, write, fork, wait4;
			int main() { printf("%d\n", 2 + read + write + fork + wait4); }`,
		"cpp20.cpp": `#include <cstdio>
			#include <bit>
			int main() { printf("%d\n", std::popcount(3u)); }`,
	})
}

func TestLargeInputAndOutput(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	testenv.Need(t, "gcc")
	big := strings.Repeat("123456789\r\n", 2<<20)
	dir := testenv.Write(t, map[string]string{
		"1.in":   big,
		"1.out":  big,
		"deaf.c": cProgram("", `for (int i = 0; i < 2 << 20; i++) puts("123456789")`),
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
	testenv.Need(t, "gcc")
	testenv.SkipIfInstrumented(t)
	// The judge holds these cases in memory while the empty program runs.
	cases := "cases:\n" + strings.Repeat("  - {input: "+strings.Repeat("1", 20_000)+", output: ''}\n", 1000)
	dir := testenv.Write(t, map[string]string{"empty.c": cProgram("", ""), "c.yaml": cases})
	s := judge(t, dir, "test", "empty.c", "--cases", "c.yaml")
	if len(s.Cases) == 0 {
		t.Fatalf("no case ran: %v", s)
	}
	var readings []int
	for _, c := range s.Cases {
		readings = append(readings, *c.MemoryKiB)
	}
	slices.Sort(readings)
	// A kernel may map a megabyte or two of the helper's code at one fault. That must stay under the least memory limit.
	if usual, most := readings[len(readings)*9/10], slices.Max(readings); usual >= 5<<10 || most >= 8<<10 {
		t.Errorf("an empty program reads up to %d KB nine times in ten, and at most %d KB", usual, most)
	}
}

func TestMemoryAgreesWithGNUTime(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc", "time")
	dir := testenv.Write(t, map[string]string{"big.c": cProgram(touch, "touch(malloc(100 << 20), 100 << 20)")})
	timed := exec.Command("sh", "-c", "gcc -O2 -static big.c -o big && env time -f %M ./big")
	timed.Dir = dir
	out, _ := timed.CombinedOutput()
	want, err := strconv.Atoi(strings.TrimSpace(string(out)))
	if err != nil {
		t.Fatalf("GNU time printed %s", out)
	}
	got := *judge(t, dir, "run", "big.c").Cases[0].MemoryKiB
	if got < want*95/100 || got > want*105/100 {
		t.Errorf("the judge reads %d KB, and GNU time %d", got, want)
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
		files[fmt.Sprint(i, ".in")] = "1\n"
		files[fmt.Sprint(i, ".out")] = "2\n"
	}
	dir := testenv.Write(t, files)
	if s := judge(t, dir, "test", "crowded.c", "-j", "2", "--time-limit", "400ms"); s.Verdict != "AC" {
		t.Error(s)
	}
}

func TestJavaMayUseMostOfALargeLimit(t *testing.T) {
	testenv.SkipEveryday(t)
	const replaces = "int[][] k = new int[%d << 8][]; for (int i = 0; i < 6 * k.length; i++) k[i %% k.length] = new int[1020];"
	type row struct{ limit, code string }
	each(t, map[string]row{
		"array.java":   {"1024MB", "Arrays.fill(new int[930 << 18], 2);"},
		"garbage.java": {"528MB", fmt.Sprintf(replaces, 200)},
		"half.java":    {"1024MB", fmt.Sprintf(replaces, 500)},
	}, func(r row) string { return javaProgram(r.code + "System.out.println(2);") }, func(t *testing.T, dir, file string, r row) {
		if s := judge(t, dir, "test", file, "--memory-limit", r.limit, "--time-limit", "30s", "--no-diagnose"); s.Verdict != "AC" {
			t.Error(s)
		}
	})
}

func TestGoIsNotBlamedForALaggingCollector(t *testing.T) {
	testenv.SkipEveryday(t)
	testenv.Need(t, "go")
	const twoRowsAtOnce = `package main
import "fmt"
func main() {
	row := make([]int, 2500000)
	for range 100 {
		next := make([]int, len(row))
		for i := range next { next[i] = row[i] + 1 }
		row = next
	}
	fmt.Println(row[0])
}`
	files := map[string]string{"a.go": twoRowsAtOnce}
	for i := range 8 { // the collector lags only in some runs
		files[fmt.Sprint(i, ".in")] = fmt.Sprint(i)
		files[fmt.Sprint(i, ".out")] = "100"
	}
	dir := testenv.Write(t, files)
	if s := judge(t, dir, "test", "a.go", "--memory-limit", "96MB", "--time-limit", "30s", "--no-diagnose"); s.Verdict != "AC" {
		t.Error(s)
	}
}

func TestMemoryThatAChildBorrowsCountsOnce(t *testing.T) {
	const program = `#include <stdio.h>
#include <string.h>
#include <unistd.h>
char big[40 << 20];
int main(void) {
	memset(big, 1, sizeof big);
	if (!vfork()) usleep(300000), _exit(0);
	printf("%d\n", big[getpid() % 4096] + 1);
}`
	each(t, map[string]string{"borrows.c": program}, func(code string) string { return code }, func(t *testing.T, dir, file, _ string) {
		if s := judge(t, dir, "test", file, "--memory-limit", "64MB", "--no-diagnose"); s.Verdict != "AC" {
			t.Error(s)
		}
	})
}

func TestTheMemoryOfForksAddsUp(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux adds it up")
	}
	const program = `#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
char own[8][15 << 20];
int main(void) {
	int depth = 0;
	while (depth < 7 && !fork()) depth++;
	memset(own[depth], 1, sizeof own[depth]);
	sleep(2);
	wait(0);
	return own[depth][getpid()] - 1;
}`
	each(t, map[string]string{"chain.c": program}, func(code string) string { return code }, func(t *testing.T, dir, file, _ string) {
		if s := judge(t, dir, "test", file, "--memory-limit", "80MB", "--no-diagnose"); s.Verdict != "MLE" {
			t.Error(s)
		}
	})
}

func TestALimitMayBeLargerThanTheMachine(t *testing.T) {
	testenv.SkipEveryday(t)
	if runtime.GOOS != "linux" {
		t.Skip("only Linux is asked for its memory")
	}
	memory := fmt.Sprintf("%dMB", 2*run.LargestMapping()/limit.MB)
	each(t, map[string]string{
		"large.js":   "console.log(2)",
		"large.java": javaProgram("System.out.println(2);"),
		"large.py":   "import threading\nthreading.Thread(target=print, args=[2]).start()",
	}, func(code string) string { return code }, func(t *testing.T, dir, file, _ string) {
		if s := judge(t, dir, "test", file, "--memory-limit", memory, "--no-diagnose"); s.Verdict != "AC" {
			t.Error(s)
		}
	})
}

// A program that spins while it has a setting stands for one whose collector does, at a speed that would depend on the machine.
func TestASolutionThatItsCollectorMakesFailGetsASecondTry(t *testing.T) {
	testenv.SkipEveryday(t)
	const goProgram = `package main

import (
	"os"
	"runtime/debug"
	"time"
)

func main() {
	isTold := debug.SetMemoryLimit(-1) < 1<<40
	for start := time.Now(); isTold && time.Since(start) < time.Minute; {
	}
	os.Stdout.WriteString("2")
}`
	const csharpProgram = `class P { static void Main() {
	bool isTold = System.Environment.GetEnvironmentVariable("DOTNET_GCgen0size") != null;
	for (var clock = System.Diagnostics.Stopwatch.StartNew(); isTold && clock.Elapsed.TotalMinutes < 1;) {}
	System.Console.WriteLine(2);
} }`
	javaHolding := func(megabytes int) string {
		return javaProgram(fmt.Sprintf(`byte[] held = new byte[%d << 20];
java.util.Arrays.fill(held, (byte) 2);
boolean isTold = java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-XX:MinHeapFreeRatio=0");
for (long start = System.nanoTime(); isTold && System.nanoTime() - start < 60e9;) {}
System.out.println(held[7]);`, megabytes))
	}
	// A direct buffer stands for a deep stack, whose size depends on when the JIT compiles.
	besideHeap := javaProgram(`java.nio.ByteBuffer held = java.nio.ByteBuffer.allocateDirect(100 << 20);
long[] row = new long[1300000];
for (int i = 0; i < 60; i++) row = row.clone();
System.out.println(row[7] + held.get(7) + 2);`)
	type row struct{ code, verdict string }
	each(t, map[string]row{
		"deep.java":     {besideHeap, "AC"},
		"overfull.java": {javaProgram("byte[] held = new byte[240 << 20]; java.util.Arrays.fill(held, (byte) 2); System.out.println(held[7]);"), "MLE"},
		"table.js":      {nodeTable(4600), "AC"},
		"overfull.js":   {nodeTable(5600), "MLE"},
		"sparse.go":     {goProgram, "AC"},
		"deep.cs":       {csharpProgram, "AC"},
		"full.java":     {javaHolding(140), "AC"},
		"empty.java":    {javaHolding(1), "TLE"},
		"copies.js":     {slowWhileTold, "AC"},
		"list.cs":       {"var l = new List<long>(); for (int i = 0; i < 1e7; i++) l.Add(2); Console.WriteLine(l[7]);", "AC"},
		"untouched.cs":  {"var a = new byte[80 << 20]; Array.Fill(a, (byte) 2); var b = new long[1 << 27]; Console.WriteLine(b[a[7]] + a[7]);", "MLE"},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		s := judge(t, dir, "test", file, "--site", "codeforces", "--time-limit", "2s", "--memory-limit", "256MB", "--no-diagnose")
		if s.Verdict != r.verdict {
			t.Error(s)
		}
	})
}

// nodeTable prints 2 from a table of 44 KB a row.
func nodeTable(rows int) string {
	return fmt.Sprintf("const table = Array.from({length: %d}, () => Array(5500).fill(2)); console.log(table[7][7]);", rows)
}

// slowWhileTold prints 2, at once unless node has been told how to collect.
const slowWhileTold = `const isTold = process.execArgv.some(flag => flag.startsWith("--max-semi-space-size"));
for (const start = Date.now(); isTold && Date.now() - start < 60000;) {}
console.log(2);`

func TestEveryWayToJudgeGivesTheSecondTry(t *testing.T) {
	testenv.SkipEveryday(t)
	const interactor = "import sys\nprint(1, flush=True)\nsys.exit(input() != '2')"
	const alwaysSlow = "for (const start = Date.now(); Date.now() - start < 60000;) {}"
	type row struct{ code, flag, verdict string }
	each(t, map[string]row{
		"verbose.js":     {slowWhileTold, "--verbose", "AC"},
		"debug.js":       {slowWhileTold, "--debug", "AC"},
		"interactive.js": {slowWhileTold, "--interactor=talk.py", "AC"},
		"slow.js":        {alwaysSlow, "--interactor=talk.py", "TLE"},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		testenv.Need(t, "python3")
		write(t, filepath.Join(dir, "talk.py"), interactor)
		if s := judge(t, dir, "test", file, r.flag, "--site", "codeforces", "--time-limit", "2s", "--no-diagnose"); s.Verdict != r.verdict {
			t.Error(s)
		}
	})
}

func TestAHeapSizeThatTheUserWroteStands(t *testing.T) {
	testenv.SkipEveryday(t)
	each(t, map[string]string{"table.js": nodeTable(2000)}, func(code string) string { return code }, func(t *testing.T, dir, file, _ string) {
		write(t, filepath.Join(dir, "judge.yaml"), "languages: {node: {run: 'node --max-old-space-size=32 {source}'}}")
		if s := judge(t, dir, "test", file, "--memory-limit", "256MB", "--no-diagnose"); s.Verdict != "MLE" {
			t.Error(s)
		}
	})
}
