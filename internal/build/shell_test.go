package build

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/testenv"
)

// layout is a user's folder with a program that prints 2 from the shell.
type layout struct {
	main  string
	files map[string]string
	links map[string]string // from each link to its target
	env   map[string]string
}

func (l layout) create(t *testing.T) *project {
	needFor(t, l.main)
	p := newProject(t, l.files)
	for name := range l.files { // GCC takes files of one date and content to be the same file
		p.check(os.Chtimes(p.path(name), time.Time{}, time.Now().Add(-time.Minute)))
	}
	for link, target := range l.links {
		p.link(link, target)
	}
	for name, value := range l.env {
		t.Setenv(name, strings.ReplaceAll(value, "{workspace}", p.dir))
	}
	return p
}

func (p *project) link(name, target string) {
	p.t.Helper()
	_ = os.Remove(p.path(name))
	if err := os.Symlink(target, p.path(name)); err != nil {
		testenv.Skip(p.t, "symbolic links")
	}
}

func compileC(command string) string { return "languages: {c: {compile: \"" + command + "\"}}" }

// newC is a language of the user's that takes over C's files, with more keys.
func newC(keys string) string {
	return "languages: {mine: {extensions: .c, compile: 'gcc {source} -o {binary}', run: '{binary}', " + keys + "}}"
}

const buildsInPython = "import subprocess, sys\n_, source, _, binary = sys.argv\nsubprocess.check_call(['gcc', source, '-o', binary])"

const (
	definesX     = "#define X 2\n"
	includesX    = "#include <x.h>" + printsX
	onJudge      = "#if defined ONLINE_JUDGE && defined BOJ\n#define X 2\n#endif" + printsX
	importsX     = "\nimport x\nprint(x.X)"
	requiresX    = "console.log(require('x'))"
	koreanString = "char korean[] = \"" + inCP949 + "\";\n"
	onceInKorean = "#pragma once\n" + koreanString + "int X = sizeof korean - 5;"
	exportsTwo   = "module.exports = 2"

	includesItself = "#if __INCLUDE_LEVEL__\n" + definesX + "#else\n#include __FILE__" + printsX + "\n#endif"
)

var shellLayouts = map[string]layout{
	"lines that end with CR alone": {main: "a.c", files: map[string]string{
		"a.c": strings.ReplaceAll("// old\n#include \"x.h\""+printsX, "\n", "\r"), "x.h": definesX,
	}},
	"a pattern that is no path": {main: "a.py", files: map[string]string{
		"a.py": "import sys\nprint(len(sys.argv[1]) - 2)", "judge.yaml": "languages: {python: {run: 'python3 {source} a.*b'}}",
	}},
	"a module that imports the source": {main: "a.ts", files: map[string]string{
		"a.ts": "import {f} from './l'; export interface E {to: number}; export * from './k'; console.log(f({to: 1}))",
		"k.ts": "export function one() { return 1 }",
		"l.ts": "import {E, one} from './a'; export const f = (e: E) => e.to + one()",
	}},
	"a module that imports the source's default": {main: "a.ts", files: map[string]string{
		"a.ts": "import {f} from './l'; export default function one() { return 1 }; console.log(f())",
		"l.ts": "import one from './a'; export * from './a'; export const f = () => 1 + one()",
	}},
	"a module that imports the source's one export": {main: "a.ts", files: map[string]string{
		"a.ts": "import l = require('./l'); const api = {one: () => 1}; export = api; setTimeout(() => console.log(l.f()))",
		"l.ts": "export function f(): number { const a: typeof import('./a') = eval('require')('./a'); return 1 + a.one() }",
	}},
	"the global names of a referenced file": {main: "a.ts", files: map[string]string{
		"a.ts": "/// <reference path=\"t.ts\"/>\nconst x: N.T = 2; console.log(x)", "t.ts": "declare namespace N { export type T = number }",
	}},
	"WebAssembly in TypeScript": {main: "a.ts", files: map[string]string{"a.ts": "new WebAssembly.Memory({initial: 1}); console.log(2)"}},
	"await as a name":           {main: "a.js", files: map[string]string{"a.js": "const await = x => x; console.log(await(2))"}},
	"a module named like one that checks the syntax": {main: "a.py", files: map[string]string{
		"a.py": "import argparse\nprint(argparse.X)", "argparse.py": "X = 2",
	}},
	"a module in another encoding that is never loaded": {main: "a.py", files: map[string]string{
		"a.py": "if 0: import x\nprint(2)", "x.py": "X = '" + inCP1251 + "'",
	}},
	"CRLF in a C# string":             {main: "a.cs", files: map[string]string{"a.cs": crlfString}},
	"CRLF in a C# string after a BOM": {main: "a.cs", files: map[string]string{"a.cs": "\uFEFF" + crlfString}},
	"CRLF in Ruby's data":             {main: "a.rb", files: map[string]string{"a.rb": "puts DATA.read.size\r\n__END__\r\n\r\n"}},
	"a helper beside other solutions that are named like variables": {main: "Main.java", files: map[string]string{
		"Main.java": javaMain("int x, B; System.out.println(Lib.N);"), "Lib.java": "class Lib { static int N = 2; }",
		"B.java": "public class Main {}", "N.java": "unfinished",
	}},
	"a helper that is named like a nested class": {main: "Main.java", files: map[string]string{
		"Main.java": javaMain("System.out.println(Node.N);") + "class Trie { class Node {} }", "Node.java": "class Node { static int N = 2; }",
	}},
	"a digraph": {main: "a.c", files: map[string]string{"a.c": "%:include \"x.h\"" + printsX, "x.h": definesX}},
	"a file that the assembler takes in": {main: "a.c", files: map[string]string{
		"a.c": `__asm__(".data\ntwo: .incbin \"two\"\n.text"); extern char two[] __asm__("two");` + "\n#define X two[0] - '0'" + printsX, "two": "2",
	}},
	"a module that node loads first": {main: "a.js", files: map[string]string{
		"a.js": "console.log(X)", "l.js": "global.X = 2", "judge.yaml": "languages: {node: {run: 'node -r ./l {source}'}}",
	}},
	"a module that Ruby loads first": {main: "a.rb", files: map[string]string{
		"a.rb": "puts X", "l.rb": "X = 2", "judge.yaml": "languages: {ruby: {run: 'ruby -r./l {source}'}}",
	}},
	"a property in C#": {main: "a.cs", files: map[string]string{
		"a.cs": "#:property CheckForOverflowUnderflow=true\n#:property DefineConstants=MINE\n#if MINE && ONLINE_JUDGE\n" +
			"int n = int.MaxValue;\ntry { n++; } catch (OverflowException) { Console.WriteLine(2); }\n#endif",
	}},
	"relative include path": {main: "s/a.c", files: map[string]string{
		"s/a.c": includesX, "lib/x.h": definesX, "judge.yaml": compileC("gcc -Ilib {source} -o {binary}"),
	}},
	"relative paths in a wrapper": {main: "s/a.c", files: map[string]string{
		"s/a.c": includesX, "lib/x.h": definesX, "cc": "#!/bin/sh\nexec gcc -I lib \"$@\"",
		"judge.yaml": compileC("./cc {source} -o {binary}"),
	}},
	"a relative path in a script's variable": {main: "s/a.c", files: map[string]string{
		"s/a.c": includesX, "lib/x.h": definesX, "cc": "#!/bin/sh\nLIB=lib\ngcc -I$LIB \"$1\" -o \"$2\"",
		"judge.yaml": compileC("./cc {source} {binary}"),
	}},
	"a wildcard with no folder": {main: "a.c", files: map[string]string{
		"a.c": definesX + printsX, "judge.yaml": compileC("sh -c 'gcc *.c -o $0' {binary} {source}"),
	}},
	"a wildcard in a shell's line": {main: "a.c", files: map[string]string{
		"a.c": "extern int X;" + printsX, "lib/x.c": "int X = 2;", "judge.yaml": compileC("sh -c 'gcc {source} lib/*.c -o {binary}'"),
	}},
	"relative paths in a response file": {main: "a.c", files: map[string]string{
		"a.c": includesX, "lib/x.h": definesX, "flags": "-I lib", "judge.yaml": compileC("gcc @flags {source} -o {binary}"),
	}},
	"relative include variable": {
		main: "a.c", files: map[string]string{"a.c": includesX, "lib/x.h": definesX}, env: map[string]string{"CPATH": "lib"},
	},
	"an empty entry in CPATH": {
		main: "s/a.c", files: map[string]string{"s/a.c": includesX, "x.h": definesX}, env: map[string]string{"CPATH": ":/opt"},
	},
	"an empty entry in PYTHONPATH": {
		main: "s/a.py", files: map[string]string{"s/a.py": importsX, "x.py": "X = 2"}, env: map[string]string{"PYTHONPATH": "/opt:"},
	},
	"paths from the home folder": {
		main: "a.c",
		files: map[string]string{
			"a.c": includesX, "home/lib/x.h": definesX, "home/cc": passesOn(""), "judge.yaml": compileC("~/cc -I ~/lib {source} -o {binary}"),
		},
		env: map[string]string{"HOME": "{workspace}/home"},
	},
	"paths from a variable": {
		main: "a.c",
		files: map[string]string{
			"a.c": includesX, "mine/lib/x.h": definesX, "mine/cc": passesOn(""),
			"judge.yaml": compileC("$MINE/cc -I$MINE/lib {source} -o {binary}"),
		},
		env: map[string]string{"MINE": "{workspace}/mine"},
	},
	"an edition among the flags": {main: "a.rs", files: map[string]string{
		"a.rs": `fn main() { let async = 2; println!("{}", async); }`, "judge.yaml": "languages: {rust: {flags: --edition=2015}}",
	}},
	"a relative entry in PATH": {
		main: "a.c",
		files: map[string]string{
			"a.c": printsX, "bin/mycc": passesOn("-DX=2"), "bin/start": "#!/bin/sh\nexec \"$@\"",
			"judge.yaml": commandsOf("c", "mycc {source} -o {binary}", "env start {binary}"),
		},
		env: map[string]string{"PATH": "bin:" + os.Getenv("PATH")},
	},
	"one header by two ways": {main: "a.c", files: map[string]string{
		"a.c": "#include \"lib/y.h\"\n" + includesX, "lib/x.h": "#include \"y.h\"", "lib/y.h": "#pragma once\nint X = 2;",
		"judge.yaml": compileC("gcc -I {workspace}/lib {source} -o {binary}"),
	}},
	"a converted source with one header by two ways": {main: "a.c", files: map[string]string{
		"a.c": koreanString + "#include \"y.h\"\n" + includesX, "x.h": `#include "y.h"`, "y.h": "#pragma once\nint X = 2;",
		"judge.yaml": compileC("gcc -I. {source} -o {binary}"),
	}},
	"a converted header by three ways": {main: "s/a.c", files: map[string]string{
		"s/a.c": "#include \"y.h\"\n#include <s/y.h>\n" + includesX, "lib/x.h": `#include "../s/y.h"`,
		"s/y.h":      onceInKorean,
		"judge.yaml": compileC("gcc -I. -Ilib {source} -o {binary}"),
	}},
	"a wrapper with no quotes and a path with a space": {main: "my dir/a b.c", files: map[string]string{
		"my dir/a b.c": `#include "x.h"` + printsX, "my dir/x.h": definesX,
		"cc": "#!/bin/sh\ngcc $@", "judge.yaml": compileC("./cc {source} -o {binary}"),
	}},
	"the same in Rust": {main: "my dir/a.rs", files: map[string]string{
		"my dir/a.rs": `mod x; fn main() { println!("{}", x::X); }`, "my dir/x.rs": "pub const X: i32 = 2;",
		"rc": "#!/bin/sh\nrustc $@", "judge.yaml": "languages: {rust: {compile: './rc {source} -o {binary}'}}",
	}},
	"a script that reads the source": {main: "a.c", files: map[string]string{
		"a.c": "#include \"y.h\"\n// flags: -DX=2" + printsX, "y.h": "",
		"cc": "#!/bin/sh\ngcc $(grep -o -e -DX=. \"$1\") \"$1\" -o \"$2\"", "judge.yaml": compileC("./cc {source} {binary}"),
	}},
	"a computed include through a script": {main: "a.c", files: map[string]string{
		"a.c": "#define S(name) #name\n#include S(x.h)" + printsX, "x.h": definesX,
		"judge.yaml": compileC("sh -c 'gcc {source} -o {binary}'"),
	}},
	"a source that includes itself, through a wrapper": {main: "a.c", files: map[string]string{
		"a.c": includesItself, "cc": passesOn(""), "judge.yaml": compileC("./cc {source} -o {binary}"),
	}},
	"a source that includes itself by name": {main: "Main.c", files: map[string]string{
		"Main.c": strings.Replace(includesItself, "__FILE__", `"Main.c"`, 1),
	}},
	"an annotation in main's parameter": {main: "Main.java", files: map[string]string{
		"Main.java": `class Helper { public static void main(String[] a) {} }
			public class Main { public static void main(@SuppressWarnings({"a", "b"}) String[] a) { System.out.println(2); } }`,
	}},
	"a main that is not static": {main: "a.java", files: map[string]string{
		"a.java": `class Solver { void main(String[] a) {} }
			class Run { public static void main(String[] a) { System.out.println(2); } }`,
	}},
	"a temporary file in Java": {main: "a.java", files: map[string]string{
		"a.java": `public class Main { public static void main(String[] a) throws Exception {
			System.out.println(java.io.File.createTempFile("data", null).length() + 2); } }`,
	}},
	"the same with a header, through a shell": {main: "s/a.c", files: map[string]string{
		"s/a.c": "#include \"y.h\"\n" + includesItself, "s/y.h": "", "lib/z.h": "",
		"judge.yaml": compileC("sh -c 'gcc -I lib {source} -o {binary}'"),
	}},
	"a computed include in a converted source": {main: "a.c", files: map[string]string{
		"a.c": koreanString + "#define S(name) #name\n#include S(x.h)" + printsX, "x.h": definesX,
	}},
	"a converted header through a shell": {main: "a.c", files: map[string]string{
		"a.c": "#include \"x.h\"\n" + includesX, "x.h": onceInKorean, "judge.yaml": compileC("sh -c 'gcc -I. {source} -o {binary}'"),
	}},
	"a converted header that the line includes too": {main: "a.c", files: map[string]string{
		"a.c": "#include \"x.h\"\n" + includesX, "x.h": onceInKorean, "judge.yaml": compileC("gcc -I. -include x.h {source} -o {binary}"),
	}},
	"the order of include paths": {main: "a.c", files: map[string]string{
		"a.c": "#include \"y.h\"\n" + includesX, "y.h": "", "x.h": definesX, "lib/x.h": "#define X 3",
		"judge.yaml": compileC("gcc -I. -I {workspace}/lib {source} -o {binary}"),
	}},
	"a quoted folder in a response file": {main: "a.c", files: map[string]string{
		"a.c": includesX, "my lib/x.h": definesX, "flags": `-I "my lib"`, "judge.yaml": compileC("gcc @flags {source} -o {binary}"),
	}},
	"relative paths in a shell's line": {main: "s/a.c", files: map[string]string{
		"s/a.c": includesX, "lib/x.h": definesX, "judge.yaml": compileC("sh -c 'gcc -I lib {source} -o {binary}'"),
	}},
	"relative paths in a script that writes": {main: "s/a.c", files: map[string]string{
		"s/a.c": "#include \"y.h\"\n" + includesX, "s/y.h": "", "lib/x.h": definesX, "tools/expand": "#!/bin/sh\ncat \"$1\"",
		"cc": "#!/bin/sh\ntools/expand \"$1\" > all.c\ngcc -I lib all.c -o \"$2\"", "judge.yaml": compileC("./cc {source} {binary}"),
	}},
	"relative paths in a Python build script": {main: "a.c", files: map[string]string{
		"a.c": includesX, "lib/x.h": definesX, "build.py": strings.Replace(buildsInPython, "'gcc',", "'gcc', '-I', 'lib',", 1),
		"judge.yaml": compileC("python3 build.py {source} -o {binary}"),
	}},
	"a Makefile": {main: "a.c", files: map[string]string{
		"a.c": includesX, "lib/x.h": definesX, "Makefile": "all:\n\tgcc -Ilib $(IN) -o $(OUT)\n",
		"judge.yaml": compileC("make IN={source} OUT={binary}"),
	}},
	"an include path from the source's folder": {main: "s/a.c", files: map[string]string{
		"s/a.c": "#include \"l/y.h\"\n#include \"x.h\"" + printsX, "s/l/y.h": `#include "x.h"`, "s/x.h": "#pragma once\nint X = 2;",
		"judge.yaml": compileC("gcc -I. {source} -o {binary}"),
	}},
	"a path that no include can spell": {main: "a??/a.c", files: map[string]string{
		"a??/a.c": `#include "x.h"` + printsX, "a??/x.h": definesX, "judge.yaml": compileC("sh -c 'gcc -std=c11 {source} -o {binary}'"),
	}},
	"a module of an unknown compiler": {main: "s/a.c", files: map[string]string{
		"s/a.c": `#include "../lib/x.h"` + printsX, "lib/x.h": definesX, "judge.yaml": newC("runtime: other"),
	}},
	"a name that no crate may have": {main: "-a.rs", files: map[string]string{
		"-a.rs": `mod x; fn main() { println!("{}", x::X); }`, "x.rs": "pub const X: i32 = 2;",
	}},
	"await at the top of a package's module": {main: "a.js", files: map[string]string{
		"a.js": "console.log(await 2)", "package.json": `{"type": "module"}`,
	}},
	"a CommonJS folder in a package of ES modules": {main: "a.js", files: map[string]string{
		"a.js": "import x from './lib/x.js'; console.log(x)", "package.json": `{"type": "module"}`,
		"lib/x.js": exportsTwo, "lib/package.json": "{}",
	}},
	"an ES module that a script imports": {main: "s/a.js", files: map[string]string{
		"s/a.js":   "require('fs'); import('../lib/x.js').then(x => console.log(x.X))",
		"lib/x.js": "export const X = 2", "lib/package.json": `{"type": "module"}`,
	}},
	"header above a linked folder": {
		main:  "here/a.c",
		files: map[string]string{"far/s/a.c": `#include "../x.h"` + printsX, "far/x.h": definesX, "x.h": "#define X 3"},
		links: map[string]string{"here": "far/s"},
	},
	"macros with a custom line": {main: "a.c", files: map[string]string{
		"a.c": onJudge, "judge.yaml": compileC("env gcc {source} -o {binary}"),
	}},
	"macros with a script that takes no flags": {main: "a.c", files: map[string]string{
		"a.c": `#include "b.c"`, "b.c": onJudge, "cc": "#!/bin/sh\ngcc \"$1\" -o \"$2\"", "judge.yaml": compileC("./cc {source} {binary}"),
	}},
	"macros through a shell": {main: "a.c", files: map[string]string{
		"a.c": onJudge, "judge.yaml": compileC("sh -c 'gcc {source} -o {binary}'"),
	}},
	"a build script in Python": {main: "a.c", files: map[string]string{
		"a.c": onJudge, "gcc_build.py": buildsInPython, "judge.yaml": compileC("python3 gcc_build.py {source} -o {binary}"),
	}},
	"a build script that takes its flags by position": {main: "a.c", files: map[string]string{
		"a.c": onJudge, "build": "#!/bin/sh\ngcc \"$1\" -o \"$3\"", "judge.yaml": compileC("./build {source} -o {binary}"),
	}},
	"a local header in a new language": {main: "a.c", files: map[string]string{
		"a.c": `#include "lib/x.h"` + printsX, "lib/x.h": definesX, "judge.yaml": newC(""),
	}},
	"a macro that the line takes back": {main: "a.c", files: map[string]string{
		"a.c": "#ifndef BOJ\n" + definesX + "#endif" + printsX, "judge.yaml": compileC("gcc -UBOJ {source} -o {binary}"),
	}},
	"cfg with a custom line": {main: "a.rs", files: map[string]string{
		"a.rs":       `fn main() { if cfg!(ONLINE_JUDGE) { println!("2"); } }`,
		"judge.yaml": "languages: {rust: {compile: 'rustc -o {binary} {source}'}}",
	}},
	"sys.path from the file": {main: "s/a.py", files: map[string]string{
		"s/a.py": "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../lib')" + importsX, "lib/x.py": "X = 2",
	}},
	"sys.path from the working folder": {main: "s/a.py", files: map[string]string{
		"s/a.py": "import sys\nsys.path.append('lib')" + importsX, "lib/x.py": "X = 2",
	}},
	"PYTHONPATH": {
		main: "a.py", files: map[string]string{"a.py": importsX, "lib/x.py": "X = 2"}, env: map[string]string{"PYTHONPATH": "lib"},
	},
	"a search path that env sets": {main: "a.py", files: map[string]string{
		"a.py": importsX, "lib/x.py": "X = 2", "judge.yaml": "languages: {python: {run: 'env PYTHONPATH=lib python3 {source}'}}",
	}},
	"an include path for the preprocessor": {main: "a.c", files: map[string]string{
		"a.c": includesX, "lib/x.h": definesX, "judge.yaml": compileC("gcc -Wp,-Ilib {source} -o {binary}"),
	}},
	"a placeholder in env": {main: "a.py", files: map[string]string{
		"a.py": importsX, "lib/x.py": "X = 2", "judge.yaml": "languages: {python: {env: {PYTHONPATH: '{workspace}/lib'}}}",
	}},
	"a linked Python file": {
		main: "a.py", files: map[string]string{"far/b.py": importsX, "far/x.py": "X = 2"}, links: map[string]string{"a.py": "far/b.py"},
	},
	"node_modules": {main: "s/a.js", files: map[string]string{"s/a.js": requiresX, "node_modules/x/index.js": exportsTwo}},
	"node_modules under another package type": {main: "s/a.js", files: map[string]string{
		"s/a.js": requiresX, "node_modules/x/index.js": exportsTwo, "package.json": `{"type": "module"}`,
	}},
	"NODE_PATH": {
		main: "a.js", files: map[string]string{"a.js": requiresX, "lib/x.js": exportsTwo}, env: map[string]string{"NODE_PATH": "lib"},
	},
	"a package of a Go module": {main: "s/a.go", files: map[string]string{
		"go.mod":   "module mine",
		"s/a.go":   "package main\nimport (\n\"os\"\n\"mine/lib\"\n)\nfunc main() { os.Stdout.WriteString(lib.X) }",
		"lib/x.go": "package lib\nconst X = \"2\"",
	}},
	"C inside Go": {main: "a.go", files: map[string]string{
		"a.go": "package main\n// int two(void) { return 2; }\nimport \"C\"\nimport \"fmt\"\nfunc main() { fmt.Print(C.two()) }",
	}},
	"a Java class that uses its neighbour Main": {main: "Sol.java", files: map[string]string{
		"Sol.java":  "class Sol { public static void main(String[] a) { System.out.println(Main.X); } }",
		"Main.java": "public class Main { static int X = 2; public static void main(String[] a) { System.out.println(1); } }",
	}},
	"a Java package in a folder": {main: "a.java", files: map[string]string{
		"a.java":       "import lib.Lib;\n" + javaMain("System.out.println(Lib.X);"),
		"lib/Lib.java": "package lib; public class Lib { public static int X = 2; }",
	}},
	"a memory placeholder in env": {main: "a.js", files: map[string]string{
		"a.js": "console.log(process.env.MB / 128)", "judge.yaml": "languages: {node: {env: {MB: '{memory_mb}'}}}",
	}},
}

const crlfString = "class P { static void Main() { System.Console.WriteLine(@\"\r\n\".Length); } }\r\n"

func TestWhatWorksInTheShellWorksHere(t *testing.T) {
	for name, l := range shellLayouts {
		t.Run(name, func(t *testing.T) {
			if l.env == nil {
				t.Parallel()
			}
			skipSlowCompilers(t, l.main)
			if l.files["Makefile"] != "" {
				testenv.Need(t, "make")
			}
			l.create(t).prints(l.main, "2")
		})
	}
}

func TestAScriptWithNoQuotesInFoldersWithSpaces(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	p := newProject(t, nil)
	p.dir = p.path("my work")
	p.cache.Dir = p.path("my cache")
	p.check(os.MkdirAll(p.cache.Dir, 0o777))
	p.write("judge.yaml", compileC("./cc -I. -I lib {source} -o {binary}"))
	p.write("cc", "#!/bin/sh\ngcc -I ../above $@")
	p.write("a.c", "#include \"y.h\"\n#include <y.h>\n#include <z.h>\n"+includesX)
	p.write("y.h", "#pragma once\nint y = 1;")
	p.write("../above/z.h", "#define Z 1")
	p.write("lib/x.h", "#define X y + Z")
	p.prints("a.c", "2")
	if p.prints("a.c", "2").compiled {
		t.Error("it was built again with no change")
	}
	p.writeUnseen("../above/z.h", "#define Z 2")
	p.prints("a.c", "3")

	p.write("itself.c", includesItself)
	p.prints("itself.c", "2")
	p.write("wrong.c", "int x = missing;")
	if said := p.prints("wrong.c", "CE").stderr; !strings.HasPrefix(said, "wrong.c:1:") {
		t.Error(said)
	}
}

func TestAJavaHelperThatGivesWayToTheJDKIsNamed(t *testing.T) {
	t.Parallel()
	skipSlowCompilers(t, "Main.java")
	needFor(t, "Main.java")
	p := newProject(t, map[string]string{
		"Main.java": javaMain("System.out.println(Math.abs(-2));"), "Math.java": "class Math { static int abs(int n) { return n; } }",
	})
	if notes := p.prints("Main.java", "2").notes; !strings.Contains(notes, "Math.java was not used") {
		t.Errorf("the notes are %q", notes)
	}
	p.write("Main.java", javaMain("System.out.println(Lib.N + Math.abs(-2));"))
	p.write("Lib.java", "class Lib { static int N = 4; }")
	if notes := p.prints("Main.java", "2").notes; strings.Contains(notes, "was not used") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestAnErrorInAJavaHelperIsShown(t *testing.T) {
	t.Parallel()
	skipSlowCompilers(t, "Main.java")
	needFor(t, "Main.java")
	p := newProject(t, map[string]string{"Main.java": javaMain("System.out.println(Lib.N);"), "Lib.java": "class Lib { static int N = 2 }"})
	if said := p.prints("Main.java", "CE").stderr; !strings.Contains(said, "Lib.java:1") || strings.Contains(said, "symbol") {
		t.Error(said)
	}
}

func TestAHeaderThatAMacroAsksForIsWatched(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	p := newProject(t, map[string]string{
		"a.c":         "#define HAS(x) __has_include(x)\n#if HAS(<v.h>)\n#define X 3\n#else\n" + definesX + "#endif" + printsX,
		"lib/other.h": "", "judge.yaml": compileC("gcc -Ilib {source} -o {binary}"),
	})
	p.prints("a.c", "2")
	p.write("lib/v.h", "")
	p.prints("a.c", "3")
}

func TestAPathThatAScriptComputesIsWatched(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	p := newProject(t, map[string]string{
		"a.c": includesX, "lib/x.h": definesX, "cc": "#!/bin/sh\nexport CPATH=lib\ngcc \"$@\"",
		"judge.yaml": compileC("./cc {source} -o {binary}"),
	})
	p.prints("a.c", "2")
	p.writeUnseen("lib/x.h", definesThree)
	p.prints("a.c", "3")
}

func TestAnErrorThroughAShellQuotesTheUsersLine(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	p := newProject(t, map[string]string{"a.c": "\nint x = missing;", "judge.yaml": compileC("sh -c 'gcc {source} -o {binary}'")})
	said := p.prints("a.c", "CE").stderr
	if !strings.HasPrefix(said, "a.c:2:") || !strings.Contains(said, "int x = missing;") {
		t.Error(said)
	}
}

func TestToolsSpeakEnglishInAnyLocale(t *testing.T) {
	testenv.Need(t, "gcc")
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"} {
		t.Setenv(name, "de_DE.UTF-8")
	}
	p := newProject(t, map[string]string{
		"a.c": "", "cc": "#!/bin/sh\necho \"[$LC_ALL] [$LANGUAGE]\"; exit 1", "judge.yaml": compileC("./cc {source} {binary}"),
	})
	if _, err := p.tryBuild("a.c"); err == nil || !strings.HasSuffix(err.Error(), ".UTF-8] []") || strings.Contains(err.Error(), "de_DE") {
		t.Errorf("the compiler ran with %v", err)
	}
}

func TestJavaLibraries(t *testing.T) {
	testenv.SkipUnlessLong(t)
	testenv.Need(t, "javac")
	p := newProject(t, map[string]string{
		"src/Lib.java": "public class Lib { public static int x() { return Integer.getInteger(\"BOJ\") + 1; } }",
		"a.java":       javaMain("System.out.println(Lib.x());"),
		"classes/keep": "",
		"judge.yaml":   commandsOf("java", quickJavac+" -cp lib -d classes {source}", "java -cp lib:{classpath} {main}"),
	})
	p.check(exec.Command("javac", "-J-XX:TieredStopAtLevel=1", "-d", p.path("lib"), p.path("src/Lib.java")).Run())
	p.prints("a.java", "2")
	if exists(p.path("classes/Main.class")) {
		t.Error("the build wrote in the user's folder")
	}
	for _, flags := range []string{"-cp lib", "--class-path=lib"} {
		p.write("judge.yaml", "languages: {java: {flags: "+flags+"}}")
		p.prints("a.java", "2")
	}
	p.write("judge.yaml", "version: 1")
	t.Setenv("CLASSPATH", "lib")
	p.prints("a.java", "2")
}

func TestPythonFindsTheUsersOwnSite(t *testing.T) {
	testenv.Need(t, "python3")
	p := newProject(t, map[string]string{"a.py": "import site\nprint(site.getuserbase())"})
	t.Setenv("PYTHONUSERBASE", p.path("base"))
	p.prints("a.py", p.path("base"))
}

func TestWhatAnAssemblerIncludesIsNeverStale(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	if runtime.GOOS != "linux" {
		t.Skip("other systems spell the symbol differently")
	}
	p := newProject(t, map[string]string{"a.c": "extern int X;" + printsX, "x.inc": ".long 2\n", "judge.yaml": "languages: {c: {flags: x.s}}"})
	p.write("x.s", ".data\n.globl X\nX:\n.include \""+p.path("x.inc")+"\"\n")
	p.prints("a.c", "2")
	p.writeUnseen("x.inc", ".long 3\n")
	p.prints("a.c", "3")
}

func TestAPrecompiledHeaderOfTheUsersIsNeverStale(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc")
	p := newProject(t, map[string]string{
		"a.c": "#include <all.h>" + printsX, "lib/all.h": "#include \"x.h\"\n", "judge.yaml": compileC("gcc -I lib {source} -o {binary}"),
	})
	for _, value := range []string{"2", "3"} {
		p.write("lib/x.h", "#define X "+value+"\n")
		p.check(exec.Command("gcc", p.path("lib/all.h")).Run())
		p.prints("a.c", value)
	}
}

func TestVariablesThatNoDollarNamesAreWatched(t *testing.T) {
	const wrapper = "#!/usr/bin/env python3\nimport os, sys\nos.execvp('gcc', ['gcc', '-DX=' + os.environ['MINE'], *sys.argv[1:]])"
	testenv.Need(t, "gcc", "python3", "rustc")
	p := newProject(t, map[string]string{
		"a.c": printsX, "cc": wrapper, "judge.yaml": compileC("./cc {source} -o {binary}"),
		"a.rs": `macro_rules! get { ($name:literal) => { env!($name) } } fn main() { println!("{}", get!("MINE")); }`,
	})
	for _, value := range []string{"2", "3"} {
		t.Setenv("MINE", value)
		p.prints("a.c", value)
		p.prints("a.rs", value)
	}
}

func TestGosOwnSettingsAreWatched(t *testing.T) {
	testenv.SkipUnlessLong(t)
	testenv.Need(t, "go")
	p := newProject(t, map[string]string{"a.go": "package main\nimport \"fmt\"\nvar x string\nfunc main() { fmt.Print(x) }"})
	t.Setenv("GOENV", p.path("settings"))
	for _, value := range []string{"2", "3"} {
		p.write("settings", "GOFLAGS=-ldflags=-X=main.x="+value+"\n")
		p.prints("a.go", value)
	}
}

func TestALibraryThatRustLinksIsNeverStale(t *testing.T) {
	testenv.Need(t, "gcc", "rustc")
	p := newProject(t, map[string]string{
		"a.rs": `#[link(name = "x")] extern "C" { fn x() -> i32; } fn main() { println!("{}", unsafe { x() }); }`,
	})
	t.Setenv("LIBRARY_PATH", p.path("lib"))
	p.archive("lib/libx.a", 2)
	p.prints("a.rs", "2")
	p.archive("lib/libx.a", 3)
	p.prints("a.rs", "3")
}

func TestSourcesThatAWildcardNamesAreWatched(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	testenv.Need(t, "mcs")
	p := newProject(t, map[string]string{
		"a.cs":       "// judge: lang=mono\nclass P { static void Main() { System.Console.Write(L.X); } }",
		"judge.yaml": "languages: {mono: {flags: '{workspace}/lib/L*.cs'}}",
	})
	for _, value := range []string{"2", "3"} {
		p.writeUnseen("lib/L.cs", "class L { public static int X = "+value+"; }")
		p.prints("a.cs", value)
	}
}

func TestPathsInTheFlagsOfOtherCompilers(t *testing.T) {
	for word, want := range map[string]string{
		"--extern=m=out/libm.rlib": "out/libm.rlib", "-Lcrate=out": "out", "-r:System.Core,lib/L.dll": "System.Core lib/L.dll",
	} {
		var paths []string
		for _, m := range mentions([]string{word}) {
			paths = append(paths, m.path)
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("%s names %q, want %q", word, got, want)
		}
	}
}

func TestMessagesFromAnOriginalNameItAsTheUserDid(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "gcc", "python3")
	p := newProject(t, map[string]string{"s/a.c": `#include "x.h"`, "s/x.h": "int x = y;", "s/a.py": "print(__file__ / 0, input())"})
	for name, want := range map[string]string{"s/a.c": "\ns/x.h:1:", "s/a.py": `File "s/a.py"`} {
		if r := p.run(name); !strings.Contains(r.stderr, want) || strings.Contains(r.stderr, p.dir) {
			t.Error(r.stderr)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add("#!/bin/sh\nexec \"$CC\" -Wl,-rpath,lib --sysroot=a:b -I 'my lib' \"$@\" 2>> log\n")
	f.Fuzz(func(t *testing.T, text string) {
		words := script(text).words()
		same := mapPaths(words, func(m mention) string { return m.path })
		if strings.Join(same, "\n") != strings.Join(words, "\n") {
			t.Fatalf("%q became %q", words, same)
		}
	})
}
