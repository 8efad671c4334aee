package pack

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/verdict"
)

// submission is a program under submissions/, with all that the package says of it.
type submission struct {
	program foundProgram
	expect  verdict.Expectation
	untimed bool // the time limit does not depend on it
}

// kattisFolders are the folders of a package that may hold source files.
var kattisFolders = slices.Concat(readFolders, descriptiveFolders, []string{"graders", "static_validator"})

func kattisAround(file string, isPackage func(dir string) bool) string {
	for dir := filepath.Dir(file); filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if slices.Contains(kattisFolders, filepath.Base(dir)) && isPackage(filepath.Dir(dir)) {
			return filepath.Dir(dir)
		}
	}
	return ""
}

func kattisMembers(dir string, languages lang.Table) describer {
	k, _ := openKattis(dir, languages)
	demands, _ := k.demands()
	return func(file string) *Member {
		names := strings.Split(k.inner(file), "/")
		if names[0] != "submissions" {
			return &Member{Dir: dir, Tool: true}
		}
		if len(names) < 3 { // in no verdict's folder
			return &Member{Dir: dir}
		}
		s := k.submission(names[1]+"/"+names[2], demands)
		member := &Member{Dir: dir, Expect: s.expect, Language: s.program.Language, Extras: s.program.Extras, Skip: s.program.obstacle}
		if s.program.Path != file || !mayBeCode(file) {
			member.Tool = true
			member.Skip = "it is only a part of the submission " + disk.Short(s.program.Path)
		}
		return member
	}
}

// submission takes a name such as accepted/a.cpp.
func (k *kattisPackage) submission(name string, demands map[string]demand) submission {
	folder, _, _ := strings.Cut(name, "/")
	s := submission{expect: k.folderExpectation(folder)}
	var language, entry string
	for _, pattern := range sortedKeys(demands) {
		if d := demands[pattern]; covers(pattern, name) {
			language = cmp.Or(d.Language, language)
			entry = cmp.Or(d.Entrypoint, entry)
			s.untimed = s.untimed || d.UseForTimeLimit == false || slices.Contains(words(d.Permitted), "TLE")
			s.expect = d.addTo(s.expect, pattern == folder)
		}
	}
	s.program = k.program(k.path("submissions/"+name), entry)
	if language != "" {
		k.setLanguage(&s.program, language)
	}
	switch {
	case s.expect.Label == "":
		s.program.obstacle = "the verdict of submissions/" + folder + " is not one that the judge knows"
	case s.program.Extras.Scripted:
		s.program.obstacle = "a submission may not have build or run scripts"
	case s.program.obstacle == "" && k.includesCodeFor(s.program.language):
		s.program.obstacle = "it needs the code in include/, which is not added to solutions"
	}
	return s
}

// setLanguage takes the format's name for a language.
func (k *kattisPackage) setLanguage(p *foundProgram, name string) {
	ours := map[string]string{"python3": "python", "python3numpy": "python", "javascript": "node", "cppgmp": "cpp", "cgmp": "c"}
	language, err := k.languages.Named(cmp.Or(ours[name], name))
	if err != nil {
		p.obstacle = "its language " + name + " is not in judge.yaml"
	} else if language != p.language {
		p.language = language
		p.Language = language.Name
		p.obstacle = ""
	}
}

func (k *kattisPackage) includesCodeFor(language *lang.Language) bool {
	files, _ := programFiles(k.path("include")) // the package's notes name the folder in any case
	return slices.ContainsFunc(files, func(file string) bool {
		isHeader := language.Runtime == lang.Native && strings.HasPrefix(filepath.Ext(file), ".h")
		return isHeader || k.languageOf(file) == language
	})
}

// folderExpectation has no label for an unknown folder.
func (k *kattisPackage) folderExpectation(folder string) verdict.Expectation {
	var e verdict.Expectation
	expect := func(label, required, permitted string) {
		rule := verdict.Rule{Required: ourVerdicts(strings.Fields(required)), Permitted: ourVerdicts(strings.Fields(permitted))}
		e = verdict.Expectation{Label: label, AnyOf: rule.Required, Rules: []verdict.Rule{rule}}
	}
	switch legacy := k.isLegacy(); {
	case folder == "accepted":
		expect("AC", "AC", "AC")
	case folder == "wrong_answer":
		expect("WA", "WA", "AC WA")
	case folder == "time_limit_exceeded" && legacy:
		expect("TLE", "TLE", "AC WA TLE")
	case folder == "time_limit_exceeded":
		expect("TLE", "TLE", "AC TLE")
	case folder == "run_time_error" && legacy:
		expect("RE", "RTE", "")
	case folder == "run_time_error":
		expect("RE", "RTE", "AC RTE")
	case folder == "brute_force":
		expect("rejected", "TLE RTE", "AC TLE RTE")
	case folder == "partially_accepted" && k.mayScoreEachCase():
		expect("partial", "AC WA TLE RTE", "")
	case folder == "rejected", folder == "partially_accepted":
		expect("rejected", "WA TLE RTE", "")
	}
	// For problemtools the first failure decides, and older packages were checked by nothing else.
	e.FirstWillDo = k.isLegacy() && folder != "accepted" && folder != "brute_force"
	return e
}

// mayScoreEachCase reports whether a submission can pass every case and still lack points.
func (k *kattisPackage) mayScoreEachCase() bool {
	return k.is("score") || k.is("scoring") && !k.isLegacy() && k.outputValidatorPaths() != nil
}

// acceptedSubmissions also names what submissions.yaml asks for in vain.
func (k *kattisPackage) acceptedSubmissions() ([]submission, error) {
	demands, err := k.demands()
	if err != nil {
		return nil, err
	}
	for _, pattern := range sortedKeys(demands) {
		demands[pattern].nameUnused(&k.unused)
		covered := k.submissionsCoveredBy(pattern)
		if covered == nil {
			k.unused.say(pattern + " in submissions.yaml matches no submission")
		} else if demands[pattern].Entrypoint != "" && !slices.ContainsFunc(covered, k.mayHaveSeveralStarts) {
			k.unused.name("the entrypoint of " + pattern + " in submissions.yaml")
		}
	}
	var accepted []submission
	for _, folder := range partsOf(k.path("submissions")) {
		verdictName := filepath.Base(folder)
		for _, path := range programsIn(folder) {
			s := k.submission(verdictName+"/"+filepath.Base(path), demands) // the others are read for their notes
			if verdictName == "accepted" {
				accepted = append(accepted, s)
			}
		}
	}
	return accepted, nil
}

func (k *kattisPackage) submissionsCoveredBy(pattern string) []string {
	var covered []string
	for _, folder := range partsOf(k.path("submissions")) {
		for _, path := range programsIn(folder) {
			if covers(pattern, filepath.Base(folder)+"/"+filepath.Base(path)) {
				covered = append(covered, path)
			}
		}
	}
	return covered
}

func kattisReference(accepted []submission) *problem.Program {
	var programs []foundProgram
	for _, s := range accepted {
		programs = append(programs, s.program)
	}
	return pickProgram(programs)
}
