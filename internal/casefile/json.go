package casefile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// MaxJSON bounds a problem in JSON.
const MaxJSON = 16 * limit.MB

// The largest limits that a problem in JSON may state: a day and a terabyte.
const (
	maxMilliseconds = 24 * 60 * 60 * 1000
	maxMegabytes    = 1 << 20
)

type jsonProblem struct {
	Name          string
	Group         string
	URL           string
	Interactive   bool
	Local         bool    // cph made up the name, and put the source's path for the URL
	TimeLimit     float64 // in ms
	MemoryLimit   float64 // in MB
	Tests         []struct{ Input, Output string }
	Input, Output jsonStream
}

// jsonStream says where a solution's input or output is.
type jsonStream struct{ Type, FileName string }

// io is empty where the input is a file that the contestant downloads, whose name is only a pattern.
func (p *jsonProblem) io() (problem.IO, error) {
	if p.Input.Type == "regex" {
		return problem.IO{}, nil
	}
	input, inputErr := p.Input.fileName()
	output, outputErr := p.Output.fileName()
	return problem.IO{Input: input, Output: output}, cmp.Or(inputErr, outputErr)
}

// fileName is "" for a standard stream. The extension takes its name in another language for that of a file,
// and older versions did so with stdin and stdout.
func (s jsonStream) fileName() (string, error) {
	name := strings.TrimSpace(s.FileName)
	namesStream := strings.Contains(name, " ") || slices.Contains([]string{"", "stdin", "stdout"}, strings.ToLower(name))
	if s.Type != "file" || namesStream {
		return "", nil
	}
	return problem.ParseIOName(name)
}

// ParseJSON reads a problem as Competitive Companion sends it, and as cph stores it.
func ParseJSON(data []byte, origin string) (*Set, error) {
	var p jsonProblem
	if err := json.Unmarshal(text.Decode(data), &p); err != nil {
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%q cannot be a %s", mismatch.Field, mismatch.Value)
		}
		return nil, fmt.Errorf("%s: not a problem in JSON: %w", origin, err)
	}
	if p.TimeLimit < 0 || p.TimeLimit > maxMilliseconds || p.MemoryLimit < 0 || p.MemoryLimit > maxMegabytes {
		return nil, fmt.Errorf("%s: its time or memory limit is out of range", origin)
	}
	io, err := p.io()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", origin, err)
	}
	s := &Set{Cases: p.cases(origin), Interactive: p.Interactive, IO: io}
	s.Limits.Time = time.Duration(p.TimeLimit * float64(time.Millisecond))
	s.Limits.Memory = limit.Bytes(p.MemoryLimit * float64(limit.MB))
	if !p.Local {
		s.Title = p.Name
		s.URL = p.URL
		s.Group = p.Group
	}
	return s, nil
}

func (p *jsonProblem) cases(origin string) []problem.Case {
	var cases []problem.Case
	for i, test := range p.Tests {
		if test.Input == "" && test.Output == "" { // cph starts each problem with an empty test
			continue
		}
		c := problem.Case{
			Name:   fmt.Sprint("sample-", i+1),
			Kind:   problem.Written,
			Place:  fmt.Sprintf("%s (test %d)", origin, i+1),
			Origin: origin,
			Input:  wholeLines(test.Input),
		}
		if test.Output != "" {
			c.Answer = new(wholeLines(test.Output))
		}
		cases = append(cases, c)
	}
	return cases
}

// wholeLines is text with every line ended by LF.
func wholeLines(s string) blob.Blob {
	decoded := string(text.Decode([]byte(s)))
	return blob.Of([]byte(text.EndLine(decoded)))
}
