package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/build"
	"github.com/judge/judge/internal/diagnose"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/syntax"
	"github.com/judge/judge/internal/verdict"
)

// explain draws the input of a wrong answer, if the problem can. failure may be nil.
func explain(p *problem.Problem, failure *Failure) {
	if failure == nil || failure.Verdict != verdict.WA || p.Explain == nil {
		return
	}
	input, err := failure.Input.Bytes()
	if err != nil {
		return
	}
	claimed, err := strconv.Atoi(strings.TrimSpace(string(bytesOf(failure.Got))))
	if err == nil && p.Refute != nil {
		failure.Drawing = p.Refute(input, claimed)
	}
	if failure.Drawing == nil {
		failure.Drawing = p.Explain(input)
	}
}

// lookIntoResult finds the cause of a failure and, in the time for an inquiry, its line. It changes no verdict.
func (e *Engine) lookIntoResult(ctx context.Context, s *session, inquiry time.Duration) {
	r := s.result
	defer func() { r.Notes = s.notes.list() }()
	inquires := inquiry > 0 && r.Status != Errored
	if inquires && r.Verdict.Accepted() {
		noteNothingToInquire(s)
		inquires = false
	}
	if r.Status != Failed && !inquires {
		return
	}
	if inquires {
		defer func(whole context.Context) { r.Err = cmp.Or(r.Err, whole.Err()) }(ctx)
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, inquiry)
		defer stop()
	}

	found := e.diagnose(ctx, s)
	e.emit(found)
	r.Diagnosis = found.Diagnosis
	r.Hints = found.Hints
	r.Nearest = found.Nearest
	if !inquires {
		return
	}
	if whole := e.inquire(ctx, s, inquiry); whole != nil {
		r.Diagnosis = whole
		e.emit(Suspected{Diagnosis: whole})
	}
}

func (e *Engine) diagnose(ctx context.Context, s *session) Diagnosed {
	r := s.result
	evidence := diagnose.Evidence{Source: r.Task.Source, Verdict: r.Verdict, CompileOutput: r.CompileOutput}
	evidence.IO = r.Task.Problem.IO
	evidence.Debug = r.Task.Debug
	evidence.NoJudgeMacro = r.Task.Defines != nil && !slices.Contains(r.Task.Defines, "ONLINE_JUDGE")
	f := r.Failure
	if f == nil {
		return Diagnosed{Hints: diagnose.Hints(evidence)}
	}

	evidence.Withheld = build.WithheldVariable(r.Task.Source, f.Stderr)
	evidence.Stderr = f.Stderr
	evidence.Got = bytesOf(f.Got)
	evidence.Signal = f.Usage.Signal
	evidence.DeepStack = f.Usage.Stack > r.Task.Limits.Memory/2
	evidence.Busy = f.CPU >= r.Task.Limits.Time
	evidence.HasFaster = r.Verdict == verdict.TLE && e.hasFasterLanguage(ctx, r.Task.Source.Language)
	if f.Expected != nil {
		evidence.Expected, _ = f.Expected.Slice(0, blob.Small) // without it there is no hint
		evidence.ComparedByRule = f.Difference != nil && f.Expected.Size() < blob.Small
	}
	var sanitizing sync.WaitGroup
	var sanitized string
	if !e.lacksSanitizers && worthSanitizing(r.Task, f, evidence.DeepStack) {
		sanitizing.Go(func() { sanitized = e.sanitizeOrNote(ctx, s) })
	}
	if s.workers == 1 {
		sanitizing.Wait()
	}
	var found Diagnosed
	var causes []diagnose.Diagnosis
	if f.Verdict == verdict.WA && !s.problem.Interactive {
		e.emit(Progress{Stage: Diagnosing})
		source := syntax.Parse(r.Task.Source.Source())
		if obstacleToEdits(s, source) != "" {
			source = nil
		}
		causes = slices.Concat(slipOf(ctx, s, source, evidence), warnings(ctx, s, source))
		for i, cause := range causes {
			causes[i].Text = r.Task.Source.Line(cause.Line)
		}
		found.Nearest = nearestPass(ctx, s)
	}
	sanitizing.Wait()

	evidence.Sanitized = sanitized
	if crash := diagnose.Cause(evidence); crash != nil {
		causes = slices.DeleteFunc(causes, func(d diagnose.Diagnosis) bool { return d.Reason == crash.Reason })
		causes = slices.Insert(causes, 0, *crash)
	}
	found.Diagnosis = diagnose.Join(causes)
	found.Hints = diagnose.Hints(evidence)
	return found
}

func (e *Engine) sanitizeOrNote(ctx context.Context, s *session) string {
	report, err := e.sanitize(ctx, s.task, s.result.Failure)
	if errors.Is(err, build.ErrNoSanitizers) {
		e.lacksSanitizers = true
		s.notes.add(NoteOf(fmt.Errorf("the cause was not looked for: %w", err)))
	}
	return report
}

func (e *Engine) hasFasterLanguage(ctx context.Context, language *lang.Language) bool {
	faster := e.Languages[language.Runtime.Traits().Faster[language.Name]]
	return faster != nil && e.Machine.Installed(ctx, faster)
}

func worthSanitizing(task *Task, f *Failure, deepStack bool) bool {
	runtime := task.Source.Language.Runtime
	if task.Sanitize || !runtime.HasCheckedBuild() {
		return false
	}
	if f.Verdict == verdict.RE || f.Verdict == verdict.MLE && deepStack {
		return true
	}
	// A stray write can also leave a program waiting for ever, on a lock that it overwrote.
	hangs := f.Usage.Idle && !task.Problem.Interactive
	return runtime.HasSanitizers() && (hangs || f.Verdict == verdict.WA)
}

// sanitize runs the failing input under sanitizers and returns their report.
func (e *Engine) sanitize(ctx context.Context, task *Task, f *Failure) (string, error) {
	e.emit(Progress{Stage: Diagnosing})
	sanitized := *task
	sanitized.Sanitize = true
	sanitized.Limits = SanitizerAllowance().Apply(task.Limits)
	if f.Verdict == verdict.TLE { // it may only be asleep, so do not wait for it again
		sanitized.Limits.Time = 200 * time.Millisecond
	}

	s := e.newSession(ctx, &sanitized, func(Event) {})
	defer s.tools.Close()
	if err := s.build(needsSolutionOnly); err != nil {
		return "", err
	}
	result, err := s.referee.try(ctx, spareWorker, trial{Case: problem.Case{Input: f.Input}, noAnswer: true})
	if result.failure == nil {
		return "", err
	}
	return result.failure.Stderr, err
}
