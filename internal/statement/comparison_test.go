package statement

import (
	"strings"
	"testing"
)

func comparisonOf(t *testing.T, output string) Comparison {
	t.Helper()
	return mustParse(t, "Input\nOne integer.\nOutput\n"+output+"\n").Comparison
}

func TestTolerance(t *testing.T) {
	for output, want := range map[string]float64{
		"An absolute or relative error of $10^{-6}$ is fine.":                                              1e-6,
		"Keep the error under 10−9.":                                                                       1e-9,
		"It may differ from ours by 10\u2009-\u20094.":                                                     1e-4,
		"Stay within 0.001 of the true area.":                                                              1e-3,
		"The error may reach 5e-7.":                                                                        5e-7,
		"Give the speed with at least 6 digits after the point.":                                           1e-6,
		"Give it accurate to four decimal places.":                                                         1e-4,
		"Give at least 9 digits after the point. The error may be up to 10^-3.":                            1e-3,
		"넓이의 오차는 10-2까지 봐준다.":                                                                              1e-2,
		"넓이를 소수점 아래 5자리 이상 적는다.":                                                                           1e-5,
		"An absolute error of 10^-6 is fine. No point lies within 0.01 of the line.":                       1e-6,
		"The error may be 10^-6 (for example 0.083333).":                                                   1e-6,
		"Count them. It is guaranteed that no point is within 10^-3 of the edge.":                          0,
		"Count the different values from 0.01 to 0.09.":                                                    0,
		"Count the good ones.\nNote\nOne is good if its relative error is at most 0.05.":                   0,
		"Give it with one decimal place. Round half up.":                                                   0,
		"Give it correct to two decimal places, truncated.":                                                0,
		"Give it with at least 4 decimal places. Do not round it.":                                         1e-4,
		"Give it accurate to 4 decimal places. Do not round it.":                                           1e-4,
		"Give the odds in the last round, accurate to 6 decimal places.":                                   1e-6,
		"Give the mean number of rounds with 6 digits after the point.":                                    1e-6,
		"Give it with 6 decimal places. Small rounding errors are ignored.":                                1e-6,
		"Give it rounded with 2 decimal places, or -1 if it is less than 0.":                               0,
		"Give it with 2 decimal places, rounded, if at least one passed.":                                  0,
		"It must not be different from the exact value by more than 10^-4.":                                1e-4,
		"It is guaranteed that answers within 10^-4 of ours will be accepted.":                             1e-4,
		"The absolute error may be 10^-6. Give the angle within 0.01 of the true value.":                   1e-2,
		"Give it.\nNote\nAn absolute or relative error of 10^-6 is allowed.":                               1e-6,
		"Give it.\nNote\nFind it with a relative error of at most 10^-6.":                                  1e-6,
		"Give it.\nNote\n절대/상대 오차는 10^-6 이하여야 한다.":                                                         1e-6,
		"Your error may be 10^-4. The jury's answer is accurate to 10^-9.":                                 1e-4,
		"Count them. It is guaranteed that the correct answer holds for any R within 0.01.":                0,
		"Give it with at least 4 decimal places.\nNote\nPoints are given with an absolute error of 10^-9.": 1e-4,
		"Give it with 2 decimal places, using standard rounding.":                                          0,
		"Give it with 2 decimal places (round if necessary).":                                              0,
		"Give it.\nNote\nThe absolute or relative error should not exceed 10^-6.":                          1e-6,
		"Give the shortest round trip, accurate to 6 decimal places.":                                      1e-6,
		"Give it.\nNote\nCompute N/3 for the given N with an absolute error of at most 10^-6.":             1e-6,
		"Give it.\nNote\nGiven N, compute N/3 with an absolute error of at most 10^-6.":                    1e-6,
		"Give it.\nNote\nN이 주어졌을 때, N/3을 절대 오차 10^-6 이내로 구하시오.":                                            1e-6,
		"Give it.\nNote\nAn absolute error of 10^-6 is allowed if you use doubles.":                        1e-6,
		"Give it accurate to 6 decimal places.\nNote\nScales weigh with a relative error of 0.1.":          1e-6,
		"Give it rounded to 2 decimal places.\nNote\nScales weigh with a relative error of 0.1.":           0,
		"Print one integer.\nNote\nScales weigh with a relative error of 0.1.":                             0,
		"Give it with 2 decimal places. Please round the answer.":                                          0,
		"Give it with 2 decimal places; round half up.":                                                    0,
		"Give it with 2 decimal places. Always round down.":                                                0,
		"For round i, give the score with 6 digits after the point.":                                       1e-6,
		"Give the odds in the second round, accurate to 6 decimal places. You may round it.":               1e-6,
		"Print one integer K and K reals.\nNote\nThe absolute error is at most 10^-6.":                     1e-6,
		"Give it with 6 decimal places.\nNote\nThe absolute error should not exceed 10^-4.":                1e-4,
		"Give it rounded to 6 digits.\nNote\nAn absolute error of 10^-6 is tolerated.":                     1e-6,
		"Give it.\nNote\nFind how many of the scales have a relative error of at most 0.05.":               0,
		"Give it.\nNote\nFind the number of parts whose relative error is at most 0.05.":                   0,
		"Give it.\nNote\nValues that have an absolute or relative error of 10^-6 are allowed.":             1e-6,
		"Give it.\nNote\nFind any x whose absolute or relative error from N/3 is 10^-6.":                   1e-6,
		"Give it with 4 decimal places.\nNote\nX is given with an absolute or relative error of 10^-9.":    1e-4,
		"Give it rounded.\nNote\nWeights are given with an absolute or relative error of 0.1.":             0,
		"Compute N/3, then round it and give it with 2 decimal places.":                                    0,
		"Give it with 2 decimal places: round half up.":                                                    0,
		"Give it with 2 decimal places. Round towards zero.":                                               0,
		"Give it with 2 decimal places. Round results to the nearest hundredth.":                           0,
		"Print a single integer, the total.\nNote\nScales weigh with a relative error of 0.1.":             0,
		"For each test, print one integer.\nNote\nScales weigh with a relative error of 0.1.":              0,
		"Give an integer with 4 decimal digits.":                                                           0,
		"Give the speed rounded to exactly two decimal places.":                                            0,
		"넓이를 반올림하여 소수점 둘째 자리까지 적는다.":                                                                       0,
		"Give the least absolute difference, modulo 10^9+7, or -1 on an error.":                            0,
	} {
		if got := comparisonOf(t, output); got != (Comparison{Tolerance: want, Relative: got.Relative}) {
			t.Errorf("%q: got %+v, want a tolerance of %g", output, got, want)
		}
	}
}

func TestAToleranceUnderAWrongHeading(t *testing.T) {
	for constraints, want := range map[string]float64{
		"Your output may have an absolute error of 10^-6.": 1e-6,
		"Each X is given with an absolute error of 10^-6.": 0,
	} {
		if got := mustParse(t, "Input\nOne number.\nConstraints\n"+constraints+"\n").Comparison.Tolerance; got != want {
			t.Errorf("%q: got %g", constraints, got)
		}
	}
}

func TestAnErrorIsRelativeOnlyAsFarAsTheStatementSays(t *testing.T) {
	for output, want := range map[string][2]float64{
		"An absolute or relative error of 10^-2 is fine.":                    {1e-2, 1e-2},
		"A relative error of 10^-2 is fine.":                                 {1e-2, 1e-2},
		"An absolute error of 10^-2 is fine.":                                {1e-2, 1e-9},
		"절대 오차는 10^-2까지 허용한다.":                                               {1e-2, 1e-9},
		"절대/상대 오차는 10^-2까지 허용한다.":                                            {1e-2, 1e-2},
		"An absolute error of 10^-2 or a relative one of 10^-7 is fine.":     {1e-2, 1e-7},
		"A relative error of 10^-2 or an absolute one of 10^-7 is fine.":     {1e-7, 1e-2},
		"The absolute error may be 10^-4. That is, |a-b|/max(1,b) <= 10^-4.": {1e-4, 1e-4},
		"The abs. or rel. error may be 10^-4.":                               {1e-4, 1e-4},
		"Give it with two digits after the point (use %.2f).":                {1e-2, 1e-5},
		"상대방의 점수를 적는다. 절대 오차는 10^-2까지 허용한다.":                                 {1e-2, 1e-9},
		"Give the mean with 1 decimal place.":                                {1e-1, 1e-5},
		"Give it with 3 significant digits of precision.":                    {1e-3, 1e-3},
		"Count the pairs whose difference is at most 10^-2.":                 {1e-2, 1e-5},
	} {
		if got := comparisonOf(t, output); got != (Comparison{Tolerance: want[0], Relative: want[1]}) {
			t.Errorf("%q: got %+v, want %v", output, got, want)
		}
	}
}

func TestSeveralAnswers(t *testing.T) {
	for output, want := range map[string]bool{
		"When several routes tie, print any.":                                true,
		"List the lamps in any order.":                                       true,
		"If there are many such routes, the choice is yours.":                true,
		"There is no need to minimize the moves.":                            true,
		"Write -1 if it is impossible. The next k lines hold the swaps.":     true,
		"Write -1 if no order exists. Otherwise, print n integers.":          true,
		"Write the number of edges in the found graph.":                      true,
		"Write the colours of your colouring.":                               true,
		"Write the route.\nNote\nThe route 3 2 1 is also a valid answer.":    true,
		"A small relative error is allowed.":                                 true,
		"경로가 여럿이면 아무거나 적는다.":                                                 true,
		"If there are several routes, write the lexicographically smallest.": false,
		"Write the longest distance between any two towns.":                  false,
		"Write the count. At least one valid route exists.":                  false,
		"All valid answers are accepted.":                                    true,
		"The answer need not be unique.":                                     true,
		"There may be several valid outputs.":                                true,
		"Ties may be broken arbitrarily.":                                    true,
		"The order is up to you.":                                            true,
		"Print some permutation that works.":                                 true,
		"가능한 답 중 하나를 출력한다.":                                                  true,
		"There may be several answers, so print the smallest.":               false,
		"The sum may be arbitrarily large.":                                  false,
		"Do not print any spaces.":                                           false,
		"경로가 여러 개이면 가장 짧은 것을 적는다.":                                           false,
		"말의 움직임의 수를 출력하고, 없으면 아무것도 출력하지 않는다.":                                false,
	} {
		got := comparisonOf(t, output)
		if got.SeveralAnswers != want || (got.Because.Line > 0) != want {
			t.Errorf("%q: got %+v, want %t", output, got, want)
		}
	}
}

func TestAnyCaseAndInteraction(t *testing.T) {
	for output, want := range map[string]Comparison{
		"Say YES or NO. You may print any letter in any case (upper or lower).":                    {AnyCase: true},
		"The check is case-insensitive.":                                                           {AnyCase: true},
		"YES나 NO를 적으며, 대소문자를 구분하지 않는다.":                                                            {AnyCase: true},
		"The checker ignores case.":                                                                {AnyCase: true},
		"Say YES or NO in any case. If YES, print the string below it.":                            {AnyCaseYesNo: true},
		`Print the string "YES" or "MAYBE", in any case.`:                                          {AnyCase: true},
		"You may print YES in uppercase or lowercase.":                                             {AnyCase: true},
		"Print the commonest letter (case-insensitive) in uppercase.":                              {},
		"그 글자를 대문자로 출력한다. 대소문자는 구분하지 않는다.":                                                         {},
		"Name the winner. It is guaranteed that the game ends in any case.":                        {},
		"The check is case-insensitive, so you may also print it in lowercase.":                    {AnyCase: true},
		"Output one string: YES or MAYBE. Write it in any case (yEs too).":                         {AnyCase: true},
		"Print it (it is guaranteed to be Alice or Bob) in any case.":                              {AnyCase: true},
		"List the names, sorted in case-insensitive order.":                                        {},
		"List the names, sorted (case-insensitive).":                                               {},
		"대소문자를 구분하지 않고 사전순으로 적는다.":                                                                 {},
		"Say YES if it can be sorted and NO otherwise, in any case.":                               {AnyCase: true},
		"Say Alice (case-insensitive) if she can sort them, or else Bob.":                          {AnyCase: true},
		"정렬할 수 있으면 YES, 아니면 NO를 적으며 대소문자는 구분하지 않는다.":                                               {AnyCase: true},
		"Print it in uppercase if it can be found. Letters are case-insensitive.":                  {},
		"Say YES or NO in any case. Print a string if the answer is yes.":                          {AnyCaseYesNo: true},
		"Name the winner. We guarantee that the game ends in any case.":                            {},
		"List the names. The sorting is case-insensitive.":                                         {},
		"정렬할 때 대소문자는 구분하지 않는다.":                                                                    {},
		"The check is case-insensitive, so output in lowercase is also fine.":                      {AnyCase: true},
		`Say "Sorted" or "Unsorted" (case-insensitive).`:                                           {AnyCase: true},
		`Say "CAN" or "CANNOT" (case-insensitive), as sorting allows.`:                             {AnyCase: true},
		`List them in case-insensitive order, each with "in" or "out".`:                            {},
		`Letters may be in any register: "Odd" is as good as "ODD".`:                               {AnyCase: true},
		"Say YES or NO. You may choose the case of each letter.":                                   {AnyCase: true},
		"Say YES or NO.\nNote\nYou may print YES in any case.":                                     {AnyCaseYesNo: true},
		"Say YES or NO.\nNote\nThe case of letters in YES or NO don't matter, so yes is accepted.": {AnyCaseYesNo: true},
		"Say YES or NO.\nNote\nThe answer is YES, since names are case-insensitive.":               {},
		"You may print it in the uppercase or in the lowercase.":                                   {AnyCase: true},
		"In any case, end the line.":                                                               {},
		"The check is case-sensitive.":                                                             {},
		"After each guess, flush the output.":                                                      {Interactive: true},
		"Guess.\nInteraction\nWe reply.":                                                           {Interactive: true},
		"Say whether the hand is a flush.":                                                         {},
	} {
		if got := comparisonOf(t, output); got != want {
			t.Errorf("%q: got %+v, want %+v", output, got, want)
		}
	}
}

func TestLettersAfterAYesKeepTheirCase(t *testing.T) {
	const output = "Output\nSay NO, MAYBE or else YES and the new word. You may print YES and NO in any case.\nExample\nInput\nCopy\nAbC\nOutput\nCopy\n"
	for answer, keepsCase := range map[string]bool{"YES\naBc": true, "YES\n12": false, "YES\nMAYBE": false} {
		got := mustParse(t, "Flip\nInput\nThe line has a word.\n"+output+answer+"\nNote\nIt is easy.\n").Comparison
		if got.AnyCaseYesNo != keepsCase || got.AnyCase == keepsCase {
			t.Errorf("%q: got %+v", answer, got)
		}
	}
	for _, words := range []string{"YES/NO in", "each letter of YES and NO in", "the words YES and NO in"} {
		reworded := strings.Replace(output, "YES and NO in", words, 1)
		if got := mustParse(t, "Flip\nInput\nThe line has a word.\n"+reworded+"YES\naBc\nNote\nIt is easy.\n").Comparison; got.AnyCase {
			t.Errorf("%s: got %+v", words, got)
		}
	}
	for sentences, freesAll := range map[string]bool{
		"You can print YES in any case (upper or lower).":                                          false,
		"You may print the word in any case and output YES or NO in any case.":                     true,
		`Each letter is free. For example, "yEs", "yes" and "Yes" are accepted.`:                   true,
		"You can print YES in any case (upper or lower), as you can the letters of the word.":      true,
		"You can print YES in any case (upper or lower), and likewise the word.":                   true,
		"You can print YES or NO in any case. The same goes for the word.":                         true,
		`You can print YES or NO in any case, for example "yEs" or "no".`:                          false,
		"Also, you can print YES and NO in any case.":                                              false,
		`YES and NO may be printed in any case. For example, "yEs", "yes" and "Yes" are accepted.`: false,
		"You can print YES or NO in any case (upper or lower), and the word too.":                  true,
		"You can print YES or NO in any case. The letters of the word may be in any case.":         true,
		"YES, NO와 단어 모두 대소문자를 구분하지 않는다.":                                                           true,
	} {
		page := "Flip\nInput\nThe line has a word.\nOutput\nPrint YES or NO. " + sentences + "\nExample\nInput\nAbC\nOutput\nYES\naBc\nNote\nIt is easy.\n"
		if got := mustParse(t, page).Comparison; got.AnyCase != freesAll || got.AnyCaseYesNo == freesAll {
			t.Errorf("%s: got %+v", sentences, got)
		}
	}
	wider := strings.Replace(output, "YES and NO in", "the letters of YES and of the word in", 1)
	if got := mustParse(t, "Flip\nInput\nThe line has a word.\n"+wider+"YES\naBc\nNote\nIt is easy.\n").Comparison; !got.AnyCase {
		t.Errorf("with leave for all letters: got %+v", got)
	}
}

func TestSpecialJudgeBadge(t *testing.T) {
	s := mustParse(t, "돌 놓기 스페셜 저지\n시간 제한\t메모리 제한\n1 초\t128 MB\n입력\nN이 주어진다.\n")
	if !s.Comparison.SeveralAnswers || s.Comparison.Because.Line != 1 || s.Title != "돌 놓기" {
		t.Errorf("got %+v for %q", s.Comparison, s.Title)
	}
}
