package lang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/hint"
)

// WithFlags returns the language with more flags in each of its compile commands.
func (l *Language) WithFlags(flags []string) (*Language, error) {
	if len(flags) == 0 {
		return l, nil
	}
	lacksSource := func(command []string) bool { return !slices.Contains(command, "{source}") }
	if len(l.Compile) == 0 || slices.ContainsFunc(l.Compile, lacksSource) || l.Runtime == Python {
		err := fmt.Errorf("the language %s has no compile command that takes flags", l.Name)
		return nil, hint.Add(err, "write the flags into its compile or run command in judge.yaml")
	}
	extended := *l
	extended.Compile = nil
	for _, command := range l.Compile {
		command = withoutRepeatedEdition(command, flags)
		at := slices.Index(command, "{source}")
		if l.Runtime.Traits().GCC { // the last -std counts, and a library has to follow the source
			at = len(command)
		}
		extended.Compile = append(extended.Compile, slices.Concat(command[:at], flags, command[at:]))
	}
	return &extended, nil
}

// withoutRepeatedEdition lets the flags choose Rust's edition, since rustc refuses to be told twice.
func withoutRepeatedEdition(command, flags []string) []string {
	const edition = "--edition"
	at := slices.Index(command, edition)
	isRepeated := slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, edition) })
	if at < 0 || at == len(command)-1 || !isRepeated {
		return command
	}
	return slices.Concat(command[:at], command[at+2:])
}

// WithRunFlags returns the language with more flags for its interpreter or virtual machine, after those that it has.
func (l *Language) WithRunFlags(flags []string) (*Language, error) {
	if len(flags) == 0 {
		return l, nil
	}
	namesProgram := func(word string) bool { return word == "-cp" || word == "{main}" || word == "{source}" }
	at := slices.IndexFunc(l.Run, namesProgram)
	if at < 1 {
		err := fmt.Errorf("the language %s has no interpreter to give run_flags to", l.Name)
		return nil, hint.Add(err, "write the flags into its run command in judge.yaml")
	}
	extended := *l
	extended.Run = slices.Concat(l.Run[:at], flags, l.Run[at:])
	return &extended, nil
}

// CheckRunsSource fails for a run command that is only an interpreter and its flags, which would take the input for its program.
func (l *Language) CheckRunsSource() error {
	isOperand := func(word string) bool { return !strings.HasPrefix(word, "-") || strings.Contains(word, "{source}") }
	if len(l.Run) == 0 || !bareInterpreter().MatchString(disk.Stem(l.Run[0])) || slices.ContainsFunc(l.Run[1:], isOperand) {
		return nil
	}
	command := strings.Join(l.Run, " ")
	err := fmt.Errorf("the run command of the language %s does not name the source: %s", l.Name, command)
	return hint.Add(err, fmt.Sprintf("in judge.yaml, write it as run: %s {source}", command))
}

var bareInterpreter = lazy(`^(?:python|pypy|node|ruby|perl|php|lua)[\d.]*$`)
