"""Decide which files belong to which student."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fekit.errors import FekitError
from fekit.grading.intake.files import File, in_folder, in_zip, open_zip, single_file

CANVAS, MOODLE = "Canvas", "Moodle"
_CANVAS = re.compile(
    r"(?P<name>(LATE_)?anon(?=_)|\D.*?)(?P<late>_LATE|_late)?"
    r"_(?P<id>\d+|(?<=anon_)[^_]+)_(?P<upload>\d+)_(?P<file>.+)"
)
_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")


class Upload(NamedTuple):
    """A file, under the name that the student gave it. A later upload has a higher `order`."""

    file: File
    late: bool | None = None
    order: int = 0


@dataclass
class Submission:
    """All that one student handed in. `site_id` is the course site's number for them."""

    student: str
    site: str = ""
    site_id: str = ""
    uploads: list[Upload] = field(default_factory=list)


@contextmanager
def find_submissions(source: Path, ignored: Iterable[Path] = ()) -> Iterator[list[Submission]]:
    """The submissions in a notebook, folder or zip. Their files can be read inside the block."""
    if not source.exists():
        raise FekitError(f"{source} does not exist.")
    with ExitStack() as stack:
        if source.is_dir():
            files = in_folder(source.resolve(), {path.resolve() for path in ignored})
            if _MOODLE.fullmatch(name := source.resolve().name):
                files = [replace(file, path=name / file.path) for file in files]
        elif source.suffix.lower() == ".zip":
            files = in_zip(stack.enter_context(open_zip(source, str(source))), str(source))
        else:
            files = [single_file(source)]
        if not (submissions := group(files)):
            raise FekitError(f"{source} holds no submissions.")
        yield submissions


def group(files: list[File]) -> list[Submission]:
    files = _unwrapped(files)
    canvas = _canvas_names(files)
    found: dict[tuple[str, str], Submission] = {}
    for file in files:
        owner, upload = _from_moodle(file) or _from_canvas(file, canvas) or _from_plain(file)
        submission = found.setdefault((owner.site, owner.site_id or owner.student), owner)
        if upload.file.opener:
            submission.uploads.append(upload)
    namesakes = Counter(submission.student for submission in found.values())
    for submission in found.values():
        if namesakes[submission.student] > 1 and submission.site_id:
            submission.student += f" ({submission.site_id})"
    return sorted(found.values(), key=lambda one: (one.student.casefold(), one.student))


def is_notebook(file: File) -> bool:
    return file.path.suffix.lower() == ".ipynb"


def _unwrapped(files: list[File]) -> list[File]:
    """Without the folders that wrap the whole class, as when a folder was zipped."""
    while True:
        # A stray list or README beside the wrapping folder does not stop it being one.
        work = [file for file in files if len(file.path.parts) > 1 or is_notebook(file)]
        if len({file.path.parts[0] for file in work}) != 1:
            return files
        top = work[0].path.parts[0]
        notebooks = [file.path.parts for file in work if is_notebook(file)]
        is_one_student = len(notebooks) < 2 and all(len(parts) <= 2 for parts in notebooks)
        are_versions = all(len(parts) == 2 for parts in notebooks) and _are_versions(notebooks)
        if is_one_student or are_versions or _MOODLE.fullmatch(top):
            return files
        if any(len(file.path.parts) == 1 for file in work):
            return files
        inside = {id(file) for file in work}
        files = [
            replace(file, path=file.path.relative_to(top)) if id(file) in inside else file
            for file in files
        ]


def _are_versions(notebooks: list[tuple[str, ...]]) -> bool:
    """Whether these are all copies of one notebook, as Jupyter and browsers name copies."""
    stems = (os.path.splitext(parts[-1])[0] for parts in notebooks)
    return len({re.sub(r"-Copy\d+$| ?\(\d+\)$", "", stem) for stem in stems}) == 1


def _canvas_names(files: list[File]) -> dict[PurePosixPath, re.Match[str]]:
    """The names that Canvas made, and not those that only look the part.

    hw_25_1_ann and hw_25_1_bo would share an upload, ann_25_1_hw and bo_25_1_hw a user, and
    ann/hw_25_1_x is in a student's own folder.
    """
    matches = {file.path: found for file in files if (found := _CANVAS.fullmatch(file.path.name))}
    stems, names, users = defaultdict(set), defaultdict(set), defaultdict(set)
    for path, found in matches.items():
        stem = os.path.splitext(found["file"])[0]
        stems[found["id"], found["upload"]].add(re.sub(r"-\d+$", "", stem))
        names[found["id"]].add(found["name"].removeprefix("LATE_"))
        users[path.parent].add(found["id"])
    one_folder = len({file.path.parent for file in files}) == 1
    return {
        path: found
        for path, found in matches.items()
        if len(stems[found["id"], found["upload"]]) == len(names[found["id"]]) == 1
        and (one_folder or len(path.parts) == 1 or len(users[path.parent]) > 1)
    }


def _from_canvas(
    file: File, names: dict[PurePosixPath, re.Match[str]]
) -> tuple[Submission, Upload] | None:
    if not (found := names.get(file.path)):
        return None
    name, late = found["name"], bool(found["late"]) or found["name"] == "LATE_anon"
    student = f"anon_{found['id']}" if name in ("anon", "LATE_anon") else name
    own_name = found["file"]
    if not is_notebook(file):
        # Canvas adds -1 to a name it has seen before, and the notebook imports the plain one.
        own_name = re.sub(r"-\d+(?=\.py$)", "", own_name)
    upload = Upload(replace(file, path=_own(own_name)), late, int(found["upload"]))
    return Submission(student, CANVAS, found["id"]), upload


def _from_moodle(file: File) -> tuple[Submission, Upload] | None:
    for depth, part in enumerate(file.path.parts):
        if found := _MOODLE.fullmatch(part):
            path = _own(found["file"], *file.path.parts[depth + 1 :])
            student = found["name"] or found["id"]
            return Submission(student, MOODLE, found["id"]), Upload(replace(file, path=path))
    return None


def _from_plain(file: File) -> tuple[Submission, Upload]:
    first, *rest = file.path.parts
    if rest or not file.opener:
        return Submission(first), Upload(replace(file, path=_own(*rest)))
    return Submission(re.sub(r"(?i)\.ipynb$", "", file.path.stem)), Upload(file)


def _own(*parts: str) -> PurePosixPath:
    return PurePosixPath(*(part for part in parts if part != ".."))
