package lang

import (
	"bytes"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/token"
	"github.com/judge/judge/internal/verdict"
)

// Native is C and C++, with a compiler like GCC.
const Native Runtime = "native"

// IncludeDir holds the headers that the judge supplies, within a stage's home.
const IncludeDir = "judge_include"

const nativeRunner = "native/judge_server.c"

var native = Traits{
	Name:          Native,
	Syntax:        always(cSyntax),
	EncodingFlag:  "-finput-charset",
	ByteStrings:   true,
	Modules:       localHeaders,
	ModulesIn:     headersIn,
	Stage:         stageNative,
	Programs:      []string{"cc", "++", "clang"},
	CompileDefine: func(name string) []string { return []string{"-D" + name} },
	IncludePaths:  []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"},
	Steering:      []string{"GCC_*", "COMPILER_PATH", "CCC_*", "CLANG_*", "SOURCE_DATE_EPOCH"},
	Helpers:       []string{"as", "ld"},
	FileWords: strings.Fields(`fopen fopen64 freopen open open64 openat ifstream fstream wifstream filebuf filesystem opendir stat access
		chdir system popen dlopen execl execle execlp execv execve execvp execvpe posix_spawn posix_spawnp
		freopen64 fopen_s freopen_s _wfopen _wfreopen _open _popen wfstream basic_ifstream basic_fstream basic_filebuf
		lstat readlink scandir glob CreateFile CreateFileA CreateFileW CreateProcess CreateProcessA CreateProcessW`),
	GCC:             true,
	StartsFast:      true,
	UsesSystemStack: true,
	CannotStart:     loaderErrors,
	Warm:            &Warm{Runner: nativeRunner, Linked: true, Processes: 2},

	Probes:          map[string]string{".c": cProbe, ".cpp": cProbe, ".cc": cProbe, ".cxx": cProbe, ".c++": cProbe},
	BrokenToolchain: []string{"Killed signal terminated program", "cannot execute 'cc1"},

	OutOfMemory: []string{
		"std::bad_alloc'", "std::bad_alloc:", "AddressSanitizer: out-of-memory", "AddressSanitizer: allocation-size-too-big",
	},
	Crash: nativeCrash,
	Signs: Signs{
		StackOverflow:  {"stack-overflow"},
		OutOfMemory:    {"bad_alloc", "out-of-memory", "allocation-size-too-big", "requested allocation size"},
		DivisionByZero: {"AddressSanitizer: FPE"},
		NullPointer:    {"zero page"},
		OutOfBounds: {
			"-buffer-overflow", "-buffer-underflow", "insufficient space", "out_of_range",
			"size()' failed", "empty()' failed", "__n < ", "container-overflow",
		},
		UseAfterFree:        {"use-after-", "double-free"},
		BadShift:            {"shift exponent", "left shift of"},
		MissingReturn:       {"without returning a value"},
		Abort:               {"AddressSanitizer: ABRT"},
		InvalidMemoryAccess: {"AddressSanitizer: SEGV", "attempting free"},
	},
	Hints:              nativeHints,
	OpensFile:          lazy(`\b(?:freopen|fopen|open|ifstream\s+\w+)` + withFileName),
	IgnoresMissingFile: true,
	LocalOnly:          func(code []byte) [][]int { return localOnlyGuard().FindAllIndex(code, -1) },
}

var cSyntax = token.Syntax{
	LineComments:   []string{"//"},
	BlockComments:  true,
	Quotes:         []token.Quote{{Mark: `"`}, {Mark: "'"}},
	JoinsLines:     true,
	JoinsComments:  true,
	DigitSeparator: '\'',
	Special:        cSpecial,
}

// cSpecial recognises the <name> of a header, and a raw string such as R"x(...)x".
func cSpecial(rest string, before token.List) (token.Kind, int) {
	if rest[0] == '<' && expectsHeader(before, len(before)) {
		line := rest[:token.Through(rest, 0, "\n")]
		return token.String, token.Through(line, 0, ">")
	}
	const longestDelimiter = 16
	quote := token.WordLength(rest)
	if !strings.HasPrefix(rest[quote:], `"`) || !slices.Contains([]string{"R", "LR", "uR", "UR", "u8R"}, rest[:quote]) {
		return 0, 0
	}
	afterQuote := rest[quote+1:]
	delimiter, _, found := strings.Cut(afterQuote[:min(len(afterQuote), longestDelimiter+1)], "(")
	if !found {
		return 0, 0
	}
	return token.String, token.Through(rest, quote, ")"+delimiter+`"`)
}

// expectsHeader reports whether the token at an index has to name a header.
func expectsHeader(tokens token.List, i int) bool {
	isDigraph := tokens.Match(i-3, "%", ":") && tokens[i-3].StartsLine
	if isDigraph || tokens.Match(i-2, "#") && tokens[i-2].StartsLine {
		return slices.Contains([]string{"include", "include_next", "import"}, tokens[i-1].Text)
	}
	return asksForHeader(tokens, i-2)
}

func asksForHeader(tokens token.List, i int) bool {
	return tokens.Match(i, "__has_include", "(") || tokens.Match(i, "__has_include_next", "(")
}

// Include is a header that a C or C++ source includes or asks about.
type Include struct {
	Name   string
	Quoted bool // so it is looked for beside the source first
}

// Includes lists them, whatever conditions they stand under.
func Includes(s Source) []Include {
	var includes []Include
	byMacro := includesByMacro(s)
	for i, t := range s.Tokens {
		if t.Kind != token.String {
			continue
		}
		if expectsHeader(s.Tokens, i) || s.Tokens.Match(i-3, "#", "define") && (byMacro || mayNameHeader(t.Value())) {
			includes = append(includes, Include{Name: strings.Trim(t.Text, `"<>`), Quoted: t.Text[0] == '"'})
		}
	}
	return includes
}

// includesByMacro passes over __FILE__, by which a copy includes itself just as its original does.
func includesByMacro(s Source) bool {
	for i, t := range s.Tokens {
		if t.Kind == token.Word && t.Text != "__FILE__" && expectsHeader(s.Tokens, i) {
			return true
		}
	}
	return false
}

// asksByMacro finds __has_include of a name that only the preprocessor can work out.
func asksByMacro(s Source) bool {
	for i := range s.Tokens {
		if asksForHeader(s.Tokens, i) && s.Tokens.At(i+2).Kind == token.Word {
			return true
		}
	}
	return false
}

// IncludesByPlace reports whether a source may have an include that leads to the right file only from the source's own folder.
func IncludesByPlace(s Source) bool {
	needsPlace := func(i Include) bool {
		path := follow(s.dir(), i.Name)
		return i.Quoted && (path == s.Abs || path != filepath.Join(s.dir(), i.Name))
	}
	return includesByMacro(s) || slices.ContainsFunc(Includes(s), needsPlace)
}

func includesItself(s Source) bool {
	return slices.ContainsFunc(Includes(s), func(i Include) bool { return i.Quoted && follow(s.dir(), i.Name) == s.Abs })
}

// ReplacesOnlyPlainDelete reports whether a source has an operator delete, and none of that form that also takes a size.
// The form for arrays counts only if there is no other.
func ReplacesOnlyPlainDelete(s Source) bool {
	parameters := parameterLists(s.Tokens, "operator", "delete", "(")
	if parameters == nil {
		parameters = parameterLists(s.Tokens, "operator", "delete", "[", "]", "(")
	}
	takesSize := func(list token.List) bool { return list.ContainsAny("size_t", "long") }
	return parameters != nil && !slices.ContainsFunc(parameters, takesSize)
}

// parameterLists returns what stands in each parenthesis that some words end by opening.
func parameterLists(tokens token.List, words ...string) []token.List {
	var lists []token.List
	for i := range tokens {
		if tokens.Match(i, words...) {
			opening := i + len(words) - 1
			lists = append(lists, tokens[opening:tokens.Closing(opening)])
		}
	}
	return lists
}

// mayNameHeader picks out a macro that another file may include.
func mayNameHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".inc", ".c", ".cc", ".cpp"}, filepath.Ext(name))
}

var localOnlyGuard = lazy(`(?s)#\s*(?:ifndef\s+(?:ONLINE_JUDGE|BOJ)|if\s*!\s*defined\W*(?:ONLINE_JUDGE|BOJ)|if\s+0|ifdef\s+[^OB\s]\w*)` +
	`.*?#\s*(?:endif|else)|#\s*ifdef\s+(?:ONLINE_JUDGE|BOJ)\s*#\s*else.*?#\s*endif|#\s*define[^\n]*`)

func localHeaders(s Source, _ string) []string {
	var paths []string
	for _, include := range Includes(s) {
		if include.Quoted {
			paths = append(paths, candidates(s.dir(), include.Name, "")...)
		}
	}
	return paths
}

func headersIn(s Source, dir string) []string {
	var paths []string
	for _, include := range Includes(s) {
		paths = append(paths, candidates(dir, include.Name, "")...)
	}
	return paths
}

func stageNative(s *Stage) error {
	s.BuildInPlace = s.Usable && (len(s.Modules) > 0 || includesByMacro(s.Source) || includesItself(s.Source))
	if s.anySource(func(source Source) bool { return bytes.Contains(source.Text, []byte(".incbin")) }) {
		s.AssemblerDirs = []string{string(s.UserDir), s.Root}
	}
	s.Untracked = s.AssemblerDirs != nil || s.anySource(asksByMacro)
	if runtime.GOOS == "windows" {
		s.Macros = windowsMacros(s)
	}
	return addTestlib(s)
}

// windowsMacros make MinGW's printf know %lld and %Lf, and testlib expect the line ends that the judge gives it.
func windowsMacros(s *Stage) []string {
	macros := []string{"__USE_MINGW_ANSI_STDIO"}
	isTestlib := func(i Include) bool { return filepath.Base(i.Name) == "testlib.h" }
	if s.anySource(func(source Source) bool { return slices.ContainsFunc(Includes(source), isTestlib) }) {
		macros = append(macros, "FOR_LINUX")
	}
	return macros
}

// addTestlib supplies testlib.h from the nearest place that has it. With none, the compiler may know where it is.
func addTestlib(s *Stage) error {
	if !slices.ContainsFunc(Includes(s.Source), func(i Include) bool { return i.Name == "testlib.h" }) {
		return nil
	}
	var places []string
	for _, dir := range Ancestors(s.Source.dir()) {
		places = append(places, filepath.Join(dir, "testlib.h"), filepath.Join(dir, "third_party", "testlib", "testlib.h"))
	}
	places = append(places, s.Testlib...)
	found := slices.IndexFunc(places, disk.IsFile)
	if found < 0 {
		return nil
	}
	header, err := disk.Read(places[found], 16*limit.MB)
	s.Add(filepath.Join(IncludeDir, "testlib.h"), header)
	return err
}

// The signals that say something of a crash.
const (
	arithmeticFault   = 8
	segmentationFault = 11
)

var nativeMessages = []pattern{
	lazy(`(?m)^.*: (runtime error: .*)$`),
	lazy(`(?m)^.*\b(Assertion .* failed)\.?$`),
	lazy(`(?m)^terminate called after throwing an instance of (.*(?:\n +what\(\):.*)?)`),
	lazy(`(?m)^.*ERROR: (AddressSanitizer: (?:attempting free on address which was not malloc|attempting double-free|requested allocation size|[\w-]+))`),
}

// damagedMemory matches what the C library says before it stops a program that has written where it should not.
var damagedMemory = lazy(`(?m)^(?:(?:malloc|free|realloc|munmap_chunk|malloc_consolidate)\(\): .*|double free or corruption|corrupted (?:size|double).*|` +
	`Fatal glibc error: malloc|\S+: malloc\.c:\d+|\*\*\* (?:stack smashing|buffer overflow) detected \*\*\*)`)

func nativeCrash(f Failure) *Crash {
	if crash := readNativeTrace(f, f.Sanitized); crash != nil {
		// Sanitizers make frames larger, so their overflow alone proves nothing.
		if crash.Reason == StackOverflow && !f.DeepStack && f.Signal != segmentationFault {
			return nil
		}
		return crash
	}
	if said := damagedMemory().FindString(f.Stderr); said != "" && f.Signal != 0 {
		return &Crash{Reason: InvalidMemoryAccess, Message: "the C library found its memory damaged: " + said}
	}
	if crash := readNativeTrace(f, f.Stderr); crash != nil {
		return crash
	}
	if crash := f.stackTookMemory(); crash != nil {
		return crash
	}
	if f.Verdict == verdict.RE && f.Signal == arithmeticFault {
		return &Crash{Reason: DivisionByZero, Message: "an integer division failed"}
	}
	return nil
}

func readNativeTrace(f Failure, trace string) *Crash {
	crash := f.find(trace, nativeMessages...)
	if crash == nil {
		return nil
	}
	if crash.Reason == InvalidMemoryAccess && strings.Contains(trace, "zero page") {
		crash.Reason = NullPointer
	}
	// A failed check of the library is a misuse of it; only the solution's own is an assertion.
	asserts := func(at frame) bool { return strings.HasPrefix(at.rest, ": ") && strings.Contains(at.rest, "Assertion") }
	if strings.HasPrefix(crash.Message, "Assertion") && slices.ContainsFunc(f.frames(trace, ":"), asserts) {
		crash.Reason = Assertion
	}
	words := strings.Fields(strings.TrimPrefix(crash.Message, "runtime error: "))
	crash.Message = strings.Join(words, " ")
	return crash
}

func nativeHints(f Failure) []string {
	hasVoidMain := f.Source.Tokens.Contains("void", "main", "(") && !f.Source.Tokens.Contains("int", "main", "(")
	if f.Verdict == verdict.RE && f.Signal == 0 && hasVoidMain {
		return []string{"void main leaves the exit code to chance, and a judge wants 0; write int main"}
	}
	if f.Verdict == verdict.CE && f.Language == "c" && isCpp(f.Source) {
		return []string{"this file is C++, not C: add --lang cpp, or rename it to .cpp"}
	}
	if strings.Contains(f.CompileOutput, "relocation truncated to fit") {
		return []string{"the global arrays take over 2 GB, which is more than the linker allows with -static, as on many judges; make them smaller"}
	}
	if strings.Contains(f.CompileOutput, "libc.a(") && strings.Contains(f.CompileOutput, "multiple definition") {
		return []string{"the C library has that name too, which matters because the program is linked with -static, as on many judges; rename yours"}
	}
	return nil
}

func isCpp(s Source) bool {
	isCppHeader := func(i Include) bool { return !i.Quoted && (filepath.Ext(i.Name) == "" || i.Name == "bits/stdc++.h") }
	return slices.ContainsFunc(Includes(s), isCppHeader) || s.Tokens.Contains("using", "namespace") || s.Tokens.Contains("std", ":", ":")
}
