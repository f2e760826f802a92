"""Write into a folder without leaving half a file, and without replacing anyone's edits."""

import hashlib
import itertools
import uuid
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from fekit.atomic import write_whole
from fekit.errors import FekitError

MARKER = Path(".fekit", "grading")
# Format 2 added the students and their work. Receipts lie where format 1 put them.
FORMAT = 2
_MOST_VERSIONS = 100


def digest(*parts: bytes | str) -> str:
    """A hash that differs if any part does, or if the parts are divided otherwise."""
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(_bytes(part)).digest())
    return whole.hexdigest()


def _bytes(content: bytes | str) -> bytes:
    return content if isinstance(content, bytes) else content.encode(errors="replace")


class Output:
    """An empty file is kept for each version of each file written. Any other version is an edit.

    `kept` and `locked` hold the files that were not replaced, each with the one written instead.
    """

    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise FekitError(f"{folder} is a file. --out takes a folder.")
        self.folder = folder
        self.kept: dict[Path, Path] = {}
        self.locked: dict[Path, Path] = {}
        self._records = folder / MARKER / "v1"
        formats = [path.name[1:] for path in (folder / MARKER).glob("v[0-9]*")]
        if any(not number.isdecimal() or int(number) > FORMAT for number in formats):
            raise FekitError(f"{folder} was written by a newer fekit. Upgrade, or use another.")

    def is_edited(self, name: str | Path) -> bool:
        """Whether the file exists, and is not as fekit wrote it."""
        path = self.folder / name
        return path.exists() and not self._receipt(name, path.read_bytes()).exists()

    def write(self, name: str, content: bytes | str) -> Path:
        """Write the file or, if it has been edited, a `.new` one beside it. Returns which."""
        free = next(version for version in _versions(name) if not self.is_edited(version))
        self._write(free, _bytes(content))
        if free != Path(name):
            self.kept[self.folder / name] = self.folder / free
        return self.folder / free

    def publish(self, name: str, content: bytes | str) -> Path:
        """As `write`, but a file that another program holds is passed over as an edited one is."""
        wanted, reason, failure = self.folder / name, self.kept, None
        for version in itertools.islice(_versions(name), _MOST_VERSIONS):
            try:
                if self.is_edited(version):
                    continue
                self._write(version, _bytes(content))
            except PermissionError as error:
                reason, failure = self.locked, failure or error
                continue
            if self.folder / version != wanted:
                reason[wanted] = self.folder / version
            elif wanted.parent == self.folder:
                self.retire(f"{wanted.stem}.new*{wanted.suffix}", ())
            return self.folder / version
        raise failure or FekitError(f"{wanted} has too many edited copies. Move them elsewhere.")

    def retire(self, pattern: str, current: Collection[str]) -> None:
        """Move out of sight the unedited files that fit the pattern and are not `current`."""
        for path in sorted(self.folder.glob(pattern)):
            name = path.relative_to(self.folder).as_posix()
            with suppress(PermissionError):  # it goes on a later run
                if name not in current and not self.is_edited(name):
                    self.replace(self.folder / MARKER / "retired" / name, path.read_bytes())
                    path.unlink()

    def replace(self, path: Path, content: bytes) -> None:
        """Write one of fekit's own records, whole or not at all."""
        write_whole(path, content, draft=self._records / f"{uuid.uuid4().hex}.part")

    def _write(self, name: Path, content: bytes) -> None:
        path, receipt = self.folder / name, self._receipt(name, content)
        if not (path.exists() and path.read_bytes() == content):
            receipt.parent.mkdir(parents=True, exist_ok=True)
            receipt.touch()
            self.replace(path, content)

    def _receipt(self, name: str | Path, content: bytes) -> Path:
        return self._records / "written" / digest(Path(name).as_posix(), content)


def _versions(name: str) -> Iterator[Path]:
    tags = itertools.chain(["", ".new"], (f".new{number}" for number in itertools.count(2)))
    return (Path(name).with_stem(Path(name).stem + tag) for tag in tags)
