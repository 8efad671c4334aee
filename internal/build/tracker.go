package build

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/disk"
)

const (
	// quietFor is how long a folder has to stay as it is before its one stamp stands for all the names in it.
	quietFor = time.Hour
	// largestTree bounds the files of a folder that is watched whole.
	largestTree = 2000
)

// tracker collects the inputs of one build.
type tracker struct {
	env      []string
	cacheDir string
	started  time.Time

	inputs  map[input]bool
	stamps  map[string]cache.Stamp // of the folders looked at so far
	folders []string               // that the commands, their scripts and the environment name
	unknown bool                   // there are inputs that cannot be listed, so the build is not kept
}

func newTracker(c *cache.Cache, env []string) *tracker {
	return &tracker{env: env, cacheDir: c.Dir, started: time.Now(), inputs: map[input]bool{}, stamps: map[string]cache.Stamp{}}
}

// awaitTick comes before a compiler starts, so that any change that it may have missed is dated after started.
func (t *tracker) awaitTick() { time.Sleep(time.Until(t.started.Add(cache.ClockTick))) }

func (t *tracker) isCached(path string) bool {
	return path == t.cacheDir || strings.HasPrefix(path, t.cacheDir+string(filepath.Separator))
}

// file watches a path, whether or not it leads anywhere.
func (t *tracker) file(path string) {
	if !t.isCached(path) {
		t.inputs[input(fileInput+path)] = true
	}
}

// used watches a file that the compiler says it read.
func (t *tracker) used(path string) {
	if t.isCached(path) {
		return
	}
	// One that is gone, or a link that is newer than the build, may not be what the compiler saw.
	info, err := os.Lstat(path)
	if err != nil || info.Mode()&fs.ModeSymlink != 0 && info.ModTime().After(t.started) {
		t.unknown = true
	}
	t.file(path)
	if filepath.Ext(path) == ".so" { // the program loads it under a name with its version
		t.matching(path + ".*")
	}
}

func (t *tracker) variable(name string)    { t.inputs[input(variableInput+name)] = true }
func (t *tracker) matching(pattern string) { t.inputs[input(patternInput+pattern)] = true }
func (t *tracker) program(name string)     { t.inputs[input(programInput+name)] = true }

func (t *tracker) add(inputs []input) {
	for _, in := range inputs {
		t.inputs[in] = true
	}
}

// searched watches for a file of any of the names to appear in any of the folders, where it could hide the one that was used.
func (t *tracker) searched(dirs, names []string) {
	for _, dir := range dirs {
		for _, name := range names {
			t.place(filepath.Join(dir, name))
		}
	}
}

// place watches for a path to come or go, by as few stamps as will do.
func (t *tracker) place(path string) {
	parent := filepath.Dir(path)
	stamp, seen := t.stamps[parent]
	if !seen {
		stamp = cache.StampOf(parent)
		t.stamps[parent] = stamp
	}
	switch {
	case stamp == cache.Stamp{} && parent != path:
		t.place(parent)
	case !stamp.ChangedSince(t.started.Add(-quietFor)):
		t.file(parent)
	default:
		t.file(path)
	}
}

// tree watches all that is under a folder.
func (t *tracker) tree(dir string) {
	count := 0
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, d fs.DirEntry, err error) error {
		if t.isCached(path) {
			return fs.SkipDir
		}
		count++
		if err != nil || count > largestTree || d.Type()&fs.ModeSymlink != 0 && disk.IsDir(path) {
			t.unknown = true
			return fs.SkipAll
		}
		if filepath.Ext(path) == ".modulemap" { // it gives Swift headers from anywhere
			t.unknown = true
		}
		t.file(path)
		return nil
	})
}

// finish lists the inputs in an entry, and returns their digest. That is ""
// if they are unknown, or if one changed while the compiler ran.
func (t *tracker) finish(dir string) (string, error) {
	inputs := slices.Sorted(maps.Keys(t.inputs))
	sum, newest := digest(inputs, t.env)
	if t.unknown || newest.ChangedSince(t.started) {
		return "", nil
	}
	return sum, writeInputs(dir, inputs)
}
