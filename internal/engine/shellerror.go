package engine

import (
	"context"
	"fmt"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// A shell takes a test that it cannot work out, such as [ yes -ne 3 ], for false, and goes on.
// A script may then accept what it never checked, or check it in another way.
var brokenShellTest = text.Pattern(`(?m)^.+: (?:line )?\d+: (?:\[\[?|\(\(|test): .*`)

// blindShellTest returns the fault of a checker that has accepted after a broken test, and does so for any words, or else nil.
func blindShellTest(ctx context.Context, worker int, p *program, spec *problem.Program, args []string, c comparison, x execution) error {
	said := brokenShellTest().Find(x.usage.Stderr)
	if said == nil || !x.exitedWith(acceptingExit(spec)) {
		return nil
	}
	c.output = blob.Of(anyToken().ReplaceAllLiteral(bytesOf(c.output), []byte(absurdNumber+"x")))
	probe, err := p.runCold(ctx, worker, checkerRequest(spec, c, args))
	if err != nil || !probe.exitedWith(acceptingExit(spec)) {
		return err
	}
	what := fmt.Sprintf("accepts any words, since a test in it breaks: %s", lastLine(string(said)))
	fault := &Fault{Role: p.role, Path: p.file.Path, What: what, Input: &c.input}
	return hint.Add(fault, `a broken test counts as false, so write it as [ "$a" -eq "$b" ] || exit 1, or compare words with =`)
}

// noteBrokenShellTest is for a validator or an interactor that has accepted.
func noteBrokenShellTest(p *program, x execution) {
	if brokenShellTest().Match(x.usage.Stderr) {
		p.notes.add(Note{
			Text:  fmt.Sprintf("a test in the %s %s breaks, and so counts as false, and the %[1]s then accepts", p.role, p.file.Path),
			Hints: []string{"if the script checks that value in another way, add 2>/dev/null to the test"},
		})
	}
}
