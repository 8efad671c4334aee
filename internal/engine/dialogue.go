package engine

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

// Turn is what one side of an interactive problem said before the other spoke.
type Turn struct {
	Solution bool
	Text     string
}

const (
	turnsKept = 100 // at each end of a dialogue
	turnBytes = 2 << 10
)

// dialogue keeps the start and the end of what two programs say to each other.
type dialogue struct {
	mu         sync.Mutex
	turns      []Turn
	turnIsFull bool // the rest of the last turn is not kept
	dropped    int
	said       []byte        // by the solution, whole up to longestWitness
	printed    limit.Bytes   // by the solution
	silence    time.Duration // since the last word
}

// relay copies until from ends. It reads on after the listener has gone, so that no side dies of a broken pipe.
func (d *dialogue) relay(speaker Role, from io.Reader, to io.Writer) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if n > 0 {
			d.record(speaker, buffer[:n])
			_, _ = to.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

func (d *dialogue) record(speaker Role, said []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.silence = 0
	solution := speaker != roleInteractor
	if solution {
		d.printed += limit.Bytes(len(said))
		d.said = append(d.said, said[:min(len(said), longestWitness-len(d.said))]...)
	}
	if len(d.turns) == 0 || d.turns[len(d.turns)-1].Solution != solution {
		d.startTurn(Turn{Solution: solution})
	}
	current := &d.turns[len(d.turns)-1]
	if d.turnIsFull {
		return
	}
	current.Text += string(said[:min(len(said), turnBytes)])
	if len(current.Text) >= turnBytes {
		current.Text = string(text.Head([]byte(current.Text), turnBytes))
		d.turnIsFull = true
	}
}

func (d *dialogue) startTurn(turn Turn) {
	if len(d.turns) == 2*turnsKept { // drop one of each side's, so that they still alternate
		d.turns = slices.Delete(d.turns, turnsKept, turnsKept+2)
		d.dropped += 2
	}
	d.turns = append(d.turns, turn)
	d.turnIsFull = false
}

// advance lets some time pass. It returns how much the solution has printed, and for how long nobody has spoken.
func (d *dialogue) advance(passed time.Duration) (printed limit.Bytes, silence time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.silence += passed
	return d.printed, d.silence
}

// interactorsLastLine may be asked while the two still talk.
func (d *dialogue) interactorsLastLine() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return lastReplyLine(d.turns)
}

// lastReplyLine is the last line of the interactor's last turn, or "" if it has not spoken.
func lastReplyLine(turns []Turn) string {
	for _, turn := range slices.Backward(turns) {
		if !turn.Solution {
			return lastLine(turn.Text)
		}
	}
	return ""
}

// transcript is for a dialogue that is over.
func (d *dialogue) transcript() []Turn {
	if d.dropped == 0 {
		return d.turns
	}
	gap := Turn{Text: fmt.Sprintf("[… %d more turns …]\n", d.dropped)}
	return slices.Insert(slices.Clone(d.turns), turnsKept, gap)
}
