package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

// faulty is a program whose fault is on the line with HERE in it, and a case that it fails.
type faulty struct{ want, input, answer, code string }

func (f faulty) line() int {
	before, _, found := strings.Cut(f.code, "HERE")
	if !found {
		return 0
	}
	return 1 + strings.Count(before, "\n")
}

// withFaulty runs a command on each program, beside its case.
func withFaulty(t *testing.T, programs map[string]faulty, args []string, check func(t *testing.T, file string, f faulty, out string)) {
	tools := map[string]string{".c": "gcc", ".cpp": "g++", ".py": "python3", ".java": "javac"}
	for file, f := range programs {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, tools[filepath.Ext(file)])
			dir := testenv.Write(t, map[string]string{file: f.code, "test/1.in": f.input, "test/1.out": f.answer})
			out, err := command(dir, append(args, file)...).Output()
			if exitCode(err) != 1 {
				t.Fatalf("%v\n%s", err, out)
			}
			check(t, file, f, string(out))
		})
	}
}

func TestTheUsualSlipsAreNamedAtOnce(t *testing.T) {
	t.Parallel()
	c := func(body string) string {
		return "#include <stdio.h>\nint main(void) {\nint n; scanf(\"%d\", &n);\n" + body + "\n}\n"
	}
	programs := map[string]faulty{
		"assign.c":  {"assignment-in-condition", "1\n", "no\n", c("if (n = 2) puts(\"yes\"); // HERE\nelse puts(\"no\");")},
		"unrun.c":   {"", "1\n", "5\n", c("if (n > 1) {\nif (n = 2) n++;\n}\nprintf(\"%d\\n\", n);")},
		"prompt.py": {"prompt", "1\n2\n", "3\n", "print(end='')\na = int(input('a: '))  # HERE\nb = int(input('b: '))\nprint(a + b)\n"},
		"debug.py":  {"debug-output", "1\n", "2\n", "n = int(input())\nprint('n =', n)  # HERE\nprint(n + 1)\n"},
		"float.py":  {"precision", "6\n", "3\n", "n = int(input())\nprint(n / 2)  # HERE\n"},
		"state.py": {"state-between-tests", "2\n2\n1 2\n3\n3 4 5\n", "3\n12\n",
			"total = 0\nfor _ in range(int(input())):\n    input()  # HERE\n    total += sum(map(int, input().split()))\n    print(total)\n"},
	}
	if testenv.Long() {
		programs["unset.c"] = faulty{"uninitialised", "1\n", "-12345\n", c("int sum;\nprintf(\"%d\\n\", sum | n); // HERE")}
		programs["format.c"] = faulty{"format", "1\n", "2\n", c("printf(\"%f\\n\", n + 1); // HERE")}
		programs["remainder.c"] = faulty{"negative-remainder", "1\n", "1000000006\n", c("printf(\"%d\\n\", (n - 2) % 1000000007); // HERE")}
		programs["case.py"] = faulty{"letter-case", "1\n", "YES\n", "input()\nprint('Yes')  # HERE\n"}
		programs["wrap.java"] = faulty{"integer-overflow", "100000\n", "10000000000\n",
			javaProgram("int n = new Scanner(System.in).nextInt();\nSystem.out.println(n * n); // HERE")}
	}
	withFaulty(t, programs, []string{"test"}, func(t *testing.T, file string, f faulty, out string) {
		var causes []string
		for _, place := range captured(`(?m)^`+file+`:(\d+:\d+: [a-z-]+):`, out) {
			line, _, _ := strings.Cut(place, ":")
			causes = append(causes, line+place[strings.Index(place, " "):])
		}
		want := fmt.Sprint(f.line(), " ", f.want)
		if f.want == "" {
			want = ""
		}
		if strings.Join(causes, ", ") != want {
			t.Errorf("want %q in\n%s", want, out)
		}
	})
}

func TestWhyMendsEachLanguage(t *testing.T) {
	t.Parallel()
	programs := map[string]faulty{
		"bound.cpp": {"<=", "4\n", "10\n", "#include <iostream>\nint main() {\nstd::ios::sync_with_stdio(false);\nint n, sum = 0;\n" +
			"std::cin >> n;\nfor (int i = 1; i < n; i++) // HERE\nsum += i;\nstd::cout << sum << '\\n';\n}\n"},
		"bound.java": {"<=", "4\n", "10\n", javaProgram("int n = new Scanner(System.in).nextInt(), sum = 0;\n" +
			"for (int i = 1; i < n; i++) // HERE\nsum += i;\nSystem.out.println(sum);")},
		"wide.c": {"long long", "2000000000\n", "4000000000\n",
			"#include <stdio.h>\nint main(void) {\nint n; // HERE\nscanf(\"%d\", &n);\nn += n;\nprintf(\"%d\\n\", n);\n}\n"},
	}
	testenv.SkipUnlessLong(t)
	withFaulty(t, programs, []string{"why", "--duration", "10m", "--json"}, func(t *testing.T, _ string, f faulty, out string) {
		type place struct {
			Line int
			New  string
		}
		var document struct {
			Solutions []struct {
				Diagnosis struct {
					Suspects []place
					Fix      place
				}
			}
		}
		if err := json.Unmarshal([]byte(out), &document); err != nil {
			t.Fatal(err)
		}
		d := document.Solutions[0].Diagnosis
		if d.Fix != (place{Line: f.line(), New: f.want}) || d.Suspects[0].Line != f.line() {
			t.Error(out)
		}
	})
}
