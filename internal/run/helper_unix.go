//go:build linux || darwin

package run

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"runtime"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/disk"
)

// The helper takes over here rather than in main, so that it also works in
// any program or test that imports the judge, and touches less memory.
func init() {
	if len(os.Args) < 2 || os.Args[0] != helperName || os.Args[1] != helperFlag {
		return
	}
	_, err := unix.Write(judgeFD, []byte(greeting))
	if err != nil || len(os.Args) != 4 { // A judge of another version may pass other arguments.
		os.Exit(2)
	}
	root := os.Args[2]
	h := &helper{scratch: scratchDir(root), guarded: os.Args[3] == "true"}
	done := make(chan struct{})
	go func() {
		// Guards bind one thread and what it starts. It is not the main
		// thread, so a guarded program cannot signal the helper.
		runtime.LockOSThread()
		h.prepare()
		h.serve()
		close(done)
		select {} // Ending the thread would race with the clean-up below.
	}()
	<-done
	_ = disk.RemoveAll(root)
	os.Exit(0)
}

// helper is the state of a helper process, of which each worker has one. It
// exists because a child inherits its parent's peak memory, limits and guards,
// and because someone has to kill the child and remove its files when the
// judge is killed. It reuses its buffers, since garbage would raise that peak.
type helper struct {
	system   system
	judge    *os.File
	scratch  string
	guarded  bool
	guardErr error
	refused  Refusals

	spec     Spec
	specJSON []byte
	header   replyHeader
	reply    []byte

	lengthBuffer  [lengthSize]byte
	controlBuffer [192]byte // for the descriptors of a request
	stderrBuffer  [32 << 10]byte
}

// prepare sets what every program inherits.
func (h *helper) prepare() {
	hideInheritedFiles()
	setLimit(unix.RLIMIT_CORE, 0)
	liftSoftLimits()
	h.system = prepareSystem()
	if h.guarded {
		h.refused, h.guardErr = confine(h.scratch)
	}
	h.judge = os.NewFile(judgeFD, "judge")
}

// hideInheritedFiles keeps what the judge itself inherited from its programs.
func hideInheritedFiles() {
	for _, name := range disk.Names("/dev/fd") {
		fd, err := strconv.Atoi(name)
		if err == nil && fd > unix.Stderr {
			unix.CloseOnExec(fd)
		}
	}
}

// serve answers requests until the judge is gone.
func (h *helper) serve() {
	for {
		files, err := h.receive()
		if err != nil {
			return
		}
		if files == nil { // A cancel came after its run had ended.
			continue
		}
		usage, runErr := h.supervise(files)
		for _, fd := range files {
			unix.Close(fd)
		}
		if err := h.answer(usage, runErr); err != nil {
			return
		}
	}
}

// receive reads one request into h.spec and returns its files. A cancel has none.
func (h *helper) receive() ([]int, error) {
	length, files, err := h.receiveStart()
	if err != nil || files == nil {
		return nil, err
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(h.judge, body); err != nil {
		return nil, err
	}
	if bytes.Equal(body, h.specJSON) {
		return files, nil
	}
	return files, h.setSpec(body)
}

// receiveStart reads the length of a request, and the files that come with it.
func (h *helper) receiveStart() (length uint32, files []int, err error) {
	controlSize := 0
	received, err := uninterrupted(func() (n int, err error) {
		n, controlSize, _, _, err = unix.Recvmsg(judgeFD, h.lengthBuffer[:], h.controlBuffer[:], 0)
		return n, err
	})
	if err != nil {
		return 0, nil, err
	}
	if _, err := io.ReadFull(h.judge, h.lengthBuffer[received:]); err != nil {
		return 0, nil, err
	}
	files, err = attachedFiles(h.controlBuffer[:controlSize])
	return binary.LittleEndian.Uint32(h.lengthBuffer[:]), files, err
}

func attachedFiles(control []byte) ([]int, error) {
	messages, err := unix.ParseSocketControlMessage(control)
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	files, err := unix.ParseUnixRights(&messages[0])
	for _, fd := range files {
		unix.CloseOnExec(fd)
	}
	return files, err
}

func (h *helper) setSpec(specJSON []byte) error {
	h.specJSON = specJSON
	spec, err := decodeSpec(specJSON)
	if err != nil {
		return err
	}
	h.spec = spec
	// Children inherit these. Setting them after the start would be a race.
	setLimit(unix.RLIMIT_STACK, int64(h.spec.stack()))
	setLimit(unix.RLIMIT_FSIZE, int64(h.spec.fileSize()))
	return nil
}

func (h *helper) answer(usage Usage, runErr error) error {
	body := usage.Stderr
	if runErr != nil {
		body = []byte(runErr.Error())
	}
	usage.Refused = h.refused
	h.header = replyHeader{
		Figures: usage.Figures,
		Failed:  runErr != nil,
		Retire:  h.system.helperHasGrown(),
		Length:  uint32(len(body)),
	}
	h.reply = append(h.reply[:0], h.header.bytes()...)
	h.reply = append(h.reply, body...)
	_, err := h.judge.Write(h.reply)
	return err
}
