package candy

import (
	"slices"

	"github.com/judge/judge/internal/problem"
)

func plan() problem.Plan {
	family := func(name, about string, build func(*maker)) problem.Family {
		return problem.Family{Name: name, About: about, Generate: func(seed uint64, size problem.Size) ([]byte, error) {
			m := &maker{Rand: problem.NewRand(seed), Aim: problem.Aim(seed), size: size, palette: []byte(colours)}
			m.Shuffle(len(colours), func(i, j int) { m.palette[i], m.palette[j] = m.palette[j], m.palette[i] })
			if build(m); m.oneColour() {
				m.text[0] = colours[(slices.Index([]byte(colours), m.text[0])+1)%len(colours)]
			}
			return m.bytes(), nil
		}}
	}
	upTo, repeat, aims := problem.UpTo, problem.Repeat, len(swapAims())
	return problem.Plan{
		Least: minSide, Most: maxSide,
		Families: []problem.Family{
			family("uniform", "every colour equally likely", (*maker).uniform),
			family("swaps", "each kind of swap as the only best, at each edge and corner", (*maker).swaps),
			family("standing-run", "the best run is on the board before any swap", (*maker).standing),
			family("near-miss", "a gap that only a forbidden move could fill", (*maker).nearMiss),
			family("gaps", "several gaps in one line", (*maker).gaps),
			family("lowest", "patterns with the lowest answers", (*maker).lowest),
			family("few-colours", "two or three colours, for long runs and ties", (*maker).fewColours),
			family("odd-one", "one colour but for a single cell", (*maker).oddOne),
			family("far-swap", "a full-length run in the last row or column", (*maker).farSwap),
		},
		Suite: slices.Concat(
			problem.Interleave(
				repeat("uniform", problem.Min(), 0, 60), repeat("swaps", upTo(4), 0, 2*aims), repeat("standing-run", upTo(5), 0, 18),
				repeat("lowest", upTo(5), 0, 15), repeat("few-colours", upTo(5), 0, 20), repeat("odd-one", upTo(4), 0, 9),
			),
			problem.Interleave(
				repeat("swaps", upTo(7), uint64(2*aims), 4*aims), repeat("near-miss", upTo(7), 0, 72),
				repeat("gaps", upTo(9), 0, 36), repeat("uniform", upTo(8), 60, 60),
			),
			repeat("far-swap", problem.Exactly(12), 0, 4), repeat("swaps", upTo(20), 1000, 3),
			repeat("far-swap", problem.Max(), 0, 2), repeat("uniform", problem.Max(), 0, 1),
		),
		Mix: []string{
			"swaps", "uniform", "near-miss", "swaps", "standing-run", "uniform", "gaps", "swaps", "few-colours", "lowest",
			"uniform", "near-miss", "odd-one",
		},
		Tiers: []problem.Tier{
			{Size: upTo(11), Every: 1},
			{Size: upTo(20), Every: 13},
			{Size: problem.Max(), Every: 101, Families: []string{"far-swap", "far-swap", "uniform", "few-colours", "standing-run"}},
		},
	}
}
