"""Refuse an exercise that could not be marked fairly, before any student meets it."""

import ast
import builtins
import inspect
import json
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

from fekit.checking.exercise import Exercise
from fekit.checking.file_reads import recording_reads
from fekit.checking.judging import Examiner
from fekit.checking.own_code import global_names
from fekit.checking.running import Attempt, run_answer
from fekit.checking.serialize import serialize
from fekit.checking.shortcuts import refuse_shortcuts
from fekit.errors import ExerciseError


def vet_marking(examiner: Examiner) -> None:
    """Raise unless the exercise's own solutions pass, and its known mistakes do not."""
    exercise = examiner.exercise
    judge = exercise.property_judge
    for name in global_names(judge.__code__) if inspect.isfunction(judge) else ():
        if name not in vars(builtins) and name not in getattr(judge, "__globals__", ()):
            raise exercise.error(f"its judge would fail with a NameError: `{name}` is not defined.")
    if not exercise.references:
        raise exercise.error("it has no solution. Mark one with @exercise.solution.")
    for reference in exercise.references:
        if not (verdict := examiner.judge(_across_processes(examiner.run_declared(reference)))):
            raise exercise.error(f"its own solution fails. {verdict.evidence}")
    for mistake in exercise.mistakes:
        if any(examiner.judge(examiner.run_declared(answer)) for answer in mistake.answers):
            raise exercise.error(f"this known mistake passes: {mistake.sentence}")


def vet_declaration(exercise: Exercise, seed: int, cells: list[str]) -> None:
    """Raise unless it is also fit to hand out. `cells` hold the code that a learner is given."""
    if not exercise.prompt:
        raise exercise.error("it has no prompt, so learners would be set no task.")
    examiner = Examiner(exercise, seed)
    vet_marking(examiner)
    if repr(serialize(Examiner(exercise, seed).scripts)) != repr(serialize(examiner.scripts)):
        raise exercise.error("its inputs differ on one seed. Draw all randomness from `rng`.")
    _require_a_definition(exercise)
    with run_as_a_learner(exercise, cells) as names:
        if examiner.check(names.get(exercise.name)):
            raise exercise.error("its starter already passes, and would give it away.")
    if exercise.property_judge:
        _require_a_sound_judge(examiner)
    refuse_shortcuts(examiner)


def files_read_by(exercise: Exercise, seed: int) -> set[Path]:
    """The teacher's own files that its inputs, answers and judge read."""
    with recording_reads() as reads:
        vet_marking(Examiner(exercise, seed))
    return reads


@contextmanager
def run_as_a_learner(exercise: Exercise, cells: list[str]) -> Iterator[dict[str, Any]]:
    """Run cells in a folder that holds only the exercise's data, and yield the names defined.

    A cell may fail for calling an empty stub, but not for want of a file or a module.
    """
    names: dict[str, Any] = {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()):
        for name, path in exercise.data_files().items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, name)
        for cell in cells:
            try:
                with warnings.catch_warnings(action="ignore"):
                    exec(cell, names)
            except Exception as error:
                if cell != exercise.try_it or isinstance(error, OSError | ImportError | NameError):
                    raise _fails_for_learners(
                        exercise, cell, f"{type(error).__name__}: {error}"
                    ) from error
        yield names


def _fails_for_learners(exercise: Exercise, cell: str, why: str) -> ExerciseError:
    return exercise.error(
        f"the cell that starts `{cell.splitlines()[0]}` would fail for learners with {why}. They "
        "have only what the file's SETUP defines, and the files in the exercise's data=[...]."
    )


def _across_processes(attempt: Attempt) -> Attempt:
    return json.loads(json.dumps(attempt))


def _require_a_definition(exercise: Exercise) -> None:
    try:
        statements = ast.parse(exercise.stub).body
    except SyntaxError as error:
        raise exercise.error(f"its starter is not valid Python: {error}.") from error
    for statement in statements:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name) if name == exercise.name:
                return
            case ast.Assign([ast.Name(name)], ast.Lambda()) if name == exercise.name:
                return
    raise exercise.error(
        f"its starter must define `{exercise.name}` with `def` or `class`, because an answer is "
        "called on inputs. Leave `starter` out to have one written from the solution."
    )


def _require_a_sound_judge(examiner: Examiner) -> None:
    """Wrong answers lead a judge down the paths that its solution does not take."""
    nonsense: list[Any] = [-1e9, 1e9, "?", []]
    attempts = [run_answer(lambda *_, it=it: it, examiner.scripts) for it in nonsense]
    verdicts = [examiner.judge(attempt) for attempt in attempts]
    if all(verdicts):
        raise examiner.exercise.error(
            "its judge accepts anything. For a wrong result it must raise Wrong."
        )
