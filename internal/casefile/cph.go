package casefile

import (
	"crypto/md5"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// The editor extension cph keeps the problem of a.cpp in .cph/a.cpp_HASH.prob. Older releases start that name with a dot.
const (
	cphDir = ".cph"
	cphExt = ".prob"
)

// CphSource returns the name of the source that a cph file is for, or "" for any other name.
func CphSource(name string) string {
	hashStart := strings.LastIndexByte(name, '_')
	if !strings.HasSuffix(name, cphExt) || hashStart < 0 {
		return ""
	}
	return strings.TrimPrefix(name[:hashStart], ".")
}

// newestCph finds a source's cph file among names, or returns "". It goes by
// the source's name, since the hash is of a path that may have changed. A
// moved source can have several files, and then the one for its present path wins.
func newestCph(source string, names []string) string {
	var newest string
	var newestTime time.Time
	for _, name := range names {
		if CphSource(name) != filepath.Base(source) {
			continue
		}
		file := filepath.Join(filepath.Dir(source), cphDir, name)
		if strings.HasSuffix(name, fmt.Sprintf("_%x%s", md5.Sum([]byte(source)), cphExt)) {
			return file
		}
		var modified time.Time
		if info, err := os.Stat(file); err == nil {
			modified = info.ModTime()
		}
		if newest == "" || modified.After(newestTime) {
			newest = file
			newestTime = modified
		}
	}
	return newest
}

func readCph(file string) (*Set, error) {
	data, err := disk.Read(file, MaxJSON)
	if err != nil {
		return nil, err
	}
	set, err := ParseJSON(data, disk.Short(file))
	if err != nil {
		return nil, err
	}
	// Only a file may name a program. A problem that comes from the browser is JSON of the same form.
	var own struct{ CustomCheckerPath string }
	_ = json.Unmarshal(text.Decode(data), &own) // a value that is no text names nothing
	if path := strings.TrimSpace(own.CustomCheckerPath); path != "" {
		set.addCphChecker(file, path)
	}
	return set, nil
}

// addCphChecker refuses no answer if the checker is gone, since the problem is known to need one.
func (s *Set) addCphChecker(file, path string) {
	sourceDir := disk.Dir(filepath.Dir(filepath.Dir(file)))
	if abs := sourceDir.Abs(path); disk.IsFile(abs) {
		s.Checker = &problem.Checker{Program: &problem.Program{Path: abs, Cph: true}}
		return
	}
	s.SeveralAnswers = true
	note := "%s: its customCheckerPath %s is not there, so no other answer is refused; --checker cph:FILE names one"
	s.Notes = append(s.Notes, fmt.Sprintf(note, disk.Short(file), path))
}
