package engine

import (
	"context"
	"math"
	"sync"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// scheduler runs trials on all workers and delivers their outcomes in order, so
// that the first failure is the same with any number of workers.
type scheduler struct {
	workers int
	try     func(ctx context.Context, worker int, t trial) (outcome, error)

	// tleConfirmed says that a TLE has held with no other run beside it. Later ones are not run again.
	tleConfirmed bool
}

// sequence is some trials, and what to do with their outcomes.
type sequence struct {
	trialAt   func(index int) (trial, bool) // false past the last
	deliver   func(outcome)
	keepGoing bool // after a failure
}

// trialsOf is the trialAt of some cases, each of which is tried as the model says.
func trialsOf(cases []problem.Case, model trial) func(index int) (trial, bool) {
	return func(index int) (trial, bool) {
		if index >= len(cases) {
			return trial{}, false
		}
		next := model
		next.Case = cases[index]
		return next, true
	}
}

// run ends at the last trial, at the first failure unless the sequence keeps
// going, or at the first error. It returns nil if ctx ends.
func (s *scheduler) run(ctx context.Context, trials sequence) error {
	w := &sweep{scheduler: s, trials: trials, finished: map[int]finishedTrial{}}
	for {
		w.runSideBySide(ctx)
		next, isWaiting := w.finished[w.delivered]
		if w.over || !isWaiting || ctx.Err() != nil {
			return w.err
		}
		w.repeatAlone(ctx, next.outcome.trial)
		if w.over || ctx.Err() != nil {
			return w.err
		}
	}
}

// finishedTrial is what one trial came to.
type finishedTrial struct {
	outcome outcome
	err     error
}

// sweep is one run of a sequence.
type sweep struct {
	scheduler *scheduler
	trials    sequence

	mu         sync.Mutex
	finished   map[int]finishedTrial // but not yet delivered
	delivered  int                   // how many
	next       int                   // the next trial to start
	stopAt     int                   // no trial from here on is needed, for now
	workers    []workerState
	overlapped bool // more than one trial has been under way at once
	over       bool
	err        error
}

type workerState struct {
	trial  int // the one that it took last
	cancel context.CancelFunc
}

// needsRunAlone reports whether the load of the other workers may have caused a TLE.
func (w *sweep) needsRunAlone(a finishedTrial) bool {
	if a.err != nil || a.outcome.Verdict != verdict.TLE {
		return false
	}
	return w.overlapped && !w.scheduler.tleConfirmed && !a.outcome.failure.Usage.Idle
}

// ends reports whether no trial after this one is wanted.
func (w *sweep) ends(a finishedTrial) bool {
	return a.err != nil || a.outcome.failure != nil && !w.trials.keepGoing
}

// halts reports whether no trial after this one should start, for good or until it has been repeated.
func (w *sweep) halts(a finishedTrial) bool { return w.ends(a) || w.needsRunAlone(a) }

// runSideBySide keeps the workers busy until the trials end or one of them halts the sweep.
func (w *sweep) runSideBySide(ctx context.Context) {
	w.next = w.delivered
	w.stopAt = math.MaxInt
	w.workers = make([]workerState, w.scheduler.workers)
	contexts := make([]context.Context, len(w.workers))
	for i := range w.workers {
		contexts[i], w.workers[i].cancel = context.WithCancel(ctx)
		defer w.workers[i].cancel()
	}

	var working sync.WaitGroup
	for worker, own := range contexts {
		working.Go(func() { w.work(own, worker) })
	}
	working.Wait()
}

func (w *sweep) work(ctx context.Context, worker int) {
	for ctx.Err() == nil {
		index, t, ok := w.claim(worker)
		if !ok {
			return
		}
		result, err := w.scheduler.try(ctx, worker, t)
		if ctx.Err() == nil {
			w.finish(index, finishedTrial{outcome: result, err: err})
		}
	}
}

// repeatAlone runs the next trial to deliver again, cold, while every worker is idle.
func (w *sweep) repeatAlone(ctx context.Context, t trial) {
	t.warmth = coldOnly
	result, err := w.scheduler.try(ctx, mainWorker, t)
	if ctx.Err() != nil {
		return
	}
	w.scheduler.tleConfirmed = result.Verdict == verdict.TLE
	w.finished[w.delivered] = finishedTrial{outcome: result, err: err}
	w.deliverReady()
}

// claim gives a worker the next trial that is needed.
func (w *sweep) claim(worker int) (int, trial, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.skipFinished()
	if w.over || w.next >= w.stopAt {
		return 0, trial{}, false
	}
	index := w.next
	t, exists := w.trials.trialAt(index)
	if !exists {
		w.stopAt = index
		return 0, trial{}, false
	}
	w.next++
	w.workers[worker].trial = index
	if index > w.delivered {
		w.overlapped = true
	}
	return index, t, true
}

// skipFinished passes over the trials that ended before the sweep last halted.
func (w *sweep) skipFinished() {
	w.next = max(w.next, w.delivered)
	for w.next < w.stopAt {
		earlier, finished := w.finished[w.next]
		if !finished {
			return
		}
		if w.halts(earlier) {
			w.stopAt = w.next
		}
		w.next++
	}
}

func (w *sweep) finish(index int, a finishedTrial) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.finished[index] = a
	if w.halts(a) && index < w.stopAt {
		w.stopAt = index
		if w.ends(a) {
			w.cancelAfter(index)
		}
	}
	w.deliverReady()
}

func (w *sweep) cancelAfter(index int) {
	for _, worker := range w.workers {
		if worker.trial > index {
			worker.cancel()
		}
	}
}

// deliverReady delivers outcomes in order, up to the first that is missing or has to run alone.
func (w *sweep) deliverReady() {
	for !w.over {
		a, finished := w.finished[w.delivered]
		if !finished || w.needsRunAlone(a) {
			return
		}
		delete(w.finished, w.delivered)
		w.delivered++
		w.over = w.ends(a)
		w.err = a.err
		if a.err == nil {
			w.trials.deliver(a.outcome)
		}
	}
}
