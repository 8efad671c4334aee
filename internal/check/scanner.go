package check

import (
	"bufio"
	"io"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/text"
)

type position struct {
	offset int64
	line   int
}

// gap sums up the white space before a token in constant memory.
type gap struct {
	newlines int
	spaces   uint64 // a hash
}

// scanner splits a stream into tokens and the gaps before them.
type scanner struct {
	io.Closer
	in            *bufio.Reader
	exact, keepCR bool
	at            position
	err           error

	token           []byte
	gap             gap
	gapStart, start position
}

func newScanner(b blob.Blob, exact, keepCR bool) (*scanner, error) {
	r, err := b.Open()
	if err != nil {
		return nil, err
	}
	s := &scanner{Closer: r, in: bufio.NewReaderSize(r, int(min(b.Size(), 64<<10))), exact: exact, keepCR: keepCR}
	s.at.line = 1
	if head, _ := s.in.Peek(len(text.BOM)); string(head) == text.BOM && !exact {
		n, _ := s.in.Discard(len(text.BOM))
		s.at.offset = int64(n)
	}
	return s, nil
}

// next reads a gap and a token. At the end it returns false, with the last gap.
func (s *scanner) next() bool {
	s.token, s.gap, s.gapStart, s.start = s.token[:0], gap{}, s.at, s.at
	for {
		c, err := s.in.ReadByte()
		if err != nil {
			if err != io.EOF {
				s.err = err
			}
			return len(s.token) > 0
		}
		switch space := c == ' ' || c >= '\t' && c <= '\r'; {
		case !space:
			if len(s.token) == 0 {
				s.start = s.at
			}
			s.token = append(s.token, c)
		case len(s.token) > 0:
			_ = s.in.UnreadByte() // cannot fail after ReadByte
			return true
		case c == '\n':
			s.gap.newlines++
			s.at.line++
			if s.gap.spaces *= 31; !s.exact {
				s.gap.spaces = 0
			}
		case c != '\r' || s.keepCR:
			s.gap.spaces = s.gap.spaces*1099511628211 + uint64(c)
		}
		s.at.offset++
	}
}
