package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

// A zip from Korean Windows unpacks to such a folder.
func TestAFolderWhoseNameIsNotUTF8(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	testenv.Need(t, "gcc")
	testenv.Need(t, "bash")
	const folder = "\xb9\xe9\xc1\xd8"
	dir := testenv.Write(t, map[string]string{
		folder + "/1.in":   "1\n",
		folder + "/1.out":  "2\n",
		folder + "/next.h": "int next(int n) { return n + 1; }\n",
		folder + "/b.c":    cProgram(`#include "next.h"`, `int n; scanf("%d", &n); printf("%d", next(n))`),
		folder + "/a.py":   "print(2)\n",
	})
	inside := filepath.Join(dir, folder)
	for _, file := range []string{"a.py", "b.c"} {
		solutions, _ := report(t, private(t, inside, "test", file))
		if solutions[0].Verdict != "AC" {
			t.Error(solutions[0])
		}
	}

	found := judge(t, dir, "stress", folder+"/a.py", "--ref", folder+"/b.c", "--input-format", "n in 1..9")
	again := judge(t, dir, "test", folder+"/a.py")
	if found.Verdict != "WA" || again.Verdict != "WA" {
		t.Fatalf("found %v, and then %v", found, again)
	}
	repeat := exec.Command("bash", "-c", again.Counterexample.Repeat)
	repeat.Dir = dir
	if out, err := repeat.CombinedOutput(); exitCode(err) != 1 {
		t.Errorf("%s: %v\n%s", again.Counterexample.Repeat, err, out)
	}

	write(t, filepath.Join(inside, "next.h"), "int next(int n) { return 2; }\n")
	mended := judge(t, dir, "test", folder+"/a.py")
	if mended.Verdict != "AC" || !strings.Contains(strings.Join(mended.Notes, ""), "has changed since") {
		t.Errorf("once the reference is mended: %v", mended)
	}
}
