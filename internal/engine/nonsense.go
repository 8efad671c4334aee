package engine

import (
	"bytes"
	"strings"

	"github.com/judge/judge/internal/text"
)

// This file makes wrong outputs out of right ones, to see whether a checker or an interactor refuses them.

var anyToken = text.Pattern(`\S+`)

const absurdNumber = "-987654321"

// nonsenseFor makes outputs that are all but sure to be wrong: some in the answer's layout, and some in another.
func nonsenseFor(input, answer []byte) (wellFormed, malformed [][]byte) {
	shifted := bytes.Map(nextDigit, answer)
	negative := anyToken().ReplaceAllLiteral(answer, []byte(absurdNumber))
	return [][]byte{shifted, negative}, [][]byte{nil, []byte("?\n"), input}
}

func nextDigit(r rune) rune {
	if r < '0' || r > '9' {
		return r
	}
	return '0' + (r-'0'+1)%10
}

var anyNumber = text.Pattern(`-?\d+`)

var opposites = strings.NewReplacer("YES", "NO", "NO", "YES", "Yes", "No", "No", "Yes", "yes", "no", "no", "yes")

var lastWord = text.Pattern(`\S+\s*$`)

// otherValues changes the numbers in each line, or its last word if it has none: slightly, and beyond reason.
func otherValues(said []byte) (near, absurd []byte) {
	for line := range bytes.Lines(said) {
		if anyNumber().Match(line) {
			near = append(near, bytes.Map(nextDigit, line)...)
			absurd = append(absurd, anyNumber().ReplaceAllLiteral(line, []byte(absurdNumber))...)
		} else {
			near = append(near, opposites.Replace(string(line))...)
			absurd = append(absurd, lastWord().ReplaceAllLiteral(line, []byte(absurdNumber+"\n"))...)
		}
	}
	return near, absurd
}
