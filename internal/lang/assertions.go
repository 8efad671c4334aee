package lang

import (
	"maps"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/token"
)

// A language's commands suit a solution on a judge, and so silence what a problem's own program may speak through.

// WithWarnings returns the language without the flag that keeps Ruby's warn from printing, if a source may report an error
// by it. A program that judges may also give its verdict so.
func (l *Language) WithWarnings(s Source, judges bool) *Language {
	mayReport := s.Tokens.Contains("warn") && (judges || s.Tokens.Contains("rescue"))
	if l.Runtime != Ruby || !mayReport {
		return l
	}
	loud := *l
	loud.Run = without(l.Run, "-W0")
	return &loud
}

// WithAssertions returns the language with a source's assertions switched on, as far as its commands are ones that the judge knows.
func (l *Language) WithAssertions(s Source) *Language {
	strict := *l
	var err error
	changed := &strict
	switch {
	case l.Runtime == Native && strings.Contains(strings.Join(slices.Concat(l.Compile...), " "), "NDEBUG"):
		changed, err = l.WithFlags([]string{"-UNDEBUG"})
	case l.Runtime == Python:
		strict.Run = without(l.Run, "-O", "-OO")
		strict.Env = maps.Clone(l.Env)
		delete(strict.Env, "PYTHONOPTIMIZE")
	case l.Runtime == JVM && disk.Stem(l.Run[0]) == "java":
		changed, err = l.WithRunFlags([]string{"-ea"})
	case l.compilesWith("swiftc") && s.Tokens.ContainsAny("assert", "assertionFailure", "precondition", "preconditionFailure"):
		changed, err = l.WithFlags([]string{"-assert-config", "Debug"})
	case l.compilesWith("rustc") && s.Tokens.ContainsAny("debug_assert", "debug_assert_eq", "debug_assert_ne"):
		changed, err = l.WithFlags(rustAssertions(l.Compile[0]))
	case l.compilesWith("mcs") && assertsInCSharp(s): // Mono only prints a failed one, and only if it is told where
		strict.Env = map[string]string{"MONO_TRACE_LISTENER": "Console.Error"}
		maps.Copy(strict.Env, l.Env)
		changed, err = strict.WithFlags([]string{"-d:DEBUG", "-d:TRACE"})
	case l.compilesWith("dotnet") && assertsInCSharp(s) && s.Tokens.Contains("Debug"):
		strict.Env = map[string]string{"DefineConstants": "DEBUG"}
		maps.Copy(strict.Env, l.Env)
	}
	if err != nil { // the user's command has no place for a flag
		return l
	}
	return changed
}

func assertsInCSharp(s Source) bool {
	return s.Tokens.ContainsAny("Debug", "Trace") && s.Tokens.ContainsAny("Assert", "Fail")
}

// rustAssertions leaves the checks of overflow as they were, since a hash may count on wrapping.
func rustAssertions(command []string) []string {
	if strings.Contains(strings.Join(command, " "), "overflow-checks") {
		return []string{"-Cdebug-assertions=on"}
	}
	return []string{"-Cdebug-assertions=on", "-Coverflow-checks=off"}
}

func (l *Language) compilesWith(compiler string) bool {
	return len(l.Compile) > 0 && disk.Stem(l.Compile[0][0]) == compiler
}

func without(command []string, flags ...string) []string {
	return slices.DeleteFunc(slices.Clone(command), func(word string) bool { return slices.Contains(flags, word) })
}

// AssertedTuple finds Python's assert(condition, message), which always passes, and returns its offset.
func (l *Language) AssertedTuple(s Source) (offset int, found bool) {
	if l.Runtime != Python {
		return 0, false
	}
	for i, t := range s.Tokens {
		if !s.Tokens.Match(i, "assert", "(") {
			continue
		}
		end := s.Tokens.Closing(i + 1)
		next := s.Tokens.At(end + 1)
		endsStatement := next.Kind == 0 || next.StartsLine || next.Text == ";"
		if endsStatement && isTuple(s.Tokens[i+2:end]) {
			return int(t.Offset), true
		}
	}
	return 0, false
}

// isTuple is for the tokens between two parentheses.
func isTuple(tokens token.List) bool {
	depth := 0
	for _, t := range tokens {
		switch t.Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		case ",":
			if depth == 0 {
				return true
			}
		}
	}
	return false
}
