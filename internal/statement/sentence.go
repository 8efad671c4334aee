package statement

import (
	"strings"

	"github.com/judge/judge/internal/text"
)

// splitSentences cuts a paragraph that starts on the given line.
func splitSentences(line int, paragraph string) []Sentence {
	var sentences []Sentence
	for paragraph != "" {
		piece := paragraph[:sentenceEnd(paragraph)]
		paragraph = paragraph[len(piece):]
		indent := len(piece) - len(strings.TrimLeft(piece, " \t\n"))
		if !isBlank(piece) {
			sentences = append(sentences, Sentence{Line: line + strings.Count(piece[:indent], "\n"), Text: text.OneLine(piece)})
		}
		line += strings.Count(piece, "\n")
	}
	return sentences
}

var (
	// nextSentence does not match a bracket, since in "... 주어진다. (1 <= N <= 9)" the bounds belong to what came before.
	nextSentence = pattern(`^\s+(?:[\p{Lu}\p{Hangul}\d"'|]|[a-z][_ \p{Hangul}])`)
	abbreviation = pattern(`(?:\.\.|\b(?:i\. ?e|e\. ?g|Mr|Mrs|Ms|Dr|vs|resp|No)|^| )$`)
	afterBounds  = pattern(`^\s+[\p{Lu}\p{Hangul}]`)
)

// sentenceEnd returns the length of the first sentence.
func sentenceEnd(s string) int {
	depth := 0
	trailing := false // inside brackets that follow a full stop
	for i := range len(s) {
		switch s[i] {
		case '(':
			if depth == 0 {
				before := strings.TrimRight(s[:i], " \n")
				trailing = strings.HasSuffix(before, ".") && isStop(before, len(before)-1)
			}
			depth++
		case ')':
			depth = max(0, depth-1)
			if depth == 0 && trailing && afterBounds().MatchString(after(s, i)) {
				return i + 1
			}
		case '.', '?', '!':
			inBounds := trailing && depth > 0
			if !inBounds && nextSentence().MatchString(after(s, i)) && isStop(s, i) {
				return i + 1
			}
		}
	}
	return len(s)
}

// isStop reports whether the mark at i follows a whole word. Like after, it looks at a few bytes only, which keeps the time linear.
func isStop(s string, i int) bool {
	const longestAbbreviation = 8
	return !abbreviation().MatchString(s[max(0, i-longestAbbreviation):i])
}

func after(s string, i int) string {
	const deepestIndent = 48
	return s[i+1 : min(len(s), i+1+deepestIndent)]
}
