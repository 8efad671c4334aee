package lang

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/token"
)

// Source is a file as a runtime sees it. What it is gets decided from its
// tokens, so that nothing in a string or a comment passes for code.
type Source struct {
	Path     string // as messages name it
	Abs      string
	Ext      string // one of its language's own, whatever the file is called
	Text     []byte // with LF
	Tokens   token.List
	Comments token.List
}

// Split returns a source with its tokens filled in.
func (t *Traits) Split(s Source) Source {
	syntax := unknownSyntax
	if t.Syntax != nil {
		syntax = t.Syntax(s.Ext)
	}
	s.Tokens, s.Comments = token.Split(string(s.Text), syntax)
	return s
}

// always is the Syntax of a runtime that has one language.
func always(syntax token.Syntax) func(string) *token.Syntax {
	return func(string) *token.Syntax { return &syntax }
}

// Code is Text with its comments and strings blanked out.
func (s Source) Code() []byte { return Blank(s.WithoutComments(), spans(s.Tokens, token.String)) }

// WithoutComments is Text with its comments blanked out.
func (s Source) WithoutComments() []byte { return Blank(s.Text, spans(s.Comments, token.Comment)) }

func spans(tokens token.List, kind token.Kind) [][]int {
	var found [][]int
	for _, t := range tokens {
		if t.Kind == kind {
			found = append(found, []int{int(t.Offset), t.End()})
		}
	}
	return found
}

// Blank returns code with spaces in the given ranges. Offsets and lines stay as they are.
func Blank(code []byte, spans [][]int) []byte {
	code = bytes.Clone(code)
	for _, span := range spans {
		for i := span[0]; i < span[1]; i++ {
			if code[i] != '\n' {
				code[i] = ' '
			}
		}
	}
	return code
}

func (s Source) dir() string { return filepath.Dir(s.Abs) }

// candidates lists the paths that a name in a source may mean, one for each suffix.
func candidates(dir, name string, suffixes ...string) []string {
	var paths []string
	if filepath.IsAbs(name) { // it needs no copy
		return nil
	}
	for _, suffix := range suffixes {
		paths = append(paths, follow(dir, filepath.FromSlash(name+suffix)))
	}
	return paths
}

// follow joins paths as the system does: from a folder that is a link, ".." leads to the parent of its target.
func follow(dir, name string) string {
	joined := filepath.Join(dir, name)
	if !strings.Contains(name, "..") {
		return joined
	}
	folder, file := filepath.Split(dir + string(filepath.Separator) + name)
	actual, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return joined
	}
	if apparent, _ := filepath.EvalSymlinks(filepath.Dir(joined)); apparent == actual {
		return joined
	}
	return filepath.Join(actual, file)
}

// IsShim reports whether a path is in the folder where a version manager keeps its launchers.
func IsShim(path string) bool {
	return filepath.Base(filepath.Dir(path)) == "shims" || strings.Contains(path, ".volta")
}

// Ancestors lists a folder and each one above it, nearest first.
func Ancestors(dir string) []string {
	dirs := []string{dir}
	for filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// nearest is the file of that name in a folder or the closest one above it, or "".
func nearest(name, dir string) string {
	for _, above := range Ancestors(dir) {
		if path := filepath.Join(above, name); disk.IsFile(path) {
			return path
		}
	}
	return ""
}

// ReadsFiles reports whether a source may read more than its standard input as it runs. In doubt, it may.
func (t *Traits) ReadsFiles(s Source) bool {
	if t.FileWords == nil {
		return true
	}
	for i, word := range s.Tokens {
		if word.Kind == token.Word && slices.Contains(t.FileWords, word.Text) && !opensNothingNew(s.Tokens, i+1) {
			return true
		}
		// Formatted strings and eval hold code.
		holdsUse := func(name string) bool { return ContainsAny(word.Text, name+"(", name+".", name+":") }
		if word.Kind == token.String && (slices.ContainsFunc(t.FileWords, holdsUse) || holdsAbsolutePath(word.Text)) {
			return true
		}
	}
	return false
}

var absolutePath = lazy(`["'` + "`" + `](?:/[\pL\d_.-]+/|~/|[A-Za-z]:[/\\])`)

// holdsAbsolutePath gives away a use of a file by any spelling, since no other path leads out of a program's empty folder.
func holdsAbsolutePath(literal string) bool {
	return ContainsAny(literal, "/", `\`) && absolutePath().MatchString(strings.ReplaceAll(literal, "/dev/", ""))
}

// SearchesFolders reports whether a script looks for files by a pattern.
func (t *Traits) SearchesFolders(s Source) bool {
	return slices.ContainsFunc(t.Searches, func(search []string) bool { return s.Tokens.Contains(search...) })
}

// dataExtensions are those of a solution's input and output. Another name may be a program's or a library's, which is searched for.
var dataExtensions = []string{".txt", ".in", ".inp", ".out", ".ans", ".dat"}

// opensNothingNew reports whether the arguments at an index start with a standard
// stream, or with the plain name of a data file, which is looked for in an empty folder.
func opensNothingNew(tokens token.List, i int) bool {
	if !tokens.Match(i, "(") || !tokens.Match(i+2, ")") && !tokens.Match(i+2, ",") {
		return false
	}
	first := tokens[i+1]
	name := first.Value()
	isPlainName := slices.Contains(dataExtensions, strings.ToLower(filepath.Ext(name))) && !strings.ContainsAny(name, `/\{$ `)
	return slices.Contains([]string{"0", "1", "2"}, first.Text) || strings.HasPrefix(name, "/dev/std") || isPlainName
}
