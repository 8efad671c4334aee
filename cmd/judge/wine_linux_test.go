package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

// Wine shows job objects, process times and output limits. It cannot show memory.
func TestTheWindowsBinaryUnderWine(t *testing.T) {
	if !thorough() {
		t.Skip("takes a minute; set CI=true")
	}
	const gcc = "x86_64-w64-mingw32-gcc"
	testenv.Need(t, "wine", "wineserver", gcc)
	program := func(body string) string {
		return "#include <stdio.h>\n#include <windows.h>\nint main(int n, char **v) { DWORD end = GetTickCount() + 25000; " + body + "; return 0; }\n"
	}
	const spawn = `if (n > 1) { Sleep(25000); return 0; }
		char line[999]; sprintf(line, "\"%s\" child", v[0]); STARTUPINFOA s = {sizeof s}; PROCESS_INFORMATION p;
		if (CreateProcessA(0, line, 0, 0, 1, DETACHED_PROCESS, 0, 0, &s, &p)) puts("2")`
	rows := map[string][2]string{
		"한글 ac": {"AC", `scanf("%d", &n); printf("%d\n", n + 1)`}, "wa": {"WA", `puts("3")`}, "re": {"RE", `puts("2"); *(volatile int *)0 = 1`},
		"loop": {"TLE", `while (GetTickCount() < end)`}, "sleep": {"TLE", `Sleep(25000)`}, "tree": {"AC", spawn},
		"flood": {"OLE", `static char b[1 << 16]; for (int i = 0; i < 999; i++) fwrite(b, 1, sizeof b, stdout)`},
	}
	dir := testenv.Write(t, map[string]string{
		"test/1.in": "1\n", "test/1.out": "2\n",
		// Go needs this library to start, and Wine 8 lacks it.
		"prng.def": "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n",
	})
	env := append(os.Environ(), "WINEPREFIX="+filepath.Join(dir, "prefix"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe=", "JUDGE_CACHE_DIR=", "GOOS=windows", "GOARCH=amd64")
	in := func(argv ...string) *exec.Cmd {
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Dir, cmd.Env = dir, env
		return cmd
	}
	must := func(argv ...string) {
		if err := in(argv...).Run(); err != nil {
			t.Fatalf("%q: %v", argv, err)
		}
	}
	must("go", "build", "-C", repo, "-o", filepath.Join(dir, "judge.exe"), "./cmd/judge")
	if err := os.Mkdir(filepath.Join(dir, "prefix"), 0o700); err != nil {
		t.Fatal(err)
	}
	must("wineserver", "-p120") // this prefix's own, which ends by itself if the test does not end it
	t.Cleanup(func() { _ = in("sh", "-c", "wineserver -k; wineserver -w").Run() })
	must("wine", "wineboot", "--init")
	must("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", "prefix/drive_c/windows/system32/bcryptprimitives.dll", "prng.def")
	for name, row := range rows {
		write(t, filepath.Join(dir, "a.c"), program(row[1]))
		must(gcc, "a.c", "-o", name+".exe")
		if s, _ := report(t, in("wine", "judge.exe", "test", name+".exe", "--time-limit", "2s", "--output-limit", "1MB")); s[0].Verdict != row[0] {
			t.Errorf("want %s, got %.500v", row[0], s[0])
		}
	}
	for pid, name := range working(dir) {
		if strings.HasPrefix(name, "tree") {
			t.Errorf("%s (%d) outlived its parent", name, pid)
		}
	}

	// A script needs the cache, and saving needs the lock: both work differently on Windows.
	write(t, filepath.Join(dir, "judge.yaml"), "languages: {batch: {extensions: .bat, compile: 'cmd /c copy {source} built.bat', run: 'cmd /c {dir}/built.bat'}}")
	write(t, filepath.Join(dir, "3085.bat"), "@echo 3\n")
	for range 2 {
		if s, _ := report(t, in("wine", "judge.exe", "stress", "3085.bat", "--seed", "1", "--no-shrink")); s[0].Verdict != "WA" || s[0].Counterexample.Got != "3\r\n" || len(s[0].Notes) > 1 {
			t.Error(s[0])
		}
	}
	if saved, _ := os.ReadFile(filepath.Join(dir, "cases", "3085.found.yaml")); strings.Count(string(saved), "- name") != 1 {
		t.Errorf("saved\n%s", saved)
	}
}
