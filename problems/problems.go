// Package problems lists the problems that are built into the judge. It serves
// the judge's own packages and is not a public API.
//
// The folders beside it that hold a problem.yaml are example problems of this
// workspace; they are not in the binary.
package problems

import (
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/problems/internal/candy"
	"github.com/judge/judge/problems/internal/tetromino"
)

// Builtin returns a fresh copy of each built-in problem, without its written cases.
func Builtin() []*problem.Problem {
	return []*problem.Problem{candy.New(), tetromino.New()}
}
