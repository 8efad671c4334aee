package format

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/judge/judge/internal/text"
)

func (r *reader) field(e *element, out *value) bool {
	d := &e.domain
	least, most := e.counts(r.env)
	if least < 0 {
		return r.fail(r.pos, "the count %s is negative", e.count.text)
	}
	low, high := d.bounds(r.env)
	out.plain = d.plain(low, high)
	r.startTallies(e)
	var seen map[int64]bool
	if e.distinct && !e.sorted {
		seen = make(map[int64]bool, min(least, int64(len(r.in)-r.pos)/2))
	}
	first, at, previous := r.pos, r.pos, int64(0)
	for i := int64(0); i < most && (i < least || r.goesOn(e, i)); i++ {
		if (i == 0 || !e.joined) && !r.space() {
			if e.count != nil && i > 0 {
				r.fail(r.pos, "expected %d values on this line, found %s after %d", least, r.found(r.pos), i)
			}
			return false
		}
		at = r.pos
		v, ok := r.item(e, low, high)
		switch {
		case !ok:
			return false
		case e.number && i == 1 && previous == 0:
			return r.fail(at-1, "a number cannot start with 0")
		case e.sorted && i > 0 && v < previous:
			return r.fail(at, "%s comes after %s, and the values must be sorted", d.show(v), d.show(previous))
		case e.distinct && i > 0 && (v == previous || seen[v]):
			return r.fail(at, "%s comes twice, and the values must be distinct", d.show(v))
		case e.tallyOwner != nil && !r.tally(e.tallyOwner, v, at):
			return false
		}
		if previous = v; seen != nil {
			seen[v] = true
		}
		r.size.Cells++
		r.size.Weigh(distance(v, out.plain))
		if v < out.plain { // so that 1 is plainer than -1
			r.size.Weigh(1)
		}
		if r.keep {
			out.numbers = append(out.numbers, v)
		}
	}
	e.bind(r.env, previous)
	return r.endTallies(e, first) && r.conditions(e, at)
}

// goesOn reports whether a list of unstated length has an i-th item.
func (r *reader) goesOn(e *element, i int64) bool {
	at := r.pos
	if r.inLine && (i == 0 || !e.joined) {
		if !r.next(' ') {
			return false
		}
		at++
	}
	return at < len(r.in) && r.in[at] != '\n' && (r.in[at] != ' ' || e.joined && e.domain.chars[' '] != 0)
}

// item reads one value of a field.
func (r *reader) item(e *element, low, high int64) (int64, bool) {
	d, at := &e.domain, r.pos
	switch {
	case d.chars != nil:
		if at == len(r.in) || d.chars[r.in[at]] == 0 {
			found := r.found(at)
			if token := r.tokenAt(at); len(token) > 0 {
				found = `"` + text.Safe(string([]rune(string(token[:min(4, len(token))]))[0])) + `"`
			}
			return 0, r.fail(at, "expected a character of %s, found %s", text.Cut(strings.Join(d.words, ""), 40), found)
		}
		r.pos++
		return int64(d.chars[r.in[at]] - 1), true
	case d.words != nil:
		i := slices.IndexFunc(d.words, func(w string) bool { // a fixed word may hold spaces
			return bytes.HasPrefix(r.in[at:], []byte(w)) && len(r.tokenAt(at+len(w))) == 0
		})
		if i < 0 {
			return 0, r.fail(at, "expected %s, found %s", strings.Join(d.words, " or "), r.found(at))
		}
		r.pos += len(d.words[i])
		return int64(i), true
	}
	token := r.tokenAt(at)
	v, wellFormed, fits := d.parse(token)
	switch {
	case !wellFormed && d.places > 0:
		return 0, r.fail(at, "expected a number with at most %d decimal places, found %s", d.places, r.found(at))
	case !wellFormed:
		return 0, r.fail(at, "expected an integer (no plus sign or leading zero), found %s", r.found(at))
	case !fits || v < low || v > high:
		name := "the value"
		if e.variable != nil {
			name = e.variable.name
		}
		return 0, r.fail(at, "%s is %s, outside %s..%s", name, text.Cut(string(token), 24), d.show(low), d.show(high))
	}
	r.pos += len(token)
	return v, true
}

// parse reads a number in its one plain spelling.
func (d *domain) parse(token []byte) (v int64, wellFormed, fits bool) {
	negative := len(token) > 0 && token[0] == '-'
	if negative {
		token = token[1:]
	}
	if len(token) == 0 || token[0] == '.' || token[0] == '0' && len(token) > 1 && token[1] != '.' {
		return 0, false, false
	}
	var n uint64
	fits, missing, point := true, d.places, false
	push := func(digit uint64) {
		fits = fits && (n < math.MaxUint64/10 || n == math.MaxUint64/10 && digit <= math.MaxUint64%10)
		n = n*10 + digit
	}
	for i, c := range token {
		switch {
		case c == '.' && !point && i+1 < len(token):
			point = true
		case c < '0' || c > '9' || point && missing == 0:
			return 0, false, false
		default:
			if push(uint64(c - '0')); point {
				missing--
			}
		}
	}
	for range missing {
		push(0)
	}
	switch {
	case negative:
		return -int64(n), n > 0 || !fits, fits && !d.unsigned && n <= 1<<63
	case d.unsigned:
		return int64(n ^ 1<<63), true, fits
	}
	return int64(n), true, fits && n <= math.MaxInt64
}
