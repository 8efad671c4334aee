package workspace

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/site"
	"github.com/judge/judge/internal/source"
)

// siteOf finds whose rules apply to a problem: by the flag, the problem itself, its URL, and last judge.yaml.
func (w *Workspace) siteOf(p *problem.Problem) (*site.Site, error) {
	if w.opt.Site != "" {
		named, err := w.Sites.Named(w.opt.Site)
		if err != nil {
			return nil, fmt.Errorf("--site: %w", err)
		}
		return named, nil
	}
	if p.Site != "" {
		named, err := w.Sites.Named(p.Site)
		if err != nil {
			return nil, fmt.Errorf("problem %s: %w", p.ID, err)
		}
		return named, nil
	}
	return cmp.Or(w.Sites.OfURL(p.URL), w.Site), nil
}

// followSite gives a problem the site's comparison, and its way of building the reference.
func followSite(p *problem.Problem, rules *site.Site) {
	p.CompareByDefault(rules.Compare)
	p.SiteDefines = rules.Defines
	p.SiteFlags = map[string][]string{}
	for name, language := range rules.Languages {
		p.SiteFlags[name] = language.Flags
	}
}

// applySite gives a task the comparison, the language, the macros and the limits of its problem's site.
func (w *Workspace) applySite(task *engine.Task) error {
	rules, err := w.siteOf(task.Problem)
	if err != nil {
		return err
	}
	task.Site = rules.Name
	task.AnyMainClass = rules.AnyMainClass
	followSite(task.Problem, rules)
	task.Defines = append([]string{}, rules.Defines...) // never nil, which would mean the usual ones
	if w.opt.Debug {
		task.Defines = []string{"LOCAL"}
	}
	if err := w.switchLanguage(task, rules); err != nil {
		return err
	}
	language := task.Source.Language
	task.Source.Language, err = rules.WithFlags(language)
	if err != nil {
		return fmt.Errorf("site %s: %w", rules.Name, err)
	}
	task.Limits = w.limitsFor(task, rules.Allowance(language))
	task.Timing = w.timingFor(task, rules.Allowance(language))
	return nil
}

// switchLanguage runs a file as its site does, such as Python on PyPy, unless the user chose the language.
func (w *Workspace) switchLanguage(task *engine.Task, rules *site.Site) (err error) {
	file := task.Source
	other := w.Languages[rules.Languages[file.Language.Name].RunsAs]
	if other == nil || w.opt.Language != "" || file.DeclaresLanguage || file.Language != w.Languages.ForFile(file.Path) {
		return nil
	}
	if _, err := exec.LookPath(slices.Concat(slices.Concat(other.Compile...), other.Run)[0]); err != nil {
		note := fmt.Sprintf("%s runs %s as %s, which is not installed here, so times may differ", rules.Name, file.Language.Name, other.Name)
		task.Problem.Notes = append(task.Problem.Notes, note)
		return nil
	}
	task.Source, err = source.ReadWith(w.Dir, file.Path, w.Languages, other.Name, file.Extras)
	return err
}

// limitsFor widens a problem's limits for a language and this machine. A limit from a flag is final.
func (w *Workspace) limitsFor(task *engine.Task, allowance limit.Allowance) limit.Set {
	if task.Problem.NoExtraTime {
		allowance.TimeFactor = 1
		allowance.ExtraTime = 0
	}
	limits := allowance.Apply(task.Problem.Limits.Or(w.Limits))
	limits = statedForLanguage(task).Or(limits)
	limits.Time = time.Duration(float64(limits.Time) * w.TimeScale)
	if w.opt.Sanitize && task.Source.Language.Runtime.HasCheckedBuild() {
		limits = engine.SanitizerAllowance().Apply(limits)
	}
	return w.opt.Limits.Or(limits)
}

// namesOnPages are Baekjoon's names for those languages that it calls otherwise.
var namesOnPages = map[string]string{"cpp": "c++", "csharp": "c#", "mono": "c#", "node": "node.js"}

// statedForLanguage is what the statement gives the task's language alone, as far as nothing has overridden its limits.
func statedForLanguage(task *engine.Task) limit.Set {
	p := task.Problem
	if p.Statement == nil {
		return limit.Set{}
	}
	name := task.Source.Language.Name
	stated := p.Statement.LanguageLimits[cmp.Or(namesOnPages[name], name)]
	if p.Limits.Time != p.Statement.Limits.Time {
		stated.Time = 0
	}
	if p.Limits.Memory != p.Statement.Limits.Memory {
		stated.Memory = 0
	}
	return stated
}

// partsOfSet describes a problem that came from Competitive Companion, directly or through another tool.
func (w *Workspace) partsOfSet(set *casefile.Set) problem.Parts {
	parts := set.Parts()
	if rules := w.Sites.OfURL(set.URL); rules != nil {
		parts.Limits.Time = cmp.Or(rules.TimeLimit, parts.Limits.Time)
	}
	return parts
}
