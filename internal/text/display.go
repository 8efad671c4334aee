package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Safe spells out whatever a terminal would obey or hide: control and format
// characters, and bytes that are not UTF-8. Newlines and tabs stay.
func Safe(s string) string {
	var b strings.Builder
	for i, r := range s {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(s[i:], "\ufffd"):
			fmt.Fprintf(&b, `\x%02x`, s[i])
		case r == '\n' || r == '\t' || unicode.IsGraphic(r):
			b.WriteRune(r)
		default:
			b.WriteString(escape(r))
		}
	}
	return b.String()
}

func escape(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") }

// Visible is Safe with white space shown too, and characters that only look like one, for pointing at a difference.
func Visible(s string) string {
	var b strings.Builder
	for _, r := range Safe(spellOutParts(s)) {
		switch {
		case r == ' ':
			b.WriteRune('·')
		case r == '\t':
			b.WriteRune('→')
		case r == '\n':
			b.WriteRune('↵')
		case unicode.IsSpace(r):
			b.WriteString(escape(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// spellOutParts escapes each character that is written in parts, as a decomposed Hangul syllable is.
func spellOutParts(s string) string {
	var b strings.Builder
	for s != "" {
		end := norm.NFC.NextBoundaryInString(s, true)
		character := s[:end]
		if !norm.NFC.IsNormalString(character) {
			character = strings.Trim(strconv.QuoteToASCII(character), `"`)
		}
		b.WriteString(character)
		s = s[end:]
	}
	return b.String()
}

func runeWidth(r rune) int {
	// Combining marks, and the vowels and finals of decomposed Hangul, take no column.
	const firstVowel, lastFinal = 0x1160, 0x11ff
	if unicode.In(r, unicode.Mn, unicode.Me) || r >= firstVowel && r <= lastFinal {
		return 0
	}
	switch width.LookupRune(r).Kind() {
	case width.EastAsianWide, width.EastAsianFullwidth:
		return 2
	}
	return 1
}

// Width is the number of terminal columns that s takes.
func Width(s string) int {
	columns := 0
	for _, r := range s {
		columns += runeWidth(r)
	}
	return columns
}

// OneLine puts a single space between the words of s.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// Pad fills s with spaces on the right to the given width.
func Pad(s string, columns int) string { return s + strings.Repeat(" ", max(0, columns-Width(s))) }

// Number writes n with commas.
func Number[T ~int | ~int64](n T) string {
	s := strconv.FormatInt(int64(n), 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count writes n and a noun that forms its plural with an s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// ShellJoin writes a command so that a POSIX shell reads the same words back.
func ShellJoin(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellQuote(word)
	}
	return strings.Join(quoted, " ")
}

func shellQuote(word string) string {
	if word != "" && !strings.ContainsFunc(word, needsQuotes) {
		return word
	}
	if Safe(word) != word { // what is shown of it has to name the same file
		return "$'" + escapeBytes(word) + "'"
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// escapeBytes spells out every byte but plain ASCII, as a shell reads it between $' and '.
func escapeBytes(word string) string {
	var b strings.Builder
	for _, c := range []byte(word) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			fmt.Fprintf(&b, `\x%02x`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:+,@=", r)
}
