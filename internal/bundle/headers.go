package bundle

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/token"
)

// No condition is evaluated here, since the site's compiler has other macros than ours. Each header
// goes where it is included, under the same conditions, and keeps its guard. A later include of it
// is dropped only if an earlier one is sure to have been compiled.

// deepestInclude is also the limit of GCC.
const deepestInclude = 200

// installedLibraryDirs are searched only for the AtCoder Library, which people install among the system's headers.
var installedLibraryDirs = []string{"/usr/local/include", "/opt/homebrew/include", "/usr/include"}

var pragmaOnceOperator = []string{"_Pragma", "(", `"once"`, ")"}

type inliner struct {
	dirs   []string
	out    bytes.Buffer
	bundle Bundle
	// branches holds, for the top level and each open #if, the guarded headers that were put in there.
	branches []map[string]bool
	included []string          // the real path of each of the bundle's files
	guards   map[string]string // the real path of the header that each macro guards
	depth    int
}

func inlineHeaders(file *source.File, dirs []string) (*Bundle, error) {
	in := &inliner{dirs: dirs, branches: []map[string]bool{{}}, guards: map[string]string{}}
	file, err := in.bundle.inUTF8(file)
	if err != nil {
		return nil, err
	}
	if err := in.copy(file, file.Source().Tokens); err != nil {
		return nil, err
	}
	in.bundle.Text = in.out.Bytes()
	return &in.bundle, nil
}

// copy writes a file, and acts on the directives among the given tokens of it.
func (in *inliner) copy(file *source.File, tokens token.List) error {
	copied := 0
	// skip writes the text up to one token, and leaves out the rest up to the end of another.
	skip := func(first, last token.Token) {
		in.out.Write(file.Text[copied:first.Offset])
		copied = last.End()
	}
	if tokens.Contains("__INCLUDE_LEVEL__") {
		in.bundle.Notes = append(in.bundle.Notes, file.Path+" uses __INCLUDE_LEVEL__, which is 0 in all of a bundle; test the bundle")
	}
	for i, t := range tokens {
		if tokens.Match(i, "__has_include", "(") && tokens.Match(i+3, ")") && in.find(file, tokens[i+2]) != "" {
			skip(t, tokens[i+3])
			in.out.WriteString("1")
		}
		if tokens.Match(i, pragmaOnceOperator...) {
			skip(t, tokens[i+len(pragmaOnceOperator)-1])
		}
		switch name := directiveAt(tokens, i); name {
		case "include":
			header := tokens.At(i + 2)
			path := in.find(file, header)
			if path == "" {
				in.noteIfNotTheSites(file, header)
				continue
			}
			skip(t, header)
			if in.depth == 0 && disk.Actual(path) == disk.Actual(file.Abs) { // the bundle has another name on the site
				in.out.WriteString("#include __FILE__")
				continue
			}
			if err := in.include(file, path); err != nil {
				return err
			}
		case "import", "include_next":
			if header := tokens.At(i + 2); in.find(file, header) != "" {
				const note = "%s:%d: #%s %s was left as it is; write #include to have it bundled"
				in.bundle.Notes = append(in.bundle.Notes, fmt.Sprintf(note, file.Path, file.LineAt(int(header.Offset)), name, header.Text))
			}
		case "pragma":
			if tokens.Match(i+2, "once") {
				skip(t, tokens[i+2])
			}
		case "undef":
			in.forget(in.guards[tokens.At(i+2).Text])
		default:
			in.followBranch(name)
		}
	}
	in.out.Write(file.Text[copied:])
	return nil
}

// directiveAt is the name of the directive that starts at an index, or "".
func directiveAt(tokens token.List, i int) string {
	if tokens[i].Text != "#" || !tokens[i].StartsLine || tokens.At(i+1).StartsLine {
		return ""
	}
	return tokens.At(i + 1).Text
}

func opensCondition(directive string) bool { return strings.HasPrefix(directive, "if") }
func startsOtherBranch(directive string) bool {
	return directive == "else" || strings.HasPrefix(directive, "elif")
}

func (in *inliner) followBranch(directive string) {
	endsBranch := directive == "endif" || startsOtherBranch(directive)
	if endsBranch && len(in.branches) > 1 {
		in.branches = in.branches[:len(in.branches)-1]
	}
	if opensCondition(directive) || startsOtherBranch(directive) {
		in.branches = append(in.branches, map[string]bool{})
	}
}

// forget lets a header be put in again.
func (in *inliner) forget(actual string) {
	for _, branch := range in.branches {
		delete(branch, actual)
	}
}

// find returns the path of a header that has to be put in, or "" for one that is left to the site.
func (in *inliner) find(from *source.File, header token.Token) string {
	name := strings.Trim(header.Text, `"<>`)
	if header.Kind != token.String || isOfGCC(header) {
		return ""
	}
	dirs := slices.DeleteFunc(slices.Clone(in.dirs), func(dir string) bool { return strings.HasPrefix(dir, "/usr/include") })
	if strings.HasPrefix(name, "atcoder/") {
		dirs = slices.Concat(in.dirs, installedLibraryDirs)
	}
	if header.Text[0] == '"' {
		dirs = slices.Insert(dirs, 0, filepath.Dir(from.Abs))
	}
	for _, dir := range dirs {
		path := dir + string(filepath.Separator) + name // not cleaned, since ".." may follow a link
		if filepath.IsAbs(name) {
			path = name
		}
		folder, base := filepath.Split(path)
		if actual, err := filepath.EvalSymlinks(folder); err == nil && disk.IsFile(path) {
			return filepath.Join(actual, base)
		}
	}
	return ""
}

// isOfGCC reports whether the site has a header, though people on macOS keep a bits/stdc++.h of their own.
func isOfGCC(header token.Token) bool {
	return strings.HasPrefix(header.Text, "<bits/") || header.Text == `"bits/stdc++.h"` || header.Text == `"bits/extc++.h"`
}

func (in *inliner) noteIfNotTheSites(file *source.File, header token.Token) {
	isStandard := strings.HasPrefix(header.Text, "<") || isOfGCC(header)
	if isStandard && !strings.HasPrefix(header.Text, "<atcoder/") {
		return
	}
	line := file.LineAt(int(header.Offset))
	note := fmt.Sprintf("%s:%d: %s was not found, so its #include was left as it is", file.Path, line, header.Text)
	if !slices.Contains(in.bundle.Notes, note) {
		in.bundle.Notes = append(in.bundle.Notes, note)
	}
}

func (in *inliner) include(from *source.File, path string) error {
	actual := in.original(path)
	if slices.ContainsFunc(in.branches, func(branch map[string]bool) bool { return branch[actual] }) {
		return nil
	}
	if in.depth == deepestInclude || in.out.Len() > int(source.MaxSize) {
		err := fmt.Errorf("%s: including %s never ends, or makes the bundle larger than %v", from.Path, disk.Short(path), source.MaxSize)
		return hint.Add(err, "start each header with #pragma once")
	}
	header, err := from.ReadModule(path)
	if err != nil {
		return err
	}
	header, err = in.bundle.inUTF8(header)
	if err != nil {
		return err
	}
	if !slices.Contains(in.included, actual) {
		in.included = append(in.included, actual)
		in.bundle.Files = append(in.bundle.Files, header.Path)
	}

	tokens, hasGuard := insideGuard(header.Source().Tokens)
	if hasGuard {
		macro, _ := guardCondition(header.Source().Tokens)
		in.guards[macro] = actual
	}
	needsGuard := !hasGuard && (tokens.Contains("#", "pragma", "once") || tokens.Contains(pragmaOnceOperator...))
	in.branches[len(in.branches)-1][actual] = hasGuard || needsGuard
	fmt.Fprintf(&in.out, "// %s\n", text.Visible(filepath.Base(path)))
	if needsGuard {
		fmt.Fprintf(&in.out, "#ifndef BUNDLED_HEADER_%d\n#define BUNDLED_HEADER_%[1]d\n", slices.Index(in.included, actual)+1)
	}
	in.depth++
	err = in.copy(header, tokens)
	in.depth--
	if !bytes.HasSuffix(in.out.Bytes(), []byte("\n")) {
		in.out.WriteString("\n")
	}
	if bytes.HasSuffix(in.out.Bytes(), []byte("\\\n")) { // the backslash would take in the next line
		in.out.WriteString("\n")
	}
	if needsGuard {
		in.out.WriteString("#endif\n")
	}
	return err
}

// original is the real path of a header, or of the one already included that it is a copy of.
func (in *inliner) original(path string) string {
	actual := disk.Actual(path)
	if at := slices.IndexFunc(in.included, func(earlier string) bool { return isCopy(actual, earlier) }); at >= 0 {
		return in.included[at]
	}
	return actual
}

// isCopy goes by the rule of GCC's #pragma once: the same bytes, written in the same second.
func isCopy(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() || infoA.ModTime().Unix() != infoB.ModTime().Unix() {
		return false
	}
	textA, errA := disk.Read(a, source.MaxSize)
	textB, errB := disk.Read(b, source.MaxSize)
	return errA == nil && errB == nil && bytes.Equal(textA, textB)
}

// guardCondition returns the macro whose absence a file starts by asking for, or "", and how many tokens that takes.
func guardCondition(tokens token.List) (macro string, length int) {
	switch {
	case tokens.Match(0, "#", "ifndef"):
		return tokens.At(2).Text, 3
	case tokens.Match(0, "#", "if", "!", "defined", "("):
		return tokens.At(5).Text, 7
	case tokens.Match(0, "#", "if", "!", "defined"):
		return tokens.At(4).Text, 5
	}
	return "", 0
}

// insideGuard returns the tokens between the #ifndef and the #endif of an include guard, or all of them if there is none.
func insideGuard(tokens token.List) (inside token.List, hasGuard bool) {
	macro, opening := guardCondition(tokens)
	if macro == "" || !tokens.Match(opening, "#", "define", macro) {
		return tokens, false
	}
	depth := 0
	for i := opening; i < len(tokens); i++ {
		directive := directiveAt(tokens, i)
		switch {
		case opensCondition(directive):
			depth++
		case directive == "endif" && depth > 0:
			depth--
		case directive == "endif" && i == len(tokens)-2:
			return tokens[opening:i], true
		case depth == 0 && (directive == "endif" || startsOtherBranch(directive)):
			return tokens, false
		}
	}
	return tokens, false
}
