package format

import "github.com/judge/judge/internal/text"

// edge joins two vertices, numbered from 0.
type edge [2]int32

// key is the same for two edges that count as a repeat.
func (g *graph) key(e edge) edge {
	if !g.directed && e[0] > e[1] {
		return edge{e[1], e[0]}
	}
	return e
}

// components is a union-find over vertices.
type components []int32

func newComponents(n int) components {
	c := make(components, n)
	for i := range c {
		c[i] = int32(i)
	}
	return c
}

func (c components) find(v int32) int32 {
	for c[v] != v {
		c[v], v = c[c[v]], c[c[v]]
	}
	return v
}

func (r *reader) graph(e *element, out *value) bool {
	g, start := &e.graph, r.pos
	n, m := g.vertices.eval(r.env), e.count.eval(r.env)
	if n < 0 || n > MaxCells || m < 0 {
		return r.fail(start, "a graph cannot have %s vertices and %s edges", text.Number(n), text.Number(m))
	}
	var parts components
	if g.connected || g.forest() {
		parts = newComponents(int(n))
	}
	var seen map[edge]bool
	if !g.repeats && !g.forest() {
		seen = make(map[edge]bool, min(m, int64(len(r.in)-r.pos)/4))
	}
	var hasParent []bool
	if g.rooted {
		hasParent = make([]bool, n)
	}
	vertex := &element{variable: &variable{name: "the vertex"}}
	var edges []edge
	var starts []int
	for range m {
		var ends edge
		at := r.pos
		for i := range ends {
			if !r.space() {
				return false
			}
			v, ok := r.item(vertex, g.first, g.first+n-1)
			if !ok {
				return false
			}
			ends[i] = int32(v - g.first)
		}
		switch {
		case ends[0] == ends[1] && !g.loops:
			return r.fail(at, "this edge is a loop")
		case seen[g.key(ends)]:
			return r.fail(at, "this edge repeats an earlier one")
		case g.forest() && parts.find(ends[0]) == parts.find(ends[1]):
			return r.fail(at, "this edge closes a cycle")
		case g.rooted && (ends[1] == 0 || hasParent[ends[1]]):
			return r.fail(at, "each line is a parent and its child, and vertex %d cannot have this parent", int64(ends[1])+g.first)
		}
		if seen != nil {
			seen[g.key(ends)] = true
		}
		if parts != nil {
			parts[parts.find(ends[0])] = parts.find(ends[1])
		}
		if g.rooted {
			hasParent[ends[1]] = true
		}
		values, ok := r.body(e.body)
		if !ok || !r.newline() {
			return false
		}
		r.size.Cells += 2
		if edges, starts = append(edges, ends), append(starts, at); r.keep {
			out.rounds = append(out.rounds, values)
		}
	}
	for v := int32(1); g.connected && int64(v) < n; v++ {
		if parts.find(v) != parts.find(0) {
			return r.fail(start, "the graph is not connected: no path joins %d and %d", g.first, int64(v)+g.first)
		}
	}
	if g.directed && g.acyclic {
		if i := edgeOnCycle(int(n), edges); i >= 0 {
			return r.fail(starts[i], "this edge is on a cycle")
		}
	}
	out.edges = edges
	return true
}

// edgeOnCycle returns the index of an edge on a directed cycle, or -1.
func edgeOnCycle(n int, edges []edge) int {
	const unseen, onPath, finished = 0, 1, 2
	// Lists of edges by their first vertex; indices are one too high, so that 0 ends a list.
	head, next, state := make([]int32, n), make([]int32, len(edges)), make([]byte, n)
	for i, e := range edges {
		next[i], head[e[0]] = head[e[0]], int32(i+1)
	}
	var path []int32
	for _, e := range edges {
		if state[e[0]] == unseen {
			path = append(path, e[0])
		}
		for len(path) > 0 {
			v := path[len(path)-1]
			i := head[v] - 1
			if state[v] = onPath; i < 0 {
				state[v], path = finished, path[:len(path)-1]
				continue
			}
			head[v] = next[i]
			if to := edges[i][1]; state[to] == onPath {
				return int(i)
			} else if state[to] == unseen {
				path = append(path, to)
			}
		}
	}
	return -1
}
