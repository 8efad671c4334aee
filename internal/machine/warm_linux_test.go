package machine

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/testenv"
	"github.com/judge/judge/internal/warm"
)

// Each of these prints its input, its argument, a file, and state that an earlier run would have changed.
// It crashes on "crash", and on "leave" it does something that may spoil a runner.
const (
	statefulGo = `package main

import (
	"bufio"
	"fmt"
	"os"
	"time"
)

var (
	in     = bufio.NewScanner(os.Stdin)
	word   = read()
	_      = len(word)
	steps  = []int{1, 2}
	seen   = map[string]int{}
	count  int
	large  [3000001]byte
	lists  [100000][]int
	a, b   = pair()
)

func read() string     { in.Scan(); return in.Text() }
func pair() (int, int) { count++; return count, 2 }
func init()            { steps[1] *= 10 }

func main() {
	defer fmt.Println("deferred")
	file, _ := os.ReadFile("file")
	fmt.Println(word, os.Args[1:], string(file), steps, seen, count, a, b, large[0], large[1500000], large[3000000], lists[50000])
	steps[0], count, large[0], large[1500000], large[3000000] = 9, 9, 9, 9, 9
	seen[word]++
	lists[50000] = steps
	if word == "crash" {
		panic(word)
	}
	if word == "leave" {
		go func() { time.Sleep(time.Second); fmt.Println("late") }()
	}
}`
	statefulRust = `use std::sync::atomic::{AtomicU32, Ordering};
static COUNT: AtomicU32 = AtomicU32::new(3);
fn main() {
    let mut word = String::new();
    std::io::stdin().read_line(&mut word).unwrap();
    let mut large = vec![0u8; 1 << 20];
    let (args, file) = (std::env::args().skip(1).collect::<Vec<_>>(), std::fs::read_to_string("file").unwrap());
    print!("{word} {args:?} {file} {} {}", COUNT.fetch_add(1, Ordering::SeqCst), std::hint::black_box(&large)[9000]);
    large[9000] = 1;
    std::hint::black_box(&large);
    assert!(word != "crash");
    if word == "leave" {
        std::thread::spawn(|| println!("thread")).join().unwrap();
    }
}`
	statefulModule = `import { readFileSync } from "node:fs";
import { argv, stdin, stdout } from "process";
import { createInterface } from "readline";
import { next } from "./counter.mjs";
for await (const word of createInterface({ input: stdin })) {
  stdout.write([word, argv.slice(2), readFileSync("file"), next(), import.meta.url, import.meta.dirname].join(" "));
  if (word === "crash") throw new Error(word);
  if (word === "leave") await new Promise(() => {});
}`
)

func TestAWarmRunDoesWhatANewProcessDoes(t *testing.T) {
	t.Parallel()
	dir := disk.Dir(testenv.Write(t, map[string]string{
		"a.go":        statefulGo,
		"a.rs":        statefulRust,
		"a.mjs":       statefulModule,
		"counter.mjs": "let count = 0;\nexport const next = () => ++count;",
		"judge.yaml":  "version: 1",
	}))
	for name, toolchain := range map[string]string{"a.go": "go", "a.rs": "rustc", "a.mjs": "node"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, toolchain)
			program, err := buildIn(t, dir, name, Options{Solution: true})
			if err != nil {
				t.Fatal(err)
			}
			for _, word := range []string{"first", "second", "crash", "third", "leave", "fourth"} {
				request := Request{Input: bytesOf(word), Args: []string{word + "!"}, Files: map[string]blob.Blob{"file": bytesOf(word + "?")}}
				cold, err := program.Run(t.Context(), 0, request)
				if err != nil {
					t.Fatal(err)
				}
				got, err := program.RunWarm(t.Context(), 0, request, time.Minute)
				if word == "leave" && errors.Is(err, warm.ErrUndecided) {
					continue
				}
				if err != nil || textOf(got.Output) != textOf(cold.Output) || got.Usage.Exit != cold.Usage.Exit {
					t.Errorf("on %s: got %q, exit code %d, %v; a new process gives %q, exit code %d",
						word, textOf(got.Output), got.Usage.Exit, err, textOf(cold.Output), cold.Usage.Exit)
				}
			}
		})
	}
}

// Each of these keeps 8 MB of every run in its process, and prints how many MB that process has.
const (
	hoardingGo = `package main

import (
	"bytes"
	"fmt"
	"runtime"
	"runtime/debug"
)

func main() {
	debug.SetGCPercent(-1)
	block := bytes.Repeat([]byte{1}, 8<<20)
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	fmt.Print(stats.Sys >> 20 * uint64(block[0]))
}`
	hoardingModule = `export const block = Buffer.alloc(8 << 20, 1);
process.stdout.write(String(process.memoryUsage.rss() >> 20));`
	hoardingJava = `class Late { static byte[] block = new byte[8 << 20]; }
public class Main {
	public static void main(String[] args) {
		Late.block[0]++;
		System.out.print(Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() >> 20);
	}
}`
)

func TestARunnersMemoryDoesNotKeepGrowing(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	dir := disk.Dir(testenv.Write(t, map[string]string{
		"a.go":       hoardingGo,
		"a.mjs":      hoardingModule,
		"Main.java":  hoardingJava,
		"judge.yaml": "version: 1",
	}))
	for name, toolchain := range map[string]string{"a.go": "go", "a.mjs": "node", "Main.java": "javac"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testenv.Need(t, toolchain)
			program, err := buildIn(t, dir, name, Options{Solution: true})
			if err != nil {
				t.Fatal(err)
			}
			for i := range 25 {
				got, err := program.RunWarm(t.Context(), 0, Request{}, time.Minute)
				if err != nil {
					t.Fatal(err)
				}
				if megabytes, err := strconv.Atoi(textOf(got.Output)); err != nil || megabytes > 160 {
					t.Fatalf("run %d has %q MB", i+1, textOf(got.Output))
				}
			}
		})
	}
}
