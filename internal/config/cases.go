package config

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// MaxCases bounds the cases of one file, generated ones included.
const MaxCases = 200_000

// CaseFile is a file such as cases/14500.yaml.
type CaseFile struct {
	Problem string // empty if it does not say
	Cases   []problem.Case
}

// IsFound reports whether a case file is one that the judge saves found cases in.
func IsFound(path string) bool { return strings.HasSuffix(disk.Stem(path), ".found") }

// LoadCases reads a case file. One named *.found.yaml holds found cases.
func LoadCases(path string) (*CaseFile, error) {
	root, err := readDocument(path)
	if err != nil {
		return nil, err
	}
	return readCaseFile(root)
}

// BuiltinCases returns the cases of a built-in problem.
func BuiltinCases(id string) ([]problem.Case, error) {
	root, err := readBuiltin("cases/" + id + ".yaml")
	if err != nil {
		return nil, err
	}
	file, err := readCaseFile(root)
	if err != nil {
		return nil, err
	}
	return file.Cases, nil
}

func readCaseFile(root node) (*CaseFile, error) {
	file := &CaseFile{}
	err := root.read(fields{
		"version": readVersion,
		"problem": into(&file.Problem, asText),
		"cases":   intoCases(&file.Cases),
	})
	if err != nil {
		return nil, err
	}
	return file, nil
}

func intoCases(cases *[]problem.Case) reader {
	return func(list node) error {
		return list.items(func(item node) error {
			more, err := readCase(item, len(*cases)+1)
			if err != nil {
				return err
			}
			*cases = append(*cases, more...)
			if len(*cases) > MaxCases {
				return item.mistake(fmt.Sprintf("more than %s cases in one file", text.Number(MaxCases)), "split the file")
			}
			return nil
		})
	}
}

// readCase reads one item of a list of cases. An item with generate stands for several.
func readCase(n node, number int) ([]problem.Case, error) {
	c := problem.Case{Kind: problem.Written, Place: n.place(), Origin: n.doc.path}
	defaultName := "case"
	if IsFound(n.doc.path) {
		c.Kind = problem.Found
		defaultName = "found"
	}
	input := caseData{kind: c.Kind}
	output := caseData{kind: c.Kind}
	var draws []problem.Draw
	err := n.read(fields{
		"name":        into(&c.Name, asText),
		"folder":      into(&c.Folder, n.doc.asPath),
		"input":       input.readText,
		"input_file":  input.readFile,
		"output":      output.readText,
		"output_file": output.readFile,
		"found_with":  intoFoundWith(&c.FoundWith),
		"generate":    intoDraws(&draws),
	})
	switch {
	case err != nil:
		return nil, err
	case draws != nil && (input.content != nil || output.content != nil):
		return nil, n.mistake("generate cannot go with an input or an output", "the reference answers a generated case; remove the rest")
	case draws != nil:
		return drawnCases(c, draws), nil
	case input.content == nil:
		return nil, n.mistake("this case has no input", "give it input, input_file or generate")
	}
	c.Input = *input.content
	c.Answer = output.content
	c.InputFile = input.file
	c.AnswerFile = output.file
	c.Caveat = cmp.Or(input.caveat, output.caveat)
	if c.Name == "" {
		c.Name = fmt.Sprintf("%s-%d", defaultName, number)
	}
	return []problem.Case{c}, nil
}

// caseData is the input or the output of a case. What the judge saved is read
// back byte for byte, and what people write is mended.
type caseData struct {
	kind    problem.Kind
	content *blob.Blob
	file    string // that holds it, unless the case file does
	caveat  string
}

func (d *caseData) readText(n node) error {
	if d.content != nil {
		return givenTwice(n)
	}
	s, err := n.verbatim()
	if err != nil {
		return err
	}
	if d.kind != problem.Found {
		s = text.EndLine(s)
	}
	d.content = new(blob.Of([]byte(s)))
	d.caveat = n.caveat()
	return nil
}

func (d *caseData) readFile(n node) error {
	if d.content != nil {
		return givenTwice(n)
	}
	var path string
	if err := into(&path, n.doc.asPath)(n); err != nil {
		return err
	}
	content, err := blob.File(path)
	if err != nil {
		return n.mistake(fmt.Sprintf("%s: %v", n.name(), err), "the path starts from the folder of this file")
	}
	if d.kind != problem.Found {
		content = content.Decoded()
	}
	d.content = &content
	d.file = path
	return nil
}

func givenTwice(n node) error {
	return n.mistake(strings.TrimSuffix(n.name(), "_file")+" is given both as text and as a file", "keep one of them")
}

func intoDraws(draws *[]problem.Draw) reader {
	return func(n node) error {
		first := problem.Draw{Family: "uniform", Size: problem.DefaultSize(), Seed: 1}
		count := uint64(1)
		err := n.read(fields{
			"family": into(&first.Family, asText),
			"size":   into(&first.Size, problem.ParseSize),
			"seed":   into(&first.Seed, asWhole),
			"count":  into(&count, asWhole),
		})
		if err != nil {
			return err
		}
		if count < 1 || count > MaxCases {
			return n.mistake("count must be from 1 to "+text.Number(MaxCases), "for more inputs, use judge stress")
		}
		*draws = problem.Repeat(first.Family, first.Size, first.Seed, int(count))
		return nil
	}
}

// drawnCases makes a copy of a case for each draw.
func drawnCases(c problem.Case, draws []problem.Draw) []problem.Case {
	cases := make([]problem.Case, len(draws))
	for i := range draws {
		cases[i] = c
		cases[i].Draw = &draws[i]
		if c.Name == "" {
			cases[i].Name = draws[i].String()
		} else if len(draws) > 1 {
			cases[i].Name = fmt.Sprintf("%s-%d", c.Name, i+1)
		}
	}
	return cases
}
