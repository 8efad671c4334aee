package engine

import (
	"bytes"
	"context"

	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/text"
)

// Printed is what the solution printed on one written case.
type Printed struct {
	Output string
	Stderr string
}

// keeping is how much of what the solution prints a trial keeps, to be shown.
type keeping int

const (
	keepNothing    keeping = iota
	keepUncompared         // the start of an output that there is no answer to, since only the user can check it
	keepAll
)

// printedBy returns nil if there is nothing to show of a run.
func (r *referee) printedBy(e loadedTrial, x execution, c Case) (*Printed, error) {
	const enoughToShow = 16 << 10
	isForUser := e.trial.keeping == keepUncompared && !c.Compared && c.Verdict.Accepted()
	if !isForUser && e.trial.keeping != keepAll {
		return nil, nil
	}
	if isForUser {
		start, err := x.output.Slice(0, enoughToShow)
		return &Printed{Output: string(text.WholeCharacters(start))}, err
	}
	output, err := x.output.Bytes()
	return &Printed{Output: string(output), Stderr: r.solution.allStderr(x)}, err
}

// allStderr is as much of a run's stderr as was kept.
func (p *program) allStderr(x execution) string {
	if x.wholeStderr == nil {
		return p.stderr(x)
	}
	return p.built.Restore(string(x.wholeStderr))
}

// runColdKeepingStderr is runCold, and also keeps the middle of a long stderr.
func (p *program) runColdKeepingStderr(ctx context.Context, worker int, request machine.Request) (execution, error) {
	return withSecondTry(func(without *lang.CostlySetting) (execution, error) {
		var stderr wholeStream
		request.Stderr = &stderr
		request.Without = without
		x, err := p.tryCold(ctx, worker, request)
		x.wholeStderr = stderr.bytes()
		return x, err
	})
}

// wholeStream keeps all of a stream, or nothing of one that is too long for any screen.
type wholeStream struct {
	kept    bytes.Buffer
	tooLong bool
}

func (s *wholeStream) Write(p []byte) (int, error) {
	const most = 16 << 20
	s.tooLong = s.tooLong || s.kept.Len()+len(p) > most
	if !s.tooLong {
		s.kept.Write(p)
	}
	return len(p), nil
}

func (s *wholeStream) bytes() []byte {
	if s.tooLong {
		return nil
	}
	return s.kept.Bytes()
}
