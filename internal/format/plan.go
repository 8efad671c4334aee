package format

import (
	"github.com/judge/judge/internal/problem"
)

// style is how a family draws. Sizes are chosen apart from it, so that extreme
// values also come on tiny inputs.
type style struct {
	values  valueStyle
	order   order
	shape   shape
	density density
}

type (
	valueStyle int
	order      int
	shape      int
	density    int
)

const (
	uniform  valueStyle = iota
	small               // near zero, so that values collide
	highest             // at or just under the upper bound
	lowest              // at or just over the lower bound
	extremes            // either end, or zero
	few                 // two or three values in all
	scaled              // every magnitude equally often
	mixed               // each field draws one of the styles above
)

const (
	shuffled order = iota
	ascending
	descending
	runs
)

const (
	anyShape shape = iota
	path
	star
	caterpillar
	balanced
	bushy
)

const (
	anyDensity density = iota
	sparse
	dense
)

// Plan gives the format's generator families, default suite and stress mix.
func (f *Format) Plan() problem.Plan {
	plan := problem.Plan{Least: f.least, Most: max(f.most, f.least)}
	add := func(name, about string, s style) {
		plan.Families = append(plan.Families, problem.Family{Name: name, About: about,
			Generate: func(seed uint64, size problem.Size) ([]byte, error) { return f.generate(s, seed, size) }})
		plan.Mix = append(plan.Mix, name)
	}
	add("uniform", "every value equally likely", style{})
	add("small-values", "values near zero, so that they collide", style{values: small})
	add("max-values", "values at their upper bounds", style{values: highest})
	add("min-values", "values at their lower bounds", style{values: lowest})
	add("extremes", "only the lowest and highest values, and zero", style{values: extremes})
	add("few-values", "two or three distinct values", style{values: few})
	add("magnitudes", "small and large values side by side", style{values: scaled})
	add("mixed", "another style for each field", style{values: mixed})
	add("sorted", "lists in rising order", style{order: ascending})
	add("reversed", "lists in falling order", style{order: descending})
	add("runs", "lists made of rising, falling and level runs", style{values: mixed, order: runs})
	large := []string{"uniform", "max-values", "min-values", "few-values", "sorted", "reversed"}
	if f.graphs {
		add("path", "trees that are one long path", style{values: mixed, shape: path})
		add("star", "trees with one centre", style{values: mixed, shape: star})
		add("caterpillar", "a path with leaves along it", style{values: mixed, shape: caterpillar})
		add("sparse", "graphs with few edges", style{values: mixed, density: sparse})
		add("dense", "graphs with nearly every edge", style{values: mixed, density: dense})
		large = append(large[:3], "path", "star", "caterpillar", "dense")
	}
	plan.Mix = append(plan.Mix, "small-values", "mixed")

	seed := uint64(0)
	round := func(size problem.Size, families []string) {
		seed++
		for i, name := range families {
			plan.Suite = append(plan.Suite, problem.Draw{Family: name, Size: size, Seed: seed*100 + uint64(i)})
		}
	}
	round(problem.Min(), plan.Mix)
	for _, n := range []int64{2, 3, 3, 4, 5, 6, 8} {
		round(problem.Exactly(n), plan.Mix)
		round(problem.UpTo(n+2), plan.Mix)
	}
	plan.Tiers = []problem.Tier{{Size: problem.UpTo(16), Every: 1}}
	for _, tier := range []problem.Tier{{Size: problem.UpTo(100), Every: 5}, {Size: problem.UpTo(1000), Every: 23}} {
		if tier.Size.Cap < plan.Most {
			round(tier.Size, plan.Mix)
			plan.Tiers = append(plan.Tiers, tier)
		}
	}
	round(problem.Max(), large)
	plan.Tiers = append(plan.Tiers, problem.Tier{Size: problem.Max(), Every: 67, Families: large})
	return plan
}
