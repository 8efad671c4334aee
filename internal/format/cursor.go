package format

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/text"
)

// cursor reads the words and signs of a description. There is no separate
// lexer, because what follows "chars in" is not made of ordinary tokens.
type cursor struct {
	source string
	pos    int
}

// fail abandons parsing; Parse recovers the error.
func (c *cursor) fail(at int, hint, cause string, args ...any) {
	panic(errorAt(c.source, at, hint, cause, args...))
}

// expected fails at the next token.
func (c *cursor) expected(what, hint string) {
	at, found := c.here(), "the end of the line"
	if word := c.peekWord(); word != "" {
		found = strconv.Quote(text.Cut(word, 20))
	} else if r, _ := utf8.DecodeRuneInString(c.source[at:]); at < len(c.source) && r != '\n' {
		found = strconv.Quote(string(r))
	}
	c.fail(at, hint, "expected %s, found %s", what, found)
}

// skipSpace passes spaces and returns the position after them.
func (c *cursor) skipSpace() int {
	for c.pos < len(c.source) && strings.IndexByte(" \t\r", c.source[c.pos]) >= 0 {
		c.pos++
	}
	return c.pos
}

// here passes spaces and a comment, and returns the position of the next token.
func (c *cursor) here() int {
	if c.skipSpace(); strings.HasPrefix(c.source[c.pos:], "#") {
		comment, _, _ := strings.Cut(c.source[c.pos:], "\n")
		c.pos += len(comment)
	}
	return c.pos
}

func (c *cursor) rest() string { return c.source[c.here():] }

func (c *cursor) since(at int) string { return strings.TrimSpace(c.source[at:c.pos]) }

func (c *cursor) peek(sign string) bool { return strings.HasPrefix(c.rest(), sign) }

func (c *cursor) sign(sign string) bool {
	ok := c.peek(sign)
	if ok {
		c.pos += len(sign)
	}
	return ok
}

func (c *cursor) needSign(sign, hint string) {
	if !c.sign(sign) {
		c.expected(strconv.Quote(sign), hint)
	}
}

func (c *cursor) peekWord() string {
	rest := c.rest()
	for i, r := range rest {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r)) {
			return rest[:i]
		}
	}
	return rest
}

// word takes the next word if it is one of the given.
func (c *cursor) word(words ...string) bool {
	next := c.peekWord()
	for _, w := range words {
		if w == next {
			c.pos += len(w)
			return true
		}
	}
	return false
}

// phrase takes all of the words, in order, or none.
func (c *cursor) phrase(words ...string) bool {
	start := c.pos
	for _, w := range words {
		if !c.word(w) {
			c.pos = start
			return false
		}
	}
	return true
}

func (c *cursor) needWord(word, hint string) {
	if !c.word(word) {
		c.expected(strconv.Quote(word), hint)
	}
}

// quoted takes text in single or double quotes. It has no escapes.
func (c *cursor) quoted() (string, bool) {
	if !c.peek(`"`) && !c.peek("'") {
		return "", false
	}
	line, _, _ := strings.Cut(c.source[c.pos+1:], "\n")
	s, _, closed := strings.Cut(line, c.source[c.pos:c.pos+1])
	if !closed || s == "" {
		c.fail(c.pos, `write some text between two quotes, as in ".#"`, "this quote is empty or never closed")
	}
	c.pos += len(s) + 2
	return s, true
}

// literal takes quoted text, or bare text up to a space or a separator.
func (c *cursor) literal(what, hint string) string {
	start := c.skipSpace()
	if !strings.HasPrefix(c.source[start:], "#") {
		if s, ok := c.quoted(); ok {
			return s
		}
	}
	for ; c.pos < len(c.source) && strings.IndexByte(" \t\r\n,;|}", c.source[c.pos]) < 0; c.pos++ {
		if c.source[c.pos] == ')' && !strings.Contains(c.source[start:c.pos], "(") {
			break
		}
	}
	if c.pos == start {
		c.expected(what, hint)
	}
	return c.source[start:c.pos]
}

func (c *cursor) atEnd() bool { return c.here() == len(c.source) }

// skipBlank passes separators and empty lines.
func (c *cursor) skipBlank() {
	for c.sign("\n") || c.sign(";") {
	}
}

// indent is the depth of the line that holds the next token.
func (c *cursor) indent() int {
	line := c.source[strings.LastIndexByte(c.source[:c.here()], '\n')+1:]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}
