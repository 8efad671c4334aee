package config

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// inlineSize is the most that a case keeps in the YAML file itself.
const inlineSize = 8 << 10

// AppendCases adds cases to the end of a case file, leaving its text as it is,
// and only if all of it then reads back. The caller holds the folder's lock.
// comment heads a new file.
func AppendCases(file, comment, id string, cases []problem.Case) error {
	content, err := disk.Read(file, MaxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	before, err := countCases(file, content)
	if err != nil {
		return err
	}
	old := text.EndLine(string(text.Decode(content)))
	if old == "" {
		old = fmt.Sprintf("# %s\nversion: %d\nproblem: %s\n", comment, formatVersion, Quote(id))
	}
	old = regexp.MustCompile(`(?m)^cases: *\[\] *$`).ReplaceAllString(old, "cases:")
	if !regexp.MustCompile(`(?m)^cases:`).MatchString(old) {
		old += "cases:\n"
	}
	indent := "  "
	if m := regexp.MustCompile(`(?m)^( *)- `).FindStringSubmatch(old); m != nil {
		indent = m[1]
	}
	w := &caseWriter{dir: filepath.Dir(file), files: id + ".files", indent: indent + "  "}
	w.WriteString(old)
	for _, c := range cases {
		fmt.Fprintf(w, "%s- name: %s\n", indent, Quote(c.Name))
		if rel, err := filepath.Rel(w.dir, c.Folder); c.Folder != "" && err == nil {
			fmt.Fprintf(w, "%sfolder: %s\n", w.indent, Quote(filepath.ToSlash(rel)))
		}
		if err := w.data("input", ".in", c.Input); err != nil {
			return err
		}
		if c.Answer != nil {
			if err := w.data("output", ".out", *c.Answer); err != nil {
				return err
			}
		}
	}
	if after, err := countCases(file, w.Bytes()); err != nil || after != before+len(cases) || w.Len() > int(MaxSize) {
		return fmt.Errorf("%s: cannot add to this file, so it was left as it is\nhint: make cases its last key, with each case starting with -, or move the file away", disk.Short(file))
	}
	return disk.Replace(file, w)
}

func countCases(file string, content []byte) (int, error) {
	root, err := parseDocument(file, content)
	if err != nil {
		return 0, err
	}
	cases, err := readCaseFile(root)
	return len(cases.Cases), err
}

type caseWriter struct {
	bytes.Buffer
	dir, files, indent string
}

// plainBlock is text that a literal block holds exactly, even after an editor has trimmed its lines.
var plainBlock = regexp.MustCompile(`\A[!-~]([ -~]*[!-~])?\n(\n*[ -~]*[!-~]\n)*\z`)

func (w *caseWriter) data(key, ext string, b blob.Blob) error {
	head, err := b.Slice(0, inlineSize+1)
	switch {
	case err != nil:
		return err
	case len(head) > inlineSize || !utf8.Valid(head) || w.Len() > int(MaxSize/2):
		hash := sha256.New() // named by content, so that no file is ever replaced by another
		if _, err := b.WriteTo(hash); err != nil {
			return err
		}
		name := path.Join(w.files, fmt.Sprintf("%x%s", hash.Sum(nil)[:8], ext))
		fmt.Fprintf(w, "%s%s_file: %s\n", w.indent, key, Quote(name))
		return disk.Replace(filepath.Join(w.dir, name), b)
	case plainBlock.Match(head):
		fmt.Fprintf(w, "%s%s: |\n", w.indent, key)
		for line := range bytes.Lines(head) {
			if len(line) > 1 {
				w.WriteString(w.indent + "  ")
			}
			w.Write(line)
		}
	default:
		fmt.Fprintf(w, "%s%s: %s\n", w.indent, key, strconv.Quote(string(head)))
	}
	return nil
}

var plainScalar = regexp.MustCompile(`\A[\pL\pN][\pL\pN_./-]*\z`)

// Quote writes one line of text as a YAML scalar. Go's escapes are a subset of YAML's.
func Quote(s string) string {
	if plainScalar.MatchString(s) {
		return s
	}
	return strconv.Quote(strings.ToValidUTF8(s, "?"))
}
