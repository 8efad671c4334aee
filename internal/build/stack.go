package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/limit"
)

// Deep recursion needs a deep stack. On Linux a limit that the program inherits gives it one.
// macOS caps that limit, and Windows takes the size from the executable's header alone.

const (
	macStack     = 63 * limit.MB
	windowsStack = 512 * limit.MB // it is only reserved, so it costs nothing until it is used
	// largestCopy bounds an interpreter with the libraries beside it.
	largestCopy = 256 * limit.MB
)

// stackFlags make Apple's linker give a program the deepest stack that it allows on arm64.
func stackFlags() []string {
	if runtime.GOOS == "darwin" {
		return []string{"-Wl,-stack_size,0x20000000"}
	}
	return nil
}

// deepenBinary gives a deep stack to what a compiler has just made in home.
func (p *Program) deepenBinary(home string) {
	if runtime.GOOS == "windows" && p.File.Traits().UsesSystemStack {
		_ = setStackReserve(filepath.Join(home, binaryName()), windowsStack) // the user's command may write something else
	}
}

// deepCopy is what the cache records of an interpreter.
type deepCopy struct {
	Name    string // of its copy with a deep stack
	Failure string // why there is none
}

// deepenInterpreter points the run command at a copy of its interpreter with a deep stack, where that takes one.
func (p *Program) deepenInterpreter(ctx context.Context) (err error) {
	interpreter := p.File.Traits().Interpreter
	if interpreter == nil || p.stage.StaysShallow {
		return nil
	}
	// This is looser than GoesBy: a wrapper will do, since it is asked where the real interpreter is.
	if !lang.ContainsAny(strings.ToLower(disk.Stem(p.run.Tool.Path)), interpreter.Names...) {
		return nil
	}
	if runtime.GOOS == "darwin" {
		p.run.Words = interpreter.Fit(p.run.Words, macStack)
	}
	if runtime.GOOS != "windows" {
		return nil
	}
	var copied deepCopy
	key := cache.Key("interpreter", p.run.Tool)
	p.interpreter = p.builder.Cache.Get(key, &copied)
	if p.interpreter == nil {
		p.interpreter, err = p.builder.fill(key, &copied, func(dir string) (keep bool, err error) {
			copied.Name, err = p.copyInterpreter(ctx, interpreter, dir)
			if err != nil {
				copied.Failure = firstWord(err.Error(), "\n")
			}
			return err == nil || errors.Is(err, errCannotMove), ctx.Err()
		})
	}
	if err != nil {
		return err
	}
	if copied.Failure != "" {
		const note = "deep recursion may crash, since the judge cannot give %s a larger stack: %s"
		p.stage.Notes = append(p.stage.Notes, fmt.Sprintf(note, p.run.Tool.Path, copied.Failure))
		p.run.Words = interpreter.Fit(p.run.Words, limit.MB)
		return nil
	}
	p.run.Words[0] = filepath.Join(p.interpreter.Dir, copied.Name)
	p.movedEnv = interpreter.MovedEnv(p.run.Tool.Path)
	return nil
}

var errCannotMove = errors.New("a copy of it does not work as it does")

// copyInterpreter puts the interpreter and the libraries beside it in dir, and returns its name.
func (p *Program) copyInterpreter(ctx context.Context, interpreter *lang.Interpreter, dir string) (string, error) {
	describe := func(path string, env []string) (executable, rest string, err error) {
		said, err := p.builder.execute(ctx, dir, slices.Concat([]string{path}, interpreter.Describe), env)
		executable, rest, _ = strings.Cut(said.stdout, "\n")
		return strings.TrimSpace(executable), rest, err
	}
	original, want, err := describe(p.run.Tool.Path, p.compileEnv)
	if err != nil {
		return "", errors.New("it does not say where it is")
	}
	if err := copyWithLibraries(original, dir); err != nil {
		return "", err
	}
	name := filepath.Base(original)
	if err := setStackReserve(filepath.Join(dir, name), windowsStack); err != nil {
		return "", err
	}
	_, got, err := describe(filepath.Join(dir, name), setEnv(p.compileEnv, interpreter.MovedEnv(p.run.Tool.Path)...))
	if err != nil || got != want {
		return "", errCannotMove
	}
	return name, nil
}

func copyWithLibraries(executable, dir string) error {
	from, own := filepath.Split(executable)
	room := largestCopy
	for _, name := range disk.Names(from) {
		if !strings.EqualFold(name, own) && !strings.EqualFold(filepath.Ext(name), ".dll") {
			continue
		}
		content, err := disk.Read(filepath.Join(from, name), room)
		if err != nil {
			return errCannotMove
		}
		room -= limit.Bytes(len(content))
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o700); err != nil {
			return cache.Unwritable(dir, err)
		}
	}
	return nil
}
