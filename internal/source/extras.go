package source

import (
	"slices"
	"strings"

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
func (f *File) compileCompanions() (err error) {
	words := slices.Concat(f.Language.Compile...)
	buildsProject := f.Language.Runtime == lang.CSharp && !lang.ContainsAny(strings.Join(words, " "), "{source}") // of every file in its folder
	if len(f.Extras.Companions) == 0 || slices.Contains(words, "{modules}") || buildsProject {
		return nil
	}
	f.Language, err = f.Language.WithFlags([]string{lang.CompanionsWord})
	return err
}
