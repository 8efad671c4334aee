package workspace

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// The first lines of the case files that an import writes.
const (
	importedComment = "Imported by the judge, which may add to this file."
	copiedComment   = "A copy of a package's cases. The judge reads the package instead, for as long as problem.yaml names it."
)

// Imported is what Import or Receive did.
type Imported struct {
	ID, Title    string
	Added, Known int
	Files        []string // written
	Notes        []string
}

// incoming is a problem from elsewhere, to be kept in the workspace.
type incoming struct {
	problem.Parts
	wantsProblemFile bool            // it says more than its cases
	ifNamesake       string          // what to do if the id's old cases are another problem's, or "" if they cannot be
	namedFor         *importedSource // set if other problems' sources may give the same id
}

// NewProblem writes a problem.yaml to fill in, and returns its path.
func (w *Workspace) NewProblem(id string) (string, error) {
	if err := CheckID(id); err != nil {
		return "", err
	}
	file := w.problemFile(id)
	shown := w.Dir.Short(file)
	err := disk.Locked(w.problemsDir(), func() error {
		w.memo = newMemo() // another judge may have written since
		if w.isProblemDir(filepath.Dir(file)) {
			return hint.Add(fmt.Errorf("%s exists already", shown), "edit it, or choose another id")
		}
		return disk.Replace(file, strings.NewReader(config.ProblemTemplate(id)))
	})
	return shown, err
}

func (w *Workspace) problemFile(id string) string {
	return filepath.Join(w.problemsDir(), id, config.ProblemFile)
}

// store adds the cases that an id lacks and, if wanted, a problem.yaml where no problem has that id.
func (w *Workspace) store(in incoming) (*Imported, error) {
	if w.isFolderPath(in.ID) {
		in.ID = filepath.Base(in.ID)
	}
	if err := CheckID(in.ID); err != nil {
		return nil, err
	}
	done := &Imported{Title: in.Title, Notes: in.Notes}
	err := disk.Locked(w.casesDir(), func() error {
		w.memo = newMemo() // another judge may have written since
		if in.namedFor != nil {
			w.avoidNamesake(&in, done)
			if err := CheckID(in.ID); err != nil {
				return err
			}
		}
		entry, known := w.Lookup(in.ID)
		if !known {
			entry = Entry{ID: in.ID}
		}
		done.ID = entry.ID
		isDefined := entry.Dir != "" || entry.From == FromBuiltin
		areCopies := in.Package != "" && !isDefined
		if err := w.storeCases(entry, in, areCopies, done); err != nil {
			return err
		}
		if err := w.recordImport(entry, !known, in); err != nil {
			return err
		}
		if isDefined && done.Added > 0 && (in.Package != "" || in.Checker != nil) {
			done.Notes = append(done.Notes, entry.ID+" keeps its own limits and checker, so verdicts may differ; a new id with -p takes all")
		}
		if !in.wantsProblemFile || isDefined {
			return nil
		}
		in.ID = entry.ID
		file := w.problemFile(entry.ID)
		done.Files = append(done.Files, w.Dir.Short(file))
		return disk.Replace(file, strings.NewReader(config.ProblemText(in.Parts)))
	})
	return done, err
}

// avoidNamesake gives a problem another id if its own was made for other samples, and records that in done.
func (w *Workspace) avoidNamesake(in *incoming, done *Imported) {
	id := w.idToImport(*in)
	if id != in.ID {
		done.Notes = append(done.Notes, fmt.Sprintf("%s was saved for other samples, so these are %s; if it is the same problem, add -p %[1]s", in.ID, id))
		in.ID = id
	}
}

// storeCases adds the cases that a problem lacks, and records that in done.
// Copies of a package that will be read in place get cases/ID.yaml to themselves, or are not written.
func (w *Workspace) storeCases(entry Entry, in incoming, areCopies bool, done *Imported) error {
	existing, err := w.load(entry)
	if err != nil {
		return err
	}
	written := filter(problem.Assemble(existing).Cases, isWritten) // a found case goes when its reference changes
	fresh, err := newCases(in.Cases, written)
	if err != nil {
		return err
	}
	done.Added = len(fresh)
	done.Known = len(in.Cases) - len(fresh)
	contradicted, err := firstContradicted(fresh, written)
	if err != nil {
		return err
	}
	if contradicted != nil {
		const note = "%s: case %q has the input of a new case, with another expected output; remove the one that is wrong"
		done.Notes = append(done.Notes, fmt.Sprintf(note, contradicted.Place, contradicted.Name))
	}
	if contradicted == nil && fresh != nil && in.URL != "" {
		done.Notes = append(done.Notes, withdrawnNotes(written, in.Cases)...)
	}
	sharesNone := len(fresh) > 0 && len(written) > 0 && done.Known == 0
	if in.ifNamesake != "" && entry.From != FromBuiltin && sharesNone {
		done.Notes = append(done.Notes, fmt.Sprintf("%s already had %s; %s", entry.ID, text.Count(len(written), "other case"), in.ifNamesake))
	}
	file := w.importFile(entry.ID)
	if fresh == nil || areCopies && disk.IsFile(w.firstCaseFile(entry.ID)) {
		return nil
	}
	comment := importedComment
	if areCopies {
		comment = copiedComment
	}
	giveFreeNames(fresh, written)
	if err := config.AppendCases(file, comment, entry.ID, fresh); err != nil {
		return err
	}
	done.Files = append(done.Files, w.Dir.Short(file))
	return nil
}

// giveFreeNames numbers each fresh case whose name an old one has, since --case and the reports go by names.
func giveFreeNames(fresh, old []problem.Case) {
	isOld := map[string]bool{}
	for _, c := range old {
		isOld[c.Name] = true
	}
	isTaken := maps.Clone(isOld)
	for _, c := range fresh {
		isTaken[c.Name] = true
	}
	for i, c := range fresh {
		if isOld[c.Name] {
			fresh[i].Name = freeID(c.Name, func(name string) bool { return isTaken[name] })
			isTaken[fresh[i].Name] = true
		}
	}
}

// firstContradicted returns the first old case that has an answer to the input of a fresh one, or nil.
// The fresh ones are as newCases gives them, so theirs is another answer.
func firstContradicted(fresh, old []problem.Case) (*problem.Case, error) {
	isAnswered := func(c problem.Case) bool { return c.Draw == nil && c.Answer != nil }
	isFreshInput := map[string]bool{}
	for _, c := range filter(fresh, isAnswered) {
		digest, err := digestOf(c)
		if err != nil {
			return nil, err
		}
		isFreshInput[digest.input] = true
	}
	if len(isFreshInput) == 0 {
		return nil, nil
	}
	for _, c := range filter(old, isAnswered) {
		digest, err := digestOf(c)
		if err != nil {
			return nil, err
		}
		if isFreshInput[digest.input] {
			return &c, nil
		}
	}
	return nil, nil
}

func (w *Workspace) firstCaseFile(id string) string { return filepath.Join(w.casesDir(), id+".yaml") }

// importFile is cases/ID.yaml, unless a person wrote that one or it is a package's copy.
func (w *Workspace) importFile(id string) string {
	file := w.firstCaseFile(id)
	if !disk.IsFile(file) || hasComment(file, importedComment) {
		return file
	}
	return filepath.Join(w.casesDir(), id+".imported.yaml")
}

// hasComment is false for a file that cannot be read.
func hasComment(file, comment string) bool {
	content, _ := disk.Read(file, config.MaxSize)
	return bytes.Contains(text.Decode(content), []byte(comment))
}

// newCases returns the cases that are not among the existing ones, or twice among themselves.
func newCases(cases, existing []problem.Case) ([]problem.Case, error) {
	seen := caseSet{}
	for _, c := range existing {
		if _, err := seen.add(c); err != nil {
			return nil, err
		}
	}
	var fresh []problem.Case
	for _, c := range cases {
		isNew, err := seen.add(c)
		if err != nil {
			return nil, err
		}
		if isNew {
			fresh = append(fresh, c)
		}
	}
	return fresh, nil
}

// caseDigest tells cases apart by their input and answer, whatever the answer's trailing white space.
type caseDigest struct{ input, answer string }

func digestOf(c problem.Case) (caseDigest, error) { return digestBy(blob.Blob.InputDigest, c) }

// markOf is digestOf for telling problems apart. It knows a sample again after an editor has trimmed its lines.
func markOf(c problem.Case) (caseDigest, error) { return digestBy(blob.Blob.Digest, c) }

func digestBy(digestOfInput func(blob.Blob) (string, error), c problem.Case) (caseDigest, error) {
	var digest caseDigest
	var err error
	digest.input, err = digestOfInput(c.Input)
	if err == nil && c.Answer != nil {
		digest.answer, err = c.Answer.Digest()
	}
	if err != nil {
		return caseDigest{}, fmt.Errorf("%s: %w", c.Place, err)
	}
	return digest, nil
}

// caseSet holds cases with written inputs. A case with an answer also stands for its input alone.
type caseSet map[caseDigest]bool

func (s caseSet) add(c problem.Case) (isNew bool, err error) {
	if c.Draw != nil {
		return false, nil
	}
	digest, err := digestOf(c)
	if err != nil {
		return false, err
	}
	isNew = !s[digest]
	s[digest] = true
	s[caseDigest{input: digest.input}] = true
	return isNew, nil
}
