package tetromino

import (
	"slices"

	"github.com/judge/judge/internal/problem"
)

func plan() problem.Plan {
	family := func(name, about string, build func(*maker)) problem.Family {
		return problem.Family{Name: name, About: about, Generate: func(seed uint64, size problem.Size) ([]byte, error) {
			m := &maker{Rand: problem.NewRand(seed), size: size, Aim: problem.Aim(seed)}
			build(m)
			return m.bytes(), nil
		}}
	}
	upTo, repeat := problem.UpTo, problem.Repeat
	return problem.Plan{
		Least: minSide, Most: maxSide,
		Families: []problem.Family{
			family("uniform", "every value equally likely", (*maker).uniform),
			family("corners", "each shape as the only best, in each corner", (*maker).corners),
			family("edges", "each shape as the only best, along each edge and inside", (*maker).edges),
			family("oblong", "the best at the far end of a wide or tall board", (*maker).oblong),
			family("near-miss", "high cells that are almost a tetromino", (*maker).nearMiss),
			family("opposite-edges", "high cells that touch only if an index wraps", (*maker).opposite),
			family("peaks", "one to three high cells, not to be counted twice", (*maker).peaks),
			family("decoy", "the best has a low cell, and the highest is elsewhere", (*maker).decoy),
			family("near-tie", "a rival placement that loses by one", (*maker).nearTie),
			family("few-values", "many ties, at the lowest and highest values", (*maker).fewValues),
			family("flat", "one value everywhere: the lowest and highest answers", (*maker).flat),
			family("thin", "4 by the longest side, with the longest lines", (*maker).thin),
			family("far-corner", "a full, long input with the best in the last corner", (*maker).farCorner),
			family("slow-pruning", "defeats pruning by the largest value (only on request)", (*maker).slowPruning),
		},
		Suite: slices.Concat(
			problem.Interleave(
				repeat("corners", problem.Min(), 0, 76), repeat("uniform", upTo(5), 0, 20),
				repeat("opposite-edges", upTo(6), 0, 76), repeat("near-miss", upTo(6), 0, 60),
				repeat("peaks", upTo(5), 0, 15), repeat("few-values", upTo(6), 0, 15), repeat("flat", upTo(6), 0, 3),
			),
			problem.Interleave(
				repeat("edges", upTo(8), 0, 95), repeat("oblong", upTo(9), 0, 38), repeat("decoy", upTo(8), 0, 76),
				repeat("near-tie", upTo(8), 0, 38), repeat("uniform", upTo(8), 20, 30),
			),
			repeat("corners", upTo(12), 0, 19), repeat("uniform", upTo(20), 50, 4),
			repeat("thin", problem.Max(), 0, 6), repeat("far-corner", problem.Exactly(101), 0, 1),
			repeat("far-corner", problem.Max(), 1, 1),
		),
		Mix: []string{
			"corners", "uniform", "edges", "near-miss", "opposite-edges", "corners", "decoy", "few-values",
			"edges", "oblong", "near-tie", "uniform", "peaks", "near-miss", "flat",
		},
		Tiers: []problem.Tier{
			{Size: upTo(12), Every: 1},
			{Size: upTo(40), Every: 11},
			{Size: problem.Max(), Every: 37, Families: []string{"thin"}},
			{Size: problem.Max(), Every: 307, Families: []string{"far-corner", "uniform"}},
		},
	}
}
