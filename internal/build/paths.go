package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/text"
)

// Tools run in a folder of the judge's, but a user writes a command as for the
// shell. This file finds the paths in a command, to keep what they mean.

var (
	// pathFlags take a file or folder to read. The first few may have it attached.
	attachedPathFlags = slices.Concat(monoFlags, []string{
		"-I", "-L", "-B", "-F", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "@",
	})
	// monoFlags have commas between their paths.
	monoFlags      = []string{"-r:", "-reference:", "-lib:", "-recurse:"}
	classpathFlags = []string{"-cp", "-classpath", "--class-path"}
	pathFlags      = slices.Concat(attachedPathFlags, classpathFlags, []string{
		"--sysroot", "-isysroot", "--include-directory", "-rpath", "-sourcepath", "--source-path", "--module-path",
	})
	moduleFlags = []string{"-r", "--require"}
	// fileReaders are the commands by which a script takes in another file.
	fileReaders = []string{".", "source", "cat", "sh", "bash"}
	outputFlags = []string{"-o", "-d", "-MF", "-out", "--out", "--output", "--out-dir", "--outfile", "--outdir", "--emit", "--target-dir"}
)

// searchVariable matches the name in a setting such as "env PYTHONPATH=lib".
var searchVariable = text.Pattern(`^[A-Z0-9_]+(PATH|LIB)$`)

// namedPath matches the start of one of rustc's flags that have a name or a kind before their path.
var namedPath = text.Pattern(`^(--extern=|-L)[\w:]+=`)

// flagBeforeDots matches the start of Ruby's -r./lib, where only the dots show that a path follows.
var flagBeforeDots = text.Pattern(`^(-r)\.\.?/`)

// mention is a part of a command that may be a path.
type mention struct {
	path      string
	afterFlag bool // a flag says that it is one
	isModule  bool // it follows one of moduleFlags
}

// mapPaths returns the words with each mention replaced by what change makes of it. Outputs are left alone.
func mapPaths(words []string, change func(mention) string) []string {
	mapped := slices.Clone(words)
	previous := ""
	for i, word := range words {
		mapped[i] = mapWord(word, previous, change)
		previous = word
	}
	return mapped
}

func mapWord(word, previous string, change func(mention) string) string {
	if strings.HasPrefix(word, "-Wl,") || strings.HasPrefix(word, "-Wp,") {
		return strings.Join(mapPaths(strings.Split(word, ","), change), ",")
	}
	flag, value := splitFlag(word)
	name, _, _ := strings.Cut(flag, "=")
	if strings.HasPrefix(name, "-L") {
		name = "-L"
	}
	if slices.Contains(outputFlags, previous) || slices.Contains(outputFlags, name) {
		return word
	}
	afterFlag := slices.Contains(pathFlags, previous) || slices.Contains(pathFlags, name) || searchVariable().MatchString(name)
	isModule := slices.Contains(moduleFlags, previous) || slices.Contains(moduleFlags, name)
	isRead := slices.Contains(fileReaders, previous[strings.LastIndex(previous, "/")+1:])
	separator := string(filepath.ListSeparator)
	if slices.Contains(monoFlags, name) {
		separator = ","
	}
	list := strings.Split(value, separator)
	for i, path := range list {
		if path != "" && (afterFlag || isRead || strings.ContainsAny(path, "./")) {
			list[i] = change(mention{path: path, afterFlag: afterFlag, isModule: isModule})
		}
	}
	return flag + strings.Join(list, separator)
}

// splitFlag parts -Ilib, --sysroot=lib or name=lib before its value. A macro's value is never a path of ours.
func splitFlag(word string) (flag, value string) {
	if start := namedPath().FindString(word); start != "" {
		return start, word[len(start):]
	}
	for _, attached := range attachedPathFlags {
		if strings.HasPrefix(word, attached) {
			return attached, word[len(attached):]
		}
	}
	if strings.HasPrefix(word, "-D") {
		return word, ""
	}
	if equals := strings.IndexByte(word, '='); equals >= 0 && !filepath.IsAbs(word) {
		return word[:equals+1], word[equals+1:]
	}
	if start := flagBeforeDots().FindStringSubmatch(word); start != nil {
		return start[1], word[len(start[1]):]
	}
	if strings.HasPrefix(word, "-") {
		return word, ""
	}
	return "", word
}

// mentions lists what mapPaths finds.
func mentions(words []string) []mention {
	var all []mention
	mapPaths(words, func(m mention) string {
		all = append(all, m)
		return m.path
	})
	return all
}

// operands is mentions, with the outputs and bare names too.
func operands(words []string) []mention {
	var all []mention
	previous := ""
	for _, word := range words {
		flag, value := splitFlag(word)
		if attached, isOutput := strings.CutPrefix(word, "-o"); isOutput && value == "" {
			value = attached
		}
		if value != "" {
			all = append(all, mention{path: value, afterFlag: slices.Contains(pathFlags, previous) || slices.Contains(pathFlags, flag)})
		}
		previous = word
	}
	return all
}

// userDirs lists where a relative path in a setting may start from, in order.
func (b *Builder) userDirs() []string {
	return slices.DeleteFunc([]string{string(b.Dir), b.Workspace}, func(dir string) bool { return dir == "" })
}

// locate makes a relative path absolute, if it leads somewhere from one of the folders.
func locate(path string, dirs []string) string {
	path = expandStart(path)
	if filepath.IsAbs(path) || strings.Contains(path, "{") {
		return path
	}
	for _, dir := range dirs {
		joined := joinAsShell(dir, path)
		if leadsAnywhere(joined) {
			return joined
		}
	}
	return path
}

// startsWithVariable matches a path such as $HOME/lib, but not a line of a script.
var startsWithVariable = text.Pattern(`^\$(\w+)(/[^\s$]*)?$`)

// expandStart replaces a leading ~ with the home folder, and a leading variable that is set with its value.
func expandStart(path string) string {
	if match := startsWithVariable().FindStringSubmatch(path); match != nil && os.Getenv(match[1]) != "" {
		return os.Getenv(match[1]) + filepath.FromSlash(match[2])
	}
	if path != "~" && !strings.HasPrefix(path, "~/") {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return path
	}
	return home + filepath.FromSlash(path[1:])
}

// joinAsShell leaves ".." for the system to follow, since the folder may be reached through a link.
func joinAsShell(dir, path string) string {
	if strings.Contains(path, "..") {
		return dir + string(filepath.Separator) + filepath.FromSlash(path)
	}
	return filepath.Join(dir, path)
}

// wildcard matches the last name in a path such as lib/* or lib/Lib*.cs, but not a line of a script.
var wildcard = text.Pattern(`^[\pL\w.+-]*\*[\pL\w.*+-]*$`)

// withoutWildcard gives the folder of such a path.
func withoutWildcard(path string) string {
	if dir, name := filepath.Split(path); wildcard().MatchString(name) {
		return dir
	}
	return path
}

// leadsAnywhere reports whether a path exists, or a file that its wildcard stands for. A class path's lib/* may be empty.
func leadsAnywhere(path string) bool {
	dir, pattern := filepath.Split(path)
	if pattern == "*" || !wildcard().MatchString(pattern) {
		return exists(withoutWildcard(path))
	}
	return slices.ContainsFunc(disk.Names(dir), func(name string) bool {
		matches, _ := filepath.Match(pattern, name) // it has no character that could be malformed
		return matches
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// locate makes a path in one of the language's commands absolute.
// A module that an interpreter is to load first, as in "node -r ./lib", may lack its extension.
func (p *Program) locate(m mention) string {
	dirs := append(p.builder.userDirs(), filepath.Dir(p.File.Abs))
	path := locate(m.path, dirs)
	if !m.isModule || filepath.IsAbs(path) {
		return path
	}
	for _, ext := range p.File.Language.Extensions {
		if module := locate(m.path+ext, dirs); filepath.IsAbs(module) {
			return module
		}
	}
	return path
}
