package build

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps a process from the console's Ctrl-C, and starts it at the lowest priority.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP | windows.IDLE_PRIORITY_CLASS}
}

// lowerPriority has nothing left to do.
func lowerPriority() {}
