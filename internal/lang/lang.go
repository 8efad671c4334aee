// Package lang describes how a programming language is built and run.
//
// A Language is data from judge.yaml. Its Runtime names what the judge knows
// beyond those commands. Each runtime is one file here and one line of the
// table in runtime.go; other packages ask for its Traits, never for its name.
package lang

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

// Placeholders lists the names that a command may use in braces.
func Placeholders() []string {
	return strings.Fields("source binary dir modules module_path main classpath memory_mb heap_mb min_heap_mb max_heap_mb source_dir workspace")
}

// Language is one entry under languages in judge.yaml.
type Language struct {
	Name       string
	Extensions []string
	Runtime    Runtime
	Compile    [][]string // tried in order until one succeeds
	Run        []string
	Env        map[string]string
	Allowance  limit.Allowance
	Install    string // how to get the toolchain
}

// Table is the known languages, by name.
type Table map[string]*Language

// Names lists the languages in order.
func (t Table) Names() []string { return slices.Sorted(maps.Keys(t)) }

// Named finds a language by its name, or by an extension such as py or c++.
func (t Table) Named(name string) (*Language, error) {
	if l := t[name]; l != nil {
		return l, nil
	}
	if l := t.ForFile("." + name); l != nil {
		return l, nil
	}
	return nil, hint.Add(fmt.Errorf("unknown language %q", name), text.Suggest(name, t.Names()))
}

// CapitalC is the only extension whose letter case may count, since GCC takes it for C++.
const CapitalC = ".C"

// ForFile finds a language by a file's extension, or returns nil.
func (t Table) ForFile(path string) *Language {
	ext := filepath.Ext(path)
	if strings.EqualFold(ext, CapitalC) {
		return cmp.Or(t.listing(ext), t.listing(".c"), t.listing(CapitalC))
	}
	return t.listing(strings.ToLower(ext))
}

func (t Table) listing(ext string) *Language {
	for _, l := range t {
		if slices.Contains(l.Extensions, ext) {
			return l
		}
	}
	return nil
}
