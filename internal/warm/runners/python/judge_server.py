"""The warm runner for CPython and PyPy. It compiles the solution once.

Arguments: the solution, and the standard modules to import ahead of it, with
commas between them.
"""

from __future__ import annotations

import gc
import os
import sys

import judge_fork
import judge_protocol
import judge_reuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Those that lie below the solution's own, in either way of running it.
RUNNER_FRAMES = 4


def exit_with_thread(death: Any) -> None:
    """End the run in which an exception has ended a thread."""
    if death.exc_type is not SystemExit:
        os._exit(1)


def pose_as(path: str) -> None:
    """Make the interpreter look as if it had been started on the solution."""
    module = type(sys)("__main__")
    module.__file__ = path
    vars(module)["__builtins__"] = sys.modules["builtins"]
    sys.modules["judge_server"] = sys.modules["__main__"]  # It keeps our globals alive.
    sys.modules["__main__"] = module
    sys.argv[:] = [path]
    sys.path[0] = os.path.dirname(path)
    sys.setrecursionlimit(sys.getrecursionlimit() + RUNNER_FRAMES)


def main() -> None:
    path, imports = sys.argv[1:3]
    for name in filter(None, imports.split(",")):
        __import__(name)
    if judge_protocol.TELLS_ERRORS and "threading" in sys.modules:
        vars(sys.modules["threading"])["excepthook"] = exit_with_thread
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    pose_as(path)
    can_fork = hasattr(os, "fork")
    ready = judge_protocol.HAS_FALLBACK if can_fork else 0
    if sys.implementation.name == "cpython":  # PyPy's sets keep the order of insertion.
        ready |= judge_protocol.KEEPS_SEED
    judge_protocol.reply(ready)
    asked_to_fork = judge_protocol.receive()
    # PyPy cannot set the runner's objects apart from those of a run.
    if hasattr(gc, "freeze") and not asked_to_fork:
        judge_reuse.serve(code)
    elif can_fork:
        judge_fork.serve(code)
    else:
        judge_reuse.give_up()


main()
