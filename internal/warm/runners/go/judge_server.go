//go:build ignore

// The warm runner for Go, which is compiled as a part of the solution's package. It calls
// main once for each input, after judgeReset, which package lang writes for each solution.
// See protocol.go for the protocol.
//
// Every name here starts with "judge", since the solution may declare any other.
package main

import (
	judgebytes "bytes"
	judgebinary "encoding/binary"
	judgeos "os"
	judgereflect "reflect"
	judgeruntime "runtime"
	judgesyscall "syscall"
	judgeunsafe "unsafe"
)

const (
	judgeRequests = 3
	judgeReplies  = 4
	judgeSpoiled  = -1
)

// This runs after the solution's variables have their values, and before its own init functions.
func init() {
	if judgeos.Getenv("JUDGE_WARM") == "" {
		return
	}
	go judgeServe() // The goroutine of init is bound to a thread, which would slow it down.
	select {}
}

func judgeServe() {
	stdin, stdout, stderr := judgeos.Stdin, judgeos.Stdout, judgeos.Stderr
	command := judgeos.Args
	goroutines := judgeruntime.NumGoroutine()
	judgeReply(0)
	for runs := 1; ; runs++ {
		arguments := judgeReceive()
		own := len(command) - len(arguments)
		judgeos.Args = append(command[:own:own], arguments...)
		judgeos.Stdin, judgeos.Stdout, judgeos.Stderr = stdin, stdout, stderr
		status := judgeRun()
		if judgeruntime.NumGoroutine() > goroutines || judgeIsWasteful(runs) || !judgeAreOpen(stdin, stdout, stderr) {
			status = judgeSpoiled
		}
		judgeReply(status)
	}
}

// judgeRun returns a wait status.
func judgeRun() (status int32) {
	defer func() {
		if recover() != nil {
			status = 2 << 8
		}
	}()
	judgeReset()
	main()
	return 0
}

// judgeIsWasteful looks now and then at how much the runs allocate. Clearing
// that much takes longer than a new process, which gets its memory cleared.
func judgeIsWasteful(runs int) bool {
	const first, thenEvery, mostPerRun = 4, 256, 16 << 20
	if runs%thenEvery != first {
		return false
	}
	var stats judgeruntime.MemStats
	judgeruntime.ReadMemStats(&stats)
	return stats.TotalAlloc > mostPerRun*uint64(runs+1)
}

func judgeAreOpen(stdin, stdout, stderr *judgeos.File) bool {
	return stdin.Fd() == 0 && stdout.Fd() == 1 && stderr.Fd() == 2
}

func judgeReply(status int32) {
	var usage judgesyscall.Rusage
	_ = judgesyscall.Getrusage(judgesyscall.RUSAGE_SELF, &usage) // A peak of 0 means that it is not known.
	var reply [8]byte
	judgebinary.LittleEndian.PutUint32(reply[:], uint32(status))
	judgebinary.LittleEndian.PutUint32(reply[4:], uint32(usage.Maxrss))
	_, _ = judgesyscall.Write(judgeReplies, reply[:]) // If the judge is gone, the next read says so.
}

// judgeReceive returns the arguments of the next request, and ends the process if there is none.
func judgeReceive() []string {
	var request [4096]byte
	size, err := judgesyscall.Read(judgeRequests, request[:])
	if err != nil || size == 0 {
		judgeos.Exit(0)
	}
	var arguments []string
	parts := judgebytes.Split(request[1:size], []byte{0})
	for _, part := range parts[:len(parts)-1] {
		arguments = append(arguments, string(part))
	}
	return arguments
}

// judgeZero clears a variable that was declared with no value.
func judgeZero(pointer interface{}) {
	const large = 1 << 18
	variable := judgereflect.ValueOf(pointer).Elem()
	size := variable.Type().Size()
	if size < large {
		variable.Set(judgereflect.Zero(variable.Type()))
		return
	}
	// Most of a large array is never touched, so its whole pages go back to the system.
	page := uintptr(judgeos.Getpagesize())
	start := variable.Addr().UnsafePointer()
	memory := judgeunsafe.Slice((*byte)(start), size)
	head := (page - uintptr(start)%page) % page
	tail := size - (size-head)%page
	_ = judgesyscall.Madvise(memory[head:tail], judgesyscall.MADV_DONTNEED) // It cannot fail on a variable's own pages.
	for _, edge := range [][]byte{memory[:head], memory[tail:]} {
		for i := range edge {
			edge[i] = 0
		}
	}
}
