package statement

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/judge/judge/internal/text"
)

var declaredCharset = pattern(`(?i)<meta[^>]+charset *= *["']?([\w-]+)`)

// decodePage follows the charset that a page declares, unless the page is in UTF-8, as one that was saved again may be.
func decodePage(raw []byte) string {
	if !utf8.Valid(raw) {
		raw = decodeAsDeclared(raw)
	}
	return strings.ToValidUTF8(string(text.Decode(raw)), "\uFFFD")
}

// decodeAsDeclared leaves the bytes as they are with no known charset, and for a form of Unicode, which they are not.
func decodeAsDeclared(raw []byte) []byte {
	declared := declaredCharset().FindSubmatch(raw)
	if declared == nil {
		return raw
	}
	charset := string(declared[1])
	known, err := htmlindex.Get(charset)
	if err != nil || strings.HasPrefix(strings.ToLower(charset), "utf") {
		return raw
	}
	decoded, err := known.NewDecoder().Bytes(raw)
	if err != nil {
		return raw
	}
	return decoded
}
