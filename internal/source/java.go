package source

import (
	"regexp"
	"strings"
)

// JVMEntry is how a Java or Kotlin source has to be saved and started.
type JVMEntry struct {
	Package string
	Public  string   // the public top-level class, which must name the file
	Main    string   // the class with main, nested ones joined by $; empty for a Kotlin function
	Classes []string // all that it declares
}

var (
	packageLine = regexp.MustCompile(`(?m)^\s*package\s+([\pL\pN_$.]+)`)
	jvmToken    = regexp.MustCompile(`@\w+\s*\([^()]*\)|[{};]|\bpublic\b|\.\s*class\b|\b(?:class|interface|enum|record|object)\s+[\pL_$][\pL\pN_$]*|\bfun\s+main\s*\(|\bvoid\s+main\s*\(\s*(?:\)|[\w. ]*String\b)`)
)

// JVMEntry reads the structure of a Java or Kotlin source.
func (f *File) JVMEntry() (e JVMEntry) {
	code := f.Code(false)
	if m := packageLine.FindSubmatch(code); m != nil {
		e.Package = string(m[1])
	}
	var open []string // for each open brace, the class that it starts, if any
	public, pending := false, ""
	for _, match := range jvmToken.FindAll(code, -1) {
		switch token := string(match); {
		case token == "{":
			open, pending, public = append(open, pending), "", false
		case token == "}":
			open = open[:max(0, len(open)-1)]
		case token == ";":
			public = false
		case token[0] == '.' || token[0] == '@': // String.class and annotations declare nothing
		case token == "public":
			public = true
		case strings.Contains(token, "("):
			// A real judge starts Main, so that wins; then the public class.
			name := strings.Join(open, "$")
			if e.Main == "" || name == "Main" || name == e.Public && e.Main != "Main" {
				e.Main = name
			}
		default:
			words := strings.Fields(token)
			pending = words[len(words)-1]
			if e.Classes = append(e.Classes, pending); public && len(open) == 0 && e.Public == "" {
				e.Public = pending
			}
		}
	}
	return e
}
