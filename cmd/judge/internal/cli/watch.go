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

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/workspace"
)

// watcher judges one file again whenever it, or anything its verdict rests on, changes.
type watcher struct {
	app     *app
	path    string
	options testOptions
	events  *fsnotify.Watcher
	redraws bool       // each report takes the place of the last
	judged  fileStates // at the start of the last judging

	surveyTook time.Duration // the last time
}

// fileStates sums up the files that a verdict rests on. A part changes when any of its files does.
type fileStates struct{ source, others string }

// clearScreen also moves the cursor to the top. It leaves the terminal's history alone.
const clearScreen = "\x1b[H\x1b[2J"

func (a *app) watch(ctx context.Context, paths []string, o testOptions) error {
	if len(paths) != 1 || !disk.IsFile(paths[0]) {
		return hint.Add(errors.New("--watch follows one source file"), "name one that exists, as in judge test 14500.cpp --watch")
	}
	if a.json {
		return hint.Add(errors.New("--watch never ends, so it has no last result for --json or --events"), "leave one of them out")
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer events.Close()

	w := &watcher{app: a, path: paths[0], options: o, events: events}
	w.redraws = isTerminal(a.outFile) && enableColor(a.outFile) && os.Getenv("TERM") != "dumb"
	for a.out.err == nil {
		if w.redraws {
			a.status.Clear(func() { fmt.Fprint(a.out, clearScreen) })
		}
		w.judgeUntilChanged(ctx)
		if ctx.Err() != nil {
			break
		}
		if !w.redraws {
			a.stdout.Blank()
			a.stdout.Line("%s", a.stdout.Dim("── "+time.Now().Format(time.TimeOnly)+" "+strings.Repeat("─", 28)))
		}
	}
	return nil
}

// judgeUntilChanged returns at the next change, and stops the judging if that is still under way.
func (w *watcher) judgeUntilChanged(ctx context.Context) {
	before := w.survey()
	last := w.options.engine.First
	if last != nil && last.Kind == problem.Generated && before.others != w.judged.others {
		w.options.engine.First = nil // its input may be from a generator that has been mended since
	}
	w.judged = before

	judging, stop := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		w.judge(judging)
	}()
	for ctx.Err() == nil {
		w.awaitEvents(ctx, before.source)
		exists := disk.IsFile(w.path) // between an editor's two renames it does not
		if exists && w.survey() != before {
			break
		}
	}
	stop()
	<-done
}

func (w *watcher) judge(ctx context.Context) {
	stderr := w.app.stderr
	results, err := w.app.test(ctx, []string{w.path}, w.options)
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		stderr.Error(err)
	} else if len(results) == 1 && len(results[0].Cases) > 0 { // a compile error keeps the last failure for next time
		w.options.engine.First = results[0].Failure
	}
	stderr.Line("%s", stderr.Dim("watching "+w.path+", last judged at "+time.Now().Format(time.TimeOnly)+"; Ctrl-C stops"))
}

// awaitEvents waits for an event, and then for the rest of its burst. It also looks at the
// source now and then, since no event comes from a folder that was replaced, or from some shared drives.
// With no event it still ends after a while, as a file may have appeared in a folder that is not watched yet.
func (w *watcher) awaitEvents(ctx context.Context, sourceState string) {
	poll := time.Tick(500 * time.Millisecond)
	const surveysShare = 50 // of the time, they take one part in so many
	surveyDue := time.After(max(2*time.Second, surveysShare*w.surveyTook))
	var burstOver <-chan time.Time
	for {
		select {
		case <-surveyDue:
		case <-poll:
			if w.sourceState() == sourceState {
				continue
			}
		case <-w.events.Events:
		case <-w.events.Errors: // lost events are a reason to look, too
		case <-burstOver:
			return
		case <-ctx.Done():
			return
		}
		if burstOver == nil {
			burstOver = time.After(60 * time.Millisecond)
		}
	}
}

// survey watches the folders that matter, not the files, since editors save by
// renaming.
func (w *watcher) survey() fileStates {
	started := time.Now()
	defer func() { w.surveyTook = time.Since(started) }()
	files := []string{w.path}
	dirs := []string{filepath.Dir(w.path)}
	opened, err := workspace.Open(w.app.options)
	if err == nil {
		files, dirs = opened.Inputs(w.path)
	}
	for _, dir := range dirs {
		_ = w.events.Add(dir) // one that has gone since has nothing to report
	}

	var others strings.Builder
	fmt.Fprintln(&others, err)
	for _, file := range files[1:] {
		others.WriteString(stateOf(file))
	}
	return fileStates{source: w.sourceState(), others: others.String()}
}

func (w *watcher) sourceState() string { return stateOf(w.path) }

// stateOf is "" for a missing file.
func stateOf(file string) string {
	stamp := cache.StampOf(file)
	if stamp == (cache.Stamp{}) {
		return ""
	}
	return fmt.Sprintln(file, stamp)
}
