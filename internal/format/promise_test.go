package format

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/shrink"
	"github.com/judge/judge/internal/testenv"
)

func allDiffer(values []int64) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(values)))) == len(values)
}

// column takes one number from each line after the first.
func column(input []byte, index int) []int64 {
	var values []int64
	for line := range bytes.Lines(input[bytes.IndexByte(input, '\n')+1:]) {
		values = append(values, numbers(line)[index])
	}
	return values
}

// isComposite is true of 1 too.
func isComposite(n int64) bool {
	for d := int64(2); d*d <= n; d++ {
		if n%d == 0 {
			return true
		}
	}
	return n < 2
}

func isBalanced(input []byte) bool {
	word := strings.Fields(string(input))[1]
	pairs := strings.NewReplacer("()", "", "[]", "")
	for range len(word) {
		word = pairs.Replace(word)
	}
	return word == ""
}

func isDistanceMatrix(input []byte) bool {
	v := numbers(input)
	n := int(v[0])
	for i, cell := range v[1:] {
		if cell != v[1+i%n*n+i/n] || (cell == 0) != (i%n == i/n) {
			return false
		}
	}
	return true
}

func isWalledMaze(input []byte) bool {
	rows := strings.Fields(string(input))[1:]
	wall := strings.Repeat("#", len(rows))
	hasGap := slices.ContainsFunc(rows, func(row string) bool { return row[0] != '#' || row[len(row)-1] != '#' })
	return rows[0] == wall && rows[len(rows)-1] == wall && !hasGap && bytes.Count(input, []byte("S")) == 1
}

// promised has a check for each kind of promise that shares nothing with the reader.
var promised = []struct {
	source  string
	holds   func(input []byte) bool
	largest int64 // the first number of the largest inputs
}{
	{
		source:  "N in 1..500, K in 1..1e9; N ints in 1..100 with sum == K",
		holds:   func(input []byte) bool { return added(numbers(input)[2:]) == numbers(input)[1] },
		largest: 500,
	},
	{
		source:  "N in 1..1e5, K in 1..300; N ints in 1..100 with sum <= K",
		holds:   func(input []byte) bool { return added(numbers(input)[2:]) <= numbers(input)[1] },
		largest: 300,
	},
	{
		source:  "N in 1..500; N distinct ints in 1..1e9 with sum == 5050",
		holds:   func(input []byte) bool { return added(numbers(input)[1:]) == 5050 && allDiffer(numbers(input)[1:]) },
		largest: 100,
	},
	{
		source: "N in 1..200; N lines: P in 1..1e6 where prime(P), A in 1..P where gcd(A, 6) == 1",
		holds: func(input []byte) bool {
			return !slices.ContainsFunc(column(input, 0), isComposite) &&
				!slices.ContainsFunc(column(input, 1), func(a int64) bool { return a%2 == 0 || a%3 == 0 })
		},
		largest: 200,
	},
	{source: `N in 1..201; N balanced chars in "()[]"`, holds: isBalanced, largest: 200},
	{source: "N in 1..40; N symmetric lines: N ints in 1..1e6 with diagonal 0", holds: isDistanceMatrix, largest: 40},
	{source: `N in 3..40; N lines: N chars in ".#" with border # and exactly one S`, holds: isWalledMaze, largest: 40},
	{
		source:  "N in 1..40; N lines: N ints in 1..N*N with no repeats",
		holds:   func(input []byte) bool { return allDiffer(numbers(input)[1:]) },
		largest: 40,
	},
	{
		source:  "N in 1..999; N lines: distinct X in 1..500, sorted Y in 1..9",
		holds:   func(input []byte) bool { return allDiffer(column(input, 0)) && slices.IsSorted(column(input, 1)) },
		largest: 500,
	},
}

func TestGeneratedAndShrunkInputsKeepTheirPromises(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	for _, c := range promised {
		f := mustParse(t, c.source)
		for i, d := range f.Plan().Suite {
			input := draw(t, f, d)
			if !c.holds(input) {
				t.Fatalf("%s\n%v gives %q", c.source, d, input)
			}
			if d.Size == problem.Max() && numbers(input)[0] != c.largest {
				t.Errorf("%s\n%v starts %.20q, want %d", c.source, d, input, c.largest)
			}
			if i%20 != 0 || len(input) > 200 {
				continue
			}
			shrinkFully(t, f, input, func(candidate []byte) bool {
				if !c.holds(candidate) {
					t.Fatalf("%s\nshrinking ran %q", c.source, candidate)
				}
				return len(candidate) > len(input)/2
			})
		}
	}
}

func TestAStatedSumVaries(t *testing.T) {
	f := mustParse(t, "N in 1..9, K in 1..1e9; N ints in 1..3 with sum == K")
	sums := map[int64]bool{}
	for _, d := range problem.Repeat("uniform", problem.Exactly(3), 0, 100) {
		sums[numbers(draw(t, f, d))[1]] = true
	}
	if len(sums) != 7 {
		t.Errorf("the sums are %v, want 3 to 9", sums)
	}
}

func TestPromisesShrinkToTheMinimum(t *testing.T) {
	for _, c := range []struct{ source, start, culprit, want string }{
		{
			source: "N in 1..9, K in 1..999; N ints in 1..99 with sum == K",
			start:  "4 187/30 77 20 60/", culprit: "77", want: "1 77/77/",
		},
		{
			source: "N in 2..9; N ints in 0..99 with sum == 99",
			start:  "5/5 6 77 7 4/", culprit: "77", want: "2/22 77/",
		},
		{
			source: `N in 1..99; N balanced chars in "()[]"`,
			start:  "14/[()(([])[])]()/", culprit: "([", want: "4/([])/",
		},
		{
			source: "N in 1..9; N symmetric lines: N ints in 1..99 with diagonal 0",
			start:  "4/0 5 6 7/5 0 8 77/6 8 0 9/7 77 9 0/", culprit: "77", want: "2/0 77/77 0/",
		},
		{
			source: `N in 3..9, M in 3..9; N lines: M chars in ".xo" with border #`,
			start:  "5 5/#####/#oo.#/#.ox#/#o.o#/#####/", culprit: "x", want: "3 3/###/#x#/###/",
		},
		{
			source: "N in 1..9; N lines: distinct X in 1..N, Y in 1..99",
			start:  "4/2 5/4 77/1 6/3 7/", culprit: "77", want: "1/1 77/",
		},
		{
			source: `N in 1..9; N lines: joined(H in 0..23 padded to 2, ":", M in 0..59 padded to 2)`,
			start:  "3/23:11/17:45/09:30/", culprit: "45", want: "1/00:45/",
		},
	} {
		fails := func(input []byte) bool { return bytes.Contains(input, []byte(c.culprit)) }
		job := shrinkJob(mustParse(t, c.source), lines(c.start), fails)
		if got, _ := shrink.Run(t.Context(), job); !bytes.Equal(got, lines(c.want)) {
			t.Errorf("%s shrinks to %q, want %q", c.source, got, c.want)
		}
	}
}

// Any word but the keywords of the first release may be a name in a stored format.
func TestLaterWordsAreStillNames(t *testing.T) {
	const source = "W in 2..2; W int in 1..9; W distinct int in 1..9; 4 chars in ab with W ( and exactly W a; 2 ints in 0..9 with W 7"
	const valid = "2/1 1/1 2/(aa(/7 7/"
	words := "sum first last top bottom border diagonal no descending balanced symmetric joined padded gcd prime"
	for word := range strings.FieldsSeq(words) {
		f := mustParse(t, strings.ReplaceAll(source, "W", word))
		if err := f.Validate(lines(valid)); err != nil {
			t.Errorf("with the name %s: %v", word, err)
		}
	}
	f := mustParse(t, "sum in 3..3; 2 ints in 1..9 with sum == sum")
	if f.Validate(lines("3/1 2/")) != nil || f.Validate(lines("3/2 2/")) == nil {
		t.Error("a sum cannot be compared with the name sum")
	}
}
