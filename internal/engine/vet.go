package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/format"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// errMisfit marks a case that does not belong to the problem.
var errMisfit = errors.New("does not fit the problem")

// vetter checks the written cases before any is run, so that a bad one is never blamed on the solution.
type vetter struct {
	tools *Tools
	// auditReference says that a reference program must agree with the written answers.
	auditReference bool
	// toAnswer is all that the reference is needed for. It is nil if it may be given any input.
	toAnswer []problem.Case

	stated        *format.Format // of the statement, or nil
	readStatement bool           // a case has needed it

	hasAgreed    bool // the reference has given a written answer
	doubtedCrash error
	crashNote    string
}

// vet returns the cases to run: those that fit, less those that another makes needless.
func (v *vetter) vet(ctx context.Context, cases []problem.Case) ([]problem.Case, error) {
	fitting, err := v.fitting(ctx, cases)
	return v.needed(fitting), err
}

// vetNamed returns the case of that name, even if another makes it needless. Several files may each have one.
func (v *vetter) vetNamed(ctx context.Context, cases []problem.Case, name string) ([]problem.Case, error) {
	fitting, err := v.fitting(ctx, cases)
	if err != nil {
		return nil, err
	}
	named, err := caseNamed(fitting, name)
	if err != nil {
		return nil, err
	}
	hasOtherName := func(c problem.Case) bool { return c.Name != named.Name }
	if needed := slices.DeleteFunc(v.needed(fitting), hasOtherName); len(needed) > 0 {
		return needed, nil // each has the checker of a found case that it repeats
	}
	return []problem.Case{named}, nil
}

func (v *vetter) needed(cases []problem.Case) []problem.Case {
	return v.withoutRepeats(withoutAnsweredElsewhere(cases))
}

// fitting checks each case. One that does not fit is an error, unless it may be another problem's.
func (v *vetter) fitting(ctx context.Context, cases []problem.Case) ([]problem.Case, error) {
	var kept []problem.Case
	noted := map[string]bool{} // origins with a case that was left out
	for _, c := range cases {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		vetted, err := v.vetCase(ctx, c)
		mayBeForeign := c.Loose || c.Kind == problem.Found
		switch {
		case err == nil:
			kept = append(kept, vetted)
		case !errors.Is(err, errMisfit) || !mayBeForeign:
			return nil, err
		case !noted[c.Origin]:
			noted[c.Origin] = true
			v.tools.notes.addf("cases that do not fit this problem were left out, as in %s", firstLine(err))
		}
	}
	return kept, v.settleCrashes()
}

func (v *vetter) vetCase(ctx context.Context, c problem.Case) (problem.Case, error) {
	p := v.tools.problem
	if c.Draw != nil {
		if _, err := p.Family(c.Draw.Family); err != nil {
			return c, fmt.Errorf("%s: %w", c.Place, err)
		}
		return c, nil
	}
	if c.Kind == problem.Found && p.HasReference() { // the reference may have been mended since
		c.Answer = nil
	}
	if c.Kind == problem.Found && c.Caveat == "" && v.breaksStatement(ctx, c) {
		c.Caveat = fmt.Sprintf("%s (%s) does not fit the bounds in the statement; if its input breaks them, delete the case", c.Name, c.Place)
	}
	if c.Official {
		return c, nil
	}

	c, err := v.admit(ctx, c)
	if err != nil {
		return c, err
	}
	if c.AskAgain != nil && c.Answer != nil && p.Interactor == nil {
		return v.withoutOutdatedAnswer(ctx, c), nil
	}
	answersItself := p.Solve != nil && p.Reference == nil || p.Reference != nil && v.auditReference
	if c.Answer == nil || !answersItself || p.Interactor != nil || v.tools.checker.cannotRefuse(&c) {
		return c, nil
	}
	return c, v.auditAnswer(ctx, c)
}

// breaksStatement is for a case that was found before the statement was corrected.
func (v *vetter) breaksStatement(ctx context.Context, c problem.Case) bool {
	if !v.readStatement {
		v.readStatement = true
		v.stated = statedFormat(ctx, v.tools.problem)
	}
	if v.stated == nil {
		return false
	}
	input, err := c.Input.Bytes() // running the case reports an error
	return err == nil && v.stated.Validate(input) != nil
}

func misfit(c problem.Case, cause, advice string) error {
	err := fmt.Errorf("%s: case %q %w: %s", c.Place, c.Name, errMisfit, cause)
	return hint.Add(err, advice+"; the solution was not judged")
}

// admit returns a case with its input as the problem's rules accept it.
func (v *vetter) admit(ctx context.Context, c problem.Case) (problem.Case, error) {
	if !v.tools.inputs.hasRules() {
		return c, nil
	}
	written, err := c.Input.Bytes()
	if err != nil {
		return c, fmt.Errorf("%s: %w", c.Place, err)
	}
	admitted, err := v.tools.inputs.admit(ctx, mainWorker, written)
	if isInvalid(err) || c.Loose && isCrash(err) { // another problem's input may well crash a validator
		return c, misfit(c, "in its input, "+withLastWords(err), "correct the case or remove it")
	}
	if err != nil || bytes.Equal(admitted, written) { // leave a file on disk until its case runs
		return c, err
	}
	c.Input = blob.Of(admitted)
	if c.Caveat == "" && v.tools.problem.Solve == nil && text.HasPaddedText(string(written)) {
		c.Caveat = c.Name + " was run without the spaces that end its lines; if those are data, the problem's format or validator has to allow them"
	}
	return c, nil
}

// withoutOutdatedAnswer drops a found case's answer if the reference to ask now gives another.
// The answer stands if that reference cannot say, as it does when the reference is gone.
func (v *vetter) withoutOutdatedAnswer(ctx context.Context, c problem.Case) problem.Case {
	asFound := *v.tools.problem
	asFound.Reference = c.AskAgain
	saved := &reference{problem: &asFound, programs: v.tools.programs, memory: v.tools.answers.reference.memory}
	q := question{input: c.Input, timeLimit: toolLimits().Time, cold: true, remember: true}
	_, ruled, err := v.compareWith(ctx, saved, c, q)
	agrees := ruled.verdict.Accepted()
	path := v.tools.programs.dir.Short(c.AskAgain.Path)
	switch {
	case err != nil:
		v.tools.notes.addf("the found cases keep their answers, which could not be compared with new ones from %s: %s", path, firstLine(err))
	case !agrees && c.FoundWith.Reference != c.AskAgain.Path:
		const note = "%s (%s) is not compared: its answer came from %s, but the last search had %s, which gives another; name the right one with --ref"
		v.tools.notes.addf(note, c.Name, c.Place, v.tools.programs.dir.Short(c.FoundWith.Reference), path)
		c.Answer = nil
	case !agrees:
		const note = "%s (%s) is not compared: %s now gives another answer; add --ref %[3]s"
		v.tools.notes.addf(note, c.Name, c.Place, path)
		c.Answer = nil
	}
	return c
}

const excerptBytes = 200

// excerpt is enough of an answer to recognise it in a message.
func excerpt(answer []byte) string {
	const columns = 40
	return text.Cut(strings.TrimSpace(string(text.Head(answer, excerptBytes))), columns)
}

// withoutAnsweredElsewhere drops each written case with no answer whose input a case with an answer has too.
// judge add leaves such a pair when the user has worked the answer out.
func withoutAnsweredElsewhere(cases []problem.Case) []problem.Case {
	isSmallAndWritten := func(c problem.Case) bool {
		return c.Kind == problem.Written && c.Draw == nil && c.Input.Size() <= blob.Small
	}
	isOpen := func(c problem.Case) bool { return isSmallAndWritten(c) && c.Answer == nil }
	if !slices.ContainsFunc(cases, isOpen) {
		return cases
	}
	answered := map[string]bool{} // by the digest of the input
	for _, c := range cases {
		if !isSmallAndWritten(c) || c.Answer == nil {
			continue
		}
		if input, err := c.Input.InputDigest(); err == nil { // an unreadable file is reported when its case runs
			answered[input] = true
		}
	}
	return slices.DeleteFunc(cases, func(c problem.Case) bool {
		if !isOpen(c) {
			return false
		}
		input, _ := c.Input.InputDigest()
		return answered[input]
	})
}

// withoutRepeats drops each case that an earlier one, from another origin, makes needless.
func (v *vetter) withoutRepeats(cases []problem.Case) []problem.Case {
	severalOrigins := slices.ContainsFunc(cases, func(c problem.Case) bool { return c.Origin != cases[0].Origin })
	if !severalOrigins {
		return cases
	}
	type sighting struct {
		origin, answer string
		index          int // among the kept cases
	}
	seen := map[string]sighting{} // by the digest of the input
	var kept []problem.Case
	for _, c := range cases {
		if c.Draw != nil || c.Input.Size() > blob.Small {
			kept = append(kept, c)
			continue
		}
		input, _ := c.Input.InputDigest() // an unreadable file is reported when its case runs
		this := sighting{origin: c.Origin, index: len(kept)}
		if c.Answer != nil && v.tools.problem.Solve == nil { // a built-in reference has vouched for them all
			this.answer, _ = c.Answer.Digest()
		}
		first, wasSeen := seen[input]
		if !wasSeen {
			seen[input] = this
		} else if first.origin != this.origin && (first.answer == this.answer || c.Answer == nil) {
			if c.Kind == problem.Found { // its copy does not know the checker that it was found with
				v.lendChecker(c, &kept[first.index])
			}
			continue
		} else if written := &kept[first.index]; c.Kind == problem.Found && written.Kind == problem.Written && written.Answer != nil {
			v.tools.notes.addf("%s (%s) gives way to case %s, which has its input with another answer", c.Name, c.Place, written.Name)
			v.lendChecker(c, written)
			continue
		}
		kept = append(kept, c)
	}
	return kept
}

func (v *vetter) lendChecker(found problem.Case, copied *problem.Case) {
	copied.Rule = cmp.Or(found.Rule, copied.Rule)
	copied.Checker = cmp.Or(found.Checker, copied.Checker)
	if found.Checker != nil || found.Rule != nil && *found.Rule != v.tools.problem.Compare {
		v.tools.notes.addf("case %s repeats %s (%s), and is compared by the checker that found that one", copied.Name, found.Name, found.Place)
	}
}
