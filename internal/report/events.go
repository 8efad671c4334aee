package report

import (
	"bytes"
	"encoding/json"
	"sync"
	"time"

	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/source"
)

// Events is the report for editors: one JSON object a line, as things happen. ResultEvent makes the last line.
type Events struct {
	Write    func(line []byte)
	Commands Commands

	mu           sync.Mutex
	file         string
	source       *source.File
	lastProgress engine.Progress // that got a line
	progressTime time.Time       // of that line
}

// eventHead starts every line but the last. Editors depend on these fields, so they are only ever added to.
type eventHead struct {
	Event string `json:"event"`
	File  string `json:"file"`
}

type startedEvent struct {
	eventHead
	Problem  string      `json:"problem,omitempty"`
	Language string      `json:"language"`
	Site     string      `json:"site,omitempty"`
	Limits   *jsonLimits `json:"limits"`
}

type progressEvent struct {
	eventHead
	Stage engine.Stage `json:"stage"`
	Done  int          `json:"done,omitempty"`
	Total int          `json:"total,omitempty"`
}

type inferredEvent struct {
	eventHead
	InputFormat string   `json:"input_format"`
	Assumptions []string `json:"assumptions,omitempty"`
}

type caseEvent struct {
	eventHead
	jsonCase
	Output *string `json:"output,omitempty"`
	Stderr string  `json:"stderr,omitempty"`
}

type judgedEvent struct {
	eventHead
	Status         string       `json:"status"`
	Verdict        string       `json:"verdict,omitempty"`
	Compared       int          `json:"compared"`
	CompileOutput  string       `json:"compile_output,omitempty"`
	Counterexample *jsonExample `json:"counterexample,omitempty"`
}

type diagnosedEvent struct {
	eventHead
	Diagnosis *jsonDiagnosis `json:"diagnosis,omitempty"`
	Nearest   *jsonPassing   `json:"nearest_pass,omitempty"`
	Hints     []string       `json:"hints,omitempty"`
}

// Handle implements engine.Listener.
func (e *Events) Handle(event engine.Event) {
	e.mu.Lock()
	defer e.mu.Unlock()
	fields := e.fieldsOf(event)
	if fields == nil {
		return
	}
	if line, err := json.Marshal(fields); err == nil { // it holds only text and finite numbers
		e.Write(append(escapeHighControls(line), '\n'))
	}
}

// fieldsOf returns nil for an event that gets no line.
func (e *Events) fieldsOf(event engine.Event) any {
	switch event := event.(type) {
	case engine.Started:
		task := event.Task
		e.file = task.Source.Path
		e.source = task.Source
		return startedEvent{
			eventHead: e.head("started"),
			Problem:   task.Problem.ID,
			Language:  task.Source.Language.Name,
			Site:      task.Site,
			Limits:    limitsToJSON(task.Limits),
		}
	case engine.Progress:
		if e.isDue(event) {
			return progressEvent{eventHead: e.head("progress"), Stage: event.Stage, Done: event.Done, Total: event.Total}
		}
	case engine.Inferred:
		return inferredEvent{eventHead: e.head("inferred"), InputFormat: event.Guess.Format, Assumptions: event.Guess.Assumptions}
	case engine.CaseJudged:
		line := caseEvent{eventHead: e.head("case"), jsonCase: caseToJSON(event.Case)}
		if event.Printed != nil {
			line.Output = &event.Printed.Output
			line.Stderr = event.Printed.Stderr
		}
		return line
	case engine.Judged:
		return e.judged(&event.Result)
	case engine.Diagnosed:
		line := diagnosedEvent{eventHead: e.head("diagnosed"), Diagnosis: diagnosisToJSON(event.Diagnosis, e.source), Hints: event.Hints}
		line.Nearest = passingToJSON(event.Nearest)
		return line
	case engine.Suspected:
		return diagnosedEvent{eventHead: e.head("suspected"), Diagnosis: diagnosisToJSON(event.Diagnosis, e.source)}
	}
	return nil
}

func (e *Events) head(name string) eventHead { return eventHead{Event: name, File: e.file} }

// isDue lets each new stage through, its total once that is known, and otherwise a few lines a second.
func (e *Events) isDue(p engine.Progress) bool {
	const interval = 200 * time.Millisecond
	isNewStage := p.Stage != e.lastProgress.Stage
	isFirstTotal := p.Total > 0 && e.lastProgress.Total == 0
	if !isNewStage && !isFirstTotal && time.Since(e.progressTime) < interval {
		return false
	}
	e.lastProgress = p
	e.progressTime = time.Now()
	return true
}

func (e *Events) judged(r *engine.Result) judgedEvent {
	line := judgedEvent{
		eventHead:     e.head("judged"),
		Status:        string(r.Status),
		Verdict:       string(r.Verdict),
		Compared:      r.Tally.Compared,
		CompileOutput: r.CompileOutput,
	}
	if r.Failure != nil {
		line.Counterexample = failureToJSON(r, e.Commands)
	}
	return line
}

// ResultEvent is the Format of the last line of Events: the JSON report, with its event first.
func ResultEvent(contents Contents) ([]byte, error) {
	document, err := JSON(contents)
	if err != nil {
		return nil, err
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, document); err != nil {
		return nil, err
	}
	fields := bytes.TrimPrefix(compact.Bytes(), []byte("{"))
	return append(append([]byte(`{"event":"result",`), fields...), '\n'), nil
}
