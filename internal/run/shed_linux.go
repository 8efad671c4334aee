package run

import (
	"bytes"
	"cmp"
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/limit"
)

// shedder keeps the helper small, since its own peak is the least that a
// child's peak can read. Most of it is code that it needed only once.
type shedder struct {
	statm, peakReset *os.File // opened before the helper is confined
	clean            [][2]uint64
	lean             limit.Bytes // its own pages, with no garbage
	buffer           [128]byte
}

func newShedder() *shedder {
	s := &shedder{}
	s.statm, _ = os.Open("/proc/self/statm") // without these, small programs only read a little high
	s.peakReset, _ = os.OpenFile("/proc/self/clear_refs", os.O_WRONLY, 0)
	var span [2]uint64
	for line := range bytes.Lines(readProc("/proc/self/smaps", make([]byte, 48<<10))) {
		name, rest, _ := bytes.Cut(line, []byte(" "))
		switch {
		case !bytes.HasSuffix(name, []byte(":")): // a mapping's first line
			if span = [2]uint64{}; len(rest) > 1 && rest[1] == '-' && bytes.Contains(rest, []byte(" /")) { // read-only, of a file
				from, to, _ := bytes.Cut(name, []byte("-"))
				span[0], _ = strconv.ParseUint(string(from), 16, 64)
				span[1], _ = strconv.ParseUint(string(to), 16, 64)
			}
		case string(name) == "Anonymous:" && field(rest, 0) == 0 && span[0] != 0 && span[1] != 0: // with no relocations to lose
			s.clean = append(s.clean, span)
		}
	}
	return s
}

// resident is the helper's pages of files, and its own.
func (s *shedder) resident() (files, own limit.Bytes) {
	n, _ := unix.Pread(int(s.statm.Fd()), s.buffer[:], 0)
	statm, page := s.buffer[:max(0, n)], limit.Bytes(os.Getpagesize())
	files = limit.Bytes(field(statm, 2)) * page
	return files, limit.Bytes(field(statm, 1))*page - files
}

// shed is called before each start.
func (s *shedder) shed() {
	files, own := s.resident()
	if s.lean == 0 || files+own > 4750*limit.KB {
		for _, span := range s.clean {
			_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, uintptr(span[0]), uintptr(span[1]-span[0]), unix.MADV_DONTNEED)
		}
		s.lean = cmp.Or(s.lean, own)
	}
	_, _ = unix.Write(int(s.peakReset.Fd()), []byte("5"))
}

// bloated reports whether garbage has built up, as it does in some hundred runs.
// The helper is then replaced: a collection would take more memory than it frees.
func (s *shedder) bloated() bool {
	_, own := s.resident()
	return own > s.lean+600*limit.KB
}
