// Package config reads and writes the judge's YAML files. It is the only user
// of the YAML library, and takes every scalar as the text that was typed.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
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

// scalar is the text of a value.
func (n node) scalar() (string, error) {
	const quote = "put the text in quotes, or on the next lines after |"
	switch {
	case n.Kind != yaml.ScalarNode:
		return "", n.errorf(quote, "%s must be text, but reads as a list or as keys", n.name())
	case n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str":
		return "", n.errorf(quote, "%s starts with !, which YAML reads as a tag", n.name())
	case n.isEmpty() && strings.Contains(n.doc.line(n.Line), "#"):
		return "", n.errorf(quote, "%s is empty, because # starts a comment", n.name())
	case n.isEmpty():
		return "", n.errorf(`give it a value, or "" if it is meant to be empty; text that starts with # needs quotes or |`, "%s is empty", n.name())
	}
	return n.Value, nil
}

func (d *document) line(number int) string {
	if number < 1 || number > len(d.lines) {
		return ""
	}
	return d.lines[number-1]
}

// verbatim is scalar for text whose every character and line break matters.
func (n node) verbatim() (string, error) {
	s, err := n.scalar()
	if err != nil {
		return "", err
	}
	const block = "put | after the key, and the lines below it, indented"
	line := n.doc.line(n.Line)
	oneLine := !strings.Contains(strings.TrimRight(s, "\n"), "\n")
	switch {
	case n.Style&yaml.LiteralStyle != 0:
	case n.Style&yaml.FoldedStyle != 0:
		if first, _, _ := strings.Cut(s, "\n"); !oneLine || strings.TrimSpace(n.doc.line(n.Line+1)) != strings.TrimSpace(first) {
			return "", n.errorf(block, "> joins the lines of %s into one", n.name())
		}
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		// Programs wrap long quoted text, and spell its line breaks out; people do neither.
		if closed := strings.Count(line, `"`) >= 2 || strings.Count(line, "'") >= 2; !closed && !strings.Contains(s, "\n") && !strings.HasSuffix(line, `\`) {
			return "", n.errorf(block, "the lines of %s are joined into one", n.name())
		}
	case !strings.Contains(line, s):
		return "", n.errorf(block, "the lines of %s are joined into one", n.name())
	case len(n.LineComment) > 1 && n.LineComment[1] != ' ' || n.LineComment == "#":
		return "", n.errorf("put the text in quotes; a comment needs a space after its #", "%s is cut short, because # starts a comment", n.name())
	case strings.Contains(line, ": ! "+s):
		return "", n.errorf("put the text in quotes", "%s starts with !, which YAML reads as a tag", n.name())
	}
	return s, nil
}

// into reads a scalar through a parser.
func into[T any](target *T, parse func(string) (T, error)) func(node) error {
	return func(n node) error {
		s, err := n.scalar()
		if err != nil {
			return err
		}
		*target, err = parse(s)
		return n.wrap(err)
	}
}

func asText(s string) (string, error) { return s, nil }

func asBool(s string) (bool, error) {
	if s != "true" && s != "false" {
		return false, fmt.Errorf("%q is not true or false\nhint: write one of those", s)
	}
	return s == "true", nil
}

func asWhole(s string) (uint64, error) {
	n, err := strconv.ParseUint(s, 10, 64)
	if err != nil {
		err = fmt.Errorf("%q is not a whole number\nhint: write it in plain digits, as in 7", s)
	}
	return n, err
}

func asFactor(s string) (float64, error) {
	f, err := strconv.ParseFloat(s, 64)
	if err != nil || !(f >= 0.001 && f <= 1000) {
		return 0, fmt.Errorf("%q is not a factor\nhint: give a number from 0.001 to 1000, as in 1.5", s)
	}
	return f, nil
}

// asPath resolves a path from the file's own folder, with ~ for the home folder.
func (d *document) asPath(s string) (string, error) {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(s)+"/", "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", errors.New("~ stands for the home folder, and none is set\nhint: write the full path")
		}
		return filepath.Join(home, rest), nil
	}
	if filepath.IsAbs(s) {
		return s, nil
	}
	return filepath.Join(d.dir, filepath.FromSlash(s)), nil
}

func readVersion(n node) error {
	var version uint64
	if err := into(&version, asWhole)(n); err != nil || version == formatVersion {
		return err
	}
	return n.errorf("update the judge, or write version: 1", "this judge reads version %d, and the file is version %d", formatVersion, version)
}

func readLimits(l *limit.Set) func(node) error {
	size := limit.Positive(limit.ParseBytes)
	return func(n node) error {
		return n.read(fields{"time": into(&l.Time, limit.Positive(limit.ParseTime)), "memory": into(&l.Memory, size), "output": into(&l.Output, size)})
	}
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
