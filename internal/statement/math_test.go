package statement

import (
	"slices"
	"testing"

	"github.com/judge/judge/internal/text"
)

func TestMathematicsHasOneSpelling(t *testing.T) {
	for source, want := range map[string]string{
		`$1\leq a_{i,j}\le2\cdot 10^{5}$`:          "1 <= a_(i,j) <= 2*10^5",
		`$$$-10^9 \le A _ i \lt 10^{18}$$$`:        "-10^9 <= A_i < 10^18",
		`\(1 \le \lvert S \rvert \le 200\,000\)`:   "1 <= |S| <= 200000",
		`$m \leq \frac{n(n-1)}{2}$`:                "m <= (n(n-1))/2",
		`$k \le \lfloor\frac{n}{d}\rfloor$`:        "k <= floor(n/d)",
		`$\sum_{i=1}^{n} a_i \neq 1{,}000$`:        "sum_(i = 1)^n a_i != 1000",
		`$x \in \{0, 1\}$`:                         "x in {0, 1}",
		`$\mathrm{query}_1 \ldots \text{query}_Q$`: "query_1 ... query_Q",
		`$a\_{i+1} &gt; a\_i$`:                     "a_(i+1) > a_i",
		"1 ≦ 𝑛 ≦ 2×10⁵ and a₁ ≥ −3":                "1 <= n <= 2*10^5 and a_1 >= -3",
		"(\u2009-\u200950\u2009≤\u2009x)":          "(-50 <= x)",
		"at most 2,147,483,647 or 100 000":         "at most 2147483647 or 100000",
		"in [1,100] or one of 100, 200":            "in [1,100] or one of 100, 200",
		`the signs "$", "<" and "$" cost \$5`:      `the signs "$", "<" and "$" cost $5`,
		`either $\texttt{L}$ or "$\texttt{R}$"`:    `either "L" or "R"`,
		"ㄱ and ½":                                  "ㄱ and ½",
	} {
		if got := text.OneLine(plainText(source)); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestSentences(t *testing.T) {
	got := splitSentences(7, "Rows hold \".\" or \"#\". Values a_1, ... A_n follow, e.g. 3.5.\nN이 주어진다. (1 <= N <= 9) 다음 줄은\n비어 있다.")
	want := []Sentence{
		{Line: 7, Text: `Rows hold "." or "#".`},
		{Line: 7, Text: "Values a_1, ... A_n follow, e.g. 3.5."},
		{Line: 8, Text: "N이 주어진다. (1 <= N <= 9)"},
		{Line: 8, Text: "다음 줄은 비어 있다."},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestCopiedFormulas(t *testing.T) {
	const flatForm, raisedForm = "Read n (1 <= n <= 105) and stop.", "Read n (1 <= n <= 10^5) and stop."
	for pasted, want := range map[string]string{
		"Read n (1≤n≤105) and stop.":                                 flatForm,
		"Read nn (1≤n≤1051≤n≤105) and stop.":                         flatForm,
		"Read n\n (1≤n≤105\n) and stop.":                             flatForm,
		"Read n\n\n (1≤n≤105\n\n) and stop.":                         flatForm,
		"Read 𝑛\nn\n (1≤𝑛≤105\n1\n≤\nn\n≤\n10\n5\n) and stop.":       flatForm,
		"Read \nn (\n1≤n≤10 \n5\n ) and stop.":                       raisedForm,
		"Read \nn\nn (\n1\n≤\nn\n≤\n10\n5\n1≤n≤10 \n5\n ) and stop.": raisedForm,
		"Read n$n$ (1≤n≤105$1 \\le n \\le 10^5$) and stop.":          raisedForm,
		"Read 11 or 1010 (n≤1010) and stop.":                         "Read 11 or 1010 (n <= 1010) and stop.",
		"M≤ \n2\nN(N−1)\n\u200b\n ":                                  "M <= (N(N-1))/2",
		"A \ni \n1\n\u200b\n \n\u200b\n ≤∑ \ni=1\nN\n\u200b\n |B|":   "A_(i_1) <= sum_(i = 1)^N|B|",
		"The one line of the input holds the number of stones and\nthe number of piles.": "The one line of the input holds " +
			"the number of stones and the number of piles.",
	} {
		if got := texts(mustParse(t, "Input\n"+pasted+"\n").Input); !slices.Equal(got, []string{want}) {
			t.Errorf("%q: got %q, want %q", pasted, got, want)
		}
	}
}
