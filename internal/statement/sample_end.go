package statement

import (
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/text"
)

// In pasted text, nothing marks where a sample's output ends and its explanation, or the foot of the page, begins.
// An output that is cut in the wrong place accuses a correct solution, so in any doubt it is left out.

// pastedOutput returns the lines at the start of a text that are certain to be a sample's whole output, or "".
func (s *Statement) pastedOutput(input, pasted string, endsPage bool) string {
	if allData(pasted) && !endsPage && !s.showsWorking(pasted) {
		return pasted
	}
	output := ""
	for line := range strings.Lines(pasted) {
		switch {
		case output == "":
		case s.startsProse(line, input, endsPage):
			return s.wholeOutput(tidySample(output))
		case endsPage && s.mayBeMenu(line, input):
			return ""
		}
		if !isBlank(line) && !looksLikeData(line) {
			return ""
		}
		output += line
	}
	if !allData(output) || s.showsWorking(output) {
		return ""
	}
	return output
}

// showsWorking reports whether a plain answer is followed by a line such as "10 -> 9 -> 3", which nothing asks for.
func (s *Statement) showsWorking(lines string) bool {
	first, rest, _ := strings.Cut(lines, "\n")
	return working().MatchString(rest) && !working().MatchString(first) && !working().MatchString(joinSentences(s.Output))
}

// wholeOutput is "" for lines that may hold the start of the explanation after them.
func (s *Statement) wholeOutput(lines string) string {
	if !allData(lines) || s.showsWorking(lines) || unfinishedPhrase().MatchString(lines) {
		return ""
	}
	return lines
}

// mayBeMenu recognises a capitalised word that neither the statement nor the input has.
func (s *Statement) mayBeMenu(line, input string) bool {
	return capitalised().MatchString(line) && !sharesWord(wordsOf(line)[:1], joinSentences(s.Output), joinSentences(s.Story), input)
}

var (
	unfinishedPhrase = pattern(`(?m)\w[.,:] *$`)
	capitalised      = pattern(`^(?:[A-Z][a-z]+\b|[AI] [a-z]{2})`)
	defersToSamples  = pattern(`(?i)sample|example|예제`)
	quotedPhrase     = pattern(`"[^" ][^"]* [^"]*"`)
	working          = pattern(`[\w)] ?-+> ?[\w(]|\d [+*] \d`)
	hangulWord       = pattern(`\p{Hangul}+`)
	plainWord        = pattern(`[A-Za-z]+`)
)

// startsProse reports whether a line is the page's own words, which no program would print for this input.
func (s *Statement) startsProse(line, input string, endsPage bool) bool {
	described := joinSentences(s.Output)
	if !allData(input) || described == "" || defersToSamples().MatchString(described) {
		return false
	}
	if fillsTemplate(line, described) {
		return false
	}
	if hangulWord().MatchString(line) {
		return !strings.Contains(described, text.OneLine(line))
	}
	if !capitalised().MatchString(line) {
		return false
	}
	words := wordsOf(line)
	if slices.Contains(wordsOf(input), words[0]) || sharesWord(words, quotedPhrase().FindAllString(described, -1)...) {
		return false
	}
	const shortestSentence = 3
	if len(words) >= shortestSentence {
		return !strings.Contains(described, words[0]+" "+words[1])
	}
	// So short a line may be a menu's, or start a sentence that goes on with a formula. It may also be an answer.
	if sharesWord(words[:1], described) {
		return false
	}
	return leadsOn().MatchString(line) || endsPage && len(wordsOf(input)) == 0 && s.mayBeMenu(line, input)
}

// fillsTemplate reports whether a line that is no whole sentence has only the words of the output's description,
// as "Player A wins" has those of "print Player X wins".
func fillsTemplate(line, described string) bool {
	isNew := func(word string) bool { return len(word) > 1 && !strings.Contains(described, word) }
	words := slices.Concat(wordsOf(line), hangulWord().FindAllString(line, -1))
	return len(words) > 1 && !unfinishedPhrase().MatchString(line) && !slices.ContainsFunc(words, isNew)
}

var leadsOn = pattern(`^(?:For|The|We|If|In|There|When|Since|Here|After|Initially|Let|You|Note|By|At|On|This|From|Among)\b`)

func wordsOf(text string) []string { return plainWord().FindAllString(text, -1) }

// sharesWord reports whether any of the texts has one of the words, the shortest aside.
func sharesWord(words []string, texts ...string) bool {
	others := wordsOf(strings.Join(texts, " "))
	return slices.ContainsFunc(words, func(word string) bool { return len(word) > 1 && slices.Contains(others, word) })
}

func joinSentences(sentences []Sentence) string {
	var joined strings.Builder
	for _, sentence := range sentences {
		joined.WriteString(sentence.Text + " ")
	}
	return joined.String()
}

func allData(output string) bool {
	for line := range strings.Lines(output) {
		if !looksLikeData(line) {
			return false
		}
	}
	return true
}

// looksLikeData accepts numbers, rows of symbols and single words. It refuses whatever an explanation could be.
func looksLikeData(line string) bool {
	beyondASCII := strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII })
	if isBlank(line) || beyondASCII || strings.ContainsAny(line, "=$") {
		return false
	}
	return countWords(line) <= 1
}

// countWords leaves out numbers, symbols and single letters.
func countWords(line string) int {
	words := 0
	for field := range strings.FieldsSeq(line) {
		if len(field) > 1 && strings.ContainsFunc(field, unicode.IsLetter) {
			words++
		}
	}
	return words
}
