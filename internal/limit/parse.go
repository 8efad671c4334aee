package limit

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/judge/judge/internal/hint"
)

// The largest amounts that can be written.
const (
	maxTime  = 24 * time.Hour
	maxBytes = 1024 * GB
)

// Clamped has its time and memory between 0 and the largest that the parsers take.
func (s Set) Clamped() Set {
	s.Time = min(max(0, s.Time), maxTime)
	s.Memory = min(max(0, s.Memory), maxBytes)
	return s
}

// ParseTime reads a duration such as 2s, 1.5s, 500ms or 1m30s, from 0 to a day.
func ParseTime(s string) (time.Duration, error) {
	d, err := time.ParseDuration(s)
	if err == nil && d >= 0 && d <= maxTime {
		return d, nil
	}
	d, ok := parseAmount(s, timeUnit, maxTime)
	if !ok {
		return 0, hint.Add(fmt.Errorf("%q is not a time", s), "give a unit, as in 2s or 500ms (at most 24h)")
	}
	return d, nil
}

// ParseBytes reads a size such as 256MB, 1.5GB or 64KiB, from 0 to 1024 GB.
func ParseBytes(s string) (Bytes, error) {
	size, ok := parseAmount(s, sizeUnit, maxBytes)
	if !ok {
		return 0, hint.Add(fmt.Errorf("%q is not a size", s), "give a unit, as in 256MB or 64KB (at most 1024GB)")
	}
	return size, nil
}

// Positive wraps a parser so that it refuses zero, which would read as unset.
func Positive[T ~int64](parse func(string) (T, error)) func(string) (T, error) {
	return func(s string) (T, error) {
		amount, err := parse(s)
		if err == nil && amount == 0 {
			return 0, hint.Add(fmt.Errorf("%q leaves no room at all", s), "give an amount above zero")
		}
		return amount, err
	}
}

// timeUnit is 0 for a name that is no unit of time.
func timeUnit(name string) time.Duration {
	switch name {
	case "ms":
		return time.Millisecond
	case "s", "sec", "second", "seconds":
		return time.Second
	case "min":
		return time.Minute
	}
	return 0
}

// sizeUnit is 0 for a name that is no unit of size.
func sizeUnit(name string) Bytes {
	switch name {
	case "b":
		return 1
	case "k", "kb", "kib":
		return KB
	case "m", "mb", "mib":
		return MB
	case "g", "gb", "gib":
		return GB
	}
	return 0
}

// parseAmount reads a decimal number and a unit. It refuses a bare number other
// than 0, since "2" could be seconds or milliseconds.
func parseAmount[T ~int64](s string, unitNamed func(string) T, most T) (T, bool) {
	s = strings.ToLower(strings.TrimSpace(s))
	rest := strings.TrimLeft(s, "0123456789.")
	digits := strings.TrimSuffix(s, rest)
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || strings.HasSuffix(digits, ".") {
		return 0, false
	}
	if rest == "" {
		return 0, number == 0
	}
	unit := unitNamed(strings.TrimLeft(rest, " "))
	amount := number * float64(unit)
	if unit == 0 || amount > float64(most) {
		return 0, false
	}
	return T(math.Round(amount)), true
}
