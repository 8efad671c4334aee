package machine

import (
	"context"
	"sync"

	"github.com/judge/judge/internal/build"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/warm"
)

// Local is this computer.
type Local struct {
	builder *build.Builder

	mu      sync.Mutex
	workers map[seat]*run.Worker
}

// seat is where one process runs. Each worker has one for solutions and one for other programs.
type seat struct {
	worker   int
	solution bool
}

// NewLocal returns a machine that the caller must Close.
func NewLocal(builder *build.Builder) *Local {
	return &Local{builder: builder, workers: map[seat]*run.Worker{}}
}

// Build implements Machine.
func (m *Local) Build(ctx context.Context, file *source.File, opt Options) (Program, error) {
	built, err := m.builder.Build(ctx, file, build.Options{Sanitize: opt.Sanitize, Defines: opt.Defines, Compiling: opt.Compiling})
	if err != nil {
		return nil, err
	}
	p := m.newProgram(ctx, built, opt)
	inPlace := built.InPlace()
	if inPlace == nil {
		return p, nil
	}
	return &script{localProgram: p, inPlace: m.newProgram(ctx, inPlace, opt)}, nil
}

func (m *Local) newProgram(ctx context.Context, built *build.Program, opt Options) *localProgram {
	p := &localProgram{
		machine: m,
		built:   built,
		options: opt,
		spec:    built.Spec(opt.Limits, opt.Args...),
		servers: map[int]*warm.Server{},
	}
	// All workers wait for this, so it follows the program's context and not that of one run.
	p.warmSpec = sync.OnceValues(func() (*run.Spec, error) {
		spec, err := built.WarmSpec(ctx, opt.Limits)
		if spec != nil && !opt.Solution { // a real judge goes by a solution's exit code alone
			spec = new(warm.WithErrors(*spec))
		}
		return spec, err
	})
	return p
}

// Installed implements Machine.
func (m *Local) Installed(ctx context.Context, language *lang.Language) bool {
	_, err := m.builder.Toolchain(ctx, language)
	return err == nil
}

// Close ends the workers and removes their files.
func (m *Local) Close() {
	for _, worker := range m.workers {
		worker.Close()
	}
	clear(m.workers)
}

// cleanWorker returns the worker of a seat, with an empty folder.
func (m *Local) cleanWorker(at seat) (*run.Worker, error) {
	m.mu.Lock()
	worker := m.workers[at]
	m.mu.Unlock()
	if worker != nil {
		return worker, worker.Clean()
	}

	worker, err := m.builder.Helper.NewWorker(true)
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.workers[at] = worker
	return worker, nil
}
