package engine

import (
	"context"
	"slices"
)

// A checker or an interactor that checks nothing accepts everything. Nonsense finds one out.
// That is no fault, since a problem may allow any output, but no answer then counts as checked.

// enoughWitnesses is how many accepted trials a program is tested with.
const enoughWitnesses = 3

// witnesses are the trials with which a checker or an interactor is put to the test.
type witnesses struct {
	accepted   []loadedTrial // by a checker program, each with another answer
	talked     []loadedTrial // by an interactor, each with other words of the solution's
	unanswered *loadedTrial  // the first in which the interactor said nothing
	usedRule   bool          // a built-in checker has compared an output
	spoke      bool          // it has said something in another
	refused    bool          // an output of the solution's was found wrong, so there is no doubt

	checker    checkerProbe
	interactor strictness
	triedNear  bool // it has heard a likely answer that is not the solution's
}

const (
	untried     strictness = iota
	refusesNear            // or it cannot be tried
	refusesAbsurd
	refusesNothing
)

func (w *witnesses) add(o outcome) {
	w.refused = w.refused || o.Verdict.RestsOnAnswer()
	w.spoke = w.spoke || o.unanswered == nil
	if w.unanswered == nil {
		w.unanswered = o.unanswered
	}
	w.accepted = withWitness(w.accepted, o.accepted)
	w.talked = withWitness(w.talked, o.talked)
}

// withWitness adds a trial, which may be nil, if more are needed and it has another answer.
func withWitness(known []loadedTrial, next *loadedTrial) []loadedTrial {
	if next == nil || len(known) == enoughWitnesses {
		return known
	}
	if slices.ContainsFunc(known, func(e loadedTrial) bool { return sameAnswer(e.answer, next.answer) }) {
		return known
	}
	return append(known, *next)
}

// mayBeDiscounted reports whether discountLenient may yet take back that the trials so far were checked.
// The trials may be under way.
func mayBeDiscounted(ctx context.Context, s *session) bool {
	w := &s.witnesses
	switch {
	case w.refused:
		return false
	case s.problem.Interactor == nil:
		return len(w.accepted) > 0 && !probeChecker(ctx, s).stopsWrongValues
	case len(w.talked) < enoughWitnesses:
		return len(w.talked) > 0 && !s.problem.Trusted
	}
	return interactionShowsNothing(ctx, s) || w.checker.misreport != nil
}

// discountLenient counts no answer as checked if the programs that judge outputs accept nonsense for every witness.
func discountLenient(ctx context.Context, s *session) error {
	switch {
	case s.witnesses.refused:
	case s.problem.Interactor != nil:
		return discountLenientInteractor(ctx, s)
	case len(s.witnesses.accepted) > 0:
		return discountLenientChecker(ctx, s)
	}
	return nil
}

func (r *Result) countNoneCompared() {
	r.Tally.Compared = 0
	for i := range r.Cases {
		r.Cases[i].Compared = false
	}
}
