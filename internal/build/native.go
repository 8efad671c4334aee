package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/judge/judge/internal/cache"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/warm"
)

// ErrNoSanitizers means that the compiler lacks the sanitizers' libraries.
var ErrNoSanitizers = errors.New("this compiler has no sanitizers\nhint: install its libasan and libubsan; MinGW has none")

const (
	serverSource = "judge_server.c"
	depsFile     = "judge_deps.d"
)

// compileNative runs a C or C++ compiler with what the judge adds to the
// command, and drops or supplies whatever this toolchain turns out to lack.
func (b *Builder) compileNative(ctx context.Context, p *Program, dir string, command []string) error {
	static, server := runtime.GOOS != "darwin" && !p.sanitized, warm.Supported
	supplied := map[string][]byte{serverSource: warm.Runner("server.c")}
	if p.sanitized {
		command = append(slices.Clone(command), "-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS")
	}
	header := b.precompiled(p, command)
	defer header.Release()
	for {
		for name, content := range supplied {
			if err := writeFile(filepath.Join(dir, name), content); err != nil {
				return cache.Unwritable(dir, err)
			}
		}
		argv := []string{command[0], "-I", includeDir, "-MMD", "-MF", depsFile}
		if header != nil {
			argv = append(argv, "-I", header.Dir)
		}
		if server { // first, so that the list of headers is the solution's
			argv = append(argv, serverSource)
		}
		argv = append(argv, stackFlags()...)
		argv = append(argv, slices.DeleteFunc(slices.Clone(command[1:]), func(arg string) bool { return arg == "-static" && !static })...)

		_, err := b.execute(ctx, dir, argv, b.compileEnv(p.File.Language))
		refused, ok := errors.AsType[*CompileError](err)
		if !ok {
			p.record.Server, p.record.Outside = server, outsideHeaders(dir, b.Cache.Dir)
			return err
		}
		says := func(parts ...string) bool {
			return slices.ContainsFunc(parts, func(s string) bool { return strings.Contains(refused.Output, s) })
		}
		switch ownHeader := filepath.Join(includeDir, stdHeader); {
		case p.sanitized && says("cannot find -lasan", "cannot find -lubsan", "cannot find libasan", "libasan_preinit.o", "libclang_rt.asan", "unsupported option '-fsanitize"):
			return ErrNoSanitizers
		case says("testlib.h: No such file", "'testlib.h' file not found"):
			return fmt.Errorf("%s needs testlib.h, which was not found\nhint: put it beside that file or in a folder above it, or give its path as testlib in judge.yaml; it comes from the project MikeMirzayanov/testlib", p.File.Path)
		case says(stdHeader+": No such file", "'"+stdHeader+"' file not found") && supplied[ownHeader] == nil:
			supplied[ownHeader] = standardHeaders()
		case static && slices.Contains(command, "-static") && says("cannot find -l", "multiple definition of `_"):
			static = false
		case server && says(serverSource):
			server = false
		default:
			return err
		}
	}
}

// stackFlags give a deep stack where that is fixed at link time.
func stackFlags() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{"-Wl,--stack,536870912"}
	case "darwin":
		return []string{"-Wl,-stack_size,0x20000000"}
	}
	return nil
}

// outsideHeaders lists the headers that the compiler took from include paths.
func outsideHeaders(dir, cacheDir string) map[string]stamp {
	rule, _ := os.ReadFile(filepath.Join(dir, depsFile))
	rule = bytes.ReplaceAll(rule, []byte(`\ `), []byte{0})
	headers := map[string]stamp{}
	for word := range strings.FieldsSeq(string(rule)) {
		path := strings.NewReplacer("\x00", " ", `\#`, "#", "$$", "$").Replace(word)
		if filepath.IsAbs(path) && !within(cacheDir, path) {
			headers[path] = stampOf(path)
		}
	}
	return headers
}

// standardHeaders stands in for GCC's bits/stdc++.h, which Apple's clang lacks.
func standardHeaders() (header []byte) {
	for name := range strings.FieldsSeq(`algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv
		chrono cinttypes climits clocale cmath compare complex concepts csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib
		cstring ctime cwchar cwctype deque exception forward_list fstream functional initializer_list iomanip ios iostream
		istream iterator limits list locale map memory mutex new numbers numeric optional ostream queue random ranges ratio
		regex set span sstream stack stdexcept streambuf string string_view thread tuple type_traits typeinfo unordered_map
		unordered_set utility valarray variant vector`) {
		header = fmt.Appendf(header, "#if __has_include(<%s>)\n#include <%[1]s>\n#endif\n", name)
	}
	return header
}

// TrySanitizers builds an empty program in a language with sanitizers.
func (b *Builder) TrySanitizers(ctx context.Context, l *lang.Language) error {
	name := filepath.Join(b.Cache.Dir, "empty.c") // only the text is read
	p, err := b.Build(ctx, &source.File{Path: name, Abs: name, Language: l, Text: []byte("int main(void) { return 0; }\n")}, Options{Sanitize: true})
	if err == nil {
		p.Close()
	}
	return err
}
