package lang

import (
	"bytes"
	"strings"
)

// Extras is what a problem package says of a program, beyond its main file. The zero value says nothing.
type Extras struct {
	// Companions are the absolute paths of files that are built with it, whether or not it names them.
	Companions []string
	// Scripted says that the companions are a whole folder, which has the script build, or run, or both.
	Scripted bool
	// MainClass is the class that the JVM is to start, if that has a main.
	MainClass string
	// Constants replace {{NAME}} in all its files.
	Constants Values
}

// Values are texts by name.
type Values map[string]string

// Fill replaces each {{NAME}} that has a value.
func (c Values) Fill(content []byte) []byte {
	if len(c) == 0 || !bytes.Contains(content, []byte("{{")) {
		return content
	}
	var pairs []string
	for name, value := range c {
		pairs = append(pairs, "{{"+name+"}}", value)
	}
	return []byte(strings.NewReplacer(pairs...).Replace(string(content)))
}

// In a compile command, these stand for the companions whose paths sort before and after the source's, or for nothing.
// So the files come as a shell's wildcard gives them, which decides the order in which their variables are initialised.
const (
	EarlierCompanions = "{earlier_companions}"
	LaterCompanions   = "{later_companions}"
)
