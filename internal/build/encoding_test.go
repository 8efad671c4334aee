package build

import (
	"os"
	"strings"
	"testing"
)

// Two letters in each encoding.
const (
	inCP949    = "\xc1\xd6\xbc\xae"
	inCP1251   = "\xc4\xe0"
	inGBK      = "\xd7\xa2\xca\xcd"
	inLatin1   = "\xe9\xe0"
	inShiftJIS = "\x93\xfa\x95\x5c" // its last byte is that of a backslash
)

func TestEncodings(t *testing.T) {
	t.Parallel()
	comments := func(mark string) string {
		return mark + strings.Join([]string{inCP1251, inGBK, inLatin1, inShiftJIS + "u", inShiftJIS}, "\r\n"+mark) + "\r\n"
	}
	size := func(literal string) string { return `#define X (int)sizeof "` + literal + `" - 1` + printsX }
	length := func(literal string) string { return javaMain(`System.out.println("` + literal + `".length());`) }
	for name, row := range map[string]struct{ code, settings, want, says string }{
		"declared.py":   {code: "# coding: cp1251\nprint(len('" + inCP1251 + "'))", want: "2"},
		"form-feed.py":  {code: "\f# coding: cp1251\nprint(len('" + inCP1251 + "'))", want: "2"},
		"notes.rb":      {code: "puts 2\n__END__\n" + inShiftJIS + "\n", want: "2"},
		"capitals.rb":   {code: "# ENCODING : Windows-1251\nputs '" + inCP1251 + "'.size", want: "2"},
		"mislabeled.py": {code: "# coding: latin-1\nprint(len('é'))", want: "2"},
		"in-string.py":  {code: "s = '''\n# coding: a'''\nprint(len(s))", want: "12"},
		"marked.py":     {code: "\xef\xbb\xbf# coding: cp949\nprint(len('주석'))", want: "2"},
		"comments.py":   {code: comments("# ") + "print(2)", want: "2"},
		"comments.java": {code: comments("// ") + javaMain("System.out.println(2);"), want: "2"},
		"korean.py":     {code: "print(len('" + inCP949 + "'))", want: "2", says: "read as CP949"},
		"unknown.py":    {code: "\nprint(len('" + inCP1251 + "'))", want: "CE", says: "unknown.py:2 is not in UTF-8"},
		"unknown.java":  {code: length(inShiftJIS), want: "CE", says: "Shift-JIS"},
		"flag.java": {
			code: length(inCP1251), want: "2",
			settings: "languages: {java: {compile: '" + quickJavac + " -encoding Cp1251 -d classes {source}'}}",
		},
		"last-flag.java": {code: length(inCP1251), want: "2", settings: "languages: {java: {flags: -encoding Cp1251}}"},
		"marked.java":    {code: "\xef\xbb\xbf// 주석\n" + length("Да"), want: "2", settings: "languages: {java: {flags: -encoding Cp1251}}"},
		"marked-flag.c":  {code: "\xef\xbb\xbf" + size("Да"), want: "4", settings: "languages: {c: {flags: -finput-charset=cp1251}}"},
		"beyond-flag.c": {
			code: "\xef\xbb\xbf" + size("주"), want: "CE", says: "cp1251, which cannot hold its text",
			settings: "languages: {c: {flags: -finput-charset=cp1251}}",
		},
		"korean.c":  {code: size(inCP949), want: "6", says: "read as CP949"},
		"russian.c": {code: size(inCP1251), want: "2", says: "CP1251"},
		"marked.c":  {code: "\xef\xbb\xbf" + size("\xe9"), want: "1"},
		"name.c":    {code: "int " + inCP949 + " = 2;\n#define X " + inCP949 + printsX, want: "2", says: "CP949"},
		"splice.c":  {code: "// " + inShiftJIS + "\n#define X 2" + printsX, want: "CE", says: "hides the next line"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			skipSlowCompilers(t, name)
			needFor(t, name)
			p := newProject(t, map[string]string{name: row.code})
			if row.settings != "" {
				p.write("judge.yaml", row.settings)
			}
			r := p.prints(name, row.want)
			if said := r.notes + r.stderr; !strings.Contains(said, row.says) || row.says == "" && said != "" {
				t.Errorf("it said %q, want %q", said, row.says)
			}
			if after, _ := os.ReadFile(p.path(name)); string(after) != row.code {
				t.Error("the file was rewritten")
			}
		})
	}
}

func TestAnIncludedDataFileKeepsItsBytes(t *testing.T) {
	t.Parallel()
	needFor(t, "a.rs")
	p := newProject(t, map[string]string{"a.rs": `fn main() { println!("{}", include_bytes!("t").len()); }`, "t": inCP949 + "\r\n"})
	p.prints("a.rs", "6")
}
