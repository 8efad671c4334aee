package build

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/token"
)

const largestScript = 256 * limit.KB

// script is the text of a wrapper script or a response file. It is never run
// through a real parser: what it seems to name is only a reason for caution.
type script string

// readScript returns "" for anything but a script.
func readScript(path string) script {
	if !disk.IsFile(path) {
		return ""
	}
	if slices.Contains([]string{".sh", ".bat", ".cmd"}, strings.ToLower(filepath.Ext(path))) {
		return readText(path)
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	head := make([]byte, len("#!"))
	if _, err := io.ReadFull(f, head); err != nil || string(head) != "#!" {
		return ""
	}
	return readText(path)
}

// readText returns "" for anything but a short text.
func readText(path string) script {
	content, err := disk.Read(path, largestScript)
	if err != nil || bytes.IndexByte(content, 0) >= 0 {
		return ""
	}
	return script(content)
}

// passesArguments reports whether the script hands all its arguments on, and takes none by position.
func (s script) passesArguments() bool {
	return lang.ContainsAny(string(s), "$@", "${@", "$*", "%*") && !lang.ContainsAny(string(s), "$1", "${1", "%1")
}

// readsEnvironment matches how a program reads a variable, in most languages.
var readsEnvironment = text.Pattern(`(?:environ(?:ment)?|[gG]etenv|process\.env|\bENV|env::var|GetEnvironmentVariable)(?:\.get|\.fetch)?[.(\[{"']+(\w+)`)

// testsVariable matches how a shell reads a variable with no $.
var testsVariable = text.Pattern(`(?:\[ (?:! )?-v |\(\( *!? *|printenv )([A-Za-z_]\w*)`)

// variables lists the names that follow a $, and those that are read in other languages.
func (s script) variables() []string {
	var names []string
	for _, reads := range []*regexp.Regexp{readsEnvironment(), testsVariable()} {
		for _, match := range reads.FindAllStringSubmatch(string(s), -1) {
			names = append(names, match[1])
		}
	}
	for _, afterDollar := range strings.Split(string(s), "$")[1:] {
		rest := strings.TrimPrefix(afterDollar, "{")
		if name := rest[:token.WordLength(rest)]; name != "" {
			names = append(names, name)
		}
	}
	return names
}

// lines leaves out the comments.
func (s script) lines() []string {
	isComment := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }
	return slices.DeleteFunc(slices.Collect(strings.Lines(string(s))), isComment)
}

// splitLine parts a line into words, with each > as a word of its own. A list of strings counts as words.
func splitLine(line string) []string {
	isBreak := func(r rune) bool { return r <= ' ' || strings.ContainsRune("'`;|&()<", r) }
	unquoted := strings.NewReplacer(`",`, " ", "',", " ", `"`, "", ">", " > ").Replace(line)
	return strings.FieldsFunc(unquoted, isBreak)
}

// words splits what is not a comment, and leaves out the files that output goes to.
func (s script) words() []string {
	var words []string
	for _, line := range s.lines() {
		fields := splitLine(line)
		for i, field := range fields {
			if i == 0 || fields[i-1] != ">" {
				words = append(words, field)
			}
		}
		words = append(words, quotedWithSpaces(line)...)
	}
	return words
}

// allWords is words with the files that output goes to, and all that of the scripts that it names from a folder, to a depth.
func (s script) allWords(dir string, depth int) []string {
	own := s.words()
	all := slices.Concat(own, splitLine(strings.Join(s.lines(), "")))
	if depth <= 1 {
		return all
	}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(own))) {
		all = append(all, scriptOrFlags(filepath.Join(dir, word), own).allWords(dir, depth-1)...)
	}
	return all
}

// quotedWithSpaces returns the quoted parts of a line that splitting would break up.
func quotedWithSpaces(line string) []string {
	var quoted []string
	for i, part := range strings.Split(strings.ReplaceAll(line, "'", `"`), `"`) {
		if i%2 == 1 && strings.Contains(part, " ") {
			quoted = append(quoted, part)
		}
	}
	return quoted
}

// splitsArguments reports whether the script uses its arguments with no quotes around them.
func (s script) splitsArguments() bool {
	unquoted := strings.NewReplacer(`"$`, "", `'$`, "").Replace(string(s))
	return lang.ContainsAny(unquoted, "$@", "$*", "${@", "${*")
}

// startsFrom reports whether the script asks where it is, or has a relative path that leads somewhere from a folder.
func (s script) startsFrom(dir string) bool {
	words := s.words()
	leadsSomewhere := func(m mention) bool { return locate(m.path, []string{dir}) != expandStart(m.path) }
	isThere := func(word string) bool { // a bare word such as test may be a folder by chance
		return disk.IsFile(filepath.Join(dir, word)) || strings.Contains(word, " ") && exists(filepath.Join(dir, word))
	}
	asksWhere := lang.ContainsAny(string(s), "PWD", "$(pwd", "`pwd", "%CD%", "getcwd") || slices.Contains(words, "cd")
	return asksWhere || slices.ContainsFunc(mentions(words), leadsSomewhere) || slices.ContainsFunc(words, isThere)
}

// scriptOrFlags returns the text of a script, or of a file that the words name after an @ or that a shell may read.
func scriptOrFlags(path string, words []string) script {
	for i, word := range words {
		isRead := strings.HasPrefix(word, "@") || i > 0 && slices.Contains(fileReaders, filepath.Base(words[i-1]))
		if isRead && strings.HasSuffix(word, filepath.Base(path)) {
			return readText(path)
		}
	}
	return readScript(path)
}
