package infer

import (
	"bytes"
	"context"
	"time"

	"github.com/judge/judge/internal/format"
	"github.com/judge/judge/internal/problem"
)

// The work of one inference. The time limits are a last resort, since they make the guess depend on the machine.
// A validator gets longer, since its word is what makes inputs checked.
const (
	maxQuickRuns      = 500
	maxProcesses      = 96
	maxSlowAnswers    = 2
	maxTime           = 3 * time.Second
	maxTimeToValidate = 30 * time.Second
)

// trials asks the reference and the validator about inputs, within a budget.
type trials struct {
	ctx       context.Context
	reference Reference // nil if there is none, or it fails on the first sample
	validator Validator // likewise
	sample    Sample
	usual     Answers

	verdicts                          map[string]bool  // of inputs that have been tried
	answers                           map[string]Reply // the reference's
	quickRuns, processes, slowAnswers int
	deadline                          time.Time
	ranOutOfTime                      bool
	lastRefused                       []byte   // by the validator
	pastLimits                        [][]byte // for each limit that was found by trial, the nearest input that it refused
	lastCrash                         []byte   // the latest drawn input on which the reference crashed
	barred                            []byte   // the first such input that undid a widening
	err                               error    // the first of the judge's own errors, after which nothing more is run
}

func newTrials(ctx context.Context, e Evidence) *trials {
	t := &trials{ctx: ctx, reference: e.Reference, validator: e.Validator, sample: e.Samples[0], verdicts: map[string]bool{}}
	t.answers = map[string]Reply{}
	t.deadline = time.Now().Add(maxTime)
	if t.validator != nil {
		t.deadline = time.Now().Add(maxTimeToValidate)
	}
	t.sample.Input = tidy(t.sample.Input)
	if t.reference != nil {
		reply := t.answer(t.sample.Input)
		t.usual = AnswersOf(append([]Sample{{Input: t.sample.Input, Output: reply.Output}}, e.Samples...))
		if !t.behaves(reply) {
			t.reference = nil
		}
	}
	if t.validator != nil && !t.allows(t.sample.Input) {
		t.validator = nil
	}
	return t
}

// tidy gives an input single spaces, and one line feed after each line.
func tidy(input []byte) []byte {
	var result []byte
	for line := range bytes.Lines(bytes.TrimRight(input, " \t\r\n")) {
		result = append(append(result, bytes.Join(bytes.Fields(line), []byte(" "))...), '\n')
	}
	return result
}

func (t *trials) canRun() bool {
	if t.err == nil {
		t.err = t.ctx.Err()
	}
	t.ranOutOfTime = time.Now().After(t.deadline)
	return t.err == nil && t.quickRuns < maxQuickRuns && t.slowAnswers < maxSlowAnswers && !t.ranOutOfTime
}

func (t *trials) note(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *trials) answer(input []byte) Reply {
	if reply, known := t.answers[string(input)]; known {
		return reply
	}
	t.quickRuns++
	reply, err := t.reference.Answer(t.ctx, input)
	t.note(err)
	if reply.TooSlow {
		t.slowAnswers++
	}
	t.answers[string(input)] = reply
	return reply
}

func (t *trials) allows(input []byte) bool {
	t.quickRuns++
	allowed, err := t.validator.Allows(t.ctx, input)
	t.note(err)
	if !allowed {
		t.lastRefused = input
	}
	return allowed
}

func (t *trials) reading(input []byte) Reading {
	if t.reference == nil || t.processes >= maxProcesses || !t.canRun() {
		return ReadUnknown
	}
	t.processes++
	reading, err := t.reference.Reading(t.ctx, input)
	t.note(err)
	return reading
}

// refusal returns "" if the validator accepts the input, or cannot be asked.
func (t *trials) refusal(input []byte) string {
	if t.processes >= maxProcesses || !t.canRun() {
		return ""
	}
	t.processes++
	message, err := t.validator.Refusal(t.ctx, input)
	t.note(err)
	return message
}

// seemsLegal asks the validator, or else sees whether the reference behaves. With neither, every input seems legal.
func (t *trials) seemsLegal(input []byte) bool {
	legal, known := t.verdicts[string(input)]
	switch {
	case known:
		return legal
	case t.validator == nil && t.reference == nil:
		return true
	case !t.canRun():
		return false
	case t.validator != nil:
		legal = t.allows(input)
	default:
		legal = t.behaves(t.answer(input))
	}
	t.verdicts[string(input)] = legal
	return legal
}

func (t *trials) behaves(reply Reply) bool {
	return !reply.Crashed && !reply.TooSlow && t.usual.IsUsual(reply.Output)
}

// draw generates small inputs, most of them at the edges of what a format allows.
func draw(f *format.Format, count int) [][]byte {
	const largest = 24
	type kind struct {
		family string
		size   problem.Size
	}
	kinds := []kind{
		{family: "uniform", size: problem.UpTo(6)},
		{family: "min-values", size: problem.Min()},
		{family: "max-values", size: problem.Exactly(largest)},
		{family: "mixed", size: problem.Exactly(3)},
		{family: "extremes", size: problem.UpTo(4)},
		{family: "uniform", size: problem.Exactly(largest)},
		{family: "few-values", size: problem.Exactly(5)},
		{family: "uniform", size: problem.Exactly(2)},
	}
	families := map[string]problem.Family{}
	for _, family := range f.Plan().Families {
		families[family.Name] = family
	}
	var inputs [][]byte
	for i := range count {
		next := kinds[i%len(kinds)]
		if input, err := families[next.family].Generate(uint64(i+1), next.size); err == nil {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// refusals counts the drawn inputs that seem illegal, or could not be made. It stops once there are more than the given number.
func (t *trials) refusals(f *format.Format, enough int) int {
	inputs := draw(f, draws)
	refused := draws - len(inputs)
	for _, input := range inputs {
		if !t.seemsLegal(input) {
			refused++
		}
		if t.answers[string(input)].Crashed {
			t.lastCrash = input
		}
		if refused > enough {
			break
		}
	}
	return refused
}
