package problems

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/problem"
)

func builtin(id string) *problem.Problem {
	all := Builtin()
	return all[slices.IndexFunc(all, func(p *problem.Problem) bool { return p.ID == id })]
}

func generate(t testing.TB, p *problem.Problem, d problem.Draw) []byte {
	family, err := p.Family(d.Family)
	if err != nil {
		t.Fatal(err)
	}
	input, err := family.Generate(d.Seed, d.Size)
	if err != nil {
		t.Fatal(err)
	}
	return input
}

// bruteTetromino grows every connected set of four cells. It knows no shapes.
func bruteTetromino(input []byte) (best int) {
	var n, m int
	r := bytes.NewReader(input)
	fmt.Fscan(r, &n, &m)
	value := map[[2]int]int{}
	for i := range n * m {
		var v int
		fmt.Fscan(r, &v)
		value[[2]int{i / m, i % m}] = v
	}
	var grow func(cells [][2]int, sum int)
	grow = func(cells [][2]int, sum int) {
		if len(cells) == 4 {
			best = max(best, sum)
			return
		}
		for _, c := range cells {
			for _, next := range [][2]int{{c[0] + 1, c[1]}, {c[0] - 1, c[1]}, {c[0], c[1] + 1}, {c[0], c[1] - 1}} {
				if value[next] > 0 && !slices.Contains(cells, next) {
					grow(append(cells, next), sum+value[next])
				}
			}
		}
	}
	for c, v := range value {
		grow(append(make([][2]int, 0, 4), c), v)
	}
	return best
}

// bruteCandy makes every allowed swap and measures every run.
func bruteCandy(input []byte) (best int) {
	b := bytes.Fields(bytes.Clone(input))[1:]
	n := len(b)
	for i := range n * n {
		r, c := i/n, i%n
		for _, to := range [][2]int{{r + 1, c}, {r, c + 1}} {
			y, x := to[0], to[1]
			if y == n || x == n || b[r][c] == b[y][x] {
				continue
			}
			b[r][c], b[y][x] = b[y][x], b[r][c]
			for k := range n * n {
				across, down := 0, 0
				for k%n+across < n && b[k/n][k%n+across] == b[k/n][k%n] {
					across++
				}
				for k/n+down < n && b[k/n+down][k%n] == b[k/n][k%n] {
					down++
				}
				best = max(best, across, down)
			}
			b[r][c], b[y][x] = b[y][x], b[r][c]
		}
	}
	return best
}

func brute(id string) func([]byte) int {
	return map[string]func([]byte) int{"14500": bruteTetromino, "3085": bruteCandy}[id]
}

func agree(t *testing.T, p *problem.Problem, input []byte, want int) {
	t.Helper()
	if got := string(p.Solve(input)); got != fmt.Sprintln(want) {
		t.Fatalf("%s answers %q, want %d, for\n%s", p.ID, got, want, input)
	}
}

func TestCandyOnEverySmallBoard(t *testing.T) {
	t.Parallel()
	p := builtin("3085")
	for _, c := range []struct{ n, colours, boards int }{{3, 4, 1 << 18}, {4, 2, 1 << 16}} {
		for code := range c.boards {
			input := []byte(strconv.Itoa(c.n))
			for i := range c.n * c.n {
				if i%c.n == 0 {
					input = append(input, '\n')
				}
				input, code = append(input, "CPZY"[code%c.colours]), code/c.colours
			}
			input = append(input, '\n')
			want := bruteCandy(input)
			if valid := p.Validate(input) == nil; valid != (want > 0) {
				t.Fatalf("valid is %v for\n%s", valid, input)
			} else if valid {
				agree(t, p, input, want)
				checkDrawing(t, p, input)
			}
		}
	}
}

// With one to four high cells in every position, each set of four cells is told apart.
func TestTetrominoOnEverySetOfFourCells(t *testing.T) {
	t.Parallel()
	p := builtin("14500")
	for mask := range 1 << 20 {
		if strings.Count(strconv.FormatInt(int64(mask), 2), "1") > 4 {
			continue
		}
		input := []byte("4 5\n")
		for i := range 20 {
			input = append(input, "19"[mask>>i&1], "    \n"[i%5])
		}
		agree(t, p, input, bruteTetromino(input))
	}
}

func TestFamilies(t *testing.T) {
	t.Parallel()
	for _, p := range Builtin() {
		for _, f := range p.Plan.Families {
			for _, size := range []problem.Size{problem.Min(), problem.UpTo(5), problem.UpTo(9), problem.Max()} {
				for seed := range uint64(map[bool]int{true: 2, false: 120}[size == problem.Max()]) {
					d := problem.Draw{Family: f.Name, Size: size, Seed: seed}
					input := generate(t, p, d)
					if err := p.Validate(input); err != nil {
						t.Fatalf("%s %v: %v", p.ID, d, err)
					}
					header, _, _ := strings.Cut(string(input), "\n")
					for side := range strings.FieldsSeq(header) {
						if n, _ := strconv.ParseInt(side, 10, 64); n > max(size.Cap, p.Plan.Least) {
							t.Fatalf("%s %v has the sides %s", p.ID, d, header)
						}
					}
					if size != problem.Max() && seed%4 == 0 {
						agree(t, p, input, brute(p.ID)(input))
					}
					checkDrawing(t, p, input)
				}
			}
		}
	}
}

// checkDrawing sees that the marked cells make the answer.
func checkDrawing(t *testing.T, p *problem.Problem, input []byte) {
	d := p.Explain(input)
	sum, moved, colours := 0, 0, map[string]int{}
	for _, c := range slices.Concat(d.Cells...) {
		if c.Mark&problem.Moved != 0 {
			moved++
		}
		if c.Mark&problem.Chosen != 0 {
			n, err := strconv.Atoi(c.Text)
			if sum += n; err != nil {
				sum, colours[c.Text] = sum+1, 1
			}
		}
	}
	if agree(t, p, input, sum); p.ID == "3085" && (moved != 2 || len(colours) != 1) {
		t.Fatalf("%d cells are swapped, and the run has the colours %v, for\n%s", moved, colours, input)
	}
}

func TestWrittenCases(t *testing.T) {
	for _, p := range Builtin() {
		cases, err := config.BuiltinCases(p.ID)
		if err != nil || len(cases) < 3 {
			t.Fatal(len(cases), err)
		}
		for _, c := range cases {
			input, _ := c.Input.Bytes()
			if answer, _ := c.Answer.Bytes(); string(answer) != fmt.Sprintln(brute(p.ID)(input)) {
				t.Errorf("%s %s says %q", p.ID, c.Name, answer)
			}
		}
	}
}

// A change to these is allowed between releases. A difference between platforms is not.
func TestSuitesArePinned(t *testing.T) {
	for id, want := range map[string]string{"14500": "f05d520ab15c186a", "3085": "3cc3b35dfa4e63e4"} {
		p, hash := builtin(id), sha256.New()
		for _, d := range p.Plan.Suite {
			hash.Write(generate(t, p, d))
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
			t.Errorf("the suite of %s hashes to %s, want %s", id, got, want)
		}
	}
}

func TestSlowPruningIsOnlyOnRequest(t *testing.T) {
	plan := builtin("14500").Plan
	draws := slices.Clone(plan.Suite)
	for i := range 20_000 {
		draws = append(draws, problem.Stream{Plan: &plan}.At(i), problem.Stream{Plan: &plan, Size: new(problem.Max())}.At(i))
	}
	if slices.ContainsFunc(draws, func(d problem.Draw) bool { return d.Family == "slow-pruning" }) {
		t.Error("slow-pruning is drawn without being named")
	}
}

func BenchmarkReference(b *testing.B) {
	for _, p := range Builtin() {
		input := generate(b, p, problem.Draw{Family: "uniform", Size: problem.Max()})
		b.Run(p.ID, func(b *testing.B) {
			for b.Loop() {
				p.Solve(input)
			}
		})
	}
}
