package main

import (
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

// Each program's fault is on the line with HERE in it. The input is 1.
func TestDiagnosis(t *testing.T) {
	testenv.SkipEveryday(t)
	c := func(globals, body string) string {
		return cProgram(globals, "int n; scanf(\"%d\", &n);\n"+body+"; // HERE\n")
	}
	type row struct{ verdict, reason, code string }
	each(t, map[string]row{
		"index.c":     {"RE", "out-of-bounds", c("int a[5];", "printf(\"%d\", a[n * 500000000])")},
		"stray.c":     {"WA", "out-of-bounds", c("", "volatile int *a = calloc(4, 4); printf(\"%d\", a[n + 3] * 0)")},
		"null.c":      {"RE", "null-pointer", c("int *volatile p;", "*p = n")},
		"divide.c":    {"RE", "division-by-zero", c("", "printf(\"%d\", 7 / (n - 1))")},
		"overflow.c":  {"WA", "integer-overflow", c("", "printf(\"%d\", 2147483647 + n)")},
		"assert.c":    {"RE", "assertion", c("", "assert(n < 1)")},
		"abort.c":     {"RE", "abort", c("", "abort()")},
		"recursion.c": {"MLE", "stack-overflow", cProgram("int f(int n) { volatile int a[64] = {n}; return n < 0 ? 0 : f(n + 1) + a[1]; } // HERE", "f(1)")},
		"vector.cpp":  {"WA", "out-of-bounds", c("#include <vector>", "std::vector<int> v(1); printf(\"%d\", v[n] * 0)")},
		"at.cpp":      {"RE", "out-of-bounds", c("#include <vector>", "std::vector<int> v(1); v.at(n)")},
		"index.py":    {"RE", "out-of-bounds", "def f(a):\n    return a[1]  # HERE\nf([0])"},
		"divide.py":   {"RE", "division-by-zero", "import fractions\nfractions.Fraction(1, 0)  # HERE"},
		"deep.py":     {"RE", "stack-overflow", "def f(n):\n    return n and f(n - 1)  # HERE\nf(5000)"},
		"null.java":   {"RE", "null-pointer", javaProgram("int[] b = null;\nb[0] = 1; // HERE")},
		"index.java":  {"RE", "out-of-bounds", javaProgram("new ArrayList<Integer>().get(1); // HERE")},
		"input.java":  {"RE", "bad-input", javaProgram("Scanner s = new Scanner(System.in); s.nextInt();\ns.nextInt(); // HERE")},
		"null.js":     {"RE", "null-pointer", "const a = [];\nconsole.log(a[0][0]); // HERE"},
		"index.go":    {"RE", "out-of-bounds", "package main\nvar a []int\nfunc main() {\n\ta[3]++ // HERE\n}"},
		"divide.rs":   {"RE", "division-by-zero", "fn main() {\n    println!(\"{}\", 1 / (std::env::args().count() - 1)); // HERE\n}"},
		"nil.rb":      {"RE", "null-pointer", "def f(a)\n  a[1] + 1 # HERE\nend\nf([0])"},
		"deep.rb":     {"RE", "stack-overflow", "def f(n) 1 + f(n + 1) end # HERE\nf(1)"},
		"divide.rb":   {"RE", "division-by-zero", "n = gets.to_i\nputs 1 / (n - 1) # HERE"},
		"null.ts":     {"RE", "null-pointer", "type Row = number[];\n\nconst a: Row[] = [];\nconsole.log(a[0][0]); // HERE"},
		"index.cs":    {"RE", "out-of-bounds", "var a = new int[1];\nfor (int i = 0; i < 2; i++)\n    Console.WriteLine(a[i]);"},
		"key.cs":      {"RE", "missing-key", "var d = new Dictionary<int, int>();\nfor (int i = 0; i < 2; i++)\n    d[i]++; // HERE"},
		"mono.cs":     {"RE", "bad-input", "// judge: lang=mono\nclass P { static void Main() { int.Parse(\"x\"); } } // HERE"},
		"plain.c":     {"WA", "", cProgram("", "puts(\"3\")")},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		line := 0
		if before, _, found := strings.Cut(r.code, "HERE"); found {
			line = 1 + strings.Count(before, "\n")
		}
		s := judge(t, dir, "test", file, "--memory-limit", "128MB", "--time-limit", "10s")
		if d := s.Diagnosis; s.Verdict != r.verdict || d.Reason != r.reason || d.Line != line {
			t.Errorf("want %s, %s on line %d; got %v", r.verdict, r.reason, line, s)
		}
		if strings.Contains(s.Counterexample.Stderr, "judge_main") {
			t.Errorf("the copy's name shows: %s", s.Counterexample.Stderr)
		}
	})
}

func TestAGoFileIsBuiltWithoutItsNeighbours(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "go")
	dir := testenv.Write(t, map[string]string{
		"a.go": "package main\nfunc main() { f() }", "b.go": "package main\nfunc f() {}", "1.in": "1\n", "1.out": "2\n",
	})
	if s := judge(t, dir, "test", "a.go"); s.Verdict != "CE" || !strings.Contains(strings.Join(s.Hints, ""), "only this file") {
		t.Errorf("%v %q", s, s.Hints)
	}
}

func TestHints(t *testing.T) {
	type row struct{ hint, code string }
	each(t, map[string]row{
		"freopen.c":    {"freopen.c:9 opens a file", cProgram("", "int n = 0;\nfreopen(\"input.txt\", \"r\", stdin);\nscanf(\"%d\", &n); printf(\"%d\", n + 1)")},
		"guarded.c":    {"", cProgram("", "\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n// fopen(\"a\")\nputs(\"3\")")},
		"open.py":      {"open.py:2 opens a file", "import sys\nsys.stdin = open('input.txt')"},
		"set-in.java":  {"set-in.java:3 opens a file", javaProgram("System.setIn(new FileInputStream(\"in.txt\"));")},
		"prompt.py":    {`such as "Enter n: "`, "print(int(input('Enter n: ')) + 1)"},
		"debug.py":     {`such as "n = 1"`, "print('n =', input())\nprint(2)"},
		"wrong.py":     {"", "print(12)"},
		"recursion.py": {"setrecursionlimit", "def f(n): return n and f(n - 1)\nf(5000)"},
		"slow.py":      {"--lang pypy", "for _ in range(10**9): pass"},
		"is-cpp.c":     {"--lang cpp", "#include <iostream>\nint main() {}"},
		"typo.c":       {"", "int main() { return x; }"},
	}, func(r row) string { return r.code }, func(t *testing.T, dir, file string, r row) {
		limit := "10s"
		if file == "slow.py" {
			limit = "300ms"
			testenv.Need(t, "pypy3")
		}
		s := judge(t, dir, "test", file, "--time-limit", limit)
		if hints := strings.Join(s.Hints, "\n"); s.Status != "failed" || !strings.Contains(hints, r.hint) || r.hint == "" && hints != "" {
			t.Errorf("hints %q, want %q; %v", hints, r.hint, s)
		}
	})
}

// Not parallel: the growth is read from CPU times, and a quiet machine keeps them apart.
func TestScaleTellsGrowthApart(t *testing.T) {
	testenv.Need(t, "g++", "python3")
	quartic := judge(t, repo, "scale", "solutions/3085/rescan.cpp", "--family", "uniform").Scale[0]
	square := judge(t, repo, "scale", "solutions/3085/local.py", "--family", "uniform").Scale[0]
	if quartic.Exponent < 3.1 || square.Exponent > 3 {
		t.Errorf("the O(N⁴) solution reads as %+v, and the O(N²) one as %+v", quartic, square)
	}
}
