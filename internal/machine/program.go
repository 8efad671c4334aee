package machine

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/build"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/warm"
)

// localProgram is a Program on this computer.
type localProgram struct {
	machine  *Local
	built    *build.Program
	options  Options
	spec     *run.Spec
	warmSpec func() (*run.Spec, error)

	mu      sync.Mutex
	servers map[int]*warm.Server // by worker
}

func (p *localProgram) Key() string        { return p.built.Key }
func (p *localProgram) HasFixedPath() bool { return p.built.HasFixedPath() }

func (p *localProgram) Notes() []string               { return p.built.Notes() }
func (p *localProgram) Restore(message string) string { return p.built.Restore(message) }

func (p *localProgram) Close() {
	var stopping sync.WaitGroup
	for _, server := range p.servers {
		stopping.Go(server.Close)
	}
	stopping.Wait()
	p.built.Close()
}

func (p *localProgram) Run(ctx context.Context, worker int, request Request) (Outcome, error) {
	spec := p.specFor(request)
	if request.Without != nil {
		spec = without(spec, request.Without)
	}
	outcome, err := p.runAs(ctx, worker, spec, request)
	if err == nil && p.options.Solution {
		outcome.Costly = p.suspectSetting(spec, outcome.Usage)
	}
	return outcome, err
}

func without(spec *run.Spec, costly *lang.CostlySetting) *run.Spec {
	plain := *spec
	plain.Env = costly.Undo(spec.Env, spec.Limits.Memory)
	plain.Argv = costly.Undo(spec.Argv, spec.Limits.Memory)
	return &plain
}

// suspectSetting finds the costly setting that could be the reason why a run failed, or else nil.
func (p *localProgram) suspectSetting(spec *run.Spec, usage run.Usage) *lang.CostlySetting {
	traits := p.built.File.Traits()
	for _, costly := range traits.Costly {
		fits := usage.Verdict(spec.Limits, traits.OutOfMemory) == costly.Causes
		heldEnough := float64(usage.Memory) >= costly.LeastShare*float64(spec.Limits.Memory)
		isOurs := costly.IsOurs(p.built.File.Language.Run)
		if fits && heldEnough && isOurs && slices.ContainsFunc(slices.Concat(spec.Env, spec.Argv), costly.IsIn) {
			return &costly
		}
	}
	return nil
}

func (p *localProgram) runAs(ctx context.Context, worker int, spec *run.Spec, request Request) (Outcome, error) {
	w, err := p.machine.cleanWorker(seat{worker: worker, solution: p.options.Solution})
	if err != nil {
		return Outcome{}, err
	}
	if err := w.Place(request.Files); err != nil {
		return Outcome{}, err
	}

	outcome, err := start(ctx, w, spec, request)
	if err != nil {
		return outcome, err
	}
	if err := p.built.StartFailure(outcome.Usage); err != nil {
		return outcome, err
	}
	outcome.Note = outcome.Usage.Refused.Note()
	return withWrittenFiles(outcome, w.Dir(), request)
}

// withWrittenFiles adds the files of a run's folder that its request asks for.
func withWrittenFiles(outcome Outcome, dir string, request Request) (Outcome, error) {
	errorLog, err := readBack(dir, request.ErrorLog)
	if err != nil {
		return outcome, err
	}
	if len(errorLog) > 0 {
		const longest = 32 << 10
		end := text.Tail(errorLog, longest)
		outcome.Usage.Stderr = slices.Concat(outcome.Usage.Stderr, []byte("\n"), end)
	}
	outcome.ReadBack, err = readBack(dir, request.ReadBack)
	return outcome, err
}

// readBack is nil if there is no such file.
func readBack(dir, name string) ([]byte, error) {
	if name == "" {
		return nil, nil
	}
	path := filepath.Join(dir, name)
	if !disk.IsFile(path) {
		return nil, nil
	}
	return disk.Read(path, blob.MaxInMemory)
}

func start(ctx context.Context, w *run.Worker, spec *run.Spec, request Request) (Outcome, error) {
	stderrCopy, finishCopy, err := copyStderr(request.Stderr)
	if err != nil {
		return Outcome{}, err
	}
	defer finishCopy()
	if pipes := request.Pipes; pipes != nil {
		usage, err := w.Attach(ctx, spec, append([]*os.File{pipes.Stdin, pipes.Stdout}, stderrCopy...)...)
		return Outcome{Usage: usage}, err
	}
	if request.WatchReading {
		return watchReading(ctx, w, spec, request.Input)
	}
	usage, err := w.Run(ctx, spec, request.Input, stderrCopy...)
	if err != nil {
		return Outcome{}, err
	}
	output, err := w.Output()
	return Outcome{Usage: usage, Output: output}, err
}

// specFor returns the program's own spec where it can, since a worker encodes each new one.
func (p *localProgram) specFor(request Request) *run.Spec {
	if request.Args == nil && request.Time == 0 && request.Files == nil && request.Pipes == nil && request.Stderr == nil {
		return p.spec
	}
	spec := *p.spec
	spec.Argv = slices.Concat(spec.Argv, request.Args)
	spec.CopyStderr = request.Stderr != nil
	if request.Time != 0 {
		spec.Limits.Time = request.Time
	}
	if request.Pipes != nil {
		spec.Wall = request.Pipes.Wall
		spec.ReleaseStdout = true
	}
	for _, content := range request.Files {
		spec.Placed += limit.Bytes(content.Size())
	}
	return &spec
}

func (p *localProgram) RunWarm(ctx context.Context, worker int, request Request, timeout time.Duration) (Outcome, error) {
	server, err := p.server(worker)
	if err != nil {
		return Outcome{}, err
	}
	args := slices.Concat(p.options.Args, request.Args)
	usage, output, err := server.Run(ctx, warm.Request{Input: request.Input, Args: args, Files: request.Files, Timeout: timeout})
	if err != nil {
		return Outcome{}, err
	}
	return withWrittenFiles(Outcome{Usage: usage, Output: output}, server.Dir(), request)
}

// server returns a worker's warm runner for this program.
func (p *localProgram) server(worker int) (*warm.Server, error) {
	spec, err := p.warmSpec()
	if err != nil {
		return nil, err
	}
	if spec == nil {
		return nil, ErrNoWarmRunner
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if server := p.servers[worker]; server != nil {
		return server, nil
	}
	server, err := warm.New(p.machine.builder.Helper, *spec)
	if err != nil {
		return nil, ErrNoWarmRunner // the cold run meets the same trouble, and reports it
	}
	p.servers[worker] = server
	return server, nil
}
