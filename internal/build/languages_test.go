package build

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

func TestAProgramThatPrefersAFileStillFindsItsModules(t *testing.T) {
	t.Parallel()
	needFor(t, "a.py")
	const code = `import os, sys
here = os.path.dirname(os.path.abspath(__file__))
sys.path += [here + '/lib', here + '/..', os.path.dirname(os.path.dirname(here))]
import below, above, top
if os.path.exists(here + '/input.txt'):
    sys.stdin = open(here + '/input.txt')
print(below.X, above.X, top.X, len(sys.stdin.read()))`
	files := map[string]string{
		"a/src/a.py": code, "a/src/input.txt": "2", "a/src/lib/below.py": "X = 1", "a/above.py": "X = 2", "top.py": "X = 3",
	}
	newProject(t, files).prints("a/src/a.py", "1 2 3 0")
}

func TestAnUnreadableNeighbourThatJavaDoesNotNeed(t *testing.T) {
	t.Parallel()
	needFor(t, "a.java")
	newProject(t, map[string]string{
		"a.java": javaMain("int A = 2; System.out.println(A);"),
		"A.java": "public class A { String s = \"\xcf\xf0\xe8\xe2\xe5\xf2\"; }",
	}).prints("a.java", "2")
}

func TestJavaStartsTheClassThatIsNamedAsItsFile(t *testing.T) {
	t.Parallel()
	needFor(t, "a.java")
	const code = `class Old { public static void main(String[] a) { System.out.println(1); } }
class New { public static void main(String[] a) { System.out.println(2); } }`
	p := newProject(t, map[string]string{"one/Old.java": code, "two/New.java": code})
	p.prints("one/Old.java", "1")
	p.prints("two/New.java", "2")
}

func TestSysPathStartsFromTheUsersFolder(t *testing.T) {
	t.Parallel()
	needFor(t, "a.py")
	for name, change := range map[string]string{
		"a variable":        "LIB = 'lib'\nsys.path.append(LIB)",
		"a list":            "sys.path += ['other', 'lib']",
		"an imported name":  "from sys import path\npath.append('lib')",
		"a star import":     "from sys import *\npath.append('lib')",
		"another string":    "sys.path.append('lib'); sys.stderr.write('x')",
		"an absolute path":  "sys.path.append(os.path.abspath('lib'))",
		"the folder above":  "sys.path.append(os.path.dirname(os.getcwd()))\nimport above\nsys.path.append('lib')",
		"the end of a list": "sys.path.append('..')\nimport heapq, above\nheapq.heapify([])\nsys.path.append('lib')",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, map[string]string{"heapq.py": "", "above.py": ""})
			p.dir = p.path("a" + string(filepath.ListSeparator) + "b")
			p.write("judge.yaml", "version: 1")
			p.write("lib/x.py", "X = 2")
			p.write("a.py", "import os, sys\n"+change+importsX)
			p.prints("a.py", "2")
		})
	}
}

func TestEditingARustModuleRebuilds(t *testing.T) {
	t.Parallel()
	needFor(t, "a.rs")
	for name, row := range map[string]struct{ declaration, module string }{
		"folder.rs": {declaration: `#[path = "x"] mod m { pub mod k; } use m::k::V;`, module: "x/k.rs"},
		"raw.rs":    {declaration: "mod r#gen; use r#gen::V;", module: "gen.rs"},
		"A＋B.rs":    {declaration: "mod m; use m::V;", module: "m.rs"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, map[string]string{name: row.declaration + ` mod v; fn main() { println!("{}", V); }`, "v.rs": ""})
			for _, value := range []string{"2", "3"} {
				p.write(row.module, "pub const V: i32 = "+value+";")
				p.prints(name, value)
			}
		})
	}
}

func TestAProgramThatUsesFileinputHasNoKey(t *testing.T) {
	t.Parallel()
	needFor(t, "a.py")
	p := newProject(t, map[string]string{"table": "2"})
	p.write("a.py", "from fileinput import input\nprint(next(input(r'"+p.path("table")+"')))")
	if key := p.prints("a.py", "2").key; key != "" {
		t.Errorf("it has the key %q", key)
	}
}

func TestJavaSourcesOnTheClassPath(t *testing.T) {
	testenv.SkipUnlessLong(t)
	needFor(t, "a.java")
	t.Setenv("CLASSPATH", ".:vendor")
	p := newProject(t, map[string]string{
		"src/a.java":         javaMain("System.out.println(Near.V + Here.V + lib.M.V + Vendor.V);"),
		"src/Near.java":      "class Near { static int V = 1; Main m; }",
		"Here.java":          "class Here { static int V = 10; }",
		"lib/M.java":         "package lib; public class M { public static int V = 100; }",
		"vendor/Vendor.java": "class Vendor { static int V = 1000; }",
		// These belong to other solutions.
		"Near.java": "broken", "Main.java": "broken", "Stack.java": "broken",
		"src/b.java": "import java.util.*;\n" + javaMain("System.out.println(Near.V + new Stack<Integer>().size());"),
	})
	p.prints("src/a.java", "1111")
	p.write("Here.java", "class Here { static int V = 20; }")
	p.prints("src/a.java", "1121")
	p.prints("src/b.java", "1")
}

func TestModulesAreFoundAsInTheShell(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	const javaLibrary = "package lib; public class M { public static int V = 2; }"
	for name, l := range map[string]layout{
		"a Java package beside its own": {main: "boj/Main.java", files: map[string]string{
			"boj/Main.java": "package boj; import lib.M;\n" + javaMain("System.out.println(M.V);"), "lib/M.java": javaLibrary,
		}},
		"a Java class by its full name": {main: "a.java", files: map[string]string{
			"a.java": javaMain("System.out.println(lib.M.V);"), "lib/M.java": javaLibrary,
		}},
		"a module in __all__": {main: "a.py", files: map[string]string{
			"a.py": "from lib import *\nprint(x.X)", "lib/__init__.py": "__all__ = ['x']", "lib/x.py": "X = 2",
		}},
		"CommonJS from an ES module": {main: "a.mjs", files: map[string]string{
			"a.mjs": "import x from './x.js'; console.log(x)", "x.js": exportsTwo,
		}},
		"an await at the top, with no package.json": {main: "a.js", files: map[string]string{
			"a.js": "async function f() { return await 2 }\nconsole.log(await f())",
		}},
		"an ES module from another": {main: "a.mjs", files: map[string]string{
			"a.mjs": "import x from './x.js'; console.log(x)", "x.js": "export default 2",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l.create(t).prints(l.main, "2")
		})
	}
}

func TestEditingAModuleOfRubyOrTypeScriptChangesTheProgram(t *testing.T) {
	t.Parallel()
	for main, row := range map[string]struct{ code, module, sets string }{
		"src/a.rb": {code: "require 'set'\nrequire_relative '../lib/v'\nputs V", module: "lib/v.rb", sets: "V = "},
		"src/a.ts": {code: "import { V } from '../lib/v';\nconsole.log(V);", module: "lib/v.ts", sets: "export const V: number = "},
	} {
		t.Run(main, func(t *testing.T) {
			t.Parallel()
			skipSlowCompilers(t, main)
			needFor(t, main)
			p := newProject(t, map[string]string{main: row.code, row.module: row.sets + "2"})
			first := p.prints(main, "2")
			again := p.prints(main, "2")
			p.write(row.module, row.sets+"3")
			edited := p.prints(main, "3")
			if first.key == "" || again.compiled || again.key != first.key || edited.key == first.key {
				t.Errorf("first %+v, again %+v, edited %+v", first, again, edited)
			}
		})
	}
}

func TestRubyFindsAFileFromItsOwnFolder(t *testing.T) {
	t.Parallel()
	needFor(t, "a.rb")
	newProject(t, map[string]string{"s/a.rb": "require './k'\nputs K", "s/k.rb": "K = 2"}).prints("s/a.rb", "2")
}

func TestRubyThatMayReadAFileHasNoKey(t *testing.T) {
	t.Parallel()
	needFor(t, "a.rb")
	for _, code := range []string{`puts "#{File.exist?('/') && 2}"`, "puts `echo 2`", "name = 'set'\nrequire name\nputs 2"} {
		if key := newProject(t, map[string]string{"a.rb": code}).prints("a.rb", "2").key; key != "" {
			t.Errorf("%s has a key", code)
		}
	}
}

func TestDeepRecursionAndSyntaxErrorsInTheLaterLanguages(t *testing.T) {
	t.Parallel()
	const deepCSharp = `class P {
    static int F(int n) { return n == 0 ? 0 : 1 + F(n - 1); }
#if ONLINE_JUDGE && BOJ
    static void Main() { System.Console.WriteLine(F(500000)); }
#endif
}`
	for name, code := range map[string]string{
		"a.rb":    "def f(n)\n  n == 0 ? 0 : 1 + f(n - 1)\nend\nputs f(500000)",
		"a.ts":    "const f = (n: number): number => n && 1 + f(n - 1);\nconsole.log(f(500000));",
		"a.cs":    deepCSharp,
		"mono.cs": "// judge: lang=mono\n" + deepCSharp,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			skipSlowCompilers(t, name)
			needFor(t, name)
			p := newProject(t, map[string]string{name: code})
			p.prints(name, "500000")
			p.write(name, code+"\n)")
			if said := p.prints(name, "CE").stderr; !strings.Contains(said, name) || strings.Contains(said, "judge_") {
				t.Error(said)
			}
		})
	}
}

func TestTypesAreCheckedWhereTheyAreKnown(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.ts")
	const wrongType = "const n: string = 2;\nconsole.log(n);\n"
	p := newProject(t, map[string]string{
		"a.ts": wrongType, "b.ts": wrongType + "require('other');",
		"node_modules/@types/node/index.d.ts": "declare const console: any, process: any;", "node_modules/other/index.js": "",
	})
	if said := p.prints("a.ts", "CE").stderr; !strings.HasPrefix(said, "a.ts(1,7): error TS2322") {
		t.Error(said)
	}
	if notes := p.prints("b.ts", "2").notes; !strings.Contains(notes, "types were not checked") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestRubyLoadsWhatItWouldInTheShell(t *testing.T) {
	t.Parallel()
	needFor(t, "a.rb")
	for name, loads := range map[string]string{
		"from the working directory":   "require './lib/v'",
		"with load":                    "load 'lib/v.rb'",
		"through Kernel":               "Kernel.require './lib/v'",
		"with autoload":                "autoload :M, './lib/m'\nV = M::N::V",
		"by a relative search path":    "$: << 'lib'\nrequire 'v'",
		"by a path from the source":    "$LOAD_PATH.unshift(File.join(__dir__, '../lib'))\nrequire 'v'",
		"in place of a standard one":   "$LOAD_PATH.unshift(File.join(__dir__, '../lib'))\nrequire 'tsort'",
		"that one, by its file's name": "$:.unshift(File.join(__dir__, '../lib'))\nload 'tsort.rb'",
		"and nothing more":             "require './lib/w'\nV = defined?(Pathname) || W",
		"by a computed name":           "require File.expand_path('../../lib/v', __FILE__)",
		"on a condition":               "require_relative '../lib/v' unless defined?(V)",
		"after one that is missing":    "begin\n  require 'absent'\nrescue LoadError\n  require './lib/v'\nend",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, map[string]string{
				"src/a.rb": loads + "\nputs V", "lib/v.rb": "require 'prime'\nrequire_relative 'w'\nV = W", "lib/w.rb": "W = 2",
				"lib/tsort.rb": "V = 2",
				"lib/m.rb":     "module M\n  autoload :N, './lib/n'\nend", "lib/n.rb": "module M\n  module N\n    V = 2\n  end\nend",
			})
			if key := p.prints("src/a.rb", "2").key; key != "" {
				t.Errorf("it has the key %q", key)
			}
		})
	}
}

func TestIdiomsOfTypeScriptAndCSharp(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	for name, code := range map[string]string{
		"extends.ts": `interface Array<T> { last(): T }
Array.prototype.last = function () { return this[this.length - 1]; };
console.log([1, 2].last());`,
		"statics.ts": `interface BigIntConstructor { two(): bigint }
BigInt.two = () => 2n;
console.log(String(BigInt.two()));`,
		"narrows.ts": `const f = (r: { ok: true; v: number } | { ok: false; at: number }) => r.ok ? r.v : r.at;
console.log(f({ ok: false, at: 2 }));`,
		"declares.ts": `declare const console: any;
interface Array<T> { last(): T }
console.log(2);`,
		"ambiguous.cs": `using Lib;
namespace Lib { class Queue<T> { public int Count = 2; } }
class P { static void Main() { System.Console.WriteLine(new Queue<int>().Count); } }`,
		"trace.cs":   "#if TRACE && ONLINE_JUDGE\nConsole.WriteLine(2);\n#endif",
		"script.cs":  "#!/usr/bin/env dotnet\n#:property AllowUnsafeBlocks=true\nConsole.WriteLine(2);",
		"culture.cs": `System.Console.WriteLine(double.Parse("2.0", new System.Globalization.CultureInfo("en-US")));`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needFor(t, name)
			newProject(t, map[string]string{name: code, "node_modules/@types/node/index.d.ts": "declare const console: any;"}).prints(name, "2")
		})
	}
}

func TestATypeErrorIsCEUnderACommandThatKnowsNoTypesOfNode(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.ts")
	newProject(t, map[string]string{
		"judge.yaml": "languages: {typescript: {compile: 'tsc --lib es5 --typeRoots none {source}'}}", "a.ts": "const n: string = 2;",
	}).prints("a.ts", "CE")
}

func TestASyntaxErrorIsCEBesideAJavaGrader(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.java")
	newProject(t, map[string]string{
		"judge.yaml":    "languages: {java: {compile: 'javac -d classes {source} Grader.java', run: 'java -cp {classpath} Grader'}}",
		"Grader.java":   "public class Grader { public static void main(String[] args) { Solution.f(); } }",
		"Solution.java": "public class Solution { static int f() { return 2 } public static void main(String[] args) {} }",
	}).prints("Solution.java", "CE")
}

func TestJavaFindsItsClassesUnderAnyCommands(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.java")
	for _, commands := range []string{
		"compile: 'javac {source}', run: 'java -Xss64m Main'",
		"compile: 'javac -d out {source}'",
		"run: 'java -cp . {main}'",
		"run: 'java --class-path=old Main'",
	} {
		newProject(t, map[string]string{
			"judge.yaml":     "languages: {java: {" + commands + "}}",
			"a.java":         "public class Main { public static void main(String[] args) { System.out.println(2); } }",
			"old/Main.class": "left over",
		}).prints("a.java", "2")
	}
}

func TestAShimChoosesItsVersionInTheUsersFolderUnderAnyRuntime(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3", "sh")
	p := newProject(t, map[string]string{
		"judge.yaml":      "languages: {old: {extensions: [.py], run: 'shims/python2 {source}'}}",
		"shims/python2":   "#!/bin/sh\ntest -f .python-version || exit 127\nexec python3 \"$@\"\n",
		".python-version": "2.7",
		"a.py":            "print(2)",
	})
	p.prints("a.py", "2")
}

func TestTypeScriptFindsItsLocalFiles(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.ts")
	for name, code := range map[string]string{
		"by require":       `console.log(require("../my lib/v").V);`,
		"by a folder":      `import { V } from ".."; console.log(V);`,
		"as it runs":       `import("../my lib/v").then((m) => console.log(m.V));`,
		"JSON":             `import data from "../v.json"; console.log(data.V);`,
		"an .mts file":     `import { V } from "../v.mjs"; console.log(V);`,
		"a .cts file":      `import { V } from "../v.cjs"; console.log(V);`,
		"global types":     "/// <reference path=\"../global.d.ts\" />\nconst n: Count = 2; console.log(n);",
		"a module's types": `import { Size } from "../types"; const n: Size = 2; console.log(n);`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, map[string]string{
				"src/a.ts": code, "my lib/v.ts": "export const V: number = 2;", "index.ts": `export * from "./my lib/v";`,
				"v.json": `{"V": 2}`, "global.d.ts": "type Count = number;", "types.d.ts": "export type Size = number;",
				"v.mts": "export const V: number = 2;", "v.cts": "export const V: number = 2;",
				"node_modules/@types/node/index.d.ts": "declare const console: any, require: any;",
			})
			if notes := p.prints("src/a.ts", "2").notes; notes != "" {
				t.Errorf("the notes are %q", notes)
			}
		})
	}
}

func TestIdiomsOfRuby(t *testing.T) {
	t.Parallel()
	needFor(t, "a.rb")
	for name, code := range map[string]string{
		"a stack of its own": `exec({ 'RUBY_THREAD_VM_STACK_SIZE' => '2000000' }, 'ruby', $0) unless ENV['RUBY_THREAD_VM_STACK_SIZE']
puts RubyVM::DEFAULT_PARAMS[:thread_vm_stack_size] / 1_000_000`,
		"a block comment in CP1251":  "=begin\n\xcf\xf0\xe8\xe2\xe5\xf2\n=end\nputs 2",
		"a file by two paths":        "require_relative 'lib/count'\nrequire './lib/count'\nputs $count",
		"a file through another one": "require_relative 'lib/count'\nrequire './lib/other'\nputs $count",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newProject(t, map[string]string{
				"a.rb": code, "lib/count.rb": "$count = ($count || 1) + 1", "lib/other.rb": "require_relative 'count'",
			}).prints("a.rb", "2")
		})
	}
}

func TestGoOutsidePackageMainIsCE(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.go")
	p := newProject(t, map[string]string{"a.go": "package round\nfunc main() {}"})
	if said := p.prints("a.go", "CE").stderr; !strings.Contains(said, "main package") {
		t.Error(said)
	}
}

func TestJavaWithEveryWarningAsAnError(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.java")
	newProject(t, map[string]string{
		"judge.yaml": "languages: {java: {flags: '-Xlint:all -Werror'}}", "a.java": javaMain("System.out.println(2);"),
	}).prints("a.java", "2")
}

func TestCSharpWithACommaInThePathOfTheCache(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.cs")
	p := newProject(t, map[string]string{"a.cs": "Console.WriteLine(2);", "Kim, Min/keep": ""})
	p.cache.Dir = p.path("Kim, Min")
	p.prints("a.cs", "2")
}

func TestAVariableOfTheShellIsNoPropertyOfACSharpProject(t *testing.T) {
	testenv.SkipUnlessLong(t)
	needFor(t, "a.cs")
	t.Setenv("VERSION", "latest")
	t.Setenv("TargetName", "other")
	t.Setenv("CheckForOverflowUnderflow", "true")
	newProject(t, map[string]string{"a.cs": "uint n = uint.MaxValue;\nn += 3;\nConsole.WriteLine(n);"}).prints("a.cs", "2")
}

// needNodeThatDetectsModules skips under a node older than 20.19 or 22.12.
func needNodeThatDetectsModules(t *testing.T) {
	t.Helper()
	needFor(t, "a.js")
	if exec.Command("node", "-e", "process.exit(process.features.require_module ? 0 : 1)").Run() != nil {
		t.Skip("this node cannot tell an ES module by its syntax")
	}
}

func TestBothKindsOfModuleWhereNoPackageStatesOne(t *testing.T) {
	t.Parallel()
	needNodeThatDetectsModules(t)
	for main, code := range map[string]string{
		"requires.js": "console.log(require('./es.js').V)",
		"later.js":    "import('./es.js').then((m) => console.log(m.V))",
		"imports.js":  "import v from './common.js'; console.log(v)",
		"imports.ts":  "import { V } from './es.js'; console.log(V)",
	} {
		t.Run(main, func(t *testing.T) {
			t.Parallel()
			skipSlowCompilers(t, main)
			needFor(t, main)
			newProject(t, map[string]string{main: code, "es.js": "export const V = 2", "common.js": exportsTwo}).prints(main, "2")
		})
	}
}

func TestAnESModuleMayRunBesideItsPackages(t *testing.T) {
	t.Parallel()
	needFor(t, "a.js")
	for _, manifest := range []string{`{}`, `{"type": "module"}`} {
		program, err := newProject(t, map[string]string{
			"a.js": "import v from 'other'; import './any.js'", "any.js": "globalThis.inScript = typeof module", "package.json": manifest,
		}).tryBuild("a.js")
		if err != nil {
			t.Fatal(err)
		}
		if !program.canRunInPlace() {
			t.Errorf("under %s it runs only from its copy, which finds no package", manifest)
		}
		program.Close()
	}
}

func TestTypeScriptCopiesAModuleByAnyPath(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.ts")
	const own = "// not to be replaced"
	p := newProject(t, map[string]string{
		"lib/v.js": own, "src/w.ts": "export const W = 1;",
		"lib/u.js": "exports.U = require('pk');", "lib/node_modules/pk/index.js": "module.exports = 4;",
	})
	p.write("src/c.ts", "console.log(require('"+p.path("lib/u.js")+"').U);")
	p.prints("src/c.ts", "4")
	p.write("src/a.ts", "/// <reference path='"+p.path("lib/e.d.ts")+"' />\nimport { V } from '"+p.path("lib/v")+"';\nconsole.log(V * E.K);")
	p.write("src/b.ts", "import { W } from '../src/w';\nconsole.log(W);")
	for _, row := range []struct{ v, k, want string }{{"2", "1", "2"}, {"3", "1", "3"}, {"3", "2", "6"}} {
		p.write("lib/v.ts", "export const V = "+row.v+";")
		p.write("lib/e.d.ts", "declare const enum E { K = "+row.k+" }")
		p.prints("src/a.ts", row.want)
	}
	p.prints("src/b.ts", "1")
	if now := testenv.Read(t, p.path("lib/v.js")); now != own {
		t.Errorf("lib/v.js is now %q", now)
	}
}

func TestTypeScriptThatOnlyAnESModuleAllows(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.ts")
	for name, code := range map[string]string{
		"await":       "for await (const n of [Promise.resolve(2)]) console.log(n);",
		"import.meta": "import { V } from './v.js';\nif (import.meta) console.log(V);",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newProject(t, map[string]string{
				"a.ts": code, "v.ts": "export const V: number = 2;", "node_modules/@types/node/index.d.ts": "declare const console: any;",
			}).prints("a.ts", "2")
		})
	}
}

func TestALibraryUnderMono(t *testing.T) {
	testenv.SkipUnlessLong(t)
	testenv.Need(t, "mcs")
	t.Setenv("MONO_PATH", "lib")
	followsMonoLibrary(t, "-r:lib/L.dll", "class P { static void Main() { System.Console.WriteLine(L.Constant * L.One); } }")
}

func TestAFileInsideAnyFlagIsAnInput(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	testenv.Need(t, "mcs")
	followsMonoLibrary(t, "-r:X={workspace}/lib/L.dll", "extern alias X; class P { static void Main() { System.Console.WriteLine(X::L.Constant); } }")
}

// followsMonoLibrary checks that a program prints the constant of lib/L.dll, before and after that is built anew.
func followsMonoLibrary(t *testing.T, flags, code string) {
	t.Helper()
	p := newProject(t, map[string]string{"judge.yaml": "languages: {mono: {extensions: [.cs], flags: '" + flags + "'}}", "a.cs": code})
	for _, value := range []string{"2", "3"} {
		p.write("lib/L.cs", "public class L { public static int One = 1; public const int Constant = "+value+"; }")
		p.check(exec.Command("mcs", "-t:library", p.path("lib/L.cs")).Run())
		p.prints("a.cs", value)
	}
}

func TestASyntaxErrorIsCEAmongBothKindsOfModule(t *testing.T) {
	t.Parallel()
	needFor(t, "a.js")
	newProject(t, map[string]string{"a.js": "import v from './common.js'; let = = v", "common.js": exportsTwo}).prints("a.js", "CE")
}

func TestAGoModuleThatIsNamedLikeAStandardFolder(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	needFor(t, "a.go")
	newProject(t, map[string]string{
		"go.mod": "module archive\n", "lib/v.go": "package lib\nconst V = 2",
		"a.go": "package main\nimport (\"archive/lib\"; \"fmt\")\nfunc main() { fmt.Println(lib.V) }",
	}).prints("a.go", "2")
	newProject(t, map[string]string{
		"go.mod": "module sort\n",
		"a.go":   "package main\nimport (\"fmt\"; \"sort\")\nfunc main() { fmt.Println(sort.SearchInts([]int{0, 1}, 5)) }",
	}).prints("a.go", "2")
}

func TestACacheWhosePathSplitsASearchPathIsNotTheSolutionsFault(t *testing.T) {
	t.Parallel()
	for name, code := range map[string]string{
		"A.java": "class A { public static void main(String[] a) {} }",
		"a.rb":   "require './v'",
		"a.py":   "import sys; sys.path.append('lib')",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			skipSlowCompilers(t, name)
			needFor(t, name)
			p := newProject(t, map[string]string{name: code})
			p.cache.Dir = p.path("a" + string(filepath.ListSeparator) + "b")
			p.check(os.Mkdir(p.cache.Dir, 0o700))
			if _, err := p.tryBuild(name); err == nil || !strings.Contains(err.Error(), "splits a search path") {
				t.Errorf("got %v", err)
			}
		})
	}
}
