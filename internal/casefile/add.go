package casefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
)

// AddedName comes before the number in the name of a case that the user added.
const AddedName = "added-"

// AddBeside adds a case to those beside a source, in the form of the tool that
// keeps them, and returns the file that holds its input. It replaces nothing.
func AddBeside(source string, c problem.Case) (string, error) {
	file := newestCph(source, disk.Names(filepath.Join(filepath.Dir(source), cphDir)))
	if file == "" {
		return pairNamingFor(source).add(c)
	}
	input, answer, err := contentOf(c)
	if err != nil {
		return "", err
	}
	if c.Answer != nil && len(answer) == 0 {
		answer = []byte("\n") // cph's empty output is one that is not known yet
	}
	return file, disk.Locked(filepath.Dir(file), func() error { return addToCph(file, input, answer) })
}

// AddToFolder is AddBeside for the plain pairs in a folder.
func AddToFolder(dir string, c problem.Case) (string, error) {
	return plainNaming(filepath.Join(dir, AddedName)).add(c)
}

func contentOf(c problem.Case) (input, answer []byte, err error) {
	input, err = c.Input.Bytes()
	if err == nil && c.Answer != nil {
		answer, err = c.Answer.Bytes()
	}
	return input, answer, err
}

// numberedName is a path on both sides of a case's number.
type numberedName struct{ before, after string }

func (n numberedName) with(number int) string { return fmt.Sprint(n.before, number, n.after) }

func (n numberedName) isInUse() bool {
	dir, before := filepath.Split(n.before)
	pattern := regexp.MustCompile("^" + regexp.QuoteMeta(before) + `\d+` + regexp.QuoteMeta(n.after) + "$")
	return slices.ContainsFunc(disk.Names(dir), pattern.MatchString)
}

// pairNaming is how one tool names the two files of a case.
type pairNaming struct{ input, answer numberedName }

func pairNamingFor(source string) pairNaming {
	dir := filepath.Dir(source)
	stem := filepath.Join(dir, disk.Stem(source))
	competitest := pairNaming{input: numberedName{stem + "_input", ".txt"}, answer: numberedName{stem + "_output", ".txt"}}
	cpbooster := pairNaming{input: numberedName{stem + ".in", ""}, answer: numberedName{stem + ".ans", ""}}
	cfTool := pairNaming{input: numberedName{filepath.Join(dir, "in"), ".txt"}, answer: numberedName{filepath.Join(dir, "ans"), ".txt"}}
	for _, naming := range []pairNaming{competitest, cpbooster} {
		if naming.input.isInUse() {
			return naming
		}
	}
	if cfTool.input.isInUse() && cfTool.answer.isInUse() {
		return cfTool
	}
	start := stem + "-" + AddedName
	if slices.ContainsFunc(disk.Names(filepath.Join(dir, testDir)), IsCaseName) {
		start = filepath.Join(dir, testDir, AddedName)
	}
	return plainNaming(start)
}

func plainNaming(start string) pairNaming {
	return pairNaming{input: numberedName{start, ".in"}, answer: numberedName{start, ".out"}}
}

// add writes a case under the next free number, and returns the path of its input.
func (n pairNaming) add(c problem.Case) (string, error) {
	c.Input = c.Input.Unguessed()
	if c.Answer != nil {
		c.Answer = new(c.Answer.Unguessed())
	}
	input, answer, err := contentOf(c)
	if err != nil {
		return "", err
	}
	inputPath, answerPath := n.nextFree()
	if c.Answer != nil { // first, so that the input is never seen without it
		if err := disk.Create(answerPath, answer); err != nil {
			return "", err
		}
	}
	err = disk.Create(inputPath, input)
	if err != nil && c.Answer != nil {
		_ = os.Remove(answerPath) // the first error is the one to report
	}
	return inputPath, err
}

// nextFree takes a number that neither file has, since competitest writes no file for an empty input or output.
func (n pairNaming) nextFree() (input, answer string) {
	isFree := func(path string) bool {
		_, err := os.Lstat(path)
		return err != nil
	}
	for number := 1; ; number++ {
		dir, name := filepath.Split(n.input.with(number))
		_, answerNames := listing{origin: dir}.pairing(name) // the new input would take any of these
		isLeftOver := func(answerName string) bool { return !isFree(filepath.Join(dir, answerName)) }
		if isFree(n.input.with(number)) && isFree(n.answer.with(number)) && !slices.ContainsFunc(answerNames, isLeftOver) {
			return n.input.with(number), n.answer.with(number)
		}
	}
}

// addToCph puts a test at the end of the file's list, and keeps every other byte.
func addToCph(file string, input, answer []byte) error {
	old, err := disk.Read(file, MaxJSON)
	if err != nil {
		return err
	}
	// cph tells tests apart by an id, which it takes from the clock too.
	test, err := json.Marshal(map[string]any{"id": time.Now().UnixMilli(), "input": string(input), "output": string(answer)})
	if err != nil {
		return err
	}
	content, err := withTest(old, test)
	if err == nil && (!utf8.Valid(input) || !utf8.Valid(answer) || len(content) > int(MaxJSON)) {
		err = errors.New("the case is too large, or is not text")
	}
	if err != nil {
		err = fmt.Errorf("%s was left as it is: %w", disk.Short(file), err)
		return hint.Add(err, "add the case in cph itself")
	}
	return disk.Replace(file, bytes.NewReader(content))
}

// withTest returns a problem in JSON with one more item in its list of tests.
func withTest(document, test []byte) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(document))
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('{') {
		return nil, errors.New("it is not a JSON object in UTF-8")
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		if key != "tests" || value[0] != '[' {
			continue
		}
		if len(bytes.TrimSpace(value[1:len(value)-1])) > 0 {
			test = slices.Concat([]byte(","), test)
		}
		closing := decoder.InputOffset() - 1
		return slices.Concat(document[:closing], test, document[closing:]), nil
	}
	return nil, errors.New("it has no list of tests")
}
