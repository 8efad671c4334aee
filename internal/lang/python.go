package lang

import (
	"bytes"
	_ "embed"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/token"
	"github.com/judge/judge/internal/verdict"
)

// Python is CPython and PyPy.
const Python Runtime = "python"

const traceback = "Traceback (most recent call last)"

var python = Traits{
	Name:             Python,
	Syntax:           always(pythonSyntax),
	Probes:           map[string]string{".py": pythonProbe},
	Coding:           codingBy(codingLine),
	NeedsUTF8:        true,
	Modules:          pythonModules,
	LoadsModulesLate: true,
	ModulesIn:        pythonModules,
	FollowsLinks:     true,
	Stage:            stagePython,
	ModulePaths:      []string{"PYTHONPATH"},
	FileWords: strings.Fields(`open open_code FileIO fileinput listdir scandir walk fwalk stat lstat access readlink
		exists lexists isfile isdir getsize getmtime chdir system popen posix_spawn posix_spawnp
		execl execle execlp execlpe execv execve execvp execvpe spawnl spawnle spawnlp spawnlpe spawnv spawnve spawnvp spawnvpe
		subprocess pathlib glob shutil linecache sqlite3 shelve ctypes load loadtxt genfromtxt fromfile read_csv`),
	Searches: [][]string{
		{"glob", "("}, {"iglob", "("}, {"rglob", "("}, {"iter_modules", "("}, {"walk_packages", "("},
		{"listdir", "("}, {"scandir", "("}, {"os", ".", "walk"}, {"iterdir", "("},
	},
	Climbs:      pythonClimbs,
	MissesPlace: pythonMissesPlace,
	Launcher:    pythonLauncher(),
	// Numba refuses cache=True unless it can write somewhere.
	Env:  []string{"PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "NUMBA_CACHE_DIR=."},
	Warm: &Warm{Runner: "python/judge_server.py", Portable: true, Processes: 2, RunEndsWith: []string{"{source}"}, Command: warmPython},

	Interpreter: &Interpreter{
		Names: []string{"python", "pypy"},
		// A virtual environment's python.exe only starts the base one. The module is one that has a library of its own.
		Describe: []string{"-I", "-X", "utf8", "-c", "import sys, select; " +
			"print(getattr(sys, '_base_executable', sys.executable)); print(sys.prefix, select.__file__)"},
		HomeVariable: "__PYVENV_LAUNCHER__",
	},

	OutOfMemory: []string{"\nMemoryError"},
	Uncaught: []pattern{
		lazy(`Traceback \(most recent call last\):\r?\n[ |]+File "`),
		lazy(`(?m)^  File ".*", line \d+\r?\n(?:    .*\n)*(?:Syntax|Indentation|Tab)Error: `),
		lazy(`(?m)^SyntaxError: (?:Non-UTF-8 code starting with|encoding problem:) `),
	},
	ThreadDeath: []string{" in thread ", "Process Process-"},
	Crash:       pythonCrash,
	Signs: Signs{
		StackOverflow:   {"RecursionError"},
		DivisionByZero:  {"ZeroDivisionError"},
		NullPointer:     {"'NoneType'"},
		OutOfBounds:     {"IndexError"},
		IntegerOverflow: {"OverflowError"},
		MissingFile:     {"FileNotFound", "No such file", "unable to open database file"},
		MissingModule:   {"ModuleNotFoundError", "No module named", "cannot import name"},
		BadInput:        {"EOFError", "invalid literal", "values to unpack"},
		MissingKey:      {"KeyError"},
		UndefinedName:   {"NameError", "UnboundLocalError", "ReferenceError"},
	},
	OpensFile: lazy(`\bopen` + withFileName + `|\bsys\.stdin\s*=\s*open\s*\(\s*[^0\s]`),
	Hints:     pythonHints,
	Faster:    map[string]string{"python": "pypy"},
}

func pythonLauncher() *Launcher {
	launcher := &Launcher{Is: IsShim, Ask: []string{"-c", "import sys; print(sys.executable)"}}
	if runtime.GOOS == "windows" {
		// Any of these may be a launcher there, and python3 is often one that only opens the Store.
		launcher.Is = func(path string) bool { return strings.HasPrefix(strings.ToLower(disk.Stem(path)), "py") }
		launcher.Aliases = map[string][]string{"python3": {"python", "py", "python3"}}
	}
	return launcher
}

var pythonSyntax = token.Syntax{
	LineComments: []string{"#"},
	Quotes:       []token.Quote{{Mark: `"""`, Multiline: true}, {Mark: "'''", Multiline: true}, {Mark: `"`}, {Mark: "'"}},
	JoinsLines:   true,
}

// A declaration is a comment on the first line, or on the second if the first has no code.
var codingLine = lazy(`\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)

// codingBy finds the name of a declared encoding as the group of a pattern.
func codingBy(line pattern) func(text []byte) (start, end int) {
	return func(text []byte) (start, end int) {
		if !bytes.Contains(text, []byte("oding")) && !bytes.Contains(text, []byte("ODING")) {
			return 0, 0
		}
		m := line().FindSubmatchIndex(text)
		if m == nil {
			return 0, 0
		}
		return m[2], m[3]
	}
}

// pythonImports lists the dotted names that a source may import. "from a import b" gives a and a.b.
func pythonImports(s Source) []string {
	var modules []string
	for i, t := range s.Tokens {
		if name := calledImport(s.Tokens, i); name != "" {
			modules = append(modules, name)
		}
		if t.Text != "import" {
			continue
		}
		prefix := importedFrom(s.Tokens, i)
		if prefix != "" {
			modules = append(modules, prefix)
		}
		if prefix != "" && !strings.HasSuffix(prefix, ".") {
			prefix += "."
		}
		for _, name := range importedNames(s.Tokens, i+1) {
			modules = append(modules, prefix+name)
		}
	}
	return modules
}

// calledImport returns the name in a call such as __import__("sys") at an index, or "".
func calledImport(tokens token.List, i int) string {
	isPlainCall := tokens.Match(i, "__import__", "(") && tokens.Match(i+3, ")") && token.WordLength(tokens[i+2].Text) == 0
	if !isPlainCall {
		return ""
	}
	return tokens[i+2].Value()
}

// importedFrom returns what stands between "from" and the "import" at an index, or "".
func importedFrom(tokens token.List, i int) string {
	var parts []string
	for ; i > 0 && !tokens[i].StartsLine; i-- {
		before := tokens[i-1]
		if before.Text == "from" {
			slices.Reverse(parts)
			return strings.Join(parts, "")
		}
		if before.Text == "import" || before.Kind != token.Word && before.Text != "." {
			break
		}
		parts = append(parts, before.Text)
	}
	return ""
}

// importedNames reads a list such as "a.b as c, d" at an index.
func importedNames(tokens token.List, i int) []string {
	var names []string
	if tokens.Match(i, "(") {
		i++
	}
	for {
		name, next := tokens.Dotted(i)
		if name == "" {
			return names
		}
		names = append(names, name)
		if tokens.Match(next, "as") {
			next += 2
		}
		if !tokens.Match(next, ",") {
			return names
		}
		i = next + 1
	}
}

// standardPython holds the standard modules that solutions use.
const standardPython = `__future__ abc array atexit base64 bisect builtins calendar cmath collections copy
	dataclasses datetime decimal enum fileinput fractions functools gc graphlib hashlib heapq io itertools json
	math numbers operator os pprint queue random re statistics string struct sys textwrap threading time types typing`

func isStandardPython(module string) bool {
	top, _, _ := strings.Cut(module, ".")
	return slices.Contains(strings.Fields(standardPython), top)
}

func pythonModules(s Source, root string) []string {
	var paths []string
	for _, module := range pythonImports(s) {
		if isStandardPython(module) { // a neighbour named queue.py is another solution
			continue
		}
		name := strings.TrimLeft(module, ".")
		dir := root
		if dots := len(module) - len(name); dots > 0 {
			dir = filepath.Join(s.dir(), strings.Repeat("../", dots-1))
		}
		for part := range strings.SplitSeq(name, ".") {
			paths = append(paths, candidates(dir, part, ".py", "/__init__.py")...)
			dir = filepath.Join(dir, part)
		}
	}
	return append(paths, exportedModules(s)...)
}

// exportedModules lists what a package may name in __all__, which "from package import *" loads.
func exportedModules(s Source) []string {
	if filepath.Base(s.Abs) != "__init__.py" || !s.Tokens.Contains("__all__") {
		return nil
	}
	var paths []string
	for _, t := range s.Tokens {
		if name := t.Value(); name != "" && token.WordLength(name) == len(name) {
			paths = append(paths, candidates(s.dir(), name, ".py", "/__init__.py")...)
		}
	}
	return paths
}

// stagePython lets the copy find the modules that the program chooses as it runs.
func stagePython(s *Stage) error {
	for _, source := range s.Sources() {
		s.LoadsOutside = s.LoadsOutside || choosesModules(source) || importsInstalled(source, s.Root)
	}
	s.StaysShallow = !s.anySource(func(source Source) bool { return source.Tokens.Contains("setrecursionlimit") })
	runsUnderCopy := runtime.GOOS == "windows" && !s.StaysShallow
	if runsUnderCopy || s.anySource(choosesModules) || s.mayMissLinux("stack_size") {
		addPathHook(s)
	}
	return nil
}

// choosesModules reports whether a source decides what to import as it runs.
func choosesModules(s Source) bool {
	for i := range s.Tokens {
		if importsInString(s.Tokens, i) {
			return true
		}
		aliased := s.Tokens.Match(i, "sys", "as") && s.Tokens.Contains(s.Tokens.At(i+2).Text, ".", "path")
		starred := s.Tokens.Match(i, "from", "sys", "import", "*") && s.Tokens.Contains("path")
		if aliased || starred || s.Tokens.Match(i, "sys", ".", "path") || s.Tokens.Match(i, "__import__") && calledImport(s.Tokens, i) == "" {
			return true
		}
	}
	return slices.ContainsFunc(pythonImports(s), func(module string) bool {
		top, _, _ := strings.Cut(module, ".")
		return module == "sys.path" || slices.Contains([]string{"importlib", "runpy", "site", "pkgutil"}, top)
	})
}

// importsInString reports whether the token at an index is code that imports, as a formatted string or the argument of exec may be.
func importsInString(tokens token.List, i int) bool {
	t := tokens[i]
	if t.Kind != token.String {
		return false
	}
	return strings.Contains(t.Text, "__import__(") || tokens.Match(i-2, "exec", "(") && strings.Contains(t.Text, "import ")
}

// importsInstalled reports whether a source imports a module that is neither local nor one of the usual ones.
func importsInstalled(s Source, root string) bool {
	return slices.ContainsFunc(pythonImports(s), func(module string) bool {
		top, _, _ := strings.Cut(module, ".")
		if top == "" || isStandardPython(top) {
			return false
		}
		// A folder with no __init__.py gives way to an installed package of its name.
		return !slices.ContainsFunc(candidates(root, top, ".py", "/__init__.py"), disk.IsFile)
	})
}

//go:embed sitecustomize.py
var pathHook []byte

// addPathHook makes an entry of sys.path such as "lib" start from the user's folder.
func addPathHook(s *Stage) {
	const dir = "judge_site"
	s.sink(len(Ancestors(s.Root)) - 1) // so that each folder above the source has one above the copy
	s.Add(filepath.Join(dir, "sitecustomize.py"), pathHook)
	s.Add(filepath.Join(dir, "folder"), []byte(s.UserDir))
	s.Add(filepath.Join(dir, "source_folder"), []byte(s.Root))
	s.ModuleDirs = []string{dir}
}

// warmPython gives the runner the solution, and then the modules to import ahead of it.
func warmPython(cold []string, runner string, s *Stage) []string {
	var modules []string
	for _, module := range pythonImports(s.Source) {
		if isStandardPython(module) && !strings.Contains(module, ".") {
			modules = append(modules, module)
		}
	}
	argv := slices.Insert(cold, len(cold)-1, runner)
	return append(argv, strings.Join(modules, ","))
}

var pythonMessage = lazy(`(?m)^(\w[\w.]*(?::.*)?)$`)

// pythonCrash reads the last traceback, which is the one that ended the program. Its last frame of ours is the place.
func pythonCrash(f Failure) *Crash {
	start := strings.LastIndex(f.Stderr, traceback)
	if start < 0 || !f.died() {
		return nil
	}
	trace := f.Stderr[start:]
	crash := f.find(trace, pythonMessage)
	if frames := f.frames(trace, `", line `); crash != nil && len(frames) > 0 {
		crash.Line = frames[len(frames)-1].line
	}
	return crash
}

func pythonHints(f Failure) []string {
	var hints []string
	if strings.Contains(f.Stderr, "RecursionError") && !f.Source.Tokens.Contains("setrecursionlimit") {
		hints = append(hints, "Python stops at a depth of 1,000; if the recursion does end, add sys.setrecursionlimit(10**6)")
	}
	if f.HasFaster && f.Verdict == verdict.TLE && f.Busy {
		hints = append(hints, "PyPy is installed, and often several times faster on loops: try --lang pypy")
	}
	if ContainsAny(f.Stderr, "No module named '__pypy__'", "No module named 'pypyjit'") {
		hints = append(hints, "only PyPy has that module: add --lang pypy")
	}
	if module := IgnoredNeighbour(f.Source); module != "" {
		hints = append(hints, "Python's own "+module+" was imported, as on a real judge, and not the "+module+".py beside the source; to use yours, rename it")
	}
	return hints
}
