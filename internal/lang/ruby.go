package lang

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/token"
)

// Ruby is the Ruby language, under its usual interpreter.
const Ruby Runtime = "ruby"

var ruby = Traits{
	Name:             Ruby,
	Syntax:           always(rubySyntax),
	Coding:           codingBy(rubyCodingLine),
	NeedsUTF8:        true,
	KeepsCRLF:        true,
	MayBeString:      startsRubyHole,
	Modules:          rubyModules,
	LoadsModulesLate: true,
	FollowsLinks:     true,
	Stage:            stageRuby,
	Unset:            []string{"RUBYOPT"},
	Probes:           map[string]string{".rb": "puts gets.to_i + 1\n"},
	Launcher:         &Launcher{Is: IsShim, Ask: []string{"-e", "puts RbConfig.ruby"}},
	ModulePaths:      []string{"RUBYLIB", "GEM_HOME", "GEM_PATH"},
	FileWords:        rubyFileWords,
	Searches:         [][]string{{"Dir", "["}, {".", "glob"}},
	MemoryEnv:        rubyStackEnv,

	OutOfMemory: []string{"(NoMemoryError)"},
	Uncaught:    []pattern{rubyError},
	Crash:       crashBy(rubyError),
	Signs: Signs{
		StackOverflow:  {"(SystemStackError)"},
		DivisionByZero: {"(ZeroDivisionError)"},
		NullPointer:    {"for nil", "nil can't be coerced", "with nil failed", "from nil to"},
		OutOfBounds:    {"(IndexError)"},
		MissingFile:    {"(Errno::ENOENT)"},
		MissingModule:  {"(LoadError)"},
		BadInput:       {"invalid value for Integer", "invalid value for Float", "(EOFError)"},
		MissingKey:     {"(KeyError)"},
		UndefinedName:  {"(NameError)", "(NoMethodError)"},
	},
	OpensFile: lazy(`\b(?:open|reopen|read|readlines|foreach)` + withFileName),
}

// Only a parser can tell Ruby's code from its patterns and here-documents. So what the cache
// relies on is looked for in the whole text, where a false match only costs a little time.
var rubySyntax = token.Syntax{LineComments: []string{"#"}, Quotes: []token.Quote{{Mark: `"`}, {Mark: "'"}}, Special: rubyBlockComment}

// startsRubyHole is true of #{, unless that starts an editor's mark for a fold.
func startsRubyHole(comment string) bool {
	return strings.HasPrefix(comment, "#{") && !strings.HasPrefix(comment, "#{{{")
}

// rubyCodingLine is as Python's, but in any case and with spaces before the colon.
var rubyCodingLine = lazy(`(?i)\A(?:#!.*\n)??[ \t]*#.*?coding[ \t]*[:=][ \t]*([-\w.]+)`)

// rubyBlockComment recognises the lines from =begin to =end. With no =end, it is code, as in "x =begin".
// What follows __END__ is a comment too, unless the program reads it.
func rubyBlockComment(rest string, before token.List) (token.Kind, int) {
	if strings.HasPrefix(rest, "__END__\n") && !before.Contains("DATA") {
		return token.Comment, len(rest)
	}
	if !strings.HasPrefix(rest, "=begin") || !strings.Contains(rest, "\n=end") {
		return 0, 0
	}
	return token.Comment, token.Through(rest, 0, "\n=end")
}

var rubyFileWords = strings.Fields("File FileTest IO Dir Pathname ARGV open reopen load load_file autoload system spawn exec popen syscall")

var (
	rubyReadsFiles = lazy(`\b(?:` + strings.Join(rubyFileWords, "|") + ")\\b|`|%x")
	// rubyRequire has the method, and the name if that is a plain string.
	rubyRequire = lazy(`\b(require(?:_relative)?|load|autoload)\b(?:[ (]*["']([^"'#\n]+)["'][ \t]*(?:[);#\n]|$))?`)
	rubyError   = lazy(`(?m)^.+:\d+:in .*?': (.* \([A-Z][\w:]*\))$`)
)

// standardRuby holds the libraries that come with Ruby and that solutions use.
const standardRuby = "benchmark bigdecimal bigdecimal/util date digest forwardable json matrix prime set stringio strscan time tsort"

func rubyModules(s Source, _ string) []string {
	var paths []string
	for _, match := range rubyRequire().FindAllStringSubmatch(string(s.Text), -1) {
		if method, name := match[1], match[2]; method == "require_relative" && name != "" {
			paths = append(paths, candidates(s.dir(), name, ".rb", "")...)
		}
	}
	return paths
}

func stageRuby(s *Stage) error {
	// A common idiom starts Ruby again with a stack of its own choice, unless it finds one set.
	namesStack := func(t token.Token) bool { return t.Value() == rubyStackVariable }
	s.SetsOwnMemory = s.anySource(func(source Source) bool { return slices.ContainsFunc(source.Tokens, namesStack) })
	s.LoadsOutside = s.anySource(func(source Source) bool { return rubyReadsFiles().Match(source.Text) })
	if s.anySource(rubyLoadsOutside) {
		s.LoadsOutside = true
		const dir = "judge_site" // apart from the copies, which must not hide a library
		s.Add(dir+"/judge_paths.rb", rubyPathHook)
		s.ModuleDirs = []string{dir}
		s.RunEnv = func(string) []string {
			return []string{"RUBYOPT=-rjudge_paths", "JUDGE_USER_DIR=" + string(s.UserDir), "JUDGE_SOURCE_DIR=" + s.Root}
		}
	}
	return nil
}

//go:embed judge_paths.rb
var rubyPathHook []byte

// rubyLoadsOutside reports whether a source may load code that has no copy.
func rubyLoadsOutside(s Source) bool {
	if ContainsAny(string(s.Text), "$LOAD_PATH", "$:") { // even a standard name may then be the user's file
		return true
	}
	for _, match := range rubyRequire().FindAllStringSubmatch(string(s.Text), -1) {
		method, name := match[1], match[2]
		isStandard := method == "require" && slices.Contains(strings.Fields(standardRuby), name)
		isCopied := method == "require_relative" && name != "" && slices.ContainsFunc(candidates(s.dir(), name, ".rb", ""), disk.IsFile)
		if !isStandard && !isCopied {
			return true
		}
	}
	return false
}

const rubyStackVariable = "RUBY_THREAD_VM_STACK_SIZE"

// rubyStackEnv lets recursion go deeper than the 10,000 calls that Ruby allows by itself.
// Reporting an overflow takes more memory than the stack did, so a larger share would turn that into MLE.
func rubyStackEnv(memory limit.Bytes) []string {
	return []string{fmt.Sprintf("%s=%d", rubyStackVariable, int64(min(memory/4, 256*limit.MB)))}
}
