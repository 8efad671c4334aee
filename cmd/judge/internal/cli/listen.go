package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/companion"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/workspace"
)

func newListen(a *app) *cobra.Command {
	port := companion.DefaultPort
	cmd := &cobra.Command{
		Use:   "listen",
		Short: "Receive problems from the Competitive Companion browser extension",
		Long: `Each problem is printed with its id first. With a template, it also gets a
source such as cf954/G.cpp, which judge test then knows the problem of. Without
one, name your solution after the id, as in cf954g.cpp.`,
		Example: "  judge listen --template template.cpp\n  judge listen --port 27121",
		Args:    takes(0, 0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.listen(cmd.Context(), port) },
	}
	cmd.Flags().StringVar(&a.options.Template, "template", "", "start each problem's source as a copy of `FILE`")
	cmd.Flags().Var(value(&port, "N", between(0, 65535)), "port", "the port on 127.0.0.1 (default 10043)")
	return cmd
}

// receiver stores the problems of one judge listen.
type receiver struct {
	app          *app
	ids, sources []string
}

func (a *app) listen(ctx context.Context, port int) error {
	r := &receiver{app: a, ids: []string{}, sources: []string{}}
	_, template, err := r.open()
	if err != nil {
		return err
	}
	listener, err := companion.Listen(port)
	if err != nil {
		return err
	}
	a.stderr.Line("listening on %s; press the extension's + button, or Ctrl-C to stop", listener.Addr().String())
	if template == nil {
		a.stderr.Hint("with --template FILE, each problem also gets a source to start from")
	}
	err = companion.Serve(ctx, listener, r.receive, a.stderr.Error)
	if !errors.Is(err, context.Canceled) { // Ctrl-C is the usual way to end it
		return err
	}
	a.reply(map[string]any{"ids": r.ids, "sources": r.sources})
	return nil
}

// open is called for each problem, since the command may run for days while its files are edited.
func (r *receiver) open() (*workspace.Workspace, *workspace.Template, error) {
	w, err := workspace.Open(r.app.options)
	if err != nil {
		return nil, nil, err
	}
	template, err := w.LoadTemplate()
	return w, template, err
}

func (r *receiver) receive(set *casefile.Set) error {
	w, template, err := r.open()
	if err != nil {
		return err
	}
	done, err := w.Receive(set)
	if err != nil {
		return err
	}
	r.ids = append(r.ids, done.ID)
	if template == nil {
		r.announce(done, "")
		return nil
	}
	source, existed, err := w.StartSource(done.ID, set, template)
	if err != nil {
		r.announce(done, "")
		return err
	}
	r.sources = append(r.sources, source)
	if existed {
		source += " (kept)"
	}
	r.announce(done, source)
	return nil
}

func (r *receiver) announce(done *workspace.Imported, source string) {
	const titleColumns = 32
	out := r.app.stdout
	title := text.Cut(text.OneLine(done.Title), titleColumns)
	cases := text.Count(done.Added+done.Known, "case")
	out.Line("%s  %s  %s  %s", out.Bold(done.ID), title, out.Dim(cases), source)
	for _, note := range done.Notes {
		r.app.stderr.Note(note)
	}
}
