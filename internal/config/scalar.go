package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/limit"
)

// scalar is the text of a value.
func (n node) scalar() (string, error) {
	const quote = "put the text in quotes, or on the next lines after |"
	switch {
	case n.Kind != yaml.ScalarNode:
		return "", n.errorf(quote, "%s must be text, but reads as a list or as keys", n.name())
	case n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str":
		return "", n.errorf(quote, "%s starts with !, which YAML reads as a tag", n.name())
	case n.isEmpty() && strings.Contains(n.doc.line(n.Line), "#"):
		return "", n.errorf(quote, "%s is empty, because # starts a comment", n.name())
	case n.isEmpty():
		return "", n.errorf(`give it a value, or "" if it is meant to be empty; text that starts with # needs quotes or |`, "%s is empty", n.name())
	}
	return n.Value, nil
}

func (d *document) line(number int) string {
	if number < 1 || number > len(d.lines) {
		return ""
	}
	return d.lines[number-1]
}

// verbatim is scalar for text whose every character and line break matters.
func (n node) verbatim() (string, error) {
	s, err := n.scalar()
	if err != nil {
		return "", err
	}
	const block = "put | after the key, and the lines below it, indented"
	line := n.doc.line(n.Line)
	oneLine := !strings.Contains(strings.TrimRight(s, "\n"), "\n")
	switch {
	case n.Style&yaml.LiteralStyle != 0:
	case n.Style&yaml.FoldedStyle != 0:
		if first, _, _ := strings.Cut(s, "\n"); !oneLine || strings.TrimSpace(n.doc.line(n.Line+1)) != strings.TrimSpace(first) {
			return "", n.errorf(block, "> joins the lines of %s into one", n.name())
		}
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		// Programs wrap long quoted text, and spell its line breaks out; people do neither.
		if closed := strings.Count(line, `"`) >= 2 || strings.Count(line, "'") >= 2; !closed && !strings.Contains(s, "\n") && !strings.HasSuffix(line, `\`) {
			return "", n.errorf(block, "the lines of %s are joined into one", n.name())
		}
	case !strings.Contains(line, s):
		return "", n.errorf(block, "the lines of %s are joined into one", n.name())
	case len(n.LineComment) > 1 && n.LineComment[1] != ' ' || n.LineComment == "#":
		return "", n.errorf("put the text in quotes; a comment needs a space after its #", "%s is cut short, because # starts a comment", n.name())
	case strings.Contains(line, ": ! "+s):
		return "", n.errorf("put the text in quotes", "%s starts with !, which YAML reads as a tag", n.name())
	}
	return s, nil
}

// into reads a scalar through a parser.
func into[T any](target *T, parse func(string) (T, error)) func(node) error {
	return func(n node) error {
		s, err := n.scalar()
		if err != nil {
			return err
		}
		*target, err = parse(s)
		return n.wrap(err)
	}
}

func asText(s string) (string, error) { return s, nil }

func asBool(s string) (bool, error) {
	if s != "true" && s != "false" {
		return false, fmt.Errorf("%q is not true or false\nhint: write one of those", s)
	}
	return s == "true", nil
}

func asWhole(s string) (uint64, error) {
	n, err := strconv.ParseUint(s, 10, 64)
	if err != nil {
		err = fmt.Errorf("%q is not a whole number\nhint: write it in plain digits, as in 7", s)
	}
	return n, err
}

func asFactor(s string) (float64, error) {
	f, err := strconv.ParseFloat(s, 64)
	if err != nil || !(f >= 0.001 && f <= 1000) {
		return 0, fmt.Errorf("%q is not a factor\nhint: give a number from 0.001 to 1000, as in 1.5", s)
	}
	return f, nil
}

// asPath resolves a path from the file's own folder, with ~ for the home folder.
func (d *document) asPath(s string) (string, error) {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(s)+"/", "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", errors.New("~ stands for the home folder, and none is set\nhint: write the full path")
		}
		return filepath.Join(home, rest), nil
	}
	if filepath.IsAbs(s) {
		return s, nil
	}
	return filepath.Join(d.dir, filepath.FromSlash(s)), nil
}

func readVersion(n node) error {
	var version uint64
	if err := into(&version, asWhole)(n); err != nil || version == formatVersion {
		return err
	}
	return n.errorf("update the judge, or write version: 1", "this judge reads version %d, and the file is version %d", formatVersion, version)
}

func readLimits(l *limit.Set) func(node) error {
	size := limit.Positive(limit.ParseBytes)
	return func(n node) error {
		return n.read(fields{"time": into(&l.Time, limit.Positive(limit.ParseTime)), "memory": into(&l.Memory, size), "output": into(&l.Output, size)})
	}
}
