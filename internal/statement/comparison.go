package statement

import (
	"slices"
	"strings"
)

const printsText = `(?:print|output|contain) (?:the|a|an|any|one|this|that) (?:\w+ )?(?:string|text|grid|table)\b`

var (
	anyCase = anyOf(
		`\b(?:any|arbitrary|either|whichever|whatever) (?:letter )?(?:case|register)(?: ?[(.:]|$| you| (?:is|will be)`+
			` |, (?:for|e\.g|upper|lower))`,
		`\bany \((?:upper|lower)[a-z ]*\) case`,
		`case[- ]insensitive|not case[- ]sensitive|\bignores (?:letter )?case|\bcase is ignored`,
		`(?:case|capitalization) (?:of (?:\S+ ){1,6})?(?:does not|doesn't|do not|don't) matter`,
		`\b(?:can|may) choose the (?:letter )?case\b`,
		`(?:either|both) (?:in )?(?:upper|lower) ?-?(?:case)? (?:or|and) (?:in )?(?:upper|lower) ?-?case[^.]* (?:accepted|correct)`,
		`(?:(?:can|may) (?:print|output|be printed)[^.]*|in the output may be either) (?:upper|lower)`+
			` ?-?(?:case)? or (?:in )?(?:the )?(?:upper|lower)`,
		`"yes".*"yes".*"yes".* (?:recognized|accepted)`,
		`대소문자[를는]? (?:구분|구별)(?:하지 않|없이| 없이)`,
		`대소문자[는에]? (?:상관|관계) ?없`,
	)
	// isPromise matches a sentence about the input or the task, which allows nothing in the output.
	isPromise = pattern(`^(?:it is guaranteed|we guarantee|it can be (?:shown|proved))`)
	// In a sentence about sorting, letter case is a part of the order, unless the sentence is about which word to print.
	aboutSorting = pattern(`\bsort|(?:insensitive|alphabetical|lexicographical) order|정렬|사전 ?순`)
	choosesWord  = pattern(`yes|\b(?:if|whether|otherwise|any case)\b|있으면|없으면|아니면`)
	namesCase    = anyOf(`(?:print|output)[^.]* in (?:upper|lower) ?-?case`, `(?:^|[^대])[대소]문자로 (?:\S+ )?출력(?:한|하시|하라)`)
	permits      = pattern(`\b(?:may|can)\b.*case\b|\b(?:also|either|both|accepted|allowed)\b|upper.*lower|lower.*upper`)
	givesLeave   = pattern(`\b(?:may|can) (?:print|output|be printed)|\b(?:accepted|recognized)\b`)
	// printsTextToo matches a text that follows the yes, but not the yes itself.
	printsTextToo = anyOf(
		`(?:if .*yes|then|next|second|following).*`+printsText+`[^":]*$`,
		printsText+`[^":]* if (?:the answer is |it is )"?yes`,
	)
	interactive = anyOf(
		`\b(?:is|this) (?:an? )?interactive (?:problem|task)`,
		`(?:problem|task) is (?:an )?interactive`,
		`\bflush (?:the |your )?(?:standard )?(?:output|stdout)`,
		`fflush ?\(stdout`,
		`인터랙티브|인터렉티브|출력 버퍼를 비`,
	)
)

// findComparison reads how answers are judged. The notes are the explanations of samples and whatever follows them.
func (s *Statement) findComparison(notes []Sentence) Comparison {
	var c Comparison
	c.AnyCase, c.AnyCaseYesNo = findAnyCase(s.Output)
	elsewhere := slices.Concat(s.Story, s.Input, notes)
	if !c.AnyCase && !c.AnyCaseYesNo {
		_, c.AnyCaseYesNo = firstSentence(elsewhere, allowsYesInAnyCase)
	}
	all := slices.Concat(s.Output, elsewhere)
	for _, sentence := range all {
		lower := strings.ToLower(sentence.Text)
		if containsAny(lower, "interactive", "flush", "티브", "버퍼") && interactive().MatchString(lower) {
			c.Interactive = true
		}
	}
	// A page with a wrong heading has its output among the constraints.
	misplaced := slices.DeleteFunc(slices.Clone(s.Input), func(sentence Sentence) bool {
		return !containsAny(strings.ToLower(sentence.Text), "your output", "your answer")
	})
	c.Tolerance, c.Relative = findTolerance(s.Output, slices.Concat(s.Story, misplaced, notes))
	if c.Tolerance > 0 {
		// The explanations then show other spellings of a number that are "also correct".
		notes = nil
	}
	c.Because, c.SeveralAnswers = findSeveralAnswers(s, notes)
	if !c.SeveralAnswers && c.Tolerance == 0 {
		// Some error is allowed, but its size could not be read. Comparing exactly would accuse correct solutions.
		c.Because, c.SeveralAnswers = firstSentence(s.Output, allowsError().MatchString)
	}
	return c
}

// findAnyCase tells a freedom for all letters from one for yes and no, which are followed by a text whose case counts.
func findAnyCase(output []Sentence) (all, yesNo bool) {
	allows, found := firstSentence(output, func(lower string) bool {
		isAboutWord := choosesWord().MatchString(lower) || strings.Contains(lower, `" or "`) && !strings.Contains(lower, "insensitive order")
		isAboutOrder := aboutSorting().MatchString(lower) && !isAboutWord
		return anyCase().MatchString(lower) && !isPromise().MatchString(lower) && !isAboutOrder
	})
	if !found {
		return false, false
	}
	_, namesYes := firstSentence(output, func(lower string) bool { return strings.Contains(lower, "yes") })
	_, prescribes := firstSentence(output, func(lower string) bool { return namesCase().MatchString(lower) && !permits().MatchString(lower) })
	_, goesOn := firstSentence(output, printsTextToo().MatchString)
	isAboutYes := strings.Contains(strings.ToLower(allows.Text), "yes")
	if prescribes || goesOn && isAboutYes {
		return false, namesYes
	}
	return true, false
}

// keepCaseOfData narrows a freedom that was given for yes and no, if a sample has letters after one that the output's description never names.
func (s *Statement) keepCaseOfData() {
	if !s.Comparison.AnyCase || !freesOnlyYesNo(s.Output) {
		return
	}
	var named []string
	for _, sentence := range s.Output {
		named = append(named, letterRun().FindAllString(strings.ToLower(sentence.Text), -1)...)
	}
	for _, sample := range s.Samples {
		words := letterRun().FindAllString(strings.ToLower(sample.Output), -1)
		isData := func(word string) bool { return word != "no" && !slices.Contains(named, word) }
		if slices.Contains(words, "yes") && slices.ContainsFunc(words, isData) {
			s.Comparison.AnyCase = false
			s.Comparison.AnyCaseYesNo = true
		}
	}
}

var (
	letterRun = pattern(`[a-z]+`)
	// freesYesNo matches "print each letter of the words YES and NO in any case", and "YES/NO may be printed in any case".
	freesYesNo = anyOf(
		`(?:print|output) (?:(?:each|the) letters? (?:of|in) )?(?:both |the words? )?`+yesAndNo+` in any case`+atMostExamples,
		`^(?:note that )?(?:the words )?`+yesAndNo+` (?:can|may) be (?:printed|output|written) in any case`+atMostExamples,
	)
	// addsMore matches the "and the word too" of such a sentence.
	addsMore = pattern(`\btoo\b|as well|\bso (?:can|may)\b|in any case.*in any case`)
	// extendsLeave matches a sentence that hands the freedom of another one on.
	extendsLeave = pattern(`\bthe same (?:goes|holds|applies|is true)\b|\blikewise\b|\balso (?:goes|holds|applies)\b|^so (?:can|may)\b`)
)

const (
	yesAndNo = `\W*yes(?:\W*(?: and | or |/)\W*no)?\W*`
	// atMostExamples is the end of a sentence that only explains "in any case".
	atMostExamples = `(?: you (?:want|like|wish))?(?: ?\([^()]*\))?(?:[,:;]? (?:for example|e\.g\.|upper|lower).*)?\W*$`
)

// freesOnlyYesNo is false when in doubt, since to compare the case of other letters may accuse a correct solution.
func freesOnlyYesNo(output []Sentence) bool {
	_, freesThem := firstSentence(output, freesYesNo().MatchString)
	_, freesMore := firstSentence(output, func(lower string) bool {
		isExample := strings.Count(lower, `"yes"`) > 1 && !strings.Contains(lower, "case")
		isAboutThem := freesYesNo().MatchString(lower) && !addsMore().MatchString(lower)
		return anyCase().MatchString(lower) && !isExample && !isAboutThem || extendsLeave().MatchString(lower)
	})
	return freesThem && !freesMore
}

// allowsYesInAnyCase is for a sentence outside the description of the output, where letter case may be a part of the task.
func allowsYesInAnyCase(lower string) bool {
	return strings.Contains(lower, "yes") && givesLeave().MatchString(lower) && anyCase().MatchString(lower)
}

// firstSentence finds a sentence that passes a test in lower case.
func firstSentence(sentences []Sentence, test func(lower string) bool) (Sentence, bool) {
	for _, sentence := range sentences {
		if test(strings.ToLower(sentence.Text)) {
			return sentence, true
		}
	}
	return Sentence{}, false
}

// containsAny is a quick test that spares most sentences a long regular expression.
func containsAny(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
}

var specialJudge = pattern(`(?:^|\s|성공|실패|출처|다국어)스페셜 저지`)

// readSpecialJudge reads the badge that Baekjoon puts beside the title of a problem with a checker.
func (c *Comparison) readSpecialJudge(title Sentence) {
	if c.Tolerance == 0 && !c.SeveralAnswers && specialJudge().MatchString(title.Text) {
		c.SeveralAnswers = true
		c.Because = title
	}
}
