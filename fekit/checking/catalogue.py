"""Find exercises by id or chapter. A chapter's module is imported only when asked for."""

import difflib
import pkgutil
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from fekit.checking.exercise import Exercise
from fekit.errors import FekitError

_PACKAGE = "fekit.exercises"


def declared_in(namespace: Mapping[str, Any]) -> list[Exercise]:
    """The exercises among a module's names, in the order of their declaration."""
    return list(dict.fromkeys(item for item in namespace.values() if isinstance(item, Exercise)))


def chapter_names() -> list[str]:
    modules = pkgutil.iter_modules(import_module(_PACKAGE).__path__)
    return [module.name for module in modules if not module.name.startswith("_")]


def chapter_exercises(chapter: str) -> list[Exercise]:
    if chapter not in chapter_names():
        raise FekitError(f"There is no chapter {chapter!r}. {_nearest(chapter, chapter_names())}")
    return declared_in(vars(import_module(f"{_PACKAGE}.{chapter}")))


def all_exercises() -> list[Exercise]:
    return [exercise for chapter in chapter_names() for exercise in chapter_exercises(chapter)]


def find_exercise(exercise_id: str) -> Exercise:
    if not isinstance(exercise_id, str):
        raise FekitError(
            'The first argument is an exercise id in quotes, such as "scaling.standardize".'
        )
    chapter = exercise_id.partition(".")[0]
    candidates = chapter_exercises(chapter) if chapter in chapter_names() else []
    for exercise in candidates:
        if exercise.id == exercise_id:
            return exercise
    ids = [exercise.id for exercise in all_exercises()]
    raise FekitError(f"There is no exercise {exercise_id!r}. {_nearest(exercise_id, ids)}")


def _nearest(typed: str, known: list[str]) -> str:
    typed = typed.strip().lower()
    same_name = [name for name in known if name.partition(".")[2] == typed.rpartition(".")[2]]
    nearest = same_name or difflib.get_close_matches(typed, known, n=1, cutoff=0)
    return f"Did you mean {nearest[0]!r}?" if nearest else ""
