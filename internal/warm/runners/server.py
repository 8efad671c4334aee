"""The warm runner for CPython and PyPy: compile once, then fork per input.

Arguments: the solution, then the standard modules to import ahead of it.
See warm.go for the protocol.
"""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

REQUESTS, REPLIES = 3, 4


def serve() -> None:
    """Answer requests. Return only in a child, which is to run the solution."""
    status = peak = 0
    while True:
        os.write(REPLIES, (status | peak << 32).to_bytes(8, "little"))
        if not os.read(REQUESTS, 1):
            os._exit(0)
        child = os.fork()
        if child == 0:
            os.close(REQUESTS)
            os.close(REPLIES)
            return
        _, status, usage = os.wait4(child, 0)
        peak = usage.ru_maxrss


def finish(module: ModuleType) -> None:
    """Do what the interpreter does at exit, but for tearing itself down."""
    threading = sys.modules.get("threading")
    if threading is not None:
        threading._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    if hasattr(gc, "freeze"):
        # Files and wrappers flush as their last reference goes.
        vars(module).clear()
        return
    for value in list(vars(module).values()):  # PyPy counts no references
        owner = getattr(value, "__self__", value)
        if isinstance(owner, io.IOBase) and not owner.closed and owner.writable():
            owner.flush()


def run(code: CodeType, module: ModuleType) -> int:
    """Run the solution, and return its exit code."""
    status = 0
    try:
        exec(code, vars(module))  # noqa: S102 - running the solution is the job
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    finish(module)
    return status & 255


def main() -> None:
    path, *imports = sys.argv[1:]
    for name in imports:
        __import__(name)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    module = type(sys)("__main__")
    module.__file__ = path
    vars(module)["__builtins__"] = sys.modules["builtins"]
    sys.modules["judge_server"] = sys.modules["__main__"]  # keeps our globals alive
    sys.modules["__main__"] = module
    sys.argv[:] = [path]
    sys.path[0] = os.path.dirname(path)
    sys.setrecursionlimit(sys.getrecursionlimit() + 3)  # the frames of this runner
    if hasattr(gc, "freeze"):
        gc.freeze()  # a collection would copy every page it visits
    serve()
    status = 1
    try:
        status = run(code, module)
    finally:
        os._exit(status)


main()
