// Package infer works out a problem's input format from its samples, its
// statement and the way its programs behave. It writes the format language and
// nothing else, so a user can read and mend its guess.
package infer

import (
	"context"

	"github.com/judge/judge/internal/statement"
	"github.com/judge/judge/internal/token"
)

// Evidence is what a guess is made from. Only one sample is required.
type Evidence struct {
	Samples []Sample
	// Others are further inputs that are known to be legal, such as a generator's.
	Others    [][]byte
	Statement *statement.Statement
	Reference Reference
	// ReferenceCode is the reference's source, if it has one.
	ReferenceCode token.List
	Validator     Validator
}

// Sample is a legal input. Its output may be unknown.
type Sample struct {
	Place         string // for messages
	Input, Output []byte
}

// Reference is a trusted solution that can be tried on inputs, one at a time. An error is the judge's.
type Reference interface {
	// Answer is quick: about a millisecond for a small input.
	Answer(ctx context.Context, input []byte) (Reply, error)
	// Reading starts a new process, to see how much of an input it reads.
	Reading(ctx context.Context, input []byte) (Reading, error)
}

// Reply is what the reference made of an input.
type Reply struct {
	Output  []byte
	Crashed bool
	TooSlow bool // it hangs, or the input is too large for it
}

// Reading is how much of an input the reference read.
type Reading int

// The readings. ReadUnknown is for a reference that takes in all its input at
// once, and for systems on which reading cannot be watched.
const (
	ReadUnknown Reading = iota
	ReadAll
	ReadLess // it ended with tokens unread
	ReadMore // it asked for tokens past the end
)

// Validator is a problem's own check of inputs. An error is the judge's.
type Validator interface {
	// Allows is quick: about a millisecond for a small input.
	Allows(ctx context.Context, input []byte) (bool, error)
	// Refusal starts a new process, and returns why the input is refused, or "" if it is not.
	Refusal(ctx context.Context, input []byte) (string, error)
}

// Guess is the result of inference.
type Guess struct {
	// Format is in the format language. Comments give the source of each bound.
	Format string
	// Assumptions are whole sentences, each on something that the evidence did not settle.
	Assumptions []string
	// Stated says that every bound and promise came from the statement, with no
	// sentence about the input left unread. There are then no assumptions.
	Stated bool
	// Barred is the first input whose crash of the reference undid a wider format, or nil.
	Barred []byte
	// PastLimits are inputs whose refusal by the validator has set a bound.
	PastLimits [][]byte
}
