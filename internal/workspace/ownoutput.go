package workspace

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/casefile"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/token"
)

// dropOwnOutputs takes the answer from each case whose answer file is one that the solution writes when it is run by hand.
// That file holds what an earlier version printed, which would pass a wrong solution and fail its mended one.
func (w *Workspace) dropOwnOutputs(cases []problem.Case, io problem.IO, file *source.File) (notes []string) {
	tokens := sync.OnceValue(func() token.List { return file.Source().Tokens })
	for i, c := range cases {
		if c.Official || c.AnswerFile == "" || filepath.Ext(c.AnswerFile) == ".ans" {
			continue
		}
		name, _ := filepath.Rel(filepath.Dir(file.Abs), c.AnswerFile)
		isOwn := filepath.IsLocal(name) && (name == io.Output || namesFile(tokens(), filepath.ToSlash(name)))
		if !isOwn {
			continue
		}
		ansFile := ansBeside(c.AnswerFile)
		if answer, err := blob.File(ansFile); err == nil {
			cases[i].Answer = new(answer.Decoded())
			cases[i].AnswerFile = ansFile
			continue
		}
		cases[i].Answer = nil
		const note = "%s is not taken for an answer, since the solution writes a file of that name; if it is right, rename it to end in .ans"
		notes = append(notes, fmt.Sprintf(note, w.Dir.Short(c.AnswerFile)))
	}
	return notes
}

func ansBeside(outFile string) string { return strings.TrimSuffix(outFile, ".out") + ".ans" }

// mayBeOwnOutput reports whether a case's answer has a name that people also give to what their program printed.
func mayBeOwnOutput(c problem.Case) bool {
	if c.Official || c.Answer == nil || c.AnswerFile == "" {
		return false
	}
	hasSuchName := disk.IsFile(ansBeside(c.AnswerFile)) || casefile.IsGuessedOutput(c.InputFile, c.AnswerFile)
	return hasSuchName && disk.IsFile(c.AnswerFile) // nobody runs a program into a zip
}

// addAnswerCaveats has a failure name the file that it trusted, if "./a < in > out" in the source's folder may have left it.
// Nothing tells such a file from a real answer of the same name, so only the user can.
func (w *Workspace) addAnswerCaveats(cases []problem.Case, sourceDir string) {
	for i, c := range cases {
		isBeside := !c.Official && c.Answer != nil && filepath.Dir(c.AnswerFile) == sourceDir && casefile.IsCalledOutput(c.AnswerFile)
		if mayBeOwnOutput(c) || isBeside && !wasAdded(c) {
			const caveat = "the expected output is from %s; if your program wrote that file, correct or delete it"
			cases[i].AnswerCaveat = fmt.Sprintf(caveat, w.Dir.Short(c.AnswerFile))
		}
	}
}

// doubtfulAnswerNotes names the files that were taken for answers, though a run by hand may have left them.
func (w *Workspace) doubtfulAnswerNotes(cases []problem.Case) []string {
	const shown = 3
	var files []string
	for _, c := range filter(cases, mayBeOwnOutput) {
		files = append(files, w.Dir.Short(c.AnswerFile))
	}
	if files == nil {
		return nil
	}
	list := strings.Join(files[:min(shown, len(files))], ", ")
	if len(files) > shown {
		list += fmt.Sprintf(" and %d more", len(files)-shown)
	}
	return []string{"answers were read from " + list + "; delete any that holds only what your program printed"}
}

// namesFile reports whether the strings of a source hold a file's name, whole or as in "cow" + ".out" or join("out", "1.txt").
func namesFile(tokens token.List, name string) bool {
	has := func(value string) bool {
		return slices.ContainsFunc(tokens, func(t token.Token) bool { return t.Kind == token.String && t.Value() == value })
	}
	hasWhole := func(value string) bool { return has(value) || has("./"+value) }
	folder, base := path.Split(name)
	hasFolder := folder == "" || hasWhole(folder) || hasWhole(path.Clean(folder))
	return hasWhole(name) || hasFolder && (has(base) || has(disk.Stem(base)) && has(path.Ext(base)))
}
