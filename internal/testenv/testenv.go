// Package testenv holds what the tests of several packages need.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
)

// Long says to run the long forms of tests, as CI does.
func Long() bool { return os.Getenv("CI") == "true" }

// SkipUnlessLong leaves a test to the long form.
func SkipUnlessLong(t testing.TB) {
	t.Helper()
	if !Long() {
		t.Skip("only the long form runs it; set CI=true")
	}
}

// Everyday reports whether this is the plain short form, which has to end within about three minutes.
// The runs under the race detector and for coverage take the short form too, but have more time.
func Everyday() bool { return !Long() && !Race() && !Coverage() && testing.CoverMode() == "" }

// SkipEveryday leaves a test out of the plain short form.
func SkipEveryday(t testing.TB) {
	t.Helper()
	if Everyday() {
		SkipUnlessLong(t)
	}
}

// Skip skips a test for something that this machine lacks. In CI that is a failure.
func Skip(t testing.TB, missing string) {
	t.Helper()
	if Long() {
		t.Fatalf("CI lacks %s", missing)
	}
	t.Skipf("needs %s", missing)
}

// Need skips a test unless all the programs are on PATH.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, name := range programs {
		if _, err := exec.LookPath(name); err != nil {
			Skip(t, name)
		}
	}
}

// Tool returns the path of something that .ci/run installs off PATH, and skips the test if it is not there.
func Tool(t testing.TB, name string) string {
	t.Helper()
	home, _ := os.UserHomeDir()
	path := filepath.Join(cmp.Or(os.Getenv("JUDGE_CI_TOOLS"), filepath.Join(home, ".cache", "judge-ci")), name)
	if _, err := os.Stat(path); err != nil {
		Skip(t, path)
	}
	return path
}

// CacheDir is a build cache that outlasts a test run, apart from the user's own.
func CacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = os.TempDir()
	}
	return filepath.Join(dir, "judge-tests")
}

// Write fills a new temporary folder with files, by path, and returns it.
func Write(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Read returns the content of a file that has to exist.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Race reports whether the tests were built with the race detector.
func Race() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Coverage reports whether the tests count coverage, in the binary that they build too.
func Coverage() bool { return os.Getenv("GOCOVERDIR") != "" }

// SkipIfInstrumented skips a test of small memory figures. The race detector and the counters of coverage
// make the helper process larger, and a child's peak memory starts from its parent's.
func SkipIfInstrumented(t testing.TB) {
	t.Helper()
	if Race() || Coverage() {
		t.Skip("an instrumented binary changes what this test measures")
	}
}
