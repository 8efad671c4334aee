package engine

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
)

// generatorRun is a family's generator program, with one seed.
type generatorRun struct {
	inputs  *inputs
	program *program
	args    []string
	seed    uint64
	fixed   bool // it takes no seed
}

func (in *inputs) generatorRun(family *problem.Family, seed uint64) (*generatorRun, error) {
	generator, err := in.programs.get(family.Program, roleGenerator)
	if err != nil {
		return nil, err
	}
	return &generatorRun{inputs: in, program: generator, seed: seed, fixed: family.Fixed, args: family.Program.Args}, nil
}

func (g *generatorRun) request() machine.Request {
	if g.fixed {
		return machine.Request{Args: g.args}
	}
	return machine.Request{Args: withSeed(g.args, strconv.FormatUint(g.seed, 10))}
}

// withSeed puts the seed where the arguments say {seed}, or else after them.
func withSeed(args []string, seed string) []string {
	var filled []string
	for _, arg := range args {
		filled = append(filled, strings.ReplaceAll(arg, "{seed}", seed))
	}
	if slices.Equal(filled, args) {
		return append(filled, seed)
	}
	return filled
}

// cold makes the input in a new process. An invalid one is the generator's fault.
func (g *generatorRun) cold(ctx context.Context, worker int) ([]byte, error) {
	x, err := g.program.runCold(ctx, worker, g.request())
	if err != nil {
		return nil, err
	}
	if !x.verdict.Accepted() {
		fault := g.program.fault(x, nil)
		fault.What = fmt.Sprintf("with seed %d %s", g.seed, fault.What)
		if bytes.Contains(x.usage.Stderr, []byte("Opts: ")) { // testlib's word on a missing argument
			return nil, hint.Add(fault, "write its arguments after its name, as in --gen 'gen.cpp -n 10'")
		}
		return nil, fault
	}
	return g.admit(ctx, worker, x)
}

// warm makes the input in a warm run, or returns false. Nothing may be blamed on that input until it is confirmed.
func (g *generatorRun) warm(ctx context.Context, worker int) (input []byte, ranWarm bool, err error) {
	x, ranWarm := g.program.runWarm(ctx, worker, g.request())
	if !ranWarm || !x.verdict.Accepted() || x.output.Size() == 0 {
		return nil, false, nil
	}
	input, err = g.admit(ctx, worker, x)
	return input, true, err
}

func (g *generatorRun) admit(ctx context.Context, worker int, x execution) ([]byte, error) {
	if x.output.Size() == 0 {
		g.program.printedNothing.Store(true)
	} else {
		g.program.printedSomething.Store(true)
	}
	input, err := x.output.Decoded().Unguessed().Bytes()
	if err != nil || g.inputs.problem.Trusted {
		return input, err
	}
	input, err = g.inputs.admit(ctx, worker, input)
	noteBrokenShellTest(g.program, x)
	if x.showsTrace() {
		g.inputs.cutInputs.add(g, x, input)
	}
	if !x.hidesError() {
		g.program.ranCleanly.Store(true)
	}
	if isInvalid(err) {
		what := fmt.Sprintf("made an invalid input with seed %d: %v", g.seed, err)
		return input, &Fault{Role: roleGenerator, Path: g.program.file.Path, What: what, Input: new(blob.Of(input))}
	}
	return input, err
}

// confirms reports whether a new process may have made an input that a warm run made. If not, the
// generator runs cold from now on. One that ignores its seed cannot repeat an input, and is believed.
func (g *generatorRun) confirms(ctx context.Context, worker int, warmInput []byte) (bool, error) {
	first, err := g.cold(ctx, worker)
	if err != nil || bytes.Equal(first, warmInput) {
		return true, err
	}
	repeats, err := g.alwaysMakes(ctx, worker, first)
	if err != nil {
		return false, err
	}
	if repeats {
		g.program.goCold(warmDisagreed)
		return false, nil
	}
	if g.isStuckOn(ctx, worker, warmInput) {
		g.program.goCold("its warm runs all made the same input")
	}
	return true, nil
}

// alwaysMakes asks several new processes, since a generator of few inputs often repeats one by chance.
func (g *generatorRun) alwaysMakes(ctx context.Context, worker int, input []byte) (bool, error) {
	const tries = 6
	for range tries {
		again, err := g.cold(ctx, worker)
		if err != nil || !bytes.Equal(again, input) {
			return false, err
		}
	}
	return true, nil
}

// isStuckOn finds a generator that takes its randomness from the process, as from an address.
// It tries other seeds, since in one that also uses its seed, the process may only decide the order of a set.
func (g *generatorRun) isStuckOn(ctx context.Context, worker int, input []byte) bool {
	const tries = 8
	other := *g
	for range tries {
		other.seed++
		again, _, _ := other.warm(ctx, worker) // A failure gives no input, and the next trial meets it.
		if !bytes.Equal(again, input) {
			return false
		}
	}
	return true
}
