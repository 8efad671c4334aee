package workspace

import (
	"cmp"

	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
)

// judging is how outputs were judged in the last search that had a reference, a checker or an interactor.
// It is a later word than a found case's own.
type judging struct {
	Reference      string     // also one that was taken from beside the source
	Checker        string     // the flag
	Rule           check.Rule // that the statement or the site asked for, if there was no checker
	SeveralAnswers bool       // and no checker program for them
	StatedFormat   string
}

func (w *Workspace) judgingOf(p *problem.Problem, search *engine.Search) judging {
	judged := judging{Reference: w.absProgram(w.opt.Reference), Checker: w.checkerFlag(p), StatedFormat: search.StatedFormat}
	if p.Checker == nil {
		judged.SeveralAnswers = p.SeveralAnswers
	}
	if p.Checker == nil && judged.Checker == "" {
		judged.Rule = p.Compare
	}
	return judged
}

// lastParts describes the programs and the format of a last search, as far as they are still there.
// A built-in checker yields to the tolerance that a later statement asks for. stated may be nil.
func (w *Workspace) lastParts(last lastSearch, stated *problem.Checker) problem.Parts {
	programs := w.flagPrograms()
	var parts problem.Parts
	_ = readFlag(&parts.Reference, "ref", last.Judging.Reference, programs.Program)
	_ = readFlag(&parts.Checker, "checker", last.Judging.Checker, programs.Checker)
	isNewStatement := w.opt.Statement != "" && w.absProgram(w.opt.Statement) != last.Statement
	if isNewStatement && stated != nil && stated.Rule.Numeric && parts.Checker != nil && parts.Checker.Program == nil {
		parts.Checker = nil
	}
	_ = readFlag(&parts.Format, "input-format", cmp.Or(last.InputFormat, last.Judging.StatedFormat), parseFormat)
	_ = readFlag(&parts.Validator, "validator", last.Validator, programs.Program)
	for _, command := range last.Generators {
		if generator, err := programs.Generator(command); err == nil {
			parts.Generators = append(parts.Generators, generator)
		}
	}
	return parts
}
