package site

import (
	"regexp"
	"strings"
	"sync"
)

// labelPlaceholder stands for a problem's Label in an IDRule.
const labelPlaceholder = "{label}"

// IDRule names the problems whose URL fits a pattern.
type IDRule struct {
	URL *regexp.Regexp
	// ID and Contest are templates over the pattern's groups, such as cf$1{label}. Contest may be empty.
	ID, Contest string
}

// Names are what a site calls a problem and its contest. They may hold any character of a URL.
type Names struct{ Site, ID, Contest string }

// Identify applies the first rule that fits a problem's URL and title. With none, it returns empty names.
func (t Table) Identify(url, title string) Names {
	label := Label(title)
	for _, name := range t.Names() {
		for _, rule := range t[name].IDs {
			match := rule.URL.FindStringSubmatchIndex(url)
			if match == nil || label == "" && strings.Contains(rule.ID, labelPlaceholder) {
				continue
			}
			expand := func(template string) string {
				expanded := rule.URL.ExpandString(nil, template, url, match)
				return strings.ReplaceAll(string(expanded), labelPlaceholder, label)
			}
			return Names{Site: name, ID: expand(rule.ID), Contest: expand(rule.Contest)}
		}
	}
	return Names{}
}

var labelledTitle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:Problem |Task )?([A-Z]\d{0,2}|Ex|\d{1,2})(?:\. | - |: ?)`)
})

// Label is a problem's place in its contest, such as the B2 of "B2. Tiles", or "" if its title has none.
func Label(title string) string {
	match := labelledTitle().FindStringSubmatch(strings.TrimSpace(title))
	if match == nil {
		return ""
	}
	return match[1]
}
