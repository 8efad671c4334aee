package pack

import (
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

// mainFile goes by the entry point, then by the format's default names, and then by what the files define.
// entryFile is the path that the entry point has if it is a file's name.
func mainFile(files []string, language *lang.Language, entryFile, entry string) string {
	if len(files) == 1 {
		return files[0]
	}
	if slices.Contains(files, entryFile) {
		return entryFile
	}
	sources := shallowestFirst(files, language)
	isNamed := func(name string) func(lang.Source) bool {
		return func(s lang.Source) bool {
			return name == filepath.Base(s.Abs) || strings.EqualFold(name, disk.Stem(s.Abs))
		}
	}
	class := className(entry)
	declaresClass := func(s lang.Source) bool { return class != "" && s.Tokens.Contains("class", class) }
	signs := []func(lang.Source) bool{
		isNamed(filepath.Base(entry)), isNamed(class), isNamed(strings.TrimSuffix(class, "Kt")), declaresClass,
		isNamed("__main__"), isNamed("main"),
	}
	for _, sign := range signs {
		if found := slices.IndexFunc(sources, sign); found >= 0 {
			return sources[found].Abs
		}
	}
	if !slices.Contains(compiledTogether, strings.ToLower(filepath.Ext(files[0]))) {
		sources = preferring(sources, func(s lang.Source) bool { return !namesTest().MatchString(disk.Stem(s.Abs)) })
		sources = withoutImported(sources, language)
	}
	found := slices.IndexFunc(sources, func(s lang.Source) bool { return definesMain().Match(s.Code()) })
	return sources[max(0, found)].Abs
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

// withoutImported leaves out the scripts that another one imports, since a helper may have a main of its own to test it.
func withoutImported(sources []lang.Source, language *lang.Language) []lang.Source {
	modulesOf := language.Runtime.Traits().Modules
	if modulesOf == nil {
		return sources
	}
	var imported []string
	for _, s := range sources {
		imported = append(imported, modulesOf(s, filepath.Dir(sources[0].Abs))...)
	}
	return preferring(sources, func(s lang.Source) bool { return !slices.Contains(imported, s.Abs) })
}

// preferring returns the sources that pass a test, or all of them if none does.
func preferring(sources []lang.Source, isGood func(lang.Source) bool) []lang.Source {
	good := slices.DeleteFunc(slices.Clone(sources), func(s lang.Source) bool { return !isGood(s) })
	if len(good) == 0 {
		return sources
	}
	return good
}
