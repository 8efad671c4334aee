package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
)

// Scale is how a solution's time and memory grow with the input.
type Scale struct {
	Curves   []Curve // slowest first
	FullSize int64
}

// ScaleOptions vary Scale.
type ScaleOptions struct {
	Family string // all if empty
	Seed   uint64
}

// Scale measures the solution, cold, on growing inputs of each family.
func (e *Engine) Scale(ctx context.Context, task *Task, opt ScaleOptions) *Result {
	body := func(s *session) error {
		if err := s.tools.inferForScale(ctx); err != nil {
			return err
		}
		run := &scaleRun{session: s, options: opt, fullSize: s.problem.Plan.Most, workers: e.workers()}
		return run.run(ctx)
	}
	return e.judge(ctx, task.withoutExpectation(), pipeline{needs: needsSolutionOnly, body: body})
}

// scaleRun is one Scale under way.
type scaleRun struct {
	session  *session
	options  ScaleOptions
	fullSize int64
	workers  int
	families []problem.Family

	curves []*Curve
	// guides are the curves that were measured until a run would take too long. A family that keeps up with one takes its growth.
	guides []*Curve
	// early is the run at full size that was started before the families were ranked, if there is one.
	early *earlyRun
}

// earlyRun is a run at full size on a worker of its own. Its results may be read after done.Wait.
type earlyRun struct {
	curve  *Curve
	done   errgroup.Group
	result *measurement
}

// run ranks the families by their time at full size, which it measures for the slowest.
func (r *scaleRun) run(ctx context.Context) error {
	if err := r.chooseFamilies(); err != nil {
		return err
	}
	if err := r.measureFamilies(ctx); err != nil {
		return err
	}
	if len(r.curves) == 0 {
		return hint.Add(errors.New("the validator refuses every input of the format"), "narrow the format")
	}
	slices.SortStableFunc(r.curves, func(a, b *Curve) int { return cmp.Compare(b.AtFull, a.AtFull) })

	slowest := r.curves[0]
	hasFailed := r.early != nil && !r.early.curve.Last().Verdict.Accepted()
	if slowest.isUnfinished(r.fullSize) && !hasFailed {
		r.session.emit(Progress{Stage: Measuring, Detail: slowest.Family + " at full size"})
		if err := r.extend(ctx, slowest, r.fullSize); err != nil {
			return err
		}
	}
	r.session.noteCaveat()
	r.session.result.Scale = &Scale{FullSize: r.fullSize}
	for _, curve := range r.curves {
		r.session.result.Scale.Curves = append(r.session.result.Scale.Curves, *curve)
	}
	return nil
}

func (r *scaleRun) chooseFamilies() error {
	p := r.session.problem
	wanted := r.options.Family
	if wanted != "" {
		if _, err := p.Family(wanted); err != nil {
			return err
		}
	}
	for _, family := range p.Plan.Families {
		if family.Generate != nil && (wanted == "" && !family.NotForSpeed || family.Name == wanted) {
			r.families = append(r.families, family)
		}
	}
	if len(r.families) == 0 || p.Plan.Most <= p.Plan.Least {
		err := errors.New("this problem has no inputs whose size the judge can choose")
		if len(r.families) > 0 {
			return hint.Add(err, "a size is a count, such as N in 'N in 1..1e5; N ints in 1..9'; judge test tries the largest values")
		}
		return hint.Add(err, "describe the input with --input-format, or as input_format in problem.yaml")
	}
	return nil
}

func (r *scaleRun) measureFamilies(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for i, family := range r.families {
		r.session.emit(Progress{Stage: Measuring, Detail: family.Name, Done: i, Total: len(r.families)})
		if err := r.measureFamily(ctx, family); err != nil {
			cancel()
			_ = r.awaitEarlyRun() // it was cancelled
			return err
		}
	}
	return r.awaitEarlyRun()
}

func (r *scaleRun) measureFamily(ctx context.Context, family problem.Family) error {
	full := problem.Draw{Family: family.Name, Size: problem.Max(), Seed: r.options.Seed}
	curve := &Curve{Family: family.Name, Full: full}
	follows, err := r.follow(ctx, curve, family)
	if err != nil {
		return err
	}
	if !follows {
		curve = &Curve{Family: family.Name, Full: full}
		if err := r.climb(ctx, curve); err != nil {
			return err
		}
	}
	if len(curve.Points) == 0 {
		return nil
	}
	r.curves = append(r.curves, curve)
	if !follows && curve.isUnfinished(r.fullSize) && curve.Exponent > 0 {
		r.guides = append(r.guides, curve)
		r.startEarlyRun(ctx, curve)
	}
	return nil
}

// climb measures growing sizes until a run fails, or the next would take too long.
func (r *scaleRun) climb(ctx context.Context, curve *Curve) error {
	const longestRun = 700 * time.Millisecond // where other families are waiting
	for _, size := range scaleSizes(r.leastSize(), r.fullSize) {
		if len(curve.Points) > 0 && len(r.families) > 1 && curve.estimate(size) > longestRun {
			break
		}
		if err := r.extend(ctx, curve, size); err != nil {
			return err
		}
		if len(curve.Points) > 0 && !curve.Last().Verdict.Accepted() {
			break
		}
	}
	return nil
}

func (r *scaleRun) leastSize() int64 { return max(1, r.session.problem.Plan.Least) }

// follow runs a family at the least size and at one other. It reports whether the family
// keeps up with a guide there, in which case the curve has its estimates from that guide.
func (r *scaleRun) follow(ctx context.Context, curve *Curve, family problem.Family) (bool, error) {
	if len(r.guides) == 0 {
		return false, nil
	}
	first := r.guides[0]
	work := 10 * time.Millisecond
	if !r.isFarTooSlow(first) { // the verdict may depend on the ranking
		work = 40 * time.Millisecond
		if family.Caveat != "" { // inputs that are made to slow a solution may bite only when they are large
			return false, nil
		}
	}
	size := max(r.leastSize()+1, first.sizeTaking(max(work, 2*first.startCost())))
	if err := r.extend(ctx, curve, r.leastSize()); err != nil {
		return false, err
	}
	if len(curve.Points) == 0 || !curve.Last().Verdict.Accepted() {
		return false, nil
	}
	const tries = 3 // one slow run may be the machine's doing
	for range tries {
		m, err := r.measure(ctx, mainWorker, curve.Full, size, 0)
		if err != nil || m == nil || m.failure != nil {
			return false, err
		}
		for _, guide := range r.guides {
			if curve.addLike(guide, m.Point, r.fullSize) {
				return true, nil
			}
		}
	}
	return false, nil
}

// isFarTooSlow reports whether no noise in a curve, and no other run beside it, can decide its verdict at full size.
func (r *scaleRun) isFarTooSlow(curve *Curve) bool {
	const margin = 4
	return curve.AtFull > margin*r.session.task.Limits.Time
}

// startEarlyRun lets a run that will use its whole time limit do so while the other families are measured.
func (r *scaleRun) startEarlyRun(ctx context.Context, curve *Curve) {
	if r.early != nil || r.workers == 1 || !r.isFarTooSlow(curve) {
		return
	}
	early := &earlyRun{curve: curve}
	early.done.Go(func() (err error) {
		early.result, err = r.measure(ctx, mainWorker+1, curve.Full, r.fullSize, 0)
		return err
	})
	r.early = early
}

func (r *scaleRun) awaitEarlyRun() error {
	if r.early == nil {
		return nil
	}
	r.session.emit(Progress{Stage: Measuring, Detail: r.early.curve.Family + " at full size"})
	if err := r.early.done.Wait(); err != nil {
		return err
	}
	r.record(r.early.curve, r.early.result)
	return nil
}

// scaleSizes are evenly spaced on a log scale, more closely near the top, where the growth shows.
func scaleSizes(least, most int64) []int64 {
	const closeSteps = 4
	sizes := []int64{most}
	ratio := math.Sqrt2
	for size := float64(most) / ratio; size > float64(least); size /= ratio {
		sizes = append(sizes, int64(math.Round(size)))
		if len(sizes) > closeSteps {
			ratio = 2
		}
	}
	sizes = append(sizes, least)
	slices.Reverse(sizes)
	return slices.Compact(sizes)
}

// extend adds a point to a curve, unless the size has no valid input.
func (r *scaleRun) extend(ctx context.Context, curve *Curve, size int64) error {
	const enoughTime = 40 * time.Millisecond
	m, err := r.measure(ctx, mainWorker, curve.Full, size, enoughTime)
	r.record(curve, m)
	return err
}

func (r *scaleRun) record(curve *Curve, m *measurement) {
	if m != nil {
		curve.add(m.Point, r.fullSize)
		r.session.result.Failure = cmp.Or(r.session.result.Failure, m.failure)
	}
}

// measurement is a point, with its failure if it has one.
type measurement struct {
	Point
	failure *Failure
}

// measure returns the best of the few runs that start within a time, or the first that fails.
// It returns nil if the size has no valid input.
func (r *scaleRun) measure(ctx context.Context, worker int, full problem.Draw, size int64, enough time.Duration) (*measurement, error) {
	const mostRuns = 5
	t := generatedTrial(full)
	t.noAnswer = true
	t.measuring = true
	if size < r.fullSize {
		t.Draw.Size = problem.Exactly(size)
	}

	m := &measurement{Point: Point{Size: size, CPU: math.MaxInt64}}
	var spent time.Duration
	for range mostRuns {
		o, err := r.session.referee.try(ctx, worker, t)
		if err != nil || o.discarded != nil {
			return nil, err
		}
		spent += o.Wall
		m.CPU = min(m.CPU, o.CPU)
		m.Memory = max(m.Memory, o.Memory)
		m.Verdict = o.Verdict
		if o.failure != nil {
			m.CPU = o.CPU
			m.failure = o.failure
		}
		if o.failure != nil || spent >= enough {
			break
		}
	}
	return m, nil
}
