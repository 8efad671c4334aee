package engine

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// Scale is how a solution's time and memory grow with the input.
type Scale struct {
	Curves   []Curve // slowest first
	FullSize int64
}

// Curve is one family's measurements, by growing size.
type Curve struct {
	Family string
	Points []Point
	// Exponent is k in an estimated O(size^k), or NaN if time does not grow measurably.
	Exponent float64
	AtFull   time.Duration // CPU time at full size
	Measured bool          // AtFull is no estimate
	Full     problem.Draw
}

// Point is the best of a few runs at one size.
type Point struct {
	Size    int64
	CPU     time.Duration
	Memory  limit.Bytes
	Verdict verdict.Verdict // AC means only that it ended within the limits
}

// ScaleOptions vary Scale.
type ScaleOptions struct {
	Family string // all if empty
	Seed   uint64
}

// Scale measures the solution, alone and cold, on growing inputs of each family.
func (e *Engine) Scale(ctx context.Context, t *Task, opt ScaleOptions) *Result {
	return e.judge(ctx, t, solutionOnly, func(s *session) error {
		plan := &t.Problem.Plan
		families := slices.DeleteFunc(slices.Clone(plan.Families), func(f problem.Family) bool {
			return f.Generate == nil || opt.Family != "" && f.Name != opt.Family
		})
		if _, err := t.Problem.Family(opt.Family); opt.Family != "" && err != nil {
			return err
		}
		if len(families) == 0 || plan.Most <= plan.Least {
			return errors.New("this problem has no inputs whose size the judge can choose\nhint: describe the input with --input-format, or as input_format in problem.yaml")
		}
		scale := &Scale{FullSize: plan.Most}
		sizes := scaleSizes(max(1, plan.Least), plan.Most)
		for i, f := range families {
			c := Curve{Family: f.Name, Full: problem.Draw{Family: f.Name, Size: problem.Max(), Seed: opt.Seed}}
			for _, size := range sizes {
				// Each family gets about a second; the slowest then gets its full size.
				const share = 700 * time.Millisecond
				if c.fit(plan.Most); len(c.Points) > 0 && (c.last().Verdict != verdict.AC || len(families) > 1 && c.estimate(size) > share) {
					break
				}
				e.Observer.Progress(Progress{Stage: Measuring, Detail: f.Name, Done: i, Total: len(families)})
				if err := s.measure(ctx, &c, size); err != nil {
					return err
				}
			}
			c.fit(plan.Most)
			scale.Curves = append(scale.Curves, c)
		}
		slowestFirst := func(a, b Curve) int { return int(b.AtFull - a.AtFull) }
		slices.SortStableFunc(scale.Curves, slowestFirst)
		if c := &scale.Curves[0]; c.last().Size < plan.Most && c.last().Verdict == verdict.AC {
			e.Observer.Progress(Progress{Stage: Measuring, Detail: c.Family + " at full size"})
			if err := s.measure(ctx, c, plan.Most); err != nil {
				return err
			}
			c.fit(plan.Most)
		}
		s.result.Scale = scale
		return nil
	})
}

// scaleSizes are evenly spaced on a log scale, more closely near the top, where the growth shows.
func scaleSizes(least, most int64) []int64 {
	sizes, ratio := []int64{most}, math.Sqrt2
	for size := float64(most) / ratio; size > float64(least); size /= ratio {
		if sizes = append(sizes, int64(math.Round(size))); len(sizes) > 4 {
			ratio = 2
		}
	}
	sizes = append(sizes, least)
	slices.Reverse(sizes)
	return slices.Compact(sizes)
}

func (s *session) measure(ctx context.Context, c *Curve, size int64) error {
	draw := c.Full
	if size < s.problem.Plan.Most {
		draw.Size = problem.Exactly(size)
	}
	p := Point{Size: size, CPU: math.MaxInt64}
	for spent, runs := time.Duration(0), 0; runs < 5 && spent < 40*time.Millisecond; runs++ {
		o := s.try(ctx, s.slot(0), trial{Case: problem.Case{Kind: problem.Generated, Draw: &draw}, uncompared: true})
		if o.err != nil {
			return o.err
		}
		p.CPU, p.Memory, p.Verdict, spent = min(p.CPU, o.CPU), max(p.Memory, o.Memory), o.Verdict, spent+o.Wall
		if o.failure != nil {
			if p.CPU = o.CPU; s.result.Failure == nil {
				s.result.Failure = o.failure
			}
			break
		}
	}
	c.Points = append(c.Points, p)
	return nil
}

func (c *Curve) last() Point { return c.Points[len(c.Points)-1] }

// baseline is the cost of starting, which is no part of the growth.
func (c *Curve) baseline() time.Duration {
	return slices.MinFunc(c.Points, func(a, b Point) int { return int(a.CPU - b.CPU) }).CPU
}

// fit finds the slope of log time over log size, on the largest points that stand clear of noise.
func (c *Curve) fit(full int64) {
	if c.Exponent = math.NaN(); len(c.Points) == 0 {
		return
	}
	base := c.baseline()
	var n, sx, sy, sxx, sxy float64
	for _, p := range slices.Backward(c.Points) {
		if p.Verdict != verdict.AC { // cut off, so its time says little
			continue
		}
		if n == 4 || p.CPU-base < max(base/2, 300*time.Microsecond) {
			break
		}
		x, y := math.Log(float64(p.Size)), math.Log(float64(p.CPU-base))
		n, sx, sy, sxx, sxy = n+1, sx+x, sy+y, sxx+x*x, sxy+x*y
	}
	if n >= 2 {
		c.Exponent = max(0, (n*sxy-sx*sy)/(n*sxx-sx*sx))
	}
	last := c.last()
	if c.AtFull, c.Measured = last.CPU, last.Size == full && last.Verdict == verdict.AC; !c.Measured {
		c.AtFull = max(last.CPU, c.estimate(full))
	}
}

func (c *Curve) estimate(size int64) time.Duration {
	from := c.last()
	if from.Verdict != verdict.AC && len(c.Points) > 1 {
		from = c.Points[len(c.Points)-2]
	}
	if math.IsNaN(c.Exponent) {
		return from.CPU
	}
	const ceiling = 100 * 365 * 24 * time.Hour
	growth := math.Pow(float64(size)/float64(from.Size), c.Exponent)
	return c.baseline() + time.Duration(min(float64(ceiling), float64(from.CPU-c.baseline())*growth))
}
