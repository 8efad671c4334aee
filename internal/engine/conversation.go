package engine

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/run"
)

// conversation is a solution and an interactor running side by side. All that
// they say passes through the judge, and so does the end of each one's output.
// So the judge knows which side gave up first, before the other can react to its silence.
type conversation struct {
	solution, interactor *side
	limits               limit.Set // the solution's
	longestSilence       time.Duration
	shrinks              bool // the input is only tried in a search, as for a smaller one
	dialogue             dialogue
	watched              time.Duration // in all, by the ticks of supervise

	// first is the side that gave up first. A solution does so by closing its
	// output. An interactor has to end, since it may close its output and listen on.
	first atomic.Pointer[side]
	stop  run.Stop // why the judge ended both, if it did
}

// side is one of the two programs.
type side struct {
	program       *program
	request       machine.Request
	stdin, stdout pipe
	cancel        context.CancelFunc

	silent    chan struct{} // closed at the end of its output
	exited    chan struct{} // closed once its process has ended
	ended     chan struct{} // closed once the fields below are set, and it is known which side gave up first
	execution execution
	err       error
}

type pipe struct{ reader, writer *os.File }

func (p *pipe) open() (err error) {
	p.reader, p.writer, err = os.Pipe()
	return err
}

func (p *pipe) close() {
	p.reader.Close()
	p.writer.Close()
}

// run returns once both sides have ended. An error is the judge's.
func (c *conversation) run(ctx context.Context, worker int) error {
	sides := []*side{c.solution, c.interactor}
	for _, s := range sides {
		defer s.stdin.close()
		defer s.stdout.close()
		if err := errors.Join(s.stdin.open(), s.stdout.open()); err != nil {
			return err
		}
	}

	contexts := map[*side]context.Context{}
	for _, s := range sides {
		contexts[s], s.cancel = context.WithCancel(ctx)
		defer s.cancel()
		s.silent = make(chan struct{})
		s.exited = make(chan struct{})
		s.ended = make(chan struct{})
	}
	var running sync.WaitGroup
	for _, s := range sides {
		running.Go(func() { c.runSide(contexts[s], worker, s) })
		running.Go(func() { c.relay(s) })
	}
	c.supervise()
	running.Wait()

	for _, s := range sides {
		stoppedByUs := errors.Is(s.err, context.Canceled) && ctx.Err() == nil
		if s.err != nil && !stoppedByUs {
			return s.err
		}
	}
	return nil
}

func (c *conversation) other(s *side) *side {
	if s == c.solution {
		return c.interactor
	}
	return c.solution
}

// longest is how long a side may run. It is generous, since every exchange waits on the other side.
func (c *conversation) longest() time.Duration { return 10*c.longestSilence + toolLimits().Time }

func (c *conversation) runSide(ctx context.Context, worker int, s *side) {
	s.request.Pipes = &machine.Pipes{Stdin: s.stdin.reader, Stdout: s.stdout.writer, Wall: c.longest()}
	s.execution, s.err = s.program.tryCold(ctx, worker, s.request)
	close(s.exited)
	if s == c.solution && !s.execution.exitedWith(0) {
		c.letInteractorLeave()
	}
	c.giveUp(s)
	close(s.ended)
	s.stdin.reader.Close()
	s.stdout.writer.Close() // in case the program never started

	endedWell := s.execution.exitedWith(0) || s == c.interactor && s.execution.exitedWith(kattisAccepted)
	if s.err != nil || !endedWell && c.gaveUpFirst(s) { // the other has nothing to add
		c.other(s).cancel()
	}
}

// relay passes on what a side says, and then that it has finished.
func (c *conversation) relay(s *side) {
	listener := c.other(s).stdin.writer
	defer listener.Close()
	c.dialogue.relay(s.program.role, s.stdout.reader, listener)
	close(s.silent)
	if s == c.interactor {
		closesWithin(s.ended, usualNews)
		return
	}
	if closesWithin(s.exited, c.timeToLeave()) { // how the solution ended decides which was first
		<-s.ended
	}
	c.giveUp(s)
}

// letInteractorLeave is for a solution that has failed. An interactor that ends
// before it sees the end of its input has ruled on what came before that failure.
func (c *conversation) letInteractorLeave() {
	patience := c.timeToLeave()
	if !closesWithin(c.interactor.ended, patience) && patience == slowestNews {
		c.interactor.program.hasStayed.Store(true)
	}
}

// timeToLeave is long if the interactor has closed its output or refused in the usual words.
// One that is only waiting for more costs all of it, so once it has stayed, the words do not count while shrinking.
func (c *conversation) timeToLeave() time.Duration {
	line := c.dialogue.interactorsLastLine()
	refused := line == "-1" || saysWrong(line)
	hurried := c.shrinks && c.interactor.program.hasStayed.Load()
	if isClosed(c.interactor.silent) || refused && !hurried {
		return slowestNews
	}
	return 5 * usualNews
}

// How long it takes to hear that a process has ended, once its output has: as a rule, and on a busy machine.
const (
	usualNews   = 20 * time.Millisecond
	slowestNews = time.Second
)

func closesWithin(signal chan struct{}, patience time.Duration) bool {
	select {
	case <-signal:
		return true
	case <-time.After(patience):
		return false
	}
}

func (c *conversation) giveUp(s *side) { c.first.CompareAndSwap(nil, s) }

func (c *conversation) gaveUpFirst(s *side) bool { return c.first.Load() == s }

func isClosed(signal chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// Nothing is passed on while the judge is suspended, as by Ctrl-Z. So it counts time in ticks, of which it then gets none.
const tickLength = 20 * time.Millisecond

// supervise waits for both sides, and ends them if the solution breaks a limit that only the judge can see.
func (c *conversation) supervise() {
	tick := time.NewTicker(tickLength)
	defer tick.Stop()
	for _, s := range []*side{c.solution, c.interactor} {
		for !isClosed(s.ended) {
			select {
			case <-s.ended:
			case <-tick.C:
				c.checkLimits()
			}
		}
	}
}

// waited is how long the machine's other work kept the two sides from running.
func (c *conversation) waited() time.Duration {
	return c.solution.execution.usage.Waited + c.interactor.execution.usage.Waited
}

// timedOutUnwatched reports whether a side ran out of time, and the judge was suspended for much of that.
func (c *conversation) timedOutUnwatched() bool {
	timedOut := c.solution.execution.usage.Stop == run.StopWall || c.interactor.execution.usage.Stop == run.StopWall
	return timedOut && c.watched < c.longest()*3/4
}

func (c *conversation) checkLimits() {
	c.watched += tickLength
	printed, silence := c.dialogue.advance(tickLength)
	switch {
	case printed > c.limits.Output:
		c.stop = run.StopOutput
	case silence > c.longestSilence && !isClosed(c.solution.exited):
		c.stop = run.StopWall
	default:
		return
	}
	c.solution.cancel()
	c.interactor.cancel()
}
