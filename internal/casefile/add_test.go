package casefile

import (
	"crypto/md5"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/testenv"
)

var caseToAdd = problem.Case{Input: blob.Of([]byte("7\n")), Answer: new(blob.Of([]byte("14\n")))}

func TestACaseIsAddedInTheFormOfTheToolInUse(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"a-added-1.in":       {"b_input0.txt": "1"},
		"a-added-2.in":       {"a-added-1.in": "1"},
		"a-added-4.in":       {"a-added-1.in": "1", "a-added-2.ans": "left over", "a-added-3.sol": "too"},
		"a_input2.txt":       {"a_input0.txt": "1", "a_output0.txt": "2", "a_output1.txt": "its input is empty"},
		"a.in2":              {"a.in1": "1", "a.ans1": "2"},
		"test/added-1.in":    {"test/sample-1.in": "1", "test/sample-1.out": "2"},
		".cph/.a.py_0f.prob": {".cph/.a.py_0f.prob": `{"tests": []}`},
		".cph/a.py_0f.prob":  {".cph/a.py_0f.prob": `{"tests": [{"input": "1", "output": "2"}]}`},
	} {
		dir := testenv.Write(t, files)
		source := filepath.Join(dir, "a.py")
		path, err := AddBeside(source, caseToAdd)
		if err != nil || path != filepath.Join(dir, want) {
			t.Errorf("want %s, got %s, %v", want, path, err)
		}
		finder := Finder{IsSource: func(string) bool { return false }}
		own, shared, err := finder.Beside(source)
		if err != nil {
			t.Fatal(err)
		}
		isAdded := func(c problem.Case) bool {
			input, _ := c.Input.Bytes()
			return string(input) == "7\n" && c.Answer != nil && c.Answer.Size() == 3
		}
		if !slices.ContainsFunc(slices.Concat(own.Cases, shared), isAdded) {
			t.Errorf("%s is not read back", want)
		}
		for name, content := range files {
			if name != want && testenv.Read(t, filepath.Join(dir, name)) != content {
				t.Errorf("%s was changed", name)
			}
		}
	}
}

func TestACphFileKeepsEveryByte(t *testing.T) {
	const (
		before = `{"name": "tests", "own": {"tests": [1]},` + "\n" + ` "tests": [ {"id": 12345678901234567890, "input": "]"} `
		after  = `] , "last": 1.50}`
	)
	dir := testenv.Write(t, map[string]string{".cph/.a.py_0f.prob": before + after})
	path, err := AddBeside(filepath.Join(dir, "a.py"), caseToAdd)
	if err != nil {
		t.Fatal(err)
	}
	added := `,\{"id":\d+,"input":"7\\n","output":"14\\n"\}`
	got := testenv.Read(t, path)
	if !regexp.MustCompile("^" + regexp.QuoteMeta(before) + added + regexp.QuoteMeta(after) + "$").MatchString(got) {
		t.Errorf("it is now %s", got)
	}
}

func TestTheCphFileOfThePresentPathWins(t *testing.T) {
	dir := testenv.Write(t, map[string]string{".cph/a.py_0f.prob": ""})
	source := filepath.Join(dir, "a.py")
	own := fmt.Sprintf("a.py_%x.prob", md5.Sum([]byte(source)))
	if got := newestCph(source, []string{"a.py_0f.prob", own}); filepath.Base(got) != own {
		t.Errorf("got %s", got)
	}
}

func FuzzWithTest(f *testing.F) {
	for _, seed := range []string{`{"tests": []}`, `{"a": [], "tests": [1] }`, `{"tests": null}`, `[]`, `{"tests": [`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, document []byte) {
		extended, err := withTest(document, []byte("{}"))
		if err == nil && json.Valid(extended) != json.Valid(document) {
			t.Fatalf("%s became %s", document, extended)
		}
	})
}
