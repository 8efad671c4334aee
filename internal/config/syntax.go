package config

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var linePrefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`line (\d+): (.*)`) })

// splitLibraryError takes an error of the YAML library apart. The line is 1 if it names none.
func splitLibraryError(err error) (line int, cause string) {
	match := linePrefix().FindStringSubmatch(err.Error())
	if match == nil {
		return 1, strings.TrimPrefix(err.Error(), "yaml: ")
	}
	line, _ = strconv.Atoi(match[1]) // the pattern allows only digits
	return line, match[2]
}

// syntaxError rewords an error of the YAML library, whose line is often a little off.
func (d *document) syntaxError(err error) error {
	line, cause := splitLibraryError(err)
	if rest, ok := strings.CutPrefix(cause, "unknown anchor '"); ok {
		anchor, _, _ := strings.Cut(rest, "'")
		line = d.firstLineWith("*" + anchor)
	}
	if strings.Contains(cause, "escape") || strings.Contains(cause, "hexdecimal") {
		return d.errorAt(line, `between double quotes, \ starts an escape, and this is none that YAML knows`,
			"use single quotes, or / in a path")
	}
	for near := line - 1; near <= line+2; near++ {
		content := d.line(near)
		if strings.HasPrefix(strings.TrimLeft(content, " "), "\t") {
			return d.errorAt(near, "a tab is used for indentation", "indent with spaces")
		}
		if strings.HasPrefix(content, "```") {
			return d.errorAt(near, "this line is a Markdown code fence", "remove the lines that start with ```")
		}
		if strings.Contains(content, "\u00a0") {
			return d.errorAt(near, "this line holds a no-break space, as text copied from a web page does", "retype its spaces")
		}
	}
	if start := d.blockWithDeepFirstLine(); start != 0 {
		return d.errorAt(start, "the first line of this block is indented more than a later one, so YAML ends the block there",
			"write |2 in place of |, and indent the whole block by two more spaces than its key")
	}
	return d.errorAt(line, cause,
		"check the indentation here and just below; write text of several lines after |, and quote text that holds : # * [ or {")
}

// firstLineWith returns the number of the first line that holds s, or 1.
func (d *document) firstLineWith(s string) int {
	for i, line := range d.lines {
		if strings.Contains(line, s) {
			return i + 1
		}
	}
	return 1
}

// blockStart matches a line that ends in | with no number after it. Its group is what comes before the key.
var blockStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([ -]*)[^#]*: +\|[-+]? *(#.*)?$`) })

// blockWithDeepFirstLine returns the line of the first | whose text has a line that is
// indented less than its first, as a drawing of a pyramid does. It returns 0 if there is none.
func (d *document) blockWithDeepFirstLine() int {
	var start, keyIndent, firstIndent int
	for i, line := range d.lines {
		indent := len(indentOf(line))
		if indent == len(line) {
			continue
		}
		if start == 0 || indent <= keyIndent {
			start = 0
			if match := blockStart().FindStringSubmatch(line); match != nil {
				start = i + 1
				keyIndent = len(match[1])
				firstIndent = 0
			}
			continue
		}
		if firstIndent == 0 {
			firstIndent = indent
		}
		if indent < firstIndent && line[indent] != '#' {
			return start
		}
	}
	return 0
}
