package workspace

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/token"
)

// libraryFiles lists the sources that a compiler or a running script may find by itself. It is generous, since
// it serves only to watch them.
func (w *Workspace) libraryFiles(file *source.File) []string {
	const most = 2000
	runsOnNode := slices.Contains(file.Traits().ModulePaths, "NODE_PATH")
	var files []string
	for _, dir := range w.libraryFolders(file) {
		names, _ := disk.FilesUnder(dir, most) // a larger folder is no library of the user's own
		for _, name := range names {
			if ext := filepath.Ext(name); ext == filepath.Ext(file.Abs) || runsOnNode && isNodeModule(ext) {
				files = append(files, filepath.Join(dir, name))
			}
		}
	}
	return slices.DeleteFunc(files, func(path string) bool { return path == file.Abs })
}

// filesInStrings lists the files that a source names by an absolute path, or from its own folder if it asks where that is.
// Outputs and logs are left out, since a run that wrote one would start the next.
func filesInStrings(file *source.File) []string {
	tokens := file.Source().Tokens
	knowsItsFolder := tokens.ContainsAny(lang.OwnFolderWords...)
	writesFiles := slices.ContainsFunc(tokens, func(t token.Token) bool { return showsWriting().MatchString(t.Text) })
	var files []string
	for _, t := range tokens {
		name := cmp.Or(t.Value(), strings.Trim(t.Text, "<>"))
		if t.Kind != token.String || systemFile().MatchString(name) {
			continue
		}
		if filepath.IsAbs(name) {
			files = append(files, name, name+filepath.Ext(file.Abs), filepath.Join(name, "index.js"))
		}
		if knowsItsFolder {
			files = append(files, filepath.Join(filepath.Dir(file.Abs), name))
		}
	}
	files = filter(files, func(path string) bool {
		ext := filepath.Ext(path)
		isCode := ext == filepath.Ext(file.Abs) || isNodeModule(ext) || slices.Contains([]string{".h", ".hh", ".hpp"}, ext)
		return isCode || !writesFiles || !mayBeWritten().MatchString(filepath.Base(path))
	})
	return filter(slices.Compact(slices.Sorted(slices.Values(files))), disk.IsFile)
}

// showsWriting matches a file's mode, or a name with which files are written.
var showsWriting = text.Pattern(`^["'][wax][bt+]*["']$|^(?:write|append)(?:File|_text|_bytes|Text)|` +
	`Writer$|WriteStream$|^(?:ofstream|FileOutputStream|File|Create|FileHandler|basicConfig)$`)

var systemFile = text.Pattern(`^/(?:dev|proc|sys)/`)

var mayBeWritten = text.Pattern(`(?i)(?:^|[^a-z])(?:out|output|log|err|errors?|debug)(?:[^a-z]|$)`)

func isNodeModule(ext string) bool { return ext == ".js" || ext == ".cjs" || ext == ".mjs" }

func (w *Workspace) libraryFolders(file *source.File) []string {
	dir := filepath.Dir(file.Abs)
	switch file.Language.Runtime {
	case lang.Go:
		return goProject.folders(dir)
	case lang.Rust:
		return cargoProject.folders(dir)
	}
	folders := w.foldersInStrings(file)
	if !file.Traits().GCC { // whose headers are followed one by one
		folders = append(folders, filter(w.builder().NamedFiles(file), disk.IsDir)...)
	}
	if traits := file.Traits(); traits.ModulesIn == nil && traits.Modules != nil { // its modules are not followed there
		folders = append(folders, w.builder().SearchDirs(file)...)
	}
	return folders
}

// foldersInStrings lists the folders that a script may add to its own search path.
func (w *Workspace) foldersInStrings(file *source.File) []string {
	dir := filepath.Dir(file.Abs)
	tokens := file.Source().Tokens
	if !tokens.Contains("sys", ".", "path") && !tokens.Contains("LOAD_PATH") {
		return nil
	}
	var folders []string
	for _, t := range tokens {
		if t.Kind != token.String || strings.Trim(t.Value(), "/") == "" || t.Value() == "." {
			continue
		}
		for _, start := range []string{dir, filepath.Dir(dir), string(w.Dir)} {
			folders = append(folders, filepath.Join(start, t.Value()))
		}
		if filepath.IsAbs(t.Value()) {
			folders = append(folders, t.Value())
		}
	}
	return filter(slices.Compact(slices.Sorted(slices.Values(folders))), disk.IsDir)
}

// projectKind says where a toolchain's projects keep their sources, and how they name other local projects.
type projectKind struct {
	manifest   string
	sources    string
	dependency func() *regexp.Regexp // its group is a path, from the manifest's folder
}

var (
	goProject    = projectKind{"go.mod", ".", text.Pattern(`(?m)=>\s*"?([^"\s]+)"?\s*(?://.*)?$`)}
	cargoProject = projectKind{"Cargo.toml", "src", text.Pattern(`\bpath\s*=\s*["']([^"']+)["']`)}
)

// folders lists the sources of the project that holds dir, and of those that it or a project above it depends on.
func (k projectKind) folders(dir string) []string {
	projects := filter(lang.Ancestors(dir), k.isProject)
	if len(projects) == 0 {
		return nil
	}
	folders := []string{filepath.Join(projects[0], k.sources)}
	for i := 0; i < len(projects); i++ {
		for _, other := range k.dependencies(projects[i]) {
			if folder := filepath.Join(other, k.sources); !slices.Contains(folders, folder) {
				folders = append(folders, folder)
				projects = append(projects, other)
			}
		}
	}
	return folders
}

func (k projectKind) isProject(dir string) bool { return disk.IsFile(filepath.Join(dir, k.manifest)) }

func (k projectKind) dependencies(project string) []string {
	manifest, _ := disk.Read(filepath.Join(project, k.manifest), limit.MB) // building reports an error
	var dirs []string
	for _, match := range k.dependency().FindAllStringSubmatch(string(manifest), -1) {
		dirs = append(dirs, disk.Dir(project).Abs(match[1]))
	}
	return filter(dirs, k.isProject)
}
