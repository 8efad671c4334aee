package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/hint"
)

// Note is something that the user should know, and that changes no verdict.
type Note struct {
	Text  string
	Hints []string
}

// NoteOf words an error as a note.
func NoteOf(err error) Note { return Note{Text: withLastWords(err), Hints: hint.List(err)} }

// withLastWords is an error's text for a note, which has no room for the stderr of a program that crashed.
func withLastWords(err error) string {
	fault, isFault := errors.AsType[*Fault](err)
	if !isFault || strings.Contains(err.Error(), fault.lastWords) {
		return err.Error()
	}
	return err.Error() + ": " + fault.lastWords
}

// String is the note with a line for each hint.
func (n Note) String() string { return hint.Join(n.Text, n.Hints) }

// notes gathers a task's notes, each once. It is safe for concurrent use.
type notes struct {
	mu  sync.Mutex
	all []Note
}

func (n *notes) add(note Note) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !slices.ContainsFunc(n.all, func(old Note) bool { return old.Text == note.Text }) {
		n.all = append(n.all, note)
	}
}

func (n *notes) addf(format string, args ...any) {
	n.add(Note{Text: fmt.Sprintf(format, args...)})
}

func (n *notes) list() []Note {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.all)
}

// firstLine is an error's message, cut down to fit into a note.
func firstLine(err error) string {
	line, _, _ := strings.Cut(withLastWords(err), "\n")
	return line
}
