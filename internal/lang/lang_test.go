package lang

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/hint"
)

// sourceIn splits code, as Java where the runtime has several languages.
func sourceIn(r Runtime, code string) Source {
	return r.Traits().Split(Source{Path: "a", Abs: filepath.FromSlash("/w/a"), Ext: ".java", Text: []byte(code)})
}

func TestTheTableIsWhole(t *testing.T) {
	for _, traits := range All() {
		if traits.Name.Traits() != traits {
			t.Errorf("two runtimes are called %s", traits.Name)
		}
		if traits.Warm == nil {
			continue
		}
		if _, err := os.Stat(filepath.Join("..", "warm", "runners", traits.Warm.Runner)); err != nil {
			t.Errorf("%s: %v", traits.Name, err)
		}
		if !traits.Warm.Linked && traits.Warm.Command == nil && traits.Warm.Env == nil {
			t.Errorf("%s has a runner and no command for it", traits.Name)
		}
	}
	if Runtime("").Traits().Name != Other {
		t.Error("a language with no runtime does not get the traits of other")
	}
}

func TestALanguageIsFoundByNameOrExtension(t *testing.T) {
	python := &Language{Name: "python", Extensions: []string{".py"}}
	table := Table{"python": python}
	if byExtension, _ := table.Named("py"); byExtension != python || table.ForFile("A.PY") != python {
		t.Error("the extension does not find it")
	}
	if _, err := table.Named("pyhton"); !strings.Contains(strings.Join(hint.List(err), ""), "python") {
		t.Errorf("%v has the hints %q", err, hint.List(err))
	}
}

func TestClassesAreNamedAsJavacWants(t *testing.T) {
	const main = "public static void main(String[] a) {}"
	for code, want := range map[string]string{
		"public class Main {" + main + "}":                                                   "Main.java Main",
		"package a.b;\npublic final class 사탕 {" + main + "}":                                 "사탕.java a.b.사탕",
		"class Pair { public class In {} } class Solve {" + main + "}":                       "Main.java Solve",
		"// public class Old {\npublic class A { String s = \"class B {\"; " + main + "}":    "A.java A",
		"public class A { char c = '{'; Object o = A.class; static class B {" + main + "} }": "A.java A$B",
		"class A { void main(int x) {} } class B {" + main + "}":                             "Main.java B",
		"public @SuppressWarnings({\"x\"}) class Q {" + main + "}":                           "Q.java Q",
		"class Test {" + main + "} public class B {" + main + "}":                            "B.java B",
	} {
		stage := &Stage{Source: sourceIn(JVM, code), Name: "a.java"}
		if err := nameClasses(stage); err != nil || stage.Name+" "+stage.Main != want {
			t.Errorf("%s: saved as %s to start %s, want %s; %v", code, stage.Name, stage.Main, want, err)
		}
	}
}

func TestModules(t *testing.T) {
	for _, row := range []struct {
		runtime        Runtime
		code           string
		finds, ignores string
	}{
		{runtime: Native, code: "#include <y.h>\n # include \"lib/x.h\"", finds: "lib/x.h", ignores: "y.h"},
		{runtime: Python, code: "import queue, lib.x as y", finds: "lib/x.py", ignores: "queue.py"},
		{runtime: Python, code: "from . import (a,\n b) # import c", finds: "b.py", ignores: "c.py"},
		{runtime: Node, code: "require('fs'); require('./x')", finds: "x/index.js", ignores: "fs.js"},
		{runtime: Native, code: "/*\n#include \"y.h\"\n*/ #include \\\n\"x.h\"", finds: "x.h", ignores: "y.h"},
		{runtime: Python, code: "import a, \\\n b\ns = 'x; import c'", finds: "b.py", ignores: "c.py"},
		{runtime: Node, code: "require(`./x`) // require('./y')", finds: "x.js", ignores: "y.js"},
		{runtime: Rust, code: "mod a { pub(crate) mod x; }\nconst S: &str = \"\nmod y;\";", finds: "a/x.rs", ignores: "y.rs"},
		{runtime: Rust, code: "pub mod x;\nmod y {}", finds: "x/mod.rs", ignores: "y.rs"},
	} {
		source := sourceIn(row.runtime, row.code)
		paths := row.runtime.Traits().Modules(source, source.dir())
		if !slices.Contains(paths, filepath.Join(source.dir(), row.finds)) || slices.Contains(paths, filepath.Join(source.dir(), row.ignores)) {
			t.Errorf("%s: want %s and not %s, got %q", row.code, row.finds, row.ignores, paths)
		}
	}
}

func TestTheClassToStartIsFoundFromTokens(t *testing.T) {
	const main = " { public static void main(String[] a) {} } "
	for _, row := range []struct{ ext, code, entry, want string }{
		{ext: ".java", code: "public class Main" + main + "class Fast" + main, entry: "Fast", want: "Fast"},
		{ext: ".java", code: "class Helper" + main + "class Base" + main + "public class Main extends Base {}", want: "Main"},
		{ext: ".java", code: "class A" + main + "class B extends A {} class Main<T extends C> extends B {}", want: "Main"},
		{ext: ".java", code: "class A" + main + "public class Main<T extends A> {}", want: "A"},
		{ext: ".java", code: "class A extends Main" + main + "class Main extends A {}", want: "Main"},
		{ext: ".java", code: "class A { void main() {} void main(String s) {} } class B" + main, want: "B"},
		{ext: ".java", code: "class A { String s = \"\"\"\n\\\"\"\" }\n\"\"\"; static class B" + main + "}", want: "A$B"},
		{ext: ".java", code: "class A { boolean f(Object record) { return record instanceof A; } class B" + main + "}", want: "A$B"},
		{ext: ".kt", code: "/* /* */ package x */ class A(val x: Int)\nfun main() {}", want: "Judge_mainKt"},
		{ext: ".kt", code: `val s = "${"{"}"; fun main() {}`, want: "Judge_mainKt"},
		{ext: ".kt", code: "class A { companion object { @JvmStatic fun main(a: Array<String>) {} } }", want: "A"},
		{ext: ".kt", code: "@file:JvmName(\"Sol\")\npackage p\nfun main() {}", want: "p.Sol"},
		{ext: ".kt", code: "package boj.`1000`.`a b`\nfun main() {}", want: "boj.1000.a b.Judge_mainKt"},
		{ext: ".kt", code: "object `1000` { @JvmStatic fun main(a: Array<String>) {} }", want: "1000"},
	} {
		stage := &Stage{Source: JVM.Traits().Split(Source{Ext: row.ext, Text: []byte(row.code)}), Entry: row.entry}
		if err := nameClasses(stage); err != nil || stage.Main != row.want {
			t.Errorf("%s: starts %s, want %s; %v", row.code, stage.Main, row.want, err)
		}
	}
}

// Each source has the word yes as code, and the word no only in strings and comments.
func TestStringsAndCommentsHoldNoCode(t *testing.T) {
	for runtime, sources := range map[Runtime][]string{
		Native: {
			`R"x( )" no )x" yes`, "u8R\"(\n\" no)\" yes", `1'000; yes; ' no'`, "// \\\n no\nyes", `'"' yes "no"`,
			"#include <no/*.h>\nyes", "#error don't no\nyes", `"\\" yes`,
		},
		Python: {"'''\\''' no''' yes", `r"\" no" yes`, "'#' yes # no", "'a\\\n no' yes", "a // yes"},
		Node: {
			"`no ${ {a: `no`, b: yes} } no`", "x = /[/']no/; yes", "a / yes / b", "f(a) / yes / b", "if (a) /no/.test(yes)",
			"return /`no/ + yes", "i++ / yes / 2", "`${/no}/}` + yes",
		},
		Rust: {`fn f<'a>(yes: &'a str)`, `r#"" no"# yes`, "/* /* */ no */ yes", `'"' yes`, "\"\n no\" yes", `'가' yes '\'' "no"`},
		Go:   {"`\\` yes `\nno`"},
	} {
		for _, code := range sources {
			tokens := sourceIn(runtime, code).Tokens
			if !tokens.Contains("yes") || tokens.Contains("no") {
				t.Errorf("%s: %s was split as %v", runtime, code, tokens)
			}
		}
	}
}

func TestAnESModuleIsToldByItsTokens(t *testing.T) {
	for code, want := range map[string]bool{
		"const s = `\nimport x from 'y'\n`":                 false,
		"import('fs'); a.import; ({export: 1})":             false,
		"import fs from 'fs'; console.log('use require()')": true,
		"let a; export {a}":                                 true,
	} {
		if isESModule(sourceIn(Node, code)) != want {
			t.Errorf("%s: want %v", code, want)
		}
	}
}

func FuzzSource(f *testing.F) {
	f.Add("/* judge: problem=1 expect=WA */ public class A<T> extends B { void main( }")
	f.Add("from . import (a,\n b) # x\n#include \"x.h\"\n'''s'''")
	f.Add("mod a { #[path = r#\"x\"#] mod b; } `${require(/[/]/)}` R\"x(1'0)x\" @file:JvmName(")
	f.Fuzz(func(t *testing.T, code string) {
		for _, traits := range All() {
			for _, ext := range []string{".java", ".kt"} {
				source := traits.Split(Source{Abs: filepath.FromSlash("/w/a"), Ext: ext, Text: []byte(code)})
				checkTokensCover(t, source)
				if traits.Modules != nil {
					traits.Modules(source, source.dir())
				}
				if traits.Stage != nil {
					_ = traits.Stage(&Stage{Source: source, Files: map[string][]byte{}})
				}
			}
		}
	})
}

// checkTokensCover checks that each byte but white space is in exactly one token.
func checkTokensCover(t *testing.T, source Source) {
	left := bytes.Clone(source.Text)
	for _, piece := range slices.Concat(source.Tokens, source.Comments) {
		if piece.Text == "" || string(left[piece.Offset:piece.End()]) != piece.Text {
			t.Fatalf("%+v is empty, out of place or overlaps another", piece)
		}
		clear(left[piece.Offset:piece.End()])
	}
	if slices.ContainsFunc(left, func(c byte) bool { return c > ' ' && c != '\\' }) {
		t.Fatalf("%q is in no token", left)
	}
}
