package format

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/testenv"
)

func draw(t testing.TB, f *Format, d problem.Draw) []byte {
	t.Helper()
	p := problem.Problem{Plan: f.Plan()}
	family, err := p.Family(d.Family)
	if err != nil {
		t.Fatal(err)
	}
	input, err := family.Generate(d.Seed, d.Size)
	if err != nil {
		t.Fatalf("%s\n%v: %v", f.source, d, err)
	}
	return input
}

// numbers reads the tokens of an input. One that is no integer counts as 0.
func numbers(input []byte) []int64 {
	var all []int64
	for token := range bytes.FieldsSeq(input) {
		n, _ := strconv.ParseInt(string(token), 10, 64)
		all = append(all, n)
	}
	return all
}

// formMixer makes random formats by nesting the forms in repeats.
type formMixer struct {
	rand  *rand.Rand
	parts int // how many it has made, which keeps their names apart
}

var formNames = regexp.MustCompile(`\b[NMQKABXYDH]\b`)

func (m *formMixer) format(depth int) string {
	var parts []string
	for range 1 + m.rand.IntN(3) {
		parts = append(parts, m.part(depth))
	}
	return strings.Join(parts, "; ")
}

func (m *formMixer) part(depth int) string {
	m.parts++
	suffix := strconv.Itoa(m.parts)
	source := problem.OneOf(m.rand, forms...).source
	if depth < 2 && m.rand.IntN(3) == 0 {
		count := "T" + suffix
		return fmt.Sprintf("%s in %d..%d; %s times: { %s }", count, m.rand.IntN(2), 2+m.rand.IntN(20), count, m.format(depth+1))
	}
	cannotNest := strings.Contains(source, "eof") || strings.Contains(source, "sum of") || strings.ContainsAny(source, "\n#")
	if cannotNest {
		return fmt.Sprintf("V%s in %d..%d", suffix, -m.rand.IntN(9), m.rand.IntN(1e6))
	}
	return formNames.ReplaceAllString(source, "${0}"+suffix)
}

// checkDraw sees that a draw is valid and repeatable. For every tenth seed, it also shrinks the input.
func checkDraw(t *testing.T, f *Format, d problem.Draw) {
	input := draw(t, f, d)
	if err := f.Validate(input); err != nil {
		t.Fatalf("%s\n%v: %v", f.source, d, err)
	}
	if len(input) < 1000 && !bytes.Equal(input, draw(t, f, d)) {
		t.Fatalf("%s\n%v gives two inputs", f.source, d)
	}
	if len(input) < 400 && (d.Seed+d.Seed/100)%10 == 0 {
		checkShrinking(t, f, input, byte(d.Seed))
	}
}

func TestEveryGeneratedAndShrunkInputIsValid(t *testing.T) {
	t.Parallel()
	for _, form := range forms {
		f := mustParse(t, form.source)
		for _, d := range f.Plan().Suite {
			checkDraw(t, f, d)
		}
	}
}

func TestNestedFormsGenerateAndShrink(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	mixer := &formMixer{rand: problem.NewRand(1)}
	for range 150 {
		f := mustParse(t, mixer.format(0))
		for _, d := range f.Plan().Suite {
			if d.Size.Cap <= 6 && mixer.rand.IntN(4) == 0 {
				checkDraw(t, f, d)
			}
		}
	}
}

func TestSizes(t *testing.T) {
	for _, c := range []struct {
		source, family string
		size           problem.Size
		starts         string
	}{
		{
			source: "N in 3..2e5, K in 1e9..1e9; N ints in 1..9",
			family: "uniform", size: problem.Min(), starts: "3 1000000000/",
		},
		{
			source: "N in 3..2e5; N ints in 1..9",
			family: "uniform", size: problem.Max(), starts: "200000/",
		},
		{
			source: "N in 3..2e5; N ints in 1..9",
			family: "uniform", size: problem.UpTo(1), starts: "3/",
		},
		{
			source: "N in 1..500, M in 1..7; N lines: M chars in a",
			family: "uniform", size: problem.Exactly(20), starts: "20 7/",
		},
		{
			source: "N in 1..1e5, M in 1..2e5; M connected edges on N",
			family: "uniform", size: problem.Max(), starts: "100000 200000/",
		},
		{
			source: "N in 1..1e5, M in 1..2e5; M connected edges on N",
			family: "uniform", size: problem.Min(), starts: "2 1/",
		},
		{
			source: "N in 1..100, M in 0..N*(N-1)/2; M edges on N",
			family: "dense", size: problem.Max(), starts: "100 4950/",
		},
		{
			source: "N in 1..2000, M in 1..2000, Q in 1..3e5; N lines: M ints in 0..9; Q lines: W in 1..N",
			family: "uniform", size: problem.Max(), starts: "2000 2000 ",
		},
		{
			source: "T in 1..1e5; T times: { N in 5..99997; (N-1)/4 lines: 8 ints in 1..9 }",
			family: "uniform", size: problem.Max(), starts: "100000/",
		},
		{
			source: "T in 1..500; T times: { N in 1..100; N ints in 1..9 }; sum of N <= 5e4",
			family: "uniform", size: problem.Max(), starts: "500/100/",
		},
		{
			source: "1..1e5 ints in 2..9 with sum <= 8",
			family: "uniform", size: problem.Max(), starts: "2 2 2 2/",
		},
		{
			source: "N in 1..1e5; N distinct ints in 1..50",
			family: "uniform", size: problem.Max(), starts: "50/",
		},
	} {
		input := draw(t, mustParse(t, c.source), problem.Draw{Family: c.family, Size: c.size, Seed: 3})
		if !bytes.HasPrefix(input, lines(c.starts)) {
			t.Errorf("%s at %v starts %.30q, want %q", c.source, c.size, input, c.starts)
		}
	}
}

func TestDistinctRoundsReachTheFullSize(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]int64{
		"N in 1..1e4; N distinct words of 1..3 chars in a-z":         10_000,
		"N in 1..1e4; N distinct words of 1..2 chars in a-z":         26 + 26*26,
		"N in 1..2000; N distinct lines: X in 1..2000":               2000,
		"N in 1..1e5; N distinct lines: X in 1..30, Y in 1..30":      30 * 30,
		"N in 1..1e5; N distinct lines: L in 1..20, R in L..20":      20 * 21 / 2,
		"N in 1..1e5; N distinct times (X in 0.0..9.9, D in {L, R})": 100 * 2,
	} {
		f := mustParse(t, source)
		for _, family := range f.fullSizeFamilies() {
			input := draw(t, f, problem.Draw{Family: family, Size: problem.Max(), Seed: 1})
			// The rarest rounds may be missed where all possible ones are needed.
			if got := numbers(input)[0]; got < want*99/100 {
				t.Errorf("%s: %s has %d rounds, want %d", source, family, got, want)
			}
		}
	}
}

// These words need more cells than an input usually gets.
func TestAMillionDistinctWords(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	f := mustParse(t, "N in 1..1e6; N distinct words of 1..5 chars in a-z")
	input := draw(t, f, problem.Draw{Family: "uniform", Size: problem.Max()})
	if !bytes.HasPrefix(input, []byte("1000000\n")) {
		t.Errorf("the input starts %.20q", input)
	}
}

func TestASumIsSpentOnOneRoundAndOnMany(t *testing.T) {
	f := mustParse(t, "T in 1..1e4; T times: { N in 1..2e5; N ints in 1..9 }; sum of N <= 2e5")
	starts := map[string]bool{}
	for _, d := range problem.Repeat("uniform", problem.Max(), 0, 8) {
		firstTwo := numbers(draw(t, f, d)[:20])[:2]
		starts[fmt.Sprint(firstTwo)] = true
	}
	if !starts["[1 200000]"] || !starts["[10000 20]"] {
		t.Errorf("the largest inputs start %v", starts)
	}
}

func TestTreeShapes(t *testing.T) {
	const vertices = 50
	f := mustParse(t, "N in 2..1000; tree on N")
	for family, want := range map[string]int{"path": 2, "star": vertices - 1, "caterpillar": 3} {
		input := draw(t, f, problem.Draw{Family: family, Size: problem.Exactly(vertices)})
		degree := make([]int, vertices+1)
		for _, v := range numbers(input)[1:] {
			degree[v]++
		}
		if got := slices.Max(degree); got != want {
			t.Errorf("%s has a vertex of degree %d, want %d", family, got, want)
		}
	}
}

func BenchmarkMillion(b *testing.B) {
	largest := problem.Draw{Family: "uniform", Size: problem.Max(), Seed: 1}
	for _, source := range []string{
		"N in 1..1e6; N ints in -1e9..1e9",
		"N in 1..1e6; permutation of N",
		"N in 1..5e5; N lines: L in 1..N, R in L..N",
		"N in 1..5e5; tree on N",
		"N in 1..1e5, M in 1..5e5; M edges on N",
	} {
		f := mustParse(b, source)
		input := draw(b, f, largest)
		b.Run("generate/"+source, func(b *testing.B) {
			for b.Loop() {
				draw(b, f, largest)
			}
		})
		b.Run("validate/"+source, func(b *testing.B) {
			for b.Loop() {
				_ = f.Validate(input)
			}
		})
	}
}
