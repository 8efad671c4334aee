package config

import (
	"fmt"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"
)

// lostRow describes a comment after a text that may be meant as a row of a grid, or returns "".
// It is no error, since it may as well be a ruler.
func (n node) lostRow() string {
	const warning = "line %d of %s has a comment that is no part of %s; if it is meant to be, %s"
	file := filepath.Base(n.doc.path)
	if n.Style == 0 && n.LineComment != "" && strings.Trim(n.Value+n.LineComment, "#. ") == "" {
		return fmt.Sprintf(warning, n.Line, file, n.name(), "put the text in quotes")
	}
	if line := n.rowAfterBlock(); line != 0 {
		return fmt.Sprintf(warning, line, file, n.name(), "indent it as deep as the lines above, and deeper than the key")
	}
	return ""
}

// rowAfterBlock is the number of the line after a block if that looks like a row that is indented too little, or else 0.
func (n node) rowAfterBlock() int {
	if n.Style&yaml.LiteralStyle == 0 {
		return 0
	}
	block := strings.TrimRight(n.Value, "\n")
	next := n.Line + 1
	if block != "" {
		next += strings.Count(block, "\n") + 1
	}
	line := n.doc.line(next)
	row := strings.TrimSpace(line)
	if !strings.HasPrefix(row, "#") || !looksLikeRow(row) {
		return 0
	}
	keyLine := n.doc.line(n.Line)
	depth := len(indentOf(line)) - (len(keyLine) - len(strings.TrimLeft(keyLine, " -")))
	mayBeRuler := block != "" && !strings.Contains(block, "#")
	if depth < 0 || depth == 0 && mayBeRuler {
		return 0
	}
	return next
}

// looksLikeRow tells ". # .", "#S.#" and the numbered answer "#1 5" from a comment in words.
func looksLikeRow(s string) bool {
	if first, _, _ := strings.Cut(s, " "); len(first) > 1 && strings.TrimRight(first, "0123456789") == "#" {
		return true
	}
	walls := strings.Count(s, "#") + strings.Count(s, ".")
	return strings.Trim(s, "#. ") == "" || 2*walls > len(s) && !strings.Contains(s, " ")
}
