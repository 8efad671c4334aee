package config

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/testenv"
)

// load reads content as one of our three kinds of file.
func load(kind, path, content string) error {
	root, err := parseDocument(path, []byte(content))
	if err != nil {
		return err
	}
	switch kind {
	case "cases":
		_, err = readCaseFile(root)
	case "problem":
		_, err = readProblem(root)
	default:
		settings, _ := LoadSettings()
		err = settings.merge(root)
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

func TestACommentThatMayBeARowIsOnlyACaveat(t *testing.T) {
	for input, want := range map[string]string{
		". # .":                         "line 2 of f.yaml",
		"|\n      #\n     ###":          "line 4 of f.yaml",
		"|\n  ##\n  #.":                 "line 3 of f.yaml",
		"|\n    2 4\n   #S.#":           "line 4 of f.yaml",
		"|\n    #.#\n  #\n  # a frame":  "line 4 of f.yaml",
		"|\n  #1 5\n  #2 7":             "line 3 of f.yaml",
		"|\n    #.#\n  # the next case": "",
		"|\n      1\n    #1.in":         "",
		"|\n      1\n  ########":        "",
		"|\n      #\n########":          "",
	} {
		root, err := parseDocument("f.yaml", []byte("cases:\n- input: "+input+"\n"))
		if err != nil {
			t.Fatal(err)
		}
		file, err := readCaseFile(root)
		if err != nil {
			t.Fatalf("%q: %v", input, err)
		}
		if got, _, _ := strings.Cut(file.Cases[0].Caveat, " has "); got != want {
			t.Errorf("%q: the caveat is about %q, want %q", input, got, want)
		}
	}
}

func TestTextThatMayBeMeantOtherwiseHasACaveat(t *testing.T) {
	for content, want := range map[string]struct{ input, caveat string }{
		"- output: 1\n  input: >\n":           {"", "put that in quotes"},
		"- input: |\n  output: 1\n":           {"", "put that in quotes"},
		"- input: |\n    a\n\n  output: 1\n":  {"a\n", "write |+"},
		"- input: |+\n    a\n\n  output: 1\n": {"a\n\n", ""},
		"- output: 1\n  input: |\n    a\n\n":  {"a\n", ""},
		"- input: \xc1\xd6\n":                 {"주\n", "read as CP949"},
		"- input: &a b\n":                     {"b\n", "takes for a name"},
		"- input: a # \xc1\xd6\n":             {"a\n", ""},
	} {
		root, _ := parseDocument("f.yaml", []byte("cases:\n"+content))
		file, err := readCaseFile(root)
		if err != nil {
			t.Fatal(err)
		}
		c := file.Cases[0]
		input, _ := c.Input.Bytes()
		if string(input) != want.input || !strings.Contains(c.Caveat, want.caveat) || want.caveat == "" && c.Caveat != "" {
			t.Errorf("%q reads as %q, with the caveat %q", content, input, c.Caveat)
		}
	}
}

func TestJSONMeansWhatItMeansElsewhere(t *testing.T) {
	root, err := parseDocument("f.yaml", []byte(`{"cases": [{"input": "\ud83d\ude00 \\ud83d\\ude00 \u00e9 1\/2 \\/`+"\u0085 \u2028 ."+`"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	file, err := readCaseFile(root)
	if err != nil {
		t.Fatal(err)
	}
	if input, _ := file.Cases[0].Input.Bytes(); string(input) != `😀 \ud83d\ude00 é 1/2 \/`+"\u0085 \u2028 .\n" {
		t.Errorf("it reads as %q", input)
	}
}

// expectMistakes takes part of the error's text for each content. Every error must have a hint.
func expectMistakes(t *testing.T, kind string, mistakes map[string]string) {
	t.Helper()
	for content, want := range mistakes {
		err := load(kind, "f.yaml", content)
		if err == nil {
			t.Errorf("%q was accepted", content)
			continue
		}
		if got := hint.Text(err); !strings.Contains(got, want) || !strings.Contains(got, "hint: ") {
			t.Errorf("%q:\n got %s\nwant %s", content, got, want)
		}
	}
}

func TestMistakesInCases(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	expectMistakes(t, "cases", map[string]string{
		"cases:\n  - inptu: 1\n":                       "f.yaml:2: unknown key \"inptu\"",
		"cases:\n  - output: >\n    input: 1\n":        "f.yaml:2: output is empty, because > starts a block",
		"cases:\n  - input: #..#\n":                    "f.yaml:2: input is empty, because # starts a comment",
		"cases:\n  - input: 2 #..#\n":                  "f.yaml:2: input is cut short",
		"cases:\n  - input: 3\n      CCP\n      PPC\n": "f.yaml:2: the lines of input are joined",
		"cases:\n  - input:\n      3\n      CCP\n":     "f.yaml:3: the lines of input are joined",
		"cases:\n  - input: \"3\n      CCP\"\n":        "f.yaml:2: the lines of input are joined",
		"cases:\n  - input: >\n      3\n      CCP\n":   "f.yaml:2: > joins the lines",
		"cases:\n  - input: [1, 2]\n":                  "f.yaml:2: input must be text",
		"cases:\n  - input: !x y\n":                    "f.yaml:2: input starts with !",
		"cases:\n  - input: 1\n    output:\n":          "f.yaml:3: output is empty",
		"cases:\n  - input: 1\n    input: 2\n":         `f.yaml:3: "input" was already given on line 2`,
		"cases:\n  - output: 1\n":                      "f.yaml:2: this case has no input",
		"cases:\n  - input_file: gone.in\n":            "f.yaml:2: input_file: gone.in: no such file",
		"cases:\n  - generate: {seed: 1.9}\n":          `f.yaml:2: seed: "1.9" is not a whole number`,
		"cases:\n  - generate: {}\n    output: 1\n":    "f.yaml:2: generate cannot go with",
		"cases:\n- input_file: \"C:\\Users\"":          "f.yaml:2: between double quotes, \\ starts an escape",
		"cases:\n- input_file: \"lib\\main\"":          "f.yaml:2: between double quotes, \\ starts an escape",
		"cases:\n\t- input: 1\n":                       "f.yaml:2: a tab is used for indentation",
		"cases:\r  - name:\u00a0a\r    input: 1\r":     "f.yaml:2: this line holds a no-break space",
		"cases: []\n---\ncases: []\n":                  "f.yaml:3: a second document",
		"cases: &a [*a]\n":                             "f.yaml:1: nested more than",
		bomb:                                           "expands past the limit",
		"cases:\n  - input: caf\xe9\n":                 "f.yaml:2: input holds characters in an encoding",
		"```yaml\ncases: []\n```\n":                    "f.yaml:1: this line is a Markdown code fence",
		"version: 2\n":                                 "f.yaml:1: this judge reads version 1",
		"cases:\n  - inpt: 1\n":                        `hint: did you mean "input"?`,
	})
}

func TestABlockWhoseFirstLineIsDeepest(t *testing.T) {
	const want = "f.yaml:3: the first line of this block is indented more than a later one, so YAML ends the block there\n" + "hint: write |2"
	const start = "cases:\n  - input: 3\n"
	expectMistakes(t, "cases", map[string]string{
		start + "    output: |\n        *\n       ***\n      *****\n": want,
		start + "    output: |- # stars\n\n       *\n      * *\n":     want,
		start + "    output: |\n       1\n      1 1\n":                want,
		start + "    output: |\n      1\n   name: a\n":                "check the indentation",
	})
	root, _ := parseDocument("f.yaml", []byte(start+"    output: |2\n       *\n      ***\n"))
	file, err := readCaseFile(root)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := file.Cases[0].Answer.Bytes(); string(got) != " *\n***\n" {
		t.Errorf("with the hint followed, the block reads as %q", got)
	}
}

func TestMistakesInSettings(t *testing.T) {
	expectMistakes(t, "judge", map[string]string{
		"limits: {time: 2}\n":                            "f.yaml:1: time: \"2\" is not a time",
		"limits:\n  memory: 0MB\n":                       "f.yaml:2: memory",
		"languages:\n  perl: {extensions: .pl}\n":        `f.yaml:2: the new language "perl" has no run command`,
		"languages:\n  cpp:\n    run: {binary}\n":        "f.yaml:3: a command that starts with {",
		"languages:\n  cpp:\n    compile: g++ {sourc}\n": `did you mean "source"?`,
		"languages:\n  cpp:\n    compile: a && b\n":      "is not one plain command",
	})
}

func TestMistakesInProblems(t *testing.T) {
	expectMistakes(t, "problem", map[string]string{
		"title: x\ninput_format: |\n  N in 1..9\n  N intz in 1..9\n": "f.yaml:4:5: input_format: expected what",
		"checker: token\n":     `did you mean "tokens"?`,
		"reference: gone.py\n": "f.yaml:1: reference: there is no file gone.py",
	})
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
	cpp := s.Languages["cpp"]
	if cpp.Allowance.ExtraTime != 1e9 || cpp.Compile[0][0] != "g++" || s.Languages.ForFile("a.py").Name != "pypy" {
		t.Errorf("languages were not merged: %+v", cpp)
	}
}

func TestACapitalCLeavesCFilesAlone(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"judge.yaml": "languages: {cpp: {extensions: [.CPP, .C]}}"})
	s, err := LoadSettings(filepath.Join(dir, "judge.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{"a.c": "c", "a.C": "cpp", "a.cpp": "cpp", "A.PY": "python"} {
		if got := s.Languages.ForFile(file).Name; got != want {
			t.Errorf("%s is %s", file, got)
		}
	}
}

func TestAMappingsOwnKeysWinOverMergedOnes(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"f.yaml": "limits: {<<: [{time: 1s, memory: 1GB}, {memory: 2GB, output: 3GB}], time: 5s}\n"})
	s, err := LoadSettings(filepath.Join(dir, "f.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	if want := (limit.Set{Time: 5e9, Memory: limit.GB, Output: 3 * limit.GB}); s.Limits != want {
		t.Errorf("limits %+v", s.Limits)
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
