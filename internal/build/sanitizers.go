package build

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
)

// ErrNoSanitizers means that the compiler lacks the sanitizers' libraries.
var ErrNoSanitizers = hint.Add(errors.New("this compiler has no sanitizers"), "install its libasan and libubsan; MinGW has none")

var (
	sanitizerFlags = []string{"-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"}
	sanitizerEnv   = []string{
		"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=32:color=never",
		"UBSAN_OPTIONS=print_stacktrace=1:color=never",
	}
	noSanitizerSigns = []string{
		"cannot find -lasan", "cannot find -lubsan", "cannot find libasan",
		"libasan_preinit.o", "libclang_rt.asan", "unsupported option '-fsanitize",
		"library not found for -lasan", "library 'asan' not found", "libsanitizer.spec",
	}
)

// checksLeaks knows the one sanitizer that GCC agrees to link statically, into a program that then crashes at once.
func checksLeaks(arg string) bool {
	names, isSanitizer := strings.CutPrefix(arg, "-fsanitize=")
	return isSanitizer && slices.Contains(strings.Split(names, ","), "leak")
}

// TrySanitizers builds an empty program in a language with sanitizers.
func (b *Builder) TrySanitizers(ctx context.Context, l *lang.Language) error {
	name := filepath.Join(b.Cache.Dir, "empty.c") // only the text is read
	empty := &source.File{Path: name, Abs: name, Language: l, Text: []byte("int main(void) { return 0; }\n")}
	p, err := b.Build(ctx, empty, Options{Sanitize: true})
	if err != nil {
		return err
	}
	p.Close()
	return nil
}
