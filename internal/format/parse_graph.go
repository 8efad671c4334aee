package format

import "slices"

func (p *parser) startsEdges() bool {
	return slices.Contains([]string{"edges", "edge", "connected", "directed", "undirected", "acyclic"}, p.peekWord())
}

func (p *parser) tree() []*element {
	const hint = "write it as in: tree on N"
	e := &element{at: p.here(), graph: graph{connected: true, acyclic: true}}
	e.graph.rooted = p.word("rooted")
	p.needWord("tree", hint)
	p.needWord("on", hint)
	e.graph.vertices = p.expression()
	e.count = binary("-", e.graph.vertices, integer(1))
	p.imply(">=", e.count, integer(0), "a tree has a vertex")
	return p.graphTail(e)
}

// edges reads what follows the count in "M connected edges on N".
func (p *parser) edges(e *element) []*element {
	const hint = "write it as in: M edges on N, or: M connected edges on N"
	if e.countMax != nil {
		p.fail(e.at, hint, "the number of edges must be in the input")
	}
	g := &e.graph
	for !p.word("edges", "edge") {
		switch {
		case p.word("connected"):
			g.connected = true
		case p.word("directed"):
			g.directed = true
		case p.word("acyclic"):
			g.acyclic = true
		default:
			if !p.word("undirected") {
				p.expected(`"edges"`, hint)
			}
		}
	}
	p.needWord("on", hint)
	g.vertices = p.expression()
	p.sizedRange(e)
	for _, v := range e.count.uses {
		v.edges = true
	}
	return p.graphTail(e)
}

// graphTail reads the options of a graph and the other fields of its lines.
func (p *parser) graphTail(e *element) []*element {
	g := &e.graph
	e.kind, p.graphs, g.first = kindGraph, true, p.firstNumber()
	for more := p.word("with"); more; more = p.word("and") {
		switch at := p.here(); {
		case p.word("loops"):
			if g.loops = true; g.acyclic {
				p.fail(at, "leave loops out", "a loop is a cycle")
			}
		case p.word("repeats"):
			if g.repeats = true; g.forest() {
				p.fail(at, "leave repeats out", "a repeated edge is a cycle")
			}
		default:
			p.expected("loops or repeats", "write it as in: M edges on N with loops and repeats")
		}
	}
	if p.peekWord() == "from" {
		g.first = p.firstNumber()
	}
	p.sized(e, g.vertices)
	for _, v := range g.vertices.uses {
		v.vertices = true
	}
	n := g.vertices
	if g.connected {
		p.imply(">=", e.count, binary("-", n, integer(1)), "there are enough edges to connect the vertices")
	}
	g.room = g.mostEdges()
	p.imply("<=", e.count, g.room, "there is room for the edges")
	if p.sign(":") {
		defer p.open()()
		e.body = p.fields()
	}
	return []*element{e}
}

func (g *graph) forest() bool { return g.acyclic && !g.directed }

// ordered reports whether "u v" and "v u" can both be edges.
func (g *graph) ordered() bool { return g.directed && !g.acyclic }

// mostEdges is how many edges the vertices have room for.
func (g *graph) mostEdges() *expr {
	n := g.vertices
	fewer := binary("max", binary("-", n, integer(1)), integer(0))
	if g.forest() {
		return fewer
	}
	most := binary("*", n, fewer)
	if !g.ordered() {
		most = binary("/", most, integer(2))
	}
	if g.loops {
		most = binary("+", most, n)
	}
	if g.repeats {
		most = binary("*", most, integer(MaxCells))
	}
	return most
}
