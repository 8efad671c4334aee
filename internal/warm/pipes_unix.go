//go:build linux || darwin

package warm

import (
	"errors"
	"os"

	"github.com/judge/judge/internal/run"
)

// launchers is how many more processes a runner may have than its own.
const launchers = 0

// openPipes makes a pair that the runner inherits.
func openPipes(*run.Worker, *run.StderrFile) (*pipes, error) {
	theirRequests, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	replies, theirReplies, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, requests.Close(), theirRequests.Close())
	}
	replies.Fd() // This makes reads block in the kernel, which is quicker than through the poller.
	return &pipes{requests: requests, replies: replies, inherited: []*os.File{theirRequests, theirReplies}}, nil
}

func (p *pipes) awaitRunner() {}

func (p *pipes) hangUp() {
	for _, end := range p.inherited {
		end.Close()
	}
}
