"""Write into a folder without leaving half a file, and without replacing anyone's edits."""

import hashlib
import itertools
import uuid
from pathlib import Path

from fekit.atomic import write_whole
from fekit.errors import FekitError

MARKER = Path(".fekit", "grading")
_FORMAT = 1


def digest(*parts: bytes | str) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(_bytes(part)).digest())
    return whole.hexdigest()


def _bytes(content: bytes | str) -> bytes:
    return content if isinstance(content, bytes) else content.encode(errors="replace")


class Output:
    """An empty file is kept for each version of each file written. Any other version is an edit."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise FekitError(f"{folder} is a file. --out takes a folder.")
        self.folder = folder
        self.kept: dict[Path, Path] = {}
        self._records = folder / MARKER / f"v{_FORMAT}"
        if any(path != self._records for path in (folder / MARKER).glob("v[0-9]*")):
            raise FekitError(f"{folder} was written by a newer fekit. Upgrade, or use another.")

    def is_edited(self, name: str | Path) -> bool:
        path = self.folder / name
        return path.exists() and not self._receipt(name, path.read_bytes()).exists()

    def write(self, name: str, content: bytes | str) -> Path:
        """Write the file or, if it has been edited, a `.new` one beside it. Returns which."""
        content, wanted = _bytes(content), Path(name)
        tags = itertools.chain(["", ".new"], (f".new{number}" for number in itertools.count(2)))
        names = (wanted.with_stem(wanted.stem + tag) for tag in tags)
        free = next(name for name in names if not self.is_edited(name))
        receipt = self._receipt(free, content)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()
        self._replace(self.folder / free, content)
        if free != wanted:
            self.kept[self.folder / wanted] = self.folder / free
        return self.folder / free

    def remember(self, key: str, content: str) -> None:
        self._replace(self._records / "results" / key, _bytes(content))

    def recall(self, key: str) -> bytes:
        """What was remembered under this key, or nothing."""
        path = self._records / "results" / key
        return path.read_bytes() if path.exists() else b""

    def _receipt(self, name: str | Path, content: bytes) -> Path:
        return self._records / "written" / digest(Path(name).as_posix(), content)

    def _replace(self, path: Path, content: bytes) -> None:
        write_whole(path, content, draft=self._records / f"{uuid.uuid4().hex}.part")
