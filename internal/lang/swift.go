package lang

import (
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/token"
	"github.com/judge/judge/internal/verdict"
)

// Swift is the Swift language, built by swiftc.
const Swift Runtime = "swift"

var swift = Traits{
	Name:          Swift,
	Syntax:        always(swiftSyntax),
	NeedsUTF8:     true,
	Stage:         stageSwift,
	Programs:      []string{"swiftc"},
	CompileDefine: func(name string) []string { return []string{"-D" + name} },
	IncludePaths:  []string{"CPATH", "LIBRARY_PATH"},
	Steering:      []string{"SWIFT*", "TOOLCHAINS"},
	Helpers:       []string{"clang", "ld"},
	Probes:        map[string]string{".swift": "print(Int(readLine()!)! + 1)\n"},
	Checked: &CheckedBuild{
		Flags: []string{"-Onone", "-g"},
		// Without top=0, a backtrace walks the whole of a deep stack, which takes many seconds.
		Env: []string{"SWIFT_BACKTRACE=enable=yes,interactive=no,color=no,threads=crashed,registers=none,images=none,top=0"},
	},
	FileWords: strings.Fields(`fopen freopen open popen system FileManager Process URL InputStream contentsOf contentsOfFile
		forReadingAtPath forReadingFrom forUpdatingAtPath fileAtPath opendir stat access dlopen posix_spawn posix_spawnp execv execvp`),

	UsesSystemStack: true,
	CannotStart:     loaderErrors,

	OutOfMemory: []string{"failed to allocate", "Could not allocate memory"},
	Uncaught:    []pattern{lazy(`\.swift:\d+: (?:Fatal error|Precondition failed|Assertion failed)`)},
	Crash:       swiftCrash,
	Signs: Signs{
		NullPointer:     {"found nil"},
		IntegerOverflow: {"overflow", "Not enough bits"},
		Assertion:       {"Precondition failed"},
	},
	OpensFile:          lazy(`\b(?:freopen|fopen)` + withFileName),
	IgnoresMissingFile: true,
}

var swiftSyntax = token.Syntax{
	LineComments:   []string{"//"},
	BlockComments:  true,
	NestedComments: true,
	Quotes:         []token.Quote{{Mark: `"""`, Multiline: true}, {Mark: `"`}},
	Special:        swiftRawString,
}

// swiftRawString recognises the likes of #"..."#.
func swiftRawString(rest string, _ token.List) (token.Kind, int) {
	quote := len(rest) - len(strings.TrimLeft(rest, "#"))
	if quote == 0 || !strings.HasPrefix(rest[quote:], `"`) {
		return 0, 0
	}
	return token.String, token.Through(rest, quote+1, `"`+rest[:quote])
}

// swiftMain is the one file of several that may have statements outside a function.
const swiftMain = "main.swift"

func stageSwift(s *Stage) error {
	s.Env = []string{"SWIFT_BACKTRACE=enable=no"} // the time and memory of a backtrace could turn RE into another verdict
	// The command may name more files, so even a source with no modules needs that name.
	mayNeedName := len(s.Modules) == 0 && !s.Source.Tokens.Contains("@", "main")
	if mayNeedName || filepath.Base(s.Source.Abs) == swiftMain {
		s.Name = swiftMain
	}
	return nil
}

// swiftMessages are what a failed check prints, and what a backtrace says of one that prints nothing.
var swiftMessages = []pattern{
	lazy(`(?m)^.*?((?:Fatal error|Precondition failed|Assertion failed)\b.*)$`),
	lazy(`(?m)^.*?(Swift runtime failure: .*?)(?: \*\*\*)?$`),
}

// The signals of a trap instruction, on amd64 and on arm64.
const (
	illegalInstruction = 4
	breakpointTrap     = 5
)

// swiftCrash counts on the checked build, since most checks in optimised code stop the program without a word.
func swiftCrash(f Failure) *Crash {
	if !f.died() {
		return nil
	}
	if crash := f.stackTookMemory(); crash != nil {
		crash.Line = f.innermost(f.Sanitized).line
		return crash
	}
	// What the plain build says comes first, since the checked one may stop earlier, at an assert.
	plain := f.find(withoutModule(f, f.Stderr), swiftMessages...)
	checked := f.find(withoutModule(f, f.Sanitized), swiftMessages...)
	if checked != nil && (plain == nil || plain.Line == 0 && plain.Message == checked.Message) {
		return checked
	}
	if plain != nil {
		return plain
	}
	if f.Verdict == verdict.RE && (f.Signal == illegalInstruction || f.Signal == breakpointTrap) {
		const message = "one of Swift's checks failed: an index out of range, an overflow, an unwrapped nil, or too large an array"
		return &Crash{Reason: Abort, Line: f.innermost(f.Sanitized).line, Message: message}
	}
	if line := f.innermost(f.Sanitized).line; line > 0 && f.Signal == segmentationFault {
		return &Crash{Reason: InvalidMemoryAccess, Line: line, Message: "the program used a bad pointer"}
	}
	return nil
}

// withoutModule lets the places in a trace start with the source's path.
func withoutModule(f Failure, trace string) string {
	var lines []string
	for line := range strings.Lines(trace) {
		if _, place, _ := strings.Cut(line, "/"); strings.HasPrefix(place, f.Source.Path+":") {
			line = place
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "")
}
