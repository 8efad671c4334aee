package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

// Wine shows job objects, memory, output limits and real Windows toolchains. It keeps no CPU times.
func TestTheWindowsBinaryUnderWine(t *testing.T) {
	testenv.SkipUnlessLong(t)
	w := newWine(t)
	for name, test := range map[string]func(*testing.T, wineFolder){
		"verdicts":               testWindowsVerdicts,
		"the cache and the lock": testWindowsCacheAndLock,
		"correct programs":       testCorrectWindowsPrograms,
		"memory":                 testMemoryBehindALauncher,
		"a batch file":           testABatchFileAsCompiler,
		"warm runs":              testWarmRunsOnWindows,
		"examples":               testExamplesOnWindows,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, w.folder(t))
		})
	}
}

func windowsProgram(body string) string {
	return `#include <stdio.h>
#include <windows.h>
int main(int n, char **v) { DWORD end = GetTickCount() + 25000; ` + body + "; return 0; }\n"
}

func testWindowsVerdicts(t *testing.T, w wineFolder) {
	const leavesAChild = `if (n > 1) { Sleep(25000); return 0; }
		char line[999]; sprintf(line, "\"%s\" child", v[0]); STARTUPINFOA s = {sizeof s}; PROCESS_INFORMATION p;
		if (CreateProcessA(0, line, 0, 0, 1, DETACHED_PROCESS, 0, 0, &s, &p)) puts("2")`
	for name, program := range map[string]struct{ want, body string }{
		"한글 ac": {want: "AC", body: `scanf("%d", &n); printf("%d\n", n + 1)`},
		"wa":    {want: "WA", body: `puts("3")`},
		"re":    {want: "RE", body: `puts("2"); *(volatile int *)0 = 1`},
		"loop":  {want: "TLE", body: `while (GetTickCount() < end)`},
		"sleep": {want: "TLE", body: `Sleep(25000)`},
		"tree":  {want: "AC", body: leavesAChild},
		"flood": {want: "OLE", body: `static char b[1 << 16]; for (int i = 0; i < 999; i++) fwrite(b, 1, sizeof b, stdout)`},
	} {
		write(t, w.path("a.c"), windowsProgram(program.body))
		w.run(t, mingw, "a.c", "-o", name+".exe")
		if s := w.judge(t, "test", name+".exe", "--time-limit", "2s", "--output-limit", "1MB"); s.Verdict != program.want {
			t.Errorf("want %s, got %.500v", program.want, s)
		}
	}
	for pid, name := range working(w.dir) {
		if strings.HasPrefix(name, "tree") {
			t.Errorf("%s (%d) outlived its parent", name, pid)
		}
	}
}

// A script needs the cache, and saving needs the lock. Both work differently on Windows.
func testWindowsCacheAndLock(t *testing.T, w wineFolder) {
	const settings = "languages: {batch: {extensions: .bat, compile: 'cmd /c copy {source} built.bat', run: 'cmd /c {dir}/built.bat'}}"
	write(t, w.path("judge.yaml"), settings)
	write(t, w.path("3085.bat"), "@echo 3\n")
	for range 2 {
		s := w.judge(t, "stress", "3085.bat", "--seed", "1", "--no-shrink")
		if s.Verdict != "WA" || s.Counterexample.Got != "3\r\n" || len(s.Notes) > 1 {
			t.Error(s)
		}
	}
	if saved := testenv.Read(t, w.path("cases/3085.found.yaml")); strings.Count(saved, "- name") != 1 {
		t.Errorf("saved\n%s", saved)
	}
}

// Each of these prints 2 for the input 1 on a judge.
var correctOnAJudge = map[string]string{
	"stdin.js":  `console.log(+require("fs").readFileSync("/dev/stdin") + 1)`,
	"stdin.mjs": `import { readFileSync } from "node:fs"; console.log(+readFileSync("/dev/stdin", "utf8") + 1)`,
	"stream.js": `require("readline").createInterface({ input: require("fs").createReadStream("/dev/stdin") })
		.on("line", (line) => console.log(+line + 1))`,
	"platform.js": `console.log(+require("fs").readFileSync(process.platform === "linux" ? "/dev/stdin" : "input.txt") + 1)`,
	"deep.js":     `const f = (n) => (n ? f(n - 1) + 1 : 0); console.log(f(300000) / 150000)`,
	"eol.js":      `console.log(require("fs").readFileSync(0, "utf8").split(require("os").EOL).length)`,
	"thread.py":   "import threading\nthreading.stack_size(1 << 29)\nthreading.Thread(target=lambda: print(2)).start()",
	"stdin.py":    `print(int(open("/dev/stdin").read()) + 1)`,
	"deep.py":     deepPython,
	"Main.java": `public class Main { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }
		public static void main(String[] a) throws Exception { System.out.println(f(1000000) / 500000); } }`,
	"deep.c": `#include <stdio.h>
		int f(int n) { volatile int kept[8] = {1}; return n ? f(n - 1) + kept[0] : 0; }
		int main(void) { printf("%.0Lf\n", f(1000000) / 500000.0L); }`,
	// The header stands in for testlib, which wants CRLF on Windows without that macro.
	"validator.cpp": "#include \"testlib.h\"\nint main() { __builtin_printf(\"%d\\n\", 3 - LINE_END); }",
}

const deepPython = `import ctypes, functools, sys
sys.setrecursionlimit(10**6)
f = functools.lru_cache(None)(lambda n: n and f(n - 1) + 1)
print(f(100000) // 50000)`

func testCorrectWindowsPrograms(t *testing.T, w wineFolder) {
	write(t, w.path("testlib.h"), "#if defined(_WIN32) && !defined(FOR_LINUX)\n#define LINE_END 2\n#else\n#define LINE_END 1\n#endif\n")
	var files []string
	for name, code := range correctOnAJudge {
		write(t, w.path(name), code)
		files = append(files, name)
	}
	for _, s := range w.judgeAll(t, append([]string{"test", "--time-limit", patience, "--cases", "test"}, files...)...) {
		if s.Verdict != "AC" || len(s.Notes) > 0 {
			t.Error(s)
		}
	}

	write(t, w.path("hangul/1.in"), "1\n")
	write(t, w.path("hangul/1.out"), "한글\n")
	write(t, w.path("Main.java"), `public class Main { public static void main(String[] a) { System.out.println("한글"); } }`)
	if s := w.judge(t, "test", "Main.java", "--time-limit", patience, "--cases", "hangul"); s.Verdict != "AC" {
		t.Error(s)
	}
}

// The python.exe of a virtual environment starts the real one as its child, and so does cmd.
func testMemoryBehindALauncher(t *testing.T, w wineFolder) {
	w.run(t, "wine", "python", "-m", "venv", "--without-pip", "venv")
	write(t, w.path("venv/Lib/site-packages/installed.py"), "MB = 1 << 20")
	write(t, w.path("a.py"), "import installed, time\nkept = b'x' * (300 * installed.MB)\ntime.sleep(1)\nprint(2)")
	for _, run := range []string{"venv/Scripts/python.exe {source}", "cmd /c {workspace}/venv/Scripts/python.exe {source}"} {
		write(t, w.path("judge.yaml"), "languages: {python: {memory_factor: 1, extra_memory: 0MB, run: '"+run+"'}}")
		if s := w.judge(t, "test", "a.py", "--time-limit", patience, "--memory-limit", "100MB"); s.Verdict != "MLE" {
			t.Errorf("%s: %v", run, s)
		}
	}
}

// kotlinc.bat reads its arguments in this way.
func testABatchFileAsCompiler(t *testing.T, w wineFolder) {
	const settings = `languages: {batch: {extensions: .bat, run: "cmd /c {dir}/built.bat",
		compile: "'my tools/compile.bat' -J-Dfile.encoding=UTF-8 {source}"}}`
	write(t, w.path("judge.yaml"), strings.ReplaceAll(settings, "\t", " "))
	write(t, w.path("my tools/compile.bat"), "@if not \"%~1\" == \"-J-Dfile.encoding=UTF-8\" exit 1\r\n@copy %2 built.bat\r\n")
	write(t, w.path("a.bat"), "@echo 2\r\n")
	if s := w.judge(t, "test", "a.bat", "--time-limit", patience); s.Verdict != "AC" {
		t.Error(s)
	}
}

// Each example declares its verdict. There is no Go or Rust for Wine here.
func testExamplesOnWindows(t *testing.T, w wineFolder) {
	noError(t, os.CopyFS(w.path("solutions"), os.DirFS(filepath.Join(repo, "solutions"))))
	noError(t, os.CopyFS(w.path("problems"), os.DirFS(filepath.Join(repo, "problems"))))
	noError(t, os.RemoveAll(w.path("test")))
	byFlag := map[string][]string{}
	for _, ext := range []string{"c", "cpp", "py", "java", "js"} {
		files, err := fs.Glob(os.DirFS(w.dir), "solutions/*/*."+ext)
		noError(t, err)
		for _, file := range files {
			flags := "--no-shrink --time-limit " + patience
			switch code := testenv.Read(t, w.path(file)); {
			case strings.Contains(code, "expect=AC"):
				flags += " --quick" // A runtime takes a second to start here.
			case strings.Contains(code, "expect=TLE"):
				flags = "--quick"
			}
			byFlag[flags] = append(byFlag[flags], file)
		}
	}
	for flags, files := range byFlag {
		for _, s := range w.judgeAll(t, slices.Concat([]string{"test"}, strings.Fields(flags), files)...) {
			if s.Status != "passed" {
				t.Errorf("%.1500v", s)
			}
		}
	}
}

// Each run logs the id of its process, which shows how many shared one.
func testWarmRunsOnWindows(t *testing.T, w wineFolder) {
	write(t, w.path("ref.py"), "print(int(input()) + 1)")
	search := []string{"--ref", "ref.py", "--input-format", "n in 1..1000", "--seed", "1", "--jobs", "1", "--time-limit", patience}
	for name, code := range map[string]string{
		"a.py": "import os\nprint(int(input()) + 1)\nopen(r'LOG', 'a').write(f'{os.getpid()}\\n')",
		"a.js": `const fs = require("fs"); console.log(+fs.readFileSync("/dev/stdin") + 1); fs.appendFileSync("LOG", process.pid + "\n")`,
		"Main.java": `public class Main { static int runs; public static void main(String[] a) throws Exception {
			System.out.println(new java.util.Scanner(System.in).nextInt() + ++runs);
			try (var log = new java.io.FileWriter("LOG", true)) { log.write(ProcessHandle.current().pid() + "\n"); } } }`,
	} {
		write(t, w.path(name), strings.ReplaceAll(code, "LOG", "Z:"+w.path(name+".log")))
		s := w.judge(t, append([]string{"stress", name, "--runs", "60"}, search...)...)
		ids := strings.Fields(testenv.Read(t, w.path(name+".log")))
		processes := len(slices.Compact(slices.Sorted(slices.Values(ids))))
		if s.Verdict != "AC" || len(ids) < 40 || processes > len(ids)/3 {
			t.Errorf("%d runs in %d processes: %v", len(ids), processes, s)
		}
	}

	// The first needs a new process for each input, as there is no fork. The others break a limit on some inputs.
	for code, want := range map[string]string{
		"class A:\n def __del__(self, n=int(input())): print(n + 1)\na = A()":                          "AC",
		"import time\nn = int(input())\nif n > 2: a = b'x' * (300 << 20); time.sleep(1)\nprint(n + 1)": "MLE",
		"n = int(input())\nprint(n + 1, ' ' * (n > 2) * (2 << 20))":                                    "OLE",
	} {
		write(t, w.path(want+".py"), code)
		limits := []string{"stress", want + ".py", "--runs", "12", "--no-shrink", "--memory-limit", "100MB", "--output-limit", "1MB"}
		if s := w.judge(t, append(limits, search...)...); s.Verdict != want {
			t.Errorf("want %s, got %.500v", want, s)
		}
	}
}

// BenchmarkWarmAgainstColdUnderWine gives each runtime's rates of search, and their ratio. Run it with -benchtime 1x.
func BenchmarkWarmAgainstColdUnderWine(b *testing.B) {
	wine := newWine(b)
	for _, name := range []string{"Main.java", "pruned.py", "bars.js"} {
		b.Run(name, func(b *testing.B) {
			w := wine.folder(b)
			noError(b, os.RemoveAll(w.path("test")))
			write(b, w.path(name), example(b, "14500/"+name))
			rate := func(more ...string) float64 {
				search := []string{"stress", name, "-p", "14500", "--size", "6", "--seed", "1", "--jobs", "1", "--time-limit", patience}
				s := w.judge(b, append(search, more...)...)
				if s.Verdict != "AC" {
					b.Fatal(s)
				}
				return float64(s.Runs) / s.SearchMS * 1000
			}
			rate("--runs", "3") // This builds the runner.
			for b.Loop() {
				warm := rate("--runs", "2000")
				cold := rate("--runs", "10", "--cold")
				b.ReportMetric(warm, "warm-runs/s")
				b.ReportMetric(cold, "cold-runs/s")
				b.ReportMetric(warm/cold, "times")
			}
		})
	}
}
