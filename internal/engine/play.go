package engine

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/machine"
)

// Console connects a solution to a person.
type Console struct {
	In       io.Reader // one read may still be waiting on it after the run
	Out, Err io.Writer
	// Begin is called once the solution has built, and End once it has printed its last.
	Begin, End func()
}

// Play is Run with a person at the other end. Input and output pass as they come, and waiting takes no time from the limit.
func (e *Engine) Play(ctx context.Context, task *Task, console Console) *Result {
	return e.runOnce(ctx, task, func(s *session) error {
		s.emit(Progress{})
		console.Begin()
		var typed typedInput
		x, err := play(ctx, s.referee.solution, io.TeeReader(console.In, &typed), console)
		console.End()
		if err != nil {
			return err
		}
		return s.recordRun(typed.soFar(), x)
	})
}

func play(ctx context.Context, solution *program, input io.Reader, console Console) (execution, error) {
	var stdin, stdout pipe
	defer stdin.close()
	defer stdout.close()
	if err := errors.Join(stdin.open(), stdout.open()); err != nil {
		return execution{}, err
	}
	go func() {
		_, _ = io.Copy(stdin.writer, input) // the solution may end before it has read everything
		stdin.writer.Close()
	}()
	printed := make(chan int64, 1)
	go func() {
		n, _ := io.CopyN(console.Out, stdout.reader, int64(solution.limits.Output)+1)
		stdout.reader.Close() // past the limit, the solution's next write fails
		printed <- n
	}()

	pipes := &machine.Pipes{Stdin: stdin.reader, Stdout: stdout.writer, Wall: 24 * time.Hour}
	stderr := withUsersPaths{to: console.Err, built: solution.built}
	x, err := solution.tryCold(ctx, mainWorker, machine.Request{Pipes: pipes, Stderr: stderr})
	stdout.writer.Close() // in case the program never started
	x.usage.Output = limit.Bytes(<-printed)
	x.verdict = solution.verdictOn(x.usage, solution.limits)
	return x, err
}

// withUsersPaths passes stderr on with the user's file named in place of its copy. It holds nothing back, since a person is waiting.
type withUsersPaths struct {
	to    io.Writer
	built machine.Program
}

func (w withUsersPaths) Write(p []byte) (int, error) {
	_, err := io.WriteString(w.to, w.built.Restore(string(p)))
	return len(p), err
}

// typedInput keeps what the person typed, so that a crash can be run again for its cause.
type typedInput struct {
	mu   sync.Mutex
	data []byte
}

func (t *typedInput) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	return len(p), nil
}

func (t *typedInput) soFar() blob.Blob {
	t.mu.Lock()
	defer t.mu.Unlock()
	return blob.Of(bytes.Clone(t.data))
}
