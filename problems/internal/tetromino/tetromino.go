// Package tetromino is problem 14500: place one tetromino on a board of
// numbers so that it covers the largest sum.
package tetromino

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/format"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
)

const (
	minSide, maxSide = 4, 500
	maxValue         = 1000
	rules            = "N in 4..500, M in 4..500; N lines: M ints in 1..1000"
)

// New returns the problem.
func New() *problem.Problem {
	input := format.MustParse(rules)
	return &problem.Problem{
		ID: "14500", Title: "Tetromino", Alias: "테트로미노",
		Limits:   limit.Set{Time: 2 * time.Second, Memory: 512 * limit.MB},
		Validate: input.Validate, Shrinker: input,
		Solve: solve, Explain: explain, Plan: plan(),
	}
}

func solve(input []byte) []byte {
	sum, _ := parse(input).best()
	return append(strconv.AppendInt(nil, int64(sum), 10), '\n')
}

func explain(input []byte) *problem.Drawing {
	b := parse(input)
	sum, cells := b.best()
	d := problem.Window(b.rows, b.columns, 10, cells[:], func(row, column int) problem.Cell {
		c := problem.Cell{Text: fmt.Sprint(*b.at(cell{row, column}))}
		if cells.has(cell{row, column}) {
			c.Mark = problem.Chosen
		}
		return c
	})
	var terms []string
	for _, c := range cells {
		terms = append(terms, fmt.Sprint(*b.at(c)))
	}
	d.Caption = fmt.Sprintf("The best tetromino, marked, covers %s = %d.", strings.Join(terms, " + "), sum)
	return d
}
