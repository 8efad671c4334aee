"""Run each input in a fork of this interpreter.

A child ends as any Python process does, by leaving the runner. Tearing the
interpreter down is slow, so it is skipped when it could not print anything.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys

import judge_protocol
from judge_teardown import Marker, files_left, holds_output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

SIGKILL = 9

# PyPy cannot set the server's objects apart from those of a run.
CAN_FREEZE = hasattr(gc, "freeze")


def fork_for_each() -> bool:
    """Return only in a child, and tell it whether it may exit early."""
    may_exit_early = CAN_FREEZE
    while True:
        child = os.fork()
        if child == 0:
            os.close(judge_protocol.REQUESTS)
            os.close(judge_protocol.REPLIES)
            return may_exit_early
        _, status, usage = os.wait4(child, 0)
        if status == SIGKILL and may_exit_early:  # The child asks for its input again.
            may_exit_early = False
            os.lseek(0, 0, os.SEEK_SET)
            os.lseek(1, 0, os.SEEK_SET)
            os.ftruncate(1, 0)
        else:
            judge_protocol.reply(status, usage.ru_maxrss)
            judge_protocol.receive()


def exit_early(status: int) -> None:
    """Take the interpreter's first steps of exiting. Return if the rest matter."""
    try:
        sys.stdout.flush()
        threading = sys.modules.get("threading")
        if threading is not None:
            threading._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        files = files_left()
        if files is None:
            return
        if files and holds_output(files, 1):
            # Only a real teardown shows whether this is printed, and in which order.
            os.kill(os.getpid(), SIGKILL)
    except (AttributeError, OSError, ValueError):  # A stream is gone, broken or closed.
        return
    os._exit(status & 255)


def run(code: CodeType, module: ModuleType, may_exit_early: bool) -> None:
    """Run the solution, and let whatever it raises reach the interpreter."""
    try:
        exec(code, vars(module))  # noqa: S102 - running the solution is the job
    except SystemExit as stop:
        if may_exit_early and (stop.code is None or isinstance(stop.code, int)):
            exit_early(stop.code or 0)
        raise
    if may_exit_early:
        exit_early(0)


def serve(code: CodeType) -> None:
    """Answer the request that has come, and all later ones. Return only in a child."""
    if CAN_FREEZE:
        gc.freeze()  # A collection would copy every page that it visits.
    may_exit_early = fork_for_each()
    _marker = Marker()
    try:
        run(code, sys.modules["__main__"], may_exit_early)
    finally:
        if CAN_FREEZE and Marker in map(type, gc.get_objects()):
            gc.unfreeze()  # The teardown has to free the solution's module too.
