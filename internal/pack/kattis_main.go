package pack

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/text"
)

// This file finds where a program of several files starts.

var definesMain = text.Pattern(`\b(?:int|signed|int32_t|void|fn|fun|func)\s+[Mm]ain\s*\(|__name__\s*==`)

var namesTest = text.Pattern(`(?i)(?:^|[-_.])(?:unit|conf|py)?(?:tests?|spec|stress|bench\w*)(?:$|[-_.])`)

// className is the last part of an entry point such as contest.Fast.
func className(entry string) string { return entry[strings.LastIndexByte(entry, '.')+1:] }

// mainFile goes by the entry point, which may be empty, then by the format's default names, and then by what the files define.
// It adds a note where it has to guess. path is the program's file or folder.
func (k *kattisPackage) mainFile(path string, files []string, language *lang.Language, entry string) string {
	if len(files) == 1 && (entry == "" || !k.mayHaveSeveralStarts(path)) {
		return files[0]
	}
	sources := shallowestFirst(files, language)
	if entry != "" {
		if file := entryFile(sources, path, entry); file != "" {
			return file
		}
		k.unused.say(fmt.Sprintf("%s has no file or class for its entrypoint %s", disk.Short(path), entry))
	}
	if file := firstBySigns(atTop(sources), isNamed("__main__"), isNamed("main")); file != "" {
		return file
	}
	possible := possibleStarts(sources, language)
	start := likeliestStart(possible)
	file := start.Abs
	doubtsTest := slices.ContainsFunc(sources, seemsForPytest) || !showsStart(start) && slices.ContainsFunc(sources, isUnitTest)
	isGuess := len(possible) > 1 || doubtsTest
	startsByName := language.Runtime == lang.JVM || !slices.Contains(compiledTogether, sources[0].Ext)
	if isGuess && startsByName {
		const note = "%s is started from %s, which is a guess; put the right file at its top, as main%s"
		k.unused.say(fmt.Sprintf(note, disk.Short(path), filepath.Base(file), filepath.Ext(file)))
	}
	return file
}

// mayHaveSeveralStarts is true of a folder, and of a file that may hold several classes.
func (k *kattisPackage) mayHaveSeveralStarts(path string) bool {
	language := k.languageOf(path)
	return disk.IsDir(path) || language != nil && language.Runtime == lang.JVM
}

// entryFile is the source in a folder that an entry point means, as a path or as a class, or "".
func entryFile(sources []lang.Source, dir, entry string) string {
	class := className(entry)
	pathOfClass := filepath.Join(dir, strings.ReplaceAll(entry, ".", "/"))
	return firstBySigns(sources,
		func(s lang.Source) bool { return s.Abs == filepath.Join(dir, entry) },
		func(s lang.Source) bool { return s.Abs == pathOfClass+s.Ext },
		isNamed(filepath.Base(entry)),
		isNamed(class),
		func(s lang.Source) bool { return text.Fold(class) == text.Fold(disk.Stem(s.Abs)+"Kt") },
		func(s lang.Source) bool {
			return s.Tokens.Contains("class", class) || s.Tokens.Contains("object", class)
		},
	)
}

// sign is a reason to take a source for the one to start.
type sign func(lang.Source) bool

func isNamed(name string) sign {
	return func(s lang.Source) bool {
		return name == filepath.Base(s.Abs) || strings.EqualFold(name, disk.Stem(s.Abs))
	}
}

// firstBySigns is the path of a source with the earliest sign that any has, or "".
func firstBySigns(sources []lang.Source, signs ...sign) string {
	for _, hasSign := range signs {
		if found := slices.IndexFunc(sources, hasSign); found >= 0 {
			return sources[found].Abs
		}
	}
	return ""
}

// possibleStarts leaves out the sources that are plainly something else, as long as one remains.
func possibleStarts(sources []lang.Source, language *lang.Language) []lang.Source {
	possible := sources
	if slices.Contains(compiledTogether, sources[0].Ext) {
		possible = preferring(possible, hasMain)
	}
	possible = preferring(possible, func(s lang.Source) bool { return len(s.Tokens) > 0 && disk.Stem(s.Abs) != "__init__" })
	possible = preferring(possible, func(s lang.Source) bool { return !isUnitTest(s) })
	used := usedBy(slices.DeleteFunc(slices.Clone(possible), mayBeTest), language, filepath.Dir(sources[0].Abs))
	return preferring(possible, func(s lang.Source) bool { return !slices.Contains(used, s.Abs) }) // a helper may have a main, to test it
}

// likeliestStart is only a guess. It narrows some sources, the shallowest first, by one sign after another.
func likeliestStart(sources []lang.Source) lang.Source {
	sources = preferring(sources, showsStart)
	sources = preferring(sources, func(s lang.Source) bool { return !mayBeTest(s) })
	sources = atTop(sources)
	sources = preferring(sources, isNamed("main"))
	return preferring(sources, hasMain)[0]
}

// atTop keeps the sources in the folder of the first.
func atTop(sources []lang.Source) []lang.Source {
	return preferring(sources, func(s lang.Source) bool { return filepath.Dir(s.Abs) == filepath.Dir(sources[0].Abs) })
}

func hasMain(s lang.Source) bool { return definesMain().Match(s.Code()) }

func showsStart(s lang.Source) bool { return hasMain(s) || s.Tokens.ContainsAny(printingWords...) }

// printingWords show that a source prints, or takes arguments as a validator does. To read is no sign, as helpers do it.
var printingWords = strings.Fields("argv ARGV exit print stdout puts console System println")

// isUnitTest goes by the name and the code together.
func isUnitTest(s lang.Source) bool { return mayBeTest(s) && namesTestLibrary(s) || seemsForPytest(s) }

func namesTestLibrary(s lang.Source) bool { return s.Tokens.ContainsAny("unittest", "pytest", "junit") }

// seemsForPytest is only a guess, since a solution may have a test_case too.
func seemsForPytest(s lang.Source) bool {
	if !mayBeTest(s) || namesTestLibrary(s) || !s.Tokens.Contains("assert") {
		return false
	}
	code := s.Code()
	tests := definesTest().FindAllSubmatch(code, -1)
	usesTest := slices.ContainsFunc(tests, func(match [][]byte) bool { return timesNamed(s, string(match[1])) > 1 })
	answersInput := readsInput().Match(code) && s.Tokens.Contains("print")
	solves := answersInput || usesTest && s.Tokens.ContainsAny("print", "stdout", "input")
	return len(tests) > 0 && !solves
}

func timesNamed(s lang.Source, name string) int {
	times := 0
	for _, t := range s.Tokens {
		if t.Text == name {
			times++
		}
	}
	return times
}

var (
	definesTest = text.Pattern(`\bdef (test_\w+)`)
	// readsInput does not match a test that feeds input, with input= or sys.stdin =.
	readsInput = text.Pattern(`\binput *\(|\bsys\.stdin(?:\.read|\.buffer|\.fileno|[:)])|\bopen\(0`)
)

// mayBeTest goes by the name. Many call a solution Test.java.
func mayBeTest(s lang.Source) bool {
	return filepath.Base(s.Abs) != "Test.java" && namesTest().MatchString(disk.Stem(s.Abs))
}

func shallowestFirst(files []string, language *lang.Language) []lang.Source {
	var sources []lang.Source
	for _, file := range files {
		source := lang.Source{Abs: file, Ext: strings.ToLower(filepath.Ext(file)), Text: text.Decode(contentOf(file))}
		sources = append(sources, language.Runtime.Traits().Split(source))
	}
	depth := func(s lang.Source) int { return strings.Count(s.Abs, string(filepath.Separator)) }
	slices.SortStableFunc(sources, func(a, b lang.Source) int { return depth(a) - depth(b) })
	return sources
}

// usedBy lists the other files that some sources in a folder import, or may require by a path that they compute.
func usedBy(sources []lang.Source, language *lang.Language, dir string) []string {
	var used []string
	for _, s := range sources {
		var paths []string
		if modulesOf := language.Runtime.Traits().Modules; modulesOf != nil {
			paths = modulesOf(s, dir)
		}
		for _, t := range s.Tokens {
			if name := t.Value(); strings.Contains(name, "/") && s.Tokens.Contains("require") {
				paths = append(paths, filepath.Join(dir, name), filepath.Join(dir, name+s.Ext))
			}
		}
		used = append(used, slices.DeleteFunc(paths, func(path string) bool { return path == s.Abs })...)
	}
	return used
}

// preferring returns the sources that pass a test, or all of them if none does.
func preferring(sources []lang.Source, isGood sign) []lang.Source {
	good := slices.DeleteFunc(slices.Clone(sources), func(s lang.Source) bool { return !isGood(s) })
	if len(good) == 0 {
		return sources
	}
	return good
}
