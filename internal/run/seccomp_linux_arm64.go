package run

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_AARCH64

// legacyCalls is empty: arm64 has only the modern form of each call.
func legacyCalls() []uint32 { return nil }
