// Package run starts processes under limits and reports what they used. It
// reports facts only; Usage.Verdict turns them into a verdict.
package run

import (
	"cmp"
	"time"

	"github.com/judge/judge/internal/limit"
)

// Spec describes one process. It must not change once it has been run.
type Spec struct {
	Argv   []string // Argv[0] is a path, never searched for
	Env    []string
	Dir    string // the worker's scratch folder if empty
	Limits limit.Set

	Wall      time.Duration // Limits.Wall() if zero
	Stack     limit.Bytes   // Limits.Memory if zero
	Processes int           // MaxProcesses if zero
	Poll      time.Duration // how often limits are checked; 5 ms if zero
	Placed    limit.Bytes   // what the judge itself put in the scratch folder

	// ReleaseStdout closes the file given as stdout once the program has it. The
	// reader of a pipe then sees its end when the program closes it.
	ReleaseStdout bool
	// CopyStderr says that the last file of a run is not for the program, and gets all of its stderr as it comes.
	CopyStderr bool
	// DirectStderr says that the last file of a run is the program's stderr. Usage then has none of it.
	DirectStderr bool
}

func (s *Spec) wall() time.Duration { return cmp.Or(s.Wall, s.Limits.Wall()) }

// stack is also what each new thread reserves, so it has to fit the machine.
func (s *Spec) stack() limit.Bytes {
	return min(cmp.Or(s.Stack, max(s.Limits.Memory, memoryFloor)), LargestMapping())
}

func (s *Spec) processes() int      { return cmp.Or(s.Processes, MaxProcesses) }
func (s *Spec) poll() time.Duration { return cmp.Or(s.Poll, 5*time.Millisecond) }

// fileSize is how large any one file may grow. It lets the output pass its limit, so that this shows.
func (s *Spec) fileSize() limit.Bytes { return max(s.Limits.Output+1, limit.MB) }
