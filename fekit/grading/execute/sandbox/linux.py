"""The few Linux calls that Python 3.11's standard library lacks."""

import ctypes
import errno
import os
import socket
import struct
from pathlib import Path
from typing import Any

NEW_MOUNTS, NEW_HOSTNAME, NEW_IPC = 0x20000, 0x4000000, 0x8000000
NEW_USERS, NEW_PIDS, NEW_NETWORK = 0x10000000, 0x20000000, 0x40000000
READ_ONLY, NO_SUID, NO_DEVICES, NO_EXEC, REMOUNT = 1, 2, 4, 8, 32
BIND, RECURSIVE, PRIVATE = 0x1000, 0x4000, 0x40000
PARENT_DEATH_SIGNAL, DUMPABLE, ADOPT_ORPHANS = 1, 4, 36
NOBODY = 65534

_NO_NEW_PRIVILEGES = 38
_CAPABILITIES_V3 = 0x20080522

# Namespaces do not cover these: memory that belongs to no process, and the user's key rings.
_UNCONFINED = ("memfd_create", "shmget", "msgget", "semget", "add_key", "request_key", "keyctl")
# By number, which is the same on all common processors, since an old libseccomp lacks the names.
_IO_URING_SETUP, _MEMFD_SECRET = 425, 447

_libc = ctypes.CDLL(None, use_errno=True)


def _call(name: str, *arguments: Any, about: object = "") -> None:
    words = [ctypes.c_ulong(item) if isinstance(item, int) else item for item in arguments]
    if getattr(_libc, name)(*words) != 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}({about}): {os.strerror(code)}")


def unshare(kinds: int) -> None:
    _call("unshare", kinds)


def rejoin(namespace: int) -> None:
    _call("setns", namespace, 0)


def prctl(option: int, value: int) -> None:
    _call("prctl", option, value, 0, 0, 0)


def mount(source: str, target: str, flags: int = 0, kind: str = "", options: str = "") -> None:
    names = [os.fsencode(text) for text in (source, target, kind)]
    _call("mount", *names, flags, options.encode() or None, about=target)


def make_read_only(target: str) -> None:
    # A remount has to repeat the flags that the mount's first owner set.
    kept = os.statvfs(target).f_flag & (NO_DEVICES | NO_EXEC)
    mount("", target, REMOUNT | BIND | READ_ONLY | NO_SUID | kept)


def map_ids(process: int | str, users: list[int], groups: list[int]) -> None:
    """Let these ids mean the same inside a process's new user namespace as outside."""
    folder = Path("/proc", str(process))
    if len(users) == 1:
        (folder / "setgroups").write_text("deny")
    for name, ids in (("uid_map", users), ("gid_map", groups)):
        (folder / name).write_text("".join(f"{id_} {id_} 1\n" for id_ in sorted(set(ids))))


def is_mapped(user: int) -> bool:
    """Whether a user id exists in this process's user namespace."""
    rows = [map(int, row.split()) for row in Path("/proc/self/uid_map").read_text().splitlines()]
    return any(first <= user < first + count for first, _, count in rows)


def become_nobody() -> None:
    os.setgroups([])
    os.setresgid(NOBODY, NOBODY, NOBODY)
    os.setresuid(NOBODY, NOBODY, NOBODY)
    prctl(DUMPABLE, 1)  # or /proc/self would stay root's


def forbid_new_privileges() -> None:
    prctl(_NO_NEW_PRIVILEGES, 1)


def drop_capabilities() -> None:
    _call("capset", struct.pack("Ii", _CAPABILITIES_V3, 0), bytes(24))
    forbid_new_privileges()


def refuse_unconfined_calls() -> None:
    """Install a seccomp filter, which every process started from this one inherits."""
    try:
        import pyseccomp as seccomp
    except ImportError:
        raise SystemExit("pyseccomp is missing. Install it with `pip install pyseccomp`") from None
    except (RuntimeError, OSError):
        raise SystemExit(
            "libseccomp is missing. Install the system's package libseccomp2 or libseccomp"
        ) from None
    refuse, rules = seccomp.ERRNO(errno.EPERM), seccomp.SyscallFilter(seccomp.ALLOW)
    rules.set_attr(seccomp.Attr.ACT_BADARCH, refuse)
    for call in (*_UNCONFINED, _IO_URING_SETUP, _MEMFD_SECRET):
        rules.add_rule(refuse, call)
    # A virtual machine's sockets to its host ignore network namespaces. The kernel reads only
    # the low half of the argument, so the filter must too.
    rules.add_rule(refuse, "socket", seccomp.Arg(0, seccomp.MASKED_EQ, 0xFFFFFFFF, socket.AF_VSOCK))
    rules.load()
