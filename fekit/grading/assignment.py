"""What is graded: exercises, their points and a seed. Stored as a folder."""

import json
import math
import runpy
import traceback
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fekit.checking import catalogue
from fekit.checking.exercise import Exercise
from fekit.errors import FekitError
from fekit.grading.file_reads import recording_reads

FORMAT = 1
MANIFEST = "assignment.json"
PRIVATE = "private"
# For a chapter graded under its own name. It is not the seed that `fekit.check` practises on.
CHAPTER_SEED = 1
_RESERVED_SEEDS = 2


@dataclass(frozen=True)
class Assignment:
    """`points` is by exercise id. `private` holds the teacher's own files, by name.

    `files_read` are the modules and data that those read when they were loaded.
    """

    name: str
    seed: int
    exercises: list[Exercise]
    points: dict[str, float]
    private: dict[str, bytes] = field(default_factory=dict)
    files_read: set[Path] = field(default_factory=set)

    def __post_init__(self) -> None:
        if not self.exercises:
            raise FekitError("An assignment needs at least one exercise.")
        for exercise_id, points in self.points.items():
            if type(points) not in (int, float) or not 0 <= points < math.inf:
                raise FekitError(f"{exercise_id}: points must be 0 or more, not {points!r}.")
        names = Counter(exercise.name for exercise in self.exercises)
        for name in (name for name, count in names.items() if count > 1):
            ids = " and ".join(exercise.id for exercise in self.exercises if exercise.name == name)
            raise FekitError(f"{ids} both ask for `{name}`. Each exercise needs its own name.")

    @property
    def maximum(self) -> float:
        return sum(self.points.values())

    def manifest(self) -> str:
        stored = {"format": FORMAT, "name": self.name, "seed": self.seed, "points": self.points}
        return json.dumps({**stored, "private": list(self.private)}, indent=2) + "\n"


def find_assignment(what: str) -> Assignment:
    """The assignment in the folder `what`, or else the chapter of that name."""
    if (Path(what) / MANIFEST).is_file():
        return read_assignment(Path(what))
    if what not in catalogue.chapter_names():
        raise FekitError(
            f"{what!r} is neither a chapter nor a folder made by `fekit assign`. "
            f"The chapters are: {', '.join(catalogue.chapter_names())}."
        )
    exercises = catalogue.chapter_exercises(what)
    return Assignment(what, CHAPTER_SEED, exercises, {one.id: one.points for one in exercises})


def read_assignment(folder: Path) -> Assignment:
    stored = read_manifest(folder)
    paths = [folder / PRIVATE / Path(name).name for name in stored["private"]]
    with recording_reads() as reads:
        own = {exercise.id: exercise for path in paths for exercise in private_exercises(path)}
    exercises = [own.get(id_) or catalogue.find_exercise(id_) for id_ in stored["points"]]
    private = {path.name: path.read_bytes() for path in paths}
    return Assignment(stored["name"], stored["seed"], exercises, stored["points"], private, reads)


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        stored = json.loads(path.read_bytes())
    except ValueError as error:
        raise FekitError(f"{path} is not valid JSON: {error}.") from error
    match stored:
        case {"format": int(version)} if version > FORMAT:
            raise FekitError(f"{folder} was made by a newer fekit (format {version}). Upgrade.")
        case {
            "format": int(),
            "name": str(),
            "seed": int(seed),
            "points": dict(),
            "private": list(names),
        } if all(isinstance(name, str) for name in names):
            check_seed(seed)
            return stored
    raise FekitError(f"{path} should hold a format, a name, a seed, points and private files.")


def check_seed(seed: int) -> None:
    if seed < _RESERVED_SEEDS:
        raise FekitError(f"The seed must be {_RESERVED_SEEDS} or more: 0 and 1 are public.")


def private_exercises(path: Path) -> list[Exercise]:
    """Run a teacher's file, and return the exercises that it declares."""
    if not path.is_file():
        raise FekitError(f"{path} does not exist.")
    try:
        exercises = catalogue.declared_in(runpy.run_path(str(path)))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        place = f"{path}{lines[-1] if lines else ''}"
        raise FekitError(f"{place}: {type(error).__name__}: {error}") from error
    if not exercises:
        raise FekitError(f"{path} declares no Exercise. `fekit assign --example FILE` writes one.")
    for id_, count in Counter(exercise.id for exercise in exercises).items():
        if count > 1:
            raise FekitError(f"{path} declares {id_} more than once.")
    return exercises


def is_built_in(exercise: Exercise) -> bool:
    chapter = exercise.chapter
    return chapter in catalogue.chapter_names() and exercise in catalogue.chapter_exercises(chapter)
