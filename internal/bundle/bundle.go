// Package bundle puts a solution and its local headers or modules into one file that a site accepts.
package bundle

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
)

// Bundle is a solution in one file.
type Bundle struct {
	Text  []byte   // in UTF-8, with LF
	Files []string // that were put inside it
	Notes []string // on what may still be missing
}

// Of bundles a solution. dirs are where its toolchain looks for headers or modules, besides the solution's own folder.
func Of(file *source.File, dirs []string) (*Bundle, error) {
	if file.Text != nil && len(bytes.TrimSpace(file.Text)) == 0 {
		err := fmt.Errorf("%s is empty", file.Path)
		return nil, hint.Add(err, "if you sent the bundle to the source itself with >, the shell emptied it; save it again from your editor")
	}
	switch file.Language.Runtime {
	case lang.Native:
		return inlineHeaders(file, dirs)
	case lang.Python:
		return embedModules(file, dirs)
	}
	if file.Text == nil {
		return nil, fmt.Errorf("%s is an executable, and has no source to bundle", file.Path)
	}
	modules, err := file.Modules()
	if err != nil {
		return nil, err
	}
	if len(modules) > 0 && !file.Traits().GuessesModules {
		err = fmt.Errorf("%s uses %s, and only C, C++ and Python can be bundled", file.Path, modules[0].Path)
		return nil, hint.Add(err, "copy that code into the solution yourself")
	}
	b := &Bundle{}
	b.Text, err = b.textOf(file)
	if err != nil {
		return nil, err
	}
	if len(modules) > 0 {
		b.Notes = append(b.Notes, "it may use "+modules[0].Path+", which was not put inside it")
	}
	b.noteOwnPlace(file)
	if name := lang.LocalImport(file.Language.Runtime, file.Source()); name != "" {
		b.Notes = append(b.Notes, "it imports "+name+", which was not put inside it")
	}
	return b, nil
}

// noteOwnPlace warns of a source that may look for files beside itself.
func (b *Bundle) noteOwnPlace(file *source.File) {
	split := file.Source()
	for _, t := range slices.Concat(split.Tokens, split.Comments) {
		word, _, _ := strings.Cut(t.Text, " ")
		if slices.Contains(lang.OwnFolderWords, word) || word == "//go:embed" {
			b.Notes = append(b.Notes, fmt.Sprintf("%s uses %s, so it may need a file that was not put inside", file.Path, word))
			return
		}
	}
}
