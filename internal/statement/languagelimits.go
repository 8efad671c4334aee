package statement

import (
	"strings"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

// languageLimit matches a line at the foot of a Baekjoon page, such as "Java 8 (OpenJDK): 3 초".
var languageLimit = pattern(`^([A-Za-z][A-Za-z+#.]*)[\w ]{0,12}(?:\([\w .]+\))? ?: (\d+(?:\.\d+)?) (초|MB)$`)

var oldPython = pattern(`^(?:Python|PyPy) ?2`)

// findLanguageLimits returns those limits by the first word of each language, in lower case. Of several versions, the largest counts.
func findLanguageLimits(sections []section) map[string]limit.Set {
	var byLanguage map[string]limit.Set
	for _, line := range linesWithUnits(sections) {
		found := languageLimit().FindStringSubmatch(line)
		if found == nil || oldPython().MatchString(line) {
			continue
		}
		if byLanguage == nil {
			byLanguage = map[string]limit.Set{}
		}
		name, number, unit := strings.ToLower(found[1]), found[2], found[3]
		limits := byLanguage[name]
		if unit == "MB" {
			limits.Memory = max(limits.Memory, memoryOf(number, unit))
		} else {
			limits.Time = max(limits.Time, timeOf(number, unit))
		}
		byLanguage[name] = limits
	}
	return byLanguage
}

// linesWithUnits are those at the foot of a page that may hold a limit.
func linesWithUnits(sections []section) []string {
	var lines []string
	lastOutput := 0
	for i, sec := range sections {
		if sec.part == outputPart || sec.part == sampleOutputPart {
			lastOutput = i
		}
	}
	for _, sec := range sections[lastOutput:] {
		for _, b := range sec.blocks {
			if b.kind == verbatim || !containsAny(b.text, " 초", " MB") {
				continue
			}
			for line := range strings.Lines(b.text) {
				lines = append(lines, text.OneLine(line))
			}
		}
	}
	return lines
}
