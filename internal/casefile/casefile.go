// Package casefile finds cases that other tools keep as files.
package casefile

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// Limits on a folder or a zip of cases.
const (
	MaxEntries  = 400_000
	MaxUnzipped = 1000 * limit.MB
)

// Set is some cases, with what their files say of the problem.
type Set struct {
	Cases       []problem.Case
	Title, URL  string
	Limits      limit.Set
	Interactive bool
}

// Answered reports whether any case has an output.
func (s *Set) Answered() bool {
	return slices.ContainsFunc(s.Cases, func(c problem.Case) bool { return c.Answer != nil })
}

// Unpaired words a note on the inputs that have no output, if there are any.
func (s *Set) Unpaired() []string {
	var names []string
	for _, c := range s.Cases {
		if c.Answer == nil && c.Draw == nil {
			names = append(names, c.Place)
		}
	}
	if len(names) > 5 {
		names = append(names[:5], fmt.Sprintf("and %d more", len(names)-5))
	}
	if names == nil {
		return nil
	}
	return []string{"no output file goes with " + strings.Join(names, ", ")}
}

// naming is one tool's way to name an input, and the names of its answer.
type naming struct {
	input   *regexp.Regexp
	name    string
	answers []string
}

var namings = []naming{
	{regexp.MustCompile(`(?i)^(.+)\.in(\.txt)?$`), "$1", []string{"$1.out$2", "$1.ans$2", "$1.OUT$2"}},
	{regexp.MustCompile(`^(.+)\.in(\d+)$`), "$1-$2", []string{"$1.ans$2"}},                              // cpbooster
	{regexp.MustCompile(`^((?:.*[_/])?)input(\d+)\.txt$`), "${1}input$2", []string{"${1}output$2.txt"}}, // competitest
}

// pair matches inputs with answers among names with slashes, in natural order.
func pair(origin string, names []string, keep func(name string) bool, open func(name string) (blob.Blob, error)) ([]problem.Case, error) {
	present := make(map[string]bool, len(names))
	for _, name := range names {
		present[name] = true
	}
	var cases []problem.Case
	for _, name := range names {
		// Nearly every name is no input, and this test is much cheaper than the patterns.
		if !strings.Contains(strings.ToLower(name), "in") || strings.HasPrefix(path.Base(name), ".") || !keep(name) {
			continue
		}
		i := slices.IndexFunc(namings, func(n naming) bool { return n.input.MatchString(name) })
		if i < 0 {
			continue
		}
		n := namings[i]
		input, err := open(name)
		if err != nil {
			return nil, err
		}
		c := problem.Case{
			Name: n.input.ReplaceAllString(name, n.name), Kind: problem.Written, Input: input.Decoded(),
			Place: disk.Short(filepath.Join(origin, name)), Origin: origin,
		}
		for _, pattern := range n.answers {
			if partner := n.input.ReplaceAllString(name, pattern); c.Answer == nil && present[partner] {
				answer, err := open(partner)
				if err != nil {
					return nil, err
				}
				if !isProgram(answer) {
					c.Answer = new(answer.Decoded())
				}
			}
		}
		cases = append(cases, c)
	}
	slices.SortFunc(cases, func(a, b problem.Case) int { return text.Natural(a.Name, b.Name) })
	return cases, nil
}

// isProgram tells a compiler's a.out from an answer.
func isProgram(b blob.Blob) bool {
	if b.Size() < 4<<10 {
		return false
	}
	head, _ := b.Slice(0, 4) // an unreadable file is reported when its case runs
	return slices.Contains([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "MZ\x90\x00"}, string(head))
}

func pairFiles(dir string, names []string, keep func(string) bool) ([]problem.Case, error) {
	return pair(dir, names, keep, func(name string) (blob.Blob, error) { return blob.File(filepath.Join(dir, name)) })
}

func all(string) bool { return true }

// list names the files in a folder; a missing folder has none.
func list(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if !e.IsDir() {
			names = append(names, e.Name())
		}
	}
	return names
}

// Flat returns the cases directly in a folder.
func Flat(dir string) ([]problem.Case, error) { return pairFiles(dir, list(dir), all) }

// Tree returns the cases in a folder and below it.
func Tree(dir string) ([]problem.Case, error) {
	var names []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return disk.Explain(filepath.Join(dir, name), err)
		case d.IsDir() && name != "." && strings.HasPrefix(d.Name(), "."):
			return fs.SkipDir
		case len(names) == MaxEntries:
			return fmt.Errorf("%s: more than %s files\nhint: name the folder that holds the cases", disk.Short(dir), text.Number(MaxEntries))
		case !d.IsDir():
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return pairFiles(dir, names, all)
}

// Read returns the cases of a folder, a zip, a cph file or one input file. A
// zip is never unpacked: it stays open, and its cases are streamed.
func Read(source string) (*Set, error) {
	s := &Set{}
	var err error
	switch ext := strings.ToLower(filepath.Ext(source)); {
	case disk.IsDir(source):
		if s.Cases, err = Tree(source); err != nil || s.Cases != nil {
			break
		}
		for _, dir := range []string{source, filepath.Join(source, cphDir)} {
			if files := slices.DeleteFunc(list(dir), func(name string) bool { return filepath.Ext(name) != ".prob" }); len(files) == 1 {
				return readCph(filepath.Join(dir, files[0]))
			} else if len(files) > 1 {
				return nil, fmt.Errorf("%s holds the cases of %d problems\nhint: name one source file, or one .prob file", disk.Short(dir), len(files))
			}
		}
	case ext == ".zip":
		s.Cases, err = readZip(source)
	case ext == ".prob":
		return readCph(source)
	default:
		if _, err = disk.Measure(source, blob.MaxFile); err == nil {
			dir := filepath.Dir(source)
			s.Cases, err = pairFiles(dir, list(dir), func(name string) bool { return name == filepath.Base(source) })
		}
	}
	if err == nil && s.Cases == nil {
		err = fmt.Errorf("%s: no cases found\nhint: cases are a YAML file, or pairs named NAME.in and NAME.out or NAME.ans", disk.Short(source))
	}
	return s, err
}

func readZip(file string) ([]problem.Case, error) {
	if _, err := disk.Measure(file, 4*MaxUnzipped); err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(file)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, disk.Explain(file, err)
	}
	var names []string
	entries, total := map[string]*zip.File{}, uint64(0)
	for _, f := range archive.File {
		name := strings.ReplaceAll(string(text.Decode([]byte(f.Name))), `\`, "/")
		// The library refuses to yield more than an entry declares.
		total += min(f.UncompressedSize64, uint64(MaxUnzipped)+1)
		switch {
		case !filepath.IsLocal(name):
			err = fmt.Errorf("%s: the entry %q points outside the archive\nhint: pack the cases again, with plain relative names", disk.Short(file), name)
		case total > uint64(MaxUnzipped) || len(names) == MaxEntries:
			err = fmt.Errorf("%s: expands past the limit of %v or %s files\nhint: if you trust it, unpack it yourself and name the folder", disk.Short(file), MaxUnzipped, text.Number(MaxEntries))
		case f.Mode().IsRegular():
			names, entries[path.Clean(name)] = append(names, path.Clean(name)), f
			continue
		default:
			continue
		}
		return nil, errors.Join(err, archive.Close())
	}
	return pair(file, names, all, func(name string) (blob.Blob, error) {
		return blob.Stream(int64(entries[name].UncompressedSize64), entries[name].Open), nil
	})
}
