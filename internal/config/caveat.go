package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// caveat says how an input or an output may have been meant otherwise than it was read, or is "". It is shown if the case fails.
func (n node) caveat() string {
	if lost := n.lostRow(); lost != "" {
		return lost
	}
	place := fmt.Sprintf("%s on line %d of %s", n.name(), n.Line, filepath.Base(n.doc.path))
	switch {
	case n.Value == "" && n.endsLineWith("|", ">"):
		return place + " is empty; if its sign is meant as its text, put that in quotes"
	case n.name() == "input" && n.losesBlankLine():
		return place + " does not get the empty line after it; to keep that, write |+ in place of |"
	case n.Anchor != "" && n.Style == 0:
		return place + " does not include &" + n.Anchor + ", which YAML takes for a name; if it is meant as text, put the text in quotes"
	case n.doc.isGuessed && utf8.RuneCountInString(n.Value) != len(n.Value):
		return place + " was read as CP949; if it is in another encoding, save the file as UTF-8"
	}
	return ""
}

// endsLineWith reports whether a value is a block that starts with one of the signs and nothing else.
func (n node) endsLineWith(signs ...string) bool {
	words := strings.Fields(n.doc.line(n.Line))
	return n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 && len(words) > 0 && slices.Contains(signs, words[len(words)-1])
}

// losesBlankLine leaves out an empty line before the next case, which only sets that apart.
func (n node) losesBlankLine() bool {
	after := n.Line + strings.Count(n.Value, "\n") + 1
	isBlank := strings.TrimSpace(n.doc.line(after)) == ""
	return n.endsLineWith("|") && isBlank && strings.HasPrefix(strings.TrimSpace(n.doc.line(after+1)), "output")
}
