//go:build linux || darwin

package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
)

// script makes a shell script that can be named as the helper.
func script(t *testing.T, code string) Helper {
	t.Helper()
	path := filepath.Join(t.TempDir(), "helper")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+code), 0o700); err != nil {
		t.Fatal(err)
	}
	return Helper(path)
}

func TestANamedHelperSupervisesTheRun(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	w := workerUnder(t, Helper(self))
	_, output := mustRun(t, w, shell(t, "echo $PPID"), "")
	if w.launcher.helper.Path != self || output != fmt.Sprintln(w.launcher.helper.Process.Pid) {
		t.Errorf("the parent was %q, and the helper is %v", output, w.launcher.helper)
	}
}

func TestAWrongHelperIsAnError(t *testing.T) {
	for helper, want := range map[Helper]string{
		Helper(filepath.Join(t.TempDir(), "missing")):          "no such file",
		script(t, "exit 2"):                                    "it is no judge",
		script(t, "printf %0999d 0 >&0; sleep 20"):             "it is no judge",
		script(t, "echo judge-helper 999 amd64 >&0; sleep 20"): "a judge of another version",
	} {
		_, err := workerUnder(t, helper).Run(t.Context(), shell(t, "true"), blob.Blob{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), string(helper)) || len(hint.List(err)) != 1 {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

func TestASilentHelperDoesNotHangTheJudge(t *testing.T) {
	w := workerUnder(t, script(t, "sleep 20"))
	if err := w.launcher.spawn(); err != nil {
		t.Fatal(err)
	}
	helper := w.launcher.helper
	err := w.launcher.handshake(t.Context(), 50*time.Millisecond)
	if err == nil || !strings.Contains(err.Error(), "does not answer") || !wasKilled(helper.ProcessState) {
		t.Errorf("got the error %v, and the helper's state is %v", err, helper.ProcessState)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := w.Run(ctx, shell(t, "true"), blob.Blob{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("after a cancel, got the error %v", err)
	}
}

// layout spells out the fields of a type, and of the structs in it.
func layout(kind reflect.Type) string {
	if kind.Kind() != reflect.Struct {
		return kind.Kind().String()
	}
	var fields []string
	for field := range kind.Fields() {
		fields = append(fields, field.Name+" "+layout(field.Type))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func TestTheProtocolNumberCoversWhatIsSent(t *testing.T) {
	const want = "7: {Spec {Argv slice, Env slice, Dir string, Limits {Time int64, Memory int64, Output int64}, " +
		"Wall int64, Stack int64, Processes int, Poll int64, Placed int64, ReleaseStdout bool, CopyStderr bool, DirectStderr bool}, " +
		"Argv slice, Env slice, Dir slice} " +
		"{Figures {Stop int32, Exit int32, Signal int32, Idle bool, CPU int64, Wall int64, Waited int64, " +
		"Memory int64, Stack int64, Output int64, Refused uint8}, Failed bool, Retire bool, Length uint32}"
	got := protocol + ": " + layout(reflect.TypeFor[sentSpec]()) + " " + layout(reflect.TypeFor[replyHeader]())
	if got != want {
		t.Errorf("raise the protocol's number, and then update this test to\n%s", got)
	}
}

func TestAWorkerOutlivesACancelWhileItsHelperStarts(t *testing.T) {
	w := workerUnder(t, "")
	spec := shell(t, "true")
	for delay := time.Duration(0); delay < 10*time.Millisecond; delay += 100 * time.Microsecond {
		ctx, cancel := context.WithTimeout(t.Context(), delay)
		_, _ = w.Run(ctx, spec, blob.Blob{})
		cancel()
		if w.launcher.helper != nil { // so that the next run starts another
			w.launcher.stopHelper()
		}
		if _, err := os.Stat(w.Dir()); err != nil {
			t.Fatal(err)
		}
	}
}
