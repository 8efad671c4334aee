package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/judge/judge/internal/testenv"
)

func inUTF16(s string) string {
	out := []byte("\xff\xfe")
	for _, unit := range utf16.Encode([]rune(s)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestSourcesAsPeopleSaveThem(t *testing.T) {
	const cp949, javaMain = "\xc1\xd6\xbc\xae", " { public static void main(String[] a) { System.out.println(2); } }\n"
	type row struct{ code, note string }
	each(t, map[string]row{
		"Named.java":        {"package a.b;\npublic class 사탕" + javaMain, "wants the class to be called Main"},
		"NoPublic.java":     {"class Pair {}\nclass Main" + javaMain, ""},
		"Cp949.java":        {"// " + cp949 + "\r\npublic class Main" + javaMain, ""},
		"cp949.py":          {"# -*- coding: cp949 -*-\r\nprint(len('" + cp949 + "'))\r\n", ""},
		"bom.c":             {"\xef\xbb\xbf" + cProgram("", `puts("2")`), ""},
		"utf16.cpp":         {inUTF16("// 주석\r\n" + cProgram("", `puts("2")`)), ""},
		"한 [1] (a) #$x'.c":  {cProgram("", `puts("2")`), ""},
		"a b-c.rs":          {"fn main() { if cfg!(ONLINE_JUDGE) { println!(\"2\"); } }", ""},
		"a_windows_test.go": {"package main\nimport \"fmt\"\nfunc main() { fmt.Println(2) }", ""},
		"defines.c":         {cProgram("", "\n#if defined ONLINE_JUDGE && defined BOJ\nputs(\"2\")\n#endif\n"), ""},
		"imports.js":        {"import fs from 'fs';\nconsole.log(+fs.readFileSync(0) + 1);", ""},
		"not-imports.js":    {"const imports = [];\nimports.push(2);\nconsole.log(imports[0], require('os').EOL);", ""},
		"from-root.js":      {"console.log(+require('fs').readFileSync('./dev/stdin') + 1);", ""},
		"from-root.mjs":     {"import { readFileSync } from 'fs';\nconsole.log(+readFileSync('dev/stdin') + 1);", ""},
		"own-start.c":       {"#include <unistd.h>\nint main;\nint __libc_start_main() { write(1, \"2\", 1); _exit(0); }", ""},
		"plain.kt":          {"fun main() { println(readLine()!!.trim().toInt() + 1) }", ""},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		s := judge(t, dir, "test", file)
		if after, _ := os.ReadFile(filepath.Join(dir, file)); s.Verdict != "AC" || string(after) != r.code {
			t.Error(s)
		}
		if notes := strings.Join(s.Notes, ""); !strings.Contains(notes, r.note) || r.note == "" && notes != "" {
			t.Errorf("notes %q, want %q", notes, r.note)
		}
	})
}

func TestAGuessAtTheEncodingOfDataBlamesNobody(t *testing.T) {
	const da = "\xc4\xe0" // two letters in CP1251, and one in CP949
	const readsCP1251 = "import sys\nprint(len(sys.stdin.buffer.read().decode('cp1251').strip()))"
	type row struct {
		code, input, answer, verdict string
		noted                        bool
	}
	each(t, map[string]row{
		"bytes.py":  {readsCP1251, da + "\r\n", "2\n", "AC", true},
		"prints.py": {"import sys\nsys.stdout.buffer.write(b'\\xc4\\xe0')", "1\n", da + "\n", "AC", true},
		"korean.py": {"print(len(input()))", da + "\n", "1\n", "AC", false},
		"hanja.py":  {"print(len(input()))", "\xf9\xd3\n", "1\n", "AC", true},
		"late.py":   {"print(len(open(0).read().split()[-1]))", strings.Repeat("a\n", 1<<20) + da + "\n", "1\n", "AC", true},
		"wrong.py":  {readsCP1251, da + "\n", "4\n", "WA", false},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		write(t, filepath.Join(dir, "data", "1.in"), r.input)
		write(t, filepath.Join(dir, "data", "1.ans"), r.answer)
		noError(t, command(dir, "import", "data", "-p", "imported").Run())
		for _, cases := range []string{"data", "cases/imported.yaml"} {
			s := judge(t, dir, "test", file, "--cases", cases, "--no-diagnose")
			noted := strings.Contains(strings.Join(s.Notes, ""), "not in UTF-8")
			if s.Verdict != r.verdict || noted != r.noted {
				t.Errorf("%s: want %s and a note (%t), got %v", cases, r.verdict, r.noted, s)
			}
		}
	})
}

func TestAChangedModuleRebuilds(t *testing.T) {
	type row struct{ code, module, content string }
	each(t, map[string]row{
		"a.c":       {"#include \"lib/x.h\"\n" + cProgram("", `printf("%d\n", X)`), "lib/x.h", "#define X 2\n"},
		"a.py":      {"import heapq\nfrom lib.x import X\nprint(X)", "lib/x.py", "X = 2\n"},
		"a.js":      {"console.log(require('./x').X + require('fs').readFileSync('/dev/stdin').length - 2);", "x.js", "exports.X = 2;"},
		"a.rs":      {"mod x;\nfn main() { println!(\"{}\", x::X); }", "x.rs", "pub const X: i64 = 2;"},
		"Main.java": {javaProgram("System.out.println(Lib.X);"), "Lib.java", "class Lib { static int X = 2; }"},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		for _, step := range [][2]string{{r.content, "AC"}, {strings.Replace(r.content, "2", "3", 1), "WA"}} {
			for name, content := range map[string]string{r.module: step[0], "heapq.py": "raise SystemExit(1)", "package.json": `{"type": "module"}`} {
				write(t, filepath.Join(dir, name), content)
			}
			if s := judge(t, dir, "test", file, "--no-diagnose"); s.Verdict != step[1] {
				t.Errorf("want %s, got %v", step[1], s)
			}
		}
	})
}

func write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o777); err != nil {
		t.Fatal(err)
	}
}

func TestWarmIdioms(t *testing.T) {
	testenv.SkipEveryday(t)
	const count = "count++; int n = new Scanner(System.in).nextInt();"
	each(t, map[string]string{
		"globals.cpp":  "#include <iostream>\n#include <cstdlib>\nstruct In { int n; In() { std::ios::sync_with_stdio(false); std::cin >> n; } } in; int count;\nint main() { std::cout << in.n + ++count << '\\n'; exit(0); }",
		"thread.cpp":   "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + 1); fclose(stdout); }).join(); }",
		"open0.py":     "out = open(1, 'w')\nout.write(str(int(open(0).read()) + 1))",
		"buffer.py":    "import sys, os\nos.write(1, b'%d' % (int(sys.stdin.buffer.read()) + 1))\nsys.stdout.close()\nexit()",
		"thread.py":    "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 26)\ndef f(n): return n and f(n - 1) + 1\nthreading.Thread(target=lambda: print(int(input()) + f(3000) - 2999)).start()",
		"atexit.py":    "import atexit, io, sys\nb = io.StringIO()\nsys.stdout = b\natexit.register(lambda: sys.__stdout__.write(b.getvalue()))\nif __name__ == '__main__': print(int(input()) + 1)",
		"depth.py":     "def f(n): return n and f(n - 1)\nprint(int(input()) + 1 + f(995))",
		"exit.java":    javaProgram(count + "try { System.out.println(n + count); System.exit(0); } finally { System.out.println(0); }"),
		"close.java":   javaProgram("BufferedReader in = new BufferedReader(new FileReader(FileDescriptor.in)); PrintWriter w = new PrintWriter(new FileOutputStream(FileDescriptor.out)); w.println(Integer.parseInt(in.readLine()) + 1); w.close(); in.close();"),
		"thread.java":  javaProgram(count + "new Thread(null, () -> { System.out.print(\"\" + (n + count)); System.out.close(); }, \"big\", 1 << 26).start();"),
		"exit.kt":      "var count = 0\nfun main() { println(readln().toInt() + ++count); kotlin.system.exitProcess(0) }",
		"readline.js":  "const lines = []; require('readline').createInterface({ input: process.stdin, output: process.stdout }).on('line', (l) => lines.push(l)).on('close', () => { console.log(+lines[0] + 1); process.exit(); console.log(0); });",
		"leaks.js":     "count = (typeof count === 'undefined' ? 0 : count) + 1; Array.prototype.k = (Array.prototype.k || 0) + 1;\nconst a = require('fs').readFileSync('/dev/stdin').toString().split('\\n'); if (a instanceof Array && require.main === module) process.stdout.write(`${+a[0] + count * a.k}`);",
		"async.js":     "(async () => { let s = ''; for await (const c of process.stdin) s += c; setTimeout(() => console.log(+s + 1), 0); })();",
		"from-root.js": "console.log(+require('fs').readFileSync('./dev/stdin') + 1);",
		"catch-all.js": "try { console.log(+require('fs').readFileSync(0) + 1); process.exit(0); } catch { console.log(0); }",
	}, func(code string) string { return code }, func(t *testing.T, dir, file, _ string) {
		write(t, filepath.Join(dir, "ref.c"), cProgram("", `int n; scanf("%d", &n); printf("%d\n", n + 1)`))
		languages := []string{""}
		if filepath.Ext(file) == ".py" && file != "depth.py" { // PyPy counts bytes of stack, not frames
			languages = append(languages, "pypy")
		}
		for _, language := range languages {
			if language == "pypy" {
				testenv.Need(t, "pypy3")
			}
			s := judge(t, dir, "test", file, "--lang", language, "--ref", "ref.c", "--input-format", "N in 1..99", "-j", "1")
			warm := len(slices.DeleteFunc(s.Cases, func(c caseReport) bool { return c.MemoryKiB != nil }))
			if s.Verdict != "AC" || warm < 180 || slices.ContainsFunc(s.Notes, func(n string) bool { return strings.Contains(n, "cold") }) {
				t.Errorf("%s: %d cases ran warm; %v", language, warm, s)
			}
		}
	})
}

// The runner does not put a security property back, so these two behave differently warm.
func TestWarmRunsNeverChangeAVerdict(t *testing.T) {
	testenv.SkipEveryday(t)
	const seen = `boolean seen = java.security.Security.getProperty("seen") != null;
		java.security.Security.setProperty("seen", "1"); int n = new Scanner(System.in).nextInt();`
	type row struct{ code, want string }
	each(t, map[string]row{
		"accused.java": {javaProgram(seen + "System.out.println(seen ? 0 : n + 1);"), "AC"},
		"hidden.java":  {javaProgram(seen + "System.out.println(seen || n == 1 ? n + 1 : 0);"), "WA"},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		write(t, filepath.Join(dir, "ref.py"), "print(int(input()) + 1)")
		s := judge(t, dir, "stress", file, "--ref", "ref.py", "--input-format", "N in 1..1e6", "-j", "1", "--runs", "6", "--seed", "2", "--no-shrink")
		if s.Verdict != r.want || r.want == "AC" && !strings.Contains(strings.Join(s.Notes, ""), "disagreed") {
			t.Error(s)
		}
	})
}

func TestEverySolutionGetsItsVerdictWarmAndCold(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	files, _ := filepath.Glob(filepath.Join(repo, "solutions", "*", "*"))
	if len(files) < 20 {
		t.Fatalf("found only %q", files)
	}
	for _, file := range files {
		t.Run(strings.TrimPrefix(file, repo+"/solutions/"), func(t *testing.T) {
			t.Parallel()
			needFor(t, file)
			testenv.Need(t, "python3") // the example problems' references
			args := []string{"test", file, "--no-shrink"}
			if filepath.Ext(file) == ".rb" && !testenv.Long() { // it has no warm runs
				args = append(args, "--quick")
			}
			warm := judge(t, repo, args...)
			// A cold suite takes a minute in a slow-starting language; CI runs those whole, too.
			if slow := !slices.Contains([]string{".c", ".cpp"}, filepath.Ext(file)); slow && !testenv.Long() {
				args = append(args, "--quick")
				if warm.Counterexample.Case != "" {
					args = append(args, "--case", warm.Counterexample.Case)
				}
			}
			cold := judge(t, repo, append(args, "--cold")...)
			if warm.Status != "passed" || cold.Verdict != warm.Verdict || cold.Counterexample.Case != warm.Counterexample.Case {
				t.Errorf("warm: %.600v\ncold: %.600v", warm, cold)
			}
		})
	}
}

func TestAnAddedCaseKeepsItsBytes(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	const da = "\xc4\xe0\n"
	dir := testenv.Write(t, map[string]string{"a.py": "print(2)", "a-1.in": "1\n", "a-1.out": "2\n"})
	add := command(dir, "add", "a.py", "--output", "2")
	add.Stdin = strings.NewReader(da)
	noError(t, add.Run())
	if stored, err := os.ReadFile(filepath.Join(dir, "a-added-1.in")); string(stored) != da {
		t.Errorf("stored %q: %v", stored, err)
	}
}

func TestAGuessAtTheEncodingOfDataBlamesNoReference(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	dir := testenv.Write(t, map[string]string{
		"a.py": "import sys\nsys.stdout.buffer.write(b'\\xb2\\xbb\\xc4\\xdc')", "1.in": "1\n", "1.out": "\xb2\xbb\xc4\xdc\n",
	})
	if s := judge(t, dir, "stress", "a.py", "--ref", "a.py", "--input-format", "N in 1..9", "--runs", "3"); s.Verdict != "AC" {
		t.Error(s)
	}
}
