package run

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/limit"
)

// readProc reads a file of /proc into buf. A process that has gone reads as empty.
func readProc(path string, buf []byte) []byte {
	buf = buf[:0]
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return buf
	}
	defer unix.Close(fd)
	for {
		buf = slices.Grow(buf, 1024)
		n, _ := unix.Read(fd, buf[len(buf):cap(buf)])
		if n <= 0 {
			return buf
		}
		buf = buf[:len(buf)+n]
	}
}

// field returns the number in the n-th field of s, counted from 0.
func field(s []byte, n int) int64 {
	for f := range bytes.FieldsSeq(s) {
		if n--; n < 0 {
			v, _ := strconv.ParseInt(string(f), 10, 64)
			return v
		}
	}
	return 0
}

// The fields of /proc/PID/stat, counted from the one after the command's name.
const (
	statParent  = 1
	statSession = 3
	statTimes   = 11 // user and system, then the same for reaped children
	statThreads = 17
	clockTick   = 10 * time.Millisecond // fixed by the kernel's ABI
)

func procDir(pid int) string { return "/proc/" + strconv.Itoa(pid) }

func readStat(pid int, buf []byte) []byte {
	s := readProc(procDir(pid)+"/stat", buf)
	return s[bytes.LastIndexByte(s, ')')+1:]
}

func kilobytes(status []byte, key string) limit.Bytes {
	_, rest, _ := bytes.Cut(status, []byte(key))
	return limit.Bytes(field(rest, 0)) * limit.KB
}

// numbered lists the processes or threads in a folder of /proc.
func numbered(dir string) (ids []int) {
	f, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer f.Close()
	names, _ := f.Readdirnames(-1)
	for _, name := range names {
		if id, err := strconv.Atoi(name); err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// matching scans all processes for those whose stat has the value in a field.
func matching(statField, value int) []int {
	buf := make([]byte, 2048)
	return slices.DeleteFunc(numbered("/proc"), func(pid int) bool {
		return field(readStat(pid, buf), statField) != int64(value)
	})
}

// members lists the helper's descendants, parents first.
func (t *tree) members() []int {
	listed := unix.Access("/proc/thread-self/children", unix.R_OK) == nil
	buf := make([]byte, 2048)
	all := []int{os.Getpid()}
	for i := 0; i < len(all); i++ {
		if !listed {
			all = append(all, matching(statParent, all[i])...)
			continue
		}
		tasks := procDir(all[i]) + "/task/"
		for _, tid := range numbered(tasks) {
			for f := range bytes.FieldsSeq(readProc(tasks+strconv.Itoa(tid)+"/children", buf)) {
				all = append(all, int(field(f, 0)))
			}
		}
	}
	return all[1:]
}

func (t *tree) sample(memoryLimit limit.Bytes, overdue bool) (s sample) {
	members, buf := t.members(), make([]byte, 4096)
	var resident limit.Bytes
	for _, pid := range members {
		stat := readStat(pid, buf)
		for i := range 4 {
			s.cpu += time.Duration(field(stat, statTimes+i)) * clockTick
		}
		s.threads += int(field(stat, statThreads))
		status := readProc(procDir(pid)+"/status", buf)
		s.memory, s.stack = max(s.memory, kilobytes(status, "VmHWM:")), max(s.stack, kilobytes(status, "VmStk:"))
		resident += kilobytes(status, "VmRSS:")
		if overdue {
			tasks := procDir(pid) + "/task/"
			for _, tid := range numbered(tasks) {
				s.waited = max(s.waited, time.Duration(field(readProc(tasks+strconv.Itoa(tid)+"/schedstat", buf), 1)))
			}
		}
	}
	s.processes = len(members)
	if s.memory <= memoryLimit && resident > memoryLimit { // forks share pages: count each once
		var shared limit.Bytes
		for _, pid := range members {
			shared += kilobytes(readProc(procDir(pid)+"/smaps_rollup", buf), "\nPss:")
		}
		s.memory = max(s.memory, shared)
	}
	return s
}

// killSession ends what a dead helper left. Guarded programs cannot leave its session.
func killSession(helper int) {
	for range 20 { // zombies stay listed until init reaps them
		alive := false
		for _, pid := range matching(statSession, helper) {
			if !bytes.HasPrefix(readStat(pid, nil), []byte(" Z")) {
				alive = unix.Kill(pid, unix.SIGKILL) == nil || alive
			}
		}
		if !alive {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}
