package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/token"
)

// libraryFiles lists the sources that a compiler or a running script may find by itself. It is generous, since
// it serves only to watch them.
func (w *Workspace) libraryFiles(file *source.File) []string {
	const most = 2000
	var files []string
	for _, dir := range w.libraryFolders(file) {
		names, _ := disk.FilesUnder(dir, most) // a larger folder is no library of the user's own
		for _, name := range names {
			if filepath.Ext(name) == filepath.Ext(file.Abs) {
				files = append(files, filepath.Join(dir, name))
			}
		}
	}
	return slices.DeleteFunc(files, func(path string) bool { return path == file.Abs })
}

func (w *Workspace) libraryFolders(file *source.File) []string {
	dir := filepath.Dir(file.Abs)
	switch file.Language.Runtime {
	case lang.Go:
		return projectFolder(dir, "go.mod", ".")
	case lang.Rust:
		return projectFolder(dir, "Cargo.toml", "src")
	}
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

// projectFolder is a folder beside the nearest manifest, if there is one.
func projectFolder(dir, manifest, folder string) []string {
	for _, above := range lang.Ancestors(dir) {
		if disk.IsFile(filepath.Join(above, manifest)) {
			return []string{filepath.Join(above, folder)}
		}
	}
	return nil
}
