package problem

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
)

// Size caps every count of an input, but never below that count's minimum.
type Size struct {
	Cap   int64
	Exact bool // every count is as large as the cap allows
}

// Min is the smallest size.
func Min() Size { return Size{0, true} }

// Max is the largest size.
func Max() Size { return Size{math.MaxInt64, true} }

// UpTo lets every count vary up to n.
func UpTo(n int64) Size { return Size{Cap: n} }

// Exactly puts every count as near to n as the problem allows.
func Exactly(n int64) Size { return Size{n, true} }

// ParseSize reads min, max, a cap such as 20 or 2e5, or exact-20.
func ParseSize(s string) (Size, error) {
	switch s {
	case "min":
		return Min(), nil
	case "max":
		return Max(), nil
	}
	number, exact := strings.CutPrefix(s, "exact-")
	n, err := strconv.ParseFloat(number, 64)
	if err != nil || n < 0 || n > 1e15 || n != math.Trunc(n) {
		return Size{}, fmt.Errorf("%q is not a size\nhint: use min, max, a cap such as 20, or exact-20", s)
	}
	return Size{int64(n), exact}, nil
}

func (s Size) String() string {
	switch {
	case s == Min():
		return "min"
	case s == Max():
		return "max"
	case s.Exact:
		return fmt.Sprint("exact-", s.Cap)
	}
	return fmt.Sprint(s.Cap)
}

// Within lowers the cap to at most n.
func (s Size) Within(n int64) Size { return Size{min(s.Cap, n), s.Exact} }

// Top is the largest count in low..high that s allows.
func (s Size) Top(low, high int64) int64 { return max(low, min(high, s.Cap)) }

// Pick draws a count in low..high.
func (s Size) Pick(r *rand.Rand, low, high int64) int64 {
	top := s.Top(low, high)
	if s.Exact || r.IntN(5) == 0 {
		return top
	}
	return low + r.Int64N(top-low+1)
}

// NewRand is the source of all generated inputs. PCG and the integer methods
// of rand/v2 give the same values on every platform.
func NewRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(scramble(seed), 0x6a75646765)) }

// scramble spreads neighbouring seeds over all 64 bits.
func scramble(x uint64) uint64 {
	for range 3 {
		x = (x ^ x>>29 + 1) * 0x9e3779b97f4a7c15
	}
	return x ^ x>>32
}

// Aim deals out choices from a seed, so that consecutive seeds go through every combination.
type Aim uint64

// Next takes one of so many choices.
func (a *Aim) Next(choices int) int {
	choice := *a % Aim(choices)
	*a /= Aim(choices)
	return int(choice)
}

// DefaultSize is for an input whose size nobody chose: small enough to read.
func DefaultSize() Size { return UpTo(10) }
