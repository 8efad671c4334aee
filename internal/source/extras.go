package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
)

// scriptedLanguage starts both scripts through the shell, since they need no #! line.
func scriptedLanguage() *lang.Language {
	const build = `chmod -R u+x . && if test -f build; then sh -c ./build; fi && ls run && chmod u+x run`
	return &lang.Language{
		Name:    "sh",
		Runtime: lang.Other,
		Compile: [][]string{{"sh", "-c", build}},
		Run:     []string{"sh", "-c", `exec "$0" "$@"`, "{dir}/run"},
		Install: "a program with build and run scripts needs a POSIX shell",
	}
}

// compileCompanions gives the compile commands a place for the companions.
func (f *File) compileCompanions() error {
	if len(f.Extras.Companions) == 0 {
		return nil
	}
	words := slices.Concat(f.Language.Compile...)
	buildsProject := f.Language.Runtime == lang.CSharp && !strings.Contains(strings.Join(words, " "), "{source}")
	if slices.Contains(words, "{modules}") || buildsProject {
		return nil
	}
	extended := *f.Language
	extended.Compile = nil
	for _, command := range f.Language.Compile {
		at := slices.Index(command, "{source}")
		if at < 0 || goesByPosition(command[at+1:]) {
			err := fmt.Errorf("%s is one of several files, and the others cannot be added to the compile command of %s", f.Path, f.Language.Name)
			return hint.Add(err, `make {source} its last word in judge.yaml, as in sh -c 'cc "$@" -o {binary}' sh {source}`)
		}
		sources := []string{lang.EarlierCompanions, "{source}", lang.LaterCompanions}
		extended.Compile = append(extended.Compile, slices.Concat(command[:at], sources, command[at+1:]))
	}
	f.Language = &extended
	return nil
}

// goesByPosition is true of the arguments after the source in "build.sh {source} {binary}", which more sources would shift.
func goesByPosition(rest []string) bool {
	return len(rest) > 0 && (rest[0] == "{binary}" || rest[0] == "{dir}")
}
