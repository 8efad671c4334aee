# The judge's built-in settings. A judge.yaml of your own, in your workspace or
# your config folder, overrides them key by key: see docs/configuration.md.
version: 1
time_scale: 1
limits: {time: 2s, memory: 256MB, output: 64MB} # where a problem states none
cache_size: 1GB
site: boj # whose rules apply to a problem that implies no site

# The judge adds the flags that define a site's macros to these commands, and to your own.
# The allowances of time and memory are Baekjoon's, and count on sites with "allowances: true".
languages:
  cpp:
    extensions: [.cpp, .cc, .cxx, .c++]
    runtime: native
    # The first command that succeeds is used. Some C++17 is not C++23, and the reverse.
    compile:
      - g++ -O2 -std=gnu++17 -static {source} -o {binary}
      - g++ -O2 -std=gnu++2b -static {source} -o {binary}
    run: "{binary}"
    install: install g++ (apt install g++; xcode-select --install on macOS; MinGW-w64 on Windows)
  c:
    extensions: [.c]
    runtime: native
    compile: gcc -O2 -std=gnu11 -static {source} -o {binary} -lm
    run: "{binary}"
    install: install gcc (apt install gcc; xcode-select --install on macOS; MinGW-w64 on Windows)
  python:
    extensions: [.py]
    runtime: python
    # The second is for a module of the user's, such as token.py, that replaces one which the check itself needs.
    compile:
      - python3 -W ignore -m py_compile {source}
      - python3 -I -X utf8 -W ignore -m py_compile {source}
    run: python3 -W ignore {source}
    time_factor: 3
    extra_time: 2s
    memory_factor: 2
    extra_memory: 32MB
    install: install Python 3 (apt install python3, or from python.org)
  pypy:
    extensions: []
    runtime: python
    compile:
      - pypy3 -W ignore -m py_compile {source}
      - pypy3 -I -X utf8 -W ignore -m py_compile {source}
    run: pypy3 -W ignore {source}
    env: {PYPY_GC_NURSERY: 8MB} # left alone, PyPy sizes it from the CPU's cache
    time_factor: 3
    extra_time: 2s
    memory_factor: 2
    extra_memory: 128MB
    install: install PyPy 3 (apt install pypy3, or from pypy.org)
  java:
    extensions: [.java]
    runtime: jvm
    # Alone first, so that a neighbour named Stack.java does not hide java.util.Stack. Then javac picks the neighbours
    # that it needs. The last command is for one that is not in the folder of its package.
    compile:
      - javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -Xlint:-path -sourcepath none -d classes {source}
      - javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -Xlint:-path -sourcepath {module_path} -d classes {source}
      - javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -Xlint:-path -sourcepath none -d classes {source} {modules}
    # A ninth of the heap is for new objects. Garbage can fill the first heap size and that much more, and with no free
    # room asked for, only live data makes it grow further. One array has to fit in the other eight ninths.
    run: &jvm >-
      java -Xss512m -Xms{min_heap_mb}m -Xmx{max_heap_mb}m -XX:NewRatio=8 -XX:+UseSerialGC -XX:-UsePerfData
      -XX:MinHeapFreeRatio=0 -XX:MarkSweepDeadRatio=0
      -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Djava.io.tmpdir=.
      -Dfile.encoding=UTF-8 -Dstdin.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8
      -cp {classpath} {main}
    time_factor: 2
    extra_time: 1s
    memory_factor: 2
    extra_memory: 16MB
    install: install a JDK (apt install default-jdk, or from adoptium.net)
  kotlin:
    extensions: [.kt]
    runtime: jvm
    compile: kotlinc -J-Dfile.encoding=UTF-8 -nowarn -include-runtime -d main.jar {source}
    run: *jvm
    time_factor: 2
    extra_time: 1s
    memory_factor: 2
    extra_memory: 16MB
    install: install kotlinc and a JDK (from kotlinlang.org, or brew install kotlin)
  go:
    extensions: [.go]
    runtime: go
    compile: go build -buildmode=exe -o {binary} {source}
    run: "{binary}"
    extra_time: 2s
    extra_memory: 512MB
    install: install Go (from go.dev)
  rust:
    extensions: [.rs]
    runtime: rust
    # Some Rust 2021 is not Rust 2024, and the reverse. A source that lacks a crate then goes to Cargo, if it is in a project.
    compile:
      - rustc -O --edition 2021 -C strip=debuginfo -o {binary} {source}
      - rustc -O --edition 2024 -C strip=debuginfo -o {binary} {source}
    run: "{binary}"
    extra_memory: 16MB
    install: install Rust (from rustup.rs)
  node:
    extensions: [.js, .cjs, .mjs]
    runtime: node
    compile: node --check {source}
    # Left alone, the space for new objects grows to 48 MB, on top of the old ones.
    run: node --stack-size=65536 --max-old-space-size={heap_mb} --max-semi-space-size=4 {source}
    time_factor: 3
    extra_time: 2s
    memory_factor: 2
    install: install Node.js (apt install nodejs, or from nodejs.org)
  typescript:
    extensions: [.ts]
    runtime: typescript
    # The judge writes judge_options, which says whether and against what the types are checked.
    # Some types check only without strictNullChecks, and some only with it.
    compile:
      - tsc --target es2022 --lib esnext --module commonjs --moduleDetection force --esModuleInterop --resolveJsonModule
        --skipLibCheck --strict false --useDefineForClassFields false --inlineSourceMap @judge_options {source}
      - tsc --target es2022 --lib esnext --module commonjs --moduleDetection force --esModuleInterop --resolveJsonModule
        --skipLibCheck --strict false --strictNullChecks --useDefineForClassFields false --inlineSourceMap @judge_options {source}
    run: node --enable-source-maps --stack-size=65536 --max-old-space-size={heap_mb} --max-semi-space-size=4 {dir}/judge_main.js
    time_factor: 3
    extra_time: 2s
    memory_factor: 2
    install: install Node.js, and TypeScript 5.6 or later (npm install -g typescript @types/node)
  csharp:
    extensions: [.cs]
    runtime: csharp
    # The judge writes the project file. Some C# needs the implicit usings, and some has a name that they make ambiguous.
    compile:
      - dotnet msbuild {dir}/judge_main.csproj -restore -p:Configuration=Release -v:q -nologo -nodeReuse:false
        "-clp:NoSummary;ShowProjectFile=false"
      - dotnet msbuild {dir}/judge_main.csproj -restore -p:Configuration=Release -v:q -nologo -nodeReuse:false
        "-clp:NoSummary;ShowProjectFile=false" -p:ImplicitUsings=disable
    run: dotnet {dir}/out/judge_main.dll
    time_factor: 2
    extra_time: 1s
    memory_factor: 2
    extra_memory: 16MB
    install: install the .NET SDK (from dot.net); if you have Mono, add --lang mono
  mono:
    extensions: []
    runtime: csharp
    compile: mcs -optimize+ -debug -unsafe -warn:0 -codepage:utf8 -r:System.Numerics -out:judge_main.exe {source}
    run: mono --debug {dir}/judge_main.exe
    time_factor: 2
    extra_time: 1s
    memory_factor: 2
    extra_memory: 16MB
    install: install Mono (apt install mono-mcs libmono-system-numerics4.0-cil, or from mono-project.com)
  ruby:
    extensions: [.rb]
    runtime: ruby
    compile: ruby -W0 -c {source}
    run: ruby -W0 {source}
    time_factor: 2
    extra_time: 1s
    extra_memory: 512MB
    install: install Ruby (apt install ruby, or from ruby-lang.org)
  swift:
    extensions: [.swift]
    runtime: swift
    # The second is for a source with @main.
    compile:
      - swiftc -O -module-name Main -o {binary} {source}
      - swiftc -O -module-name Main -parse-as-library -o {binary} {source}
    run: "{binary}"
    extra_memory: 512MB
    install: install Swift (from swift.org; xcode-select --install on macOS)
  binary:
    extensions: []
    runtime: binary
    run: "{source}"

# docs/sites.md says what each of these rules rests on.
sites:
  boj:
    hosts: [acmicpc.net, boj.kr]
    ids:
      - {url: '(?:acmicpc\.net/problem|boj\.kr)/(\d+)', id: $1, contest: boj}
    defines: [ONLINE_JUDGE, BOJ]
    allowances: true
  codeforces:
    hosts: [codeforces.com, codeforces.net, codeforces.ml, codeforc.es]
    ids:
      # The page of a whole contest gives all its problems one URL.
      - {url: 'codeforc[\w.]+/(?:\S*/)?(?:contest|gym)/(\d+)/problems\b', id: "cf$1{label}", contest: cf$1}
      - {url: 'codeforc[\w.]+/(?:\S*/)?(?:contest|gym)/(\d+)/problem/(\w+)', id: cf$1$2, contest: cf$1}
      - {url: 'codeforc[\w.]+/problemset/(?:problem|gymProblem)/(\d+)/(\w+)', id: cf$1$2, contest: cf$1}
    checker: yesno
    languages:
      java: {run_flags: -Xss64m}
      kotlin: {run_flags: -Xss64m}
  atcoder:
    hosts: [atcoder.jp]
    ids:
      - {url: 'atcoder\.jp/contests/([\w-]+)/tasks/([\w-]+)', id: $2, contest: $1}
    defines: [ONLINE_JUDGE, ATCODER]
    checker: tokens
  kattis:
    hosts: [kattis.com]
    ids:
      - {url: 'kattis\.com/(?:\S*/)?problems/([\w.]+)', id: $1}
    defines: []
    checker: caseless
    any_main_class: true
    languages:
      cpp: {flags: -std=gnu++2b} # C++23, in the spelling that more compilers know
      java: {run_flags: -Xss64m}
      kotlin: {run_flags: -Xss64m}
      python: {runs_as: pypy}
  cses:
    hosts: [cses.fi]
    ids:
      - {url: 'cses\.fi/problemset/task/(\d+)', id: cses$1, contest: cses}
      - {url: 'cses\.fi/(\d+)/task/(\w+)', id: cses$1$2, contest: cses$1}
    checker: tokens
  usaco:
    hosts: [usaco.org]
    ids:
      - {url: 'usaco\.org/\S*\bcpid=(\d+)', id: usaco$1}
    time_limit: 2s # Competitive Companion always sends 4 s, which is the limit for Java and Python
    languages:
      java: {time_factor: 2}
      python: {time_factor: 2}
      pypy: {time_factor: 2}
