package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

func TestCtrlCDuringWhyPrintsTheSuspectsSoFar(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	const slow = "import time\nn = int(input())\ntime.sleep(0.2)\nprint(n * n + 3 * n + 7)\n"
	dir := testenv.Write(t, map[string]string{"a.py": slow, "a.in": "1\n", "a.out": "no edit prints this\n"})
	cmd := private(t, dir, "why", "a.py", "--duration", "10m", "--events", "--jobs", "1")
	stream := &screen{}
	cmd.Stdout = stream
	start(t, cmd)
	stream.await(t, `"stage":"trying edits","total"`, 1) // by then it knows which lines run
	interrupt(t, cmd)
	names, last := eventsIn(t, stream.String())
	if !strings.HasSuffix(names, "suspected result") || last.Error != "interrupted" || last.Solutions[0].Verdict != "WA" {
		t.Error(stream)
	}
	leavesNothing(t, dir)
}

func TestTheReadmeShowsARealWhy(t *testing.T) {
	t.Parallel()
	testenv.SkipUnlessLong(t)
	testenv.Need(t, "python3")
	shown := blocks(testenv.Read(t, filepath.Join(repo, "README.md")), "console")[1]
	_, code, _ := strings.Cut(example(t, "3085/local.py"), "O(N^2).\n")
	dir := testenv.Write(t, map[string]string{"3085.py": strings.Replace(code, "while 0 <= r", "while 0 < r", 1)})
	out, _ := command(dir, "why", "3085.py", "--duration", "30m").Output()
	if !looksLike(strings.TrimPrefix(shown, "$ judge why 3085.py\n"), string(out)) {
		t.Errorf("it prints\n%s", out)
	}
}
