package run

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func hasSeccomp() bool {
	// With no filter to read, a kernel that takes filters answers EFAULT.
	return unix.Prctl(unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, 0, 0, 0) == unix.EFAULT
}

// restrictCalls refuses what Landlock does not cover: sockets, changes to a
// file's attributes, and kernel objects that outlive a process.
func restrictCalls() error {
	refused := append([]uint32{
		unix.SYS_SOCKET, unix.SYS_IO_URING_SETUP,
		unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
		unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT,
		unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT,
		unix.SYS_TRUNCATE, unix.SYS_SHMGET, unix.SYS_SEMGET, unix.SYS_MSGGET, unix.SYS_MQ_OPEN,
	}, legacyCalls()...)
	const (
		numberAt, archAt = 0, 4 // in struct seccomp_data
		otherABI         = 0x40000000
		refuse           = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	)
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	answer := func(action uint32) unix.SockFilter { return unix.SockFilter{Code: unix.BPF_RET, K: action} }
	when := func(test uint16, value uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test, K: value, Jf: 1}
	}
	filter := []unix.SockFilter{
		load(archAt), {Code: unix.BPF_JMP | unix.BPF_JEQ, K: auditArch, Jt: 1}, answer(refuse),
		load(numberAt), when(unix.BPF_JGE, otherABI), answer(refuse),
		// setsid seems to work but does nothing, so that killSession finds everyone.
		when(unix.BPF_JEQ, unix.SYS_SETSID), answer(unix.SECCOMP_RET_ERRNO),
	}
	for _, call := range refused {
		filter = append(filter, when(unix.BPF_JEQ, call), answer(refuse))
	}
	filter = append(filter, answer(unix.SECCOMP_RET_ALLOW))
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// Without the flag, older kernels slow a filtered process down with Spectre mitigations.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}
