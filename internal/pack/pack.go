// Package pack reads problem folders in place: our own, Kattis's and
// testcase-ac's. Each format has a file of its own and an entry in formats.
package pack

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// formats are tried in order. Kattis comes before our own, since both have a problem.yaml.
var formats = []*Format{kattis, Own, testcaseAC}

// Format is one way to lay a problem out in a folder. All paths are absolute.
type Format struct {
	// matches reports whether a folder has this format. It must be cheap.
	matches func(dir string) bool
	// read describes the problem in a folder, but for its id and its folder.
	read func(dir string, languages lang.Table) (problem.Parts, error)
	// title reads only the title, or returns "". read reports what is wrong.
	title func(dir string) string
	// around returns the package that a source file is in, or "". A format whose packages hold no solutions leaves it nil.
	around func(file string, isPackage func(dir string) bool) string
	// members reads a package for what it says of its source files. read reports what is wrong.
	members func(dir string, languages lang.Table) describer
}

// describer says what a source file is to the package that it is in.
type describer func(file string) *Member

// Member is what a package says of a source file within it.
type Member struct {
	Dir      string // the package
	Tool     bool   // a generator or the like, not a solution
	Expect   verdict.Expectation
	Language string
	Extras   lang.Extras
	Skip     string // why it cannot be judged
}

// FormatOf returns the format of a problem folder, or nil for any other folder.
func FormatOf(dir string) *Format {
	for _, format := range formats {
		if format.matches(dir) {
			return format
		}
	}
	return nil
}

// Load reads a problem folder of any format. The folder's name is the id.
func Load(dir string, languages lang.Table) (problem.Parts, error) {
	return loadUnder(nil, dir, languages)
}

// loadUnder takes the folders whose problem.yaml led to this one by the key package.
func loadUnder(above []string, dir string, languages lang.Table) (problem.Parts, error) {
	if slices.Contains(above, disk.Actual(dir)) {
		return problem.Parts{}, fmt.Errorf("%s is a package of itself", disk.Short(dir))
	}
	format := FormatOf(dir)
	if format == nil {
		return problem.Parts{}, hint.Add(fmt.Errorf("%s is not a problem folder", disk.Short(dir)),
			"it needs a problem.yaml, a metadata.yaml or data/sample; for plain cases use --cases")
	}
	parts, err := format.read(dir, languages)
	if err != nil {
		return problem.Parts{}, err
	}
	if parts.Package != "" {
		kept := filepath.Join(dir, CopyFolder)
		if why := whyReadCopy(parts.Package, kept, languages); why != "" {
			parts.Notes = append(parts.Notes, fmt.Sprintf("%s %s, so its copy in %s is read", disk.Short(parts.Package), why, disk.Short(kept)))
			parts.Package = kept
		}
		base, err := loadUnder(append(above, disk.Actual(dir)), parts.Package, languages)
		if err != nil {
			return problem.Parts{}, hint.Add(err, "package in "+disk.Short(filepath.Join(dir, config.ProblemFile))+" names that folder")
		}
		parts.Base = &base
	}
	parts.ID = filepath.Base(dir)
	parts.Dir = dir
	return parts, nil
}

// Title reads only the title of a folder that has this format, or returns "".
func (f *Format) Title(dir string) string { return text.OneLine(f.title(dir)) }

// startingWith lists the paths in a folder whose names start with prefix, in order.
func startingWith(dir, prefix string) []string {
	var paths []string
	for _, name := range disk.Names(dir) {
		if strings.HasPrefix(name, prefix) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// pathsIn lists the paths in a folder, in order.
func pathsIn(dir string) []string { return startingWith(dir, "") }

// foundProgram is a file or a folder that makes one program.
type foundProgram struct {
	problem.Program
	language *lang.Language // nil if it has scripts, or if judge.yaml lacks it
	obstacle string         // why it cannot run, or ""
}

// preferredLanguages run fastest and are most often installed.
var preferredLanguages = []string{"cpp", "c", "python"}

// pickProgram picks one of several programs for one job. It returns nil if none can run.
func pickProgram(programs []foundProgram) *problem.Program {
	programs = slices.DeleteFunc(slices.Clone(programs), func(p foundProgram) bool { return p.language == nil || p.obstacle != "" })
	if len(programs) == 0 {
		return nil
	}
	rank := func(p foundProgram) int {
		if index := slices.Index(preferredLanguages, p.language.Name); index >= 0 {
			return index
		}
		return len(preferredLanguages)
	}
	best := slices.MinFunc(programs, func(a, b foundProgram) int { return rank(a) - rank(b) })
	return &best.Program
}
