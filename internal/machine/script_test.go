package machine

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/testenv"
)

const (
	pythonBeside = "import io, os, sys\npath = os.path.join(os.path.dirname(__file__), 'data.txt')\n"
	nodeBeside   = "const fs = require('fs'), path = __dirname + '/data.txt'\n"
)

// besideFiles builds a script in a folder where each way to a file or a module gives "file".
func besideFiles(t *testing.T, name, code string) Program {
	t.Helper()
	t.Parallel()
	testenv.Need(t, map[string]string{".py": "python3", ".js": "node", ".mjs": "node", ".sh": "bash", ".rb": "ruby"}[filepath.Ext(name)])
	dir := disk.Dir(testenv.Write(t, map[string]string{
		name: code, "judge.yaml": "languages: {bash: {extensions: .sh, run: 'bash {source}'}}",
		"data.txt": "file", "x.py": "X = 'file'", "queue.py": "X = 'file'", "x.sh": "X=file", "far/x.rb": "X = 'file'",
		"own/package.json": "\xef\xbb\xbf" + `{"main": "x.js"}`, "own/x.js": "module.exports = 'file'", "own/index.js": "",
		"plain/package.json": "{}", "plain/index.js": "module.exports = 'file'",
		"far/all.rb":              "Dir[File.join(__dir__, 'x*.rb')].each { |f| require f }",
		"finder.py":               "import pathlib\nX = next(pathlib.Path(__file__).parent.glob('data.*')).read_text()",
		"numbers/__init__.py":     "X = 'file'",
		"graphlib.py":             "X = 'file'",
		"heapq.py":                "input()\nprint('another solution')\nexit()",
		"package.json":            `{"imports": {"#x": "./far/y.js"}}`,
		"node_modules/x/index.js": "module.exports = 'file'",
		"far/x.js":                "module.exports = require('./y')", "far/y.js": "module.exports = 'file'",
	}))
	if err := os.Symlink("far/x.js", dir.Abs("link.js")); err != nil && strings.Contains(code, "link") {
		testenv.Skip(t, "symbolic links")
	}
	program, err := buildIn(t, dir, name, Options{Limits: limit.Set{Time: 3 * time.Second}})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// printed is the output of a run, or RE.
func printed(t *testing.T, program Program, input string) string {
	t.Helper()
	outcome, err := program.Run(t.Context(), 0, Request{Input: bytesOf(input)})
	if err != nil {
		t.Fatal(err)
	}
	if outcome.Usage.Exit != 0 {
		t.Logf("%s", outcome.Usage.Stderr)
		return "RE"
	}
	return strings.TrimSpace(textOf(outcome.Output))
}

func TestAFileBesideAScriptIsDataButNeverTheInput(t *testing.T) {
	testenv.SkipEveryday(t)
	for name, row := range map[string]struct{ code, want string }{
		"replaced.py": {code: pythonBeside + "sys.stdin = open(path)\nprint(input())", want: "RE"},
		"with.py":     {code: pythonBeside + "with open(path) as sys.stdin: print(input())", want: "RE"},
		"rebound.py":  {code: pythonBeside + "input = open(path).readline\nprint(input())", want: "RE"},
		"unread.js":   {code: nodeBeside + "console.log('' + fs.readFileSync(path))", want: "RE"},
		"unread.sh":   {code: `cat "$(dirname "$0")"/data.txt`, want: "RE"},

		"asks.py":    {code: pythonBeside + "print((open(path) if os.path.exists(path) else sys.stdin).read())", want: "stdin"},
		"catches.py": {code: pythonBeside + "try: f = open(path)\nexcept Exception: f = sys.stdin\nprint(f.read())", want: "stdin"},
		"fails.py":   {code: pythonBeside + "try: print(open(path).read())\nexcept Exception: int(input())", want: "RE"},
		"debugs.py":  {code: pythonBeside + "if os.path.exists(path): debug = print\ndebug(input())", want: "RE"},
		"globs.py":   {code: pythonBeside + "import glob\nprint(open((glob.glob(path) + [0])[0]).read())", want: "stdin"},
		"path.py":    {code: "import heapq, sys\nsys.path.append('..')\nprint(input())", want: "stdin"},
		"asks.js":    {code: nodeBeside + "console.log('' + fs.readFileSync(fs.existsSync(path) ? path : 0))", want: "stdin"},
		"asks.sh":    {code: `f=$(dirname "$0")/data.txt; if [ -f "$f" ]; then cat "$f"; else cat; fi`, want: "stdin"},

		"table.py":   {code: pythonBeside + "try: input()\nexcept: pass\nprint(open(path).read())", want: "file"},
		"sized.py":   {code: pythonBeside + "table = open(path).read()\nprint(os.read(0, os.fstat(0).st_size) and table)", want: "file"},
		"wrapped.py": {code: pythonBeside + "sys.stdin = io.TextIOWrapper(sys.stdin.buffer)\nprint(input() and open(path).read())", want: "file"},
		"thread.py": {
			code: pythonBeside + "import threading\ninput()\nthreading.Thread(target=lambda: print(open(path).read())).start()", want: "file",
		},
		"own.py":         {code: "from queue import X\nprint(input() and X)", want: "file"},
		"own-package.py": {code: "import numbers\nprint(input() and numbers.X)", want: "file"},
		"runs-module.py": {code: "import runpy\nprint(input() and runpy.run_module('x')['X'])", want: "file"},
		"starts.py": {
			code: pythonBeside + "import subprocess\ninput()\nsubprocess.run([sys.executable, path[:-8] + 'x.py'], check=True)\nprint('file')", want: "file",
		},
		"computed.py": {code: `print(input() and f"{__import__('x').X}")`, want: "file"},
		"table.js": {
			code: "// \xc1\xd6\n" + nodeBeside + "try { fs.readFileSync(0) } catch {}\nconsole.log('' + fs.readFileSync(path))", want: "file",
		},
		"package.mjs": {code: "import x from 'x'; process.stdin.resume(); console.log(x)", want: "file"},
		"alias.mjs":   {code: "import x from '#x'; process.stdin.resume(); console.log(x)", want: "file"},
		"main.js":     {code: "require('fs').readFileSync('/dev/stdin'); console.log(require('./own'))", want: "file"},
		"index.js":    {code: "console.log(require('./plain'))", want: "file"},
		"linked.js":   {code: "require('fs').readFileSync('/dev/stdin'); console.log(require('./link'))", want: "file"},
		"searches.py": {code: "import pathlib\nfor f in pathlib.Path(__file__).parent.glob('x.p?'): exec(f.read_text())\nprint(input() and X)", want: "file"},
		"searches.rb": {code: "Dir[File.join(__dir__, 'far', '*.rb')].each { |f| require f }\nputs gets && X", want: "file"},
		"module.rb":   {code: "require_relative 'far/all'\nputs gets && X", want: "file"},
		"module.py":   {code: "from finder import X\nprint(input() and X)", want: "file"},
		"namesake.py": {code: "import graphlib\nprint(input() and graphlib.X)", want: "file"},
		"star.py":     {code: "from graphlib import *\nprint(input() and X)", want: "file"},
		"lists.py":    {code: pythonBeside + "print(input() and [f for f in os.listdir(os.path.dirname(path)) if 'data' in f][0] and 'file')", want: "file"},
		"typo.py":     {code: "import heapq\nheapq.push(input())", want: "RE"},
		"climbs.py": {code: "import pathlib\nup = pathlib.Path(__file__).parents\n" +
			"print(input() and next(d for d in up if (d / 'data.txt').exists()) and 'file')", want: "file"},
		"loops.py": {
			code: pythonBeside + "d = path\nwhile not os.path.exists(d + '/data.txt'): d = os.path.dirname(d)\nprint(input() and 'file')", want: "file",
		},
		"library.sh": {code: `source "$(dirname "$0")/x.sh"; read exists; echo $X`, want: "file"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := printed(t, besideFiles(t, name, row.code), "stdin"); got != row.want {
				t.Errorf("got %q, want %q", got, row.want)
			}
		})
	}
}

// Generators and most checkers get no standard input either.
func TestWithNoInputAFileIsAlwaysData(t *testing.T) {
	program := besideFiles(t, "a.py", pythonBeside+"print(open(path).read())")
	for _, row := range []struct{ input, want string }{{"", "file"}, {"5\n", "RE"}, {"\n", "file"}} {
		if got := printed(t, program, row.input); got != row.want {
			t.Errorf("on %q, got %q, want %q", row.input, got, row.want)
		}
	}
}

func TestAScriptThatMovesStillRunsWarm(t *testing.T) {
	program := besideFiles(t, "a.py", pythonBeside+"print(input(), open(path).read())")
	if _, err := program.RunWarm(t.Context(), 0, Request{Input: bytesOf("1")}, time.Minute); !errors.Is(err, ErrNoWarmRunner) {
		t.Errorf("the copy's warm failure gave %v", err)
	}
	printed(t, program, "2")
	outcome, err := program.RunWarm(t.Context(), 0, Request{Input: bytesOf("3")}, time.Minute)
	if got := textOf(outcome.Output); err != nil || got != "3 file\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

// A checker answers by its exit code. In place, this one would import another solution.
func TestAnExitCodeOfItsOwnKeepsAScriptWithItsCopy(t *testing.T) {
	program := besideFiles(t, "a.py", "import heapq, os, sys\nos.stat(__file__)\ninput()\nsys.exit(42 + len(heapq.nsmallest(1, [0])))")
	outcome, err := program.Run(t.Context(), 0, Request{Input: bytesOf("1")})
	if err != nil || outcome.Usage.Exit != 43 {
		t.Errorf("got %d, %v: %s", outcome.Usage.Exit, err, outcome.Usage.Stderr)
	}
}

func TestACrashOnBlankInputStands(t *testing.T) {
	program := besideFiles(t, "a.py", pythonBeside+"if os.path.exists(path): sys.stdin = open(path)\nprint(input())")
	if got := printed(t, program, ""); got != "RE" {
		t.Errorf("got %q", got)
	}
}

func TestNumbaIsGivenAFolderThatItCanWriteTo(t *testing.T) {
	program := besideFiles(t, "a.py", "import os\nos.makedirs(os.path.join(os.environ['NUMBA_CACHE_DIR'], 'cache'))\nprint(input())")
	if got := printed(t, program, "1"); got != "1" {
		t.Errorf("got %q", got)
	}
}
