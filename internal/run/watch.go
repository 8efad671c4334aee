package run

import (
	"cmp"
	"time"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
)

// sample is one look at a running tree of processes.
type sample struct {
	cpu                time.Duration
	waited             time.Duration // ready to run, but kept off the CPU by other work
	memory, stack      limit.Bytes
	output             limit.Bytes
	processes, threads int
}

// watch enforces a Spec on the samples of one run, the same way on every system.
type watch struct {
	spec      *Spec
	scratch   string // empty if neither files nor processes are counted
	start     time.Time
	lastFiles time.Duration
	Figures
}

func newWatch(spec *Spec, scratch string, guarded bool) watch {
	if !guarded {
		scratch = ""
	}
	return watch{spec: spec, scratch: scratch, start: time.Now()}
}

// check records s and sets w.Stop if it breaks a limit.
func (w *watch) check(s sample) {
	w.CPU, w.Memory, w.Stack = max(w.CPU, s.cpu), max(w.Memory, s.memory), max(w.Stack, s.stack)
	elapsed, wall, limits := time.Since(w.start), w.spec.wall(), w.spec.Limits
	switch {
	case s.memory > max(limits.Memory, memoryFloor):
		w.Stop = StopMemory
	case s.output > limits.Output:
		w.Stop = StopOutput
	case s.cpu > limits.Time:
		w.Stop = StopCPU
	case elapsed-s.waited > wall || elapsed > 10*wall:
		// Waiting for a CPU is the machine's fault, so it does not count, within reason.
		w.Stop, w.Idle = StopWall, measuresWaiting && s.cpu+s.waited < wall/10
	case w.scratch == "":
	case s.processes > cmp.Or(w.spec.Processes, MaxProcesses) || s.threads > MaxThreads:
		w.Stop = StopProcesses
	case elapsed-w.lastFiles > 20*time.Millisecond:
		w.lastFiles = elapsed
		if files, size := disk.Usage(w.scratch, MaxFiles); files > MaxFiles || size > MaxScratchBytes+w.spec.Placed {
			w.Stop = StopFiles
		}
	}
}

// stderrKept is how much of each end of a program's stderr is kept.
const stderrKept = 32 << 10

// clip keeps the start and the end of a stream in bounded memory.
type clip struct {
	head, tail []byte
	cut        bool
}

func (c *clip) Write(p []byte) (int, error) {
	n := min(len(p), stderrKept-len(c.head))
	c.head = append(c.head, p[:n]...)
	c.tail = append(c.tail, p[n:]...)
	if over := len(c.tail) - stderrKept; over > 0 {
		c.tail, c.cut = c.tail[:copy(c.tail, c.tail[over:])], true
	}
	return len(p), nil
}

func (c *clip) bytes() []byte {
	if c.cut {
		c.head = append(c.head, "\n[…]\n"...)
	}
	return append(c.head, c.tail...)
}
