package lang

import (
	"regexp"
	"strings"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/token"
)

// runtimes is the one table of them.
var runtimes = []*Traits{
	&native,
	&python,
	&jvm,
	&node,
	&golang,
	&rust,
	&csharp,
	&ruby,
	&swift,
	&typescript,
	&binary,
	&other,
}

// Runtime is the name of a family of languages that are staged, warmed and diagnosed alike.
type Runtime string

// Traits is all that the judge knows of a runtime. Any field but Name may be left out.
type Traits struct {
	Name Runtime

	// Reading a source.

	Prebuilt bool // the file is an executable, which is neither read nor copied
	// Syntax is that of the files with an extension, since a runtime may have several languages.
	Syntax func(ext string) *token.Syntax
	// Coding returns where a source names its own encoding, or an empty range.
	Coding func(text []byte) (start, end int)
	// EncodingFlag is the one by which a compile command names the encoding.
	EncodingFlag string
	ByteStrings  bool // a string holds the file's own bytes, whatever their encoding
	NeedsUTF8    bool // the toolchain refuses any other encoding that is not declared
	KeepsCRLF    bool // a program can see its text's line ends, as in a string of several lines
	// MayBeString reports whether what Syntax takes for a comment may be the rest of a string.
	MayBeString func(comment string) bool
	// IsData reports whether a module is not code, so that each of its bytes counts.
	IsData func(path string) bool
	// Modules lists the paths of the local files that a source may use. Those
	// that do not exist are passed over. root is the main file's folder.
	Modules func(s Source, root string) []string
	// ModulesIn is Modules for a folder on a search path.
	ModulesIn func(s Source, dir string) []string
	// GuessesModules says that Modules goes by names alone, and that the compiler opens only those that it needs.
	GuessesModules bool
	// LoadsModulesLate says that a module is only read if the running program comes to its import.
	LoadsModulesLate bool
	// SearchesWorkDir says that the compiler looks for modules in the folder where it is started.
	SearchesWorkDir bool
	// Hides reports whether a source declares what a file on the search path is named for, so that the file is of no use.
	Hides func(s Source, path string) bool
	// FollowsLinks says that modules are looked for beside a link's target, not beside the link.
	FollowsLinks bool

	// Building.

	// Stage adjusts the copy that a program is built from.
	Stage func(*Stage) error
	// EditCopies comes after Stage, once the source's own copy is there too. It keeps the line numbers.
	EditCopies func(*Stage)
	// Programs lists parts of the names of the tools that take the flags below, to find them behind a launcher.
	Programs []string
	// CompileDefine and RunDefine return the flags that define a name such as ONLINE_JUDGE.
	CompileDefine, RunDefine func(name string) []string
	// IncludePaths lists the variables that hold folders for the compiler to search.
	IncludePaths []string
	// Steering holds patterns for the other variables that change what the compiler makes.
	Steering []string
	// Helpers lists the programs on PATH that the compiler starts.
	Helpers []string
	// ToolFiles lists the files and folders that change when the compiler at a path is updated, if it does not itself.
	ToolFiles func(program string) []string
	// GCC says that the compiler takes GCC's flags, and so has sanitizers and precompiled headers.
	GCC bool
	// Checked is set for another compiler that can build a program to say where it crashes.
	Checked *CheckedBuild
	// CompileEnv returns NAME=value settings for the compiler. spareDir is a
	// folder for its own cache, or "" where the user's cache folder will do.
	CompileEnv func(spareDir string) []string
	// Unset lists the user's environment variables that no toolchain gets.
	Unset []string
	// Misreads reports whether a compiler would take a variable of the user's for a setting that it was never meant as.
	Misreads func(compiler, variable string) bool
	// BrokenToolchain lists what a compiler prints when the fault is its own, and not the source's.
	BrokenToolchain []string
	// Probes holds, by extension, a correct program that reads a number and prints the next. It uses the standard
	// library as a solution does, and suits old standards and strict warnings. A toolchain that refuses it is broken.
	Probes map[string]string
	// Launcher finds the real program behind a version manager's.
	Launcher *Launcher

	// Running.

	// SharedFlags lists the flags that the run command needs if the compile command has them.
	SharedFlags []string
	// Env holds NAME=value settings for every toolchain and program, since one may start another.
	Env []string
	// ModulePaths lists the user's variables that hold folders for a running program to search.
	ModulePaths []string
	// OptionsVariable names a variable from which the compiler takes more flags, if there is one.
	OptionsVariable string
	// FileWords lists the names by which a program reads a file or starts another. With none, any program may.
	FileWords []string
	// Searches lists the tokens by which a script looks for files, and gets no error if it finds none.
	Searches [][]string
	// Climbs reports whether a script walks up from its own folder, as to the root of its repository. It may be nil.
	Climbs func(Source) bool
	// MissesPlace reports whether a script may have crashed for another reason that lies in its folder. It may be nil.
	MissesPlace func(s Source, stderr []byte) bool
	// MemoryEnv returns NAME=value settings that tell a garbage collector of the memory limit.
	MemoryEnv func(memory limit.Bytes) []string
	// Costly lists the settings that hold down a program's garbage, and may make it fail. No two cause the same verdict.
	Costly []CostlySetting
	// MinStack is the least stack to run with, whatever the memory limit.
	MinStack limit.Bytes
	// CannotStart lists what it prints when it is unfit to start any program of its compiler's.
	CannotStart []string
	// UsesSystemStack says that a compiled program recurses on the stack that the system gives its main thread.
	UsesSystemStack bool
	// Interpreter is set for a runtime whose interpreter does so.
	Interpreter *Interpreter
	// StartsFast says that a new process takes about a millisecond.
	StartsFast bool
	// Warm is nil for a runtime that always runs cold.
	Warm *Warm

	// Explaining a failure.

	OutOfMemory []string // what it prints when it dies for lack of memory
	// Uncaught matches what it prints when a program, or one of its threads, dies of an error.
	// Each pattern takes in enough of the layout that no ordinary message fits it.
	Uncaught []pattern
	// ThreadDeath, if set, lists what tells a dead thread from an error that the program caught and printed.
	ThreadDeath []string
	// Crash reads the cause out of a failure, or returns nil.
	Crash func(Failure) *Crash
	// Signs lists the parts of a crash's message that give its reason away.
	Signs Signs
	// Hints suggests fixes that only apply to this runtime.
	Hints func(Failure) []string
	// OpensFile matches a call that may be left over from reading input.txt.
	OpensFile func() *regexp.Regexp
	// Faster maps a language to another that often runs the same source faster.
	Faster map[string]string
	// IgnoresMissingFile says that a program usually carries on when a file fails to open.
	IgnoresMissingFile bool
	// LocalOnly returns the ranges of code that a real judge never compiles.
	LocalOnly func(code []byte) [][]int
}

// CheckedBuild is what a runtime has in place of GCC's sanitizers. It explains a crash, but finds no fault that is silent without it.
type CheckedBuild struct {
	Flags []string // they come last in the compile command
	Env   []string // NAME=value settings for the program
}

// Launcher describes the stand-ins that pyenv and its kin put on PATH.
type Launcher struct {
	// Is reports whether the program at a path is one.
	Is func(path string) bool
	// Ask holds the arguments that make it print the real program's path.
	Ask []string
	// Within leads on from there to the program, if what it prints is a folder.
	Within string
	// Files lists the manager's own files that decide on a version.
	Files func() []string
	// Fix says what to do if it has no version to start.
	Fix string
	// Aliases maps a program's name to the names to look for in its place.
	Aliases map[string][]string
}

// Warm describes a runner of package warm, which runs many inputs through one start.
type Warm struct {
	Runner    string // its main file, by its path in internal/warm/runners
	Linked    bool   // it is compiled into the program, so the run command stays as it is
	Portable  bool   // it works on every system, and not on Linux alone
	Processes int    // how many it needs at once
	// RunEndsWith is how the language's run command has to end for Command to apply.
	RunEndsWith []string
	// Compile returns the command that builds the runner, in the runner's folder.
	Compile func(interpreter string) ([]string, error)
	// Command turns the command of a cold run into that of a warm one. runner is the path of the runner's file.
	Command func(cold []string, runner string, s *Stage) []string
	// Env returns NAME=value settings for a warm run. dir is the runner's folder, if it is not linked.
	Env func(dir string) []string
}

// All returns the traits of every runtime.
func All() []*Traits { return runtimes }

// Runtimes lists the names that a setting may use.
func Runtimes() []string {
	var names []string
	for _, traits := range runtimes {
		names = append(names, string(traits.Name))
	}
	return names
}

// Traits looks the runtime up. A name that is not in the table gets those of Other.
func (r Runtime) Traits() *Traits {
	for _, traits := range runtimes {
		if traits.Name == r {
			return traits
		}
	}
	return &other
}

// OutOfMemory lists what the runtime prints when it dies for lack of memory.
func (r Runtime) OutOfMemory() []string { return r.Traits().OutOfMemory }

// HasSanitizers reports whether the runtime's programs can be built to stop at faults that are otherwise silent.
func (r Runtime) HasSanitizers() bool { return r.Traits().GCC }

// HasCheckedBuild reports whether --sanitize changes how the runtime's programs are built.
func (r Runtime) HasCheckedBuild() bool { return r.HasSanitizers() || r.Traits().Checked != nil }

// StartsFast reports whether a new process takes about a millisecond.
func (r Runtime) StartsFast() bool { return r.Traits().StartsFast }

// ShowsUncaughtError reports whether stderr holds what some runtime prints when
// a program, or one of its threads, dies of an error.
func ShowsUncaughtError(stderr []byte) bool {
	if len(stderr) == 0 {
		return false
	}
	for _, traits := range runtimes {
		for _, trace := range traits.Uncaught {
			if trace().Match(stderr) {
				return true
			}
		}
	}
	return false
}

// caughtTrace is a frame of a trace as Java, node and C# print it for an error that was caught.
var caughtTrace = lazy(`(?m)(?:Exception|Error)\b(?:.*\n){1,3}\s+at \S`)

// ShowsTrace is ShowsUncaughtError, but also for an error that was caught and printed.
func ShowsTrace(stderr []byte) bool {
	return len(stderr) > 0 && (ShowsUncaughtError(stderr) || caughtTrace().Match(stderr))
}

// ShowsDeadThread reports whether a program that exited with 0 lost a thread or a command to an error.
func (r Runtime) ShowsDeadThread(stderr []byte) bool {
	signs := r.Traits().ThreadDeath
	return ShowsUncaughtError(stderr) && (signs == nil || ContainsAny(string(stderr), signs...))
}

// TraceStart is the offset of the line on which the runtime starts to report an uncaught error, or else the length of stderr.
func (t *Traits) TraceStart(stderr string) int {
	start := len(stderr)
	for _, trace := range t.Uncaught {
		if match := trace().FindStringIndex(stderr); match != nil {
			start = min(start, strings.LastIndex(stderr[:match[0]+1], "\n")+1)
		}
	}
	return start
}

// LacksFile reports whether a run failed for lack of a file or a module, given whether its exit status shows a failure.
func (t *Traits) LacksFile(stderr []byte, crashed bool) bool {
	if !crashed && !t.IgnoresMissingFile && !t.Name.ShowsDeadThread(stderr) {
		return false
	}
	said := string(stderr)
	said = said[max(0, strings.LastIndex(said, traceback)):] // any error before it was handled
	return ContainsAny(said, t.Signs[MissingFile]...) || ContainsAny(said, t.Signs[MissingModule]...)
}

// pattern is a regular expression that is compiled on first use.
type pattern func() *regexp.Regexp

func lazy(expr string) pattern { return text.Pattern(expr) }

// loaderErrors are what Linux and macOS print of a program whose shared libraries are missing or do not fit it.
var loaderErrors = []string{
	"error while loading shared libraries", "symbol lookup error: ", "' not found (required by ", "Library not loaded: ",
}

// OwnFolderWords are the names by which a script asks where its source is.
var OwnFolderWords = []string{"__file__", "__dirname", "__dir__"}

// withFileName follows the name of a function in OpensFile.
const withFileName = `\s*\(\s*r?["'][^"'\n]+["']`

// ContainsAny reports whether s holds one of the parts.
func ContainsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}
