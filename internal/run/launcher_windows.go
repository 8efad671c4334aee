package run

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

const measuresWaiting = false

// launcher puts each run in a job object, which holds the whole tree and dies
// with the judge. No helper is needed: a child inherits no memory figures.
type launcher struct {
	binary  Helper
	root    string
	guarded bool
}

// readUlimits finds none: a Windows shell sets no limits.
func readUlimits() ulimits { return noUlimits() }

func liftFileSizeLimit() {}

func (l *launcher) scratchIsEmpty() bool { return false }

func (l *launcher) close() {}

func (l *launcher) run(ctx context.Context, spec *Spec, files []*os.File) (Usage, error) {
	stdout := files[1]
	stderr, stderrWriter, err := os.Pipe()
	if err != nil {
		return Usage{}, err
	}
	defer stderr.Close()
	programsStderr := stderrWriter
	if spec.DirectStderr {
		programsStderr = files[len(files)-1]
	}
	scratch := scratchDir(l.root)
	j, err := startJob(spec.Argv, &syscall.ProcAttr{
		Dir:   cmp.Or(spec.Dir, scratch),
		Env:   spec.Env,
		Files: []uintptr{files[0].Fd(), stdout.Fd(), programsStderr.Fd()},
	})
	stderrWriter.Close()
	if spec.ReleaseStdout {
		stdout.Close()
	}
	if err != nil {
		return Usage{}, fmt.Errorf("cannot start %s: %w", spec.Argv[0], err)
	}
	defer j.close()
	w := watch{spec: spec, scratch: scratch, guarded: l.guarded, start: time.Now()}
	var stream io.Reader = stderr
	if spec.CopyStderr {
		stream = io.TeeReader(stderr, files[len(files)-1])
	}
	kept := collect(stream)
	measure := func() sample {
		s := j.sample()
		s.output = fileSize(stdout)
		return s
	}
	for w.Stop == 0 && !j.wait(spec.poll()) {
		w.check(measure())
		if ctx.Err() != nil {
			w.Stop = StopCancel
		}
	}
	w.Wall = time.Since(w.start)
	j.kill()
	w.record(measure())
	w.Exit, err = j.exitCode()
	return Usage{Figures: w.Figures, Stderr: <-kept}, err
}

// collect reads a stream to its end, and then delivers what a clip keeps of it, with the line ends of other systems.
func collect(stream io.Reader) <-chan []byte {
	result := make(chan []byte, 1)
	go func() {
		var kept clip
		_, _ = io.Copy(&kept, stream)
		result <- bytes.ReplaceAll(kept.bytes(), []byte("\r\n"), []byte("\n"))
	}()
	return result
}

func signalName(number int32) string { return fmt.Sprintf("signal %d", number) }

func exitName(code int32) string {
	var crash string
	switch windows.NTStatus(code) {
	case windows.STATUS_ACCESS_VIOLATION:
		crash = "access violation"
	case windows.STATUS_INTEGER_DIVIDE_BY_ZERO:
		crash = "division by zero"
	case windows.STATUS_STACK_OVERFLOW:
		crash = "stack overflow"
	case windows.STATUS_ILLEGAL_INSTRUCTION:
		crash = "illegal instruction"
	default:
		return fmt.Sprintf("exit code %d", uint32(code))
	}
	return fmt.Sprintf("%s (0x%X)", crash, uint32(code))
}
