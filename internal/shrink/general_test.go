package shrink

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func reduce(input string, fails func(table) bool) string {
	best, _ := Run(context.Background(), Job{
		Input: []byte(input), Shrinker: General{}, Attempts: 20_000, Fresh: slices.Values([][]byte{}),
		Fails: func(b []byte) bool { return fails(split(b)) },
	})
	return string(best)
}

func counts(token string, n int) bool { return token == strconv.Itoa(n) && n > 0 }

func TestGeneralMovesKeepCountsInStep(t *testing.T) {
	has := func(t table, s string) bool { return strings.Contains(string(t[1:].bytes()), s) }
	for _, c := range []struct {
		input, want string
		fails       func(table) bool
	}{
		{"6\n5 8 77 3 9 4\n", "1\n77\n", func(t table) bool { return len(t) == 2 && len(t[0]) == 1 && counts(t[0][0], len(t[1])) && has(t, "77") }},
		{"9 3\n1 2\n3 77\n5 6\n", "0 1\n0 77\n", func(t table) bool {
			return len(t) > 1 && len(t[0]) == 2 && counts(t[0][1], len(t)-1) && !slices.ContainsFunc(t, func(l []string) bool { return len(l) != 2 }) && has(t, "77")
		}},
		{"4\nabcd\nefgh\nijXl\nmnop\n", "1\nX\n", func(t table) bool {
			return len(t) > 1 && counts(t[0][0], len(t)-1) && !slices.ContainsFunc(t[1:], func(l []string) bool { return len(l[0]) != len(t)-1 }) && has(t, "X")
		}},
	} {
		if got := reduce(c.input, c.fails); got != c.want {
			t.Errorf("%q shrinks to %q, want %q", c.input, got, c.want)
		}
	}
}

func FuzzGeneral(f *testing.F) {
	f.Add("2\n3\n1 -2 3\n\n1\nabc\n")
	f.Fuzz(func(t *testing.T, input string) {
		input = input[:min(len(input), 80)]
		got := reduce(input, func(t table) bool { return len(t.bytes())%3 != 0 })
		before, _ := General{}.Measure([]byte(input))
		if after, _ := (General{}).Measure([]byte(got)); before.Less(after) {
			t.Fatalf("grew to %q", got)
		}
	})
}
