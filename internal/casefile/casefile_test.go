package casefile

import (
	"archive/zip"
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/testenv"
)

// describe lists the names of cases, with a ? for one that has no answer.
func describe(cases []problem.Case) string {
	var names []string
	for _, c := range cases {
		if c.Answer == nil {
			c.Name += "?"
		}
		names = append(names, c.Name)
	}
	return strings.Join(names, " ")
}

func TestBeside(t *testing.T) {
	files := map[string]string{
		".cph/.a.cpp_0f3a.prob":  `{"name": "A", "timeLimit": 1500, "memoryLimit": 64, "tests": [{"input": "1", "output": "2"}]}`,
		".cph/.ab.cpp_0f3a.prob": `{"tests": [{"input": "1", "output": "2"}, {"input": "3", "output": "4"}]}`,
	}
	for name := range strings.FieldsSeq(`a.cpp ab.cpp a.in a.out a.in1 a.ans1 a_input0.txt a_output0.txt a10.in a10.ans a2.in
		ab.in ab.out other.in2 other.ans2 1.in 1.out test/sample-10.in test/sample-10.out test/sample-9.in test/sample-9.out`) {
		files[name] = "1\n"
	}
	files["a2.out"] = "\x7fELF" + strings.Repeat("\x00", 8000)
	finder := Finder{IsSource: func(name string) bool { return filepath.Ext(name) == ".cpp" }}
	own, shared, err := finder.Beside(filepath.Join(testenv.Write(t, files), "a.cpp"))
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(own.Cases); got != "sample-1 a a-1 a2? a10 a_input0" || own.Limits.Time != 1500e6 || own.Limits.Memory != 64<<20 {
		t.Errorf("its own cases: %s, limits %v", got, own.Limits)
	}
	if got := describe(shared); got != "sample-9 sample-10 1" {
		t.Errorf("the shared cases: %s", got)
	}
}

func TestCasesThatAreLooselyNamedAfterANeighbour(t *testing.T) {
	for names, want := range map[string]string{
		"test/A-1.in test/B-1.in test/sample-1.in sample.cpp": "A-1 sample-1 and a note",
		"test/A1.in test/A2.in A2.cpp":                        "A1 A2!",
		"A.in test/002.in 002.cpp":                            "002",
		"a.in b.in":                                           "a and a note",
		"A.in test/b2.in test/1.in 1.cpp":                     "1 and a note",
		"b.in":                                                "b!",
		"sampleA.in sampleB.in":                               "sampleA and a note",
		"inA1.txt ansA1.txt inB1.txt ansB1.txt":               "inA1 and a note",
		"in/A.txt out/A.txt in/B.txt out/B.txt":               "in/A and a note",
		"input1001.txt output1001.txt 1001.cpp":               "input1001!",
		"A.in in1.txt ans1.txt 1.cpp":                         "in1",
		"A.in C.in C_Cards.cpp":                               "and a note",
		"A.in test/A-2.in A_slow.cpp":                         "A-2",
		"A.in inc.in INC2.IN C.cpp":                           "INC2 inc",
		"samplea.in sampleb.in":                               "samplea and a note",
		"A.in n10.in n_queens.cpp":                            "n10",
	} {
		files := map[string]string{}
		for name := range strings.FieldsSeq(names + " A.cpp B.cpp") {
			files[name] = "1\n"
		}
		finder := Finder{IsSource: func(name string) bool { return filepath.Ext(name) == ".cpp" }}
		own, shared, err := finder.Beside(filepath.Join(testenv.Write(t, files), "A.cpp"))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range shared {
			if c.Caveat != "" {
				c.Name += "!"
			}
			got = append(got, c.Name)
		}
		if len(own.LeftOutNotes) > 0 {
			got = append(got, "and a note")
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q", names, got)
		}
	}
}

func TestASourceWithATitleOwnsTheCasesOfItsLetter(t *testing.T) {
	dir := testenv.Write(t, map[string]string{
		"A_Add.cpp": "", "B_Multiply.cpp": "", "A.in": "1\n", "B.in": "2\n", "1.in": "3\n",
		"B_Other.cpp": "", "test/B_Other-1.in": "4\n", "bfs.cpp": "", "test/bfs.in": "5\n",
	})
	finder := Finder{IsSource: func(name string) bool { return filepath.Ext(name) == ".cpp" }}
	_, shared, err := finder.Beside(filepath.Join(dir, "B_Multiply.cpp"))
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(shared); got != "1? B?" || shared[1].Caveat != "" {
		t.Errorf("the cases: %s", got)
	}
}

func TestALongerNumberIsNoSecondTry(t *testing.T) {
	for stem, want := range map[string]bool{"p1_fast": true, "p1b": true, "p10": false, "q1": false} {
		if isSecondTry(stem, "p1") != want {
			t.Errorf("%s: want %v", stem, want)
		}
	}
}

func TestANameThatOnlyLooksOwnedIsReadOrNoted(t *testing.T) {
	files := map[string]string{}
	for name := range strings.FieldsSeq("a.cpp sample_input1.txt sample_output1.txt big_input1.txt big_output1.txt b_input1.txt") {
		files[name] = "1\n"
	}
	finder := Finder{IsSource: func(name string) bool { return filepath.Ext(name) == ".cpp" }}
	own, shared, err := finder.Beside(filepath.Join(testenv.Write(t, files), "a.cpp"))
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(shared); got != "sample_input1" {
		t.Errorf("the shared cases: %s", got)
	}
	if len(own.LeftOutNotes) != 1 || !strings.Contains(own.LeftOutNotes[0], "of big_input1.txt, named") {
		t.Errorf("the notes: %q", own.LeftOutNotes)
	}
}

func TestAFolderIsNoCaseFile(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"1.in": "", "1.out/x": "", "1.ans": "", "2.in/x": "", "3.in": "", "3.out/x": ""})
	cases, err := Flat(dir)
	if got := describe(cases); err != nil || got != "1 3?" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestIsCaseName(t *testing.T) {
	for name := range strings.FieldsSeq("1.in 1.OUT a.in.txt a.ans.txt a.in2 a.ans2 a_input0.txt output1.txt .a.cpp_0f.prob") {
		if !IsCaseName(name) {
			t.Errorf("%s is the name of a case file", name)
		}
	}
	for name := range strings.FieldsSeq("main.cpp log.txt output.txt setup.ini") {
		if IsCaseName(name) {
			t.Errorf("%s is not the name of a case file", name)
		}
	}
}

// writeZip makes an archive of entries that hold nothing, but claim a size.
func writeZip(t *testing.T, claimed uint64, names ...string) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range names {
		if _, err := w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: claimed}); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(testenv.Write(t, map[string]string{"t.zip": archive.String()}), "t.zip")
}

func TestZip(t *testing.T) {
	set, err := Read(writeZip(t, 0, "t/10.in", "t/10.out", `t\2.in`, `t\2.ans`, "__MACOSX/t/._2.in", "\xb0\xa1.in"))
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(set.Cases); got != "t/2 t/10 가?" {
		t.Errorf("got %s", got)
	}
}

func TestRefusedZips(t *testing.T) {
	for path, want := range map[string]string{
		writeZip(t, 0, "1.in", "../escape.in"): "points outside the archive",
		writeZip(t, 0, "/etc/x.in"):            "points outside the archive",
		writeZip(t, 600<<20, "1.in", "1.out"):  "expands past the limit",
		writeZip(t, 0, "README"):               "no cases found",
	} {
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFileThatIsCalledStdinIsTheStream(t *testing.T) {
	const document = `{"input": {"type": "file", "fileName": "stdin"}, "output": {"type": "file", "fileName": "stdout"}}`
	if set, err := ParseJSON([]byte(document), "x"); err != nil || set.IO.UsesFiles() {
		t.Errorf("%+v, %v", set, err)
	}
}

func FuzzParseJSON(f *testing.F) {
	f.Add([]byte(`{"name": "A", "timeLimit": 1e3, "memoryLimit": 256, "tests": [{"input": "1\r\n", "output": ""}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if set, err := ParseJSON(data, "x"); err == nil && (set.Limits.Time < 0 || set.Limits.Memory < 0) {
			t.Fatalf("limits %v", set.Limits)
		}
	})
}
