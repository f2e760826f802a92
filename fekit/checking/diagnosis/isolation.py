"""Run altered code of a learner's where it can change nothing: in a fork that cannot write."""

import os
import select
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psutil

CAN_ISOLATE = hasattr(os, "fork")
_SPARE_MEMORY = 2**30
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_HARMLESS = ("os.listdir", "os.scandir", "os.walk", "os.chdir", "os.putenv", "os.unsetenv")
_REACHING_OUT = (
    "os.",
    "shutil.",
    "subprocess.",
    "socket.",
    "sqlite3.",
    "tempfile.",
    "builtins.input",
)


class Overdue(BaseException):
    """One try took too long. It is no `Exception`, so the learner's own handlers let it by."""


def run_isolated(work: Callable[[], str], seconds: float) -> str:
    """What `work` returns in a copy of this process, or nothing if it fails or takes too long."""
    reading, writing = os.pipe()
    deadline = time.monotonic() + seconds
    try:
        with warnings.catch_warnings(action="ignore"):  # about threads, which the copy never joins
            child = os.fork()
        if child == 0:
            _serve(work, writing, seconds)
        try:
            os.close(writing)
            ready = select.select([reading], [], [], max(deadline - time.monotonic(), 0))[0]
            return os.read(reading, 4096).decode(errors="ignore") if ready else ""
        finally:
            with suppress(OSError):
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
    finally:
        os.close(reading)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `Overdue` in the block if it runs for longer. Only for use inside `run_isolated`."""
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _serve(work: Callable[[], str], writing: int, seconds: float) -> None:
    try:
        _cut_off(writing, seconds)
        os.write(writing, work().encode())
    finally:
        os._exit(0)


def _cut_off(kept: int, seconds: float) -> None:
    import resource  # which Windows lacks

    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in map(int, os.listdir("/dev/fd")):
        if descriptor not in (kept, nowhere):
            os.dup2(nowhere, descriptor)
    sys.stdout = sys.stderr = open(nowhere, "w")  # noqa: SIM115 (it lasts as long as the process)
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        shell.display_pub.publish = lambda *args, **options: None
    memory = psutil.Process().memory_info().vms + _SPARE_MEMORY
    limits = {"FSIZE": 0, "CORE": 0, "CPU": int(seconds) + 2, "AS": memory}
    for name, limit in limits.items():
        with suppress(ValueError, OSError):  # macOS has no limit on memory
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))
    signal.signal(signal.SIGVTALRM, _raise_overdue)
    sys.dont_write_bytecode = True
    sys.addaudithook(_refuse_effects)


def _raise_overdue(*_: Any) -> None:
    raise Overdue


def _refuse_effects(event: str, arguments: tuple[Any, ...]) -> None:
    is_a_write = event == "open" and arguments[2] & _WRITING
    if is_a_write or (event.startswith(_REACHING_OUT) and event not in _HARMLESS):
        raise PermissionError(f"{event} is not allowed while fekit looks for a slip")
