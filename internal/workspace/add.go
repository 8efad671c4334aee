package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
)

// AddCase keeps a case that the user wrote, and names the file that holds it, or returns "" if the case is known already.
// It goes into cases/ if the task has a problem, and otherwise beside the source. A problem.yaml that no id finds keeps it in its folder.
func (w *Workspace) AddCase(task *engine.Task, c problem.Case) (string, error) {
	p := task.Problem
	if p.ID == "" {
		return w.AddCaseBeside(task, c)
	}
	if !p.Listed && p.Dir != "" && w.formatOf(p.Dir) == pack.Own {
		return w.addUnlessKnown(c, filter(p.Cases, isWritten), func() (string, error) { return casefile.AddToFolder(p.Dir, c) })
	}
	var file string
	err := disk.Locked(w.casesDir(), func() error {
		w.memo = newMemo() // another judge may have written since
		saved, err := w.savedCases(p.ID)
		if err != nil {
			return err
		}
		existing := filter(slices.Concat(p.Cases, withoutCopies(saved)), isWritten)
		isNew, err := isNewCase(c, existing)
		if err != nil || !isNew {
			return err
		}
		c.Name = nextAddedName(existing)
		path := w.importFile(p.ID)
		file = w.Dir.Short(path)
		return config.AppendCases(path, importedComment, p.ID, []problem.Case{c})
	})
	return file, err
}

func isWritten(c problem.Case) bool { return !isFound(c) }

// isNewCase reports whether a case says anything that the existing ones do not.
// A second answer to one input is an error, since no solution could then pass both cases.
func isNewCase(c problem.Case, existing []problem.Case) (bool, error) {
	fresh, err := newCases([]problem.Case{c}, existing)
	if err != nil || fresh == nil {
		return false, err
	}
	old, err := firstContradicted(fresh, existing)
	if err != nil {
		return false, err
	}
	if old != nil {
		err := fmt.Errorf("%s: case %q has this input with another expected output, so no case was added", old.Place, old.Name)
		return false, hint.Add(err, "if that output is wrong, correct it there")
	}
	return true, nil
}

func nextAddedName(existing []problem.Case) string {
	for n := 1; ; n++ {
		name := fmt.Sprint(casefile.AddedName, n)
		if !slices.ContainsFunc(existing, func(c problem.Case) bool { return c.Name == name }) {
			return name
		}
	}
}

// AddCaseBeside is AddCase for the cases that another tool keeps beside the source.
func (w *Workspace) AddCaseBeside(task *engine.Task, c problem.Case) (string, error) {
	source := task.Source.Abs
	own, shared, err := w.casesBeside(source)
	if err != nil {
		return "", err
	}
	earlier := slices.Concat(own.Cases, shared)
	return w.addUnlessKnown(c, earlier, func() (string, error) {
		path, err := casefile.AddBeside(source, c)
		if err == nil {
			w.recordAddition(source, path, c, earlier)
		}
		return path, err
	})
}

func (w *Workspace) addUnlessKnown(c problem.Case, known []problem.Case, add func() (path string, err error)) (string, error) {
	isNew, err := isNewCase(c, known)
	if err != nil || !isNew {
		return "", err
	}
	path, err := add()
	if err != nil {
		return "", err
	}
	return w.Dir.Short(path), nil
}

// hasAddedCase reports whether the user added a case for the source, which is then worth running even with no answer.
func (c *clues) hasAddedCase() bool {
	return slices.ContainsFunc(c.own.Cases, wasAdded) || slices.ContainsFunc(c.shared, wasAdded)
}

func wasAdded(c problem.Case) bool { return strings.Contains(c.Name, casefile.AddedName) }
