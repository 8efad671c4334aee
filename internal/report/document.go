package report

import (
	"bytes"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/text"
)

// Document is a report that is written whole, once every solution has finished.
type Document struct {
	Format   Format
	Commands Commands

	results []*engine.Result
}

// Format renders a document. JSON, JUnit and HTML are the formats.
type Format func(Contents) ([]byte, error)

// Contents is all that a Format has to tell.
type Contents struct {
	Results  []*engine.Result
	Commands Commands
	Err      error // what stopped the command, if anything did
}

// Handle implements engine.Listener.
func (d *Document) Handle(event engine.Event) {
	if finished, ok := event.(engine.Finished); ok {
		d.results = append(d.results, finished.Result)
	}
}

// Render gives the document. err is what stopped the command, or nil.
func (d *Document) Render(err error) ([]byte, error) {
	return d.Format(Contents{Results: d.results, Commands: d.Commands, Err: err})
}

// IsOurs reports whether a file starts as a web page or a JUnit report of the judge's does.
func IsOurs(path string) bool {
	const opening = 4096
	content, err := blob.File(path)
	if err != nil {
		return false
	}
	start, _ := content.Slice(0, opening)
	isPage := bytes.HasPrefix(start, []byte("<!DOCTYPE html>")) && bytes.Contains(start, []byte("<title>judge report</title>"))
	return isPage || junitOpening().Match(start)
}

var junitOpening = text.Pattern(`^<\?xml .*\n<testsuites tests="\d+" failures="\d+" errors="\d+" time="\d+\.\d{3}">`)

const interrupted = "interrupted"

// errorText is why a result is incomplete, with its hints, or "".
func errorText(r *engine.Result) string {
	switch {
	case r.Err == nil:
		return ""
	case r.Interrupted():
		return interrupted
	}
	return hint.Text(r.Err)
}

func noteTexts(r *engine.Result) []string {
	var texts []string
	for _, note := range r.Notes {
		texts = append(texts, note.String())
	}
	return texts
}
