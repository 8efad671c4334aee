package build

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/testenv"
)

func TestBothEditionsOfRust(t *testing.T) {
	t.Parallel()
	needFor(t, "a.rs")
	const letChain = `fn main() { if let Some(n) = Some(2) && n > 1 { println!("{n}"); } }`
	p := newProject(t, map[string]string{
		"old.rs":  `fn main() { let gen = 2; println!("{gen}"); }`,
		"new.rs":  letChain,
		"typo.rs": "fn main() { let gen = 2; typo(gen); }",
		// As a rustc that does not know the second edition, with fewer errors than the source has.
		"rustc-old": "#!/bin/sh\ncase \"$*\" in *2024*) echo 'error: no such edition'; exit 1; esac\nexec rustc \"$@\"",
	})
	p.prints("old.rs", "2")
	p.prints("new.rs", "2")
	p.write("judge.yaml", `languages: {rust: {compile: [
  './rustc-old {source} -o {binary}', './rustc-old --edition 2024 {source} -o {binary}']}}`)
	if said := p.prints("typo.rs", "CE").stderr; !strings.Contains(said, "`typo`") {
		t.Error(said)
	}
}

func TestTheEditionOfACargoProjectComesFirst(t *testing.T) {
	t.Parallel()
	needFor(t, "a.rs")
	p := newProject(t, map[string]string{"src/main.rs": `fn main() {
    let cell = std::cell::RefCell::new(None::<i32>);
    let is_free = if let Some(_) = *cell.borrow() { false } else { cell.try_borrow_mut().is_ok() };
    println!("{is_free}");
}`})
	for edition, isFree := range map[string]string{"2021": "false", "2024": "true"} {
		p.write("Cargo.toml", strings.Replace(cargoManifest("round", ""), "2021", edition, 1))
		p.prints("src/main.rs", isFree)
	}
}

func cargoManifest(name, dependencies string) string {
	return "[package]\nname = \"" + name + "\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[dependencies]\n" + dependencies
}

func TestACargoProjectWithAPathDependency(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	testenv.Need(t, "cargo")
	const usesLibrary = `fn main() { if cfg!(ONLINE_JUDGE) { println!("{}", algo::V); } }`
	p := newProject(t, map[string]string{
		"my lib/Cargo.toml":       cargoManifest("algo", ""),
		"my lib/src/lib.rs":       "pub const V: i32 = 2;",
		"round/Cargo.toml":        cargoManifest("round", `algo = { path = "../my lib" }`),
		"round/src/bin/a.rs":      usesLibrary,
		"round/src/bin/typo.rs":   "fn main() { algo::typo(); }",
		"round/notes/unlisted.rs": usesLibrary,
		"round/examples/e.rs":     usesLibrary,
	})
	const a = "round/src/bin/a.rs"
	p.prints(a, "2")
	p.prints(a, "2") // the first build wrote Cargo.lock, and so was not kept
	if again := p.prints(a, "2"); again.compiled || again.key != "" {
		t.Errorf("got %+v", again)
	}
	p.write("my lib/src/lib.rs", "pub const V: i32 = 3;")
	p.check(os.Chtimes(p.path("my lib/src/lib.rs"), time.Time{}, time.Now().Add(-time.Hour)))
	p.prints(a, "3")
	p.prints("round/examples/e.rs", "3")
	if said := p.prints("round/src/bin/typo.rs", "CE").stderr; !strings.HasPrefix(said, "error[E0425]") {
		t.Error(said)
	}
	if said := p.prints("round/notes/unlisted.rs", "CE").stderr; !strings.Contains(said, "put it in src/bin") {
		t.Error(said)
	}
}

func TestACargoProjectThatLacksADependency(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "cargo")
	p := newProject(t, map[string]string{
		"Cargo.toml":       cargoManifest("round", `absent = { path = "absent" }`),
		"src/main.rs":      "fn main() { absent::f(); }",
		"src/bin/alone.rs": `fn main() { println!("2"); }`,
		"src/bin/typo.rs":  "fn main() { io::stdin(); }",
		"src/bin/local.rs": `#[cfg(feature = "local")] fn show() {} fn main() { typo(); }`,
	})
	p.prints("src/bin/local.rs", "CE")
	p.prints("src/bin/typo.rs", "CE")
	p.prints("src/bin/alone.rs", "2")
	if _, err := p.tryBuild("src/main.rs"); err == nil || !strings.Contains(hint.Text(err), "run cargo build there once") {
		t.Errorf("got %v", err)
	}
}

func TestACargoProjectThatLacksItsLinker(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	testenv.Need(t, "cargo")
	p := newProject(t, map[string]string{
		"Cargo.toml":         cargoManifest("round", ""),
		".cargo/config.toml": "[build]\nrustflags = ['-C', 'linker=absent-linker']",
		"src/lib.rs":         "pub fn f() {}",
		"src/main.rs":        "fn main() { round::f(); }",
	})
	if _, err := p.tryBuild("src/main.rs"); err == nil || !strings.Contains(hint.Text(err), "run cargo build there once") {
		t.Errorf("got %v", err)
	}
}

func TestWhatOnlyItsCargoProjectGivesASource(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	testenv.Need(t, "cargo")
	const printsV = `fn main() { println!("{}", V); }`
	needsLibrary := cargoManifest("round", "algo = { path = 'algo' }\n")
	plain := cargoManifest("round", "")
	for name, files := range map[string]map[string]string{
		"a crate under another name": {"Cargo.toml": needsLibrary, "src/main.rs": "use algo as a; use a::V;" + printsV},
		"a crate by its full path":   {"Cargo.toml": needsLibrary, "src/main.rs": "use ::algo::V;" + printsV},
		"a crate named like one of std's": {
			"Cargo.toml":  cargoManifest("round", "libc = { path = 'algo', package = 'algo' }"),
			"src/main.rs": "extern crate libc; use libc::V;" + printsV,
		},
		"a default feature": {
			"Cargo.toml":  plain + "[features]\ndefault = ['x']\nx = []",
			"src/main.rs": `#[cfg(feature = "x")] const V: i32 = 2;` + printsV,
		},
		"a required feature": {
			"Cargo.toml":  needsLibrary + "[features]\nx = []\n[[bin]]\nname = 'a'\npath = 'src/main.rs'\nrequired-features = ['x']",
			"src/main.rs": "use algo::V;" + printsV,
		},
		"a build script": {
			"Cargo.toml":  plain,
			"build.rs":    `fn main() { println!("cargo:rustc-cfg=x"); }`,
			"src/main.rs": "#[cfg(x)] const V: i32 = 2;" + printsV,
		},
		"a variable": {
			"Cargo.toml":         plain,
			".cargo/config.toml": "[env]\nROUND_V = '2'",
			"src/main.rs":        `const V: &str = env!("ROUND_V");` + printsV,
		},
		"no edition": {
			"Cargo.toml":  "[package]\nname = 'round'\nversion = '0.1.0'",
			"src/main.rs": "const W: i32 = 2; const V: i32 = ::W;" + printsV,
		},
		"an older edition": {
			"Cargo.toml":  strings.Replace(plain, "2021", "2018", 1),
			"src/main.rs": `fn main() { println!("{}", [1, 1].into_iter().map(|&x| x).sum::<i32>()); }`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, files)
			p.write("algo/Cargo.toml", cargoManifest("algo", ""))
			p.write("algo/src/lib.rs", "pub const V: i32 = 2;")
			p.prints("src/main.rs", "2")
		})
	}
}

func TestACargoProgramOutsideItsProjectsFolder(t *testing.T) {
	testenv.SkipUnlessLong(t)
	t.Parallel()
	testenv.Need(t, "cargo")
	p := newProject(t, map[string]string{
		"a.rs":             `fn main() { println!("{}", round::V); }`,
		"round/Cargo.toml": cargoManifest("round", "[[bin]]\nname = 'a'\npath = '../a.rs'"),
		"round/src/lib.rs": "pub const V: i32 = 2;",
		"round/judge.yaml": "version: 1",
	})
	p.dir = p.path("round")
	p.prints("../a.rs", "2")
}
