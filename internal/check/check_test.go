package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/text"
	"github.com/judge/judge/internal/verdict"
)

func compare(t *testing.T, name, want, got string) (verdict.Verdict, *Difference) {
	t.Helper()
	rule, _, err := Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	v, d, err := rule.Compare(blob.Of([]byte(want)), blob.Of([]byte(got)))
	if err != nil {
		t.Fatal(err)
	}
	return v, d
}

func TestCompare(t *testing.T) {
	for _, row := range [][4]string{ // the checker, the answer, the output and the verdict
		{"default", "1 2\n3\n", "\xef\xbb\xbf1 2 \t\r\n3\r\n\n \n", "AC"},
		{"default", "1\n", "1", "AC"},
		{"default", "", "\n", "AC"},
		{"default", "1 2\n", "1\n2\n", "PE"},
		{"default", "1 2\n", "1  2\n", "PE"},
		{"default", "1 2\n", "1\t2\n", "PE"},
		{"default", "1\n", " 1\n", "PE"},
		{"default", "1\n", "\n1\n", "PE"},
		{"default", "1 2\n3\n", "1\n2 4\n", "WA"},
		{"default", "12\n", "1 2\n", "WA"},
		{"default", "7\n", "07\n", "WA"},
		{"default", "yes\n", "YES\n", "WA"},
		{"default", "1\n", "1\x00\n", "WA"},
		{"default", "1\n", "", "WA"},
		{"default", "1\n", "1\n1\n", "WA"},
		{"tokens", "1 2\n", "\n1\n\n2", "AC"},
		{"exact", "1\n", "1\n", "AC"},
		{"exact", "1\n", "1", "PE"},
		{"exact", "1 \n\n", "1\n \n", "PE"},
		{"float:1e-6", "0.5 x\n", "0.500001 x\n", "AC"},
		{"float:1e-6", "1e9\n", "1000000900\n", "AC"},
		{"float:1e-6", "0.5\n", "0.500002\n", "WA"},
		{"float:1e-6", "0.5\n", "nan\n", "WA"},
		{"float:1e-6", "0.5\n", "0x1p-1\n", "WA"},
		{"float:1e-6", "1e308\n", "1e999\n", "WA"},
		{"float", "0\n", "-0.0000001\n", "AC"},
		{"float:abs=1e-6", "12345.678901\n", "12345.678902\n", "AC"},
		{"float:abs=1e-6", "12345.678901\n", "12345.67890201\n", "WA"},
		{"float:abs=1e-6", "9000000000000001\n", "9000000000000002\n", "WA"},
		{"caseless", "caf\xe9\n", "CAF\xe9\n", "AC"},
		{"caseless", "caf\xe9\n", "caf\xe8\n", "WA"},
		{"caseless", "café\n", "CAFÉ\n", "AC"},
	} {
		if got, _ := compare(t, row[0], row[1], row[2]); string(got) != row[3] {
			t.Errorf("%q: got %s", row, got)
		}
	}
}

func TestParse(t *testing.T) {
	for written, name := range map[string]string{"lines": "", "tokens": "tokens", "exact": "exact", "float": "float:1e-06"} {
		rule, builtIn, err := Parse(written)
		if !builtIn || err != nil || rule.Name() != name {
			t.Errorf("Parse(%q) = %+v, %v, %v", written, rule, builtIn, err)
		}
	}
	for _, written := range []string{"float:", "float:-1", "float:nan"} {
		if _, _, err := Parse(written); len(hint.List(err)) != 1 {
			t.Errorf("Parse(%q) gives the error %v", written, err)
		}
	}
	if _, builtIn, _ := Parse("float.py"); builtIn {
		t.Error("a file was taken for a built-in checker")
	}
}

// marked writes a difference with a bar where each side departs from the other.
func marked(d *Difference) string {
	return fmt.Sprintf("line %d: %s|%s, got %s|%s", d.Line, d.Expected.Before, d.Expected.After, d.Got.Before, d.Got.After)
}

func TestDifference(t *testing.T) {
	for _, c := range []struct{ answer, output, want string }{
		{answer: "a\n1 23 4\n", output: "a\n1 24 4\n", want: "line 2: 1 2|3 4\n, got 1 2|4 4\n"},
		{answer: "1 2\n", output: "1\n2\n", want: "line 1: 1| 2\n, got 1|\n"},
		{answer: "가나\n", output: "가다\n", want: "line 1: 가|나\n, got 가|다\n"},
		{answer: "1\n2\n", output: "1\n", want: "line 2: |2\n, got |"},
		{answer: "1\n", output: "1\n2\n", want: "line 2: |, got |2\n"},
	} {
		_, difference := compare(t, "default", c.answer, c.output)
		if got := marked(difference); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// plainVerdict states the default comparison as simply as possible.
func plainVerdict(answer, output string) verdict.Verdict {
	space := func(r rune) bool { return strings.ContainsRune(whiteSpace, r) }
	trim := func(s string) string {
		lines := strings.Split(strings.TrimPrefix(s, text.BOM), "\n")
		for i := range lines {
			lines[i] = strings.TrimRightFunc(lines[i], space)
		}
		return strings.TrimRight(strings.Join(lines, "\n"), "\n")
	}
	answer = trim(answer)
	output = trim(output)
	if !slices.Equal(strings.FieldsFunc(answer, space), strings.FieldsFunc(output, space)) {
		return verdict.WA
	}
	if strings.ReplaceAll(answer, "\r", "") != strings.ReplaceAll(output, "\r", "") {
		return verdict.PE
	}
	return verdict.AC
}

func FuzzCompare(f *testing.F) {
	f.Add("1 2\n3\n", "1 2 \r\n3\n\n")
	f.Add("1 2", "1\n2")
	f.Fuzz(func(t *testing.T, answer, output string) {
		want := plainVerdict(answer, output)
		if got, _ := compare(t, "default", answer, output); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestExcerptsHoldWholeCharacters(t *testing.T) {
	for _, character := range []string{"é", "가", "😀"} {
		for _, common := range []int{0, 1, 100, maxCommonPrefix} {
			for shift := range utf8.UTFMax {
				start := strings.Repeat("a", shift) + strings.Repeat(character, common)
				rest := strings.Repeat("a", shift) + strings.Repeat(character, 300)
				_, difference := compare(t, "default", start+"가"+rest, start+"각"+rest)
				if !utf8.ValidString(marked(difference)) {
					t.Fatalf("after %d bytes: %q", len(start), marked(difference))
				}
			}
		}
	}
}

func TestAnExcerptShowsABrokenCharacterThatWasPrinted(t *testing.T) {
	_, difference := compare(t, "default", "가", "\xea\xb0")
	if got := marked(difference); got != "line 1: |가, got |\xea\xb0" {
		t.Errorf("got %q", got)
	}
}

func TestARuleCoversThoseThatAcceptNoMore(t *testing.T) {
	names := []string{"exact", "default", "tokens", "yesno", "caseless", "float:1e-6", "float:1e-2", "float:abs=1e-2"}
	pairs := [][2]string{{"1\n", "1 \n"}, {"1 2", "1\n2"}, {"YES", "yes"}, {"A", "a"}, {"1", "1.0000001"}, {"1", "1.001"}, {"1000000", "1000000.5"}}
	for _, one := range names {
		for _, other := range names {
			onlyOtherAccepts := func(pair [2]string) bool {
				byOne, _ := compare(t, one, pair[0], pair[1])
				byOther, _ := compare(t, other, pair[0], pair[1])
				return byOther.Accepted() && !byOne.Accepted()
			}
			oneRule, _, _ := Parse(one)
			otherRule, _, _ := Parse(other)
			if got := oneRule.Covers(otherRule); got == slices.ContainsFunc(pairs, onlyOtherAccepts) {
				t.Errorf("%s covers %s: got %v", one, other, got)
			}
		}
	}
}
