package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/judge/judge/internal/testenv"
)

// The tests of this package use the built binary, as a user would.
var binary, repo string

func TestMain(m *testing.M) {
	// Unless the judge is linked in, this binary stays the same after an edit, and go test shows its cached result.
	runtime.KeepAlive(reflect.ValueOf(main).Pointer())
	code, err := buildAndRun(m)
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (int, error) {
	dir, err := os.MkdirTemp("", "judge-bin-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	if err := os.Chmod(dir, 0o755); err != nil { // Some tests run the binary as another user.
		return 0, err
	}
	repo, err = filepath.Abs("../..")
	if err != nil {
		return 0, err
	}
	binary = filepath.Join(dir, "judge")
	if err := buildBinary(); err != nil {
		return 0, err
	}
	for name, value := range map[string]string{
		"PATH":            dir + string(os.PathListSeparator) + os.Getenv("PATH"),
		"JUDGE_CACHE_DIR": testenv.CacheDir(),
		"XDG_CONFIG_HOME": dir,
		"LC_ALL":          "C.UTF-8",
		"NO_COLOR":        "",
		"REPO":            repo,
		"GORACE":          "atexit_sleep_ms=0 log_path=" + filepath.Join(dir, "race"),
	} {
		os.Setenv(name, value)
	}
	code := m.Run()
	return code, racesLoggedIn(dir)
}

// buildBinary adds the race detector if the tests have it, and counts coverage if GOCOVERDIR says where to put it.
func buildBinary() error {
	args := []string{"build", "-o", binary}
	if testenv.Race() {
		args = append(args, "-race")
	}
	if testenv.Coverage() {
		args = append(args, "-cover")
	}
	if out, err := exec.Command("go", append(args, ".")...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

// racesLoggedIn gives the binary's reports of data races, which a test that reads only its stdout would miss.
func racesLoggedIn(dir string) error {
	logs, _ := filepath.Glob(filepath.Join(dir, "race.*"))
	var races []error
	for _, path := range logs {
		text, err := os.ReadFile(path)
		races = append(races, err, fmt.Errorf("the race detector found this in the binary:\n%s", text))
	}
	return errors.Join(races...)
}

// Each script is one user's story.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, scriptsIn("testdata"))
}

// A file that is put in the middle of a script turns the rest of the script into its text.
func TestNoScriptEndsEarly(t *testing.T) {
	commandInFile := regexp.MustCompile(`(?ms)^-- [^\n]+ --$.*?^((! )?exec judge|exits \d+ judge)[^\n]*`)
	scripts, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	if len(scripts) == 0 {
		t.Fatal("there are no scripts")
	}
	for _, script := range scripts {
		text, err := os.ReadFile(script)
		if err != nil {
			t.Fatal(err)
		}
		if commandInFile.Match(text) {
			t.Errorf("%s has a command after its first file", script)
		}
	}
}

// scriptsIn sets up the scripts of a folder. They get the conditions [has:PROGRAM] and [everyday], and the command exits.
func scriptsIn(dir string) testscript.Params {
	return testscript.Params{
		Dir:       dir,
		Setup:     inheritEnvironment,
		Condition: meetsCondition,
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	}
}

// inheritEnvironment passes on the settings that toolchains need.
func inheritEnvironment(env *testscript.Env) error {
	for _, setting := range os.Environ() {
		name, value, _ := strings.Cut(setting, "=")
		if name != "TMPDIR" && name != "PWD" {
			env.Setenv(name, value)
		}
	}
	return nil
}

func meetsCondition(condition string) (bool, error) {
	if condition == "everyday" {
		return testenv.Everyday(), nil
	}
	_, err := exec.LookPath(strings.TrimPrefix(condition, "has:"))
	if err != nil && testenv.Long() {
		return false, err
	}
	return err == nil, nil
}

// exits is the script command "exits N COMMAND", which is exec with an exact exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := exitCode(ts.Exec(args[1], args[2:]...))
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// didNotStart stands for the exit code of a command that never ran. A signal gives -1.
const didNotStart = -2

func exitCode(err error) int {
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return didNotStart
}

// solution is what the tests read of the JSON report.
type solution struct {
	File, Problem, Status, Verdict, Error string
	CompileOutput                         string `json:"compile_output"`
	Runs                                  int
	SearchMS                              float64 `json:"search_ms"`
	Notes, Hints                          []string
	Output                                string
	Cases                                 []caseReport
	Limits                                struct {
		TimeMS int `json:"time_ms"`
	}
	Counterexample struct {
		Input, Expected, Got, Case, Reason, Stderr, Repeat string
		Unstable                                           bool
	}
	Diagnosis struct {
		Reason, Message string
		Line            int
	}
	Scale []struct {
		Family, Growth string
		Exponent       float64
	}
}

type caseReport struct {
	Name, Kind, Verdict string
	MemoryKiB           *int `json:"memory_kib"`
}

func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir = dir
	return cmd
}

// report runs a command with --json added, and returns its solutions and exit code.
func report(t testing.TB, cmd *exec.Cmd) ([]solution, int) {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Args = append(cmd.Args, "--json")
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	var document struct{ Solutions []solution }
	jsonErr := json.Unmarshal(out, &document)
	if jsonErr != nil || len(document.Solutions) == 0 {
		t.Fatalf("%q: %v, %v\n%s\n%s", cmd.Args, err, jsonErr, out, &stderr)
	}
	return document.Solutions, exitCode(err)
}

// judge runs a command in a folder, and returns the report of its first solution.
func judge(t testing.TB, dir string, args ...string) solution {
	t.Helper()
	solutions, _ := report(t, command(dir, args...))
	return solutions[0]
}

func (s solution) String() string {
	return fmt.Sprintf("%s %s %s %q %s%+v %+v",
		s.File, s.Status, s.Verdict, s.Notes, s.Error+s.CompileOutput, s.Counterexample, s.Diagnosis)
}

// example is the code of a file in solutions/. Its first line, which declares its problem and verdict, is left blank.
func example(t testing.TB, name string) string {
	t.Helper()
	code := testenv.Read(t, filepath.Join(repo, "solutions", name))
	_, rest, _ := strings.Cut(code, "\n")
	return "\n" + rest
}

// edited is an example solution with one fault put in.
func edited(t testing.TB, name, old, new string) string {
	t.Helper()
	code := example(t, name)
	if !strings.Contains(code, old) {
		t.Fatalf("%s has no %q", name, old)
	}
	return strings.Replace(code, old, new, 1)
}

// needFor skips unless a source file's toolchain is installed.
func needFor(t testing.TB, name string) {
	t.Helper()
	compilers := map[string]string{
		".c": "gcc", ".cpp": "g++", ".py": "python3", ".java": "javac",
		".kt": "kotlinc", ".go": "go", ".rs": "rustc", ".js": "node", ".mjs": "node",
		".rb": "ruby", ".ts": "tsc", ".cs": "dotnet", ".swift": "swiftc",
	}
	if filepath.Ext(name) == ".kt" {
		testenv.SkipEveryday(t)
	}
	if slices.Contains([]string{".cs", ".ts", ".swift"}, filepath.Ext(name)) && !testenv.Long() {
		t.Skip("its compiler takes seconds, so only the long form runs it; set CI=true")
	}
	testenv.Need(t, compilers[filepath.Ext(name)])
}

// each runs a parallel test for every file of a table, in a folder with that file and the case 1 → 2.
func each[T any](t *testing.T, table map[string]T, code func(T) string, test func(t *testing.T, dir, file string, row T)) {
	t.Parallel()
	for file, row := range table {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			needFor(t, file)
			dir := testenv.Write(t, map[string]string{file: code(row), "test/1.in": "1\n", "test/1.out": "2\n"})
			test(t, dir, file, row)
		})
	}
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
