package lang

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/limit"
)

// Interpreter describes one whose programs recurse on the stack of its main thread.
// On Windows that stack is small, so programs run under a copy of it with a larger one.
type Interpreter struct {
	// Names lists parts of the names that it goes by.
	Names []string
	// Describe holds the arguments that make it print the path of its real executable, and then lines that a copy must print too.
	Describe []string
	// HomeVariable, if there is one, tells a copy the path of the original.
	HomeVariable string
	// StackFlag, if there is one, tells it how many KB of stack it may count on.
	StackFlag string
}

// GoesBy reports whether a program is named like a version of it, as python3.13 and nodejs are, but not run_python.sh.
func (i *Interpreter) GoesBy(program string) bool {
	name := versionSuffix().ReplaceAllString(strings.ToLower(filepath.Base(program)), "")
	return slices.Contains(i.Names, name)
}

var versionSuffix = lazy(`(?:js|-?\d[\d.]*[dt]?(?:-\w+)?)?(?:\.exe)?$`)

// LauncherOf describes what may stand in for a program of a runtime, or is nil.
// An interpreter has its own even under a runtime that knows none, as python2 does.
func (r Runtime) LauncherOf(program string) *Launcher {
	if own := r.Traits().Launcher; own != nil {
		return own
	}
	for _, traits := range runtimes {
		if r == Other && traits.Interpreter != nil && traits.Interpreter.GoesBy(program) {
			return traits.Launcher
		}
	}
	return nil
}

// MovedEnv returns the NAME=value settings that a copy needs.
func (i *Interpreter) MovedEnv(original string) []string {
	if i.HomeVariable == "" {
		return nil
	}
	return []string{i.HomeVariable + "=" + original}
}

// Fit returns a command that counts on no more stack than there is. Past its real stack, an interpreter dies with no message.
func (i *Interpreter) Fit(argv []string, stack limit.Bytes) []string {
	usable := int(stack / limit.KB * 15 / 16)
	fitted := slices.Clone(argv)
	for at, arg := range argv {
		value, isFlag := strings.CutPrefix(arg, i.StackFlag+"=")
		if size, _ := strconv.Atoi(value); isFlag && size > usable {
			fitted[at] = fmt.Sprintf("%s=%d", i.StackFlag, usable)
		}
	}
	return fitted
}
