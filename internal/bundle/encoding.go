package bundle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/source"
)

// inUTF8 refuses a file whose strings only a guess could turn into UTF-8, and notes any other conversion.
func (b *Bundle) inUTF8(file *source.File) (*source.File, error) {
	judged := file.Copy()
	isConverted := !utf8.Valid(judged.Bytes)
	var note string
	switch {
	case judged.Refusal != "":
		return nil, errors.New(judged.Refusal)
	case judged.Note != "" && isConverted:
		return nil, hint.Add(errors.New(judged.Note), "a bundle is in UTF-8, and a guess at the encoding could change its strings")
	case judged.Note != "":
		note = judged.Note
	case judged.Blanked != nil:
		note = file.Path + " has comments that are not in UTF-8, which were left blank; save it as UTF-8 to keep them"
		file = file.WithText(judged.Blanked)
	case file.DeclaresEncoding() && !isRawBytes(codingOf(file)) && utf8.RuneCount(file.Text) < len(file.Text):
		note = file.Path + " was converted to UTF-8, which may change the bytes in its strings; test the bundle"
	}
	if note != "" && !slices.Contains(b.Notes, note) {
		b.Notes = append(b.Notes, note)
	}
	return file, nil
}

// textOf is a file's text, with any declaration of its old encoding put right.
func (b *Bundle) textOf(file *source.File) ([]byte, error) {
	file, err := b.inUTF8(file)
	if err != nil {
		return nil, err
	}
	name := codingOf(file)
	if name == "" || isRawBytes(name) {
		return file.Text, nil
	}
	if !utf8.Valid(file.Text) {
		err := fmt.Errorf("%s is declared as %s, which the judge cannot convert", file.Path, name)
		return nil, hint.Add(err, "save it as UTF-8, and remove that declaration")
	}
	start, end := file.Traits().Coding(file.Text)
	return slices.Concat(file.Text[:start], []byte("utf-8"), file.Text[end:]), nil
}

// codingOf is the encoding that a file's text declares, or "".
func codingOf(file *source.File) string {
	findCoding := file.Traits().Coding
	if findCoding == nil {
		return ""
	}
	start, end := findCoding(file.Text)
	return string(file.Text[start:end])
}

// isRawBytes knows Ruby's names for bytes that are no text.
func isRawBytes(coding string) bool {
	return strings.EqualFold(coding, "binary") || strings.EqualFold(coding, "ascii-8bit")
}
