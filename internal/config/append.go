package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
)

// AppendCases adds cases to the end of a case file, and only if all of it then
// reads back. The old bytes stay as they are, but for the brackets of an empty
// list, and the new ones follow their encoding and line ends. The caller holds
// the folder's lock. comment heads a new file.
func AppendCases(file, comment, id string, cases []problem.Case) error {
	old, err := disk.Read(file, MaxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	root, before, err := parseCases(file, old)
	if err != nil {
		return err
	}
	saved := encodingOf(old)
	w := &caseWriter{dir: filepath.Dir(file), dataDir: id + ".files", room: int(MaxSize/2) - len(old), asciiOnly: !saved.isUTF8}
	oldText := decode(old)
	if len(oldText) == 0 {
		fmt.Fprintf(w, "# %s\nversion: %d\nproblem: %s\n", comment, formatVersion, w.quote(id))
	} else if !bytes.HasSuffix(oldText, []byte("\n")) {
		w.WriteString("\n")
	}
	old = openList(root, w, old, saved)
	for _, c := range cases {
		if err := w.writeCase(c); err != nil {
			return err
		}
	}

	content := slices.Concat(old, saved.encode(w.String()))
	_, after, err := parseCases(file, content)
	if err != nil || len(after) != len(before)+len(cases) || len(content) > int(MaxSize) {
		return hint.Add(fmt.Errorf("%s: cannot add to this file, so it was left as it is", disk.Short(file)),
			"make cases its last key, with each case starting with -, or move the file away")
	}
	lastLineIsBlank := bytes.HasSuffix(bytes.TrimRight(oldText, " "), []byte("\n")) // any other last line is only ended
	if last := len(before) - 1; last >= 0 && lastLineIsBlank && textSize(before[last]) != textSize(after[last]) {
		return hint.Add(fmt.Errorf("%s: adding to this file would change its last case, so it was left as it is", disk.Short(file)),
			"delete the spaces at the file's end")
	}
	return disk.Replace(file, bytes.NewReader(content))
}

// textSize grows if a block at the end of a file takes in the line end that follows it.
func textSize(c problem.Case) int64 {
	if c.Answer == nil {
		return c.Input.Size()
	}
	return c.Input.Size() + c.Answer.Size()
}

func parseCases(file string, content []byte) (root node, cases []problem.Case, err error) {
	root, err = parseDocument(file, content)
	if err != nil {
		return node{}, nil, err
	}
	parsed, err := readCaseFile(root)
	if err != nil {
		return node{}, nil, err
	}
	return root, parsed.Cases, nil
}

// openList readies w to go on with the file's list of cases, and returns the old bytes to keep.
func openList(root node, w *caseWriter, old []byte, saved fileEncoding) []byte {
	keyIndent := ""
	if len(root.Content) > 0 {
		keyIndent = indentOf(root.doc.line(root.Content[0].Line))
	}
	w.indent = keyIndent + "  "
	list := root.valueOf("cases")
	switch {
	case list == nil:
		w.WriteString(keyIndent + "cases:\n")
	case list.Kind != yaml.SequenceNode:
	case len(list.Content) == 0:
		return withoutBrackets(*list, old, saved)
	default:
		w.indent = dashIndent(*list)
	}
	return old
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " "))] }

// dashIndent is the indentation of a list's first dash. An anchor may stand on a line above that.
func dashIndent(list node) string {
	for _, line := range list.doc.lines[min(list.Line, len(list.doc.lines))-1:] {
		if strings.HasPrefix(strings.TrimLeft(line, " "), "-") {
			return indentOf(line)
		}
	}
	return ""
}

// withoutBrackets takes the [] of an empty list out of a file's bytes.
func withoutBrackets(list node, old []byte, saved fileEncoding) []byte {
	earlierLines := list.doc.lines[:min(list.Line, len(list.doc.lines))-1]
	earlierBrackets := strings.Count(strings.Join(earlierLines, ""), "[")
	opening := saved.encode("[")
	pieces := bytes.SplitN(old, opening, earlierBrackets+2)
	last := len(pieces) - 1
	inside, rest, _ := bytes.Cut(pieces[last], saved.encode("]"))
	if bytes.Contains(inside, saved.encode("#")) { // the comment would be lost, so the file is refused
		return old
	}
	return append(bytes.Join(pieces[:last], opening), rest...)
}
