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
	if declared := declaredCharset().FindSubmatch(raw); declared != nil && !utf8.Valid(raw) {
		raw = decodeAs(string(declared[1]), raw)
	}
	return strings.ToValidUTF8(string(text.Decode(raw)), "\uFFFD")
}

// decodeAs leaves the bytes as they are for an unknown charset, and for a form of Unicode, which they are not.
func decodeAs(charset string, raw []byte) []byte {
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
