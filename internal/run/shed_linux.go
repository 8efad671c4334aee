package run

import (
	"bytes"
	"os"
	"runtime/debug"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/limit"
)

// shedder keeps the helper small, since its own peak is the least that a
// child's peak can read. Most of it is code that it needed only once.
type shedder struct {
	statm, peakReset *os.File // opened before the helper is confined
	clean            [][2]uint64
	lean             limit.Bytes // the size just after shedding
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

func (s *shedder) resident() limit.Bytes {
	n, _ := unix.Pread(int(s.statm.Fd()), s.buffer[:], 0)
	return limit.Bytes(field(s.buffer[:max(0, n)], 1)) * limit.Bytes(os.Getpagesize())
}

// shed is called before each start. It does its work once in some hundred runs.
func (s *shedder) shed() {
	const ceiling = 4300 * limit.KB
	if s.lean == 0 || s.resident() > max(ceiling, s.lean+1536*limit.KB) {
		if s.lean != 0 {
			debug.FreeOSMemory()
		}
		for _, span := range s.clean {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, uintptr(span[0]), uintptr(span[1]-span[0]), unix.MADV_DONTNEED)
		}
		s.lean = max(1, s.resident())
	}
	_, _ = unix.Write(int(s.peakReset.Fd()), []byte("5"))
}
