package lang

import "testing"

func TestWhichSourcesMayReadFiles(t *testing.T) {
	for _, row := range []struct {
		runtime Runtime
		code    string
		want    bool
	}{
		{Node, `require("child_process").execSync("cat /d.txt")`, true},
		{Node, `import { spawnSync as run } from "node:child_process"`, true},
		{Node, `new Worker("/lib/solve.js")`, true},
		{Node, `require("fs").readFileSync(local ? name : 0)`, true},
		{Node, `require("fs").readFileSync("/dev/stdin", "utf8")`, false},
		{TypeScript, `execFileSync("python3.11", ["/solve.py"])`, true},
		{Python, `from pathlib import Path; Path("/d.txt").read_text()`, true},
		{Python, `import subprocess`, true},
		{Python, `open(0); open("input.txt")`, false},
		{Go, `exec.CommandContext(ctx, "cat", "/d.txt")`, true},
		{Go, `os.Open("input.txt")`, false},
		{JVM, `new ProcessBuilder("python.exe", "/solve.py")`, true},
		{JVM, `Main.class.getResourceAsStream("/d.txt")`, true},
		{Native, `fopen_s(&f, "/d.txt", "r")`, true},
		{Native, `dlopen("libmine.so", RTLD_NOW)`, true},
		{Native, `freopen("a.in", "r", stdin)`, false},
		{CSharp, `Console.Write($"{File.ReadAllText(path)}")`, true},
		{Swift, `print("\(try! String(contentsOfFile: path))")`, true},
		{Ruby, `JSON.load_file("/d.json")`, true},
		{Ruby, `$* << '/data/k.txt'`, true},
		{Node, `["/lib/k.js"].map(require)`, true},
		{Python, `f"{open ('/data/k.txt').read()}"`, true},
		{Python, `print("1/2", "/", "a/b/c")`, false},
	} {
		traits := row.runtime.Traits()
		if got := traits.ReadsFiles(traits.Split(Source{Text: []byte(row.code)})); got != row.want {
			t.Errorf("%s: got %v", row.code, got)
		}
	}
}
