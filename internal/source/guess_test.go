package source

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
)

func TestShortKoreanIsConvertedAndOtherTextIsRefused(t *testing.T) {
	for encoding, texts := range map[string][]string{
		"euc-kr":    {"명", "가", "★", "홀수", "틀렸습니다", "디버깅", "몇 칸", "싫어요", "뿌요"},
		"cp1251":    {"Да", "Нет", "да"},
		"gbk":       {"是", "否", "你好"},
		"shift_jis": {"はい", "円"},
		"euc-jp":    {"はい", "ア"},
		"latin1":    {"é", "ção"},
	} {
		codec, err := htmlindex.Get(encoding)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range texts {
			code := "print('" + text + "')"
			raw, _ := codec.NewEncoder().String(code)
			f, err := read(t, "a.py", map[string]string{"a.py": raw})
			if err != nil {
				t.Fatal(err)
			}
			c := f.Copy()
			if encoding == "euc-kr" && (string(c.Bytes) != code || !strings.Contains(c.Note, "read as CP949")) {
				t.Errorf("%s became %q, with the note %q", text, c.Bytes, c.Note)
			}
			if encoding != "euc-kr" && c.Refusal == "" {
				t.Errorf("%s in %s became %q", text, encoding, c.Bytes)
			}
		}
	}
}

func TestTextInAStringThatSeemsACommentIsNeverBlanked(t *testing.T) {
	const inCP949, inCP1251 = "\xb0\xb3", "\xc4\xe0"
	for name, code := range map[string]string{"a.rb": "puts %(#{n}%s)", "a.cs": `Write($"{u.Replace("//", "")}%s");`} {
		raw := strings.Replace(code, "%s", inCP949, 1)
		f, err := read(t, name, map[string]string{name: raw})
		if err != nil || !strings.Contains(string(f.Copy().Bytes), "개") {
			t.Errorf("%s became %q, %v", name, f.Copy().Bytes, err)
		}
	}
	f, err := read(t, "a.rb", map[string]string{"a.rb": "puts %(#{n}" + inCP1251 + ")"})
	if err != nil || f.Copy().Refusal == "" {
		t.Errorf("Russian became %q, %v", f.Copy().Bytes, err)
	}
	f, err = read(t, "a.rb", map[string]string{"a.rb": "puts <<~text\n#{n} " + inCP1251 + "\ntext"})
	if err != nil || f.Copy().Refusal == "" {
		t.Errorf("a here-document became %q, %v", f.Copy().Bytes, err)
	}
	f, err = read(t, "a.rb", map[string]string{"a.rb": "#{{{ " + inCP1251 + "\nputs 1"})
	if err != nil || f.Copy().Refusal != "" {
		t.Errorf("an editor's fold is refused: %s, %v", f.Copy().Refusal, err)
	}
}
