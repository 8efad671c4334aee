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
		names = append(names, c.Name+map[bool]string{true: "?"}[c.Answer == nil])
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

func TestZip(t *testing.T) {
	for _, c := range []struct {
		names []string
		claim uint64
		want  string
	}{
		{[]string{"t/10.in", "t/10.out", `t\2.in`, `t\2.ans`, "__MACOSX/t/._2.in", "\xb0\xa1.in"}, 0, "t/2 t/10 가?"},
		{[]string{"1.in", "../escape.in"}, 0, "points outside the archive"},
		{[]string{"/etc/x.in"}, 0, "points outside the archive"},
		{[]string{"1.in", "1.out"}, 600 << 20, "expands past the limit"},
	} {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		for _, name := range c.names {
			if _, err := w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: c.claim}); err != nil {
				t.Fatal(err)
			}
		}
		w.Close()
		set, err := Read(filepath.Join(testenv.Write(t, map[string]string{"t.zip": archive.String()}), "t.zip"))
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && describe(set.Cases) != c.want {
			t.Errorf("%q: %q, %v; want %s", c.names, describe(set.Cases), err, c.want)
		}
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
