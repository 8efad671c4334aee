package lang

import (
	"bytes"
	"path/filepath"
	"regexp"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/token"
)

// This file has the signs that a Python script failed only because it ran from a copy.

// stepUp matches a step to the folder above, with the variables on both sides.
var stepUp = lazy(`(\w+)\s*=\s*(?:[\w.]*dirname\((\w+)\)|(\w+)\.parent\b)`)

func pythonClimbs(s Source) bool {
	if !s.Tokens.Contains("__file__") {
		return false
	}
	for _, step := range stepUp().FindAllSubmatch(s.Code(), -1) {
		if string(step[1]) == string(step[2])+string(step[3]) {
			return true
		}
	}
	return false
}

var (
	lacksAttribute = lazy(`AttributeError: module '(\w+)' has no attribute '(\w+)'`)
	lacksName      = lazy(`NameError: name '(\w+)' is not defined`)
)

// pythonMissesPlace is true of a script that works its module path out from its own place. It is also true of one
// that wants a name from a module of the user's which is named like a standard one, and so was not copied.
func pythonMissesPlace(s Source, stderr []byte) bool {
	if s.Tokens.Contains("__file__") && (s.Tokens.Contains("sys", ".", "path") || s.Tokens.Contains(".", "parents")) {
		return true
	}
	if bytes.Contains(stderr, []byte("can't open file")) { // says another Python that it has started
		return true
	}
	if lacked := lacksAttribute().FindSubmatch(stderr); lacked != nil {
		return neighbourDefines(s, string(lacked[1]), string(lacked[2]))
	}
	lacked := lacksName().FindSubmatch(stderr)
	for i, t := range s.Tokens {
		if lacked != nil && s.Tokens.Match(i+1, "import", "*") && neighbourDefines(s, t.Text, string(lacked[1])) {
			return true
		}
	}
	return false
}

func neighbourDefines(s Source, module, name string) bool {
	path := filepath.Join(s.dir(), module+".py")
	if !disk.IsFile(path) {
		path = filepath.Join(s.dir(), module, "__init__.py")
	}
	neighbour, err := disk.Read(path, limit.MB)
	if err != nil || path == s.Abs {
		return false
	}
	defined := `(?:def |class )?` + regexp.QuoteMeta(name) + `\s*[(:=]`
	passedOn := `from \.\S* import (?:\*|.*\b` + regexp.QuoteMeta(name) + `\b)` // by a package, from a module of its own
	return regexp.MustCompile(`(?m)^(?:` + defined + `|` + passedOn + `)`).Match(neighbour)
}

// IgnoredNeighbour returns a standard module from which a source imports a name that the user's file of that name defines too, or "".
func IgnoredNeighbour(s Source) string {
	for i, t := range s.Tokens {
		if t.Kind != token.Word || !isStandardPython(t.Text) {
			continue
		}
		if !s.Tokens.Contains("import", t.Text) && !s.Tokens.Contains("from", t.Text, "import") {
			continue
		}
		takesName := s.Tokens.Match(i+1, ".") || s.Tokens.Match(i+1, "import")
		if name := s.Tokens.At(i + 2); takesName && name.Kind == token.Word && neighbourDefines(s, t.Text, name.Text) {
			return t.Text
		}
	}
	return ""
}
