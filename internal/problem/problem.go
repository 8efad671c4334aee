// Package problem is the contract that every problem meets, whether it is
// built in, written in YAML or read from another tool's package.
package problem

import (
	"errors"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/shrink"
	"github.com/judge/judge/internal/statement"
	"github.com/judge/judge/internal/text"
)

// Problem is everything known about one problem. Any part may be missing.
// Assemble makes one.
type Problem struct {
	ID     string // empty for one made of flags or loose cases
	Title  string
	Dir    string // its folder, if it has one
	URL    string
	Listed bool      // its id finds it; otherwise only its folder does
	Alias  string    // its other titles, separated by commas
	Limits limit.Set // before a language's allowance
	Timing *Timing   // how to derive a time limit that Limits lacks, or nil
	Notes  []string  // what the user should know, such as features we cannot honour

	Site        string // whose rules apply; empty unless the problem says
	NoExtraTime bool   // no language gets more time than the limit
	IO          IO
	// A reference is a solution too, so it is built with the site's macros, and its compiler flags by language.
	SiteDefines []string
	SiteFlags   map[string][]string

	Cases []Case
	Plan  Plan

	// Validate checks an input in process. Validator is a program that does.
	Validate  func(input []byte) error
	Validator *Program
	Shrinker  shrink.Shrinker
	// LooseRules says that they may allow an input that breaks a promise which only the generator keeps.
	LooseRules bool

	// Solve answers a valid input in process. Reference is a program that does.
	Solve     func(input []byte) []byte
	Reference *Program
	Explain   func(input []byte) *Drawing
	// Refute draws why a number is too large an answer. It returns nil for any other number, or if it cannot.
	Refute func(input []byte, claimed int) *Drawing

	Compare     check.Rule
	Checker     *Program // replaces Compare
	Interactor  *Program
	Interactive bool // even if there is no Interactor to judge it with
	// SeveralAnswers says that an output unlike the answer may be right, so that only a Checker can refuse it.
	SeveralAnswers bool

	Statement *statement.Statement
	Guess     *Guess // nil unless the input's format was inferred

	// Trusted says that the problem's authors have checked its programs against
	// each other, and that its reference is fast enough for any input.
	Trusted bool

	checkerStated bool
}

// Samples are the written cases that are sure to be this problem's.
func (p *Problem) Samples() []Case {
	var samples []Case
	for _, c := range p.Cases {
		if c.Kind == Written && c.Draw == nil && (!c.Loose || p.fitsFormat(c)) {
			samples = append(samples, c)
		}
	}
	return samples
}

func (p *Problem) fitsFormat(c Case) bool {
	input, err := c.Input.Bytes()
	return err == nil && p.Validate != nil && p.Validate(text.Tidy(input)) == nil
}

// HasReference reports whether the problem can answer an input by itself.
func (p *Problem) HasReference() bool { return p.Solve != nil || p.Reference != nil }

// Name is the problem's id and title, as far as it has them.
func (p *Problem) Name() string {
	if p.Title == p.ID {
		return p.ID
	}
	return strings.TrimSpace(p.ID + " " + p.Title)
}

// Family finds a generator family by name.
func (p *Problem) Family(name string) (*Family, error) {
	families := p.Plan.Families
	for i := range families {
		if families[i].Name == name {
			return &families[i], nil
		}
	}
	if len(families) == 0 {
		return nil, hint.Add(errors.New("there is nothing to generate inputs with"),
			"add a sample or --statement to infer the format from, describe it with --input-format 'N in 1..100; N ints in 1..1e9', "+
				"or name a generator with --gen")
	}
	if name == "" {
		err := errors.New("each generator of this problem makes one fixed input, so there is nothing to search")
		return nil, hint.Add(err, "run those with judge test, or give a search its inputs with --input-format or --gen")
	}
	var names []string
	for _, family := range families {
		names = append(names, family.Name)
	}
	return nil, hint.Add(fmt.Errorf("unknown family %q", name), text.Suggest(name, names))
}

// ProgramPaths lists the source files of the problem's own programs.
func (p *Problem) ProgramPaths() []string {
	programs := []*Program{p.Reference, p.Validator, p.Checker, p.Interactor}
	for _, family := range p.Plan.Families {
		programs = append(programs, family.Program)
	}
	var paths []string
	for _, program := range programs {
		for _, each := range program.All() {
			paths = append(paths, each.Path)
			paths = append(paths, each.Extras.Companions...)
		}
	}
	return paths
}

// Program is a source file that plays a part in judging.
type Program struct {
	Path     string // absolute
	Language string // from the extension if empty
	Kattis   bool   // Kattis's calling convention rather than testlib's
	Cph      bool   // a checker that gets the input and the output, and refuses by any exit code but 0
	Args     []string
	Trimmed  bool // a checker that gets both outputs without trailing white space, the last newline included
	Verbatim bool // a checker that gets both outputs with all their white space
	Extras   lang.Extras
	Files    map[string]blob.Blob // for a validator's working folder, by their paths with slashes

	Also    []*Program // more validators or checkers, which all have to accept too
	Partial bool       // a validator beside which its package has one that cannot run
}

// All lists the program and those that go with it. A nil program has none.
func (p *Program) All() []*Program {
	if p == nil {
		return nil
	}
	return append([]*Program{p}, p.Also...)
}

// IsPlain reports whether a path and a calling convention say all there is to say of the program.
func (p *Program) IsPlain() bool {
	hasExtras := p.Extras.Companions != nil || p.Extras.Constants != nil || p.Extras.MainClass != ""
	return len(p.Args) == 0 && p.Language == "" && !p.Trimmed && !hasExtras && p.Also == nil
}

// Kind is where a case comes from.
type Kind string

// The kinds of case.
const (
	Written   Kind = "written"
	Found     Kind = "found"
	Generated Kind = "generated"
)

// Case is one input, and its answer if someone wrote that down.
type Case struct {
	Name   string
	Kind   Kind
	Place  string // file and line, for messages
	Origin string // the file or folder; a case that repeats one from another origin is dropped
	Input  blob.Blob
	Answer *blob.Blob
	Draw   *Draw // makes the input, in place of Input

	InputFile, AnswerFile string // where they are read from, if they have files of their own
	Caveat                string // what any failure has to say of the case
	AnswerCaveat          string // what a failure that rests on the answer has to say of it
	AnswerMayBeCut        bool   // it is from pasted text, and may have a line too many or too few

	Rule    *check.Rule // replaces the problem's Compare for this case
	Checker *Program    // replaces the problem's Compare and Checker for this case
	Args    []string    // replace those of a checker program or an interactor, unless nil

	RunArgs []string             // for the solution
	Files   map[string]blob.Blob // for the solution's folder, by their paths with slashes

	Folder    string     // of the sources or the problem that a found case is for, if only their name ties it to them
	FoundWith *FoundWith // nil if the case does not say
	AskAgain  *Program   // a reference that may no longer give a found case's answer: a later one, or one that reads files

	Official bool // part of the problem itself, so not checked again
	Loose    bool // may belong to another problem: skipped, not refused, if it does not fit
}

// HasMoreThanInput reports whether a solution gets arguments or files with the input.
func (c Case) HasMoreThanInput() bool { return len(c.RunArgs) > 0 || len(c.Files) > 0 }

// ArgsFor returns the arguments that a checker or an interactor gets for this case.
func (c Case) ArgsFor(program *Program) []string {
	if c.Args != nil {
		return c.Args
	}
	return program.Args
}

// FoundWith is what a found case remembers of the run that found it, since a
// later test may be given none of that. Any field may be missing.
type FoundWith struct {
	Checker    *Checker // nil for the default one
	Interactor *Program
	// NeedsPackage says that the checker or the interactor was a package's, and cannot be stated without it.
	NeedsPackage bool
	ProgramsHash string // of the checker program and the interactor
	InputsHash   string // of the generator programs and the validators
	Sanitized    bool   // the solution crashed under --sanitize

	Reference     string // the path of the program that gave the answer
	ReferenceHash string

	// These tell whether a source with no problem still solves the same one.
	SourceHash    string
	SampleHashes  []string
	SamplesBeside bool // they were files beside the source, and not a statement's
}
