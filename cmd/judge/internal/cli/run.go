package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

func newRun(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run once on standard input, under the limits; check no answer",
		Example: `  judge run sol.cpp < input.txt
  judge gen 14500 --size max | judge run 14500.py`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return a.withTask(ctx, args[0], false, func(s *session, t *engine.Task) *engine.Result {
				// Stdout is the solution's, and one run cannot meet what a whole suite expects.
				s.report.Printer, s.report.Quiet, t.Expect = a.stderr, true, verdict.Expectation{}
				r := s.engine.Run(ctx, t, func() (blob.Blob, error) { return a.stdinBlob(ctx) })
				a.status.Progress(engine.Progress{})
				if r.Output == nil {
					a.show(ctx, s, r, true)
					return r
				}
				if !a.json {
					a.passOn(*r.Output)
				} else if data, err := r.Output.Bytes(); err == nil { // the diagnosis reuses its file
					r.Output = new(blob.Of(data))
				}
				a.status.Clear(func() { fmt.Fprint(a.errOut, text.EndLine(text.Safe(r.Stderr))) })
				s.report.Ran(r)
				s.engine.Diagnose(ctx, r)
				s.report.Advice(r)
				return r
			})
		},
	}
	a.judgingFlags(cmd)
	return cmd
}

// stdinBlob streams standard input if it is a file, and otherwise reads it whole.
func (a *app) stdinBlob(ctx context.Context) (blob.Blob, error) {
	info, err := a.in.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() <= blob.Small {
		data, err := a.readStdin(ctx)
		return blob.Of(data), err
	}
	if limit.Bytes(info.Size()) > blob.MaxFile {
		return blob.Blob{}, fmt.Errorf("standard input is larger than the limit of %v", blob.MaxFile)
	}
	start, err := a.in.Seek(0, io.SeekCurrent)
	return blob.Stream(info.Size()-start, func() (io.ReadCloser, error) {
		return io.NopCloser(io.NewSectionReader(a.in, start, info.Size()-start)), nil
	}), err
}

// passOn writes a program's output to stdout: as it is, unless that is a terminal.
func (a *app) passOn(output blob.Blob) {
	if a.json {
		return
	}
	if isTerminal(a.outFile) {
		data, _ := output.Slice(0, output.Size()) // an error leaves less to show
		output = blob.Of([]byte(text.EndLine(text.Safe(strings.ReplaceAll(string(data), "\r\n", "\n")))))
	}
	a.status.Clear(func() { _, _ = output.WriteTo(a.out) }) // a.out keeps the error
}
