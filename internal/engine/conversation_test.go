package engine

import "testing"

func TestAnInteractorThatStayedAfterMinusOneIsHurriedOnlyInASearch(t *testing.T) {
	for _, c := range []struct {
		said                  string
		stayed, shrinks, long bool
	}{
		{said: "0\n"},
		{said: "-1\n", long: true},
		{said: "-1\n", shrinks: true, long: true},
		{said: "-1\n", stayed: true, long: true},
		{said: "-1\n", stayed: true, shrinks: true},
	} {
		talk := conversation{interactor: &side{program: &program{}}, shrinks: c.shrinks}
		talk.interactor.program.hasStayed.Store(c.stayed)
		talk.dialogue.record(roleInteractor, []byte(c.said))
		if got := talk.timeToLeave(); (got == slowestNews) != c.long {
			t.Errorf("%+v: it gets %v", c, got)
		}
	}
}
