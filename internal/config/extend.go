package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
)

// Accepted is an inferred format that the user wants to keep, with the programs that it was inferred with.
type Accepted struct {
	Format      string
	StatementAt string
	Reference   *problem.Program
	Validator   *problem.Program
	Checker     *problem.Checker
}

// ExtendProblem adds to a problem.yaml, which need not exist, what it does not
// say yet. Its old bytes stay as they are. The caller holds the folder's lock.
func ExtendProblem(file string, accepted Accepted) error {
	old, err := disk.Read(file, MaxSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	stated, err := parseProblem(file, old)
	if err != nil {
		return err
	}
	if stated.Format != nil {
		err := fmt.Errorf("%s has an input_format already, so it was left as it is", disk.Short(file))
		return hint.Add(err, "edit that one, or remove it and save again")
	}

	added := missingKeys(filepath.Dir(file), stated, accepted)
	if oldText := decode(old); len(oldText) == 0 {
		added = fmt.Sprintf("version: %d\n%s", formatVersion, added)
	} else if !bytes.HasSuffix(oldText, []byte("\n")) {
		added = "\n" + added
	}
	saved := encodingOf(old)
	if !saved.holds(added) {
		err := fmt.Errorf("%s is not in UTF-8, and the text to add is not ASCII, so it was left as it is", disk.Short(file))
		return hint.Add(err, "save the file as UTF-8, and try again")
	}
	content := slices.Concat(old, saved.encode(added))
	if extended, err := parseProblem(file, content); err != nil || extended.Format == nil {
		err := fmt.Errorf("%s: cannot add to this file, so it was left as it is", disk.Short(file))
		return hint.Add(err, "copy the format into it yourself, under input_format: |")
	}
	return disk.Replace(file, bytes.NewReader(content))
}

func parseProblem(file string, content []byte) (problem.Parts, error) {
	root, err := parseDocument(file, content)
	if err != nil {
		return problem.Parts{}, err
	}
	return readProblem(root)
}

func missingKeys(dir string, stated problem.Parts, accepted Accepted) string {
	var keys strings.Builder
	write := func(key, value string, present bool) {
		if value != "" && !present {
			fmt.Fprintf(&keys, "%s: %s\n", key, Quote(value))
		}
	}
	write("statement", relativeTo(dir, accepted.StatementAt), stated.StatementAt != "")
	write("reference", programFrom(dir, accepted.Reference), stated.Reference != nil)
	write("validator", programFrom(dir, accepted.Validator), stated.Validator != nil)
	if checker := accepted.Checker; checker != nil && checker.Program != nil {
		write("checker", programFrom(dir, checker.Program), stated.Checker != nil)
	} else if checker != nil {
		write("checker", checker.Rule.Name(), stated.Checker != nil)
	}

	keys.WriteString("# judge infer saved this. Check it against the statement, and edit it as you like.\n")
	if strings.ContainsFunc(accepted.Format, isUnfitForBlock) {
		write("input_format", accepted.Format, false)
		return keys.String()
	}
	keys.WriteString("input_format: |\n")
	for line := range strings.Lines(accepted.Format) {
		keys.WriteString("  " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return keys.String()
}

// isUnfitForBlock is true of a character that YAML refuses or takes for a line's end, unless it is escaped.
func isUnfitForBlock(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsGraphic(r) }

// programFrom is what Programs.Program reads in a file of that folder, or "" for no program.
func programFrom(dir string, program *problem.Program) string {
	if program == nil {
		return ""
	}
	moved := *program
	moved.Path = relativeTo(dir, program.Path)
	return programText(&moved)
}

// relativeTo keeps a path right when the whole workspace moves. A URL stays as it is.
func relativeTo(dir, path string) string {
	rel, err := filepath.Rel(dir, path)
	if err != nil {
		return path
	}
	return filepath.ToSlash(rel)
}
