"""The files of a folder or a zip, listed without unpacking any to disk."""

import io
import os
import re
import stat
import threading
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath

from fekit.errors import FekitError
from fekit.grading.limits import MB
from fekit.grading.output import MARKER

LARGEST_FILE = 128 * MB
LARGEST_ZIP = 2048 * MB
MOST_FILES = 100_000
DEEPEST_ZIP = 3
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages", "node_modules"}
_ENVIRONMENT = {"bin", "etc", "include", "lib", "lib64", "scripts", "share", "pyvenv.cfg"}
_NOTEBOOK = re.compile(r"(?i)\.ipynb( ?\(\d+\)|-\d+)?(\.json|\.txt)?$")
_NAME_IS_UTF8 = 0x800
_ZIP_ERRORS = (EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
_zip_lock = threading.RLock()


class Unreadable(FekitError):
    """One student's file cannot be graded. The message is short enough for a status."""


@dataclass(frozen=True, eq=False)
class File:
    """A file, or a folder with nothing to read if it has no `opener`.

    `origin` stays the same when the file is renamed. `skipped` says why it is not to be opened.
    """

    path: PurePosixPath
    size: int = 0
    opener: Callable[[], bytes] | None = None
    origin: str = ""
    skipped: str = ""
    on_disk: Path | None = None
    depth: int = 0  # the number of zips around it

    @property
    def is_notebook(self) -> bool:
        """Whether it is named as one. Browsers and mail programs add .json or .txt."""
        return bool(_NOTEBOOK.search(self.path.name))

    @property
    def is_zip(self) -> bool:
        """Whether it is named as one."""
        return self.opener is not None and self.path.suffix.lower() == ".zip"

    @property
    def is_work(self) -> bool:
        """Whether it is named as a notebook or a zip, and may be opened."""
        return (self.is_notebook or self.is_zip) and not self.skipped

    def at(self, *parts: str | PurePosixPath) -> "File":
        """The same file under another path."""
        return replace(self, path=PurePosixPath(*(part for part in parts if part != "..")))

    def read(self) -> bytes:
        """Its content. Raises Unreadable."""
        if self.size > LARGEST_FILE:
            raise Unreadable(f"the file is larger than {LARGEST_FILE // MB} MB")
        try:
            return self.opener() if self.opener else b""
        except Unreadable:
            raise
        except (OSError, ValueError, *_ZIP_ERRORS) as error:
            cause = getattr(error, "strerror", None) or "it is damaged or has a password"
            raise Unreadable(f"the file cannot be read ({cause})") from error


def single_file(path: Path, name: str = "") -> File:
    """A file on disk, under its own name or the one given."""
    facts = path.stat()
    origin = f"{facts.st_ino}:{facts.st_mtime_ns}:{facts.st_size}" if facts.st_ino else ""
    return File(_tidy(name or path.name), facts.st_size, path.read_bytes, origin, on_disk=path)


def in_folder(root: Path, ignored: Collection[Path] = ()) -> list[File]:
    """Everything below `root` but clutter and the `ignored` paths."""
    files = []
    for file in _walk(root, root, ignored):
        files.append(file)
        if len(files) > MOST_FILES:
            raise FekitError(f"{root} holds more than {MOST_FILES:,} files.")
    return _without_clutter(files)


def _walk(root: Path, folder: Path, ignored: Collection[Path]) -> Iterator[File]:
    for path in sorted(path for path in folder.iterdir() if path not in ignored):
        name, mode = path.relative_to(root).as_posix(), path.lstat().st_mode
        if stat.S_ISREG(mode):
            yield single_file(path, name)
        elif not stat.S_ISDIR(mode):  # a link could hand in the solutions, or somebody else's work
            yield _refusing(File(_tidy(name)), "the file is a link, and links are not followed")
        elif _is_written_by_fekit(path):
            yield File(_tidy(name), skipped="fekit wrote it")
        else:
            yield File(_tidy(name))
            try:
                if not (_is_clutter(path.name) or _is_hidden(folder.name) and folder != root):
                    yield from _walk(root, path, ignored)
            except OSError as error:
                cause = f"the folder cannot be read ({error.strerror})"
                yield _refusing(File(_tidy(name) / path.name), cause)


def _is_written_by_fekit(folder: Path) -> bool:
    own = ("assignment.json", "feedback")
    return os.path.exists(folder / MARKER) and any((folder / name).exists() for name in own)


def _refusing(file: File, cause: str) -> File:
    def refuse() -> bytes:
        raise Unreadable(cause)

    return File(file.path, 0, refuse, file.origin)


def in_zip(zipped: File) -> list[File]:
    """Its members but clutter, under their paths inside it. Raises Unreadable."""
    with _zip_lock:
        members = _archive(zipped).infolist()
    name = zipped.path.name
    if len(members) > MOST_FILES:
        raise Unreadable(f"{name} holds more than {MOST_FILES:,} files")
    if sum(member.file_size for member in members) > LARGEST_ZIP:
        raise Unreadable(f"{name} would unpack to more than {LARGEST_ZIP // MB} MB")
    files = []
    for number, member in enumerate(members):
        text = _member_name(member).replace("\\", "/")
        path = _tidy(text)
        if text != "/" and (path.is_absolute() or ".." in path.parts or re.match(r"\w:/", text)):
            raise Unreadable(f"{name} holds a path that leads out of it, {text[:80]!r}")
        opener = None if text.endswith("/") else partial(_read_member, zipped, number)
        if path.name:
            origin, depth = zipped.origin and f"{zipped.origin}/{number}", zipped.depth + 1
            files.append(File(path, member.file_size, opener, origin, depth=depth))
    return _without_clutter(files)


def unzipped(file: File) -> list[File]:
    """A zip that may hold work, as a folder of the same name. Any other file, as it is."""
    if not file.is_zip or file.skipped:
        return [file]
    try:
        if file.depth > DEEPEST_ZIP:
            raise Unreadable("it lies inside too many zips")
        members = in_zip(file)
    except Unreadable as error:
        return [_refusing(file, str(error))]
    if not any(map(_may_be_work, members)):  # data, which the notebook may read as a zip
        return [file]
    return [member.at(file.path, member.path) for member in members]


def close_zips() -> None:
    """Let go of the zips that were read last."""
    _archive.cache_clear()


def _may_be_work(file: File) -> bool:
    return file.is_notebook or file.is_zip or file.path.suffix.lower() in (".json", ".txt", ".py")


# Only a few are kept open, so that memory does not grow with the class.
@lru_cache(maxsize=DEEPEST_ZIP + 2)
def _archive(zipped: File) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(zipped.on_disk or io.BytesIO(zipped.read()))
    except Unreadable:
        raise
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        cause = f"cannot be read ({error.strerror})" if isinstance(error, OSError) else ""
        raise Unreadable(f"{zipped.path.name} {cause or 'is not a whole zip file'}") from error


def _member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
            return member.filename.encode("cp437").decode()
    return member.filename


def _read_member(zipped: File, number: int) -> bytes:
    with _zip_lock:
        archive = _archive(zipped)
        member = archive.infolist()[number]
        # The other methods unpack all at once, whatever size the zip declared.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("the zip uses an unusual compression; unpack it and grade the folder")
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)


def _without_clutter(files: list[File]) -> list[File]:
    """A folder that holds only clutter stays, as an empty one, since it may be a student's."""
    environments = {file.path.parent for file in files if file.path.name == "pyvenv.cfg"}
    paths = {file.path for file in files}
    kept: list[File] = []
    folders: dict[PurePosixPath, None] = {}
    for file in files:
        parts = file.path.parts
        hidden = next((n for n, part in enumerate(parts) if _is_hidden(part)), None)
        clutter = next((n for n in range(len(parts)) if _is_unwanted(parts, n, environments)), None)
        if clutter is None and hidden is None and (file.opener or file.skipped):
            kept.append(file)
        elif clutter is None and hidden is not None and _is_only_copy(file, paths):
            kept.append(replace(file, skipped="it is hidden"))
        elif folder := parts[: min(n for n in (hidden, clutter, len(parts)) if n is not None)]:
            folders[PurePosixPath(*folder)] = None
    filled = {parent for path in (*folders, *(f.path for f in kept)) for parent in path.parents}
    return kept + [File(folder) for folder in folders if folder not in filled]


def _is_unwanted(parts: tuple[str, ...], n: int, environments: set[PurePosixPath]) -> bool:
    if parts[n].lower() in _ENVIRONMENT and PurePosixPath(*parts[:n]) in environments:
        return True
    return _is_clutter(parts[n])


def _is_only_copy(hidden: File, paths: set[PurePosixPath]) -> bool:
    """Whether a hidden file may be work: a notebook or zip, and no checkpoint of a visible one."""
    original = hidden.path.parent.parent / hidden.path.name.replace("-checkpoint", "")
    return (hidden.is_notebook or hidden.is_zip) and (
        original == hidden.path or original not in paths
    )


def _tidy(path: str) -> PurePosixPath:
    readable = path.encode(errors="replace").decode()
    return PurePosixPath(unicodedata.normalize("NFC", readable))


def _is_clutter(name: str) -> bool:
    return name.startswith(("._", "~$", ".~")) or name.lower() in _CLUTTER


def _is_hidden(name: str) -> bool:
    # A student who has one name is often registered with a full stop for the other.
    return name.startswith(".") and not name.startswith(". ") and "_assignsubmission_" not in name
