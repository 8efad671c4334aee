package build

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/warm"
)

// WarmSpec is how to start the program's warm runner. It is nil, with no error,
// for a language or a system that has none. It may be called once.
func (p *Program) WarmSpec(ctx context.Context, l limit.Set) (*run.Spec, error) {
	if !warm.Supported {
		return nil, nil
	}
	spec, language := p.Spec(l), p.File.Language
	last := len(spec.Argv) - 1
	endsWith := func(words ...string) bool {
		return len(language.Run) > len(words) && slices.Equal(language.Run[len(language.Run)-len(words):], words)
	}
	errCommand := errors.New("the run command of " + language.Name + " has no place for a warm runner")
	switch spec.Processes = 2; language.Runtime { // the server and one child
	case lang.Native:
		if !p.record.Server {
			return nil, errors.New("the fork server does not build with these flags")
		}
		return spec, nil
	case lang.Python:
		if !endsWith("{source}") {
			return nil, errCommand
		}
		for _, module := range p.File.PythonImports() {
			if source.IsStandardPython(module) && filepath.Ext(module) == "" {
				spec.Argv = append(spec.Argv, module)
			}
		}
		return p.withRunner(ctx, spec, last, "server.py")
	case lang.Node:
		if bytes.Contains(p.stage.files["package.json"], []byte("module")) {
			return nil, errors.New("an ES module cannot be evaluated twice")
		}
		if spec.Processes = 1; !endsWith("{source}") {
			return nil, errCommand
		}
		return p.withRunner(ctx, spec, last, "server.cjs")
	case lang.JVM:
		if spec.Processes = 1; !endsWith("-cp", "{classpath}", "{main}") {
			return nil, errCommand
		}
		if err := p.buildRunner(ctx, "JudgeServer.java"); err != nil {
			return nil, err
		}
		// Classes that last for one input never repay the optimising compiler.
		spec.Argv = slices.Concat(spec.Argv[:last-2], []string{"-XX:TieredStopAtLevel=1", "-cp", p.runner.Dir, "JudgeServer"}, spec.Argv[last-1:])
		return spec, nil
	}
	return nil, nil
}

// withRunner puts a script before the argument at the given place.
func (p *Program) withRunner(ctx context.Context, spec *run.Spec, at int, name string) (*run.Spec, error) {
	if err := p.buildRunner(ctx, name); err != nil {
		return nil, err
	}
	spec.Argv = slices.Insert(spec.Argv, at, filepath.Join(p.runner.Dir, name))
	return spec, nil
}

func (p *Program) buildRunner(ctx context.Context, name string) (err error) {
	b, text := p.builder, warm.Runner(name)
	key := cache.Key("runner", name, text, p.interpreter)
	if p.runner = b.Cache.Get(key, nil); p.runner != nil {
		return nil
	}
	p.runner, err = b.fill(key, nil, func(dir string) error {
		if err := writeFile(filepath.Join(dir, name), text); err != nil || filepath.Ext(name) != ".java" {
			return err
		}
		java, _ := filepath.EvalSymlinks(p.interpreter.Path)
		javac := filepath.Join(filepath.Dir(java), "javac") // of the same version
		if !disk.IsFile(javac) {
			return errors.New("there is no javac to build the warm runner with")
		}
		_, err := b.execute(ctx, dir, []string{javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-XDstringConcat=inline", name}, b.compileEnv(p.File.Language))
		return err
	})
	return err
}
