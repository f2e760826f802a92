"""The files of a folder or a zip, listed without reading or unpacking any."""

import io
import os
import re
import stat
import threading
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from fekit.errors import FekitError
from fekit.grading.limits import MB
from fekit.grading.output import MARKER

LARGEST_FILE = 128 * MB
LARGEST_ZIP = 2048 * MB
MOST_FILES = 100_000
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_NAME_IS_UTF8 = 0x800
_ZIP_ERRORS = (EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
_zip_lock = threading.Lock()


class Unreadable(FekitError):
    """One student's file cannot be graded. The message is short enough for a status."""


@dataclass(frozen=True)
class File:
    """A file, or an empty folder if it has no `opener`."""

    path: PurePosixPath
    size: int = 0
    opener: Callable[[], bytes] | None = None

    def read(self) -> bytes:
        if self.size > LARGEST_FILE:
            raise Unreadable(f"the file is larger than {LARGEST_FILE // MB} MB")
        try:
            return self.opener() if self.opener else b""
        except Unreadable:
            raise
        except (OSError, ValueError, *_ZIP_ERRORS) as error:
            cause = getattr(error, "strerror", None) or "it is damaged or has a password"
            raise Unreadable(f"the file cannot be read ({cause})") from error


def single_file(path: Path) -> File:
    return File(_tidy(path.name), path.stat().st_size, path.read_bytes)


def in_folder(root: Path, ignored: set[Path]) -> list[File]:
    files = []
    for file in _walk(root, root, ignored):
        files.append(file)
        if len(files) > MOST_FILES:
            raise FekitError(f"{root} holds more than {MOST_FILES:,} files.")
    return files


def _walk(root: Path, folder: Path, ignored: set[Path]) -> Iterator[File]:
    try:
        entries = sorted(path for path in folder.iterdir() if not _is_clutter(path.name))
    except OSError as error:
        if folder == root:
            raise
        name = _tidy(folder.relative_to(root).as_posix()) / folder.name
        yield File(name, 0, partial(_refuse, f"the folder cannot be read ({error.strerror})"))
        return
    if not entries and folder != root:
        yield File(_tidy(folder.relative_to(root).as_posix()))
    for path in entries:
        if path in ignored or os.path.exists(path / MARKER) or os.path.exists(path / "pyvenv.cfg"):
            continue
        name, facts = _tidy(path.relative_to(root).as_posix()), path.lstat()
        if stat.S_ISDIR(facts.st_mode):
            yield from _walk(root, path, ignored)
        elif stat.S_ISREG(facts.st_mode):
            yield File(name, facts.st_size, path.read_bytes)
        else:  # a link could hand in the solutions, or somebody else's work
            yield File(name, 0, partial(_refuse, "the file is a link, and links are not followed"))


def _refuse(cause: str) -> bytes:
    raise Unreadable(cause)


def open_zip(source: Path | bytes, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable(f"{name} is not a whole zip file") from error


def in_zip(archive: zipfile.ZipFile, name: str) -> list[File]:
    members = archive.infolist()
    if len(members) > MOST_FILES:
        raise Unreadable(f"{name} holds more than {MOST_FILES:,} files")
    if sum(member.file_size for member in members) > LARGEST_ZIP:
        raise Unreadable(f"{name} would unpack to more than {LARGEST_ZIP // MB} MB")
    files, folders = [], []
    for member in members:
        text = _member_name(member).replace("\\", "/")
        path = _tidy(text)
        if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", text):
            raise Unreadable(f"{name} holds a path that leads out of it, {text[:80]!r}")
        if not path.parts or any(map(_is_clutter, path.parts)):
            continue
        if text.endswith("/"):
            folders.append(path)
        else:
            files.append(File(path, member.file_size, partial(_read_member, archive, member)))
    filled = {parent for path in (*folders, *(f.path for f in files)) for parent in path.parents}
    return files + [File(folder) for folder in folders if folder not in filled]


def _member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
            return member.filename.encode("cp437").decode()
    return member.filename


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # The other methods unpack all at once, whatever size the zip declared.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("the zip uses an unusual compression; unpack it and grade the folder")
    with _zip_lock, archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _tidy(path: str) -> PurePosixPath:
    readable = path.encode(errors="replace").decode()
    return PurePosixPath(unicodedata.normalize("NFC", readable))


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER
