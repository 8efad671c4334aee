package workspace

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// SaveFound keeps a stress run's counterexample for later tests, once. If it
// cannot, it says so in a note. A TLE or an MLE is not kept: a command makes it.
func (w *Workspace) SaveFound(r *engine.Result) {
	f := r.Failure
	if f == nil || slices.Contains([]verdict.Verdict{verdict.TLE, verdict.MLE, verdict.JE}, f.Verdict) {
		return
	}
	id := cmp.Or(r.Task.Problem.ID, disk.Stem(r.File))
	path := filepath.Join(w.casesDir(), id+".found.yaml")
	c := problem.Case{Input: f.Input}
	if w.opt.Reference != "" && w.opt.Checker == "" { // a later test may not be given the flags
		c.Answer = f.Expected
	}
	if r.Task.Problem.ID == "" { // every folder has its main.cpp
		c.Folder = filepath.Dir(r.Task.Source.Abs)
	}
	err := disk.Locked(w.casesDir(), func() error {
		saved := &config.CaseFile{}
		if disk.IsFile(path) {
			var err error
			if saved, err = config.LoadCases(path); err != nil {
				return err
			}
		}
		input, _ := f.Input.Loaded()
		if slices.ContainsFunc(saved.Cases, func(old problem.Case) bool {
			data, err := old.Input.Bytes()
			return err == nil && bytes.Equal(data, input) && old.Folder == c.Folder
		}) {
			return nil
		}
		c.Name = fmt.Sprintf("found-%.3x", sha256.Sum256(input))
		return config.AppendCases(path, "Inputs that judge stress found. Delete any that you no longer want.", id, []problem.Case{c})
	})
	if err != nil {
		r.Notes = append(r.Notes, "the input was not saved: "+err.Error())
		return
	}
	f.SavedIn = disk.Short(path)
}

// NewProblem writes a problem.yaml to fill in, and returns its path.
func (w *Workspace) NewProblem(id string) (string, error) {
	if err := CheckID(id); err != nil {
		return "", err
	}
	dir := filepath.Join(w.problemsDir(), id)
	file := filepath.Join(dir, config.ProblemFile)
	return disk.Short(file), disk.Locked(w.problemsDir(), func() error {
		if pack.KindOf(dir) != pack.None {
			return fmt.Errorf("%s exists already\nhint: edit it, or choose another id", disk.Short(file))
		}
		return disk.Replace(file, blob.Of([]byte(config.ProblemTemplate(id))))
	})
}
