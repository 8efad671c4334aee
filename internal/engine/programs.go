package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/build"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/machine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/source"
)

// Role is the part that a program plays.
type Role string

const (
	roleSolution   Role = "solution"
	roleReference  Role = "reference"
	roleGenerator  Role = "generator"
	roleValidator  Role = "validator"
	roleChecker    Role = "checker"
	roleInteractor Role = "interactor"
)

// toolLimits are for a problem's own programs: generous, but never a hang.
func toolLimits() limit.Set {
	return limit.Set{Time: 30 * time.Second, Memory: 4 * limit.GB, Output: blob.MaxInMemory}
}

// programs builds the programs of one task, each once. It is safe for concurrent use.
type programs struct {
	lifetime  context.Context // of the whole pipeline, since all its workers share a build
	machine   machine.Machine
	dir       disk.Dir
	languages lang.Table
	cold      bool
	problem   *problem.Problem
	emit      func(Event)
	notes     *notes

	mu     sync.Mutex
	builds map[*problem.Program]func() (*program, error)
	built  []*program
}

// get returns one of the problem's programs.
func (ps *programs) get(spec *problem.Program, role Role) (*program, error) {
	ps.mu.Lock()
	once := ps.builds[spec]
	if once == nil {
		once = sync.OnceValues(func() (*program, error) { return ps.buildTool(spec, role, machine.Options{}) })
		if ps.builds == nil {
			ps.builds = map[*problem.Program]func() (*program, error){}
		}
		ps.builds[spec] = once
	}
	ps.mu.Unlock()
	return once()
}

func (ps *programs) buildTool(spec *problem.Program, role Role, options machine.Options) (*program, error) {
	file, err := source.ReadWith(ps.dir, ps.dir.Short(spec.Path), ps.languages, spec.Language, spec.Extras)
	if err != nil {
		return nil, fmt.Errorf("the %s: %w", role, err)
	}
	options.Limits = toolLimits()
	if role == roleReference {
		options.Solution = ps.problem.Interactor != nil // it runs beside the interactor, in the solution's place
		options.Defines = build.UsualDefinesWith(ps.problem.SiteDefines)
		file.Language, err = file.Language.WithFlags(ps.problem.SiteFlags[file.Language.Name])
		if err != nil {
			return nil, fmt.Errorf("the %s: %w", role, err)
		}
	}
	judges := role != roleReference && role != roleGenerator
	file.Language = file.Language.WithWarnings(file.Source(), judges)
	if judges && !ps.problem.Trusted {
		file.Language = file.Language.WithAssertions(file.Source())
		if offset, found := file.Language.AssertedTuple(file.Source()); found {
			const note = "the %s %s:%d asserts a tuple, which always passes; write assert CONDITION, MESSAGE with no parentheses around both"
			ps.notes.addf(note, role, file.Path, file.LineAt(offset))
		}
	}
	if role == roleValidator { // the others get theirs after the files of each run
		options.Args = spec.Args
	}
	built, err := ps.build(file, role, options)
	if refusal, refused := errors.AsType[*build.CompileError](err); refused {
		return nil, &Fault{Role: role, Path: file.Path, What: refusal.Error()}
	}
	return built, err
}

func (ps *programs) buildSolution(task *Task) (*program, error) {
	solution, err := ps.build(task.Source, roleSolution, solutionOptions(task))
	if refusal, refused := errors.AsType[*build.CompileError](err); refused && task.Sanitize {
		return nil, ps.blameSanitizers(task, refusal)
	}
	if err != nil {
		return nil, err
	}
	solution.files.orStreams = task.MayUseStreams
	return solution, nil
}

// blameSanitizers keeps a source from CE if it builds without them, as one may that needs a constant to be folded.
func (ps *programs) blameSanitizers(task *Task, refusal *build.CompileError) error {
	plain := solutionOptions(task)
	plain.Sanitize = false
	if _, err := ps.build(task.Source, roleSolution, plain); err != nil {
		return err
	}
	err := fmt.Errorf("%s builds, but not with sanitizers:\n%s", task.Source.Path, strings.TrimSpace(refusal.Output))
	return hint.Add(err, "leave out --sanitize, or mend that: in C++, write constexpr for a static const member")
}

func solutionOptions(task *Task) machine.Options {
	return machine.Options{Limits: task.Limits, Sanitize: task.Sanitize, Defines: task.Defines, Solution: true}
}

func (ps *programs) build(file *source.File, role Role, options machine.Options) (*program, error) {
	options.Compiling = func() { ps.emit(Progress{Stage: Compiling, Detail: file.Path}) }
	built, err := ps.machine.Build(ps.lifetime, file, options)
	if err != nil {
		return nil, err
	}
	p := &program{role: role, file: file, built: built, limits: options.Limits, notes: ps.notes}
	if !ps.problem.Interactive && (role == roleSolution || role == roleReference) {
		p.files = namedFiles{IO: ps.problem.IO, orStreams: true}
	}
	p.coldOnly.Store(ps.cold)

	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.built = append(ps.built, p)
	return p, nil
}

func (ps *programs) close() {
	var closing sync.WaitGroup
	for _, p := range ps.built {
		closing.Go(p.built.Close)
	}
	closing.Wait()
}
