package config

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
	"gopkg.in/yaml.v3"

	defaults "github.com/judge/judge"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/site"
	"github.com/judge/judge/internal/text"
)

// Settings is judge.yaml.
type Settings struct {
	TimeScale   float64
	Limits      limit.Set // where a problem states none
	CacheSize   limit.Bytes
	Collections []string
	Testlib     string
	Template    string
	Languages   lang.Table
	Sites       site.Table
	Site        *site.Site // of a problem that implies none

	builtin     []lang.Language          // as they were before any file of the user's, less the laterLanguages
	replaceable []string                 // the laterLanguages that no file has given a run command yet
	flags       map[string]languageFlags // by language; they are added once every file is read
}

// laterLanguages were built in after the first release. A file from before then may define one in
// full, with its run command, and must get none of our commands, allowances or runtime with it.
var laterLanguages = []string{"csharp", "mono", "ruby", "swift", "typescript"}

// languageFlags is the value of a language's flags key.
type languageFlags struct {
	words []string
	given node
}

// LoadSettings merges the given files, each over the last, onto the built-in settings.
func LoadSettings(paths ...string) (*Settings, error) {
	root, err := readBuiltin("judge.yaml")
	if err != nil {
		return nil, err
	}
	s := &Settings{Languages: lang.Table{}, Sites: site.Table{}, flags: map[string]languageFlags{}}
	if err := s.merge(root); err != nil {
		return nil, err
	}
	for _, name := range s.Languages.Names() {
		if slices.Contains(laterLanguages, name) {
			s.replaceable = append(s.replaceable, name)
		} else {
			s.builtin = append(s.builtin, *s.Languages[name])
		}
	}
	for _, path := range paths {
		root, err := readDocument(path)
		if err != nil {
			return nil, err
		}
		if err := s.merge(root); err != nil {
			return nil, err
		}
	}
	if err := s.addFlags(); err != nil {
		return nil, err
	}
	return s, nil
}

// addFlags comes last, so that one file's flags reach the compile command of another.
func (s *Settings) addFlags() error {
	for _, name := range slices.Sorted(maps.Keys(s.flags)) {
		extended, err := s.Languages[name].WithFlags(s.flags[name].words)
		if err != nil {
			return s.flags[name].given.wrap(err)
		}
		s.Languages[name] = extended
	}
	return nil
}

// readBuiltin parses a file that is built into the judge.
func readBuiltin(name string) (node, error) {
	data, err := defaults.Files.ReadFile(name)
	if err != nil {
		return node{}, err
	}
	return parseDocument("built-in "+name, data)
}

func (s *Settings) merge(root node) error {
	readLater := func(node) error { return nil }
	err := root.read(fields{
		"version":     readVersion,
		"time_scale":  into(&s.TimeScale, asFactor),
		"limits":      intoLimits(&s.Limits),
		"cache_size":  into(&s.CacheSize, limit.Positive(limit.ParseBytes)),
		"testlib":     into(&s.Testlib, root.doc.asPath),
		"template":    into(&s.Template, root.doc.asPath),
		"collections": intoList(&s.Collections, root.doc.asPath),
		"languages":   func(n node) error { return n.entries(s.mergeLanguage) },
		"site":        readLater,
		"sites":       readLater,
	})
	if err != nil {
		return err
	}
	return s.mergeSites(root)
}

func (s *Settings) mergeLanguage(n node) error {
	name := n.name()
	l := &lang.Language{Name: name}
	if old := s.Languages[name]; old != nil {
		*l = *old
	}
	if at := slices.Index(s.replaceable, name); at >= 0 && n.valueOf("run") != nil {
		*l = lang.Language{Name: name, Extensions: l.Extensions, Install: l.Install}
		s.replaceable = slices.Delete(s.replaceable, at, at+1)
	}
	known := fields{
		"extensions": s.intoExtensions(l),
		"runtime":    into(&l.Runtime, asRuntime),
		"compile":    intoCompile(l),
		"flags":      s.intoFlags(name),
		"run":        intoRun(l),
		"env":        intoEnv(l),
		"install":    into(&l.Install, asText),
	}
	maps.Copy(known, allowanceFields(&l.Allowance))
	if err := n.read(known); err != nil {
		return err
	}
	if l.Run == nil {
		return n.keyMistake(fmt.Sprintf("the new language %q has no run command", name), `add one, as in run: "perl {source}"`)
	}
	if l.Runtime == "" {
		l.Runtime = guessRuntime(l, s.builtin)
	}
	if old := s.Languages[name]; old != nil && n.valueOf("compile") == nil {
		checkWithNewInterpreter(l, old.Run[0])
	}
	s.Languages[name] = l
	s.overrideSiteFlags(n)
	return nil
}

func allowanceFields(a *limit.Allowance) fields {
	return fields{
		"time_factor":   into(&a.TimeFactor, asFactor),
		"extra_time":    into(&a.ExtraTime, limit.ParseTime),
		"memory_factor": into(&a.MemoryFactor, asFactor),
		"extra_memory":  into(&a.ExtraMemory, limit.ParseBytes),
	}
}

func (s *Settings) intoFlags(language string) reader {
	return func(n node) error {
		flags := languageFlags{given: n}
		err := into(&flags.words, asFlags)(n)
		s.flags[language] = flags
		return err
	}
}

// asFlags takes "" for none, so that one file can undo another's.
func asFlags(s string) ([]string, error) {
	if strings.TrimSpace(s) == "" {
		return nil, nil
	}
	return asCommand(s)
}

// intoExtensions also takes the extensions from other languages, so that the latest claim wins.
func (s *Settings) intoExtensions(l *lang.Language) reader {
	return func(n node) error {
		if err := intoList(&l.Extensions, asExtension)(n); err != nil {
			return err
		}
		claimed := func(ext string) bool { return slices.Contains(l.Extensions, ext) }
		for _, other := range s.Languages {
			other.Extensions = slices.DeleteFunc(slices.Clone(other.Extensions), claimed)
		}
		return nil
	}
}

func intoCompile(l *lang.Language) reader {
	return func(n node) error {
		if err := intoList(&l.Compile, asCommand)(n); err != nil {
			return err
		}
		if len(l.Compile) > 1 && len(l.Compile[0]) == 1 {
			return n.mistake("compile is a list of commands to try, not of words",
				"write each command as one string: compile: g++ -O2 {source} -o {binary}")
		}
		return nil
	}
}

func intoRun(l *lang.Language) reader {
	return func(n node) error {
		if n.Kind == yaml.MappingNode {
			return n.mistake("a command that starts with { reads as keys", `quote it: run: "{binary}"`)
		}
		return into(&l.Run, asCommand)(n)
	}
}

// intoEnv adds to the variables that the language has already.
func intoEnv(l *lang.Language) reader {
	return func(n node) error {
		env := map[string]string{}
		maps.Copy(env, l.Env)
		l.Env = env
		return n.entries(func(variable node) error {
			value, err := variable.scalar()
			env[variable.name()] = value
			return err
		})
	}
}

func asExtension(s string) (string, error) {
	ext := "." + strings.TrimPrefix(s, ".")
	if ext == lang.CapitalC {
		return ext, nil
	}
	return strings.ToLower(ext), nil
}

func asRuntime(s string) (lang.Runtime, error) {
	if !slices.Contains(lang.Runtimes(), s) {
		return "", hint.Add(fmt.Errorf("unknown runtime %q", s), text.Suggest(s, lang.Runtimes()))
	}
	return lang.Runtime(s), nil
}

// placeholder is compiled at start-up, since every run reads the built-in commands.
var placeholder = regexp.MustCompile(`\{(\w+)\}`)

// splitWords splits a command as a shell would. No shell ever runs it.
func splitWords(s string) ([]string, error) {
	parser := shellwords.NewParser()
	words, err := parser.Parse(s)
	stoppedAtOperator := parser.Position >= 0
	if err != nil || len(words) == 0 || stoppedAtOperator {
		return nil, hint.Add(fmt.Errorf("%q is not one plain command", s), "close every quote, and put pipes, && and redirection in a script")
	}
	return words, nil
}

func asCommand(s string) ([]string, error) {
	words, err := splitWords(s)
	if err != nil {
		return nil, err
	}
	for _, match := range placeholder.FindAllStringSubmatch(s, -1) {
		name := match[1]
		if !slices.Contains(lang.Placeholders(), name) {
			return nil, hint.Add(fmt.Errorf("unknown placeholder {%s}", name), text.Suggest(name, lang.Placeholders()))
		}
	}
	return words, nil
}
