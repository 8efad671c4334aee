package config

import (
	"cmp"
	"fmt"
	"strings"

	defaults "github.com/judge/judge"
	"github.com/judge/judge/internal/blob"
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
	name := "cases/" + id + ".yaml"
	data, err := defaults.Files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	root, err := parseDocument("built-in "+name, data)
	if err != nil {
		return nil, err
	}
	file, err := readCaseFile(root)
	return file.Cases, err
}

func readCaseFile(root node) (*CaseFile, error) {
	file := &CaseFile{}
	return file, root.read(fields{"version": readVersion, "problem": into(&file.Problem, asText), "cases": readCases(&file.Cases)})
}

func readCases(cases *[]problem.Case) func(node) error {
	return func(list node) error {
		return list.items(false, func(n node) error {
			more, err := readCase(n, len(*cases)+1)
			if *cases = append(*cases, more...); len(*cases) > MaxCases {
				return n.errorf("split the file", "more than %s cases in one file", text.Number(MaxCases))
			}
			return err
		})
	}
}

func readCase(n node, number int) ([]problem.Case, error) {
	c := problem.Case{Kind: problem.Written, Place: n.place(), Origin: n.doc.path}
	if IsFound(n.doc.path) {
		c.Kind = problem.Found
	}
	var input *blob.Blob
	var draws []problem.Draw
	// What the judge saved is read back byte for byte; what people write is mended.
	data := func(target **blob.Blob, inFile bool) func(node) error {
		return func(n node) error {
			if *target != nil {
				return n.errorf("keep one of them", "%s is given both as text and as a file", strings.TrimSuffix(n.name(), "_file"))
			}
			if !inFile {
				s, err := n.verbatim()
				if c.Kind != problem.Found {
					s = text.EndLine(s)
				}
				*target = new(blob.Of([]byte(s)))
				return err
			}
			var path string
			if err := into(&path, n.doc.asPath)(n); err != nil {
				return err
			}
			b, err := blob.File(path)
			if err != nil {
				return n.errorf("the path starts from the folder of this file", "%s: %v", n.name(), err)
			}
			if c.Kind != problem.Found {
				b = b.Decoded()
			}
			*target = &b
			return nil
		}
	}
	err := n.read(fields{
		"name": into(&c.Name, asText), "folder": into(&c.Folder, n.doc.asPath),
		"input": data(&input, false), "input_file": data(&input, true),
		"output": data(&c.Answer, false), "output_file": data(&c.Answer, true),
		"generate": func(n node) (err error) {
			draws, err = readGenerate(n)
			return err
		},
	})
	switch {
	case err != nil:
		return nil, err
	case draws != nil && (input != nil || c.Answer != nil):
		return nil, n.errorf("the reference answers a generated case; remove the rest", "generate cannot go with an input or an output")
	case draws == nil && input == nil:
		return nil, n.errorf("give it input, input_file or generate", "this case has no input")
	case draws == nil:
		c.Input = *input
		c.Name = cmp.Or(c.Name, fmt.Sprintf("%s-%d", map[problem.Kind]string{problem.Written: "case", problem.Found: "found"}[c.Kind], number))
		return []problem.Case{c}, nil
	}
	cases := make([]problem.Case, len(draws))
	for i := range draws {
		cases[i], cases[i].Draw = c, &draws[i]
		if c.Name == "" {
			cases[i].Name = draws[i].String()
		} else if len(draws) > 1 {
			cases[i].Name = fmt.Sprintf("%s-%d", c.Name, i+1)
		}
	}
	return cases, nil
}

func readGenerate(n node) ([]problem.Draw, error) {
	family, size, seed, count := "uniform", problem.DefaultSize(), uint64(1), uint64(1)
	err := n.read(fields{
		"family": into(&family, asText), "size": into(&size, problem.ParseSize),
		"seed": into(&seed, asWhole), "count": into(&count, asWhole),
	})
	if err == nil && (count < 1 || count > MaxCases) {
		err = n.errorf("for more inputs, use judge stress", "count must be from 1 to %s", text.Number(MaxCases))
	}
	if err != nil {
		return nil, err
	}
	return problem.Repeat(family, size, seed, int(count)), nil
}
