package lang

import (
	"slices"

	"github.com/judge/judge/internal/token"
)

// possibleClasses is the set of words in a source that may name a class of another file. It leaves out variables and
// type parameters, since "int[] A" has nothing to do with A.java, which may be an unfinished solution of another problem.
func possibleClasses(s Source) map[string]bool {
	possible := map[string]bool{}
	for _, t := range s.Tokens {
		possible[t.Text] = true
	}
	if s.Ext != ".java" {
		return possible
	}
	holdsValue := map[string]bool{}
	for i, t := range s.Tokens {
		if isJavaVariable(s.Tokens, i) {
			delete(possible, t.Text)
			holdsValue[t.Text] = holdsValue[t.Text] || !s.Tokens.Match(i+1, "(")
		}
	}
	for i, t := range s.Tokens {
		hasMembers := s.Tokens.Match(i+1, ".") && !holdsValue[t.Text] // as a method has not
		if isJavaType(s.Tokens, i) || hasMembers {
			possible[t.Text] = true
		}
	}
	for _, name := range typeParameters(s.Tokens) {
		delete(possible, name)
	}
	return possible
}

var endsOfJavaTypes = []string{"]", "int", "long", "double", "float", "char", "boolean", "byte", "short", "void", "String"}

// isJavaVariable reports whether a word is assigned to, or declared with a common type. A method counts too.
func isJavaVariable(tokens token.List, i int) bool {
	return tokens.Match(i+1, "=") || slices.Contains(endsOfJavaTypes, tokens.At(i-1).Text)
}

// isJavaType reports whether a word stands where no variable can.
func isJavaType(tokens token.List, i int) bool {
	next := tokens.At(i + 1)
	declaresName := next.Kind == token.Word && next.Text != "instanceof"
	return declaresName || tokens.Match(i+1, "[", "]") || tokens.Match(i-1, "new") || tokens.Match(i-1, "extends")
}

// typeParameters lists the A and B of each "class Pair<A, B extends Comparable<B>>".
func typeParameters(tokens token.List) []string {
	var names []string
	for i, t := range tokens {
		if !slices.Contains([]string{"class", "interface", "record"}, t.Text) || !tokens.Match(i+2, "<") {
			continue
		}
		depth := 0
		for j := i + 2; j < len(tokens); j++ {
			switch tokens[j].Text {
			case "<":
				depth++
			case ">":
				depth--
			}
			if depth == 0 {
				break
			}
			if depth == 1 && (tokens.Match(j, "<") || tokens.Match(j, ",")) {
				names = append(names, tokens.At(j+1).Text)
			}
		}
	}
	return names
}
