package lang

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/token"
	"github.com/judge/judge/internal/verdict"
)

// JVM is Java and Kotlin.
const JVM Runtime = "jvm"

const jvmRunner = "JudgeServer"

var jvm = Traits{
	Name:            JVM,
	Syntax:          jvmSyntax,
	EncodingFlag:    "-encoding",
	NeedsUTF8:       true,
	Modules:         neighbourClasses,
	ModulesIn:       classesIn,
	GuessesModules:  true,
	SearchesWorkDir: true,
	Hides:           declaresClassOf,
	Probes:          map[string]string{".java": javaProbe, ".kt": kotlinProbe},
	Stage:           nameClasses,
	Programs:        []string{"java"},
	RunDefine:       func(name string) []string { return []string{"-D" + name + "=1"} },
	SharedFlags:     []string{"--enable-preview"},
	IncludePaths:    []string{"CLASSPATH"},
	OptionsVariable: "JDK_JAVAC_OPTIONS",
	Steering:        []string{"JAVA_*", "JDK_*", "KOTLIN_*"},
	FileWords: strings.Fields(`File FileReader FileInputStream RandomAccessFile FileChannel Files Path Paths URL
		ProcessBuilder exec URLClassLoader loadLibrary load
		URI FileSystems ZipFile JarFile ResourceBundle getResource getResourceAsStream getSystemResource getSystemResourceAsStream`),
	Unset: []string{"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"},
	Costly: []CostlySetting{
		// With no free room for old objects, every collection is a full one.
		{Prefix: "-XX:MinHeapFreeRatio=", Causes: verdict.TLE, LeastShare: 0.5},
		// Garbage fills the first heap, and leaves no room for a deep recursion's stack.
		{Prefix: "-Xms", Placeholder: "{min_heap_mb}m", Causes: verdict.MLE, LeastShare: 0.9, Instead: smallFirstHeap},
	},
	Warm: &Warm{
		Runner:      "jvm/" + jvmRunner + ".java",
		Portable:    true,
		Processes:   1,
		RunEndsWith: []string{"-cp", "{classpath}", "{main}"},
		Compile:     compileJVMRunner,
		Command:     warmJVM,
	},

	BrokenToolchain: []string{"Unable to locate a Java Runtime"},

	CannotStart: []string{"java.lang.UnsupportedClassVersionError", "Unable to locate a Java Runtime"},

	OutOfMemory: []string{"java.lang.OutOfMemoryError", "Too small maximum heap"},
	Uncaught: []pattern{
		lazy(`Exception in thread ".*" [\pL_$]`),
		lazy(`(?m)^(?:Terminating due to java\.lang\.|Error: Could not find or load main class |Error: Main method not found in class )`),
	},
	Crash: jvmCrash,
	Hints: jvmHints,
	Signs: Signs{
		StackOverflow:  {"StackOverflowError"},
		DivisionByZero: {"/ by zero"},
		NullPointer:    {"NullPointerException"},
		OutOfBounds:    {"OutOfBounds"},
		MissingFile:    {"FileNotFound", "NoSuchFile"},
		BadInput:       {"InputMismatchException", "NumberFormatException"},
		TypeError:      {"ClassCastException"},
	},
	OpensFile: lazy(`\b(?:FileInputStream|FileReader|File)` + withFileName + `|\bSystem\.setIn\s*\(`),
}

var (
	javaSyntax = token.Syntax{
		LineComments:  []string{"//"},
		BlockComments: true,
		Quotes:        []token.Quote{{Mark: `"""`, Multiline: true}, {Mark: `"`}, {Mark: "'"}},
	}
	kotlinSyntax = token.Syntax{
		LineComments:   []string{"//"},
		BlockComments:  true,
		NestedComments: true,
		Quotes: []token.Quote{
			{Mark: `"""`, Multiline: true, Raw: true, Holes: true}, {Mark: `"`, Holes: true}, {Mark: "'"},
		},
		Special: quotedName,
	}
)

// quotedName recognises Kotlin's `1000`, which IntelliJ writes for a package or a class that is named for a problem's number.
func quotedName(rest string, _ token.List) (token.Kind, int) {
	if rest[0] != '`' {
		return 0, 0
	}
	return token.Word, token.Through(rest, 1, "`")
}

func jvmSyntax(ext string) *token.Syntax {
	if ext == ".java" {
		return &javaSyntax
	}
	return &kotlinSyntax
}

// jvmClass is a class, an interface, an enum, a record or a Kotlin object.
type jvmClass struct {
	name    string
	binary  string // the names from the outermost class in, joined by $
	extends string
	words   []string // all that a top-level class holds
	// A main that takes the arguments is the one that every JVM starts.
	hasMain bool
	// hasRecentMain is for one that is not static or takes no arguments, which only a recent runtime starts.
	hasRecentMain bool
}

// jvmOutline is what a Java or Kotlin source declares.
type jvmOutline struct {
	pkg     string
	public  string   // the public top-level class, which must name the file
	file    jvmClass // holds the functions outside any class
	classes []*jvmClass

	// The state of reading it.
	tokens   token.List
	kotlin   bool
	open     []*jvmClass // for each open brace, the class that it starts, or nil
	pending  *jvmClass   // whose brace comes next
	isPublic bool
}

func outlineJVM(s Source) *jvmOutline {
	o := &jvmOutline{tokens: s.Tokens, kotlin: s.Ext != ".java", file: jvmClass{binary: "Judge_mainKt"}}
	for i := 0; i < len(s.Tokens); i++ {
		i = o.read(i)
	}
	return o
}

// read takes in the token at an index, and returns the index of the last one that it used.
func (o *jvmOutline) read(i int) int {
	if top := o.topLevel(); top != nil && o.tokens[i].Kind == token.Word {
		top.words = append(top.words, o.tokens[i].Text)
	}
	switch o.tokens[i].Text {
	case "{":
		o.open = append(o.open, o.pending)
		o.pending = nil
		o.isPublic = false
	case "}":
		o.open = o.open[:max(0, len(o.open)-1)]
	case ";":
		o.isPublic = false
	case "@":
		return o.readAnnotation(i)
	case "package":
		o.pkg, _ = o.tokens.Dotted(i + 1)
	case "public":
		o.isPublic = true
	case "fun":
		if o.kotlin { // a class before it has no body
			o.pending = nil
		}
	case "main":
		o.readMain(i)
	case "class", "interface", "enum", "record", "object":
		o.readClass(i)
	}
	return i
}

// readAnnotation passes over the arguments, which may hold braces.
func (o *jvmOutline) readAnnotation(i int) int {
	if o.tokens.Match(i+1, "file", ":", "JvmName", "(") {
		o.file.binary = o.tokens.At(i + 5).Value()
	}
	if o.tokens.Match(i+1, "file", ":", "[", "JvmName", "(") {
		o.file.binary = o.tokens.At(i + 6).Value()
	}
	_, next := o.tokens.Dotted(i + 1)
	if o.tokens.Match(next, "(") {
		return o.tokens.Closing(next)
	}
	return i
}

// topLevel is the outermost class whose heading or body is being read, or nil.
func (o *jvmOutline) topLevel() *jvmClass {
	if len(o.open) == 0 {
		return o.pending
	}
	return o.open[0]
}

// enclosing is the class whose body is being read, or nil inside a function.
func (o *jvmOutline) enclosing() *jvmClass {
	if len(o.open) == 0 {
		return &o.file
	}
	return o.open[len(o.open)-1]
}

func (o *jvmOutline) readClass(i int) {
	if o.tokens.Match(i-1, "companion", "object") { // its static functions belong to the class around it
		o.pending = o.enclosing()
		return
	}
	if !o.declaresClass(i) {
		return
	}
	name := o.tokens[i+1].Text
	class := &jvmClass{name: name, extends: parentClass(o.tokens[i+2:])}
	o.classes = append(o.classes, class)
	outer := o.enclosing()
	switch outer {
	case nil: // a local class cannot be started
		return
	case &o.file:
		class.binary = name
		if o.isPublic && o.public == "" {
			o.public = name
		}
	default:
		class.binary = outer.binary + "$" + name
	}
	o.pending = class
}

// declaresClass tells a declaration from String.class, and from a variable called record or object.
func (o *jvmOutline) declaresClass(i int) bool {
	name := o.tokens.At(i + 1)
	if name.Kind != token.Word || name.Text == "class" || o.tokens.Match(i-1, ".") || o.tokens.Match(i-2, ":", ":") {
		return false
	}
	switch o.tokens[i].Text {
	case "record":
		return !o.kotlin && (o.tokens.Match(i+2, "(") || o.tokens.Match(i+2, "<"))
	case "object":
		return o.kotlin
	}
	return true
}

// parentClass reads the simple name after "extends" in what follows a class's name.
func parentClass(header token.List) string {
	depth := 0 // of type parameters, which have bounds of their own
	for i, t := range header {
		switch {
		case t.Text == "<":
			depth++
		case t.Text == ">":
			depth--
		case t.Text == "extends" && depth == 0:
			name, _ := header.Dotted(i + 1)
			return name[strings.LastIndex(name, ".")+1:]
		case depth <= 0 || t.Text == "{":
			return ""
		}
	}
	return ""
}

func (o *jvmOutline) readMain(i int) {
	class := o.enclosing()
	declared := o.tokens.Match(i-1, "void", "main", "(") || o.tokens.Match(i-1, "fun", "main", "(")
	if class == nil || !declared {
		return
	}
	parameters := withoutParentheses(o.tokens[i+2 : o.tokens.Closing(i+1)])
	isArray := parameters.ContainsAny("[", "Array", "vararg") || parameters.Contains(".", ".", ".")
	takesArguments := isArray && parameters.Contains("String") && !parameters.Contains(",")
	switch {
	case takesArguments && (o.kotlin || o.isStatic(i)):
		class.hasMain = true
	case takesArguments || len(parameters) == 0:
		class.hasRecentMain = true
	}
}

// isStatic looks at the modifiers of the Java method that is named at an index.
func (o *jvmOutline) isStatic(name int) bool {
	for i := name - 1; i >= 0 && !slices.Contains([]string{";", "{", "}"}, o.tokens[i].Text); i-- {
		if o.tokens[i].Text == "static" {
			return true
		}
	}
	return false
}

// withoutParentheses drops the arguments of annotations from a list of parameters.
func withoutParentheses(tokens token.List) token.List {
	var kept token.List
	for i := 0; i < len(tokens); i++ {
		if tokens.Match(i, "(") {
			i = tokens.Closing(i)
		} else {
			kept = append(kept, tokens[i])
		}
	}
	return kept
}

// classToStart chooses among the classes that have or inherit a main. A package's entry point wins; then Main,
// which a real judge starts; then the public class; then the one named as the file; then the first.
// known holds those of the modules too.
func (o *jvmOutline) classToStart(known []*jvmClass, entry, fileStem string) string {
	if o.kotlin && (o.file.hasMain || o.file.hasRecentMain) {
		return o.file.binary
	}
	var classic, recent []string
	for _, class := range o.classes {
		for _, ancestor := range lineage(class, known) {
			if ancestor.hasMain {
				classic = append(classic, class.binary)
			}
			if ancestor.hasRecentMain {
				recent = append(recent, class.binary)
			}
		}
	}
	for _, startable := range [][]string{classic, recent} {
		for _, name := range slices.Concat([]string{entry, "Main", o.public, fileStem}, startable) {
			if name != "" && slices.Contains(startable, name) {
				return name
			}
		}
	}
	return ""
}

// lineage lists a class and those that it extends, as far as they are known.
func lineage(class *jvmClass, known []*jvmClass) []*jvmClass {
	line := []*jvmClass{class}
	for class.extends != "" {
		parent := slices.IndexFunc(known, func(c *jvmClass) bool { return c.name == class.extends })
		if parent < 0 || slices.Contains(line, known[parent]) {
			break
		}
		class = known[parent]
		line = append(line, class)
	}
	return line
}

// neighbourClasses lists the Java files that are named for a word in a source, beside it or in a package that it names.
func neighbourClasses(s Source, root string) []string {
	roots := []string{root}
	packagePath := filepath.FromSlash("/" + strings.ReplaceAll(outlineJVM(s).pkg, ".", "/"))
	if top, isInPackage := strings.CutSuffix(s.dir(), packagePath); isInPackage {
		roots = append(roots, top)
	}
	return namedClasses(s, s.dir(), roots)
}

// PackageRoot is the folder from which a Java source's package starts, given the one that the source is in.
func PackageRoot(s Source, dir string) string {
	name := outlineJVM(s).pkg
	if name == "" {
		return dir
	}
	return filepath.Join(dir, strings.Repeat("../", strings.Count(name, ".")+1))
}

// classesIn is neighbourClasses for a folder on the class path.
func classesIn(s Source, dir string) []string { return namedClasses(s, dir, []string{dir}) }

// namedClasses looks in one folder for the classes that need no import, and under the roots for those of packages.
func namedClasses(s Source, folder string, roots []string) []string {
	used := possibleClasses(s)
	classes := outlineJVM(s).classes
	for _, own := range classes {
		outer, _, _ := strings.Cut(own.binary, "$")
		usesOther := func(top *jvmClass) bool {
			return top.name != outer && slices.Contains(top.words, own.name)
		}
		hidesEverywhere := own.binary == own.name || strings.Count(own.binary, "$") == 1 && !slices.ContainsFunc(classes, usesOther)
		if hidesEverywhere {
			delete(used, own.name)
		}
	}

	var paths, dirs []string
	for _, top := range roots {
		paths = append(paths, qualifiedClasses(s, top)...)
		dirs = append(dirs, importedFolders(s, top)...)
	}
	for _, dir := range append(dirs, folder) {
		for _, name := range disk.Names(dir) {
			class, isJava := strings.CutSuffix(name, ".java")
			if isJava && used[class] {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

func declaresClassOf(s Source, path string) bool {
	return slices.ContainsFunc(outlineJVM(s).classes, func(class *jvmClass) bool { return class.binary == disk.Stem(path) })
}

// qualifiedClasses lists the files under root that a name such as lib.Table.SIZE may mean.
func qualifiedClasses(s Source, root string) []string {
	var paths []string
	entries := disk.Names(root)
	for i, t := range s.Tokens {
		startsName := s.Tokens.Match(i+1, ".") && !s.Tokens.Match(i-1, ".") && !s.Tokens.Match(i-1, "package")
		if !startsName || t.Text == "java" || !slices.Contains(entries, t.Text) {
			continue
		}
		name, _ := s.Tokens.Dotted(i)
		dir := filepath.Join(root, t.Text)
		for _, part := range strings.Split(name, ".")[1:] {
			dir = filepath.Join(dir, part)
			paths = append(paths, dir+".java")
		}
	}
	return paths
}

// importedFolders lists the folders under root that a source's imports lead through.
func importedFolders(s Source, root string) []string {
	var dirs []string
	for i, t := range s.Tokens {
		if t.Text != "import" {
			continue
		}
		name, _ := s.Tokens.Dotted(i + 1)
		if name == "static" {
			name, _ = s.Tokens.Dotted(i + 2)
		}
		dir := root
		for part := range strings.SplitSeq(name, ".") {
			dir = filepath.Join(dir, part)
			if part == "java" || !disk.IsDir(dir) { // a folder of that name holds other solutions
				break
			}
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// MainClassNote is for a Java source that most judges would refuse.
const MainClassNote = "a real judge wants the class to be called Main, with no package line"

// nameClasses names the copy as javac insists, and finds the class to start.
func nameClasses(s *Stage) error {
	outline := outlineJVM(s.Source)
	known := slices.Clone(outline.classes)
	for _, module := range s.Modules {
		known = append(known, outlineJVM(module).classes...)
	}
	main := outline.classToStart(known, s.Entry, disk.Stem(s.Source.Abs))
	s.Main = cmp.Or(main, outline.file.binary)
	if !outline.kotlin {
		s.Main = cmp.Or(main, outline.public, "Main")
		s.Name = cmp.Or(outline.public, "Main") + ".java"
		if s.Main != "Main" || s.Name != "Main.java" || outline.pkg != "" {
			s.Notes = append(s.Notes, MainClassNote)
		}
		hasThatName := func(module Source) bool { return filepath.Base(module.Abs) == s.Name }
		if outline.public == "" && slices.ContainsFunc(s.Modules, hasThatName) {
			s.Name = disk.Stem(s.Source.Abs) + ".java"
		}
	}
	if outline.pkg != "" {
		s.Main = outline.pkg + "." + s.Main
	}
	s.Main = strings.ReplaceAll(s.Main, "`", "")
	return nil
}

// compileJVMRunner uses the javac beside java, which is of the same version.
func compileJVMRunner(java string) ([]string, error) {
	java, _ = filepath.EvalSymlinks(java)
	javac := filepath.Join(filepath.Dir(java), "javac"+filepath.Ext(java))
	if !disk.IsFile(javac) {
		return nil, errors.New("there is no javac to build the warm runner with")
	}
	quickly := []string{javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"}
	return append(quickly, "-XDstringConcat=inline", "-sourcepath", ".", jvmRunner+".java"), nil
}

// warmJVM turns "java FLAGS -cp CLASSES:LIBRARIES MAIN" into "java FLAGS -cp FOLDER:LIBRARIES JudgeServer CLASSES MAIN".
func warmJVM(cold []string, runner string, _ *Stage) []string {
	cp := len(cold) - 3
	classpath := filepath.SplitList(cold[cp+1])
	classes := classpath[0]
	classpath[0] = filepath.Dir(runner)
	// The optimising compiler would take a core from the search, and classes may last for only one input.
	start := []string{"-XX:TieredStopAtLevel=1", "-cp", strings.Join(classpath, string(filepath.ListSeparator)), jvmRunner, classes}
	return slices.Concat(cold[:cp], start, cold[cp+2:])
}

var jvmMessages = []pattern{
	lazy(`(?m)^Caused by: (.*)\n(?:\t.*\n)*\z`),
	lazy(`(?m)^(?:Exception in thread "[^"]*" |Terminating due to )(.*)$`),
}

func jvmCrash(f Failure) *Crash {
	if !f.died() {
		return nil
	}
	crash := f.find(f.Stderr, jvmMessages...)
	if crash != nil && ContainsAny(f.Stderr, "Scanner.throwFor", "StringTokenizer.nextToken") {
		crash.Reason = BadInput
	}
	return crash
}

func jvmHints(f Failure) []string {
	if f.Verdict == verdict.RE && f.Source.Tokens.ContainsAny("getResource", "getResourceAsStream", "getSystemResourceAsStream") {
		return []string{"the files beside a source are not among its resources, here or on a real judge; to add a folder, put -cp FOLDER in the language's flags"}
	}
	return nil
}

// smallFirstHeap has to be stated, since the JVM's own choice grows with the machine's memory.
func smallFirstHeap(limit.Bytes) string { return "-Xms8m" }
