package engine

import (
	"bytes"
	"slices"

	"github.com/judge/judge/internal/source"
)

// agreesWithItself reports whether an accepted output was held only against the solution's own.
func (r *referee) agreesWithItself(e loadedTrial) bool {
	isFromReference := e.answer != nil && e.trial.Answer == nil
	return isFromReference && r.isOwnReference != nil && r.isOwnReference()
}

// referenceIsSolution also says so in a note. The reference has been built.
func (r *referee) referenceIsSolution() bool {
	reference, err := r.answers.reference.program()
	if err != nil || !isSameProgram(reference.file, r.solution.file) {
		return false
	}
	r.notes.addf("the reference %s is the same program as the solution, so comparing them shows nothing", reference.file.Path)
	return true
}

// isSameProgram compares two sources and their local modules.
func isSameProgram(a, b *source.File) bool {
	sameText := func(a, b *source.File) bool { return a.Abs == b.Abs || a.Text != nil && bytes.Equal(a.Text, b.Text) }
	if a.Abs == b.Abs || !sameText(a, b) {
		return a.Abs == b.Abs
	}
	modulesOfA, errOfA := a.Modules()
	modulesOfB, errOfB := b.Modules()
	return errOfA == nil && errOfB == nil && slices.EqualFunc(modulesOfA, modulesOfB, sameText)
}
