package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/build"
	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/source"
)

// Inputs lists the files whose change may change a solution's verdict, and the
// folders in which such a file may appear. All paths are absolute, and the solution comes first.
func (w *Workspace) Inputs(path string) (files, dirs []string) {
	abs := w.Dir.Abs(path)
	files = slices.Concat([]string{abs, filepath.Join(w.Root, settingsFile)}, w.Files)
	dirs = append(casefile.FoldersBeside(filepath.Dir(abs)), w.Root, w.casesDir())
	var searched []string // a header may appear there
	if file, err := source.Read(w.Dir, path, w.Languages, w.opt.Language); err == nil {
		files = append(files, w.filesOfSource(file)...)
		searched = w.builder().SearchDirs(file)
	}
	if page := w.Dir.Abs(w.opt.Statement); disk.IsFile(page) {
		files = append(files, page)
	}
	if w.opt.Cases != "" {
		files = append(files, w.Dir.Abs(w.opt.Cases))
		dirs = append(dirs, w.Dir.Abs(w.opt.Cases))
	}
	if task, err := w.Task(path, true); err == nil {
		files = append(files, w.filesOfProblem(task.Problem)...)
		dirs = append(dirs, foldersOfProblem(task.Problem)...)
	} else { // it may be the problem's own file that is wrong
		for _, entry := range w.localEntries() {
			dirs = append(dirs, entry.Dir)
		}
	}
	for _, dir := range dirs {
		files = append(files, w.caseFilesToWatch(dir, filepath.Dir(abs))...)
	}
	for _, file := range files {
		dirs = append(dirs, filepath.Dir(file))
		if target, err := filepath.EvalSymlinks(file); err == nil { // a save there shows only in the target's folder
			dirs = append(dirs, filepath.Dir(target))
		}
	}
	dirs = append(dirs, searched...)
	slices.Sort(dirs)
	return files, filter(slices.Compact(dirs), disk.IsDir)
}

// IsStatement reports whether the problem.yaml beside a file, or that of a workspace's problem, names it as its statement.
func (w *Workspace) IsStatement(path string) bool {
	abs := w.Dir.Abs(path)
	dirs := []string{filepath.Dir(abs)}
	for _, entry := range w.localEntries() {
		dirs = append(dirs, entry.Dir)
	}
	return slices.ContainsFunc(filter(dirs, filepath.IsAbs), func(dir string) bool {
		parts, err := config.LoadProblem(dir)
		return err == nil && filepath.IsAbs(parts.StatementAt) && disk.Actual(parts.StatementAt) == disk.Actual(abs)
	})
}

// filesOfSource lists its modules, the files that its strings or the compiler's flags name, and those of its libraries.
func (w *Workspace) filesOfSource(file *source.File) []string {
	files := filter(w.libraryFiles(file), disk.IsFile)
	named := filter(w.builder().NamedFiles(file), disk.IsFile) // such as the header of -include
	follow := func(start *source.File) {
		modules := w.readModules(start)
		for _, each := range append(modules, start) {
			files = append(files, each.Abs)
			named = append(named, filesInStrings(each)...)
		}
	}
	follow(file)
	isFollowed := map[string]bool{file.Abs: true}
	for i := 0; i < len(named); i++ {
		path := named[i]
		if isFollowed[path] {
			continue
		}
		isFollowed[path] = true
		files = append(files, path)
		if module, err := file.ReadModule(path); err == nil {
			follow(module)
		}
	}
	return files
}

// filesOfProblem lists a problem's programs with their modules, and the files that its cases are read from.
func (w *Workspace) filesOfProblem(p *problem.Problem) []string {
	files := slices.Sorted(maps.Keys(w.memo.pages)) // the statements that were read
	programs := p.ProgramPaths()
	for _, c := range p.Cases {
		if reference := foundWith(c).Reference; reference != "" && !slices.Contains(programs, reference) {
			programs = append(programs, reference)
		}
	}
	for _, program := range programs {
		files = append(files, program)
		if file, err := source.Read(w.Dir, program, w.Languages, ""); err == nil {
			files = append(files, w.filesOfSource(file)...)
		}
	}
	for _, c := range p.Cases {
		files = append(files, c.InputFile, c.AnswerFile)
	}
	return filter(files, filepath.IsAbs)
}

// foldersOfProblem lists a problem's folder, and those in it that lead to a case, since each may hold settings.
func foldersOfProblem(p *problem.Problem) []string {
	folders := map[string]bool{p.Dir: true}
	for _, c := range p.Cases {
		for dir := filepath.Dir(c.InputFile); p.Dir != "" && strings.HasPrefix(dir, p.Dir) && !folders[dir]; dir = filepath.Dir(dir) {
			folders[dir] = true
		}
	}
	return slices.Sorted(maps.Keys(folders))
}

// modulesOf lists the headers and modules of a source, beside it or on a search path, as far as it can be read.
func (w *Workspace) modulesOf(path string) []string {
	file, err := source.Read(w.Dir, path, w.Languages, "")
	if err != nil {
		return nil
	}
	var paths []string
	for _, module := range w.readModules(file) {
		paths = append(paths, module.Abs)
	}
	return paths
}

// builder has no cache, so it can only look at sources.
func (w *Workspace) builder() *build.Builder { return &build.Builder{Dir: w.Dir, Workspace: w.Root} }

func (w *Workspace) readModules(file *source.File) []*source.File {
	modules, err := file.Modules(w.builder().SearchDirs(file)...)
	if err != nil { // a library may be too large to follow
		modules, _ = file.Modules() // judging it reports what is wrong
	}
	return modules
}

// caseFilesToWatch lists the files in a folder that may hold cases or settings.
func (w *Workspace) caseFilesToWatch(dir, sourceDir string) []string {
	// Where the user works, a text file may be a log of the judge's own output, which must not set it off again.
	mayHoldLogs := dir == sourceDir || dir == w.Root
	var paths []string
	for _, name := range disk.Names(dir) {
		ext := filepath.Ext(name)
		isData := casefile.IsCaseName(name) || config.IsYAML(name) || ext == ".dat" || ext == ".timelimit" || ext == ".txt" && !mayHoldLogs
		if isData && name != "a.out" {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}
