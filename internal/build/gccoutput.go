package build

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// This file reads what a compiler like GCC prints about itself and about the files that it used.

// survey is what a compiler like GCC tells of itself when it is given a command's flags.
type survey struct {
	failed      bool
	includeDirs []string // with those that do not exist yet
	libraryDirs []string
	programs    []string // the real compiler, behind any launcher
	rules       string   // for the file that it was given, and any other source among the flags
}

// survey has the compiler list a file's headers, and nothing more. With an empty file that takes a few milliseconds.
func (b *Builder) survey(ctx context.Context, flags compileJob, file string) survey {
	said, err := b.execute(ctx, flags.Dir, slices.Concat(flags.Argv, []string{"-w", "-M", "-v", file}), flags.Env)
	// A wrapper that adds -MMD sends the rules elsewhere, and leaves the system's folders out of any other list.
	isFile := func(path string) bool { return strings.HasSuffix(path, filepath.Base(file)) }
	s := survey{failed: err != nil || !slices.ContainsFunc(prerequisites(said.stdout), isFile), rules: said.stdout}
	const ignoredDir = "ignoring nonexistent directory "
	inList := false
	for line := range strings.Lines(said.stderr) {
		line = strings.TrimRight(line, "\r\n")
		name, value, _ := strings.Cut(line, "=")
		switch {
		case strings.HasSuffix(line, "search starts here:"):
			inList = true
		case line == "End of search list.":
			inList = false
		case inList:
			s.includeDirs = append(s.includeDirs, strings.TrimSuffix(strings.TrimSpace(line), " (framework directory)"))
		case strings.HasPrefix(line, ignoredDir):
			s.includeDirs = append(s.includeDirs, strings.Trim(strings.TrimPrefix(line, ignoredDir), `"`))
		case name == "LIBRARY_PATH":
			s.libraryDirs = filepath.SplitList(value)
		case name == "COLLECT_GCC":
			s.programs = append(s.programs, value)
		case strings.HasPrefix(line, ` "`):
			s.programs = append(s.programs, firstWord(line[2:], `"`))
		case strings.HasPrefix(line, " "):
			s.programs = append(s.programs, firstWord(line[1:], " "))
		}
	}
	return s
}

func firstWord(s, separator string) string {
	word, _, _ := strings.Cut(s, separator)
	return word
}

// prerequisites lists the files after the colons of some make rules.
func prerequisites(rules string) []string {
	var paths []string
	unescape := strings.NewReplacer("\x00", " ", `\#`, "#", "$$", "$")
	for word := range strings.FieldsSeq(strings.ReplaceAll(rules, `\ `, "\x00")) {
		if word != `\` && !strings.HasSuffix(word, ":") {
			paths = append(paths, unescape.Replace(word))
		}
	}
	return paths
}

var linkedExtensions = []string{".o", ".obj", ".a", ".lib", ".so", ".dylib", ".tbd"}

// linkedFile returns the file that a line of the linker's trace names, or "" for any other line.
func linkedFile(line string) string {
	line = strings.TrimSpace(line)
	if strings.Contains(line, ": ") {
		return ""
	}
	// Linkers write "libm.a", "-lm (libm.a)", "(libm.a)pow.o" or "libm.a(pow.o)".
	for part := range strings.SplitSeq(strings.ReplaceAll(line, ")", "("), "(") {
		if slices.Contains(linkedExtensions, filepath.Ext(part)) || strings.Contains(part, ".so.") {
			return part
		}
	}
	return ""
}

// withoutLinkerTrace leaves the messages of a failed link.
func withoutLinkerTrace(output string) string {
	var messages strings.Builder
	for line := range strings.Lines(output) {
		if strings.HasPrefix(line, " ") || linkedFile(line) == "" { // a quoted source line is indented
			messages.WriteString(line)
		}
	}
	return messages.String()
}
