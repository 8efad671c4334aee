package pack

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
)

const mostProgramFiles = 2000

var (
	headers = []string{".h", ".hh", ".hpp"}
	// notCode are the extensions of files that are never a program by themselves.
	notCode = append([]string{".txt", ".md", ".yaml", ".pyc"}, headers...)
	// compiledTogether are those of languages whose compiler has to be given every file.
	compiledTogether = []string{".c", ".cc", ".cpp", ".cxx", ".c++", ".go", ".java", ".kt", ".cs", ".swift"}
)

func mayBeCode(path string) bool {
	return !slices.Contains(notCode, filepath.Ext(path)) && !strings.EqualFold(disk.Stem(path), "readme")
}

// programsIn lists the files and folders in a folder of programs.
func programsIn(dir string) []string {
	return slices.DeleteFunc(partsOf(dir), func(path string) bool { return !disk.IsDir(path) && !mayBeCode(path) })
}

func isScripted(dir string) bool {
	return disk.IsFile(filepath.Join(dir, "build")) || disk.IsFile(filepath.Join(dir, "run"))
}

// program works out how to build what is at a path. entry names its main file or class, and may be empty.
func (k *kattisPackage) program(path, entry string) foundProgram {
	p := foundProgram{Program: problem.Program{Path: path}}
	p.Extras.Constants = k.constants
	files, err := programFiles(path)
	if err != nil {
		p.obstacle = err.Error()
		return p
	}
	if scripts := named(files, filepath.Join(path, "build"), filepath.Join(path, "run")); scripts != nil {
		p.Path = scripts[0]
		p.Extras.Scripted = true
		p.Extras.Companions = files
		return p
	}
	sources := k.sourcesAmong(files, filepath.Join(path, entry))
	if sources == nil {
		if code := slices.IndexFunc(files, mayBeCode); code >= 0 {
			p.Path = files[code]
		}
		p.obstacle = "its language is not in judge.yaml"
		return p
	}
	p.language = k.languageOf(sources[0])
	p.Path = k.mainFile(path, sources, p.language, entry)
	others := k.sourcesAmong(slices.DeleteFunc(slices.Clone(files), func(file string) bool { return slices.Contains(sources, file) }), "")
	if entry == "" && len(others) == len(sources) {
		k.unused.say(disk.Short(path) + " has as many files in another language, so it is only a guess that it is in " + p.language.Name)
	}
	if p.language.Runtime == lang.JVM {
		p.Extras.MainClass = className(entry)
	}
	if p.language != k.languages.ForFile(p.Path) {
		p.Language = p.language.Name
	}
	if p.language.Runtime == lang.Python && k.isPython2(p.Path) {
		p.obstacle = "Python 2 is not supported"
	}
	if len(sources) > 1 && slices.Contains(compiledTogether, strings.ToLower(filepath.Ext(p.Path))) {
		p.Extras.Companions = slices.DeleteFunc(sources, func(file string) bool {
			isOtherPackage := p.language.Runtime == lang.Go && filepath.Dir(file) != filepath.Dir(p.Path)
			return file == p.Path || isOtherPackage
		})
	}
	return p
}

func named(files []string, wanted ...string) []string {
	var found []string
	for _, file := range wanted {
		if slices.Contains(files, file) {
			found = append(found, file)
		}
	}
	return found
}

func programFiles(path string) ([]string, error) {
	if !disk.IsDir(path) {
		return []string{path}, nil
	}
	names, err := disk.FilesUnder(path, mostProgramFiles)
	var files []string
	for _, name := range slices.DeleteFunc(names, isAuxiliary) {
		files = append(files, filepath.Join(path, name))
	}
	return files, err
}

// languageOf knows the extensions that the format reads otherwise than judge.yaml does.
func (k *kattisPackage) languageOf(file string) *lang.Language {
	switch filepath.Ext(file) {
	case ".C":
		return k.languages.ForFile(".cpp")
	case ".py2", ".py3":
		return k.languages.ForFile(".py")
	}
	return k.languages.ForFile(file)
}

// sourcesAmong returns the files in the language of the entry point, if that is one of them, or else in the one that has the most.
func (k *kattisPackage) sourcesAmong(files []string, entryPath string) []string {
	byLanguage := map[*lang.Language][]string{}
	var most []string
	for _, file := range files {
		language := k.languageOf(file)
		if language == nil {
			continue
		}
		byLanguage[language] = append(byLanguage[language], file)
		if len(byLanguage[language]) > len(most) {
			most = byLanguage[language]
		}
	}
	if language := k.languageOf(entryPath); language != nil && slices.Contains(files, entryPath) {
		return byLanguage[language]
	}
	return most
}

// contentOf is empty for a file that cannot be read, which building it reports.
func contentOf(file string) []byte {
	content, _ := disk.Read(file, limit.MB)
	return content
}

var python2Only = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[^#'"\n]*?(?:(?:^|:)[ \t]*print[ \t]+[\w"'>]|\b(?:raw_input|xrange)\()`)
})

var oldNameDefinition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:xrange|raw_input)\s*=[^=]|\b(?:def|as)\s+(?:xrange|raw_input)\b`)
})

// isPython2 also reads a legacy package's code, since a plain .py once meant Python 2.
func (k *kattisPackage) isPython2(file string) bool {
	content := contentOf(file)
	firstLine, _, _ := bytes.Cut(content, []byte("\n"))
	names := func(python string) bool {
		return bytes.HasPrefix(firstLine, []byte("#!")) && bytes.Contains(firstLine, []byte(python))
	}
	if filepath.Ext(file) == ".py2" || names("python2") {
		return true
	}
	mayBeEither := k.isLegacy() && filepath.Ext(file) == ".py" && !names("python3")
	definesOldNames := oldNameDefinition().Match(content)
	return mayBeEither && !definesOldNames && python2Only().Match(withoutLongStrings(content))
}

var longString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)""".*?"""|'''.*?'''`) })

func withoutLongStrings(code []byte) []byte { return longString().ReplaceAll(code, []byte(`""`)) }
