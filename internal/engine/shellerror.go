package engine

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/text"
)

// A shell takes a test that it cannot work out, such as [ yes -ne 3 ], for false, and goes on.
// A script may then accept what it never checked, or check it in another way.
var brokenShellTest = text.Pattern(`(?m)^.+: (?:line )?\d+: (?:\[\[?|\(\(|test): (.*)`)

// blindShellTest is for a checker that has accepted after a broken test. It is at fault if it accepts any word in that place.
func (call checkerCall) blindShellTest(ctx context.Context, c comparison, x execution) error {
	said := brokenShellTest().FindSubmatch(x.usage.Stderr)
	if said == nil || !call.accepted(x) {
		return nil
	}
	c.output = blob.Of(withNonsense(bytesOf(c.output), said[1]))
	probe, err := call.run(ctx, c)
	if err != nil || !call.accepted(probe) {
		return err
	}
	what := fmt.Sprintf("accepts any word where a test in it breaks: %s", lastLine(string(said[0])))
	fault := &Fault{Role: roleChecker, Path: call.program.file.Path, What: what, Input: &c.input}
	return hint.Add(fault, `a broken test counts as false, so write it as [ "$a" -eq "$b" ] || exit 1, or compare words with =`)
}

// withNonsense replaces the words of an output that a shell complains of or, if it names none, all of them.
func withNonsense(output, complaint []byte) []byte {
	nonsense := []byte(absurdNumber + "x")
	named := bytes.Fields(bytes.ReplaceAll(complaint, []byte(": "), []byte(" ")))
	changed := anyToken().ReplaceAllFunc(output, func(word []byte) []byte {
		if slices.ContainsFunc(named, func(other []byte) bool { return bytes.Equal(word, other) }) {
			return nonsense
		}
		return word
	})
	if bytes.Equal(changed, output) {
		changed = anyToken().ReplaceAllLiteral(output, nonsense)
	}
	if bytes.Equal(changed, output) { // it has no words
		return append(nonsense, '\n')
	}
	return changed
}

// noteBrokenShellTest is for any other program that has ended well.
func noteBrokenShellTest(p *program, x execution) {
	if len(x.usage.Stderr) > 0 && brokenShellTest().Match(x.usage.Stderr) {
		p.notes.add(Note{
			Text:  fmt.Sprintf("a test in the %s %s breaks, and the shell goes on as if it were false", p.role, p.file.Path),
			Hints: []string{"if that is what you mean, add 2>/dev/null to the test"},
		})
	}
}
