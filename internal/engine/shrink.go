package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/shrink"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// budget bounds shrinking. Attempts are what normally ends it, at the same
// point in every run; time is the last resort.
type budget struct {
	attempts int
	time     time.Duration
}

// shrinking is the search for a smaller input that fails like the original.
type shrinking struct {
	problem  *problem.Problem
	inputs   *inputs
	referee  *referee
	notes    *notes
	emit     func(Event)
	original *Failure

	metError     bool
	inconclusive bool // confirming the smallest input met an error, or showed it to be illegal
}

// shrinkFailure returns the smallest failure like the original that it can find.
func shrinkFailure(ctx context.Context, s *session, original *Failure, b budget) *Failure {
	if !original.Verdict.Shrinkable() {
		return original
	}
	job := &shrinking{
		problem:  s.problem,
		inputs:   s.tools.inputs,
		referee:  s.referee,
		notes:    s.notes,
		emit:     s.emit,
		original: original,
	}
	return job.run(ctx, b)
}

func (s *shrinking) run(ctx context.Context, b budget) *Failure {
	searching, stopSearching := context.WithTimeout(ctx, b.time)
	defer stopSearching()
	confirming, stopConfirming := outlasting(ctx, b.time+10*time.Second)
	defer stopConfirming()

	for {
		best, complete := s.reduce(searching, b.attempts)
		interrupted := ctx.Err() != nil
		runs := 8
		if interrupted {
			runs = 1
		}
		confirmed, unstable := s.repeatCold(confirming, best, runs)
		if confirmed == nil && best.Warm && !interrupted && !s.inconclusive {
			s.referee.solution.goCold(warmDisagreed)
			continue
		}
		if confirmed == nil { // fall back on what a new process did fail
			confirmed = s.original
		}
		confirmed.CutShort = !complete
		confirmed.Unstable = unstable
		return s.inPlaceOfOriginal(confirmed)
	}
}

// outlasting returns a context that lives on for a moment after ctx ends, since
// what was found must be confirmed even after Ctrl-C.
func outlasting(ctx context.Context, timeout time.Duration) (context.Context, func()) {
	const grace = 3 * time.Second
	longer, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	stopWaiting := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return longer, func() {
		stopWaiting()
		cancel()
	}
}

// inPlaceOfOriginal gives a smaller failure the name of the one that it came from.
func (s *shrinking) inPlaceOfOriginal(f *Failure) *Failure {
	if !bytes.Equal(bytesOf(f.Input), bytesOf(s.original.Input)) {
		f.ShrunkFrom = s.original.Input.Size()
	}
	f.Name = s.original.Name
	f.Family = s.original.Family
	f.Draw = s.original.Draw
	return f
}

// reduce returns the smallest failure that it met, perhaps only warm, and whether it ran out of moves.
func (s *shrinking) reduce(ctx context.Context, attempts int) (*Failure, bool) {
	shrinker := s.shrinker()
	_, err := s.inputs.admit(ctx, mainWorker, bytesOf(s.original.Input)) // a trusted problem's has not been validated yet
	if isInvalid(err) {
		s.notes.addf("the problem's own rules refuse the input that it generated: %s", firstLine(err))
	} else if err != nil && ctx.Err() == nil {
		s.notes.addf("the input was not shrunk: %s", firstLine(err))
		return s.original, true
	}

	best := s.original
	tried := 0
	fails := func(input []byte) bool {
		tried++
		s.emit(Progress{Stage: Shrinking, Done: tried, Detail: text.Count(int(best.Input.Size()), "byte")})
		failure := s.tryCandidate(ctx, input)
		if !failsAlike(failure, s.original) {
			return false
		}
		best = failure
		return true
	}
	if s.problem.Shrinker != nil || s.inputs.hasRules() {
		s.isolateTest(ctx, fails)
	}
	job := shrink.Job{Input: bytesOf(best.Input), Shrinker: shrinker, Attempts: attempts, Fresh: s.freshInputs(ctx), Fails: fails}
	_, complete := shrink.Run(ctx, job)
	return best, complete
}

// isolateTest tries the tests of the original alone, shortest first, up to one that fails.
func (s *shrinking) isolateTest(ctx context.Context, fails func([]byte) bool) {
	const mostTried = 100 // among more, halving finds the one sooner
	tests := testsOf(ctx, s.problem, bytesOf(s.original.Input))
	if len(tests) > mostTried && s.problem.Shrinker != nil {
		return
	}
	slices.SortStableFunc(tests, func(a, b []byte) int { return len(a) - len(b) })
	for _, test := range tests {
		if ctx.Err() != nil || fails(test) {
			return
		}
	}
}

func (s *shrinking) shrinker() shrink.Shrinker {
	if s.problem.Shrinker != nil {
		return s.problem.Shrinker
	}
	if s.inputs.hasRules() {
		return shrink.General{}
	}
	s.notes.addf("this is the smallest failure among the generator's inputs; to shrink it, add --input-format or --validator")
	return shrink.Sampler{}
}

// tryCandidate returns nil unless the input is valid and the solution fails on it.
func (s *shrinking) tryCandidate(ctx context.Context, input []byte) *Failure {
	valid, err := s.inputs.allows(ctx, mainWorker, input)
	if !valid {
		s.passOver(ctx, err)
		return nil
	}
	candidate := s.trialOf(input)
	candidate.warmth = warmOnly
	result, err := s.referee.try(ctx, mainWorker, candidate)
	s.passOver(ctx, err)
	return result.failure
}

// passOver notes the first error met while shrinking, if err is one. The
// failure that was found before it stands, so the error ends nothing.
func (s *shrinking) passOver(ctx context.Context, err error) {
	_, discarded := errors.AsType[*discard](err)
	if err == nil || discarded || ctx.Err() != nil || s.metError {
		return
	}
	s.metError = true
	note := Note{Text: "while shrinking, " + firstLine(err)}
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Input != nil {
		note.Text += fmt.Sprintf(" (on the input %q)", excerpt(bytesOf(*fault.Input)))
	}
	s.notes.add(note)
}

func (s *shrinking) trialOf(input []byte) trial {
	return trial{
		Case:     problem.Case{Kind: problem.Generated, Input: blob.Of(input)},
		noAnswer: !s.original.Compared && s.original.Verdict == verdict.RE,
	}
}

func failsAlike(f, like *Failure) bool {
	return f != nil && f.Verdict == like.Verdict && f.Usage.Signal == like.Usage.Signal && f.Usage.Exit == like.Usage.Exit
}

// answersDiffer compares what two runs printed. In a dialogue, only the first line counts, after the same
// opening: what a solution still says once the interactor has ended depends on when the judge stops it.
func answersDiffer(a, b *Failure) bool {
	first := bytesOf(a.Got)
	second := bytesOf(b.Got)
	if len(a.Dialogue) == 0 || len(b.Dialogue) == 0 {
		return !bytes.Equal(first, second)
	}
	if !a.Dialogue[0].Solution && a.Dialogue[0] != b.Dialogue[0] {
		return false
	}
	first, _, _ = bytes.Cut(first, []byte("\n"))
	second, _, _ = bytes.Cut(second, []byte("\n"))
	return !bytes.Equal(first, second)
}

// repeatCold runs a failure's input in up to so many new processes. It returns
// one run that failed alike, if any, and whether the runs differed.
func (s *shrinking) repeatCold(ctx context.Context, f *Failure, runs int) (confirmed *Failure, unstable bool) {
	const atLeast, enoughTime = 2, 150 * time.Millisecond
	started := time.Now()
	again := s.trialOf(bytesOf(f.Input))
	for i := range runs {
		if i >= atLeast && time.Since(started) >= enoughTime {
			break
		}
		result, err := s.referee.try(ctx, mainWorker, again)
		if err != nil {
			s.passOver(ctx, err)
			s.inconclusive = true
			break
		}
		if result.discarded != nil {
			s.inconclusive = true
			return nil, false
		}
		switch {
		case !failsAlike(result.failure, f):
			unstable = true
		case confirmed == nil:
			confirmed = result.failure
			again.Answer = confirmed.Expected
		case answersDiffer(result.failure, confirmed):
			unstable = true
		}
	}
	return confirmed, unstable
}

// freshInputs yields small generated inputs. One that was passed over is not
// offered again, since the best only gets smaller.
func (s *shrinking) freshInputs(ctx context.Context) iter.Seq[[]byte] {
	draws := smallDraws(s.problem)
	return func(yield func([]byte) bool) {
		for len(draws) > 0 && ctx.Err() == nil {
			draw := draws[0]
			draws = draws[1:]
			draw.Size = draw.Size.WithValues(s.referee.answers.sizing.largestValues())
			input, err := s.inputs.generate(ctx, mainWorker, draw)
			s.passOver(ctx, err)
			if err == nil && !yield(input) {
				return
			}
		}
	}
}

// smallDraws lists the suite's small draws, and then more like them.
func smallDraws(p *problem.Problem) []problem.Draw {
	var draws []problem.Draw
	for _, draw := range p.Plan.Suite {
		family, _ := p.Family(draw.Family) // the suite names only the plan's families
		takesSeed := family.Program != nil && !family.Fixed
		if draw.Size.Cap <= 10 || takesSeed {
			draws = append(draws, draw)
		}
	}
	if len(p.Plan.Tiers) > 0 {
		stream := problem.Stream{Plan: &p.Plan, Size: new(problem.UpTo(6))}
		for i := range 400 {
			draws = append(draws, stream.At(i))
		}
		return draws
	}
	// Where programs search, a format's own families still make the best small inputs.
	for i := range 20 {
		for _, family := range p.Plan.Families {
			if family.Generate != nil {
				draws = append(draws, problem.Draw{Family: family.Name, Size: problem.Exactly(int64(i/4 + 1)), Seed: uint64(i)})
			}
		}
	}
	return draws
}
