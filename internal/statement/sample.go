package statement

import (
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/text"
)

const uncertainEnd = "This sample's output was left out, because it is not certain where it ends."

// readSamples pairs each input with the output of the same number, or else with the next one. The prose has been read.
func (s *Statement) readSamples(sections []section) {
	waiting := map[string]int{} // samples that have no output yet, by their number on the page
	gap := usualGap(sections)
	for i, sec := range sections {
		lostFirstLine := sec.isPasted() && sec.gap() > gap
		switch sec.part {
		case samplePairPart:
			s.readPair(sec)
		case sampleInputPart:
			delete(waiting, sec.number)
			input, ok := sampleText(sec)
			sample := sampleWithInput(sec.line, input)
			if !ok || sec.isPasted() && (sample.Input == "" || !outputFollows(sections[i+1:])) {
				s.doubt(sec.line, "This sample was left out, because it is not certain where its input starts and ends.")
				continue
			}
			waiting[sec.number] = len(s.Samples)
			sample.LostLine = sample.Input != "" && (endsWithEmptyLine(sec) || lostFirstLine)
			s.Samples = append(s.Samples, sample)
		case sampleOutputPart:
			at, ok := waiting[sec.number]
			if !ok {
				continue
			}
			delete(waiting, sec.number)
			s.Samples[at].OutputIsGuess = lostFirstLine
			s.readOutput(&s.Samples[at], sec, sections[i+1:])
		}
	}
}

func outputFollows(next []section) bool {
	return len(next) > 0 && next[0].part == sampleOutputPart
}

func (s *Statement) readOutput(sample *Sample, sec section, next []section) {
	output, ok := sampleText(sec)
	output = tidySample(output)
	// Codeforces puts no explanation between its samples. Other sites do, with no mark before it.
	endIsMarked := !sec.isPasted() || sec.bare && sec.button && sec.number == "" && len(next) > 0
	if !endIsMarked && output != "" {
		sample.OutputIsGuess = sample.OutputIsGuess || strings.Count(output, "\n") > 1
		output = s.pastedOutput(sample.Input, output, len(next) == 0)
		ok = output != ""
	}
	if !ok {
		s.doubt(sec.line, uncertainEnd)
	}
	sample.Output = output
}

// readPair reads a table of Kattis, which has an input on the left and its output on the right.
func (s *Statement) readPair(sec section) {
	var halves []string
	for _, b := range sec.blocks {
		if b.kind == verbatim {
			halves = append(halves, b.text)
		}
	}
	if sec.isPasted() {
		halves = splitPastedPair(sec)
	}
	if both := tidySample(pastedData(sec.blocks)); sec.isPasted() && halves == nil && strings.Count(both, "\n") > 1 {
		s.Joined = append(s.Joined, Joined{Line: sec.line, Text: both})
		return
	}
	if len(halves) < 2 {
		s.doubt(sec.line, "This sample was left out, because nothing shows where its input ends and its output starts.")
		return
	}
	sample := sampleWithInput(sec.line, halves[0])
	sample.Output = tidySample(halves[1])
	if sec.isPasted() && !allData(sample.Output) {
		sample.Output = ""
		s.doubt(sec.line, uncertainEnd)
	}
	s.Samples = append(s.Samples, sample)
}

// splitPastedPair splits at the tab that some browsers put between cells. With no tab, only two lines leave no doubt.
func splitPastedPair(sec section) []string {
	both := pastedData(sec.blocks)
	halves := strings.Split(both, "\n\t\n")
	if len(halves) != 2 {
		halves = strings.Split(strings.TrimRight(both, " \n"), "\n")
	}
	if len(halves) != 2 {
		return nil
	}
	return []string{halves[0], strings.TrimLeft(halves[1], "\n")}
}

func (s *Statement) doubt(line int, why string) {
	s.Doubts = append(s.Doubts, Sentence{Line: line, Text: why})
}

func (s section) isPasted() bool {
	return len(s.blocks) > 0 && s.blocks[0].kind == pastedLine
}

// sampleText returns the data under a sample's heading, if the page marks any.
func sampleText(sec section) (string, bool) {
	if sec.isPasted() {
		return pastedData(sec.blocks), true
	}
	blocks := afterButtons(sec.blocks)
	if len(blocks) == 0 || blocks[0].kind != verbatim {
		return "", false
	}
	return blocks[0].text, true
}

func endsWithEmptyLine(sec section) bool {
	blocks := afterButtons(sec.blocks)
	return !sec.isPasted() && strings.HasSuffix(blocks[0].text, "\n\n")
}

// usualGap is how many empty lines and buttons a browser has put above each pasted sample. Any more may be data.
func usualGap(sections []section) int {
	gap := math.MaxInt
	for _, sec := range sections {
		if sec.part == sampleInputPart || sec.part == sampleOutputPart {
			gap = min(gap, sec.gap())
		}
	}
	return gap
}

func (s section) gap() int { return len(s.blocks) - len(afterButtons(s.blocks)) }

func pastedData(blocks []block) string {
	var lines []string
	for _, b := range afterButtons(blocks) {
		lines = append(lines, b.text)
	}
	return strings.Join(lines, "\n")
}

func afterButtons(blocks []block) []block {
	for len(blocks) > 0 && (isCopyButton(blocks[0]) || blocks[0].kind != verbatim && blocks[0].text == "") {
		blocks = blocks[1:]
	}
	return blocks
}

func isCopyButton(b block) bool {
	return b.kind != verbatim && slices.Contains([]string{"Copy", "복사"}, strings.TrimSpace(b.text))
}

var (
	textInSpaces   = text.Pattern(`(?m)^ +\pL.* $`)
	unindentedLine = text.Pattern(`(?m)^\S`)
	blankLastLines = text.Pattern(`(?:\n[ \t]*)*\z`)
)

// sampleWithInput drops the spaces at the ends of lines, which pages add by accident.
// It keeps them if a line of text has spaces at both ends, and that is not how the page lays out every line.
func sampleWithInput(line int, data string) Sample {
	data = plainSample(data)
	lines := blankLastLines().ReplaceAllString(data, "")
	isAllIndented := strings.Contains(lines, "\n") && !unindentedLine().MatchString(lines)
	if textInSpaces().MatchString(lines) && !isAllIndented {
		return Sample{Line: line, Input: lines + "\n", KeptSpaces: true}
	}
	return Sample{Line: line, Input: tidySample(data), LostSpaces: text.HasPaddedText(data)}
}

func plainSample(data string) string {
	data = strings.ReplaceAll(data, "\u00a0", " ")
	return strings.ReplaceAll(data, mathMark, "")
}

func tidySample(data string) string {
	data = plainSample(data)
	if isBlank(data) {
		return ""
	}
	return string(text.Tidy([]byte(data)))
}
