package config

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
)

const (
	adviceQuote = "put the text in quotes, or on the next lines after |"
	adviceBlock = "put | after the key, and the lines below it, indented"
)

// scalar is the text of a value.
func (n node) scalar() (string, error) {
	switch {
	case n.Kind != yaml.ScalarNode:
		return "", n.mistake(n.name()+" must be text, but reads as a list or as keys", adviceQuote)
	case n.Tag == binaryTag:
		return n.binary()
	case n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str":
		return "", n.mistake(n.name()+" starts with !, which YAML reads as a tag", adviceQuote)
	case n.isEmpty() && strings.Contains(n.doc.line(n.Line), "#"):
		return "", n.mistake(n.name()+" is empty, because # starts a comment", adviceQuote)
	case n.isEmpty():
		return "", n.mistake(n.name()+" is empty", `give it a value, or "" if it is meant to be empty; text that starts with # needs quotes or |`)
	}
	return n.Value, nil
}

// binaryTag is YAML's way to hold bytes that are not UTF-8.
const binaryTag = "!!binary"

func (n node) binary() (string, error) {
	raw, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(n.Value), ""))
	if err != nil {
		return "", n.mistake(n.name()+" is marked "+binaryTag+", but is not base64", adviceQuote)
	}
	return string(raw), nil
}

// verbatim is scalar for text whose every character and line break matters.
// It refuses text that YAML reads as something else than it looks.
func (n node) verbatim() (string, error) {
	s, err := n.scalar()
	if err != nil {
		return "", err
	}
	switch {
	case n.doc.hasUnreadable && strings.Contains(s, unreadable):
		return "", n.mistake(n.name()+" holds characters in an encoding that the judge does not know", "save the file as UTF-8")
	case n.Style&yaml.LiteralStyle != 0:
		return s, nil
	case n.Style&yaml.FoldedStyle != 0:
		return s, n.checkFolded()
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return s, n.checkQuoted()
	}
	return s, n.checkPlain()
}

// checkFolded allows > only before a single line.
func (n node) checkFolded() error {
	first, rest, _ := strings.Cut(strings.TrimRight(n.Value, "\n"), "\n")
	typed := n.doc.line(n.Line + 1)
	if first == "" && rest == "" && strings.TrimSpace(typed) != "" {
		return n.mistake(n.name()+" is empty, because > starts a block", `if that sign is meant, write it as ">"`)
	}
	if rest != "" || strings.TrimSpace(typed) != strings.TrimSpace(first) {
		return n.mistake("> joins the lines of "+n.name()+" into one", adviceBlock)
	}
	return nil
}

// checkQuoted allows quoted text over several lines only as programs write it:
// they spell line breaks out, or end a wrapped line with a backslash.
func (n node) checkQuoted() error {
	line := n.doc.line(n.Line)
	closed := strings.Count(line, `"`) >= 2 || strings.Count(line, "'") >= 2
	if closed || strings.Contains(n.Value, "\n") || strings.HasSuffix(line, `\`) {
		return nil
	}
	return n.linesJoined()
}

func (n node) checkPlain() error {
	line := n.doc.line(n.Line)
	switch {
	case !strings.Contains(line, n.Value):
		return n.linesJoined()
	case n.LineComment != "" && !strings.HasPrefix(n.LineComment, "# "):
		return n.mistake(n.name()+" is cut short, because # starts a comment", "put the text in quotes; a comment needs a space after its #")
	case strings.Contains(line, ": ! "+n.Value):
		return n.mistake(n.name()+" starts with !, which YAML reads as a tag", "put the text in quotes")
	}
	return nil
}

func (n node) linesJoined() error {
	return n.mistake("the lines of "+n.name()+" are joined into one", adviceBlock)
}

func asText(s string) (string, error) { return s, nil }

func asBool(s string) (bool, error) {
	switch s {
	case "true", "True", "TRUE":
		return true, nil
	case "false", "False", "FALSE":
		return false, nil
	}
	return false, hint.Add(fmt.Errorf("%q is not true or false", s), "write one of those")
}

func asWhole(s string) (uint64, error) {
	n, err := strconv.ParseUint(s, 10, 64)
	if err != nil {
		return 0, hint.Add(fmt.Errorf("%q is not a whole number", s), "write it in plain digits, as in 7")
	}
	return n, nil
}

func asFactor(s string) (float64, error) {
	factor, err := strconv.ParseFloat(s, 64)
	inRange := factor >= 0.001 && factor <= 1000 // false for NaN
	if err != nil || !inRange {
		return 0, hint.Add(fmt.Errorf("%q is not a factor", s), "give a number from 0.001 to 1000, as in 1.5")
	}
	return factor, nil
}

// asPath resolves a path from the file's own folder, with ~ for the home folder.
func (d *document) asPath(s string) (string, error) {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(s)+"/", "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", hint.Add(errors.New("~ stands for the home folder, and none is set"), "write the full path")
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
	asVersion := func(s string) (uint64, error) { return asWhole(strings.TrimSuffix(s, ".0")) } // a schema cannot tell 1.0 from 1
	if err := into(&version, asVersion)(n); err != nil {
		return err
	}
	if version != formatVersion {
		cause := fmt.Sprintf("this judge reads version %d, and the file is version %d", formatVersion, version)
		return n.mistake(cause, "update the judge, or write version: 1")
	}
	return nil
}

func intoLimits(limits *limit.Set) reader {
	return func(n node) error {
		return n.read(fields{
			"time":   into(&limits.Time, limit.Positive(limit.ParseTime)),
			"memory": into(&limits.Memory, limit.Positive(limit.ParseBytes)),
			"output": into(&limits.Output, limit.Positive(limit.ParseBytes)),
		})
	}
}
