package statement

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
)

// MaxSize is the size of the largest statement. A page that a browser saved with its drawn formulas fits.
const MaxSize = 4 * limit.MB

// maxText bounds what is left without markup and marked samples, which is read far more slowly.
const maxText = 256 * limit.KB

// block is a piece of a page. The reader of each markup turns its text into blocks, and later steps know no markup.
type block struct {
	kind blockKind
	line int
	text string // Outside verbatim blocks, it may hold LaTeX. Line breaks are those of the source.
}

type blockKind int

const (
	paragraph  blockKind = iota
	headline             // marked as a heading or a title
	quoted               // a paragraph of a block quotation
	verbatim             // preformatted, so that its start and end are certain
	pastedLine           // one line of plain text, which may be any of the above
)

// Parse finds the parts of a statement. The origin names the text in messages.
func Parse(origin string, raw []byte) (*Statement, error) {
	if limit.Bytes(len(raw)) > MaxSize {
		return nil, tooLarge(origin)
	}
	if bytes.HasPrefix(raw, []byte("%PDF-")) {
		err := fmt.Errorf("%s is a PDF, which cannot be read as a statement", origin)
		return nil, hint.Add(err, "copy its text, and paste that with --statement -")
	}
	page := strings.ReplaceAll(decodePage(raw), "\r", "\n")
	blocks := readBlocks(page)
	if textSize(blocks) > maxText {
		return nil, tooMuchText(origin)
	}
	sections := splitSections(blocks)

	s := &Statement{Origin: origin}
	s.Limits = findLimits(sections)
	s.LanguageLimits = findLanguageLimits(sections)
	title := findTitle(sections)
	s.Title = bareTitle(title.Text)
	mendPasted(sections)
	s.readProse(sections)
	s.readSamples(sections)
	s.keepCaseOfData()
	if len(s.Samples)+len(s.Joined)+len(s.Input)+len(s.Layout)+len(s.Output) == 0 && !s.Comparison.Interactive {
		return nil, nothingFound(origin, page)
	}
	s.Comparison.readSpecialJudge(title)
	s.FlatPowers = s.lostItsPowers(sections)
	return s, nil
}

func textSize(blocks []block) limit.Bytes {
	var size limit.Bytes
	for _, b := range blocks {
		size++ // Empty blocks take time too.
		if b.kind != verbatim {
			size += limit.Bytes(len(b.text))
		}
	}
	return size
}

const smallerAdvice = "copy the text of one problem's page, and paste it with --statement -"

func tooLarge(origin string) error {
	return hint.Add(fmt.Errorf("%s is over %s, which is too large for a statement", origin, MaxSize), smallerAdvice)
}

func tooMuchText(origin string) error {
	return hint.Add(fmt.Errorf("%s has over %s of text, which is too much for a statement", origin, maxText), smallerAdvice)
}

func nothingFound(origin, page string) error {
	const advice = "copy the problem's whole page, with its headings and samples, and paste it with --statement -"
	if strings.TrimSpace(page) == "" {
		return hint.Add(fmt.Errorf("%s is empty, so it holds no statement", origin), advice)
	}
	const sought = "Input, Output, Constraints, Sample Input, Example, 입력 or 예제 입력"
	err := fmt.Errorf("found no statement in %s: it has no text under a heading such as %s", origin, sought)
	return hint.Add(err, advice+"; only English and Korean are read")
}

// pattern compiles a regular expression when it is first used, since most runs read no statement.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// anyOf is a pattern that matches wherever one of the expressions does.
func anyOf(expressions ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(expressions, "|")) })
}

// replacer is to strings.NewReplacer what pattern is to regexp.MustCompile.
func replacer(oldNew ...string) func() *strings.Replacer {
	return sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(oldNew...) })
}

func isBlank(s string) bool {
	return strings.TrimSpace(s) == ""
}
