package infer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/infer/outline"
	"github.com/judge/judge/internal/infer/shape"
)

// Infer works out the input format. The same evidence gives the same guess, unless its programs are very slow.
// The format accepts every sample once that has single spaces and no blank lines at its end.
func Infer(ctx context.Context, e Evidence) (Guess, error) {
	e = e.usable()
	if len(e.Samples) == 0 {
		return Guess{}, noSample(e)
	}
	candidates, partial := outline.Find(e.examples())
	programs := newTrials(ctx, e)
	ranked := programs.rank(candidates, e.inputs())

	var drafts []*draft
	chosen, unread := statedShape(e, ranked)
	if chosen != nil {
		drafts = append(drafts, &draft{shape: chosen, hasStatement: true, unread: unread, lacksBounds: lacksBounds(chosen)})
	}
	for _, s := range ranked {
		drafts = append(drafts, &draft{shape: s.Clone()})
	}
	for _, d := range drafts {
		d.answerLines = e.answerLines()
		d.code = readCode(e.ReferenceCode)
		if d.fill(e.inputs()) != nil {
			continue
		}
		programs.improve(d)
		if programs.err != nil {
			return Guess{}, programs.err
		}
		d.cutShort = programs.ranOutOfTime
		d.isValidated = programs.validator != nil
		guess := d.guess(e)
		guess.Barred = programs.barred
		guess.PastLimits = programs.pastLimits
		return guess, nil
	}
	if len(ranked) > 0 {
		return Guess{}, notWritable(e, ranked[0])
	}
	return Guess{}, notUnderstood(e, partial)
}

// statedShape returns the shape that fits the statement, or nil, and the sentences that were not understood.
func statedShape(e Evidence, candidates []*shape.Shape) (*shape.Shape, []doubt) {
	if e.Statement == nil {
		return nil, nil
	}
	return applyStatement(e, candidates)
}

// usable leaves out empty samples, and the other inputs that would take long to search.
func (e Evidence) usable() Evidence {
	const maxOthers, maxOtherBytes = 6, 4 << 10
	e.Samples = slices.DeleteFunc(slices.Clone(e.Samples), func(s Sample) bool { return strings.TrimSpace(string(s.Input)) == "" })
	e.Others = slices.DeleteFunc(slices.Clone(e.Others), func(input []byte) bool {
		return len(input) > maxOtherBytes || strings.TrimSpace(string(input)) == ""
	})
	e.Others = e.Others[:min(len(e.Others), maxOthers)]
	return e
}

// inputs is the samples' inputs, and then the others.
func (e Evidence) inputs() [][]byte {
	var inputs [][]byte
	for _, sample := range e.Samples {
		inputs = append(inputs, sample.Input)
	}
	return append(inputs, e.Others...)
}

func (e Evidence) answerLines() []int {
	var lines []int
	for _, sample := range e.Samples {
		lines = append(lines, len(shape.Lines(sample.Output)))
	}
	return lines
}

func (e Evidence) examples() []outline.Example {
	var examples []outline.Example
	for i, input := range e.inputs() {
		examples = append(examples, outline.Example{Input: input})
		if i < len(e.Samples) {
			examples[i].Output = e.Samples[i].Output
		}
	}
	return examples
}

// place names one of the inputs, for a message.
func (e Evidence) place(input int) string {
	if input >= len(e.Samples) {
		return "a generated input"
	}
	if e.Samples[input].Place == "" {
		return fmt.Sprintf("sample %d", input+1)
	}
	return e.Samples[input].Place
}

func noSample(e Evidence) error {
	const advice = "put a sample beside the source, as NAME.in and NAME.out"
	if e.Statement != nil {
		return hint.Add(errors.New("the statement has no sample to work out the input format from"), advice)
	}
	return hint.Add(errors.New("there is no sample to work out the input format from"), advice+", or paste the problem's page with --statement -")
}

const finishAdvice = "finish this format, and pass it as --input-format; docs/formats.md describes the language"

func notUnderstood(e Evidence, partial *shape.Shape) error {
	at := &shape.Mismatch{Line: 1}
	_, err := partial.Read(e.inputs()...)
	errors.As(err, &at)
	return unfinished(e, partial, at, "cannot work out the input's format from this line on")
}

func notWritable(e Evidence, best *shape.Shape) error {
	d := &draft{shape: best.Clone()}
	at := &shape.Mismatch{Line: 1}
	errors.As(d.fill(e.inputs()), &at)
	return unfinished(e, best, at, "the format language has no form that fits this input")
}

func unfinished(e Evidence, partial *shape.Shape, at *shape.Mismatch, cause string) error {
	message := fmt.Sprintf("%s, line %d: %s", e.place(at.Input), at.Line, cause)
	if len(partial.Body) == 0 {
		return hint.Add(errors.New(message), "write an --input-format; docs/formats.md describes the language")
	}
	message += "; the format so far is:"
	for line := range strings.Lines(partial.Brief()) {
		message += "\n  " + strings.TrimSuffix(line, "\n")
	}
	return hint.Add(errors.New(message), finishAdvice)
}
