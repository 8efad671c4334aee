// Package text reads text as people save it and makes untrusted text safe to show.
package text

import (
	"bufio"
	"bytes"
	"io"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BOM is the UTF-8 byte order mark.
const BOM = "\xef\xbb\xbf"

// detect returns the encoding of text that starts with head, or nil for text
// to take as it is: plain UTF-8, or bytes in no encoding that we know.
func detect(head []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(head, []byte(BOM)):
		return utf.UTF8BOM
	case bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")):
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	// Without a BOM, UTF-16 shows by the zero byte in each of two ASCII characters.
	case len(head) >= 4 && head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
		return unlessBinary(utf.UTF16(utf.LittleEndian, utf.IgnoreBOM), head)
	case len(head) >= 4 && head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
		return unlessBinary(utf.UTF16(utf.BigEndian, utf.IgnoreBOM), head)
	case utf8.Valid(head):
		return nil
	}
	if decoded, fits := fromCP949(head); fits && !isMostlyHanja(decoded) {
		return korean.EUCKR
	}
	return nil
}

// unlessBinary returns nil if an encoding makes control characters of the start of some data.
func unlessBinary(enc encoding.Encoding, head []byte) encoding.Encoding {
	const enough = 1024
	decoded, _ := enc.NewDecoder().Bytes(head[:min(len(head), enough)]) // It never fails, but marks bad bytes.
	if bytes.ContainsFunc(decoded, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
		return nil
	}
	return enc
}

func fromCP949(raw []byte) (decoded []byte, fits bool) {
	decoded, err := korean.EUCKR.NewDecoder().Bytes(raw) // It never fails, but marks bad bytes.
	return decoded, err == nil && !bytes.ContainsRune(decoded, utf8.RuneError)
}

// isMostlyHanja tells Cyrillic and Latin-1 that happen to fit CP949, where their small letters come out as Chinese characters.
func isMostlyHanja(decoded []byte) bool {
	var hanja, hangul int
	for _, r := range string(decoded) {
		switch {
		case unicode.Is(unicode.Han, r):
			hanja++
		case unicode.Is(unicode.Hangul, r):
			hangul++
		}
	}
	return hanja > hangul
}

// Decode turns UTF-8 with a BOM, UTF-16 or CP949 into UTF-8, and CRLF into LF.
func Decode(raw []byte) []byte {
	enc := detect(raw)
	if enc == utf.UTF8BOM { // its decoder would replace each byte that is no UTF-8
		return withLF(raw[len(BOM):])
	}
	if enc != nil {
		if out, err := enc.NewDecoder().Bytes(raw); err == nil {
			raw = out
		}
	}
	return withLF(raw)
}

// withLF turns CRLF into LF.
func withLF(raw []byte) []byte {
	if bytes.IndexByte(raw, '\r') < 0 {
		return raw
	}
	return bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n"))
}

// Readings returns what Decode could make of a text that may or may not be CP949, since other
// encodings fit that by chance: its own bytes, and their decoding. It is nil for any other text.
func Readings(raw []byte) [][]byte {
	if enc := detect(raw); utf8.Valid(raw) || enc != nil && enc != korean.EUCKR {
		return nil
	}
	decoded, fits := fromCP949(raw)
	if !fits {
		return nil
	}
	return [][]byte{withLF(raw), withLF(decoded)}
}

// IsUTF8 reports whether all of a stream can be read, and is UTF-8.
func IsUTF8(r io.Reader) bool {
	_, err := io.Copy(io.Discard, transform.NewReader(r, encoding.UTF8Validator))
	return err == nil
}

// NewDecoder is Decode for a stream. It tells the encoding from the first 64 KB.
func NewDecoder(r io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(r, 64<<10)
	head, err := buffered.Peek(buffered.Size()) // A lasting error comes again from Read.
	enc := detectStart(head)
	if err != nil { // The head is all there is.
		enc = detect(head)
	}
	if enc == utf.UTF8BOM { // as in Decode
		_, _ = buffered.Discard(len(BOM)) // What was peeked at can be discarded.
		enc = nil
	}
	if enc == nil {
		return transform.NewReader(buffered, dropCR{})
	}
	return transform.NewReader(buffered, transform.Chain(enc.NewDecoder(), dropCR{}))
}

// detectStart is detect for a head that may end inside a character.
func detectStart(head []byte) encoding.Encoding {
	if whole := Head(head, len(head)); utf8.Valid(whole) {
		return detect(whole)
	}
	if enc := detect(head); enc != nil {
		return enc
	}
	return detect(head[:len(head)-1]) // A character of CP949 has two bytes at most.
}

// dropCR turns CRLF into LF.
type dropCR struct{ transform.NopResetter }

func (dropCR) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for ; nSrc < len(src); nSrc++ {
		if src[nSrc] == '\r' {
			if nSrc+1 == len(src) && !atEOF {
				return nDst, nSrc, transform.ErrShortSrc
			}
			if nSrc+1 < len(src) && src[nSrc+1] == '\n' {
				continue
			}
		}
		if nDst == len(dst) {
			return nDst, nSrc, transform.ErrShortDst
		}
		dst[nDst] = src[nSrc]
		nDst++
	}
	return nDst, nSrc, nil
}

// Tidy drops spaces at line ends and blank lines at the end, and ends the last line.
func Tidy(b []byte) []byte {
	out := make([]byte, 0, len(b)+1)
	for line := range bytes.Lines(bytes.TrimRight(b, " \t\r\n")) {
		out = append(out, bytes.TrimRight(line, " \t\r\n")...)
		out = append(out, '\n')
	}
	return out
}

var paddedText = Pattern(`(?m)[^\s\d] +$`)

// HasPaddedText reports whether a line ends with spaces that may be data, since they follow something other than a number.
func HasPaddedText(s string) bool { return paddedText().MatchString(s) }

// EndLine ends the last line of s, if it has one.
func EndLine(s string) string {
	if s == "" || s[len(s)-1] == '\n' {
		return s
	}
	return s + "\n"
}
