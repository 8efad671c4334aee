package tetromino

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// cell is a row and a column.
type cell = [2]int

// shape is four cells, as offsets or as places on a board.
type shape [4]cell

func (s shape) has(c cell) bool { return slices.Contains(s[:], c) }

func (s shape) extent() (rows, columns int) {
	for _, c := range s {
		rows, columns = max(rows, c[0]+1), max(columns, c[1]+1)
	}
	return rows, columns
}

func (s shape) moved(rows, columns int) shape {
	for i := range s {
		s[i] = cell{s[i][0] + rows, s[i][1] + columns}
	}
	return s
}

// shapes are the 19 fixed tetrominoes.
var shapes = sync.OnceValue(func() (all []shape) {
	for picture := range strings.FieldsSeq(`
		###/.#. .#./### #./##/#. .#/##/.#
		.##/##. ##./.## #./##/.# .#/##/#.
		###/#.. ###/..# #../### ..#/### ##/#./#. ##/.#/.# #./#./## .#/.#/##
		#### #/#/#/# ##/##`) {
		var cells []cell
		for row, line := range strings.Split(picture, "/") {
			for column, c := range line {
				if c == '#' {
					cells = append(cells, cell{row, column})
				}
			}
		}
		all = append(all, shape(cells))
	}
	return all
})

type board struct {
	rows, columns int
	values        []int32
}

func (b board) at(c cell) *int32 { return &b.values[c[0]*b.columns+c[1]] }

// parse reads a valid input.
func parse(input []byte) board {
	numbers, n := make([]int32, 0, len(input)/2), int32(0)
	for _, c := range input {
		if c >= '0' {
			n = n*10 + int32(c-'0')
		} else {
			numbers, n = append(numbers, n), 0
		}
	}
	return board{int(numbers[0]), int(numbers[1]), numbers[2:]}
}

func (b board) bytes() []byte {
	out := make([]byte, 0, 8+5*len(b.values))
	out = append(strconv.AppendInt(out, int64(b.rows), 10), ' ')
	out = append(strconv.AppendInt(out, int64(b.columns), 10), '\n')
	for row := range slices.Chunk(b.values, b.columns) {
		for _, v := range row {
			out = append(strconv.AppendInt(out, int64(v), 10), ' ')
		}
		out[len(out)-1] = '\n'
	}
	return out
}

// best returns the largest sum and the cells that give it.
func (b board) best() (sum int32, cells shape) {
	for _, s := range shapes() {
		height, width := s.extent()
		places := b.columns - width + 1
		for row := 0; row+height <= b.rows; row++ {
			strip := func(c cell) []int32 { return b.values[(row+c[0])*b.columns+c[1]:][:places] }
			p, q, r, t := strip(s[0]), strip(s[1]), strip(s[2]), strip(s[3])
			for i := range places {
				if v := p[i] + q[i] + r[i] + t[i]; v > sum {
					sum, cells = v, s.moved(row, i)
				}
			}
		}
	}
	return sum, cells
}
