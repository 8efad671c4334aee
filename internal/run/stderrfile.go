package run

import (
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

// Take returns the end of what has been written since the last Take.
func (f *StderrFile) Take() ([]byte, error) {
	size := int64(fileSize(f.File))
	if size == 0 {
		return nil, nil
	}
	end := make([]byte, min(size, stderrKept))
	if _, err := f.ReadAt(end, size-int64(len(end))); err != nil {
		return nil, err
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return end, f.Truncate(0)
}
