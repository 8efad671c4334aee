package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/diagnose"
	"github.com/judge/judge/internal/mend"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/shrink"
	"github.com/judge/judge/internal/syntax"
	"github.com/judge/judge/internal/text"
)

// WhyOptions vary Why.
type WhyOptions struct {
	Only     string // the name of the case to look into
	Duration time.Duration
}

// Why tests a solution, and then looks for the line that causes its first failure, and for an edit that mends it.
func (e *Engine) Why(ctx context.Context, task *Task, opt WhyOptions) *Result {
	p := testPipeline(ctx, task, TestOptions{Only: opt.Only})
	p.inquiry = opt.Duration
	return e.judge(ctx, task, p)
}

// inquiry is the search for a failure's line, under way.
type inquiry struct {
	// session has a problem of its own, which may get a guessed format that no verdict rests on.
	session *session
	allowed time.Duration
	failure *mend.Case
	written []problem.Case
	seed    uint64 // of the last search

	firstFault atomic.Pointer[Fault] // of one of the problem's programs
}

// inquire adds suspects and a fix to a result's diagnosis. It returns nil, with a note, where it can name none.
func (e *Engine) inquire(ctx context.Context, judged *session, allowed time.Duration) *diagnose.Diagnosis {
	r := judged.result
	source := syntax.Parse(r.Task.Source.Source())
	if obstacle := obstacleToEdits(judged, source); obstacle != "" {
		judged.notes.addf("no edits were tried, since %s", obstacle)
		return nil
	}
	deadline, _ := ctx.Deadline()
	progress := func(tried, total int) {
		e.emit(Progress{Stage: Mending, Done: tried, Total: total, Deadline: deadline})
	}
	progress(0, 0)

	s := e.newSession(ctx, r.Task.withOwnProblem(), func(Event) {})
	defer s.tools.Close()
	q := &inquiry{session: s, allowed: allowed, failure: caseOf(s.problem, r.Failure)}
	job := mend.Job{
		Lab:      &lab{session: s, confirm: q.confirm},
		Source:   source,
		Failure:  q.failure,
		Endless:  r.Verdict.OutOfTimeOrMemory(),
		Causes:   r.Diagnosis.Causes(),
		Moment:   allowed / 20,
		Workers:  s.workers,
		Progress: progress,
	}
	err := q.prepare(ctx)
	if err != nil && ctx.Err() == nil {
		judged.notes.addf("no edits were tried: %s", firstLine(err))
		return nil
	}
	job.Gather = func() []*mend.Case { return q.gather(ctx) }
	found := mend.Search(ctx, job)
	if fault := q.firstFault.Load(); fault != nil {
		judged.notes.add(fewerInputsNote(fault))
	}
	if found.Fix == nil {
		judged.notes.add(noFixNote(found))
	} else if r.Tally.Compared == 0 {
		judged.notes.addf("the edit only ends this failure: nothing has checked its answers, which may be wrong")
	}
	return r.Diagnosis.WithSuspects(found.Suspects, found.Fix)
}

// noteNothingToInquire is for a Why whose test has passed.
func noteNothingToInquire(s *session) {
	s.notes.add(Note{
		Text:  "nothing failed, so there is no cause to look for",
		Hints: []string{"find a failing input with " + text.ShellJoin("judge", "stress", s.task.Source.Path) + ", or give one to judge add"},
	})
}

// obstacleToEdits says why no other version of the solution can be tried, or is empty.
func obstacleToEdits(s *session, source *syntax.Program) string {
	switch {
	case s.result.Failure == nil:
		return "it does not compile"
	case source == nil:
		return "the judge only edits C, C++, Java and Python, of at most " + syntax.Largest.String()
	case s.problem.Interactive:
		return "the problem is interactive"
	case s.referee.solution.built.HasFixedPath():
		return "each would be built over the solution; name the program with {binary} in judge.yaml"
	}
	return ""
}

func fewerInputsNote(fault *Fault) Note {
	note := Note{Text: "edits were tried on fewer inputs, since " + firstLine(fault)}
	if fault.Input != nil { // it may come from a guessed format, or break a promise of the statement
		note.Hints = []string{"if the input " + strconv.Quote(excerpt(bytesOf(*fault.Input))) + " is legal, mend that program"}
	}
	return note
}

func noFixNote(found mend.Findings) Note {
	if found.Doubted {
		return Note{
			Text:  "an edit passes the written cases, but it is unusual, and so few cases may fit it by chance",
			Hints: []string{"add more cases, or name a reference with --ref"},
		}
	}
	if found.Tried >= found.Total {
		return Note{Text: "no edit mends it, of the " + text.Number(found.Total) + " tried"}
	}
	return Note{
		Text:  "no edit mends it so far, with " + text.Number(found.Tried) + " of " + text.Number(found.Total) + " tried",
		Hints: []string{"a longer --duration tries more"},
	}
}

func (q *inquiry) prepare(ctx context.Context) error {
	s := q.session
	if err := s.build(needsChecking); err != nil {
		return err
	}
	if s.problem.HasReference() && s.tools.InferIfNeeded(ctx) == nil { // without a format, the written cases have to do
		s.addCluesOf(s.task.Source)
	}
	var err error
	q.written, err = (&vetter{tools: s.tools}).vet(ctx, s.problem.Cases)
	return err
}

func (q *inquiry) canSearch() bool {
	return q.session.problem.HasReference() && q.session.problem.CanGenerate()
}

// trials gives those of a search with a new seed.
func (q *inquiry) trials(opt StressOptions) func(index int) trial {
	s := q.session
	q.seed++
	opt.Seed = q.seed
	run := &stressRun{session: s, options: opt, sizing: s.tools.answers.sizing, novelty: newNovelty(s.problem, opt)}
	return run.trialAt
}

// gather judges the solution on the written cases, on inputs near the failing one and on small generated ones.
func (q *inquiry) gather(ctx context.Context) []*mend.Case {
	const mostNear, mostGenerated, leastWanted, smallSize = 150, 500, 150, 12
	s := q.session
	if ctx.Err() != nil {
		return nil
	}
	var trials []trial
	for _, c := range q.written {
		trials = append(trials, trial{Case: c})
	}
	var near [][]byte
	if q.canSearch() && s.tools.inputs.hasRules() {
		near = shrink.Neighbours(smallInput(q.failure.Input), mostNear)
	}
	if q.canSearch() {
		trialAt := q.trials(StressOptions{Size: new(problem.UpTo(smallSize))})
		for i := range mostGenerated {
			trials = append(trials, trialAt(i))
			if i < len(near) {
				trials = append(trials, trial{Case: problem.Case{Kind: problem.Generated, Input: blob.Of(near[i])}})
			}
		}
	}

	// Ending ctx would end the warm runners too, so the time is only looked at between trials.
	started := time.Now()
	cases := make([]*mend.Case, len(trials))
	var seen sync.Map
	seen.Store(string(smallInput(q.failure.Input)), true)
	mend.Spread(ctx, s.workers, len(trials), func(worker, i int) {
		if spent := time.Since(started); spent < q.allowed/8 || i < leastWanted && spent < q.allowed/3 {
			var err error
			cases[i], err = q.label(ctx, worker, trials[i], &seen)
			q.keepFault(ctx, err)
		}
	})
	return slices.DeleteFunc(cases, func(c *mend.Case) bool { return c == nil })
}

// smallInput is nil for an input that is too large to run warm.
func smallInput(input blob.Blob) []byte {
	if input.Size() > largestWarmInput {
		return nil
	}
	data, _ := input.Bytes() // one that cannot be read is as good as large
	return data
}

// label judges the solution on a trial. It returns nil for an input that was seen, or is illegal, large or unanswered.
func (q *inquiry) label(ctx context.Context, worker int, t trial, seen *sync.Map) (*mend.Case, error) {
	r := q.session.referee
	t.warmth = warmOnly
	t, err := r.answers.fit(ctx, worker, t)
	if err != nil {
		return nil, err
	}
	loaded, err := r.prepare(ctx, worker, t)
	input := smallInput(loaded.input)
	if _, wasSeen := seen.LoadOrStore(string(input), true); err != nil || wasSeen || input == nil {
		return nil, err
	}
	if isNeighbour := t.Kind == problem.Generated && t.Draw == nil; isNeighbour {
		if allowed, err := r.inputs.allows(ctx, worker, input); !allowed {
			return nil, err
		}
	}
	answer, err := r.answers.expected(ctx, worker, loaded.trial, loaded.input)
	if err != nil || answer == nil {
		return nil, err
	}
	loaded.trial.Answer = answer
	result, err := r.tryLoaded(ctx, worker, loaded)
	if err != nil || result.Verdict.OutOfTimeOrMemory() {
		return nil, err
	}
	c := &mend.Case{Case: loaded.trial.Case, Failing: result.failure != nil}
	c.Input = loaded.input
	return c, nil
}

// keepFault remembers the first failure of one of the problem's programs. The verdict stands, so it only costs inputs.
func (q *inquiry) keepFault(ctx context.Context, err error) {
	if fault, isFault := errors.AsType[*Fault](err); isFault && ctx.Err() == nil {
		q.firstFault.CompareAndSwap(nil, fault)
	}
}

// confirm judges an edited solution as any other. A search that is cut short counts if it has come far enough.
func (q *inquiry) confirm(ctx context.Context, edited *program) mend.Confirmation {
	const mostCold, mostSearched, leastSearched = 5, 5000, 100
	s := q.session
	judge := &scheduler{workers: s.workers, try: newReferee(edited, s.tools).try}
	var result mend.Confirmation
	var failure *Failure
	take := func(o outcome) {
		failure = cmp.Or(failure, o.failure)
		if o.discarded == nil && o.failure == nil && (o.Compared || o.trial.Draw == nil) {
			result.Inputs++
		}
	}

	written := slices.DeleteFunc(slices.Clone(q.written), func(c problem.Case) bool { return sameOutput(c.Input, q.failure.Input) })
	written = slices.Insert(written, 0, q.failure.Case)
	writtenAt := func(i int) (trial, bool) {
		if i >= len(written) {
			return trial{}, false
		}
		if i < mostCold {
			return trial{Case: written[i]}, true
		}
		return trial{Case: written[i], warmth: warmIfPassed}, true
	}
	err := judge.run(ctx, sequence{trialAt: writtenAt, deliver: take})
	q.keepFault(ctx, err)
	result.Passed = err == nil && failure == nil && ctx.Err() == nil
	if result.Passed && q.canSearch() {
		before := result.Inputs
		trialAt := q.trials(StressOptions{})
		enough := time.Now().Add(q.allowed / 5)
		freshAt := func(i int) (trial, bool) {
			return trialAt(i), i < leastSearched || i < mostSearched && time.Now().Before(enough)
		}
		q.keepFault(ctx, judge.run(ctx, sequence{trialAt: freshAt, deliver: take}))
		result.Searched = result.Inputs > before
		result.Passed = failure == nil && (ctx.Err() == nil || result.Inputs-before >= leastSearched)
	}
	if failure != nil && failure.Input.Size() <= largestWarmInput && !failure.Verdict.OutOfTimeOrMemory() {
		result.Against = caseOf(s.problem, failure)
	}
	return result
}
