"""A learner's own copy of the course, kept up to date without overwriting their work.

The manifest records a digest of each file as fekit delivered it. Only a file that still has that
digest is ever replaced or removed, so every doubt ends in keeping the file.
"""

import hashlib
import json
import os
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from uuid import uuid4

from fekit.atomic import write_whole
from fekit.course_files import COURSE_ROOT
from fekit.errors import FekitError

MANIFEST = Path(".fekit", "manifest.json")
MANIFEST_VERSION = 1
START_NOTEBOOK = "notebooks/00_start_here.ipynb"
_DELIVERED = {
    "notebooks": "*.ipynb",
    "exercises": "*.ipynb",
    "solutions": "*.ipynb",
    "datasets": "*.md",
}


@dataclass
class Changes:
    """What `update` did, as paths inside the workspace."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    # The rest were left alone.
    edited: list[str] = field(default_factory=list)  # and the course has nothing newer
    outdated: list[str] = field(default_factory=list)  # edited, and the course has moved on
    unknown: list[str] = field(default_factory=list)  # not on record as delivered by fekit
    dropped: list[str] = field(default_factory=list)  # edited, and no longer in the course
    manifest_was_damaged: bool = False


def locate(directory: Path | None = None) -> Path:
    """The folder given, else the workspace we are standing in, else ``./workspace``."""
    if directory is not None:
        return directory.expanduser().resolve()
    here = Path.cwd()
    around = (folder for folder in (here, *here.parents) if (folder / MANIFEST).is_file())
    return next(around, here / "workspace").resolve()


def update(root: Path, course: Path = COURSE_ROOT) -> Changes:
    """Create the workspace at `root`, or bring its untouched files up to date."""
    _refuse_unsuitable(root, course)
    names = _names_in(course)
    if not names:
        raise FekitError(f"There are no course files in {course}. Install fekit again.")
    recorded = _read_manifest(root)
    changes = Changes(manifest_was_damaged=recorded is None)
    recorded = recorded or {}
    delivered = {}

    for name in names:
        target, content = root / name, (course / name).read_bytes()
        latest, present = _digest(content), _digest_on_disk(target)
        if not os.path.lexists(target):
            _write(target, content)
            changes.added.append(name)
        elif present == latest:
            pass
        elif name not in recorded:
            changes.unknown.append(name)
            continue
        elif present == recorded[name] and not target.is_symlink():
            _write(target, content)
            changes.refreshed.append(name)
        else:
            (changes.edited if recorded[name] == latest else changes.outdated).append(name)
            latest = recorded[name]
        delivered[name] = latest

    for name in _names_in(root):
        if name in recorded and name not in names:
            target = root / name
            if _digest_on_disk(target) == recorded[name] and not target.is_symlink():
                target.unlink()
                changes.removed.append(name)
            else:
                changes.dropped.append(name)

    _write_manifest(root, delivered)
    return changes


def reset(root: Path, notebook: str, course: Path = COURSE_ROOT) -> tuple[Path, Path | None]:
    """Put a clean copy of a notebook in place. Return its path, and where the old one went."""
    _refuse_unsuitable(root, course)
    if not (root / MANIFEST.parent).is_dir():
        raise FekitError(f"There is no workspace at {root}. Name yours with --workspace DIR.")
    recorded = _read_manifest(root) or {}
    name = _find_notebook(notebook, root, course)
    target, content = root / name, (course / name).read_bytes()

    kept = None
    if os.path.lexists(target) and _digest_on_disk(target) != _digest(content):
        spare_names = (target.with_stem(f"{target.stem}.old-{number}") for number in count(1))
        kept = target.rename(next(path for path in spare_names if not os.path.lexists(path)))
    if not os.path.lexists(target):
        _write(target, content)
    _write_manifest(root, recorded | {name: _digest(content)})
    return target, kept


def _refuse_unsuitable(root: Path, course: Path) -> None:
    if root.exists() and not root.is_dir():
        raise FekitError(f"{root} is a file, and a workspace must be a folder.")
    originals = [(course / folder).resolve() for folder in _DELIVERED]
    copies = [(root / folder).resolve() for folder in _DELIVERED]
    overlaps = any(copy.is_relative_to(original) for copy in copies for original in originals)
    is_a_checkout = (root / "fekit" / "course_files.py").exists()
    if overlaps or is_a_checkout:
        raise FekitError(
            f"{root} would mix your work with the course's own files, which an upgrade replaces. "
            "Choose another folder."
        )


def _find_notebook(wanted: str, root: Path, course: Path) -> str:
    """The course notebook meant by a path, or by a name that only one notebook has."""
    notebooks = [name for name in _names_in(course) if name.endswith(".ipynb")]
    path = Path(wanted.removesuffix(".ipynb") + ".ipynb").expanduser()
    # The file itself is not resolved, for it may be a link to somewhere else.
    from_here = path.parent.resolve() / path.name
    for name in notebooks:
        if path == Path(name) or from_here == (root / name).parent.resolve() / Path(name).name:
            return name

    namesakes = [name for name in notebooks if Path(name).name == path.name]
    if len(namesakes) == 1 and len(path.parts) == 1:
        return namesakes[0]
    if namesakes:
        raise FekitError(
            f"Say which notebook of {root} you mean by {wanted!r}: {' or '.join(namesakes)}."
        )
    stems = ", ".join(sorted({Path(name).stem for name in notebooks}))
    raise FekitError(
        f"The course has no notebook {wanted!r}. Give a folder (notebooks, exercises or "
        f"solutions), a slash and one of: {stems}."
    )


def _names_in(root: Path) -> list[str]:
    return [
        f"{folder}/{path.name}"
        for folder, pattern in _DELIVERED.items()
        for path in sorted((root / folder).glob(pattern))
    ]


def _read_manifest(root: Path) -> dict[str, str] | None:
    """The recorded digests: empty if there is no manifest, None if it is damaged."""
    try:
        manifest = json.loads((root / MANIFEST).read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError:
        return None
    match manifest:
        case {"version": int(version)} if version > MANIFEST_VERSION:
            raise FekitError(
                f"{root} was made by a newer fekit (workspace format {version}; this one reads "
                f"{MANIFEST_VERSION}). Upgrade fekit to open it."
            )
        case {"version": int(), "files": dict(files)} if all(
            isinstance(digest, str) for digest in files.values()
        ):
            return files
    return None


def _write_manifest(root: Path, delivered: dict[str, str]) -> None:
    manifest = {"version": MANIFEST_VERSION, "files": delivered}
    _write(root / MANIFEST, json.dumps(manifest, indent=1).encode())


def _write(target: Path, content: bytes) -> None:
    """Write all or nothing: half a file would later be mistaken for the learner's work."""
    write_whole(target, content, draft=target.with_name(f".{uuid4().hex}.partial"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _digest_on_disk(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() else None
