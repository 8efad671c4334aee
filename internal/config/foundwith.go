package config

import (
	"fmt"
	"strings"

	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/problem"
)

// CanWrite reports whether a case file can state a checker and an interactor
// exactly. A package may give them arguments and rules that our files have no words for.
func CanWrite(checker *problem.Checker, interactor *problem.Program) bool {
	for _, program := range []*problem.Program{checker.Program, interactor} {
		if program != nil && !program.IsPlain() {
			return false
		}
	}
	readBack, _, _ := check.Parse(checker.Rule.Name())
	return readBack == checker.Rule
}

// intoFoundWith allows programs that are gone, since that must not keep the file from opening.
func intoFoundWith(target **problem.FoundWith) reader {
	return func(n node) error {
		with := &problem.FoundWith{}
		*target = with
		programs := Programs{Resolve: n.doc.asPath}
		asCheckerProgram := func(s string) (*problem.Checker, error) {
			program, err := programs.parse(s)
			return &problem.Checker{Program: program}, err
		}
		return n.read(fields{
			"checker":         into(&with.Checker, asBuiltinChecker),
			"checker_program": into(&with.Checker, asCheckerProgram),
			"interactor":      into(&with.Interactor, programs.parse),
			"needs_package":   into(&with.NeedsPackage, asBool),
			"programs_hash":   into(&with.ProgramsHash, asText),
			"inputs_hash":     into(&with.InputsHash, asText),
			"sanitized":       into(&with.Sanitized, asBool),
			"samples_beside":  into(&with.SamplesBeside, asBool),
			"reference":       into(&with.Reference, n.doc.asPath),
			"reference_hash":  into(&with.ReferenceHash, asText),
			"source_hash":     into(&with.SourceHash, asText),
			"sample_hashes":   intoList(&with.SampleHashes, asText),
		})
	}
}

func asBuiltinChecker(s string) (*problem.Checker, error) {
	rule, builtin, err := check.Parse(s)
	if !builtin {
		return nil, hint.Add(fmt.Errorf("%q is no built-in checker", s), "a program goes under checker_program")
	}
	return &problem.Checker{Rule: rule}, err
}

// writeFoundWith writes nothing if there is nothing to remember.
func (w *caseWriter) writeFoundWith(with *problem.FoundWith) {
	var lines []string
	add := func(key, value string) { lines = append(lines, fmt.Sprintf("%s    %s: %s\n", w.indent, key, value)) }
	if with.Checker != nil && with.Checker.Program != nil {
		add("checker_program", w.program(with.Checker.Program))
	} else if with.Checker != nil {
		add("checker", w.quote(with.Checker.Rule.Name()))
	}
	if with.Interactor != nil {
		add("interactor", w.program(with.Interactor))
	}
	if with.NeedsPackage {
		add("needs_package", "true")
	}
	if with.Sanitized {
		add("sanitized", "true")
	}
	// Hashes are quoted, or other readers of YAML would take some for numbers.
	if with.ProgramsHash != "" {
		add("programs_hash", `"`+with.ProgramsHash+`"`)
	}
	if with.InputsHash != "" {
		add("inputs_hash", `"`+with.InputsHash+`"`)
	}
	if with.Reference != "" {
		add("reference", w.quote(w.relative(with.Reference)))
		add("reference_hash", `"`+with.ReferenceHash+`"`)
	}
	if with.SourceHash != "" {
		add("source_hash", `"`+with.SourceHash+`"`)
	}
	if len(with.SampleHashes) > 0 {
		add("sample_hashes", `["`+strings.Join(with.SampleHashes, `", "`)+`"]`)
	}
	if with.SamplesBeside {
		add("samples_beside", "true")
	}
	if lines != nil {
		w.WriteString(w.indent + "  found_with:\n" + strings.Join(lines, ""))
	}
}

func (w *caseWriter) program(program *problem.Program) string {
	return w.quote(programText(&problem.Program{Path: w.relative(program.Path), Kattis: program.Kattis, Cph: program.Cph}))
}
