// Command mutate measures the built-in generators: it derives faulty solutions
// from correct ones, and counts those that judge test and judge stress catch.
// It runs from the repository's root, and exits 1 if a target is missed.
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
	"strings"
)

const survivorsFile = "tools/mutate/survivors.txt"

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

type outcome struct {
	Verdict string
	Runs    int
	Cases   []struct{ Name, Verdict string }
}

func (o outcome) passesSamples() bool {
	for _, c := range o.Cases {
		if strings.HasPrefix(c.Name, "sample") && c.Verdict != "AC" {
			return false
		}
	}
	return true
}

func main() { os.Exit(measure()) }

func measure() int {
	duration := flag.String("duration", "5s", "how long each stress run searches")
	only := flag.String("only", "", "take only the mutants whose id matches this pattern")
	seed := flag.String("seed", "1", "the seed of the stress runs")
	flag.Parse()
	dir := must(os.MkdirTemp("", "judge-mutate-"))
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "judge")
	must(exec.Command("go", "build", "-o", binary, "./cmd/judge").Output())
	judge := func(args ...string) outcome {
		cmd := exec.Command(binary, append(args, "--json", "--no-shrink", "--no-diagnose")...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "JUDGE_CACHE_DIR="+filepath.Join(dir, "cache"))
		out, _ := cmd.Output() // the report says how it went
		var report struct {
			Solutions []outcome
			Error     string
		}
		if err := json.Unmarshal(out, &report); err != nil || report.Error != "" {
			log.Fatalf("%q: %v %s", args, err, report.Error)
		}
		return report.Solutions[0]
	}

	studied := map[string]string{}
	for line := range strings.Lines(read(survivorsFile)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] != "#" {
			studied[words[0]] = words[1]
		}
	}
	var faulty, same, silent, subtle, byTest, byStress, misjudged, latest int
	for _, m := range allMutants() {
		if !regexp.MustCompile(*only).MatchString(m.id) {
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, m.file), []byte(m.code), 0o600); err != nil {
			log.Fatal(err)
		}
		test := judge("test", m.file)
		if test.Verdict == "CE" {
			continue
		}
		switch studied[m.id] {
		case "equivalent:": // one more correct solution, not to be accused
			if same++; test.Verdict != "AC" {
				misjudged++
				fmt.Println("listed as equivalent, but gets", test.Verdict, m.id)
			}
			continue
		case "silent:":
			if silent++; judge("test", m.file, "--sanitize").Verdict != "RE" {
				misjudged++
				fmt.Println("not caught even by --sanitize:", m.id)
			}
			continue
		}
		stress := judge("stress", m.file, "--duration", *duration, "--seed", *seed, "--no-save")
		if faulty++; test.passesSamples() {
			subtle++
		}
		if test.Verdict != "AC" {
			byTest++
		}
		if stress.Verdict != "AC" {
			byStress, latest = byStress+1, max(latest, stress.Runs)
		}
		if test.Verdict == "AC" || stress.Verdict == "AC" {
			fmt.Printf("survivor %s: test %s, stress %s after %d runs\n", m.id, test.Verdict, stress.Verdict, stress.Runs)
		}
	}
	fmt.Printf("%d faulty mutants, %d of which pass the samples\n", faulty, subtle)
	fmt.Printf("set aside: %d equivalent, and %d with a stray access that only --sanitize shows\n", same, silent)
	fmt.Printf("judge test catches %d (%.1f%%)\n", byTest, 100*float64(byTest)/float64(faulty))
	fmt.Printf("judge stress catches %d (%.1f%%) in %s, the last on run %d\n", byStress, 100*float64(byStress)/float64(faulty), *duration, latest)
	if byStress < faulty || 100*byTest < 99*faulty || misjudged > 0 {
		return 1
	}
	return 0
}
