package engine

import (
	"testing"

	"github.com/judge/judge/internal/blob"
)

func TestTheFirstTraceAloudMaySpanSeveralReplies(t *testing.T) {
	const first, second = "java.lang.ArithmeticException: / by zero\n", "\tat Judge.main(Judge.java:3)\n"
	guess := Turn{Solution: true, Text: "? 1\n"}
	turns := []Turn{{Text: "GEOFF\n"}, guess, {Text: first}, guess, {Text: second}, guess, {Text: "java.io.EOFException\n" + second}}
	if got := string(traceAloud(turns)); got != first+second {
		t.Errorf("got %q", got)
	}
	if got := traceAloud(turns[:2]); got != nil {
		t.Errorf("with no trace, got %q", got)
	}
}

func TestAWarmRunShowsEveryTraceThatAColdOneDoes(t *testing.T) {
	for _, stderr := range []string{
		"sh: 1: ./verify: not found\n",
		"sh: 1: Syntax error: end of file unexpected\n",
		"verify.sh: line 2: cmp3: command not found\n",
		"verify.sh: line 9: unexpected EOF while looking for matching `\"'\n",
		"fatal error: all goroutines are asleep\n\ngoroutine 1 [chan receive]:\n",
		"verify.rb:1:in `<main>': no (Refused)\n",
		"verify.swift:3: Precondition failed\n",
	} {
		for _, warm := range []bool{false, true} {
			x := execution{warm: warm}
			x.usage.Stderr = []byte(stderr)
			if !x.showsTrace() {
				t.Errorf("warm %v: no trace in %q", warm, stderr)
			}
		}
	}
}

func TestAnEchoIsAWholeWordOrPhraseOfTheAnswer(t *testing.T) {
	for _, c := range []struct {
		words, answer string
		want          bool
	}{
		{"WA\n", "WATER\n", false},
		{"WA\n", "AC\nWA\n", true},
		{"..WA..\n", "..WA..\n", true},
		{"WA\t3\n", "WA\t3\n", true},
		{"line 1: FAIL\n", "FAIL\n", true},
	} {
		if got := isEcho(c.words, comparison{answer: blob.Of([]byte(c.answer))}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
