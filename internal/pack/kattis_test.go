package pack

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/testenv"
	"github.com/judge/judge/internal/verdict"
)

const newFormat = "problem_format_version: 2025-09\n"

func TestKattisCases(t *testing.T) {
	const names = `data/secret/10.in data/secret/10.ans data/secret/2.in data/secret/2.ans data/secret/2.files/sub/x.in
		data/secret/-old.in data/secret/.hidden/1.in data/secret/in1.txt data/secret/ans1.txt more/1.in more/1.ans`
	dir := folder(t, names, map[string]string{
		"problem.yaml":                newFormat + "constants: {eps: 1e-3, n: {value: 5, long: five}}\n",
		"data/sample/1.in":            "",
		"data/sample/1.out":           "only for show",
		"data/secret/test_group.yaml": "output_validator_args: [float_tolerance, {{eps}}]\nargs: ['{{n}} {{n.long}}']\n",
		"data/secret/2.yaml":          "output_validator_args: []\n",
	})
	for link, target := range map[string]string{"data/secret/linked": "../../more", "more/loop": "../data/secret"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			testenv.Skip(t, "symbolic links")
		}
	}
	p := load(t, dir)
	expect(t, "cases", caseNames(p), "sample/1 secret/10 secret/2 secret/linked/1")
	expect(t, "an .out stands in for a missing .ans", filepath.Base(p.Cases[0].AnswerFile), "1.out")
	expect(t, "odd names are named", strings.Contains(strings.Join(p.Notes, " "), "data/secret/-old.in, data/secret/in1.txt"), true)
	expect(t, "a case's files are not", strings.Contains(strings.Join(p.Notes, " "), "2.files"), false)
	expect(t, "the tolerance", p.Checker.Rule.Absolute, 1e-3)
	expect(t, "an empty list replaces the group's", p.Cases[2].Rule.Numeric, false)
	expect(t, "arguments", p.Cases[2].RunArgs, []string{"5 five"})
	expect(t, "files", sortedKeys(p.Cases[2].Files), []string{"sub/x.in"})
}

func TestKattisNamesWhatItDoesNotUse(t *testing.T) {
	const names = `data/secret/1.in data/secret/1.ans data/secret/2.ans data/invalid_input/1.in graders/g.py include/cpp/x.h odd/x
		input_validators/v.ctd input_validators/v.py output_validators/v.py problem_statement/problem.tex .git/x
		data/secret/3.inn data/secret/4.yaml data/secret/5.files/x data/secret/testdata.yml problem.yml submissions/expected.yaml
		data/secret/1.png data/secret/1.in.statement data/sample/1.interaction data/gen.sh data/secret/gen.py`
	dir := folder(t, names, map[string]string{
		"problem.yaml":                 "author: A\ncolour: red\nlanguages: [c]\nvalidator_flags: loose\nlimits: {code: 1}\n",
		"domjudge-problem.ini":         "timelimit = soon\nspecial_run = x\n",
		"data/testdata.yaml":           "on_reject: continue\n",
		"data/secret/1.yaml":           "hint: h\nweight: 2\n",
		"submissions/submissions.yaml": "accepted: {authors: A, score: 1, sample: {message: m}}\n",
	})
	p := load(t, dir)
	notes := strings.Join(p.Notes, "\n")
	for _, want := range strings.Fields(`2.ans data/invalid_input/ graders/ include/ odd/ v.ctd output_validators/ colour languages loose
		limits.code seconds special_run on_reject weight score message
		3.inn 4.yaml 5.files/ testdata.yml problem.yml expected.yaml`) {
		if !strings.Contains(notes, want) {
			t.Errorf("%s is not named in:\n%s", want, notes)
		}
	}
	for _, harmless := range []string{"author", "hint", "problem_statement", ".git", "secret/1.", "sample/1.", "data/testdata.yaml", "gen."} {
		if strings.Contains(notes, harmless) {
			t.Errorf("%s is named in:\n%s", harmless, notes)
		}
	}
	expect(t, "the validator is only some of the rules", p.Validator.Partial, true)
}

func TestKattisTiming(t *testing.T) {
	for yaml, want := range map[string]time.Duration{
		"":                             4 * time.Second,
		"limits: {time_multiplier: 1}": time.Second,
		newFormat:                      2 * time.Second,
		newFormat + "limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 3}}": 2250 * time.Millisecond,
	} {
		dir := folder(t, "data/secret/1.in submissions/accepted/a.c submissions/accepted/slow.c submissions/wrong_answer/b.c",
			map[string]string{"problem.yaml": yaml, "submissions/submissions.yaml": "accepted/slow.*: {use_for_time_limit: false}"})
		timing := load(t, dir).Timing
		expect(t, yaml, timing.LimitFor(700*time.Millisecond), want)
		expect(t, "the least limit", timing.LimitFor(0), timing.Resolution)
		expect(t, "timed", timing.Submissions, []string{filepath.Join(dir, "submissions/accepted/a.c")})
	}
}

func TestKattisExpectations(t *testing.T) {
	const demands = `
"{odd,even}/*.c": {required: [TLE], sample: {permitted: [AC]}}
run_time_error: {permitted: [AC, WA, RTE]}
`
	for _, row := range []struct {
		format, folder, verdicts string // the first case is the sample
		met                      bool
	}{
		{"", "time_limit_exceeded", "WA TLE", true},
		{"", "time_limit_exceeded", "TLE RE", true},
		{"", "time_limit_exceeded", "RE TLE", false},
		{"", "time_limit_exceeded", "AC WA", false},
		{"", "wrong_answer", "TLE WA", false},
		{"", "accepted", "AC TLE", false},
		{newFormat, "time_limit_exceeded", "TLE WA", false},
		{newFormat, "brute_force", "TLE MLE", true},
		{newFormat, "brute_force", "TLE WA", false},
		{newFormat, "run_time_error", "WA RE", true},
		{newFormat, "run_time_error", "TLE RE", false},
		{newFormat, "odd", "AC TLE", true},
		{newFormat, "odd", "TLE TLE", false},
		{"validation: custom score", "partially_accepted", "AC AC", true},
		{"type: scoring", "partially_accepted", "AC AC", false},
	} {
		file := "submissions/" + row.folder + "/a.c"
		dir := folder(t, "data/secret/1.in "+file, map[string]string{"problem.yaml": row.format, "submissions/submissions.yaml": demands})
		got := strings.Fields(row.verdicts)
		outcomes := []verdict.Outcome{{Case: "sample/1", Verdict: verdict.Verdict(got[0])}, {Case: "secret/1", Verdict: verdict.Verdict(got[1])}}
		member := NewIndex().MemberOf(filepath.Join(dir, file), languages(t))
		if breach := member.Expect.Breach(outcomes); member.Skip != "" || (breach == "") != row.met {
			t.Errorf("%+v: %q %s", row, breach, member.Skip)
		}
	}
}

func TestPython2WithNoFirstLine(t *testing.T) {
	for code, want := range map[string]bool{
		"if x: print x\n":                 true,
		"n = int(raw_input())\n":          true,
		"print (1)\n# print x\n":          false,
		"'''\nprint the sum\n'''\n":       false,
		"xrange = range\nxrange(1)\n":     false,
		"xrange=range\nxrange(1)\n":       false,
		"#!/usr/bin/python3\nxrange(1)\n": false,
	} {
		file := filepath.Join(folder(t, "", map[string]string{"a.py": code}), "a.py")
		expect(t, code, new(kattisPackage).isPython2(file), want)
	}
}

func TestAPackageOfItself(t *testing.T) {
	_, err := tryLoad(t, folder(t, "", map[string]string{"problem.yaml": "package: .\n"}))
	if err == nil || !strings.Contains(err.Error(), "a package of itself") {
		t.Errorf("got %v", err)
	}
}

func FuzzCovers(f *testing.F) {
	f.Add("{a,b{c,d}}/*", "bd/x.py")
	f.Fuzz(func(t *testing.T, pattern, name string) {
		if covers(pattern, "a/"+filepath.Base(name)) && !strings.ContainsAny(pattern, "a*?[") && filepath.IsLocal(filepath.Base(name)) {
			t.Errorf("%q covers a/%s", pattern, name)
		}
	})
}

func TestLegacyKattisTakesAnyPair(t *testing.T) {
	p := load(t, folder(t, `data/secret/-1.in data/secret/-1.ans data/secret/2.IN data/secret/2.OUT
		data/secret/3.in data/secret/3.out data/secret/3.ans data/secret/input1.txt data/secret/output1.txt`, nil))
	var answers []string
	for _, c := range p.Cases {
		answers = append(answers, filepath.Base(c.AnswerFile))
	}
	expect(t, "answers", strings.Join(answers, " "), "-1.ans 2.OUT 3.ans output1.txt")
}

func TestKattisSettingsWithNoEffect(t *testing.T) {
	const demands = "accepted/gone.c: {}\naccepted/a.c: {entrypoint: x}\naccepted/slow.c: {permitted: [AC, TLE]}\n"
	p := load(t, folder(t, "data/secret/1.in submissions/accepted/a.c submissions/accepted/slow.c",
		map[string]string{"problem.yaml": "limits: {time_limit: -1, memory: 99999999999999}", "submissions/submissions.yaml": demands}))
	for _, want := range []string{"gone.c", "entrypoint", "limits.time_limit", "limits.memory"} {
		expect(t, want, strings.Contains(strings.Join(p.Notes, " "), want), true)
	}
	expect(t, "timed", len(p.Timing.Submissions), 1)
	expect(t, "memory", p.Limits.Memory, kattisMemory*limit.MB)
}

func TestWhereAProgramOfSeveralFilesStarts(t *testing.T) {
	settings, err := config.LoadSettings()
	if err != nil {
		t.Fatal(err)
	}
	k := &kattisPackage{languages: settings.Languages}
	const selfTest = "if __name__ == '__main__': print('ok')\n"
	const solves = "if __name__ == '__main__': print(input())\n"
	const javaMain = "{ public static void main(String[] a) {} }"
	for name, row := range map[string]struct {
		files       map[string]string
		entry, want string
	}{
		"a helper with a self-test":      {files: map[string]string{"sum.py": "import help\nprint(input())", "help.py": selfTest}, want: "sum.py"},
		"an empty __init__.py":           {files: map[string]string{"__init__.py": "", "sol.py": "print(1)"}, want: "sol.py"},
		"a self-test in a folder":        {files: map[string]string{"lib/y.py": selfTest, "sol.py": "print(1)"}, want: "sol.py"},
		"a computed path":                {files: map[string]string{"a.js": "x = 1", "sol.js": "require(__dirname + '/a.js')"}, want: "sol.js"},
		"a class with a self-test":       {files: map[string]string{"Dsu.java": "class Dsu " + javaMain, "Sol.java": "class Sol extends Dsu " + javaMain}, want: "Sol.java"},
		"a class in a package":           {files: map[string]string{"Main.java": "", "fast/Main.java": ""}, entry: "fast.Main", want: "fast/Main.java"},
		"a package's own main":           {files: map[string]string{"lib/__main__.py": solves, "main.py": solves}, want: "main.py"},
		"a stress test":                  {files: map[string]string{"sol.py": solves, "a_stress.py": "import sol\n" + selfTest}, want: "sol.py"},
		"a generator":                    {files: map[string]string{"gen.py": "print(5)", "sol.py": "if __name__ == '__main__': solve()"}, want: "sol.py"},
		"a test of primes":               {files: map[string]string{"prime_test.py": "import util\n" + solves, "util.py": "K = 1"}, want: "prime_test.py"},
		"a helper that reads":            {files: map[string]string{"prime_test.py": "import fast\n" + solves, "fast.py": "def ni(): return int(input())"}, want: "prime_test.py"},
		"a unit test":                    {files: map[string]string{"run.py": "import solver\nsolver.solve()", "solver.py": "def solve(): print(input())", "test_solver.py": "import unittest, solver\n" + selfTest}, want: "run.py"},
		"a function for each test":       {files: map[string]string{"prime_test.py": "import util\ndef test_case():\n  assert util.K\n  sys.stdout.buffer.write(util.read())\nstart(test_case)", "util.py": "K = 1"}, want: "prime_test.py"},
		"a test that feeds input":        {files: map[string]string{"run.py": "import solver\nsolver.solve()", "solver.py": "def solve(): print(input())", "test_solver.py": "def test_one():\n  print(1)\n  assert run(input='1').stdout and sys.stdin.write('1')"}, want: "run.py"},
		"a test that calls itself":       {files: map[string]string{"run.py": "import solver\nsolver.solve()", "solver.py": "def solve(): print(input())", "test_solver.py": "def test_one(): assert 1\nif __name__ == '__main__': test_one()"}, want: "run.py"},
		"a self-test that is not called": {files: map[string]string{"prime_test.py": "import util\ndef test_small(): assert util.K\ndef main(): print(sys.stdin.read())\nmain()", "util.py": "K = 1"}, want: "prime_test.py"},
		"a test with a table":            {files: map[string]string{"run.py": "import solver", "solver.py": "print(input())", "test_solver.py": "test_cases = []\nprint(1)\ndef test_all(): assert run(test_cases).stdout"}, want: "run.py"},
		"a self-test beside input":       {files: map[string]string{"prime_test.py": "import util\ndef test_small(): assert util.K\nprint(input ())", "util.py": "K = 1"}, want: "prime_test.py"},
		"settings at the top":            {files: map[string]string{"config.py": "K = 1", "src/sol.py": solves}, want: "src/sol.py"},
		"Kotlin's name":                  {files: map[string]string{"a.kt": "fun main() {}", "two-sum.kt": "fun main() {}"}, entry: "Two_sumKt", want: "two-sum.kt"},
		"a test beside it":               {files: map[string]string{"sol.py": selfTest, "test_sol.py": "import sol\nprint(sol.f())"}, want: "sol.py"},
		"a script beside a helper":       {files: map[string]string{"a.py": "K = 1", "b.py": solves}, want: "b.py"},
		"a main in a comment":            {files: map[string]string{"A.java": "/* void main( */", "B.java": "class B " + javaMain}, want: "B.java"},
		"a name in two folders":          {files: map[string]string{"lib/main.py": "", "main.py": ""}, entry: "main.py", want: "main.py"},
		"a file in a folder":             {files: map[string]string{"lib/a.py": "", "a.py": ""}, entry: "lib/a.py", want: "lib/a.py"},
		"among other languages":          {files: map[string]string{"a.cpp": "", "b.cpp": "", "s.py": ""}, entry: "s.py", want: "s.py"},
		"a second class":                 {files: map[string]string{"A.java": "class A " + javaMain, "B.java": "class Fast " + javaMain}, entry: "Fast", want: "B.java"},
	} {
		dir := folder(t, "", row.files)
		expect(t, name, k.program(dir, row.entry).Path, filepath.Join(dir, row.want))
	}

	k = &kattisPackage{languages: settings.Languages}
	k.program(folder(t, "", map[string]string{"a.py": selfTest, "b.py": "import a"}), "")
	k.program(folder(t, "", map[string]string{"a.py": solves, "test_a.py": "import a, pytest\ndef test_sum(): assert a.f()"}), "")
	expect(t, "notes with no guess", len(k.unused.sentences), 0)
	k.program(folder(t, "", map[string]string{"a.py": "print(1)", "b.py": "print(2)"}), "")
	expect(t, "notes of a guess", len(k.unused.sentences), 1)
	k.program(folder(t, "", map[string]string{"a.py": "print(1)", "main.py": "print(2)"}), "solution.py")
	expect(t, "notes after an unknown entry point", len(k.unused.sentences), 2)
	k.program(folder(t, "", map[string]string{"gen.py": "", "sol.cpp": ""}), "")
	expect(t, "notes after two languages", len(k.unused.sentences), 3)
	k.program(folder(t, "", map[string]string{"util.py": "def out(x): print(x)", "test_output.py": "def test_case(): assert util.K"}), "")
	expect(t, "notes after what only seems a test", len(k.unused.sentences), 4)
	k.program(folder(t, "", map[string]string{"util.py": "K = 1", "prime_test.py": "import unittest\nprint(1)"}), "")
	expect(t, "notes when only a helper remains", len(k.unused.sentences), 5)
}

func TestAGuessAtARejectedSubmissionIsNoted(t *testing.T) {
	p := load(t, folder(t, "data/secret/1.in data/secret/1.ans", map[string]string{
		"problem.yaml": "name: P", "submissions/wrong_answer/s/a.py": "print(1)", "submissions/wrong_answer/s/b.py": "print(2)",
	}))
	expect(t, "the guess is noted", strings.Contains(strings.Join(p.Notes, " "), "which is a guess"), true)
	expect(t, "it is no reference", p.Reference == nil, true)
}
