package build

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/text"
)

// Precompiling bits/stdc++.h cuts a build to a third, but takes several builds'
// time and over 100 MB for each compiler and set of flags. So a build only notes
// that it is missing, and it is made in the background once judging is over.
const (
	stdHeader   = "bits/stdc++.h"
	headerKind  = "header"
	headersKept = 3
	headerSize  = 200 * limit.MB // a smaller cache gets none
)

// GCC only uses a precompiled header that comes before any code or pragma.
var startsWithStdHeader = text.Pattern(`\A\s*(#\s*define[^\n]*\s*)*#\s*include\s*[<"]bits/stdc\+\+\.h[>"]`)

// headerJob is all that another process needs to precompile the header.
type headerJob struct {
	Cache *cache.Cache
	Key   string
	Argv  []string // the compiler and its flags
	Known []input  // what the command and the environment name
	Named []string // the folders among them

	env []string // passed as that of the process, where other users cannot see it
}

// precompiledHeader returns a folder to search first for headers, or nil.
func (g *gccRun) precompiledHeader(c command) *kept {
	p := g.program
	b := p.builder
	flags := g.flags().Argv
	namesDraft := slices.ContainsFunc(flags, func(arg string) bool { return strings.Contains(arg, b.Cache.Dir) })
	if namesDraft || c.ScriptDir != "" || len(p.stage.searched) > 0 || !startsWithStdHeader().Match(p.stage.Source.WithoutComments()) {
		return nil
	}
	key := cache.Key(headerKind, layoutVersion, flags, c.Tool, p.steeringEnv())
	if header := current(b.Cache, key, p.compileEnv); header != nil {
		return header
	}
	known := newTracker(b.Cache, p.compileEnv)
	p.trackCommand(known, c, flags)
	job := &headerJob{
		Cache: b.Cache,
		Key:   key,
		Argv:  flags,
		Known: slices.Collect(maps.Keys(known.inputs)),
		Named: known.folders,
		env:   p.compileEnv,
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.missingHeader == nil {
		b.missingHeader = job
	}
	return nil
}

// StartPrecompiling starts this program again with the given arguments and one
// more, which it must pass to Precompile. That process may outlive this one.
func (b *Builder) StartPrecompiling(args ...string) {
	b.mu.Lock()
	job := b.missingHeader
	b.missingHeader = nil
	b.mu.Unlock()
	if job == nil || b.Cache.Temporary || b.Cache.Limit < headerSize {
		return
	}
	self, err := run.Self()
	if err != nil {
		return
	}
	encoded, _ := json.Marshal(job) // plain data cannot fail
	cmd := &exec.Cmd{
		Path:        self,
		Args:        slices.Concat([]string{"judge"}, args, []string{string(encoded)}),
		Dir:         b.Cache.Dir,
		Env:         job.env,
		SysProcAttr: detached(),
	}
	if cmd.Start() == nil {
		go func() { _ = cmd.Wait() }()
	}
}

// Precompile builds one header at low priority, unless another is being built.
func Precompile(ctx context.Context, encodedJob string) error {
	var job headerJob
	if err := json.Unmarshal([]byte(encodedJob), &job); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(job.Cache.Dir, "header.lock"))
	if free, err := lock.TryLock(); !free {
		return err
	}
	defer lock.Unlock()
	if header := current(job.Cache, job.Key, os.Environ()); header != nil {
		header.entry.Release()
		return nil
	}
	lowerPriority()
	return job.run(ctx)
}

func (job *headerJob) run(ctx context.Context) error {
	b := &Builder{Cache: job.Cache}
	defer b.Close()
	var made record
	entry, err := b.fill(job.Key, &made, func(dir string) (keep bool, err error) {
		inputs := newTracker(job.Cache, os.Environ())
		inputs.add(job.Known)
		inputs.folders = job.Named
		if err := job.compile(ctx, b, dir, inputs); err != nil {
			return false, err
		}
		made.Digest, err = inputs.finish(dir)
		return made.Digest != "", err
	})
	entry.Release()
	dropOldHeaders(job.Cache)
	return err
}

func (job *headerJob) compile(ctx context.Context, b *Builder, dir string, inputs *tracker) error {
	err := writeFiles(dir, map[string][]byte{
		// Where the precompiled form does not apply, this leads on to the real header.
		stdHeader: []byte("#pragma GCC system_header\n#include_next <" + stdHeader + ">\n"),
		"all.h":   []byte("#include <" + stdHeader + ">\n"),
	})
	if err != nil {
		return err
	}
	inputs.awaitTick()
	all := filepath.Join(dir, "all.h")
	flags := compileJob{Argv: slices.Concat(job.Argv, []string{"-x", "c++-header"}), Dir: dir, Env: os.Environ()}
	_, err = b.execute(ctx, flags.Dir, slices.Concat(flags.Argv, []string{all, "-o", filepath.Join(dir, stdHeader+".gch")}), flags.Env)
	refused, isRefusal := errors.AsType[*CompileError](err)
	if isRefusal && !refused.overLimit {
		return giveUp(dir)
	}
	if err != nil {
		return err
	}
	found := gccInputs{tracker: inputs, dir: flags.Dir, survey: b.survey(ctx, flags, all)}
	read := prerequisites(found.survey.rules)
	if len(read) == 0 { // it could go stale unnoticed
		return giveUp(dir)
	}
	found.programs()
	found.ownHeaders(read)
	return nil
}

// giveUp leaves an entry with no header, which keeps it from being tried again.
func giveUp(dir string) error { return os.RemoveAll(filepath.Join(dir, "bits")) }

func dropOldHeaders(c *cache.Cache) {
	seen := 0
	for _, item := range c.List() {
		if !strings.HasPrefix(item.Key, headerKind) {
			continue
		}
		seen++
		if seen > headersKept {
			c.Drop(item.Key)
		}
	}
}
