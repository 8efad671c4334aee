// Package warm runs many inputs through one start of a program's runtime.
//
// A warm run only searches: its failures count once a new process repeats
// them, and it has no time or memory to report.
//
// Each runtime has a runner of its own, in the folder runners. protocol.go says how the judge talks to them.
package warm

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
)

// ForCompiled reports whether this system has runners for compiled programs. Those of interpreters and the JVM work everywhere.
const ForCompiled = runtime.GOOS == "linux"

// WithErrors returns a runner's spec with which its runs tell of their errors, at a small cost. Their stderr is
// kept, and has at least the name of an error that ends one. An exception that ends another thread gives exit code 1.
func WithErrors(spec run.Spec) run.Spec {
	spec.Env = slices.Concat(spec.Env, []string{"JUDGE_TELLS_ERRORS=1"})
	spec.DirectStderr = true
	return spec
}

// ErrUndecided means that the input has to be run cold: it came near a limit,
// or did something that a runner cannot contain.
var ErrUndecided = errors.New("a warm run could not decide")

// Request is one warm run.
type Request struct {
	Input blob.Blob
	Args  []string
	Files map[string]blob.Blob // as run.Worker.Place takes them
	// Timeout is by the clock. An answer that takes longer, for whatever reason, is ErrUndecided.
	Timeout time.Duration
}

// Server is one runner. It starts when needed, and again after an undecided run.
type Server struct {
	spec    run.Spec  // of the runner
	limits  limit.Set // of a single run
	worker  *run.Worker
	stderr  *run.StderrFile // nil unless it is kept
	process *process        // nil while there is none
	letter  byte            // of its requests

	runsPerSeed int // how long the runner may keep its present hash seed
}

// A hash seed serves four times as many runs as the one before, within these bounds.
// So a short search meets several seeds, and a long one spends little time on starts.
const (
	leastRunsPerSeed = 16
	mostRunsPerSeed  = 16384
)

// New prepares a runner for a spec that holds the limits of a single run.
func New(helper run.Helper, spec run.Spec) (*Server, error) {
	worker, err := helper.NewWorker(true)
	if err != nil {
		return nil, err
	}
	const forever = 365 * 24 * time.Hour
	s := &Server{spec: spec, limits: spec.Limits, worker: worker, letter: asItPrefers, runsPerSeed: leastRunsPerSeed}
	s.spec.Limits.Time = forever
	s.spec.Wall = forever
	if spec.Processes > 0 {
		s.spec.Processes += launchers
	}
	s.spec.Poll = 25 * time.Millisecond
	if spec.DirectStderr {
		s.stderr, err = worker.NewStderrFile()
		if err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

// Dir is the folder in which the program runs. It holds what the last run left.
func (s *Server) Dir() string { return s.worker.Dir() }

// Run makes one run. Of the Usage, only the exit status and any kept stderr are set. The output is valid until the next Run.
func (s *Server) Run(ctx context.Context, request Request) (run.Usage, blob.Blob, error) {
	s.retireOldSeed()
	answer, err := s.ask(ctx, request)
	if err == nil && s.hasGrownTo(answer.peak) {
		s.stop()
		answer, err = s.ask(ctx, request)
	}
	if errors.Is(err, errSpoiled) && s.process.canFallBack && s.letter != pleaseFork {
		s.stop()
		s.letter = pleaseFork
		answer, err = s.ask(ctx, request)
	}
	if errors.Is(err, errSpoiled) || s.isNearLimit(answer.peak) {
		err = ErrUndecided
	}
	if err != nil {
		s.stop()
		return run.Usage{}, blob.Blob{}, err
	}
	output, err := s.worker.Output()
	if err != nil {
		return run.Usage{}, blob.Blob{}, err
	}
	if limit.Bytes(output.Size()) > s.limits.Output {
		return run.Usage{}, blob.Blob{}, ErrUndecided
	}
	usage := answer.usage()
	usage.Stderr, err = s.takeStderr()
	return usage, output, err
}

func (s *Server) takeStderr() ([]byte, error) {
	if s.stderr == nil {
		return nil, nil
	}
	stderr, err := s.stderr.Take()
	if errors.Is(err, run.ErrReopened) {
		return nil, ErrUndecided
	}
	return stderr, err
}

// retireOldSeed ends a runner whose hash seed has had its turn, since one seed can hide a fault that depends on the order of a set.
func (s *Server) retireOldSeed() {
	if s.process != nil && s.process.keepsSeed && s.process.runs >= s.runsPerSeed {
		s.stop()
		s.runsPerSeed = min(4*s.runsPerSeed, mostRunsPerSeed)
	}
}

func (s *Server) isNearLimit(peak limit.Bytes) bool { return peak > s.limits.Memory/2 }

// hasGrownTo reports whether earlier runs may have left so much behind that the runner should start again.
// node never frees an ES module, and a program in Go may turn its collector off.
func (s *Server) hasGrownTo(peak limit.Bytes) bool {
	const mostGrowth = 64 * limit.MB
	growth := peak - s.process.firstPeak
	return growth > mostGrowth || growth > 0 && s.isNearLimit(peak)
}

func (s *Server) ask(ctx context.Context, request Request) (reply, error) {
	message := encodeRequest(s.letter, request.Args)
	if len(message) > longestRequest {
		return reply{}, ErrUndecided
	}
	if s.process == nil || s.process.arguments != len(request.Args) {
		if err := s.start(ctx, request); err != nil {
			return reply{}, err
		}
	}
	if err := s.prepare(request); err != nil {
		return reply{}, err
	}
	return s.process.ask(ctx, message, request.Timeout)
}

// start gives the runner the input too, since a Go program's variables may read it before the runner has its turn.
func (s *Server) start(ctx context.Context, request Request) error {
	s.stop()
	err := s.prepare(request)
	if err == nil {
		s.process, err = s.startProcess(ctx, request.Args)
	}
	if err == nil {
		_, err = s.takeStderr() // what it said as it started, and what an undecided run left
	}
	return err
}

// prepare leaves nothing of the last run, and puts the input and the files in place.
func (s *Server) prepare(request Request) error {
	if err := s.worker.Clean(); err != nil {
		return err
	}
	if err := s.worker.Place(request.Files); err != nil {
		return err
	}
	return s.worker.Feed(request.Input)
}

func (s *Server) stop() {
	if s.process != nil {
		s.process.close()
		s.process = nil
	}
}

// Close ends the runner and all that it started.
func (s *Server) Close() {
	s.stop()
	if s.stderr != nil {
		s.stderr.Close()
	}
	s.worker.Close()
}
