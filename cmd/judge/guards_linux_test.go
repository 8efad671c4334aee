package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/testenv"
)

// Each program prints whether it got its way, with a file, a process and a
// listener that the test made. Run outside the judge, each does.
func TestGuards(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	for _, g := range run.Guards() {
		if !g.On {
			testenv.Skip(t, "the guard on "+g.Name)
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	const headers = "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <sys/stat.h>\nchar path[999], other[999]; int pid, port;"
	for name, attempt := range map[string]string{
		"create": `creat(other, 0600) >= 0`, "append": `open(path, O_WRONLY | O_APPEND) >= 0`, "truncate": `!truncate(path, 0)`,
		"remove": `!unlink(path)`, "rename": `!rename(path, other)`, "chmod": `!chmod(path, 0600)`, "signal": `!kill(pid, SIGCONT)`,
		"connect": `!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&(struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}}, 16)`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			code := cProgram(headers, `scanf("%s %s %d %d", path, other, &pid, &port);
				int own = creat("own", 0600) >= 0 && open("/dev/null", O_WRONLY) >= 0; printf("%d %d", own, `+attempt+")")
			dir := testenv.Write(t, map[string]string{"a.c": code, "victim": "precious"})
			for _, ordinary := range []bool{false, true} {
				cmd, bystander := private(t, dir, "run", "a.c"), exec.Command("sleep", "25")
				if ordinary {
					asOrdinaryUser(t, dir, cmd)
				}
				bystander.SysProcAttr = cmd.SysProcAttr
				start(t, bystander)
				input := fmt.Sprintln(filepath.Join(dir, "victim"), filepath.Join(dir, "new"), bystander.Process.Pid, listener.Addr().(*net.TCPAddr).Port)
				cmd.Stdin = strings.NewReader(input)
				s, _ := report(t, cmd)
				if victim, _ := os.ReadFile(filepath.Join(dir, "victim")); s[0].Output != "1 0" || string(victim) != "precious" {
					t.Errorf("printed %q; %v", s[0].Output, s[0])
				}
				if ordinary {
					free := exec.Command("sh", "-c", "gcc -w a.c && ./a.out")
					free.Dir, free.Env, free.Stdin, free.SysProcAttr = dir, cmd.Env, strings.NewReader(input), cmd.SysProcAttr
					if out, err := free.CombinedOutput(); string(out) != "1 1" {
						t.Errorf("without the judge it printed %q, %v", out, err)
					}
				}
			}
		})
	}
}

func TestFloodsAreStopped(t *testing.T) {
	each(t, map[string]string{
		"processes.c": cProgram("", `for (int i = 0; i < 200; i++) if (!fork()) break; sleep(20)`),
		"files.c":     cProgram("char name[9];", `for (int i = 0; i < 5000; i++) sprintf(name, "%d", i), fclose(fopen(name, "w")); sleep(20)`),
		"bytes.c":     cProgram("char name[9];", `for (int i = 0; i < 6; i++) sprintf(name, "%d", i), ftruncate(fileno(fopen(name, "w")), 60 << 20); sleep(20)`),
	}, func(code string) string { return code }, func(t *testing.T, dir, file, _ string) {
		cmd := private(t, dir, "test", file, "--time-limit", "10s", "--no-diagnose")
		asOrdinaryUser(t, dir, cmd)
		if s, _ := report(t, cmd); s[0].Verdict != "RE" || !strings.HasPrefix(s[0].Counterexample.Reason, "stopped for") {
			t.Error(s[0])
		}
		leavesNothing(t, dir)
	})
}

func TestAProblemsProgramsAreGuardedToo(t *testing.T) {
	dir := withCase(t, cProgram("", `puts("2")`))
	write(t, filepath.Join(dir, "gen.c"), cProgram("", `fopen(getenv("HOME") ? strcat(strcpy(malloc(999), getenv("HOME")), "/escaped") : "", "w"); puts("1")`))
	cmd := private(t, dir, "stress", "a.c", "--gen", "gen.c", "--runs", "2")
	asOrdinaryUser(t, dir, cmd)
	s, _ := report(t, cmd)
	if _, err := os.Stat(filepath.Join(dir, "escaped")); err == nil || s[0].Runs != 2 {
		t.Error(err, s[0])
	}
}

func TestAnotherUsersSettingsAboveAreRefused(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		testenv.Skip(t, "root, to make a file of another user's")
	}
	dir := testenv.Write(t, map[string]string{"judge.yaml": "", "below/keep": ""})
	if err := os.Chown(filepath.Join(dir, "judge.yaml"), 60_000, 60_000); err != nil {
		t.Fatal(err)
	}
	below := filepath.Join(dir, "below")
	for cmd, want := range map[*exec.Cmd]int{command(below, "problems"): 2, command(below, "problems", "--config", "../judge.yaml"): 0, command(dir, "problems"): 0} {
		if out, err := cmd.CombinedOutput(); exitCode(err) != want || strings.Contains(string(out), "another user") != (want == 2) {
			t.Errorf("%q in %s: %v\n%s", cmd.Args, cmd.Dir, err, out)
		}
	}
}
