//go:build linux || darwin

package run

import (
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/limit"
)

// tree is a program and its descendants. The helper has no other children.
type tree struct {
	root   int // also the id of its process group
	ended  bool
	empty  bool
	status unix.WaitStatus
	cpu    time.Duration // of the processes reaped so far
	memory limit.Bytes
}

// reap collects the processes that have ended, orphans included.
func (t *tree) reap() {
	for {
		var status unix.WaitStatus
		var usage unix.Rusage
		pid, err := uninterrupted(func() (int, error) { return unix.Wait4(-1, &status, unix.WNOHANG, &usage) })
		if pid <= 0 {
			t.empty = err != nil
			return
		}
		t.cpu += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		t.memory = max(t.memory, limit.Bytes(usage.Maxrss)*maxrssUnit)
		if pid == t.root {
			t.ended, t.status = true, status
		}
	}
}

// end kills and reaps whatever is left.
func (t *tree) end() {
	if !t.empty || !adoptsOrphans {
		_ = unix.Kill(-t.root, unix.SIGKILL)
	}
	for pause := 50 * time.Microsecond; !t.empty; pause = min(2*pause, 2*time.Millisecond) {
		for _, pid := range t.members() {
			_ = unix.Kill(pid, unix.SIGKILL)
		}
		time.Sleep(pause)
		t.reap()
	}
}
