package judge_test

import (
	"context"
	"fmt"
	"log"

	"github.com/judge/judge/judge"
)

func ExampleTest() {
	result, err := judge.Test(context.Background(), "../solutions/14500/table.go", judge.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Problem, result.Verdict)
	// Output: 14500 AC
}

func ExampleStress() {
	// This solution prints 4 whatever the board.
	result, err := judge.Stress(context.Background(), "testdata/four.go", 1, 1000, judge.Options{Problem: "3085"})
	if err != nil {
		log.Fatal(err)
	}
	c := result.Counterexample
	fmt.Printf("%s on a board of side %c: expected %c, got %s", result.Verdict, c.Input[0], c.Expected[0], c.Got)
	// Output: WA on a board of side 3: expected 3, got 4
}
