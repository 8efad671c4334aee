// Package pack reads problem folders in place: our own, testcase-ac's and Kattis's.
package pack

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// Kind is the format of a problem folder.
type Kind int

// The kinds. None is any other folder.
const (
	None Kind = iota
	Own
	Kattis
	TestcaseAC
)

// KindOf tells a folder's format.
func KindOf(dir string) Kind {
	switch {
	case disk.IsDir(filepath.Join(dir, "data", "sample")) || disk.IsDir(filepath.Join(dir, "data", "secret")):
		return Kattis
	case disk.IsFile(filepath.Join(dir, config.ProblemFile)):
		return Own
	case disk.IsFile(filepath.Join(dir, metadataFile)):
		return TestcaseAC
	}
	// Its metadata is optional; a reference and a validator make a package too.
	if files := named(dir, "correct"); files != nil && (named(dir, "validator") != nil || named(dir, "generator") != nil) {
		return TestcaseAC
	}
	return None
}

// Load reads a problem folder of any kind.
func Load(dir string, languages lang.Table) (*problem.Problem, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	switch KindOf(dir) {
	case Kattis:
		return loadKattis(dir, languages)
	case TestcaseAC:
		return loadTestcaseAC(dir, languages)
	case Own:
		p, err := config.LoadProblem(dir)
		if err != nil {
			return nil, err
		}
		files, err := casefile.Flat(dir)
		p.Cases = append(p.Cases, files...)
		return p, err
	}
	return nil, fmt.Errorf("%s is not a problem folder\nhint: it needs a problem.yaml, a metadata.yaml or data/sample; for plain cases use --cases", disk.Short(dir))
}

// Title reads only a folder's title, or returns "".
func Title(dir string) string {
	var file struct {
		Title string
		Name  any
	}
	if config.ReadForeign(filepath.Join(dir, metadataFile), &file) != nil {
		_ = config.ReadForeign(filepath.Join(dir, config.ProblemFile), &file) // loading it reports what is wrong
	}
	if file.Title != "" {
		return file.Title
	}
	return kattisName(file.Name)
}

// Member is what a package says of a source file within it.
type Member struct {
	Dir      string // the package
	Tool     bool   // a generator or the like, not a solution
	Expect   verdict.Expectation
	Language string
	Skip     string // why it cannot be judged
}

// MemberOf finds the other tool's package that a file belongs to, or returns nil.
func MemberOf(file string, kindOf func(dir string) Kind) *Member {
	dir := filepath.Dir(file)
	if kindOf(dir) == TestcaseAC {
		return testcaseMember(dir, filepath.Base(file))
	}
	parts := []string{filepath.Base(file)}
	for range 4 {
		if len(parts) > 1 && slices.Contains(kattisFolders(), parts[0]) && kindOf(dir) == Kattis {
			return kattisMember(dir, parts)
		}
		parts, dir = append([]string{filepath.Base(dir)}, parts...), filepath.Dir(dir)
	}
	return nil
}

// named lists the files of a folder whose names start with prefix, in order.
func named(dir, prefix string) (paths []string) {
	for _, name := range disk.Names(dir) {
		if strings.HasPrefix(name, prefix) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// preferred picks, of several programs for one job, one in the language that runs fastest and is most often installed.
func preferred(paths []string, languages lang.Table) string {
	for _, want := range []string{"cpp", "c", "python", ""} {
		for _, path := range paths {
			if l := languages.ForFile(path); l != nil && (want == "" || l.Name == want) && disk.IsFile(path) {
				return path
			}
		}
	}
	return ""
}
