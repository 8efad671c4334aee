package tetromino

import (
	"math/rand/v2"

	"github.com/judge/judge/internal/problem"
)

// maker builds one board. A board only shows a fault if its answer depends on
// the faulty spot, so most families make one chosen placement the only best.
type maker struct {
	board
	*rand.Rand
	problem.Aim
	size problem.Size
}

func (m *maker) nextShape() shape { return shapes()[m.Next(len(shapes()))] }

func (m *maker) between(low, high int) int { return low + m.IntN(high-low+1) }

// sides draws the board's sides, at least the given length where the size allows.
func (m *maker) sides(least int64) {
	least = m.size.Top(minSide, least)
	m.resize(int(m.size.Pick(m.Rand, least, maxSide)), int(m.size.Pick(m.Rand, least, maxSide)))
}

func (m *maker) resize(rows, columns int) {
	m.board = board{rows, columns, make([]int32, rows*columns)}
}

func (m *maker) fill(low, high int) {
	for i := range m.values {
		m.values[i] = int32(m.between(low, high))
	}
}

func (m *maker) paint(cells []cell, low, high int) {
	for _, c := range cells {
		*m.at(c) = int32(m.between(low, high))
	}
}

// Where along one axis a shape is put.
const (
	first = iota
	last
	inside
	anywhere
)

func (m *maker) place(s shape, down, across int) shape {
	offset := func(where, free int) int {
		switch {
		case where == first:
			return 0
		case where == last:
			return free
		case where == inside && free >= 2:
			return m.between(1, free-1)
		}
		return m.IntN(free + 1)
	}
	height, width := s.extent()
	return s.moved(offset(down, m.rows-height), offset(across, m.columns-width))
}

// plant fills the board with noise that stays below the cells of s.
func (m *maker) plant(s shape) {
	split := []int{1, 3, 9, 255, 600, maxValue - 1}[m.IntN(6)]
	m.fill(max(1, split-[]int{0, 2, maxValue}[m.IntN(3)]), split)
	m.paint(s[:], split+1, min(maxValue, split+[]int{1, 5, maxValue}[m.IntN(3)]))
}

func (m *maker) corners() {
	m.sides(minSide)
	s := m.place(m.nextShape(), 1-m.Next(2), 1-m.Next(2))
	m.fill(1, 1)
	m.paint(s[:], 2, 2)
}

func (m *maker) edges() {
	m.sides(6)
	s := m.nextShape()
	where := [][2]int{{inside, inside}, {last, inside}, {inside, last}, {first, inside}, {inside, first}}[m.Next(5)]
	m.plant(m.place(s, where[0], where[1]))
}

// oblong puts the best where N used for M, or M for N, cannot reach.
func (m *maker) oblong() {
	m.sides(7)
	s, long := m.nextShape(), max(m.rows, m.columns)
	if m.Next(2) == 0 {
		m.resize(minSide, long)
		m.plant(m.place(s, anywhere, last))
	} else {
		m.resize(long, minSide)
		m.plant(m.place(s, last, anywhere))
	}
}

// windowMisses are the ways to keep four cells of a 2×3 window that are not connected.
func windowMisses() (all []shape) {
	for _, gone := range [][2]int{{1, 4}, {0, 4}, {1, 3}, {1, 5}, {2, 4}} {
		var wide, tall []cell
		for i := range 6 {
			if i != gone[0] && i != gone[1] {
				wide, tall = append(wide, cell{i / 3, i % 3}), append(tall, cell{i % 3, i / 3})
			}
		}
		all = append(all, shape(wide), shape(tall))
	}
	return all
}

// nearMiss sets high cells that no tetromino covers at once.
func (m *maker) nearMiss() {
	m.sides(5)
	m.fill(1, 1+m.IntN(3))
	misses := windowMisses()
	if kind := m.Next(3 * len(misses)); kind < len(misses) {
		s := m.place(misses[kind], anywhere, anywhere)
		m.paint(s[:], 900, maxValue)
		return
	}
	s := m.place(shapes()[m.IntN(len(shapes()))], anywhere, anywhere)
	cells := s[:]
	near := s[m.IntN(4)]
	stray := cell{max(0, min(m.rows-1, near[0]+m.between(-1, 1))), max(0, min(m.columns-1, near[1]+m.between(-1, 1)))}
	if cells = append(cells, stray); m.IntN(3) > 0 { // otherwise five cells
		gone := m.IntN(4)
		cells = append(cells[:gone:gone], cells[gone+1:]...)
	}
	m.paint(cells, 900, maxValue)
}

// opposite sets high cells that only touch if an index wraps around.
func (m *maker) opposite() {
	m.sides(5)
	m.fill(1, 1+m.IntN(3))
	kind, s := m.Next(4), m.nextShape()
	height, width := s.extent()
	if kind == 0 && height > 1 || width == 1 {
		s = s.moved(m.rows-m.between(1, height-1), m.IntN(m.columns-width+1))
	} else {
		s = s.moved(m.IntN(m.rows-height+1), m.columns-m.between(1, width-1))
	}
	for i, c := range s {
		if kind == 2 { // as in a flat array, where a row runs on into the next
			c[0] += c[1] / m.columns
		}
		s[i] = cell{c[0] % m.rows, c[1] % m.columns}
	}
	if kind == 3 { // all along two opposite edges
		rows := m.IntN(2) == 0
		for i := range m.values {
			if r, c := i/m.columns, i%m.columns; rows && r%(m.rows-1) == 0 || !rows && c%(m.columns-1) == 0 {
				m.values[i] = int32(m.between(1, maxValue))
			}
		}
		return
	}
	m.paint(s[:], 900, maxValue)
}

// peaks sets one to three high cells, which a search may count twice.
func (m *maker) peaks() {
	m.sides(minSide)
	m.fill(1, 1+m.IntN(9))
	count := 1 + m.Next(3)
	s := m.place(shapes()[m.IntN(len(shapes()))], m.IntN(4), m.IntN(4))
	m.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
	m.paint(s[:count], 500, maxValue)
}

// decoy hides the best from greedy searches: one of its cells is low, and the highest cell is elsewhere.
func (m *maker) decoy() {
	m.sides(6)
	m.fill(1, 3)
	s := m.place(m.nextShape(), anywhere, anywhere)
	m.paint(s[:], 700, 900)
	weak := m.Next(4)
	m.paint(s[weak:weak+1], 4, 5)
	m.elsewhere(s, func() []cell { return []cell{{m.IntN(m.rows), m.IntN(m.columns)}} }, maxValue)
}

// elsewhere paints cells that draw yields, as far from s as it finds room.
func (m *maker) elsewhere(s shape, draw func() []cell, value int) []cell {
	var farthest []cell
	most := 0
	for range 12 {
		cells, gap := draw(), 2*maxSide
		for _, a := range cells {
			for _, b := range s {
				gap = min(gap, max(a[0]-b[0], b[0]-a[0])+max(a[1]-b[1], b[1]-a[1]))
			}
		}
		if gap > most {
			farthest, most = cells, gap
		}
	}
	m.paint(farthest, value, value)
	return farthest
}

// nearTie has a rival that loses by one, which a wrong bound prunes in favour of.
func (m *maker) nearTie() {
	m.sides(6)
	top := []int{5, 100, maxValue}[m.IntN(3)]
	m.fill(1, top/2)
	s := m.place(m.nextShape(), []int{last, anywhere}[m.IntN(2)], anywhere)
	m.paint(s[:], top, top)
	rival := m.elsewhere(s, func() []cell {
		other := m.place(shapes()[m.IntN(len(shapes()))], anywhere, anywhere)
		return other[:]
	}, top)
	if rival != nil {
		*m.at(rival[m.IntN(4)])--
	}
}

func (m *maker) flat() {
	m.sides(minSide)
	v := []int{1, maxValue, m.between(2, maxValue-1)}[m.Next(3)]
	m.fill(v, v)
}

func (m *maker) uniform() {
	m.sides(minSide)
	m.fill(1, maxValue)
}

func (m *maker) fewValues() {
	m.sides(minSide)
	m.fill(1, 2+m.IntN(3))
	switch m.Next(3) {
	case 1:
		for i, v := range m.values {
			m.values[i] = maxValue + 1 - v
		}
	case 2:
		for i, v := range m.values {
			m.values[i] = 1 + (maxValue-1)*(1/v)
		}
	}
}

// thin reaches one side's limit cheaply, with the longest lines and the best at the far end.
func (m *maker) thin() {
	long := int(m.size.Top(minSide, maxSide))
	if m.Next(2) == 0 {
		m.resize(minSide, long)
	} else {
		m.resize(long, minSide)
	}
	s := m.place(shapes()[m.IntN(len(shapes()))], last, last)
	m.fill(maxValue-100, maxValue-1)
	if m.Next(2) == 0 && m.columns > 2*minSide { // a first row of nothing but four digits
		s = shape{{0, 0}, {0, 1}, {0, 2}, {0, 3}}.moved(0, m.columns-4)
		m.fill(1, maxValue-1)
		for c := range m.columns {
			m.values[c] = maxValue
		}
	}
	m.paint(s[:], maxValue, maxValue)
}

// farCorner is a full board whose best lies in the last rows and columns. Every
// other cell has four digits, for length, and a near-best at the very start
// lets a pruned search do as well as it does on uniform values.
func (m *maker) farCorner() {
	m.sides(maxSide)
	m.fill(100, maxValue-10)
	for i := range m.values {
		if r, c := i/m.columns, i%m.columns; (r+c)%2 == 0 && r > 3 && r < m.rows-5 {
			m.values[i] = maxValue
		}
	}
	m.paint([]cell{{0, 0}, {0, 1}, {0, 2}, {0, 3}}, maxValue-1, maxValue-1)
	s := m.place(m.nextShape(), last, last)
	m.paint(s[:], maxValue, maxValue)
}

// slowPruning has a maximum that promises far more than any placement gives.
func (m *maker) slowPruning() {
	m.sides(minSide)
	m.fill(400, 500)
	m.values[len(m.values)-1] = maxValue
}
