//go:build linux || darwin

package run

import (
	"cmp"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/limit"
)

// noFD is a descriptor that poll passes over.
const noFD = -1

// child is one run under a helper.
type child struct {
	tree   tree
	watch  watch
	stdout int
	stderr stderrPipe
	exitFD int // becomes readable when the program ends; noFD where the system has no such thing
}

// supervise runs h.spec to its end and leaves none of its processes alive.
// files are the program's descriptors 0, 1, 3, 4 and so on.
func (h *helper) supervise(files []int) (Usage, error) {
	if h.guardErr != nil {
		return Usage{}, h.guardErr
	}
	stderr, err := newStderrPipe(h.stderrBuffer[:])
	if err != nil {
		return Usage{}, err
	}
	defer stderr.close()
	stderrFD := stderr.writer
	last := len(files) - 1
	switch {
	case h.spec.CopyStderr:
		stderr.copyTo, files = files[last], files[:last]
	case h.spec.DirectStderr:
		stderrFD, files = files[last], files[:last]
	}
	h.system.shrinkHelper()
	c := child{
		watch:  watch{spec: &h.spec, scratch: h.scratch, guarded: h.guarded, start: time.Now()},
		stdout: files[1],
		stderr: stderr,
	}
	c.tree.root, c.exitFD, err = h.startProgram(files, stderrFD)
	if err != nil {
		return Usage{}, err
	}
	if c.exitFD != noFD {
		defer unix.Close(c.exitFD)
	}
	if h.spec.ReleaseStdout { // The descriptor is closed later, so its number stays taken.
		_ = unix.Dup2(files[0], files[1])
	}
	c.wait()
	return c.finish(), nil
}

func (h *helper) startProgram(files []int, stderr int) (pid, exitFD int, err error) {
	descriptors := []uintptr{uintptr(files[0]), uintptr(files[1]), uintptr(stderr)}
	for _, fd := range files[2:] {
		descriptors = append(descriptors, uintptr(fd))
	}
	exitFD = noFD
	pid, err = syscall.ForkExec(h.spec.Argv[0], h.spec.Argv, &syscall.ProcAttr{
		Dir:   cmp.Or(h.spec.Dir, h.scratch),
		Env:   h.spec.Env,
		Files: descriptors,
		Sys:   h.system.childAttributes(&exitFD),
	})
	return pid, exitFD, err
}

// wait returns when the program has ended or has to be stopped.
func (c *child) wait() {
	interval := c.watch.spec.poll()
	timeout := interval
	if c.exitFD == noFD {
		timeout = time.Millisecond // Nothing announces the exit, so look often.
	}
	events := [...]unix.PollFd{
		{Fd: judgeFD, Events: unix.POLLIN},
		{Fd: noFD, Events: unix.POLLIN},
		{Fd: int32(c.exitFD), Events: unix.POLLIN},
	}
	judge := &events[0]
	stderr := &events[1]
	sampled := c.watch.start
	for c.watch.Stop == 0 {
		_, _ = unix.Poll(events[:], int(timeout.Milliseconds())) // An interruption is an early tick.
		c.tree.reap()
		if c.tree.rootEnded {
			return
		}
		if judge.Revents != 0 { // This is a cancel, or the judge is gone.
			c.watch.Stop = StopCancel
			return
		}
		// Waking for every small write would cost the program CPU time, so
		// stderr is only watched while it floods.
		stderr.Fd = noFD
		if c.stderr.drain() >= len(c.stderr.buffer)/2 {
			stderr.Fd = int32(c.stderr.reader)
		}
		if time.Since(sampled) >= interval {
			sampled = time.Now()
			c.watch.check(c.sample())
		}
	}
}

func (c *child) sample() sample {
	s := c.tree.sample(c.watch.spec.Limits.Memory)
	s.cpu += c.tree.reapedCPU
	s.output = descriptorSize(c.stdout)
	return s
}

// finish kills what is left of the program, and sums the run up.
func (c *child) finish() Usage {
	c.watch.Wall = time.Since(c.watch.start)
	c.tree.kill()
	c.stderr.drain()
	c.watch.record(sample{cpu: c.tree.reapedCPU, memory: c.tree.reapedMemory, output: descriptorSize(c.stdout)})
	usage := Usage{Figures: c.watch.Figures, Stderr: c.stderr.kept.bytes()}
	if c.tree.rootStatus.Signaled() {
		usage.Signal = int32(c.tree.rootStatus.Signal())
	} else {
		usage.Exit = int32(c.tree.rootStatus.ExitStatus())
	}
	return usage
}

// descriptorSize is 0 for a pipe or a device.
func descriptorSize(fd int) limit.Bytes {
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG {
		return 0
	}
	return limit.Bytes(stat.Size)
}

// stderrPipe collects a program's stderr. It is a pipe because the limit on
// file size must not apply to it. Its reading end never blocks.
type stderrPipe struct {
	reader int
	writer int
	copyTo int // noFD unless the judge wants all of it
	buffer []byte
	kept   clip
}

func newStderrPipe(buffer []byte) (stderrPipe, error) {
	var ends [2]int
	if err := unix.Pipe(ends[:]); err != nil {
		return stderrPipe{}, err
	}
	p := stderrPipe{reader: ends[0], writer: ends[1], copyTo: noFD, buffer: buffer}
	unix.CloseOnExec(p.reader)
	unix.CloseOnExec(p.writer)
	if _, err := unix.FcntlInt(uintptr(p.reader), unix.F_SETFL, unix.O_NONBLOCK); err != nil {
		p.close()
		return stderrPipe{}, err
	}
	return p, nil
}

// drain keeps what waits in the pipe, up to 1 MB, and returns how much that was.
func (p *stderrPipe) drain() int {
	total := 0
	for total < int(limit.MB) {
		n, _ := unix.Read(p.reader, p.buffer)
		if n <= 0 {
			break
		}
		_, _ = p.kept.Write(p.buffer[:n])
		p.passOn(p.buffer[:n])
		total += n
	}
	return total
}

func (p *stderrPipe) passOn(data []byte) {
	for len(data) > 0 && p.copyTo != noFD {
		n, err := uninterrupted(func() (int, error) { return unix.Write(p.copyTo, data) })
		if err != nil { // The judge has stopped reading.
			p.copyTo = noFD
			return
		}
		data = data[n:]
	}
}

func (p *stderrPipe) close() {
	unix.Close(p.reader)
	unix.Close(p.writer)
}
