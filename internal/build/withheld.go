package build

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
)

// assignment matches what follows the name in a line that sets a variable.
var assignment = text.Pattern(`^["']?[\]}]?\s*=[^=]`)

// WithheldVariable names a variable of the user's that a source reads and does not get, or is "".
// It passes over those that only switch on what is not for a judge, unless the source has died for lack of one.
func WithheldVariable(f *source.File, stderr string) string {
	code := f.Source().WithoutComments()
	for _, m := range readsEnvironment().FindAllSubmatchIndex(code, -1) {
		name := string(code[m[2]:m[3]])
		isForHome := lang.ContainsAny(strings.ToUpper(name), "LOCAL", "DEBUG", "USER")
		matters := !isForHome || lang.ContainsAny(stderr, "KeyError: '"+name+"'", `key not found: "`+name+`"`)
		if os.Getenv(name) != "" && matters && !assignment().Match(code[m[3]:]) && !getsVariable(f.Language, name) {
			return name
		}
	}
	return ""
}

func getsVariable(l *lang.Language, name string) bool {
	passed := slices.Concat(commonPaths(), inherited, UsualDefinesWith(nil), slices.Collect(maps.Keys(l.Env)))
	setForAll := append(commonEnv(), scratchEnv)
	return slices.Contains(passed, name) || slices.ContainsFunc(setForAll, func(setting string) bool { return sets(setting, name) })
}
