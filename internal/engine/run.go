package engine

import (
	"context"
	"io"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// Run runs the solution once and checks no answer. It calls read for the input
// only once the solution has built. Result.Output is valid until the engine's next use.
func (e *Engine) Run(ctx context.Context, t *Task, read func() (blob.Blob, error)) *Result {
	return e.judge(ctx, t, solutionOnly, func(s *session) error {
		input, err := read()
		if err != nil {
			return err
		}
		x, err := s.slot(0).runCold(ctx, s.solution, s.solution.spec, input, nil)
		if err != nil {
			return err
		}
		o := outcome{Case: Case{Name: "stdin", Kind: problem.Written}}
		s.record(&o, x, ruling{verdict: verdict.AC}, input, nil)
		r := s.result
		r.Cases, r.Failure, r.Stderr = []Case{o.Case}, o.failure, s.solution.Restore(string(x.Stderr))
		size := min(x.output.Size(), int64(t.Limits.Output))
		r.Output = new(blob.Stream(size, func() (io.ReadCloser, error) {
			all, err := x.output.Open()
			return io.NopCloser(io.LimitReader(all, size)), err // neither kind of output needs closing
		}))
		return o.err
	})
}
