package engine

import (
	"bytes"
	"strings"

	"github.com/judge/judge/internal/text"
)

// This file makes wrong outputs out of right ones, to see whether a checker or an interactor refuses them.

var anyToken = text.Pattern(`\S+`)

const absurdNumber = "-987654321"

// nearMissOf changes each digit, and each yes or no. An answer with neither stays as it is.
func nearMissOf(answer []byte) []byte {
	return bytes.Map(nextDigit, []byte(opposites.Replace(string(answer))))
}

// absurdFor keeps only the layout of an answer.
func absurdFor(answer []byte) []byte {
	return anyToken().ReplaceAllLiteral(answer, []byte(absurdNumber))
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
