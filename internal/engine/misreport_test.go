package engine

import "testing"

func TestATraceAloudStartsAtItsOwnReplyAndMaySpanSeveral(t *testing.T) {
	const first, second = "java.lang.ArithmeticException: / by zero\n", "\tat Judge.main(Judge.java:3)\n"
	guess := Turn{Solution: true, Text: "? 1\n"}
	turns := []Turn{{Text: "GEOFF\n"}, guess, {Text: first}, guess, {Text: second}, guess}
	if got := string(traceAloud(turns)); got != first+second {
		t.Errorf("got %q", got)
	}
	if got := traceAloud(turns[:2]); got != nil {
		t.Errorf("with no trace, got %q", got)
	}
}
