package casefile

import (
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// naming is one tool's way to name the files of a case.
type naming struct {
	input, answer *regexp.Regexp
	caseName      string   // a template over the groups of input
	answerNames   []string // likewise, best first; those that its words give come after them
	lastResorts   []string // and these come last
}

// fill returns what some templates come to for an input.
func (n *naming) fill(input string, templates []string) []string {
	var names []string
	for _, template := range templates {
		names = append(names, n.input.ReplaceAllString(input, template))
	}
	return names
}

var plainAnswer = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\.(out|ans|sol|ok)(\.txt)?$`) })

var namings = sync.OnceValue(func() []naming {
	plain := naming{
		input:       regexp.MustCompile(`(?i)^(.+)\.in(\.txt)?$`),
		answer:      plainAnswer(),
		caseName:    "$1",
		answerNames: []string{"$1.out$2", "$1.ans$2", "$1.OUT$2"},
		lastResorts: []string{"$1.sol$2", "$1.ok$2"},
	}
	cpbooster := naming{
		input:       regexp.MustCompile(`^(.+)\.in(\d+)$`),
		answer:      regexp.MustCompile(`\.ans\d+$`),
		caseName:    "$1-$2",
		answerNames: []string{"$1.ans$2"},
	}
	competitest := naming{
		input:       regexp.MustCompile(`^(.*[^/]_)input(\d+)\.txt$`),
		answer:      regexp.MustCompile(`output\d+\.txt$`),
		caseName:    "${1}input$2",
		lastResorts: []string{"${1}output$2.txt"},
	}
	numbered := naming{ // its words give the answer
		input:    regexp.MustCompile(`^((?:.*[_/])?)input(\d+)\.txt$`),
		answer:   competitest.answer,
		caseName: competitest.caseName,
	}
	return []naming{plain, cpbooster, competitest, numbered}
})

// IsCaseName reports whether a file is named as an input, an answer or a cph file.
func IsCaseName(name string) bool {
	matches := func(n naming) bool { return n.input.MatchString(name) || n.answer.MatchString(name) }
	isWorded := hasWord(name, isInputWord) || hasWord(name, isAnswerWord)
	return filepath.Ext(name) == cphExt || isWorded || slices.ContainsFunc(namings(), matches)
}

// namingOf returns the naming under which a file is an input, or nil.
func namingOf(name string) *naming {
	// Nearly every name is no input, and this test is much cheaper than the patterns.
	if !strings.Contains(strings.ToLower(name), "in") || strings.HasPrefix(path.Base(name), ".") {
		return nil
	}
	for i, n := range namings() {
		if n.input.MatchString(name) {
			return &namings()[i]
		}
	}
	return nil
}

// listing is the files of a folder or a zip, by their names with slashes.
type listing struct {
	origin string
	names  []string
	open   func(name string) (blob.Blob, error)

	present map[string]bool
	worded  map[string][]string // as wordedPairs gives them
	// wordlessShapes holds, with zeros for digits, the inputs of wordlessPairing that have their answer.
	wordlessShapes map[string]bool
}

func newListing(origin string, names []string, open func(name string) (blob.Blob, error)) listing {
	present := make(map[string]bool, len(names))
	for _, name := range names {
		present[name] = true
	}
	l := listing{origin: origin, names: names, open: open, present: present, worded: wordedPairs(names), wordlessShapes: map[string]bool{}}
	for _, name := range names {
		if _, answer := l.wordlessPairing(name); present[answer] {
			l.wordlessShapes[withZeros(name)] = true
		}
	}
	return l
}

// errFolder is from opening a folder that is named like the file of a case.
var errFolder = errors.New("is a folder")

func inFolder(dir string, names []string) listing {
	open := func(name string) (blob.Blob, error) {
		file := filepath.Join(dir, name)
		content, err := blob.File(file)
		if err != nil && disk.IsDir(file) {
			return content, errFolder
		}
		return content, err
	}
	return newListing(dir, names, open)
}

func anyName(string) bool { return true }

// cases pairs the wanted inputs with their answers, in natural order.
func (l listing) cases(wanted func(name string) bool) ([]problem.Case, error) {
	var cases []problem.Case
	for _, name := range l.names {
		if !wanted(name) {
			continue
		}
		caseName, answerNames := l.pairing(name)
		if caseName == "" || l.isPackageExtra(name) {
			continue
		}
		input, err := l.open(name)
		if errors.Is(err, errFolder) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if l.wordlessShapes[withZeros(name)] && isExecutable(input) { // as 10 is, if it was built from 10.cpp
			continue
		}
		answer, answerFile, err := l.firstAnswer(answerNames)
		if err != nil {
			return nil, err
		}
		cases = append(cases, problem.Case{
			Name:   caseName,
			Kind:   problem.Written,
			Place:  disk.Short(filepath.Join(l.origin, name)),
			Origin: l.origin,
			Input:  input.Decoded(),
			Answer: answer,

			InputFile:  filepath.Join(l.origin, name),
			AnswerFile: answerFile,
		})
	}
	slices.SortFunc(cases, func(a, b problem.Case) int { return text.Natural(a.Name, b.Name) })
	return cases, nil
}

// pairing returns the name of an input's case, or "" for a file that is no input, and where its answer may be, best first.
func (l listing) pairing(name string) (caseName string, answerNames []string) {
	if n := namingOf(name); n != nil {
		if isPackageCase(filepath.Join(l.origin, name)) { // there an .out is only what the statement shows
			answerNames = append(answerNames, strings.TrimSuffix(name, ".in")+".ans")
		}
		answerNames = slices.Concat(answerNames, n.fill(name, n.answerNames), l.worded[name], n.fill(name, n.lastResorts))
		return n.input.ReplaceAllString(name, n.caseName), answerNames
	}
	if answerNames, isInput := l.worded[name]; isInput {
		return strings.TrimSuffix(name, ".txt"), answerNames
	}
	if caseName, answer := l.wordlessPairing(name); caseName != "" && l.wordlessShapes[withZeros(name)] {
		return caseName, []string{answer}
	}
	return "", nil
}

// wordlessPairing is for the names that only an answer shows to be inputs: Polygon's 01 with 01.a, and 1.dat with 1.ans.
func (l listing) wordlessPairing(name string) (caseName, answer string) {
	if strings.Trim(path.Base(name), "0123456789") == "" {
		return name, name + ".a"
	}
	if stem, isData := strings.CutSuffix(name, ".dat"); isData && !l.present[stem+".in"] {
		return stem, stem + ".ans"
	}
	return "", ""
}

func withZeros(name string) string {
	return digits().ReplaceAllStringFunc(name, func(number string) string { return strings.Repeat("0", len(number)) })
}

func isPackageCase(file string) bool {
	file = filepath.ToSlash(file)
	return strings.Contains(file, "/data/sample/") || strings.Contains(file, "/data/secret/")
}

// validatorTestFolders hold the cases on which a Kattis package tests its validators.
var validatorTestFolders = strings.Fields("invalid_input invalid_inputs invalid_output invalid_outputs valid_output valid_outputs")

// isPackageExtra reports whether a file is one that a Kattis package never gives to a solution as its input.
func (l listing) isPackageExtra(name string) bool {
	if stem, _, isInFiles := strings.Cut(name, ".files/"); isInFiles && l.present[stem+".in"] {
		return true
	}
	folders := strings.Split(path.Dir(name), "/")
	for i, folder := range folders {
		isInData := i > 0 && folders[i-1] == "data" || i == 0 && filepath.Base(l.origin) == "data"
		if isInData && slices.Contains(validatorTestFolders, folder) {
			return true
		}
	}
	return false
}

// firstAnswer returns the first of some files that is there and may be an answer, or nil, and its path.
func (l listing) firstAnswer(names []string) (*blob.Blob, string, error) {
	for _, name := range names {
		if !l.present[name] {
			continue
		}
		answer, err := l.open(name)
		if errors.Is(err, errFolder) {
			continue
		}
		if err != nil {
			return nil, "", err
		}
		isStamp := answer.Size() == 0 && path.Ext(name) == ".ok" // as a Makefile leaves after a pass
		if !isStamp && !isExecutable(answer) {
			return new(answer.Decoded()), filepath.Join(l.origin, name), nil
		}
	}
	return nil, "", nil
}

// isExecutable tells a compiler's a.out from an answer.
func isExecutable(b blob.Blob) bool {
	const smallestExecutable = 4 << 10
	if b.Size() < smallestExecutable {
		return false
	}
	const (
		elf       = "\x7fELF"
		machO     = "\xcf\xfa\xed\xfe"
		universal = "\xca\xfe\xba\xbe"
		windows   = "MZ\x90\x00"
	)
	head, _ := b.Slice(0, 4) // an unreadable file is reported when its case runs
	return slices.Contains([]string{elf, machO, universal, windows}, string(head))
}
