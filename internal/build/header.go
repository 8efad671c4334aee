package build

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
)

// Precompiling bits/stdc++.h cuts a build to a third, but takes several builds'
// time and over 100 MB for each compiler and set of flags. So a build only
// wishes for it, and it is made in the background once judging is over.
const (
	stdHeader    = "bits/stdc++.h"
	headerKind   = "header"
	headersKept  = 3
	headerWeight = 200 * limit.MB
)

// GCC only uses a precompiled header that comes before any code or pragma.
var startsWithStdHeader = regexp.MustCompile(`\A\s*(#\s*define[^\n]*\s*)*#\s*include\s*[<"]bits/stdc\+\+\.h[>"]`)

type headerWish struct {
	Key     string
	Command []string // the compiler and its flags
}

// precompiled returns a folder to search first for headers, or nil.
func (b *Builder) precompiled(p *Program, command []string) *cache.Entry {
	if !startsWithStdHeader.Match(p.File.Code(true)) {
		return nil
	}
	flags := slices.DeleteFunc(slices.Clone(command), func(arg string) bool {
		return arg == p.stage.name || arg == "-o" || arg == binaryName() || arg == "-static" || strings.HasPrefix(arg, "-l") || strings.HasPrefix(arg, "-Wl,")
	})
	key := cache.Key(headerKind, flags, stampOf(flags[0]))
	entry := b.Cache.Get(key, nil)
	if entry == nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		if !slices.ContainsFunc(b.wishes, func(w headerWish) bool { return w.Key == key }) {
			b.wishes = append(b.wishes, headerWish{Key: key, Command: flags})
		}
	}
	return entry
}

// StartPrecompiling starts this program again with the given arguments and one
// more, which it must pass to Precompile. That process may outlive this one.
func (b *Builder) StartPrecompiling(args ...string) {
	b.mu.Lock()
	wishes := b.wishes
	b.wishes = nil
	b.mu.Unlock()
	self, err := run.Self()
	if err != nil || len(wishes) == 0 || b.Cache.Temporary || b.Cache.Limit < headerWeight {
		return
	}
	order, _ := json.Marshal(headerOrder{b.Cache, wishes[0]}) // plain data cannot fail
	cmd := &exec.Cmd{Path: self, Args: slices.Concat([]string{"judge"}, args, []string{string(order)}), Dir: b.Cache.Dir, SysProcAttr: detached()}
	if cmd.Start() == nil {
		go func() { _ = cmd.Wait() }()
	}
}

type headerOrder struct {
	Cache *cache.Cache
	Wish  headerWish
}

// Precompile builds one header at low priority, unless another is being built.
func Precompile(ctx context.Context, order string) error {
	var o headerOrder
	if err := json.Unmarshal([]byte(order), &o); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(o.Cache.Dir, "header.lock"))
	if free, err := lock.TryLock(); !free {
		return err
	}
	defer lock.Unlock()
	if o.Cache.Load(o.Wish.Key, nil) {
		return nil
	}
	lowerPriority()
	b := &Builder{Cache: o.Cache}
	defer b.Close()
	entry, err := b.fill(o.Wish.Key, nil, func(dir string) error {
		// Where the precompiled form does not apply, this leads on to the real header.
		if err := writeFile(filepath.Join(dir, stdHeader), []byte("#pragma GCC system_header\n#include_next <"+stdHeader+">\n")); err != nil {
			return err
		}
		if err := writeFile(filepath.Join(dir, "all.h"), []byte("#include <"+stdHeader+">\n")); err != nil {
			return err
		}
		_, err := b.execute(ctx, dir, append(o.Wish.Command, "-x", "c++-header", "all.h", "-o", stdHeader+".gch"), os.Environ())
		if refused, ok := err.(*CompileError); ok && !strings.HasPrefix(refused.Output, overLimit) { // an empty entry keeps it from being tried again
			return os.RemoveAll(filepath.Join(dir, "bits"))
		}
		return err
	})
	entry.Release()
	kept := 0
	for _, item := range o.Cache.List() {
		if strings.HasPrefix(item.Key, headerKind) {
			if kept++; kept > headersKept {
				o.Cache.Drop(item.Key)
			}
		}
	}
	return err
}
