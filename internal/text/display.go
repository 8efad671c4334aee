package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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

// Visible is Safe with white space shown too, for pointing at a difference.
func Visible(s string) string {
	var b strings.Builder
	for _, r := range Safe(s) {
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

func runeWidth(r rune) int {
	// Combining marks, and the vowels and finals of decomposed Hangul, take no column.
	if unicode.In(r, unicode.Mn, unicode.Me) || r >= 0x1160 && r <= 0x11ff {
		return 0
	}
	if k := width.LookupRune(r).Kind(); k == width.EastAsianWide || k == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Width is the number of terminal columns that s takes.
func Width(s string) (n int) {
	for _, r := range s {
		n += runeWidth(r)
	}
	return n
}

// Pad fills s with spaces on the right to the given width.
func Pad(s string, columns int) string { return s + strings.Repeat(" ", max(0, columns-Width(s))) }

// Cut shortens s to the given width, between characters, marking the cut.
func Cut(s string, columns int) string {
	used, fits := 0, 0
	for i, r := range s {
		if used < columns {
			fits = i
		}
		if used += runeWidth(r); used > columns {
			return s[:fits] + "…"
		}
	}
	return s
}

// CutLeft is Cut that keeps the end of s.
func CutLeft(s string, columns int) string {
	over := Width(s) - columns
	if over <= 0 {
		return s
	}
	for i, r := range s {
		if over < 0 && runeWidth(r) > 0 {
			return "…" + s[i:]
		}
		over -= runeWidth(r)
	}
	return "…"
}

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
	for i, w := range words {
		quoted[i] = w
		special := func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:+,@=", r)
		}
		if w == "" || strings.ContainsFunc(w, special) {
			quoted[i] = "'" + strings.ReplaceAll(w, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
