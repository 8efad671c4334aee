package lang

import "github.com/judge/judge/internal/token"

// Other is any language of which the judge knows only the commands.
const Other Runtime = "other"

var other = Traits{
	Name:        Other,
	Steering:    []string{"*?PATH", "*FLAGS*", "*OPT*", "*?HOME", "*ROOT", "*LIB*", "*INCLUDE*"},
	OpensFile:   lazy(`\b(?:freopen|fopen|open|Open|File|FileReader|FileInputStream|readFileSync)` + withFileName),
	ModulePaths: []string{"RUBYLIB", "GEM_HOME", "GEM_PATH", "PERL5LIB"},
	Uncaught:    []pattern{bashError, dashError},
	Signs: Signs{
		MissingFile:   {"o such file", "annot open", "an't open", "does not exist", ": not found"},
		MissingModule: {"Can't locate", "cannot load such file", "annot find module", "odule not found", "No module named", "no file '"},
	},
	IgnoresMissingFile: true,
	Hints:              otherHints,
}

func otherHints(f Failure) []string {
	if !ContainsAny(f.Stderr, f.Signs[MissingModule]...) || ContainsAny(f.Stderr, "locate object method") {
		return nil
	}
	return []string{"a program runs in an empty folder, so a relative path in its source leads nowhere; name the module's folder " +
		"in a search path under the language's env, as in PERL5LIB: '{workspace}/lib'"}
}

// A shell that cannot read a script exits with 2, and one that cannot find a command carries on.
var (
	bashError = lazy(`(?m)^.+: line \d+: (?:syntax error near unexpected token |syntax error: unexpected end of file|` +
		`unexpected EOF while looking for |\S+: command not found$)`)
	dashError = lazy(`(?m)^[^:\n]+: \d+: (?:Syntax error: (?:.* unexpected|Unterminated |Missing |Bad |EOF in )|[^\s:]+: not found$)`)
)

// unknownSyntax has the comments of most languages. An apostrophe is no quote, since many use it in names.
var unknownSyntax = &token.Syntax{
	LineComments:  []string{"//", "#", "--", ";"},
	BlockComments: true,
	Quotes:        []token.Quote{{Mark: `"`}},
}
