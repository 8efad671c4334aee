package cli

import (
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/judge/judge/internal/report"
	"github.com/judge/judge/internal/workspace"
)

func newProblems(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "problems [WORD]",
		Short:   "List the known problems, or search their ids and titles",
		Example: "  judge problems\n  judge problems candy",
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := workspace.Open(a.options)
			if err != nil {
				return err
			}
			word := strings.Join(args, " ")
			entries, err := w.Search(word)
			if err != nil {
				return err
			}
			var rows [][]report.Cell
			listed := []map[string]string{}
			for _, e := range entries {
				title := e.Title
				if e.Alias != "" {
					title += " (" + e.Alias + ")"
				}
				rows = append(rows, []report.Cell{{Text: e.ID}, {Text: e.From, Style: report.Style{color.Faint}}, {Text: title}})
				listed = append(listed, map[string]string{"id": e.ID, "title": e.Title, "from": e.From})
			}
			if a.stdout.Table("", rows); rows == nil {
				a.stderr.Line("no problem's id or title holds %q", word)
			}
			a.reply(map[string]any{"problems": listed})
			return nil
		},
	}
}
