package check

import (
	"bytes"
	"unicode/utf8"

	"github.com/judge/judge/internal/blob"
)

// Difference is the first place where an output departs from the answer.
type Difference struct {
	Line          int // in the solution's output
	Expected, Got Excerpt
}

// Excerpt is part of one line, split where the difference begins. After is
// empty if the text ends there.
type Excerpt struct{ Before, After string }

func locate(expected, got blob.Blob, wantAt, gotAt position) (*Difference, error) {
	const reach = 4096 // how far a common prefix is followed
	a, err := expected.Slice(wantAt.offset, reach)
	if err != nil {
		return nil, err
	}
	b, err := got.Slice(gotAt.offset, reach)
	if err != nil {
		return nil, err
	}
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	d := &Difference{Line: gotAt.line + bytes.Count(b[:n], []byte("\n"))}
	if d.Expected, err = excerpt(expected, wantAt.offset+int64(n)); err != nil {
		return nil, err
	}
	d.Got, err = excerpt(got, gotAt.offset+int64(n))
	return d, err
}

func excerpt(b blob.Blob, at int64) (Excerpt, error) {
	const before, after = 120, 240
	from := max(0, at-before)
	window, err := b.Slice(from, before+after)
	split := min(int(at-from), len(window))
	head, tail := window[:split], window[split:]
	head = head[bytes.LastIndexByte(head, '\n')+1:]
	for from > 0 && len(head) > 0 && !utf8.RuneStart(head[0]) {
		head = head[1:]
	}
	if end := bytes.IndexByte(tail, '\n'); end >= 0 {
		tail = tail[:end+1]
	}
	return Excerpt{string(head), string(tail)}, err
}
