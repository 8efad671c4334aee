package run

import (
	"bytes"
	"slices"

	"github.com/judge/judge/internal/text"
)

// stderrKept is how much of each end of a program's stderr is kept.
const stderrKept = 32 << 10

// CutMark stands for the middle of a long stream.
const CutMark = "\n[…]\n"

// clip keeps the start and the end of a stream in bounded memory.
type clip struct {
	head []byte
	tail []byte
	cut  bool
}

func (c *clip) Write(p []byte) (int, error) {
	forHead := min(len(p), stderrKept-len(c.head))
	c.head = append(c.head, p[:forHead]...)
	c.tail = append(c.tail, p[forHead:]...)
	if excess := len(c.tail) - stderrKept; excess > 0 {
		copy(c.tail, c.tail[excess:])
		c.tail = c.tail[:stderrKept]
		c.cut = true
	}
	return len(p), nil
}

// bytes returns what was kept. It is called once, after the last Write.
func (c *clip) bytes() []byte {
	if !c.cut {
		return append(c.head, c.tail...)
	}
	return JoinEnds(c.head, c.tail)
}

// JoinEnds puts CutMark between the two ends of a stream. It drops a line
// that the cut went through, unless that is long: half a line can mean its opposite.
func JoinEnds(head, tail []byte) []byte {
	const longLine = 1 << 10
	if end := bytes.LastIndexByte(head, '\n'); end >= 0 && len(head)-end < longLine {
		head = head[:end]
	}
	if start := bytes.IndexByte(tail, '\n'); start >= 0 && start < longLine && start+1 < len(tail) {
		tail = tail[start+1:]
	}
	return slices.Concat(text.WholeCharacters(head), []byte(CutMark), text.Tail(tail, len(tail)))
}
