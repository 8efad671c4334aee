package format

import (
	"bytes"
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/shrink"
)

// randomFormat nests the test forms, with their names made unique, in repeats.
func randomFormat(r *rand.Rand, depth int, serial *int) string {
	var parts []string
	for range 1 + r.IntN(3) {
		*serial++
		id := strconv.Itoa(*serial)
		switch form := forms[r.IntN(len(forms))][0]; {
		case depth < 2 && r.IntN(3) == 0:
			parts = append(parts, fmt.Sprintf("T%s in %d..%d; T%[1]s times: { %[4]s }", id, r.IntN(2), 2+r.IntN(20), randomFormat(r, depth+1, serial)))
		case strings.Contains(form, "eof") || strings.ContainsAny(form, "\n#") || strings.Contains(form, "sum of"):
			parts = append(parts, fmt.Sprintf("V%s in %d..%d", id, -r.IntN(9), r.IntN(1e6)))
		default:
			renamed := []byte{}
			for i, c := range []byte(form) {
				renamed = append(renamed, c)
				alone := (i == 0 || !alphanumeric(form[i-1])) && (i+1 == len(form) || !alphanumeric(form[i+1]))
				if strings.IndexByte("NMQKABXYD", c) >= 0 && alone {
					renamed = append(renamed, id...)
				}
			}
			parts = append(parts, string(renamed))
		}
	}
	return strings.Join(parts, "; ")
}

func shrunk(f *Format, input []byte, fails func([]byte) bool) []byte {
	plan := f.Plan()
	fresh := func(yield func([]byte) bool) {
		for _, d := range plan.Suite {
			if input, err := draw(&plan, d); d.Size.Cap > 6 || err != nil || !yield(input) {
				return
			}
		}
	}
	best, _ := shrink.Run(context.Background(), shrink.Job{Input: input, Shrinker: f, Fails: fails, Fresh: fresh, Attempts: 20_000})
	return best
}

func draw(plan *problem.Plan, d problem.Draw) ([]byte, error) {
	family, _ := (&problem.Problem{Plan: *plan}).Family(d.Family)
	return family.Generate(d.Seed, d.Size)
}

// checkShrinking shrinks under an arbitrary notion of failing, and sees that only valid inputs are ever run.
func checkShrinking(t *testing.T, f *Format, input []byte, salt byte) {
	fails := func(candidate []byte) bool {
		if err := f.Validate(candidate); err != nil {
			t.Fatalf("%s\nshrinking ran %q: %v", f.text, candidate, err)
		}
		h := fnv.New32a()
		h.Write(append([]byte{salt}, candidate...))
		return h.Sum32()>>8%3 == 0
	}
	shrink.Run(context.Background(), shrink.Job{Input: input, Shrinker: f, Fails: fails, Fresh: slices.Values([][]byte{}), Attempts: 100})
}

func TestEveryGeneratedAndShrunkInputIsValid(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var sources []string
	for _, form := range forms {
		sources = append(sources, form[0])
	}
	for range 150 {
		sources = append(sources, randomFormat(r, 0, new(0)))
	}
	for k, source := range sources {
		f := mustParse(t, source)
		plan := f.Plan()
		for i, d := range plan.Suite {
			if k >= len(forms) && (d.Size.Cap > 6 || i%4 != k%4) {
				continue
			}
			input, err := draw(&plan, d)
			if err == nil {
				err = f.Validate(input)
			}
			if err != nil {
				t.Fatalf("%s\n%v: %v", source, d, err)
			}
			if again, _ := draw(&plan, d); len(input) < 1000 && !bytes.Equal(input, again) {
				t.Fatalf("%s\n%v gives two inputs", source, d)
			}
			if i%10 == 0 && len(input) < 400 {
				checkShrinking(t, f, input, byte(i))
			}
		}
	}
}

func numbers(input []byte) (all []int64) {
	for token := range bytes.FieldsSeq(input) {
		n, _ := strconv.ParseInt(string(token), 10, 64)
		all = append(all, n)
	}
	return all
}

func TestSizes(t *testing.T) {
	for _, c := range []struct {
		source, family string
		size           problem.Size
		starts         string
	}{
		{"N in 3..2e5, K in 1e9..1e9; N ints in 1..9", "uniform", problem.Min(), "3 1000000000/"},
		{"N in 3..2e5; N ints in 1..9", "uniform", problem.Max(), "200000/"},
		{"N in 3..2e5; N ints in 1..9", "uniform", problem.UpTo(1), "3/"},
		{"N in 1..500, M in 1..7; N lines: M chars in a", "uniform", problem.Exactly(20), "20 7/"},
		{"N in 1..1e5, M in 1..2e5; M connected edges on N", "uniform", problem.Max(), "100000 200000/"},
		{"N in 1..1e5, M in 1..2e5; M connected edges on N", "uniform", problem.Min(), "2 1/"},
		{"N in 1..100, M in 0..N*(N-1)/2; M edges on N", "dense", problem.Max(), "100 4950/"},
		{"N in 1..2000, M in 1..2000, Q in 1..3e5; N lines: M ints in 0..9; Q lines: W in 1..N", "uniform", problem.Max(), "2000 2000 "},
		{"T in 1..1e5; T times: { N in 5..99997; (N-1)/4 lines: 8 ints in 1..9 }", "uniform", problem.Max(), "100000/"},
		{"T in 1..500; T times: { N in 1..100; N ints in 1..9 }; sum of N <= 5e4", "uniform", problem.Max(), "500/100/"},
		{"N in 1..1e5; N distinct ints in 1..50", "uniform", problem.Max(), "50/"},
	} {
		plan := mustParse(t, c.source).Plan()
		if input, err := draw(&plan, problem.Draw{Family: c.family, Size: c.size, Seed: 3}); !bytes.HasPrefix(input, lines(c.starts)) {
			t.Errorf("%s at %v starts %.30q (%v), want %q", c.source, c.size, input, err, c.starts)
		}
	}
}

func TestASumIsSpentOnOneRoundAndOnMany(t *testing.T) {
	plan := mustParse(t, "T in 1..1e4; T times: { N in 1..2e5; N ints in 1..9 }; sum of N <= 2e5").Plan()
	seen := map[string]bool{}
	for seed := range uint64(8) {
		input, _ := draw(&plan, problem.Draw{Family: "uniform", Size: problem.Max(), Seed: seed})
		seen[fmt.Sprint(numbers(input[:20])[:2])] = true
	}
	if !seen["[1 200000]"] || !seen["[10000 20]"] {
		t.Errorf("the largest inputs start %v", seen)
	}
}

func TestTreeShapes(t *testing.T) {
	plan := mustParse(t, "N in 2..1000; tree on N").Plan()
	for family, want := range map[string]int{"path": 2, "star": 49, "caterpillar": 3} {
		input, _ := draw(&plan, problem.Draw{Family: family, Size: problem.Exactly(50)})
		degree := make([]int, 51)
		for _, v := range numbers(input)[1:] {
			degree[v]++
		}
		if got := slices.Max(degree); got != want {
			t.Errorf("%s has a vertex of degree %d, want %d", family, got, want)
		}
	}
}

func hasCycle(input []byte) bool {
	v := numbers(input)
	parts := newComponents(int(v[0]) + 1)
	for i := 2; i < len(v); i += 2 {
		a, b := parts.find(int32(v[i])), parts.find(int32(v[i+1]))
		if parts[a] = b; a == b {
			return true
		}
	}
	return false
}

func TestShrinksToTheMinimum(t *testing.T) {
	sum := func(v []int64) (total int64) {
		for _, n := range v {
			total += n
		}
		return total
	}
	for _, c := range []struct {
		name, source, start string // generated if there is no start
		fails               func([]byte) bool
		want                func(v []int64) bool
	}{
		{"overflow", "N in 1..2e5; N ints in 1..1e9", "", func(b []byte) bool { return sum(numbers(b)[1:]) >= 1<<31 },
			func(v []int64) bool { return v[0] == 3 && sum(v[1:]) == 1<<31 }},
		{"descent", "N in 1..99; permutation of N", "", func(b []byte) bool { return !slices.IsSorted(numbers(b)[1:]) },
			func(v []int64) bool { return slices.Equal(v, []int64{2, 2, 1}) }},
		{"negative", "T in 1..50; T times: { N in 1..50; N ints in -1e9..1e9 }", "", func(b []byte) bool { return slices.Min(numbers(b)) < -6 },
			func(v []int64) bool { return slices.Equal(v, []int64{1, 1, -7}) }},
		{"long cycle", "N in 1..99, M in 0..99; M edges on N", "9 8/1 2/2 3/3 4/4 5/5 6/6 7/7 1/8 9/", hasCycle,
			func(v []int64) bool { return v[0] == 3 && v[1] == 3 }},
		{"heavy edge", "N in 1..99; tree on N: W in 1..1000", "", func(b []byte) bool { return slices.Max(numbers(b)) >= 900 },
			func(v []int64) bool { return v[0] == 2 && v[3] == 900 }},
		{"wide query", "N in 1..99, Q in 1..99; N ints in 0..9; Q lines: L in 1..N, R in L..N", "",
			func(b []byte) bool { v := numbers(b); return v[len(v)-1]-v[len(v)-2] >= 2 || v[3+v[0]]-v[2+v[0]] >= 2 },
			func(v []int64) bool { return slices.Equal(v, []int64{3, 1, 0, 0, 0, 1, 3}) }},
	} {
		f, input := mustParse(t, c.source), lines(c.start)
		for seed := uint64(0); len(input) == 0 || !c.fails(input); seed++ {
			input, _ = f.generate(style{}, seed, problem.Exactly(40))
		}
		if got := shrunk(f, input, c.fails); !c.want(numbers(got)) {
			t.Errorf("%s shrinks to %q", c.name, got)
		}
	}
}

func BenchmarkMillion(b *testing.B) {
	for _, source := range []string{"N in 1..1e6; N ints in -1e9..1e9", "N in 1..1e6; permutation of N", "N in 1..5e5; N lines: L in 1..N, R in L..N", "N in 1..5e5; tree on N", "N in 1..1e5, M in 1..5e5; M edges on N"} {
		f := mustParse(b, source)
		input, _ := f.generate(style{}, 1, problem.Max())
		b.Run("generate/"+source, func(b *testing.B) {
			for b.Loop() {
				_, _ = f.generate(style{}, 1, problem.Max())
			}
		})
		b.Run("validate/"+source, func(b *testing.B) {
			for b.Loop() {
				_ = f.Validate(input)
			}
		})
	}
}
