package format

func (g *generator) graph(e *element) bool {
	kind := &e.graph
	n, m := kind.vertices.eval(g.env), e.count.eval(g.env)
	if m > kind.room.eval(g.env) || kind.connected && m < n-1 {
		return g.fail(e, "the vertices and the number of edges do not go together")
	}
	if !g.spend(e, n) {
		return false
	}
	if g.cells -= n; !g.spend(e, m) { // vertices cost effort, but only edges fill the input
		return false
	}
	g.cells += m // two ends each
	left := g.left
	defer func() { g.left = left }()
	fields := func() bool { return g.body(e.body) }
	for i, ends := range g.relabel(kind, int(n), g.edges(kind, int(n), int(m))) {
		g.left = m - int64(i) - 1
		if g.edge(kind, ends); e.body != nil && !g.retry(fields) {
			return false
		}
		g.newline()
	}
	return true
}

// parent picks the parent of vertex v > 0 among the vertices before it.
func (g *generator) parent(s shape, v int) int {
	switch s {
	case path:
		return v - 1
	case star:
		return 0
	case caterpillar:
		return (v - 1) &^ 1
	case balanced:
		return (v - 1) / 2
	}
	return g.rand.IntN(v)
}

// edges makes m edges, a spanning tree's first where one is needed or asked
// for. Unless both directions are allowed, each goes from a lower to a higher vertex.
func (g *generator) edges(kind *graph, n, m int) []edge {
	edges := make([]edge, 0, m)
	var seen map[edge]bool
	if !kind.repeats && !kind.forest() {
		seen = make(map[edge]bool, m)
	}
	add := func(u, v int) {
		if u > v && !kind.ordered() {
			u, v = v, u
		}
		e := edge{int32(u), int32(v)}
		if len(edges) < m && (u != v || kind.loops) && !seen[e] {
			if edges = append(edges, e); seen != nil {
				seen[e] = true
			}
		}
	}
	if s := g.style.shape; kind.connected || kind.forest() || s != anyShape {
		if s == anyShape {
			s = []shape{bushy, bushy, bushy, balanced, path, star, caterpillar}[g.rand.IntN(7)]
		}
		for v := 1; v < n; v++ {
			if g.rand.IntN(n-v) < m-len(edges) { // with too few edges, a random part of the tree
				add(g.parent(s, v), v)
			}
		}
	}
	if len(edges) < m && !kind.repeats && 4*m > n*n { // too dense to hit the free pairs by chance
		for _, pair := range g.rand.Perm(n * n) {
			add(pair/n, pair%n)
		}
	}
	for len(edges) < m {
		add(g.rand.IntN(n), g.rand.IntN(n))
	}
	return edges
}

// relabel hides how the edges were made, except in the sorted families and
// now and then in a shaped one, where the plain numbering is the hard case.
func (g *generator) relabel(kind *graph, n int, edges []edge) []edge {
	if g.style.order == ascending || g.style.shape != anyShape && g.rand.IntN(2) == 0 || n == 0 {
		return edges
	}
	label := g.rand.Perm(n)
	for v := 0; kind.rooted && label[0] != 0; v++ {
		if label[v] == 0 {
			label[v], label[0] = label[0], 0
		}
	}
	for i, e := range edges {
		if !kind.rooted && !kind.directed && g.rand.IntN(2) == 0 {
			e[0], e[1] = e[1], e[0]
		}
		edges[i] = edge{int32(label[e[0]]), int32(label[e[1]])}
	}
	g.rand.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	return edges
}
