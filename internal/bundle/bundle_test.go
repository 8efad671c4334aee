package bundle

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/config"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/testenv"
)

type files = map[string]string

// bundleOf bundles one of the files, with lib/ as a folder to search.
func bundleOf(t *testing.T, dir, name string) (*Bundle, error) {
	t.Helper()
	settings, err := config.LoadSettings()
	if err != nil {
		t.Fatal(err)
	}
	file, err := source.Read(disk.Dir(dir), name, settings.Languages, "")
	if err != nil {
		t.Fatal(err)
	}
	return Of(file, []string{filepath.Join(dir, "lib")})
}

// alone writes a bundle into an empty folder.
func alone(t *testing.T, dir, name string) (bundleDir string, b *Bundle) {
	t.Helper()
	b, err := bundleOf(t, dir, name)
	if err != nil {
		t.Fatal(err)
	}
	return testenv.Write(t, files{name: string(b.Text)}), b
}

func outputOf(t *testing.T, dir string, words ...string) string {
	t.Helper()
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", words, err, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func TestThePreprocessorSeesTheSameProgram(t *testing.T) {
	testenv.Need(t, "gcc")
	dir := testenv.Write(t, files{
		"a.c": `#ifdef LOCAL
#include "once.h"
#include <guarded.h>
#else
# include <guarded.h> /* a comment
that goes on */
#endif
#include "once.h"
#include "sub/../once.h"
#include "twice.inc"
#include "twice.inc"
#include "half.h"
#include "half.h"
#include "ring1.h"
#if __has_include(<guarded.h>) && !__has_include("gone.h")
found
#endif
#ifdef NEVER
#include "gone.h"
#endif
// #include "once.h"
char *s = "#include \"twice.inc\"";
`,
		"once.h":         "#pragma once\n#include <guarded.h>\nonce // no line end",
		"lib/guarded.h":  "// first\n#ifndef G\n#define G 1\n#include \"in/deep.h\"\nguarded\n#endif // G\n",
		"lib/in/deep.h":  "#pragma once\n#include \"near.h\"\ndeep\n",
		"lib/in/near.h":  "near\r\n",
		"near.h":         "the wrong one\n",
		"twice.inc":      "twice\n",
		"half.h":         "#ifndef H\n#define H\nfirst\n#else\nsecond\n#endif\n",
		"ring1.h":        "#pragma once\n#include \"ring2.h\"\nring1\n",
		"ring2.h":        "#pragma once\n#include \"ring1.h\"\nring2\n",
		"sub/unused.txt": "",
	})
	bundleDir, b := alone(t, dir, "a.c")
	for _, macro := range []string{"-DLOCAL", "-DONLINE_JUDGE"} {
		want := outputOf(t, dir, "gcc", "-E", "-P", macro, "-I", "lib", "a.c")
		if got := outputOf(t, bundleDir, "gcc", "-E", "-P", "-Werror", macro, "a.c"); got != want {
			t.Errorf("with %s\nwant %s\ngot  %s", macro, want, got)
		}
	}
	if len(b.Notes) != 1 || !strings.Contains(b.Notes[0], `a.c:19: "gone.h" was not found`) {
		t.Errorf("notes %q", b.Notes)
	}
}

func TestAHeaderThatManyIncludeIsPutInOnce(t *testing.T) {
	all := files{
		"a.cpp":             "#include <bits/stdc++.h>\n#include <h0.h>\n",
		"lib/bits/stdc++.h": "private",
		"lib/h30.h":         "#pragma once\nlast\n",
	}
	for i := range 30 {
		const header = "#ifndef H%d\n#define H%[1]d\n#include <h%d.h>\n#include <h%[2]d.h>\n#endif\n"
		all[fmt.Sprintf("lib/h%d.h", i)] = fmt.Sprintf(header, i, i+1)
	}
	_, b := alone(t, testenv.Write(t, all), "a.cpp")
	if got := string(b.Text); strings.Count(got, "last") != 1 || !strings.HasPrefix(got, "#include <bits/stdc++.h>\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestWhatCannotBeBundledIsAnError(t *testing.T) {
	dir := testenv.Write(t, files{
		"a.c": `#include "loop.h"`, "loop.h": `#include "loop.h"`,
		"a.js": `require("./b.js")`, "b.js": "",
		"empty.py": "",
	})
	for name, want := range map[string]string{"empty.py": "is empty", "a.c": "never ends", "a.js": "only C, C++ and Python"} {
		if _, err := bundleOf(t, dir, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPythonPrintsTheSame(t *testing.T) {
	testenv.Need(t, "python3")
	dir := testenv.Write(t, files{
		"a.py": "# coding: cp1251\n'''About.'''\nfrom __future__ import (\n    annotations,\n)\n" +
			"import near, space.inner\nfrom tools import tree\nfrom far import *\nvalue = len('\xc4\xe0')\n" +
			"print(value, near.value, near.text, near.f.__annotations__, space.inner.value, tree.value, far_value)\n",
		"near.py":           "value = 1\ntext = '''a\\tb''' + r'\\n' + ''''c'''\ndef f(x: int): pass\nif __name__ == '__main__': print('no')",
		"space/inner.py":    "value = 3\n",
		"tools/__init__.py": "print('once')\n",
		"tools/tree.py":     "from .leaf import value\n",
		"tools/leaf.py":     "import tools\nvalue = 4\n",
		"tools.py":          "hidden by the package",
		"lib/far.py":        "far_value = 5\n",
		"lib/near.py":       "hidden by the nearer one",
	})
	t.Setenv("PYTHONPATH", "lib")
	want := outputOf(t, dir, "python3", "-B", "a.py")
	bundleDir, b := alone(t, dir, "a.py")
	if got := outputOf(t, bundleDir, "python3", "a.py"); got != want || len(b.Files) != 6 {
		t.Errorf("want %s\ngot  %s\nfrom %q", want, got, b.Files)
	}
}

func FuzzBundle(f *testing.F) {
	f.Add("#ifndef A\n#define A\n#include \"b.h\"\n#endif")
	f.Add("#else\n#endif\n#include\n#if __has_include(\"b.h\")\n#pragma once")
	f.Add("# coding: ascii\nfrom __future__ import (\nimport b")
	settings, err := config.LoadSettings()
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, code string) {
		dir := testenv.Write(t, files{"a.c": code, "b.h": code, "a.py": code, "b.py": code})
		for _, name := range []string{"a.c", "a.py"} {
			file, err := source.Read(disk.Dir(dir), name, settings.Languages, "")
			if err != nil {
				continue
			}
			b, err := Of(file, nil)
			isPlain := !strings.Contains(code, "once") && !strings.Contains(code, "coding") && !strings.Contains(code, "__has_include")
			if err == nil && isPlain && len(b.Files) == 0 && string(b.Text) != string(file.Text) {
				t.Fatalf("%q became %q", file.Text, b.Text)
			}
		}
	})
}

func TestHeadersOfOtherShapes(t *testing.T) {
	testenv.Need(t, "gcc")
	dir := testenv.Write(t, files{
		"a.c":        "#include <stdio.h>\n#include \"bits/own.h\"\n#include \"link.h\"\n#include \"x.h\"\nint main() { printf(\"%d\", V + X + Y); }",
		"bits/own.h": "#pragma once\nenum { V = 1 }; // a ruler \\",
		"x.h":        "#if !defined(X_H)\n#define X_H\n#include \"y.h\"\nenum { X = 2 };\n#endif",
		"y.h":        "#if !defined Y_H\n#define Y_H\n#include \"x.h\"\nenum { Y = 4 };\n#endif",
	})
	if err := os.Symlink(filepath.Join("bits", "own.h"), filepath.Join(dir, "link.h")); err != nil {
		testenv.Skip(t, "symbolic links")
	}
	bundleDir, _ := alone(t, dir, "a.c")
	outputOf(t, bundleDir, "gcc", "a.c", "-o", "a.exe")
	if got := outputOf(t, bundleDir, filepath.Join(bundleDir, "a.exe")); got != "7" {
		t.Errorf("it prints %s", got)
	}
}

func TestOtherWaysToIncludeOnceOrAgain(t *testing.T) {
	testenv.Need(t, "gcc")
	dir := testenv.Write(t, files{
		"a.c": `#include "operator.h"
#include "operator.h"
#include "again.h"
#undef AGAIN_H
#include "again.h"
#include "one/copy.h"
#include "two/copy.h"
`,
		"operator.h": "_Pragma(\"once\")\noperator\n",
		"again.h":    "#ifndef AGAIN_H\n#define AGAIN_H\nagain\n#endif\n",
		"one/copy.h": "#pragma once\ncopy\n",
		"two/copy.h": "#pragma once\ncopy\n",
	})
	for _, folder := range []string{"one", "two"} {
		if err := os.Chtimes(filepath.Join(dir, folder, "copy.h"), time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
	}
	bundleDir, _ := alone(t, dir, "a.c")
	if got := outputOf(t, bundleDir, "gcc", "-E", "-P", "a.c"); got != "operator again again copy" {
		t.Errorf("the preprocessor sees %q", got)
	}
}

func TestADocstringStaysFirst(t *testing.T) {
	testenv.Need(t, "python3")
	dir, _ := alone(t, testenv.Write(t, files{"a.py": "r'7'\nimport m\nprint(__doc__)", "m.py": ""}), "a.py")
	if got := outputOf(t, dir, "python3", "a.py"); got != "7" {
		t.Errorf("it prints %s", got)
	}
}

func TestAnImportMayShareALineWithAFutureOne(t *testing.T) {
	testenv.Need(t, "python3")
	dir, _ := alone(t, testenv.Write(t, files{"a.py": "from __future__ import (\nannotations\n); import m\nprint(m.K)", "m.py": "K = 7"}), "a.py")
	if got := outputOf(t, dir, "python3", "a.py"); got != "7" {
		t.Errorf("it prints %s", got)
	}
}

func TestNothingIsChangedOrLeftOutInSilence(t *testing.T) {
	const inGBK = "\xc4\xe3\xba\xc3\xc2\xf0"
	dir := testenv.Write(t, files{
		"a.c": `char *s = "` + inGBK + `";`, "A.java": `class A { String s = "` + inGBK + `"; }`, "b.c": `#include "a.c"`,
		"a.rb": "# coding: cp1251\nputs '\xc4\xe0'", "a.py": "from queue import Own", "queue.py": "Own = 1",
		"b.js": "require(__dirname + '/l')", "b.rb": "require './a'", "a.go": `import "m/l"`, "go.mod": "module m", "l/l.go": "",
		"c.c": `#import "l.h"`, "l.h": "",
	})
	for _, name := range []string{"a.c", "A.java", "b.c"} {
		if _, err := bundleOf(t, dir, name); err == nil || !strings.Contains(err.Error(), "is not in UTF-8") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for name, note := range map[string]string{
		"a.rb": "was converted to UTF-8", "a.py": "queue.py was left out", "b.rb": "'./a'", "a.go": "m/l", "b.js": "uses __dirname", "c.c": "#import",
	} {
		if _, b := alone(t, dir, name); !strings.Contains(fmt.Sprint(b.Notes), note) || strings.Contains(string(b.Text), "cp1251") {
			t.Errorf("%s: got %q, with the notes %q", name, b.Text, b.Notes)
		}
	}
}

func TestCommentsInAnUnknownEncodingAreLeftBlank(t *testing.T) {
	const inGBK = "\xbc\xc6\xcb\xe3\xb4\xf0\xb0\xb8"
	const inLatin1 = "Gr\xf6\xdfe \xe4 der Summe"
	dir := testenv.Write(t, files{
		"a.py": "import lib", "lib.py": "# " + inLatin1 + "\nkept = 1",
		"a.c": `// D:\` + inGBK + "\n#include \"l.h\"\n", "l.h": "#pragma once\n/* " + inLatin1 + " */ int kept;",
		"A.java": "// " + inGBK + "\nclass A { int kept; }",
	})
	for _, name := range []string{"a.py", "a.c", "A.java"} {
		_, b := alone(t, dir, name)
		code := string(b.Text)
		isASCII := !strings.ContainsFunc(code, func(r rune) bool { return r > '~' })
		joinsLines := strings.Contains(code, `\ `)
		if !isASCII || joinsLines || !strings.Contains(code, "kept") || !strings.Contains(fmt.Sprint(b.Notes), "were left blank") {
			t.Errorf("%s: got %q, with the notes %q", name, code, b.Notes)
		}
	}
}

func TestBlankingACommentKeepsWhereItEnds(t *testing.T) {
	testenv.Need(t, "gcc")
	dir := testenv.Write(t, files{"a.c": "// Gr\xf6\xdfe \\ \nhidden\n// D:\\\xf6\xdf\nkept\n"})
	bundleDir, _ := alone(t, dir, "a.c")
	if got := outputOf(t, bundleDir, "gcc", "-w", "-E", "-P", "a.c"); got != "kept" {
		t.Errorf("the compiler sees %q", got)
	}
}

func TestAStringThatFitsTwoEncodingsIsReadLikeItsFile(t *testing.T) {
	const comment = "// \xc7\xd5\xc0\xbb \xb1\xb8\xc7\xd1\xb4\xd9\n" // in CP949
	const first = "\"\xc3\xb9\xc2\xb0\""
	dir := testenv.Write(t, files{"a.js": comment + "s = " + first, "a.c": comment + "char *s = " + first})
	for _, name := range []string{"a.js", "a.c"} {
		_, b := alone(t, dir, name)
		if !strings.Contains(string(b.Text), "첫째") || !strings.Contains(fmt.Sprint(b.Notes), "it was read as CP949") {
			t.Errorf("%s: got %q, with the notes %q", name, b.Text, b.Notes)
		}
	}

	const pasted = `s = "짝수" + "90°"` // in UTF-8, and its bytes fit CP949 too
	_, b := alone(t, testenv.Write(t, files{"a.js": strings.Repeat(comment, 4) + pasted}), "a.js")
	if !strings.Contains(string(b.Text), pasted) {
		t.Errorf("got %q", b.Text)
	}
}
