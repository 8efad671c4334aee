package lang

import (
	"path/filepath"
	"regexp"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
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
	return s.Tokens.Contains(".", "parents") && !s.Tokens.Contains(".", "parents", "[")
}

var lacksAttribute = lazy(`AttributeError: module '(\w+)' has no attribute '(\w+)'`)

// meansPythonNeighbour is for a module of the user's that is named like a standard one, and so was not copied.
func meansPythonNeighbour(s Source, stderr []byte) bool {
	lacked := lacksAttribute().FindSubmatch(stderr)
	if lacked == nil {
		return false
	}
	path := filepath.Join(s.dir(), string(lacked[1])+".py")
	neighbour, err := disk.Read(path, limit.MB)
	definition := regexp.MustCompile(`(?m)^(?:def |class )?` + string(lacked[2]) + `\s*[(:=]`)
	return err == nil && path != s.Abs && definition.Match(neighbour)
}
