package run

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestTakeNoticesWhenOpeningByNameLostSomething(t *testing.T) {
	for _, c := range []struct {
		direct, byName string
		mode           int
		want           string
		err            error
	}{
		{direct: "trace\n", mode: os.O_APPEND, want: "trace\n"},
		{byName: "ok\n", mode: os.O_APPEND, want: "ok\n"},
		{direct: "trace\n", byName: "ok\n", mode: os.O_TRUNC, err: ErrReopened},
		{byName: "ok\n", mode: os.O_TRUNC, err: ErrReopened},
		{direct: "trace\n", mode: os.O_TRUNC, err: ErrReopened},
	} {
		file, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		stderr := StderrFile{file}
		resetErr := stderr.reset()
		_, directErr := file.WriteString(c.direct)
		again, openErr := os.OpenFile(file.Name(), os.O_WRONLY|c.mode, 0)
		_, writeErr := again.WriteString(c.byName)
		if err := errors.Join(resetErr, directErr, openErr, writeErr, again.Close()); err != nil {
			t.Fatal(err)
		}

		if got, err := stderr.Take(); string(got) != c.want || !errors.Is(err, c.err) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
		if got, err := stderr.Take(); got != nil || err != nil {
			t.Errorf("%+v: the next run got %q, %v", c, got, err)
		}
	}
}
