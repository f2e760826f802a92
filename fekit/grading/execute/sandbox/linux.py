"""The few Linux calls that Python 3.11's standard library lacks."""

import ctypes
import errno
import os
import platform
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

_SECCOMP, _NO_NEW_PRIVILEGES = 22, 38
_CAPABILITIES_V3 = 0x20080522

# Namespaces do not cover these: memory that belongs to no process, and the user's key rings.
# In order: memfd_create, shmget, msgget, semget, add_key, request_key, keyctl.
_ARCHITECTURES = {
    "x86_64": {"audit": 0xC000003E, "socket": 41, "refused": (319, 29, 68, 64, 248, 249, 250)},
    "aarch64": {"audit": 0xC00000B7, "socket": 198, "refused": (279, 194, 186, 190, 217, 218, 219)},
}
_IO_URING_SETUP, _MEMFD_SECRET, _X32_CALLS = 425, 447, 0x40000000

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
    """Install a seccomp filter, on the processors whose call numbers are listed above."""
    numbers: Any = _ARCHITECTURES.get(platform.machine())
    if numbers is None:
        return
    load, if_equal, if_at_least, answer = 0x20, 0x15, 0x35, 0x06
    allow, refuse = (answer, 0, 0, 0x7FFF0000), (answer, 0, 0, 0x50000 | errno.EPERM)
    program = [(load, 0, 0, 4), (if_equal, 1, 0, numbers["audit"]), refuse]
    program += [(load, 0, 0, 0), (if_at_least, 0, 1, _X32_CALLS), refuse]
    for number in (*numbers["refused"], _IO_URING_SETUP, _MEMFD_SECRET):
        program += [(if_equal, 0, 1, number), refuse]
    # A virtual machine's sockets to its host ignore network namespaces.
    program += [(if_equal, 0, 3, numbers["socket"]), (load, 0, 0, 16)]
    program += [(if_equal, 0, 1, socket.AF_VSOCK), refuse, allow]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in program))
    _call("prctl", _SECCOMP, 2, struct.pack("HP", len(program), ctypes.addressof(code)), 0, 0)
