package warm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/judge/judge/internal/limit"
)

// leastStartTimeout is how long a runner may take to become ready, where a cold run may take no longer.
const leastStartTimeout = 20 * time.Second

// pipes lead to a runner and back. Each system has its own way to hand them over.
type pipes struct {
	requests  *os.File
	replies   *os.File
	inherited []*os.File // the runner's ends, where it gets them as descriptors
	env       []string   // their names, where it opens them itself
}

// process is one life of a runner.
type process struct {
	*pipes
	kill   context.CancelFunc
	timer  *time.Timer // kills it when a reply is late
	ended  chan struct{}
	err    error // of the worker, once it has ended
	buffer [8]byte

	arguments   int         // how many it was started with
	canFallBack bool        // it runs inputs in its own process, unless it is asked to fork
	keepsSeed   bool        // all its runs share one hash seed
	runs        int         // how many it has been asked for
	firstPeak   limit.Bytes // after its first run

	// grace is added to the timeout of the first run, which loads code as the start did. Where
	// that is slow, as under a virus scanner, no first run would otherwise end in time.
	grace time.Duration
}

// startProcess returns once the runner is ready.
func (s *Server) startProcess(ctx context.Context, args []string) (*process, error) {
	started := time.Now()
	timeout := max(leastStartTimeout, s.limits.Wall())
	spec := s.spec
	spec.Argv = slices.Concat(spec.Argv, args)
	link, err := openPipes(s.worker, s.stderr)
	if err != nil {
		return nil, err
	}
	spec.Env = slices.Concat(spec.Env, link.env)
	stdin, stdout := s.worker.Files()
	files := append([]*os.File{stdin, stdout}, link.inherited...)
	if s.stderr != nil {
		files = append(files, s.stderr.File)
	}

	life, kill := context.WithCancel(context.Background())
	p := &process{
		pipes:     link,
		kill:      kill,
		timer:     time.AfterFunc(timeout, kill),
		ended:     make(chan struct{}),
		arguments: len(args),
	}
	go func() {
		defer close(p.ended)
		_, p.err = s.worker.Attach(life, &spec, files...)
		link.hangUp() // However the runner ended, whoever waits for a reply sees that here.
	}()
	release := context.AfterFunc(ctx, kill)
	link.awaitRunner()
	release()
	ready, err := p.await(ctx, timeout)
	if err != nil {
		p.close()
		if p.err != nil && !errors.Is(p.err, context.Canceled) {
			return nil, fmt.Errorf("the warm runner did not start: %w", p.err)
		}
		return nil, errors.New("the warm runner did not start")
	}
	p.grace = time.Since(started)
	p.canFallBack = ready.status&hasFallback != 0
	p.keepsSeed = ready.status&keepsSeed != 0
	return p, nil
}

// errSpoiled means that a runner has ended, or cannot be used again.
var errSpoiled = errors.New("the warm runner is spoiled")

// ask has the runner make one run. After an error, the process must be closed.
func (p *process) ask(ctx context.Context, request []byte, timeout time.Duration) (reply, error) {
	_, _ = p.requests.Write(request) // A dead runner shows in await.
	answer, err := p.await(ctx, timeout+p.grace)
	p.grace = 0
	p.runs++
	if p.firstPeak == 0 {
		p.firstPeak = answer.peak
	}
	return answer, err
}

// await reads one reply. It kills the runner if the time runs out or ctx ends.
func (p *process) await(ctx context.Context, timeout time.Duration) (reply, error) {
	p.timer.Reset(timeout)
	release := context.AfterFunc(ctx, p.kill)
	_, err := io.ReadFull(p.replies, p.buffer[:])
	late := !p.timer.Stop()
	cancelled := !release()
	if late || cancelled {
		return reply{}, ErrUndecided
	}
	answer := decodeReply(p.buffer)
	if err != nil || answer.status == spoiled {
		return reply{}, errSpoiled
	}
	return answer, nil
}

func (p *process) close() {
	p.timer.Stop()
	p.kill()
	<-p.ended
	p.requests.Close()
	p.replies.Close()
}
