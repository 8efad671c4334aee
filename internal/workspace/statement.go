package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/statement"
	"github.com/judge/judge/internal/text"
)

// PastedStatement is the value of Options.Statement that stands for Options.Pasted.
const PastedStatement = "-"

// largestPage only keeps a wrong file out of memory. The reader has a limit of its own.
const largestPage = 32 * limit.MB

// noExtraTime follows the time limit of a Baekjoon problem that gives no language more.
const noExtraTime = "(추가 시간 없음)"

// statementAt is where the problem's statement is, or "". sourceDir is "" if there is no source.
func (w *Workspace) statementAt(known problem.Parts, sourceDir string) string {
	given := w.opt.Statement
	switch {
	case given == PastedStatement || statement.IsURL(given):
		return given
	case given != "":
		return w.Dir.Abs(given)
	case namedStatement(known) != "" || hasFormat(known) || sourceDir == "":
		return namedStatement(known)
	}
	return savedByBaekjoonHub(sourceDir)
}

func hasFormat(known problem.Parts) bool {
	return problem.Said(&known, func(p *problem.Parts) bool { return p.Format != nil })
}

func namedStatement(known problem.Parts) string {
	return problem.Said(&known, func(p *problem.Parts) string { return p.StatementAt })
}

// savedByBaekjoonHub returns the README.md in which that browser extension keeps a statement, or "".
func savedByBaekjoonHub(dir string) string {
	path := filepath.Join(dir, "README.md")
	content, err := disk.Read(path, limit.MB)
	if err != nil {
		return ""
	}
	for _, sign := range []string{"acmicpc.net/problem/", "### 문제 설명", "### 입력"} {
		if !bytes.Contains(content, []byte(sign)) {
			return ""
		}
	}
	return path
}

// page returns the text of a statement. A URL is only asked once.
func (w *Workspace) page(place string) ([]byte, error) {
	if place == PastedStatement {
		return w.opt.Pasted, nil
	}
	if page, known := w.memo.pages[place]; known {
		return page, nil
	}
	page, err := readPage(cmp.Or(w.opt.Context, context.Background()), place)
	if err != nil {
		return nil, err
	}
	w.memo.pages[place] = page
	return page, nil
}

func readPage(ctx context.Context, place string) ([]byte, error) {
	const advice = "give a file or an address that starts with https://, or paste the page with --statement -"
	if statement.IsURL(place) {
		return statement.Fetch(ctx, place)
	}
	if strings.Contains(place, "\n") {
		return nil, hint.Add(errors.New("its text stands in place of a file's name"), advice)
	}
	page, err := disk.Read(place, largestPage)
	return page, hint.Add(err, advice)
}

// statementParts describes what a statement says of its problem. Every other source of parts overrides it.
func (w *Workspace) statementParts(known problem.Parts, sourceDir string) (problem.Parts, error) {
	place := w.statementAt(known, sourceDir)
	if place == "" {
		return problem.Parts{}, nil
	}
	page, err := w.page(place)
	if err != nil {
		return problem.Parts{}, fmt.Errorf("the statement: %w", err)
	}
	origin := w.Dir.Short(place)
	if place == PastedStatement {
		origin = statement.Pasted
	}
	s, err := statement.Parse(origin, page)
	asked := cmp.Or(w.opt.Statement, namedStatement(known)) != ""
	if err != nil && !asked {
		return problem.Parts{Notes: []string{"a statement beside the source was not used: " + err.Error()}}, nil
	}
	if err != nil {
		return problem.Parts{}, err
	}
	parts := partsOfStatement(s)
	parts.NoExtraTime = bytes.Contains(text.Decode(page), []byte(noExtraTime))
	if statement.IsURL(place) {
		parts.URL = place
	}
	if hasFormat(known) && known.Dir != "" && w.opt.InputFormat == "" && !w.isPageOf(known, page) {
		const note = "the inputs follow input_format in %s, and not the bounds in %s; if the two differ, correct or delete that key"
		parts.Notes = append(parts.Notes, fmt.Sprintf(note, w.Dir.Short(filepath.Join(known.Dir, config.ProblemFile)), origin))
	}
	return parts, nil
}

// isPageOf reports whether a page is the statement that a problem names, or a copy of that.
func (w *Workspace) isPageOf(known problem.Parts, page []byte) bool {
	place := namedStatement(known)
	if place == "" || statement.IsURL(place) { // which is not worth a request
		return w.opt.Statement == "" || w.opt.Statement == place
	}
	named, err := w.page(place)
	return err == nil && bytes.Equal(named, page)
}

func partsOfStatement(s *statement.Statement) problem.Parts {
	parts := problem.Parts{
		Title:          s.Title,
		Limits:         s.Limits,
		Statement:      s,
		Checker:        statedChecker(s.Comparison),
		SeveralAnswers: s.Comparison.SeveralAnswers,
		Interactive:    s.Comparison.Interactive,
	}
	for _, doubt := range s.Doubts {
		parts.Notes = append(parts.Notes, fmt.Sprintf("%s:%d: %s", s.Origin, doubt.Line, text.Cut(doubt.Text, 200)))
	}
	if s.Comparison.Interactive { // its samples are dialogues
		return parts
	}
	if len(s.Input)+len(s.Layout) == 0 {
		parts.Notes = append(parts.Notes, s.Origin+" gives no bounds, since it has no text under a heading such as Input or Constraints")
	}
	for i, sample := range s.Samples {
		parts.Cases = append(parts.Cases, caseOfSample(s, i, sample))
	}
	for _, joined := range s.Joined {
		parts.Notes = append(parts.Notes, joinedNote(s, joined))
	}
	return parts
}

func caseOfSample(s *statement.Statement, index int, sample statement.Sample) problem.Case {
	c := problem.Case{
		Name:   fmt.Sprint("sample-", index+1),
		Kind:   problem.Written,
		Place:  fmt.Sprintf("%s:%d", s.Origin, sample.Line),
		Origin: s.Origin,
		Input:  blob.Of([]byte(sample.Input)),
	}
	if sample.LostSpaces {
		c.Caveat = c.Name + " was run without the spaces that end its lines on the page; if those are data, save the sample as a file"
	}
	if sample.KeptSpaces {
		c.Caveat = c.Name + " was run with the spaces that end its lines on the page; if its spaces should differ, save the sample as a file"
	}
	if sample.LostLine {
		c.Caveat = c.Name + " was run without the empty line that starts or ends its input on the page; if that line is data, save the sample as a file"
	}
	c.AnswerMayBeCut = sample.OutputIsGuess
	if sample.Output != "" {
		c.Answer = new(blob.Of([]byte(sample.Output)))
	}
	return c
}

// statedChecker is nil where the statement asks for nothing special.
func statedChecker(c statement.Comparison) *problem.Checker {
	if c.Tolerance == 0 && !c.AnyCase && !c.AnyCaseYesNo {
		return nil
	}
	rule := check.Rule{Layout: check.Tokens, IgnoreCase: c.AnyCase, AnyCaseYesNo: c.AnyCaseYesNo, Numeric: c.Tolerance > 0}
	rule.Absolute = c.Tolerance
	rule.Relative = c.Relative
	return &problem.Checker{Rule: rule}
}
