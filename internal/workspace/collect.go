package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/text"
)

// Shard is one of several parts of a folder run, counted from 1. The zero value is the whole.
type Shard struct{ Index, Of int }

// deal returns the shard's share of the files. Tasks and other files are dealt
// out apart, so that every shard gets as much real work.
func (s Shard) deal(files []engine.File) []engine.File {
	if s.Of == 0 {
		return files
	}
	var share []engine.File
	var tasks, others int
	for _, file := range files {
		dealt := &tasks
		if file.Task == nil {
			dealt = &others
		}
		if *dealt%s.Of == s.Index-1 {
			share = append(share, file)
		}
		*dealt++
	}
	return share
}

// Collect turns files and folders into a batch to test. With no paths, it takes the workspace's solutions folder.
func (w *Workspace) Collect(ctx context.Context, paths []string, shard Shard) (engine.Batch, error) {
	if len(paths) == 0 {
		solutions := filepath.Join(w.Root, "solutions")
		if !disk.IsDir(solutions) {
			err := errors.New("nothing to judge: there is no solutions folder here")
			return engine.Batch{}, hint.Add(err, "name a file or a folder, as in judge test 14500.cpp")
		}
		paths = []string{w.Dir.Short(solutions)}
	}

	paths = slices.Clone(paths)
	for i, path := range paths {
		unzipped, err := w.unzip(w.Dir.Abs(path))
		if err != nil {
			return engine.Batch{}, err
		}
		paths[i] = cmp.Or(unzipped, path)
	}

	files, err := w.filesOf(ctx, paths)
	if err != nil {
		return engine.Batch{}, err
	}
	if len(files) == 0 {
		err := fmt.Errorf("there are no source files under %s", strings.Join(paths, ", "))
		return engine.Batch{}, hint.Add(err, "judge doctor lists the languages")
	}
	share := shard.deal(files)
	if len(share) == 0 {
		err := fmt.Errorf("shard %d/%d is empty: the run has only %s", shard.Index, shard.Of, text.Count(len(files), "file"))
		return engine.Batch{}, hint.Add(err, "use fewer shards")
	}
	return engine.Batch{Files: share, Many: len(paths) > 1 || disk.IsDir(w.Dir.Abs(paths[0]))}, nil
}

// filesOf lists each file that the paths name or hold, once.
func (w *Workspace) filesOf(ctx context.Context, paths []string) ([]engine.File, error) {
	var files []engine.File
	seen := map[string]bool{}
	for _, path := range paths {
		names := []string{path}
		read := w.namedFile
		if disk.IsDir(w.Dir.Abs(path)) {
			var err error
			names, err = w.Solutions(path)
			if err != nil {
				return nil, err
			}
			read = w.fileInFolder
		}
		for _, name := range names {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if !seen[filepath.Clean(name)] {
				seen[filepath.Clean(name)] = true
				files = append(files, read(name))
			}
		}
	}
	return files, nil
}

// namedFile is a file that the user asked for, so it is an error if it cannot be judged.
func (w *Workspace) namedFile(path string) engine.File {
	task, err := w.Task(path, true)
	return engine.File{Path: path, Task: task, Err: err}
}

// fileInFolder is a file that is skipped if, through no fault of its own, it cannot be judged.
func (w *Workspace) fileInFolder(path string) engine.File {
	file := w.namedFile(path)
	if file.Task != nil {
		file.Task.Optional = true
	}
	if skip, ok := errors.AsType[*Skip](file.Err); ok {
		file.Err = skip.Brief()
		file.Skip = true
	}
	return file
}
