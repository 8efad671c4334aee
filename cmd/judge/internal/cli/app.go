package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"golang.org/x/term"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/workspace"
)

// app is the state of one invocation.
type app struct {
	in, outFile, errOut *os.File
	out                 *stickyWriter

	options  workspace.Options
	json     bool
	color    string
	commands report.Commands

	stdout, stderr *report.Printer
	status         *report.Status
	wroteJSON      bool
	code           int
}

// stickyWriter remembers the first error, so that printing need not check each line.
type stickyWriter struct {
	io.Writer
	err error
}

func (w *stickyWriter) Write(p []byte) (int, error) {
	if w.err == nil {
		_, w.err = w.Writer.Write(p)
	}
	return len(p), nil
}

func newApp(in, out, errOut *os.File) *app {
	return &app{in: in, outFile: out, errOut: errOut, out: &stickyWriter{Writer: out}, color: "auto"}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// prepare sets up the printers, once the flags are known.
func (a *app) prepare() {
	if a.status != nil {
		return
	}
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLocale())
	printer := func(f *os.File, w io.Writer) *report.Printer {
		p := &report.Printer{Out: w, Columns: 100, Wrap: isTerminal(f), Korean: strings.HasPrefix(locale, "ko")}
		if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
			p.Columns = max(40, columns)
		}
		p.Color = p.Wrap && enableColor(f) && a.color == "auto" && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" || a.color == "always"
		return p
	}
	a.stdout, a.stderr = printer(a.outFile, a.out), printer(a.errOut, a.errOut)
	a.status = report.NewStatus(a.errOut, a.stderr.Wrap && os.Getenv("TERM") != "dumb", a.stderr.Columns)
	if a.stdout.Status, a.stderr.Status = a.status, a.status; a.json {
		a.stdout.Out = io.Discard
	}
}

// writeJSON writes the invocation's one document.
func (a *app) writeJSON(document any) {
	if !a.wroteJSON {
		a.wroteJSON = true
		a.status.Clear(func() { _ = report.WriteJSON(a.out, document) }) // a.out keeps the error
	}
}

// reply writes fields as the JSON document, if JSON was asked for.
func (a *app) reply(fields map[string]any) {
	if fields["version"] = 1; a.json {
		a.writeJSON(fields)
	}
}

// session is an open workspace with its engine.
type session struct {
	*workspace.Workspace
	engine *engine.Engine
	report *report.Solution
}

// withEngine opens the workspace for the length of body.
func (a *app) withEngine(ctx context.Context, body func(*session) error) error {
	w, err := workspace.Open(a.options)
	if err != nil {
		return err
	}
	s := &session{Workspace: w, report: &report.Solution{Printer: a.stdout, Commands: a.commands}}
	var end func()
	if s.engine, end, err = w.Engine(s.report); err != nil {
		return err
	}
	defer end()
	// Workers spend their time blocked in the kernel. With no spare processor,
	// the runtime would keep taking theirs away and handing it back.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2*s.engine.Jobs + 1))
	if err = body(s); ctx.Err() == nil {
		s.engine.Builder.StartPrecompiling(precompileCommand)
	}
	return err
}

// withOracle loads the problem that the first argument or -p names, for the length of body.
func (a *app) withOracle(ctx context.Context, args []string, body func(*problem.Problem, *engine.Oracle) error) error {
	return a.withEngine(ctx, func(s *session) error {
		p, err := s.Problem(append(args, a.options.Problem)[0])
		if err != nil {
			return err
		}
		o := s.engine.Open(ctx, p, a.options.Cold)
		defer o.Close()
		err = body(p, o)
		a.status.Progress(engine.Progress{})
		if fault, ok := err.(*engine.Fault); ok && fault.Input != nil && fault.Stderr != "" {
			err = fmt.Errorf("%w\n%s", err, strings.TrimSpace(fault.Stderr))
		}
		return err
	})
}

// readStdin reads all of standard input, unless ctx ends first.
func (a *app) readStdin(ctx context.Context) ([]byte, error) {
	a.status.Progress(engine.Progress{})
	if isTerminal(a.in) {
		a.stderr.Line("%s", a.stderr.Dim("Type the input, then "+endOfInput+" on a line of its own."))
	}
	tooLarge := fmt.Errorf("standard input is larger than the limit of %v", blob.MaxInMemory)
	if info, err := a.in.Stat(); err == nil && limit.Bytes(info.Size()) > blob.MaxInMemory {
		return nil, tooLarge
	}
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		if data, err = io.ReadAll(io.LimitReader(a.in, int64(blob.MaxInMemory)+1)); len(data) > int(blob.MaxInMemory) {
			err = tooLarge
		}
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// conclude reports the results that went wrong, writes the JSON and sets the exit code.
func (a *app) conclude(results ...*engine.Result) {
	var err error
	judged := false
	for _, r := range results {
		judged = judged || r.Status != engine.Skipped
		a.code = max(a.code, map[engine.Status]int{engine.Failed: exitFailed, engine.Errored: exitError}[r.Status])
		if r.Interrupted() {
			r.Err, err = errInterrupted, errInterrupted
		}
	}
	if !judged {
		a.code, err = exitError, errNothingJudged
		a.stderr.Error(err)
	}
	if a.json {
		a.writeJSON(report.NewDocument(results, a.commands, err))
	}
}

var errNothingJudged = fmt.Errorf("no solution was judged\nhint: name one file to see why it is skipped")

// show prints a result: the verdict first, then the diagnosis once it is known.
func (a *app) show(ctx context.Context, s *session, r *engine.Result, diagnose bool) {
	if r.Task != nil {
		s.report.Body(r)
	}
	if diagnose {
		s.engine.Diagnose(ctx, r)
	}
	if r.Task != nil {
		s.report.Closing(r)
	}
	a.showError(r)
}

func (a *app) showError(r *engine.Result) {
	if r.Interrupted() {
		a.stderr.Line("interrupted")
	} else if r.Err != nil {
		a.stderr.Error(r.Err)
	}
}

// withTask judges one named file with body, and concludes with its result.
func (a *app) withTask(ctx context.Context, path string, needProblem bool, body func(*session, *engine.Task) *engine.Result) error {
	return a.withEngine(ctx, func(s *session) error {
		t, err := s.Task(path, needProblem)
		if err != nil {
			return err
		}
		a.conclude(body(s, t))
		return nil
	})
}
