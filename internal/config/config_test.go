package config

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/testenv"
)

// load reads content as one of our three kinds of file.
func load(kind, path, content string) error {
	root, err := parseDocument(path, []byte(content))
	switch {
	case err != nil:
	case kind == "cases":
		_, err = readCaseFile(root)
	case kind == "problem":
		_, err = readProblem(root)
	default:
		err = (&Settings{Languages: lang.Table{"cpp": {Run: []string{"x"}}}}).merge(root)
	}
	return err
}

func TestScalarsStayAsTyped(t *testing.T) {
	for _, typed := range []string{"007", "no", "1.50", "010", "~", "null", "0x1F", "1e3", "2024-01-01", "1_000", "-0", "..#"} {
		root, _ := parseDocument("c.yaml", []byte("cases:\n  - input: x\n    output: "+typed+"   # a comment\n"))
		file, err := readCaseFile(root)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := file.Cases[0].Answer.Bytes(); string(got) != typed+"\n" {
			t.Errorf("%s reads as %q", typed, got)
		}
	}
}

func TestMistakes(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for _, c := range [][3]string{
		{"cases", "cases:\n  - inptu: 1\n", "f.yaml:2: unknown key \"inptu\"\nhint: did you mean \"input\"?"},
		{"cases", "cases:\n  - input: #..#\n", "f.yaml:2: input is empty, because # starts a comment"},
		{"cases", "cases:\n  - input: 2 #..#\n", "f.yaml:2: input is cut short"},
		{"cases", "cases:\n  - input: 3\n      CCP\n      PPC\n", "f.yaml:2: the lines of input are joined"},
		{"cases", "cases:\n  - input:\n      3\n      CCP\n", "f.yaml:3: the lines of input are joined"},
		{"cases", "cases:\n  - input: \"3\n      CCP\"\n", "f.yaml:2: the lines of input are joined"},
		{"cases", "cases:\n  - input: >\n      3\n      CCP\n", "f.yaml:2: > joins the lines"},
		{"cases", "cases:\n  - input: [1, 2]\n", "f.yaml:2: input must be text"},
		{"cases", "cases:\n  - input: !x y\n", "f.yaml:2: input starts with !"},
		{"cases", "cases:\n  - input: 1\n    output:\n", "f.yaml:3: output is empty"},
		{"cases", "cases:\n  - input: 1\n    input: 2\n", `f.yaml:3: "input" was already given on line 2`},
		{"cases", "cases:\n  - output: 1\n", "f.yaml:2: this case has no input"},
		{"cases", "cases:\n  - input_file: gone.in\n", "f.yaml:2: input_file: gone.in: no such file"},
		{"cases", "cases:\n  - generate: {seed: 1.9}\n", `f.yaml:2: seed: "1.9" is not a whole number`},
		{"cases", "cases:\n  - generate: {}\n    output: 1\n", "f.yaml:2: generate cannot go with"},
		{"cases", "cases:\n\t- input: 1\n", "f.yaml:2: a tab is used for indentation"},
		{"cases", "cases:\r  - name:\u00a0a\r    input: 1\r", "f.yaml:2: this line holds a no-break space"},
		{"cases", "cases: []\n---\ncases: []\n", "f.yaml:3: a second document"},
		{"cases", "cases: &a [*a]\n", "f.yaml:1: nested more than"},
		{"cases", bomb, "expands past the limit"},
		{"cases", "version: 2\n", "f.yaml:1: this judge reads version 1"},
		{"judge", "limits: {time: 2}\n", "f.yaml:1: time: \"2\" is not a time\nhint: give a unit"},
		{"judge", "limits:\n  memory: 0MB\n", "f.yaml:2: memory"},
		{"judge", "languages:\n  ruby: {extensions: .rb}\n", `f.yaml:2: the new language "ruby" has no run command`},
		{"judge", "languages:\n  cpp:\n    run: {binary}\n", "f.yaml:3: a command that starts with {"},
		{"judge", "languages:\n  cpp:\n    compile: g++ {sourc}\n", `did you mean "source"?`},
		{"judge", "languages:\n  cpp:\n    compile: a && b\n", "is not one plain command"},
		{"problem", "title: x\ninput_format: |\n  N in 1..9\n  N intz in 1..9\n", "f.yaml:4:5: input_format: expected what"},
		{"problem", "checker: token\n", `did you mean "tokens"?`},
		{"problem", "reference: gone.py\n", "f.yaml:1: reference: there is no file gone.py"},
	} {
		err := load(c[0], "f.yaml", c[1])
		if err == nil || !strings.Contains(err.Error(), c[2]) || !strings.Contains(err.Error(), "\nhint: ") {
			t.Errorf("%q:\n got %v\nwant %s", c[1], err, c[2])
		}
	}
}

func TestSettingsMergeKeyByKey(t *testing.T) {
	dir := testenv.Write(t, map[string]string{
		"user.yaml": "time_scale: 2\nlimits: {time: 5s, memory: 1GB}\nlanguages: {pypy: {extensions: [py]}}\n",
		"work.yaml": "limits: {time: 3s}\nlanguages:\n  cpp: {extra_time: 1s}\n  c: {}\n",
	})
	s, err := LoadSettings(filepath.Join(dir, "user.yaml"), filepath.Join(dir, "work.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	if want := (limit.Set{Time: 3e9, Memory: limit.GB, Output: 64 * limit.MB}); s.Limits != want || s.TimeScale != 2 {
		t.Errorf("limits %+v, scale %v", s.Limits, s.TimeScale)
	}
	if cpp := s.Languages["cpp"]; cpp.Allowance.ExtraTime != 1e9 || cpp.Compile[0][0] != "g++" || s.Languages.ForFile("a.py").Name != "pypy" {
		t.Errorf("languages were not merged: %+v", cpp)
	}
}

func FuzzAppendReadsBack(f *testing.F) {
	for _, s := range []string{"", "1 2\n", "no newline", " lead\n", "\nlead\n", "\ttab\n", "trail \n", "two\n\n", "a\r\nb\r\n", "#..#\n---\n", "a\n\n b\n",
		"\xff\xfe\x00", "가\u2028\u0085\ufeff\x7f\n", "\ufeffx", strings.Repeat("1 ", inlineSize)} {
		f.Add([]byte(s))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		file := filepath.Join(t.TempDir(), "x.found.yaml")
		for range 2 {
			if err := AppendCases(file, "found", "x", []problem.Case{{Name: "007", Input: blob.Of(input), Answer: new(blob.Of(input))}}); err != nil {
				t.Fatal(err)
			}
		}
		read, err := LoadCases(file)
		if err != nil || len(read.Cases) != 2 {
			t.Fatal(err)
		}
		for _, b := range []blob.Blob{read.Cases[0].Input, read.Cases[1].Input, *read.Cases[1].Answer} {
			if got, _ := b.Bytes(); !bytes.Equal(got, input) {
				t.Fatalf("read back %q", got)
			}
		}
	})
}

func TestAppendLeavesAnOddFileAlone(t *testing.T) {
	const odd = "cases: [{input: 1}]\n"
	file := filepath.Join(testenv.Write(t, map[string]string{"x.found.yaml": odd}), "x.found.yaml")
	err := AppendCases(file, "", "x", []problem.Case{{Name: "n", Input: blob.Of([]byte("2\n"))}})
	if now, _ := os.ReadFile(file); err == nil || string(now) != odd {
		t.Errorf("%v, and the file is now %q", err, now)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("cases:\n  - name: a\n    input: |\n      1\n    output: &x 2\n  - generate: {size: max, count: 2}\n")
	f.Add("languages:\n  x: {run: 'a {source}', compile: [b c], env: {A: b}}\nlimits: {time: 1s}\n")
	f.Add("title: t\nchecker: float:1e-3\ninput_format: 'N in 1..9'\n")
	f.Fuzz(func(t *testing.T, content string) {
		for _, kind := range []string{"cases", "judge", "problem"} {
			if err := load(kind, "f.yaml", content); err != nil && !strings.HasPrefix(err.Error(), "f.yaml:") {
				t.Fatalf("the error names no place: %v", err)
			}
		}
	})
}

func TestSchemasAgreeWithTheLoader(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"x.py": ""})
	read := func(path string) string {
		data, err := os.ReadFile("../../" + path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	const cases = "cases:\n- {name: a, input: 1, output: no}\n- {input_file: x.py, output_file: x.py}\n- generate: {family: a, size: max, seed: 7, count: 3}\n"
	for kind, c := range map[string]struct{ good, bad, keys []string }{
		"judge": {
			[]string{"", "testlib: x\ncollections: [~/a]\nlanguages: {x: {run: x, extra_time: 0}}", strings.Replace(read("judge.yaml"), "g++", "c++", 1)},
			[]string{"version: 2", "time_scale: 0", "limits: {time: 2}", "limits: {memory: 256}", "languages: {cpp: {runtime: x}}", "languages: []"},
			[]string{"{zzzzzzzzz: 1}", "", "limits: {zzzzzzzzz: 1}", "limits", "languages: {cpp: {zzzzzzzzz: 1}}", "languages *"},
		},
		"cases": {
			[]string{cases, read("cases/14500.yaml")},
			[]string{"cases: {}", "cases: [{}]", "cases: [{input: [1]}]", "cases: [{input: 1, input_file: x.py}]", "cases: [{generate: {}, output: 1}]", "cases: [{generate: {count: 0}}]"},
			[]string{"{zzzzzzzzz: 1}", "", "cases: [{zzzzzzzzz: 1}]", "cases -", "cases: [{generate: {zzzzzzzzz: 1}}]", "cases - generate"},
		},
		"problem": {
			[]string{ProblemTemplate("x"), cases + "url: u\ninteractive: true\nreference: x.py\nvalidator: kattis:x.py\ninteractor: x.py\nchecker: tokens\ngenerators: [x.py]"},
			[]string{"interactive: 1", "reference: [x.py]", "limits: 2s"},
			[]string{"{zzzzzzzzz: 1}", ""},
		},
	} {
		schema, err := jsonschema.NewCompiler().Compile("../../schemas/" + kind + ".schema.json")
		if err != nil {
			t.Fatal(err)
		}
		for _, content := range slices.Concat(c.good, c.bad) {
			var value any
			if err := yaml.Unmarshal([]byte(content), &value); err != nil {
				t.Fatal(err)
			}
			bySchema, byLoader, want := schema.Validate(value), load(kind, filepath.Join(dir, "f.yaml"), content), slices.Contains(c.good, content)
			if (bySchema == nil) != want || (byLoader == nil) != want {
				t.Errorf("%s: %q\nschema: %v\nloader: %v", kind, content, bySchema, byLoader)
			}
		}
		// The loader lists its keys for a key that is like none of them.
		for pair := range slices.Chunk(c.keys, 2) {
			at := schema
			for step := range strings.FieldsSeq(pair[1]) {
				switch step {
				case "*":
					at = at.AdditionalProperties.(*jsonschema.Schema)
				case "-":
					at = at.Items2020
				default:
					at = at.Properties[step]
				}
			}
			want := "use one of: " + strings.Join(slices.Sorted(maps.Keys(at.Properties)), ", ")
			if err := load(kind, "f.yaml", pair[0]); err == nil || !strings.HasSuffix(err.Error(), want) {
				t.Errorf("%s, at %q: the schema says %s, and the loader %v", kind, pair[1], want, err)
			}
		}
	}
}
