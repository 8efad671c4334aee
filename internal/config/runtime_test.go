package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/testenv"
)

func TestANewLanguageGetsTheRuntimeOfItsCompiler(t *testing.T) {
	for keys, want := range map[string]lang.Runtime{
		"extensions: .cpp, compile: 'g++ -std=c++20 {source}'":               "native",
		"extensions: .cc, compile: 'ccache /opt/x86_64-w64-g++-12 {source}'": "native",
		"extensions: .c, compile: \"sh -c 'clang-17 {source}'\"":             "native",
		"compile: 'g++ {source}'":                                            "native",
		"extensions: .rs, compile: 'rustc --edition 2024 {source}'":          "rust",
		"extensions: .java, compile: 'javac --release 8 {source}'":           "jvm",
		"extensions: .cpp, compile: 'g++ {source}', runtime: other":          "other",
		"extensions: .cpp, compile: 'cl {source}'":                           "other",
		"extensions: .c, compile: 'python3 build.py --backend-gcc {source}'": "other",
		"extensions: .s, compile: 'gcc {source}'":                            "other",
		"extensions: .py, run: 'python3.12 {source}'":                        "python",
		"extensions: .js, run: '/opt/bin/node {source}'":                     "node",
		"extensions: .py, run: 'python2 {source}'":                           "other",
		"extensions: .py": "other",
	} {
		path := filepath.Join(t.TempDir(), "judge.yaml")
		if !strings.Contains(keys, "run:") {
			keys += ", run: x"
		}
		if err := os.WriteFile(path, []byte("languages: {mine: {"+keys+"}}"), 0o600); err != nil {
			t.Fatal(err)
		}
		settings, err := LoadSettings(path)
		if err != nil {
			t.Fatal(err)
		}
		if got := settings.Languages["mine"].Runtime; got != want {
			t.Errorf("%s has the runtime %q, want %q", keys, got, want)
		}
	}
}

func TestAUsersOwnDefinitionOfALaterLanguageWins(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"judge.yaml": `languages:
  typescript: {extensions: [.ts], run: "deno run {source}"}
  cs: {extensions: [.cs], compile: "mcs {source} -out:{binary}", run: "mono {binary}"}
  ruby: {time_factor: 5}`})
	settings, err := LoadSettings(filepath.Join(dir, "judge.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	if l := settings.Languages.ForFile("a.ts"); l.Compile != nil || l.Runtime != lang.Other || l.Allowance != (limit.Allowance{}) {
		t.Errorf("TypeScript is %+v", l)
	}
	if l := settings.Languages.ForFile("a.cs"); l.Name != "cs" || l.Runtime != lang.Other {
		t.Errorf("C# is %+v", l)
	}
	if l := settings.Languages.ForFile("a.rb"); l.Runtime != lang.Ruby || l.Allowance.TimeFactor != 5 {
		t.Errorf("Ruby is %+v", l)
	}
}

func TestTheInterpreterThatRunsASourceChecksItToo(t *testing.T) {
	for keys, want := range map[string]string{
		"run: '.venv/bin/python {source}'":                        ".venv/bin/python",
		"run: 'pypy3 {source}'":                                   "pypy3",
		"run: '/opt/python3.13.exe {source}'":                     "/opt/python3.13.exe",
		"run: './run_python.sh {source}'":                         "python3",
		"run: 'python3.13-dbg {source}'":                          "python3.13-dbg",
		"run: 'uv run {source}'":                                  "python3",
		"run: 'pypy3 {source}', compile: 'python3 c.py {source}'": "python3",
	} {
		path := filepath.Join(t.TempDir(), "judge.yaml")
		if err := os.WriteFile(path, []byte("languages: {python: {"+keys+"}}"), 0o600); err != nil {
			t.Fatal(err)
		}
		settings, err := LoadSettings(path)
		if err != nil {
			t.Fatal(err)
		}
		if got := settings.Languages["python"].Compile[0][0]; got != want {
			t.Errorf("%s is checked by %q, want %q", keys, got, want)
		}
	}
}
