package workspace

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/source"
)

// Import copies cases into cases/: those beside a source file, or of a folder,
// a zip, a cph file or a package, whose limits and programs carry over too.
func (w *Workspace) Import(path string) (*Imported, error) {
	abs := w.Dir.Abs(path)
	zipped, err := pack.OpenZipped(abs)
	if err != nil {
		return nil, err
	}
	if zipped != nil && !zipped.OnlyCases {
		return w.importZipped(zipped, abs)
	}
	if w.isProblemDir(abs) {
		return w.importFolder(abs)
	}
	set, statedID, err := w.readToImport(path)
	if err != nil {
		return nil, err
	}
	parts := w.partsOfSet(set)
	parts.ID = cmp.Or(w.opt.Problem, statedID, w.idInName(nameFromPath(abs)))
	parts.Notes = append(parts.Notes, casefile.UnpairedNotes(set.Cases)...)
	parts.Notes = append(parts.Notes, w.doubtfulAnswerNotes(set.Cases)...)
	parts.Notes = append(parts.Notes, pack.OnlyCasesNotes(abs)...)
	if set.SeveralAnswers {
		err := fmt.Errorf("%s: without its checker, these cases would refuse right answers", path)
		return nil, hint.Add(err, strings.Join(set.Notes, "; "))
	}
	saysMore := set.Limits.Time > 0 || set.Limits.Memory > 0 || set.IO.UsesFiles() || set.Checker != nil || set.Interactive
	in := incoming{Parts: parts, wantsProblemFile: saysMore}
	idIsFromPath := w.opt.Problem == "" && statedID == ""
	if idIsFromPath {
		in.ifNamesake = "if the new ones are for another problem, remove them and import again with -p"
	}
	isSiteID := isNumber(parts.ID) && len(parts.ID) >= fewestIDDigits
	if idIsFromPath && !isSiteID {
		in.namedFor, err = w.sourceNamedBy(abs)
		if err != nil {
			return nil, err
		}
	}
	return w.store(in)
}

// sourceNamedBy returns the source at a path, or the one that a cph file there is for, or else nil.
func (w *Workspace) sourceNamedBy(abs string) (*importedSource, error) {
	if name := casefile.CphSource(filepath.Base(abs)); name != "" {
		aboveCphFolder := filepath.Dir(filepath.Dir(abs))
		return &importedSource{path: filepath.Join(aboveCphFolder, name), name: nameFromPath(abs), hasOwnSamples: true}, nil
	}
	if !w.isSource(abs) || disk.IsDir(abs) {
		return nil, nil
	}
	own, _, err := w.finder.Beside(abs)
	if err != nil {
		return nil, err
	}
	return &importedSource{path: abs, name: nameFromPath(abs), hasOwnSamples: hasSamples(own.Cases)}, nil
}

// importPackage writes a problem.yaml that names the package, since only that can say all that it does.
func (w *Workspace) importPackage(dir, namedAs string) (*Imported, error) {
	parts, err := pack.Load(dir, w.Languages)
	if err != nil {
		return nil, err
	}
	whole := problem.Assemble(parts)
	kept := problem.Parts{ID: cmp.Or(w.opt.Problem, whole.ID), Title: whole.Title, Package: namedAs, Cases: whole.Cases, Notes: whole.Notes}
	return w.store(incoming{Parts: kept, wantsProblemFile: true})
}

// importZipped unpacks the package beside its new problem.yaml.
func (w *Workspace) importZipped(zipped *pack.Zipped, abs string) (*Imported, error) {
	cached, err := w.unzip(abs)
	if err != nil {
		return nil, err
	}
	done, err := w.importPackage(cached, pack.CopyFolder)
	if err != nil {
		return nil, err
	}
	return done, w.keepPackage(done, pack.CopyFolder, zipped.UnpackTo)
}

// importFolder keeps a copy of the package, which is read once the folder is gone.
func (w *Workspace) importFolder(abs string) (*Imported, error) {
	done, err := w.importPackage(abs, abs)
	if err != nil {
		return nil, err
	}
	if inner, _ := filepath.Rel(abs, w.problemsDir()); filepath.IsLocal(inner) { // the copy would go with it
		return done, nil
	}
	if err := w.keepPackage(done, abs, func(dir string) error { return pack.Copy(abs, dir) }); err != nil {
		done.Notes = append(done.Notes, "do not delete the package, since it could not be copied: "+err.Error())
	}
	return done, nil
}

// keepPackage has the package written beside its problem.yaml, if that file names it.
// An earlier copy stays, since the user may have edited it.
func (w *Workspace) keepPackage(done *Imported, namedAs string, write func(dir string) error) error {
	file := w.problemFile(done.ID)
	isNew := slices.Contains(done.Files, w.Dir.Short(file))
	if stated, _ := config.LoadProblem(filepath.Dir(file)); !isNew && stated.Package != disk.Dir(filepath.Dir(file)).Abs(namedAs) {
		return nil
	}
	dir := filepath.Join(filepath.Dir(file), pack.CopyFolder)
	if !isNew && disk.IsDir(dir) {
		done.Notes = append(done.Notes, w.Dir.Short(dir)+" is still the copy from an earlier import; to renew it, delete it and import again")
		return nil
	}
	if err := write(dir); err != nil {
		return err
	}
	done.Files = append(done.Files, w.Dir.Short(dir))
	return nil
}

// readToImport reads the cases at a path or beside a source, and the problem that either names.
func (w *Workspace) readToImport(path string) (set *casefile.Set, id string, err error) {
	abs := w.Dir.Abs(path)
	if !w.isSource(path) || disk.IsDir(abs) {
		return readCases(abs)
	}
	file, err := source.Read(w.Dir, path, w.Languages, "")
	if err != nil {
		return nil, "", err
	}
	set, shared, err := w.casesBeside(abs)
	if err != nil {
		return nil, "", err
	}
	set.Cases = append(set.Cases, shared...)
	set.Notes = append(set.Notes, w.dropOwnOutputs(set.Cases, set.IO, file)...)
	if set.Cases == nil {
		return nil, "", hint.Add(fmt.Errorf("%s: there are no cases beside it", path), "name a folder or a zip of NAME.in and NAME.out")
	}
	return set, file.Problem, nil
}

// commonNames say nothing of a problem. As ids, they would claim other problems' files.
var commonNames = []string{"", "test", "tests", "cases", "data", "samples", "main", "sol", "solution", "solve", "code", "src"}

// nameFromPath names a problem after a file or, if its name is common, after the nearest folder with a better one.
func nameFromPath(abs string) string {
	name := disk.Stem(cmp.Or(casefile.CphSource(filepath.Base(abs)), abs))
	dir := abs
	for slices.Contains(commonNames, strings.ToLower(name)) && !isRoot(dir) {
		dir = filepath.Dir(dir)
		name = filepath.Base(dir)
	}
	return strings.TrimLeft(name, ".")
}

// idInName is the one known id in a name, or else the name.
func (w *Workspace) idInName(name string) string {
	if found, _ := w.idsIn(name); len(found) == 1 {
		return found[0].ID
	}
	return name
}
