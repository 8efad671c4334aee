package engine

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/maphash"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// variety counts the different inputs that generator programs have made. One that is
// seeded by the clock, or not at all, makes thousands of runs out of a few inputs.
type variety struct {
	runs int
	seen map[uint64]bool

	firstAnswer   *blob.Blob
	answeredAlike int // runs with that answer; negative once one has had another
}

// plentyOfInputs ends the count, and so bounds its memory.
const plentyOfInputs = 4096

var inputHashSeed = maphash.MakeSeed()

// hashIfSeeded returns a hash of a trial's input if a generator program made that from a seed, or else 0.
func hashIfSeeded(p *problem.Problem, e loadedTrial) uint64 {
	if e.trial.Draw == nil {
		return 0
	}
	family, err := p.Family(e.trial.Draw.Family)
	if err != nil || family.Program == nil || family.Fixed {
		return 0
	}
	return maphash.Bytes(inputHashSeed, bytesOf(e.input))
}

func (v *variety) add(o outcome) {
	if o.seededHash == 0 || len(v.seen) == plentyOfInputs {
		return
	}
	if v.seen == nil {
		v.seen = map[uint64]bool{}
	}
	v.runs++
	v.seen[o.seededHash] = true

	v.firstAnswer = cmp.Or(v.firstAnswer, o.seededAnswer)
	if o.seededAnswer == nil || v.answeredAlike < 0 {
		return
	}
	v.answeredAlike++
	if !bytes.Equal(bytesOf(*o.seededAnswer), bytesOf(*v.firstAnswer)) {
		v.answeredAlike = -1
	}
}

// noteRepeats says so if a solution has passed on far fewer inputs than runs.
func noteRepeats(s *session) {
	const runsForEach = 10
	v := s.variety
	isFew := len(v.seen) > 0 && len(v.seen) < plentyOfInputs && len(v.seen)*runsForEach <= v.runs
	if !isFew || s.result.Failure != nil || s.problem.Trusted {
		return
	}
	s.notes.add(Note{
		Text:  fmt.Sprintf("the generator made only %s in %s", text.Count(len(v.seen), "different input"), text.Count(v.runs, "run")),
		Hints: []string{"if the problem has more, see that it takes its seed from its last argument, and not from the clock"},
	})
}

// noteOneAnswer says so if a solution has passed on many inputs that all have one answer, as they do if no program can read them.
// A checker program may need little of an answer.
func noteOneAnswer(s *session) {
	v := s.variety
	isMany := min(len(v.seen), v.answeredAlike) >= 2*enoughToTell
	if !isMany || s.result.Failure != nil || s.problem.Trusted || s.problem.Checker != nil || isBlank(*v.firstAnswer) {
		return
	}
	s.notes.add(Note{
		Text:  fmt.Sprintf("every input that the generator made has the same answer, %q, so they test little", excerpt(bytesOf(*v.firstAnswer))),
		Hints: []string{"look at one with judge gen, and see that it is in the problem's format"},
	})
}
