package candy

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/judge/judge/internal/problem"
)

// maker builds one board. Most families make one chosen swap the only best.
type maker struct {
	board
	*rand.Rand
	problem.Aim
	size    problem.Size
	palette []byte // the colours, shuffled; the first is the one that matters
}

func (m *maker) side(least int64) {
	m.n = int(m.size.Pick(m.Rand, m.size.Top(minSide, least), maxSide))
	m.text = bytes.Repeat([]byte("\n"), m.n*(m.n+1))
}

func (m *maker) fill(colour func(row, column int) byte) {
	for i := range m.n * m.n {
		*m.at(cell{i / m.n, i % m.n}) = colour(i/m.n, i%m.n)
	}
}

func (m *maker) noise(count int) { m.fill(func(_, _ int) byte { return m.palette[m.IntN(count)] }) }

// quiet is a pattern with the lowest answer there is, 2.
func (m *maker) quiet() {
	down, across, shift := 2, 1, m.IntN(4)
	if m.IntN(2) == 0 {
		down, across = 1, 2
	}
	m.fill(func(row, column int) byte { return m.palette[(down*row+across*column+shift)%4] })
}

// paint colours a cell if it is on the board.
func (m *maker) paint(c cell, colour byte) {
	if m.inside(c) {
		*m.at(c) = colour
	}
}

// avoid recolours a cell if it has the colour that matters.
func (m *maker) avoid(c cell) {
	if m.inside(c) && *m.at(c) == m.palette[0] {
		*m.at(c) = m.palette[1+m.IntN(3)]
	}
}

// Where along one axis a cell is put.
const (
	last = iota
	first
	inside
)

func (m *maker) position(where int) int { return []int{m.n - 1, 0, 1 + m.IntN(m.n-2)}[where] }

// swapAim is one kind of swap: where the target is, where the donor, and which way the run lies.
type swapAim struct {
	down, across    int
	direction, axis cell
}

func swapAims() (all []swapAim) {
	for i := range 9 {
		for _, d := range directions() {
			for _, axis := range axes() {
				// On a 3×3 board, which has one cell of each kind:
				b, at := board{n: 3}, cell{[]int{2, 0, 1}[i/3], []int{2, 0, 1}[i%3]}
				along := d[0]*axis[0]+d[1]*axis[1] != 0
				if b.inside(step(at, d, 1)) && (!along || b.inside(step(at, d, -1))) {
					all = append(all, swapAim{i / 3, i % 3, d, axis})
				}
			}
		}
	}
	return all
}

func (m *maker) swaps() {
	aims := swapAims()
	aim := aims[m.Next(len(aims))]
	m.side(4)
	m.aimSwap(aim, m.Next(2) == 0)
}

// farSwap makes the best swap in the last row or column, for a run as long as the board.
func (m *maker) farSwap() {
	m.side(maxSide)
	m.aimSwap([]swapAim{
		{last, last, cell{-1, 0}, cell{0, 1}}, {last, last, cell{0, -1}, cell{1, 0}},
		{last, inside, cell{-1, 0}, cell{0, 1}}, {inside, last, cell{0, -1}, cell{1, 0}},
	}[m.Next(4)], true)
}

// aimSwap tries a few boards, since a small one may have no room for the swap to be the only best.
func (m *maker) aimSwap(aim swapAim, toEdges bool) {
	for range 20 {
		if m.n > 6 {
			m.quiet()
		} else {
			m.noise(4)
		}
		target := cell{m.position(aim.down), m.position(aim.across)}
		donor := step(target, aim.direction, 1)
		fixed := []cell{donor, target}
		for _, sign := range []int{-1, 1} {
			for c := step(target, aim.axis, sign); m.inside(c) && c != donor && (toEdges || m.IntN(4) > 0); c = step(c, aim.axis, sign) {
				fixed = append(fixed, c)
			}
		}
		for _, c := range fixed {
			m.paint(c, m.palette[0])
		}
		if m.avoid(target); len(fixed) >= 4 && m.silence(fixed, func() run { return m.run(donor, target, aim.axis) }) {
			return
		}
	}
}

// silence recolours free cells until no other run is as long as the wanted one.
func (m *maker) silence(fixed []cell, wanted func() run) bool {
	for range 60 {
		want := wanted()
		var free []cell
		for r := range m.runs {
			if r.length >= want.length && r != want {
				free = slices.DeleteFunc(append(r.cells(), r.donor), func(c cell) bool { return slices.Contains(fixed, c) })
				if len(free) == 0 {
					return false
				}
				break
			}
		}
		if free == nil {
			return true
		}
		m.paint(free[m.IntN(len(free))], colours[m.IntN(4)])
	}
	return false
}

// line starts a quiet board, and returns the cells of one row or column and the step off it.
func (m *maker) line(least int64) (cells []cell, off cell) {
	m.side(least)
	m.quiet()
	k := m.Next(2)
	off = axes()[1-k]
	return run{start: step(cell{}, off, m.position(m.Next(3))), axis: axes()[k], length: m.n}.cells(), off
}

// isolate paints cells of a line, and keeps their colour from the lines beside it.
func (m *maker) isolate(line, cells []cell, off cell) {
	for _, c := range line {
		m.avoid(c)
		m.avoid(step(c, off, 1))
		m.avoid(step(c, off, -1))
	}
	for _, c := range cells {
		m.paint(c, m.palette[0])
	}
}

// standing has its best run on the board already, where no swap rebuilds it.
func (m *maker) standing() {
	line, off := m.line(4)
	m.isolate(line, [][]cell{line, line[1:], line[:m.n-1]}[m.Next(3)], off)
}

// nearMiss has a gap that nothing may fill, and a candy that looks as if it could.
func (m *maker) nearMiss() {
	line, off := m.line(5)
	m.isolate(line, line, off)
	i := m.IntN(m.n)
	gap, axis, side := line[i], cell{off[1], off[0]}, 1-2*m.IntN(2)
	if !m.inside(step(gap, off, side)) {
		side = -side
	}
	m.avoid(gap)
	switch m.Next(6) {
	case 0: // diagonally
		m.paint(step(step(gap, off, side), axis, 1-2*m.IntN(2)), m.palette[0])
	case 1: // two cells away
		m.paint(step(gap, off, 2*side), m.palette[0])
	case 2: // over the edge of the board
		m.paint(step(gap, off, side*(m.n-1)), m.palette[0])
	case 3: // two gaps, each with a donor
		for _, c := range []cell{gap, line[(i+1+m.IntN(m.n-1))%m.n]} {
			m.avoid(c)
			m.paint(step(c, off, side), m.palette[0])
		}
	case 4: // a run that goes on at the start of the next line
		m.isolate(line, line[m.n/2:], off)
		for _, c := range line[:m.n/2] {
			m.paint(step(c, off, 1), m.palette[0])
		}
	}
}

// gaps has several gaps in one line, some with a donor.
func (m *maker) gaps() {
	line, off := m.line(7)
	m.isolate(line, line, off)
	for i := m.IntN(2); i < m.n; i += 2 + m.IntN(3) {
		if m.avoid(line[i]); m.IntN(4) > 0 {
			side := step(line[i], off, 1-2*m.IntN(2))
			if !m.inside(side) {
				side = step(side, step(line[i], side, -1), 2)
			}
			m.paint(side, m.palette[0])
		}
	}
}

func (m *maker) lowest() {
	m.side(minSide)
	m.quiet()
	for range m.Next(3) {
		m.paint(cell{m.IntN(m.n), m.IntN(m.n)}, m.palette[m.IntN(4)])
	}
}

func (m *maker) uniform() {
	m.side(minSide)
	m.noise(4)
}

func (m *maker) fewColours() {
	m.side(minSide)
	m.noise(2 + m.Next(2))
}

func (m *maker) oddOne() {
	m.side(minSide)
	m.noise(1)
	m.paint(cell{m.position(m.Next(3)), m.position(m.Next(3))}, m.palette[1])
}
