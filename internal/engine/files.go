package engine

import (
	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
)

// namedFiles is how a program gets its input and gives its output, in a problem that names files for them.
// The zero value leaves both to the standard streams.
type namedFiles struct {
	problem.IO
	// orStreams lets the program use the standard streams instead, as a brute force or a debug build may.
	orStreams bool
}

// request puts the input where the program will look for it.
func (f namedFiles) request(request machine.Request) machine.Request {
	if f.Input != "" {
		request.Files = map[string]blob.Blob{f.Input: request.Input}
		if !f.orStreams {
			request.Input = blob.Blob{}
		}
	}
	if f.Output != "" {
		request.ReadBack = f.Output
	}
	return request
}

// outcome takes the output from where the program left it. The file counts towards the output limit.
func (f namedFiles) outcome(outcome machine.Outcome) machine.Outcome {
	wroteNoFile := len(outcome.ReadBack) == 0
	if f.Output == "" || wroteNoFile && f.orStreams {
		return outcome
	}
	outcome.Output = blob.Of(outcome.ReadBack)
	outcome.Usage.Output = max(outcome.Usage.Output, limit.Bytes(len(outcome.ReadBack)))
	return outcome
}
