package workspace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/statement"
	"github.com/judge/judge/internal/text"
)

// keptFolder stands beside a source, and holds what the user should not have to give twice.
const keptFolder = ".judge"

// lastSearch is the flags that a source was last searched with. It is only a
// convenience, so one that cannot be read or written is passed over.
type lastSearch struct {
	Source  string   // where it was then
	Problem string   // its id, if it had one
	Samples []string // the hashes of the samples that were beside the source
	// Overridden is what the problem.yaml said under the keys that these flags stand in for.
	Overridden map[string]string

	Reference, InputFormat, Statement, Checker, Validator, Interactor, Site string
	Generators                                                              []string

	Judging judging
}

func lastSearchFile(source string) string {
	return filepath.Join(filepath.Dir(source), keptFolder, filepath.Base(source)+".json")
}

// RememberSearch keeps the flags that describe a task's problem, for the next search of that source.
// If the search had a reference, a checker or an interactor, it also keeps how it judged, for the found cases.
// result is nil if nothing was run.
func (w *Workspace) RememberSearch(task *engine.Task, result *engine.Result) {
	o := w.opt
	hasJudged := result != nil && result.Search != nil && (task.Problem.HasReference() || o.Checker != "" || o.Interactor != "")
	if o.Reference == w.bruteForce { // the next search looks for it again
		o.Reference = ""
	}
	judgedByBruteForce := hasJudged && w.bruteForce != ""
	if !o.definesProblem() && !judgedByBruteForce || task.Problem.Solve != nil || task.InPackage {
		return
	}
	earlier := w.lastSearchOf(task.Source.Abs).forProblem(task.Problem.ID)
	last := earlier
	if o.definesProblem() {
		last = w.flagsToKeep(task, o)
	}
	isSameProblem := len(earlier.Samples) > 0 || o.InputFormat != "" && o.InputFormat == earlier.InputFormat
	if result != nil && result.Scale != nil && isSameProblem { // it compares nothing, so it was not given what does
		last.fillIn(earlier)
	}
	last.Source = task.Source.Abs
	last.Problem = task.Problem.ID
	last.Samples = fewOf(w.sampleHashesBeside(task.Source.Abs))
	last.Judging = earlier.Judging
	if hasJudged {
		last.Judging = w.judgingOf(task.Problem, result.Search)
	}
	_ = writeJSON(lastSearchFile(task.Source.Abs), last)
}

// fillIn takes the programs and the site that a search did not name from an earlier one.
// They go together, since a reference without its validator or generator would meet illegal inputs.
func (last *lastSearch) fillIn(earlier lastSearch) {
	last.Reference = cmp.Or(last.Reference, earlier.Reference)
	last.Checker = cmp.Or(last.Checker, earlier.Checker)
	last.Validator = cmp.Or(last.Validator, earlier.Validator)
	last.Interactor = cmp.Or(last.Interactor, earlier.Interactor)
	last.Site = cmp.Or(last.Site, earlier.Site)
	if last.Generators == nil {
		last.Generators = earlier.Generators
	}
}

func (w *Workspace) flagsToKeep(task *engine.Task, o Options) lastSearch {
	last := lastSearch{
		Overridden:  statedKeys(task),
		Reference:   w.absProgram(o.Reference),
		InputFormat: o.InputFormat,
		Checker:     w.checkerFlag(task.Problem),
		Validator:   w.absProgram(o.Validator),
		Interactor:  w.absProgram(o.Interactor),
		Site:        o.Site,
	}
	for _, generator := range o.Generators {
		last.Generators = append(last.Generators, w.withPath(generator, w.absProgram))
	}
	if o.Statement == PastedStatement || statement.IsURL(o.Statement) { // neither is asked for again
		last.Statement = w.keepPage(task.Source.Abs)
	} else {
		last.Statement = w.absProgram(o.Statement)
	}
	return last
}

// checkerFlag is --checker, as it holds in any folder.
func (w *Workspace) checkerFlag(p *problem.Problem) string {
	if p.Checker == nil {
		return w.opt.Checker
	}
	return w.absProgram(w.opt.Checker)
}

// withPath changes the path in a generator's command, and leaves its arguments as they are.
func (w *Workspace) withPath(command string, change func(path string) string) string {
	path, arguments := w.flagPrograms().SplitArguments(command)
	if arguments == "" {
		return change(path)
	}
	return change(path) + " " + arguments
}

// keepPage writes a page that was pasted or fetched to a file beside the source. It returns that file, or "".
func (w *Workspace) keepPage(source string) string {
	page, err := w.page(w.opt.Statement)
	if err != nil {
		return ""
	}
	path := filepath.Join(filepath.Dir(source), keptFolder, shortHash(string(page))+".txt")
	if disk.Replace(path, bytes.NewReader(page)) != nil {
		return ""
	}
	return path
}

func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return disk.Replace(path, bytes.NewReader(data))
}

// readJSON reports whether there is such a file, and it fits the value.
func readJSON(path string, value any) bool {
	data, err := disk.Read(path, config.MaxSize)
	return err == nil && json.Unmarshal(data, value) == nil
}

// absProgram makes the path in a flag's value absolute. An empty value stays so.
func (w *Workspace) absProgram(value string) string {
	if value == "" {
		return ""
	}
	prefix, path := config.CutConvention(value)
	return prefix + w.Dir.Abs(path)
}

// lastSearchOf is empty unless the source was searched beside the samples that it has now.
func (w *Workspace) lastSearchOf(source string) lastSearch {
	var last lastSearch
	if !readJSON(lastSearchFile(source), &last) || !w.sameSamples(source, last.Samples) {
		return lastSearch{}
	}
	if last.Source == source {
		return last
	}
	if disk.IsFile(last.Source) { // the folder may have been copied to start another problem
		return lastSearch{}
	}
	last.moveTo(source)
	return last
}

// forProblem is empty if the search was for a problem with another id, and no samples show that it is the same one.
func (last lastSearch) forProblem(id string) lastSearch {
	if last.Problem != "" && id != "" && last.Problem != id && len(last.Samples) == 0 {
		return lastSearch{}
	}
	return last
}

// moveTo makes the paths in the source's old folder lead into its present one.
func (last *lastSearch) moveTo(source string) {
	const separator = string(filepath.Separator)
	move := strings.NewReplacer(filepath.Dir(last.Source)+separator, filepath.Dir(source)+separator).Replace
	for _, path := range []*string{
		&last.Reference, &last.Statement, &last.Checker, &last.Validator, &last.Interactor, &last.Judging.Reference, &last.Judging.Checker,
	} {
		*path = move(*path)
	}
	for i, generator := range last.Generators {
		last.Generators[i] = move(generator)
	}
	last.Source = source
	last.Problem = "" // its id may have been the folder's name
}

// stillOfUse returns the part of the source's last search that the flags and the problem lack. task is nil if there is no problem.
func (w *Workspace) stillOfUse(source string, task *engine.Task) lastSearch {
	last := w.lastSearchOf(source)
	if task != nil {
		last = last.forProblem(task.Problem.ID)
	}
	if task != nil && task.Problem.HasReference() || !disk.IsFile(last.Reference) {
		last.Reference = ""
	}
	last.yieldTo(statedKeys(task))
	hasInputs := task != nil && task.Problem.CanGenerate()
	givesInputs := w.opt.InputFormat != "" || len(w.opt.Generators) > 0
	startsAfresh := w.opt.definesProblem() && (givesInputs || len(last.Samples) == 0) // only samples show that it is the same problem
	switch {
	case w.opt.Statement != "", hasInputs && !givesInputs && (last.Reference == "" || w.opt.definesProblem()):
		return lastSearch{}
	case startsAfresh && !disk.IsFile(last.Statement):
		return lastSearch{}
	case startsAfresh: // which is no reason to paste again
		return lastSearch{Statement: last.Statement}
	}
	return last
}

// statedKeys reads the problem.yaml of a task, which may be nil or have none.
func statedKeys(task *engine.Task) map[string]string {
	if task == nil || task.Problem.Dir == "" {
		return nil
	}
	return config.Values(filepath.Join(task.Problem.Dir, config.ProblemFile), overridableKeys...)
}

var overridableKeys = strings.Fields("package input_format generators checker validator interactor site")

// yieldTo forgets each flag whose key in problem.yaml has changed since, because that is the later word.
func (last *lastSearch) yieldTo(stated map[string]string) {
	hasChanged := func(keys ...string) bool {
		return slices.ContainsFunc(append(keys, "package"), func(key string) bool { return stated[key] != last.Overridden[key] })
	}
	if hasChanged("input_format", "generators") {
		last.InputFormat = ""
		last.Statement = ""
		last.Generators = nil
	}
	if hasChanged("checker") {
		last.Checker = ""
	}
	if hasChanged("validator") {
		last.Validator = ""
	}
	if hasChanged("interactor") {
		last.Interactor = ""
	}
	if hasChanged("site") {
		last.Site = ""
	}
}

// sameSamples allows samples to have been added, but none to have changed or gone.
// Where there were none, new ones are another problem's, unless judge add wrote them.
func (w *Workspace) sameSamples(source string, before []string) bool {
	if len(before) > 0 {
		return hasAll(w.sampleHashesBeside(source), before)
	}
	return !slices.ContainsFunc(w.samplesBeside(source), func(c problem.Case) bool { return !wasAdded(c) })
}

// takeFlags fills in the options that were not given, and returns them as flags.
func (w *Workspace) takeFlags(last lastSearch) string {
	var words []string
	take := func(flag string, option *string, value string) {
		if value != "" && *option == "" {
			*option = value
			words = append(words, flag, w.Dir.Short(value))
		}
	}
	take("--ref", &w.opt.Reference, last.Reference)
	take("--input-format", &w.opt.InputFormat, last.InputFormat)
	take("--statement", &w.opt.Statement, last.Statement)
	take("--checker", &w.opt.Checker, last.Checker)
	take("--validator", &w.opt.Validator, last.Validator)
	take("--interactor", &w.opt.Interactor, last.Interactor)
	take("--site", &w.opt.Site, last.Site)
	for _, generator := range last.Generators {
		w.opt.Generators = append(w.opt.Generators, generator)
		words = append(words, "--gen", w.withPath(generator, w.Dir.Short))
	}
	return text.ShellJoin(words...)
}
