package config

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/lang"
)

// gccFamily lists the compilers that take GCC's flags.
var gccFamily = []string{"gcc", "g++", "cc", "c++", "clang", "clang++"}

// guessRuntime picks one for a new language that states none: that of the built-in
// language whose files it takes, if it compiles or interprets them with a program of the same family.
func guessRuntime(l *lang.Language, builtin []lang.Language) lang.Runtime {
	isTaken := func(ext string) bool { return slices.Contains(l.Extensions, ext) }
	for _, known := range builtin {
		// A language with no extensions is chosen by --lang, for any file.
		takesFiles := len(l.Extensions) == 0 || slices.ContainsFunc(known.Extensions, isTaken)
		if takesFiles && (compilesWith(l, compilersOf(known)) || interpretsAs(l, known)) {
			return known.Runtime
		}
	}
	return lang.Other
}

// interpretsAs reports whether a language only runs the known one's interpreter, or a version of it such as python3.12.
func interpretsAs(l *lang.Language, known lang.Language) bool {
	if len(l.Compile) > 0 || len(l.Run) == 0 || !slices.Contains(known.Run, "{source}") {
		return false
	}
	return !known.Runtime.Traits().Prebuilt && strings.HasPrefix(filepath.Base(l.Run[0]), known.Run[0])
}

// checkWithNewInterpreter has the interpreter that now runs a language check its syntax too, since versions differ in what they allow.
func checkWithNewInterpreter(l *lang.Language, oldInterpreter string) {
	family := l.Runtime.Traits().Interpreter
	if family == nil || !family.GoesBy(l.Run[0]) || strings.Contains(l.Run[0], "{dir}") {
		return
	}
	l.Compile = slices.Clone(l.Compile)
	for i, command := range l.Compile {
		if command[0] == oldInterpreter {
			l.Compile[i] = slices.Concat(l.Run[:1], command[1:])
		}
	}
}

func compilersOf(l lang.Language) []string {
	if l.Runtime.Traits().GCC {
		return gccFamily
	}
	var names []string
	for _, command := range l.Compile {
		names = append(names, programName(command[0]))
	}
	return names
}

// compilesWith looks at every word, since the compiler may follow a launcher or stand inside sh -c.
func compilesWith(l *lang.Language, compilers []string) bool {
	words := strings.Fields(strings.Join(slices.Concat(l.Compile...), " "))
	return slices.ContainsFunc(words, func(word string) bool {
		return !strings.HasPrefix(word, "-") && slices.Contains(compilers, programName(word))
	})
}

// programName leaves out a folder, a target and a version: /usr/bin/x86_64-linux-gnu-g++-12 is g++.
func programName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".exe")
	name = strings.TrimRight(name, "0123456789.-")
	return name[strings.LastIndex(name, "-")+1:]
}
