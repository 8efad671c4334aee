package machine

import (
	"cmp"
	"errors"
	"testing"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/build"
	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/testenv"
)

// python builds a script on this computer.
func python(t *testing.T, script string, args ...string) (Program, error) {
	t.Helper()
	t.Parallel()
	testenv.Need(t, "python3")
	return buildIn(t, disk.Dir(testenv.Write(t, map[string]string{"a.py": script, "judge.yaml": "version: 1"})), "a.py", Options{Args: args})
}

// buildIn builds a file in a folder that has a judge.yaml.
func buildIn(t *testing.T, dir disk.Dir, name string, options Options) (Program, error) {
	t.Helper()
	settings, err := config.LoadSettings(dir.Abs("judge.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	file, err := source.Read(dir, name, settings.Languages, "")
	if err != nil {
		t.Fatal(err)
	}
	local := NewLocal(&build.Builder{Cache: &cache.Cache{Dir: t.TempDir(), Limit: limit.GB}, Dir: dir})
	t.Cleanup(local.Close)

	options.Limits = limit.Set{Time: cmp.Or(options.Limits.Time, time.Minute), Memory: limit.GB, Output: limit.MB}
	program, err := local.Build(t.Context(), file, options)
	if err == nil {
		t.Cleanup(program.Close)
	}
	return program, err
}

func bytesOf(s string) blob.Blob { return blob.Of([]byte(s)) }

func textOf(b blob.Blob) string {
	data, _ := b.Bytes()
	return string(data)
}

func TestARunGetsItsOwnArgumentsAndFilesAndNoOthers(t *testing.T) {
	const script = `import os, sys
print(input(), *sys.argv[1:], *sorted(os.listdir()))
if os.path.isdir("notes"):
    open("notes/reply", "w").write(open("given").read().upper())
`
	program, err := python(t, script, "always")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]blob.Blob{"given": bytesOf("hello"), "notes/": {}}
	first, err := program.Run(t.Context(), 0, Request{Input: bytesOf("1"), Args: []string{"once"}, Files: files, ReadBack: "notes/reply"})
	if err != nil || textOf(first.Output) != "1 always once given notes\n" || string(first.ReadBack) != "HELLO" {
		t.Errorf("the first run printed %q and wrote %q: %v", textOf(first.Output), first.ReadBack, err)
	}
	second, err := program.Run(t.Context(), 0, Request{Input: bytesOf("2"), ReadBack: "notes/reply"})
	if err != nil || textOf(second.Output) != "2 always\n" || second.ReadBack != nil {
		t.Errorf("the second run printed %q and wrote %q: %v", textOf(second.Output), second.ReadBack, err)
	}
}

func TestARequestsTimeReplacesTheProgramsLimit(t *testing.T) {
	program, err := python(t, "import time\nwhile time.process_time() < 5: pass")
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := program.Run(t.Context(), 0, Request{Time: 50 * time.Millisecond})
	if stop := outcome.Usage.Stop; err != nil || stop != run.StopCPU && stop != run.StopWall {
		t.Errorf("got %+v, %v", outcome.Usage, err)
	}
}

func TestEachWorkerKeepsOneWarmRunner(t *testing.T) {
	program, err := python(t, "import os\nprint(os.getpid())")
	if err != nil {
		t.Fatal(err)
	}
	var runners []string
	for _, worker := range []int{0, 1, 0} {
		outcome, err := program.RunWarm(t.Context(), worker, Request{}, time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		runners = append(runners, textOf(outcome.Output))
	}
	if runners[0] != runners[2] || runners[0] == runners[1] {
		t.Errorf("the runners were %q", runners)
	}
}

func TestAWarmReferenceFailsWithItsThread(t *testing.T) {
	program, err := python(t, "import sys, threading\nprint(1)\nthreading.Thread(target=lambda: sys.exit(1 // int(input()))).start()")
	if err != nil {
		t.Fatal(err)
	}
	printed(t, program, "1") // a new process has to show first that the script lacks no file
	for input, want := range map[string]int32{"0": 1, "1": 0} {
		outcome, err := program.RunWarm(t.Context(), 0, Request{Input: bytesOf(input)}, time.Minute)
		if err != nil || outcome.Usage.Exit != want {
			t.Errorf("on %s: got exit code %d, %v; want %d", input, outcome.Usage.Exit, err, want)
		}
	}
}

func TestASyntaxErrorIsACompileError(t *testing.T) {
	_, err := python(t, "print(")
	if _, refused := errors.AsType[*build.CompileError](err); !refused {
		t.Errorf("got %v", err)
	}
}
