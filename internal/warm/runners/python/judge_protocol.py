"""The runner's side of the protocol in protocol.go."""

from __future__ import annotations

import os
import sys


def descriptor(number: int, flags: int) -> int:
    path = os.environ.get(f"JUDGE_FD{number}")
    return os.open(path, flags | getattr(os, "O_BINARY", 0)) if path else number


REQUESTS = descriptor(3, os.O_RDONLY)
REPLIES = descriptor(4, os.O_WRONLY)
LONGEST_REQUEST = 4096
SPOILED = -1
HAS_FALLBACK = 1
KEEPS_SEED = 2
PEAK_UNITS_IN_KB = 1024 if sys.platform == "darwin" else 1
TELLS_ERRORS = "JUDGE_TELLS_ERRORS" in os.environ


def tell_of(error: BaseException) -> None:
    """Name the error that has ended a run, for WithErrors in warm.go. A whole trace would take too long."""
    if TELLS_ERRORS:
        os.write(2, f"\n{type(error).__name__}\n".encode())


def reply(status: int, peak: int = 0) -> None:
    """Send a status, and the peak memory as ru_maxrss gives it."""
    os.write(REPLIES, (status & 0xFFFFFFFF | peak // PEAK_UNITS_IN_KB << 32).to_bytes(8, "little"))


def receive() -> bool:
    """Wait for a request, put its arguments in argv, and tell whether it asks for a fork."""
    request = os.read(REQUESTS, LONGEST_REQUEST)
    if not request:
        os._exit(0)
    sys.argv[1:] = map(os.fsdecode, request[1:].split(b"\0")[:-1])
    return request.startswith(b"f")
