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
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

// Settings is judge.yaml.
type Settings struct {
	TimeScale   float64
	Limits      limit.Set // where a problem states none
	CacheSize   limit.Bytes
	Collections []string
	Testlib     string
	Languages   lang.Table
}

// LoadSettings merges the given files, each over the last, onto the built-in settings.
func LoadSettings(paths ...string) (*Settings, error) {
	s := &Settings{Languages: lang.Table{}}
	builtin, err := defaults.Files.ReadFile("judge.yaml")
	if err != nil {
		return nil, err
	}
	root, err := parseDocument("built-in judge.yaml", builtin)
	if err == nil {
		err = s.merge(root)
	}
	for _, path := range paths {
		if err == nil {
			root, err = readDocument(path)
		}
		if err == nil {
			err = s.merge(root)
		}
	}
	return s, err
}

func (s *Settings) merge(root node) error {
	return root.read(fields{
		"version":    readVersion,
		"time_scale": into(&s.TimeScale, asFactor),
		"limits":     readLimits(&s.Limits),
		"cache_size": into(&s.CacheSize, limit.Positive(limit.ParseBytes)),
		"testlib":    into(&s.Testlib, root.doc.asPath),
		"collections": func(n node) error {
			return readList(n, &s.Collections, root.doc.asPath)
		},
		"languages": func(n node) error { return n.entries(s.mergeLanguage) },
	})
}

func readList[T any](n node, list *[]T, parse func(string) (T, error)) error {
	*list = nil
	return n.items(true, func(item node) error {
		var v T
		err := into(&v, parse)(item)
		*list = append(*list, v)
		return err
	})
}

func (s *Settings) mergeLanguage(name string, n node) error {
	l := &lang.Language{Name: name, Runtime: lang.Other}
	if old := s.Languages[name]; old != nil {
		*l = *old
	}
	err := n.read(fields{
		"extensions": func(n node) error {
			err := readList(n, &l.Extensions, func(ext string) (string, error) { return "." + strings.ToLower(strings.TrimPrefix(ext, ".")), nil })
			for _, other := range s.Languages { // the latest claim on an extension wins
				other.Extensions = slices.DeleteFunc(slices.Clone(other.Extensions), func(ext string) bool { return slices.Contains(l.Extensions, ext) })
			}
			return err
		},
		"runtime": into(&l.Runtime, func(s string) (lang.Runtime, error) {
			if !slices.Contains(lang.Runtimes(), s) {
				return "", fmt.Errorf("unknown runtime %q\nhint: %s", s, text.Suggest(s, lang.Runtimes()))
			}
			return lang.Runtime(s), nil
		}),
		"compile": func(n node) error {
			err := readList(n, &l.Compile, asCommand)
			if err == nil && len(l.Compile) > 1 && len(l.Compile[0]) == 1 {
				return n.errorf("write each command as one string: compile: g++ -O2 {source} -o {binary}", "compile is a list of commands to try, not of words")
			}
			return err
		},
		"run": func(n node) error {
			if n.Kind == yaml.MappingNode {
				return n.errorf(`quote it: run: "{binary}"`, "a command that starts with { reads as keys")
			}
			return into(&l.Run, asCommand)(n)
		},
		"env": func(n node) error {
			l.Env = maps.Collect(maps.All(l.Env))
			return n.entries(func(key string, value node) (err error) {
				l.Env[key], err = value.scalar()
				return err
			})
		},
		"time_factor":   into(&l.Allowance.TimeFactor, asFactor),
		"extra_time":    into(&l.Allowance.ExtraTime, limit.ParseTime),
		"memory_factor": into(&l.Allowance.MemoryFactor, asFactor),
		"extra_memory":  into(&l.Allowance.ExtraMemory, limit.ParseBytes),
		"install":       into(&l.Install, asText),
	})
	if err == nil && l.Run == nil {
		return n.child(nil, n.key).errorf(`add one, as in run: "ruby {source}"`, "the new language %q has no run command", name)
	}
	s.Languages[name] = l
	return err
}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

// asCommand splits a command into words as a shell would. No shell ever runs it.
func asCommand(s string) ([]string, error) {
	parser := shellwords.NewParser()
	words, err := parser.Parse(s)
	if err != nil || len(words) == 0 || parser.Position >= 0 {
		return nil, fmt.Errorf("%q is not one plain command\nhint: close every quote, and put pipes, && and redirection in a script", s)
	}
	for _, m := range placeholder.FindAllStringSubmatch(s, -1) {
		if !slices.Contains(lang.Placeholders(), m[1]) {
			return nil, fmt.Errorf("unknown placeholder %s\nhint: %s", m[0], text.Suggest(m[1], lang.Placeholders()))
		}
	}
	return words, nil
}
