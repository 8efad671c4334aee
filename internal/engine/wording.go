package engine

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/lang"
	"github.com/judge/judge/internal/text"
)

// This file reads what a checker, an interactor or a validator means by a line that it prints.

var (
	namesRefusal = text.Pattern(`^(\[|[Vv]erdict: *)?WA\b|^FAIL:? [a-zA-Z]|^오답|^틀렸|` +
		`(?i:^(verdict: *)?(wrong|incorrect) (answer|output format)\b|^(fail|failed|wrong|incorrect|mismatch)([.!]?$|:? expected\b|:.*(\bexpected\b|!=)))`)
	// namesFlaw matches what a lenient checker may also say of an output that it forgives.
	namesFlaw = text.Pattern(`^(\[|[Vv]erdict: *)?PE\b|(?i:^(verdict: *)?presentation error\b|` +
		`^(an )?(checker |interactor |judge |unexpected |internal )?(error|exception)( occurred)?: *[a-z]+ [a-z]|^(checker|interactor) (failed|crashed)\b|` +
		`^(invalid|illegal|malformed) (output|answer|format|query|question|command)\b|` +
		`^too many (queries|questions|guesses|attempts|tries)\b|^(query|question|guess) limit (is |was )?exceeded\b)`)
	forgives = text.Pattern(`(?i)\b(accept|allow|ignor|forgiv|within|tolerat|ok\b)`)
	// deniesFlaw matches a line of statistics, as in "Invalid query count: 0".
	deniesFlaw = text.Pattern(`(?i)^[a-z ]+[:=?] *(0|false|no|none)$`)
	// forgivesNothing matches the uses of those words that name a bound or a ban.
	forgivesNothing = text.Pattern(`(?i)(\bnot|n't|\bcannot|\bnever|\bexceeds?|\bthan|\boutside|\bbeyond|\babove|\bout of) (\w+ ){0,2}` +
		`(accept|allow|ignor|forgiv|within|tolerat|ok\b).*`)
)

var (
	colorCode = text.Pattern(`\x1b\[[\d;]*m`)
	// logPrefix matches what Python's logging and Go's log put before a message, and a program's own name.
	logPrefix = text.Pattern(`^(?:(?:ERROR|WARNING|CRITICAL):root:|\d{4}/\d\d/\d\d [\d:]{8} |(?i:checker|interactor|validator): )`)
	// ornament matches what may stand before a verdict: signs such as ❌, or the number of a test.
	ornament = text.Pattern(`(?i)^[^\pL\pN\[]*(\[?(test ?case|test|case|line|query) ?#?\d+\]?[ :.)-]+)?`)
)

// unadorned is the plain words of a line.
func unadorned(line string) string {
	line = colorCode().ReplaceAllString(line, "")
	return strings.TrimSpace(ornament().ReplaceAllString(line, ""))
}

// saysWrong reports whether a line of a checker or an interactor means to refuse.
func saysWrong(line string) bool {
	line = withoutLabel(line)
	if namesRefusal().MatchString(line) {
		return true
	}
	if deniesFlaw().MatchString(line) {
		return false
	}
	return namesFlaw().MatchString(line) && !isForgiving(line)
}

// withoutLabel drops what a log puts before a message.
func withoutLabel(line string) string { return logPrefix().ReplaceAllString(unadorned(line), "") }

func isForgiving(line string) bool {
	line = strings.ReplaceAll(line, "less than", "within")
	return forgives().MatchString(forgivesNothing().ReplaceAllString(line, ""))
}

// namesInvalidity matches a line of a validator that means to refuse. A 0 is taken for a count, as in "failed: 0", unless a verb follows.
var namesInvalidity = text.Pattern(`(?i)^(?:(?:invalid|illegal|not valid|fail|failed)(?:$|!| input\b)|(?:invalid|illegal|not valid|fail|failed|error): *` +
	`(?:[^0\s]|0[\d.]* *(?:[<>!=]|(?:is|was|has|not|must|should|would|can|cannot|does|violates|breaks|out of range|too)\b)))`)

var (
	// namesBadValue matches a refusal such as "Invalid N: 0", and also some statistics.
	namesBadValue = text.Pattern(`(?i)^(?:(?:invalid|illegal) [a-z]|\S+ (?:is )?out of (?:range|bounds))`)
	// countsNone matches those statistics, as in "invalid lines: 0".
	countsNone = text.Pattern(`(?i)^(?:0|none|nothing) out|(?:\ws|count|found|range|bounds) *[:=?]? *(?:0(?: of \d+)?|\[\]|false|no|none)$`)
)

// firstRefusal is the first line in which a validator refuses, or "".
func firstRefusal(printed []byte) string {
	for _, line := range suspectLines(string(printed)) {
		line = unadorned(line)
		if namesInvalidity().MatchString(line) || namesBadValue().MatchString(line) && !countsNone().MatchString(line) {
			return line
		}
	}
	return ""
}

// runtimeMessages are parts of what the languages' own errors say, for a program that prints one without its name.
var runtimeMessages = []string{
	"out of range", "out of bounds", "outside the bounds", "by zero", "divided by 0", "is not defined", "not enough values to unpack",
	"too many values to unpack", "invalid literal", "could not convert", "cannot be interpreted as",
	"unsupported operand", "not supported between", "not in list",
	"has no attribute", "has no len", "is not subscriptable", "is not callable", "is not iterable", "indices must be",
	"can only concatenate", "from empty", "from an empty", "empty sequence", "cannot access local", "referenced before assignment",
	"cannot unpack", "unhashable type", "positional argument", "maximum recursion depth", "no such file or directory",
	"_m_range_check", "map::at", "basic_string::substr", "basic_string::at", "bad_alloc", "stoi", "stol", "stoll", "stoull", "stod",
	"for input string", "no line found", "cannot invoke", "cannot read properties", "is not a function",
	"undefined method", "undefined local variable", "was not in a correct format", "to a bigint", "no value present",
	"not present in the dictionary", "object reference not set", "sequence contains no", "too large or too small", "value cannot be null",
	"queue empty", "stack empty", "with the same key", "resulted in an overflow", "missing in the map", "list is empty",
	"non-integer argument",
}

var runtimeMessage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:` + strings.Join(runtimeMessages, "|") + `)s?\b`)
})

// showsRuntimeMessage is for a program whose other words on trouble may be its answer or its log.
// A message that stands in one of the files is an echo, or the program's own.
func showsRuntimeMessage(printed []byte, files ...[]byte) bool {
	return slices.ContainsFunc(suspectLines(string(printed)), func(line string) bool {
		message := runtimeMessage().FindString(line)
		return message != "" && !standsIn(message, files)
	})
}

var (
	namesTrouble = text.Pattern(`\bWA\b|\b[A-Z]\w+(?:Error|Exception)\b|(?i:\b(?:wrong|incorrect|fail|error|exception|traceback|invalid|illegal|mismatch|violat|but (?:got|found))\w*)|` +
		`(?i:\bsuboptimal|(?:\bnot|n't) (?:an? |the )?(?:optimal|minim|maxim|valid|correct|match|sorted|permutation|connected|shortest|longest|best))|` +
		`(?i:^(?:rejected|not accepted|not ok|bad output)[.!]?$|^could not parse\b)|line \d+: +\d+ (?:Aborted|Killed)\b|Segmentation fault|^NO$|오답|틀렸|실패|오류`)
	// deniesInJSON matches a refusal whose key would read as an acceptance.
	deniesInJSON = text.Pattern(`^\s*\{["'](?:ok|accepted|correct|passed|valid)["']: *[Ff]alse\b`)
	// soundsCalm matches an acceptance, a count of none, and the size of an error.
	soundsCalm = text.Pattern(`(?i)^(?:ok|ac|accepted|correct|pass|passed|valid)\b|^(?:all |the |your )?(?:\w+ (?:is|are)|answers?) correct\b|^정답|(?:오류|오답|실패) 없음|` +
		`\b(?:no|0|without) (?:wrong|incorrect|fail|error|invalid|illegal|mismatch|violat)|` +
		`(?:\b(?:no|none|nothing)|(?:^|, )0) (?:\w+ )?(?:out of (?:range|bounds)|by zero)|` +
		`(?:errors|failures|mismatches|violations|s out of (?:range|bounds)|(?:wrong|invalid|illegal|failed) \w{3,}s|failed|count|wrong) *[:=] *` +
		`(?:0(?:$|[ ,]|\.$)|\[\]|false|none)|\berror\b[ :=<(]*(?:is |was |of )?\d`)
)

// firstTrouble is the first line that names any trouble, in whatever words, or "". That is too little for a verdict.
// A word that stands in one of the files is taken for an echo.
func firstTrouble(printed string, files ...[]byte) string {
	for _, whole := range suspectLines(printed) {
		if deniesInJSON().MatchString(whole) && !standsIn(whole, files) {
			return strings.TrimSpace(whole)
		}
		line := unadorned(whole)
		word := cmp.Or(namesTrouble().FindString(line), runtimeMessage().FindString(line))
		if word == "" || soundsCalm().MatchString(line) || isForgiving(line) {
			continue
		}
		if standsIn(word, files) {
			continue
		}
		if whole = strings.TrimSpace(whole); strings.ContainsAny(whole[:1], `'"</`) { // no ornament, but part of the message
			return whole
		}
		return line
	}
	return ""
}

// standsIn reports whether a word or a phrase stands in one of the files.
func standsIn(words string, files [][]byte) bool {
	return slices.ContainsFunc(files, func(file []byte) bool {
		if strings.ContainsAny(words, " \t") {
			return bytes.Contains(file, []byte(words))
		}
		return hasWord(file, words)
	})
}

func hasWord(file []byte, word string) bool {
	for field := range bytes.FieldsSeq(file) {
		if string(field) == word {
			return true
		}
	}
	return false
}

// troubleStems has a part of every line that the patterns of this file match, but for WA, PE, NO and the runtimeMessages.
var troubleStems = []string{
	"wrong", "incorrect", "fail", "error", "exception", "traceback", "valid", "illegal", "mismatch", "violat", "but ",
	"crashed", "malformed", "too many", "exceeded", "out of", "optimal", "not ", "n't ", "rejected", "bad output", "false",
	"aborted", "killed", "segmentation",
	"오답", "틀렸", "실패", "오류",
}

// suspectLines spares debug output the patterns, which would take longer than a warm run.
func suspectLines(printed string) []string {
	if !hasTroubleStem(printed) {
		return nil
	}
	return slices.DeleteFunc(strings.Split(printed, "\n"), func(line string) bool { return !hasTroubleStem(line) })
}

func hasTroubleStem(s string) bool {
	lower := strings.ToLower(s)
	return lang.ContainsAny(s, "WA", "PE", "NO") || lang.ContainsAny(lower, troubleStems...) || lang.ContainsAny(lower, runtimeMessages...)
}
