package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// inputs makes a problem's inputs, and holds them to its rules.
type inputs struct {
	problem   *problem.Problem
	programs  *programs
	redraws   uint64 // how many of a format's inputs are tried for one that the validator allows
	refusals  *refusals
	cutInputs *cutInputs
}

// Invalid is an input that breaks the problem's rules.
type Invalid struct {
	error
	warmEnding string // how the validator's run ended, if that was warm
	crash      string // the kind of uncaught error with which the validator ended, unless it is an assertion
}

func (e *Invalid) Unwrap() error { return e.error }

func isInvalid(err error) bool {
	_, invalid := errors.AsType[*Invalid](err)
	return invalid
}

// generate makes the input that a draw names. An invalid one is a generator
// program's fault, while a format's is a *discard.
func (in *inputs) generate(ctx context.Context, worker int, draw problem.Draw) ([]byte, error) {
	family, err := in.problem.Family(draw.Family)
	if err != nil {
		return nil, err
	}
	if family.Program != nil {
		generator, err := in.generatorRun(family, draw.Seed)
		if err != nil {
			return nil, err
		}
		return generator.cold(ctx, worker)
	}
	if in.problem.Validator == nil {
		return family.Generate(draw.Seed, draw.Size)
	}
	return in.drawUntilAllowed(ctx, worker, family, draw)
}

// drawUntilAllowed skips the inputs of a format that the validator refuses,
// which is how a promise that the format cannot state is kept.
func (in *inputs) drawUntilAllowed(ctx context.Context, worker int, family *problem.Family, draw problem.Draw) ([]byte, error) {
	const mostBytes = 4 << 20
	var input []byte
	for try, spent := uint64(0), 0; try < in.redraws && spent < mostBytes; try++ {
		var err error
		input, err = family.Generate(draw.Seed+try<<32, draw.Size)
		if err != nil {
			return nil, err
		}
		err = in.applyRules(ctx, worker, input, false)
		refusal, isRefused := errors.AsType[*Invalid](err)
		if !isRefused {
			return input, err
		}
		if err := in.lookIntoRefusal(ctx, worker, input, refusal); err != nil {
			return nil, err
		}
		spent += len(input)
	}
	return nil, &discard{reason: refusedByValidator, input: input}
}

func (in *inputs) hasRules() bool { return in.problem.Validate != nil || in.problem.Validator != nil }

// admit is validate, with a second chance for the input without its stray white space.
func (in *inputs) admit(ctx context.Context, worker int, input []byte) ([]byte, error) {
	err := in.validate(ctx, worker, input)
	if !isInvalid(err) {
		return input, err
	}
	tidy := text.Tidy(input)
	if bytes.Equal(tidy, input) {
		return input, err
	}
	return tidy, in.validate(ctx, worker, tidy)
}

// validate returns an *Invalid, with the reason, if the input breaks a rule.
func (in *inputs) validate(ctx context.Context, worker int, input []byte) error {
	return in.applyRules(ctx, worker, input, true)
}

// allows is a quicker validate, for when nobody will read the reason.
func (in *inputs) allows(ctx context.Context, worker int, input []byte) (bool, error) {
	err := in.applyRules(ctx, worker, input, false)
	if isInvalid(err) {
		return false, nil
	}
	return err == nil, err
}

var errRefused = errors.New("a validator refuses it")

// applyRules takes the rules that need no program first, and then each validator.
func (in *inputs) applyRules(ctx context.Context, worker int, input []byte, needsReason bool) error {
	if in.problem.Validate != nil {
		if err := in.problem.Validate(input); err != nil {
			return &Invalid{error: err}
		}
	}
	for _, spec := range in.problem.Validator.All() {
		validator, err := in.programs.get(spec, roleValidator)
		if err != nil {
			return err
		}
		request := machine.Request{Input: blob.Of(input), Files: spec.Files}
		x, ranWarm := validator.runWarm(ctx, worker, request)
		if ranWarm && in.accepted(x) && falseValidity(validator, x, request.Input) == nil {
			continue
		}
		if ranWarm && !in.accepted(x) && !needsReason && !mayBeBug(x) {
			return &Invalid{error: errRefused, warmEnding: endingOf(x)}
		}
		if err := in.validateCold(ctx, worker, validator, request); err != nil { // only a new process gives the whole message
			return err
		}
	}
	return nil
}

func (in *inputs) validateCold(ctx context.Context, worker int, validator *program, request machine.Request) error {
	x, err := validator.runCold(ctx, worker, request)
	if err != nil {
		return err
	}
	if in.accepted(x) {
		return falseValidity(validator, x, request.Input)
	}
	if isBroken(validator, x) {
		fault := validator.fault(x, &request.Input)
		fault.isBug = validator.diedOf(x, lang.MissingModule) || lacksName().Match(x.usage.Stderr)
		return fault
	}
	reason := cmp.Or(validator.lastWords(x), validator.ending(x))
	return &Invalid{error: fmt.Errorf("%s says: %s", validator.file.Path, reason), crash: kindOfCrash(validator, x)}
}

// mayBeBug goes by the little that a warm run tells of its end.
func mayBeBug(x execution) bool {
	return diedOfSignal(x) || lang.ContainsAny(string(x.usage.Stderr), "NameError", "ReferenceError", "ModuleNotFoundError")
}

// lacksName leaves out a local variable with no value, which a malformed input may cause.
var lacksName = text.Pattern(`(?m)^(?:NameError|ReferenceError): .* is not defined`)

// isBroken tells a validator's own mistake from a refusal. Validators refuse in
// many ways: by an exit code, a failed assertion, or the error of reading a word as a number.
func isBroken(validator *program, x execution) bool {
	const noSuchCommand = 127 // of a shell
	lacksCommand := x.exitedWith(noSuchCommand) && bytes.Contains(x.usage.Stderr, []byte("not found"))
	bugs := []lang.Reason{
		lang.UndefinedName, lang.TypeError, lang.MissingModule, lang.MissingFile, lang.StackOverflow, lang.InvalidMemoryAccess,
	}
	return x.usage.Stop != 0 || diedOfSignal(x) || lacksCommand || validator.diedOf(x, bugs...)
}

// diedOfSignal leaves out the signal that a failed assertion raises.
func diedOfSignal(x execution) bool {
	const abort = 6
	if x.usage.Signal == 0 || x.usage.Signal == abort {
		return false
	}
	return !lang.ContainsAny(string(x.usage.Stderr), ": Assertion failed", ": Precondition failed", ": Fatal error") // as Swift says before it traps
}

func (in *inputs) accepted(x execution) bool {
	if in.problem.Validator.Kattis {
		return x.exitedWith(kattisAccepted)
	}
	return x.exitedWith(0)
}
