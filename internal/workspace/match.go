package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
)

// ErrNoProblem marks a file for which no problem was found.
var ErrNoProblem = errors.New("cannot tell which problem this solves")

var (
	digitRun = regexp.MustCompile(`\d+`)
	fullDate = regexp.MustCompile(`(^|\D)(19|20)\d\d(\s*[-._년]\s*(0?[1-9]|1[0-2])\s*[-._월]\s*([0-2]?\d|3[01])|[-.](0[1-9]|1[0-2]))($|\D)`)
	// A year anywhere in a folder's name, or month and day as the whole of it.
	yearLike = regexp.MustCompile(`^(199\d|20[0-3]\d)$`)
	dayLike  = regexp.MustCompile(`^(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$`)
)

// words splits a name at separators, and where the kind of character changes.
func words(name string) (all []string) {
	kind := func(r rune) int {
		return slices.Index([]bool{unicode.IsDigit(r), unicode.Is(unicode.Hangul, r), unicode.IsLetter(r) || unicode.IsMark(r)}, true)
	}
	previous := ' '
	for _, r := range name {
		switch {
		case unicode.Is(unicode.Cf, r):
			continue
		case kind(r) < 0:
		case kind(r) != kind(previous) || unicode.IsUpper(r) && unicode.IsLower(previous):
			all = append(all, string(r))
		default:
			all[len(all)-1] += string(r)
		}
		previous = r
	}
	return all
}

// spells reports whether some consecutive words of a name are the phrase, whatever the case and spacing.
func spells(name []string, phrase string) bool {
	phrase = text.Fold(phrase)
	for i := range name {
		rest, ok := phrase, phrase != ""
		for j := i; ok && j < len(name); j++ {
			if rest, ok = strings.CutPrefix(rest, text.Fold(name[j])); ok && rest == "" {
				return true
			}
		}
	}
	return false
}

// idsIn finds the known ids in one name, and the 4- or 5-digit numbers that are none.
func (w *Workspace) idsIn(name string) (found []Entry, unknown []string) {
	if e, ok := w.Lookup(name); ok && (e.From != FromCollection || strings.Trim(name, "0123456789") != "") {
		return []Entry{e}, nil
	}
	split := words(name)
	for _, e := range w.near() {
		if strings.Trim(e.ID, "0123456789") != "" && spells(split, e.ID) {
			found = append(found, e)
		}
	}
	// "pair-sum" in a name is not also "sum", and "cf1234a" holds no number.
	found = slices.DeleteFunc(slices.Clone(found), func(e Entry) bool {
		return slices.ContainsFunc(found, func(other Entry) bool { return len(other.ID) > len(e.ID) && spells(words(other.ID), e.ID) })
	})
	for _, number := range digitRun.FindAllString(fullDate.ReplaceAllString(text.Canonical(name), " "), -1) {
		if len(number) < 4 || len(strings.TrimLeft(number, "0")) > 5 || slices.ContainsFunc(found, func(e Entry) bool { return strings.Contains(e.ID, number) }) {
			continue
		}
		if e, ok := w.Lookup(number); ok && len(e.ID) >= 4 {
			found = append(found, e)
		} else if len(number) <= 5 {
			unknown = append(unknown, number)
		}
	}
	// An id as short as "a" is too easily met to compete with a longer one.
	if long := slices.DeleteFunc(slices.Clone(found), func(e Entry) bool { return len(e.ID) < 3 }); len(long) > 0 || unknown != nil {
		found = long
	}
	return slices.CompactFunc(found, func(a, b Entry) bool { return a.ID == b.ID }), unknown
}

// one returns the only entry, nil for none, and an error for several.
func one(f *source.File, where string, found []Entry) (*Entry, error) {
	switch {
	case len(found) == 0:
		return nil, nil
	case len(found) > 1:
		return nil, &Skip{fmt.Errorf("%s: %w: %s names both %s and %s\nhint: add -p %[4]s or -p %[5]s", f.Path, ErrNoProblem, where, found[0].ID, found[1].ID)}
	}
	return &found[0], nil
}

// folders lists the folders above a file, nearest first.
func folders(f *source.File) (dirs []string) {
	for dir := filepath.Dir(f.Abs); filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

// byFolder also returns the ids that it passed over for looking like dates.
func (w *Workspace) byFolder(f *source.File) (e *Entry, doubtful []string, err error) {
	for _, dir := range folders(f) {
		name := filepath.Base(dir)
		found, unknown := w.idsIn(name)
		found = slices.DeleteFunc(found, func(e Entry) bool {
			dated := yearLike.MatchString(e.ID) || dayLike.MatchString(name)
			if dated && (e.Dir == "" || e.Dir != dir && !spells(words(name), pack.Title(e.Dir))) {
				doubtful = append(doubtful, e.ID)
				return true
			}
			return false
		})
		if e, err = one(f, "the folder "+name, found); e != nil || err != nil {
			return e, nil, err
		}
		// 14500/14503/main.cpp solves 14503, known or not.
		if slices.ContainsFunc(unknown, func(n string) bool { return !yearLike.MatchString(n) && !dayLike.MatchString(n) }) {
			break
		}
	}
	return nil, doubtful, nil
}

func (w *Workspace) byTitle(f *source.File) (*Entry, error) {
	names := []string{disk.Stem(f.Abs)}
	for _, dir := range folders(f) {
		names = append(names, filepath.Base(dir))
	}
	for _, name := range names {
		split := words(name)
		found := slices.DeleteFunc(slices.Clone(w.titled()), func(e Entry) bool {
			return !slices.ContainsFunc(append(strings.Split(e.Alias, ","), e.Title), func(title string) bool { return spells(split, title) })
		})
		if e, err := one(f, name, found); e != nil || err != nil {
			return e, err
		}
	}
	return nil, nil
}

var urlPattern = regexp.MustCompile(`(?:https?://)?[\w.-]+\.[a-z]{2,}/[\w/.-]+`)

func (w *Workspace) byURL(f *source.File) (*Entry, error) {
	var found []Entry
	for _, url := range urlPattern.FindAll(f.Text, 100) {
		if id := idFromURL(string(url)); id != "" {
			if e, ok := w.Lookup(id); ok && !slices.Contains(found, e) {
				found = append(found, e)
			}
		}
	}
	return one(f, "the source", found)
}

// idFromURL is the short name of a problem on a well-known judge, or "".
func idFromURL(url string) string {
	for _, site := range [][2]string{
		{`(?:acmicpc\.net/problem|boj\.kr)/(\d+)`, "$1"},
		{`codeforces\.com/(?:contest|gym|problemset/problem)/(\d+)/(?:problem/)?(\w+)`, "cf$1$2"},
		{`atcoder\.jp/contests/[\w-]+/tasks/(\w+)`, "$1"},
		{`kattis\.com/(?:.*/)?problems/(\w+)`, "$1"},
		{`cses\.fi/problemset/task/(\d+)`, "cses$1"},
	} {
		pattern := regexp.MustCompile(site[0])
		if m := pattern.FindStringSubmatchIndex(url); m != nil {
			return strings.ToLower(string(pattern.ExpandString(nil, site[1], url, m)))
		}
	}
	return ""
}

// noProblem words the failure to find one, with the -p to use.
func (w *Workspace) noProblem(f *source.File, unknown, suggested []string) error {
	// Reading thousands of titles is only worth it when the message is read.
	return &Skip{lazyError{ErrNoProblem, sync.OnceValue(func() string {
		if len(w.Collections) > 0 && suggested == nil && unknown == nil {
			all, _ := w.Search("") // lostCollection says what is wrong
			for _, e := range all {
				if title := text.Fold(e.Title); title != "" && (title == text.Fold(disk.Stem(f.Abs)) || title == text.Fold(filepath.Base(filepath.Dir(f.Abs)))) {
					suggested = append(suggested, e.ID)
				}
			}
		}
		cause, hint := "", "add -p ID (judge problems lists them, as in -p 14500), put cases beside the file, or describe the problem with --input-format and --ref"
		if unknown != nil {
			cause = fmt.Sprintf(": %s is no known problem", unknown[0])
		}
		if suggested != nil {
			hint = "did you mean -p " + strings.Join(suggested[:min(3, len(suggested))], ", or -p ") + "?"
		}
		return fmt.Sprintf("%s: %v%s\nhint: %s%s", f.Path, ErrNoProblem, cause, hint, w.lostCollection())
	})}}
}

type lazyError struct {
	kind    error
	message func() string
}

func (e lazyError) Error() string { return e.message() }
func (e lazyError) Unwrap() error { return e.kind }
