package config

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/testenv"
)

func FuzzAppendReadsBack(f *testing.F) {
	for _, s := range []string{"", "1 2\n", "no newline", " lead\n", "\nlead\n", "\ttab\n", "trail \n", "two\n\n",
		"a\r\nb\r\n", "#..#\n---\n", "a\n\n b\n",
		"\xff\xfe\x00", "가\u2028\u0085\ufeff\x7f\n", "\ufeffx", strings.Repeat("1 ", inlineSize)} {
		f.Add([]byte(s))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		file := filepath.Join(t.TempDir(), "x.found.yaml")
		cases := []problem.Case{{Name: "007", Input: blob.Of(input), Answer: new(blob.Of(input))}}
		for range 2 {
			if err := AppendCases(file, "found", "x", cases); err != nil {
				t.Fatal(err)
			}
		}
		read, err := LoadCases(file)
		if err != nil || len(read.Cases) != 2 {
			t.Fatal(err)
		}
		for _, b := range []blob.Blob{read.Cases[0].Input, read.Cases[1].Input, *read.Cases[1].Answer} {
			if got, _ := b.Bytes(); !bytes.Equal(got, input) {
				t.Fatalf("read back %q", got)
			}
		}
	})
}

func TestAppendLeavesAnOddFileAlone(t *testing.T) {
	for _, odd := range []string{"cases: [{input: 1}]\n", "cases: [ # keep me\n]\n", "cases:\n  - input: |+\n      z\n\n      "} {
		file := filepath.Join(testenv.Write(t, map[string]string{"x.found.yaml": odd}), "x.found.yaml")
		err := AppendCases(file, "", "x", []problem.Case{{Name: "n", Input: blob.Of([]byte("2\n"))}})
		if now, _ := os.ReadFile(file); err == nil || string(now) != odd {
			t.Errorf("%v, and the file is now %q", err, now)
		}
	}
}

func inUTF16(order unicode.Endianness, bom unicode.BOMPolicy, s string) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(s)
	return encoded
}

// appendTo adds two cases to a file, checks that they read back, and returns what the file then holds.
func appendTo(t *testing.T, old string) string {
	t.Helper()
	file := filepath.Join(testenv.Write(t, map[string]string{"x.found.yaml": old}), "x.found.yaml")
	added := []problem.Case{{Name: "둘", Input: blob.Of([]byte("é 가\n"))}, {Name: "b", Input: blob.Of([]byte("1\n\n2\n"))}}
	if err := AppendCases(file, "found", "x", added); err != nil {
		t.Fatalf("%q: %v", old, err)
	}
	read, err := LoadCases(file)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range read.Cases[len(read.Cases)-len(added):] {
		got, _ := c.Input.Bytes()
		want, _ := added[i].Input.Bytes()
		if c.Name != added[i].Name || !bytes.Equal(got, want) {
			t.Errorf("%q: case %q reads back as %q", old, c.Name, got)
		}
	}
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestAppendKeepsTheOldBytes(t *testing.T) {
	const list = "cases:\n- input: 1\n"
	for _, old := range []string{
		"# caf\xe9s\n" + list, // Latin-1 that is also CP949
		"# caf\xe9\n" + list,  // Latin-1 that is not
		"# \xb0\xa1\n" + list,
		"\xef\xbb\xbf" + list,
		"cases:\r- input: 1\r",
		"cases:\n    -   input: 1",
		inUTF16(unicode.LittleEndian, unicode.UseBOM, "# 가\r\ncases:\r\n- input: 1\r\n"),
		inUTF16(unicode.BigEndian, unicode.UseBOM, list),
		inUTF16(unicode.LittleEndian, unicode.IgnoreBOM, list),
		inUTF16(unicode.BigEndian, unicode.IgnoreBOM, list),
		"# only a comment",
		"\"cases\":\n- input: 1\n",
		"  problem: x\n",
		"  cases: &all\n    -\n      input: |\n        - 1\n",
		"cases: # none yet\n",
	} {
		if now := appendTo(t, old); !strings.HasPrefix(now, old) {
			t.Errorf("%q became %q", old, now)
		}
	}
}

func TestAppendEndsTheLastLineOfABlock(t *testing.T) {
	const old = "cases:\n  - input: |\n      14"
	if now := appendTo(t, old); !strings.HasPrefix(now, old+"\n") {
		t.Errorf("the file is now %q", now)
	}
}

func TestAppendFollowsTheLineEnds(t *testing.T) {
	const old = "cases:\r\n- input: 1\r\n"
	now := appendTo(t, old)
	if !strings.HasPrefix(now, old) || strings.Count(now, "\n") != strings.Count(now, "\r\n") {
		t.Errorf("got %q", now)
	}
}

func TestAppendTakesOnlyTheBracketsOfAnEmptyList(t *testing.T) {
	now := appendTo(t, "# [\xb0\xa1] []\r\ncases: [ ] # none [yet]\r\n")
	if !strings.HasPrefix(now, "# [\xb0\xa1] []\r\ncases:  # none [yet]\r\n  - name") {
		t.Errorf("got %q", now)
	}
}
