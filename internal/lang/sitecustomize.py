"""Make sys.path mean what it does in the user's shell.

A program runs in an empty folder, so an entry such as "lib" would lead nowhere.
Python imports this file as it starts, and the hook then looks such entries up
from the user's folder. Entries made from a copy's __file__ are looked up from
the source's folder. Their order, and sys.path itself, stay as they are.

On Windows it also lets a program open /dev/stdin and ask for a huge stack, as it
can on a judge, and lets a copy of conda's interpreter find the libraries
of the original.
"""

from __future__ import annotations

import _thread
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HERE = os.path.dirname(__file__)
COPY_FOLDER = os.path.dirname(HERE)
START = os.getcwd()
USUAL_OPEN = open
USUAL_STACK_SIZE = _thread.stack_size
LARGEST_WINDOWS_STACK = 2**28 - 2**16
DEVICES = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}


def read_path(name: str) -> str:
    with open(os.path.join(HERE, name), "rb") as file:
        return os.fsdecode(file.read())


def is_above_start(entry: str) -> bool:
    return START.startswith(os.path.join(os.path.normpath(entry), ""))


def starts_from_empty_folder(entry: str) -> bool:
    """Recognise a relative entry, or one that os.path.abspath may have made of it."""
    if os.getcwd() != START:  # The program has chosen a folder of its own.
        return False
    if not os.path.isabs(entry):
        return True
    return os.path.normpath(entry) == START or is_above_start(entry) or not os.path.exists(entry)


def starts_from_copy(entry: str) -> bool:
    """Recognise an entry that stands for a folder beside the source or above it."""
    path = os.path.normpath(entry)
    is_above = COPY_FOLDER.startswith(path + os.sep) and os.path.basename(path) == "_"
    return is_above or os.path.isabs(entry) and not os.path.exists(entry)


def meanings(entry: str) -> list[str]:
    paths = []
    try:
        if starts_from_copy(entry):
            paths.append(os.path.join(SOURCE_FOLDER, os.path.relpath(entry, COPY_FOLDER)))
        if starts_from_empty_folder(entry):
            paths.append(os.path.join(USER_FOLDER, os.path.relpath(entry)))
    except ValueError:  # It is on another drive.
        pass
    return paths


class FirstOf:
    """Find a module in any of the folders that one entry may stand for."""

    def __init__(self, finders: list[Any]) -> None:
        self.finders = finders

    def find_spec(self, name: str, target: Any = None) -> Any:
        specs = (finder.find_spec(name, target) for finder in self.finders)
        return next(filter(None, specs), None)


def usual_finder(path: str) -> Any:
    for hook in USUAL_HOOKS:
        try:
            return hook(path)
        except ImportError:
            continue
    return None


def find_from_user_folder(entry: str) -> Any:
    paths = meanings(entry)
    if paths and is_above_start(entry):
        paths.append(entry)  # A folder such as /tmp may be meant as it stands.
    existing = {os.path.realpath(path): path for path in paths if os.path.exists(path)}
    finders = list(filter(None, map(usual_finder, existing.values())))
    if not finders:
        raise ImportError(entry)
    return finders[0] if len(finders) == 1 else FirstOf(finders)


def open_with_devices(file: Any, *arguments: Any, **options: Any) -> Any:
    if isinstance(file, str) and file in DEVICES:
        file = os.dup(DEVICES[file])
    return USUAL_OPEN(file, *arguments, **options)


def stack_size_within_limit(size: int = 0) -> int:
    return USUAL_STACK_SIZE(min(size, LARGEST_WINDOWS_STACK))


if sys.platform == "win32":
    vars(_thread)["stack_size"] = stack_size_within_limit
    if "threading" in sys.modules:
        vars(sys.modules["threading"])["stack_size"] = stack_size_within_limit
    vars(builtins)["open"] = open_with_devices
    CONDA_LIBRARIES = os.path.join(sys.base_prefix, "Library", "bin")
    if os.path.isdir(CONDA_LIBRARIES) and hasattr(os, "add_dll_directory"):
        os.add_dll_directory(CONDA_LIBRARIES)

USER_FOLDER = read_path("folder")
SOURCE_FOLDER = read_path("source_folder")
USUAL_HOOKS = list(sys.path_hooks)
sys.path_hooks.insert(0, find_from_user_folder)

# The installation may have a file of this name too, which this one hides.
sys.path.remove(HERE)
THIS_MODULE = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError:
    sys.modules[__name__] = THIS_MODULE
