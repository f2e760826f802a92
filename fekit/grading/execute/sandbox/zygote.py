"""A process that imports the libraries once and forks a copy of itself for each run.

It is handed only a socket for each run and never reads from one, so no copy can find another
submission in its memory. In the sandbox it is process 1 of a namespace that holds every run:
when the grader goes, however it goes, so do they.
"""

import gc
import json
import os
import resource
import signal
import socket
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from fekit.grading.execute.sandbox import linux
from fekit.grading.execute.sandbox.view import HOME, View
from fekit.grading.limits import Limits

_MOST_OPEN_FILES = 512


def main(settings: dict[str, Any]) -> None:
    control = socket.socket(fileno=settings["control"])
    limits = Limits(**settings["limits"])
    os.umask(0o022)
    view = own_pids = None
    if settings["isolation"] == "sandbox":
        view = View(settings["hidden"])
        _enter_namespaces(control)
        # Only now, or a missing library would pass for missing namespaces, which have a fallback.
        linux.refuse_unconfined_calls()
        own_pids = os.open("/proc/self/ns/pid", os.O_RDONLY)

    gc.disable()
    # With the user's own list of fonts, matplotlib need not make one on every run.
    os.environ["XDG_CACHE_HOME"] = settings["cache"]
    from fekit.grading.execute.student import runner, warm_up

    del os.environ["XDG_CACHE_HOME"]
    shell = warm_up.warm_shell()
    # A collection would otherwise write to every page, and each fork would have to copy it.
    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sockets := socket.recv_fds(control, 1, 1)[1]:
        if own_pids:
            linux.unshare(linux.NEW_PIDS)
        if os.fork() == 0:
            try:
                control.close()
                if own_pids:
                    os.close(own_pids)
                channel = sockets[0]
                os.set_inheritable(channel, False)
                home = _confine(channel, view, limits, settings)
                runner.serve(shell, channel, channel, home)
            finally:
                os._exit(0)
        os.close(sockets[0])
        if own_pids:
            linux.rejoin(own_pids)
    os._exit(0)


def _enter_namespaces(control: socket.socket) -> None:
    linux.unshare(linux.NEW_USERS | linux.NEW_PIDS)
    control.send(b"?")  # only the parent can map more than one user
    control.recv(1)
    if child := os.fork():
        control.close()
        os.waitpid(child, 0)
        os._exit(0)
    linux.prctl(linux.PARENT_DEATH_SIGNAL, signal.SIGKILL)


def _confine(channel: int, view: View | None, limits: Limits, settings: dict[str, Any]) -> str:
    """Give up everything, tell the grader which process to watch, and return the home folder."""
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.setsid()
        pid = int(os.readlink("/proc/self"))  # as the grader knows it
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
        _set_limits(limits)
        if view:
            _enter_sandbox(view, settings["folder"], limits)
            home = HOME
        else:
            if settings["isolation"] == "nobody":
                linux.become_nobody()
                linux.forbid_new_privileges()
                _lower(resource.RLIMIT_NPROC, limits.processes)
            linux.prctl(linux.PARENT_DEATH_SIGNAL, signal.SIGKILL)
            home = tempfile.mkdtemp(dir=settings["folder"])
        linux.prctl(linux.ADOPT_ORPHANS, 1)
        hello = {"pid": pid, "scratch": None if view else home}
    except OSError as error:
        os.write(channel, json.dumps({"failure": str(error)}).encode() + b"\n")
        raise
    os.write(channel, json.dumps(hello).encode() + b"\n")
    return home


def _enter_sandbox(view: View, root: str, limits: Limits) -> None:
    linux.unshare(linux.NEW_MOUNTS | linux.NEW_NETWORK | linux.NEW_IPC | linux.NEW_HOSTNAME)
    view.build(root, limits.disk)
    os.chdir(root)
    if os.getuid() == 0 and linux.is_mapped(linux.NOBODY):
        linux.become_nobody()  # root is exempt from the limit on processes
    # Processes are counted by user namespace, so each run has one of its own.
    user, group = os.getuid(), os.getgid()
    linux.unshare(linux.NEW_USERS)
    linux.map_ids("self", [user], [group])
    _lower(resource.RLIMIT_NPROC, limits.processes)
    # After a chroot the kernel grants no further user namespace, and so no capability.
    os.chroot(".")
    os.chdir("/")
    linux.drop_capabilities()
    _honour_own_signals()


def _honour_own_signals() -> None:
    """The run is process 1 of its namespace, so its end ends all that it started.

    The price is that the kernel drops a fatal signal that it sends to itself.
    """
    send = os.kill
    harmless = (0, signal.SIGCHLD, signal.SIGCONT, signal.SIGURG, signal.SIGWINCH)

    def kill(pid: int, number: int) -> None:
        is_own = pid == os.getpid() and number not in harmless
        if is_own and signal.getsignal(number) == signal.SIG_DFL:
            os._exit(128 + number)
        send(pid, number)

    os.kill = kill  # type: ignore[assignment]


def _set_limits(limits: Limits) -> None:
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    _lower(resource.RLIMIT_AS, mapped + limits.memory)
    _lower(resource.RLIMIT_FSIZE, limits.disk)
    _lower(resource.RLIMIT_NOFILE, _MOST_OPEN_FILES)
    _lower(resource.RLIMIT_CORE, 0)


def _lower(kind: int, limit: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    if ceiling != resource.RLIM_INFINITY:
        limit = min(limit, ceiling)
    resource.setrlimit(kind, (limit, limit))
