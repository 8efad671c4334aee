package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
)

// gccInputs works out what one run of the compiler depended on.
type gccInputs struct {
	*tracker
	dir    string // where it ran
	shadow shadow // that holds dir, if one does
	survey survey
}

func (g gccInputs) abs(path string) string {
	if !filepath.IsAbs(path) {
		path = joinAsShell(g.dir, path)
	}
	return g.shadow.original(path)
}

// resolved makes paths absolute and free of "..", and leaves out the judge's own.
func (g gccInputs) resolved(paths []string) []string {
	var all []string
	for _, path := range paths {
		path = g.abs(path)
		if actual, err := filepath.EvalSymlinks(path); err == nil && strings.Contains(path, "..") {
			path = actual
		}
		path = filepath.Clean(path)
		if !g.isCached(path) && !slices.Contains(all, path) {
			all = append(all, path)
		}
	}
	return all
}

func (g gccInputs) programs() {
	for _, program := range g.survey.programs {
		if filepath.Base(program) == program {
			g.program(program)
		} else {
			g.file(g.abs(program))
		}
	}
}

// headers watches the headers that were read, and every place where a new one would be found in their stead.
// It returns those that are the user's, and not the system's.
func (g gccInputs) headers(read []string) (own []string) {
	named := g.resolved(g.folders)
	system := g.resolved(g.survey.includeDirs)
	searched := g.resolved(slices.Concat(named, system))
	var names []string
	for _, header := range read {
		header = g.abs(header)
		if g.isCached(header) {
			continue
		}
		g.used(header)
		names = append(names, namesUnder(searched, header)...)
		inNamedFolder := len(namesUnder(named, header)) > 0
		outsideSystem := len(system) > 0 && len(namesUnder(system, header)) == 0
		if inNamedFolder || outsideSystem {
			own = append(own, header)
		}
	}
	g.searched(searched, names)
	return own
}

// ownHeaders is headers, and also watches what the user's own look for. It reports whether one of those may open files.
func (g gccInputs) ownHeaders(read []string) (readsFiles bool) {
	traits := lang.Native.Traits()
	for _, header := range g.headers(read) {
		text, err := disk.Read(header, source.MaxSize)
		split := traits.Split(lang.Source{Abs: header, Text: text})
		g.includes(split)
		g.precompiled(filepath.Base(header), []string{filepath.Dir(header)})
		readsFiles = readsFiles || err != nil || traits.ReadsFiles(split)
	}
	return readsFiles
}

// namesUnder lists what a file is called from each of the folders that hold it.
func namesUnder(dirs []string, path string) []string {
	var names []string
	path = filepath.Clean(path)
	for _, dir := range dirs {
		if name, found := strings.CutPrefix(path, dir+string(filepath.Separator)); found {
			names = append(names, name)
		}
	}
	return names
}

// includes watches the places that a source of the user's makes the compiler look in, found or not.
func (g gccInputs) includes(s lang.Source) {
	var names []string
	for _, include := range lang.Includes(s) {
		if filepath.IsAbs(include.Name) {
			g.place(include.Name)
			continue
		}
		names = append(names, include.Name)
		g.precompiled(include.Name, append(g.resolved(g.folders), filepath.Dir(s.Abs)))
		if include.Quoted {
			g.place(filepath.Join(filepath.Dir(s.Abs), include.Name))
		}
	}
	g.searched(g.resolved(slices.Concat(g.folders, g.survey.includeDirs)), names)
}

// precompiled watches the files that GCC would take in place of a header, and leave out of its list.
func (g gccInputs) precompiled(header string, dirs []string) {
	name := header + ".gch"
	g.searched(dirs, []string{name})
	for _, dir := range dirs {
		if path := filepath.Join(dir, name); exists(path) && !g.isCached(path) {
			g.tree(path)
			g.file(path)
		}
	}
}

// libraries watches what the linker read, and every place where a new library would be found in its stead.
// It reports whether any of it is the user's.
func (g gccInputs) libraries(trace string, argv []string) (linksOwn bool) {
	named := g.resolved(g.folders)
	var stems []string
	for line := range strings.Lines(trace) {
		path := linkedFile(line)
		if path != "" && disk.IsFile(g.abs(path)) { // the compiler's temporary objects are gone
			g.used(g.abs(path))
			stems = append(stems, disk.Stem(path))
			isNamed := slices.Contains(argv, path) || len(namesUnder(named, g.abs(path))) > 0
			linksOwn = linksOwn || isNamed && !g.isCached(g.abs(path))
		}
	}
	for _, arg := range argv {
		if name, found := strings.CutPrefix(arg, "-l"); found {
			stems = append(stems, "lib"+name)
		}
	}
	slices.Sort(stems)
	stems = slices.Compact(stems)
	var names []string
	for _, stem := range stems {
		if strings.HasPrefix(stem, "lib") {
			names = append(names, stem+".a", stem+".so", stem+".dylib")
		}
	}
	for _, arg := range argv {
		if exact, found := strings.CutPrefix(arg, "-l:"); found {
			names = append(names, exact)
		}
	}
	g.searched(g.resolved(slices.Concat(g.folders, g.survey.libraryDirs)), names)
	g.loadedLibraries(stems, names)
	return linksOwn
}

// loadedLibraries watches those in LD_LIBRARY_PATH. They are read as the program starts, so their content counts.
func (g gccInputs) loadedLibraries(stems, names []string) {
	for _, dir := range g.resolved(filepath.SplitList(getEnv(g.env, "LD_LIBRARY_PATH"))) {
		for _, name := range disk.Names(dir) {
			if slices.Contains(stems, firstWord(name, ".so")) {
				g.file(filepath.Join(dir, name))
			}
		}
		g.searched([]string{dir}, names)
	}
}

// track lists the inputs of a run that succeeded.
func (g *gccRun) track(ctx context.Context, home string, found survey, trace string) {
	p := g.program
	sourcePath := p.sourcePath(g.at)
	rules, _ := os.ReadFile(filepath.Join(home, depsFile))
	read := prerequisites(string(rules))
	if !slices.Contains(read, sourcePath) { // a later source's list took its place
		found = p.builder.survey(ctx, g.surveyFlags(), sourcePath)
	}
	read = append(read, prerequisites(found.rules)...)
	if found.failed || !slices.Contains(read, sourcePath) || slices.ContainsFunc(g.job.Argv, isAssembly) {
		g.tracker.unknown = true
		return
	}

	inputs := gccInputs{tracker: g.tracker, dir: g.job.Dir, shadow: g.job.shadow, survey: found}
	inputs.programs()
	if inputs.libraries(trace, g.job.Argv) {
		p.record.ReadsFiles = true // nobody has read them
	}
	inputs.includes(p.stage.Source)
	if inputs.ownHeaders(read) {
		p.record.ReadsFiles = true
	}
}

// isAssembly picks out a source whose own includes nothing lists.
func isAssembly(word string) bool { return strings.EqualFold(filepath.Ext(word), ".s") }
