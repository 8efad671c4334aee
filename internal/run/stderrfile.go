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

// Take returns what has been written since the last Take, cut like the stderr of any other run.
func (f *StderrFile) Take() ([]byte, error) {
	size := int64(fileSize(f.File))
	if size == 0 {
		return nil, nil
	}
	var kept clip
	buffer := make([]byte, min(size, stderrKept))
	if _, err := io.CopyBuffer(&kept, io.NewSectionReader(f, 0, size), buffer); err != nil {
		return nil, err
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return kept.bytes(), f.Truncate(0)
}
