package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// StressOptions vary Stress. With neither Runs nor Duration it never ends by itself.
type StressOptions struct {
	Seed       uint64
	Runs       int
	Duration   time.Duration
	Family     string
	Size       *problem.Size
	NoShrink   bool
	NoDiagnose bool
	// Save keeps a failure for later tests, and names the file that holds it. It may be nil.
	Save func(*Task, *Failure) (string, error)
}

// Search sums up a stress run.
type Search struct {
	Seed    uint64
	Drawn   int // inputs, those that were discarded included
	Elapsed time.Duration
	Sizes   map[int64]int // how many inputs had each cap
	// RepeatSize is the size that makes another search meet the same compared
	// inputs, however long the reference takes then. It is nil if none is needed.
	RepeatSize *problem.Size
	// StatedFormat is the format that was inferred, if the statement gave all of its bounds.
	StatedFormat string
}

// Stress searches generated inputs for a failure and shrinks it.
func (e *Engine) Stress(ctx context.Context, task *Task, opt StressOptions) *Result {
	search := &Search{Seed: opt.Seed, Sizes: map[int64]int{}}
	body := func(s *session) error {
		run := &stressRun{session: s, options: opt, search: search, sizing: s.tools.answers.sizing}
		return run.run(ctx)
	}
	return e.judge(ctx, task, pipeline{needs: needsGenerating, diagnose: !opt.NoDiagnose, search: search, body: body})
}

// stressRun is one Stress under way.
type stressRun struct {
	session  *session
	options  StressOptions
	sizing   *sizing
	search   *Search
	progress Progress
	novelty  *novelty
	written  []problem.Case
	// failedValues is the cap that the reference put on the values of the failing input, if it did.
	failedValues int64
	fullSizeRuns int
}

func (r *stressRun) run(ctx context.Context) error {
	s := r.session
	if err := r.prepare(ctx); err != nil {
		return err
	}

	if err := r.trySamples(ctx); err != nil || s.result.Failure != nil {
		r.shrinkWritten(ctx)
		explain(s.problem, s.result.Failure)
		return err
	}

	r.progress = Progress{Stage: Searching, Total: r.options.Runs, Started: time.Now()}
	if r.options.Duration > 0 {
		r.progress.Deadline = r.progress.Started.Add(r.options.Duration)
	}
	err := r.searchInputs(ctx)
	r.search.Elapsed = time.Since(r.progress.Started)
	r.search.RepeatSize = cmp.Or(r.search.RepeatSize, r.repeatSize())
	if err == nil {
		err = doubtTools(ctx, s, r.written)
	}

	original := s.result.Failure
	if original != nil && !r.options.NoShrink {
		s.result.Failure = shrinkFailure(ctx, s, original, r.shrinkBudget())
	}
	if err == nil {
		err = doubtEmptyAnswer(ctx, s, original)
	}
	explain(s.problem, s.result.Failure)
	s.noteCaveat()
	r.save(s.result.Failure, original)
	if err != nil {
		return err
	}
	if s.result.Failure == nil && s.problem.Guess == nil {
		r.noteFailingSample(ctx)
	}
	nothingToCompare := !s.problem.HasReference() && !s.problem.Interactive
	if s.result.Failure == nil && nothingToCompare && !r.options.NoDiagnose && ctx.Err() == nil {
		s.suspicion = findSuspicion(ctx, s, r.firstDraws(), r.largeDraws(), r.options.NoShrink)
	}
	return explainGaps(ctx, s)
}

func (r *stressRun) shrinkBudget() budget {
	return budget{attempts: 30_000, time: max(30*time.Second, r.options.Duration)}
}

// firstDraws is the share of the search that gets a closer look.
func (r *stressRun) firstDraws() []problem.Draw {
	const most = 400
	var draws []problem.Draw
	for i := range min(r.search.Drawn, most) {
		draws = append(draws, r.stream().At(r.novelty.place(i)))
	}
	return draws
}

// largeDraws are a few of the full size, unless the user chose another.
func (r *stressRun) largeDraws() []problem.Draw {
	if r.options.Size != nil || len(r.session.problem.Plan.Tiers) == 0 {
		return nil
	}
	stream := r.stream()
	stream.Size = new(problem.Max())
	return []problem.Draw{stream.At(0), stream.At(1), stream.At(2)}
}

func (r *stressRun) stream() problem.Stream {
	opt := r.options
	return problem.Stream{Plan: &r.session.problem.Plan, Seed: opt.Seed, Family: opt.Family, Size: opt.Size}
}

// prepare makes sure that there are inputs to search, and that the reference agrees with the written cases.
func (r *stressRun) prepare(ctx context.Context) error {
	s := r.session
	if err := s.tools.inferForSearch(ctx); err != nil {
		return err
	}
	s.addClues()
	if s.problem.Legality() == problem.Stated {
		r.search.StatedFormat = s.problem.Guess.Format
	}
	if r.options.Family != "" || len(s.problem.Plan.Mix) == 0 {
		if _, err := s.problem.Family(r.options.Family); err != nil {
			return err
		}
	}
	if r.options.Size != nil && len(s.problem.Plan.Tiers) == 0 {
		s.notes.addf("--size has no effect on a generator program")
	}
	r.sizing.generous = r.options.Size != nil
	r.novelty = newNovelty(s.problem, r.options)

	vetter := &vetter{tools: s.tools, auditReference: true}
	written, err := vetter.vet(ctx, s.problem.Cases)
	r.written = written
	return err
}

// trySamples runs the written cases before a search with an inferred format. They may have come with the statement
// just now, and a failure on one rests on no guess. Those that pass are not counted among the search's inputs.
func (r *stressRun) trySamples(ctx context.Context) error {
	s := r.session
	if s.problem.Guess == nil {
		return nil
	}
	trialAt := trialsOf(r.written, trial{remember: true})
	takeFailure := func(o outcome) {
		if o.failure != nil {
			s.count(o)
			s.result.Failure = o.failure
			r.search.Drawn = 1 // a search of one input repeats it
		}
	}
	started := time.Now()
	err := s.scheduler.run(ctx, sequence{trialAt: trialAt, deliver: takeFailure})
	r.search.Elapsed = time.Since(started)
	return err
}

// noteFailingSample keeps a search that found nothing from passing for a clean bill. It looks at a few small cases only.
func (r *stressRun) noteFailingSample(ctx context.Context) {
	const most = 3
	s := r.session
	isNoSample := func(c problem.Case) bool {
		return c.Kind != problem.Written || c.Draw != nil || c.Answer == nil || c.Input.Size() > largestEvidence
	}
	samples := slices.DeleteFunc(slices.Clone(r.written), isNoSample)
	trialAt := trialsOf(samples[:min(most, len(samples))], trial{warmth: warmIfPassed})
	noteFailure := func(o outcome) {
		if o.failure != nil {
			s.notes.addf("the solution gets %s on the case %s, which is no part of this search; judge test shows it", o.Verdict, o.Name)
		}
	}
	if err := s.scheduler.run(ctx, sequence{trialAt: trialAt, deliver: noteFailure}); err != nil && ctx.Err() == nil {
		s.notes.add(NoteOf(err))
	}
}

// shrinkWritten makes the failure of a written case smaller. Where no smaller input is sure to be legal, it only cuts out a test.
func (r *stressRun) shrinkWritten(ctx context.Context) {
	s := r.session
	whole := s.result.Failure
	if whole == nil || r.options.NoShrink || whole.Input.Size() > largestEvidence {
		return
	}
	if s.problem.Legality() != problem.Checked || !s.problem.HasReference() {
		s.result.Failure = cutWrittenFailure(ctx, s, r.written, whole)
		return
	}
	if smaller := shrinkFailure(ctx, s, whole, r.shrinkBudget()); smaller.ShrunkFrom > 0 {
		smaller.Kind = whole.Kind
		s.result.Failure = smaller
	}
}

// searchInputs runs the stream. A search of slow programs may not come to the full size in its
// time, though overflows need it. So a timed one makes up for that before its last third.
func (r *stressRun) searchInputs(ctx context.Context) error {
	if r.options.Duration > 0 && r.options.Runs == 0 {
		err := r.runStreamUntil(ctx, r.progress.Started.Add(r.options.Duration*2/3))
		if err == nil && r.session.result.Failure == nil {
			err = r.tryFullSize(ctx)
		}
		if err != nil || r.session.result.Failure != nil {
			return err
		}
	}
	return r.runStreamUntil(ctx, r.progress.Deadline)
}

// runStreamUntil goes on from the inputs that have been drawn. A zero deadline is none.
func (r *stressRun) runStreamUntil(ctx context.Context, deadline time.Time) error {
	first := r.search.Drawn
	trialAt := func(offset int) (trial, bool) {
		index := first + offset
		outOfRuns := r.options.Runs > 0 && index >= r.options.Runs
		outOfTime := index > 0 && !deadline.IsZero() && time.Now().After(deadline)
		if outOfRuns || outOfTime {
			return trial{}, false
		}
		return r.trialAt(index), true
	}
	take := func(o outcome) {
		r.search.Drawn++
		r.take(o)
	}
	return r.session.scheduler.run(ctx, sequence{trialAt: trialAt, deliver: take})
}

// fullSizeDraws are the large draws, and then those that are made to slow a solution.
func (r *stressRun) fullSizeDraws() []problem.Draw {
	draws := r.largeDraws()
	if draws == nil || r.options.Family != "" {
		return draws
	}
	stream := r.stream()
	stream.Size = new(problem.Max())
	for {
		next := stream.At(len(draws))
		if family, err := r.session.problem.Family(next.Family); err != nil || family.Caveat == "" {
			return draws
		}
		draws = append(draws, next)
	}
}

// tryFullSize runs the full-size draws, less as many as the stream has had at the full size.
func (r *stressRun) tryFullSize(ctx context.Context) error {
	draws := r.fullSizeDraws()
	next := min(r.fullSizeRuns, len(draws))
	missing := draws[next:]
	trialAt := func(index int) (trial, bool) {
		if index >= len(missing) || time.Now().After(r.progress.Deadline) {
			return trial{}, false
		}
		return generatedTrial(missing[index]), true
	}
	take := func(o outcome) {
		next++
		r.take(o)
		if o.failure != nil { // a search at the full size starts with these draws
			r.search.Drawn = next
			r.search.RepeatSize = new(problem.Max())
		}
	}
	return r.session.scheduler.run(ctx, sequence{trialAt: trialAt, deliver: take})
}

// trialAt gives the trials of a search. Under a brute force, the stream keeps to
// the sizes that it answers, and full-size inputs are slipped in between. So the
// same search with --size set to its largest size meets the same compared inputs.
func (r *stressRun) trialAt(index int) trial {
	opt := r.options
	stream := r.stream()
	const fullSizeEvery, firstFullSize = 300, 150
	slipsIn := r.sizing.applies() && opt.Size == nil
	var draw problem.Draw
	switch {
	case !slipsIn:
		draw = stream.At(r.novelty.place(index))
	case index%fullSizeEvery == firstFullSize:
		stream.Size = new(problem.Max())
		draw = stream.At(index / fullSizeEvery)
	default:
		fullSizeSoFar := (index + fullSizeEvery - firstFullSize - 1) / fullSizeEvery
		draw = stream.At(r.novelty.place(index - fullSizeSoFar))
	}
	next := generatedTrial(draw)
	next.valuesMayFall = opt.Size == nil || opt.Size.Values == 0
	next.warmth = warmthOf(index, r.session.referee.solution)
	next.resizable = stream.Size == nil || !stream.Size.Exact
	return next
}

func (r *stressRun) take(o outcome) {
	if o.discarded != nil {
		r.session.discards.add(o.discarded)
		return
	}
	plan := &r.session.problem.Plan
	r.session.count(o)
	r.search.Sizes[o.trial.Draw.Size.Top(plan.Least, plan.Most)]++
	if o.trial.Draw.Size == problem.Max() {
		r.fullSizeRuns++
	}
	r.session.result.Failure = o.failure
	if o.failure != nil && o.trial.valuesFell {
		r.failedValues = o.trial.Draw.Size.Values
	}
	r.progress.Done++
	r.session.emit(r.progress)
}

func (r *stressRun) repeatSize() *problem.Size {
	if r.failedValues > 0 {
		size := cmp.Or(r.options.Size, new(problem.UpTo(r.sizing.largest)))
		return new(size.WithValues(r.failedValues))
	}
	if r.options.Size != nil || !r.sizing.applies() || r.sizing.largest >= r.session.problem.Plan.Most {
		return nil
	}
	failure := r.session.result.Failure
	if failure != nil && failure.Compared || failure == nil && r.sizing.ended {
		return new(problem.UpTo(r.sizing.largest))
	}
	return nil
}

// save keeps a failure, or the original one if shrinking may have made an input that would later accuse a correct solution.
func (r *stressRun) save(failure, original *Failure) {
	if r.options.Save == nil || failure == nil || !failure.Verdict.Savable() {
		return
	}
	if failure.Legal == problem.Assumed {
		const note = "the input was not saved, since its format is a guess; judge infer %s --save accepts the format"
		r.session.notes.addf(note, text.ShellJoin(r.session.task.Source.Path))
		return
	}
	kept := failure
	if p := r.session.problem; p.LooseRules && p.Validator == nil && failure.ShrunkFrom > 0 {
		kept = original
		r.session.notes.addf("the generator's own input was saved, since the shrunk one may break a promise that the format does not state")
	}
	file, err := r.options.Save(r.session.task, kept)
	if err != nil {
		r.session.notes.add(NoteOf(fmt.Errorf("the input was not saved: %w", err)))
		return
	}
	failure.SavedIn = file
}
