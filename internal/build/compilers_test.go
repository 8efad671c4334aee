package build

import (
	"debug/pe"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/testenv"
)

// withLibcxx is a project whose C++ is built as on a Mac with no GCC.
func withLibcxx(t *testing.T, code string) *project {
	testenv.SkipUnlessLong(t)
	testenv.Need(t, "clang++")
	const settings = `languages: {cpp: {compile: "clang++ -stdlib=libc++ -std=gnu++17 {source} -o {binary}"}}`
	return newProject(t, map[string]string{"judge.yaml": settings, "a.cpp": code})
}

func TestLibcxxGetsGCCsFunctions(t *testing.T) {
	t.Parallel()
	const calls = `using namespace std;
		int main() { int a[__lg(9)]; printf("%d %lld %d %d", __gcd(4, 6), std::__gcd<long long>(-0, 5), (int)__lg(1LL << 40), (int)size(a)); }`
	for name, code := range map[string]string{
		"with bits/stdc++.h": "#include <bits/stdc++.h>\n" + calls,
		"with plain headers": "#include <algorithm>\n#include <cstdio>\n#include <iterator>\n" + calls,
		"with its own __gcd": "#include <bits/stdc++.h>\nint __gcd(int a, int b) { return b ? __gcd(b, a % b) : a; }\n" + calls,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			withLibcxx(t, code).prints("a.cpp", "2 5 40 3")
		})
	}
}

func TestLibcxxKeepsRemovedNames(t *testing.T) {
	t.Parallel()
	const code = `#include <algorithm>
		#include <cstdio>
		#include <functional>
		struct Less : std::binary_function<int, int, bool> {};
		int main() { int a[] = {7, 7}; std::random_shuffle(a, a + 2); printf("%d", a[0]); }`
	withLibcxx(t, code).prints("a.cpp", "7")
}

func TestWhatOnlyGCCHasIsNoCompileError(t *testing.T) {
	t.Parallel()
	for lacked, code := range map[string]string{
		"ext/pb_ds/assoc_container.hpp": "#include <ext/pb_ds/assoc_container.hpp>\nint main() {}",
		"_Find_first":                   "#include <bitset>\nint main() { return std::bitset<9>()._Find_first(); }",
	} {
		_, err := withLibcxx(t, code).tryBuild("a.cpp")
		_, isRefusal := errors.AsType[*CompileError](err)
		if err == nil || isRefusal || !strings.Contains(err.Error(), "needs "+lacked+", which comes with GCC") {
			t.Errorf("%s: %v", lacked, err)
		}
	}
}

func TestTheNewestRealGCCIsPreferredToClangUnderItsName(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{
		"usr/clang++": "", "brew/g++-9": "", "brew/g++-14": "", "ports/g++-mp-13": "", "brew/gcc-ar-15": "", "linux/g++": "",
	})
	if err := os.Symlink("clang++", p.path("usr/g++")); err != nil {
		t.Skip(err)
	}
	env := []string{"PATH=" + strings.Join([]string{p.path("usr"), p.path("ports"), p.path("brew")}, string(filepath.ListSeparator))}
	for _, row := range []struct{ name, found, want string }{
		{"g++", "usr/g++", "brew/g++-14"},
		{"g++", "linux/g++", "linux/g++"},
		{"clang++", "usr/clang++", "usr/clang++"},
		{"gcc", "usr/clang++", "usr/clang++"},
	} {
		if got := preferGCC(row.name, p.path(row.found), env); got != p.path(row.want) {
			t.Errorf("%s at %s gave %s, want %s", row.name, row.found, got, row.want)
		}
	}
}

func TestACommandThatAsksForLibcxxKeepsClang(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{"usr/clang++": "", "brew/g++-14": ""})
	if err := os.Symlink("clang++", p.path("usr/g++")); err != nil {
		t.Skip(err)
	}
	env := []string{"PATH=" + p.path("usr") + string(filepath.ListSeparator) + p.path("brew")}
	for flag, want := range map[string]string{"-O2": "brew/g++-14", "-stdlib=libc++": "usr/g++"} {
		got, err := p.builder().tool(t.Context(), "g++", []string{flag}, p.languages()["cpp"], env)
		if err != nil || got.Path != p.path(want) {
			t.Errorf("g++ %s gave %s, want %s: %v", flag, got.Path, want, err)
		}
	}
}

func TestAPragmaForX86IsNoCompileErrorOnArm64(t *testing.T) {
	t.Parallel()
	const compiler = "aarch64-linux-gnu-gcc"
	testenv.Need(t, compiler)
	const pragma = "#pragma GCC target(\"avx2,popcnt\")\n"
	p := newProject(t, map[string]string{
		"judge.yaml": `languages: {c: {compile: "` + compiler + ` {source} -o {binary}"}}`,
		"plain.c":    pragma + "int main(void) {}",
		"mended.c":   "#ifdef __x86_64__\n" + pragma + "#endif\nint main(void) {}",
	})
	_, err := p.tryBuild("plain.c")
	_, isRefusal := errors.AsType[*CompileError](err)
	if isRefusal || !strings.Contains(strings.Join(hint.List(err), ""), "#ifdef __x86_64__") {
		t.Errorf("got %v, with the hints %q", err, hint.List(err))
	}
	mended, err := p.tryBuild("mended.c")
	p.check(err)
	mended.Close()
}

func TestGCC10ShowsTheUsersErrorsAndBuildsCpp20(t *testing.T) {
	t.Parallel()
	testenv.SkipUnlessLong(t)
	compiler := testenv.Tool(t, "gcc10/bin/x86_64-conda-linux-gnu-g++")
	command := func(standard string) string { return `"` + compiler + " -std=" + standard + ` {source} -o {binary}"` }
	p := newProject(t, map[string]string{
		"judge.yaml": "languages: {cpp: {compile: [" + command("gnu++17") + ", " + command("gnu++2b") + "]}}",
		"wrong.cpp":  "int main() { first(); second(); }",
		"new.cpp":    "#include <bit>\n#include <cstdio>\nint main() { printf(\"%d\", std::popcount(3u)); }",
	})
	if r := p.prints("wrong.cpp", "CE"); !strings.Contains(r.stderr, "second") || strings.Contains(r.stderr, "gnu++2b") {
		t.Error(r.stderr)
	}
	p.prints("new.cpp", "2")
}

// The headers stand in for those of MinGW 8.1.
func TestABrokenFilesystemHeaderIsLeftOut(t *testing.T) {
	t.Parallel()
	testenv.SkipUnlessLong(t)
	needFor(t, "a.cpp")
	newProject(t, map[string]string{
		"judge.yaml":         `languages: {cpp: {compile: "g++ -std=gnu++17 -isystem old {source} -o {binary}"}}`,
		"old/filesystem":     "#include <bits/fs_path.h>",
		"old/bits/fs_path.h": "struct path {}; bool differ = path() != path();",
		"a.cpp":              "#include <bits/stdc++.h>\nint main() { std::cout << std::__gcd(4, 6); }",
	}).prints("a.cpp", "2")
}

func TestTheStackReserveIsWhereALinkerPutsIt(t *testing.T) {
	t.Parallel()
	const mingw = "x86_64-w64-mingw32-gcc"
	testenv.Need(t, mingw)
	p := newProject(t, map[string]string{"a.c": "int start(void) { return 0; }"})
	p.check(exec.Command(mingw, "-nostdlib", "-estart", p.path("a.c"), "-o", p.path("a.exe")).Run())
	p.check(setStackReserve(p.path("a.exe"), windowsStack))
	file, err := pe.Open(p.path("a.exe"))
	p.check(err)
	defer file.Close()
	if got := file.OptionalHeader.(*pe.OptionalHeader64).SizeOfStackReserve; got != uint64(windowsStack) {
		t.Errorf("the reserve is %d", got)
	}
	if setStackReserve(p.path("a.c"), windowsStack) == nil {
		t.Error("a text file was taken for an executable")
	}
}
