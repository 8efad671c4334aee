package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/text"
)

// CompileError is a source that its compiler refuses: a verdict, not a failure of the judge.
type CompileError struct {
	Output    string
	overLimit bool // the compiler was stopped, so no other command is worth a try
	inSource  bool // it names the source, and so is not just about a flag or the linker
}

func (e *CompileError) Error() string { return "does not compile:\n" + e.Output }

func (e *CompileError) errorCount() int { return strings.Count(e.Output, "error") }

// isNearerThan reports whether this command came nearer to building the source than another.
func (e *CompileError) isNearerThan(other *CompileError) bool {
	if e.inSource != other.inSource {
		return e.inSource
	}
	return e.errorCount() < other.errorCount()
}

func (e *CompileError) says(parts ...string) bool { return lang.ContainsAny(e.Output, parts...) }

// lacksFile reports whether the compiler, or a script around it, may have looked for a file in vain.
func (e *CompileError) lacksFile() bool {
	return !e.overLimit && e.says("o such file", "not found", "annot find", "an't find", "annot open", "an't open", "does not exist")
}

// These bound what is read of a tool's standard output, and what is shown of it.
const (
	longestOutput  = 4 << 20
	longestMessage = 32 << 10
)

const compilerMemory = 4 * limit.GB

// printed is the output of a tool that succeeded.
type printed struct{ stdout, stderr string }

// brokenTool is the error of a tool that ran, but was killed or ran out of disk, and so has refused nothing.
type brokenTool struct{ name, ending, output string }

func (e *brokenTool) Error() string {
	return fmt.Sprintf("%s could not do its work (%s):\n%s", e.name, e.ending, e.output)
}

// toolDidRun tells a tool's own failure from the judge's failure to run it.
func toolDidRun(err error) bool {
	_, refused := errors.AsType[*CompileError](err)
	_, broke := errors.AsType[*brokenTool](err)
	return refused || broke
}

// execute runs a tool and returns what it printed. A refusal is a *CompileError.
func (b *Builder) execute(ctx context.Context, dir string, argv, env []string) (printed, error) {
	worker, err := b.Helper.NewWorker(false)
	if err != nil {
		return printed{}, err
	}
	defer worker.Close()
	spec := &run.Spec{
		Argv:   argv,
		Env:    setEnv(env, "TMPDIR="+worker.Dir(), "TMP="+worker.Dir(), "TEMP="+worker.Dir()),
		Dir:    dir,
		Limits: limit.Set{Time: 60 * time.Second, Memory: compilerMemory, Output: limit.GB},
		Stack:  64 * limit.MB,
		Poll:   50 * time.Millisecond,
	}
	usage, err := worker.Run(ctx, spec, blob.Blob{})
	if err != nil {
		return printed{}, err
	}
	stdout, err := worker.Output()
	if err != nil {
		return printed{}, err
	}
	head, err := stdout.Slice(0, longestOutput)
	if err != nil {
		return printed{}, err
	}
	if usage.Stop == 0 && usage.Exit == 0 && usage.Signal == 0 {
		return printed{stdout: string(head), stderr: string(usage.Stderr)}, nil
	}
	output := bytes.TrimRight(slices.Concat(text.Head(head, longestMessage), usage.Stderr), "\r\n")
	return printed{}, b.explainFailure(spec, usage, string(output))
}

func (b *Builder) explainFailure(spec *run.Spec, usage run.Usage, output string) error {
	name := filepath.Base(spec.Argv[0])
	ending := usage.Ending(spec.Limits)
	switch {
	case usage.Stop != 0:
		return &CompileError{Output: "the compiler was stopped: " + ending, overLimit: true}
	case toolchainIsBroken(usage, output):
		err := hint.Add(&brokenTool{name: name, ending: ending, output: output}, knownFix(output))
		return hint.Add(err, fmt.Sprintf("check the toolchain with judge doctor, and the free space in %s and %s", b.Cache.Dir, os.TempDir()))
	case output == "":
		return &CompileError{Output: name + " failed with " + ending}
	}
	return &CompileError{Output: output}
}

// A shell exits with these when it cannot start a command.
const (
	exitNotExecutable = 126
	exitNotFound      = 127
)

func toolchainIsBroken(usage run.Usage, output string) bool {
	if usage.Signal != 0 || usage.Exit == exitNotExecutable || usage.Exit == exitNotFound {
		return true
	}
	if lang.ContainsAny(output, "No space left on device", "no space left on device", "Disk quota exceeded", "Read-only file system") {
		return true
	}
	return slices.ContainsFunc(lang.All(), func(traits *lang.Traits) bool { return lang.ContainsAny(output, traits.BrokenToolchain...) })
}
