package casefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

const cphDir = ".cph"

// MaxJSON bounds a problem in JSON.
const MaxJSON = 16 * limit.MB

// ParseJSON reads a problem as Competitive Companion sends it, and as cph stores it.
func ParseJSON(data []byte, origin string) (*Set, error) {
	var p struct {
		Name, URL              string
		Interactive, Local     bool
		TimeLimit, MemoryLimit float64 // in ms and MB
		Tests                  []struct{ Input, Output string }
	}
	if err := json.Unmarshal(text.Decode(data), &p); err != nil {
		if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%q cannot be a %s", e.Field, e.Value)
		}
		return nil, fmt.Errorf("%s: not a problem in JSON: %w", origin, err)
	}
	if p.TimeLimit < 0 || p.TimeLimit > 86_400_000 || p.MemoryLimit < 0 || p.MemoryLimit > 1<<20 {
		return nil, fmt.Errorf("%s: its time or memory limit is out of range", origin)
	}
	s := &Set{Title: p.Name, URL: p.URL, Interactive: p.Interactive, Limits: limit.Set{
		Time:   time.Duration(p.TimeLimit * float64(time.Millisecond)),
		Memory: limit.Bytes(p.MemoryLimit * float64(limit.MB)),
	}}
	if p.Local { // cph makes up a name, and puts the path for the URL
		s.Title, s.URL = "", ""
	}
	lines := func(s string) blob.Blob { return blob.Of([]byte(text.EndLine(string(text.Decode([]byte(s)))))) }
	for i, t := range p.Tests {
		c := problem.Case{Name: fmt.Sprint("sample-", i+1), Kind: problem.Written, Input: lines(t.Input), Origin: origin}
		if c.Place = fmt.Sprintf("%s (test %d)", origin, i+1); t.Output != "" {
			c.Answer = new(lines(t.Output))
		}
		if t.Input != "" || t.Output != "" { // cph starts each problem with an empty one
			s.Cases = append(s.Cases, c)
		}
	}
	return s, nil
}

func readCph(file string) (*Set, error) {
	data, err := disk.Read(file, MaxJSON)
	if err != nil {
		return nil, err
	}
	return ParseJSON(data, disk.Short(file))
}
