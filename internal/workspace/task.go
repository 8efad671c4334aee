package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/source"
)

// Skip is a file that cannot be judged, through no fault of its own. In a
// folder it is skipped; named by itself, it is an error.
type Skip struct{ error }

func (s *Skip) Unwrap() error { return s.error }

// Brief is the reason without the suggestions, which can be slow to find.
func (s *Skip) Brief() error {
	if _, ok := s.error.(*noProblemError); ok {
		return ErrNoProblem
	}
	return s
}

// Task reads a solution and finds what to judge it against. With needProblem
// false, a file that solves no known problem gets the default limits.
func (w *Workspace) Task(path string, needProblem bool) (*engine.Task, error) {
	member := w.member(path)
	file, err := w.readSolution(path, member)
	if err != nil {
		return nil, err
	}
	c, err := w.gatherClues(file, member)
	if err != nil {
		return nil, err
	}
	c.onlyToRun = !needProblem
	chosen, err := w.choose(c)
	if errors.Is(err, ErrNoProblem) && (!needProblem || w.needsNoProblem(c)) {
		err = nil
	}
	if errors.Is(err, ErrNoProblem) && c.given != nil {
		return nil, hint.Add(fmt.Errorf("%s: these cases have no outputs, and there is no problem to answer them", w.opt.Cases),
			"add the outputs, or -p ID, or --ref FILE")
	}
	if err != nil {
		return nil, err
	}
	p, err := w.assemble(chosen.entry, c)
	if err != nil {
		return nil, err
	}

	if c.given == nil {
		p.Notes = append(p.Notes, w.dropOwnOutputs(p.Cases, p.IO, file)...)
		p.Notes = append(p.Notes, w.doubtfulAnswerNotes(p.Cases)...)
	}
	p.Notes = append(p.Notes, w.unreadNotes(filepath.Dir(file.Abs), p)...)
	p.Notes = append(p.Notes, w.strayFoundNotes(c, p)...)
	w.addAnswerCaveats(p.Cases, filepath.Dir(file.Abs))
	task := &engine.Task{Source: file, Problem: p, Why: chosen.why, Expect: file.Expect, Cold: w.opt.Cold, Sanitize: w.opt.Sanitize}
	task.Debug = w.opt.Debug
	task.MayUseStreams = w.opt.Debug
	task.InPackage = member != nil
	task.FindsReference = func() bool { return w.hasReferenceAtHand(task) }
	if member != nil && task.Expect.Label == "" {
		task.Expect = member.Expect
	}
	if err := w.applySite(task); err != nil {
		return nil, err
	}
	stated := w.opt.Limits.Or(p.Limits)
	task.DefaultLimits = stated.Time == 0 && stated.Memory == 0
	if p.Statement != nil && p.Statement.Limits != (limit.Set{}) {
		p.Notes = append(p.Notes, missingLimitNotes(stated)...)
	}
	return task, nil
}

// missingLimitNotes keeps a default from passing for the statement's word, beside a limit that was read.
func missingLimitNotes(stated limit.Set) []string {
	const note = "no %[1]s limit was read from the statement, so the default is used; --%[1]s-limit sets it"
	switch {
	case stated.Time == 0:
		return []string{fmt.Sprintf(note, "time")}
	case stated.Memory == 0:
		return []string{fmt.Sprintf(note, "memory")}
	}
	return nil
}

func (w *Workspace) readSolution(path string, member *pack.Member) (*source.File, error) {
	language := w.opt.Language
	if member == nil {
		return source.Read(w.Dir, path, w.Languages, language)
	}
	if member.Skip != "" && language == "" {
		return nil, &Skip{fmt.Errorf("%s: %s", path, member.Skip)}
	}
	language = cmp.Or(language, member.Language)
	if language == "" && !w.isSource(path) {
		return nil, &Skip{fmt.Errorf("%s: its language is not in judge.yaml", path)}
	}
	return source.ReadWith(w.Dir, path, w.Languages, language, member.Extras)
}

// needsNoProblem reports whether the flags, or a case that the user added, give enough to judge with.
func (w *Workspace) needsNoProblem(c *clues) bool {
	return w.opt.definesProblem() || c.hasAddedCase() || c.given != nil && casefile.AnyAnswered(c.given.Cases)
}
