package run

import (
	"bytes"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/limit"
)

// members lists the helper's descendants, parents first.
func (t *tree) members() []int {
	kernelListsChildren := unix.Access("/proc/thread-self/children", unix.R_OK) == nil
	buf := make([]byte, 2048)
	all := []int{os.Getpid()}
	for i := 0; i < len(all); i++ {
		if kernelListsChildren {
			all = appendChildren(all, all[i], buf)
		} else {
			all = append(all, processesWith(statParent, all[i])...)
		}
	}
	return all[1:]
}

func appendChildren(list []int, pid int, buf []byte) []int {
	threads := procDir(pid) + "/task/"
	for _, tid := range listIDs(threads) {
		for child := range bytes.FieldsSeq(readProc(threads+strconv.Itoa(tid)+"/children", buf)) {
			list = append(list, int(field(child, 0)))
		}
	}
	return list
}

// sample measures the processes that have not been reaped.
func (t *tree) sample(memoryLimit limit.Bytes) sample {
	members := t.members()
	buf := make([]byte, 4096)
	s := sample{processes: len(members)}
	var resident limit.Bytes
	for _, pid := range members {
		dir := procDir(pid)
		stat := readStat(dir, buf)
		s.cpu += stat.cpu()
		threads := int(field(stat, statThreads))
		s.threads += threads
		if !s.awake {
			s.awake = stat.awake() || threads > 1 && anyThreadAwake(dir, buf)
		}
		status := readProc(dir+"/status", buf)
		s.memory = max(s.memory, sizeAfter("VmHWM:", status))
		s.stack = max(s.stack, sizeAfter("VmStk:", status))
		resident += sizeAfter("VmRSS:", status)
	}
	if s.memory <= memoryLimit && resident > memoryLimit {
		s.memory = max(s.memory, sharedMemory(members, buf))
	}
	return s
}

func anyThreadAwake(dir string, buf []byte) bool {
	threads := dir + "/task/"
	for _, tid := range listIDs(threads) {
		if readStat(threads+strconv.Itoa(tid), buf).awake() {
			return true
		}
	}
	return false
}

// sharedMemory is what the processes hold together. Forks share pages, and this counts each once.
func sharedMemory(pids []int, buf []byte) limit.Bytes {
	var total limit.Bytes
	for _, pid := range pids {
		if !borrowsMemory(pid, buf) {
			total += sizeAfter("\nPss:", readProc(procDir(pid)+"/smaps_rollup", buf))
		}
	}
	return total
}

// borrowsMemory reports whether a process still runs in its parent's memory, as one that system() starts does at first.
// Each then shows all of it as its own.
func borrowsMemory(pid int, buf []byte) bool {
	const compareMemory = 1 // KCMP_VM
	parent := int(field(readStat(procDir(pid), buf), statParent))
	order, _, errno := unix.Syscall6(unix.SYS_KCMP, uintptr(pid), uintptr(parent), compareMemory, 0, 0, 0)
	if errno == 0 {
		return order == 0
	}
	// Containers often refuse that call. A real fork is seldom just like its parent, and its parent does not wait as for a disk.
	layout := func(pid int) [2]limit.Bytes {
		status := readProc(procDir(pid)+"/status", buf)
		return [2]limit.Bytes{sizeAfter("VmExe:", status), sizeAfter("RssFile:", status)}
	}
	parentStat := readStat(procDir(parent), buf)
	mayWaitForIt := parentStat.state() == 'D' || field(parentStat, statThreads) > 1
	return mayWaitForIt && layout(pid) == layout(parent)
}

// killSession ends what a dead helper left. Guarded programs cannot leave its session.
func killSession(helper int) {
	const rounds = 20
	for range rounds {
		killed := 0
		for _, pid := range processesWith(statSession, helper) {
			// Zombies stay listed until init reaps them.
			if readStat(procDir(pid), nil).state() != 'Z' && unix.Kill(pid, unix.SIGKILL) == nil {
				killed++
			}
		}
		if killed == 0 {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
}
