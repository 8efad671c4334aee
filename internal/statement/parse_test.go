package statement

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
)

func mustParse(t *testing.T, page string) *Statement {
	t.Helper()
	s, err := Parse("page", []byte(page))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func texts(sentences []Sentence) []string {
	var all []string
	for _, s := range sentences {
		all = append(all, s.Text)
	}
	return all
}

// describe writes what was found, one item a line, each with the line of the page that it came from.
func describe(s *Statement) string {
	var out strings.Builder
	fmt.Fprintf(&out, "title %s\nlimits %s, %s\nflat %t\n", s.Title, s.Limits.Time, s.Limits.Memory, s.FlatPowers)
	list := func(name string, sentences []Sentence) {
		for _, sentence := range sentences {
			fmt.Fprintf(&out, "%s %d: %s\n", name, sentence.Line, sentence.Text)
		}
	}
	list("story", s.Story)
	list("input", s.Input)
	list("layout", s.Layout)
	list("output", s.Output)
	for _, sample := range s.Samples {
		fmt.Fprintf(&out, "sample %d: %q %q\n", sample.Line, sample.Input, sample.Output)
	}
	for _, joined := range s.Joined {
		fmt.Fprintf(&out, "joined %d: %q\n", joined.Line, joined.Text)
	}
	list("doubt", s.Doubts)
	return out.String()
}

// Each file of testdata holds a page that we wrote in the manner of a site, and what must be found in it.
func TestPages(t *testing.T) {
	for _, p := range readPages(t) {
		t.Run(p.name, func(t *testing.T) {
			if got := describe(mustParse(t, p.page)); got != p.want {
				t.Errorf("got\n%s\nwant\n%s", got, p.want)
			}
		})
	}
}

func TestEncodings(t *testing.T) {
	const page = "입력\n첫째 줄에 N이 주어진다. (1 ≤ N ≤ 1,000)\n예제 입력 1\n3\n예제 출력 1\n6\n"
	want := mustParse(t, page)
	for name, enc := range map[string]encoding.Encoding{
		"CP949":  korean.EUCKR,
		"UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"BOM":    unicode.UTF8BOM,
	} {
		saved, err := enc.NewEncoder().String(strings.ReplaceAll(page, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		if got := mustParse(t, saved); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got\n%s", name, describe(got))
		}
	}
}

func TestLimitsAreNeverGuessed(t *testing.T) {
	for header, want := range map[string]limit.Set{
		"Time Limit: 2.5 sec / Memory Limit: 1024 MiB":                       {Time: 2500 * time.Millisecond, Memory: limit.GB},
		"time limit per test\n1 second\nmemory limit per test\n64 megabytes": {Time: time.Second, Memory: 64 * limit.MB},
		"Time limit: 1.0s\nMemory limit: 512M":                               {Time: time.Second, Memory: 512 * limit.MB},
		"Memory Limit: 65536K":                                               {Memory: 64 * limit.MB},
		"CPU Time limit\n500 ms":                                             {Time: 500 * time.Millisecond},
		"The bomb has a time limit: 10 seconds.":                             {},
		"Time limit: 3 minutes":                                              {},
		"Time limit: 1 s\nTime limit: 5 s":                                   {},
		"Time limit: 1000\nMemory limit: 256":                                {},
		"Time limit: 99999999999999999999 s":                                 {},
		"메모리: 2020 KB, 시간: 4 ms":                                             {},
	} {
		if got := mustParse(t, header+"\nInput\nOne integer.\n").Limits; got != want {
			t.Errorf("%q: got %v, want %v", header, got, want)
		}
	}
}

func TestSamplesThatCouldBeMisread(t *testing.T) {
	for _, test := range []struct {
		name, page string
		want       []string // inputs and outputs in turn
		doubts     int
	}{
		{name: "an explanation", page: "Sample Input 1\n2\nSample Output 1\n4\nTwice two is four.\n", want: []string{"2\n", ""}, doubts: 1},
		{name: "a bare formula", page: "Sample Input 1\n2\nSample Output 1\n4\n2+2=4\n", want: []string{"2\n", ""}, doubts: 1},
		{name: "a picture in text", page: "Sample Input 1\n2\nSample Output 1\n4\n\n##\n##\n", want: []string{"2\n", ""}, doubts: 1},
		{name: "one Korean word", page: "예제 입력 1\n2\n예제 출력 1\n4\n자명하다.\n", want: []string{"2\n", ""}, doubts: 1},
		{name: "bare arrows", page: "Sample Input 1\n4\nSample Output 1\n2\n4 -> 2 -> 1\nNote\nEasy.\n", want: []string{"4\n", ""}, doubts: 1},
		{name: "arrows alone", page: "Sample Input 1\n2\nSample Output 1\n1 -> 2\n2 -> 3\nNote\nEasy.\n", want: []string{"2\n", "1 -> 2\n2 -> 3\n"}},
		{
			name: "arrows that are asked for",
			page: "Output\nPrint each move as A -> B.\nSample Input 1\n1\nSample Output 1\n1\n1 -> 3\nNote\nEasy.\n",
			want: []string{"1\n", "1\n1 -> 3\n"},
		},
		{
			name: "a phrase that is filled in",
			page: "Output\nPrint N, and then Player X wins.\nSample Input 1\n3\nSample Output 1\n3\nPlayer A wins\n",
			want: []string{"3\n", ""}, doubts: 1,
		},
		{
			name: "a Korean phrase that is filled in",
			page: "출력\nN과 \"x번 승리\"를 적는다.\n예제 입력 1\n3\n예제 출력 1\n3\n1번 승리\n",
			want: []string{"3\n", ""}, doubts: 1,
		},
		{
			name: "a declared charset",
			page: "<meta charset=\"windows-1251\"><h2>Sample Input 1</h2><pre>1</pre><h2>Sample Output 1</h2><pre>\xc4\xe0</pre>",
			want: []string{"1\n", "Да\n"},
		},
		{name: "no button", page: "Example\nInput\n2\nOutput\n4\nTwice two.\nNote\nEasy.\n", want: []string{"2\n", ""}, doubts: 1},
		{name: "cut short", page: "Sample Input 1\n2\n1 2\n", doubts: 1},
		{name: "cut short in HTML", page: "<h2>Input</h2><p>N.</p><h2>Sample Input 1</h2><pre>2\n1", doubts: 1},
		{name: "columns", page: "Sample 1:\nInput\nOutput\n2\n4\n", doubts: 1},
		{name: "a table with tabs", page: "Sample Input 1\tSample Output 1\n2\n1 3\n\t\n4\n", want: []string{"2\n1 3\n", "4\n"}},
		{name: "a table of two lines", page: "Sample Input 1\tSample Output 1\n1 3\n4\n", want: []string{"1 3\n", "4\n"}},
		{
			name: "data like headings",
			page: "Examples\nInputCopy\nNote\noutput\nOutputCopy\nsource\nInput\nNote\nEasy.\n",
			want: []string{"Note\noutput\n", "source\nInput\n"},
		},
		{
			name: "data like headings, in a numbered sample",
			page: "Sample Input 1\n2\nOutput\nx\nSample Output 1\n1\nInput\nNote\nEasy.\n",
			want: []string{"2\nOutput\nx\n", "1\nInput\n"},
		},
		{
			name: "data like markup",
			page: "Examples\nInputCopy\n# include\n<p>a</p>\nOutputCopy\n**D**\nNote\nEasy.\n",
			want: []string{"# include\n<p>a</p>\n", "**D**\n"},
		},
		{name: "a missing half", page: "## Sample Input 1\n```\n1\n```\n## Sample Output 2\n```\n4\n```\n", want: []string{"1\n", ""}},
	} {
		t.Run(test.name, func(t *testing.T) {
			page := test.page
			if !strings.HasPrefix(page, "<") && !strings.HasPrefix(page, "#") {
				page = "Input\nOne integer.\n" + page
			}
			s := mustParse(t, page)
			var got []string
			for _, sample := range s.Samples {
				got = append(got, sample.Input, sample.Output)
			}
			if !slices.Equal(got, test.want) || len(s.Doubts) != test.doubts {
				t.Errorf("got %q with the doubts %v, want %q with %d", got, s.Doubts, test.want, test.doubts)
			}
		})
	}
}

func TestWhereAPastedOutputEnds(t *testing.T) {
	for _, test := range []struct{ described, input, pasted, want string }{
		{"Print the sum.", "2", "4\n5\nTwice two is four.\nSo is 2+2.", "4\n5\n"},
		{"Print the sum.", "2", "4\n\nFor \n𝑁\nN=2, it is four.", "4\n"},
		{"Print the sum.", "2", "4\nGraph Algorithms\nMaze", "4\n"},
		{"Print the sum.", "2", "4\nRule\nGlossary", "4\n"},
		{"Print Yes or No.", "2", "Yes\nNo\nRule\nAll rights are reserved.", "Yes\nNo\n"},
		{"합을 출력한다.", "2", "4\n2를 두 번 더한다.", "4\n"},

		{"Print the word.", "ab", "4\nRule\nGlossary\nAll rights are reserved.", ""},
		{"Print the sum.", "2", "4\n2\n2 is added twice.\nThe sum is four.", ""},
		{"Print the sum.", "2", "4\n2 days.\nThe rest is idle.", ""},
		{"Print the sum.", "2", "4\n\n##\nThe wall is above.", ""},
		{"Print the sum.", "2", "The sum is four.", ""},
		{"Print the sum, and then The sum is even if so.", "2", "4\nThe sum is even", ""},
		{`Print the score, and "X wins the game".`, "2", "4\nMina wins the game", ""},
		{"Print the score and the result.", "1\nMina", "4\nMina takes the cup", ""},
		{"Print the shift and the text.", "Uif tvn jt", "1\nThe sum is", ""},
		{"Follow the sample.", "2", "Case 1:\n4\nThe sum is even.", ""},
	} {
		const page = "Input\nAnything.\nOutput\n%s\nSample Input 1\n%s\nSample Output 1\n%s\n"
		s := mustParse(t, fmt.Sprintf(page, test.described, test.input, test.pasted))
		if got := s.Samples[0].Output; got != test.want || (len(s.Doubts) > 0) != (got == "") {
			t.Errorf("%q under %q: got %q with the doubts %v", test.pasted, test.described, got, s.Doubts)
		}
	}
}

func TestWhatIsNoStatement(t *testing.T) {
	for page, want := range map[string]string{
		" \n":                               "page is empty",
		"int main() { return 0; }":          "found no statement in page: it has no text under a heading such as Input",
		"<html><body><h1>Input</h1>":        "found no statement",
		strings.Repeat("a", int(maxText)+1): "page has over 256 KB of text",
		"%PDF-1.7":                          "is a PDF",
		strings.Repeat("a", int(MaxSize)+1): "page is over 4 MB",
	} {
		_, err := Parse("page", []byte(page))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(hint.Text(err), "--statement -") {
			t.Errorf("got %v, want %q and a hint to paste", err, want)
		}
	}
}

func TestAnEmptyLastLineOfASampleIsRemembered(t *testing.T) {
	for page, want := range map[string]bool{
		"<h2>Sample Input</h2><pre>a\n\n</pre><h2>Sample Output</h2><pre>0</pre>": true,
		"<h2>Sample Input</h2><pre>a\n</pre><h2>Sample Output</h2><pre>0</pre>":   false,
		"## Sample Input\n\n```\na\n\n```\n\n## Sample Output\n\n```\n0\n```\n":   true,
		"## Sample Input\n\n```\na\n```\n\n## Sample Output\n\n```\n0\n```\n":     false,
	} {
		s, err := Parse("page", []byte(page))
		if err != nil || len(s.Samples) != 1 || s.Samples[0].LostLine != want {
			t.Errorf("%q gives %+v, %v", page, s, err)
		}
	}
}

func TestPastedSamplesThatMayHaveLostALine(t *testing.T) {
	const start = "Output\nPrint the length.\nSample Input 1\nab\nSample Output 1\n2\nSample Input 2\n"
	for second, want := range map[string]Sample{
		"c\nSample Output 2\n1\n":                     {},
		"\nc\nSample Output 2\n1\n":                   {LostLine: true},
		"c\nSample Output 2\n\n1\n":                   {OutputIsGuess: true},
		"c\nSample Output 2\n1\nNo solution exists\n": {OutputIsGuess: true},
	} {
		got := mustParse(t, start+second+"Note\nEasy.\n").Samples[1]
		if got.LostLine != want.LostLine || got.OutputIsGuess != want.OutputIsGuess {
			t.Errorf("%q: got %+v, want %+v", second, got, want)
		}
	}
}

func TestSpacesThatEndALineOfASample(t *testing.T) {
	for input, want := range map[string]Sample{
		"a b\n c d  \n": {Input: "a b\n c d  \n", KeptSpaces: true},
		"a\n b \n  \n":  {Input: "a\n b \n", KeptSpaces: true},
		" 2 \n abc \n":  {Input: " 2\n abc\n", LostSpaces: true},
		" a b \n":       {Input: " a b \n", KeptSpaces: true},
		"Bob   80 \n":   {Input: "Bob   80\n"},
		"a b \nc\n":     {Input: "a b\nc\n", LostSpaces: true},
		" 1  2 \n3\n":   {Input: " 1  2\n3\n"},
	} {
		for _, page := range []string{
			"Output\nPrint it.\nSample Input 1\n%sSample Output 1\n2\n",
			"## Sample Input\n```\n%s```\n## Sample Output\n```\n2\n```\n",
			"<html><h2>Sample Input</h2><pre>%s</pre><h2>Sample Output</h2><pre>2</pre></html>",
		} {
			got := mustParse(t, strings.Replace(page, "%s", input, 1)).Samples[0]
			if got.Input != want.Input || got.LostSpaces != want.LostSpaces || got.KeptSpaces != want.KeptSpaces {
				t.Errorf("%q in %q: got %+v", input, page, got)
			}
		}
	}
}

func TestLimitsOfSingleLanguages(t *testing.T) {
	want := map[string]limit.Set{"java": {Time: 3 * time.Second, Memory: 64 * limit.MB}, "pypy": {Time: 1500 * time.Millisecond}}
	for _, page := range []string{
		"문제\nC: 10 초\n출력\n수 하나.\n출처\n시간 제한\nPython 2: 2 초\nJava 8: 2 초\nJava 8 (OpenJDK): 3 초\nPyPy3: 1.5 초\n메모리 제한\nJava 11: 64 MB\n",
		"## 입력\n\n수 하나.\n\n## 시간 제한\n\n- Java 8: 3 초\n- PyPy3: 1.5 초\n\n## 메모리 제한\n\n- Java 11: 64 MB\n",
		"<h2>입력</h2><p>수 하나.</p><h2>시간 제한</h2><ul><li>Java 8: 3 초</li><li>PyPy3: 1.5 초</li></ul><ul><li>Java 11: 64 MB</li></ul>",
	} {
		if got := mustParse(t, page).LanguageLimits; !maps.Equal(got, want) {
			t.Errorf("%q: got %v", page, got)
		}
	}
}
