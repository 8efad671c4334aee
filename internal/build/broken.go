package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/source"
)

// No list of messages covers every way in which a toolchain breaks. So a compiler
// that refuses a source is given a probe, a tiny program that is known to be correct.

// Probe is the probe for an extension, as if it were a file in a folder. It is nil if there is none.
func Probe(l *lang.Language, dir, ext string) *source.File {
	code := lang.ProbeFor(ext)
	if code == "" {
		return nil
	}
	name := "tiny" + ext
	return &source.File{Path: name, Abs: filepath.Join(dir, name), Language: l, Text: []byte(code)}
}

// assignBlame returns the refusal if it is the source's fault, and otherwise an error that is no verdict.
func (p *Program) assignBlame(ctx context.Context, refused *CompileError) error {
	l := p.File.Language
	file := Probe(l, filepath.Dir(p.File.Abs), p.stage.Source.Ext)
	if file == nil {
		return refused
	}
	err := p.builder.tryProbe(ctx, file, p.defines, refused)
	alsoRefused, isRefusal := errors.AsType[*CompileError](err)
	if !isRefusal {
		return cmp.Or[error](err, refused)
	}
	// A command may add a grader, which has a main of its own or calls what only a solution has.
	lacksSolution := alsoRefused.says(linkErrors...) || alsoRefused.says("cannot find symbol", "nresolved reference", "undefined: ")
	failsSooner := refused.isAboutCode() && !alsoRefused.isAboutCode() && lacksSolution
	if failsSooner || alsoRefused.says(secondMainSigns...) {
		return refused
	}
	err = fmt.Errorf("the toolchain of %s is broken, since it refuses a tiny correct program too:\n%s", l.Name, firstLines(alsoRefused.Output))
	return hint.Add(err, FixFor(l, alsoRefused.Output))
}

// StartFailure is an error if a run failed because its runtime is broken, as when java is older than javac.
func (p *Program) StartFailure(usage run.Usage) error {
	if usage.Exit == 0 {
		return nil
	}
	stderr := string(usage.Stderr)
	if !lang.ContainsAny(stderr, p.File.Traits().CannotStart...) {
		return nil
	}
	l := p.File.Language
	err := fmt.Errorf("the toolchain of %s is broken, since it cannot start what it built:\n%s", l.Name, firstLines(stderr))
	return hint.Add(err, FixFor(l, stderr))
}

// firstLines leaves out the errors that only follow from the first.
func firstLines(output string) string {
	const shown = 8
	lines := strings.SplitN(strings.TrimSpace(output), "\n", shown+1)
	return strings.Join(lines[:min(len(lines), shown)], "\n")
}

var (
	linkErrors      = []string{"undefined reference", "Undefined symbols", "undefined symbol"}
	secondMainSigns = []string{"multiple definition of", "duplicate symbol", "redefinition of"}
)

// isAboutCode reports whether the compiler objects to the source's text. A linker may name the source too.
func (e *CompileError) isAboutCode() bool { return e.inSource && !e.says(linkErrors...) }

// tryProbe builds a probe. An earlier build of it will do, unless the refusal hints at a part that the cache does not watch.
func (b *Builder) tryProbe(ctx context.Context, file *source.File, defines []string, refused *CompileError) error {
	probe, err := b.newProgram(file, Options{Defines: defines})
	if err != nil {
		return err
	}
	probe.stage.Untracked = !refused.inSource || knownFix(refused.Output) != ""
	if probe.stage.Untracked {
		probe.stage.Add("judge_afresh", nil) // so that its key has no entry
	}
	if _, err := probe.build(ctx, nil); err != nil {
		return err
	}
	probe.Close()
	return nil
}

// toolchainFixes pairs what a broken toolchain prints with what mends it. The first that fits applies.
var toolchainFixes = []struct {
	signs []string
	fix   string
}{
	{[]string{"Xcode license", "xcodebuild -license"}, "accept Xcode's licence: sudo xcodebuild -license"},
	{[]string{"xcode-select", "xcrun: error"}, "install Apple's developer tools: xcode-select --install"},
	{[]string{"Unable to locate a Java Runtime", "No Java runtime present"}, "this is only a stub: install a JDK, from adoptium.net"},
	{[]string{"while loading shared libraries"}, "install that library, or add its folder to LD_LIBRARY_PATH"},
	{[]string{"Could not load file or assembly"}, "under Mono, add that library's folder to MONO_PATH"},
	{[]string{"UnsupportedClassVersionError"}, "java is older than the compiler: put the bin folder of one JDK first on PATH"},
	{[]string{"Python was not found"}, "this is only a stub: install Python 3, from python.org"},
	{[]string{"rustup could not choose", "can't find crate for `std`"}, "install a whole toolchain: rustup default stable"},
	{[]string{"linker `link.exe` not found"}, "install Visual Studio's C++ build tools, or run rustup default stable-gnu"},
	{
		[]string{"linker `", "cannot find 'ld'", "cannot execute 'as'", "cannot execute 'cc1"},
		"install a whole compiler with its linker (apt install build-essential; xcode-select --install on macOS; MinGW-w64 on Windows)",
	},
	{
		[]string{"stdio.h: No such", "'stdio.h' file not", "iostream: No such", "'iostream' file not", "no include path", "crt1.o"},
		"install the standard headers and libraries (apt install build-essential; xcode-select --install on macOS; MinGW-w64 on Windows)",
	},
	{[]string{"No .NET SDKs were found"}, "this is only the runtime of .NET: install its SDK, from dot.net"},
	{[]string{"option '--noCheck'"}, "this tsc is older than 5.6: npm install -g typescript @types/node"},
	{[]string{"-static with -fsanitize"}, "take -fsanitize out of the flags in judge.yaml, and pass --sanitize to the judge"},
	{[]string{"cannot find GOROOT"}, "unset GOROOT, or point it at the folder of your Go"},
}

// knownFix is "" for a message that is not in toolchainFixes.
func knownFix(output string) string {
	for _, known := range toolchainFixes {
		if lang.ContainsAny(output, known.signs...) {
			return known.fix
		}
	}
	return ""
}

// FixFor says how to mend a language's toolchain, given what it printed when it failed on a probe.
func FixFor(l *lang.Language, output string) string {
	general := "check its commands and flags under languages in judge.yaml"
	if l.Install != "" {
		general += ", or " + l.Install
	}
	return cmp.Or(knownFix(output), general)
}
