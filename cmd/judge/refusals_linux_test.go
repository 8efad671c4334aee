package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/testenv"
)

// pickyKernel stands in for a kernel that refuses a call: "picky CALL INDEX COMMAND..." starts
// a command for which the call fails with EINVAL whenever its argument at the index is not 0.
const pickyKernel = `#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int argc, char **argv) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ, atoi(argv[1]), 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + 8 * atoi(argv[2])),
        BPF_JUMP(BPF_JMP | BPF_JEQ, 0, 1, 0),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EINVAL),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof rules[0], rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 99;
    return execv(argv[3], argv + 3);
}`

func TestAKernelThatRefusesAGuard(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	testenv.Need(t, "gcc")
	needGuard(t, "files")
	needGuard(t, "network")
	dir := testenv.Write(t, map[string]string{
		"picky.c": pickyKernel,
		"a.c":     cProgram("", `int n; scanf("%d", &n); printf("%d", n + 1)`),
		// It prints 2 only under the judge's filter.
		"filtered.c": cProgram("#include <sys/stat.h>", `fopen("own", "w"); puts(chmod("own", 0600) ? "2" : "unguarded")`),
		"test/1.in":  "1\n",
		"test/1.out": "2\n",
	})
	picky := filepath.Join(dir, "picky")
	noError(t, exec.Command("gcc", picky+".c", "-o", picky).Run())
	refusing := func(call, index int, args ...string) *exec.Cmd {
		cmd := exec.Command(picky, append([]string{fmt.Sprint(call), fmt.Sprint(index), binary}, args...)...)
		cmd.Dir = dir
		return cmd
	}

	stress := []string{"stress", "a.c", "--ref", "a.c", "--input-format", "N in 1..1e6", "--runs", "20", "-j", "1"}
	for name, index := range map[string]int{"seccomp's flags": 1, "the seccomp call": 2} {
		guarded, _ := report(t, refusing(unix.SYS_SECCOMP, index, "test", "filtered.c", "--quick"))
		if guarded[0].Verdict != "AC" || len(guarded[0].Notes) > 0 {
			t.Errorf("without %s: %v", name, guarded[0])
		}
		warm, _ := report(t, refusing(unix.SYS_SECCOMP, index, stress...))
		if warm[0].Verdict != "AC" || strings.Contains(strings.Join(warm[0].Notes, ""), "warm") {
			t.Errorf("without %s, warm: %v", name, warm[0])
		}
	}

	// With no filter at all, the native runner has to fork.
	noFilters := refusing(unix.SYS_SECCOMP, 2, stress...)
	noFilters.Args = slices.Insert(noFilters.Args, 3, picky, fmt.Sprint(unix.SYS_PRCTL), "2")
	forked, _ := report(t, noFilters)
	if notes := strings.Join(forked[0].Notes, ""); forked[0].Verdict != "AC" || strings.Contains(notes, "warm") ||
		!strings.Contains(notes, "the kernel refused seccomp") {
		t.Errorf("without filters: %v", forked[0])
	}

	unguarded, _ := report(t, refusing(unix.SYS_LANDLOCK_RESTRICT_SELF, 0, "test", "a.c", "--quick"))
	if unguarded[0].Verdict != "AC" || !strings.Contains(strings.Join(unguarded[0].Notes, ""), "the kernel refused Landlock") {
		t.Errorf("without Landlock: %v", unguarded[0])
	}
	said, err := refusing(unix.SYS_LANDLOCK_RESTRICT_SELF, 0, "doctor").Output()
	lines := strings.Join(strings.Fields(string(said)), " ")
	if err != nil || !strings.Contains(lines, "files off the kernel refused it") || !strings.Contains(lines, "network ok") {
		t.Errorf("doctor: %v\n%s", err, said)
	}
}
