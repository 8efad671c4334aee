//go:build unix

package build

import (
	"runtime"
	"syscall"
)

// detached keeps a process from the terminal's signals.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// lowerPriority applies to what the calling goroutine starts.
func lowerPriority() {
	runtime.LockOSThread() // on Linux a priority belongs to a thread
	_ = syscall.Setpriority(syscall.PRIO_PGRP, 0, 19)
}
