package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/diagnose"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
	"github.com/judge/judge/internal/warm"
)

// program is a built source in one role. It runs warm until there is a reason not to.
type program struct {
	role   Role
	file   *source.File
	built  machine.Program
	limits limit.Set
	files  namedFiles
	notes  *notes

	coldOnly    atomic.Bool
	decided     atomic.Int64 // warm runs
	undecided   atomic.Int64 // warm runs that had to be repeated cold
	warmOutputs atomic.Int64 // those that were relied on

	printedNothing, printedSomething atomic.Bool               // a generator has, for some seed
	ranCleanly                       atomic.Bool               // a generator has made an input with no error, or only met the end of its own input
	ranWithNoError, metDoubtfulEnd   atomic.Bool               // a reference or a validator has, for some input
	wasQuoted                        atomic.Bool               // a note has its words
	hasStayed                        atomic.Bool               // an interactor has waited on when it seemed to be leaving
	usualComplaint                   atomic.Pointer[complaint] // of a checker
	remarks                          remarks                   // of any program that accepts or refuses
}

// execution is one run of a program.
type execution struct {
	usage       run.Usage
	verdict     verdict.Verdict // AC if it ended well, whatever it printed
	output      blob.Blob       // a large one is only valid until its worker runs again
	readBack    []byte
	wholeStderr []byte // nil unless it was asked for
	unread      int
	again       bool // it does not count, as machine.Outcome explains
	costly      *lang.CostlySetting
	warm        bool
	threadDied  bool // of an exception, though the exit code was 0
	interactive bool // an interactor has checked what it printed
}

// exitedWith reports whether the program came to its own end, with that code.
func (x execution) exitedWith(code int32) bool {
	return x.usage.Stop == 0 && x.usage.Signal == 0 && x.usage.Exit == code && !x.threadDied
}

// runCold runs the program in a new process, with a second try if it is due one. Pipes allow only tryCold.
func (p *program) runCold(ctx context.Context, worker int, request machine.Request) (execution, error) {
	return withSecondTry(func(without *lang.CostlySetting) (execution, error) {
		request.Without = without
		return p.tryCold(ctx, worker, request)
	})
}

// withSecondTry repeats a run without the setting of the judge's that may have made it fail.
// The second try counts only if it stays within the limits.
func withSecondTry(try func(without *lang.CostlySetting) (execution, error)) (execution, error) {
	first, err := try(nil)
	if err != nil || first.costly == nil {
		return first, err
	}
	first.output, err = first.output.Load() // the worker is about to run again
	if err != nil {
		return first, err
	}
	second, err := try(first.costly)
	if err == nil && second.verdict.OutOfTimeOrMemory() {
		return first, nil
	}
	return second, err
}

// tryCold starts the program once. If ctx ends it, the execution still has its figures.
func (p *program) tryCold(ctx context.Context, worker int, request machine.Request) (execution, error) {
	outcome, err := p.built.Run(ctx, worker, p.files.request(request))
	if err != nil {
		return execution{usage: outcome.Usage}, err
	}
	outcome = p.files.outcome(outcome)
	if suspect := outcome.Usage.ShellLimit(); suspect != "" {
		p.notes.add(Note{Text: suspect})
	}
	if outcome.Note != "" {
		p.notes.add(Note{Text: outcome.Note})
	}
	limits := limit.Set{Time: request.Time}.Or(p.limits)
	x := execution{
		usage:    outcome.Usage,
		verdict:  p.verdictOn(outcome.Usage, limits),
		output:   outcome.Output,
		readBack: outcome.ReadBack,
		unread:   outcome.Unread,
		again:    outcome.Again,
		costly:   outcome.Costly,
	}
	// A real judge goes by a solution's exit code. But a program that we rely on has failed if any thread of it has.
	if p.role != roleSolution && x.verdict.Accepted() && p.file.Language.Runtime.ShowsDeadThread(x.usage.Stderr) {
		x.verdict = verdict.RE
		x.threadDied = true
	}
	return x, nil
}

func (p *program) verdictOn(usage run.Usage, limits limit.Set) verdict.Verdict {
	return usage.Verdict(limits, p.file.Language.Runtime.OutOfMemory())
}

// largestWarmInput is in bytes. Past it, starting the process is a small part
// of the cost, and the limits are worth measuring.
const largestWarmInput = 8 << 10

// runWarm returns false if the input has to be run cold. A run that takes half
// of the time limit is given up, since only a new process can be timed.
func (p *program) runWarm(ctx context.Context, worker int, request machine.Request) (execution, bool) {
	if request.Input.Size() > largestWarmInput {
		return execution{}, false
	}
	timeLimit := cmp.Or(request.Time, p.limits.Time)
	outcome, err := p.askRunner(ctx, worker, p.files.request(request), min(timeLimit/2, time.Second))
	if errors.Is(err, warm.ErrUndecided) {
		p.countUndecided()
	}
	if err != nil {
		return execution{}, false
	}
	p.decided.Add(1)
	outcome = p.files.outcome(outcome)
	ended := outcome.Usage.Verdict(p.limits, nil)
	return execution{usage: outcome.Usage, verdict: ended, output: outcome.Output, readBack: outcome.ReadBack, warm: true}, true
}

var errRunsCold = errors.New("the program runs only in new processes")

// askRunner decides whether the program still runs warm, and gives up a runner that is broken.
// Its error is errRunsCold, warm.ErrUndecided or that of ctx.
func (p *program) askRunner(ctx context.Context, worker int, request machine.Request, timeout time.Duration) (machine.Outcome, error) {
	if p.coldOnly.Load() {
		return machine.Outcome{}, errRunsCold
	}
	outcome, err := p.built.RunWarm(ctx, worker, request, timeout)
	switch {
	case err == nil:
		return outcome, nil
	case ctx.Err() != nil:
		return outcome, ctx.Err()
	case errors.Is(err, warm.ErrUndecided):
		return outcome, err
	case !errors.Is(err, machine.ErrNoWarmRunner):
		p.goCold(firstLine(err))
	}
	return outcome, errRunsCold
}

// dueForColdCheck picks the warm outputs of a problem's program that a new process
// repeats. Otherwise a solution that is wrong in the same way as they are would pass.
func (p *program) dueForColdCheck() bool {
	index := int(p.warmOutputs.Add(1) - 1)
	return index == 0 || warmthOf(index, p) == warmAndCold
}

// goCold gives up warm runs, and says why once.
func (p *program) goCold(why string) {
	wasCold := p.coldOnly.Swap(true)
	if !wasCold {
		p.notes.addf("the %s ran cold, a new process for each input: %s", p.role, why)
	}
}

const oftenUndecided = "warm runs came near a limit, or did what a runner cannot undo"

// countUndecided gives up warm runs that mostly cost a restart of the runner.
// A solution's may be on the way to a TLE, so the referee decides about those.
func (p *program) countUndecided() {
	const leastUndecided = 8
	undecided := p.undecided.Add(1)
	if p.role != roleSolution && undecided >= leastUndecided && undecided > p.decided.Load() {
		p.goCold(oftenUndecided)
	}
}

// goColdIfOftenUndecided is for a solution that has just passed in a new process.
func (p *program) goColdIfOftenUndecided() {
	const mostUndecided = 3
	if p.undecided.Load() >= mostUndecided {
		p.goCold(oftenUndecided)
	}
}

func (p *program) stderr(x execution) string { return p.built.Restore(string(x.usage.Stderr)) }

func (p *program) ending(x execution) string {
	if x.threadDied {
		return "an error ended one of its threads or commands"
	}
	return x.usage.Ending(p.limits)
}

// evidence is what a diagnosis of a run that ended badly needs.
func (p *program) evidence(x execution) diagnose.Evidence {
	return diagnose.Evidence{
		Source:    p.file,
		Verdict:   x.verdict,
		Stderr:    p.stderr(x),
		Signal:    x.usage.Signal,
		DeepStack: x.usage.Stack > p.limits.Memory/2,
	}
}

// diedOf reports whether a run shows one of the reasons as the cause of its end.
func (p *program) diedOf(x execution, reasons ...lang.Reason) bool {
	cause := diagnose.Cause(p.evidence(x))
	return cause != nil && slices.Contains(reasons, lang.Reason(cause.Reason))
}

// fault blames the program for a run that ended badly. input is nil if it had none.
func (p *program) fault(x execution, input *blob.Blob) *Fault {
	f := &Fault{
		Role:      p.role,
		Path:      p.file.Path,
		What:      "failed: " + p.ending(x),
		Input:     input,
		Stderr:    p.stderr(x),
		crash:     true,
		lastWords: p.lastWords(x),
	}
	if input == nil && f.Stderr != "" { // with no input, no report shows the evidence
		f.What += "\n" + strings.TrimSpace(f.Stderr)
	}
	return f
}

// lastWords is the message of a run's crash, or else the last line that it printed on stderr, or else on stdout.
func (p *program) lastWords(x execution) string {
	if lang.ShowsUncaughtError(x.usage.Stderr) && !x.exitedWith(0) {
		if cause := diagnose.Cause(p.evidence(x)); cause != nil {
			return cause.Message
		}
	}
	said := strings.TrimSpace(string(x.usage.Stderr))
	if said == "" {
		said = string(bothEnds(x.output))
	}
	return lastLine(p.built.Restore(said))
}

func lastLine(message string) string {
	const columns = 300
	message = strings.TrimSpace(message)
	return text.Cut(message[strings.LastIndexByte(message, '\n')+1:], columns)
}
