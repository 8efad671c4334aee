// Package workspace turns files and flags into tasks: it loads the settings,
// finds the problem that a file solves, and gathers that problem's parts.
package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/pack"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/problems"
)

const settingsFile = "judge.yaml"

// Options are the flags that decide what is judged against what.
type Options struct {
	Dir      string // where relative paths start; the working directory if empty
	Path     string // the file or folder that the command is about, if any
	Config   string
	Problem  string // an id or a folder
	Language string
	Site     string
	Limits   limit.Set // final
	Jobs     int

	// These describe a problem, or replace parts of a known one.
	InputFormat, Reference, Validator, Checker, Interactor string
	Generators                                             []string
	Cases                                                  string // only these
	Replaced                                               []Replaced

	// Statement is the path or the URL of the problem's page, or PastedStatement.
	Statement string
	Pasted    []byte // the page itself, for PastedStatement
	// Context ends the request for a statement's URL early. It may be nil.
	Context context.Context

	Cold, Sanitize, Debug bool

	Template string // the source that a received problem starts from
}

// Replaced is the value of a flag that was then given again.
type Replaced struct{ Flag, Value string }

// Workspace is the settings and problems seen from one folder. It remembers
// what it has read, so open another to see changes.
type Workspace struct {
	*config.Settings
	Dir   disk.Dir // where relative paths start
	Root  string
	Files []string // the settings files that were read
	opt   Options
	// base is where the workspace is looked for from: Dir, or the parent of a contest's folder.
	base string
	// bruteForce is the reference in opt, if that was found beside the source and not given.
	bruteForce string

	builtin []*problem.Problem
	finder  casefile.Finder
	memo    memo

	unzipped map[string]unzipped // by the archive's path
}

// memo is what a workspace has read of its problems so far.
type memo struct {
	packages  *pack.Index
	loaded    map[problemKey]problem.Parts
	caseFiles map[string][]string // by problem id; nil until cases/ is listed
	pages     map[string][]byte   // statements, by where they are
	local     []Entry             // nil until they are listed

	strayValues map[string][]string // by case file
}

func newMemo() memo {
	return memo{
		packages:    pack.NewIndex(),
		loaded:      map[problemKey]problem.Parts{},
		pages:       map[string][]byte{},
		strayValues: map[string][]string{},
	}
}

// Open finds the workspace and loads its settings.
func Open(opt Options) (*Workspace, error) {
	dir, err := filepath.Abs(opt.Dir)
	if err != nil {
		return nil, fmt.Errorf("cannot tell the working directory: %w", err)
	}
	if !disk.IsDir(dir) {
		return nil, fmt.Errorf("there is no folder %s to work in", dir)
	}
	w := &Workspace{Dir: disk.Dir(dir), base: dir, opt: opt, builtin: problems.Builtin(), memo: newMemo()}
	w.unzipped = map[string]unzipped{}
	contestDir := w.contestAround()
	if contestDir != "" {
		w.base = filepath.Dir(contestDir)
	}
	w.Root = w.base
	if user := filepath.Join(UserDir(), settingsFile); UserDir() != "" && disk.IsFile(user) {
		w.Files = append(w.Files, user)
	}
	own, err := w.ownSettings()
	if err != nil {
		return nil, err
	}
	if own != "" {
		w.Root = filepath.Dir(own)
		w.Files = append(w.Files, own)
	}
	if inContest := filepath.Join(contestDir, settingsFile); contestDir != "" && opt.Config == "" && disk.IsFile(inContest) {
		if err := w.checkOwner(inContest); err != nil {
			return nil, err
		}
		w.Files = append(w.Files, inContest)
	}
	w.Settings, err = config.LoadSettings(w.Files...)
	if err != nil {
		return nil, err
	}
	for i, collection := range w.Collections {
		w.Collections[i] = packagesIn(collection)
	}
	w.finder.IsSource = w.isSource
	return w, nil
}

// UserDir is the user's own config folder for the judge, or "" if there is none.
func UserDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "judge")
}

// ownSettings is the file that --config names, or else the nearest judge.yaml, or "".
func (w *Workspace) ownSettings() (string, error) {
	if w.opt.Config != "" {
		return w.Dir.Abs(w.opt.Config), nil
	}
	dir := w.base
	for !disk.IsFile(filepath.Join(dir, settingsFile)) {
		if isRoot(dir) {
			return "", nil
		}
		dir = filepath.Dir(dir)
	}
	path := filepath.Join(dir, settingsFile)
	return path, w.checkOwner(path)
}

// checkOwner refuses another user's settings, unless they are in the working directory.
func (w *Workspace) checkOwner(path string) error {
	if filepath.Dir(path) == string(w.Dir) || ownedByUser(path) {
		return nil
	}
	return hint.Add(fmt.Errorf("%s belongs to another user, and a judge.yaml can run commands", path),
		"if you trust it, name it with --config; otherwise put a judge.yaml of your own in this folder")
}

func isRoot(dir string) bool { return filepath.Dir(dir) == dir }

// packagesIn is the folder that holds a collection's packages, so that a whole checkout of testcase-ac will do.
func packagesIn(collection string) string {
	for _, inner := range []string{"boj", "testcase/boj"} {
		dir := filepath.Join(collection, inner)
		if disk.IsDir(dir) && pack.FormatOf(dir) == nil {
			return dir
		}
	}
	return collection
}

func (w *Workspace) casesDir() string    { return filepath.Join(w.Root, "cases") }
func (w *Workspace) problemsDir() string { return filepath.Join(w.Root, "problems") }

func (w *Workspace) isSource(name string) bool { return w.Languages.ForFile(name) != nil }

func (w *Workspace) formatOf(dir string) *pack.Format { return w.memo.packages.FormatOf(dir) }

func (w *Workspace) isProblemDir(dir string) bool { return w.formatOf(dir) != nil }

// member says what a file is to the package that it is in, or returns nil.
func (w *Workspace) member(path string) *pack.Member {
	return w.memo.packages.MemberOf(w.Dir.Abs(path), w.Languages)
}
