package statement

import (
	"slices"
	"strings"

	"github.com/judge/judge/internal/text"
)

// readProse fills in the sentences, the layout and the comparison.
func (s *Statement) readProse(sections []section) {
	var notes []Sentence
	seen := map[string]bool{}
	start := storyStart(sections)
	for i, sec := range sections {
		described := len(s.Input)+len(s.Output) > 0
		switch {
		case i < start:
		case i == start:
			s.Story = sentencesOf(afterHeader(sec.blocks))
		case sec.part == inputPart || sec.part == constraintsPart:
			prose, layout := splitLayout(sec)
			sentences := sentencesOf(prose)
			if isNew(seen, sec.part, slices.Concat(sentences, layout)) {
				s.Input = append(s.Input, sentences...)
				s.Layout = append(s.Layout, layout...)
			}
		case sec.part == outputPart:
			sentences := sentencesOf(sec.blocks)
			if isNew(seen, sec.part, sentences) {
				s.Output = append(s.Output, sentences...)
			}
		case !described && (sec.part == storyPart || sec.part == notePart || sec.part == examplesPart):
			s.Story = append(s.Story, sentencesOf(sec.blocks)...)
		case sec.part != sampleInputPart && sec.part != storyPart:
			notes = append(notes, sentencesOf(slices.DeleteFunc(slices.Clone(sec.blocks), isVerbatim))...)
		}
	}
	s.Comparison = s.findComparison(notes)
	if slices.ContainsFunc(sections, func(sec section) bool { return sec.part == interactionPart }) {
		s.Comparison.Interactive = true
	}
}

// storyStart finds the first section that is no menu: the one with the limits, or else the story's heading.
func storyStart(sections []section) int {
	start := 0
	for i, sec := range sections {
		if sec.part == inputPart || sec.part == constraintsPart || sec.part == outputPart || sec.part.isSample() {
			break
		}
		if slices.ContainsFunc(sec.blocks, isLimit) {
			return i
		}
		if sec.part == storyPart {
			start = i
		}
	}
	return start
}

func isVerbatim(b block) bool { return b.kind == verbatim }

// isNew notes a section, and reports whether it is the first with its text. Some archives hold each section twice.
func isNew(seen map[string]bool, p part, sentences []Sentence) bool {
	var key strings.Builder
	key.WriteByte(byte(p))
	for _, s := range sentences {
		key.WriteString(s.Text)
	}
	if seen[key.String()] {
		return false
	}
	seen[key.String()] = true
	return true
}

func sentencesOf(blocks []block) []Sentence {
	var sentences []Sentence
	for _, b := range blocks {
		if b.kind == verbatim {
			sentences = append(sentences, linesOf(b)...)
			continue
		}
		sentences = append(sentences, splitSentences(b.line, plainText(b.text))...)
	}
	return sentences
}

func linesOf(b block) []Sentence {
	var lines []Sentence
	for i, line := range strings.Split(plainText(b.text), "\n") {
		if !isBlank(line) {
			lines = append(lines, Sentence{Line: b.line + i, Text: text.OneLine(line)})
		}
	}
	return lines
}
