package warm

import (
	"crypto/rand"
	"errors"
	"os"

	"golang.org/x/sys/windows"

	"github.com/judge/judge/internal/run"
)

// launchers is how many more processes a runner may have than its own. A java.exe
// on PATH often only starts the real one, and a program with no console gets a conhost.exe.
const launchers = 2

// openPipes makes a pair that the runner opens by name, since Java and node cannot use an inherited handle.
func openPipes(worker *run.Worker, stderr *run.StderrFile) (*pipes, error) {
	requests, err := namedPipe()
	if err != nil {
		return nil, err
	}
	replies, err := namedPipe()
	if err != nil {
		return nil, errors.Join(err, requests.Close())
	}
	stdin, stdout := worker.Files()
	env := []string{
		"JUDGE_FD0=" + stdin.Name(), "JUDGE_FD1=" + stdout.Name(), "JUDGE_FD3=" + requests.Name(), "JUDGE_FD4=" + replies.Name(),
	}
	if stderr != nil {
		env = append(env, "JUDGE_FD2="+stderr.Name())
	}
	return &pipes{requests: requests, replies: replies, env: env}, nil
}

// namedPipe makes one that a single client on this computer may open.
func namedPipe() (*os.File, error) {
	const (
		access = windows.PIPE_ACCESS_DUPLEX | windows.FILE_FLAG_FIRST_PIPE_INSTANCE
		mode   = windows.PIPE_TYPE_BYTE | windows.PIPE_REJECT_REMOTE_CLIENTS
	)
	name := `\\.\pipe\judge-` + rand.Text()
	handle, err := windows.CreateNamedPipe(windows.StringToUTF16Ptr(name), access, mode, 1, longestRequest, longestRequest, 0, nil)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), name), nil
}

// awaitRunner returns once the pipe of replies has been opened, which a runner does last.
func (p *pipes) awaitRunner() {
	_ = windows.ConnectNamedPipe(windows.Handle(p.replies.Fd()), nil) // Any failure shows in the first read.
}

// hangUp opens and closes that pipe in place of a runner that never did.
func (p *pipes) hangUp() {
	if end, err := os.OpenFile(p.replies.Name(), os.O_WRONLY, 0); err == nil {
		end.Close()
	}
}
