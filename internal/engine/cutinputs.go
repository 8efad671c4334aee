package engine

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
)

// cutInputs holds the inputs that a generator made beside the trace of an error. The error may be harmless, so
// a solution may pass on one. But it may also have cut the input short, so none may fail. It is safe for concurrent use.
type cutInputs struct {
	mu     sync.Mutex
	byHash map[[sha256.Size]byte]*Fault
	faults map[*program]*Fault // one for each generator, since there may be millions of inputs
}

func (c *cutInputs) add(g *generatorRun, x execution, input []byte) {
	p := g.program
	p.notes.addf("the generator %s prints an error for some seeds, but exits with 0, so its inputs may stop short", p.file.Path)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byHash == nil {
		c.byHash = map[[sha256.Size]byte]*Fault{}
		c.faults = map[*program]*Fault{}
	}
	if c.faults[p] == nil {
		c.faults[p] = p.fault(x, nil)
		c.faults[p].What = fmt.Sprintf("prints the trace of an error, as with seed %d, and the solution fails on such an input", g.seed)
	}
	c.byHash[sha256.Sum256(input)] = c.faults[p]
}

// faultFor blames the generator of an input on which the solution fails, or returns nil.
func (c *cutInputs) faultFor(input blob.Blob) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byHash == nil {
		return nil
	}
	fault := c.byHash[sha256.Sum256(bytesOf(input))]
	if fault == nil {
		return nil
	}
	withInput := *fault
	withInput.Input = &input
	return hint.Add(&withInput, "mend the generator, or stop it printing that error if it is harmless")
}
