package workspace

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
)

// The words that mark a solution to compare with.
var (
	bruteForceNames = []string{"brute", "bruteforce", "naive"}
	trustedMarks    = slices.Concat(bruteForceNames, []string{"bf", "slow", "good", "ref", "reference", "correct", "accepted"})
)

// findBruteForce returns a source beside the solution to serve as its missing
// reference, or "". The note says why it was taken, or why one was passed over.
func (j *Judge) findBruteForce(ctx context.Context, task *engine.Task) (path, note string) {
	if task.Problem.HasReference() || task.Problem.Interactive {
		return "", ""
	}
	short := j.Workspace.Dir.Short
	named, general := j.Workspace.bruteForcesBeside(task.Source.Abs)
	if named != "" {
		return named, short(named) + " is the reference, since it is named for the solution; --ref names another"
	}
	for _, path := range general { // it may be left from another problem
		doubt := j.doubtBruteForce(ctx, task.Problem, path)
		if doubt == "" {
			return path, short(path) + " is the reference, since it reproduces the samples; --ref names another"
		}
		note = cmp.Or(note, short(path)+" is not the reference, unless --ref names it: "+doubt)
	}
	return "", note
}

// bruteForcesBeside returns the first source that is named for this one, or else those with a name such as brute.
func (w *Workspace) bruteForcesBeside(source string) (named string, general []string) {
	dir := filepath.Dir(source)
	for _, name := range disk.Names(dir) {
		path := filepath.Join(dir, name)
		if path == source || !w.isSource(name) {
			continue
		}
		if isNamedFor(disk.Stem(name), disk.Stem(source)) {
			return path, nil
		}
		if slices.Contains(bruteForceNames, strings.ToLower(disk.Stem(name))) {
			general = append(general, path)
		}
	}
	return "", general
}

// isHelperName reports whether a source is named as one that serves to test a solution, and solves no problem of its own.
func isHelperName(name, solution string) bool {
	helpers := slices.Concat(trustedMarks, []string{"gen", "generator", "checker", "validator", "interactor"})
	return isNamedFor(name, solution) || slices.Contains(helpers, strings.ToLower(name))
}

// isNamedFor accepts names such as a_brute, a__Good and brute-a for the solution a.
func isNamedFor(name, solution string) bool {
	const separators = "_-. "
	mark, follows := strings.CutPrefix(name, solution)
	if !follows {
		mark, follows = strings.CutSuffix(name, solution)
	}
	word := strings.Trim(mark, separators)
	return follows && word != mark && slices.Contains(trustedMarks, strings.ToLower(word))
}

func (j *Judge) doubtBruteForce(ctx context.Context, p *problem.Problem, path string) string {
	trial := *p
	trial.Reference = &problem.Program{Path: path}
	trial.CompareTokensByDefault()
	tools := j.Engine.Open(ctx, &trial, j.Workspace.opt.Cold)
	defer tools.Close()
	return tools.DoubtReference(ctx)
}
