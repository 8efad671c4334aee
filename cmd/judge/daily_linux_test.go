package main

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/testenv"
)

func TestWatch(t *testing.T) {
	dir := withCase(t, cProgram("", "sleep(25)"))
	cmd := private(t, dir, "test", "a.c", "--watch", "--time-limit", "20s", "--no-diagnose")
	out := start(t, cmd)
	save := func(name, content string) { // as editors do, by renaming
		write(t, filepath.Join(dir, "swap"), content)
		if err := os.Rename(filepath.Join(dir, "swap"), filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	eventually(t, "it runs", func() bool { return count(dir, solutionName) == 1 })
	save("a.c", cProgram("", `puts("2")`))
	out.await(t, "AC Accepted", 1)
	if strings.Contains(out.String(), "WA") {
		t.Errorf("the outdated run was not cancelled:\n%s", out)
	}
	out.await(t, "watching", 1)
	save("b.out", "3\n")
	save("b.in", "1\n")
	out.await(t, "WA Wrong answer on b", 1)
	out.await(t, "watching", 2)
	shownSoFar := len(out.String())
	save("a.c", cProgram("", `puts("3")`))
	out.await(t, "WA Wrong answer on a", 1)
	if !regexp.MustCompile(`(?s)AC +b .*WA +a `).MatchString(out.String()[shownSoFar:]) {
		t.Errorf("the last failure did not go first:\n%s", out)
	}
	interrupt(t, cmd)
}

func TestWatchSeesAnEditThatKeepsTheSizeAndTheDate(t *testing.T) {
	dir := withCase(t, cProgram("", `puts("2")`))
	path := filepath.Join(dir, "a.c")
	date := time.Unix(1e9, 0)
	noError(t, os.Chtimes(path, date, date))
	cmd := private(t, dir, "test", "a.c", "--watch", "--no-diagnose")
	out := start(t, cmd)
	out.await(t, "watching", 1)
	swap := filepath.Join(dir, "swap")
	write(t, swap, cProgram("", `puts("3")`))
	noError(t, os.Chtimes(swap, date, date))
	noError(t, os.Rename(swap, path))
	out.await(t, "WA Wrong answer on a", 1)
	interrupt(t, cmd)
}

func TestWatchFollowsAFolderThatIsReplaced(t *testing.T) {
	model := withCase(t, cProgram("", `puts("2")`))
	contest := filepath.Join(t.TempDir(), "contest")
	fresh := filepath.Join(t.TempDir(), "fresh")
	noError(t, os.CopyFS(filepath.Join(contest, "a"), os.DirFS(model)))
	write(t, filepath.Join(model, "a.c"), cProgram("", `puts("3")`))
	noError(t, os.CopyFS(filepath.Join(fresh, "a"), os.DirFS(model)))

	cmd := private(t, t.TempDir(), "test", filepath.Join(contest, "a", "a.c"), "--watch", "--no-diagnose")
	out := start(t, cmd)
	out.await(t, "watching", 1)
	noError(t, os.Rename(contest, contest+".old"))
	noError(t, os.Rename(fresh, contest))
	out.await(t, "WA Wrong answer on a", 1)
	interrupt(t, cmd)
}

func TestWatchSeesACaseInAFolderThatHadNone(t *testing.T) {
	dir := t.TempDir()
	noError(t, os.MkdirAll(filepath.Join(dir, "data", "one"), 0o755))
	noError(t, os.MkdirAll(filepath.Join(dir, "data", "two"), 0o755))
	write(t, filepath.Join(dir, "a.c"), cProgram("", `puts("2")`))
	write(t, filepath.Join(dir, "data", "one", "1.in"), "1\n")
	write(t, filepath.Join(dir, "data", "one", "1.out"), "2\n")

	cmd := private(t, dir, "test", "a.c", "--cases", "data", "--watch", "--no-diagnose")
	out := start(t, cmd)
	out.await(t, "watching", 1)
	write(t, filepath.Join(dir, "data", "two", "1.out"), "4\n")
	write(t, filepath.Join(dir, "data", "two", "1.in"), "2\n")
	out.await(t, "WA Wrong answer on", 1)
	interrupt(t, cmd)
}

func TestWatchForgetsTheInputOfAMendedGenerator(t *testing.T) {
	dir := withCase(t, cProgram("", `int n = 0; scanf("%d", &n); puts("2"); return n < 0`))
	generator := filepath.Join(dir, "gen.c")
	write(t, generator, cProgram("", `puts("-1")`))
	cmd := private(t, dir, "test", "a.c", "--watch", "--gen", "gen.c", "--no-shrink", "--no-diagnose")
	out := start(t, cmd)
	out.await(t, "RE Runtime error  ", 1)
	out.await(t, "watching", 1)
	write(t, generator, cProgram("", `puts("1")`))
	out.await(t, "AC Accepted", 1)
	interrupt(t, cmd)
}

// sentProblem is a problem as Competitive Companion sends it.
func sentProblem(name, url string) string {
	return fmt.Sprintf(`{"name": %q, "url": %q, "timeLimit": 1500, "memoryLimit": 64,
		"tests": [{"input": "1\n", "output": "2\n"}], "batch": {"id": "x", "size": 2}}`, name, url)
}

// postJSON sends a body with one more header, written as "Name: value", and returns the status.
func postJSON(t *testing.T, url, body, header string) int {
	t.Helper()
	request, err := http.NewRequest(http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	name, value, _ := strings.Cut(header, ": ")
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(name, value)
	if name == "Host" {
		request.Host = value
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatalf("%s: %v", header, err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestListen(t *testing.T) {
	dir := withCase(t, cProgram("", `puts("2")`))
	cmd := private(t, dir, "listen", "--port", "0")
	out := start(t, cmd)
	out.await(t, "Ctrl-C", 1)
	url := "http://" + regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(out.String())
	castle := sentProblem("G. Castle", "https://codeforces.com/problemset/problem/954/G")
	fromAPage := sentProblem("page", "")
	for _, c := range []struct {
		body, header string
		status       int
	}{
		{body: castle, header: "Origin: chrome-extension://abc", status: http.StatusOK},
		{body: castle, header: "Origin: moz-extension://abc", status: http.StatusOK},
		{body: sentProblem("../../$(x); y", "https://example.com/1"), header: "Accept: */*", status: http.StatusOK},
		{body: sentProblem("x y", "https://example.com/2"), header: "Accept: */*", status: http.StatusOK},
		{body: fromAPage, header: "Origin: https://example.com", status: http.StatusForbidden},
		{body: fromAPage, header: "Origin: null", status: http.StatusForbidden},
		{body: fromAPage, header: "Host: example.com", status: http.StatusForbidden},
		{body: fromAPage, header: "Content-Type: text/plain", status: http.StatusUnsupportedMediaType},
		{body: sentProblem(strings.Repeat("x", 16<<20), ""), header: "Accept: */*", status: http.StatusRequestEntityTooLarge},
		{body: `{"name": 3}`, header: "Accept: */*", status: http.StatusBadRequest},
	} {
		if status := postJSON(t, url, c.body, c.header); status != c.status {
			t.Fatalf("%s: status %d, want %d", c.header, status, c.status)
		}
	}
	interrupt(t, cmd)
	if made, _ := os.ReadDir(filepath.Join(dir, "problems")); fmt.Sprint(made) != "[d cf954g/ d x-y/ d x-y-2/]" {
		t.Errorf("made %v\n%s", made, out)
	}
	write(t, filepath.Join(dir, "src", "cf954g.c"), cProgram("", `puts("2")`))
	if s := judge(t, dir, "test", "src/cf954g.c"); s.Verdict != "AC" || len(s.Cases) != 1 || s.Limits.TimeMS != 1500 {
		t.Error(s)
	}
}

func TestInATerminal(t *testing.T) {
	dir := withCase(t, cProgram("", `printf("\033]0;title\a\033[2J"); fprintf(stderr, "\033[31m"); usleep(400000)`))
	testenv.Need(t, "script")
	show := func(env, args string) string {
		cmd := exec.Command("script", "-qec", "stty cols 80; "+env+" TERM=xterm judge "+args, os.DevNull)
		cmd.Dir = dir
		out, _ := cmd.Output()
		return string(out)
	}
	coloured := show("", "test a.c --no-diagnose")
	if !strings.Contains(coloured, "\x1b[31") || !strings.Contains(coloured, "\rtesting 0/1") {
		t.Errorf("want colour and progress: %q", coloured)
	}
	if strings.Contains(coloured, "\x1b[2J") {
		t.Errorf("the solution's own escapes reached the terminal: %q", coloured)
	}
	for _, args := range []string{"test a.c --no-diagnose", "run a.c < a.in"} {
		if out := show("NO_COLOR=1", args); strings.ContainsAny(out, "\x1b\a") || !strings.Contains(out, `\x1b[2J`) {
			t.Errorf("want no escapes at all: %q", out)
		}
	}
}

// inABrowser opens a page of a folder in Chromium, and returns the document as it then stands.
func inABrowser(t *testing.T, dir, page string) string {
	t.Helper()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--dump-dom", "--user-data-dir=" + filepath.Join(dir, "profile"),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	args = append(args, "file://"+filepath.Join(dir, page))
	document, err := exec.Command("chromium", args...).Output()
	if err != nil {
		t.Logf("chromium: %v", err)
	}
	return string(document)
}

func TestHTMLInABrowser(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "chromium", "gcc")
	const markup = `</pre><script>document.title='hit'</script><img src=x>`
	dir := testenv.Write(t, map[string]string{"14500.c": cProgram("", `puts("`+markup+`")`)})
	judge(t, dir, "test", "14500.c", "--html", "page.html", "--no-diagnose")
	document := inABrowser(t, dir, "page.html")
	for part, want := range map[string]int{
		"<title>judge report": 1,
		"<script":             0,
		"<img":                0,
		"&lt;script&gt;":      2,
		`class="mark-1"`:      4,
		"<rect":               10,
	} {
		if got := strings.Count(document, part); got != want {
			t.Errorf("%q is in the page %d times, want %d", part, got, want)
		}
	}
}

// Not parallel: the header is built at the lowest priority, so other tests would starve it.
func TestThePrecompiledHeaderIsBuiltAfterwardsAndUsed(t *testing.T) {
	testenv.SkipEveryday(t)
	testenv.Need(t, "g++")
	dir := testenv.Write(t, map[string]string{
		"a.in":  "1\n",
		"a.out": "2\n",
		// -H lists the headers, a precompiled one with a mark, and the wrapper keeps that list.
		"judge.yaml": "languages: {cpp: {compile: '{workspace}/cxx -H {source} -o {binary}'}}",
	})
	write(t, filepath.Join(dir, "cxx"), "#!/bin/sh\nexec g++ \"$@\" 2>> "+dir+"/log\n")
	test := func(comment string) {
		write(t, filepath.Join(dir, "a.cpp"), "// "+comment+"\n#include <bits/stdc++.h>\nint main() { std::cout << 2; }\n")
		cmd := command(dir, "test", "a.cpp")
		cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+filepath.Join(dir, "cache"))
		if s, _ := report(t, cmd); s[0].Verdict != "AC" {
			t.Fatal(s[0])
		}
	}
	test("first")
	headerExists := func() bool {
		found, _ := filepath.Glob(filepath.Join(dir, "cache/entries/header-*/bits/*.gch"))
		return len(found) == 1
	}
	if headerExists() {
		t.Error("the user waited for the header")
	}
	eventually(t, "the header is there", func() bool { return headerExists() && len(working(dir)) == 0 })
	test("second")
	log := testenv.Read(t, filepath.Join(dir, "log"))
	if !regexp.MustCompile(`(?m)^! .*stdc\+\+\.h\.gch`).MatchString(log) {
		t.Error("the header was not used")
	}
	test("second")
	if testenv.Read(t, filepath.Join(dir, "log")) != log {
		t.Error("a cached build started the compiler")
	}
}
