// Package machine is the engine's only way to compilers and processes. It
// reports facts; the engine decides what to run and what the facts mean.
package machine

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/source"
)

// Machine builds programs. It is safe for concurrent use.
type Machine interface {
	// Build returns a program that the caller must Close, and that is of use
	// until ctx ends. A source that does not compile is a *build.CompileError.
	Build(ctx context.Context, file *source.File, opt Options) (Program, error)
	// Installed reports whether a language's toolchain is there.
	Installed(ctx context.Context, language *lang.Language) bool
}

// Options say how a program is built, and what all its runs have in common.
type Options struct {
	Limits   limit.Set
	Args     []string
	Sanitize bool
	Defines  []string // as in build.Options
	// Solution keeps the program out of the folder that a problem's own programs run in.
	Solution bool
	// Compiling is called before a compiler starts; never for a cached build.
	Compiling func()
}

// Program is a built source. Runs name a worker by any number. A worker
// has room for one run of a solution and one of another program at a time.
type Program interface {
	// Run starts a new process and waits for it. An error is the judge's, never the program's.
	Run(ctx context.Context, worker int, request Request) (Outcome, error)
	// RunWarm passes a request's input, arguments and files to a runtime that is running already,
	// and waits for at most the timeout. An error means that the request has to be run cold.
	RunWarm(ctx context.Context, worker int, request Request, timeout time.Duration) (Outcome, error)
	// Key is the same for programs that behave the same, or empty if that cannot be known.
	Key() string
	// HasFixedPath reports whether another build of the same file would take the place of this program.
	HasFixedPath() bool
	// Notes are what the user should know about the way it was built.
	Notes() []string
	// Restore puts the user's file name back into a message of the program's.
	Restore(message string) string
	Close()
}

// ErrNoWarmRunner means that a program never runs warm, as is normal for its language or system.
var ErrNoWarmRunner = errors.New("there is no warm runner")

// ErrCannotWatch means that this system cannot tell how much of its input a program reads.
var ErrCannotWatch = errors.New("reading cannot be watched here")

// Request is one run.
type Request struct {
	Input blob.Blob
	Args  []string      // after those of the Options
	Time  time.Duration // in place of the Options' time limit, if not zero

	// Files are put in the program's folder first. A name that ends in a slash is a folder.
	Files map[string]blob.Blob
	// ReadBack names a file to read from that folder afterwards.
	ReadBack string
	// ErrorLog names a file in that folder which counts as the end of the program's stderr.
	ErrorLog string

	// WatchReading hands the Input over one token at a time, and then one more
	// line break, to count what is left. It is ErrCannotWatch on some systems.
	WatchReading bool

	// Stderr gets all of the program's as it comes, if it is not nil. It cannot go with WatchReading.
	Stderr io.Writer

	// Pipes take the place of Input and of the Outcome's Output.
	Pipes *Pipes

	// Without is the Costly setting of an earlier Outcome, which this run is to go without. It may be nil.
	Without *lang.CostlySetting
}

// Pipes connect a program to the judge while it runs. Run closes Stdout once
// the program has it, so that its other end tells when the program closes it.
type Pipes struct {
	Stdin, Stdout *os.File
	Wall          time.Duration // how long it may take by the clock
}

// Outcome is what one run did. A warm run has only its exit status, its output and the file that is read back.
type Outcome struct {
	Usage    run.Usage
	Output   blob.Blob // a large one is only valid until its worker runs again
	ReadBack []byte    // nil if the program wrote no such file
	Unread   int       // with WatchReading, the pieces of the input that the program never asked for

	Note  string // for the user, about where a script ran or a guard that was off
	Again bool   // a script on Pipes lacked a file of the user's, so the run does not count; the next one has that file

	Costly *lang.CostlySetting // of the judge's, which may have made a solution run out of time or memory; or nil
}
