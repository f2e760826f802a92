"""Make an assignment from what the teacher names, and refuse one that cannot be marked fairly."""

import secrets
from pathlib import Path

from fekit.checking import catalogue
from fekit.checking.exercise import Exercise
from fekit.checking.judging import Examiner
from fekit.checking.learner import PRACTICE_SEED
from fekit.errors import FekitError
from fekit.grading.assign.handout import PRIVATE_SETUP
from fekit.grading.assignment import Assignment, check_seed, is_built_in, private_exercises

EXAMPLE = Path(__file__).with_name("private_example.py")


def compose(name: str, choices: list[str], seed: int | None = None) -> Assignment:
    """Each choice is a chapter, an exercise id or a .py file, with or without `=POINTS` each."""
    seed = 2**32 + secrets.randbits(52) if seed is None else seed
    check_seed(seed)
    exercises: dict[str, Exercise] = {}
    points: dict[str, float] = {}
    private: dict[str, bytes] = {}
    for choice in choices:
        what, worth = _split(choice)
        if what.endswith(".py"):
            found, path = private_exercises(Path(what)), Path(what)
            if private.setdefault(path.name, path.read_bytes()) != path.read_bytes():
                raise FekitError(f"Two different files are called {path.name}. Rename one.")
        elif what in exercises:
            found = [exercises[what]]
        elif "." in what:
            found = [catalogue.find_exercise(what)]
        else:
            found = catalogue.chapter_exercises(what)
        for exercise in found:
            if exercises.setdefault(exercise.id, exercise) is not exercise:
                raise FekitError(f"Two different exercises have the id {exercise.id}.")
            before = points.get(exercise.id, exercise.points)
            points[exercise.id] = before if worth is None else worth
    return Assignment(name, seed, list(exercises.values()), points, private)


def _split(choice: str) -> tuple[str, float | None]:
    what, equals, worth = choice.rpartition("=")
    if not equals or choice.endswith(".py"):
        return choice, None
    try:
        return what, int(worth) if worth.isdecimal() else float(worth)
    except ValueError:
        raise FekitError(f"In {choice!r}, the points should be a number such as 2.5.") from None


def vet(assignment: Assignment) -> None:
    """Raise unless each exercise's own solutions pass, and its starter and mistakes do not."""
    for exercise in assignment.exercises:
        own = not is_built_in(exercise)
        if own and not exercise.references:
            raise FekitError(f"{exercise.id} has no solution. Mark one with @....reference.")
        if own and not exercise.prompt:
            raise FekitError(f"{exercise.id} has no prompt, so the handout would set no task.")
        for seed in (assignment.seed, PRACTICE_SEED):
            try:
                _vet_answers(Examiner(exercise, seed), own)
            except FekitError:
                raise
            except Exception as error:
                raise FekitError(f"{exercise.id} fails with {error!r}.") from error


def _vet_answers(examiner: Examiner, own: bool) -> None:
    exercise = examiner.exercise
    for reference in exercise.references:
        if not (verdict := examiner.check(reference)):
            raise FekitError(f"{exercise.id}: its own solution fails. {verdict.evidence}")
    if not own:
        return
    for mistake in exercise.mistakes:
        if any(map(examiner.check, mistake.answers)):
            raise FekitError(f"{exercise.id}: this known mistake passes: {mistake.sentence}")
    given: dict[str, object] = {}
    exec(PRIVATE_SETUP, given)
    exec(compile(exercise.starter, "<starter>", "exec"), given)
    if examiner.check(given.get(exercise.name)):
        raise FekitError(f"{exercise.id}: its starter already passes, and would give it away.")
