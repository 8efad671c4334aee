// Package casefile finds cases that other tools keep as files.
package casefile

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
)

// Limits on a folder or a zip of cases.
const (
	MaxEntries  = 400_000
	MaxUnzipped = 1000 * limit.MB
)

// Set is some cases, with what their files say of the problem.
type Set struct {
	Cases       []problem.Case
	Title, URL  string
	Limits      limit.Set
	Interactive bool
	IO          problem.IO
	Group       string // the site and the contest, as Competitive Companion names them

	Checker        *problem.Checker
	SeveralAnswers bool
	Notes          []string
	LeftOutNotes   []string // on the files beside a source that were not taken for its cases
}

// Parts is the set as a description of a problem.
func (s *Set) Parts() problem.Parts {
	return problem.Parts{
		Title:          s.Title,
		URL:            s.URL,
		Limits:         s.Limits,
		Interactive:    s.Interactive,
		IO:             s.IO,
		Cases:          s.Cases,
		Checker:        s.Checker,
		SeveralAnswers: s.SeveralAnswers,
		Notes:          slices.Clone(s.Notes),
	}
}

// AnyAnswered reports whether any of the cases has an output.
func AnyAnswered(cases []problem.Case) bool {
	return slices.ContainsFunc(cases, func(c problem.Case) bool { return c.Answer != nil })
}

// Flat returns the cases directly in a folder, or in its folders such as in/ and out/. A missing folder has none.
func Flat(dir string) ([]problem.Case, error) {
	return inFolder(dir, withRoleFolders(dir, disk.Names(dir))).cases(anyName)
}

// withRoleFolders adds to a folder's names those within its folders of inputs and of answers.
func withRoleFolders(dir string, names []string) []string {
	all := slices.Clone(names)
	for _, name := range names {
		if !isInputWord(name) && !isAnswerWord(name) {
			continue
		}
		for _, inner := range disk.Names(filepath.Join(dir, name)) {
			all = append(all, name+"/"+inner)
		}
	}
	return all
}

// Tree returns the cases in a folder and below it.
func Tree(dir string) ([]problem.Case, error) {
	files, err := inTree(dir)
	if err != nil {
		return nil, err
	}
	return files.cases(anyName)
}

func inTree(dir string) (listing, error) {
	names, err := disk.FilesUnder(dir, MaxEntries)
	if err != nil {
		return listing{}, hint.Add(err, "name the folder that holds the cases")
	}
	return inFolder(dir, names), nil
}

// Read returns the cases of a folder, a zip, a cph file, a suite of cargo-compete or one input file.
func Read(path string) (*Set, error) {
	ext := strings.ToLower(filepath.Ext(path))
	switch {
	case disk.IsDir(path):
		return readFolder(path)
	case ext == cphExt:
		return readCph(path)
	case config.IsYAML(path):
		return readCargoSuite(path)
	case ext == ".zip" || ext == ".kpp":
		return readZip(path)
	}
	return readInput(path)
}

// set holds the wanted cases, of which there must be some. path is what the user named.
func (l listing) set(path string, wanted func(name string) bool) (*Set, error) {
	cases, err := l.cases(wanted)
	if err != nil {
		return nil, err
	}
	if cases == nil {
		return nil, noCases(path)
	}
	return &Set{Cases: cases, Notes: l.unreadNotes(cases, wanted)}, nil
}

var errNoCases = errors.New("no cases found")

func noCases(path string) error {
	return hint.Add(fmt.Errorf("%s: %w", disk.Short(path), errNoCases),
		"cases are a YAML file, or pairs such as NAME.in and NAME.out, or in1.txt and ans1.txt")
}

// readFolder takes the folder's pairs of files or, if it has none, its only cph file.
func readFolder(dir string) (*Set, error) {
	files, err := inTree(dir)
	if err != nil {
		return nil, err
	}
	if set, err := files.set(dir, anyName); !errors.Is(err, errNoCases) {
		return set, err
	}
	for _, folder := range []string{dir, filepath.Join(dir, cphDir)} {
		names := slices.DeleteFunc(disk.Names(folder), func(name string) bool { return filepath.Ext(name) != cphExt })
		if len(names) == 1 {
			return readCph(filepath.Join(folder, names[0]))
		}
		if len(names) > 1 {
			err := fmt.Errorf("%s holds the cases of %d problems", disk.Short(folder), len(names))
			return nil, hint.Add(err, "name one source file, or one .prob file")
		}
	}
	return nil, noCases(dir)
}

// readInput pairs one input file with the answer beside it.
func readInput(path string) (*Set, error) {
	if _, err := disk.Measure(path, blob.MaxFile); err != nil {
		return nil, err
	}
	dir := filepath.Dir(path)
	return inFolder(dir, disk.Names(dir)).set(path, func(name string) bool { return name == filepath.Base(path) })
}
