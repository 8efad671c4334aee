package casefile

import (
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// testDir is where online-judge-tools keeps cases.
const testDir = "test"

// FoldersBeside lists the folders in which Beside looks for the cases of a source in dir.
func FoldersBeside(dir string) []string {
	return []string{dir, filepath.Join(dir, testDir), filepath.Join(dir, cphDir)}
}

// LikelyFolder returns a folder in dir that has cases and is named for them, but that Beside does not read, or "".
func LikelyFolder(dir string) string {
	for _, name := range []string{"tests", "testcases", "samples", "sample", "examples"} {
		if folder := filepath.Join(dir, name); HoldsAnswered(folder) {
			return folder
		}
	}
	return ""
}

// HoldsAnswered reports whether a folder has a case with an output. One that cannot be read has none.
func HoldsAnswered(folder string) bool {
	cases, _ := Flat(folder)
	return AnyAnswered(cases)
}

// Finder finds the cases beside source files. It lists each folder once, so
// that a folder of thousands of solutions costs no more than its length.
type Finder struct {
	IsSource func(name string) bool
	folders  map[string]*folder
}

type folder struct {
	sourceStems map[string]bool
	looseStems  map[string]bool // the same in lower case, and their labels
	others      listing
	cphNames    []string
}

// Beside returns the cases that are named after a source, and those in its
// folder that are no source's in particular.
func (f *Finder) Beside(source string) (own *Set, shared []problem.Case, err error) {
	dir := filepath.Dir(source)
	stem := disk.Stem(source)
	d := f.folder(dir)
	d.addSource(stem) // with --lang, its name need not look like a source's

	own = &Set{}
	if file := newestCph(source, d.cphNames); file != "" {
		own, err = readCph(file)
	} else if file := cargoSuiteOf(source); file != "" {
		own, err = readCargoSuite(file)
	}
	if err != nil {
		return nil, nil, err
	}
	files := d.others
	named, err := files.cases(func(name string) bool { return strings.HasPrefix(name, stem) && d.owner(name) == stem })
	if err != nil {
		return nil, nil, err
	}
	own.Cases = append(own.Cases, named...)

	unowned, err := files.cases(func(name string) bool { return d.owner(name) == "" && !alwaysOwned(name) })
	if err != nil {
		return nil, nil, err
	}
	own.LeftOutNotes = append(own.LeftOutNotes, noteOn("no case was made of %s, named for a source that is not here", d.orphans())...)
	inTestDir, err := Flat(filepath.Join(dir, testDir))
	if err != nil {
		return nil, nil, err
	}
	shared, leftOut := d.withoutNeighbours(append(inTestDir, unowned...), stem, len(own.Cases) > 0)
	if len(leftOut) > 0 {
		note := filepath.Base(source) + " was not run on the cases that are named like another source: " + firstFew(leftOut)
		own.LeftOutNotes = append(own.LeftOutNotes, note+"; name a file with --cases to run it")
	}
	return own, shared, nil
}

func (f *Finder) folder(dir string) *folder {
	if known := f.folders[dir]; known != nil {
		return known
	}
	d := &folder{sourceStems: map[string]bool{}, looseStems: map[string]bool{}, cphNames: disk.Names(filepath.Join(dir, cphDir))}
	var otherNames []string
	for _, name := range disk.Names(dir) {
		if f.IsSource(name) {
			d.addSource(disk.Stem(name))
		} else {
			otherNames = append(otherNames, name)
		}
	}
	d.others = inFolder(dir, withRoleFolders(dir, otherNames))
	if f.folders == nil {
		f.folders = map[string]*folder{}
	}
	f.folders[dir] = d
	return d
}

func (d *folder) addSource(stem string) {
	d.sourceStems[stem] = true
	d.looseStems[strings.ToLower(stem)] = true
	d.looseStems[labelOf(stem)] = true
}

// owner is the stem of the source that a case file is named after, or "".
// The files a.in, a2.in and a-2.in are a's.
func (d *folder) owner(name string) string { return stemAtStart(name, d.sourceStems) }

func stemAtStart(name string, stems map[string]bool) string {
	for end := len(name) - 1; end > 0; end-- {
		atSeparator := strings.IndexByte("._-", name[end]) >= 0
		atNumber := text.IsDigit(name[end]) && !text.IsDigit(name[end-1])
		if (atSeparator || atNumber) && stems[name[:end]] {
			return name[:end]
		}
	}
	return ""
}

// orphans lists the inputs that look owned by a missing source, but may only be described, as big_input1.txt is.
func (d *folder) orphans() []string {
	var names []string
	for _, name := range d.others.names {
		if alwaysOwned(name) && d.owner(name) == "" && startsWithWord().MatchString(name) {
			names = append(names, name)
		}
	}
	return names
}

var (
	ownedName      = text.Pattern(`\.in\d+$|._input\d+\.txt$`)
	sampleName     = text.Pattern(`(?i)^(?:sample|example)s?(?:\.in|_input)\d`)
	startsWithWord = text.Pattern(`^\pL{2,}[._]`)
)

// alwaysOwned reports whether an input is named by cpbooster or competitest.
// Such a name says whose the case is, even if that source is gone.
func alwaysOwned(name string) bool {
	return strings.Contains(name, "in") && ownedName().MatchString(name) && !sampleName().MatchString(name)
}
