package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
)

// ErrNoProblem marks a file for which no problem was found.
var ErrNoProblem = errors.New("cannot tell which problem this solves")

// clues is what is known of a file's problem before one is chosen.
type clues struct {
	file    *source.File
	member  *pack.Member
	given   *casefile.Set  // by --cases
	givenID string         // the problem that those cases name
	own     *casefile.Set  // beside the source, and named after it
	shared  []problem.Case // beside the source, and no source's in particular

	// meansOtherSite says that the file's name is the number of a problem on another site than its own.
	meansOtherSite bool

	passedOver string // the problem with the file's name, if that was accepted for another source of the name
	onlyToRun  bool   // the file is run on the user's input, and not judged on cases
}

func (w *Workspace) gatherClues(file *source.File, member *pack.Member) (*clues, error) {
	c := &clues{file: file, member: member, own: &casefile.Set{}}
	var err error
	if w.opt.Cases != "" {
		c.given, c.givenID, err = readCases(w.Dir.Abs(w.opt.Cases))
		c.own = w.factsBeside(file)
	} else if member == nil {
		c.own, c.shared, err = w.casesBeside(file.Abs)
	}
	return c, err
}

// factsBeside is what a cph file says of a source's problem, less its cases. --cases has to work beside a broken one.
func (w *Workspace) factsBeside(file *source.File) *casefile.Set {
	own, _, err := w.finder.Beside(file.Abs)
	if err != nil {
		return &casefile.Set{}
	}
	own.Cases = nil
	return own
}

func (c *clues) hasAnswersBeside() bool {
	return casefile.AnyAnswered(c.own.Cases) || casefile.AnyAnswered(c.shared)
}

func (c *clues) hasSamplesBeside() bool { return hasSamples(c.own.Cases) || hasSamples(c.shared) }

// hasSamples leaves out the cases that were added, which may be copies from a problem that a later clue names.
func hasSamples(cases []problem.Case) bool {
	return casefile.AnyAnswered(filter(cases, isSample))
}

// readCases reads a YAML file of ours or another tool's cases, and the problem that they name.
func readCases(path string) (set *casefile.Set, id string, err error) {
	if !config.IsYAML(path) || casefile.IsCargoSuite(path) {
		set, err = casefile.Read(path)
		return set, "", err
	}
	file, err := config.LoadCases(path)
	if err != nil {
		return nil, "", err
	}
	return &casefile.Set{Cases: file.Cases}, file.Problem, nil
}

// choice is a file's problem, and the clue that gave it. With no entry, the
// cases at hand are all the problem there is.
type choice struct {
	entry *Entry
	why   string
}

// choose takes the steps of docs/problems.md in order.
func (w *Workspace) choose(c *clues) (choice, error) {
	dir := filepath.Dir(c.file.Abs)
	switch {
	case w.opt.Problem != "":
		entry, err := w.entryNamed(w.opt.Problem, dir)
		return choice{entry: &entry, why: "-p"}, err
	case c.file.Problem != "":
		entry, err := w.entryNamed(c.file.Problem, dir)
		return choice{entry: &entry, why: "its judge comment"}, err
	case c.givenID != "":
		entry, err := w.entryNamed(c.givenID, dir)
		if err != nil { // the cases of an unknown problem can stand alone
			return choice{}, nil
		}
		return choice{entry: &entry, why: "the case file"}, nil
	case c.member != nil:
		return choice{entry: new(folderEntry(c.member.Dir)), why: "its package"}, nil
	}
	if entry, err := w.byContest(c.file); entry != nil || err != nil {
		return choice{entry: entry, why: "its contest"}, err
	}
	return w.guessAmongNamesakes(c)
}

const (
	byCasesBeside = "cases beside the source"
	byOwnFolder   = "its folder"
)

// guess takes the steps that follow when nothing names the problem outright.
func (w *Workspace) guess(c *clues) (choice, error) {
	file := c.file
	named, unknownIDs := w.idsIn(disk.Stem(file.Abs))
	c.meansOtherSite = slices.ContainsFunc(named, func(e Entry) bool {
		return e.ID == disk.Stem(file.Abs) && isNumber(e.ID) && w.isOtherSitesNumber(e, file)
	})
	d := &doubts{}
	sure := w.sureByID(named, disk.Stem(file.Abs), file, d)
	if entry, err := onlyEntry(file, "its name", sure); entry != nil || err != nil {
		return choice{entry: entry, why: "the file name"}, err
	}
	if dir := filepath.Dir(file.Abs); w.formatOf(dir) == pack.Own {
		return choice{entry: new(folderEntry(dir)), why: byOwnFolder}, nil
	}
	if c.hasSamplesBeside() {
		return choice{why: byCasesBeside}, nil
	}
	if unknownIDs != nil { // 14500/14503.cpp does not solve 14500
		return w.bySavedCases(c, &noProblemError{path: file.Path, unknownID: unknownIDs[0]})
	}
	if entry, err := w.byFolder(file, d); entry != nil || err != nil {
		return choice{entry: entry, why: "a folder's name"}, err
	}
	if entry, err := w.byTitle(file, d); entry != nil || err != nil {
		return choice{entry: entry, why: "its title"}, err
	}
	if entry, err := w.byURL(file, d); entry != nil || err != nil {
		return choice{entry: entry, why: "a URL in the source"}, err
	}
	return w.bySavedCases(c, &noProblemError{path: file.Path, suggestedIDs: d.suggestedIDs})
}

// bySavedCases is the last step. It gives up with the failure.
func (w *Workspace) bySavedCases(c *clues, failure *noProblemError) (choice, error) {
	if c.hasAnswersBeside() {
		return choice{why: byCasesBeside}, nil
	}
	saved, _, err := w.savedForSource(c)
	if err != nil || len(saved) > 0 {
		return choice{why: "found cases"}, err
	}
	failure.advised = sync.OnceValue(func() error { return w.adviseOn(failure, c.file) })
	return choice{}, &Skip{failure}
}

// noProblemError is ErrNoProblem for one file. Its hints can take thousands of
// titles to find, so that waits until someone unwraps it to read them.
type noProblemError struct {
	path         string
	unknownID    string // a number in the file's name that is no known problem
	suggestedIDs []string
	advised      func() error
}

func (e *noProblemError) Error() string {
	if e.unknownID != "" {
		return fmt.Sprintf("%s: %v: %s is no known problem", e.path, ErrNoProblem, e.unknownID)
	}
	return fmt.Sprintf("%s: %v", e.path, ErrNoProblem)
}

func (e *noProblemError) Is(target error) bool { return target == ErrNoProblem }
func (e *noProblemError) Unwrap() error        { return e.advised() }

// adviseOn returns ErrNoProblem with the -p to use.
func (w *Workspace) adviseOn(failure *noProblemError, file *source.File) error {
	const mostSuggested = 3
	ids := failure.suggestedIDs
	if ids == nil && failure.unknownID == "" && len(w.Collections) > 0 {
		ids = w.idsTitledLike(file)
	}
	advice := "add -p ID (judge problems lists them, as in -p 14500), give it a sample with judge add, " +
		"paste its page with --statement -, or describe it with --input-format and --ref"
	if disk.IsFile(filepath.Join(filepath.Dir(file.Abs), contestFile)) {
		advice = "in a contest's folder, name it after its problem's source, as in A.py or A_submit.cpp, or add -p ID"
	}
	if savedByBaekjoonHub(filepath.Dir(file.Abs)) != "" {
		advice = "README.md has the statement but no sample, so put one beside the file as 1.in and 1.out, or add -p ID"
	}
	if folder := casefile.LikelyFolder(filepath.Dir(file.Abs)); folder != "" {
		advice = "if its cases are those beside it, add --cases " + text.ShellJoin(w.Dir.Short(folder)) + "; or else " + advice
	}
	if ids != nil {
		advice = "did you mean -p " + strings.Join(ids[:min(mostSuggested, len(ids))], ", or -p ") + "?"
	}
	return hint.Add(hint.Add(ErrNoProblem, advice), w.missingCollection())
}

// idsTitledLike lists the problems, a collection's too, whose title is the name of a file or of its folder.
func (w *Workspace) idsTitledLike(file *source.File) []string {
	names := []string{text.Fold(disk.Stem(file.Abs)), text.Fold(filepath.Base(filepath.Dir(file.Abs)))}
	all, _ := w.Search("") // missingCollection says what is wrong
	var ids []string
	for _, entry := range all {
		if title := text.Fold(entry.Title); title != "" && slices.Contains(names, title) {
			ids = append(ids, entry.ID)
		}
	}
	return ids
}
