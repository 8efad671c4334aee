package workspace

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
)

// A number or a title in a path may be met by chance. Such a clue only suggests its problem.

// doubts gathers the weak clues of one source.
type doubts struct {
	suggestedIDs []string
	// lastName is a name on the path that seems to be about another problem, such as a sequel.
	// No folder above it may choose.
	lastName string
	// titleRivalsURL says that the source's URLs and a title on its path disagree, so that neither may choose.
	titleRivalsURL bool
}

func (d *doubts) suggest(id string) {
	if !slices.Contains(d.suggestedIDs, id) {
		d.suggestedIDs = append(d.suggestedIDs, id)
	}
}

func (d *doubts) stopAt(name, id string) {
	d.suggest(id)
	d.lastName = name
}

// siteNicknames are what paths call sites, beside the names in judge.yaml. Some of the sites have no entry there.
var siteNicknames = [][2]string{
	{"baekjoon", "boj"}, {"acmicpc", "boj"}, {"bj", "boj"}, {"백준", "boj"},
	{"cf", "codeforces"}, {"코드포스", "codeforces"}, {"코포", "codeforces"},
	{"leetcode", "leetcode"}, {"리트코드", "leetcode"}, {"programmers", "programmers"}, {"프로그래머스", "programmers"},
	{"swea", "swea"}, {"jungol", "jungol"}, {"정올", "jungol"}, {"codeup", "codeup"}, {"코드업", "codeup"},
	{"luogu", "luogu"}, {"timus", "timus"}, {"uva", "uva"}, {"poj", "poj"}, {"hdu", "hdu"}, {"beecrowd", "beecrowd"},
}

// hostedSite also names a contest whose problems other sites have, under their own numbers.
const hostedSite = "usaco"

var (
	// wordOrUUID matches a run of letters and digits, but a UUID as a whole.
	wordOrUUID = text.Pattern(`(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-z]+`)
	hexHash    = text.Pattern(`(?i)^[0-9a-f-]{7,}$`)
	// codeforcesID matches a name such as cf1850a, which is hexadecimal by chance.
	codeforcesID = text.Pattern(`(?i)^cf\d{1,6}(?:[a-f]\d?)?$`)
)

// withoutHashes keeps the cf inside a hash from passing for Codeforces.
func withoutHashes(name string) string {
	return wordOrUUID().ReplaceAllStringFunc(name, func(word string) string {
		if hexHash().MatchString(word) && !codeforcesID().MatchString(word) {
			return " "
		}
		return word
	})
}

// codeforcesName matches a contest's number with a problem's letter, as in 2178A and 2178/B.
var codeforcesName = text.Pattern(`(?:^|\D)([12]\d{3})(?:[A-H]\d?(?:$|[-_. ])|/[A-H]\d?$)`)

// These follow a title in that of a later problem of its series.
var (
	romanMark  = text.Pattern(`(?i)^(ii|iii|iv)$`)
	sequelMark = text.Pattern(`(?i)^(1?\d|ii|iii|iv)$`)
)

// firstCopy ends the name of a file that was downloaded twice.
const firstCopy = "(1)"

// topics are titles of problems that are more often the name of a folder of many, or a part of a longer title.
var topics = []string{
	"dfs", "bfs", "dp", "greedy", "graph", "tree", "stack", "queue", "deque", "heap", "sort", "sorting", "string", "math",
	"스택", "큐", "덱", "트리", "그래프", "정렬", "문자열", "수학", "집합", "조합", "순열", "소수", "최단경로",
}

// namesOnPath lists a source's name and those of the folders above it, nearest first.
func namesOnPath(file *source.File) []string {
	names := []string{disk.Stem(file.Abs)}
	for _, dir := range foldersAbove(file.Abs) {
		names = append(names, filepath.Base(dir))
	}
	return names
}

// sitesOnPath lists the sites in the nearest name that has any. For boj/usaco it goes on to the host.
func (w *Workspace) sitesOnPath(file *source.File) []string {
	var sites []string
	for _, name := range namesOnPath(file) {
		words := splitWords(withoutHashes(name))
		sites = append(sites, filter(w.Sites.Names(), func(site string) bool { return hasPhrase(words, site) })...)
		for _, nickname := range siteNicknames {
			if hasPhrase(words, nickname[0]) {
				sites = append(sites, nickname[1])
			}
		}
		if slices.ContainsFunc(sites, func(site string) bool { return site != hostedSite }) {
			break
		}
	}
	return sites
}

// sitesOfNumber lists the sites that a source may mean by a number in its path. It is nil if nothing says.
func (w *Workspace) sitesOfNumber(file *source.File, number string) []string {
	var sites []string
	for _, url := range urlsIn(file) {
		if site := w.Sites.OfURL(url); site != nil && slices.Contains(numbersIn(url), number) {
			sites = append(sites, site.Name)
		}
	}
	if sites == nil {
		sites = w.sitesOnPath(file)
	}
	lettered := codeforcesName().FindStringSubmatch(filepath.Base(filepath.Dir(file.Abs)) + "/" + disk.Stem(file.Abs))
	if sites == nil && lettered != nil && lettered[1] == number {
		return []string{"codeforces"}
	}
	return sites
}

// sureByID is given the problems whose ids are in a name on a source's path, and keeps those that the name is about.
func (w *Workspace) sureByID(found []Entry, name string, file *source.File, d *doubts) []Entry {
	var sure []Entry
	for _, e := range found {
		isSequel := namesSequel(name, e.ID, romanMark()) // a digit after an id counts the tries
		if isSequel || isNumber(e.ID) && w.isOtherSitesNumber(e, file) {
			d.stopAt(name, e.ID)
		} else {
			sure = append(sure, e)
		}
	}
	return sure
}

func namesSequel(name, first string, mark *regexp.Regexp) bool {
	words := splitWords(name)
	return slices.ContainsFunc(words, func(word string) bool { return mark.MatchString(word) && hasPhrase(words, first+word) })
}

// isOtherSitesNumber reports whether a source means the number of a problem as another site's, as cses/1068.py does.
func (w *Workspace) isOtherSitesNumber(e Entry, file *source.File) bool {
	meant := w.sitesOfNumber(file, e.ID)
	if meant == nil {
		return false
	}
	parts, _ := w.load(e) // one that cannot be read is chosen, and its error shown then
	own := parts.Site
	if site := w.Sites.OfURL(parts.URL); site != nil {
		own = site.Name
	}
	return own != "" && !slices.Contains(meant, own)
}

// sureByTitle is sureByID for titles.
func (w *Workspace) sureByTitle(found []Entry, name string, file *source.File, d *doubts) []Entry {
	const longestChanceTitle = 2 // in bytes; A+B stands in many a name
	var sure []Entry
	for _, e := range found {
		title := text.Fold(e.Title)
		switch {
		case e.From == FromBuiltin:
			sure = append(sure, e)
		case e.Title == e.ID && isNumber(e.ID) && w.isOtherSitesNumber(e, file):
			d.stopAt(name, e.ID)
		case slices.Contains(topics, title) && text.Fold(disk.Stem(file.Abs)) != title:
			d.suggest(e.ID)
		case len(title) <= longestChanceTitle && text.Fold(name) != title:
			d.suggest(e.ID)
		case namesSequel(strings.TrimSuffix(name, firstCopy), e.Title, sequelMark()):
			d.stopAt(name, e.ID)
		case w.citesOnlyOthers(file, e):
			d.stopAt(name, e.ID)
			d.titleRivalsURL = true
		default:
			sure = append(sure, e)
		}
	}
	return sure
}

// citesOnlyOthers reports whether a source has the URLs of problems, and that of the given one is known and not among them.
func (w *Workspace) citesOnlyOthers(file *source.File, e Entry) bool {
	cited := w.citedIDs(file)
	if cited == nil {
		return false
	}
	parts, _ := w.load(e)
	own := w.siteID(parts.URL, parts.Title)
	return own != "" && !slices.ContainsFunc(cited, func(id string) bool { return strings.EqualFold(id, own) })
}
