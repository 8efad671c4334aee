package infer

import (
	"slices"

	"github.com/judge/judge/internal/infer/shape"
)

// widener changes a draft step by step, and keeps each step after which its inputs still seem legal.
type widener struct {
	*trials
	draft   *draft
	source  shape.Source
	refused int // of the draws from the draft as it stands
}

// draws is how many inputs are tried for a step.
const draws = 16

// improve widens a draft as far as the programs agree.
func (t *trials) improve(d *draft) {
	narrow, err := d.parse()
	if err == nil && len(draw(narrow, draws)) < draws {
		d.dropGuessedConditions()
		narrow, err = d.parse()
	}
	if err != nil {
		return
	}
	w := widener{trials: t, draft: d, source: fromWidening, refused: t.refusals(narrow, draws)}
	if t.validator == nil {
		w.tryInHalves(slices.DeleteFunc(d.widenings, func(step widening) bool { return !step.likely }), 0)
		return
	}
	// An input that the validator refuses is only skipped, so the real limits are worth a few of them.
	const spare = draws / 4
	w.source = fromValidator
	w.tryInHalves(t.findLimits(d), max(0, spare-w.refused))
	if w.refused < draws {
		promises := slices.DeleteFunc(slices.Clone(d.widenings), func(step widening) bool { return !step.dropsPromise })
		others := slices.DeleteFunc(d.widenings, func(step widening) bool { return step.dropsPromise })
		w.tryInHalves(promises, 0)
		w.tryInHalves(others, min(1, max(0, spare-w.refused)))
	}
	d.limitSums()
}

// dropGuessedConditions is for a draft whose inputs are hard to make. One short sample meets many conditions by chance.
func (d *draft) dropGuessedConditions() {
	for _, spot := range d.shape.Nodes() {
		spot.Node.Conditions = slices.DeleteFunc(spot.Node.Conditions, func(c shape.Condition) bool { return isGuessed(c.Source) })
	}
}

// tryInHalves tries all steps at once, since most are harmless, and each half in turn if that fails.
// spare is how many more inputs they may get refused.
func (w *widener) tryInHalves(steps []widening, spare int) {
	allowed := w.refused + spare
	var try func(steps []widening)
	try = func(steps []widening) {
		if len(steps) == 0 || w.try(steps, allowed) || len(steps) == 1 {
			return
		}
		try(steps[:len(steps)/2])
		try(steps[len(steps)/2:])
	}
	try(steps)
}

// try undoes the steps if more than the allowed number of draws then seem illegal.
func (w *widener) try(steps []widening, allowed int) bool {
	saved := w.draft.shape.Clone()
	w.lastCrash = nil
	for _, step := range steps {
		step.apply(w.source)
	}
	wider, err := w.draft.parse()
	if err == nil {
		if refused := w.refusals(wider, allowed); refused <= allowed && refused < draws {
			w.refused = refused
			return true
		}
	}
	if w.barred == nil {
		w.barred = w.lastCrash
	}
	w.draft.shape.Restore(saved)
	return false
}
