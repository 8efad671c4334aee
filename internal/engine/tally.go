package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/text"
)

// Tally is how much of a test or a search was really checked.
type Tally struct {
	Runs         int
	Compared     int // runs that had an answer to compare the output with
	LargestInput limit.Bytes

	generated, generatedCompared int
	emptyAnswers                 int
	withOwnNote                  int
	generatedText                bool // some generated input was not empty
	reachedFullSize              bool
}

// Uncompared counts the runs that were only checked for crashes and limits.
func (t Tally) Uncompared() int { return t.Runs - t.Compared }

// OnlySmall reports whether every input was small, and the problem may have
// larger ones. The runs then say little about time, memory and overflow.
func (t Tally) OnlySmall() bool {
	const small = 8 * limit.KB
	return t.Runs > 0 && t.LargestInput < small && !t.reachedFullSize
}

func (t *Tally) count(o outcome, p *problem.Problem) {
	t.Runs++
	if o.Compared {
		t.Compared++
	}
	if o.Kind == problem.Generated {
		t.generated++
		t.generatedText = t.generatedText || o.inputSize > 0
		if o.Compared {
			t.generatedCompared++
		}
	}
	if o.emptyAnswer {
		t.emptyAnswers++
	}
	if o.hasOwnNote {
		t.withOwnNote++
	}
	t.LargestInput = max(t.LargestInput, limit.Bytes(o.inputSize))
	knowsFullSize := p.Legality() != problem.Assumed
	t.reachedFullSize = t.reachedFullSize || knowsFullSize && isFullSize(o.trial.Draw, &p.Plan)
}

// isFullSize is false for a generator program's draw, whose size is unknown. draw may be nil.
func isFullSize(draw *problem.Draw, plan *problem.Plan) bool {
	if draw == nil || draw.Size.Cap < plan.Most || draw.Size.Values > 0 {
		return false
	}
	return slices.ContainsFunc(plan.Families, func(f problem.Family) bool { return f.Name == draw.Family && f.Program == nil })
}

// explainGaps says what a test or a search that came to its end left unchecked.
func explainGaps(ctx context.Context, s *session) error {
	if err := explainDiscards(ctx, s); err != nil {
		return err
	}
	if err := explainUncompared(s); err != nil {
		return err
	}
	noteRepeats(s)
	noteOneAnswer(s)
	return discountLenient(ctx, s)
}

// explainUncompared notes how many inputs had no answer, and why. A reference
// that answered none of the generated ones has not done its job.
func explainUncompared(s *session) error {
	tally := s.result.Tally
	unexplained := tally.Uncompared() - tally.withOwnNote
	if unexplained == 0 {
		noteKeptSmall(s)
		return nil
	}
	if s.problem.SeveralAnswers && s.problem.Checker == nil {
		s.notes.addf("%s not compared: several answers may be right, so the problem needs a checker", text.Count(unexplained, "input"))
		return nil
	}
	answers := s.tools.answers
	shortfall, hints := answers.reference.shortfall()
	if s.problem.Interactor != nil {
		shortfall = "is refused by the interactor"
	}

	answeredNone := tally.generated > 0 && tally.generatedCompared == 0 || tally.Compared == 0
	if answeredNone && tally.withOwnNote == 0 && s.problem.Reference != nil && s.result.Failure == nil && !s.oneCase {
		advice := "generate smaller inputs"
		if answers.sizing.ended {
			advice += fmt.Sprintf(": it answers those up to size %d", answers.sizing.largest)
		}
		return hint.Add(answers.reference.fault(shortfall+" for every input that it was given, so none was compared", nil), advice)
	}

	why := "the reference " + shortfall + " for them"
	if !s.problem.HasReference() {
		why = "there is no reference or written output (name one with --ref)"
	} else if answers.sizing.ended {
		why = fmt.Sprintf("the reference %s past size %d", shortfall, answers.sizing.largest)
	}
	if values := answers.sizing.largestValues(); values > 0 && answers.sizing.ended {
		why += fmt.Sprintf(", or with values past %s", text.Number(values))
	} else if values > 0 {
		why = fmt.Sprintf("the reference %s with values past %s", shortfall, text.Number(values))
	}
	said := fmt.Sprintf("%s not compared, only checked for crashes and limits: %s", text.Count(unexplained, "input"), why)
	s.notes.add(Note{Text: said, Hints: hints})
	return nil
}

// noteKeptSmall is for when every input was compared, because each was made to suit the reference.
func noteKeptSmall(s *session) {
	if s.result.Failure != nil {
		return
	}
	sizing := s.tools.answers.sizing
	shortfall, hints := s.tools.answers.reference.shortfall()
	if sizing.ended {
		said := fmt.Sprintf("inputs were kept within size %d, since the reference %s past it", sizing.largest, shortfall)
		s.notes.add(Note{Text: said, Hints: hints})
	}
	if values := sizing.largestValues(); values > 0 {
		said := fmt.Sprintf("values were kept within %s, since the reference %s with larger ones", text.Number(values), shortfall)
		s.notes.add(Note{Text: said, Hints: hints})
	}
}
