package statement

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

var (
	allowsError = anyOf(
		`(?:absolute|relative)(?: \w+){0,2} (?:error|precision|accuracy|tolerance)`,
		`(?:accepted|correct)[^.]*(?:absolute|relative) difference`,
		`(?:오차|비슷한 값)[^.]*(?:허용|정답|이하|이내)`,
	)
	errorWords = anyOf(
		`\berrors?\b|precision|accura|toleran|differ(?:s|ence|ing|ent from)?\b|deviat`,
		`\bwithin\b|absolute|relative`,
		`(?:considered|accepted|judged)[^.]* if `,
		`오차|차이|정확도|誤差`,
	)
	// A power may have lost its caret in pasting, as in "10-6" and "10 - 6".
	smallNumber = anyOf(
		`(?:(\d(?:\.\d+)?)\*)?\b10 ?\^?[({]? ?- ?(\d{1,2})\b`,
		`\b(\d(?:\.\d+)?)e-(\d{1,2})\b`,
		`\b(0\.\d*[1-9])`,
	)

	leastDigits = anyOf(
		`(?:with|at least|no less than|not less than|no fewer than|accurate (?:up )?to|correct (?:up )?to|`+
			`(?:precision|accuracy) of|(?:precision|accuracy) (?:of )?up to)(?: at least| within)? (\w+) (?:correct |exact |significant )?`+
			`(?:decimal|(?:digits?|signs?|places?|characters?) (?:after|past|to the right|of precision))`,
		`(\w+) or more (?:decimal|digits after)`,
		`소[수숫]점 ?(?:아래|이하|뒤)? ?(\d+) ?(?:번?째)? ?자리 ?이상`,
	)
)

var (
	saysAbsolute = pattern(`absolute|\babs\b|절대|絶対|絕對|绝对`)
	saysRelative = pattern(`\brel(?:ative)?\b|상대[^.]{0,15}오차|오차[^.]{0,15}상대|相[対對对]`)
	// impliesRelative matches a formula that divides the error by the answer, and other ways to say as much.
	impliesRelative = pattern(`max ?[({]|\\frac|\| ?/|\d ?%|percent|significant|유효 ?숫자`)
)

// A site's checker usually allows a relative error even if its statement does not. These bound what is allowed here:
// the noise of arithmetic in doubles, and a number that is printed with six digits, as C++ does by itself.
const (
	relativeIfAbsolute = 1e-9
	relativeIfUnsaid   = 1e-5
)

// findTolerance prefers a stated error to a count of digits, and the description of the output to the rest.
// An error in the story that may be about something else comes last.
// A number that is to be rounded to so many digits has one right spelling, and so no tolerance.
func findTolerance(output, rest []Sentence) (absolute, relative float64) {
	tolerance := cmp.Or(errorInOutput(output), largest(rest, errorInStory), digitsIn(output))
	if tolerance == 0 && !asksForExactNumber(output) {
		tolerance = largest(rest, strayError)
	}
	if tolerance == 0 {
		return 0, 0
	}

	all := slices.Concat(output, rest)
	for _, sentence := range all {
		if absolute, relative := separateErrors(strings.ToLower(sentence.Text)); max(absolute, relative) == tolerance {
			return absolute, relative
		}
	}
	_, isRelative := firstSentence(all, saysRelative().MatchString)
	_, impliesIt := firstSentence(output, impliesRelative().MatchString)
	_, isAbsolute := firstSentence(all, func(lower string) bool { return namedError(lower) > 0 && saysAbsolute().MatchString(lower) })
	switch {
	case isRelative || impliesIt:
		return tolerance, tolerance
	case isAbsolute:
		return tolerance, min(tolerance, relativeIfAbsolute)
	}
	return tolerance, min(tolerance, relativeIfUnsaid)
}

// separateErrors reads a sentence in which each kind of error is followed by its own number, and is zero for any other.
func separateErrors(sentence string) (absolute, relative float64) {
	absoluteAt := saysAbsolute().FindStringIndex(sentence)
	relativeAt := saysRelative().FindStringIndex(sentence)
	if absoluteAt == nil || relativeAt == nil {
		return 0, 0
	}
	second := max(absoluteAt[0], relativeAt[0])
	absolute = largestSmallNumber(sentence[min(absoluteAt[0], relativeAt[0]):second])
	relative = largestSmallNumber(sentence[second:])
	if absolute == 0 || relative == 0 {
		return 0, 0
	}
	if relativeAt[0] < absoluteAt[0] {
		return relative, absolute
	}
	return absolute, relative
}

func largest(sentences []Sentence, read func(lower string) float64) float64 {
	most := 0.0
	for _, sentence := range sentences {
		most = max(most, read(strings.ToLower(sentence.Text)))
	}
	return most
}

var (
	aboutAnswer = pattern(`answer|output|print|result|solution|accept|correct|judge|답|출력|허용`)
	setsTask    = pattern(`\b(?:find|compute|calculate|determine|allowed)\b|구하|여야 한다`)
	setsRule    = pattern(`absolute or relative|relative or absolute|error (?:should|must)|\btolerated\b`)
	// countsByError matches an error by which the task counts things, as in "the number of parts whose relative error is".
	countsByError  = pattern(`\b(?:how many|number of|count)\b.* (?:whose|has|have) (?:an? )?(?:absolute|relative)`)
	describesInput = pattern(`\b(?:are|is) (?:given|measured) (?:with|to)\b`)
	describesData  = pattern(`\b(?:if|whose|when|called|given|has|have|measured)\b|경우|주어`)
	namesTruth     = pattern(`\b(?:true|exact|actual|correct|jury|judge|accepted)\b`)
)

// errorInOutput takes any small number only where no error is named. Beside a named one, it takes only a larger distance from the truth.
func errorInOutput(output []Sentence) float64 {
	named := largest(output, namedError)
	if named == 0 {
		return largest(output, possibleError)
	}
	return max(named, largest(output, errorFromTruth))
}

func errorFromTruth(sentence string) float64 {
	if !namesTruth().MatchString(sentence) {
		return 0
	}
	return possibleError(sentence)
}

// errorInStory leaves out an error that is only a part of the task.
func errorInStory(sentence string) float64 {
	isRule := setsRule().MatchString(sentence) && !describesInput().MatchString(sentence)
	isOrder := isRule || setsTask().MatchString(sentence)
	isOfAnswer := aboutAnswer().MatchString(sentence) || isOrder && !countsByError().MatchString(sentence)
	if !isOfAnswer {
		return 0
	}
	return namedError(sentence)
}

// strayError is one in the story that does not say what it is about.
func strayError(sentence string) float64 {
	if describesData().MatchString(sentence) {
		return 0
	}
	return namedError(sentence)
}

// namedError is a possibleError that the sentence calls an absolute, relative or allowed error.
func namedError(sentence string) float64 {
	if !containsAny(sentence, "absolute", "relative", "오차") || !allowsError().MatchString(sentence) {
		return 0
	}
	return possibleError(sentence)
}

// possibleError is the small number in a sentence that has any word for nearness.
func possibleError(sentence string) float64 {
	if !containsAny(sentence, "-", "0.") || !errorWords().MatchString(sentence) {
		return 0
	}
	if isPromise().MatchString(sentence) && !allowsError().MatchString(sentence) && !strings.Contains(sentence, "accept") {
		return 0
	}
	return cmp.Or(largestSmallNumber(example().ReplaceAllString(sentence, " ")), largestSmallNumber(sentence))
}

var example = pattern(`\((?:for example|for instance|e\.g|such as|예)[^)]*\)`)

func largestSmallNumber(sentence string) float64 {
	const largestTolerance = 0.1
	most := 0.0
	for _, found := range smallNumber().FindAllStringSubmatch(sentence, -1) {
		if value := smallValue(found); value <= largestTolerance {
			most = max(most, value)
		}
	}
	return most
}

// smallValue is the number in a match of smallNumber.
func smallValue(found []string) float64 {
	spelled := found[5]
	if spelled == "" {
		factor := found[1] + found[3]
		if factor == "" {
			factor = "1"
		}
		spelled = factor + "e-" + found[2] + found[4]
	}
	value, err := strconv.ParseFloat(spelled, 64)
	if err != nil {
		return 0
	}
	return value
}

var (
	cutsOff = anyOf(
		`\bround(?:ed|ing)\b|truncat|\binteger with\b`,
		`(?:^|[(,;:—-] ?|(?:and|then|but|should|must|please|always|to) )round `+
			`(?:it|them|the|this|your|each|all|half|to|towards?|at|up|down|off|if|answers?|values?|results?|fractions?)\b`,
	)
	// cutsNothing matches the uses of those words that are no order.
	cutsNothing    = pattern(`(?:\bnot|n't|\bno need|\bwithout|\bnever) (?:\w+ ){0,2}(?:round|truncat)\w*|rounding errors?`)
	asksForInteger = pattern(`^(?:for each [^,]*, )?(?:print|output) (?:one|an|a single) integer(?: ?[.:—-]|$|, the | (?:denot|represent|indicat)ing)`)
	orMore         = anyOf(
		`(?:at least|less than|fewer than) (?:\w+ ){1,2}(?:decimal|digit|sign|place|character)`,
		`or more (?:decimal|digit)|자리 ?이상`,
	)
)

// isCutOff reports whether a number is to be cut off at just so many digits.
func isCutOff(output []Sentence) bool {
	_, isCut := firstSentence(output, func(lower string) bool { return cutsOff().MatchString(cutsNothing().ReplaceAllString(lower, "")) })
	_, allowsMore := firstSentence(output, orMore().MatchString)
	return isCut && !allowsMore
}

func asksForExactNumber(output []Sentence) bool {
	_, isInteger := firstSentence(output, asksForInteger().MatchString)
	return isInteger || isCutOff(output)
}

func digitsIn(output []Sentence) float64 {
	if isCutOff(output) {
		return 0
	}
	return largest(output, lastDigit)
}

// lastDigit turns "at least 6 digits after the point" into 1e-6.
func lastDigit(sentence string) float64 {
	const mostDigits = 20
	found := leastDigits().FindStringSubmatch(sentence)
	if found == nil {
		return 0
	}
	word := found[1] + found[2] + found[3]
	digits, err := strconv.Atoi(word)
	if err != nil {
		digits = slices.Index(strings.Fields("zero one two three four five six seven eight nine ten eleven twelve"), word)
	}
	if digits < 1 || digits > mostDigits {
		return 0
	}
	return math.Pow10(-digits)
}
