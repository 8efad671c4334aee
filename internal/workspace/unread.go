package workspace

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// unreadNotes names the files that look meant for judging a source in a folder, and that are not read.
func (w *Workspace) unreadNotes(dir string, p *problem.Problem) []string {
	var misnamed []string
	for _, above := range lang.Ancestors(w.base) {
		misnamed = append(misnamed, filepath.Join(above, "judge.yml"))
	}
	for _, problemDir := range slices.Compact([]string{dir, filepath.Join(w.problemsDir(), p.ID)}) {
		misnamed = append(misnamed, filepath.Join(problemDir, "problem.yml"))
	}
	var notes []string
	for _, path := range misnamed {
		proper := disk.Stem(path) + ".yaml"
		if disk.IsFile(path) && !disk.IsFile(filepath.Join(filepath.Dir(path), proper)) && path != w.Dir.Abs(w.opt.Config) {
			notes = append(notes, fmt.Sprintf("%s was not read: its name has to be %s", w.Dir.Short(path), proper))
		}
	}
	for _, replaced := range w.opt.Replaced {
		notes = append(notes, fmt.Sprintf("%s was not read, since only the last --%s counts", replaced.Value, replaced.Flag))
	}
	for _, folder := range w.unreadFolders(p) {
		notes = append(notes, fmt.Sprintf("the folder %s was not read; name it with --cases, or import it", w.Dir.Short(folder)))
	}
	for _, path := range w.nestedCaseFiles(p) {
		notes = append(notes, fmt.Sprintf("%s was not read: a case file has to be right in %s", w.Dir.Short(path), w.Dir.Short(w.casesDir())))
	}
	return append(notes, w.unreadGivenNotes()...)
}

// nestedCaseFiles lists the files that are named for a problem in the folders of cases/, as cases/boj/1000.yaml is.
func (w *Workspace) nestedCaseFiles(p *problem.Problem) []string {
	if p.ID == "" || w.opt.Cases != "" {
		return nil
	}
	var paths []string
	for _, folder := range disk.Names(w.casesDir()) {
		if folder == p.ID || strings.HasPrefix(folder, ".") || config.IsYAML(folder) {
			continue
		}
		paths = append(paths, filepath.Join(w.casesDir(), folder, p.ID+".yaml"), filepath.Join(w.casesDir(), folder, p.ID+".yml"))
	}
	return filter(paths, disk.IsFile)
}

// unreadFolders looks where a user may have put a problem's cases: in cases/ID, and under the usual names in problems/ID.
func (w *Workspace) unreadFolders(p *problem.Problem) []string {
	if p.ID == "" || w.opt.Cases != "" {
		return nil
	}
	var folders []string
	if folder := filepath.Join(w.casesDir(), p.ID); disk.IsDir(folder) && !readsFrom(p, folder) {
		folders = append(folders, folder)
	}
	for _, name := range []string{"test", "tests", "testcases", "cases", "data", "sample", "samples", "examples"} {
		if folder := filepath.Join(w.problemsDir(), p.ID, name); !readsFrom(p, folder) && casefile.HoldsAnswered(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

func readsFrom(p *problem.Problem, folder string) bool {
	return slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return strings.HasPrefix(c.InputFile, folder+string(filepath.Separator)) })
}

// unreadGivenNotes names a case file in the folder that --cases names.
func (w *Workspace) unreadGivenNotes() []string {
	if w.opt.Cases == "" {
		return nil
	}
	dir := w.Dir.Abs(w.opt.Cases)
	for _, name := range filter(disk.Names(dir), config.IsYAML) {
		path := filepath.Join(dir, name)
		if file, err := config.LoadCases(path); err == nil && len(file.Cases) > 0 && name != config.ProblemFile {
			return []string{w.Dir.Short(path) + " was not read with its folder; name it with --cases by itself"}
		}
	}
	return nil
}

// unreadCaseNotes names the files in cases/ that are named for a problem, and are not read. Some may be another tool's.
func (w *Workspace) unreadCaseNotes(id string) []string {
	var notes []string
	start := filepath.Join(w.casesDir(), id)
	if path := start + ".json"; disk.IsFile(path) {
		notes = append(notes, w.Dir.Short(path)+" was not read: the name of a case file has to end in .yaml, even if it holds JSON")
	}
	if path := start + ".in"; disk.IsFile(path) {
		notes = append(notes, w.Dir.Short(path)+" was not read: only .yaml files are read there; name its folder with --cases, or import it")
	}
	for _, other := range slices.Sorted(maps.Keys(w.caseFiles())) {
		suffix, follows := strings.CutPrefix(text.Canonical(other), text.Canonical(id))
		path := w.caseFiles()[other][0]
		if follows && suffix == "" || config.IsFound(path) {
			continue
		}
		looksMeant := follows && moreCases().MatchString(suffix) || slices.Contains(w.strayValues(path), id)
		if looksMeant && !w.isDefined(other) && config.StatedProblem(path) == "" {
			notes = append(notes, fmt.Sprintf("%s was not read; if its cases are for %s, give it the line problem: %[2]s", w.Dir.Short(path), id))
		}
	}
	return notes
}

// strayValues reads a file once, since every problem of a folder run asks about it.
func (w *Workspace) strayValues(path string) []string {
	values, isKnown := w.memo.strayValues[path]
	if !isKnown {
		values = config.StrayValues(path)
		w.memo.strayValues[path] = values
	}
	return values
}

// moreCases matches the end of a name such as abc-more, abc_edge_cases or "abc (1)".
var moreCases = text.Pattern(`(?i)^(?:[-_ ]+(?:more|extra|edge|corner|my|own|custom|hack|sample|test|case|copy)s?\d*| ?\(\d+\))+$`)
