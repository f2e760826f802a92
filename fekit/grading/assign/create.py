"""Make an assignment from what the teacher names, with every file of theirs that it needs."""

import secrets
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from fekit.checking.declarations import load_file
from fekit.checking.exercise import Exercise
from fekit.checking.file_reads import recording_reads
from fekit.checking.judging import Examiner
from fekit.checking.shortcuts import a_constant_passes
from fekit.checking.vetting import files_read_by
from fekit.course import Course
from fekit.errors import FekitError
from fekit.grading.assignment import Assignment, check_seed

EXAMPLE = Path(__file__).with_name("private_example.py")
_DRAWS = 20


class Draft(NamedTuple):
    """An assignment that is not written yet, and where each of its private files comes from."""

    assignment: Assignment
    originals: dict[str, Path]


def compose(name: str, choices: list[str], course: Course, seed: int | None = None) -> Draft:
    """Each choice is a chapter, an exercise id or a .py file, with or without `=POINTS` each."""
    exercises: dict[str, Exercise] = {}
    points: dict[str, float] = {}
    for choice in choices:
        what, worth = _split(choice)
        for exercise in [exercises[what]] if what in exercises else _find(what, course):
            if exercises.setdefault(exercise.id, exercise).file != exercise.file:
                raise FekitError(f"Two different exercises have the id {exercise.id}.")
            points[exercise.id] = (
                points.get(exercise.id, exercise.points) if worth is None else worth
            )
    seed = _draw_seed(exercises.values()) if seed is None else seed
    check_seed(seed)
    return draft(name, seed, list(exercises.values()), points)


def _draw_seed(exercises: Collection[Exercise]) -> int:
    """One on which the right results differ. By chance, a yes or no could be yes on every case."""
    for _ in range(_DRAWS):
        seed = 2**32 + secrets.randbits(52)
        if not any(a_constant_passes(Examiner(one, seed)) for one in exercises if one.file):
            break
    return seed


def draft(name: str, seed: int, exercises: list[Exercise], points: dict[str, float]) -> Draft:
    """Gather the files that declare these exercises, and what those need."""
    files = list(dict.fromkeys(exercise.file for exercise in exercises if exercise.file))
    originals: dict[str, Path] = {}
    for file in files:
        for stored_as, path in files_needed(file, points, seed).items():
            if originals.setdefault(stored_as, path).read_bytes() != path.read_bytes():
                raise FekitError(f"Two different files are called {stored_as}. Rename one.")
    private = {stored_as: path.read_bytes() for stored_as, path in originals.items()}
    names = [file.name for file in files]
    return Draft(Assignment(name, seed, exercises, points, private, names), originals)


def files_needed(file: Path, ids: Iterable[str], seed: int) -> dict[str, Path]:
    """A file of declarations, and all beside it that these of its exercises read, by name."""
    with recording_reads() as reads:
        exercises = [one for one in load_file(file).exercises if one.id in set(ids)]
    needed = {file.name: file}
    for exercise in exercises:
        reads |= files_read_by(exercise, seed)
        needed |= exercise.data_files()
    beside = (path for path in sorted(reads) if path.is_relative_to(file.parent))
    return needed | {path.relative_to(file.parent).as_posix(): path for path in beside}


def _find(what: str, course: Course) -> list[Exercise]:
    if what.endswith(".py"):
        return load_file(Path(what)).exercises
    if "." in what:
        exercise = course.exercise(what)
        course.chapter(exercise.chapter)  # it must not have been dropped
        return [exercise]
    return course.chapter(what).exercises


def _split(choice: str) -> tuple[str, float | None]:
    what, equals, worth = choice.rpartition("=")
    if not equals or choice.endswith(".py"):
        return choice, None
    try:
        return what, int(worth) if worth.isdecimal() else float(worth)
    except ValueError:
        raise FekitError(f"In {choice!r}, the points should be a number such as 2.5.") from None
