// Package limit holds resource limits and the way people write them.
package limit

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Bytes is an amount of memory or output.
type Bytes int64

// Units are binary, as on online judges.
const (
	KB Bytes = 1 << 10
	MB Bytes = 1 << 20
	GB Bytes = 1 << 30
)

func (b Bytes) String() string {
	switch {
	case b < KB:
		return fmt.Sprintf("%d B", int64(b))
	case b < MB:
		return fmt.Sprintf("%d KB", b/KB)
	case b%MB == 0 || b >= 100*MB:
		return fmt.Sprintf("%d MB", b/MB)
	}
	return fmt.Sprintf("%.1f MB", float64(b)/float64(MB))
}

// Set is the limits of one run. A zero field is unset.
type Set struct {
	Time   time.Duration // CPU time
	Memory Bytes         // peak resident size
	Output Bytes
}

// Or fills the unset fields of s from fallback.
func (s Set) Or(fallback Set) Set {
	return Set{cmp.Or(s.Time, fallback.Time), cmp.Or(s.Memory, fallback.Memory), cmp.Or(s.Output, fallback.Output)}
}

// Wall is how long a run may take by the clock.
func (s Set) Wall() time.Duration { return 2*s.Time + time.Second }

// Allowance is the extra room that a language gets. A zero factor means 1.
type Allowance struct {
	TimeFactor   float64
	ExtraTime    time.Duration
	MemoryFactor float64
	ExtraMemory  Bytes
}

// Apply widens s by the allowance.
func (a Allowance) Apply(s Set) Set {
	s.Time = time.Duration(float64(s.Time)*cmp.Or(a.TimeFactor, 1)) + a.ExtraTime
	s.Memory = Bytes(float64(s.Memory)*cmp.Or(a.MemoryFactor, 1)) + a.ExtraMemory
	return s
}

var quantity = regexp.MustCompile(`^(\d+(?:\.\d+)?|\.\d+) *([a-z]*)$`)

// measure reads a number with a unit. It refuses a bare number other than 0,
// since "2" could be seconds or milliseconds.
func measure(s string, units map[string]float64, most float64) (int64, bool) {
	m := quantity.FindStringSubmatch(strings.ToLower(strings.TrimSpace(s)))
	if m == nil {
		return 0, false
	}
	n, err := strconv.ParseFloat(m[1], 64)
	unit, known := units[m[2]]
	return int64(n*unit + 0.5), err == nil && (known || n == 0 && m[2] == "") && n*unit <= most
}

// ParseTime reads a duration such as 2s, 1.5s, 500ms or 1m30s, from 0 to a day.
func ParseTime(s string) (time.Duration, error) {
	const day = 24 * time.Hour
	if d, err := time.ParseDuration(s); err == nil && d >= 0 && d <= day {
		return d, nil
	}
	n, ok := measure(s, map[string]float64{"ms": 1e6, "s": 1e9, "sec": 1e9, "second": 1e9, "seconds": 1e9, "min": 60e9}, float64(day))
	if !ok {
		return 0, fmt.Errorf("%q is not a time\nhint: give a unit, as in 2s or 500ms (at most 24h)", s)
	}
	return time.Duration(n), nil
}

// ParseBytes reads a size such as 256MB, 1.5GB or 64KiB, from 0 to 1024 GB.
func ParseBytes(s string) (Bytes, error) {
	units := map[string]float64{"b": 1}
	for prefix, size := range map[string]Bytes{"k": KB, "m": MB, "g": GB} {
		units[prefix], units[prefix+"b"], units[prefix+"ib"] = float64(size), float64(size), float64(size)
	}
	n, ok := measure(s, units, float64(1024*GB))
	if !ok {
		return 0, fmt.Errorf("%q is not a size\nhint: give a unit, as in 256MB or 64KB (at most 1024GB)", s)
	}
	return Bytes(n), nil
}

// Positive wraps a parser so that it refuses zero, which would read as unset.
func Positive[T ~int64](parse func(string) (T, error)) func(string) (T, error) {
	return func(s string) (T, error) {
		v, err := parse(s)
		if err == nil && v == 0 {
			err = fmt.Errorf("%q leaves no room at all\nhint: give an amount above zero", s)
		}
		return v, err
	}
}

// FormatTime writes d with about three significant digits.
func FormatTime(d time.Duration) string {
	switch {
	case d >= time.Second:
		return strconv.FormatFloat(d.Round(10*time.Millisecond).Seconds(), 'f', -1, 64) + " s"
	case d >= 10*time.Millisecond:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}
