package bundle

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/token"
)

// importer serves modules from their texts. Each keeps a namespace of its own, and runs only when it is imported.
const importer = `def _add_bundled_modules(modules):
    import sys
    from importlib.machinery import ModuleSpec

    class Importer:
        def find_spec(self, name, path=None, target=None):
            if name in modules:
                return ModuleSpec(name, self, is_package=modules[name][0])

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            name = module.__spec__.name
            module.__file__ = name + ".py"
            code = compile(modules[name][1], module.__file__, "exec", dont_inherit=True)
            exec(code, module.__dict__)

    sys.meta_path.insert(0, Importer())


`

// module is one Python module. A folder with no __init__.py is a package with no file.
type module struct {
	file      *source.File
	isPackage bool
}

func embedModules(file *source.File, dirs []string) (*Bundle, error) {
	root, _, err := file.ModuleTree()
	if err != nil {
		return nil, err
	}
	isInstalled := func(dir string) bool { return strings.HasSuffix(dir, "-packages") }
	roots := slices.Concat([]string{root}, slices.DeleteFunc(slices.Clone(dirs), isInstalled))
	modules, err := findModules(file, roots)
	if err != nil {
		return nil, err
	}

	b := &Bundle{}
	b.Text, err = b.textOf(file)
	if err != nil {
		return nil, err
	}
	b.noteUnfollowedImports(file)
	if len(modules) == 0 {
		return b, nil
	}
	prelude := bytes.NewBufferString(importer + "_add_bundled_modules({\n")
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		m := modules[name]
		var code []byte
		if m.file != nil {
			code, err = b.textOf(m.file)
			if err != nil {
				return nil, err
			}
			b.Files = append(b.Files, m.file.Path)
			b.noteUnfollowedImports(m.file)
		}
		fmt.Fprintf(prelude, "%q: (%s, '''\\\n%s'''),\n", name, pythonBool(m.isPackage), escapeForPython(code))
	}
	prelude.WriteString("})\n\n")
	b.Text = withFutureImportsApart(file.Traits().Split(lang.Source{Text: b.Text}))
	at := afterFutureImports(file.Traits().Split(lang.Source{Text: b.Text}))
	b.Text = slices.Concat(b.Text[:at], prelude.Bytes(), b.Text[at:])
	return b, nil
}

func (b *Bundle) noteUnfollowedImports(file *source.File) {
	b.noteOwnPlace(file)
	if module := lang.IgnoredNeighbour(file.Source()); module != "" {
		b.Notes = append(b.Notes, fmt.Sprintf("%s.py was left out, since Python has a module of that name; to bundle yours, rename it", module))
	}
	if file.Source().Tokens.Contains("sys", ".", "path") {
		note := file.Path + " uses sys.path, which is not followed; to bundle the modules of another folder, put it on PYTHONPATH"
		b.Notes = append(b.Notes, note)
	}
	if file.Source().Tokens.ContainsAny("import_module", "__import__") {
		b.Notes = append(b.Notes, file.Path+" imports a module by a call, which is not followed; use an import statement")
	}
}

// findModules returns the modules that a program may import, by their dotted names. The first root that has a name wins.
func findModules(main *source.File, roots []string) (map[string]module, error) {
	modules := map[string]module{}
	queue := []*source.File{main}
	for i := 0; i < len(queue); i++ {
		split := queue[i].Source()
		for _, root := range roots {
			for _, path := range main.Traits().ModulesIn(split, root) {
				name, isPackage := moduleName(root, path)
				if name == "" || modules[name].file != nil || !disk.IsFile(path) || isHiddenByPackage(path) {
					continue
				}
				file, err := main.ReadModule(path)
				if err != nil {
					return nil, err
				}
				modules[name] = module{file: file, isPackage: isPackage}
				addParents(modules, name)
				queue = append(queue, file)
			}
		}
	}
	return modules, nil
}

// moduleName is "" for a path that is no module under the root.
func moduleName(root, path string) (name string, isPackage bool) {
	rel, err := filepath.Rel(root, path)
	if err != nil || !filepath.IsLocal(rel) || rel == "__init__.py" {
		return "", false
	}
	name = strings.ReplaceAll(filepath.ToSlash(strings.TrimSuffix(rel, ".py")), "/", ".")
	return strings.CutSuffix(name, ".__init__")
}

func isHiddenByPackage(path string) bool {
	return disk.IsFile(filepath.Join(strings.TrimSuffix(path, ".py"), "__init__.py"))
}

func addParents(modules map[string]module, name string) {
	for strings.Contains(name, ".") {
		name = name[:strings.LastIndex(name, ".")]
		if _, known := modules[name]; !known {
			modules[name] = module{isPackage: true}
		}
	}
}

// futureImportEndings has, for each import from __future__, the tokens from its start or its closing parenthesis to the end of that line.
func futureImportEndings(tokens token.List) []token.List {
	var endings []token.List
	for i := range tokens {
		if !tokens.Match(i, "from", "__future__", "import") {
			continue
		}
		start := i
		if tokens.Match(i+3, "(") {
			start = min(tokens.Closing(i+3), len(tokens)-1)
		}
		endings = append(endings, tokens.Line(start))
	}
	return endings
}

// withFutureImportsApart breaks the line after each such import, since the next statement may need the modules.
func withFutureImportsApart(code lang.Source) []byte {
	apart := bytes.Clone(code.Text)
	for _, line := range slices.Backward(futureImportEndings(code.Tokens)) {
		end := slices.IndexFunc(line, func(t token.Token) bool { return t.Text == ";" })
		if end >= 0 && end+1 < len(line) {
			apart = slices.Replace(apart, int(line[end].Offset), int(line[end+1].Offset), '\n')
		}
	}
	return apart
}

// afterFutureImports is the offset of the first line that other code may stand on.
func afterFutureImports(code lang.Source) int {
	tokens := code.Tokens
	afterLineOf := func(last token.Token) int {
		rest, _, _ := bytes.Cut(code.Text[last.End():], []byte("\n"))
		return min(last.End()+len(rest)+1, len(code.Text))
	}
	offset := 0
	first := 0
	if tokens.Match(0, "r") || tokens.Match(0, "u") {
		first = 1
	}
	if tokens.At(first).Kind == token.String && tokens.At(first+1).StartsLine { // the docstring
		offset = afterLineOf(tokens[first])
	}
	for _, line := range futureImportEndings(tokens) {
		offset = afterLineOf(line[len(line)-1])
	}
	return offset
}

func pythonBool(b bool) string {
	if b {
		return "True"
	}
	return "False"
}

// escapeForPython makes code fit between three single quotes.
func escapeForPython(code []byte) string {
	return strings.NewReplacer(`\`, `\\`, `'''`, `\'\'\'`).Replace(text.EndLine(string(code)))
}
