package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/judge/judge/internal/testenv"
)

// threaded is a solution that prints the number that it reads. For 0, a thread
// first works until the process has used 0.5 s, and the program outlives that thread.
type threaded struct {
	language string
	file     string
	code     string
}

const threadedC = `#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>
int n;
void *work(void *unused) { while (n == 0 && clock() < CLOCKS_PER_SEC / 2); return 0; }
int main() {
    pthread_t thread;
    scanf("%d", &n);
    pthread_create(&thread, 0, work, 0);
    pthread_join(thread, 0);
    if (n == 0) usleep(100000);
    printf("%d\n", n);
}`

const threadedPython = `import threading, time
n = int(input())
def work():
    while n == 0 and time.process_time() < 0.5: pass
threading.stack_size(1 << 26)
thread = threading.Thread(target=work)
thread.start()
thread.join()
if n == 0: time.sleep(0.1)
print(n)`

const threadedJava = `public class Main {
    public static void main(String[] args) throws Exception {
        int n = Integer.parseInt(new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine().trim());
        Thread thread = new Thread(null, () -> {
            while (n == 0 && ProcessHandle.current().info().totalCpuDuration().get().toMillis() < 500);
        }, "work", 1 << 26);
        thread.start();
        thread.join();
        if (n == 0) Thread.sleep(100);
        System.out.println(n);
    }
}`

const threadedKotlin = `fun main() {
    val n = readLine()!!.trim().toInt()
    kotlin.concurrent.thread {
        while (n == 0 && ProcessHandle.current().info().totalCpuDuration().get().toMillis() < 500) {}
    }.join()
    if (n == 0) Thread.sleep(100)
    println(n)
}`

const threadedGo = `package main
import ("fmt"; "syscall"; "time")
func main() {
	var n int
	fmt.Scan(&n)
	done := make(chan bool)
	go func() {
		var usage syscall.Rusage
		for n == 0 && usage.Utime.Nano()+usage.Stime.Nano() < 5e8 { syscall.Getrusage(0, &usage) }
		close(done)
	}()
	<-done
	if n == 0 { time.Sleep(100 * time.Millisecond) }
	fmt.Println(n)
}`

const threadedRust = `extern "C" { fn clock() -> i64; }
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let n: i32 = line.trim().parse().unwrap();
    std::thread::spawn(move || while n == 0 && unsafe { clock() } < 500_000 {}).join().unwrap();
    if n == 0 { std::thread::sleep(std::time::Duration::from_millis(100)); }
    println!("{}", n);
}`

const threadedNode = `const n = Number(require("fs").readFileSync(0, "utf8"));
const work = "while (process.cpuUsage().user + process.cpuUsage().system < 500000);";
if (n === 0) new (require("worker_threads").Worker)(work, { eval: true }).on("exit", () => setTimeout(() => console.log(n), 100));
else console.log(n);`

func threadedSolutions() []threaded {
	short := []threaded{
		{language: "python", file: "a.py", code: threadedPython},
		{language: "java", file: "Main.java", code: threadedJava},
	}
	if !testenv.Long() {
		return short
	}
	return append(short,
		threaded{language: "c", file: "a.c", code: threadedC},
		threaded{language: "cpp", file: "a.cpp", code: threadedC},
		threaded{language: "pypy", file: "a.py", code: threadedPython},
		threaded{language: "kotlin", file: "a.kt", code: threadedKotlin},
		threaded{language: "go", file: "a.go", code: threadedGo},
		threaded{language: "rust", file: "a.rs", code: threadedRust},
		threaded{language: "node", file: "a.js", code: threadedNode},
	)
}

// pinned is a solution in a folder of its own, which is judged on one CPU with a limit of 1 s.
type pinned struct {
	threaded
	dir string
	cpu string
}

func (p pinned) judge(t *testing.T, args ...string) solution {
	t.Helper()
	cmd := exec.Command("taskset", "-c", p.cpu, binary)
	cmd.Args = append(cmd.Args, args...)
	cmd.Args = append(cmd.Args, p.file, "--lang", p.language, "--time-limit", "1s", "--no-diagnose")
	cmd.Dir = p.dir
	solutions, _ := report(t, cmd)
	return solutions[0]
}

// search looks for the one input, 23, on which the solution and a reference disagree. It keeps no case.
func (p pinned) search(t *testing.T) solution {
	t.Helper()
	write(t, filepath.Join(p.dir, "ref.c"), cProgram("int n;", `scanf("%d", &n); printf("%d\n", n + (n == 23))`))
	found := p.judge(t, "stress", "--ref", "ref.c", "--input-format", "N in 1..30", "--seed", "1", "--runs", "500")
	noError(t, os.RemoveAll(filepath.Join(p.dir, "cases")))
	return found
}

func (p pinned) testHeavyCase(t *testing.T) solution {
	t.Helper()
	write(t, filepath.Join(p.dir, "test", "1.in"), "0\n")
	write(t, filepath.Join(p.dir, "test", "1.out"), "0\n")
	return p.judge(t, "test")
}

// thinkInSilence judges an interactive solution that computes for a while before it speaks.
func thinkInSilence(t *testing.T, cpu string) {
	dir := testenv.Write(t, map[string]string{
		"a.c":          cProgram("#include <time.h>", `while (clock() < CLOCKS_PER_SEC / 2); puts("7")`),
		"interactor.c": cProgram("int n;", `scanf("%d", &n); return n != 7`),
		"a.in":         "7\n",
	})
	p := pinned{threaded: threaded{language: "c", file: "a.c"}, dir: dir, cpu: cpu}
	if got := p.judge(t, "test", "--interactor", "interactor.c"); got.Verdict != "AC" {
		t.Errorf("a correct solution under load: %v", got)
	}
}

// oneCPU returns the number of a CPU that the test may use.
func oneCPU(t *testing.T) string {
	var allowed unix.CPUSet
	noError(t, unix.SchedGetaffinity(0, &allowed))
	cpu := 0
	for !allowed.IsSet(cpu) {
		cpu++
	}
	return strconv.Itoa(cpu)
}

// The test is not parallel, since it would starve the others. Its solutions
// run all at once, and so add to the load of the busy loops.
func TestLoadChangesNoVerdict(t *testing.T) {
	testenv.SkipEveryday(t)
	testenv.Need(t, "taskset", "bash", "gcc")
	cpu := oneCPU(t)
	var solutions []pinned
	whenIdle := map[string]solution{}
	for _, s := range threadedSolutions() {
		needFor(t, s.file)
		p := pinned{threaded: s, dir: testenv.Write(t, map[string]string{s.file: s.code}), cpu: cpu}
		solutions = append(solutions, p)
		found := p.search(t)
		if found.Verdict != "WA" || found.Counterexample.Input != "23\n" {
			t.Fatalf("when idle: %v", found)
		}
		whenIdle[s.language] = found
	}
	const busyLoops = 6
	for range busyLoops {
		loop := exec.Command("taskset", "-c", cpu, "bash", "-c", "while ((SECONDS < 90)); do :; done")
		loop.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Each session gets a full share.
		start(t, loop)
	}
	var group sync.WaitGroup
	group.Go(func() { t.Run("interactive", func(t *testing.T) { thinkInSilence(t, cpu) }) })
	for _, s := range solutions {
		group.Go(func() {
			t.Run(s.language, func(t *testing.T) {
				got := s.search(t)
				want := whenIdle[s.language]
				if got.Verdict != want.Verdict || got.Runs != want.Runs || got.Counterexample.Input != want.Counterexample.Input {
					t.Errorf("under load, after %d runs: %v\nwhen idle, after %d: %v", got.Runs, got, want.Runs, want)
				}
				if heavy := s.testHeavyCase(t); heavy.Verdict != "AC" {
					t.Errorf("a correct solution under load: %v", heavy)
				}
			})
		})
	}
	group.Wait()
}
