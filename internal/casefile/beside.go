package casefile

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
)

// Finder finds the cases beside source files. It lists each folder once, so
// that a folder of thousands of solutions costs no more than its length.
type Finder struct {
	IsSource func(name string) bool
	folders  map[string]*folder
}

type folder struct {
	names []string
	stems map[string]bool // of its source files
	cph   []string
}

func (f *Finder) folder(dir string) *folder {
	if known := f.folders[dir]; known != nil {
		return known
	}
	d := &folder{stems: map[string]bool{}, cph: list(filepath.Join(dir, cphDir))}
	for _, name := range list(dir) {
		if f.IsSource(name) {
			d.stems[disk.Stem(name)] = true
		} else {
			d.names = append(d.names, name)
		}
	}
	if f.folders == nil {
		f.folders = map[string]*folder{}
	}
	f.folders[dir] = d
	return d
}

// owner is the source that a case file is named after: a.in, a2.in and a-2.in are a's.
func (d *folder) owner(name string) string {
	digit := func(i int) bool { return name[i] >= '0' && name[i] <= '9' }
	for end := len(name) - 1; end > 0; end-- {
		if d.stems[name[:end]] && (strings.IndexByte("._-", name[end]) >= 0 || digit(end) && !digit(end-1)) {
			return name[:end]
		}
	}
	return ""
}

// Beside returns the cases that are named after a source, and those in its
// folder that are no source's in particular.
func (f *Finder) Beside(source string) (own *Set, shared []problem.Case, err error) {
	dir, stem := filepath.Dir(source), disk.Stem(source)
	d := f.folder(dir)
	d.stems[stem] = true // with --lang, its name need not look like a source's
	own = &Set{}
	if file := d.cphFile(dir, filepath.Base(source)); file != "" {
		if own, err = readCph(file); err != nil {
			return nil, nil, err
		}
	}
	named, err := pairFiles(dir, d.names, func(name string) bool { return strings.HasPrefix(name, stem) && d.owner(name) == stem })
	if own.Cases = append(own.Cases, named...); err != nil {
		return nil, nil, err
	}
	// cpbooster's and competitest's names always say whose they are.
	personal := regexp.MustCompile(`\.in\d+$|._input\d+\.txt$`)
	if shared, err = pairFiles(dir, d.names, func(name string) bool { return d.owner(name) == "" && !personal.MatchString(name) }); err != nil {
		return nil, nil, err
	}
	inTest, err := Flat(filepath.Join(dir, "test"))
	return own, append(inTest, shared...), err
}

// cphFile goes by the source's name, since the hash in cph's is of a path that
// may have changed. A moved source can have several: the newest counts.
func (d *folder) cphFile(dir, source string) string {
	var files []string
	for _, name := range d.cph {
		if hash, ok := strings.CutPrefix(name, "."+source+"_"); ok && strings.HasSuffix(hash, ".prob") && !strings.Contains(hash, "_") {
			files = append(files, filepath.Join(dir, cphDir, name))
		}
	}
	if files == nil {
		return ""
	}
	modified := func(file string) int64 {
		if info, err := os.Stat(file); err == nil {
			return info.ModTime().UnixNano()
		}
		return 0
	}
	return slices.MaxFunc(files, func(a, b string) int { return cmp.Compare(modified(a), modified(b)) })
}
