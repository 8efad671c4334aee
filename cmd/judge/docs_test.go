package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/judge/judge/internal/format"
	"github.com/judge/judge/internal/testenv"
)

// pages returns the text of the README and of each page of docs/, by path.
func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(repo, "docs", "*.md"))
	all := map[string]string{}
	for _, path := range append(paths, filepath.Join(repo, "README.md")) {
		all[path] = testenv.Read(t, path)
	}
	return all
}

// captured returns the first group of each match of a pattern.
func captured(pattern, text string) []string {
	var all []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

// blocks returns the page's code blocks in one language.
func blocks(page, language string) []string {
	return captured("(?s)```"+language+"\n(.*?)```", page)
}

// judgeCommands returns the lines of the page's sh blocks that run the judge.
func judgeCommands(page string) []string {
	script := strings.Join(blocks(page, "sh"), "")
	script = strings.ReplaceAll(script, "\\\n", "")
	script = strings.ReplaceAll(script, "go run ./cmd/judge ", "judge ")
	return captured(`(?m)^(judge .*)`, script)
}

// folderFor makes a folder with a copy of the examples, and with each YAML block of the page that starts with its path.
func folderFor(t *testing.T, page string) string {
	dir := t.TempDir()
	for _, name := range []string{"solutions", "problems"} {
		if err := os.CopyFS(filepath.Join(dir, name), os.DirFS(filepath.Join(repo, name))); err != nil {
			t.Fatal(err)
		}
	}
	for _, block := range blocks(page, "yaml") {
		for _, path := range captured(`\A# (\S+\.yaml)\n`, block) {
			write(t, filepath.Join(dir, path), block)
		}
	}
	return dir
}

// Every judge command in the docs has to succeed, or to exit 1 where its comment says that it fails.
func TestTheDocsCommandsRun(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	testenv.Need(t, "python3", "g++", "go")
	for path, page := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := folderFor(t, page)
			for _, line := range judgeCommands(page) {
				want := 0
				if strings.Contains(line, "# fails") {
					want = 1
				}
				cmd := exec.Command("sh", "-c", line)
				cmd.Dir = dir
				out, err := cmd.CombinedOutput()
				if exitCode(err) != want {
					t.Errorf("%s\n%v\n%s", line, err, out)
				}
			}
		})
	}
}

func TestTheReadmeShowsARealRun(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	readme := testenv.Read(t, filepath.Join(repo, "README.md"))
	typed, shown, _ := strings.Cut(blocks(readme, "console")[0], "\n")
	args := strings.Fields(strings.TrimPrefix(typed, "$ judge "))
	dir := testenv.Write(t, map[string]string{"14500.py": example(t, "14500/missing-shape.py")})
	out, _ := command(dir, args...).Output()
	timing := regexp.MustCompile(`in [\d.]+ m?s \([\d,]+ runs/s\)`)
	if timing.ReplaceAllString(string(out), "") != timing.ReplaceAllString(shown, "") {
		t.Errorf("it prints\n%s", out)
	}
}

func TestTheDocsFormatsParse(t *testing.T) {
	page := testenv.Read(t, filepath.Join(repo, "docs", "formats.md"))
	forms := captured("(?m)^\\| `(.*?)` \\|", page)
	if len(forms) < 30 {
		t.Errorf("found only %d forms", len(forms))
	}
	for _, form := range forms {
		if _, err := format.Parse(strings.ReplaceAll(form, `\|`, "|")); err != nil {
			t.Error(err)
		}
	}
}

func TestTheDocsLinksResolve(t *testing.T) {
	for path, page := range pages(t) {
		for _, link := range captured(`\]\(([^)#]+)`, page) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link)); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	page := pages(t)[filepath.Join(repo, "docs", "architecture.md")]
	packages, err := os.ReadDir(filepath.Join(repo, "internal"))
	noError(t, err)
	for _, p := range packages {
		if !strings.Contains(page, "`"+p.Name()+"`") {
			t.Errorf("it does not name %s", p.Name())
		}
	}
}

func TestAnArchiveAndGoInstallEachJudgeInAnEmptyFolder(t *testing.T) {
	testenv.SkipUnlessLong(t)
	testenv.Need(t, "zip", "sha256sum")
	const script = `"$REPO/tools/release.sh" 9.9.9 dist > /dev/null
		(cd dist && sha256sum -c judge_9.9.9_checksums.txt)
		tar -xzf "dist/$ARCHIVE.tar.gz"
		test -s "$ARCHIVE/completions/_judge"
		GOBIN="$PWD/bin" go install -C "$REPO" ./cmd/judge
		cd empty
		"../$ARCHIVE/judge" --version
		"../$ARCHIVE/judge" test 3085.go
		../bin/judge test 3085.go`
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = testenv.Write(t, map[string]string{"empty/3085.go": example(t, "3085/rescan.go")})
	cmd.Env = append(os.Environ(), "ARCHIVE=judge_9.9.9_"+runtime.GOOS+"_"+runtime.GOARCH)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for text, want := range map[string]int{": OK": 6, "AC Accepted": 2, "version 9.9.9": 1} {
		if got := strings.Count(string(out), text); got != want {
			t.Errorf("%q shows %d times, want %d:\n%s", text, got, want, out)
		}
	}
}
