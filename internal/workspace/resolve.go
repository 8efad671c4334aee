package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/source"
)

// clues is what is known of a file's problem before one is chosen.
type clues struct {
	file    *source.File
	member  *pack.Member
	given   *casefile.Set // by --cases
	givenID string
	own     *casefile.Set  // beside the source, and named after it
	shared  []problem.Case // beside the source
}

func (c *clues) hasBeside() bool {
	return c.own.Answered() || (&casefile.Set{Cases: c.shared}).Answered()
}

// choose takes the steps of docs/problems.md in order. With no entry and no
// error, the cases beside the source are all the problem there is.
func (w *Workspace) choose(c *clues) (e *Entry, why string, err error) {
	f := c.file
	dir := filepath.Dir(f.Abs)
	for _, told := range [][2]string{{w.opt.Problem, "-p"}, {f.Problem, "its judge comment"}, {c.givenID, "the case file"}} {
		if told[0] != "" {
			e, err := w.named(told[0], dir)
			if err != nil && told[1] == "the case file" { // its cases can stand alone
				return nil, "", nil
			}
			return &e, told[1], err
		}
	}
	if c.member != nil {
		return &Entry{ID: filepath.Base(c.member.Dir), Dir: c.member.Dir}, "its package", nil
	}
	found, unknown := w.idsIn(disk.Stem(f.Abs))
	if e, err = one(f, "its name", found); e != nil || err != nil {
		return e, "the file name", err
	}
	if w.kindOf(dir) == pack.Own {
		return &Entry{ID: filepath.Base(dir), Dir: dir}, "its folder", nil
	}
	if c.hasBeside() {
		return nil, "cases beside the source", nil
	}
	var doubtful []string
	if unknown == nil {
		if e, doubtful, err = w.byFolder(f); e != nil || err != nil {
			return e, "a folder's name", err
		}
		if e, err = w.byTitle(f); e != nil || err != nil {
			return e, "its title", err
		}
		if e, err = w.byURL(f); e != nil || err != nil {
			return e, "a URL in the source", err
		}
	}
	if found, err := w.foundFor(f); err != nil || len(found) > 0 {
		return nil, "found cases", err
	}
	return nil, "", w.noProblem(f, unknown, doubtful)
}

// foundFor returns the cases saved for a source that has no problem.
func (w *Workspace) foundFor(f *source.File) ([]problem.Case, error) {
	cases, err := w.withSaved(nil, disk.Stem(f.Abs))
	return slices.DeleteFunc(cases, func(c problem.Case) bool { return c.Folder != "" && c.Folder != filepath.Dir(f.Abs) }), err
}

func (w *Workspace) problemFor(f *source.File, member *pack.Member, needed bool) (*problem.Problem, string, error) {
	c := &clues{file: f, member: member, own: &casefile.Set{}}
	var err error
	if w.opt.Cases != "" {
		c.given, c.givenID, err = readCases(w.opt.Cases)
	} else if member == nil {
		c.own, c.shared, err = w.beside.Beside(f.Abs)
	}
	if err != nil {
		return nil, "", err
	}
	entry, why, err := w.choose(c)
	standsAlone := !needed || w.standsIn() || c.given != nil && c.given.Answered()
	if errors.Is(err, ErrNoProblem) && standsAlone {
		err = nil
	} else if errors.Is(err, ErrNoProblem) && c.given != nil {
		err = fmt.Errorf("%s: these cases have no outputs, and there is no problem to answer them\nhint: add the outputs, or -p ID, or --ref FILE", w.opt.Cases)
	}
	if err != nil {
		return nil, "", err
	}

	var p problem.Problem
	if entry != nil {
		p, err = w.load(*entry)
	} else if c.given == nil {
		p.Title, p.Limits, p.Interactive = c.own.Title, c.own.Limits, c.own.Interactive
		if e, _, _ := w.byFolder(f); e != nil && c.hasBeside() {
			p.Notes = []string{fmt.Sprintf("only the cases beside the source were used; if it solves %s, add -p %[1]s", e.ID)}
		}
		p.Cases, err = w.foundFor(f)
	}
	if err == nil {
		err = w.standIn(&p)
	}
	if err != nil {
		return nil, "", err
	}
	if c.given != nil {
		p.Cases, p.Plan.Suite, p.Limits = c.given.Cases, nil, p.Limits.Or(c.given.Limits)
		if !config.IsYAML(w.opt.Cases) {
			p.Notes = slices.Concat(p.Notes, c.given.Unpaired())
		}
	} else if p.Dir != filepath.Dir(f.Abs) { // a problem has read its own folder already
		addBeside(&p, c, entry != nil)
	}
	return &p, why, nil
}

// addBeside puts the cases beside a source after the written ones. Where the
// problem is known from elsewhere, those that are no source's in particular may
// be another problem's, so they only count if its rules can tell.
func addBeside(p *problem.Problem, c *clues, known bool) {
	shared := slices.Clone(c.shared)
	if known && p.Validate == nil && p.Validator == nil && len(shared) > 0 {
		p.Notes = slices.Concat(p.Notes, []string{fmt.Sprintf("cases such as %s may be another problem's, and were left out; --cases names them", shared[0].Place)})
		shared = nil
	}
	for i := range shared {
		shared[i].Loose = known
	}
	beside := &casefile.Set{Cases: slices.Concat(c.own.Cases, shared)}
	firstFound := slices.IndexFunc(p.Cases, func(c problem.Case) bool { return c.Kind == problem.Found })
	if firstFound < 0 {
		firstFound = len(p.Cases)
	}
	p.Cases = slices.Concat(p.Cases[:firstFound], beside.Cases, p.Cases[firstFound:])
	p.Notes = slices.Concat(p.Notes, beside.Unpaired())
}

// readCases reads a YAML file of ours or another tool's cases, and the problem that they name.
func readCases(path string) (set *casefile.Set, id string, err error) {
	if !config.IsYAML(path) {
		set, err = casefile.Read(path)
		return set, "", err
	}
	file, err := config.LoadCases(path)
	if err != nil {
		return nil, "", err
	}
	return &casefile.Set{Cases: file.Cases}, file.Problem, nil
}

// Problem loads a problem by id or folder. With no name, the flags must stand in for it.
func (w *Workspace) Problem(name string) (*problem.Problem, error) {
	var p problem.Problem
	if name == "" && !w.standsIn() {
		return nil, errors.New("no problem was named\nhint: give its id, as judge problems lists them, or describe it with --input-format")
	}
	if name != "" {
		e, err := w.named(name, ".")
		if err == nil {
			p, err = w.load(e)
		}
		if err != nil {
			return nil, err
		}
	}
	return &p, w.standIn(&p)
}
