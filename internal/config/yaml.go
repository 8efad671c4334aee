// Package config reads and writes the judge's YAML files. It is the only user
// of the YAML library, and takes every scalar as the text that was typed.
package config

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

// Limits on one YAML file. Nodes and bytes count what aliases expand to.
const (
	MaxSize     = 32 * limit.MB
	MaxDepth    = 32
	MaxNodes    = 2_000_000
	maxExpanded = 256 * limit.MB
)

// IsYAML reports whether a file is named as YAML.
func IsYAML(path string) bool {
	ext := strings.ToLower(filepath.Ext(path))
	return ext == ".yaml" || ext == ".yml"
}

// IsFound reports whether a case file is one that the judge saves found cases in.
func IsFound(path string) bool { return strings.HasSuffix(disk.Stem(path), ".found") }

// formatVersion is the newest version of our files that this judge reads.
const formatVersion = 1

type document struct {
	path  string // as shown in messages
	dir   string // what relative paths start from
	lines []string
}

// node is a value, with the key that it stands under.
type node struct {
	*yaml.Node
	doc *document
	key *yaml.Node
}

func readDocument(path string) (node, error) {
	raw, err := disk.Read(path, MaxSize)
	if err != nil {
		return node{}, err
	}
	return parseDocument(path, raw)
}

func parseDocument(path string, raw []byte) (node, error) {
	data := bytes.ReplaceAll(text.Decode(raw), []byte("\r"), []byte("\n")) // YAML ends a line there too
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return node{}, err
	}
	doc := &document{path: disk.Short(path), dir: dir, lines: strings.Split(string(data), "\n")}
	root := node{Node: &yaml.Node{Kind: yaml.MappingNode, Line: 1}, doc: doc}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for found := false; ; {
		var next yaml.Node
		if err := decoder.Decode(&next); err == io.EOF {
			break
		} else if err != nil {
			return root, doc.syntaxError(err)
		}
		n := node{Node: next.Content[0], doc: doc}
		if n.isEmpty() {
			continue
		}
		if found {
			return root, n.errorf("remove the --- line above it, and keep everything in one document", "a second document starts here")
		}
		root, found = n, true
	}
	budget := struct{ nodes, bytes int }{MaxNodes, int(maxExpanded)}
	var walk func(n *yaml.Node, depth int) error
	walk = func(n *yaml.Node, depth int) error {
		budget.nodes, budget.bytes = budget.nodes-1, budget.bytes-len(n.Value)
		switch at := (node{Node: n, doc: doc}); {
		case depth > MaxDepth:
			return at.errorf("flatten it; an alias may not contain itself", "nested more than %d deep", MaxDepth)
		case budget.nodes < 0 || budget.bytes < 0:
			return at.errorf("split the file, or use fewer aliases", "the file expands past the limit of %s values or %v", text.Number(MaxNodes), maxExpanded)
		case n.Kind == yaml.AliasNode:
			return walk(n.Alias, depth+1)
		}
		for _, child := range n.Content {
			if err := walk(child, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return root, walk(root.Node, 0)
}

func (d *document) syntaxError(err error) error {
	line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if m := regexp.MustCompile(`^line (\d+): (.*)`).FindStringSubmatch(cause); m != nil {
		line, _ = strconv.Atoi(m[1])
		cause = m[2]
	} else if m := regexp.MustCompile(`^unknown anchor '(.*)'`).FindStringSubmatch(cause); m != nil {
		line = 1 + max(0, slices.IndexFunc(d.lines, func(l string) bool { return strings.Contains(l, "*"+m[1]) }))
	}
	hint := "check the indentation here and just below; write text of several lines after |, and quote text that holds : # * [ or {"
	for i := max(0, line-2); i < min(line+2, len(d.lines)); i++ {
		if strings.HasPrefix(strings.TrimLeft(d.lines[i], " "), "\t") {
			line, cause, hint = i+1, "a tab is used for indentation", "indent with spaces"
			break
		}
		if strings.Contains(d.lines[i], "\u00a0") {
			line, cause, hint = i+1, "this line holds a no-break space, as text copied from a web page does", "retype its spaces"
			break
		}
	}
	return fmt.Errorf("%s:%d: %s\nhint: %s", d.path, line, cause, hint)
}

func (n node) place() string { return fmt.Sprintf("%s:%d", n.doc.path, n.Line) }

func (n node) errorf(hint, cause string, args ...any) error {
	return fmt.Errorf("%s: %s\nhint: %s", n.place(), fmt.Sprintf(cause, args...), hint)
}

// wrap puts the node's place before an error that has its own hint.
func (n node) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %s: %w", n.place(), n.name(), err)
}

func (n node) name() string {
	if n.key == nil {
		return "the file"
	}
	return n.key.Value
}

func (n node) isEmpty() bool { return n.Kind == yaml.ScalarNode && n.Value == "" && n.Style == 0 }

func (n node) child(key, value *yaml.Node) node {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	return node{value, n.doc, key}
}

// entries visits a mapping. An empty value counts as an empty mapping.
func (n node) entries(visit func(key string, value node) error) error {
	if n.Kind != yaml.MappingNode && !n.isEmpty() {
		return n.errorf("write it as key: value, with a space after the colon", "%s must hold keys with values", n.name())
	}
	seen := map[string]int{}
	for i := 0; i < len(n.Content); i += 2 {
		key := n.Content[i]
		if line, twice := seen[key.Value]; twice {
			return n.child(nil, key).errorf("remove one; in a list, each item starts with -", "%q was already given on line %d", key.Value, line)
		}
		seen[key.Value] = key.Line
		if err := visit(key.Value, n.child(key, n.Content[i+1])); err != nil {
			return err
		}
	}
	return nil
}

// fields maps each key that a mapping may have to its reader.
type fields map[string]func(node) error

func (n node) read(known fields) error {
	return n.entries(func(key string, value node) error {
		if read := known[key]; read != nil {
			return read(value)
		}
		return n.child(nil, value.key).errorf(text.Suggest(key, slices.Sorted(maps.Keys(known))), "unknown key %q", text.Cut(key, 40))
	})
}

// items visits a list. Where single is true, a lone scalar is a list of one.
func (n node) items(single bool, visit func(node) error) error {
	switch {
	case n.isEmpty():
		return nil
	case n.Kind == yaml.ScalarNode && single:
		return visit(n)
	case n.Kind != yaml.SequenceNode:
		return n.errorf("start each item with - on a line of its own", "%s must be a list", n.name())
	}
	for _, item := range n.Content {
		if err := visit(n.child(n.key, item)); err != nil {
			return err
		}
	}
	return nil
}

// ReadForeign decodes another tool's YAML file, within our limits, ignoring keys that target lacks.
func ReadForeign(path string, target any) error {
	root, err := readDocument(path)
	if err != nil {
		return err
	}
	if err := root.Decode(target); err != nil {
		line := "1"
		if m := regexp.MustCompile(`line (\d+)`).FindStringSubmatch(err.Error()); m != nil {
			line = m[1]
		}
		return fmt.Errorf("%s:%s: this value is not of the kind that its key takes\nhint: check it against the format of the package", root.doc.path, line)
	}
	return nil
}
