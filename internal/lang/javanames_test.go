package lang

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/testenv"
)

func TestAJavaVariableDoesNotBringInTheSolutionOfItsName(t *testing.T) {
	dir := testenv.Write(t, map[string]string{"A.java": "", "B.java": "", "Lib.java": ""})
	for code, want := range map[string]string{
		"int A = Lib.read(), B = 2;":                          "Lib",
		"void f(int[] A, long B) { Lib.sort(A, A.length); }":  "Lib",
		"List<Lib> A = null; boolean b = A instanceof Queue;": "Lib",
		"class P<A extends Map<A, Lib>, B> { A a; B b; }":     "Lib",
		"A A = null; Object B = new B();":                     "A B",
		"class C { class A {} A a; } class D { B b; }":        "B",
		"class C { class A {} } class D extends A {}":         "A",
		"int A() { return A.of(); } int B() { return 1; }":    "A",
		"int a = A.SIZE; Runnable b = B::run;":                "A B",
	} {
		s := JVM.Traits().Split(Source{Abs: filepath.Join(dir, "C.java"), Ext: ".java", Text: []byte(code)})
		var found []string
		for _, path := range neighbourClasses(s, dir) {
			found = append(found, disk.Stem(path))
		}
		if got := strings.Join(found, " "); got != want {
			t.Errorf("%s uses %q, want %q", code, got, want)
		}
	}
}
