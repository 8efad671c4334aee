package problem

import (
	"slices"

	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/text"
)

// Guess is an inferred input format, and how far it can be trusted.
type Guess struct {
	Format      string
	Assumptions []string
	Legal       Legality // of the inputs that it makes
}

// Annotated is the format, with each assumption as a comment after it.
func (g Guess) Annotated() string {
	annotated := text.EndLine(g.Format)
	for _, assumption := range g.Assumptions {
		annotated += "# assumed: " + text.Safe(assumption) + "\n"
	}
	return annotated
}

// Legality is what says that an input is one that the problem allows.
type Legality string

// The legalities, from the most certain down.
const (
	Checked Legality = "checked" // the problem's rules, or a format or generator that the user gave
	Stated  Legality = "stated"  // bounds and promises that all came from the statement
	Assumed Legality = "assumed" // a guess
)

// Legality is that of the inputs that the problem generates.
func (p *Problem) Legality() Legality {
	if p.Guess == nil {
		return Checked
	}
	return p.Guess.Legal
}

// CanGenerate reports whether the problem has a format or a generator.
func (p *Problem) CanGenerate() bool { return len(p.Plan.Families) > 0 }

// HasFormat reports whether the judge itself can make the problem's inputs, with no generator program.
func (p *Problem) HasFormat() bool {
	return slices.ContainsFunc(p.Plan.Families, func(f Family) bool { return f.Program == nil })
}

// LayGuess lets an inferred format make inputs, beside any generators. It never
// refuses one: a case or a generator that goes beyond a guess is still right.
func (p *Problem) LayGuess(format Format, guess Guess) {
	generators := p.Plan.Families
	p.Guess = &guess
	p.Plan = format.Plan()
	for _, generator := range generators {
		p.Plan.AddProgram(generator)
	}
	if len(generators) == 0 {
		p.Shrinker = format
	}
}

// StatesChecker reports whether anyone chose the way of comparing, rather than leaving the default.
func (p *Problem) StatesChecker() bool { return p.checkerStated }

// CompareByDefault sets the way of comparing, unless a checker was stated.
func (p *Problem) CompareByDefault(rule check.Rule) {
	if !p.checkerStated {
		p.Compare = rule
		p.noteWideTolerances()
	}
}

// CompareTokensByDefault stops the layout of an output from counting, unless a checker was stated.
func (p *Problem) CompareTokensByDefault() {
	if !p.checkerStated {
		p.Compare.Layout = check.Tokens
	}
}
