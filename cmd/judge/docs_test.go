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

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(repo, "docs", "*.md"))
	all := map[string]string{}
	for _, path := range append(paths, filepath.Join(repo, "README.md")) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = string(data)
	}
	return all
}

func blocks(page, kind string) (all []string) {
	for _, m := range regexp.MustCompile("(?s)```"+kind+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		all = append(all, m[1])
	}
	return all
}

// Each page gets a copy of the examples. Its YAML blocks that start with a path
// are written there, and then every judge command in its sh blocks has to
// succeed, or exit 1 where a comment says that it fails.
func TestTheDocsCommandsRun(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3", "g++", "go")
	for path, page := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, name := range []string{"solutions", "problems"} {
				if err := os.CopyFS(filepath.Join(dir, name), os.DirFS(filepath.Join(repo, name))); err != nil {
					t.Fatal(err)
				}
			}
			for _, block := range blocks(page, "yaml") {
				if m := regexp.MustCompile(`\A# (\S+\.yaml)\n`).FindStringSubmatch(block); m != nil {
					write(t, filepath.Join(dir, m[1]), block)
				}
			}
			for line := range strings.Lines(strings.ReplaceAll(strings.Join(blocks(page, "sh"), ""), "\\\n", "")) {
				if line = strings.Replace(line, "go run ./cmd/judge ", "judge ", 1); !strings.HasPrefix(line, "judge ") {
					continue
				}
				cmd := exec.Command("sh", "-c", line)
				cmd.Dir = dir
				if out, err := cmd.CombinedOutput(); exitCode(err) != strings.Count(line, "# fails") {
					t.Errorf("%s%v\n%s", line, err, out)
				}
			}
		})
	}
}

func TestTheReadmeShowsARealRun(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	line, shown, _ := strings.Cut(blocks(pages(t)[filepath.Join(repo, "README.md")], "console")[0], "\n")
	dir := testenv.Write(t, map[string]string{"14500.py": example(t, "14500/missing-shape.py")})
	out, _ := command(dir, strings.Fields(line)[2:]...).Output()
	timing := regexp.MustCompile(`in [\d.]+ m?s \([\d,]+ runs/s\)`)
	if got := timing.ReplaceAllString(string(out), ""); got != timing.ReplaceAllString(shown, "") {
		t.Errorf("it prints\n%s", out)
	}
}

func TestTheDocsFormatsParseAndLinksResolve(t *testing.T) {
	all := pages(t)
	forms := regexp.MustCompile("(?m)^\\| `(.*?)` \\|").FindAllStringSubmatch(all[filepath.Join(repo, "docs", "formats.md")], -1)
	if len(forms) < 30 {
		t.Errorf("found only %d forms", len(forms))
	}
	for _, m := range forms {
		if _, err := format.Parse(strings.ReplaceAll(m[1], `\|`, "|")); err != nil {
			t.Error(err)
		}
	}
	for path, page := range all {
		for _, m := range regexp.MustCompile(`\]\(([^)#]+)`).FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), m[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestAnArchiveAndGoInstallEachJudgeInAnEmptyFolder(t *testing.T) {
	if !thorough() {
		t.Skip("builds six systems' binaries; set CI=true")
	}
	testenv.Need(t, "zip", "sha256sum")
	dir := testenv.Write(t, map[string]string{"empty/3085.go": example(t, "3085/rescan.go")})
	cmd := exec.Command("sh", "-ec", `"$REPO/tools/release.sh" 9.9.9 dist > /dev/null
		(cd dist && sha256sum -c judge_9.9.9_checksums.txt)
		tar -xzf dist/judge_9.9.9_$1.tar.gz; test -s judge_9.9.9_$1/completions/_judge
		GOBIN="$PWD/bin" go install -C "$REPO" ./cmd/judge
		cd empty; ../judge_9.9.9_$1/judge --version; ../judge_9.9.9_$1/judge test 3085.go; ../bin/judge test 3085.go`, "sh", runtime.GOOS+"_"+runtime.GOARCH)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if s := string(out); err != nil || strings.Count(s, ": OK") != 6 || strings.Count(s, "AC Accepted") != 2 || !strings.Contains(s, "version 9.9.9") {
		t.Errorf("%v\n%s", err, out)
	}
}
