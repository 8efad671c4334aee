package config

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
)

// inlineSize is the most that a case keeps in the YAML file itself.
const inlineSize = 8 << 10

var (
	// plainBlock is text that a literal block holds exactly, even after an editor has trimmed its lines.
	plainBlock  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A[!-~]([ -~]*[!-~])?\n(\n*[ -~]*[!-~]\n)*\z`) })
	plainScalar = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A[\pL\pN][\pL\pN_./-]*\z`) })
)

// caseWriter writes cases as items of a list.
type caseWriter struct {
	bytes.Buffer
	dir     string // of the case file
	dataDir string // for large inputs and outputs, from dir
	indent  string // before each item's dash
	room    int    // for text in the file; inputs and outputs that come later get files of their own

	asciiOnly bool // other characters are written as escapes
}

func (w *caseWriter) quote(s string) string {
	quoted := Quote(s)
	if w.asciiOnly && !isASCII(quoted) {
		return strconv.QuoteToASCII(s)
	}
	return quoted
}

func (w *caseWriter) writeCase(c problem.Case) error {
	fmt.Fprintf(w, "%s- name: %s\n", w.indent, w.quote(c.Name))
	if c.Folder != "" {
		w.writeKey("folder", w.quote(w.relative(c.Folder)))
	}
	if c.FoundWith != nil {
		w.writeFoundWith(c.FoundWith)
	}
	write := w.writeData
	if c.InputFile != "" && lacksFinalNewline(c.Input) { // an input that stands in the case file would get one
		write = w.writeDataFile
	}
	if err := write("input", ".in", c.Input.Unguessed()); err != nil {
		return err
	}
	if c.Answer == nil {
		return nil
	}
	return w.writeData("output", ".out", c.Answer.Unguessed())
}

func lacksFinalNewline(data blob.Blob) bool {
	head, _ := data.Slice(0, inlineSize+1) // writing it reports any error
	return len(head) > 0 && !bytes.HasSuffix(head, []byte("\n"))
}

// relative writes a path from the case file's folder where it can, so that a workspace may be moved.
func (w *caseWriter) relative(path string) string {
	if rel, err := filepath.Rel(w.dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

func (w *caseWriter) writeKey(key, value string) {
	fmt.Fprintf(w, "%s  %s: %s\n", w.indent, key, value)
}

// writeData writes an input or an output in the most readable form that holds it exactly.
func (w *caseWriter) writeData(key, ext string, data blob.Blob) error {
	head, err := data.Slice(0, inlineSize+1)
	if err != nil {
		return err
	}
	if len(head) > inlineSize || !utf8.Valid(head) || w.Len() > w.room {
		return w.writeDataFile(key, ext, data)
	}
	if !plainBlock().Match(head) {
		w.writeKey(key, w.quote(string(head)))
		return nil
	}
	w.writeKey(key, "|")
	for line := range bytes.Lines(head) {
		if len(line) > 1 {
			w.WriteString(w.indent + "    ")
		}
		w.Write(line)
	}
	return nil
}

// writeDataFile names the file by its content, so that no file is ever replaced by another.
func (w *caseWriter) writeDataFile(key, ext string, data blob.Blob) error {
	hash := sha256.New()
	if _, err := data.WriteTo(hash); err != nil {
		return err
	}
	name := path.Join(w.dataDir, fmt.Sprintf("%x%s", hash.Sum(nil)[:8], ext))
	w.writeKey(key+"_file", w.quote(name))
	return disk.Replace(filepath.Join(w.dir, name), data)
}

// Quote writes one line of text as a YAML scalar. Go's escapes are a subset of YAML's.
func Quote(s string) string {
	if plainScalar().MatchString(s) {
		return s
	}
	if !utf8.ValidString(s) { // as a path may be
		return binaryTag + " " + base64.StdEncoding.EncodeToString([]byte(s))
	}
	return strconv.Quote(s)
}
