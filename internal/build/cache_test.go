package build

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/testenv"
)

// writeUnseen changes a file, and puts its date back.
func (p *project) writeUnseen(name, content string) {
	p.t.Helper()
	before, err := os.Stat(p.path(name))
	p.write(name, content)
	if err == nil {
		p.check(os.Chtimes(p.path(name), before.ModTime(), before.ModTime()))
	}
}

// archive makes a C library whose function x returns a value.
func (p *project) archive(name string, value int) {
	p.t.Helper()
	p.write("x.c", fmt.Sprintf("int x(void) { return %d; }", value))
	cmd := exec.Command("sh", "-c", `gcc -c x.c && mkdir -p "$(dirname "$0")" && ar rc "$0" x.o`, name)
	cmd.Dir = p.dir
	p.check(cmd.Run())
}

func passesOn(flags string) string { return "#!/bin/sh\nexec gcc " + flags + " \"$@\"\n" }

const definesThree = "#define X 3\n"

func writes(name, content string) func(*project) {
	return func(p *project) { p.writeUnseen(name, content) }
}

// staleRow is a program that prints 2, and a change after which it prints 3.
type staleRow struct {
	files   map[string]string
	env     map[string]string
	before  func(*project)
	change  func(*project)
	keyless bool // it may read files, so no answer of it is kept
	unknown bool // nothing tells what made it, so it is built each time
}

var staleRows = map[string]staleRow{
	"a variable that a script only tests for": {
		files: map[string]string{
			"a.c": printsX, "judge.yaml": compileC("./cc.sh {source} -o {binary}"),
			"cc.sh": "#!/bin/bash\nif [[ -v JUDGE_THREE ]]; then exec gcc -DX=3 \"$@\"; fi\nexec gcc -DX=2 \"$@\"\n",
		},
		env:    map[string]string{},
		change: func(p *project) { p.t.Setenv("JUDGE_THREE", "") },
	},
	"a new file for a script's wildcard": {
		files: map[string]string{
			"a.c": "__attribute__((weak)) int X = 2;" + printsX, "lib/old/y.c": "int y;",
			"cc.sh": passesOn("lib/*/*.c") + "rm -f ./*.o", "judge.yaml": compileC("./cc.sh {source} -o {binary}"),
		},
		change: writes("lib/new/x.c", "int X = 3;"),
	},
	"a header from a variable": {
		files:  map[string]string{"a.c": includesX, "lib/x.h": definesX},
		env:    map[string]string{"C_INCLUDE_PATH": "{workspace}/lib"},
		change: writes("lib/x.h", definesThree),
	},
	"a header that -MMD leaves out": {
		files: map[string]string{
			"a.c": "#include <y.h>" + printsX, "lib/y.h": `#include "x.h"`, "lib/x.h": definesX,
			"judge.yaml": compileC("gcc -MMD -isystem {workspace}/lib {source} -o {binary}"),
		},
		change: writes("lib/x.h", definesThree),
	},
	"a header that a script's -MMD leaves out": {
		files: map[string]string{
			"a.c": "#include <y.h>" + printsX, "lib/y.h": `#include "x.h"`, "lib/x.h": definesX,
			"cc.sh": passesOn("-MMD"), "judge.yaml": compileC("./cc.sh {source} -o {binary}"),
		},
		env:     map[string]string{"C_INCLUDE_PATH": "{workspace}/lib"},
		change:  writes("lib/x.h", definesThree),
		keyless: true,
		unknown: true,
	},
	"a later header that was only asked about": {
		files: map[string]string{
			"a.c": "#include <y.h>" + printsX, "lib/y.h": "#if __has_include_next(<x.h>)\n#define X 3\n#else\n#define X 2\n#endif\n",
			"judge.yaml": compileC("gcc -I {workspace}/lib -I {workspace}/new {source} -o {binary}"),
		},
		change: writes("new/x.h", ""),
	},
	"the variable itself": {
		files:  map[string]string{"a.c": includesX, "lib/x.h": definesX, "new/x.h": definesThree},
		env:    map[string]string{"C_INCLUDE_PATH": "{workspace}/lib"},
		change: func(p *project) { p.t.Setenv("C_INCLUDE_PATH", p.path("new")) },
	},
	"a header that hides another": {
		files: map[string]string{
			"a.c": "#include <sub/x.h>" + printsX, "lib/sub/x.h": definesX,
			"judge.yaml": compileC("gcc -I {workspace}/new -isystem {workspace}/lib {source} -o {binary}"),
		},
		change: writes("new/sub/x.h", definesThree),
	},
	"a header that hides the system's": {
		files: map[string]string{
			"a.c":        "#include <iso646.h>\n#ifndef X\n#define X 2\n#endif" + printsX,
			"judge.yaml": compileC("gcc -I {workspace} {source} -o {binary}"),
		},
		change: writes("iso646.h", definesThree),
	},
	"a header beside its includer": {
		files: map[string]string{
			"a.c": "#include <sub/y.h>" + printsX, "lib/sub/y.h": `#include "x.h"`, "lib/x.h": definesX,
			"judge.yaml": compileC("gcc -I {workspace}/lib {source} -o {binary}"),
		},
		change: writes("lib/sub/x.h", definesThree),
	},
	"a header that was only asked about": {
		files: map[string]string{
			"a.c":        "#if __has_include(<x.h>)\n#define X 3\n#else\n#define X 2\n#endif" + printsX,
			"judge.yaml": compileC("gcc -I {workspace} {source} -o {binary}"),
		},
		change: writes("x.h", ""),
	},
	"the header of a second source": {
		files: map[string]string{
			"a.c": "int x(void);\n#define X x()" + printsX, "b.c": "#include \"x.h\"\nint x(void) { return X; }", "x.h": definesX,
			"judge.yaml": compileC("gcc {workspace}/b.c {source} -o {binary}"),
		},
		change: writes("x.h", definesThree),
	},
	"a header before a second source": {
		files: map[string]string{
			"a.c": includesX, "b.c": "", "lib/x.h": definesX,
			"judge.yaml": compileC("gcc -I {workspace}/lib {source} {workspace}/b.c -o {binary}"),
		},
		change: writes("lib/x.h", definesThree),
	},
	"a library": {
		files: map[string]string{
			"a.c": "int x(void);\n#define X x()" + printsX, "judge.yaml": compileC("gcc {source} -L {workspace}/lib -lx -o {binary}"),
		},
		before:  func(p *project) { p.archive("lib/libx.a", 2) },
		change:  func(p *project) { p.archive("lib/libx.a", 3) },
		keyless: true,
	},
	"a response file within another": {
		files:  map[string]string{"a.c": printsX, "outer": "@inner", "inner": "-DX=2", "judge.yaml": compileC("gcc @outer {source} -o {binary}")},
		change: writes("inner", "-DX=3"),
	},
	"a variable that a wrapper reads": {
		files:  map[string]string{"a.c": printsX, "cc": passesOn("$MINE"), "judge.yaml": compileC("{workspace}/cc {source} -o {binary}")},
		env:    map[string]string{"MINE": "-DX=2"},
		change: func(p *project) { p.t.Setenv("MINE", "-DX=3") },
	},
	"a file that a wrapper reads": {
		files: map[string]string{
			"a.c": printsX, "cc": passesOn(`$(cat "$(dirname "$0")/flags")`), "flags": "-DX=2",
			"judge.yaml": compileC("{workspace}/cc {source} -o {binary}"),
		},
		change: writes("flags", "-DX=3"),
	},
	"a header that a wrapper finds from its working folder": {
		files: map[string]string{
			"a.c": includesX, "lib/x.h": definesX, "cc": passesOn(`-I "$PWD"/l?b`), "judge.yaml": compileC("./cc {source} -o {binary}"),
		},
		change: writes("lib/x.h", definesThree),
	},
	"a header of a converted source": {
		files:  map[string]string{"a.c": koreanString + `#include "x.h"` + printsX, "x.h": definesX},
		change: writes("x.h", definesThree),
	},
	"the compiler behind a launcher": {
		files: map[string]string{
			"a.c": printsX, "two": passesOn("-DX=2"), "three": passesOn("-DX=3"), "bin/keep": "",
			"judge.yaml": compileC("env my-gcc {source} -o {binary}"),
		},
		env:    map[string]string{"PATH": "{workspace}/bin:" + os.Getenv("PATH")},
		before: func(p *project) { p.link("bin/my-gcc", "../two") },
		change: func(p *project) { p.link("bin/my-gcc", "../three") },
	},
}

func TestABuildIsReusedUntilWhatMadeItChanges(t *testing.T) {
	for name, row := range staleRows {
		t.Run(name, func(t *testing.T) {
			if row.env == nil {
				t.Parallel()
			}
			p := layout{main: "a.c", files: row.files, env: row.env}.create(t)
			if row.before != nil {
				row.before(p)
			}
			first := p.prints("a.c", "2")
			p.write("notes.txt", "this changes nothing")
			if again := p.prints("a.c", "2"); again.compiled != row.unknown || again.key != first.key {
				t.Errorf("with no change, built again: %v, with the key %q for %q", again.compiled, again.key, first.key)
			}
			row.change(p)
			changed := p.prints("a.c", "3")
			if row.keyless && changed.key != "" {
				t.Errorf("it has the key %q", changed.key)
			}
			if !row.keyless && changed.key == first.key {
				t.Errorf("the key is still %q", first.key)
			}
		})
	}
}

func TestABuildOfUnknownInputsIsNeverReused(t *testing.T) {
	for name, settings := range map[string]string{
		"another runtime": newC("runtime: other"),
		"a build script":  compileC("python3 build.py {source} -o {binary}"),
	} {
		t.Run(name, func(t *testing.T) {
			p := layout{
				main:  "a.c",
				files: map[string]string{"a.c": includesX, "lib/x.h": definesX, "build.py": buildsInPython, "judge.yaml": settings},
				env:   map[string]string{"CPATH": "{workspace}/lib"},
			}.create(t)
			if first := p.prints("a.c", "2"); first.key != "" {
				t.Errorf("it has the key %q", first.key)
			}
			p.writeUnseen("lib/x.h", definesThree)
			p.prints("a.c", "3")
		})
	}
}

func TestCPlusIncludePathEditedAndThenUnset(t *testing.T) {
	p := layout{
		main:  "a.cpp",
		files: map[string]string{"a.cpp": includesX, "lib/x.h": definesX},
		env:   map[string]string{"CPLUS_INCLUDE_PATH": "{workspace}/lib"},
	}.create(t)
	p.prints("a.cpp", "2")
	p.writeUnseen("lib/x.h", definesThree)
	p.prints("a.cpp", "3")
	p.check(os.Unsetenv("CPLUS_INCLUDE_PATH"))
	p.prints("a.cpp", "CE")
}

func TestAHeaderSavedDuringTheBuildIsNotMissed(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	p := newProject(t, map[string]string{
		"a.c": includesX, "lib/x.h": definesX, "judge.yaml": compileC("{workspace}/cc -I {workspace}/lib {source} -o {binary}"),
	})
	// The script computes the header's name, so only the compiler's list gives it away.
	p.write("cc", `#!/bin/sh
		gcc "$@" || exit
		for h in "$(dirname "$0")"/l*/*; do grep -q 3 "$h" || echo '#define X 3' > "$h"; done`)
	if first := p.prints("a.c", "2"); first.key != "" {
		t.Errorf("a build of unknown headers has the key %q", first.key)
	}
	p.prints("a.c", "3")
}

func TestASourceSavedAfterItWasReadIsNotMissed(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	const code = "#include \"x.h\"\n#define X 2" + printsX
	p := newProject(t, map[string]string{"a.c": code, "x.h": ""})
	f, err := source.Read(disk.Dir(p.dir), "a.c", p.languages(), "")
	p.check(err)
	saveAnother := func() { p.write("a.c", strings.Replace(code, "2", "3", 1)) }
	program, err := p.builder().Build(t.Context(), f, Options{Compiling: saveAnother})
	p.check(err)
	program.Close()
	if program.Key != "" {
		t.Errorf("a build of another text has the key %q", program.Key)
	}
}

// withPrecompiledHeader is a project that has used the precompiled form of its own bits/stdc++.h.
func withPrecompiledHeader(t *testing.T) *project {
	testenv.Need(t, "g++")
	const header = "#if __has_include(<y.h>)\n#include <y.h>\n#else\n#include <x.h>\n#endif\n"
	p := newProject(t, map[string]string{
		"a.cpp": "#include <bits/stdc++.h>" + printsX, "lib/bits/stdc++.h": header, "lib/x.h": definesX,
		"judge.yaml": "languages: {cpp: {compile: 'g++ -I {workspace}/lib {source} -o {binary}'}}",
	})
	program, err := p.tryBuild("a.cpp")
	p.check(err)
	program.Close()
	encoded, err := json.Marshal(program.builder.missingHeader)
	p.check(err)
	var job headerJob
	p.check(json.Unmarshal(encoded, &job))
	p.check(job.run(t.Context()))

	p.write("a.cpp", "#include <bits/stdc++.h>\n"+printsX)
	program, err = p.tryBuild("a.cpp")
	p.check(err)
	program.Close()
	made, _ := filepath.Glob(filepath.Join(p.cache.Dir, "header-*", "bits", "*.gch"))
	if len(made) != 1 || program.builder.missingHeader != nil {
		t.Fatalf("the precompiled header was not used: %q", made)
	}
	return p
}

func TestAPrecompiledHeaderFollowsItsHeaders(t *testing.T) {
	t.Parallel()
	p := withPrecompiledHeader(t)
	p.writeUnseen("lib/x.h", definesThree)
	p.prints("a.cpp", "3")
}

func TestAPrecompiledHeaderSeesAHeaderThatWasMissing(t *testing.T) {
	t.Parallel()
	p := withPrecompiledHeader(t)
	p.write("lib/y.h", definesThree)
	p.prints("a.cpp", "3")
}

func TestAVariableThatRustReadsRebuilds(t *testing.T) {
	p := layout{main: "a.rs", files: map[string]string{"a.rs": `fn main() { println!(env!("MINE")); }`}}.create(t)
	for _, value := range []string{"2", "3"} {
		t.Setenv("MINE", value)
		p.prints("a.rs", value)
	}
}

func TestTheKeyFollowsHowAProgramRuns(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	p := newProject(t, map[string]string{"a.py": "import x, sys\nprint(x.X, open(0).read())", "x.py": "X = 2"})
	seen := map[string]bool{"": true}
	for _, settings := range []string{"{}", "{run: 'python3 -O {source}'}", "{env: {MODE: slow}}"} {
		p.write("judge.yaml", "languages: {python: "+settings+"}")
		key := p.prints("a.py", "2").key
		if seen[key] {
			t.Errorf("%s has the key %q", settings, key)
		}
		seen[key] = true
	}
}

func TestAProgramThatLoadsOtherFilesHasNoKey(t *testing.T) {
	t.Parallel()
	for name, files := range map[string]map[string]string{
		"path.py":      {"path.py": "import sys\nsys.path.append('/opt/mine')"},
		"installed.py": {"installed.py": "if False: import numpy"},
		"opens.py":     {"opens.py": "import x", "x.py": "def f(name): return open(name)"},
		"env.py":       {"env.py": "", "judge.yaml": "languages: {python: {env: {PYTHONPATH: '{workspace}'}}}"},
		"wrapped.py":   {"wrapped.py": "", "run.py": "", "judge.yaml": "languages: {python: {run: 'python3 {workspace}/run.py {source}'}}"},
		"package.js":   {"package.js": "if (false) require('big')"},
		"header.c": {
			"header.c": includesX, "lib/x.h": "#include <stdio.h>\n#define X !fopen(\"/opt/table\", \"r\")",
			"judge.yaml": compileC("gcc -I {workspace}/lib {source} -o {binary}"),
		},
	} {
		needFor(t, name)
		if r := newProject(t, files).run(name); r.key != "" || r.stderr != "" {
			t.Errorf("%s has the key %q\n%s", name, r.key, r.stderr)
		}
	}
}

func TestAFailedLinkShowsNoTrace(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	p := newProject(t, map[string]string{"a.c": "int x(void);\n#define X x()" + printsX})
	r := p.prints("a.c", "CE")
	if !strings.Contains(r.stderr, "main") || strings.Contains(r.stderr, "crt") || strings.Contains(r.stderr, "libc.a") {
		t.Error(r.stderr)
	}
}

// randomEdit changes a workspace in a way that may change what a.c or a.py prints, and says what it did.
func randomEdit(p *project, random *rand.Rand) string {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	value := random.IntN(10)
	dir := pick(".", "one", "two", "three")
	switch random.IntN(8) {
	case 0:
		_ = os.Remove(p.path(dir + "/x.h"))
		_ = os.Remove(p.path(dir + "/x.py"))
		return "remove x in " + dir
	case 1:
		p.t.Setenv("C_INCLUDE_PATH", p.path(dir))
		p.t.Setenv("PYTHONPATH", pick("", p.path(dir)))
		return "search " + dir
	case 2:
		p.link("linked", dir)
		return "link to " + dir
	case 3:
		p.writeUnseen("flags", fmt.Sprintf("-DY=%d", value))
		return "change the flags"
	case 4:
		command := pick("gcc", "./cc") + pick("", " -I one", " -I linked", " -isystem two") + " @flags {source} -o {binary}"
		p.write("judge.yaml", compileC(command))
		return command
	case 5:
		p.writeUnseen("cc", passesOn("-I "+dir))
		return "have the wrapper search " + dir
	}
	p.writeUnseen(dir+"/x.h", fmt.Sprintf("#define X (%d * 10 + Y)\n", value))
	p.writeUnseen(dir+"/x.py", fmt.Sprintf("X = %d\n", value))
	return "write x in " + dir
}

func TestAUsedCacheAndAnEmptyOneAgree(t *testing.T) {
	testenv.Need(t, "gcc", "python3")
	seeds := 1
	edits := 6
	if testenv.Long() {
		seeds = 3
		edits = 25
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			checkRandomEdits(t, rand.New(rand.NewPCG(uint64(seed), 0)), edits)
		})
	}
}

func checkRandomEdits(t *testing.T, random *rand.Rand, edits int) {
	used := newProject(t, map[string]string{
		"a.c": `#include "x.h"` + printsX, "a.py": importsX, "cc": passesOn(""), "flags": "-DY=0", "three/x.h": "#define X Y",
		"judge.yaml": compileC("gcc @flags {source} -o {binary}"),
	})
	t.Setenv("C_INCLUDE_PATH", used.path("three"))
	t.Setenv("PYTHONPATH", "")
	outputs := map[string]string{} // by key, as the engine remembers answers
	var history []string
	for range edits {
		history = append(history, randomEdit(used, random))
		empty := &project{t: t, dir: used.dir, cache: &cache.Cache{Dir: t.TempDir(), Limit: limit.GB}}
		for _, name := range []string{"a.c", "a.py"} {
			got := used.run(name)
			want := empty.run(name).output
			remembered, known := outputs[got.key]
			if got.output != want || got.key != "" && known && remembered != want {
				t.Fatalf("%s gave %q, or %q by its key, but %q with an empty cache, after %q", name, got.output, remembered, want, history)
			}
			outputs[got.key] = got.output
		}
	}
	if len(outputs) < 3 {
		t.Errorf("only %d keys were seen, after %q", len(outputs), history)
	}
}

func FuzzCompilerOutput(f *testing.F) {
	f.Add("a.o: a\\ b.c \\\n /x/$$y\\#.h\n-lm (/lib/libm.so)\nld: error\n")
	f.Fuzz(func(t *testing.T, output string) {
		for _, path := range prerequisites(output) {
			if path == "" || strings.Contains(path, "\n") {
				t.Fatalf("read the path %q", path)
			}
		}
		if kept := withoutLinkerTrace(output); strings.Count(kept, ": e") != strings.Count(output, ": e") {
			t.Fatalf("a message is missing from %q", kept)
		}
	})
}
