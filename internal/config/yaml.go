// Package config reads and writes the judge's YAML files. It is the only user
// of the YAML library, and takes every scalar as the text that was typed.
package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

// Limits on one YAML file. Nodes and bytes count what aliases expand to.
const (
	MaxSize     = 32 * limit.MB
	MaxDepth    = 32
	MaxNodes    = 2_000_000
	maxExpanded = 256 * limit.MB
	// maxEntries bounds the items of all lists together, and the keys of one
	// mapping. It leaves room for a few other lists beside the most cases.
	maxEntries = MaxCases + 1000
)

// formatVersion is the newest version of our files that this judge reads.
const formatVersion = 1

// IsYAML reports whether a file is named as YAML.
func IsYAML(path string) bool {
	ext := strings.ToLower(filepath.Ext(path))
	return ext == ".yaml" || ext == ".yml"
}

// document is the file that some nodes come from.
type document struct {
	path  string // as shown in messages
	dir   string // what relative paths start from
	lines []string

	hasUnreadable bool
	isGuessed     bool // it fits CP949, as other encodings do by chance
}

// line returns a line by its number, counted from 1, or "" if there is none.
func (d *document) line(number int) string {
	if number < 1 || number > len(d.lines) {
		return ""
	}
	return d.lines[number-1]
}

// errorAt words a mistake on a line.
func (d *document) errorAt(line int, cause, advice string) error {
	return hint.Add(fmt.Errorf("%s:%d: %s", d.path, line, cause), advice)
}

func readDocument(path string) (node, error) {
	raw, err := disk.Read(path, MaxSize)
	if err != nil {
		return node{}, err
	}
	return parseDocument(path, raw)
}

// parseDocument returns the root of a file, which is an empty mapping if the file holds nothing.
func parseDocument(path string, raw []byte) (node, error) {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return node{}, err
	}
	data := decode(raw)
	doc := &document{path: disk.Short(path), dir: dir, isGuessed: text.Readings(raw) != nil}
	if !utf8.Valid(data) {
		data = bytes.ToValidUTF8(data, []byte(unreadable))
		doc.hasUnreadable = !bytes.HasPrefix(raw, []byte(text.BOM)) // the first release loads such a file
	}
	if err := doc.checkOutline(data); err != nil {
		return node{}, err
	}
	doc.lines = strings.Split(string(data), "\n")
	root, err := doc.parse(data)
	if err != nil {
		return node{}, err
	}
	size := expansion{doc: doc}
	return root, size.add(root.Node, 0)
}

// decode gives a file's text in UTF-8 with LF. YAML ends a line at a lone CR too.
func decode(raw []byte) []byte {
	return bytes.ReplaceAll(text.Decode(raw), []byte("\r"), []byte("\n"))
}

// unreadable stands for bytes in an encoding that we do not know. They are harmless in a comment or a title.
const unreadable = string(utf8.RuneError)

// checkOutline refuses text with too many values before the YAML library, which
// takes hundreds of bytes for each, is given any of it.
func (d *document) checkOutline(data []byte) error {
	if len(data) < maxEntries {
		return nil
	}
	var items, keys int
	for e := range outline(data) {
		if e.isKey {
			keys++
		} else {
			items++
		}
		switch {
		case items > maxEntries || e.number > maxEntries:
			cause := fmt.Sprintf("more than %s cases or other entries in one file", text.Number(MaxCases))
			return d.errorAt(lineAt(data, e.offset), cause, "split the file")
		case items+2*keys > MaxNodes:
			return d.tooManyValues(lineAt(data, e.offset))
		case e.depth > MaxDepth+1:
			return d.tooDeep(lineAt(data, e.offset))
		}
	}
	return nil
}

func lineAt(data []byte, offset int) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }

var newerVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[ \t]*(?:#.*)?\r?\n)*%YAML 1\.2`) })

// parse allows empty documents around the one that counts, as a last --- line makes.
func (d *document) parse(data []byte) (node, error) {
	var root *yaml.Node
	if opening := newerVersion().Find(data); opening != nil { // the library refuses that, but reads all that we need of it
		data = slices.Concat(opening[:len(opening)-1], []byte("1"), data[len(opening):])
	}
	decoder := yaml.NewDecoder(bytes.NewReader(asYAML(data)))
	for {
		var next yaml.Node
		err := decoder.Decode(&next)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return node{}, d.syntaxError(err)
		}
		content := node{Node: next.Content[0], doc: d}
		if content.isEmpty() {
			continue
		}
		if root != nil {
			return node{}, content.mistake("a second document starts here", "remove the --- line above it, and keep everything in one document")
		}
		root = content.Node
	}
	if root == nil {
		root = &yaml.Node{Kind: yaml.MappingNode, Line: 1}
	}
	return node{Node: root, doc: d}, nil
}

// expansion measures a document as if every alias were written out.
type expansion struct {
	doc   *document
	nodes int
	bytes limit.Bytes
}

func (e *expansion) add(n *yaml.Node, depth int) error {
	e.nodes++
	e.bytes += limit.Bytes(len(n.Value))
	switch {
	case depth > MaxDepth:
		return e.doc.tooDeep(n.Line)
	case e.nodes > MaxNodes || e.bytes > maxExpanded:
		return e.doc.tooManyValues(n.Line)
	case n.Kind == yaml.AliasNode:
		return e.add(n.Alias, depth+1)
	}
	for _, child := range n.Content {
		if err := e.add(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (d *document) tooDeep(line int) error {
	return d.errorAt(line, fmt.Sprintf("nested more than %d deep", MaxDepth), "flatten it; an alias may not contain itself")
}

func (d *document) tooManyValues(line int) error {
	cause := fmt.Sprintf("the file expands past the limit of %s values or %v", text.Number(MaxNodes), maxExpanded)
	return d.errorAt(line, cause, "split the file, or use fewer aliases")
}

// specialInJSON matches an escape, with a surrogate pair as one, or a character that only YAML takes for a line's end.
var specialInJSON = text.Pattern(`(?i)\\ud[89ab]..\\ud[c-f]..|\\.|[\x{85}\x{2028}\x{2029}]`)

// asYAML rewrites what the YAML library would refuse or misread in a JSON document. It leaves any other document alone.
func asYAML(data []byte) []byte {
	signs := []string{`\ud`, `\uD`, `\/`, "\u0085", "\u2028", "\u2029"}
	mayDiffer := slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(data, []byte(sign)) })
	if !mayDiffer || !json.Valid(data) {
		return data
	}
	return specialInJSON().ReplaceAllFunc(data, func(found []byte) []byte {
		isShared := len(found) == 2 && found[0] == '\\' && found[1] != '/'
		var character string
		if isShared || json.Unmarshal(fmt.Appendf(nil, `"%s"`, found), &character) != nil {
			return found
		}
		return fmt.Appendf(nil, `\U%08X`, []rune(character)[0])
	})
}
