package run

import (
	"errors"
	"io"
	"os"
)

// StderrFile holds the stderr of a process that makes many runs, so that each run's share can be told apart.
// Give its File to a Spec with DirectStderr.
type StderrFile struct{ *os.File }

// NewStderrFile makes one among the worker's files. Close it before the worker.
func (w *Worker) NewStderrFile() (*StderrFile, error) {
	file, _, err := tempFile(w.root, "stderr")
	if err != nil {
		return nil, err
	}
	return &StderrFile{file}, nil
}

// ErrReopened says that a run opened its stderr by name, as /dev/stderr. Unlike a pipe, a file then loses what it held.
var ErrReopened = errors.New("stderr was opened again")

// Take returns what has been written since the last Take, cut like the stderr of any other run.
func (f *StderrFile) Take() ([]byte, error) {
	written, err := f.Seek(0, io.SeekCurrent) // 0 if the process only appends by name, as the JVM's runner does
	if err != nil {
		return nil, err
	}
	size := int64(fileSize(f.File))
	if size == 0 && written == 0 {
		return nil, nil
	}
	var kept clip
	if _, err := io.CopyN(&kept, io.NewSectionReader(f, 0, size), size); err != nil {
		return nil, err
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	if err := f.Truncate(0); err != nil {
		return nil, err
	}
	if written != 0 && written != size {
		return nil, ErrReopened
	}
	return kept.bytes(), nil
}
