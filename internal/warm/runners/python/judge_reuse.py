"""Run every input in this one interpreter, each in a new main module.

What a run changes in the standard modules is put back. The runner gives up, and
so leaves the input to a fork or a new process, if a run does something that cannot
be undone, if its objects or threads outlive it, or if a shutdown would print more.
"""

from __future__ import annotations

import _thread
import atexit
import gc
import heapq  # noqa: F401 - Counter imports it on first use
import os
import sys
from _weakref import ref

import judge_protocol
from judge_teardown import Marker, files_left, holds_output

if sys.platform != "win32":
    import resource  # os.wait4 needs it too

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

# The audit events that leave nothing behind. Among the others are starting a
# process, changing the folder, and importing a module that is not loaded yet.
HARMLESS_EVENTS = frozenset(
    {
        "array.__new__",
        "builtins.id",
        "builtins.input",
        "builtins.input/result",
        "code.__new__",
        "compile",
        "exec",
        "function.__new__",
        "gc.get_objects",
        "object.__delattr__",
        "object.__getattr__",
        "object.__setattr__",
        "open",
        "resource.setrlimit",
        "sys._getframe",
        "sys._getframemodulename",
    }
)

LIMITS_DIGITS = hasattr(sys, "set_int_max_str_digits")
# As the interpreter sets it for its own standard streams.
NEWLINE = None if sys.platform == "win32" else "\n"


def peak_memory() -> int:
    if sys.platform == "win32":  # The judge's own polling holds the limit there.
        return 0
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def give_up() -> NoReturn:
    judge_protocol.reply(judge_protocol.SPOILED)
    os._exit(0)


def audit(event: str, _arguments: Any) -> None:
    if event not in HARMLESS_EVENTS:
        give_up()


class Start:
    """The interpreter as it is before any run."""

    def __init__(self, code: CodeType) -> None:
        self.main = sys.modules["__main__"]
        self.stdin = os.dup(0)  # A file such as open(0) closes the original.
        self.stdout = os.dup(1)
        self.encoding = sys.stdout.encoding
        self.errors = sys.stdout.errors
        self.recursion_limit = sys.getrecursionlimit()
        self.most_digits = sys.get_int_max_str_digits() if LIMITS_DIGITS else 0
        self.path = list(sys.path)
        self.script = sys.argv[0]
        names = {"builtins", "sys", *names_in(code)}.intersection(sys.modules)
        self.modules = [(vars(sys.modules[name]), dict(vars(sys.modules[name]))) for name in names]

    def open_streams(self) -> None:
        os.dup2(self.stdin, 0)
        os.dup2(self.stdout, 1)
        for name, descriptor, mode in (("stdin", 0, "r"), ("stdout", 1, "w")):
            stream = open(descriptor, mode, -1, self.encoding, self.errors, NEWLINE, closefd=False)  # noqa: SIM115
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)

    def restore(self) -> None:
        for now, before in self.modules:
            if now != before:
                now.update(before)
                for name in now.keys() - before.keys():
                    del now[name]
        sys.path[:] = self.path
        sys.argv[:] = [self.script]
        sys.modules["__main__"] = self.main
        sys.setrecursionlimit(self.recursion_limit)
        if LIMITS_DIGITS:
            sys.set_int_max_str_digits(self.most_digits)
        if "random" in sys.modules:
            sys.modules["random"].seed()
        if "decimal" in sys.modules:
            decimal = sys.modules["decimal"]
            decimal.setcontext(decimal.Context())


def names_in(code: CodeType) -> set[str]:
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= names_in(constant)
    return names


def run(code: CodeType, start: Start, witness: Marker) -> int:
    """Run the solution, take the interpreter's first steps of exiting, and return the exit code."""
    module = type(sys)("__main__")
    vars(module).update(vars(start.main), __judge_witness__=witness)
    sys.modules["__main__"] = module
    exit_code = 0
    try:
        exec(code, vars(module))  # noqa: S102 - running the solution is the job
    except SystemExit as stop:
        exit_code = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException as error:  # noqa: BLE001 - it would have ended the interpreter
        exit_code = 1
        judge_protocol.tell_of(error)
        if sys.excepthook is not sys.__excepthook__:
            give_up()
    if _thread._count() > 0:
        give_up()
    try:
        sys.stdout.flush()
        atexit._run_exitfuncs()
        sys.stdout.flush()
    except (AttributeError, OSError, ValueError):  # A stream is gone, broken or closed.
        give_up()
    return exit_code & 255


def serve(code: CodeType) -> NoReturn:
    """Answer the request that has come, and all later ones."""
    start = Start(code)
    gc.freeze()  # A collection then visits only the objects of a run.
    sys.addaudithook(audit)
    while True:
        witness = Marker()  # It lives for as long as the run's globals do.
        survivor = ref(witness)
        start.open_streams()
        exit_code = run(code, start, witness)
        files = files_left()
        if files is None or holds_output(files, start.stdout):
            give_up()
        del witness, files
        start.restore()
        gc.collect()
        if survivor() is not None:
            give_up()
        judge_protocol.reply(exit_code << 8, peak_memory())
        judge_protocol.receive()
