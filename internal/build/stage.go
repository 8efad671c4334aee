package build

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
)

// StagedStem is what the copy of a source is called, unless its language insists on a name.
const StagedStem = "judge_main"

// stage is the copies that a program is built from.
type stage struct {
	files   map[string][]byte // by path within the cache entry
	home    string            // the folder of the source's copy, where tools run
	name    string
	modules []string // relative to home
	watched []string // the originals

	mainClass string
	notes     []string
}

var (
	moduleSyntax = regexp.MustCompile(`(?m)^\s*(import(\s+\w|\s*[{*"'])|export\s+[\w{])`)
	testlibLine  = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*[<"]testlib\.h[>"]`)
)

func (b *Builder) stage(f *source.File) (*stage, error) {
	s := &stage{files: map[string][]byte{}, home: ".", watched: []string{f.Abs}}
	if f.Language.Runtime == lang.Binary {
		return s, nil
	}
	modules, err := f.Modules()
	if err != nil {
		return nil, err
	}
	// The copies keep their places relative to each other, so "../lib/x.h" works.
	dir := filepath.Dir(f.Abs)
	root := dir
	for _, m := range modules {
		for !within(root, m.Abs) && filepath.Dir(root) != root {
			root = filepath.Dir(root)
		}
	}
	s.home, _ = filepath.Rel(root, dir) // root is above dir
	for _, m := range modules {
		rel, err := filepath.Rel(dir, m.Abs)
		if err != nil {
			return nil, err
		}
		s.add(rel, m.Text)
		s.modules, s.watched = append(s.modules, rel), append(s.watched, m.Abs)
	}

	ext := strings.ToLower(filepath.Ext(f.Abs))
	if own := f.Language.Extensions; len(own) > 0 && !slices.Contains(own, ext) {
		ext = own[0] // compilers go by it, whatever --lang says
	}
	s.name = StagedStem + ext
	switch f.Language.Runtime {
	case lang.JVM:
		s.nameClasses(f, ext)
	case lang.Node:
		kind := "commonjs" // whatever a package.json above the source or the cache says
		code := f.Code(true)
		if moduleSyntax.Match(code) && (!bytes.Contains(code, []byte("require(")) || bytes.Contains(code, []byte("createRequire"))) && ext != ".cjs" || ext == ".mjs" {
			kind = "module"
		}
		s.files["package.json"] = fmt.Appendf(nil, `{"type": %q}`, kind)
	case lang.Native:
		if err := b.addTestlib(s, f); err != nil {
			return nil, err
		}
	}
	s.add(s.name, f.Text)
	return s, nil
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func (s *stage) add(name string, content []byte) { s.files[filepath.Join(s.home, name)] = content }

func (s *stage) nameClasses(f *source.File, ext string) {
	e := f.JVMEntry()
	if ext == ".java" {
		s.mainClass = cmp.Or(e.Main, e.Public, "Main")
		s.name = cmp.Or(e.Public, "Main") + ext
		if s.mainClass != "Main" || e.Package != "" || e.Public != "" && e.Public != "Main" {
			s.notes = append(s.notes, "a real judge wants the class to be called Main, with no package line")
		}
	} else {
		s.mainClass = cmp.Or(e.Main, "Judge_mainKt")
	}
	if e.Package != "" {
		s.mainClass = e.Package + "." + s.mainClass
	}
}

// includeDir holds the headers that the judge supplies, within a stage's home.
const includeDir = "judge_include"

func (b *Builder) addTestlib(s *stage, f *source.File) error {
	if !bytes.Contains(f.Text, []byte("testlib.h")) || !testlibLine.Match(f.Text) {
		return nil
	}
	var places []string
	for dir := filepath.Dir(f.Abs); ; dir = filepath.Dir(dir) {
		places = append(places, filepath.Join(dir, "testlib.h"), filepath.Join(dir, "third_party", "testlib", "testlib.h"))
		if filepath.Dir(dir) == dir {
			break
		}
	}
	places = append(places, b.Testlib...)
	i := slices.IndexFunc(places, disk.IsFile)
	if i < 0 {
		return nil // the compiler may know where it is
	}
	header, err := disk.Read(places[i], source.MaxSize)
	s.add(filepath.Join(includeDir, "testlib.h"), header)
	return err
}

// identity is all that the stage adds to a build's key.
func (s *stage) identity() (parts []any) {
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		parts = append(parts, name, s.files[name])
	}
	return parts
}

func (s *stage) write(dir string) (err error) {
	for name, content := range s.files {
		err = errors.Join(err, writeFile(filepath.Join(dir, name), content))
	}
	return err
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}
