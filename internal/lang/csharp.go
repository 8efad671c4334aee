package lang

import (
	"fmt"
	"html"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/token"
	"github.com/judge/judge/internal/verdict"
)

// CSharp is C#, under .NET or Mono.
const CSharp Runtime = "csharp"

var csharp = Traits{
	Name:          CSharp,
	Syntax:        always(csharpSyntax),
	Stage:         stageCSharp,
	Programs:      []string{"mcs", "csc"},
	CompileDefine: func(name string) []string { return []string{"-d:" + name} },
	Steering:      []string{"DOTNET_*", "MSBUILD*", "MONO_*"},
	Misreads:      isMSBuildProperty,
	ToolFiles:     dotnetFolders,
	Probes:        map[string]string{".cs": csharpProbe},
	FileWords: strings.Fields(`File FileInfo FileStream StreamReader Directory DirectoryInfo Process DllImport LibraryImport Assembly
		MemoryMappedFile ZipFile XmlReader Load`),
	CannotStart: []string{"You must install or update .NET", "Could not load file or assembly"},
	ModulePaths: []string{"MONO_PATH"},
	KeepsCRLF:   true,
	MemoryEnv:   csharpMemoryEnv,
	Costly: []CostlySetting{
		{Prefix: "DOTNET_GCgen0size=", Causes: verdict.TLE}, // each of the many collections walks the whole stack
		// The arrays that a growing list has left behind still count.
		{Prefix: "DOTNET_GCHeapHardLimit=", Causes: verdict.MLE, LeastShare: 0.25, Instead: roomyHeap},
	},

	OutOfMemory: []string{"Out of memory.", "System.OutOfMemoryException"},
	Uncaught:    []pattern{csharpError},
	Crash:       csharpCrash,
	Hints:       csharpHints,
	Signs: Signs{
		StackOverflow:   {"Stack overflow", "StackOverflowException"},
		OutOfMemory:     {"Out of memory", "OutOfMemoryException"},
		DivisionByZero:  {"DivideByZeroException"},
		NullPointer:     {"NullReferenceException", "ArgumentNullException"},
		OutOfBounds:     {"OutOfRangeException"},
		IntegerOverflow: {"System.OverflowException"},
		MissingFile:     {"FileNotFoundException", "DirectoryNotFoundException"},
		BadInput:        {"FormatException"},
		MissingKey:      {"KeyNotFoundException"},
		TypeError:       {"InvalidCastException"},
	},
	OpensFile: lazy(`\b(?:StreamReader|OpenText|OpenRead|ReadAllText|ReadAllLines|ReadLines)` + withFileName),
}

var csharpSyntax = token.Syntax{
	LineComments:  []string{"//"},
	BlockComments: true,
	Quotes:        []token.Quote{{Mark: `"""`, Multiline: true, Raw: true}, {Mark: `"`}, {Mark: "'"}},
	Special:       verbatimString,
}

// verbatimString recognises @"...", in which a backslash escapes nothing and a quote is written twice.
func verbatimString(rest string, _ token.List) (token.Kind, int) {
	for _, opener := range []string{`@"`, `$@"`, `@$"`} {
		if !strings.HasPrefix(rest, opener) {
			continue
		}
		end := token.Through(rest, len(opener), `"`)
		for strings.HasPrefix(rest[end:], `"`) {
			end = token.Through(rest, end+1, `"`)
		}
		return token.String, end
	}
	return 0, 0
}

const csharpProbe = "class Tiny { static void Main() { System.Console.WriteLine(int.Parse(System.Console.ReadLine()) + 1); } }\n"

// csharpProject is that of "dotnet new console", for whichever SDK is installed. It takes more properties, the names to define, and more sources.
// FileBasedProgram lets a source start with the #! and #: lines of "dotnet run a.cs".
const csharpProject = `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <Features>FileBasedProgram</Features>
    <OutDir>out/</OutDir>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
    <WarningLevel>0</WarningLevel>
    <UseAppHost>false</UseAppHost>
    <UseSharedCompilation>false</UseSharedCompilation>
    <RunAnalyzers>false</RunAnalyzers>
    <NuGetAudit>false</NuGetAudit>
    <InvariantGlobalization>true</InvariantGlobalization>
    <PredefinedCulturesOnly>false</PredefinedCulturesOnly>
    <ConcurrentGarbageCollection>false</ConcurrentGarbageCollection>%s
    <DefineConstants>$(DefineConstants);%s</DefineConstants>
  </PropertyGroup>%s
</Project>
`

var csharpProperty = lazy(`(?m)^#:property[ \t]+([A-Za-z_]\w*)[ \t]*=[ \t]*(.*?)[ \t]*$`)

// csharpProperties turns a source's #:property lines into XML, apart from those that say what is built.
func csharpProperties(s Source) string {
	var elements strings.Builder
	code := s.Code()
	for _, m := range csharpProperty().FindAllSubmatchIndex(s.Text, -1) {
		name, value := string(s.Text[m[2]:m[3]]), string(s.Text[m[4]:m[5]])
		isOurs := ContainsAny(strings.ToLower(name), "target", "out", "publish", "assemblyname", "runtimeidentifier", "selfcontained")
		if code[m[0]] == '#' && !isOurs {
			fmt.Fprintf(&elements, "\n    <%s>%s</%[1]s>", name, html.EscapeString(value))
		}
	}
	return elements.String()
}

// csharpSourcesOutside names in XML the files that a project does not take by itself, since they lie outside its folder.
func csharpSourcesOutside(s *Stage) string {
	var elements strings.Builder
	for _, module := range s.Modules {
		if path, err := filepath.Rel(s.Root, module.Abs); err == nil && !filepath.IsLocal(path) {
			fmt.Fprintf(&elements, "\n  <ItemGroup><Compile Include=\"%s\" /></ItemGroup>", html.EscapeString(path))
		}
	}
	return elements.String()
}

// stageCSharp makes a project that needs no network, and that no file in a folder above has a say in.
func stageCSharp(s *Stage) error {
	project := fmt.Appendf(nil, csharpProject, csharpProperties(s.Source), strings.Join(s.Defines, ";"), csharpSourcesOutside(s))
	s.Add(StagedStem+".csproj", project)
	s.Add("nuget.config", []byte("<configuration><packageSources><clear/></packageSources></configuration>"))
	s.Add("Directory.Build.props", []byte("<Project/>"))
	s.Add("Directory.Build.targets", []byte("<Project/>"))
	s.Add("global.json", []byte("{}"))
	s.Env = []string{
		"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_CLI_UI_LANGUAGE=en", "DOTNET_GENERATE_ASPNET_CERTIFICATE=false",
		"DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
		"DOTNET_EnableDiagnostics=0",     // it opens a socket
		"DOTNET_EnableWriteXorExecute=0", // it maps a file that is larger than the output limit
	}
	return nil
}

// systemVariables holds those with no underscore in their names that dotnet may need.
const systemVariables = `PATH HOME USER LOGNAME LANG LANGUAGE SDKROOT OS PATHEXT COMSPEC WINDIR SYSTEMROOT SYSTEMDRIVE
	USERNAME USERPROFILE ALLUSERSPROFILE HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432`

// isMSBuildProperty reports whether a variable may name a property, as VERSION and TargetName do.
// MSBuild takes every variable for one, in any case of letters, but those that it acts on have no underscore.
func isMSBuildProperty(compiler, variable string) bool {
	name := strings.ToUpper(variable)
	isNeeded := strings.Contains(name, "_") || strings.HasPrefix(variable, "MSBUILD") || slices.Contains(strings.Fields(systemVariables), name)
	return disk.Stem(compiler) == "dotnet" && !isNeeded
}

// dotnetFolders lists those that change when an SDK or a runtime is installed beside dotnet.
func dotnetFolders(program string) []string {
	target, err := filepath.EvalSymlinks(program)
	if err != nil {
		return nil
	}
	root := filepath.Dir(target)
	return []string{filepath.Join(root, "sdk"), filepath.Join(root, "shared", "Microsoft.NETCore.App")}
}

// csharpMemoryEnv makes either collector run before the limit. Garbage may fill the heap, so that leaves room for the runtime.
func csharpMemoryEnv(memory limit.Bytes) []string {
	less := func(room limit.Bytes) int64 { return int64(memory - min(room, memory/2)) }
	return []string{
		heapLimit(less(32 * limit.MB)),
		fmt.Sprintf("DOTNET_GCgen0size=%x", int64(4*limit.MB)), // left alone, it is sized from the CPU's cache
		fmt.Sprintf("MONO_GC_PARAMS=soft-heap-limit=%d", less(64*limit.MB)),
	}
}

func heapLimit(bytes int64) string { return fmt.Sprintf("DOTNET_GCHeapHardLimit=%x", bytes) }

func roomyHeap(memory limit.Bytes) string { return heapLimit(int64(2 * memory)) }

var (
	csharpError = lazy(`(?m)^Unhandled [eE]xception[.:]\s+(.*Exception\b.*)$`)
	csharpFatal = lazy(`(?m)^(Stack overflow|Out of memory)\b`)
)

func csharpCrash(f Failure) *Crash {
	f.Stderr = strings.ReplaceAll(f.Stderr, f.Source.Path+":line ", f.Source.Path+":") // .NET's form, and Mono's
	crash := crashBy(csharpFatal, csharpError)(f)
	if crash == nil {
		return f.stackTookMemory()
	}
	if shared := sharedThrow().FindStringSubmatch(f.Stderr); shared != nil {
		crash.Line = 0
		crash.Message += " It happened in " + shared[1]
	}
	return crash
}

// sharedThrow has the method in which one of .NET's own checks failed. In optimised
// code all such checks of a method throw from one place, so the trace's line is wrong.
var sharedThrow = lazy(`(?m)^Unhandled exception\. System\.(?:IndexOutOfRange|Overflow)Exception.*\n\s+at (.+) in .+:\d+`)

func csharpHints(f Failure) []string {
	if f.Verdict == verdict.WA && f.Source.Tokens.Contains(".", "Normalize", "(") {
		return []string{"under dotnet, String.Normalize changes nothing here, since the judge loads no data on cultures; a real judge may differ"}
	}
	return nil
}
