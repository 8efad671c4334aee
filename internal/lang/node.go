package lang

import (
	_ "embed"
	"encoding/json"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/token"
	"github.com/judge/judge/internal/verdict"
)

// Node is JavaScript under Node.js.
const Node Runtime = "node"

var node = Traits{
	Name:         Node,
	Syntax:       always(javaScriptSyntax),
	Modules:      nodeModules,
	Stage:        stageNode,
	Probes:       map[string]string{".js": nodeProbe, ".cjs": nodeProbe, ".mjs": nodeProbe},
	FollowsLinks: true,
	ModulePaths:  []string{"NODE_PATH"},
	FileWords: strings.Fields(`readFileSync readFile createReadStream ReadStream openSync open openAsBlob readdirSync readdir
		opendirSync opendir existsSync accessSync statSync stat lstatSync readlinkSync copyFileSync chdir createRequire
		exists access lstat readlink realpath realpathSync copyFile cp cpSync glob globSync loadEnvFile dlopen
		exec execSync execFile execFileSync spawn spawnSync fork Worker`),
	Unset:    []string{"NODE_OPTIONS"},
	Launcher: &Launcher{Is: IsShim, Ask: []string{"-p", "process.execPath"}},
	Costly: []CostlySetting{
		// In a small space for new objects, those that live a little while are copied and kept.
		{Prefix: "--max-semi-space-size=", Causes: verdict.TLE},
		// The heap leaves more room for node itself than node may need.
		{Prefix: nodeHeapFlag, Placeholder: "{heap_mb}", Causes: verdict.MLE, Instead: wholeNodeHeap},
	},
	MinStack: 128 * limit.MB, // past its real stack, node crashes rather than throws
	Warm:     &Warm{Runner: "node/server.cjs", Portable: true, Processes: 1, RunEndsWith: []string{"{source}"}, Command: warmNode},

	Interpreter: &Interpreter{Names: []string{"node"}, Describe: []string{"-p", "process.execPath"}, StackFlag: "--stack-size"},

	OutOfMemory: []string{"JavaScript heap out of memory", "Array buffer allocation failed", "Fatal JavaScript out of memory"},
	Uncaught:    []pattern{lazy(`\nNode\.js v\d+\.\d+`)},
	Crash:       crashBy(lazy(`(?m)^(\w*Error\b.*|FATAL ERROR.*)$`)),
	Signs: Signs{
		StackOverflow: {"Maximum call stack"},
		NullPointer:   {"of undefined", "of null"},
		MissingFile:   {"ENOENT"},
		MissingModule: {"Cannot find module", "Cannot find package", "ERR_PACKAGE_IMPORT_NOT_DEFINED"},
		UndefinedName: {"ReferenceError"},
	},
	OpensFile: lazy(`\b(?:readFileSync|open)` + withFileName),
}

var javaScriptSyntax = token.Syntax{
	LineComments:  []string{"//", "#!"},
	BlockComments: true,
	Quotes:        []token.Quote{{Mark: `"`}, {Mark: "'"}, {Mark: "`", Multiline: true, Holes: true}},
	Special:       regexLiteral,
}

// regexLiteral recognises /.../ wherever a slash cannot divide.
func regexLiteral(rest string, before token.List) (token.Kind, int) {
	if rest[0] != '/' || endsWithValue(before) {
		return 0, 0
	}
	inClass := false
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = rest[i] == '['
		case '\n':
			return token.String, i
		case '/':
			if !inClass {
				return token.String, i + 1
			}
		}
	}
	return token.String, len(rest)
}

var wordsBeforeAValue = []string{
	"return", "typeof", "instanceof", "in", "of", "new", "delete", "void", "throw", "case", "do", "else", "yield", "await",
}

func endsWithValue(tokens token.List) bool {
	end := len(tokens) - 1
	last := tokens.At(end)
	switch {
	case last.Kind == token.Word:
		return !slices.Contains(wordsBeforeAValue, last.Text) || tokens.Match(end-1, ".")
	case last.Kind == token.String:
		return !strings.HasSuffix(last.Text, "${")
	case last.Text == ")":
		return !endsWithCondition(tokens)
	case last.Text == ".":
		return tokens.At(end-1).Kind == token.Number
	case last.Text == "!": // TypeScript's, as in "stack.pop()! / 2"
		return !last.StartsLine && !tokens.Match(end-1, "!") && endsWithValue(tokens[:end])
	}
	return last.Kind == token.Number || last.Text == "]" || tokens.Match(end-1, "+", "+") || tokens.Match(end-1, "-", "-")
}

// endsWithCondition reports whether the last parenthesis closes the head of an if or a loop.
func endsWithCondition(tokens token.List) bool {
	const longestCondition = 200
	depth := 0
	for i := len(tokens) - 1; i >= max(0, len(tokens)-longestCondition); i-- {
		switch tokens[i].Text {
		case ")":
			depth++
		case "(":
			depth--
		}
		if depth == 0 {
			return slices.Contains([]string{"if", "while", "for"}, tokens.At(i-1).Text)
		}
	}
	return false
}

// nodeImports lists what a source requires or imports. A name that is computed is "".
func nodeImports(s Source) []string {
	var names []string
	for i, t := range s.Tokens {
		switch {
		case s.Tokens.Match(i, "require", "(") || s.Tokens.Match(i, "import", "("):
			name := ""
			if s.Tokens.Match(i+3, ")") {
				name = s.Tokens[i+2].Value()
			}
			names = append(names, name)
		case (t.Text == "import" || t.Text == "from") && s.Tokens.At(i+1).Kind == token.String:
			names = append(names, s.Tokens[i+1].Value())
		}
	}
	return names
}

func isRelativeImport(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return first == "." || first == ".."
}

// nodeCandidates leaves out the index of a package that names another file. The script then runs in place.
func nodeCandidates(s Source, name string) []string {
	var manifest struct{ Main string }
	content, _ := disk.Read(filepath.Join(s.dir(), name, "package.json"), limit.MB)
	if json.Unmarshal(text.Decode(content), &manifest) == nil && manifest.Main != "" && strings.TrimSuffix(filepath.Clean(manifest.Main), ".js") != "index" {
		return candidates(s.dir(), name, ".js", ".json")
	}
	return candidates(s.dir(), name, "", ".js", ".json", "/index.js")
}

func nodeModules(s Source, _ string) []string {
	var paths []string
	for _, name := range nodeImports(s) {
		if isRelativeImport(name) {
			paths = append(paths, nodeCandidates(s, name)...)
		}
	}
	return paths
}

// stageNode gives the copy a package.json of its own, which overrules any above the source or the cache.
func stageNode(s *Stage) error {
	kind := packageType(s)
	s.IsModule = isESModule(s.Source) || kind == "module" && s.Source.Ext == ".js"
	if s.IsModule && kind == eitherType { // node checks the syntax of no file whose type it has had to guess
		s.Name = StagedStem + ".mjs"
	}
	s.Files["package.json"] = manifestOf(kind)
	if err := typeModuleFolders(s); err != nil {
		return err
	}
	s.Add("package.json", manifestOf(kind)) // a module's folder may be above this one

	stated := statedType(s.Root)
	s.Usable = s.Usable && (s.Source.Ext != ".js" || stated == eitherType || stated == kind)
	s.LoadsOutside = s.anySource(importsFromOutside)
	if s.LoadsOutside {
		s.searchNodeModules()
	}
	addLinuxHook(s)
	return nil
}

// searchNodeModules lets the copy find the packages that the original would.
func (s *Stage) searchNodeModules() {
	for _, dir := range Ancestors(s.Root) {
		s.ModuleDirs = append(s.ModuleDirs, filepath.Join(dir, "node_modules"))
	}
}

//go:embed like_a_judge.cjs
var linuxHook []byte

// addLinuxHook gives /dev/stdin and os.EOL to a program that may name them, and the platform of a real judge to one that asks.
func addLinuxHook(s *Stage) {
	const name = "judge_preload.cjs"
	asksPlatform := runtime.GOOS != "linux" && s.anySource(func(source Source) bool { return source.Tokens.Contains("platform") })
	if !asksPlatform && !s.mayMissLinux("EOL") && !s.anySource(namesStdinFromRoot) {
		return
	}
	s.Add(name, linuxHook)
	s.RunEnv = func(home string) []string {
		env := []string{`NODE_OPTIONS=--require "` + filepath.ToSlash(filepath.Join(home, name)) + `"`}
		if asksPlatform {
			env = append(env, "JUDGE_POSE_AS_LINUX=1")
		}
		return env
	}
}

// namesStdinFromRoot reports whether a source has ./dev/stdin, which only works in the root folder. Many for Baekjoon do.
func namesStdinFromRoot(s Source) bool {
	return slices.ContainsFunc(s.Tokens, func(t token.Token) bool { return strings.TrimPrefix(t.Value(), "./") == "dev/stdin" })
}

// mayMissLinux reports whether this is Windows, and a source has /dev/stdin or its kin in it, or another name that differs there.
func (s *Stage) mayMissLinux(name string) bool {
	return runtime.GOOS == "windows" && s.anySource(func(source Source) bool { return ContainsAny(string(source.Text), "/dev/std", name) })
}

func manifestOf(kind string) []byte {
	if kind == eitherType {
		return []byte("{}")
	}
	return []byte(`{"type": "` + kind + `"}`)
}

// typeModuleFolders keeps the type of each module that belongs to another package than the source.
func typeModuleFolders(s *Stage) error {
	own := nearestManifest(s.Root)
	for _, module := range s.Modules {
		if module.Ext != ".js" || nearestManifest(module.dir()) == own {
			continue
		}
		dir, err := filepath.Rel(s.Root, module.dir())
		if err != nil {
			return err
		}
		s.Add(filepath.Join(dir, "package.json"), manifestOf(folderType(s, module.dir())))
	}
	return nil
}

// folderType is how the .js modules in a folder have to be read.
func folderType(s *Stage, dir string) string {
	needsModule := func(module Source) bool { return module.dir() == dir && module.Ext == ".js" && isESModule(module) }
	if s.anySource(needsModule) || statedType(dir) == "module" {
		return "module"
	}
	return "commonjs"
}

// eitherType leaves it to node to tell each file's type from its syntax, as versions from 20.19 do.
const eitherType = ""

// packageType is how the .js files of the source's package have to be read. The other extensions speak for themselves.
func packageType(s *Stage) string {
	own := nearestManifest(s.Root)
	var hasModule, hasCommonJS bool
	for _, source := range s.Sources() {
		isMain := source.Abs == s.Source.Abs
		switch {
		case source.Ext != ".js" || !isMain && nearestManifest(source.dir()) != own:
		case isESModule(source):
			hasModule = true
		case isMain || usesCommonJS(source):
			hasCommonJS = true
		}
	}
	statesModule := statedType(s.Root) == "module"
	switch {
	case hasModule && hasCommonJS && !statesModule:
		return eitherType
	case hasModule:
		return "module"
	case statesModule && s.Source.Tokens.Contains("await") && !usesCommonJS(s.Source):
		return "module"
	}
	return "commonjs"
}

func usesCommonJS(s Source) bool {
	return s.Tokens.ContainsAny("require", "module", "exports", "__dirname", "__filename")
}

// standardNode holds the built-in modules that solutions use.
const standardNode = `assert async_hooks buffer child_process console constants crypto events fs module os path perf_hooks process
	querystring readline stream string_decoder timers tty url util v8 vm worker_threads zlib`

func isStandardNode(name string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(name, "node:"), "/")
	return slices.Contains(strings.Fields(standardNode), top)
}

// importsFromOutside reports whether a source may load anything that has no copy.
func importsFromOutside(s Source) bool {
	return slices.ContainsFunc(nodeImports(s), func(name string) bool {
		if !isRelativeImport(name) {
			return !isStandardNode(name)
		}
		paths := nodeCandidates(s, name)
		found := slices.IndexFunc(paths, disk.IsFile)
		if found < 0 {
			return true
		}
		// A link's own imports start from its target.
		target, _ := filepath.EvalSymlinks(paths[found])
		dir, _ := filepath.EvalSymlinks(s.dir())
		relative, _ := filepath.Rel(s.dir(), paths[found])
		return target != filepath.Join(dir, relative)
	})
}

// statedType is how the nearest package.json makes node read a .js file in a folder.
func statedType(dir string) string {
	var manifest struct{ Type string }
	data, err := disk.Read(nearestManifest(dir), limit.MB)
	if err == nil && json.Unmarshal(data, &manifest) != nil {
		return "unreadable"
	}
	return manifest.Type
}

// nearestManifest is the package.json that governs a folder, or "".
func nearestManifest(dir string) string { return nearest("package.json", dir) }

func isESModule(s Source) bool {
	if s.Ext == ".mjs" || s.Ext == ".cjs" {
		return s.Ext == ".mjs"
	}
	for i, t := range s.Tokens {
		if t.Text != "import" && t.Text != "export" || s.Tokens.Match(i-1, ".") {
			continue
		}
		// As the name of a key or a method, or as import(...), either may stand in any script.
		next := s.Tokens.At(i + 1)
		if next.Kind == token.Word || next.Kind == token.String || slices.Contains([]string{"{", "*", "."}, next.Text) {
			return true
		}
	}
	needsCommonJS := s.Tokens.Contains("require", "(") && !s.Tokens.Contains("createRequire", "(")
	return awaitsAtTop(s.Tokens) && !needsCommonJS
}

// awaitsAtTop reports whether an await stands outside every async function.
func awaitsAtTop(tokens token.List) bool {
	if tokens.Contains("await", "=") || tokens.Contains("function", "await") { // only a script may use it as a name
		return false
	}
	for i := 0; i < len(tokens); i++ {
		next := tokens.At(i + 1)
		switch {
		case tokens.Match(i-1, "."):
		case tokens[i].Text == "async":
			i = endOfAsync(tokens, i)
		case tokens[i].Text == "await" && (next.Kind != token.Symbol || next.Text == "("): // a script may use it as a name
			return true
		}
	}
	return false
}

// endOfAsync is the index of the last token of the async function at an index, or of a later one in its statement.
func endOfAsync(tokens token.List, i int) int {
	depth := 0
	pastTypeParameters := false // which look like declarations, as in <A, B = number>
	for ; i < len(tokens); i++ {
		switch tokens[i].Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		pastTypeParameters = pastTypeParameters || tokens[i].Text == "(" || tokens[i].Text == ">" || tokens[i].Text == "=>"
		next := tokens.At(i + 1)
		startsBlock := tokens[i].Text == "}" && next.Text == "{" && next.StartsLine
		startsStatement := next.Kind == token.Word && (tokens[i].Text == "}" || next.StartsLine && endsWithValue(tokens[:i+1]))
		declaresNext := pastTypeParameters && tokens[i].Text == "," && tokens.Match(i+2, "=")
		if depth < 0 || depth == 0 && (tokens[i].Text == ";" || startsStatement || startsBlock || declaresNext) {
			break
		}
	}
	return i
}

func warmNode(cold []string, runner string, s *Stage) []string {
	if s.IsModule { // The runner knows an ES module by this flag.
		return slices.Insert(cold, len(cold)-1, "--experimental-vm-modules", runner)
	}
	return slices.Insert(cold, len(cold)-1, runner)
}

const nodeHeapFlag = "--max-old-space-size="

func wholeNodeHeap(memory limit.Bytes) string {
	return nodeHeapFlag + strconv.Itoa(int(memory/limit.MB))
}
