package workspace

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/text"
)

var (
	digitRun = text.Pattern(`\d+`)
	fullDate = text.Pattern(`(^|\D)(19|20)\d\d(\s*[-._년]\s*(0?[1-9]|1[0-2])\s*[-._월]\s*([0-2]?\d|3[01])|[-.](0[1-9]|1[0-2]))($|\D)`)
	year     = text.Pattern(`^(199\d|20[0-3]\d)$`)
	monthDay = text.Pattern(`^(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$`)

	anyURL        = text.Pattern(`(?:https?://)?[\w.-]+\.[a-z]{2,}/[\w/.?=&-]+`)
	notInSlug     = text.Pattern(`[^a-z0-9_]+`)
	windowsDevice = text.Pattern(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// siteID is the id that a known site gives a problem, or "".
func (w *Workspace) siteID(url, title string) string { return w.originOf(url, title).id }

// origin tells apart problems that have the same id, as Kattis and Baekjoon both have a 2048.
type origin struct{ site, id string }

func (w *Workspace) originOf(url, title string) origin {
	names := w.Sites.Identify(url, title)
	return origin{site: names.Site, id: slug(names.ID)}
}

// newID makes an id for a problem from its URL, or else from its title.
func (w *Workspace) newID(url, title string) string {
	id := w.siteID(url, title)
	if id == "" {
		id = slug(title)
	}
	if len(id) < shortestClearID { // the title had next to no ASCII in it
		return fmt.Sprintf("p%.3x", sha256.Sum256([]byte(title)))
	}
	return id
}

// slug keeps only ASCII letters and digits, so that a name is never a path, an option or a command.
func slug(name string) string {
	const longest = 32
	s := notInSlug().ReplaceAllString(strings.ToLower(name), "-")
	s = strings.Trim(s, "-_")
	s = strings.Trim(s[:min(len(s), longest)], "-_")
	if s != "" && CheckID(s) != nil {
		return "p-" + s
	}
	return s
}

// CheckID refuses an id that would not work as a file name on every system.
func CheckID(id string) error {
	if isPortableName(id) {
		return nil
	}
	return hint.Add(fmt.Errorf("%q cannot be a problem's id", id), "use letters, digits and dashes, as in pair-sum")
}

func isPortableName(name string) bool {
	const longest = 120
	if name == "" || len(name) > longest || strings.ContainsAny(name[:1], ".- ") {
		return false
	}
	return !strings.ContainsAny(name, "/\\:*?\"<>|\n\t") && text.Safe(name) == name && !windowsDevice().MatchString(name)
}

func isNumber(s string) bool { return strings.Trim(s, "0123456789") == "" }

// numbersIn lists the runs of digits in a name, less those of a date.
func numbersIn(name string) []string {
	if !strings.ContainsAny(name, "0123456789") {
		return nil
	}
	return digitRun().FindAllString(fullDate().ReplaceAllString(text.Canonical(name), " "), -1)
}

type runeKind int

const (
	separator runeKind = iota
	digit
	hangul
	letter
)

func kindOfRune(r rune) runeKind {
	switch {
	case unicode.IsDigit(r):
		return digit
	case unicode.Is(unicode.Hangul, r):
		return hangul
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return letter
	}
	return separator
}

// splitWords splits a name at separators, at camelCase, and where the kind of character changes.
func splitWords(name string) []string {
	var words []string
	previous := ' '
	for _, r := range name {
		if unicode.Is(unicode.Cf, r) { // invisible
			continue
		}
		kind := kindOfRune(r)
		switch {
		case kind == separator:
		case kind != kindOfRune(previous) || unicode.IsUpper(r) && unicode.IsLower(previous):
			words = append(words, string(r))
		default:
			words[len(words)-1] += string(r)
		}
		previous = r
	}
	return words
}

// hasPhrase reports whether some consecutive words are the phrase, whatever the case and spacing.
func hasPhrase(words []string, phrase string) bool {
	phrase = text.Fold(phrase)
	if phrase == "" {
		return false
	}
	for start := range words {
		rest := phrase
		for _, word := range words[start:] {
			var matches bool
			rest, matches = strings.CutPrefix(rest, text.Fold(word))
			if !matches {
				break
			}
			if rest == "" {
				return true
			}
		}
	}
	return false
}
