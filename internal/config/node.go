package config

import (
	"fmt"
	"maps"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/text"
)

// node is a value, with the key that it stands under.
type node struct {
	*yaml.Node
	doc *document
	key *yaml.Node // nil for the root
}

// reader takes a value in, or says what is wrong with it.
type reader func(node) error

// fields maps each key that a mapping may have to its reader.
type fields map[string]reader

func (n node) place() string { return fmt.Sprintf("%s:%d", n.doc.path, n.Line) }

// name is what messages call the value.
func (n node) name() string {
	if n.key == nil {
		return "the file"
	}
	return n.key.Value
}

func (n node) mistake(cause, advice string) error { return n.doc.errorAt(n.Line, cause, advice) }

// keyMistake is mistake on the line of the value's key.
func (n node) keyMistake(cause, advice string) error { return n.doc.errorAt(n.key.Line, cause, advice) }

// wrap puts the node's place before an error that has its own hint.
func (n node) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %s: %w", n.place(), n.name(), err)
}

func (n node) isEmpty() bool { return n.Kind == yaml.ScalarNode && n.Value == "" && n.Style == 0 }

// isNull is isEmpty where a list or keys are wanted. Where text is, null is a word like any other.
func (n node) isNull() bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func (n node) child(key, value *yaml.Node) node {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	return node{Node: value, doc: n.doc, key: key}
}

// entries visits the values of a mapping, then those that << brings in under
// other keys. An empty value counts as an empty mapping.
func (n node) entries(visit reader) error {
	if n.Kind != yaml.MappingNode && !n.isNull() {
		return n.mistake(n.name()+" must hold keys with values", "write it as key: value, with a space after the colon")
	}
	lineOf := map[string]int{}
	var merged []node
	for pair := range slices.Chunk(n.Content, 2) {
		value := n.child(pair[0], pair[1])
		if line, twice := lineOf[value.name()]; twice {
			cause := fmt.Sprintf("%q was already given on line %d", value.name(), line)
			return value.keyMistake(cause, "remove one; in a list, each item starts with -")
		}
		lineOf[value.name()] = value.key.Line
		if value.key.Tag == "!!merge" && value.Kind != yaml.ScalarNode {
			merged = value.asList()
		} else if err := visit(value); err != nil {
			return err
		}
	}
	return visitMerged(merged, lineOf, visit)
}

// asList returns the items of a list, or any other value by itself.
func (n node) asList() []node {
	if n.Kind != yaml.SequenceNode {
		return []node{n}
	}
	var items []node
	for _, item := range n.Content {
		items = append(items, n.child(n.key, item))
	}
	return items
}

// visitMerged visits the values of some mappings whose keys are not yet in lineOf, so the first of each counts.
func visitMerged(mappings []node, lineOf map[string]int, visit reader) error {
	for _, mapping := range mappings {
		err := mapping.entries(func(value node) error {
			if _, given := lineOf[value.name()]; given {
				return nil
			}
			lineOf[value.name()] = value.key.Line
			return visit(value)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// valueOf returns what a mapping holds under a key, or nil. It leaves mistakes for read to report.
func (n node) valueOf(key string) *node {
	var found *node
	_ = n.entries(func(value node) error {
		if value.name() == key {
			found = &value
		}
		return nil
	})
	return found
}

// read passes each value of a mapping to the reader of its key.
func (n node) read(known fields) error {
	return n.entries(func(value node) error {
		read := known[value.name()]
		if read == nil {
			cause := fmt.Sprintf("unknown key %q", text.Cut(value.name(), 40))
			return value.keyMistake(cause, text.Suggest(value.name(), slices.Sorted(maps.Keys(known))))
		}
		return read(value)
	})
}

// items visits a list. An empty value counts as an empty list.
func (n node) items(visit reader) error {
	if n.Kind != yaml.SequenceNode && !n.isNull() {
		return n.mistake(n.name()+" must be a list", "start each item with - on a line of its own")
	}
	for _, item := range n.Content {
		if err := visit(n.child(n.key, item)); err != nil {
			return err
		}
	}
	return nil
}

// into reads a scalar through a parser.
func into[T any](target *T, parse func(string) (T, error)) reader {
	return func(n node) error {
		s, err := n.scalar()
		if err != nil {
			return err
		}
		*target, err = parse(s)
		return n.wrap(err)
	}
}

// intoList replaces a list by one of scalars. A lone scalar is a list of one.
func intoList[T any](list *[]T, parse func(string) (T, error)) reader {
	add := func(item node) error {
		var value T
		if err := into(&value, parse)(item); err != nil {
			return err
		}
		*list = append(*list, value)
		return nil
	}
	return func(n node) error {
		*list = nil
		if n.Kind == yaml.ScalarNode && !n.isEmpty() {
			return add(n)
		}
		return n.items(add)
	}
}
