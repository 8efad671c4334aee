package pack

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// testcaseAC is the format of testcase-ac/testcase-ac, where a file's name tells its job.
var testcaseAC = &Format{
	matches: isTestcaseAC,
	read:    readTestcaseAC,
	title:   testcaseTitle,
	around:  testcaseAround,
	members: testcaseMembers,
}

const metadataFile = "metadata.yaml"

type metadata struct {
	Title          string
	ExternalLink   string            `yaml:"externalLink"`
	TimeLimitMs    int64             `yaml:"timeLimitMs"`
	MemoryLimitMb  int64             `yaml:"memoryLimitMb"`
	IsSpecialJudge bool              `yaml:"isSpecialJudge"`
	OutputOnly     bool              `yaml:"outputOnly"`
	Codes          map[string]string // languages, by file name
}

func isTestcaseAC(dir string) bool {
	if disk.IsFile(filepath.Join(dir, metadataFile)) {
		return true
	}
	// The metadata is optional: a reference with a validator or a generator makes a package too.
	if startingWith(dir, "correct") == nil {
		return false
	}
	return startingWith(dir, "validator") != nil || startingWith(dir, "generator") != nil
}

func readMetadata(dir string) (metadata, error) {
	var m metadata
	path := filepath.Join(dir, metadataFile)
	if !disk.IsFile(path) {
		return m, nil
	}
	err := config.ReadForeign(path, &m)
	return m, err
}

func testcaseTitle(dir string) string {
	m, _ := readMetadata(dir)
	return m.Title
}

// language is the one pinned language that a file's extension does not give.
func (m metadata) language(path string) string {
	if m.Codes[filepath.Base(path)] == "pypy3" {
		return "pypy"
	}
	return ""
}

// program picks one of several files for one job, or returns nil if none is a source.
func (m metadata) program(paths []string, languages lang.Table) *problem.Program {
	var programs []foundProgram
	for _, path := range paths {
		if disk.IsFile(path) {
			program := problem.Program{Path: path, Language: m.language(path)}
			programs = append(programs, foundProgram{Program: program, language: languages.ForFile(path)})
		}
	}
	return pickProgram(programs)
}

func readTestcaseAC(dir string, languages lang.Table) (problem.Parts, error) {
	m, err := readMetadata(dir)
	if err != nil {
		return problem.Parts{}, err
	}
	cases, err := m.cases(dir)
	if err != nil {
		return problem.Parts{}, err
	}
	references := startingWith(dir, "correct")
	p := problem.Parts{
		Title: m.Title,
		URL:   m.ExternalLink,
		Site:  "boj",
		Limits: limit.Set{
			Time:   time.Duration(max(0, m.TimeLimitMs)) * time.Millisecond,
			Memory: limit.Bytes(max(0, m.MemoryLimitMb)) * limit.MB,
			Output: blob.MaxInMemory, // it states none, and some right answers are over our default
		},
		Cases:      cases,
		Generators: m.generators(dir, languages),
		Validator:  m.program(startingWith(dir, "validator."), languages),
		Reference:  m.program(references, languages),
		Checker:    m.checker(dir, languages),
		Trusted:    true,
	}
	noteUnusable := func(role string, paths []string) {
		for _, path := range paths {
			p.Notes = append(p.Notes, fmt.Sprintf("the %s %s is in a language that judge.yaml does not define", role, filepath.Base(path)))
		}
	}
	noteUnusable("generator", inUnknownLanguages(generatorsIn(dir), languages))
	if p.Reference == nil {
		noteUnusable("reference", inUnknownLanguages(references, languages))
	}
	if p.Validator == nil {
		noteUnusable("validator", inUnknownLanguages(startingWith(dir, "validator."), languages))
	}
	if p.Checker.Program == nil {
		checkers := inUnknownLanguages(startingWith(dir, "checker."), languages)
		noteUnusable("checker", checkers)
		p.SeveralAnswers = len(checkers) > 0
	}
	if m.IsSpecialJudge && p.Checker.Program == nil {
		p.Notes = append(p.Notes,
			"the original problem has a special judge and this package has no checker, so an answer unlike the reference's may still be right")
	}
	return p, nil
}

func generatorsIn(dir string) []string {
	return slices.Concat(startingWith(dir, "generator"), startingWith(dir, "singlegen"))
}

// dataExtensions are those of text that is no program, besides notCode.
var dataExtensions = strings.Fields(".in .out .ans .log .json .bak .old .orig .disabled")

// inUnknownLanguages picks the files that may be sources, and that no language takes.
func inUnknownLanguages(paths []string, languages lang.Table) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		ext := strings.ToLower(filepath.Ext(path))
		if isLeftover(path, languages) || languages.ForFile(path) != nil || !mayBeCode(path) || slices.Contains(dataExtensions, ext) {
			return true
		}
		content := contentOf(path)
		return len(content) == 0 || bytes.IndexByte(content, 0) >= 0
	})
}

// isLeftover is true of checker, checker.cpp.1 and checker.exe.manifest, but not of checker.v2.hs.
func isLeftover(path string, languages lang.Table) bool {
	ext := filepath.Ext(path)
	if strings.Trim(ext, ".0123456789") == "" || strings.HasSuffix(ext, "~") {
		return true
	}
	original := disk.Stem(path)
	return languages.ForFile(original) != nil || strings.EqualFold(filepath.Ext(original), ".exe")
}

func (m metadata) checker(dir string, languages lang.Table) *problem.Checker {
	program := m.program(startingWith(dir, "checker."), languages)
	if program != nil {
		program.Trimmed = true
	}
	// The site's own comparison takes a space for a line break, so layout cannot count.
	return &problem.Checker{Rule: check.Rule{Layout: check.Tokens}, Program: program}
}

func (m metadata) generators(dir string, languages lang.Table) []problem.Family {
	var families []problem.Family
	for _, path := range generatorsIn(dir) {
		program := m.program([]string{path}, languages)
		if program == nil {
			continue
		}
		family := problem.Generator(program)
		if answer, err := blob.File(path + ".out"); err == nil {
			family.Answer = new(answer.Decoded())
		}
		families = append(families, family)
	}
	return families
}

// cases lists the package's cases, samples first.
func (m metadata) cases(dir string) ([]problem.Case, error) {
	cases, err := casefile.Flat(dir)
	if err != nil {
		return nil, err
	}
	for _, path := range startingWith(dir, "testcase") {
		name := filepath.Base(path)
		paired := strings.Contains(name, ".in") || strings.Contains(name, ".out")
		if paired || !disk.IsFile(path) {
			continue
		}
		input, err := blob.File(path)
		if err != nil {
			return nil, err
		}
		cases = append(cases, problem.Case{Name: disk.Stem(name), Kind: problem.Written, Place: disk.Short(path), Input: input.Decoded()})
	}
	if m.OutputOnly {
		cases = append(cases, problem.Case{Name: "no-input", Kind: problem.Written, Place: disk.Short(dir)})
	}
	var samples, others []problem.Case
	for _, c := range cases {
		c.Origin = dir
		c.Official = true
		if strings.HasPrefix(c.Name, "sample") {
			samples = append(samples, c)
		} else {
			others = append(others, c)
		}
	}
	return append(samples, others...), nil
}

func testcaseAround(file string, isPackage func(dir string) bool) string {
	if dir := filepath.Dir(file); isPackage(dir) {
		return dir
	}
	return ""
}

func testcaseMembers(dir string, _ lang.Table) describer {
	m, _ := readMetadata(dir)
	return func(file string) *Member {
		member := &Member{Dir: dir, Language: m.language(file)}
		startsName := func(prefix string) bool { return strings.HasPrefix(filepath.Base(file), prefix) }
		if startsName("rejected") {
			member.Expect = verdict.Rejected()
		}
		member.Tool = slices.ContainsFunc([]string{"generator", "singlegen", "validator.", "checker."}, startsName)
		return member
	}
}
