package build

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
)

// Where the built-in compile commands leave their classes.
const (
	classesDir = "classes"
	classesJar = "main.jar"
)

// place is what differs between the uses of one program's commands.
type place struct {
	home    string // of the build; empty for a command that runs in it
	running bool   // the program, and not its compiler
	memory  limit.Bytes

	besideSource bool // the source's copy is in the folder where the command runs, which is not home
}

// compileTime leaves paths relative, since a compiler runs where the copy is.
var compileTime = place{memory: compilerMemory}

// expand fills in a command's placeholders, word by word: a path is never shell text.
func (p *Program) expand(template []string, at place) []string {
	var argv []string
	for _, word := range template {
		switch word {
		case "{modules}":
			for _, module := range p.stage.modules {
				argv = append(argv, filepath.Join(p.sourceDir(at), module))
			}
		case lang.EarlierCompanions, lang.LaterCompanions:
			for _, companion := range p.File.Extras.Companions {
				isEarlier := companion < p.File.Abs
				if isEarlier != (word == lang.EarlierCompanions) {
					continue
				}
				path, _ := filepath.Rel(filepath.Dir(p.File.Abs), companion) // staging has done the same
				argv = append(argv, filepath.Join(p.sourceDir(at), path))
			}
		default:
			argv = append(argv, p.expandWord(word, at))
		}
	}
	return argv
}

func (p *Program) expandWord(word string, at place) string {
	var expanded strings.Builder
	for {
		before, rest, _ := strings.Cut(word, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return expanded.String() + word
		}
		value, known := p.placeholder(name, at)
		if known {
			expanded.WriteString(before + value)
			word = after
		} else {
			expanded.WriteString(before + "{")
			word = rest
		}
	}
}

func (p *Program) placeholder(name string, at place) (value string, known bool) {
	// A heap as large as the limit would let mere garbage pass the limit.
	heap := max(8*limit.MB, at.memory-min(at.memory/2, 64*limit.MB))
	switch name {
	case "source":
		return p.sourcePath(at), true
	case "binary":
		return filepath.Join(at.home, binaryName()), true
	case "dir":
		return filepath.Join(at.home, "."), true
	case "modules":
		return strings.Join(p.expand([]string{"{modules}"}, at), " "), true
	case "module_path":
		return p.modulePath(at), true
	case "main":
		return p.stage.Main, true
	case "classpath":
		return p.classpath(at), true
	case "memory_mb":
		return megabytes(max(heap, at.memory)), true
	case "heap_mb":
		return megabytes(heap), true
	case "min_heap_mb":
		return megabytes(min(heap-heap/10, run.LargestMapping())), true
	case "max_heap_mb":
		return megabytes(max(heap, at.memory+at.memory/8)), true
	case "source_dir":
		return filepath.Dir(p.File.Abs), true
	case "workspace":
		return p.builder.Workspace, true
	}
	return "", false
}

// modulePath lists the folders from which the modules' packages start. It is a word that names no folder if there are none.
func (p *Program) modulePath(at place) string {
	var dirs []string
	for i, module := range p.stage.modules {
		dir := filepath.Join(p.sourceDir(at), lang.PackageRoot(p.stage.Modules[i], filepath.Dir(module)))
		if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return cmp.Or(strings.Join(dirs, string(filepath.ListSeparator)), "none")
}

// usesOriginal reports whether a command gets the user's file and not its copy.
func (p *Program) usesOriginal(at place) bool {
	if at.running {
		return p.runsInPlace
	}
	return p.stage.BuildInPlace
}

func (p *Program) sourcePath(at place) string {
	if p.usesOriginal(at) {
		return p.File.Abs
	}
	if at.besideSource {
		return p.stage.Name
	}
	return filepath.Join(at.home, p.stage.Name)
}

func (p *Program) sourceDir(at place) string {
	if p.usesOriginal(at) {
		return p.stage.Root
	}
	return at.home
}

// classpath is the build's classes, and then the user's CLASSPATH, which a -cp flag would otherwise hide.
func (p *Program) classpath(at place) string {
	own := filepath.Join(at.home, classesDir)
	if at.running && at.home != "" {
		own = cmp.Or(p.builtClasses(at.home), own)
	}
	parts := []string{own, getEnv(p.compileEnv, classpathVariable)}
	if at.running {
		parts = slices.Insert(parts, 1, p.compiledAgainst())
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return strings.Join(parts, string(filepath.ListSeparator))
}

// compiledAgainst is the class path that the compile command gives, or "". The program needs those classes to run too.
func (p *Program) compiledAgainst() string {
	words := slices.Concat(p.File.Language.Compile...)
	for i, word := range slices.Backward(words) {
		flag, path, isJoined := strings.Cut(word, "=")
		if !isJoined && i > 0 {
			flag, path = words[i-1], word
		}
		if slices.Contains(classpathFlags, flag) && !strings.Contains(path, "{classpath}") {
			return p.builder.searchPath(flag, p.expandWord(path, place{home: p.home()}))
		}
	}
	return ""
}

func megabytes(size limit.Bytes) string { return strconv.Itoa(int(size / limit.MB)) }
