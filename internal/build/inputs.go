package build

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/cache"
)

// An entry's key holds what is known before a build: the sources, the commands,
// the tools and the environment that steers them. The rest only shows as the
// compiler runs. That is listed in the entry, and checked at each use.

// inputsFile is apart from the manifest, since it is long and pruning has no use for it.
const inputsFile = "judge_inputs"

// input is one thing that a build depended on: a byte for its kind, and then its name.
type input string

// The kinds of input.
const (
	fileInput     = "f" // a file or a folder, or the absence of one
	variableInput = "v" // of the environment
	patternInput  = "w" // the files that a path with wildcards stands for
	programInput  = "p" // whatever PATH has of that name
)

func (in input) kind() string { return string(in[:1]) }
func (in input) name() string { return string(in[1:]) }

// stamps are those of the files behind an input.
func (in input) stamps(env []string) []cache.Stamp {
	if in.kind() == fileInput {
		return []cache.Stamp{cache.StampOf(in.name())}
	}
	if in.kind() == variableInput {
		return nil
	}
	if in.kind() == patternInput {
		return matchingStamps(in.name())
	}
	// A launcher such as ccache starts the next program of its name, so all of them count.
	var stamps []cache.Stamp
	for _, place := range onPath(in.name(), env) {
		if path, err := exec.LookPath(place); err == nil {
			stamps = append(stamps, cache.StampOf(path))
		}
	}
	return stamps
}

func matchingStamps(pattern string) []cache.Stamp {
	paths, _ := filepath.Glob(strings.ReplaceAll(pattern, "[", "[[]")) // a bracket is most likely part of a folder's name
	var stamps []cache.Stamp
	for _, path := range paths {
		stamps = append(stamps, cache.StampOf(path))
	}
	return stamps
}

// digest sums up the present state of some inputs, and returns the stamp of the one that changed last.
func digest(inputs []input, env []string) (sum string, newest cache.Stamp) {
	var state []byte
	for _, in := range inputs {
		if in.kind() == variableInput {
			isSet := slices.ContainsFunc(env, func(setting string) bool { return sets(setting, in.name()) })
			state = fmt.Append(state, isSet, getEnv(env, in.name()))
		}
		for _, stamp := range in.stamps(env) {
			for _, number := range []int64{stamp.Size, stamp.Modified, stamp.Changed, int64(stamp.ID)} {
				state = binary.AppendVarint(state, number)
			}
			if stamp.Changed > newest.Changed {
				newest = stamp
			}
		}
		state = append(state, 0)
	}
	hash := sha256.Sum256(state)
	return hex.EncodeToString(hash[:16]), newest
}

func writeInputs(dir string, inputs []input) error {
	var list []byte
	for _, in := range inputs {
		list = append(append(list, in...), 0)
	}
	return os.WriteFile(filepath.Join(dir, inputsFile), list, 0o600)
}

func readInputs(dir string) ([]input, error) {
	list, err := os.ReadFile(filepath.Join(dir, inputsFile))
	var inputs []input
	for item := range strings.SplitSeq(string(list), "\x00") {
		if item != "" {
			inputs = append(inputs, input(item))
		}
	}
	return inputs, err
}

// record is what is kept with a cached build.
type record struct {
	Digest     string // of its inputs; empty for a build that is not kept
	Server     bool   // the warm runner is linked in
	ReadsFiles bool   // a header or a library of the user's may open files as the program runs
}

// kept is an entry whose inputs are as they were.
type kept struct {
	entry  *cache.Entry
	record record
	inputs []input
}

// current returns what is under a key, or nil. An entry that is out of date is dropped.
func current(c *cache.Cache, key string, env []string) *kept {
	var k kept
	k.entry = c.Get(key, &k.record)
	if k.entry == nil {
		return nil
	}
	inputs, err := readInputs(k.entry.Dir)
	now, _ := digest(inputs, env)
	if err != nil || now != k.record.Digest {
		k.entry.Release()
		c.Drop(key)
		return nil
	}
	k.inputs = inputs
	return &k
}
