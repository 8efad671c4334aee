// Package diagnose reads the cause of a failure out of what a program left behind.
package diagnose

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/source"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

// Evidence is what is known of a failure. Messages name the source by its Path.
type Evidence struct {
	Source        *source.File
	Verdict       verdict.Verdict
	CompileOutput string
	Stderr        string
	Sanitized     string // stderr of the same input under sanitizers
	Expected, Got []byte
	Signal        int32
	DeepStack     bool // the stack took most of the memory
	Busy          bool // it was computing, not waiting
	HasPyPy       bool
}

// Diagnosis is the cause of a failure.
type Diagnosis struct {
	Reason  string // a fixed word, such as out-of-bounds
	Line    int    // 0 if unknown
	Message string
	Text    string // of the line
}

// reasons maps what runtimes print to our words; the first match wins.
func reasons() [][]string {
	return [][]string{
		{"stack-overflow", "stack-overflow", "RecursionError", "StackOverflowError", "Maximum call stack", "stack overflow", "overflowed its stack", "goroutine stack exceeds"},
		{"out-of-memory", "bad_alloc", "MemoryError", "out of memory", "out-of-memory", "allocation-size-too-big", "memory allocation of"},
		{"division-by-zero", "division by zero", "ZeroDivisionError", "/ by zero", "divide by zero", "divisor of zero", "Division by zero", "AddressSanitizer: FPE"},
		{"null-pointer", "null pointer", "zero page", "NullPointerException", "'NoneType'", "nil pointer", "nil map", "of undefined", "of null", "`None` value"},
		{"out-of-bounds", "out of bounds", "-buffer-overflow", "-buffer-underflow", "insufficient space", "out_of_range", "IndexError", "OutOfBounds", "out of range",
			"size()' failed", "empty()' failed", "__n < ", "container-overflow"},
		{"use-after-free", "use-after-", "double-free"},
		{"integer-overflow", "integer overflow", "cannot be represented", "OverflowError", "with overflow"},
		{"bad-shift", "shift exponent", "left shift of"},
		{"missing-return", "without returning a value"},
		{"missing-file", "FileNotFound", "NoSuchFile", "ENOENT"},
		{"missing-module", "ModuleNotFoundError", "Cannot find module"},
		{"bad-input", "EOFError", "InputMismatchException", "NumberFormatException", "invalid literal", "values to unpack", "ParseIntError"},
		{"missing-key", "KeyError"},
		{"undefined-name", "NameError", "UnboundLocalError", "ReferenceError"},
		{"type-error", "TypeError", "ClassCastException"},
		{"assertion", "Assertion", "assertion"},
		{"abort", "AddressSanitizer: ABRT"},
		{"invalid-memory-access", "AddressSanitizer: SEGV"},
		{"undefined-behaviour", "runtime error:"},
	}
}

func reasonFor(message, fallback string) string {
	for _, entry := range reasons() {
		for _, sign := range entry[1:] {
			if strings.Contains(message, sign) {
				return entry[0]
			}
		}
	}
	return fallback
}

// Cause returns nil unless the evidence shows one.
func Cause(e Evidence) *Diagnosis {
	runtime := e.Source.Language.Runtime
	if e.Verdict != verdict.RE && e.Verdict != verdict.MLE && runtime != lang.Native {
		return nil
	}
	// What comes before the name keeps a library's own abort.c apart from the user's.
	file := `(?m:^|[\s("]|file://)` + regexp.QuoteMeta(e.Source.Path)
	var d *Diagnosis
	switch runtime {
	case lang.Native:
		d = native(e, file)
	case lang.Python:
		// The last traceback is the one that ended it, and its last frame of ours is the place.
		if i := strings.LastIndex(e.Stderr, "Traceback (most recent call last)"); i >= 0 {
			d = find(e.Stderr[i:], `(?m)^(\w[\w.]*(?::.*)?)$`, "")
			if frames := regexp.MustCompile(`File `+file+`", line (\d+)`).FindAllStringSubmatch(e.Stderr[i:], -1); d != nil && frames != nil {
				d.Line, _ = strconv.Atoi(frames[len(frames)-1][1])
			}
		}
	case lang.JVM:
		d = find(e.Stderr, `(?m)^Caused by: (.*)\n(?:\t.*\n)*\z`, file+`:(\d+)\)`)
		if d == nil {
			d = find(e.Stderr, `(?m)^(?:Exception in thread "[^"]*" |Terminating due to )(.*)$`, file+`:(\d+)\)`)
		}
		if d != nil && (strings.Contains(e.Stderr, "Scanner.throwFor") || strings.Contains(e.Stderr, "StringTokenizer.nextToken")) {
			d.Reason = "bad-input"
		}
	case lang.Node:
		d = find(e.Stderr, `(?m)^(\w*Error\b.*|FATAL ERROR.*)$`, file+`:(\d+)`)
	case lang.Go:
		d = find(e.Stderr, `(?m)^(?:panic|fatal error): (.*)$`, file+`:(\d+)`)
	case lang.Rust:
		if d = find(e.Stderr, `(?m)panicked at .*:\n(.*)$`, file+`:(\d+)`); d == nil {
			d = find(e.Stderr, `(?m)^(thread .* has overflowed its stack|memory allocation of .*)$`, "")
		}
	}
	if d != nil {
		d.Message, d.Text = text.Cut(strings.TrimSpace(d.Message), 300), e.Source.Line(d.Line)
	}
	return d
}

// find takes a message out of a trace, and the first line number at or after it.
func find(trace, message, line string) *Diagnosis {
	m := regexp.MustCompile(message).FindStringSubmatchIndex(trace)
	if m == nil {
		return nil
	}
	d := &Diagnosis{Message: trace[m[2]:m[3]]}
	d.Reason = reasonFor(d.Message, "exception")
	if line != "" {
		if at := regexp.MustCompile(line).FindStringSubmatch(trace[m[0]:]); at != nil {
			d.Line, _ = strconv.Atoi(at[1])
		}
	}
	return d
}

func native(e Evidence, file string) *Diagnosis {
	const segmentationFault, arithmeticFault = 11, 8
	for _, trace := range []string{e.Sanitized, e.Stderr} {
		for _, message := range []string{
			`(?m)^.*: (runtime error: .*)$`,
			`(?m)^.*\b(Assertion .* failed)\.?$`,
			`(?m)^terminate called after throwing an instance of (.*(?:\n +what\(\):.*)?)`,
			`(?m)^.*ERROR: (AddressSanitizer: [\w-]+)`,
		} {
			d := find(trace, message, file+`:(\d+)`)
			if d == nil {
				continue
			}
			if d.Reason == "invalid-memory-access" && strings.Contains(trace, "zero page") {
				d.Reason = "null-pointer"
			}
			// A failed check of the library is a misuse of it; only the solution's own is an assertion.
			if own := regexp.MustCompile(file + `:\d+: .*Assertion`).MatchString(trace); own && strings.HasPrefix(d.Message, "Assertion") {
				d.Reason = "assertion"
			}
			// Sanitizers make frames larger, so their overflow alone proves nothing.
			if d.Reason == "stack-overflow" && trace == e.Sanitized && !e.DeepStack && e.Signal != segmentationFault {
				return nil
			}
			d.Message = strings.Join(strings.Fields(strings.TrimPrefix(d.Message, "runtime error: ")), " ")
			return d
		}
	}
	switch {
	case e.DeepStack && (e.Verdict == verdict.MLE || e.Verdict == verdict.RE):
		return &Diagnosis{Reason: "stack-overflow", Message: "the call stack took most of the memory"}
	case e.Verdict == verdict.RE && e.Signal == arithmeticFault:
		return &Diagnosis{Reason: "division-by-zero", Message: "an integer division failed"}
	}
	return nil
}
