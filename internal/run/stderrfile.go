package run

import (
	"errors"
	"io"
	"os"
)

// StderrFile holds the stderr of a process that makes many runs, so that each run's share can be told apart.
// Give its File to a Spec with DirectStderr.
type StderrFile struct{ *os.File }

// ErrReopened says that a run opened its stderr anew, as /dev/stderr. Unlike a pipe, a file then loses what it held.
var ErrReopened = errors.New("stderr was opened again")

// stderrMark starts the file, and is gone if a run has emptied it.
const stderrMark = "\x00\xff"

// NewStderrFile makes one among the worker's files. Close it before the worker.
func (w *Worker) NewStderrFile() (*StderrFile, error) {
	file, _, err := tempFile(w.root, "stderr")
	if err != nil {
		return nil, err
	}
	f := &StderrFile{file}
	if err := errors.Join(onlyAppend(file), f.reset()); err != nil {
		file.Close()
		return nil, err
	}
	return f, nil
}

func (f *StderrFile) reset() error {
	if err := f.Truncate(0); err != nil {
		return err
	}
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := f.WriteString(stderrMark)
	return err
}

// Take returns what has been written since the last Take, cut like the stderr of any other run.
func (f *StderrFile) Take() ([]byte, error) {
	var start [len(stderrMark) + 1]byte
	n, err := f.ReadAt(start[:], 0)
	if err != nil && err != io.EOF {
		return nil, err
	}
	if string(start[:n]) == stderrMark {
		return nil, nil
	}
	if string(start[:len(stderrMark)]) != stderrMark {
		return nil, errors.Join(ErrReopened, f.reset())
	}
	var kept clip
	size := int64(fileSize(f.File)) - int64(len(stderrMark))
	if _, err := io.CopyN(&kept, io.NewSectionReader(f, int64(len(stderrMark)), size), size); err != nil {
		return nil, err
	}
	return kept.bytes(), f.reset()
}
