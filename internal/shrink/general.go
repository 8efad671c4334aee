package shrink

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// General shrinks an input of unknown structure by moves on its lines and
// numbers. Most candidates are invalid, so a validator has to guard it.
type General struct{}

// Measure counts a number as one cell and any other token by its length.
func (General) Measure(input []byte) (size Size, ok bool) {
	for token := range bytes.FieldsSeq(input) {
		if n, isNumber := magnitude(string(token)); isNumber {
			size.Cells++
			size.Weigh(n)
		} else {
			size.Cells += int64(len(token))
		}
	}
	return size, true
}

// magnitude reads an integer with no leading zeros, and drops its sign.
func magnitude(token string) (uint64, bool) {
	digits := strings.TrimPrefix(token, "-")
	n, err := strconv.ParseUint(digits, 10, 64)
	return n, err == nil && (digits == "0" || digits[0] != '0')
}

// table is an input's tokens, line by line.
type table [][]string

func split(input []byte) (t table) {
	for line := range strings.Lines(string(input)) {
		t = append(t, strings.Fields(line))
	}
	return t
}

func (t table) bytes() []byte {
	out := []byte{}
	for _, line := range t {
		out = append(append(out, strings.Join(line, " ")...), '\n')
	}
	return out
}

// with is t with one token changed.
func (t table) with(line, column int, token string) table {
	t = slices.Clone(t)
	t[line] = slices.Clone(t[line])
	t[line][column] = token
	return t
}

// Reduce drops lines, then parts of lines, then lowers numbers.
func (General) Reduce(g *Gate, thorough bool) {
	r := &reducer{Gate: g, thorough: thorough, table: split(g.Best())}
	r.dropLines()
	for line := 0; line < len(r.table) && !g.Done(); line++ {
		if line == 0 || width(r.table[line]) != width(r.table[line-1]) || thorough {
			r.dropColumns(line)
		}
	}
	r.lowerNumbers()
}

type reducer struct {
	*Gate
	thorough bool
	table    table
}

func (r *reducer) try(t table) bool {
	ok := !r.Done() && r.Try(t.bytes())
	if ok {
		r.table = t
	}
	return ok
}

// tryCounted tries t, from which count things were dropped at the given line,
// with each number that may have counted them lowered to match, and as it is.
func (r *reducer) tryCounted(t table, line, count int) bool {
	header := min(line, len(t)) - 1 // the nearest line above that has another shape
	for header > 0 && len(t[header]) == len(t[header-1]) && len(t[header]) == len(r.table[line]) {
		header--
	}
	for _, at := range slices.Compact([]int{0, 1, header - 1, header, line}) {
		if at < 0 || at >= len(t) || at > line {
			continue
		}
		for column, token := range t[at][:min(len(t[at]), 4)] {
			n, err := strconv.Atoi(token)
			if err != nil {
				continue
			}
			// By one where the dropped lines were one test case of several.
			for _, by := range slices.Compact([]int{count, 1}) {
				if n >= by && r.try(t.with(at, column, strconv.Itoa(n-by))) {
					return true
				}
			}
		}
	}
	return r.try(t)
}

func (r *reducer) dropLines() {
	drop := func(from, count int) bool {
		return r.tryCounted(slices.Delete(slices.Clone(r.table), from, from+count), from, count)
	}
	r.Spans(r.thorough, func() (int, int) { return len(r.table), len(r.table) - 1 }, drop)
	for count := 2; r.thorough && count <= 4; count++ { // short blocks, at every offset
		for from := len(r.table) - count; from > 0 && !r.Done(); from-- {
			if from+count <= len(r.table) {
				drop(from, count)
			}
		}
	}
}

// width is a line's number of tokens or, if it is one word, of characters.
func width(line []string) int {
	if len(line) == 1 {
		return len(line[0])
	}
	return len(line)
}

// dropColumns shortens one line, alone or with the like lines below it, and
// for a square grid with as many of those lines too.
func (r *reducer) dropColumns(first int) {
	measure := func() (int, int) {
		if first >= len(r.table) {
			return 0, 0
		}
		return width(r.table[first]), width(r.table[first]) - 1
	}
	r.Spans(r.thorough, measure, func(from, count int) bool {
		t, w := slices.Clone(r.table), width(r.table[first])
		end := first
		for ; end < len(t) && width(t[end]) == w; end++ {
			if len(t[end]) == 1 {
				t[end] = []string{t[end][0][:from] + t[end][0][from+count:]}
			} else {
				t[end] = slices.Delete(slices.Clone(t[end]), from, from+count)
			}
		}
		if end-first == w && r.tryCounted(slices.Delete(slices.Clone(t), first+from, first+from+count), first, count) {
			return true
		}
		return r.tryCounted(t, first, count) ||
			end-first > 1 && r.tryCounted(slices.Concat(t[:first+1], r.table[first+1:]), first, count)
	})
}

func (r *reducer) lowerNumbers() {
	for line := range r.table {
		for column, token := range r.table[line] {
			n, ok := magnitude(token)
			if !ok || r.Done() {
				continue
			}
			r.Lower(n, func(lower uint64) bool {
				s := strconv.FormatUint(lower, 10)
				if token[0] == '-' && lower > 0 {
					s = "-" + s
				}
				return r.try(r.table.with(line, column, s))
			})
		}
	}
}

// Sampler has no moves. With it, shrinking only looks for smaller failures
// among fresh inputs, which is all that is safe without a validator.
type Sampler struct{ General }

// Reduce does nothing.
func (Sampler) Reduce(*Gate, bool) {}
