// Command bench measures the judge beside the shell loop, beside oj where that
// is on PATH, and beside the bare cost of starting a process, all in one run.
// It runs from the repository's root, on Linux, and prints a Markdown table.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

type bench struct {
	repo, dir string
	rounds    int
	only      string
}

func main() {
	b := &bench{}
	flag.IntVar(&b.rounds, "rounds", 3, "how often to measure each row; the median counts")
	flag.StringVar(&b.only, "only", "", "measure only the rows whose name matches this pattern")
	flag.Parse()
	log.SetFlags(0)
	b.repo = must(os.Getwd())
	b.dir = must(os.MkdirTemp("", "judge-bench-"))
	defer os.RemoveAll(b.dir)
	b.prepare()
	fmt.Println("| Work | judge | Shell loop | oj | Bare start | Ratio | Target |\n|---|---|---|---|---|---|---|")
	b.stress()
	b.test()
	b.rebuild()
	b.scaling()
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// sh runs a script in the scratch folder, and returns its output and how long it took.
func (b *bench) sh(script string, args ...any) (string, time.Duration) {
	return b.run("bash", "-ec", fmt.Sprintf(script, args...))
}

func (b *bench) run(argv ...string) (string, time.Duration) {
	cmd := exec.Command(argv[0], argv[1:]...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = b.dir, &stderr
	cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+filepath.Join(b.dir, "cache"), "REPO="+b.repo)
	started := time.Now()
	out, err := cmd.Output()
	if err != nil {
		log.Fatalf("%q: %v\n%s%s", argv, err, out, stderr.String())
	}
	return string(out), time.Since(started)
}

func (b *bench) prepare() {
	b.sh(`go build -C "$REPO" -o "$PWD/judge" ./cmd/judge
		cp "$REPO"/tools/bench/testdata/* "$REPO"/solutions/14500/{pruned.py,Main.java,bars.js} .
		g++ -O2 gen.cpp -o gen; g++ -O2 sol.cpp -o sol; cp sol ref; javac Main.java
		ln -s "$(python3 -c 'import sys; print(sys.executable)')" python # past any shim, which would slow the loop
		mkdir many one
		for i in $(seq 200); do ./gen $i > many/$i.in; ./ref < many/$i.in > many/$i.out; done
		cp many/1.in many/1.out one
		./judge test sol.cpp -p 14500 --quick
		for i in $(seq 600); do ls cache/entries/header-*/bits > /dev/null && break; sleep 0.1; done`)
}

// medians measures several things in turn, round after round, so that noise hits them alike.
func (b *bench) medians(measures ...func() float64) []float64 {
	samples := make([][]float64, len(measures))
	for range b.rounds {
		for i, measure := range measures {
			samples[i] = append(samples[i], measure())
		}
	}
	var all []float64
	for _, s := range samples {
		slices.Sort(s)
		all = append(all, s[len(s)/2])
	}
	return all
}

// oj measures with oj, or gives 0 if there is none.
func oj(measure func() float64) func() float64 {
	if _, err := exec.LookPath("oj"); err != nil {
		return func() float64 { return 0 }
	}
	return measure
}

func (b *bench) wanted(name string) bool { return regexp.MustCompile(b.only).MatchString(name) }

func row(name, unit string, figures []float64, ratio, target string) {
	cells := []string{name, "", "", "", "", ratio, target}
	for i, f := range figures {
		if f > 0 {
			cells[i+1] = fmt.Sprintf("%.0f %s", f, unit)
		}
	}
	fmt.Println("| " + strings.Join(cells, " | ") + " |")
}

func (b *bench) stress() {
	for _, c := range []struct {
		name, file, command, flags string
		loops, target              int
	}{
		{"Stress, C++", "sol.cpp", "./sol", "", 300, 30},
		{"Stress, C++, `--cold`", "sol.cpp", "./sol", "--cold", 300, 20},
		{"Stress, Python", "pruned.py", "./python pruned.py", "", 80, 35},
		{"Stress, Java", "Main.java", "java Main", "", 40, 50},
		{"Stress, node", "bars.js", "node bars.js", "", 40, 50},
	} {
		if !b.wanted(c.name) {
			continue
		}
		rate := func(script string) func() float64 {
			return func() float64 {
				_, took := b.sh(script, c.loops, c.command)
				return float64(c.loops) / took.Seconds()
			}
		}
		m := b.medians(
			func() float64 {
				out, _ := b.sh("./judge stress %s -p 14500 --size 6 --duration 5s --json %s", c.file, c.flags)
				var report struct {
					Solutions []struct {
						Runs     float64
						SearchMS float64 `json:"search_ms"`
						Notes    []string
					}
				}
				if err := json.Unmarshal([]byte(out), &report); err != nil || report.Solutions[0].Notes != nil {
					log.Fatalf("%v\n%s", err, out)
				}
				return report.Solutions[0].Runs / report.Solutions[0].SearchMS * 1000
			},
			rate("for i in $(seq %d); do ./gen $i > in; %s < in > a; ./ref < in > b; cmp a b; done"),
			// It has no mode that stops after so many passes, so it makes the cases and then tests them.
			oj(rate("rm -rf t; oj generate-input -j $(nproc) -d t './gen 1' %d; oj generate-output -j $(nproc) -d t -c ./ref; oj test -j $(nproc) -d t -c '%s'")),
			rate("for i in $(seq %d); do %s < one/1.in; done"),
		)
		row(c.name, "runs/s", m, fmt.Sprintf("%.1f× the loop", m[0]/m[1]), fmt.Sprintf("%d×", c.target))
	}
}

// timed measures a command in milliseconds, as the mean of so many runs.
func (b *bench) timed(runs int, argv ...string) func() float64 {
	return func() (total float64) {
		for range runs {
			_, took := b.run(argv...)
			total += took.Seconds() * 1000
		}
		return total / float64(runs)
	}
}

func (b *bench) test() {
	for _, c := range []struct{ name, dir string }{{"Test, 200 cases", "many"}, {"Test, one case", "one"}} {
		if !b.wanted(c.name) {
			continue
		}
		m := b.medians(
			b.timed(5, "./judge", "test", "sol.cpp", "-p", "14500", "--cases", c.dir),
			b.timed(2, "bash", "-ec", "for f in "+c.dir+"/*.in; do ./sol < $f > a; cmp a ${f%.in}.out; done"),
			oj(b.timed(1, "oj", "test", "-j", "2", "-d", c.dir, "-c", "./sol")),
		)
		if c.dir == "many" {
			row(c.name, "ms", m, fmt.Sprintf("%.2f of the loop", m[0]/m[1]), "0.33")
		} else {
			row(c.name, "ms", m, map[bool]string{true: fmt.Sprintf("%.2f of oj", m[0]/m[2])}[m[2] > 0], "0.10")
		}
	}
}

func (b *bench) rebuild() {
	if name := "Rebuild with `bits/stdc++.h`"; b.wanted(name) {
		m := b.medians(
			b.timed(1, "bash", "-ec", "echo // >> sol.cpp; ./judge test sol.cpp -p 14500 --cases one"),
			b.timed(1, "g++", "-O2", "-std=gnu++17", "sol.cpp", "-o", "plain"),
		)
		row(name, "ms", m, fmt.Sprintf("%.2f of plain g++", m[0]/m[1]), "0.40")
	}
}

// scaling shows how the judge's own time and memory grow. GNU time gives the
// peak of the largest process, which is the judge.
func (b *bench) scaling() {
	measure := func(name, command string) {
		if b.wanted(name) {
			out, took := b.sh("command time -f %%M -o peak ./judge %s > /dev/null; echo $(($(cat peak) / 1024))", command)
			fmt.Printf("| %s | %s MB, %.1f s | | | | | under 100 MB |\n", name, strings.TrimSpace(out), took.Seconds())
		}
	}
	for _, n := range []int{1000, 10_000} {
		b.sh(`(echo cases:; for i in $(seq %d); do printf '  - input: "4 4\\n1 1 1 1\\n1 1 1 1\\n1 1 1 1\\n1 1 1 %%d\\n"\n' $((i %% 999 + 1)); done) > big.yaml`, n)
		measure(fmt.Sprintf("Memory, %d written cases", n), "test sol.cpp -p 14500 --cases big.yaml")
	}
	for _, n := range []int{10_000, 1_000_000} {
		measure(fmt.Sprintf("Memory, %d stress runs", n), fmt.Sprintf("stress sol.cpp -p 14500 --size 6 --runs %d", n))
	}
}
