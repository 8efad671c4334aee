package workspace

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
)

// foundReplay decides how a problem's found cases are judged: as they were when
// they were found. A case for which that cannot be done loses its answer or is
// left out, with a note, since it might accuse a correct solution.
type foundReplay struct {
	workspace     *Workspace
	problem       *problem.Problem // with every case that it may have
	clues         *clues
	ownChecker    *problem.Checker // that the problem states, if any
	statedChecker *problem.Checker // that its statement asks for, if any
	flags         problem.Parts
	last          problem.Parts // what the source's last search was given, which is a later word than a case's own
	lastJudging   judging
	lastStatement string // its file, or ""

	result     problem.Parts
	noted      []string                    // what has been said of some case already
	askAgain   map[string]*problem.Program // for each saved reference
	inputsNow  string                      // the problem's inputsHash, once it is known
	inputsLast string                      // and that of the last search
	sourceNow  string                      // the source's programHash, once it is known
}

func isFound(c problem.Case) bool { return c.Kind == problem.Found }

// parts describes the found cases to run, and what they need.
func (r *foundReplay) parts() problem.Parts {
	if r.clues.onlyToRun {
		return r.result
	}
	cases := r.withoutEarlierProblems(latestOfEach(filter(r.problem.Cases, isFound)))
	r.borrowInteractor(cases)
	for _, c := range cases {
		if reason := r.cannotRun(foundWith(c)); reason != "" {
			r.note(c, "was left out: "+reason)
			continue
		}
		if foundWith(c).Sanitized && !r.workspace.opt.Sanitize {
			r.note(c, "was found with --sanitize, and may pass without it")
		}
		r.setChecker(&c)
		r.doubtInput(&c)
		r.doubtAnswer(&c)
		r.result.Cases = append(r.result.Cases, c)
	}
	return r.result
}

// note says something of a case, unless that has been said of another.
func (r *foundReplay) note(c problem.Case, what string) {
	if !slices.Contains(r.noted, what) {
		r.noted = append(r.noted, what)
		r.result.Notes = append(r.result.Notes, fmt.Sprintf("%s (%s) %s", c.Name, c.Place, what))
	}
}

// latestOfEach drops a case that was found again, in another way. Its name comes from its input.
func latestOfEach(cases []problem.Case) []problem.Case {
	later := map[string][]problem.Case{}
	var kept []problem.Case
	for _, c := range slices.Backward(cases) {
		replaces := func(other problem.Case) bool { return other.Origin == c.Origin && sameInput(other, c) }
		if !slices.ContainsFunc(later[c.Name], replaces) {
			kept = append(kept, c)
			later[c.Name] = append(later[c.Name], c)
		}
	}
	slices.Reverse(kept)
	return kept
}

// withoutEarlierProblems drops the cases of problems that the source solved before it was reused.
func (r *foundReplay) withoutEarlierProblems(cases []problem.Case) []problem.Case {
	tiedByName := func(c problem.Case) bool {
		outlivedProblem := r.problem.ID == "" && foundWith(c).SourceHash != ""
		return outlivedProblem || c.Folder != "" && c.Folder != r.problem.Dir
	}
	if r.clues.given != nil || !slices.ContainsFunc(cases, tiedByName) {
		return cases
	}
	present := newPresentProblem(r.sourceHash(), r.presentCases())
	var kept []problem.Case
	for _, c := range cases {
		if !tiedByName(c) || r.stillApplies(&c, present) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (r *foundReplay) sourceHash() string {
	if r.sourceNow == "" {
		r.sourceNow = r.workspace.programHash(r.clues.file.Abs)
	}
	return r.sourceNow
}

// presentCases tell which problem the source solves now. With no samples here, those in the last search's statement do.
func (r *foundReplay) presentCases() []problem.Case {
	if len(samplesAmong(r.problem.Cases)) > 0 || r.lastStatement == "" {
		return r.problem.Cases
	}
	stated, _ := r.workspace.statementParts(problem.Parts{StatementAt: r.lastStatement}, "") // one that is gone tells nothing
	return stated.Cases
}

// stillApplies decides on a case that only the source's name ties to it.
func (r *foundReplay) stillApplies(c *problem.Case, present *presentProblem) bool {
	with := foundWith(*c)
	unproven := len(with.SampleHashes) == 0 && with.SourceHash != present.sourceHash
	isReplaced := present.replaces(*c)
	switch {
	case isReplaced && len(present.shapes) == 0:
		r.note(*c, "was left out: the solution has changed and its samples are gone, as for another problem; --cases runs it all the same")
		return false
	case isReplaced:
		r.note(*c, "was left out: going by the samples, it was found for another problem; --cases runs it all the same")
		return false
	case unproven && r.referenceChanged(with):
		r.note(*c, "was left out: the solution and the reference have both changed, as for another problem; --cases runs it all the same")
		return false
	case unproven && len(present.shapes) > 0:
		r.note(*c, "was not found beside these samples; if it is an earlier problem's, delete it")
	case unproven:
		c.Caveat = fmt.Sprintf("%s (%s) was found for an earlier version of the source; it does not count if that solved another problem", c.Name, c.Place)
	}
	return true
}

// borrowInteractor gives the problem the interactor of its latest interactive
// case, unless something else that is known of it may not be interactive.
func (r *foundReplay) borrowInteractor(cases []problem.Case) {
	p := r.problem
	hasWrittenCases := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return !isFound(c) })
	mayBeOrdinary := !p.Interactive && (hasWrittenCases || p.HasReference() || r.flags.DefinesProblem())
	if p.Interactor != nil || mayBeOrdinary {
		return
	}
	for _, c := range slices.Backward(cases) {
		if interactor := foundWith(c).Interactor; interactor != nil && disk.IsFile(interactor.Path) && !r.programsChanged(foundWith(c)) {
			r.result.Interactor = interactor
			r.note(c, fmt.Sprintf("was found with the interactor %s, which is used here too", r.workspace.Dir.Short(interactor.Path)))
			return
		}
	}
}

// cannotRun says why a case cannot be given to the solution at all, or returns "".
func (r *foundReplay) cannotRun(with problem.FoundWith) string {
	switch {
	case with.NeedsPackage && r.problem.Dir == "":
		return "it was found with a package's own way of checking; name the package with -p"
	case r.needsSavedChecker(with.Checker) && !disk.IsFile(with.Checker.Program.Path):
		return fmt.Sprintf("its checker %s is gone; name one with --checker", r.checkerName(with.Checker))
	case r.needsSavedChecker(with.Checker) && r.programsChanged(with):
		return fmt.Sprintf("its checker has changed since; if it is still this problem's, add --checker %s", r.checkerName(with.Checker))
	case r.laterChecker(with) != nil && r.laterChecker(with).Program != nil:
		return "the last search had another checker; add --checker " + r.checkerName(r.laterChecker(with))
	case r.problem.Interactor != nil || reflect.DeepEqual(with.Interactor, r.result.Interactor):
		return ""
	case with.Interactor == nil:
		return "it was found with no interactor"
	}
	return "it needs --interactor " + r.workspace.Dir.Short(with.Interactor.Path)
}

// needsSavedChecker reports whether a case names a checker program, and nothing puts another in its place.
func (r *foundReplay) needsSavedChecker(saved *problem.Checker) bool {
	return saved != nil && saved.Program != nil && r.flags.Checker == nil && r.ownChecker == nil
}

// programsChanged reports whether a case's checker or interactor was edited, perhaps for another problem.
func (r *foundReplay) programsChanged(with problem.FoundWith) bool {
	return with.ProgramsHash != "" && with.ProgramsHash != r.workspace.programsHash(with)
}

// laterChecker is that of the last search, if it replaces the one that a case was found with, or else nil.
func (r *foundReplay) laterChecker(with problem.FoundWith) *problem.Checker {
	later := cmp.Or(r.last.Checker, r.laterRule(with.Checker))
	if r.flags.Checker != nil || r.ownChecker != nil || reflect.DeepEqual(later, with.Checker) {
		return nil
	}
	return later
}

// laterRule is what the last search's statement or site asked for, unless there is a newer word or the saved checker may allow more.
func (r *foundReplay) laterRule(saved *problem.Checker) *problem.Checker {
	rule := r.lastJudging.Rule
	if rule == (check.Rule{}) || r.statedChecker != nil || r.workspace.opt.Site != "" {
		return nil
	}
	isPlain := saved == nil || *saved == problem.Checker{Rule: check.Rule{Layout: check.Tokens}}
	if isPlain || saved.Program == nil && rule.Numeric {
		return &problem.Checker{Rule: rule}
	}
	return nil
}

func (r *foundReplay) checkerName(checker *problem.Checker) string {
	if checker.Program != nil {
		return r.workspace.Dir.Short(checker.Program.Path)
	}
	return checker.Rule.FullName()
}

// setChecker lets a case keep the checker that it was found with, unless --checker, the problem or a later search states another.
func (r *foundReplay) setChecker(c *problem.Case) {
	saved := foundWith(*c).Checker
	if later := r.laterChecker(foundWith(*c)); later != nil {
		saved = later
		r.note(*c, fmt.Sprintf("is compared by %s, as in the last search", r.checkerName(later)))
	}
	if saved == nil || r.flags.Checker != nil || reflect.DeepEqual(saved, r.ownChecker) {
		return
	}
	name := r.checkerName(saved)
	switch {
	case r.ownChecker != nil && r.problem.HasReference():
		r.note(*c, fmt.Sprintf("was found with --checker %s, and is compared by the problem's own checker here", name))
	case r.ownChecker != nil:
		c.Answer = nil
		r.note(*c, fmt.Sprintf("is not compared: it was found with --checker %s, which is not the problem's own", name))
	case saved.Program == nil:
		c.Rule = r.ruleFor(*c, saved.Rule)
	default:
		c.Checker = saved.Program
	}
}

// ruleFor lets the rule that a case was found with yield to a statement or a site that has been corrected since:
// one that gives a tolerance, or forgives more. A --checker of the last search stands.
func (r *foundReplay) ruleFor(c problem.Case, saved check.Rule) *check.Rule {
	present, whose, err := r.presentRule()
	if err != nil || present == saved { // an unknown site is reported later
		return &saved
	}
	statesTolerance := r.statedChecker != nil && present.Numeric
	forgivesMore := present.Covers(saved) && saved.Layout != check.Exact // only a user asks for exact
	isCorrected := statesTolerance || forgivesMore
	if isCorrected && r.last.Checker == nil {
		r.note(c, fmt.Sprintf("was found with %s, and is compared by %s here, as %s", saved.FullName(), present.FullName(), whose))
		return &present
	}
	askedForSite := r.statedChecker == nil && r.workspace.opt.Site != ""
	if isCorrected || askedForSite {
		r.note(c, fmt.Sprintf("is compared by %s, with which it was found, and not as %s; --checker overrules that", saved.FullName(), whose))
	}
	return &saved
}

// presentRule is the statement's or else the site's, with words that say which.
func (r *foundReplay) presentRule() (rule check.Rule, whose string, err error) {
	if r.statedChecker != nil {
		return r.statedChecker.Rule, "in the statement", nil
	}
	rules, err := r.workspace.siteOf(r.problem)
	if err != nil {
		return check.Rule{}, "", err
	}
	return rules.Compare, "on " + rules.Name, nil
}

// referenceChanged is false for a reference that is gone, since its answers stand.
func (r *foundReplay) referenceChanged(with problem.FoundWith) bool {
	if with.Reference == "" {
		return false
	}
	now := r.workspace.programHash(with.Reference)
	return now != "" && now != with.ReferenceHash
}

// doubtAnswer distrusts a stored answer whose reference may have been mended, in its source, its flags or a file that it reads.
func (r *foundReplay) doubtAnswer(c *problem.Case) {
	with := foundWith(*c)
	if c.Answer == nil || with.Reference == "" || r.problem.HasReference() {
		return
	}
	reference := r.workspace.Dir.Short(with.Reference)
	hasChecker := c.Checker != nil || r.ownChecker != nil || r.flags.Checker != nil
	switch {
	case r.lastJudging.SeveralAnswers && r.problem.Statement == nil && !hasChecker:
		c.Answer = nil
		r.note(*c, "is not compared: the last search's statement allows several answers, so it needs a --checker")
	case r.last.Reference != nil && r.last.Reference.Path != with.Reference:
		c.AskAgain = r.last.Reference
	case with.ReferenceHash == r.sourceHash():
		c.Answer = nil
		r.note(*c, "is not compared: its answer came from this very program")
	case !disk.IsFile(with.Reference): // it may have been renamed, and mended under its new name
		c.AnswerCaveat = fmt.Sprintf("the expected output is from %s, which is gone; if you have mended it since, name it with --ref", reference)
	case r.referenceChanged(with):
		c.Answer = nil
		r.note(*c, fmt.Sprintf("is not compared: its answer came from %s, which has changed since; add --ref %[1]s", reference))
	default:
		c.AskAgain = r.referenceToAskAgain(with.Reference)
		c.AnswerCaveat = "the expected output is from " + reference
	}
}

// referenceToAskAgain gives the same Program for the same path, so that it is built once.
func (r *foundReplay) referenceToAskAgain(path string) *problem.Program {
	if r.askAgain == nil {
		r.askAgain = map[string]*problem.Program{}
	}
	if r.askAgain[path] == nil {
		r.askAgain[path] = &problem.Program{Path: path}
	}
	return r.askAgain[path]
}

// doubtInput warns of a case whose search has changed since. That is how one that let illegal inputs through is
// mended, but it may as well have been narrowed. The engine holds the case to the problem's own rules, but only
// those of a built-in problem are known to be whole. Any other may leave a promise to its generator.
func (r *foundReplay) doubtInput(c *problem.Case) {
	if r.problem.Solve != nil && r.problem.Validate != nil {
		return
	}
	hasRules := r.problem.Validate != nil || r.problem.Validator != nil
	const caveat = "%s (%s) %s; if its input breaks the constraints, delete the case"
	switch hash := foundWith(*c).InputsHash; {
	case !hasRules && r.breaksLastFormat(*c):
		c.Caveat = fmt.Sprintf(caveat, c.Name, c.Place, "does not fit the format of the last search")
	case hash != "" && hash != r.presentInputsHash() && !r.lastSearchMakes(hash):
		c.Caveat = fmt.Sprintf(caveat, c.Name, c.Place, "was found with another generator or validator")
	}
}

// lastSearchMakes reports whether the generators that the last search was given by flags are still those of a hash.
func (r *foundReplay) lastSearchMakes(hash string) bool {
	return len(r.last.Generators) > 0 && hash == r.lastInputsHash()
}

func (r *foundReplay) breaksLastFormat(c problem.Case) bool {
	if r.last.Format == nil {
		return false
	}
	input, err := c.Input.Bytes()
	return err == nil && r.last.Format.Validate(input) != nil
}

// presentInputsHash is that of the problem or, if it makes no inputs, that of the last search.
func (r *foundReplay) presentInputsHash() string {
	if !r.problem.CanGenerate() {
		return r.lastInputsHash()
	}
	if r.inputsNow == "" {
		r.inputsNow = r.workspace.inputsHash(r.problem)
	}
	return r.inputsNow
}

func (r *foundReplay) lastInputsHash() string {
	if r.inputsLast == "" {
		r.inputsLast = r.workspace.inputsHash(problem.Assemble(r.last))
	}
	return r.inputsLast
}
