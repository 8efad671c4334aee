// Package candy is problem 3085: swap two adjacent candies of different colours
// to get the longest run of one colour in a row or column.
package candy

import (
	"bytes"
	"fmt"
	"strconv"
	"time"

	"github.com/judge/judge/internal/format"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/shrink"
)

const (
	minSide, maxSide = 3, 50
	colours          = "CPZY"
)

// New returns the problem.
func New() *problem.Problem {
	input := rules{format.MustParse("N in 3..50; N lines: N chars in " + colours)}
	return &problem.Problem{
		ID: "3085", Title: "Candy game", Alias: "사탕 게임, Bomboni",
		Limits:   limit.Set{Time: time.Second, Memory: 128 * limit.MB},
		Validate: input.validate, Shrinker: input,
		Solve: solve, Explain: explain, Plan: plan(),
	}
}

// rules adds to the format that some swap must be possible. Correct solutions
// disagree about a board of one colour, so it must never be given to them.
type rules struct{ *format.Format }

func (r rules) validate(input []byte) error {
	if err := r.Validate(input); err != nil {
		return err
	}
	if parse(input).oneColour() {
		return &format.Violation{Line: 2, Column: 1, Rule: "the board has one colour, but some two adjacent cells must differ"}
	}
	return nil
}

func (r rules) Measure(input []byte) (shrink.Size, bool) {
	size, ok := r.Format.Measure(input)
	return size, ok && !parse(input).oneColour()
}

func solve(input []byte) []byte {
	return append(strconv.AppendInt(nil, int64(parse(input).longest()), 10), '\n')
}

func explain(input []byte) *problem.Drawing {
	b := parse(bytes.Clone(input))
	best, from, to := b.witness()
	*b.at(from), *b.at(to) = *b.at(to), *b.at(from)
	d := problem.Window(b.n, b.n, 14, append(best.cells(), from, to), func(row, column int) problem.Cell {
		c := problem.Cell{Text: string(*b.at(cell{row, column}))}
		if best.has(cell{row, column}) {
			c.Mark |= problem.Chosen
		}
		if (cell{row, column}) == from || (cell{row, column}) == to {
			c.Mark |= problem.Moved
		}
		return c
	})
	d.Caption = fmt.Sprintf("After swapping cells (%d,%d) and (%d,%d), the marked run has %d candies.",
		from[0]+1, from[1]+1, to[0]+1, to[1]+1, best.length)
	return d
}
