// Package statement reads a problem's statement, as pasted text, Markdown,
// LaTeX or HTML. It finds the parts, and leaves what they mean to package infer.
package statement

import "github.com/judge/judge/internal/limit"

// Pasted is the origin of a page that is in no file.
const Pasted = "the pasted statement"

// Statement is the parts of a problem's page. Any of them may be missing.
type Statement struct {
	Origin  string // the file or URL, for messages
	Title   string
	Limits  limit.Set
	Samples []Sample
	Joined  []Joined

	// LanguageLimits replace Limits, and any allowance, for languages such as "java", "pypy" and "node.js".
	LanguageLimits map[string]limit.Set

	// Story is the sentences before the description of the input. They may hold promises about it.
	Story []Sentence
	// Input is the sentences that describe the input, and the constraints, in the page's order.
	Input []Sentence
	// Layout is the lines of a block that shows the input by its names, such as "A_1 A_2 ... A_N".
	Layout []Sentence
	// Output is the sentences that describe the output.
	Output []Sentence

	Comparison Comparison
	// FlatPowers says that pasting lost the page's superscripts and subscripts,
	// so that 105 may stand for 10^5, and ai for a_i.
	FlatPowers bool
	// Doubts are whole sentences of ours, each on a sample that was left out or lost its output.
	Doubts []Sentence
}

// Sentence is one sentence or list item, with no markup. Its mathematics is
// spelled one way whatever the page used: <= >= < > != * / - ^ _ ... |s| and
// sum, with brackets for what LaTeX puts in braces, as in "1 <= a_(i,j) <= 2*10^5".
// Numbers have no separators between their digits. What the page set as code is in quotes.
type Sentence struct {
	Line int // in the text that the user gave
	Text string
}

// Sample is one example. Both texts end in a newline, unless they are empty.
// An empty Output is unknown, and no answer may be compared with it.
type Sample struct {
	Line          int
	Input, Output string
	// LostLine says that the page has an empty line as the input's first or last. Most such lines are there by accident.
	LostLine bool
	// LostSpaces says that a line of the input ends with spaces on the page, after something other than a number.
	LostSpaces bool
	// KeptSpaces says that the spaces at the ends of the input's lines were taken for data.
	KeptSpaces bool
	// OutputIsGuess says that the output may have lost a line, or taken one from the text below it.
	OutputIsGuess bool
}

// Joined is a sample whose output follows its input with no mark between them, as when a table of Kattis is pasted.
type Joined struct {
	Line int
	Text string
}

// Comparison is what the statement says of how answers are judged.
type Comparison struct {
	Tolerance      float64 // the absolute error that numbers may have; 0 if no error is stated
	Relative       float64 // the relative error that they may have instead
	AnyCase        bool    // letters may be in any case
	AnyCaseYesNo   bool    // only the words yes and no may
	SeveralAnswers bool    // more than one output may be right
	Interactive    bool
	Because        Sentence // that says so, for SeveralAnswers
}
