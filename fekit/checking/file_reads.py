"""Find out which of a teacher's own files their exercises read."""

import functools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

import fekit
from fekit.course_files import COURSE_ROOT

_SYSTEM = ("/proc", "/sys", "/dev", "/etc", "/usr/lib", "/usr/share")
_recorders: list[set[str]] = []


@contextmanager
def recording_reads() -> Iterator[set[Path]]:
    """When the block ends, the set holds the files that it opened for reading, or imported.

    Those of the system, of installed libraries and of fekit are left out.
    """
    _install_hook()
    opened: set[str] = set()
    found: set[Path] = set()
    _recorders.append(opened)
    try:
        yield found
    finally:
        _recorders.pop()
    libraries = [entry for entry in sys.path if entry.endswith("-packages")]
    standard = os.path.dirname(os.__file__)
    homes = (*_SYSTEM, *libraries, standard, *fekit.__path__, str(COURSE_ROOT / "datasets"))
    skipped = [Path(home).resolve() for home in homes]
    for path in {_source_of(name) for name in opened}:
        if not any(map(path.resolve().is_relative_to, skipped)) and path.is_file():
            found.add(path)


@functools.cache
def _install_hook() -> None:
    sys.addaudithook(_on_event)  # Python has no way to remove one


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if _recorders and event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int):
        is_written = event == "open" and arguments[2] & os.O_WRONLY
        for opened in () if is_written else _recorders:
            opened.add(os.path.abspath(os.fsdecode(arguments[0])))


def _source_of(name: str) -> Path:
    with suppress(ValueError):  # it is not compiled Python
        name = source_from_cache(name)
    return Path(name)  # not resolved: a link beside the teacher's file counts as lying there
