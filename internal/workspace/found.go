package workspace

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

const foundComment = "Inputs that judge stress found. Delete any that you no longer want."

// SaveFound keeps a stress run's counterexample for later tests, once, and names the file that holds it.
func (w *Workspace) SaveFound(t *engine.Task, f *engine.Failure) (string, error) {
	input, err := f.Input.Bytes()
	if err != nil {
		return "", err
	}
	c := problem.Case{Name: fmt.Sprintf("found-%.3x", sha256.Sum256(input)), Input: f.Input}
	if t.Problem.Solve == nil { // a built-in reference is always at hand, and any other may be gone
		c.Answer = f.Expected
	}
	with := w.judgedWith(t.Problem, c)
	if t.Problem.Solve == nil {
		with.InputsHash = w.inputsHash(t.Problem)
	}
	with.Sanitized = t.Sanitize && f.Verdict == verdict.RE
	id := cmp.Or(t.Problem.ID, disk.Stem(t.Source.Path))
	if t.Problem.ID == "" {
		c.Folder = filepath.Dir(t.Source.Abs) // every folder has its main.cpp
	}
	entry, _ := w.Lookup(t.Problem.ID)
	if _, hasOwner := w.ownerOf(entry); hasOwner || t.Problem.ID == "" { // such a problem may be deleted, and its name reused
		with.SourceHash = w.programHash(t.Source.Abs)
		with.SampleHashes = fewOf(sampleHashes(t.Problem.Cases))
		with.SamplesBeside = sharesAny(with.SampleHashes, w.sampleHashesBeside(t.Source.Abs))
	}
	if !t.Problem.Listed && t.Problem.Dir != "" { // and every contest its folder named a
		c.Folder = t.Problem.Dir
	}
	c.FoundWith = &with

	path := filepath.Join(w.casesDir(), id+".found.yaml")
	err = disk.Locked(w.casesDir(), func() error {
		saved, err := casesIn(path)
		if err != nil || isSaved(c, saved) {
			return err
		}
		return config.AppendCases(path, foundComment, id, []problem.Case{c})
	})
	return w.Dir.Short(path), err
}

// judgedWith records how a problem judged a case.
func (w *Workspace) judgedWith(p *problem.Problem, c problem.Case) problem.FoundWith {
	var with problem.FoundWith
	if c.Answer != nil && p.Reference != nil {
		with.Reference = p.Reference.Path
		with.ReferenceHash = w.programHash(p.Reference.Path)
	}
	checker := &problem.Checker{Rule: p.Compare}
	if p.Checker != nil {
		checker = &problem.Checker{Program: p.Checker}
	}
	if !config.CanWrite(checker, p.Interactor) {
		with.NeedsPackage = true
		return with
	}
	if *checker != (problem.Checker{}) {
		with.Checker = checker
	}
	with.Interactor = p.Interactor
	with.ProgramsHash = w.programsHash(with)
	return with
}

// programsHash covers the checker program and the interactor that a case names. It is "" if there is neither.
func (w *Workspace) programsHash(with problem.FoundWith) string {
	var hash string
	if with.Checker != nil && with.Checker.Program != nil {
		hash += w.programHash(with.Checker.Program.Path)
	}
	if with.Interactor != nil {
		hash += w.programHash(with.Interactor.Path)
	}
	return hash
}

// inputsHash covers the programs, with their arguments, that decide which inputs a search tries.
func (w *Workspace) inputsHash(p *problem.Problem) string {
	programs := p.Validator.All()
	for _, family := range p.Plan.Families {
		programs = append(programs, family.Program.All()...)
	}
	byPath := map[string]string{} // many families may have one generator
	var hashes []string
	for _, program := range programs {
		if byPath[program.Path] == "" {
			byPath[program.Path] = w.programHash(program.Path)
		}
		hashes = append(hashes, byPath[program.Path]+strings.Join(program.Args, "\x00"))
	}
	slices.Sort(hashes)
	return shortHash(strings.Join(slices.Compact(hashes), ""))
}

// fileHash is a short hash of a source, whatever its encoding and trailing white space. It is "" for a missing file.
func fileHash(path string) string {
	content, err := blob.File(path)
	if err != nil {
		return ""
	}
	digest, err := content.Decoded().Digest()
	if err != nil {
		return ""
	}
	return shortHash(digest)
}

// programHash is fileHash over a source and its local modules.
func (w *Workspace) programHash(path string) string {
	hash := fileHash(path)
	for _, module := range w.modulesOf(path) {
		hash = shortHash(hash + fileHash(module))
	}
	return hash
}

func shortHash(s string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(s))) }

// isSaved reports whether the latest saved case with the same input says all that c does.
func isSaved(c problem.Case, saved []problem.Case) bool {
	for _, old := range slices.Backward(saved) {
		if sameInput(old, c) {
			return sameAnswer(old.Answer, c.Answer) && reflect.DeepEqual(foundWithButSource(old), foundWithButSource(c))
		}
	}
	return false
}

// foundWithButSource leaves the source out, since one case serves every version of it.
func foundWithButSource(c problem.Case) problem.FoundWith {
	with := foundWith(c)
	with.SourceHash = ""
	return with
}

// foundWith is empty for a case that does not say how it was found.
func foundWith(c problem.Case) problem.FoundWith {
	if c.FoundWith == nil {
		return problem.FoundWith{}
	}
	return *c.FoundWith
}

// casesIn loads a case file that need not exist.
func casesIn(path string) ([]problem.Case, error) {
	if !disk.IsFile(path) {
		return nil, nil
	}
	file, err := config.LoadCases(path)
	if err != nil {
		return nil, err
	}
	return file.Cases, nil
}

// sameInput reports whether two found cases have the same input, for the same sources.
func sameInput(a, b problem.Case) bool { return a.Folder == b.Folder && sameBytes(a.Input, b.Input) }

func sameAnswer(a, b *blob.Blob) bool {
	if a == nil || b == nil {
		return a == b
	}
	return sameBytes(*a, *b)
}

func sameBytes(a, b blob.Blob) bool {
	if a.Size() != b.Size() {
		return false
	}
	first, firstErr := a.Bytes()
	second, secondErr := b.Bytes()
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
