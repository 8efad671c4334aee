package source

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/token"
)

// Copy is what a toolchain is given of a file. It has the same lines as the file.
type Copy struct {
	Bytes []byte
	// Original is the file as it was read, if a toolchain may as well be given that.
	Original []byte
	Note     string // for the user, or ""
	Refusal  string // why the file cannot be built, or ""
	// Blanked is the text with spaces for its comments in an unknown encoding, if only comments are in one. Otherwise it is nil.
	Blanked []byte
}

// Copy returns what to build from. For a File that was not read from disk, that is its Text.
func (f *File) Copy() Copy {
	if f.copy.Bytes == nil {
		return Copy{Bytes: f.Text}
	}
	return f.copy
}

// load reads the file. What it says of its own encoding comes first; a guess comes last.
func (f *File) load() error {
	raw, err := disk.Read(f.Abs, MaxSize)
	if err != nil {
		return err
	}
	filled := f.Extras.Constants.Fill(raw)
	f.loadFrom(filled)
	if bytes.Contains(f.Text, []byte("\r")) && !bytes.Contains(f.Text, []byte("\n")) { // as on old Macs; most toolchains take that
		f.copy.Bytes = f.Copy().Bytes
		f.Text = bytes.ReplaceAll(f.Text, []byte("\r"), []byte("\n"))
	}
	if !bytes.Equal(filled, raw) {
		f.copy.Original = nil
	}
	return nil
}

func (f *File) loadFrom(raw []byte) {
	isData := f.Traits().IsData
	if f.isModule && (f.Extras.Scripted || isData != nil && isData(f.Abs)) {
		f.copy = Copy{Bytes: raw, Original: raw}
		return
	}
	f.Text = text.Decode(raw)
	f.copy = Copy{}
	switch {
	case isUTF16(raw) || bytes.HasPrefix(raw, []byte(text.BOM)):
		f.loadMarked(raw)
	case f.DeclaresEncoding():
		f.Text = decodeAs(f.declaredEncoding(), raw)
		f.copy = Copy{Bytes: raw, Original: raw}
	case utf8.Valid(raw) && f.Traits().KeepsCRLF:
		f.copy = Copy{Bytes: raw, Original: raw}
	case utf8.Valid(raw):
		f.copy = Copy{Bytes: f.Text, Original: raw}
	default:
		f.copy = f.copyUndeclared(raw)
	}
}

func isUTF16(raw []byte) bool {
	head := string(raw[:min(len(raw), 2)])
	return head == "\xff\xfe" || head == "\xfe\xff" || strings.Contains(head, "\x00")
}

var withoutDashes = strings.NewReplacer("-", "", "_", "")

func isUTF8(name string) bool {
	name = withoutDashes.Replace(strings.ToLower(name))
	return strings.HasPrefix(name, "utf8")
}

// loadMarked handles a file whose first bytes give its encoding. They overrule a declaration inside it.
func (f *File) loadMarked(raw []byte) {
	if !f.Traits().ByteStrings {
		f.Text = bytes.ToValidUTF8(f.Text, []byte("\uFFFD"))
	}
	changed := f.declareUTF8()
	switch {
	case f.DeclaresEncoding(): // in the compile command, which is for other files too
		f.copy = f.copyEncodedAs(f.declaredEncoding())
	case !changed && !isUTF16(raw):
		f.copy = Copy{Bytes: f.Text, Original: raw}
		if f.Traits().KeepsCRLF && utf8.Valid(raw) {
			f.copy.Bytes = bytes.TrimPrefix(raw, []byte(text.BOM))
		}
	}
}

// copyEncodedAs puts Text in the encoding that its compiler expects.
func (f *File) copyEncodedAs(name string) Copy {
	code := blankForeignComments(f.Traits().Split(lang.Source{Ext: f.extension(), Text: f.Text}))
	known := encodingNamed(name)
	if known == nil {
		return Copy{Bytes: code, Note: fmt.Sprintf("%s is in Unicode, but the compile command reads it as %s", f.Path, name)}
	}
	encoded, err := known.NewEncoder().Bytes(code)
	if err != nil {
		const refusal = "%s is in Unicode, but the compile command names %s, which cannot hold its text: take that flag out"
		return Copy{Bytes: f.Text, Refusal: fmt.Sprintf(refusal, f.Path, name)}
	}
	return Copy{Bytes: encoded}
}

// declareUTF8 rewrites a declaration of another encoding in Text, and reports whether there was one.
func (f *File) declareUTF8() bool {
	start, end := f.codingName()
	if start >= end || isUTF8(string(f.Text[start:end])) {
		return false
	}
	f.Text = slices.Concat(f.Text[:start], []byte("utf-8"), f.Text[end:])
	return true
}

// codingName returns where Text names its own encoding.
func (f *File) codingName() (start, end int) {
	if find := f.Traits().Coding; find != nil {
		return find(f.Text)
	}
	return 0, 0
}

// DeclaresEncoding reports whether the file or its compile command names another encoding than UTF-8.
func (f *File) DeclaresEncoding() bool {
	declared := f.declaredEncoding()
	return declared != "" && !isUTF8(declared)
}

// declaredEncoding is the one that the file or its compile command names, or "".
func (f *File) declaredEncoding() string {
	if start, end := f.codingName(); start < end {
		return string(f.Text[start:end])
	}
	flag := f.Traits().EncodingFlag
	words := slices.Concat(f.Language.Compile...)
	for i, word := range slices.Backward(words) { // the last one counts
		if flag == "" || !strings.HasPrefix(word, flag) {
			continue
		}
		if word == flag && i+1 < len(words) {
			return words[i+1]
		}
		return strings.TrimPrefix(word, flag+"=")
	}
	return ""
}

func withLF(raw []byte) []byte { return bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n")) }

// otherNames has the encodings that the index of the web lacks under a name, or takes for another.
var otherNames = map[string]encoding.Encoding{
	"cp936": simplifiedchinese.GBK, "cp950": traditionalchinese.Big5, "cp437": charmap.CodePage437, "cp850": charmap.CodePage850,
	"macroman": charmap.Macintosh, "latin1": charmap.ISO8859_1, "iso88591": charmap.ISO8859_1,
}

// encodingNamed returns nil for a name that it does not know.
func encodingNamed(name string) encoding.Encoding {
	name = strings.ToLower(name)
	if known := otherNames[withoutDashes.Replace(name)]; known != nil {
		return known
	}
	number := strings.TrimLeft(name, "cpms")
	spellings := []string{name, strings.ReplaceAll(name, "_", "-"), strings.ReplaceAll(name, "-", ""), "windows-" + number, "ms" + number}
	for _, spelling := range spellings {
		if known, err := htmlindex.Get(spelling); err == nil {
			return known
		}
	}
	return nil
}

// decodeAs leaves the bytes as they are if it does not know the name.
func decodeAs(name string, raw []byte) []byte {
	known := encodingNamed(name)
	if known == nil {
		return withLF(raw)
	}
	decoded, _ := known.NewDecoder().Bytes(raw) // It never fails, but marks bad bytes.
	return withLF(decoded)
}

// copyUndeclared handles a file that is not UTF-8 and does not say what it is.
// Its comments mean nothing in any encoding, so only the rest needs care.
func (f *File) copyUndeclared(raw []byte) Copy {
	traits := f.Traits()
	split := traits.Split(lang.Source{Ext: f.extension(), Text: withLF(raw)})
	if traits.Syntax == nil {
		return Copy{Bytes: split.Text, Original: raw}
	}
	split.Tokens = append(split.Tokens, f.doubtfulComments(split)...)
	// A judge gets the text that is pasted into its page, in UTF-8, and so must we where that text is plain to see.
	isKorean := mayBeCP949
	if slices.ContainsFunc(split.Tokens, hasHangulInUTF8) { // the file mixes two encodings
		isKorean = isForeign
	}
	if i := slices.IndexFunc(split.Tokens, isKorean); i >= 0 && readsAsKorean(raw) {
		note := f.describe(split, split.Tokens[i]) + ": it was read as CP949; save the file as UTF-8 to leave no doubt"
		return Copy{Bytes: f.Text, Note: note}
	}
	foreign := slices.IndexFunc(split.Tokens, isForeign)
	if foreign < 0 {
		return f.copyWithForeignComments(split, raw)
	}
	if traits.ByteStrings {
		return f.keepBytes(split, raw)
	}
	place := f.describe(split, split.Tokens[foreign])
	if traits.NeedsUTF8 {
		return Copy{Bytes: split.Text, Refusal: place + ", and its meaning depends on which: save the file as UTF-8"}
	}
	return Copy{Bytes: split.Text, Original: raw, Note: place + ": save the file as UTF-8"}
}

// copyWithForeignComments converts them if it can, since what seems a comment may be part of an intricate string.
func (f *File) copyWithForeignComments(s lang.Source, raw []byte) Copy {
	made := Copy{Bytes: f.Text}
	var blanked []byte
	if !readsAsKorean(raw) || !utf8.Valid(f.Text) || slices.ContainsFunc(s.Tokens, isBeyondASCII) {
		blanked = blankForeignComments(s)
		made.Bytes = blanked
	}
	switch {
	case f.Traits().ByteStrings:
		made = f.keepBytes(s, raw)
	case !f.Traits().NeedsUTF8:
		made.Original = raw
	}
	made.Blanked = blanked
	return made
}

// doubtfulComments are to be taken for code. A real comment is then refused, which is better than to blank a string.
func (f *File) doubtfulComments(s lang.Source) token.List {
	mayBeString := f.Traits().MayBeString
	var doubtful token.List
	for _, comment := range s.Comments {
		if mayBeString != nil && mayBeString(comment.Text) {
			doubtful = append(doubtful, comment)
		}
	}
	return doubtful
}

func isForeign(t token.Token) bool { return !utf8.ValidString(t.Text) }

// mayBeCP949 allows for syllables that are signs in UTF-8 by chance, such as those for odd and even.
// A file in one encoding is far likelier than a mixed one, so the syllable wins even over a usual sign.
func mayBeCP949(t token.Token) bool {
	isSyllable := func(sign rune) bool {
		korean, _ := utf8.DecodeRune(decodeAs(cp949, []byte(string(sign))))
		return utf8.RuneLen(sign) == 2 && unicode.Is(unicode.Hangul, korean)
	}
	return isForeign(t) || strings.ContainsFunc(t.Text, isSyllable)
}

func hasHangulInUTF8(t token.Token) bool {
	return !isForeign(t) && strings.ContainsFunc(t.Text, func(r rune) bool { return unicode.Is(unicode.Hangul, r) })
}

// describe names a token's line, and the encodings that its file may be in.
func (f *File) describe(s lang.Source, t token.Token) string {
	line := 1 + bytes.Count(s.Text[:t.Offset], []byte("\n"))
	return fmt.Sprintf("%s:%d is not in UTF-8 but perhaps in %s", f.Path, line, possibleEncodings(s.Text))
}

// blankForeignComments leaves no comment that a toolchain could refuse, not even for a second byte that looks like a backslash.
func blankForeignComments(s lang.Source) []byte {
	blanked := bytes.Clone(s.Text)
	for _, comment := range s.Comments {
		for i := int(comment.Offset); i < comment.End(); i++ {
			isSecondByte := s.Text[i] == '\\' && s.Text[i-1] >= utf8.RuneSelf
			if s.Text[i] >= utf8.RuneSelf || isSecondByte {
				blanked[i] = ' '
			}
		}
		// GCC would take a backslash that only blanks follow for the end of its line.
		kept := bytes.TrimRight(blanked[comment.Offset:comment.End()], " \t")
		endedSoBefore := strings.HasSuffix(strings.TrimRight(comment.Text, " \t"), `\`)
		if bytes.HasSuffix(kept, []byte(`\`)) && !endedSoBefore {
			kept[len(kept)-1] = '/'
		}
	}
	return blanked
}

// keepBytes is for a language whose strings are the bytes in the file. Only names are converted, which changes no meaning.
func (f *File) keepBytes(s lang.Source, raw []byte) Copy {
	kept := Copy{Bytes: s.Text, Original: raw}
	if slices.ContainsFunc(s.Tokens, isForeignName) && fits(cp949, raw) {
		kept = Copy{Bytes: convertNames(s)}
	}
	if i := slices.IndexFunc(s.Tokens, isForeign); i >= 0 {
		kept.Note = f.describe(s, s.Tokens[i]) + ": strings keep the file's bytes; save it as UTF-8 if they are printed or measured"
	}
	for _, comment := range s.Comments {
		splice := strings.Index(comment.Text, "\\\n")
		if splice > 0 && comment.Text[splice-1] >= utf8.RuneSelf && strings.HasPrefix(comment.Text, "//") {
			kept.Note = f.describe(s, comment) + ": its last byte reads as a backslash, which hides the next line; save the file as UTF-8"
		}
	}
	return kept
}

func isForeignName(t token.Token) bool { return t.Kind == token.Word && isBeyondASCII(t) }

func isBeyondASCII(t token.Token) bool {
	return strings.ContainsFunc(t.Text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func convertNames(s lang.Source) []byte {
	var converted []byte
	done := 0
	for _, t := range s.Tokens {
		if isForeignName(t) {
			converted = append(converted, s.Text[done:t.Offset]...)
			converted = append(converted, decodeAs(cp949, []byte(t.Text))...)
			done = t.End()
		}
	}
	return append(converted, s.Text[done:]...)
}
