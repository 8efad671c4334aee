package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

// ErrHelperDied means that the process that supervises a worker's runs was
// killed. It says nothing about the program; the next run starts a new helper.
var ErrHelperDied = errors.New("a helper process of the judge was killed")

// Helper is the path of the judge binary that supervises a worker's runs. The
// zero value means this program, whose init functions then run again in every
// helper process. A name with no slash is looked for on PATH. If the binary is no
// judge, or one whose helper differs from ours, every run is an error. Windows
// needs no helper, and ignores it.
type Helper string

// Worker runs one process at a time in a scratch folder of its own. Standard
// input and output are files: they are faster than pipes and cannot deadlock.
type Worker struct {
	root     string
	launcher *launcher
	ulimits  ulimits
	placed   map[string]blob.Blob // what the next run should find in the scratch folder

	stdin       *os.File
	stdinWriter *os.File
	stdinSize   int64
	stdout      *os.File
}

const tempAdvice = "free some space there, or set TMPDIR to a writable folder"

// NewWorker makes a worker. A guarded one confines its programs as far as the
// system allows (see Guards); compilers need an unguarded one.
func (h Helper) NewWorker(guarded bool) (*Worker, error) {
	root, err := makeRoot()
	if err != nil {
		err = fmt.Errorf("cannot make a scratch folder in %w", disk.Explain(os.TempDir(), err))
		return nil, hint.Add(err, tempAdvice)
	}
	w := &Worker{
		root:     root,
		launcher: &launcher{binary: h, root: root, guarded: guarded},
		ulimits:  readUlimits(),
	}
	if err := w.makeFiles(); err != nil {
		w.Close()
		return nil, w.ulimits.explain(&Spec{}, fmt.Errorf("cannot prepare a scratch folder: %w", err))
	}
	return w, nil
}

// makeRoot makes the folder for all of a worker's files.
func makeRoot() (string, error) {
	root, err := os.MkdirTemp("", "judge-")
	if err != nil {
		return "", err
	}
	return filepath.Abs(root)
}

func (w *Worker) makeFiles() error {
	if err := os.Mkdir(w.Dir(), 0o700); err != nil {
		return err
	}
	writer, path, err := tempFile(w.root, "stdin")
	if err != nil {
		return err
	}
	w.stdinWriter = writer
	w.stdin, err = os.Open(path)
	if err != nil {
		return err
	}
	w.stdout, _, err = tempFile(w.root, "stdout")
	return err
}

// diskFile is a tempFile for systems with no files in memory.
func diskFile(dir, name string) (*os.File, string, error) {
	path := filepath.Join(dir, name)
	f, err := os.Create(path)
	return f, path, err
}

func scratchDir(root string) string { return filepath.Join(root, "work") }

// Dir is the scratch folder, the only place where a guarded program may write.
func (w *Worker) Dir() string { return scratchDir(w.root) }

// Run feeds input to a new process and waits for it and all its descendants.
// It repeats a run that is killed, or whose helper is. An error means that the judge
// failed, that a limit of its shell stopped the program, or that ctx ended.
// more follows standard input and output, as in Attach.
func (w *Worker) Run(ctx context.Context, spec *Spec, input blob.Blob, more ...*os.File) (Usage, error) {
	const attempts = 3
	for attempt := 1; ; attempt++ {
		if err := w.Feed(input); err != nil {
			return Usage{}, err
		}
		usage, err := w.Attach(ctx, spec, append([]*os.File{w.stdin, w.stdout}, more...)...)
		wasKilled := errors.Is(err, ErrHelperDied) || err == nil && usage.killedFromOutside(spec.Limits)
		if wasKilled && attempt < attempts {
			if err := w.restoreScratch(); err != nil {
				return Usage{}, err
			}
			continue
		}
		if err != nil {
			return usage, err
		}
		return usage, w.checkRoom(usage)
	}
}

// restoreScratch undoes what a run did to the scratch folder.
func (w *Worker) restoreScratch() error {
	placed := w.placed
	if err := w.Clean(); err != nil {
		return err
	}
	return w.Place(placed)
}

// checkRoom fails if a program may have lost what it wrote to a full disk, since few programs check their writes.
func (w *Worker) checkRoom(usage Usage) error {
	if !w.launcher.guarded || usage.Stop != 0 { // A compiler says so itself, and a broken limit holds anyway.
		return nil
	}
	if filesInMemory && w.launcher.scratchIsEmpty() {
		return nil
	}
	const block = 4 * limit.KB // A smaller file might need no room of its own.
	probe := probePath(w.root)
	defer os.Remove(probe)
	if err := os.WriteFile(probe, make([]byte, block), 0o600); err != nil {
		return hint.Add(fmt.Errorf("a program had no room for its files in %w", disk.Explain(os.TempDir(), err)), tempAdvice)
	}
	return nil
}

func probePath(root string) string { return filepath.Join(root, "probe") }

// Attach makes one run with the given files as descriptors 0, 1, 3, 4 and so on.
func (w *Worker) Attach(ctx context.Context, spec *Spec, files ...*os.File) (Usage, error) {
	if err := ctx.Err(); err != nil {
		return Usage{}, err
	}
	usage, err := w.launcher.run(ctx, spec, files)
	if err != nil {
		return Usage{}, w.ulimits.explain(spec, err)
	}
	if usage.Stop == stopStarved {
		return Usage{}, starved(spec, usage.Figures)
	}
	if usage.Stop != 0 { // The stop may have come in the middle of a character.
		usage.Stderr = text.WholeCharacters(usage.Stderr)
	}
	if usage.Stop == StopCancel {
		return usage, ctx.Err()
	}
	err = w.blameShell(spec, &usage, files[1])
	if usage.killedFromOutside(spec.Limits) {
		usage.shellLimit = killedNote
	}
	return usage, err
}

const killedNote = "the judge did not send this SIGKILL; the machine or its container may have run out of memory, " +
	"so close other programs or lower --jobs"

// starved is the error for a run that waited too long to be judged.
func starved(spec *Spec, f Figures) error {
	err := fmt.Errorf("the machine is too busy to run %s: it got %s of CPU time in %s",
		filepath.Base(spec.Argv[0]), limit.FormatTime(f.CPU), limit.FormatTime(f.Wall))
	return hint.Add(err, "close other programs, or lower --jobs")
}

// Files returns the standard input and output that Feed and Output work on.
func (w *Worker) Files() (stdin, stdout *os.File) { return w.stdin, w.stdout }

// Feed sets the next standard input and empties standard output.
func (w *Worker) Feed(input blob.Blob) error {
	err := w.writeStdin(input)
	if errors.Is(err, syscall.EFBIG) {
		liftFileSizeLimit()
		err = w.writeStdin(input)
	}
	if errors.Is(err, syscall.EFBIG) && w.ulimits.fileSize != unlimited {
		err = w.ulimits.fileSizeLimit().caused(syscall.EFBIG)
	}
	if err != nil {
		return fmt.Errorf("cannot pass the input on: %w", err)
	}
	if _, err := w.stdin.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if _, err := w.stdout.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return w.stdout.Truncate(0)
}

// writeStdin writes over the last input, and truncates only if that was longer.
func (w *Worker) writeStdin(input blob.Blob) error {
	size, err := input.WriteTo(io.NewOffsetWriter(w.stdinWriter, 0))
	if err == nil && size < w.stdinSize {
		err = w.stdinWriter.Truncate(size)
	}
	if err != nil {
		w.stdinSize = int64(fileSize(w.stdinWriter))
		return err
	}
	w.stdinSize = size
	return nil
}

// Output is the standard output of the last run. One larger than blob.Small
// is streamed, and only valid until the next Feed or Run.
func (w *Worker) Output() (blob.Blob, error) {
	size := int64(fileSize(w.stdout))
	if size > blob.Small {
		return blob.Stream(size, func() (io.ReadCloser, error) {
			return io.NopCloser(io.NewSectionReader(w.stdout, 0, size)), nil
		}), nil
	}
	data := make([]byte, size)
	n, err := w.stdout.ReadAt(data, 0)
	if err != nil && err != io.EOF {
		return blob.Blob{}, err
	}
	return blob.Of(data[:n]), nil
}

// fileSize is 0 for a pipe or a device.
func fileSize(f *os.File) limit.Bytes {
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return limit.Bytes(info.Size())
}

// Place puts all the files of a run in the scratch folder. A name that ends in a slash is a folder.
// No two get the same time, since Python's filecmp does not read files that agree in time and size.
func (w *Worker) Place(files map[string]blob.Blob) error {
	const coarsestClock = 2 * time.Second // that of FAT
	w.placed = files
	var age time.Duration
	for name, content := range files {
		if err := place(w.Dir(), name, content); err != nil {
			return err
		}
		if age > 0 {
			if err := os.Chtimes(filepath.Join(w.Dir(), name), time.Time{}, time.Now().Add(-age)); err != nil {
				return err
			}
		}
		age += 2 * coarsestClock
	}
	return nil
}

func place(dir, name string, content blob.Blob) error {
	path := filepath.Join(dir, name)
	if strings.HasSuffix(name, "/") {
		return os.Mkdir(path, 0o700)
	}
	if strings.Contains(name, "/") {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = content.WriteTo(file)
	return errors.Join(err, file.Close())
}

// Clean empties the scratch folder, so that no run sees another's files.
func (w *Worker) Clean() error {
	w.placed = nil
	if w.launcher.scratchIsEmpty() {
		return nil
	}
	entries, err := os.ReadDir(w.Dir())
	for _, entry := range entries {
		err = errors.Join(err, disk.RemoveAll(filepath.Join(w.Dir(), entry.Name())))
	}
	return err
}

// Close ends the worker and removes its files.
func (w *Worker) Close() {
	w.launcher.close()
	w.stdinWriter.Close()
	w.stdin.Close()
	w.stdout.Close()
	_ = disk.RemoveAll(w.root) // Nothing more can be done about leftovers.
}
