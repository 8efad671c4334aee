package statement

import (
	"cmp"
	"strings"

	"github.com/judge/judge/internal/text"
)

// tabName matches what sites put between a title and the limits.
var tabName = pattern(`(?i)^(?:editorial|/|(?:task|submit|results|analysis|statistics|tests|queue|hacking| )+|` +
	`한국어|영어|(?:bronze|silver|gold) [iv]+)$`)

// findTitle takes the last heading above the limits, or else the line above them, or else the page's first heading.
func findTitle(sections []section) Sentence {
	const longestTitle = 200
	var firstHeadline, lastHeadline, lastLine Sentence
	for _, sec := range sections {
		if sec.part == inputPart || sec.part == constraintsPart {
			break
		}
		for _, b := range sec.blocks {
			if isLimit(b) {
				return cmp.Or(lastHeadline, lastLine)
			}
			if len(b.text) > longestTitle || isBlank(b.text) || tabName().MatchString(text.OneLine(b.text)) {
				continue
			}
			lastLine = Sentence{Line: b.line, Text: b.text}
			if b.kind == headline {
				lastHeadline = lastLine
			}
			if b.kind == headline && sec.part == topPart {
				firstHeadline = cmp.Or(firstHeadline, lastLine)
			}
		}
	}
	return firstHeadline
}

var (
	titleMarks = replacer(mathMark, "", codeMark, "", plainDollar, "$")
	// numberedTitle matches "[Gold V] Title - 1234", "A. Title", "A - Title" and "1234 - Title".
	numberedTitle = pattern(`^\[[^\]]*\] (.*) - \d+$|^(?:[A-Z]\d?|Ex|\d{4,5}번?)(?:\.| -) (.*?)(?: ?(?:Editorial|解説))?(?: ?/)?$`)
	badges        = pattern(` (?:성공|실패|출처|다국어|스페셜 저지|서브태스크|인터랙티브| )+$`)
)

// bareTitle drops the number and the badges that a site adds to a title.
func bareTitle(line string) string {
	title := badges().ReplaceAllString(text.OneLine(titleMarks().Replace(line)), "")
	if found := numberedTitle().FindStringSubmatch(title); found != nil {
		return strings.TrimSpace(found[1] + found[2])
	}
	return title
}
