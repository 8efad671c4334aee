package problem

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/blob"
)

// Family is one way to make inputs, in process or by a program.
type Family struct {
	Name, About string
	// Generate makes a valid input. Where a family has a list of things to aim
	// at, consecutive seeds go through that list.
	Generate func(seed uint64, size Size) ([]byte, error)
	// Program takes the seed as its first argument. It knows no sizes.
	Program *Program
	Fixed   bool       // the program always prints the same input
	Answer  *blob.Blob // of a fixed input, if known
}

// Draw names one generated input.
type Draw struct {
	Family string
	Size   Size
	Seed   uint64
}

func (d Draw) String() string { return fmt.Sprintf("%s:%v:%d", d.Family, d.Size, d.Seed) }

// ParseDraw reads what String writes.
func ParseDraw(s string) (Draw, bool) {
	parts := strings.Split(s, ":")
	if len(parts) != 3 {
		return Draw{}, false
	}
	size, sizeErr := ParseSize(parts[1])
	seed, seedErr := strconv.ParseUint(parts[2], 10, 64)
	return Draw{parts[0], size, seed}, sizeErr == nil && seedErr == nil
}

// Plan says which inputs to generate.
type Plan struct {
	Families []Family
	Suite    []Draw // the default suite, small to large
	// Mix lists the families of a stress run's small inputs; a name may repeat.
	Mix []string
	// Tiers are a stress run's larger inputs, smallest first.
	Tiers []Tier
	// Least and Most bound the largest count; both are 0 if sizes are unknown.
	Least, Most int64
}

// Tier is one size of larger inputs.
type Tier struct {
	Size     Size
	Every    int      // it gets one in this many of the turns for larger inputs
	Families []string // the Mix if empty
}

// Repeat is count draws of one family with consecutive seeds.
func Repeat(family string, size Size, firstSeed uint64, count int) []Draw {
	draws := make([]Draw, count)
	for i := range draws {
		draws[i] = Draw{family, size, firstSeed + uint64(i)}
	}
	return draws
}

// Interleave takes one draw from each list in turn, so that a common fault
// meets its family early, whichever that is.
func Interleave(lists ...[]Draw) (all []Draw) {
	for i, more := 0, true; more; i++ {
		more = false
		for _, list := range lists {
			if i < len(list) {
				all, more = append(all, list[i]), true
			}
		}
	}
	return all
}

// AddProgram adds a generator program to the families, the suite and the mix.
func (p *Plan) AddProgram(f Family) {
	p.Families = append(p.Families, f)
	if f.Fixed {
		p.Suite = append(p.Suite, Draw{f.Name, Max(), 0})
		return
	}
	const inSuite = 50
	p.Suite = append(p.Suite, Repeat(f.Name, Max(), 1, inSuite)...)
	p.Mix = append(p.Mix, f.Name)
}

// Stream is the endless sequence of inputs of one stress run.
type Stream struct {
	Plan   *Plan
	Seed   uint64
	Family string // only this one, if set
	Size   *Size
}

const (
	smallCap    = 8  // the largest small size
	largerEvery = 8  // one run in this many is a turn for a larger input
	smallFirst  = 64 // runs before the first such turn
)

// At returns the i-th draw. It depends on nothing but s and i.
func (s Stream) At(i int) Draw {
	turn := i / largerEvery
	n, names, size := i-turn, s.Plan.Mix, UpTo(min(smallCap, 1+int64(i)/8))
	salt := uint64(0)
	if i%largerEvery == largerEvery-1 {
		n, salt = turn, 1
		for k, tier := range s.Plan.Tiers {
			if i >= smallFirst && turn%tier.Every == tier.Every/3 {
				n, names, size, salt = turn/tier.Every, s.Plan.tierFamilies(k), tier.Size, uint64(k+2)
			}
		}
	}
	switch {
	case s.Size == nil:
	case *s.Size == Max() && len(s.Plan.Tiers) > 0:
		n, names, size = i, s.Plan.tierFamilies(len(s.Plan.Tiers)-1), Max()
	case s.Size.Exact:
		size = *s.Size
	default:
		size = size.Within(s.Size.Cap)
	}
	if s.Family != "" {
		names = []string{s.Family}
	}
	// Each family counts its own seeds, so that it goes through its aims in order.
	at := n % len(names)
	name := names[at]
	nth := n/len(names)*occurrences(names, name) + occurrences(names[:at], name)
	h := fnv.New64a()
	h.Write([]byte(name))
	// Generator programs often read the seed into a 32-bit int.
	return Draw{name, size, scramble(scramble(s.Seed)^h.Sum64()+salt)%1e9 + uint64(nth)}
}

func (p *Plan) tierFamilies(k int) []string {
	if len(p.Tiers[k].Families) > 0 {
		return p.Tiers[k].Families
	}
	return p.Mix
}

func occurrences(names []string, name string) (n int) {
	for _, other := range names {
		if other == name {
			n++
		}
	}
	return n
}

// Ladder lists growing sizes up to the largest: every one while they are tiny,
// since a brute force may be exponential, then in ever longer steps.
func (p *Plan) Ladder() (sizes []int64) {
	for n := int64(1); n < p.Most; {
		if n >= p.Least {
			sizes = append(sizes, n)
		}
		switch {
		case n < 6:
			n++
		case n < 12:
			n += 2
		case n < 16:
			n = 16
		case n < 1024:
			n *= 2
		default:
			n *= 4
		}
	}
	return slices.Compact(slices.Concat([]int64{p.Least}, sizes, []int64{p.Most}))
}

// DefaultFamily is the first family that a stress run uses, for when nobody chose one.
func (p *Plan) DefaultFamily() string {
	i := slices.IndexFunc(p.Families, func(f Family) bool { return slices.Contains(p.Mix, f.Name) })
	return p.Families[max(0, i)].Name
}
