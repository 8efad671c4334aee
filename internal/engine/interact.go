package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/verdict"
)

// dialogue relays between the two sides and keeps the start and the end of what they say.
type dialogue struct {
	mu       sync.Mutex
	turns    []Turn
	dropped  int
	printed  limit.Bytes // by the solution
	lastWord time.Time
}

const (
	turnsKept = 100 // at each end
	turnBytes = 2 << 10
)

func (d *dialogue) record(solution bool, said []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.lastWord = time.Now(); solution {
		d.printed += limit.Bytes(len(said))
	}
	if n := len(d.turns); n == 0 || d.turns[n-1].Solution != solution {
		if n == 2*turnsKept {
			d.turns, d.dropped = slices.Delete(d.turns, turnsKept, turnsKept+2), d.dropped+2
		}
		d.turns = append(d.turns, Turn{Solution: solution})
	}
	last := &d.turns[len(d.turns)-1]
	last.Text += string(said[:min(len(said), turnBytes-len(last.Text))])
}

// relay copies until from ends, and reads on after the listener has gone, so that no side dies of a broken pipe.
func (d *dialogue) relay(solution bool, from io.Reader, to io.WriteCloser) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if n > 0 {
			d.record(solution, buffer[:n])
			_, _ = to.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

// side is one of the two processes.
type side struct {
	execution
	err    error
	cancel context.CancelFunc
}

// interact runs the solution against the interactor. All that they say passes
// through the judge, and neither sees the other's end before the judge has, so
// it is certain which of them failed first.
func (s *session) interact(ctx context.Context, sl *slot, c *problem.Case, input blob.Blob) (x execution, r ruling, turns []Turn, err error) {
	spec, limits := s.problem.Interactor, s.solution.spec.Limits
	interactor, err := s.program(spec, roleInteractor)
	if err != nil {
		return x, r, nil, err
	}
	files, args := map[string]blob.Blob{"input": input, "answer": {}, feedbackDir: {}}, []string{"input", "output"}
	if c.Answer != nil {
		files["answer"], args = *c.Answer, append(args, "answer")
	}
	if spec.Kattis {
		args = []string{"input", "answer", feedbackDir}
	}
	specs := [2]run.Spec{*s.solution.spec, *interactor.Spec(toolLimits(), slices.Concat(args, spec.Args, c.Args)...)}
	specs[1].Placed = limit.Bytes(input.Size() + files["answer"].Size())

	var workers [2]*run.Worker
	var pipes [4][2]*os.File // each side's input, then each side's output
	defer func() {
		for _, pipe := range pipes {
			pipe[0].Close()
			pipe[1].Close()
		}
	}()
	for i, p := range []*program{s.solution, interactor} {
		// Every exchange waits on the other side, so silence is what limits the time.
		specs[i].Wall = 10*limits.Wall() + toolLimits().Time
		if workers[i], err = sl.worker(p); err != nil {
			return x, r, nil, err
		}
	}
	for i := range pipes {
		if pipes[i][0], pipes[i][1], err = os.Pipe(); err != nil {
			return x, r, nil, err
		}
	}
	if err := place(workers[1], files); err != nil {
		return x, r, nil, err
	}

	d := &dialogue{lastWord: time.Now()}
	var sides [2]side
	var relays sync.WaitGroup
	ended := make(chan int, 2)
	for i := range sides {
		own, cancel := context.WithCancel(ctx)
		defer cancel()
		sides[i].cancel = cancel
		relays.Go(func() { d.relay(i == 0, pipes[2+i][0], pipes[1-i][1]) })
		go func() {
			sides[i].Usage, sides[i].err = workers[i].Attach(own, &specs[i], pipes[i][0], pipes[2+i][1])
			ended <- i
		}()
	}
	solution, judge := &sides[0], &sides[1]
	first, stop := -1, run.Stop(0)
	tick := time.NewTicker(20 * time.Millisecond)
	defer tick.Stop()
	for running := 2; running > 0; {
		select {
		case i := <-ended:
			running--
			pipes[i][0].Close()
			pipes[2+i][1].Close()
			if first < 0 {
				first = i
				// Once one side has failed, the other has nothing to add.
				if u := sides[i].Usage; u.Stop != 0 || u.Signal != 0 || u.Exit != 0 && (i == 0 || u.Exit != kattisAccepted) || sides[i].err != nil {
					sides[1-i].cancel()
				}
			}
		case <-tick.C:
			d.mu.Lock()
			if d.printed > limits.Output {
				stop = run.StopOutput
			} else if time.Since(d.lastWord) > limits.Wall() && first != 0 {
				stop = run.StopWall
			}
			if d.mu.Unlock(); stop != 0 {
				solution.cancel()
				judge.cancel()
			}
		}
	}
	relays.Wait()
	for _, one := range sides {
		if one.err != nil && (ctx.Err() != nil || !errors.Is(one.err, context.Canceled)) {
			return x, r, nil, one.err
		}
	}
	if turns = d.turns; d.dropped > 0 {
		turns = slices.Insert(turns, turnsKept, Turn{Text: fmt.Sprintf("[… %d more turns …]\n", d.dropped)})
	}

	x = solution.execution
	x.Output = d.printed
	switch {
	case stop == run.StopWall && judge.Stop == run.StopCancel && judge.CPU > limits.Wall()/2:
		return x, r, turns, &Fault{Role: roleInteractor, Path: interactor.File.Path, What: "keeps the solution waiting", Input: &input}
	case stop != 0:
		x.Stop, x.Idle = stop, x.CPU < limits.Time/20
		if stop == run.StopWall {
			r.reason = "nothing was said for " + limit.FormatTime(limits.Wall()) + "; is the output flushed after each line?"
		}
	case x.Stop == run.StopCancel: // the interactor had failed it
		x.Stop, x.Signal, x.Exit = 0, 0, 0
	}
	x.verdict = x.Verdict(limits, s.solution.File.Language.Runtime.OutOfMemory())
	if x.verdict != verdict.AC && (first == 0 || stop != 0) {
		return x, r, turns, nil
	}
	r, err = interactor.rule(sl, spec, judge.execution, &input)
	if err != nil && first == 0 && bytes.Contains(judge.Stderr, []byte("EOFError")) {
		r, err = ruling{verdict: verdict.WA, reason: "the solution ended while the interactor was waiting for more"}, nil
	}
	if err != nil || r.verdict != verdict.AC {
		x.verdict = verdict.AC
		return x, r, turns, err
	}
	if r.reason = ""; x.verdict == verdict.AC && s.problem.Checker != nil && !spec.Kattis {
		logged, _ := os.ReadFile(filepath.Join(workers[1].Dir(), "output")) // it need not write one
		r, err = s.check(ctx, sl, c, input, files["answer"], blob.Of(logged))
	}
	return x, r, turns, err
}

// saidBy joins the solution's turns.
func saidBy(turns []Turn) blob.Blob {
	var b strings.Builder
	for _, t := range turns {
		if t.Solution {
			b.WriteString(t.Text)
		}
	}
	return blob.Of([]byte(b.String()))
}
