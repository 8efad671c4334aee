package infer

import (
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/judge/judge/internal/format"
	"github.com/judge/judge/internal/infer/shape"
	"github.com/judge/judge/internal/problem"
)

// largestSearchedSize bounds the inputs that are made only to find a limit.
const largestSearchedSize = 1_000_000

// lastAllowed returns the largest number up to limit that is allowed, given that start is.
// It bisects the round numbers first, since most limits are one of them.
func lastAllowed(start, limit int64, allows func(int64) bool) int64 {
	const maxHalvings = 20
	rungs := []int64{start}
	for next := start; next < limit; {
		next = min(limit, max(roundUp(next+1), next+1))
		rungs = append(rungs, next)
	}
	refused := 1 + sort.Search(len(rungs)-1, func(i int) bool { return !allows(rungs[i+1]) })
	low := rungs[refused-1]
	if refused == len(rungs) || !allows(low+1) {
		return low
	}
	high := rungs[refused]
	if allows(high - 1) {
		return high - 1
	}
	for i := 0; i < maxHalvings && high-low > 1; i++ {
		middle := low + (high-low)/2
		if allows(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// searchUpwards is lastAllowed, and keeps the input that set the limit.
func (l *limitFinder) searchUpwards(start, limit int64, allows func(int64) bool) int64 {
	l.lastRefused = nil
	last := lastAllowed(start, limit, allows)
	if l.lastRefused != nil {
		l.pastLimits = append(l.pastLimits, l.lastRefused)
	}
	return last
}

// searchLimits finds an integer's limits by trial, where the validator does not name them.
func (l *limitFinder) searchLimits(spot shape.Spot, at shape.Value) {
	field := spot.Field
	allows := func(n int64) bool {
		return l.seemsLegal(l.draft.edited(edit{at: at, token: strconv.FormatInt(n, 10)}))
	}
	var limit int64 = 1e18
	values := l.draft.ints(field)
	least := slices.Min(values)
	most := slices.Max(values)
	if most > limit || least < -limit {
		return
	}
	lowest := -limit
	if l.draft.counts[field.Name] {
		allows = func(n int64) bool { return l.allowsCount(field, n) }
		limit = largestSearchedSize
		lowest = 0
	}
	high := l.searchUpwards(most, limit, allows)
	highExpr := shape.Number(high)
	for _, e := range upperBound.formulas(l.draft.neighbours(spot)) {
		if value, ok := e.Eval(at.Scope); ok && value == high && !l.draft.counts[field.Name] && l.draft.always(field, e, atMost) {
			highExpr = e
			break
		}
	}
	l.add(func(source shape.Source) { field.High = shape.Bound{Expr: highExpr, Source: source} })
	// Below zero the limits are round numbers too, and above it they are near the start.
	low := least
	for _, next := range []int64{10, 5, 4, 3, 2, 1, 0} {
		if next < low && allows(next) {
			low = next
		}
	}
	if low <= 0 && lowest < 0 {
		low = -l.searchUpwards(-low, -lowest, func(n int64) bool { return allows(-n) })
	}
	l.add(func(source shape.Source) { field.Low = constant(low, source) })
}

// allowsCount generates an input in which a count has a value, and the others are as small as they may be.
func (l *limitFinder) allowsCount(field *shape.Field, n int64) bool {
	if !l.canRun() {
		return false
	}
	f, err := l.draft.withoutDistinctValues().pinned(field.Name, n)
	if err != nil {
		return false
	}
	input, err := f.Plan().Families[0].Generate(1, problem.Min())
	return err == nil && l.allows(input)
}

// withoutDistinctValues returns a copy of the draft whose narrow ranges do not limit the length of a list.
func (d *draft) withoutDistinctValues() *draft {
	copied := d.shape.Clone()
	for _, spot := range copied.Fields() {
		if isGuessed(spot.Field.Promises[shape.Distinct]) {
			delete(spot.Field.Promises, shape.Distinct)
		}
	}
	for _, spot := range copied.Nodes() {
		if isGuessed(spot.Node.Promises[shape.Distinct]) {
			delete(spot.Node.Promises, shape.Distinct)
		}
	}
	return &draft{shape: copied}
}

// simplePattern matches the patterns of testlib that are a set of characters and a length.
var simplePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\[[^^\]][^\]]*\])(?:\{(\d+)(?:, ?(\d+))?\}|[+*])?$`)
})

// wordLimits reads the pattern that the validator names for a word, or else finds the greatest length by trial.
func (l *limitFinder) wordLimits(field *shape.Field, at shape.Value) {
	word := at.Tokens[0]
	message := l.refusal(l.draft.edited(edit{at: at, token: strings.Repeat("`", len(word))}))
	_, rest, _ := strings.Cut(message, `pattern "`)
	pattern, _, _ := strings.Cut(rest, `"`)
	if options := strings.Split(pattern, "|"); len(options) > 1 && !strings.ContainsAny(pattern, `[](){}*+?\ `) {
		l.add(func(source shape.Source) {
			field.Set = options
			field.SetSource = source
		})
		return
	}
	match := simplePattern().FindStringSubmatch(pattern)
	if match != nil && field.AlphabetSource.Origin != shape.FromStatement {
		l.patternAlphabet(field, match[1])
	}
	if field.Length != "" || !isGuessed(field.Lengths.High.Source) {
		return
	}
	if match != nil && match[3] != "" {
		least, _ := strconv.ParseInt(match[2], 10, 64)
		most, _ := strconv.ParseInt(match[3], 10, 64)
		l.add(func(source shape.Source) {
			field.Lengths = shape.Range{Low: constant(max(1, least), source), High: constant(min(most, format.MaxCells/2), source)}
		})
		return
	}
	most := l.searchUpwards(int64(len(word)), largestSearchedSize, func(n int64) bool {
		longer := strings.Repeat(word, int(n)/len(word)+1)[:n]
		return l.canRun() && l.allows(l.draft.edited(edit{at: at, token: longer}))
	})
	l.add(func(source shape.Source) { field.Lengths.High = constant(most, source) })
}

func (l *limitFinder) patternAlphabet(field *shape.Field, class string) {
	inClass, err := regexp.Compile(class)
	if err != nil {
		return
	}
	alphabet := strings.Join(inClass.FindAllString(shape.Chars('!', '~'), -1), "")
	l.add(func(source shape.Source) {
		dropSet(field)
		field.Alphabet = alphabet
		field.AlphabetSource = source
	})
}
