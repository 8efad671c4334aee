package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
)

const (
	// A number in a name is taken for an id if it has this many digits, as Baekjoon's ids have.
	fewestIDDigits = 4
	mostIDDigits   = 5
	// An id that is shorter than this, such as "a", is too easily met by chance.
	shortestClearID = 3
)

// idsIn finds the known ids in one name, and the numbers that look like ids but are none.
// For a folder's name, namesBelow are those on the way down to the source.
func (w *Workspace) idsIn(name string, namesBelow ...string) (found []Entry, unknown []string) {
	// A number that is a collection's id must also look like one, which is checked below.
	if entry, ok := w.Lookup(name); ok && (entry.From != FromCollection || !isNumber(name)) {
		return []Entry{entry}, nil
	}
	found = w.wordIDsIn(name)
	for _, number := range numbersIn(name) {
		partOfID := slices.ContainsFunc(found, func(e Entry) bool { return strings.Contains(e.ID, number) }) // as in cf1234a
		if partOfID || len(number) < fewestIDDigits || len(strings.TrimLeft(number, "0")) > mostIDDigits {
			continue
		}
		if entry, ok := w.Lookup(number); ok && len(entry.ID) >= fewestIDDigits {
			found = append(found, entry)
		} else if entry, ok := w.onlyLettered(number); ok && !namesOtherLetter(entry, append(namesBelow, name)) {
			found = append(found, entry)
		} else if len(number) <= mostIDDigits {
			unknown = append(unknown, number)
		}
	}
	clearIDs := filter(found, func(e Entry) bool { return len(e.ID) >= shortestClearID })
	if clearIDs != nil || unknown != nil {
		found = clearIDs
	}
	return slices.CompactFunc(found, func(a, b Entry) bool { return a.ID == b.ID }), unknown
}

// problemLetter stops short of the v in v2.
var problemLetter = text.Pattern(`^[A-Pa-p]$`)

// languageName would otherwise read as problem C.
var languageName = text.Pattern(`(?i)c(\+\+|#)`)

// runningTime matches one among the words of a name, as in sol_O_n, n_log_n or n2.
var runningTime = text.Pattern(`(?i)\b(o( (n|m|k|nm|nlogn|\d+|log\w*|sqrt\w*))+|n log( n)?|n [23])\b`)

// lettersIn lists the words of a name that may be a problem's letter.
func lettersIn(name string) []string {
	words := strings.Join(splitWords(languageName().ReplaceAllString(name, " ")), " ")
	if rest := runningTime().ReplaceAllString(words, ""); rest != "" { // N2 alone is a problem
		words = rest
	}
	return filter(strings.Fields(words), problemLetter().MatchString)
}

// namesOtherLetter reports whether a path has another problem's letter than a lettered id, as 1850/B.py has for 1850-A.
// Its names come innermost first. The letter that counts is its first capital one, or else its first.
func namesOtherLetter(lettered Entry, names []string) bool {
	var letters []string
	for _, name := range slices.Backward(names) {
		letters = append(letters, lettersIn(name)...)
	}
	capitals := filter(letters, func(letter string) bool { return letter == strings.ToUpper(letter) })
	letters = append(capitals, letters...)
	own := letteredID().FindStringSubmatch(lettered.ID)[1]
	return len(letters) > 0 && !strings.EqualFold(letters[0], own)
}

// wordIDsIn finds the ids in a name that are not numbers. "pair-sum" in a name is not also "sum".
func (w *Workspace) wordIDsIn(name string) []Entry {
	words := splitWords(name)
	found := filter(w.localEntries(), func(e Entry) bool { return !isNumber(e.ID) && hasPhrase(words, e.ID) })
	return filter(found, func(e Entry) bool {
		contains := func(other Entry) bool { return len(other.ID) > len(e.ID) && hasPhrase(splitWords(other.ID), e.ID) }
		return !slices.ContainsFunc(found, contains)
	})
}

// filter returns the items to keep in a new slice, which is nil if there are none.
func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// onlyEntry returns the only entry, nil for none, and an error for several. where is what named them.
func onlyEntry(file *source.File, where string, found []Entry) (*Entry, error) {
	switch len(found) {
	case 0:
		return nil, nil
	case 1:
		return &found[0], nil
	}
	err := fmt.Errorf("%s: %w: %s names both %s and %s", file.Path, ErrNoProblem, where, found[0].ID, found[1].ID)
	return nil, &Skip{hint.Add(err, fmt.Sprintf("add -p %s or -p %s", found[0].ID, found[1].ID))}
}

// foldersAbove lists the folders above a path, nearest first, without the root.
func foldersAbove(path string) []string {
	var dirs []string
	for dir := filepath.Dir(path); !isRoot(dir); dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

// byFolder finds an id in the name of a folder above a file.
func (w *Workspace) byFolder(file *source.File, d *doubts) (*Entry, error) {
	namesBelow := []string{disk.Stem(file.Abs)}
	for _, dir := range foldersAbove(file.Abs) {
		if d.lastName != "" {
			break
		}
		name := filepath.Base(dir)
		found, unknown := w.idsIn(name, namesBelow...)
		namesBelow = append(namesBelow, name)
		var undated []Entry
		for _, e := range found {
			if w.mayBeDate(e, dir) {
				d.suggest(e.ID)
			} else {
				undated = append(undated, e)
			}
		}
		if sure := w.sureByID(undated, name, file, d); sure != nil {
			return onlyEntry(file, "the folder "+name, sure)
		}
		// 14500/14503/main.cpp solves 14503, known or not.
		isNoDate := func(number string) bool { return !year().MatchString(number) && !monthDay().MatchString(number) }
		if slices.ContainsFunc(unknown, isNoDate) {
			break
		}
	}
	return nil, nil
}

// mayBeDate reports whether an id in a folder's name may be a year, or the whole name a month and day.
// It is neither if the folder is the problem's own, or also has its title.
func (w *Workspace) mayBeDate(e Entry, dir string) bool {
	name := filepath.Base(dir)
	if !year().MatchString(e.ID) && !monthDay().MatchString(name) {
		return false
	}
	if e.Dir == "" {
		return true
	}
	return e.Dir != dir && !hasPhrase(splitWords(name), w.formatOf(e.Dir).Title(e.Dir))
}

// byTitle finds the title of a built-in or workspace problem in the name of a file or of a folder above it.
func (w *Workspace) byTitle(file *source.File, d *doubts) (*Entry, error) {
	for _, name := range namesOnPath(file) {
		words := splitWords(name)
		inName := func(title string) bool { return hasPhrase(words, title) }
		found := filter(w.titledEntries(), func(e Entry) bool {
			return inName(e.Title) || slices.ContainsFunc(strings.Split(e.Alias, ","), inName)
		})
		if sure := w.sureByTitle(found, name, file, d); sure != nil {
			return onlyEntry(file, name, sure)
		}
		if name == d.lastName {
			break
		}
	}
	return nil, nil
}

func urlsIn(file *source.File) []string {
	const mostURLs = 100
	var urls []string
	for line := range strings.Lines(string(file.Text)) {
		if len(urls) < mostURLs && strings.Contains(line, "/") && strings.Contains(line, ".") { // the pattern is slow
			urls = append(urls, anyURL().FindAllString(line, mostURLs)...)
		}
	}
	return urls
}

// citedIDs lists the problems of known sites whose URLs are in a source.
func (w *Workspace) citedIDs(file *source.File) []string {
	var ids []string
	for _, url := range urlsIn(file) {
		if id := w.siteID(url, ""); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// byURL finds the URL of a known problem in a source.
func (w *Workspace) byURL(file *source.File, d *doubts) (*Entry, error) {
	var found []Entry
	citesUnknown := false
	for _, id := range w.citedIDs(file) {
		entry, isKnown := w.Lookup(id)
		if !isKnown {
			citesUnknown = true
		} else if !slices.Contains(found, entry) {
			found = append(found, entry)
		}
	}
	if d.titleRivalsURL || d.lastName != "" && citesUnknown { // the known one may only be where some code came from
		for _, entry := range found {
			d.suggest(entry.ID)
		}
		return nil, nil
	}
	return onlyEntry(file, "the source", found)
}
