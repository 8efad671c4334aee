// Package cache keeps folders of results by key, within a size, safely under
// any number of judges. An entry is filled elsewhere and renamed into place, so
// it is whole or absent, and is not evicted while a judge holds it.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
)

const (
	manifestName = ".manifest"
	draftPrefix  = "draft-"
)

// Cache is a folder of entries.
type Cache struct {
	Dir       string
	Limit     limit.Bytes
	Temporary bool // no lasting folder could be written, so this one goes on Close
}

// Open finds a writable folder: $JUDGE_CACHE_DIR or the user's cache folder,
// and failing that a temporary one.
func Open(size limit.Bytes) (*Cache, error) {
	dir := os.Getenv("JUDGE_CACHE_DIR")
	if base, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(base, "judge")
	}
	c := &Cache{Limit: size}
	if dir != "" {
		// Eviction removes whatever it finds, so it gets a folder of its own.
		if abs, err := filepath.Abs(filepath.Join(dir, "entries")); err == nil && os.MkdirAll(abs, 0o700) == nil {
			c.Dir = abs
			if probe, err := os.MkdirTemp(abs, draftPrefix); err == nil && os.Remove(probe) == nil {
				return c, nil
			}
		}
	}
	dir, err := os.MkdirTemp("", "judge-cache-")
	if err != nil {
		return nil, fmt.Errorf("there is no folder to build in: %w\nhint: set JUDGE_CACHE_DIR to a writable folder", err)
	}
	c.Dir, err = filepath.Abs(dir)
	c.Temporary = true
	return c, err
}

// Close removes a temporary cache.
func (c *Cache) Close() {
	if c.Temporary {
		_ = disk.RemoveAll(c.Dir)
	}
}

// Key names an entry by its kind and everything that its content depends on.
func Key(kind string, parts ...any) string {
	h := sha256.New()
	for _, part := range parts {
		if b, ok := part.([]byte); ok {
			fmt.Fprintf(h, "%d:", len(b))
			h.Write(b)
		} else {
			fmt.Fprintf(h, "%#v;", part)
		}
	}
	return kind + "-" + hex.EncodeToString(h.Sum(nil)[:16])
}

// Entry is a folder that is held against eviction until Release.
type Entry struct {
	Dir  string
	lock *flock.Flock
}

// Release lets the entry be evicted. A draft that was not committed is removed.
func (e *Entry) Release() {
	if e == nil {
		return
	}
	_ = e.lock.Unlock()
	if strings.HasPrefix(filepath.Base(e.Dir), draftPrefix) {
		_ = disk.RemoveAll(e.Dir)
	}
}

type manifest struct {
	Sizes map[string]int64
	Meta  json.RawMessage
}

func readManifest(dir string) (m manifest, err error) {
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	return m, err
}

func hold(dir string) (*Entry, error) {
	e := &Entry{dir, disk.DirLock(dir)}
	err := e.lock.RLock()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return e, nil // where the file system has no locks, eviction cannot lock either
}

// Get returns an entry and decodes what was committed with it into meta, or
// returns nil. An entry that was damaged since is dropped.
func (c *Cache) Get(key string, meta any) *Entry {
	e, err := hold(filepath.Join(c.Dir, key))
	if err != nil {
		return nil
	}
	m, err := readManifest(e.Dir)
	whole := err == nil && (meta == nil || json.Unmarshal(m.Meta, meta) == nil)
	for name, size := range m.Sizes {
		info, err := os.Stat(filepath.Join(e.Dir, name))
		whole = whole && err == nil && info.Size() == size
	}
	if !whole {
		e.Release()
		c.Drop(key)
		return nil
	}
	now := time.Now()
	_ = os.Chtimes(e.Dir, now, now) // the order of eviction
	return e
}

// Draft makes an empty folder to fill and Commit.
func (c *Cache) Draft() (*Entry, error) {
	dir, err := os.MkdirTemp(c.Dir, draftPrefix)
	if err != nil {
		return nil, Unwritable(c.Dir, err)
	}
	return hold(dir)
}

// Unwritable words a failure to write in the cache.
func Unwritable(path string, err error) error {
	return fmt.Errorf("cannot write in the build cache: %w\nhint: free some space, or set JUDGE_CACHE_DIR to another folder", disk.Explain(path, err))
}

// Commit turns a draft into the entry for key and returns it, held. If the key
// is taken, it returns the draft itself, which serves until its Release.
func (c *Cache) Commit(draft *Entry, key string, meta any) (*Entry, error) {
	m := manifest{Sizes: map[string]int64{}}
	err := fs.WalkDir(os.DirFS(draft.Dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() {
			return err
		}
		info, err := d.Info()
		if err == nil {
			m.Sizes[name] = info.Size()
		}
		return err
	})
	if err == nil {
		m.Meta, err = json.Marshal(meta)
	}
	if err == nil {
		data, _ := json.Marshal(m) // plain maps cannot fail
		err = os.WriteFile(filepath.Join(draft.Dir, manifestName), data, 0o600)
	}
	if err != nil {
		return nil, Unwritable(draft.Dir, err)
	}
	_ = draft.lock.Unlock() // Windows renames no folder with an open file
	if os.Rename(draft.Dir, filepath.Join(c.Dir, key)) != nil {
		return hold(draft.Dir)
	}
	return hold(filepath.Join(c.Dir, key))
}

// Put stores a value alone under key, in place of an older one. A value that
// cannot be stored is only computed again.
func (c *Cache) Put(key string, value any) {
	if draft, err := c.Draft(); err == nil {
		c.Drop(key)
		e, _ := c.Commit(draft, key, value)
		e.Release()
		draft.Release()
	}
}

// Load reads what Put stored.
func (c *Cache) Load(key string, value any) bool {
	e := c.Get(key, value)
	e.Release()
	return e != nil
}

// Drop removes an entry unless a judge holds it.
func (c *Cache) Drop(key string) bool {
	dir := filepath.Join(c.Dir, key)
	lock := disk.DirLock(dir)
	if ok, _ := lock.TryLock(); !ok {
		return false
	}
	// Without its manifest it is no entry, however far the removal gets.
	_ = os.Remove(filepath.Join(dir, manifestName))
	aside := filepath.Join(c.Dir, fmt.Sprint(draftPrefix, time.Now().UnixNano()))
	moved := os.Rename(dir, aside) == nil
	if _ = lock.Unlock(); moved {
		dir = aside
	}
	return disk.RemoveAll(dir) == nil
}

// Item is what List knows of an entry.
type Item struct {
	Key  string
	Size limit.Bytes
	Used time.Time
}

// List returns the entries, last used first.
func (c *Cache) List() (items []Item) {
	entries, _ := os.ReadDir(c.Dir)
	for _, e := range entries {
		info, err := e.Info()
		if err != nil || !e.IsDir() {
			continue
		}
		item := Item{e.Name(), 8 * limit.KB, info.ModTime()}
		m, _ := readManifest(filepath.Join(c.Dir, e.Name()))
		for _, size := range m.Sizes {
			item.Size += limit.Bytes(size)
		}
		item.Size += limit.Bytes(len(m.Meta))
		items = append(items, item)
	}
	slices.SortFunc(items, func(a, b Item) int { return b.Used.Compare(a.Used) })
	return items
}

// Prune evicts the entries used longest ago, down to the limit, and the drafts of killed judges.
func (c *Cache) Prune() {
	var total limit.Bytes
	for _, item := range c.List() {
		if strings.HasPrefix(item.Key, draftPrefix) {
			if time.Since(item.Used) > time.Minute { // a new one may not be locked yet
				c.Drop(item.Key)
			}
		} else if total+item.Size <= c.Limit || !c.Drop(item.Key) {
			total += item.Size
		}
	}
}
