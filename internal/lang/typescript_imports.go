package lang

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
)

func isTypeScript(path string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts"}, filepath.Ext(path))
}

// typeScriptFile is the file that an import by a path means, or "". An import of x.js may mean x.ts, and one of x.mjs x.mts.
func typeScriptFile(s Source, name string) string {
	if filepath.IsAbs(name) {
		// TypeScript needs a copy, or tsc would write beside it. JavaScript is loaded where it is, with its packages.
		if file := typeScriptFile(Source{Abs: name}, "./"+filepath.Base(name)); isTypeScript(file) {
			return file
		}
	}
	if !isRelativeImport(name) {
		return ""
	}
	stem := strings.TrimSuffix(name, ".js")
	own := candidates(s.dir(), stem, ".ts", "/index.ts")
	if ext := filepath.Ext(name); ext == ".mjs" || ext == ".cjs" {
		own = candidates(s.dir(), strings.TrimSuffix(name, "js"), "ts")
	}
	paths := slices.Concat(own, nodeCandidates(s, name), candidates(s.dir(), stem, ".d.ts"))
	if found := slices.IndexFunc(paths, disk.IsFile); found >= 0 {
		return paths[found]
	}
	return ""
}

func typeScriptModules(s Source, _ string) []string {
	var paths []string
	for _, name := range nodeImports(s) {
		paths = append(paths, typeScriptFile(s, name))
	}
	return append(paths, referencedFiles(s)...)
}

func referencedNames(s Source) []string {
	var names []string
	for _, comment := range s.Comments {
		if m := typeScriptReference().FindStringSubmatch(comment.Text); m != nil {
			names = append(names, m[1])
		}
	}
	return names
}

func referencedFiles(s Source) []string {
	var paths []string
	for _, name := range referencedNames(s) {
		paths = append(paths, leadsTo(s.dir(), name))
	}
	return paths
}

// leadsTo is the path that a name means in a folder.
func leadsTo(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return follow(dir, filepath.FromSlash(name))
}

// pointImportsAtCopies respells each path that would lead out of the copies: an absolute one, or one such as ../src/x from src.
func pointImportsAtCopies(s *Stage) {
	pointAtCopies(s, s.Source, s.Root, s.Name)
	for _, module := range s.Modules {
		if path, err := filepath.Rel(s.Root, module.Abs); err == nil {
			pointAtCopies(s, module, module.dir(), path)
		}
	}
}

// pointAtCopies edits the copy of a source in dir, which is at a path from Home.
func pointAtCopies(s *Stage, source Source, dir, path string) {
	source.Abs = filepath.Join(dir, filepath.Base(source.Abs))
	isCopied := func(name string) bool { return typeScriptFile(source, name) != "" }
	imports := slices.DeleteFunc(nodeImports(source), func(name string) bool { return !isCopied(name) })
	code := s.Files[filepath.Join(s.Home, path)]
	for _, name := range slices.Concat(imports, referencedNames(source)) {
		direct, err := filepath.Rel(dir, leadsTo(dir, name))
		direct = filepath.ToSlash(direct)
		if err != nil || direct == filepath.ToSlash(filepath.Clean(name)) {
			continue
		}
		for _, quote := range []string{`"`, "'", "`"} {
			code = bytes.ReplaceAll(code, []byte(quote+name+quote), []byte(quote+"./"+direct+quote))
		}
	}
	s.Add(path, code)
}

var typeScriptReference = lazy(`^///\s*<reference\s+path\s*=\s*["']([^"']+)["']`)
