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
		"UTF-8": "1 가\r\n", "BOM": BOM + "1 가\n", "CP949": "1 \xb0\xa1\r\n",
		"UTF-16LE": "\xff\xfe1\x00 \x00\x00\xac\r\x00\n\x00", "UTF-16BE": "\xfe\xff\x001\x00 \xac\x00\x00\n", "bare UTF-16": "1\x00 \x00\x00\xac\n\x00",
	} {
		streamed, _ := io.ReadAll(NewDecoder(iotest.OneByteReader(strings.NewReader(raw))))
		if whole := Decode([]byte(raw)); string(whole) != "1 가\n" || !bytes.Equal(whole, streamed) {
			t.Errorf("%s reads as %q, and streams as %q", name, whole, streamed)
		}
	}
	if latin := "caf\xe9\n"; string(Decode([]byte(latin))) != latin {
		t.Error("bytes in no known encoding were changed")
	}
}

func TestDisplay(t *testing.T) {
	for _, c := range [][2]string{
		{Safe("a\x1b[2J\r\xff\u202e\u009b가\t\n"), `a\x1b[2J\r\xff\u202e\u009b가` + "\t\n"},
		{Visible("a \t\u00a0\n"), `a·→\u00a0↵`},
		{Cut("가나다라", 5), "가나…"}, {Cut("가나", 4), "가나"}, {CutLeft("가나다라", 5), "…다라"},
		{Pad("가", 4) + "|", "가  |"}, {Number(-1234567), "-1,234,567"}, {Number(-123), "-123"},
		{ShellJoin("a.cpp", "it's [1]", ""), `a.cpp 'it'\''s [1]' ''`},
		{Suggest("inptu", []string{"name", "input"}), `did you mean "input"?`},
		{Fold("\u1109\u1161\u1110\u1161\u11bc\u2005게\u200b임"), "사탕게임"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestNatural(t *testing.T) {
	want := []string{"1", "02", "10", "a2", "a10", "a10b", "b"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Natural); !slices.Equal(got, want) {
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
