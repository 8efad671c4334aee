package build

import (
	"fmt"
	"testing"

	"github.com/judge/judge/internal/testenv"
	"github.com/judge/judge/internal/verdict"
)

// Each program keeps a number of megabytes alive, and replaces them over and over.
func TestOnlyLiveDataPassesTheMemoryLimit(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	const csharp = `class P { static void Main() {
		var k = new byte[%d][];
		for (int i = 0; i < 1500; i++) {
			var block = new byte[1 << 20];
			for (int j = 0; j < block.Length; j += 4096) block[j] = 1;
			k[i %% k.Length] = block;
		}
	} }`
	for name, row := range map[string]struct {
		code string
		fits int
	}{
		"a.java": {fits: 125, code: javaMain(`byte[][] k = new byte[%d][];
			for (int i = 0; i < 1500; i++) k[i %% k.length] = new byte[1 << 20];`)},
		"a.cs":    {fits: 200, code: csharp},
		"mono.cs": {fits: 200, code: "// judge: lang=mono\n" + csharp},
		"a.js": {fits: 150, code: `const k = new Array(%d * 8).fill(null);
			for (let i = 0; i < 500 * 8; i++) k[i %% k.length] = new Array(16000).fill(1.5);`},
		"a.go": {fits: 160, code: `package main
			var k = make([][1 << 8][]byte, %d)
			func main() {
				for i := 0; i < 600<<8; i++ {
					page := make([]byte, 4096)
					page[0] = 1
					k[i>>8%%len(k)][i&255] = page
				}
			}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			needFor(t, name)
			if name != "a.java" {
				testenv.SkipUnlessLong(t)
			}
			verdicts := map[int]verdict.Verdict{row.fits: verdict.AC}
			if testenv.Long() {
				verdicts[270] = verdict.MLE
			}
			for megabytes, want := range verdicts {
				r := newProject(t, map[string]string{name: fmt.Sprintf(row.code, megabytes)}).run(name)
				if r.verdict != want {
					t.Errorf("keeping %d MB of %v is %s, at %v\n%s", megabytes, testLimits.Memory, r.verdict, r.memory, r.stderr)
				}
			}
		})
	}
}
