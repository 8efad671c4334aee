package probe

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/edit"
	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/syntax"
	"github.com/judge/judge/internal/testenv"
)

func parse(runtime lang.Runtime, ext, text string) *syntax.Program {
	return syntax.Parse(runtime.Traits().Split(lang.Source{Ext: ext, Text: []byte(text)}))
}

// replacing is the edit of the first place that has a text.
func replacing(p *syntax.Program, old, text string) *edit.Edit {
	start := strings.Index(p.Text, old)
	change := edit.Change{Span: syntax.Span{Start: start, End: start + len(old)}, New: text}
	for _, site := range p.Sites {
		if site.Holds(change.Span) {
			change.Site = site
		}
	}
	return &edit.Edit{Changes: []edit.Change{change}}
}

// shell runs a command in a folder that holds a probe, on a header and the input 3.
func shell(t *testing.T, dir, command string, header []byte) ([]byte, error) {
	path := filepath.Join(dir, "input")
	if err := os.WriteFile(path, append(header, "3\n"...), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("sh", "-c", command+" < input")
	cmd.Dir = dir
	return cmd.CombinedOutput()
}

const cSource = `#include <stdio.h>
int main(void) {
    int n; scanf("%d", &n);
    while (n < 5) n += 1;
    if (n > 9)
        puts("large");
    printf("%d\n", n * 2);
}`

const pythonSource = `import sys

n = int(sys.stdin.readline())
while n < 5: n += 1
if n > 9:
    print("large")
print(n * 2)`

func TestAProbeTracesAndSwitches(t *testing.T) {
	testenv.Need(t, "sh", "gcc", "python3")
	for _, row := range []struct {
		source           *syntax.Program
		file, build, run string
	}{
		{parse(lang.Native, ".c", cSource), "a.c", "gcc a.c -o a", "./a"},
		{parse(lang.Python, ".py", pythonSource), "a.py", "true", "python3 a.py"},
	} {
		triples := replacing(row.source, "* 2", "* 3")
		loops := replacing(row.source, "+= 1", "+= 0")
		p := New(row.source, []*edit.Edit{triples, loops})
		dir := testenv.Write(t, map[string]string{row.file: string(p.Text)})
		if said, err := shell(t, dir, row.build, nil); err != nil {
			t.Fatalf("%s", said)
		}
		marked, _ := shell(t, dir, row.run, p.Tracing(Trace{}))
		trace, printed := p.Read(marked)
		if string(printed) != "10\n" || !trace.RunsLine(row.source, 5) || trace.RunsLine(row.source, 6) {
			t.Errorf("%s: the trace is %q", row.file, marked)
		}
		if out, err := shell(t, dir, row.run, p.Choosing(triples, trace)); err != nil || !bytes.Equal(out, []byte("15\n")) {
			t.Errorf("%s: the edit prints %q, %v", row.file, out, err)
		}
		if _, err := shell(t, dir, row.run, p.Choosing(loops, trace)); err == nil {
			t.Errorf("%s: an endless loop ends well", row.file)
		}
	}
}

const javaSource = `public class A {
    public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt();
        while (n < 5) n += 1;
        System.out.println(n * 2);
    }
}`

func TestEachOfManyEditsOfASiteCanBeChosen(t *testing.T) {
	testenv.SkipEveryday(t)
	testenv.Need(t, "sh", "gcc", "g++", "javac")
	for _, row := range []struct {
		source           *syntax.Program
		file, build, run string
		step             int // between the edits that are run
	}{
		{parse(lang.Native, ".c", cSource), "a.c", "gcc a.c -o a", "./a", 1},
		{parse(lang.Native, ".cpp", cSource), "a.cpp", "g++ a.cpp -o a", "./a", 1},
		{parse(lang.JVM, ".java", javaSource), "A.java", "javac A.java", "java A", 17},
	} {
		var edits []*edit.Edit
		wanted := map[*edit.Edit]int{}
		for n := 6; n < 40; n++ {
			inCondition := replacing(row.source, "< 5", fmt.Sprint("< ", n))
			inStatement := replacing(row.source, "* 2", fmt.Sprint("* ", n))
			edits = append(edits, inCondition, inStatement)
			wanted[inCondition] = n * 2
			wanted[inStatement] = 5 * n
		}
		p := New(row.source, edits)
		dir := testenv.Write(t, map[string]string{row.file: string(p.Text)})
		if said, err := shell(t, dir, row.build, nil); err != nil {
			t.Fatalf("%s", said)
		}
		for i := 0; i < len(edits); i += row.step {
			e := edits[i]
			out, _ := shell(t, dir, row.run, p.Choosing(e, Trace{}))
			if strings.TrimPrefix(string(out), "large\n") != fmt.Sprintln(wanted[e]) {
				t.Errorf("%s: %s prints %q", row.file, e.Changes[0].New, out)
			}
		}
	}
}

func TestAProbeDropsThePragmasThatItCanDoWithout(t *testing.T) {
	const tuning = "#pragma GCC optimize(\"O3\")\n# pragma GCC target(\"avx2\")\n#include <bits/stdc++.h>\n"
	text := string(New(parse(lang.Native, ".cpp", tuning+cSource), nil).Text)
	if !strings.HasPrefix(strings.TrimSpace(text), "#include <bits/stdc++.h>") || strings.Contains(text, "O3") {
		t.Errorf("the precompiled header does not come first:\n%s", text)
	}
	text = string(New(parse(lang.Native, ".cpp", tuning+"#include <immintrin.h>\n"+cSource), nil).Text)
	if !strings.Contains(text, "avx2") {
		t.Errorf("the intrinsics have lost their target:\n%s", text)
	}
}

func TestOnlyTheEditThatDoesNotCompileIsRefused(t *testing.T) {
	testenv.Need(t, "sh", "gcc")
	source := parse(lang.Native, ".c", cSource)
	bad := replacing(source, "* 2", "* unknown")
	p := New(source, []*edit.Edit{replacing(source, "* 2", "* 3"), bad})
	dir := testenv.Write(t, map[string]string{"a.c": string(p.Text)})
	said, _ := shell(t, dir, "gcc -fsyntax-only a.c", nil)
	if refused := p.Refused(string(said)); len(refused) != 1 || !refused[bad] {
		t.Errorf("%d are refused after\n%s", len(refused), said)
	}
}
