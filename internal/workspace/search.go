package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
)

// SearchTask is CompleteTask for the commands that search or infer. It also keeps a pasted
// page, so that messages and commands can name it, and starts a checker where one is needed.
func (j *Judge) SearchTask(ctx context.Context, path string) (*engine.Task, error) {
	w := j.Workspace
	if w.opt.Statement == PastedStatement {
		if _, err := w.Task(path, true); err != nil {
			return nil, err
		}
		if kept := w.keepPage(w.Dir.Abs(path)); kept != "" {
			w.opt.Statement = kept
		}
	}
	task, err := j.CompleteTask(ctx, path)
	if err != nil {
		return nil, err
	}
	p := task.Problem
	if p.SeveralAnswers && p.Statement != nil && p.Statement.Comparison.SeveralAnswers { // a checker that cannot run has its own note
		p.Notes = append(p.Notes, w.offerChecker(task))
	}
	return task, nil
}

// CompleteTask is Task, but what the flags leave out it takes from the source's
// last search, or from a brute force beside the source, and says so in a note.
// The workspace then acts as if those were flags.
func (j *Judge) CompleteTask(ctx context.Context, path string) (*engine.Task, error) {
	w := j.Workspace
	source := w.Dir.Abs(path)
	var notes []string
	task, err := w.Task(path, true)
	if err != nil && !errors.Is(err, ErrNoProblem) {
		return nil, err
	}
	last := w.stillOfUse(source, task)
	hasOwnFlags := w.opt.definesProblem() // before it takes those of the last search
	if reused := w.takeFlags(last); reused != "" {
		note := "as in the last search, this one uses " + reused
		withWayOut := fmt.Sprintf("%s; to start afresh, delete %s and any found cases", note, w.Dir.Short(lastSearchFile(source)))
		hasNews := hasOwnFlags || len(w.samplesBeside(source)) > 0
		if hasNews && len(last.Samples) == 0 { // no sample shows that it is the same problem
			note = withWayOut
		}
		notes = append(notes, note)
		task, err = w.Task(path, true)
		err = hint.Add(err, withWayOut)
	}
	if err != nil {
		return nil, err
	}

	bruteForce, note := j.findBruteForce(ctx, task)
	if note != "" {
		notes = append(notes, note)
	}
	if bruteForce != "" {
		w.bruteForce = bruteForce
		w.opt.Reference = bruteForce
		task, err = w.Task(path, true)
	}
	if err != nil {
		return nil, err
	}

	task.Problem.Notes = slices.Concat(notes, task.Problem.Notes)
	return task, j.splitJoinedSamples(ctx, task.Problem)
}

// hasReferenceAtHand reports whether a search of the task's source is likely to need no --ref.
func (w *Workspace) hasReferenceAtHand(task *engine.Task) bool {
	named, general := w.bruteForcesBeside(task.Source.Abs)
	return named != "" || len(general) > 0 || w.stillOfUse(task.Source.Abs, task).Reference != ""
}
