package main

import (
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// mutant is a correct solution with one change.
type mutant struct{ id, file, code string }

func read(path string) string { return string(must(os.ReadFile(path))) }

func allMutants() (all []mutant) {
	const table, local = "tools/mutate/testdata/table.py", "solutions/3085/local.py"
	// Of each solution's mechanical changes, one in so many is taken, to keep the run short.
	for _, base := range []struct {
		path  string
		oneIn uint32
	}{
		{table, 5}, {"tools/mutate/testdata/windows.py", 2}, {"solutions/14500/search.cpp", 3}, {"solutions/14500/pruned.py", 2},
		{"solutions/3085/rescan.cpp", 2}, {local, 2},
	} {
		for _, m := range mechanical(base.path) {
			h := fnv.New32a()
			if h.Write([]byte(m.id)); h.Sum32()>>8%base.oneIn == 0 {
				all = append(all, m)
			}
		}
	}
	// Faults like those of published solutions: one thing is skipped in one place.
	put := func(path, id, old, new string) {
		code := read(path)
		if !strings.Contains(code, old) {
			panic(path + " has no " + old)
		}
		all = append(all, mutant{filepath.Base(path) + ":" + id, filepath.Base(path), strings.Replace(code, old, new, 1)})
	}
	places := []string{"r==tops[-1]", "c==lefts[-1]", "r==0", "c==lefts[0]", "(r,c)==(tops[-1],lefts[-1])", "(r,c)==(0,lefts[0])",
		"(r,c)==(0,lefts[-1])", "(r,c)==(tops[-1],lefts[0])", "0<r<tops[-1]", "c>=rows", "r>=columns"}
	for shape := range 19 {
		for k := range 4 {
			when := fmt.Sprintf("shape==%d and %s", shape, places[(4*shape+k)%len(places)])
			put(table, "skips("+strings.ReplaceAll(when, " ", "_")+")", "False", "("+when+")")
		}
	}
	for _, when := range []string{"r+f==499", "c+g==499", "rows*columns==250000", "total==4000", "total==4", "total>=2048", "board[r][c]==1000", "board[r][c]==1"} {
		put(table, "skips("+when+")", "False", when)
	}
	const offer = "best = max(best, across, down)"
	for _, from := range []string{"(r,c)", "(r-1,c)", "(r+1,c)", "(r,c-1)", "(r,c+1)"} {
		for _, place := range []string{"True", "r==0", "r==n-1", "c==0", "c==n-1", "r==c==0", "r==c==n-1", "0<r<n-1>c>0"} {
			for _, run := range []string{"across", "down"} {
				if reachable(from, place, run) {
					when := fmt.Sprintf("source==%s and %s", from, place)
					put(local, fmt.Sprintf("skips(%s,%s,%s)", run, from, place), offer, fmt.Sprintf("%s *= not (%s); %s", run, when, offer))
				}
			}
		}
	}
	for _, when := range []string{"across==50", "down==50", "n==3", "across==n", `board[source[0]][source[1]]=="Y"`} {
		put(local, "skips("+when+")", offer, fmt.Sprintf("best = best if %s else max(best, across, down)", when))
	}
	return all
}

// reachable leaves out what is no fault: a donor off the board, a run that has
// no room behind its donor, and a standing run, which any of its cells finds.
func reachable(from, place, run string) bool {
	if from == "(r,c)" {
		return place == "True"
	}
	at := map[string]string{"r==0": "t", "r==n-1": "b", "c==0": "l", "c==n-1": "r", "r==c==0": "tl", "r==c==n-1": "br"}[place]
	sides := map[string]string{"(r-1,c)": "tb", "(r+1,c)": "bt", "(r,c-1)": "lr", "(r,c+1)": "rl"}[from]
	along := (run == "down") == strings.Contains(sides, "t")
	return !strings.Contains(at, sides[:1]) && !(along && strings.Contains(at, sides[1:]))
}

var token = regexp.MustCompile(`"[^"]*"|\w+|<=|>=|==|!=|&&|\|\||\+\+|\+=|[-+<>]`)

// mechanical changes one operator, number or name, outside comments and the reading of input.
func mechanical(path string) (all []mutant) {
	swaps := map[string]string{}
	for pair := range strings.FieldsSeq("<:<= >:>= ==:!= +:- &&:|| and:or true:false True:False max:min rows:columns r:c nr:nc dr:dc i:j row:column top:bottom across:down") {
		a, b, _ := strings.Cut(pair, ":")
		swaps[a], swaps[b] = b, a
	}
	code, offset := read(path), 0
	for number, line := range strings.SplitAfter(code, "\n") {
		skip := regexp.MustCompile(`^\s*(#|//)|scanf|input\(|stdin|not False`).MatchString(line)
		statement, _, _ := strings.Cut(line, "  #")
		for _, at := range token.FindAllStringIndex(statement, -1) {
			old := line[at[0]:at[1]]
			changes := strings.Fields(swaps[old])
			if n, err := strconv.Atoi(old); err == nil {
				changes = []string{strconv.Itoa(n + 1), strconv.Itoa(n - 1)}
			}
			for _, change := range changes {
				if !skip {
					id := fmt.Sprintf("%s:%d:%d:%s→%s", filepath.Base(path), number+1, at[0]+1, old, change)
					all = append(all, mutant{id, filepath.Base(path), code[:offset+at[0]] + change + code[offset+at[1]:]})
				}
			}
		}
		offset += len(line)
	}
	return all
}
