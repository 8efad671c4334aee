package engine

import (
	"context"
	"math"
	"sync"

	"github.com/judge/judge/internal/verdict"
)

// sweep runs trials on all workers and delivers their outcomes in order, so
// that the first failure is the same with any number of workers.
type sweep struct {
	*session
	trials func(i int) (trial, bool) // false past the last
	take   func(outcome)
	goOn   bool // after a failure

	mu        sync.Mutex
	pending   map[int]outcome
	next      int // the next trial to start
	bound     int // no trial from here on is needed, for now
	delivered int
	running   []int
	cancels   []context.CancelFunc
	shared    bool // more than one trial has been under way
	over      bool
	err       error
}

func (w *sweep) run(ctx context.Context) error {
	w.pending = map[int]outcome{}
	for {
		w.round(ctx)
		doubted, ok := w.pending[w.delivered]
		if w.over || !ok || ctx.Err() != nil {
			return w.err
		}
		// Every worker has stopped, so the doubtful case now has the machine to itself.
		again := doubted.trial
		again.mode = cold
		o := w.try(ctx, w.slot(0), again)
		if ctx.Err() != nil {
			return nil
		}
		w.slowConfirmed = o.Verdict == verdict.TLE
		w.pending[w.delivered] = o
		if w.deliver(); w.over {
			return w.err
		}
	}
}

// doubtful reports whether the load of the other workers may have caused a TLE.
func (w *sweep) doubtful(o outcome) bool {
	return o.Verdict == verdict.TLE && o.err == nil && w.shared && !w.slowConfirmed && !o.failure.Usage.Idle
}

func (w *sweep) halts(o outcome) bool {
	return o.err != nil || o.failure != nil && !w.goOn || w.doubtful(o)
}

// round keeps the workers busy until the trials end or one of them halts the sweep.
func (w *sweep) round(ctx context.Context) {
	jobs := max(1, w.Jobs)
	w.next, w.bound = w.delivered, math.MaxInt
	w.running, w.cancels = make([]int, jobs), make([]context.CancelFunc, jobs)
	contexts := make([]context.Context, jobs)
	for k := range jobs {
		contexts[k], w.cancels[k] = context.WithCancel(ctx)
		defer w.cancels[k]()
	}
	var wg sync.WaitGroup
	for k := range jobs {
		sl := w.slot(k)
		wg.Go(func() {
			for contexts[k].Err() == nil {
				i, t, ok := w.claim(k)
				if !ok {
					return
				}
				if o := w.try(contexts[k], sl, t); contexts[k].Err() == nil {
					w.finish(i, o)
				}
			}
		})
	}
	wg.Wait()
}

func (w *sweep) claim(worker int) (i int, t trial, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.next = max(w.next, w.delivered); w.next < w.bound && !w.over; w.next++ {
		if o, done := w.pending[w.next]; done { // from an earlier round
			if w.halts(o) {
				w.bound = w.next
			}
			continue
		}
		if t, ok = w.trials(w.next); !ok {
			w.bound = w.next
			break
		}
		w.shared = w.shared || w.next > w.delivered
		w.running[worker] = w.next
		w.next++
		return w.next - 1, t, true
	}
	return 0, t, false
}

func (w *sweep) finish(i int, o outcome) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pending[i] = o
	if w.halts(o) && i < w.bound {
		w.bound = i
		for k, cancel := range w.cancels {
			// Past a doubtful case the others are still needed if the sweep goes on after failures.
			if w.running[k] > i && (!w.goOn || o.err != nil) {
				cancel()
			}
		}
	}
	w.deliver()
}

func (w *sweep) deliver() {
	for !w.over {
		o, ok := w.pending[w.delivered]
		if !ok || w.doubtful(o) {
			return
		}
		delete(w.pending, w.delivered)
		w.delivered++
		if w.over, w.err = w.halts(o), o.err; o.err == nil {
			w.take(o)
		}
	}
}
