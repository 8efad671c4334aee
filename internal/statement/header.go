package statement

import (
	"slices"
	"strings"
	"time"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

const (
	timeValue   = `(\d+(?:\.\d+)?) ?(milliseconds?|ms|seconds?|secs?|s|초|秒)`
	memoryValue = `(\d+(?:\.\d+)?) ?(kilobytes?|megabytes?|mebibytes?|gigabytes?|[kmg](?:bytes|i?b)?)`
	valueEnd    = `(?:$|[^a-z]|memory)`
)

// A limit counts only where its label starts a line or follows the other limit, so that a story's "time limit" is none.
var (
	timeLimit   = pattern(`(?i)^(?:(?:cpu )?time limit(?: per test)?|시간 제한|実行時間制限) ?:? ?` + timeValue + valueEnd)
	memoryLimit = pattern(`(?i)^(?:(?:cpu |実行)?(?:time limit|시간 제한|時間制限).{1,30}?)?(?:memory limit(?: per test)?|메모리 제한|メモリ制限) ?:? ?` +
		memoryValue + valueEnd)
	limitsTable = pattern(`(?i)^시간 제한 메모리 제한\D{0,60}` + timeValue + `(?: ?\([^()]*\))* ` + memoryValue)
	limitLabel  = pattern(`(?i)^\s*(?:(?:cpu )?time limit|memory limit|시간 제한|메모리 제한|実行時間制限)(?: per test)?[\s:]*(?:$|\d|메모리)`)
)

// findLimits returns the limits that the page labels as such. One that it gives in two ways stays unset.
func findLimits(sections []section) limit.Set {
	var times []time.Duration
	var memories []limit.Bytes
	for _, sec := range sections {
		for i, b := range sec.blocks {
			if !isLimit(b) {
				continue
			}
			line := labelWithValue(sec.blocks[i:])
			if found := limitsTable().FindStringSubmatch(line); found != nil {
				times = append(times, timeOf(found[1], found[2]))
				memories = append(memories, memoryOf(found[3], found[4]))
			}
			if found := timeLimit().FindStringSubmatch(line); found != nil {
				times = append(times, timeOf(found[1], found[2]))
			}
			if found := memoryLimit().FindStringSubmatch(line); found != nil {
				memories = append(memories, memoryOf(found[1], found[2]))
			}
		}
	}
	return limit.Set{Time: agreed(times), Memory: agreed(memories)}
}

func isLimit(b block) bool {
	return b.kind != verbatim && limitLabel().MatchString(b.text)
}

// labelWithValue joins a label to the lines after it, one of which may hold its value.
func labelWithValue(blocks []block) string {
	const lines, longestLine = 3, 300
	var joined string
	for _, b := range blocks[:min(lines, len(blocks))] {
		joined += " " + b.text[:min(longestLine, len(b.text))]
	}
	return text.OneLine(plainText(joined))
}

func agreed[T comparable](values []T) T {
	var unset T
	if len(slices.Compact(values)) != 1 {
		return unset
	}
	return values[0]
}

func timeOf(number, unit string) time.Duration {
	suffix := "s"
	if strings.HasPrefix(strings.ToLower(unit), "m") {
		suffix = "ms"
	}
	d, err := limit.ParseTime(number + suffix)
	if err != nil {
		return 0
	}
	return d
}

func memoryOf(number, unit string) limit.Bytes {
	size, err := limit.ParseBytes(number + strings.ToUpper(unit[:1]) + "B")
	if err != nil {
		return 0
	}
	return size
}

var headerLine = pattern(`(?i)^(?:(?:input|output)? ?(?:standard (?:input|output)|stdin|stdout|\w+\.txt)|input|output|` +
	`\d[\d.]* ?(?:seconds?|megabytes|mb|초.*)|(?:score|配点) ?: ?\d+ (?:points|点))?$`)

// afterHeader drops the menus, the title and the limits that come before a story.
func afterHeader(blocks []block) []block {
	blocks = blocks[max(0, slices.IndexFunc(blocks, isLimit)):]
	for len(blocks) > 0 {
		b := blocks[0]
		if b.kind != headline && !isLimit(b) && !headerLine().MatchString(text.OneLine(plainText(b.text))) {
			break
		}
		blocks = blocks[1:]
	}
	return blocks
}
