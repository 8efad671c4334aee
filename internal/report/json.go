package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/diagnose"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
)

// JSONVersion is the version of every JSON document that the judge prints.
const JSONVersion = 1

// longestJSONText bounds each text in a JSON report.
const longestJSONText = 64 << 20

// JSON is the report for scripts.
func JSON(contents Contents) ([]byte, error) {
	document := jsonDocument{Version: JSONVersion, Solutions: []jsonSolution{}}
	if contents.Err != nil {
		document.Error = hint.Text(contents.Err)
	}
	for _, r := range contents.Results {
		document.Solutions = append(document.Solutions, solutionToJSON(r, contents.Commands))
		if document.Error == "" && r.Status == engine.Errored {
			document.Error = errorText(r)
		}
	}
	return EncodeJSON(document)
}

// EncodeJSON lays out any document as the JSON report is.
func EncodeJSON(document any) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(document)
	return escapeHighControls(encoded.Bytes()), err
}

var highControl = text.Pattern(`[\x{7f}-\x{9f}]`)

// escapeHighControls spells out the control characters that JSON may hold as they are, since a terminal obeys some.
func escapeHighControls(encoded []byte) []byte {
	if bytes.IndexByte(encoded, 0x7f) < 0 && bytes.IndexByte(encoded, 0xc2) < 0 { // far quicker than the pattern
		return encoded
	}
	return highControl().ReplaceAllFunc(encoded, func(character []byte) []byte {
		return fmt.Appendf(nil, `\u%04x`, bytes.Runes(character)[0])
	})
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func kibibytes(b limit.Bytes) int64 { return int64(b / limit.KB) }

func solutionToJSON(r *engine.Result, commands Commands) jsonSolution {
	s := jsonSolution{
		File:          r.File,
		Status:        string(r.Status),
		Verdict:       string(r.Verdict),
		Compared:      r.Tally.Compared,
		OnlySmall:     onlySmall(r) != "",
		Cases:         []jsonCase{},
		CompileOutput: r.CompileOutput,
		Hints:         r.Hints,
		Notes:         noteTexts(r),
		Error:         errorText(r),
		Stderr:        r.Stderr,
	}
	if task := r.Task; task != nil {
		s.Problem = task.Problem.ID
		s.Language = task.Source.Language.Name
		s.Site = task.Site
		s.Expect = task.Expect.Label
		s.Limits = limitsToJSON(task.Limits)
		if guess := task.Problem.Guess; guess != nil {
			s.InputFormat = guess.Format
			s.Assumptions = guess.Assumptions
		}
	}
	for _, c := range r.Cases {
		s.Cases = append(s.Cases, caseToJSON(c))
	}
	if r.Failure != nil {
		s.Counterexample = failureToJSON(r, commands)
	}
	if r.Diagnosis != nil {
		s.Diagnosis = diagnosisToJSON(r.Diagnosis, r.Task.Source)
	}
	s.Nearest = passingToJSON(r.Nearest)
	if r.SuspectInput != nil {
		input, _ := r.SuspectInput.Loaded() // a generated one always is
		s.Diagnosis.Input = new(string(input))
	}
	if search := r.Search; search != nil {
		s.jsonSearch = &jsonSearch{
			Seed:       search.Seed,
			Runs:       r.Tally.Runs,
			SearchMS:   milliseconds(search.Elapsed),
			Uncompared: r.Tally.Uncompared(),
		}
	}
	if r.Output != nil {
		s.Output = new(head(*r.Output, r.Output.Size()))
	}
	if r.Scale != nil {
		for _, curve := range r.Scale.Curves {
			s.Scale = append(s.Scale, curveToJSON(curve, commands.toGenerate(r.Task, curve.Full)))
		}
	}
	return s
}

func limitsToJSON(limits limit.Set) *jsonLimits {
	return &jsonLimits{TimeMS: limits.Time.Milliseconds(), MemoryKiB: kibibytes(limits.Memory)}
}

func diagnosisToJSON(d *diagnose.Diagnosis, file *source.File) *jsonDiagnosis {
	if d == nil {
		return nil
	}
	one := &jsonDiagnosis{Reason: d.Reason, Line: d.Line, Column: d.Column, Message: d.Message}
	for _, other := range d.Others {
		one.Others = append(one.Others, diagnosisToJSON(&other, file))
	}
	for _, suspect := range d.Suspects {
		one.Suspects = append(one.Suspects, jsonSuspect(suspect))
	}
	if fix := d.Fix; fix != nil {
		one.Fix = &jsonFix{Line: fix.Line, Column: fix.Column, Old: fix.Old, New: fix.New, Inputs: fix.Inputs, Diff: diffOf(file, fix)}
	}
	return one
}

func passingToJSON(p *engine.Passing) *jsonPassing {
	if p == nil {
		return nil
	}
	return &jsonPassing{Input: string(p.Input), Expected: string(p.Answer)}
}

func caseToJSON(c engine.Case) jsonCase {
	one := jsonCase{Name: c.Name, Kind: string(c.Kind), Verdict: string(c.Verdict)}
	if !c.Compared {
		one.Compared = new(false)
	}
	if !c.Warm {
		one.jsonFigures = &jsonFigures{CPU: milliseconds(c.CPU), Wall: milliseconds(c.Wall), MemoryKiB: kibibytes(c.Memory)}
	}
	return one
}

func failureToJSON(r *engine.Result, commands Commands) *jsonExample {
	f := r.Failure
	example := &jsonExample{
		Input:     head(f.Input, longestJSONText),
		Got:       head(f.Got, longestJSONText),
		Case:      f.Name,
		Reason:    f.Reason,
		Stderr:    f.Stderr,
		Dialogue:  transcript(f.Dialogue),
		Truncated: f.Input.Size() > longestJSONText || f.Usage.Output > blob.Small,
		Unstable:  f.Unstable,
		SavedIn:   f.SavedIn,

		OriginalBytes:  cmp.Or(f.ShrunkFrom, f.Input.Size()),
		ShrinkCutShort: f.CutShort,
		Legal:          string(f.Legal),
	}
	if f.Drawing != nil {
		example.Explanation = f.Drawing.Caption
	}
	if f.Expected != nil {
		example.Expected = new(head(*f.Expected, longestJSONText))
		example.Truncated = example.Truncated || f.Expected.Size() > longestJSONText
	}
	cameFromStdin := r.Output != nil
	if all := commands.toRepeat(r); all != nil && !cameFromStdin {
		example.Repeat = all[len(all)-1].Line
	}
	return example
}

func curveToJSON(c engine.Curve, command string) jsonCurve {
	curve := jsonCurve{Family: c.Family, Growth: growth(c.Exponent), FullMS: milliseconds(c.AtFull), Measured: c.Measured, Command: command}
	if !math.IsNaN(c.Exponent) {
		curve.Exponent = new(math.Round(c.Exponent*100) / 100)
	}
	for _, p := range c.Points {
		point := jsonPoint{Size: p.Size, CPU: milliseconds(p.CPU), MemoryKiB: kibibytes(p.Memory), Verdict: string(p.Verdict)}
		curve.Points = append(curve.Points, point)
	}
	return curve
}
