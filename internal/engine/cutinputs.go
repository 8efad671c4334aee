package engine

import (
	"crypto/sha256"
	"errors"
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
	counts map[*program]int
}

func (c *cutInputs) add(g *generatorRun, x execution, input []byte) {
	p := g.program
	p.notes.addf("the generator %s prints an error for some seeds, but exits with 0, so its inputs may stop short", p.file.Path)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byHash == nil {
		c.byHash = map[[sha256.Size]byte]*Fault{}
		c.faults = map[*program]*Fault{}
		c.counts = map[*program]int{}
	}
	c.counts[p]++
	if c.faults[p] == nil {
		c.faults[p] = p.fault(x, nil)
		c.faults[p].What = fmt.Sprintf("prints the trace of an error, as with seed %d", g.seed)
	}
	c.byHash[sha256.Sum256(input)] = c.faults[p]
}

const mendGenerator = "mend the generator, or stop it printing that error if it is harmless"

// faultFor blames the generator if it may have cut an input short, and else returns nil. The consequence ends its message.
func (c *cutInputs) faultFor(input blob.Blob, consequence string) error {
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
	withInput.What += ", " + consequence
	return hint.Add(&withInput, mendGenerator)
}

// explain adds to the fault of another program that its input may have been cut short.
func (c *cutInputs) explain(err error) error {
	fault, isFault := errors.AsType[*Fault](err)
	if !isFault || fault.Input == nil || fault.Role == roleGenerator {
		return err
	}
	if cut := c.faultFor(*fault.Input, "so this input may stop short"); cut != nil {
		return hint.Add(err, firstLine(cut))
	}
	return err
}

// findAlwaysFailing blames a generator that has met an error with every seed, since a pass on its inputs shows nothing.
func (c *cutInputs) findAlwaysFailing() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for p, fault := range c.faults {
		if c.counts[p] >= enoughToTell && !p.ranCleanly.Load() {
			always := *fault
			always.What = "prints the trace of an error with every seed, so its inputs may all stop short"
			return hint.Add(&always, mendGenerator)
		}
	}
	return nil
}
