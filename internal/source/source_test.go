package source

import (
	"bytes"
	"testing"

	"github.com/judge/judge/internal/lang"
)

func TestJVMEntry(t *testing.T) {
	const main = "public static void main(String[] a) {}"
	for code, want := range map[string][3]string{
		"public class Main {" + main + "}":                                                   {"", "Main", "Main"},
		"package a.b;\npublic final class 사탕 {" + main + "}":                                 {"a.b", "사탕", "사탕"},
		"class Pair { public class In {} } class Solve {" + main + "}":                       {"", "", "Solve"},
		"// public class Old {\npublic class A { String s = \"class B {\"; " + main + "}":    {"", "A", "A"},
		"public class A { char c = '{'; Object o = A.class; static class B {" + main + "} }": {"", "A", "A$B"},
		"class A { void main(int x) {} } class B {" + main + "}":                             {"", "", "B"},
		"public @SuppressWarnings({\"x\"}) class Q {" + main + "}":                           {"", "Q", "Q"},
		"class Test {" + main + "} public class B {" + main + "}":                            {"", "B", "B"},
	} {
		e := (&File{Text: []byte(code), Language: &lang.Language{Runtime: lang.JVM}}).JVMEntry()
		if got := [3]string{e.Package, e.Public, e.Main}; got != want {
			t.Errorf("%s: %q, want %q", code, got, want)
		}
	}
}

func FuzzSource(f *testing.F) {
	f.Add("/* judge: problem=1 expect=WA */ public class A { void main( }")
	f.Add("from . import (a,\n b) # x\n#include \"x.h\"\n'''s'''")
	f.Fuzz(func(t *testing.T, code string) {
		for _, name := range lang.Runtimes() {
			file := &File{Abs: "/none/a", Text: []byte(code), Language: &lang.Language{Runtime: lang.Runtime(name)}}
			_, _ = file.readDirective()
			file.references("/none")
			if blanked := file.Code(false); len(blanked) != len(code) || bytes.Count(blanked, []byte("\n")) != bytes.Count(file.Text, []byte("\n")) {
				t.Fatalf("blanking moved the text: %q", blanked)
			}
		}
	})
}
