package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

func TestStatedProblem(t *testing.T) {
	for content, want := range map[string]string{
		"problem: 007 # a comment\ncases: []\n":                                  "007",
		`{"problem": "add", "cases": [{"input": "5 5", "output": "10"}]}`:        "add",
		`{"cases":[{"input":"5"}],"problem":"add"}`:                              "add",
		"'problem' : \"it's #1\"\n":                                              "it's #1",
		"---\n  cases:\n  - input: 1\n  problem: add\n":                          "add",
		"problem:\n  add\n":                                                      "add",
		"problem: >-\n  add\ncases: []\n":                                        "add",
		"cases: [{name: &id add, input: 1}]\nproblem: *id\n":                     "add",
		"\xff\xfep\x00r\x00o\x00b\x00l\x00e\x00m\x00:\x00 \x00a\x00\r\x00\n\x00": "a",

		"# problem: add\ncases:\n- input: |\n    problem: add\n": "",
		"cases:\n- input: \"a\\n\nproblem: add\"\n":              "",

		"problem: add\ncases:\n\t- [\n":           "add",
		`{"problem": "add", "cases": [`:           "add",
		"cases:\n- input: \"open\nproblem: add\n": "add",
	} {
		if got := StatedProblem(filepath.Join(testenv.Write(t, map[string]string{"f.yaml": content}), "f.yaml")); got != want {
			t.Errorf("%q states %q, want %q", content, got, want)
		}
	}
}

func TestStatedProblemDoesNotParseTheCases(t *testing.T) {
	const count = 5000
	for _, content := range []string{
		"cases:\n" + strings.Repeat("- input: 1\n", count) + "problem: add\n",
		`{"cases": [` + strings.Repeat(`{"input": "1"},`, count) + `], "problem": "add"}`,
	} {
		path := filepath.Join(testenv.Write(t, map[string]string{"f.yaml": content}), "f.yaml")
		var id string
		if allocations := testing.AllocsPerRun(1, func() { id = StatedProblem(path) }); id != "add" || allocations > count/10 {
			t.Errorf("got %q with %v allocations", id, allocations)
		}
	}
}

func TestAStatedProblemMayBeNoUTF8(t *testing.T) {
	path := filepath.Join(t.TempDir(), "found.yaml")
	if err := os.WriteFile(path, []byte("problem: !!binary sKE=\ncases: []\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := StatedProblem(path); got != "\xb0\xa1" {
		t.Errorf("got %q", got)
	}
}
