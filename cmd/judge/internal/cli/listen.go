package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/companion"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/workspace"
)

func newListen(a *app) *cobra.Command {
	port := companion.DefaultPort
	cmd := &cobra.Command{
		Use:     "listen",
		Short:   "Receive problems from the Competitive Companion browser extension",
		Long:    "Each problem is printed with its id first. A solution named after that id,\nsuch as cf954g.cpp, is judged against it.",
		Example: "  judge listen\n  judge listen --port 27121",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			w, err := workspace.Open(a.options)
			if err != nil {
				return err
			}
			listener, err := companion.Listen(port)
			if err != nil {
				return err
			}
			a.stderr.Line("listening on %s; press the extension's + button, or Ctrl-C to stop", listener.Addr().String())
			ids := []string{}
			err = companion.Serve(cmd.Context(), listener, func(set *casefile.Set) error {
				done, err := w.Receive(set)
				if err != nil {
					return err
				}
				ids = append(ids, done.ID)
				a.stdout.Line("%s  %s  %s", a.stdout.Bold(done.ID), text.Cut(strings.Join(strings.Fields(done.Title), " "), 44), a.stdout.Dim(text.Count(done.Added+done.Known, "case")))
				for _, note := range done.Notes {
					a.stderr.Note(note)
				}
				return nil
			}, a.stderr.Error)
			if errors.Is(err, context.Canceled) { // the usual way to end it
				a.reply(map[string]any{"ids": ids})
				return nil
			}
			return err
		},
	}
	cmd.Flags().Var(value(&port, "N", between(0, 65535)), "port", "the port on 127.0.0.1 (default 10043)")
	return cmd
}
