package workspace

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/statement"
	"github.com/judge/judge/internal/text"
)

//go:embed checker.py
var checkerSkeleton string

// offerChecker writes a checker for the user to finish, unless there is one, and returns a note that says so.
func (w *Workspace) offerChecker(task *engine.Task) string {
	said := task.Problem.Statement.Comparison.Because
	need := fmt.Sprintf("line %d of the statement allows several answers (%q)", said.Line, text.Cut(said.Text, 70))
	path := filepath.Join(w.problemsDir(), w.idFor(task), "checker.py")
	if !disk.IsFile(path) {
		if err := disk.Replace(path, strings.NewReader(checkerSkeleton)); err != nil {
			return fmt.Sprintf("%s, but no checker could be started: %v", need, err)
		}
	}
	const advice = "finish %s and name it with --checker, or add --checker tokens if only one is right"
	return need + ": " + fmt.Sprintf(advice, text.ShellJoin(w.Dir.Short(path)))
}

// AcceptFormat writes an inferred format, with the flags that it rests on, to the
// task's problem.yaml, and returns that file. It only ever adds to the file.
// A format that the user gave the last search is written instead, since a guess must not replace it.
func (w *Workspace) AcceptFormat(task *engine.Task, guess problem.Guess) (string, error) {
	dir, err := w.folderToAcceptIn(task)
	if err != nil {
		return "", err
	}
	flags, err := w.flagParts()
	if err != nil {
		return "", err
	}
	accepted := config.Accepted{
		Format:    cmp.Or(w.opt.InputFormat, guess.Annotated()),
		Reference: flags.Reference,
		Validator: flags.Validator,
		Checker:   flags.Checker,
	}
	if p := task.Problem; !p.StatesChecker() && !p.SeveralAnswers && !p.CanGenerate() {
		// That is how a search compared them, while the format was inferred.
		accepted.Checker = &problem.Checker{Rule: check.Rule{Layout: check.Tokens}}
	}
	file := filepath.Join(dir, config.ProblemFile)
	err = disk.Locked(w.problemsDir(), func() error {
		if err := w.extendProblem(file, accepted, task); err != nil {
			return err
		}
		if task.Problem.ID != "" {
			return nil
		}
		return w.recordAcceptance(dir, task)
	})
	return w.Dir.Short(file), err
}

func (w *Workspace) folderToAcceptIn(task *engine.Task) (string, error) {
	p := task.Problem
	switch {
	case p.Solve != nil:
		return "", hint.Add(fmt.Errorf("problem %s is built in, and has a format", p.ID), "leave out --save")
	case p.Dir == "":
		id := w.idFor(task)
		return filepath.Join(w.problemsDir(), id), CheckID(id)
	case w.formatOf(p.Dir) != pack.Own:
		shown := w.Dir.Short(p.Dir)
		err := fmt.Errorf("%s is another tool's package, so nothing is written to it", shown)
		return "", hint.Add(err, "make it a problem of your own first, with "+text.ShellJoin("judge", "import", shown))
	}
	return p.Dir, nil
}

// extendProblem adds the statement too. A page that was pasted or fetched is copied to the problem's folder.
func (w *Workspace) extendProblem(file string, accepted config.Accepted, task *engine.Task) error {
	place := w.statementAt(problem.Parts{}, filepath.Dir(task.Source.Abs))
	if task.Problem.Statement == nil { // a README that could not be read
		place = ""
	}
	if place != PastedStatement && !statement.IsURL(place) && filepath.Base(filepath.Dir(place)) != keptFolder {
		accepted.StatementAt = place
		return config.ExtendProblem(file, accepted)
	}
	page, err := w.page(place)
	if err != nil {
		return err
	}
	accepted.StatementAt = placeForPage(filepath.Dir(file), page)
	if err := config.ExtendProblem(file, accepted); err != nil {
		return err
	}
	return disk.Replace(accepted.StatementAt, bytes.NewReader(page))
}

// placeForPage is a name in a folder that is free, or that holds this very page.
func placeForPage(dir string, page []byte) string {
	path := filepath.Join(dir, "statement.txt")
	for n := 2; disk.IsFile(path); n++ {
		if old, _ := disk.Read(path, largestPage); bytes.Equal(old, page) {
			break
		}
		path = filepath.Join(dir, fmt.Sprintf("statement-%d.txt", n))
	}
	return path
}
