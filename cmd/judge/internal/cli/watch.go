package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/workspace"
)

// watch judges one file again whenever it, or anything its verdict rests on, changes.
func (a *app) watch(ctx context.Context, paths []string, o testOptions) error {
	switch {
	case len(paths) != 1 || !disk.IsFile(paths[0]):
		return errors.New("--watch follows one source file\nhint: name one that exists, as in judge test 14500.cpp --watch")
	case a.json:
		return errors.New("--watch never ends, and --json is one document\nhint: leave one of them out")
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer watcher.Close()
	for ctx.Err() == nil && a.out.err == nil {
		state := a.survey(watcher, paths[0])
		current, outdate := context.WithCancel(ctx)
		done := make(chan struct{})
		go func() {
			defer close(done)
			results, err := a.test(current, paths, o)
			if current.Err() != nil {
				return
			}
			if err != nil {
				a.stderr.Error(err)
			} else if len(results) == 1 && (results[0].Failure != nil || len(results[0].Cases) > 0) {
				o.First = results[0].Failure
			}
			a.stderr.Line("%s", a.stderr.Dim("watching "+paths[0]+"; Ctrl-C stops"))
		}()
		for changed := false; !changed && ctx.Err() == nil; {
			settle(ctx, watcher)
			// Between an editor's two renames there is no file.
			changed = disk.IsFile(paths[0]) && a.survey(watcher, paths[0]) != state
		}
		outdate()
		if <-done; ctx.Err() == nil {
			a.stdout.Blank()
			a.stdout.Line("%s", a.stdout.Dim("── "+time.Now().Format(time.TimeOnly)+" "+strings.Repeat("─", 28)))
		}
	}
	return nil
}

// settle waits for an event, and then for the rest of its burst.
func settle(ctx context.Context, watcher *fsnotify.Watcher) {
	for quiet := (<-chan time.Time)(nil); ; {
		select {
		case <-watcher.Events:
		case <-watcher.Errors: // lost events are a reason to look, too
		case <-quiet:
			return
		case <-ctx.Done():
			return
		}
		if quiet == nil {
			quiet = time.After(60 * time.Millisecond)
		}
	}
}

// survey watches the folders that matter, not the files, since editors save by
// renaming. It returns a summary that changes when any of the files does.
func (a *app) survey(watcher *fsnotify.Watcher, path string) string {
	files, dirs := []string{path}, []string{filepath.Dir(path)}
	w, err := workspace.Open(a.options)
	if err == nil {
		files, dirs = w.Inputs(path)
	}
	for _, dir := range dirs {
		_ = watcher.Add(dir) // one that has gone since has nothing to report
	}
	state := fmt.Sprint(err)
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			state += fmt.Sprintln(file, info.Size(), info.ModTime())
		}
	}
	return state
}
