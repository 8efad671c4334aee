package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/judge/judge/internal/testenv"
)

var (
	releasedBinary = flag.String("released-binary", "", "run TestReleases on this `judge`, and record the scripts that have no answers yet")
	releasedSource = flag.String("released-source", "", "the `checkout` that -released-binary was built from")
)

// Every release promises that its commands, flags, exit codes, JSON, Go API and stored files keep working.
// Each folder testdata/release-N holds scripts, and what that release answered and wrote when it ran them.
// testdata/release-1/README.md describes the scripts, and how to record the next release.
func TestReleases(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	testenv.Need(t, "gcc", "python3", "go")
	folders, err := filepath.Glob("testdata/release-*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("found no release: %v", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			if *releasedBinary != "" {
				checkEveryFlagIsUsed(t, folder)
			}
			testscript.Run(t, releaseScripts(folder))
		})
	}
}

func releaseScripts(folder string) testscript.Params {
	params := scriptsIn(folder)
	params.Setup = func(env *testscript.Env) error { return beginReplay(env, folder) }
	for name, method := range map[string]func(*replay, *testscript.TestScript, []string){
		"json":      (*replay).runForJSON,
		"vary":      (*replay).vary,
		"keep":      (*replay).keep,
		"start":     (*replay).start,
		"post":      (*replay).post,
		"interrupt": (*replay).interrupt,
	} {
		params.Cmds[name] = func(ts *testscript.TestScript, _ bool, args []string) {
			method(ts.Value(replayKey{}).(*replay), ts, args)
		}
	}
	return params
}

type replayKey struct{}

// replay is the state of one script.
type replay struct {
	binary    string
	path      string   // the script's path without its extension
	recording bool     // whether the script has no answers yet
	answers   []answer // those still to be compared, or those recorded so far
	varying   []string // the fields that the next command need not repeat

	running *exec.Cmd     // the command that start started
	stdout  *bytes.Buffer // what it prints
	address string        // where it listens
}

// answer is what one command gave.
type answer struct {
	Command string `json:"command"`
	Exit    int    `json:"exit"`
	JSON    any    `json:"json"`
}

func beginReplay(env *testscript.Env, folder string) error {
	name := strings.TrimPrefix(filepath.Base(env.WorkDir), "script-")
	r := &replay{binary: cmp.Or(*releasedBinary, binary), path: filepath.Join(folder, name)}
	env.Values[replayKey{}] = r
	if err := inheritEnvironment(env); err != nil {
		return err
	}
	env.Setenv("SOURCE", cmp.Or(*releasedSource, repo))
	if *releasedBinary != "" {
		if err := useReleasedBinary(env); err != nil {
			return err
		}
	}
	t := env.T().(testing.TB)
	env.Defer(func() { r.end(t) })

	data, err := os.ReadFile(r.answersFile())
	if errors.Is(err, fs.ErrNotExist) && *releasedBinary != "" {
		r.recording = true
		return nil
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(data, &r.answers)
}

// useReleasedBinary puts the release first on PATH, with a cache that no other version has used.
func useReleasedBinary(env *testscript.Env) error {
	dir := env.T().(testing.TB).TempDir()
	env.Setenv("PATH", dir+string(os.PathListSeparator)+env.Getenv("PATH"))
	env.Setenv("JUDGE_CACHE_DIR", filepath.Join(dir, "cache"))
	return os.Symlink(*releasedBinary, filepath.Join(dir, "judge"))
}

func (r *replay) answersFile() string { return r.path + ".answers.json" }

func (r *replay) end(t testing.TB) {
	if t.Failed() {
		return
	}
	if !r.recording {
		if len(r.answers) > 0 {
			t.Errorf("the script never ran %q", r.answers[0].Command)
		}
		return
	}
	if err := os.WriteFile(r.answersFile(), oneAnswerALine(t, r.answers), 0o666); err != nil {
		t.Error(err)
	}
}

func oneAnswerALine(t testing.TB, answers []answer) []byte {
	var lines []string
	for _, one := range answers {
		lines = append(lines, compactJSON(t, one))
	}
	return []byte("[\n" + strings.Join(lines, ",\n") + "\n]\n")
}

func compactJSON(t testing.TB, value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		t.Error(err)
	}
	return strings.TrimSpace(out.String())
}

// runForJSON is the script command "json COMMAND".
func (r *replay) runForJSON(ts *testscript.TestScript, args []string) {
	err := ts.Exec(args[0], append(slices.Clone(args[1:]), "--json")...)
	r.compare(ts, args, exitCode(err), ts.ReadFile("stdout"))
}

// vary is the script command "vary FIELD...".
func (r *replay) vary(_ *testscript.TestScript, fields []string) { r.varying = fields }

// compare checks what a command gave against the next recorded answer, or records it.
func (r *replay) compare(ts *testscript.TestScript, args []string, exit int, stdout string) {
	var document any
	if stdout != "" {
		ts.Check(json.Unmarshal([]byte(stdout), &document))
	}
	got := answer{Command: strings.Join(args, " "), Exit: exit, JSON: promised(document, r.varying)}
	r.varying = nil
	if r.recording {
		r.answers = append(r.answers, got)
		return
	}
	if len(r.answers) == 0 || r.answers[0].Command != got.Command {
		ts.Fatalf("this command is not the next one in %s", r.answersFile())
	}
	want := r.answers[0]
	r.answers = r.answers[1:]
	if got.Exit != want.Exit {
		ts.Fatalf("exit code %d, but the release gave %d", got.Exit, want.Exit)
	}
	if broken := differences("json", want.JSON, got.JSON); len(broken) > 0 {
		ts.Fatalf("%s", strings.Join(broken, "\n"))
	}
}

// keep is the script command "keep FOLDER...". It swaps the folders for those that the release had at this point.
func (r *replay) keep(ts *testscript.TestScript, folders []string) {
	for _, folder := range folders {
		from := filepath.Join(r.path+".stored", folder)
		to := ts.MkAbs(folder)
		if r.recording {
			from, to = to, from
		}
		ts.Check(os.RemoveAll(to))
		ts.Check(os.CopyFS(to, os.DirFS(from)))
	}
}

// start is the script command "start WORD judge ARGS...". It returns once a line of stderr has the word.
func (r *replay) start(ts *testscript.TestScript, args []string) {
	word := args[0]
	cmd := exec.Command(r.binary, args[2:]...)
	cmd.Dir = ts.MkAbs(".")
	cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+ts.Getenv("JUDGE_CACHE_DIR"))
	r.stdout = &bytes.Buffer{}
	cmd.Stdout = r.stdout
	stderr, err := cmd.StderrPipe()
	ts.Check(err)
	ts.Check(cmd.Start())
	r.running = cmd

	kill := func() { _ = cmd.Process.Kill() }
	giveUp := time.AfterFunc(4*time.Minute, kill)
	ts.Defer(func() {
		giveUp.Stop()
		kill()
		_ = cmd.Wait()
	})
	lines := bufio.NewScanner(stderr)
	for lines.Scan() {
		ts.Logf("%s", lines.Text())
		if strings.Contains(lines.Text(), word) {
			r.address = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(lines.Text())
			return
		}
	}
	ts.Fatalf("it ended without printing %q", word)
}

// post is the script command "post FILE". It sends the file to the started judge, as Competitive Companion would.
func (r *replay) post(ts *testscript.TestScript, args []string) {
	if r.address == "" {
		ts.Fatalf("the judge named no address")
	}
	response, err := http.Post("http://"+r.address, "application/json", strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		ts.Fatalf("the judge answered %s", response.Status)
	}
}

// interrupt is the script command "interrupt". It presses Ctrl-C, and compares the exit code and any JSON.
func (r *replay) interrupt(ts *testscript.TestScript, _ []string) {
	ts.Check(r.running.Process.Signal(os.Interrupt))
	exit := exitCode(r.running.Wait())
	_, err := io.WriteString(ts.Stdout(), r.stdout.String())
	ts.Check(err)
	args := append([]string{"judge"}, r.running.Args[1:]...)
	if !slices.Contains(args, "--json") {
		r.stdout.Reset()
	}
	r.compare(ts, args, exit, r.stdout.String())
}

// checkEveryFlagIsUsed reads the release's help, and fails for each command or flag that the scripts leave out.
func checkEveryFlagIsUsed(t *testing.T, folder string) {
	scripts, _ := filepath.Glob(filepath.Join(folder, "*.txtar"))
	var text strings.Builder
	for _, script := range scripts {
		text.WriteString(testenv.Read(t, script))
	}
	for _, name := range helpLists(t, `(?m)^  ([a-z]+)  +[A-Z]`) {
		uses := regexp.MustCompile(`(?m)^[^#\n]*\bjudge `+name+`\b.*`).FindAllString(text.String(), -1)
		if len(uses) == 0 {
			t.Errorf("no script runs judge %s", name)
		}
		words := strings.Fields(strings.Join(uses, " "))
		for _, option := range helpLists(t, `(?m)^  (?:-\w,|   ) (--[a-z-]+)`, name) {
			if option != "--help" && !slices.Contains(words, option) {
				t.Errorf("no script runs judge %s %s", name, option)
			}
		}
	}
}

// helpLists returns the names that a pattern finds in the released help of a command, short of its global flags.
func helpLists(t *testing.T, pattern string, command ...string) []string {
	out, err := exec.Command(*releasedBinary, append(command, "--help")...).Output()
	if err != nil {
		t.Fatal(err)
	}
	help, _, _ := strings.Cut(string(out), "Global Flags:")
	names := captured(pattern, help)
	if len(names) == 0 {
		t.Fatalf("found no %s in\n%s", pattern, help)
	}
	return names
}
