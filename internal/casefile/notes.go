package casefile

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// UnpairedNotes words a note on the inputs that have no output, if there are any.
func UnpairedNotes(cases []problem.Case) []string {
	var places []string
	for _, c := range cases {
		if c.Answer == nil && c.Draw == nil {
			places = append(places, c.Place)
		}
	}
	return noteOn("no output file goes with %s", places)
}

// unreadNotes words a note on the wanted files that are named like a part of a case, and belong to none.
func (l listing) unreadNotes(cases []problem.Case, wanted func(name string) bool) []string {
	withoutExt := func(file string) string { return strings.TrimSuffix(file, filepath.Ext(file)) }
	isUsed := map[string]bool{}
	for _, c := range cases {
		isUsed[withoutExt(c.InputFile)] = true
		isUsed[withoutExt(c.AnswerFile)] = true
	}
	var unread []string
	for _, name := range l.names {
		isUnread := wanted(name) && !isUsed[withoutExt(filepath.Join(l.origin, name))]
		if isUnread && looksLikeCase(name) && !l.isPackageExtra(name) && !l.isScratch(name) {
			unread = append(unread, name)
		}
	}
	return noteOn("no case was made of %s; name a pair as NAME.in and NAME.out", unread)
}

// isScratch is true of an input.txt or an output.txt that has no partner.
func (l listing) isScratch(name string) bool {
	partner, isPlain := map[string]string{"input.txt": "output.txt", "output.txt": "input.txt"}[path.Base(name)]
	return isPlain && !slices.Contains(l.names, path.Join(path.Dir(name), partner))
}

func looksLikeCase(name string) bool {
	base := strings.ToLower(path.Base(name))
	isCaseWord := func(word string) bool { return isInputWord(word) || isAnswerWord(word) || word == "i" || word == "o" }
	ext := strings.TrimPrefix(path.Ext(strings.TrimSuffix(base, ".gz")), ".")
	isData := ext == "txt" || ext == "dat" || isCaseNumber(ext) || isCaseWord(ext) && (ext != "o" || isCaseNumber(base[:1]))
	isHidden := strings.HasPrefix(name, ".") || strings.Contains(name, "/.")
	return isData && !isHidden && !byHand().MatchString(base) && slices.ContainsFunc(letters().FindAllString(base, -1), isCaseWord)
}

// byHand matches the outputs that runs by hand leave, such as a.out and 1.my.out.
var byHand = text.Pattern(`(?:^|\.)\D+\.out$`)

// noteOn puts the first few places into a note. With none, there is no note.
func noteOn(format string, places []string) []string {
	if places == nil {
		return nil
	}
	return []string{fmt.Sprintf(format, firstFew(places))}
}

func firstFew(places []string) string {
	const shown = 5
	if len(places) > shown {
		places = append(places[:shown], fmt.Sprintf("and %d more", len(places)-shown))
	}
	return strings.Join(places, ", ")
}
