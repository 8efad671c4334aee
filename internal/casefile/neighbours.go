package casefile

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// A case may be only loosely named after a source: it is in test/, has another letter case, or is called sampleB.in.

const caseWords = `sample|example|test|case|input|inp|in`

var (
	wordForCase      = text.Pattern(`^(?:` + caseWords + `|0*\d{1,2})s?$`)
	leadingCaseWords = text.Pattern(`(?i)^(?:(?:` + caseWords + `)s?[-_. ]?)+`)
	// labelled matches a stem with a problem's letter or number before its title, as in B_Cards.
	labelled = text.Pattern(`^([A-Z]\d?|\d{3,})[-_. ]+\pL{2}`)
)

// withoutNeighbours deals with the cases that are loosely named after another source. They are left out
// if this source has cases of its own, and the other is no second try of it. The rest get a caveat.
func (d *folder) withoutNeighbours(shared []problem.Case, stem string, hasOwn bool) (kept []problem.Case, leftOut []string) {
	label := labelOf(stem)
	stem = strings.ToLower(stem)
	owners := make([]string, len(shared))
	for i, c := range shared {
		owners[i] = d.likelyOwner(c)
	}
	isOwn := func(owner string) bool { return owner == stem || owner == label }
	hasOwn = hasOwn || slices.ContainsFunc(owners, isOwn)
	for i, c := range shared {
		owner := owners[i]
		isNeighbours := owner != "" && !isOwn(owner) && !wordForCase().MatchString(owner)
		maySolveTheSame := isSecondTry(owner, stem) || isSecondTry(stem, owner)
		if isNeighbours && hasOwn && !maySolveTheSame {
			leftOut = append(leftOut, filepath.Base(c.InputFile))
			continue
		}
		if isNeighbours {
			c.Caveat = filepath.Base(c.InputFile) + " is named like another source in this folder; it does not count if it is that one's case"
		}
		kept = append(kept, c)
	}
	return kept, leftOut
}

// likelyOwner is the stem or the label, in lower case, that a case is named after, or "".
func (d *folder) likelyOwner(c problem.Case) string {
	name := filepath.Base(c.InputFile)
	if owner := stemAtStart(strings.ToLower(name), d.looseStems); owner != "" {
		return owner
	}
	owner := stemAtStart(strings.ToLower(afterCaseWords(name)), d.looseStems)
	if wordForCase().MatchString(owner) { // in1.txt is not for 1.cpp
		return ""
	}
	return owner
}

// afterCaseWords is B.in for sampleB.in, but "" for inc.in: after so short a word, another has to be set apart.
func afterCaseWords(name string) string {
	words := leadingCaseWords().FindString(name)
	if words == "" || words == name {
		return ""
	}
	last := rune(words[len(words)-1])
	next := rune(name[len(words)])
	startsWord := !unicode.IsLetter(last) || unicode.IsDigit(next) || unicode.IsLower(last) && unicode.IsUpper(next)
	if !startsWord && len(words) <= len("inp") {
		return ""
	}
	return name[len(words):]
}

// labelOf is b for B_Cards, and the whole stem in lower case for one with no label.
func labelOf(stem string) string {
	if match := labelled().FindStringSubmatch(stem); match != nil {
		stem = match[1]
	}
	return strings.ToLower(stem)
}

// isSecondTry is true of a2 and a_fast for a, but not of p10 for p1.
func isSecondTry(stem, first string) bool {
	rest, extends := strings.CutPrefix(stem, first)
	if !extends || rest == "" || first == "" {
		return false
	}
	return !text.IsDigit(first[len(first)-1]) || !text.IsDigit(rest[0])
}
