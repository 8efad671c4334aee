package workspace

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/testenv"
)

// files are contents by path.
type files = map[string]string

// open opens a workspace, apart from the settings of whoever runs the tests.
func open(t testing.TB, opt Options) *Workspace {
	t.Helper()
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	w, err := Open(opt)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func taskOf(t *testing.T, opt Options, path string) *engine.Task {
	t.Helper()
	task, err := open(t, opt).Task(path, true)
	if err != nil {
		t.Fatal(err)
	}
	return task
}

func caseNames(p *problem.Problem) string {
	var names []string
	for _, c := range p.Cases {
		names = append(names, c.Name)
	}
	return strings.Join(names, " ")
}

func TestFlagsStartFromDir(t *testing.T) {
	dir := testenv.Write(t, files{
		"src/a.py": "", "ref.py": "", "valid.py": "", "check.py": "", "talk.py": "", "gen.py": "",
		"etc/judge.yaml": "time_scale: 7\n", "sum/problem.yaml": "title: Sum\n", "given/1.in": "", "given/1.out": "",
	})
	opt := Options{
		Dir: dir, Config: "etc/judge.yaml", Problem: "./sum", Cases: "given",
		Reference: "ref.py", Validator: "kattis:valid.py", Checker: "check.py", Interactor: "talk.py", Generators: []string{"gen.py"},
	}
	w := open(t, opt)
	if w.TimeScale != 7 || w.Root != filepath.Join(dir, "etc") {
		t.Errorf("--config gives the scale %v in %s", w.TimeScale, w.Root)
	}
	p := taskOf(t, opt, "src/a.py").Problem
	if p.Title != "Sum" || caseNames(p) != "1" {
		t.Errorf("the problem is %q, with the cases %s", p.Title, caseNames(p))
	}
	if p, err := w.Problem("sum/problem.yaml"); err != nil || p.Title != "Sum" {
		t.Errorf("a problem named by its file: %v", err)
	}
	if got, err := w.Solutions("."); !slices.Equal(got, []string{filepath.FromSlash("src/a.py")}) {
		t.Errorf("the solutions are %q, %v", got, err)
	}
	watched, _ := w.Inputs("src/a.py")
	for name := range strings.FieldsSeq("src/a.py ref.py valid.py check.py talk.py gen.py etc/judge.yaml sum/problem.yaml given/1.out") {
		if !slices.Contains(watched, filepath.Join(dir, name)) {
			t.Errorf("%s is not among %q", name, watched)
		}
	}
}

func TestPackagesStartFromDir(t *testing.T) {
	dir := testenv.Write(t, files{"k/data/secret/1.in": "", "k/submissions/wrong_answer/a.py": "", "k/generators/g.py": ""})
	paths, err := open(t, Options{Dir: dir}).Solutions("k")
	if len(paths) != 1 {
		t.Fatalf("the solutions are %q, %v", paths, err)
	}
	if task := taskOf(t, Options{Dir: dir}, paths[0]); task.Problem.ID != "k" || task.Expect.Label != "WA" {
		t.Errorf("it solves %q, and expects %q", task.Problem.ID, task.Expect.Label)
	}
}

func TestThePartsOfAProjectAreNoSolutions(t *testing.T) {
	dir := testenv.Write(t, files{
		"cs/Program.cs": "", "cs/obj/project.assets.json": "", "cs/obj/Debug/a.AssemblyInfo.cs": "",
		"rs/Cargo.toml": "", "rs/build.rs": "", "rs/src/lib.rs": "", "rs/src/bin/build.rs": "",
		"rs/target/CACHEDIR.TAG": "", "rs/target/debug/table.rs": "",
		"target/a.ts": "", "target/types.d.ts": "",
	})
	paths, err := open(t, Options{Dir: dir}).Solutions(".")
	if got := filepath.ToSlash(strings.Join(paths, " ")); got != "cs/Program.cs rs/src/bin/build.rs target/a.ts" {
		t.Errorf("the solutions are %s, %v", got, err)
	}
}

func TestImport(t *testing.T) {
	dir := testenv.Write(t, files{
		"add/test/1.in": "1\n", "add/test/1.out": "2\n", "sub.py": "", "sub.in": "3\n",
		".cph/.mul.cpp_0f.prob": `{"name": "Mul", "timeLimit": 500, "tests": [{"input": "1"}]}`,
	})
	for path, want := range map[string]string{
		"add/test": "cases/add.yaml", "sub.py": "cases/sub.yaml", ".cph/.mul.cpp_0f.prob": "cases/mul.yaml problems/mul/problem.yaml",
	} {
		w := open(t, Options{Dir: dir})
		done, err := w.Import(path)
		if err != nil || done.Added != 1 || strings.Join(done.Files, " ") != filepath.FromSlash(want) {
			t.Errorf("%s: %+v, %v", path, done, err)
		}
		if again, err := w.Import(path); err != nil || again.Known != 1 || again.Files != nil {
			t.Errorf("%s again: %+v, %v", path, again, err)
		}
	}
}

func TestReceivedProblemsGetTheirOwnIDs(t *testing.T) {
	w := open(t, Options{Dir: t.TempDir()})
	var ids []string
	for _, set := range []casefile.Set{
		{Title: "G. Wall", URL: "https://codeforces.com/contest/954/problem/G"},
		{Title: "Two Sum", URL: "https://judge.example/1"},
		{Title: "Two Sum", URL: "https://judge.example/2"},
		{Title: "Two Sum", URL: "https://judge.example/1"},
		{Title: "Two Sum"},
	} {
		done, err := w.Receive(&set)
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, done.ID)
	}
	if got := strings.Join(ids, " "); got != "cf954g two-sum two-sum-2 two-sum two-sum-3" {
		t.Errorf("got %s", got)
	}
}

func TestCasesBesideAKnownProblem(t *testing.T) {
	dir := testenv.Write(t, files{
		"problems/sum/problem.yaml": "cases: [{name: own, input: 1}]\n",
		"cases/sum.found.yaml":      "cases: [{name: found, input: 2}]\n",
		"sum.py":                    "", "sum.in": "", "sum.out": "", "other.in": "", "other.out": "",
	})
	p := taskOf(t, Options{Dir: dir}, "sum.py").Problem
	if caseNames(p) != "own sum found" || len(p.Notes) != 1 {
		t.Errorf("with no rules: cases %s, notes %q", caseNames(p), p.Notes)
	}
	p = taskOf(t, Options{Dir: dir, InputFormat: "N in 1..9"}, "sum.py").Problem
	if caseNames(p) != "own sum other found" || p.Cases[1].Loose || !p.Cases[2].Loose {
		t.Errorf("with rules: %+v", p.Cases)
	}
}

func TestEveryFileBehindAVerdictIsWatched(t *testing.T) {
	dir := testenv.Write(t, files{
		"real/a.py": "", "lib/ref.py": "import help", "lib/help.py": "",
		"problems/p/problem.yaml": "reference: ../../lib/ref.py\ncases: [{input_file: data/1, output_file: data/1.a}]",
		"problems/p/data/1":       "", "problems/p/data/1.a": "", "given/group/1.in": "", "given/group/1.out": "",
	})
	if err := os.Symlink(filepath.Join(dir, "real", "a.py"), filepath.Join(dir, "p.py")); err != nil {
		t.Skip(err)
	}
	for cases, names := range map[string]string{"": "lib/help.py problems/p/data/1 problems/p/data/1.a", "given": "given/group/1.out"} {
		watched, folders := open(t, Options{Dir: dir, Cases: cases}).Inputs("p.py")
		for name := range strings.FieldsSeq(names) {
			if !slices.Contains(watched, filepath.Join(dir, name)) {
				t.Errorf("%s is not among %q", name, watched)
			}
		}
		if !slices.ContainsFunc(folders, func(folder string) bool { return filepath.Base(folder) == "real" }) {
			t.Errorf("the folder of the link's target is not among %q", folders)
		}
	}
}

func TestAPackagesSettingsAreWatched(t *testing.T) {
	dir := testenv.Write(t, files{
		"a.py": "", "p/problem.yaml": "name: P", "p/.timelimit": "1",
		"p/data/secret/testdata.yaml": "", "p/data/secret/group/1.in": "1", "p/data/secret/group/1.ans": "1",
	})
	watched, _ := open(t, Options{Dir: dir, Problem: "p"}).Inputs("a.py")
	for _, name := range []string{"p/.timelimit", "p/data/secret/testdata.yaml"} {
		if !slices.Contains(watched, filepath.Join(dir, name)) {
			t.Errorf("%s is not among %q", name, watched)
		}
	}
}

func TestLibrariesAndStatementsAreWatched(t *testing.T) {
	dir := testenv.Write(t, files{
		"py/a.py": "import sys\nsys.path.append(sys.path[0] + '/../lib')", "lib/v.py": "",
		"go/go.mod": "", "go/a.go": "", "go/l/l.go": "", "rs/Cargo.toml": "", "rs/src/bin/a.rs": "", "rs/src/lib.rs": "",
		"s/a.py": "", "s/problem.yaml": "statement: s.md", "s/s.md": "Input\nThe first line contains an integer N.\nOutput\nPrint N.",
	})
	for source, input := range map[string]string{"py/a.py": "lib/v.py", "go/a.go": "go/l/l.go", "rs/src/bin/a.rs": "rs/src/lib.rs", "s/a.py": "s/s.md"} {
		if watched, _ := open(t, Options{Dir: dir}).Inputs(source); !slices.Contains(watched, filepath.Join(dir, input)) {
			t.Errorf("%s is not among %q", input, watched)
		}
	}
}

func TestLibrariesThatSettingsNameAreWatched(t *testing.T) {
	dir := testenv.Write(t, files{
		"judge.yaml": "languages: {c: {flags: -include lib/all.h}}",
		"a.c":        "", "lib/all.h": `#include "part.h"`, "lib/part.h": "",
		"a.rb": "require 'k'", "gems/k.rb": "", "a.js": "require('k')", "mods/k.cjs": "",
		"rs/Cargo.toml": `[workspace.dependencies]` + "\n" + `one = { path = "../one" }`, "rs/m/Cargo.toml": "", "rs/m/src/main.rs": "",
		"one/Cargo.toml": "[dependencies.two]\npath = '../two'", "two/Cargo.toml": "one = { path = '../one' }", "two/src/lib.rs": "",
		"go/go.mod": "replace x.test/l => ../l // local", "go/a.go": "", "l/go.mod": "", "l/l.go": "",
	})
	t.Setenv("RUBYLIB", filepath.Join(dir, "gems"))
	t.Setenv("NODE_PATH", filepath.Join(dir, "mods"))
	inputs := map[string]string{"a.c": "lib/part.h", "a.rb": "gems/k.rb", "a.js": "mods/k.cjs", "rs/m/src/main.rs": "two/src/lib.rs", "go/a.go": "l/l.go"}
	for source, input := range inputs {
		if watched, _ := open(t, Options{Dir: dir}).Inputs(source); !slices.Contains(watched, filepath.Join(dir, input)) {
			t.Errorf("%s is not among %q", input, watched)
		}
	}
}

func TestLibrariesAtAbsolutePathsAreWatched(t *testing.T) {
	lib := testenv.Write(t, files{"debug.h": `#include "part.h"`, "part.h": "", "k.js": "", "k.rb": "", "k.rs": "", "k.kt": "", "k.cs": ""})
	at := filepath.ToSlash(lib)
	dir := testenv.Write(t, files{
		"judge.yaml": "languages: {kotlin: {flags: '" + at + "'}, mono: {extensions: [.cs], flags: '-recurse:" + at + "/*.cs'}}",
		"a.cpp":      `#include "` + at + `/debug.h"`, "b.c": "#include <" + at + "/debug.h>",
		"a.js": "require('" + at + "/k')", "a.rb": "require '" + at + "/k'", "a.rs": `include!("` + at + `/k.rs");`, "a.kt": "", "a.cs": "",
	})
	inputs := map[string]string{"a.cpp": "part.h", "b.c": "debug.h", "a.js": "k.js", "a.rb": "k.rb", "a.rs": "k.rs", "a.kt": "k.kt", "a.cs": "k.cs"}
	for source, input := range inputs {
		if watched, _ := open(t, Options{Dir: dir}).Inputs(source); !slices.Contains(watched, filepath.Join(lib, input)) {
			t.Errorf("%s: %s is not among %q", source, input, watched)
		}
	}
}

func TestAScriptsDataFileIsWatched(t *testing.T) {
	const script = "here = os.path.dirname(__file__)\nopen(here + '/d/routes.txt')\nopen(here + '/debug_trace.txt', 'w')"
	dir := testenv.Write(t, files{"a.py": script, "d/routes.txt": "", "debug_trace.txt": ""})
	watched, _ := open(t, Options{Dir: dir}).Inputs("a.py")
	if !slices.Contains(watched, filepath.Join(dir, "d/routes.txt")) || slices.Contains(watched, filepath.Join(dir, "debug_trace.txt")) {
		t.Errorf("it watches %q", watched)
	}
}

func TestATableOfLogarithmsIsNoLog(t *testing.T) {
	dir := testenv.Write(t, files{"a.py": "open(os.path.dirname(__file__) + '/log_table.txt')", "log_table.txt": ""})
	if watched, _ := open(t, Options{Dir: dir}).Inputs("a.py"); !slices.Contains(watched, filepath.Join(dir, "log_table.txt")) {
		t.Errorf("it watches %q", watched)
	}
}

func TestAFolderOfHeadersIsWatchedBeforeItHasOne(t *testing.T) {
	dir := testenv.Write(t, files{"a.c": "#include <k.h>", "lib/other.h": "", "judge.yaml": "languages: {c: {flags: -I lib}}"})
	if _, folders := open(t, Options{Dir: dir}).Inputs("a.c"); !slices.Contains(folders, filepath.Join(dir, "lib")) {
		t.Errorf("lib is not among %q", folders)
	}
}

func TestALogIsNotWatched(t *testing.T) {
	dir := testenv.Write(t, files{"a.py": "", "a.out": "", "log.txt": "", "a_output1.txt": "", "cases/big.txt": ""})
	watched, _ := open(t, Options{Dir: dir}).Inputs("a.py")
	for name, want := range map[string]bool{"a.out": false, "log.txt": false, "a_output1.txt": true, "cases/big.txt": true} {
		if slices.Contains(watched, filepath.Join(dir, name)) != want {
			t.Errorf("%s: watched must be %v", name, want)
		}
	}
}

func TestNewProblemNeverOverwrites(t *testing.T) {
	w := open(t, Options{Dir: t.TempDir()})
	path, err := w.NewProblem("sum")
	if _, statErr := os.Stat(w.Dir.Abs(path)); err != nil || statErr != nil {
		t.Fatal(err, statErr)
	}
	if _, err := w.NewProblem("sum"); err == nil {
		t.Error("it was written twice")
	}
}

func TestACaseFileNamesItsProblemInAnyStyle(t *testing.T) {
	dir := testenv.Write(t, files{
		"cases/extra.yaml":  `{"problem": "add", "cases": [{"name": "json", "input": "5 5", "output": "10"}]}`,
		"cases/more.yaml":   "  \"problem\": add\n  cases: [{name: indented, input: 1 1}]\n",
		"cases/broken.yaml": "problem: sub\ncases: [\n",
		"add.py":            "", "sub.py": "",
	})
	if got := caseNames(taskOf(t, Options{Dir: dir}, "add.py").Problem); got != "json indented" {
		t.Errorf("the cases are %s", got)
	}
	if _, err := open(t, Options{Dir: dir}).Task("sub.py", true); err == nil || !strings.Contains(err.Error(), "broken.yaml") {
		t.Errorf("a mistake in the problem's own file gives %v", err)
	}
}

func TestAWideToleranceGetsAWarning(t *testing.T) {
	dir := testenv.Write(t, files{"problems/wide/problem.yaml": "checker: float:1e6\n", "wide.py": ""})
	for flag, want := range map[string]string{
		"": "float:1e-6?", "float:1e6": "float:1e-6?", "float:1E+9": "float:1e-9?", "float:6": "float:1e-6?", "float:0.5": "", "tokens": "",
		"float:abs=1e4": "float:abs=1e-4?", "float:abs=1": "",
	} {
		notes := strings.Join(taskOf(t, Options{Dir: dir, Checker: flag}, "wide.py").Problem.Notes, "\n")
		if !strings.HasSuffix(notes, want) || want == "" && notes != "" {
			t.Errorf("--checker %q gives the notes %q, want %q", flag, notes, want)
		}
	}
}

func TestAWideToleranceOfASiteOrAFoundCaseGetsAWarning(t *testing.T) {
	for name, content := range map[string]string{
		"judge.yaml":            "site: atcoder\nsites: {atcoder: {checker: 'float:1e6'}}\n",
		"cases/wide.found.yaml": "cases: [{input: 2, output: 2, found_with: {checker: 'float:1e6'}}]\n",
	} {
		dir := testenv.Write(t, files{name: content, "wide.py": "", "1.in": "1\n", "1.out": "1\n"})
		notes := strings.Join(taskOf(t, Options{Dir: dir}, "wide.py").Problem.Notes, "\n")
		if strings.Count(notes, "did you mean float:1e-6?") != 1 {
			t.Errorf("%s gives the notes %q", name, notes)
		}
	}
}

func TestCaseFilesOfOneIDInAnyLetterCaseAddUp(t *testing.T) {
	dir := testenv.Write(t, files{
		"cases/all.yaml":             "problem: cf1850A\ncases: [{input: 1, output: 1}]\n",
		"cases/cf1850a.yaml":         "cases: [{input: 2, output: 2}]\n",
		"cases/cf1850a.found.yaml":   "cases: [{input: 3, output: 3}]\n",
		"cf1850a.py":                 "",
		"round/CF1850A/problem.yaml": "",
		"round/CF1850A/main.py":      "",
	})
	if cases := taskOf(t, Options{Dir: dir}, "round/CF1850A/main.py").Problem.Cases; len(cases) != 0 {
		t.Errorf("a folder elsewhere has %d cases of another spelling", len(cases))
	}
	for _, id := range []string{"", "cf1850a", "CF1850A"} {
		if cases := taskOf(t, Options{Dir: dir, Problem: id}, "cf1850a.py").Problem.Cases; len(cases) != 3 {
			t.Errorf("-p %q has %d cases, want 3", id, len(cases))
		}
	}
}

func TestAProblemFolderKeepsTheFindsOfItsIDInAnotherLetterCase(t *testing.T) {
	dir := testenv.Write(t, files{"problems/ABC/problem.yaml": "", "cases/abc.found.yaml": "cases: [{input: 3, output: 3}]\n", "abc.py": ""})
	if cases := taskOf(t, Options{Dir: dir}, "abc.py").Problem.Cases; len(cases) != 1 {
		t.Errorf("got %d cases, want the found one", len(cases))
	}
}

func TestAProblemFolderLeavesTheCasesOfANamesakeInAnotherLetterCase(t *testing.T) {
	const sample = "cases: [{input: 1, output: 1}]\n"
	for name, others := range map[string]files{
		"a source's find":    {"cases/a.found.yaml": "cases: [{input: 3, output: 3, folder: ../r2}]\n", "r2/a.py": ""},
		"a problem's folder": {"cases/a.yaml": "cases: [{input: 3, output: 3}]\n", "problems/a/problem.yaml": ""},
	} {
		maps.Copy(others, files{"problems/A/problem.yaml": "", "cases/A.yaml": sample, "r1/A.py": ""})
		dir := testenv.Write(t, others)
		if len(disk.Names(filepath.Join(dir, "cases"))) == 1 {
			continue // this file system ignores letter case
		}
		if cases := taskOf(t, Options{Dir: dir, Problem: "A"}, "r1/A.py").Problem.Cases; len(cases) != 1 {
			t.Errorf("%s: got %d cases, want the problem's own", name, len(cases))
		}
	}
}

func TestUnreadFilesThatAreNamedForAProblemGetANote(t *testing.T) {
	const cases = "cases: [{input: 1, output: 1}]\n"
	for name, isNoted := range map[string]bool{"add-more.yaml": true, "add_edge_cases.yaml": true, "add.in": true, "add-digits.yaml": false} {
		dir := testenv.Write(t, files{"cases/add.yaml": cases, "cases/" + name: cases, "add.py": ""})
		notes := strings.Join(taskOf(t, Options{Dir: dir}, "add.py").Problem.Notes, "\n")
		if strings.Contains(notes, name+" was not read") != isNoted {
			t.Errorf("%s gives the notes %q", name, notes)
		}
	}
}

func TestAFormatWithAGeneratorMeansTheSameInFlagsAndInAFile(t *testing.T) {
	const format = "N in 1..9; N ints in 1..9"
	for _, c := range []struct {
		generator, validator string
		formatSearches       bool
	}{
		{generator: "gen.py"},
		{generator: "gen.py", validator: "valid.py", formatSearches: true},
		{generator: "singlegen.py", formatSearches: true},
	} {
		yaml := "input_format: " + format + "\ngenerators: " + c.generator + "\n"
		if c.validator != "" {
			yaml += "validator: " + c.validator
		}
		dir := testenv.Write(t, files{"problem.yaml": yaml, "gen.py": "", "singlegen.py": "", "valid.py": "", "elsewhere/a.py": ""})
		flags := Options{Dir: dir, InputFormat: format, Generators: []string{c.generator}, Validator: c.validator}
		byFlags := taskOf(t, flags, "elsewhere/a.py").Problem
		byFile := taskOf(t, Options{Dir: dir, Problem: "./"}, "elsewhere/a.py").Problem
		if !slices.Equal(byFlags.Plan.Suite, byFile.Plan.Suite) || !slices.Equal(byFlags.Plan.Mix, byFile.Plan.Mix) {
			t.Errorf("%+v: flags search with %v, and the file with %v", c, byFlags.Plan.Mix, byFile.Plan.Mix)
		}
		hasNote := len(byFile.Notes) > 0
		if slices.Contains(byFile.Plan.Mix, "uniform") != c.formatSearches || hasNote == c.formatSearches || byFile.Plan.Most != 9 {
			t.Errorf("%+v: the search uses %v up to size %d, with the notes %q", c, byFile.Plan.Mix, byFile.Plan.Most, byFile.Notes)
		}
	}
}

func TestACaseFileMayWriteItsProblemInAnyCase(t *testing.T) {
	dir := testenv.Write(t, files{
		"problems/sum/problem.yaml": "",
		"cases/extra.yaml":          "problem: SUM\ncases: [{name: stated, input: 1}]\n",
		"cases/Sum.yaml":            "cases: [{name: named, input: 2}]\n",
		"sum.py":                    "",
	})
	if got := caseNames(taskOf(t, Options{Dir: dir}, "sum.py").Problem); got != "named stated" {
		t.Errorf("the cases are %q", got)
	}
}
