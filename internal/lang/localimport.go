package lang

import (
	"strings"

	"github.com/judge/judge/internal/token"
)

// LocalImport names code of the user's that a source imports and that is not among its modules, or is "".
func LocalImport(r Runtime, s Source) string {
	var isLocal func(i int, name string) bool
	switch r {
	case Ruby:
		isLocal = func(i int, name string) bool {
			return isRelativeImport(name) && (s.Tokens.Match(i-1, "require") || s.Tokens.Match(i-1, "load"))
		}
	case Go:
		isLocal = func(_ int, name string) bool { return strings.Contains(name, "/") && isInGoModule(name, s.dir()) }
	default:
		return ""
	}
	for i, t := range s.Tokens {
		if t.Kind == token.String && isLocal(i, t.Value()) {
			return t.Text
		}
	}
	return ""
}
