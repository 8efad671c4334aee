package text

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for name, raw := range map[string]string{
		"UTF-8":       "1 가\r\n",
		"BOM":         BOM + "1 가\n",
		"CP949":       "1 \xb0\xa1\r\n",
		"UTF-16LE":    "\xff\xfe1\x00 \x00\x00\xac\r\x00\n\x00",
		"UTF-16BE":    "\xfe\xff\x001\x00 \xac\x00\x00\n",
		"bare UTF-16": "1\x00 \x00\x00\xac\n\x00",
	} {
		whole := Decode([]byte(raw))
		streamed, err := io.ReadAll(NewDecoder(iotest.OneByteReader(strings.NewReader(raw))))
		if err != nil || string(whole) != "1 가\n" || !bytes.Equal(whole, streamed) {
			t.Errorf("%s reads as %q, and streams as %q (%v)", name, whole, streamed, err)
		}
	}
	for name, raw := range map[string]string{
		"binary numbers":          "\x01\x00\x02\x00\x03\x00",
		"Latin-1":                 "caf\xe9\n",
		"Latin-1 that fits CP949": "Gr\xf6\xdfe\n",
		"CP1251 that fits CP949":  "\xcf\xf0\xe8\xe2\xe5\xf2\n",
	} {
		if got := string(Decode([]byte(raw))); got != raw {
			t.Errorf("%s was changed to %q", name, got)
		}
	}
	marked, _ := io.ReadAll(NewDecoder(strings.NewReader(BOM + "caf\xe9")))
	expect(t, string(marked), "caf\xe9")
	expect(t, string(Decode([]byte(BOM+"caf\xe9"))), "caf\xe9")
	expect(t, string(Decode([]byte("\x8c\x63 \xf9\xd3"))), "똠 漢")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDisplay(t *testing.T) {
	expect(t, Safe("a\x1b[2J\r\xff\u202e\u009b가\t\n"), `a\x1b[2J\r\xff\u202e\u009b가`+"\t\n")
	expect(t, Visible("a \t\u00a0\n"), `a·→\u00a0↵`)
	expect(t, Visible("가 \u1100\u1161 e\u0301 é ที่\xff"), `가·\u1100\u1161·e\u0301·é·ที่\xff`)
	expect(t, Cut("가나다라", 5), "가나…")
	expect(t, Cut("가나", 4), "가나")
	expect(t, CutLeft("가나다라", 5), "…다라")
	expect(t, Pad("가", 4), "가  ")
	expect(t, Number(-1234567), "-1,234,567")
	expect(t, Number(-123), "-123")
	expect(t, Count(1, "case"), "1 case")
	expect(t, Count(1000, "case"), "1,000 cases")
	expect(t, ShellJoin("a.cpp", "it's [1]", ""), `a.cpp 'it'\''s [1]' ''`)
	expect(t, ShellJoin("\xb0\xa1/it's\x1b.c"), `$'\xb0\xa1/it\x27s\x1b.c'`)
}

func TestLineEnds(t *testing.T) {
	expect(t, string(Tidy([]byte(" 1 \r\n\n2\t\n\n"))), " 1\n\n2\n")
	expect(t, EndLine("1"), "1\n")
	expect(t, EndLine(""), "")
}

func TestNames(t *testing.T) {
	expect(t, Suggest("inptu", []string{"name", "input"}), `did you mean "input"?`)
	expect(t, Suggest("tame", []string{"times", "name", "same"}), `did you mean "name"?`)
	expect(t, Suggest("colour", []string{"name", "input"}), "use one of: name, input")
	expect(t, Fold("\u1109\u1161\u1110\u1161\u11bc\u2005게\u200b임"), "사탕게임")
}

func TestNatural(t *testing.T) {
	want := []string{"1", "02", "10", "a2", "a10", "a10b", "b"}
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, Natural)
	if !slices.Equal(got, want) {
		t.Error(got)
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("\xff\xfe1\x00\r\x00\n\x00"), 3)
	f.Add([]byte("\x1b]0;x\a 가"), 5)
	f.Fuzz(func(t *testing.T, raw []byte, columns int) {
		columns = 1 + columns&63
		s := Cut(Safe(string(Decode(raw))), columns)
		if !utf8.ValidString(s) || strings.ContainsAny(s, "\x1b\r\a\u009b") || Width(s) > columns {
			t.Fatalf("%q in %d columns", s, columns)
		}
	})
}
