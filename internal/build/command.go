package build

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/lang"
)

// command is one of a language's commands, with its program found and the user's paths made absolute.
type command struct {
	Name  string   // of its program, as the settings have it
	Words []string // placeholders are still in them
	Tool  tool     // zero if the program is the build's own
	// ScriptDir is the folder of the user's in whose shadow it has to run, or "".
	ScriptDir string
	// BesideSource says that ScriptDir is the source's folder, and that the source's copy goes into its shadow.
	BesideSource bool
	// FlagsAt is the index at which the toolchain takes more flags, or 0 if it cannot be given any.
	FlagsAt int
}

// compileCommands prepares the language's commands, and leaves out any that comes to the same as an earlier one.
func (p *Program) compileCommands(ctx context.Context) ([]command, error) {
	var commands []command
	for _, template := range p.compileTemplates() {
		c, err := p.compileCommand(ctx, template)
		if err != nil {
			return nil, err
		}
		argv := p.expand(c.Words, compileTime)
		isSame := func(earlier command) bool { return slices.Equal(p.expand(earlier.Words, compileTime), argv) }
		if !slices.ContainsFunc(commands, isSame) {
			commands = append(commands, c)
		}
	}
	return commands, nil
}

// compileTemplates are the language's commands. Where modules are guessed, each is first tried
// without those on the search path, which may be other solutions that are named like a class.
func (p *Program) compileTemplates() [][]string {
	s := p.stage
	if !p.File.Traits().GuessesModules || len(s.nearModules) == len(s.modules) {
		return editionFirst(p.File.Language.Compile, s.Edition)
	}
	var near []string
	for _, module := range s.nearModules {
		near = append(near, "{dir}/"+filepath.ToSlash(module))
	}
	var templates [][]string
	for _, template := range p.File.Language.Compile {
		if at := slices.Index(template, "{modules}"); at >= 0 && len(near) > 0 {
			templates = append(templates, slices.Concat(template[:at], near, template[at+1:]))
		}
		templates = append(templates, template)
	}
	return templates
}

// editionFirst moves the command that names an edition to the front. Where
// the commands try several editions but not this one, it adds such a command.
func editionFirst(templates [][]string, edition string) [][]string {
	if edition == "" || len(templates) < 2 {
		return templates
	}
	if at := slices.IndexFunc(templates, func(template []string) bool { return slices.Contains(template, edition) }); at >= 0 {
		return slices.Concat(templates[at:at+1], templates[:at], templates[at+1:])
	}
	added := slices.Clone(templates[0])
	flag := slices.Index(added, "--edition")
	if flag < 0 || flag == len(added)-1 {
		return templates
	}
	added[flag+1] = edition
	return slices.Concat([][]string{added}, templates)
}

func (p *Program) compileCommand(ctx context.Context, template []string) (command, error) {
	c := command{Name: template[0]}
	c.Words = mapPaths(template, func(m mention) string {
		if p.isOutput(m.path, template) {
			return m.path
		}
		return p.locate(m)
	})
	if err := p.findTool(ctx, &c, p.expandWord(c.Name, compileTime)); err != nil {
		return command{}, err
	}
	c.FlagsAt = p.flagsAt(c.Words)
	c.ScriptDir = p.scriptDir(c)
	c.define(p.File.Traits().CompileDefine, p.defines)
	return c, nil
}

// runCommand comes after the build, which shows what the compiler wrote.
func (p *Program) runCommand(ctx context.Context) (command, error) {
	template := p.runTemplate(p.home())
	c := command{Name: template[0], Words: mapPaths(template, p.locate)}
	if !strings.Contains(c.Name, "{") {
		if err := p.findTool(ctx, &c, c.Name); err != nil {
			return command{}, err
		}
	}
	c.FlagsAt = p.flagsAt(c.Words)
	c.define(p.File.Traits().RunDefine, p.defines)
	for _, flag := range p.File.Traits().SharedFlags {
		if c.FlagsAt > 0 && slices.Contains(slices.Concat(p.File.Language.Compile...), flag) {
			c.Words = slices.Insert(c.Words, c.FlagsAt, flag)
		}
	}
	return c, nil
}

// findTool looks a command's program up by a name, and puts its path in the command.
func (p *Program) findTool(ctx context.Context, c *command, name string) (err error) {
	c.Tool, err = p.builder.tool(ctx, name, c.Words[1:], p.File.Language, p.compileEnv)
	c.Words[0] = c.Tool.Path
	return err
}

// scriptDir is the user's folder if the paths of a command's scripts start from there, and else "".
func (p *Program) scriptDir(c command) string {
	if !p.mayLeaveHome(c) {
		return ""
	}
	for _, dir := range p.builder.userDirs() {
		c.ScriptDir = dir
		argv := p.expand(c.Words, compileTime)
		startsThere := func(text script) bool { return text.startsFrom(dir) }
		if slices.ContainsFunc(p.scriptsOf(c), startsThere) || !slices.Equal(argv, p.relativeToScript(c, argv)) {
			return dir
		}
	}
	return ""
}

// mayLeaveHome reports whether a command says both where the source is and where the output goes, so that it can run anywhere.
func (p *Program) mayLeaveHome(c command) bool {
	return p.stage.WorkDir == "" && c.names("{source}") && c.namesOutput()
}

func (c command) names(placeholders ...string) bool {
	return lang.ContainsAny(strings.Join(c.Words, " "), placeholders...)
}

func (c command) namesOutput() bool { return c.names("{binary}", "{dir}") }

// relativeToScript gives a script that does not quote its arguments their paths as the user would have typed them.
func (p *Program) relativeToScript(c command, argv []string) []string {
	if c.ScriptDir == "" || isPlainPath(c.ScriptDir) || !slices.ContainsFunc(p.scriptsOf(c), script.splitsArguments) {
		return argv
	}
	relative := mapPaths(argv[1:], func(m mention) string {
		rest, isInside := strings.CutPrefix(m.path+string(filepath.Separator), c.ScriptDir+string(filepath.Separator))
		if !isInside || within(p.builder.Cache.Dir, m.path) {
			return m.path
		}
		return filepath.Clean(rest)
	})
	return slices.Concat(argv[:1], relative)
}

// scriptsOf returns the scripts and response files that a command names or holds.
func (p *Program) scriptsOf(c command) []script {
	var scripts []script
	argv := p.expand(c.Words, compileTime)
	for _, m := range mentions(argv) {
		if !filepath.IsAbs(m.path) || m.path == p.File.Abs {
			continue
		}
		text := scriptOrFlags(m.path, argv)
		if text == "" && isTaskRunner(c.Name) && m.path != argv[0] {
			text = readText(m.path)
		}
		if text != "" {
			scripts = append(scripts, text)
		}
	}
	if disk.Stem(c.Name) == "make" { // it needs no argument to find its recipe
		scripts = append(scripts, "Makefile makefile GNUmakefile\n"+readText(locate("Makefile", p.builder.userDirs())))
	}
	for i, word := range c.Words[1:] {
		if isTaskRunner(c.Name) && c.Words[i] == "-c" {
			scripts = append(scripts, script(word))
		}
	}
	return scripts
}

// compileJob is a compile command with nothing left to fill in.
type compileJob struct {
	Argv    []string
	FlagsAt int
	Dir     string
	Env     []string
	shadow  shadow // that holds Dir, if one does
}

// job fills a command in for a build in home. The place says how it names the files there.
func (p *Program) job(c command, home string) (compileJob, place) {
	j := compileJob{FlagsAt: c.FlagsAt, Dir: cmp.Or(p.stage.WorkDir, home)}
	if c.ScriptDir != "" {
		j.shadow = shadowOf(c.ScriptDir, home)
		j.Dir = j.shadow.of(j.shadow.dir)
	}
	at := compileTime
	at.besideSource = c.BesideSource
	if j.Dir != home {
		at.home = home
	}
	if c.ScriptDir != "" && !isPlainPath(home) {
		at.home, _ = filepath.Rel(j.Dir, home) // both are absolute
	}
	j.Argv = p.relativeToScript(c, p.stage.withModules(p.expand(c.Words, at), at.home))
	j.Env = p.withOwnEnv(p.builder.compileEnv(p.File.Language), place{home: home, memory: at.memory})
	j.Env = setEnv(j.Env, "PWD="+j.Dir)
	return j, at
}

// with returns the command with more flags, ahead of the user's own.
func (j compileJob) with(flags ...string) []string {
	return slices.Concat(j.Argv[:j.FlagsAt], flags, j.Argv[j.FlagsAt:])
}
