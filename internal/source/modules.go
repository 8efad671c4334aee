package source

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
)

// maxModules bounds the local files that one program may pull in.
const maxModules = 2000

// Modules finds the local headers and modules that f uses, directly or not.
func (f *File) Modules() ([]*File, error) {
	all, seen := []*File{f}, map[string]bool{f.Abs: true}
	for i := 0; i < len(all); i++ {
		for _, path := range all[i].references(filepath.Dir(f.Abs)) {
			if seen[path] || !disk.IsFile(path) {
				continue
			}
			if seen[path] = true; len(all) > maxModules {
				return nil, fmt.Errorf("%s: uses more than %d local files", f.Path, maxModules)
			}
			content, err := readText(path)
			if err != nil {
				return nil, err
			}
			all = append(all, &File{Path: disk.Short(path), Abs: path, Language: f.Language, Text: content})
		}
	}
	return all[1:], nil
}

var (
	includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(?:include|define[ \t]+\w+)[ \t]*"([^"\n]+)"`)
	importLine  = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([\pL\w.]+)[ \t]+)?import[ \t]+(\([^)]*|[\pL\w., \t*]+)`)
	requireCall = regexp.MustCompile(`(?:require\s*\(|import\s*\(?|from)\s*["'](\.\.?/[^"'\n]+)["']`)
	modLine     = regexp.MustCompile(`(?m)^[ \t]*(?:pub[ \t]+)?mod[ \t]+(\w+)[ \t]*;|(?:include(?:_str|_bytes)?!\s*\(|#\[path\s*=)\s*"([^"\n]+)"`)
	identifier  = regexp.MustCompile(`[\pL_$][\pL\pN_$]*`)
)

// references lists the paths that f's text may mean. root is the main file's folder.
func (f *File) references(root string) (paths []string) {
	dir := filepath.Dir(f.Abs)
	add := func(base, name string, suffixes ...string) {
		for _, suffix := range suffixes {
			paths = append(paths, filepath.Join(base, filepath.FromSlash(name+suffix)))
		}
	}
	switch f.Language.Runtime {
	case lang.Native:
		for line := range bytes.Lines(f.Text) { // far faster than the pattern alone on a long header
			if bytes.Contains(line, []byte("#")) && bytes.Contains(line, []byte(`"`)) {
				if m := includeLine.FindSubmatch(line); m != nil {
					add(dir, string(m[1]), "")
				}
			}
		}
	case lang.Python:
		for _, module := range f.PythonImports() {
			name, base := strings.TrimLeft(module, "."), root
			if dots := len(module) - len(name); dots > 0 {
				base = filepath.Join(dir, strings.Repeat("../", dots-1))
			} else if IsStandardPython(name) { // a neighbour named queue.py is another solution
				continue
			}
			for part := range strings.SplitSeq(name, ".") {
				add(base, part, ".py", "/__init__.py")
				base = filepath.Join(base, part)
			}
		}
	case lang.Node:
		for _, m := range requireCall.FindAllSubmatch(f.Text, -1) {
			add(dir, string(m[1]), "", ".js", ".json", "/index.js")
		}
	case lang.Rust:
		for _, m := range modLine.FindAllSubmatch(f.Text, -1) {
			add(dir, string(m[1])+string(m[2]), "", ".rs", "/mod.rs")
			add(filepath.Join(dir, disk.Stem(f.Abs)), string(m[1]), ".rs", "/mod.rs")
		}
	case lang.JVM:
		entries, _ := os.ReadDir(dir)
		used := map[string]bool{}
		for _, word := range identifier.FindAll(f.Code(false), -1) {
			used[string(word)] = true
		}
		for _, own := range f.JVMEntry().Classes {
			delete(used, own)
		}
		for _, e := range entries {
			if name, ok := strings.CutSuffix(e.Name(), ".java"); ok && used[name] {
				add(dir, name, ".java")
			}
		}
	}
	return paths
}

// PythonImports lists the dotted names that a Python source may import.
func (f *File) PythonImports() (modules []string) {
	for _, m := range importLine.FindAllSubmatch(f.Code(false), -1) {
		from := string(m[1])
		if from != "" {
			modules = append(modules, from)
			if !strings.HasSuffix(from, ".") {
				from += "."
			}
		}
		for item := range strings.SplitSeq(strings.TrimPrefix(string(m[2]), "("), ",") {
			if words := strings.Fields(item); len(words) > 0 {
				modules = append(modules, from+words[0])
			}
		}
	}
	return modules
}

// IsStandardPython reports whether a module is one of the standard ones that solutions use.
func IsStandardPython(module string) bool {
	top, _, _ := strings.Cut(module, ".")
	return slices.Contains(strings.Fields(`abc array atexit base64 bisect builtins calendar cmath collections copy
		dataclasses datetime decimal enum fileinput fractions functools gc graphlib hashlib heapq io itertools json
		math numbers operator os pprint queue random re statistics string struct sys textwrap threading time types typing`), top)
}
