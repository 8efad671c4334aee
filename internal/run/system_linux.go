package run

import (
	"fmt"
	"os"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/limit"
)

const (
	maxrssUnit      = limit.KB
	adoptsOrphans   = true
	filesInMemory   = true // those of tempFile
	measuresWaiting = true
	systemStack     = unlimited // the hard limit on the stack that no shell has lowered
)

// Self is a path that starts this program again, even after it was replaced on disk.
func Self() (string, error) { return "/proc/self/exe", nil }

// tempFile returns an empty file, in memory if possible, and a path that opens it again.
func tempFile(dir, name string) (*os.File, string, error) {
	fd, err := unix.MemfdCreate(name, unix.MFD_CLOEXEC)
	if err != nil {
		return diskFile(dir, name)
	}
	return os.NewFile(uintptr(fd), name), fmt.Sprintf("/proc/self/fd/%d", fd), nil
}

// onlyAppend keeps writes to a file from covering those that came through /dev/fd, which has an offset of its own here.
func onlyAppend(file *os.File) error {
	_, err := unix.FcntlInt(file.Fd(), unix.F_SETFL, unix.O_APPEND)
	return err
}

// system is what the helper keeps from before it was confined.
type system struct {
	*footprint
	hasPidfd bool
}

func prepareSystem() system {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	_ = os.WriteFile("/proc/self/comm", []byte(helperName), 0)
	keepNiceness()
	return system{footprint: newFootprint(), hasPidfd: hasPidfd()}
}

// keepNiceness passes a lowered priority on to the helper's session. A new
// session is a new scheduling group, which would undo it.
func keepNiceness() {
	const normal = 20 // The system call returns this less the niceness.
	priority, err := unix.Getpriority(unix.PRIO_PROCESS, 0)
	if err == nil && priority < normal {
		_ = os.WriteFile("/proc/self/autogroup", []byte(strconv.Itoa(normal-priority)), 0)
	}
}

func hasPidfd() bool {
	fd, err := unix.PidfdOpen(os.Getpid(), 0)
	if err != nil {
		return false
	}
	unix.Close(fd)
	return true
}

// childAttributes has the start of a child set exitFD, if the kernel can.
func (s system) childAttributes(exitFD *int) *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if s.hasPidfd {
		attributes.PidFD = exitFD
	}
	return attributes
}

// LargestMapping is the most memory that a program can safely reserve in one piece, even if it touches none of it.
var LargestMapping = sync.OnceValue(func() limit.Bytes {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return unlimited
	}
	all := limit.Bytes(info.Totalram+info.Totalswap) * limit.Bytes(info.Unit)
	return (all - all/8) / limit.MB * limit.MB
})
