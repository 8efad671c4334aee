package casefile

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/testenv"
)

func TestPlainlyNamedPairs(t *testing.T) {
	for names, want := range map[string]string{
		"in1.txt ans1.txt out1.txt in2.txt":                                     "in1=ans1.txt in2=",
		"in1.txt ans1.txt in2.txt out2.txt":                                     "in1=ans1.txt in2=",
		"input1.txt output1.txt answer1.txt":                                    "input1=answer1.txt",
		"a_input1.txt a_output1.txt b_input1.txt b_ans1.txt":                    "a_input1=a_output1.txt b_input1=b_ans1.txt",
		"input1.txt output1.txt expected_output1.txt":                           "input1=expected_output1.txt",
		"input/a.txt expected_output/a.txt":                                     "input/a=expected_output/a.txt",
		"Input1.txt ExpectedOutput1.txt":                                        "Input1=ExpectedOutput1.txt",
		"sample_input.txt sample_output.txt":                                    "sample_input=sample_output.txt",
		"1.in 1.sol 3.in 3.ok 4.inp 4.out":                                      "1=1.sol 3=3.ok 4.inp=4.out",
		"p.in.1a p.out.1a in.7z out.7z":                                         "p.in.1a=p.out.1a",
		"input_01.txt expected_01.txt":                                          "input_01=expected_01.txt",
		"1.input 1.output":                                                      "1.input=1.output",
		"input.3 output.3":                                                      "input.3=output.3",
		"sampleIn1.txt sampleOut1.txt":                                          "sampleIn1=sampleOut1.txt",
		"1.in 1.expected":                                                       "1=1.expected",
		"input1.txt answer1.txt":                                                "input1=answer1.txt",
		"correct_input0.txt correct_output0.txt":                                "correct_input0=correct_output0.txt",
		"a_input0.txt a_output0.txt a_correct_input0.txt a_correct_output0.txt": "a_correct_input0=a_correct_output0.txt a_input0=a_output0.txt",
		"a_input0.txt a_correct_input0.txt a_correct_output0.txt":               "a_correct_input0=a_correct_output0.txt a_input0=",
		"1_input0.txt 1_output0.txt 2_input0.txt 2_ans0.txt":                    "1_input0=1_output0.txt 2_input0=2_ans0.txt",
		"1.in 1.expected 1.ok 1.sol 2.in 2.ok":                                  "1=1.expected 2=",
		"a_input1.txt a_expected1.txt a_output1.txt":                            "a_input1=a_expected1.txt",
		"in1.txt ans1.txt input1.txt output1.txt":                               "in1=ans1.txt input1=output1.txt",
		"in1.txt ans1.txt input1.txt":                                           "in1=ans1.txt input1=",
		"001.dat 001.ans 2.in 2.dat 2.ans table.dat":                            "001=001.ans 2=2.ans",
		"01 01.a":                                 "01=01.a",
		"01 01.a 02 1000":                         "01=01.a 02=",
		"1.dat 1.ans 2.dat":                       "1=1.ans 2=",
		"in/a.txt out/a.txt":                      "in/a=out/a.txt",
		"in/1.in out/1.out":                       "in/1=out/1.out",
		"input/input00.txt output/output00.txt":   "input/input00=output/output00.txt",
		"input.txt output.txt in1.cpp out1.cpp":   "",
		"in1.txt main1.txt about1.txt lib lib.a":  "",
		"in-1.txt in-1.txt.bak log-in-and-out.md": "",
	} {
		files := map[string]string{}
		for name := range strings.FieldsSeq(names) {
			files[name] = "1"
			if name == "2.ok" { // a stamp
				files[name] = ""
			}
		}
		dir := testenv.Write(t, files)
		cases, err := Flat(dir)
		var got []string
		for _, c := range cases {
			got = append(got, c.Name+"="+filepath.ToSlash(disk.Dir(dir).Short(c.AnswerFile)))
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, %v; want %s", names, got, err, want)
		}
	}
}

func TestCargoSuite(t *testing.T) {
	dir := testenv.Write(t, map[string]string{
		"testcases/a.yml": `---
type: Batch
timelimit: 2s 500ms
match: {Float: {relative_error: ~, absolute_error: 1e-8}}
cases: [{name: one, in: "1", out: "2"}, {in: "3", timelimit: 1s}]
extend: [{type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt}, {type: SystemTestCases}]
`,
		"testcases/a/in/big.txt":  "",
		"testcases/a/out/big.txt": "",
	})
	finder := Finder{IsSource: func(string) bool { return false }}
	own, _, err := finder.Beside(filepath.Join(dir, "src/bin/a.rs"))
	if err != nil {
		t.Fatal(err)
	}
	rule := check.Rule{Layout: check.Tokens, Numeric: true, Absolute: 1e-8}
	hasLimit := own.Limits.Time == 2500*time.Millisecond
	if describe(own.Cases) != "one case-2? big" || !hasLimit || own.Checker.Rule != rule || len(own.Notes) != 2 {
		t.Errorf("got %s of %+v", describe(own.Cases), own)
	}
	if readBack, _, err := check.Parse(rule.Name()); err != nil || readBack != rule {
		t.Errorf("%s reads as %+v, %v", rule.Name(), readBack, err)
	}
}

func TestOnlyAFileNamesAChecker(t *testing.T) {
	const document = `{"customCheckerPath": "check.py", "tests": []}`
	dir := testenv.Write(t, map[string]string{".cph/a.py_0.prob": document, "check.py": ""})
	if set, err := Read(filepath.Join(dir, ".cph/a.py_0.prob")); err != nil || !set.Checker.Program.Cph {
		t.Errorf("from a file: %+v, %v", set, err)
	}
	if set, err := ParseJSON([]byte(document), "the browser"); err != nil || set.Checker != nil {
		t.Errorf("from the browser: %+v, %v", set, err)
	}
}

func TestUnzipKeepsLinksInside(t *testing.T) {
	for target, allowed := range map[string]bool{"a": true, "../outside": false} {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		for _, entry := range []struct {
			name string
			mode fs.FileMode
		}{{"p/a", 0o644}, {"p/link", fs.ModeSymlink}} {
			header := &zip.FileHeader{Name: entry.name}
			header.SetMode(entry.mode)
			content, _ := w.CreateHeader(header)
			content.Write([]byte(target))
		}
		w.Close()
		dir := testenv.Write(t, map[string]string{"p.zip": archive.String(), "outside": ""})
		err := Unzip(filepath.Join(dir, "p.zip"), "p", filepath.Join(dir, "p"))
		if (err == nil) != allowed || allowed && testenv.Read(t, filepath.Join(dir, "p/link")) != "a" {
			t.Errorf("a link to %s: %v", target, err)
		}
	}
}

func TestAPackageReadAsPlainCases(t *testing.T) {
	files := map[string]string{}
	for name := range strings.FieldsSeq(`data/sample/1.in data/sample/1.out data/sample/1.ans data/sample/1.files/x.in
		data/invalid_input/1.in data/invalid_output/1.in data/invalid_output/1.out`) {
		files[name] = ""
	}
	dir := testenv.Write(t, files)
	for _, folder := range []string{".", "data", "data/sample"} {
		cases, err := Tree(filepath.Join(dir, folder))
		if err != nil || len(cases) != 1 || filepath.Base(cases[0].AnswerFile) != "1.ans" {
			t.Errorf("%s: got %+v, %v", folder, cases, err)
		}
	}
}
