package machine

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/judge/judge/internal/run"
)

// script is a program that runs from its source, in any runtime. It starts from its copy, as on a real
// judge, so one that takes a local file only if there is one reads standard input. It moves to the
// user's file if it says that it lacks a file or a module, or crashes where it may have searched for
// one in vain, unless a file then stands in for its input.
// No other failure is repeated: a second try could pass by luck, or by something that no judge has.
type script struct {
	*localProgram // runs the copy
	inPlace       *localProgram

	moved   atomic.Bool // runs start from the user's file
	settled atomic.Bool // a new process of the copy has lacked nothing

	mu           sync.Mutex
	ignoresInput *bool // in place; nil until it is known
}

func (s *script) Key() string {
	if s.moved.Load() {
		return ""
	}
	return s.localProgram.Key()
}

func (s *script) Close() {
	s.inPlace.Close()
	s.localProgram.Close()
}

func (s *script) Run(ctx context.Context, worker int, request Request) (Outcome, error) {
	if s.moved.Load() && s.mayMove(ctx, worker, request) {
		outcome, err := s.inPlace.Run(ctx, worker, request)
		outcome.Note = s.movedNote(outcome)
		return outcome, err
	}
	outcome, err := s.localProgram.Run(ctx, worker, request)
	switch {
	case err != nil:
		return outcome, err
	case !s.lacksFile(outcome):
		s.settled.Store(true)
	case seeksElsewhere(outcome, request):
		outcome.Note = s.built.File.Path + " looks in another folder for a file that is put in its working directory"
	case request.Pipes != nil: // what went through them is gone
		s.moved.Store(true)
		outcome.Again = true
	default:
		return s.tryInPlace(ctx, worker, request, outcome)
	}
	return outcome, nil
}

// tryInPlace repeats a run in which the copy lacked a file.
func (s *script) tryInPlace(ctx context.Context, worker int, request Request, failed Outcome) (Outcome, error) {
	var err error
	failed.Output, err = failed.Output.Load() // the worker is about to run again
	if err != nil {
		return failed, err
	}
	if !s.mayMove(ctx, worker, request) {
		failed.Note = s.built.File.Path + " ran from a copy, with none of your files: beside them, it does not read its input"
		return failed, ctx.Err()
	}
	outcome, err := s.inPlace.Run(ctx, worker, request)
	if err == nil && !s.lacksFile(outcome) {
		s.moved.Store(true)
		outcome.Note = s.movedNote(outcome)
	}
	return outcome, err
}

func (s *script) movedNote(outcome Outcome) string {
	if !s.options.Solution || s.lacksFile(outcome) {
		return ""
	}
	return s.built.File.Path + " needs a file or a module of yours, so it ran in place; a real judge has only its source"
}

func (s *script) RunWarm(ctx context.Context, worker int, request Request, timeout time.Duration) (Outcome, error) {
	if s.moved.Load() && s.mayMove(ctx, worker, request) {
		return s.inPlace.RunWarm(ctx, worker, request, timeout)
	}
	outcome, err := s.localProgram.RunWarm(ctx, worker, request, timeout)
	if err == nil && outcome.Usage.Exit != 0 && !s.settled.Load() { // only a new process tells whether it lacks a file
		return Outcome{}, ErrNoWarmRunner
	}
	return outcome, err
}

// lacksFile reports whether a run may have failed for lack of a file or a module.
func (s *script) lacksFile(outcome Outcome) bool {
	usage := outcome.Usage
	if usage.Stop != 0 {
		return usage.Stop == run.StopCPU && s.built.Climbs() // the folder above the root is the root
	}
	crashed := usage.Exit != 0
	if s.built.File.Traits().LacksFile(usage.Stderr, crashed) {
		return true
	}
	return crashed && s.built.MissesPlace(usage.Stderr)
}

// seeksElsewhere reports whether the file that a run lacked is named like one that it was given.
// The user's file of that name would stand in for the input.
func seeksElsewhere(outcome Outcome, request Request) bool {
	for name := range request.Files {
		if bytes.Contains(outcome.Usage.Stderr, []byte(string(os.PathSeparator)+name+"'")) {
			return true
		}
	}
	return false
}

// mayMove is false if a file would stand in for the input of a request, since no judge has that file.
func (s *script) mayMove(ctx context.Context, worker int, request Request) bool {
	const longestBlank = 8
	head, err := request.Input.Slice(0, longestBlank+1)
	if err != nil {
		return false
	}
	if len(head) <= longestBlank && len(bytes.TrimSpace(head)) == 0 {
		return true
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ignoresInput == nil {
		ignores, err := s.inPlace.ignoresInput(ctx, worker, request)
		if err != nil {
			return false
		}
		s.ignoresInput = &ignores
	}
	return !*s.ignoresInput
}

// ignoresInput reports whether the program does its work without a look at standard input. It takes two runs to be sure:
// a file does not show a read through /dev/stdin, and a pipe has no size for a program that reads just that much.
func (p *localProgram) ignoresInput(ctx context.Context, worker int, request Request) (bool, error) {
	const fitsAnyPipe = 512
	start, err := request.Input.Slice(0, fitsAnyPipe)
	if err != nil {
		return false, err
	}
	pipe, err := pipeWith(start)
	if err != nil {
		return false, err
	}
	defer pipe.Close()
	ignores, err := p.leavesUnread(ctx, worker, request, pipe, len(start))
	if err != nil || !ignores {
		return false, err
	}

	file, err := os.CreateTemp("", "judge-input-")
	if err != nil {
		return false, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := os.WriteFile(file.Name(), start, 0o600); err != nil {
		return false, err
	}
	return p.leavesUnread(ctx, worker, request, file, len(start))
}

// pipeWith returns the reading end of a pipe that holds all of its content.
func pipeWith(content []byte) (*os.File, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	_, err = writer.Write(content)
	if err := errors.Join(err, writer.Close()); err != nil {
		reader.Close()
		return nil, err
	}
	return reader, nil
}

// leavesUnread reports whether a run that does not crash takes none of the size bytes in stdin.
func (p *localProgram) leavesUnread(ctx context.Context, worker int, request Request, stdin *os.File, size int) (bool, error) {
	nowhere, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return false, err
	}
	defer nowhere.Close()

	pipes := &Pipes{Stdin: stdin, Stdout: nowhere, Wall: p.options.Limits.Wall()}
	outcome, err := p.Run(ctx, worker, Request{Args: request.Args, Files: request.Files, Pipes: pipes})
	if err != nil {
		return false, err
	}
	left, err := io.ReadAll(stdin)
	crashed := outcome.Usage.Stop == 0 && (outcome.Usage.Signal != 0 || outcome.Usage.Exit != 0) // perhaps before it got that far
	return len(left) == size && !crashed, err
}
