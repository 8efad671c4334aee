package run

import (
	"strings"
	"testing"
)

func TestJoinEndsKeepsNoHalfOfAShortLine(t *testing.T) {
	long := strings.Repeat("x", 2000)
	for _, c := range []struct{ head, tail, want string }{
		{"row 1 is fine\nrow 2 is wrong in no", "invalid values\nrow 9 is fine\n", "row 1 is fine" + CutMark + "row 9 is fine\n"},
		{"a\n" + long, long + "\nz", "a\n" + long + CutMark + long + "\nz"},
		{"a\xea\xb0", "\x80z\n", "a" + CutMark + "z\n"},
	} {
		if got := string(JoinEnds([]byte(c.head), []byte(c.tail))); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
