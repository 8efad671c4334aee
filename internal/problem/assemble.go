package problem

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/text"
)

// Assemble makes a problem by laying each description over those before it.
// Cases and notes add up, and any other part replaces the earlier one. Found
// cases come last. The descriptions are not changed.
func Assemble(descriptions ...Parts) *Problem {
	var layers []Parts
	for _, description := range descriptions {
		layers = append(layers, description.layers()...)
	}
	p := &Problem{}
	for i := range layers {
		layer := &layers[i]
		p.layFacts(layer)
		p.layInputs(layer) // before the answers, since a built-in reference that is there already binds the format
		p.layAnswers(layer)
		p.layCases(layer)
	}
	slices.SortStableFunc(p.Cases, foundLast)
	p.noteWideTolerances()
	return p
}

func (p *Problem) layFacts(layer *Parts) {
	p.ID = cmp.Or(layer.ID, p.ID)
	p.Title = cmp.Or(text.OneLine(layer.Title), p.Title)
	p.Alias = cmp.Or(layer.Alias, p.Alias)
	p.Dir = cmp.Or(layer.Dir, p.Dir)
	p.URL = cmp.Or(layer.URL, p.URL)
	p.Site = cmp.Or(layer.Site, p.Site)
	p.NoExtraTime = p.NoExtraTime || layer.NoExtraTime
	p.IO = cmp.Or(layer.IO, p.IO)
	p.Statement = cmp.Or(layer.Statement, p.Statement)
	p.Listed = p.Listed || layer.Listed
	p.Limits = layer.Limits.Or(p.Limits)
	p.Timing = cmp.Or(layer.Timing, p.Timing)
	p.Notes = append(p.Notes, layer.Notes...)
	// The authors of a package have not checked a program that replaces one of theirs.
	if layer.Trusted || layer.DefinesProblem() {
		p.Trusted = layer.Trusted
	}
}

// layInputs lets a layer's format and generators take over the making of inputs.
func (p *Problem) layInputs(layer *Parts) {
	p.Validator = cmp.Or(layer.Validator, p.Validator)
	if layer.Format != nil {
		p.layFormat(layer.Format)
	}
	switch {
	case len(layer.Generators) == 0:
	case layer.Format == nil:
		p.Plan = Plan{Families: p.formatFamilies()}
	case p.Validator == nil && slices.ContainsFunc(layer.Generators, takesSeed):
		// A generator may keep a promise that the format cannot state. With no
		// validator to tell, the format's inputs could accuse a correct solution.
		p.Plan = Plan{Families: p.formatFamilies(), Least: p.Plan.Least, Most: p.Plan.Most}
		p.LooseRules = true
		p.Notes = append(p.Notes, "inputs come from the generator alone, and the format only checks and shrinks them; "+
			"with a validator, or with no generator, the format makes inputs too")
	}
	for _, generator := range layer.Generators {
		p.Plan.AddProgram(generator)
	}
}

func takesSeed(f Family) bool { return f.Program != nil && !f.Fixed }

// formatFamilies stay in a plan whose search is left to generators, for shrinking and for use by name.
func (p *Problem) formatFamilies() []Family {
	return slices.DeleteFunc(slices.Clone(p.Plan.Families), func(f Family) bool { return f.Program != nil })
}

func (p *Problem) layFormat(format Format) {
	p.Plan = format.Plan()
	p.Shrinker = format
	p.LooseRules = false
	switch {
	case p.Solve != nil:
		// A built-in reference only answers its own problem, so that problem's rules stay.
		p.Plan.Families = p.keptToRules(p.Plan.Families)
		p.Plan.FamiliesFrom = nil
	case p.Validate != nil:
		// The new format may be narrower than the old, whose written cases stay valid.
		p.Validate = either(format.Validate, p.Validate)
	default:
		p.Validate = format.Validate
	}
}

// either accepts what one of two rules accepts, and otherwise gives the error of the first.
func either(first, second func(input []byte) error) func(input []byte) error {
	return func(input []byte) error {
		err := first(input)
		if err != nil && second(input) == nil {
			return nil
		}
		return err
	}
}

// keptToRules returns families that draw again until the problem accepts their input.
func (p *Problem) keptToRules(families []Family) []Family {
	const tries = 100
	validate := p.Validate
	kept := slices.Clone(families)
	for i, family := range families {
		kept[i].Generate = func(seed uint64, size Size) ([]byte, error) {
			generate := family.Generate
			var broken error
			for try := range uint64(tries) {
				input, err := generate(seed+try<<32, size)
				if err != nil {
					return nil, err
				}
				broken = validate(input)
				if broken == nil {
					return input, nil
				}
				// Some families always break a rule that the format cannot state. The first is the plainest.
				generate = families[0].Generate
			}
			err := fmt.Errorf("--input-format makes inputs that problem %s does not allow: %w", p.ID, broken)
			return nil, hint.Add(err, "narrow the format")
		}
	}
	return kept
}

func (p *Problem) layAnswers(layer *Parts) {
	if layer.Solve != nil || layer.Reference != nil {
		p.Solve = layer.Solve
		p.Explain = layer.Explain
		p.Refute = layer.Refute
		p.Reference = layer.Reference
	}
	if layer.Checker != nil {
		p.Compare = layer.Checker.Rule
		p.Checker = layer.Checker.Program
		p.checkerStated = true
		forgetPackageCheckers(p.Cases)
	}
	if layer.Checker != nil || layer.SeveralAnswers { // whoever states a checker knows better than a statement's wording
		p.SeveralAnswers = layer.SeveralAnswers
	}
	p.Interactor = cmp.Or(layer.Interactor, p.Interactor)
	p.Interactive = p.Interactive || layer.Interactive || p.Interactor != nil
}

// forgetPackageCheckers is for a checker that replaces a package's, with the flags that single cases gave to that one.
func forgetPackageCheckers(cases []Case) {
	for i := range cases {
		if cases[i].Official {
			cases[i].Rule = nil
			cases[i].Args = nil
		}
	}
}

// noteWideTolerances adds each warning once, so it may be called again when a rule has changed.
func (p *Problem) noteWideTolerances() {
	var notes []string
	if p.Checker == nil {
		notes = append(notes, wideToleranceNote(p.Compare))
	}
	for _, c := range p.Cases {
		if c.Rule != nil {
			notes = append(notes, wideToleranceNote(*c.Rule))
		}
	}
	for _, note := range notes {
		if note != "" && !slices.Contains(p.Notes, note) {
			p.Notes = append(p.Notes, note)
		}
	}
}

// wideToleranceNote warns of an error so large that it is most likely an exponent that lost its minus sign, or is "".
func wideToleranceNote(rule check.Rule) string {
	var tolerance float64
	var note string
	switch {
	case rule.Relative >= 1:
		tolerance = rule.Relative
		note = "the checker allows a relative error of %s, so nearly any number passes; did you mean float:1e-%d?"
	case rule.Absolute >= 10:
		tolerance = rule.Absolute
		note = "the checker allows an absolute error of %s; did you mean float:abs=1e-%d?"
	default:
		return ""
	}
	exponent := 6
	if power := int(math.Round(math.Log10(tolerance))); power > 0 && math.Pow10(power) == tolerance {
		exponent = power
	}
	return fmt.Sprintf(note, strconv.FormatFloat(tolerance, 'f', -1, 64), exponent)
}

func (p *Problem) layCases(layer *Parts) {
	if layer.OnlyCases {
		p.Cases = nil
		p.Plan.Suite = nil
		p.Plan.Costly = nil
	}
	p.Cases = append(p.Cases, layer.Cases...)
}

func foundLast(a, b Case) int {
	switch {
	case a.Kind == Found && b.Kind != Found:
		return 1
	case a.Kind != Found && b.Kind == Found:
		return -1
	}
	return 0
}
