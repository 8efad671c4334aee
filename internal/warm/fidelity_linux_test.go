package warm

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/run"
	"github.com/judge/judge/internal/testenv"
)

// habit is something that a solution does which a runner might get wrong.
type habit struct {
	name      string
	code      string
	mayGiveUp bool // ErrUndecided is an answer too.
	inPlace   bool // It must not need a fork.
}

func runCold(t *testing.T, p program, input string) result {
	t.Helper()
	worker, err := run.Helper("").NewWorker(true)
	if err != nil {
		t.Fatal(err)
	}
	defer worker.Close()
	spec := specFor(p.cold)
	usage, err := worker.Run(t.Context(), &spec, blob.Of([]byte(input)))
	if err != nil {
		t.Fatal(err)
	}
	output, err := worker.Output()
	if err != nil {
		t.Fatal(err)
	}
	return resultOf(usage, output)
}

// wantSameAsCold makes several warm runs, since each may leave something behind.
func wantSameAsCold(t *testing.T, p program, h habit) {
	t.Helper()
	input := h.name + "\n"
	want := runCold(t, p, input)
	s := newServer(t, specFor(p.warm))
	for i := range 3 {
		usage, output, err := s.Run(t.Context(), requestFor(input))
		if h.mayGiveUp && errors.Is(err, ErrUndecided) {
			return
		}
		if got := resultOf(usage, output); err != nil || got != want {
			t.Errorf("warm run %d: got %+v, %v; a new process gives %+v", i+1, got, err, want)
		}
	}
	if h.inPlace && s.letter == pleaseFork {
		t.Error("the runner fell back to forking")
	}
}

var pythonHabits = []habit{
	{name: "a file in a class", code: "class IO: out = open(1, 'w')\nIO.out.write('a')"},
	{name: "a file in a module", code: "import os\nos.out = open(1, 'w')\nos.out.write('a')"},
	{name: "a file in a list", code: "files = [open(1, 'wb')]\nfiles[0].write(b'a')"},
	{name: "a file after input", code: "out = open(1, 'w')\nprint('a', flush=True)\nout.write(input())"},
	{name: "a file in a cycle", code: "files = [open(1, 'w')]\nfiles.append(files)\nfiles[0].write('a')"},
	{name: "a file of its own", code: "import io, os\nclass Out(io.IOBase):\n def close(self): os.write(1, b'a')\nout = Out()"},
	{name: "a finalizer", code: "import os\nclass Out:\n def __del__(self): os.write(1, text)\ntext = b'a'\nout = Out()"},
	{name: "a finalizer in a cycle", code: "class Out:\n def __del__(self): print('a')\nout = Out()\nout.me = out"},
	{name: "a finalizer with no slots", code: "class Out:\n __slots__ = ()\n def __del__(self): print('a')\nout = Out()"},
	{name: "a frozen finalizer", code: "import gc\nclass IO: out = open(1, 'w')\nIO.out.write('a')\ngetattr(gc, 'freeze', int)()"},
	{name: "a waiting generator", code: "def f():\n try: yield\n finally: print('a')\ng = f()\nnext(g)"},
	{name: "a weak reference", code: "import os, weakref\nclass A: pass\na = A()\nos.ref = weakref.ref(a, lambda _: print('a'))"},
	{name: "the order at exit", code: "import atexit, os\natexit.register(os.write, 1, b'b')\nprint('a')"},
	{name: "a late thread", code: "import threading\nprint('a', flush=True)\nthreading.Timer(0.01, print, 'b').start()"},
	{name: "a joined thread", code: "import threading\nt = threading.Thread(target=print)\nt.start()\nt.join()"},
	{name: "a new stdout", code: "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint('a')"},
	{name: "a closed stdout", code: "import sys\nprint('a')\nsys.stdout.close()"},
	{name: "an exception", code: "print('a')\n1 / 0"},
	{name: "an exception hook", code: "import os, sys\nsys.excepthook = lambda *_: (print('a', flush=True), os._exit(0))\n1 / 0"},
	{name: "an exit with a message", code: "print('a')\nraise SystemExit('why')"},
	{name: "the output of C", code: "import ctypes\nctypes.CDLL(None).puts(b'a')"},
	{name: "a quick exit", code: "import os\nprint('a', flush=True)\nos._exit(4)"},
	{name: "a new folder", code: "import os\nprint(os.getcwd() == '/')\nos.chdir('/')"},
	{name: "the environment", code: "import os\nprint(os.environ.get('SEEN'))\nos.environ['SEEN'] = 'a'"},
	{name: "a patched class", code: "from collections import Counter\nprint(len(Counter()))\nCounter.__len__ = lambda _: 7"},
	{name: "a closed stdin", code: "print(open(0).read())", inPlace: true},
	{name: "a closed descriptor", code: "with open(1, 'w') as out: out.write(input())", inPlace: true},
	{name: "exit", code: "print(input())\nexit(3)", inPlace: true},
	{name: "a failed assertion", code: "print('a')\nassert False", inPlace: true},
	{name: "a patched builtin", code: "import builtins\nprint(abs(-1))\nbuiltins.abs = lambda x: 0", inPlace: true},
	{name: "a longer path", code: "import sys\nprint('x' in sys.path)\nsys.path.append('x')", inPlace: true},
	{name: "a precision", code: "from decimal import *\nprint(Decimal(1) / 3)\ngetcontext().prec = 5", inPlace: true},
	{name: "a seed", code: "import random\nprint(random.random() == random.Random(1).random())\nrandom.seed(1)", inPlace: true},
	{name: "a deeper limit", code: "import sys\nprint(sys.getrecursionlimit() < 5000)\nsys.setrecursionlimit(10**6)", inPlace: true},
	{name: "longer numbers", code: "import sys\nprint(sys.get_int_max_str_digits())\nsys.set_int_max_str_digits(0)", inPlace: true},
	{name: "the usual imports", inPlace: true, code: "from collections import *\nP = namedtuple('P', 'x')\n" +
		"print(Counter(input()).most_common(1), P(1))"},
	{name: "a buffer written at exit", inPlace: true, code: "import atexit, io, os, sys\nsys.stdout = out = io.StringIO()\n" +
		"atexit.register(lambda: os.write(1, out.getvalue().encode()))\nprint('a')"},
}

func TestWarmPythonPrintsWhatANewProcessPrints(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	for _, name := range []string{"python3", "pypy3"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			python := findPython(t, name)
			for _, h := range pythonHabits {
				if name == "pypy3" && h.inPlace { // It always forks.
					continue
				}
				t.Run(h.name, func(t *testing.T) { wantSameAsCold(t, buildScript(t, python, pythonRunner, h.code), h) })
			}
		})
	}
}

func TestWarmNodePrintsWhatANewProcessPrints(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	for _, h := range []habit{
		{name: "beforeExit", code: `process.once("beforeExit", () => console.log("a"))`, mayGiveUp: true},
		{name: "exit", code: `process.on("exit", (code) => { console.log(code); process.exitCode = 4; })`},
		{name: "a promise at exit", code: `process.on("exit", async () => console.log(await "a"))`, mayGiveUp: true},
		{name: "a handled exception", code: `process.on("uncaughtException", () => console.log("a")); null.x`, mayGiveUp: true},
		{name: "a caught exit", code: `try { console.log("a"); process.exit(2); } catch { console.log("b"); }`},
		{name: "a write after exit", code: `try { process.exit(); } finally { require("fs").writeFileSync(1, "a"); }`, mayGiveUp: true},
		{name: "the console module", code: `require("console").log("a")`, mayGiveUp: true},
		{name: "a closed stream", code: `require("fs").createWriteStream("", { fd: 1 }).end("a")`},
		{name: "an import", code: `import("fs").then(() => console.log("a"), () => {})`, mayGiveUp: true},
		{name: "the environment", code: `console.log(process.env.SEEN); process.env.SEEN = "a"`},
	} {
		t.Run(h.name, func(t *testing.T) { wantSameAsCold(t, buildScript(t, lookPath(t, "node"), nodeRunner, h.code), h) })
	}
}

// The habits share one program, which loads only the class that its input names.
func TestWarmJavaPrintsWhatANewProcessPrints(t *testing.T) {
	testenv.SkipEveryday(t)
	t.Parallel()
	habits := []habit{
		{name: "Hook", code: `Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("a")));`, mayGiveUp: true},
		{name: "DefaultHandler", mayGiveUp: true, code: `
			Thread.setDefaultUncaughtExceptionHandler((t, e) -> System.out.println("a"));
			new Thread(() -> Integer.parseInt("")).start();`},
		{name: "MainHandler", mayGiveUp: true, code: `
			Thread.currentThread().setUncaughtExceptionHandler((t, e) -> System.out.println("a"));
			Integer.parseInt("");`},
		{name: "Settings", code: `
			System.out.printf("%.1f %s%n", 0.5, System.getProperty("seen"));
			java.util.Locale.setDefault(java.util.Locale.GERMANY);
			System.setProperty("seen", "a");`},
		{name: "Counter", code: `System.out.println(Main.count++ + " " + Main.SEEN.add(1) + Main.NAME + Main.text); Main.text = "a";`},
		{name: "Lazy", code: `Main.count = 5; System.out.println(Late.copy++);`},
		{name: "Finally", code: `try { System.out.print("a"); System.exit(2); } finally { System.out.print("b"); }`},
	}
	code := `class Late { static int copy = Main.count; }
	public class Main {
		static final java.util.Set<Integer> SEEN = new java.util.HashSet<>();
		static final String NAME = "name";
		static int count = 3;
		static String text;
		public static void main(String[] args) throws Exception {
			String name = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine();
			((Runnable) Class.forName(name).newInstance()).run();
		}
	}`
	for _, h := range habits {
		code += "\nclass " + h.name + " implements Runnable { public void run() {" + h.code + "} }"
	}
	p := buildJava(t, code)
	for _, h := range habits {
		t.Run(h.name, func(t *testing.T) { wantSameAsCold(t, p, h) })
	}
}

var cHabits = []habit{
	{name: "data", code: `printf("%d %d", counter++, small[5]++);`, inPlace: true},
	{name: "a large array", code: `for (int i = 0; i < 40000000; i += 100003) sum += large[i]++; printf("%d", sum);`, inPlace: true},
	{name: "thread storage", code: `printf("%d %d", own++, errno); errno = 5;`, inPlace: true},
	{name: "the heap", code: `for (int i = 0; i < 300; i++) sum += ((char *)calloc(9000, 1))[8000]++; printf("%d", sum);`, inPlace: true},
	{name: "a large block", code: `int *a = realloc(calloc(1 << 20, 1), 2 << 20); printf("%d", a[5000]++); free(a);`, inPlace: true},
	{name: "a deep stack", code: `printf("%d", descend(3000));`, inPlace: true},
	{name: "rand", code: `printf("%d", rand());`, inPlace: true},
	{name: "rounding", code: `printf("%d", fegetround()); fesetround(FE_UPWARD);`, inPlace: true},
	{name: "closed streams", code: `puts("a"); fclose(stdin); fclose(stdout);`, inPlace: true},
	{name: "an open file", code: `printf("%d", open("/dev/null", 0) < 6);`, inPlace: true},
	{name: "a quick exit", code: `puts("lost"); _exit(300);`, inPlace: true},
	{name: "a crash", code: `puts("a"); fflush(stdout); *(volatile int *)0 = 1;`},
	{name: "a handled crash", code: `signal(SIGSEGV, exit); *(volatile int *)0 = 1;`},
	{name: "a thread", code: `pthread_t t; pthread_create(&t, 0, (void *)puts, "a"); pthread_join(t, 0);`},
	{name: "a child", code: `if (fork() == 0) { puts("a"); exit(0); } wait(0);`},
	{name: "the clock", code: `printf("%d", clock() < CLOCKS_PER_SEC / 20); while (clock() < CLOCKS_PER_SEC / 20) {}`},
	{name: "a mapped input", code: `printf("%.3s", (char *)mmap(0, 3, PROT_READ, MAP_PRIVATE, 0, 0));`},
	{name: "a huge block", code: `char *a = malloc(300 << 20); printf("%d", a[299 << 20]++);`},
	{name: "a new stdout", code: `freopen("/dev/null", "w", stdout); puts("a");`},
}

// The habits share one program, which does what its input names.
func TestWarmCPrintsWhatANewProcessPrints(t *testing.T) {
	t.Parallel()
	var code strings.Builder
	for header := range strings.FieldsSeq("errno fcntl fenv pthread signal stdio stdlib string time unistd sys/mman sys/wait") {
		code.WriteString("#include <" + header + ".h>\n")
	}
	code.WriteString(`int counter = 7, sum, small[9], large[40000000];
		__thread int own;
		char name[99];
		int descend(int depth) { volatile char unset[9000]; return depth == 0 ? 0 : (depth < 2900 && unset[4500]++) + descend(depth - 1); }
		__attribute__((constructor)) void first(void) { scanf("%[^\n]", name); }
		__attribute__((destructor)) void last(void) { puts("last"); }
		void late(void) { puts("late"); }
		int main() { atexit(late); errno = errno == 5;`)
	for _, h := range cHabits {
		fmt.Fprintf(&code, "\nif (!strcmp(name, %q)) { %s }", h.name, h.code)
	}
	code.WriteString("\n}")
	for _, linking := range []string{"-static", "-pie"} {
		p := buildC(t, code.String(), "-pthread", linking)
		for _, h := range cHabits {
			h.inPlace = h.inPlace && runtime.GOARCH == "amd64"
			t.Run(linking+"/"+h.name, func(t *testing.T) { wantSameAsCold(t, p, h) })
		}
	}
}

// The runner gives many pages back after some dozens of runs, and has to notice when they are touched again.
func TestMemoryIsClearInEveryOneOfManyRuns(t *testing.T) {
	t.Parallel()
	s := newServer(t, specFor(buildC(t, `#include <stdio.h>
		#include <stdlib.h>
		char large[30000000];
		int main() {
			int seed, sum = 0;
			scanf("%d", &seed);
			char *block = calloc(3000000, 1);
			for (int i = seed % 7 * 100; i > 0; i--) sum += large[i * 40000 + seed % 3]++ + block[i * 4000 + seed % 2]++;
			printf("%d", sum);
		}`, "-static").warm))
	for seed := range 150 {
		wantWarm(t, s, strconv.Itoa(seed), result{output: "0"})
	}
}
