package run

import (
	"bytes"
	"fmt"
	"syscall"
	"time"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/verdict"
)

// Stop is why the runner ended a process.
type Stop int32

// The reasons to stop. The zero value means that the process ended by itself.
const (
	StopCPU Stop = iota + 1
	StopWall
	StopMemory
	StopOutput
	StopProcesses
	StopFiles
	StopCancel

	stopStarved // It hardly got to run. A Worker returns an error in its place.
)

// Figures is the fixed-size part of a Usage.
type Figures struct {
	Stop   Stop
	Exit   int32
	Signal int32
	Idle   bool // stopped by the clock while asleep, so load was not the cause
	CPU    time.Duration
	Wall   time.Duration
	Waited time.Duration // the part of Wall spent waiting for a CPU or a disk; 0 on Windows
	Memory limit.Bytes
	Stack  limit.Bytes // as last seen while it ran
	Output limit.Bytes

	Refused Refusals // the guards that it ran without
}

// Usage is what one process, with its descendants, did.
type Usage struct {
	Figures
	Stderr []byte // its start and end, if it was long

	shellLimit string
}

// memoryFloor is the least that a peak can read: a process starts out charged
// with its parent's. No smaller limit can be told from it.
const memoryFloor = 8 * limit.MB

func overMemory(peak limit.Bytes, l limit.Set) bool { return peak > max(l.Memory, memoryFloor) }

func (u *Usage) crashed() bool { return u.Exit != 0 || u.Signal != 0 }

// killedFromOutside reports whether the run ended as it does when the system is short of memory: by a SIGKILL that no limit explains.
func (u *Usage) killedFromOutside(l limit.Set) bool {
	return u.Stop == 0 && u.Signal == int32(syscall.SIGKILL) && !u.overLimit(l)
}

// overLimit reports whether the run broke a limit, as measured at its end.
func (u *Usage) overLimit(l limit.Set) bool {
	return overMemory(u.Memory, l) || u.Output > l.Output || u.CPU > l.Time
}

// Verdict judges a run by everything but its output: AC means that the output
// decides. outOfMemory lists what the runtime prints when it has none left.
func (u *Usage) Verdict(l limit.Set, outOfMemory []string) verdict.Verdict {
	switch u.Stop {
	case StopCPU, StopWall:
		return verdict.TLE
	case StopMemory:
		return verdict.MLE
	case StopOutput:
		return verdict.OLE
	case StopProcesses, StopFiles, StopCancel:
		return verdict.RE
	}
	switch {
	case overMemory(u.Memory, l):
		return verdict.MLE
	case u.Output > l.Output: // Runtimes differ in how they die of it, so the size decides.
		return verdict.OLE
	case u.CPU > l.Time:
		return verdict.TLE
	case !u.crashed():
		return verdict.AC
	}
	for _, report := range outOfMemory {
		if bytes.Contains(u.Stderr, []byte(report)) {
			return verdict.MLE
		}
	}
	return verdict.RE
}

// Ending says in words how a run that went wrong came to its end.
func (u *Usage) Ending(l limit.Set) string {
	switch {
	case u.Stop == StopWall:
		return fmt.Sprintf("still not done after %s by the clock, with %s of CPU time used", limit.FormatTime(u.Wall), limit.FormatTime(u.CPU))
	case u.Stop == StopProcesses:
		return fmt.Sprintf("stopped for having over %d processes or %d threads", MaxProcesses, MaxThreads)
	case u.Stop == StopFiles:
		return fmt.Sprintf("stopped for writing over %d files or %v to its folder", MaxFiles, MaxScratchBytes)
	case u.Stop == StopMemory || overMemory(u.Memory, l):
		return fmt.Sprintf("used more than %v of memory", l.Memory)
	case u.Stop == StopOutput || u.Output > l.Output:
		return fmt.Sprintf("printed more than %v", l.Output)
	case u.Stop == StopCPU || u.CPU > l.Time:
		return fmt.Sprintf("used more than %s of CPU time", limit.FormatTime(l.Time))
	case u.Signal != 0:
		return "killed by " + signalName(u.Signal)
	}
	return exitName(u.Exit)
}
