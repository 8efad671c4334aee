package statement

import (
	"strings"
	"unicode"

	"github.com/judge/judge/internal/text"
)

// part is what a section holds.
type part int

const (
	topPart part = iota // whatever comes before the first heading
	storyPart
	inputPart
	constraintsPart
	outputPart
	interactionPart
	examplesPart
	sampleInputPart
	sampleOutputPart
	samplePairPart // an input and its output, side by side in a table
	notePart
	otherPart // scoring, credits, the foot of the page
)

type heading struct {
	part     part
	number   string // of a sample
	japanese bool
	bare     bool // a sample under plain "Input" or "Output"
	button   bool // "Copy" stands beside it
}

// partNamed knows the headings in lower case, without numbers and punctuation.
func partNamed(name string) (part, bool) {
	switch name {
	case "problem statement", "statement", "description", "problem description", "problem", "legend", "문제", "문제 설명", "問題文":
		return storyPart, true
	case "input", "inputs", "input format", "input specification", "input description", "the input", "input data",
		"input and output", "입력", "입력 형식", "入力":
		return inputPart, true
	case "constraints", "constraint", "limits", "input constraints", "제한", "제한 사항", "제한사항", "제약 조건", "制約":
		return constraintsPart, true
	case "output", "outputs", "output format", "output specification", "output description", "the output", "output data",
		"출력", "출력 형식", "出力":
		return outputPart, true
	case "interaction", "interaction protocol", "interactive protocol", "sample interaction", "read sample interaction write",
		"인터랙션", "상호작용":
		return interactionPart, true
	case "example", "examples", "sample", "samples", "sample tests", "예제":
		return examplesPart, true
	case "sample input", "example input", "input example", "예제 입력", "입력 예시", "入力例":
		return sampleInputPart, true
	case "sample output", "example output", "output example", "output for sample input", "output for the sample input",
		"예제 출력", "출력 예시", "出力例":
		return sampleOutputPart, true
	case "sample input sample output":
		return samplePairPart, true
	case "note", "notes", "hint", "hints", "explanation", "explanations", "sample explanation", "notice", "힌트", "노트", "注記", "注意":
		return notePart, true
	case "scoring", "subtasks", "subtask", "partial score", "partial scores", "source", "서브태스크", "출처", "알고리즘 분류", "채점 및 기타 정보",
		"성능 요약", "분류", "제출 일자", "部分点":
		return otherPart, true
	}
	return topPart, false
}

var (
	headingNumber = pattern(`#?\d+`)
	// streamNote is what USACO puts after "INPUT FORMAT".
	streamNote = pattern(` \([^()]*(?:file|stdin|stdout)[^()]*\)`)
	copyButton = pattern(`(?:\s*(?:copy|복사))+$`)
)

// headingOf recognises a heading by its words, since pasted text has nothing else to show one.
func headingOf(line string) (heading, bool) {
	const shortestHeading, longestHeading = 4, 80
	if len(line) < shortestHeading || len(line) > longestHeading || !strings.ContainsFunc(line, unicode.IsLetter) {
		return heading{}, false
	}
	line = streamNote().ReplaceAllString(strings.ToLower(text.OneLine(line)), "")
	name := copyButton().ReplaceAllString(line, "")
	h := heading{number: strings.TrimPrefix(headingNumber().FindString(name), "#"), button: name != line}
	name = text.OneLine(headingNumber().ReplaceAllString(strings.TrimSuffix(name, ":"), " "))
	found, ok := partNamed(name)
	h.part = found
	h.japanese = strings.ContainsAny(name, "問力制注点")
	if h.number != "" && (found == storyPart || found == constraintsPart) {
		return heading{}, false
	}
	return h, ok
}

func (p part) isSample() bool {
	return p == sampleInputPart || p == sampleOutputPart || p == samplePairPart
}
