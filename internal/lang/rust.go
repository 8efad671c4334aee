package lang

import (
	"cmp"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/token"
)

// Rust is the Rust language, built by rustc.
const Rust Runtime = "rust"

var rust = Traits{
	Name:            Rust,
	Syntax:          always(rustSyntax),
	NeedsUTF8:       true,
	IsData:          func(path string) bool { return filepath.Ext(path) != ".rs" },
	Modules:         rustModules,
	Stage:           stageRust,
	Launcher:        &rustup,
	Steering:        []string{"RUSTC_*", "RUSTFLAGS", "CARGO_*", "LIBRARY_PATH"},
	Helpers:         []string{"cc", "ld"},
	FileWords:       strings.Fields("File fs OpenOptions Command Path PathBuf extern"),
	Programs:        []string{"rustc"},
	CompileDefine:   func(name string) []string { return []string{"--cfg", name} },
	UsesSystemStack: true,
	StartsFast:      true,
	Warm:            &Warm{Runner: nativeRunner, Processes: 2, RunEndsWith: []string{"{binary}"}, Compile: compilePreloaded, Env: preload},

	Probes:          map[string]string{".rs": rustProbe},
	BrokenToolchain: []string{"rustup could not choose"},

	OutOfMemory: []string{"memory allocation of "},
	Uncaught:    []pattern{lazy(`thread '.*' (?:\(\d+\) )?panicked at .*:\d+:\d+`)},
	Crash: crashBy(
		lazy(`(?m)panicked at .*:\n(.*)$`),
		lazy(`(?m)^(thread .* has overflowed its stack|memory allocation of .*)$`),
	),
	Signs: Signs{
		StackOverflow:   {"overflowed its stack"},
		OutOfMemory:     {"memory allocation of"},
		DivisionByZero:  {"divisor of zero"},
		NullPointer:     {"`None` value"},
		IntegerOverflow: {"with overflow"},
		BadInput:        {"ParseIntError"},
	},
	OpensFile: lazy(`\bopen` + withFileName),
}

var rustup = Launcher{
	Is:     isRustup,
	Ask:    []string{"--print", "sysroot"},
	Within: filepath.Join("bin", rustcName()),
	Files:  rustupFiles,
	Fix:    "run rustup default stable, or install the toolchain that your rust-toolchain file names",
}

var rustSyntax = token.Syntax{
	LineComments:   []string{"//"},
	BlockComments:  true,
	NestedComments: true,
	Quotes:         []token.Quote{{Mark: `"`, Multiline: true}, {Mark: "'"}},
	Special:        rustSpecial,
}

// rustSpecial recognises a lifetime, which opens no character, and a raw string such as r#"..."#.
func rustSpecial(rest string, _ token.List) (token.Kind, int) {
	if rest[0] == '\'' {
		name := token.WordLength(rest[1:])
		_, first := utf8.DecodeRuneInString(rest[1:])
		if name == 0 || strings.HasPrefix(rest[1+first:], "'") {
			return 0, 0
		}
		return token.Word, 1 + name
	}
	prefix := token.WordLength(rest)
	if !slices.Contains([]string{"r", "br", "cr"}, rest[:prefix]) {
		return 0, 0
	}
	quote := len(rest) - len(strings.TrimLeft(rest[prefix:], "#"))
	if !strings.HasPrefix(rest[quote:], `"`) {
		return 0, 0
	}
	return token.String, token.Through(rest, quote+1, `"`+rest[prefix:quote])
}

func rustModules(s Source, _ string) []string {
	var paths []string
	var open []string // for each open brace, the inline module that it starts, or ""
	for i, t := range s.Tokens {
		switch {
		case t.Text == "{" && s.Tokens.Match(i-2, "mod"):
			open = append(open, s.Tokens[i-1].Text)
		case t.Text == "{":
			open = append(open, "")
		case t.Text == "}":
			open = open[:max(0, len(open)-1)]
		case t.Text == "mod" && s.Tokens.Match(i+2, ";"):
			module := filepath.Join(filepath.Join(open...), s.Tokens[i+1].Text)
			paths = append(paths, candidates(s.dir(), module, ".rs", "/mod.rs")...)
			paths = append(paths, candidates(filepath.Join(s.dir(), disk.Stem(s.Abs)), module, ".rs", "/mod.rs")...)
		case t.Kind == token.String && s.Tokens.Match(i-2, "path", "=") && !s.Tokens.Match(i-3, "let"):
			paths = append(paths, candidates(filepath.Join(s.dir(), filepath.Join(open...)), t.Value(), "")...)
		case t.Kind == token.String && isRustInclude(s.Tokens, i-3):
			paths = append(paths, candidates(s.dir(), t.Value(), "")...)
		}
	}
	return paths
}

func isRustInclude(tokens token.List, i int) bool {
	return tokens.Match(i+1, "!") && slices.Contains([]string{"include", "include_str", "include_bytes"}, tokens.At(i).Text)
}

// stageRust leaves it to rustc to find the modules, through any links. It names the crate
// for the file, though, so a name such as "a b.rs" has to be built from its copy.
func stageRust(s *Stage) error {
	unfitForCrate := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	namesCrate := !strings.ContainsFunc(disk.Stem(s.Source.Abs), unfitForCrate) && !strings.HasPrefix(disk.Stem(s.Source.Abs), "-")
	linksLibrary := func(source Source) bool { return source.Tokens.Contains("#", "[", "link", "(") }
	s.Untracked = s.anySource(hasUnlistedModule) || s.anySource(hasUnlistedInclude) || s.anySource(linksLibrary)
	s.BuildInPlace = s.Usable && namesCrate && (len(s.Modules) > 0 || s.Untracked)
	if s.Usable {
		s.Manifest = cmp.Or(nearest("Cargo.toml", s.Root), manifestListing(s))
	}
	s.LeansOnProject = s.Manifest != "" && (usesFeatureOfProject(s) || HasBuildScript(filepath.Dir(s.Manifest)))
	s.Edition = cargoEdition(s.Root)
	for _, source := range s.Sources() {
		for i, t := range source.Tokens {
			if source.Tokens.Match(i-3, "env", "!") || source.Tokens.Match(i-3, "option_env", "!") {
				s.Variables = append(s.Variables, t.Value())
				s.Untracked = s.Untracked || t.Kind != token.String
			}
		}
	}
	return nil
}

// manifestListing is the Cargo.toml that the user's shell would use, if it names the source by a path that leads out of its folder.
func manifestListing(s *Stage) string {
	path := nearest("Cargo.toml", string(s.UserDir))
	relative, err := filepath.Rel(filepath.Dir(path), s.Source.Abs)
	manifest, _ := disk.Read(path, limit.MB)
	if err != nil || !strings.Contains(string(manifest), filepath.ToSlash(relative)) {
		return ""
	}
	return path
}

var featuresLine = lazy(`(?m)^\s*(?:default|required-features)\s*=`)

// usesFeatureOfProject reports whether a source asks for a feature, in a project that turns some on.
func usesFeatureOfProject(s *Stage) bool {
	manifest, _ := disk.Read(s.Manifest, limit.MB)
	asks := func(source Source) bool { return source.Tokens.Contains("feature", "=") }
	return featuresLine().Match(manifest) && s.anySource(asks)
}

var buildScriptLine = lazy(`(?m)^\s*build\s*=`)

// HasBuildScript reports whether the Cargo package in a folder has one.
func HasBuildScript(dir string) bool {
	manifest, _ := disk.Read(filepath.Join(dir, "Cargo.toml"), limit.MB)
	return disk.IsFile(filepath.Join(dir, "build.rs")) || buildScriptLine().Match(manifest)
}

var editionLine = lazy(`(?m)^\s*(?:package\.)?edition\s*=\s*["'](\d+)["']`)

// cargoEdition is that of the project that holds a folder, or of its workspace, or "".
// It matters even to code that both editions accept: they drop temporaries at different times.
func cargoEdition(dir string) string {
	unstated := ""
	for _, above := range Ancestors(dir) {
		manifest, _ := disk.Read(filepath.Join(above, "Cargo.toml"), limit.MB)
		if m := editionLine().FindSubmatch(manifest); m != nil {
			return string(m[1])
		}
		if strings.Contains(string(manifest), "[package]") {
			unstated = "2015"
		}
	}
	return unstated
}

// hasUnlistedModule reports whether a source has a module in a file that rustModules may miss. It is only
// sure of a plain "mod name;" in a source where no attribute or macro has a say in the module's path.
func hasUnlistedModule(s Source) bool {
	var inFile, redirected bool
	for i, t := range s.Tokens {
		if t.Text == "path" && s.Tokens.Match(i+1, "=") && (s.Tokens.Match(i-1, "[") || s.Tokens.Match(i-1, ",")) {
			redirected = true
		}
		if t.Text != "mod" {
			continue
		}
		isRaw := s.Tokens.Match(i+1, "r", "#")
		if isRaw || strings.HasPrefix(s.Tokens.At(i+1).Text, "$") {
			redirected = true
		}
		if s.Tokens.Match(i+2, ";") || isRaw && s.Tokens.Match(i+4, ";") {
			inFile = true
		}
	}
	return inFile && redirected
}

// hasUnlistedInclude reports whether a source includes a file that rustModules cannot name, or code that it does not read.
func hasUnlistedInclude(s Source) bool {
	for i, t := range s.Tokens {
		if !isRustInclude(s.Tokens, i) {
			continue
		}
		name := s.Tokens.At(i + 3).Value()
		if filepath.IsAbs(name) || !disk.IsFile(follow(s.dir(), name)) || t.Text == "include" && filepath.Ext(name) != ".rs" {
			return true
		}
	}
	return false
}

const preloadedRunner = "judge_server.so"

// compilePreloaded uses the C compiler that rustc needs for linking.
func compilePreloaded(string) ([]string, error) {
	compiler, err := exec.LookPath("cc")
	return []string{compiler, "-shared", "-fPIC", "-o", preloadedRunner, path.Base(nativeRunner)}, err
}

func preload(dir string) []string {
	return []string{"LD_PRELOAD=" + filepath.Join(dir, preloadedRunner)}
}

func rustcName() string {
	if runtime.GOOS == "windows" {
		return "rustc.exe"
	}
	return "rustc"
}

// isRustup reports whether a path is a rustc that only starts the one of the chosen toolchain.
func isRustup(path string) bool {
	rustup := filepath.Join(filepath.Dir(path), "rustup"+filepath.Ext(path))
	return filepath.Base(path) == rustcName() && (IsShim(path) || disk.IsFile(rustup))
}

// rustupFiles lists rustup's settings, and the compiler of each toolchain.
func rustupFiles() []string {
	home, _ := os.UserHomeDir()
	dir := cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup"))
	files := []string{filepath.Join(dir, "settings.toml")}
	for _, toolchain := range disk.Names(filepath.Join(dir, "toolchains")) {
		files = append(files, filepath.Join(dir, "toolchains", toolchain, "bin", rustcName()))
	}
	return files
}
