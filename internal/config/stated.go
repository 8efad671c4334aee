package config

import (
	"bytes"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

const problemKey = "problem"

// StatedProblem returns the problem that a case file names, or "". Where it
// can, it parses that one entry alone: that is quick for a large file, and
// finds whose file it is even if it has a mistake, which LoadCases reports.
func StatedProblem(path string) string {
	raw, err := disk.Read(path, MaxSize)
	if err != nil {
		return ""
	}
	data := decode(raw)
	if !bytes.Contains(data, []byte(problemKey)) {
		return ""
	}
	if id := problemInPiece(problemEntry(data)); id != "" {
		return id
	}
	if root, err := parseDocument(path, raw); err == nil {
		return problemIn(root)
	}
	// A mistake such as an open quote hides the entries after it, but not their lines.
	for line := range bytes.Lines(data) {
		if startsWithProblemKey(line) {
			return problemInPiece(line)
		}
	}
	return ""
}

// topEntry matches a line with a key and a plain value.
var topEntry = text.Pattern(`^\{?["']?(\w[\w -]*)["']?: *["']?([^\s"',#]+)`)

// StrayValues lists the values that a short case file has under keys of its own making, such as a misspelt problem.
func StrayValues(path string) []string {
	const longestSearched = 64 * limit.KB
	raw, _ := disk.Read(path, longestSearched) // one that cannot be read has none
	var values []string
	for line := range bytes.Lines(decode(raw)) {
		if isBlank(line[0]) { // as nearly all are, and this is quicker than the pattern
			continue
		}
		entry := topEntry().FindSubmatch(line)
		if entry != nil && !slices.Contains([]string{"version", problemKey, "cases"}, string(entry[1])) {
			values = append(values, string(entry[2]))
		}
	}
	return values
}

func startsWithProblemKey(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(data, `"'`), []byte(problemKey))
}

// problemEntry cuts the problem's entry out of a file, as YAML that stands by itself, or returns nil.
func problemEntry(data []byte) []byte {
	var found *entry
	for e := range outline(data) {
		switch {
		case e.depth > MaxDepth:
			return nil
		case e.depth > 1:
		case found != nil && found.inFlow:
			return slices.Concat([]byte("{"), data[found.offset:e.offset], []byte("}"))
		case found != nil:
			return data[found.offset:e.offset]
		case e.isKey && startsWithProblemKey(data[e.offset:]):
			found = new(e)
		}
	}
	switch {
	case found == nil:
		return nil
	case found.inFlow: // the last entry brings the closing brace
		return slices.Concat([]byte("{"), data[found.offset:])
	}
	return data[found.offset:]
}

func problemInPiece(piece []byte) string {
	root, err := parseDocument("", piece)
	if err != nil {
		return ""
	}
	return problemIn(root)
}

func problemIn(root node) string {
	value := root.valueOf(problemKey)
	if value == nil || value.Kind != yaml.ScalarNode {
		return ""
	}
	id := value.Value
	if value.Tag == "!!binary" && value.Decode(&id) != nil { // as a file name that is not UTF-8 is saved
		return ""
	}
	return id
}
