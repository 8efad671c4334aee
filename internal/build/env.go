package build

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/lang"
)

// setEnv returns env with the given NAME=value settings in place of older ones.
func setEnv(env []string, settings ...string) []string {
	env = slices.Clone(env)
	for _, setting := range settings {
		name, _, _ := strings.Cut(setting, "=")
		env = append(slices.DeleteFunc(env, func(old string) bool {
			oldName, _, _ := strings.Cut(old, "=")
			return oldName == name || runtime.GOOS == "windows" && strings.EqualFold(oldName, name)
		}), setting)
	}
	return env
}

// withLanguage adds a UTF-8 locale, which Hangul class names need, and the language's own settings.
func withLanguage(env []string, l *lang.Language) []string {
	locale := "C.UTF-8"
	if runtime.GOOS == "darwin" {
		locale = "en_US.UTF-8"
	}
	env = setEnv(env, "LC_ALL="+locale, "LANG="+locale, "LANGUAGE=", "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1")
	for _, name := range slices.Sorted(maps.Keys(l.Env)) {
		env = setEnv(env, name+"="+l.Env[name])
	}
	return env
}

// compileEnv is the user's environment, which toolchains need, less what would change a build.
func (b *Builder) compileEnv(l *lang.Language) []string {
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GOOS", "GOARCH", "CLASSPATH", "NODE_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"}, name)
	})
	if l.Runtime == lang.Go {
		env = setEnv(env, "GO111MODULE=off", "GOFLAGS=", "GOWORK=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0")
		if _, err := os.UserCacheDir(); os.Getenv("GOCACHE") == "" && (err != nil || b.Cache.Temporary) {
			env = setEnv(env, "GOCACHE="+filepath.Join(b.Cache.Dir, "go"))
		}
	}
	return withLanguage(env, l)
}

// runEnv is nearly empty, as on a real judge: the user's settings would change
// verdicts, and the user's secrets are not for solutions.
func runEnv(l *lang.Language) (env []string) {
	for _, name := range []string{"PATH", "HOME", "LD_LIBRARY_PATH", "JAVA_HOME", "SystemRoot", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PATHEXT"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return withLanguage(append(env, "ONLINE_JUDGE=1", "BOJ=1", "TMPDIR=."), l)
}
