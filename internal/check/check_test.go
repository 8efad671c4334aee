package check

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/verdict"
)

func compare(t *testing.T, name, want, got string) (verdict.Verdict, *Difference) {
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
	for _, c := range [][4]string{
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
	} {
		if v, _ := compare(t, c[0], c[1], c[2]); string(v) != c[3] {
			t.Errorf("%s: %q against %q is %s, want %s", c[0], c[2], c[1], v, c[3])
		}
	}
}

func TestDifference(t *testing.T) {
	for _, c := range []struct {
		want, got string
		d         Difference
	}{
		{"a\n1 23 4\n", "a\n1 24 4\n", Difference{2, Excerpt{"1 2", "3 4\n"}, Excerpt{"1 2", "4 4\n"}}},
		{"1 2\n", "1\n2\n", Difference{1, Excerpt{"1", " 2\n"}, Excerpt{"1", "\n"}}},
		{"가나\n", "가다\n", Difference{1, Excerpt{"가", "나\n"}, Excerpt{"가", "다\n"}}},
		{"1\n2\n", "1\n", Difference{2, Excerpt{"", "2\n"}, Excerpt{"", ""}}},
		{"1\n", "1\n2\n", Difference{2, Excerpt{"", ""}, Excerpt{"", "2\n"}}},
	} {
		if _, d := compare(t, "default", c.want, c.got); d == nil || *d != c.d {
			t.Errorf("%q against %q: %+v, want %+v", c.got, c.want, d, c.d)
		}
	}
}

// The streaming comparison must agree with the plain statement of the rule.
func FuzzCompare(f *testing.F) {
	f.Add("1 2\n3\n", "1 2 \r\n3\n\n")
	f.Add("1 2", "1\n2")
	space := func(r rune) bool { return r == ' ' || r >= '\t' && r <= '\r' }
	plain := func(s string) string {
		lines := strings.Split(strings.TrimPrefix(s, "\xef\xbb\xbf"), "\n")
		for i := range lines {
			lines[i] = strings.TrimRightFunc(lines[i], space)
		}
		return strings.TrimRight(strings.Join(lines, "\n"), "\n")
	}
	f.Fuzz(func(t *testing.T, want, got string) {
		a, b, expected := plain(want), plain(got), verdict.WA
		if slices.EqualFunc(bytes.FieldsFunc([]byte(a), space), bytes.FieldsFunc([]byte(b), space), bytes.Equal) {
			if expected = verdict.PE; strings.ReplaceAll(a, "\r", "") == strings.ReplaceAll(b, "\r", "") {
				expected = verdict.AC
			}
		}
		if v, _ := compare(t, "default", want, got); v != expected {
			t.Fatalf("got %s, want %s", v, expected)
		}
	})
}
