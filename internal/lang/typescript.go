package lang

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
)

// TypeScript is built by tsc, and then runs as JavaScript does.
const TypeScript Runtime = "typescript"

var typescript = typeScriptTraits()

func typeScriptTraits() Traits {
	t := node
	t.Name = TypeScript
	t.Modules = typeScriptModules
	t.Stage = stageTypeScript
	t.EditCopies = pointImportsAtCopies
	t.Probes = map[string]string{".ts": typeScriptProbe}
	t.Launcher = &Launcher{Is: isNodeShim, Ask: node.Launcher.Ask}
	warm := *node.Warm
	warm.RunEndsWith = []string{"{dir}/" + StagedStem + ".js"}
	t.Warm = &warm
	return t
}

// typeScriptProbe declares what it uses, since the user's own command may know no types of node's.
const typeScriptProbe = "export {};\ndeclare const process: any, console: any;\n" +
	"process.stdin.on(\"data\", (line: any) => console.log(String(Number(String(line)) + 1)));\n"

// isNodeShim passes over that of tsc, which cannot say where the real one is.
func isNodeShim(path string) bool { return IsShim(path) && disk.Stem(path) == "node" }

// typeScriptOptions is the file of flags that the built-in command gives to tsc.
const typeScriptOptions = "judge_options"

// stageTypeScript has the types checked only where all of them are known. Otherwise a plain require("fs") would be CE.
func stageTypeScript(s *Stage) error {
	var options []string
	for _, source := range s.Sources() {
		for _, name := range nodeImports(source) {
			isKnown := isStandardNode(name) || typeScriptFile(source, name) != ""
			s.LoadsOutside = s.LoadsOutside || !isKnown
			s.Untracked = s.Untracked || !isKnown && filepath.IsAbs(name) // tsc reads the declarations beside it
			if isTypeScript(name) {
				options = []string{"--rewriteRelativeImportExtensions"}
			}
		}
	}
	modules, err := typeScriptCopies(s)
	if err != nil {
		return err
	}
	options = append(options, modules...)
	options = append(options, chooseModuleType(s)...)
	keepOwnName(s)
	isScript := s.anySource(extendsBuiltInType) || referencesScript(s)
	if isScript {
		options = append(options, "--moduleDetection legacy")
	}
	types := nodeTypes(s.Root)
	switch {
	case s.LoadsOutside:
		s.searchNodeModules()
		options = append(options, "--noCheck")
		s.Notes = append(s.Notes, s.Source.Path+" imports a package or a file that has no copy, so its types were not checked")
	case isScript && s.anySource(declaresNodeGlobal):
		options = append(options, "--noCheck")
		s.Notes = append(s.Notes, s.Source.Path+" has its own declarations of node's names, so its types were not checked")
	case s.anySource(func(source Source) bool { return source.Tokens.Contains("WebAssembly", ".") }):
		options = append(options, "--noCheck")
		s.Notes = append(s.Notes, s.Source.Path+" uses WebAssembly, which has types only for browsers, so its types were not checked")
	case types == "":
		options = append(options, "--noCheck")
		s.Notes = append(s.Notes, "TypeScript's types were not checked, as a real judge may do: npm install -g @types/node")
	default:
		options = append(options, fmt.Sprintf(`--types node --typeRoots "%s"`, filepath.ToSlash(filepath.Dir(types))))
		s.Inputs = append(s.Inputs, filepath.Join(types, "package.json"))
	}
	addLinuxHook(s)
	s.Add(typeScriptOptions, []byte(strings.Join(options, "\n")))
	return nil
}

// keepOwnName puts files under the source's own name that lead on to its copy, if a module imports the source.
func keepOwnName(s *Stage) {
	importsSource := func(module Source) bool { return slices.Contains(typeScriptModules(module, s.Root), s.Source.Abs) }
	if !slices.ContainsFunc(s.Modules, importsSource) {
		return
	}
	const copied = `"./` + StagedStem + `.js"`
	types := "export * from " + copied + ";\n"
	if s.Source.Tokens.Contains("export", "default") || s.Source.Tokens.Contains("as", "default") {
		types += "export { default } from " + copied + ";\n"
	}
	if !s.IsModule && assignsExport(s.Source) {
		types = "import copied = require(" + copied + ");\nexport = copied;\n"
	}
	code := "module.exports = require(" + copied + ");\n" // a copy of the exports would miss those that come after the import
	if s.IsModule {
		code = types
	}
	s.Add(disk.Stem(s.Source.Abs)+".d.ts", []byte(types))
	s.Add(disk.Stem(s.Source.Abs)+".js", []byte(code))
}

// assignsExport tells "export = x" from the setting of a property with that name.
func assignsExport(s Source) bool {
	for i := range s.Tokens {
		if s.Tokens.Match(i, "export", "=") && !s.Tokens.Match(i-1, ".") {
			return true
		}
	}
	return false
}

// isTypeScriptModule looks for an import or an export outside all braces, since a namespace has exports too.
func isTypeScriptModule(s Source) bool {
	depth := 0
	for _, t := range s.Tokens {
		switch {
		case t.Text == "{":
			depth++
		case t.Text == "}":
			depth--
		case depth == 0 && (t.Text == "import" || t.Text == "export"):
			return true
		}
	}
	return false
}

// referencesScript finds a source that takes in the global names of another, which has them only if it is read as a script.
func referencesScript(s *Stage) bool {
	var referenced []string
	for _, source := range s.Sources() {
		referenced = append(referenced, referencedFiles(source)...)
	}
	return slices.ContainsFunc(s.Modules, func(module Source) bool {
		isScript := !strings.HasSuffix(module.Abs, ".d.ts") && !isTypeScriptModule(module)
		return isScript && slices.Contains(referenced, module.Abs)
	})
}

// chooseModuleType returns the options for what tsc is to write. That is CommonJS, in which
// any import and require() works, unless a source has what only an ES module may have.
func chooseModuleType(s *Stage) []string {
	s.IsModule = s.anySource(func(source Source) bool {
		return isTypeScript(source.Abs) && (awaitsAtTop(source.Tokens) || source.Tokens.Contains("import", ".", "meta"))
	})
	if s.IsModule {
		s.Files["package.json"] = manifestOf("module")
		if s.LoadsOutside || len(s.Modules) > 0 {
			const limits = "each relative import needs its extension, and no package can be imported"
			s.Notes = append(s.Notes, s.Source.Path+" is an ES module, by its top-level await or import.meta: "+limits)
		}
		return []string{"--module nodenext"}
	}
	s.Files["package.json"] = manifestOf("commonjs")
	if s.anySource(func(source Source) bool { return filepath.Ext(source.Abs) == ".js" && isESModule(source) }) {
		s.Files["package.json"] = manifestOf(eitherType)
	}
	return nil
}

// typeScriptCopies lists the modules for tsc to build, as quoted paths from Home. By itself it follows no require().
func typeScriptCopies(s *Stage) ([]string, error) {
	var paths []string
	for _, module := range s.Modules {
		path, err := filepath.Rel(s.Root, module.Abs)
		if err != nil {
			return nil, err
		}
		if isTypeScript(path) {
			paths = append(paths, `"./`+filepath.ToSlash(path)+`"`)
		}
	}
	return paths, nil
}

// declaresNodeGlobal finds the likes of "declare const require: any". In a script, that clashes with @types/node.
func declaresNodeGlobal(s Source) bool {
	for i, t := range s.Tokens {
		if t.Text == "declare" && slices.Contains([]string{"require", "process", "console", "module", "Buffer"}, s.Tokens.At(i+2).Text) {
			return true
		}
	}
	return false
}

const builtInTypes = `Array ReadonlyArray String Number BigInt Boolean Object Function Math Map Set Date RegExp
	Int32Array Uint8Array Uint32Array Float64Array BigInt64Array BigUint64Array Int8Array Int16Array Uint16Array Float32Array
	Console JSON Generator IterableIterator IteratorObject ReadonlyMap ReadonlySet WeakMap WeakSet Promise`

// extendsBuiltInType finds the likes of "interface Array<T>", which adds to that type only if the file is read as a script.
func extendsBuiltInType(s Source) bool {
	return slices.ContainsFunc(strings.Fields(builtInTypes), func(name string) bool {
		return s.Tokens.Contains("interface", name) || s.Tokens.Contains("interface", name+"Constructor")
	})
}

// nodeTypes is the folder of the package @types/node, from above the source or beside tsc, or "".
func nodeTypes(root string) string {
	dirs := Ancestors(root)
	if compiler, err := exec.LookPath("tsc"); err == nil {
		target, _ := filepath.EvalSymlinks(compiler)
		dirs = append(dirs, Ancestors(filepath.Dir(target))...)
	}
	for _, dir := range dirs {
		if types := filepath.Join(dir, "node_modules", "@types", "node"); filepath.IsAbs(types) && disk.IsDir(types) {
			return types
		}
	}
	return ""
}
