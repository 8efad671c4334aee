package problem

// Drawing shows why an answer is right.
type Drawing struct {
	Caption   string
	Top, Left int // the board's row and column of the first cell, from 0
	Partial   bool
	Cells     [][]Cell
}

// Cell is one square of a Drawing.
type Cell struct {
	Text string
	Mark Mark
}

// Mark is a cell's part in the answer, as a set of bits.
type Mark int

// The marks.
const (
	Chosen Mark = 1 << iota // counted in the answer
	Moved                   // changed to get it
)

// Window draws the part of a rows × columns board that holds the marked cells.
func Window(rows, columns, most int, marked [][2]int, cell func(row, column int) Cell) *Drawing {
	window := func(axis, length int) (from, to int) {
		low, high := length, 0
		for _, m := range marked {
			low, high = min(low, m[axis]), max(high, m[axis])
		}
		size := min(length, max(most, high-low+1))
		from = max(0, min(length-size, (low+high+1-size)/2))
		return from, from + size
	}
	top, bottom := window(0, rows)
	left, right := window(1, columns)
	d := &Drawing{Top: top, Left: left, Partial: bottom-top < rows || right-left < columns}
	for r := top; r < bottom; r++ {
		var line []Cell
		for c := left; c < right; c++ {
			line = append(line, cell(r, c))
		}
		d.Cells = append(d.Cells, line)
	}
	return d
}
