package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// eventually waits for something that has no event of its own.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(4 * time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// working lists the live processes whose working directory is under dir, by name.
func working(dir string) map[int]string {
	found := map[int]string{}
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range links {
		if cwd, err := os.Readlink(link); err == nil && strings.HasPrefix(cwd, dir) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(link)))
			name, _ := os.ReadFile(filepath.Join(filepath.Dir(link), "comm"))
			found[pid] = strings.TrimSpace(string(name))
		}
	}
	return found
}

func count(dir, name string) (n int) {
	for _, found := range working(dir) {
		if found == name {
			n++
		}
	}
	return n
}

// screen collects a running command's output.
type screen struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.buf.Write(p)
}

func (s *screen) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.buf.String()
}

func (s *screen) await(t *testing.T, text string, times int) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Log(s.String())
		}
	}()
	eventually(t, fmt.Sprintf("%q shows %d times", text, times), func() bool { return strings.Count(s.String(), text) >= times })
}

// private keeps a command's scratch folders under dir, so that whatever it starts or leaves can be found.
func private(t *testing.T, dir string, args ...string) *exec.Cmd {
	if err := os.MkdirAll(filepath.Join(dir, "tmp"), 0o777); err != nil {
		t.Fatal(err)
	}
	cmd := command(dir, args...)
	cmd.Env = append(os.Environ(), "TMPDIR="+filepath.Join(dir, "tmp"))
	return cmd
}

func start(t *testing.T, cmd *exec.Cmd) *screen {
	s := &screen{}
	if cmd.Stderr = s; cmd.Stdout == nil {
		cmd.Stdout = io.Writer(s)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return s
}

func interrupt(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	_ = cmd.Process.Signal(os.Interrupt)
	if code := exitCode(cmd.Wait()); code != 130 {
		t.Errorf("exit code %d after Ctrl-C", code)
	}
}

// leavesNothing allows a moment for helpers to clean up, and far less than the programs would live.
func leavesNothing(t *testing.T, dir string) {
	t.Helper()
	for range 1000 {
		if left, _ := os.ReadDir(filepath.Join(dir, "tmp")); len(left) == 0 && len(working(dir)) == 0 {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
	left, _ := os.ReadDir(filepath.Join(dir, "tmp"))
	t.Errorf("left the files %v and the processes %v", left, working(dir))
}

// asOrdinaryUser makes a command run without root, in a folder that it owns.
func asOrdinaryUser(t *testing.T, dir string, cmd *exec.Cmd) {
	cmd.Env = append(cmd.Env, "JUDGE_CACHE_DIR="+filepath.Join(dir, "cache"), "HOME="+dir, "PATH=/usr/local/bin:/usr/bin:/bin")
	if os.Geteuid() != 0 {
		return
	}
	user := 60_000 + rand.IntN(5000)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(user), Gid: uint32(user)}}
	err := filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error { return os.Chown(path, user, user) })
	if err != nil || os.Chmod(filepath.Dir(dir), 0o755) != nil {
		t.Fatal(err)
	}
}
