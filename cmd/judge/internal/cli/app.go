package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"runtime"
	"strings"

	"golang.org/x/term"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/verdict"
	"github.com/judge/judge/internal/workspace"
)

// app is the state of one invocation.
type app struct {
	in, outFile, errFile *os.File
	out                  *stickyWriter // writes to outFile

	options  workspace.Options
	json     bool
	events   bool // the JSON comes as a stream
	color    string
	commands report.Commands

	stdout, stderr *report.Printer
	status         *report.Status
	document       *report.Document // the JSON report of whatever is judged
	extraFields    map[string]any   // for whichever reply follows
	wroteJSON      bool
	exitCode       int
	abandon        context.CancelFunc // stops the command, for want of a reader
}

// stickyWriter remembers the first error, so that printing need not check each line.
type stickyWriter struct {
	to  io.Writer
	err error
}

func (w *stickyWriter) Write(p []byte) (int, error) {
	if w.err == nil {
		_, w.err = w.to.Write(p)
	}
	return len(p), nil
}

func newApp(in, out, errFile *os.File) *app {
	return &app{in: in, outFile: out, errFile: errFile, out: &stickyWriter{to: out}, color: "auto"}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// preparePrinters sets up the output, once the flags are known.
func (a *app) preparePrinters() {
	if a.status != nil {
		return
	}
	a.stdout = a.newPrinter(a.outFile, a.out)
	a.stderr = a.newPrinter(a.errFile, a.errFile)
	a.json = a.json || a.events
	if a.json {
		a.stdout.Out = io.Discard
	}
	redraws := isTerminal(a.errFile) && os.Getenv("TERM") != "dumb"
	a.status = report.NewStatus(a.errFile, redraws, a.stderr.Columns)
	a.stdout.Status = a.status
	a.stderr.Status = a.status
	a.document = &report.Document{Format: report.JSON, Commands: a.commands}
	if a.events {
		a.document.Format = report.ResultEvent
	}
}

func (a *app) newPrinter(file *os.File, out io.Writer) *report.Printer {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLocale())
	p := &report.Printer{Out: out, Columns: 100, Wrap: isTerminal(file), Korean: strings.HasPrefix(locale, "ko")}
	if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
		p.Columns = max(40, columns)
	}
	showsColor := isTerminal(file) && enableColor(file) && os.Getenv("TERM") != "dumb"
	wantsColor := a.color == "auto" && os.Getenv("NO_COLOR") == ""
	p.Color = a.color == "always" || showsColor && wantsColor
	return p
}

// writeJSON writes the invocation's one document. Any later one is dropped.
func (a *app) writeJSON(document []byte, err error) {
	if a.wroteJSON {
		return
	}
	a.wroteJSON = true
	if err != nil {
		a.out.err = err
		return
	}
	a.status.Clear(func() { _, _ = a.out.Write(document) }) // a.out keeps the error
}

// reply writes fields as the JSON document, if JSON was asked for.
func (a *app) reply(fields map[string]any) {
	if a.json {
		maps.Copy(fields, a.extraFields)
		fields["version"] = report.JSONVersion
		a.writeJSON(report.EncodeJSON(fields))
	}
}

// writeEvent writes one line of --events. An editor that stops reading them has cancelled the command.
func (a *app) writeEvent(line []byte) {
	a.status.Clear(func() { _, _ = a.out.Write(line) }) // a.out keeps the error
	if a.out.err != nil {
		a.abandon()
	}
}

// terminal is the usual report.
func (a *app) terminal() *report.Terminal {
	return &report.Terminal{Out: a.stdout, Err: a.stderr, Commands: a.commands, NoProblem: workspace.ErrNoProblem}
}

// withEngine opens the workspace for the length of body. The JSON report listens beside the given listeners.
func (a *app) withEngine(ctx context.Context, listeners []engine.Listener, body func(*workspace.Judge) error) error {
	if err := a.readPastedStatement(ctx); err != nil {
		return err
	}
	a.options.Context = ctx
	w, err := workspace.Open(a.options)
	if err != nil {
		return err
	}
	if a.json {
		listeners = append(listeners, a.document)
	}
	if a.events {
		listeners = append(listeners, &report.Events{Write: a.writeEvent, Commands: a.commands})
	}
	var thisProgram run.Helper
	judge, err := w.Start(thisProgram, listeners...)
	if err != nil {
		return err
	}
	defer judge.Close()

	// Workers spend their time blocked in the kernel. With no spare processor,
	// the runtime would keep taking theirs away and handing it back.
	processors := runtime.GOMAXPROCS(2*judge.Engine.Jobs + 1)
	defer runtime.GOMAXPROCS(processors)

	err = body(judge)
	if ctx.Err() == nil {
		judge.Builder.StartPrecompiling(precompileCommand)
	}
	return err
}

// singleFile is how a command judges the one file that it is given.
type singleFile struct {
	path       string
	searches   bool // it generates inputs, so it needs a problem
	needsCases bool
	report     engine.Listener
	judge      func(*workspace.Judge, *engine.Task) *engine.Result
}

func (f singleFile) task(ctx context.Context, judge *workspace.Judge) (*engine.Task, error) {
	if f.searches {
		return judge.SearchTask(ctx, f.path)
	}
	return judge.Workspace.Task(f.path, f.needsCases)
}

func (a *app) judgeFile(ctx context.Context, file singleFile) error {
	return a.withEngine(ctx, []engine.Listener{file.report}, func(judge *workspace.Judge) error {
		task, err := file.task(ctx, judge)
		if err != nil {
			return err
		}
		result := file.judge(judge, task)
		if file.searches && ledSomewhere(result) {
			judge.Workspace.RememberSearch(task, result)
		}
		a.conclude([]*engine.Result{result})
		return nil
	})
}

// ledSomewhere reports whether a search's flags are worth repeating. They are not to blame for a compile error.
func ledSomewhere(r *engine.Result) bool {
	return r.Tally.Runs > 0 || r.Scale != nil || r.Verdict == verdict.CE
}

// conclude sets the exit code, and writes the JSON report.
func (a *app) conclude(results []*engine.Result) {
	var err error
	judgedAny := false
	for _, r := range results {
		switch r.Status {
		case engine.Skipped:
			continue
		case engine.Failed:
			a.exitCode = max(a.exitCode, exitFailed)
		case engine.Errored:
			a.exitCode = exitError
		}
		judgedAny = true
		if r.Interrupted() {
			err = errInterrupted
		}
	}
	if !judgedAny {
		err = hint.Add(errors.New("no solution was judged"), "name one file to see why it is skipped")
		a.exitCode = exitError
		a.stderr.Error(err)
	}
	if a.json {
		a.writeJSON(a.document.Render(err))
	}
}
