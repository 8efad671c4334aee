//go:build linux || darwin

package run

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/testenv"
)

func TestEachRunHasItsOwnInputAndOutput(t *testing.T) {
	t.Parallel()
	w := newWorker(t)
	cat := command(t, "cat")
	for _, input := range []string{"a long input\n", "short", "", strings.Repeat("1", blob.Small+1), "2"} {
		usage, output := mustRun(t, w, cat, input)
		if output != input || usage.Output != limit.Bytes(len(input)) || usage.crashed() {
			t.Errorf("%.20q came back as %.20q: %+v", input, output, usage)
		}
	}
}

func TestHowAProgramEnds(t *testing.T) {
	t.Parallel()
	w := newWorker(t)
	usage, _ := mustRun(t, w, shell(t, "echo why >&2; exit 7"), "")
	if usage.Exit != 7 || usage.Signal != 0 || usage.Stop != 0 || string(usage.Stderr) != "why\n" {
		t.Errorf("after an exit: %+v", usage)
	}
	usage, _ = mustRun(t, w, shell(t, "kill -SEGV $$"), "")
	if usage.Exit != 0 || usage.Signal != int32(syscall.SIGSEGV) || usage.Stop != 0 {
		t.Errorf("after a signal: %+v", usage)
	}
}

func TestAMissingProgramIsAnError(t *testing.T) {
	t.Parallel()
	spec := command(t, "cat")
	spec.Argv = []string{filepath.Join(t.TempDir(), "missing")}
	_, err := newWorker(t).Run(t.Context(), spec, blob.Blob{})
	if err == nil || !strings.Contains(err.Error(), "cannot start "+spec.Argv[0]+": no such file") {
		t.Errorf("got the error %v", err)
	}
}

// misbehaving does what its argument says, and ends by itself within 30 s.
const misbehaving = `
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
void *rest(void *unused) { sleep(20); return 0; }
int main(int argc, char **argv) {
	char name[9];
	pthread_t thread;
	pthread_attr_t small;
	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, 1 << 17);
	alarm(30);
	if (!strcmp(argv[1], "spin")) for (;;);
	if (!strcmp(argv[1], "spin in a child") && !fork()) for (alarm(30);;);
	if (!strcmp(argv[1], "allocate")) memset(malloc(64 << 20), 1, 64 << 20);
	if (!strcmp(argv[1], "allocate in children")) fork(), fork(), memset(malloc(16 << 20), 1, 16 << 20);
	if (!strcmp(argv[1], "print")) printf("%2000d", 1), fflush(stdout);
	if (!strcmp(argv[1], "fork")) for (int i = 0; i < 70 && fork(); i++);
	if (!strcmp(argv[1], "start threads")) for (int i = 0; i < 1030; i++) pthread_create(&thread, &small, rest, 0);
	if (!strcmp(argv[1], "make files")) for (int i = 0; i < 1030; i++) sprintf(name, "%d", i), fclose(fopen(name, "w"));
	sleep(20);
}`

func TestEachStop(t *testing.T) {
	t.Parallel()
	program := compileC(t, misbehaving)
	for action, want := range map[string]Stop{
		"spin":                 StopCPU,
		"spin in a child":      StopCPU,
		"sleep":                StopWall,
		"allocate":             StopMemory,
		"allocate in children": StopMemory,
		"print":                StopOutput,
		"fork":                 StopProcesses,
		"start threads":        StopProcesses,
		"make files":           StopFiles,
	} {
		t.Run(action, func(t *testing.T) {
			if action == "allocate in children" && !adoptsOrphans {
				t.Skip("only Linux adds up the memory of several processes")
			}
			spec := command(t, program, action)
			spec.Limits.Output = limit.KB
			switch want {
			case StopCPU:
				spec.Limits.Time = 50 * time.Millisecond
				spec.Wall = time.Minute
			case StopWall:
				spec.Wall = 200 * time.Millisecond
			case StopMemory:
				spec.Limits.Memory = 32 * limit.MB
			}
			usage, _ := mustRun(t, newWorker(t), spec, "")
			if usage.Stop != want {
				t.Errorf("got %+v, want the stop %d", usage.Figures, want)
			}
		})
	}
}

func TestTheStackMayGrowToTheMemoryLimit(t *testing.T) {
	t.Parallel()
	for memory, want := range map[limit.Bytes]string{48 * limit.MB: "49152\n", limit.MB: "8192\n"} {
		spec := shell(t, "ulimit -s")
		spec.Limits.Memory = memory
		if _, output := mustRun(t, newWorker(t), spec, ""); output != want {
			t.Errorf("with %v, the stack is %q KB", memory, output)
		}
	}
}

func TestLongStderrKeepsBothEnds(t *testing.T) {
	t.Parallel()
	w := newWorker(t)
	toStderr := shell(t, "cat >&2")
	head := strings.Repeat("h", stderrKept)
	tail := strings.Repeat("t", stderrKept)
	for middle, want := range map[int]string{0: head + tail, 1: head + CutMark + tail, 9 << 20: head + CutMark + tail} {
		usage, _ := mustRun(t, w, toStderr, head+strings.Repeat("m", middle)+tail)
		if string(usage.Stderr) != want || usage.Stop != 0 || usage.crashed() {
			t.Errorf("with %d bytes between the ends, kept %d bytes: %+v", middle, len(usage.Stderr), usage.Figures)
		}
	}
}

func TestCancelEndsTheRunAndSparesTheNext(t *testing.T) {
	t.Parallel()
	w := newWorker(t)
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = reader.Read(make([]byte, 1))
		cancel()
	}()
	stdin, stdout := w.Files()
	usage, err := w.Attach(ctx, shell(t, "sleep 20 & printf . >&3; sleep 20; echo survived >&3"), stdin, stdout, writer)
	if usage.Stop != StopCancel || !errors.Is(err, context.Canceled) {
		t.Errorf("got %+v, %v", usage, err)
	}
	writer.Close()
	if rest, err := io.ReadAll(reader); len(rest) > 0 || err != nil {
		t.Errorf("read %q, %v", rest, err)
	}
	if _, output := mustRun(t, w, shell(t, "sleep 0.02; echo next"), ""); output != "next\n" {
		t.Errorf("the next run printed %q", output)
	}
}

func TestCleanAndCloseRemoveFiles(t *testing.T) {
	t.Parallel()
	w := newWorker(t)
	mustRun(t, w, shell(t, "mkdir folder; echo > folder/file; echo > file"), "")
	if names := disk.Names(w.Dir()); len(names) != 2 {
		t.Fatalf("the program made %q", names)
	}
	if err := w.Clean(); err != nil || len(disk.Names(w.Dir())) != 0 {
		t.Errorf("Clean left %q: %v", disk.Names(w.Dir()), err)
	}
	w.Close()
	if disk.IsDir(w.root) {
		t.Error("Close left the folder")
	}
}

// An unguarded program can kill its own parent, which is the helper that this test started.
func TestARunIsRepeatedWhenItsHelperIsKilled(t *testing.T) {
	t.Parallel()
	w, err := Helper("").NewWorker(false)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	killOnce := shell(t, "cat; echo run >> log; if [ $(wc -l < log) -eq 1 ]; then kill -KILL $PPID; sleep 20; fi; cat log")
	killOnce.Dir = t.TempDir()
	if _, output := mustRun(t, w, killOnce, "input\n"); output != "input\nrun\nrun\n" {
		t.Errorf("printed %q", output)
	}
	if _, err := w.Run(t.Context(), shell(t, "kill -KILL $PPID; sleep 20"), blob.Blob{}); !errors.Is(err, ErrHelperDied) {
		t.Errorf("when every helper is killed, the error is %v", err)
	}
}

func TestARunIsRepeatedWhenItIsKilled(t *testing.T) {
	t.Parallel()
	w := newWorker(t)
	oneLine, err := os.Open(filepath.Join(testenv.Write(t, map[string]string{"line": "kill\n"}), "line"))
	if err != nil {
		t.Fatal(err)
	}
	defer oneLine.Close()
	if err := w.Place(map[string]blob.Blob{"log": blob.Of([]byte("placed\n"))}); err != nil {
		t.Fatal(err)
	}
	killOnce := shell(t, "cat; echo run | tee -a log >> new; if read line <&3; then kill -KILL $$; fi; cat log new")
	usage, err := w.Run(t.Context(), killOnce, blob.Of([]byte("input\n")), oneLine)
	if err != nil || usage.ShellLimit() != "" {
		t.Fatalf("got the note %q and the error %v", usage.ShellLimit(), err)
	}
	output, _ := w.Output()
	if printed, _ := output.Bytes(); string(printed) != "input\nplaced\nrun\nrun\n" {
		t.Errorf("the second try printed %q", printed)
	}

	usage, _ = mustRun(t, w, shell(t, "kill -KILL $$"), "")
	if !usage.crashed() || !strings.Contains(usage.ShellLimit(), "run out of memory") {
		t.Errorf("when every run is killed, got %+v and the note %q", usage.Figures, usage.ShellLimit())
	}
}

func TestStderrIsCutBetweenCharacters(t *testing.T) {
	t.Parallel()
	w := newWorker(t)
	toStderr := shell(t, "cat >&2")
	for shift := range utf8.UTFMax {
		padding := strings.Repeat("a", shift)
		usage, _ := mustRun(t, w, toStderr, padding+strings.Repeat("😀", stderrKept)+padding)
		if !utf8.Valid(usage.Stderr) || len(usage.Stderr) < 2*stderrKept {
			t.Errorf("shifted by %d, the %d bytes kept are not valid text", shift, len(usage.Stderr))
		}
	}
	stopped := shell(t, "cat >&2; echo too much; sleep 20")
	stopped.Limits.Output = 1
	if usage, _ := mustRun(t, w, stopped, "가\xeb\x82"); string(usage.Stderr) != "가" {
		t.Errorf("a program that was stopped in a character left %q", usage.Stderr)
	}
}
