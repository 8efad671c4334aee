package candy

import (
	"bytes"
	"slices"
	"strconv"
)

// cell is a row and a column, or a step between two cells.
type cell = [2]int

func step(c, by cell, times int) cell { return cell{c[0] + times*by[0], c[1] + times*by[1]} }

func directions() [4]cell { return [4]cell{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} }

func axes() [2]cell { return [2]cell{{0, 1}, {1, 0}} }

// board keeps its rows as the input has them, each with its newline.
type board struct {
	n    int
	text []byte
}

// parse reads a well-formed input, and shares its memory.
func parse(input []byte) board {
	_, text, _ := bytes.Cut(input, []byte("\n"))
	return board{bytes.IndexByte(text, '\n'), text}
}

func (b board) bytes() []byte { return append([]byte(strconv.Itoa(b.n)+"\n"), b.text...) }

func (b board) inside(c cell) bool { return c[0] >= 0 && c[0] < b.n && c[1] >= 0 && c[1] < b.n }

func (b board) at(c cell) *byte { return &b.text[c[0]*(b.n+1)+c[1]] }

func (b board) oneColour() bool { return bytes.Count(b.text, b.text[:1]) == b.n*b.n }

// run is a line of one colour that forms when the donor's candy moves to the
// target. If the two are the same cell, it is on the board already.
type run struct {
	donor, target cell
	start, axis   cell
	length        int
}

func (r run) cells() (all []cell) {
	for i := range r.length {
		all = append(all, step(r.start, r.axis, i))
	}
	return all
}

func (r run) has(c cell) bool { return slices.Contains(r.cells(), c) }

func (b board) run(donor, target, axis cell) run {
	reach := func(sign int) (n int) {
		for c := step(target, axis, sign); b.inside(c) && c != donor && *b.at(c) == *b.at(donor); c = step(c, axis, sign) {
			n++
		}
		return n
	}
	before := reach(-1)
	return run{donor, target, step(target, axis, -before), axis, before + 1 + reach(1)}
}

// runs yields every run on the board and every run that a swap makes. Each
// stretch of a colour is only walked from its ends, so this is O(N²).
func (b board) runs(yield func(run) bool) {
	for i := range b.n * b.n {
		target := cell{i / b.n, i % b.n}
		for _, axis := range axes() {
			if before := step(target, axis, -1); !b.inside(before) || *b.at(before) != *b.at(target) {
				if !yield(b.run(target, target, axis)) {
					return
				}
			}
			for _, d := range directions() {
				if donor := step(target, d, 1); b.inside(donor) && *b.at(donor) != *b.at(target) && !yield(b.run(donor, target, axis)) {
					return
				}
			}
		}
	}
}

// longest is the length of the longest of runs, found several times faster. A
// run that is on the board already counts: on a valid board, some swap spares
// it or makes one as long.
func (b board) longest() (best int) {
	// The newlines and a margin of zeros match no colour, so no step needs a bounds check of its own.
	row := b.n + 1
	text := slices.Concat(make([]byte, row), b.text, make([]byte, row))
	for target := row; target < len(text)-row; target++ {
		for _, donor := range [...]int{target, target - 1, target + 1, target - row, target + row} {
			colour := text[donor]
			if colour < 'A' || text[target] < 'A' || donor != target && colour == text[target] {
				continue
			}
			for _, stride := range [...]int{1, row} {
				if donor == target && text[target-stride] == colour { // measured from its start
					continue
				}
				length := 1
				for at := target - stride; at != donor && text[at] == colour; at -= stride {
					length++
				}
				for at := target + stride; at != donor && text[at] == colour; at += stride {
					length++
				}
				best = max(best, length)
			}
		}
	}
	return best
}

// witness is a longest run, and a swap after which it stands.
func (b board) witness() (best run, from, to cell) {
	length := b.longest()
	for r := range b.runs {
		if r.length == length && r.donor != r.target {
			return r, r.donor, r.target
		}
	}
	for r := range b.runs { // it is there already: any swap that spares it will do
		if r.length < length {
			continue
		}
		for swap := range b.runs {
			if swap.donor != swap.target && !r.has(swap.donor) && !r.has(swap.target) {
				return r, swap.donor, swap.target
			}
		}
	}
	panic("no swap gives the longest run")
}
