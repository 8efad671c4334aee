package engine

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/judge/judge/internal/build"
	"github.com/judge/judge/internal/problem"
)

func TestWhatWasComparedIsCounted(t *testing.T) {
	inRig(t, func(r *rig) {
		r.problem.Reference = nil
		r.program(solutionFile, except(largerThan(2), reply{output: "garbage"}))
		got := r.test(TestOptions{})
		r.expect(got, "AC", "there is no reference")
		if got.Tally.Compared != 0 || got.Tally.Runs != len(got.Cases) {
			t.Errorf("with no answers: %+v", got.Tally)
		}

		r.writeCases(2)
		if got := r.test(TestOptions{}).Tally; got.Compared != 2 {
			t.Errorf("with two answers: %+v", got)
		}
	})
}

func TestSmallInputsAloneAreToldApart(t *testing.T) {
	inRig(t, func(r *rig) {
		r.writeCases(2)
		if !r.test(TestOptions{Quick: true}).Tally.OnlySmall() || !r.stress(smallSearch(100)).Tally.OnlySmall() {
			t.Error("small inputs pass for large ones")
		}
		if r.test(TestOptions{}).Tally.OnlySmall() {
			t.Error("the whole suite counts as small")
		}
		r.problem.Plan.Most = 8
		if r.stress(smallSearch(100)).Tally.OnlySmall() {
			t.Error("the largest inputs of a small problem count as small")
		}
	})
}

func TestACheckerThatFailsWithNoReferenceIsAJudgeError(t *testing.T) {
	inRig(t, func(r *rig) {
		r.problem.Reference = nil
		r.problem.Checker = r.program("checker.py", func(call) reply { return crash })
		r.expect(r.stress(smallSearch(5)), "JE", "the checker checker.py failed")
	})
}

func TestACheckerSeesWhatTheJudgeForgivesTakenOut(t *testing.T) {
	inRig(t, func(r *rig) {
		r.problem.Cases = []problem.Case{writtenCase("untidy", ones(2), "2 \n\n")}
		r.program(solutionFile, except(always, reply{output: "\ufeff2 \r\n\r\n"}))
		r.problem.Checker = r.program("checker.py", func(c call) reply {
			if c.files[outputFile] != "2\n" || c.files[answerFile] != "2\n" {
				return reply{exit: 1}
			}
			return reply{}
		})
		r.expect(r.test(TestOptions{Quick: true}), "AC")
	})
}

func TestAnErrorWhileShrinkingIsNoted(t *testing.T) {
	inRig(t, func(r *rig) {
		r.problem.Trusted = true // so that the reference is not timed on smaller inputs
		r.program(solutionFile, except(always, wrong))
		r.program(referenceFile, except(func(c call) bool { return c.size() < 3 }, crash))
		got := r.stress(StressOptions{Runs: 1, Size: new(problem.Exactly(20))})
		r.expect(got, "WA", "while shrinking, the reference brute.py failed")

		r.program(referenceFile, correct)
		r.problem.Validator = r.program("validator.py", correct)
		r.machine.buildErrors["validator.py"] = &build.CompileError{Output: "syntax"}
		r.problem.Plan = problem.Plan{}
		r.problem.Plan.AddProgram(problem.Family{Name: "gen", Program: r.program("gen.py", except(always, reply{output: ones(3)}))})
		got = r.stress(StressOptions{Runs: 1})
		r.expect(got, "WA", "not shrunk: the validator validator.py does not compile")
	})
}

func TestWarmAnswersAloneNeverPassASolution(t *testing.T) {
	inRig(t, func(r *rig) {
		silent := reply{}
		r.program(referenceFile, except(isWarm, silent))
		r.program(solutionFile, except(always, silent))
		r.expect(r.stress(smallSearch(2)), "WA", "the reference ran cold")
	})
}

func TestAWarmAnswerNeverContradictsACase(t *testing.T) {
	inRig(t, func(r *rig) {
		r.writeCases(3)
		r.program(referenceFile, except(func(c call) bool { return c.warm && c.size() == 2 }, wrong))
		r.expect(r.test(TestOptions{}), "AC")
	})
}

func TestLongTextIsCutBetweenCharacters(t *testing.T) {
	long := strings.Repeat("가", 400_000)
	inRig(t, func(r *rig) {
		r.writeCases(1)
		r.program(solutionFile, except(always, reply{output: long}))
		if got := textOf(r.test(TestOptions{Quick: true}).Failure.Got); !utf8.ValidString(got) || len(got) == len(long) {
			t.Errorf("%d bytes of output were kept", len(got))
		}
	})

	var d dialogue
	for _, piece := range []string{long[:1000], long[1000:3000], long[3000:3001]} {
		d.record(roleSolution, []byte(piece))
	}
	if said := d.transcript()[0].Text; !utf8.ValidString(said) || len(said) < 2000 {
		t.Errorf("the turn ends in %q", said[len(said)-6:])
	}
}

var diedInThread = reply{stderr: "Exception in thread Thread-1:\n" + crash.stderr}

func TestAReferenceWhoseThreadDiesHasFailed(t *testing.T) {
	for _, solution := range []behaviour{correct, except(hasNine, diedInThread)} {
		inRig(t, func(r *rig) {
			r.program(solutionFile, solution)
			r.program(referenceFile, except(func(c call) bool { return c.size() == 7 && c.has(9) }, diedInThread))
			got := r.stress(StressOptions{Runs: 50, Size: new(problem.Exactly(7)), Family: "max-values"})
			r.expect(got, "JE", "an error ended one of its threads")
		})
	}
}

func TestAValidatorsOwnMistakeIsNoRefusal(t *testing.T) {
	nameError := reply{exit: 1, stderr: "Traceback (most recent call last):\n  File \"a.py\", line 1\nNameError: name 'LIMIT' is not defined\n"}
	inRig(t, func(r *rig) {
		r.problem.Validator = r.program("validator.py", except(hasNine, nameError))
		r.expect(r.stress(smallSearch(100)), "JE", "the validator validator.py failed")

		r.program("validator.py", except(hasNine, crash)) // a ValueError is how many refuse
		r.expect(r.stress(smallSearch(100)), "AC", "as when validator.py says: ValueError: no")
	})
}

func TestACheckerThatRefusesTheReferenceIsAtFault(t *testing.T) {
	inRig(t, func(r *rig) {
		r.problem.Checker = r.program("checker.py", func(call) reply { return reply{exit: 2, stderr: "line 3: unexpected"} })
		r.expect(r.stress(smallSearch(5)), "JE", "refuses the reference's own answer", "line 3")
	})
}

func TestAComparisonThatShowsNothingIsPointedOut(t *testing.T) {
	inRig(t, func(r *rig) {
		r.program(solutionFile, except(always, reply{}))
		r.program(referenceFile, except(always, reply{}))
		r.expect(r.stress(smallSearch(20)), "JE", "printed nothing for any input")

		r.problem.Reference = r.program(solutionFile, correct)
		result := r.stress(smallSearch(20))
		r.expect(result, "AC", "the same program as the solution")
		if result.Tally.Compared != 0 {
			t.Errorf("%d answers count as compared", result.Tally.Compared)
		}
	})
}
