"""Prove that an assignment can be graded from its own folder, and that it gives nothing away."""

import ast
import os
import pickle
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from fekit.checking.examples import count_results
from fekit.checking.exercise import Exercise
from fekit.checking.file_reads import recording_reads
from fekit.checking.judging import PRACTICE_SEED, Examiner
from fekit.checking.serialize import serialize
from fekit.checking.shortcuts import passes_every_case
from fekit.checking.source import as_written
from fekit.checking.vetting import vet_declaration, vet_marking
from fekit.course.exercise_notebooks import given_code
from fekit.errors import ExerciseError, FekitError
from fekit.grading.assign.rerun import require_same_results_elsewhere
from fekit.grading.assignment import PRIVATE, Assignment, read_assignment
from fekit.grading.execute.judge import pickle_for_student


def prove(assignment: Assignment) -> set[Path]:
    """Raise unless a copy of its folder works. Returns the files that it reads from elsewhere."""
    for exercise in assignment.exercises:
        if not exercise.file:
            vet_marking(Examiner(exercise, assignment.seed))
    if not assignment.own_exercises:
        return set()
    with _copy_of(assignment) as folder, recording_reads() as reads:
        try:
            copy = read_assignment(folder)
            examiners = [Examiner(exercise, assignment.seed) for exercise in copy.own_exercises]
            for examiner in examiners:
                vet_marking(examiner)
        except ExerciseError as error:
            raise FekitError(
                f"The assignment could not be graded from its own folder. "
                f"{_without(folder, str(error))} Keep what it reads beside your .py file, "
                'and open it as Path(__file__).with_name("prices.csv").'
            ) from error
        for examiner in examiners:
            _vet_for_homework(examiner, copy)
        require_same_results_elsewhere(folder, examiners)
    return {path for path in reads if not path.is_relative_to(folder.parent)}


def _without(folder: Path, text: str) -> str:
    """The scratch copy's path means nothing to the teacher."""
    return text.replace(f"{folder / PRIVATE}{os.sep}", "").replace(str(folder), os.pardir)


@contextmanager
def _copy_of(assignment: Assignment) -> Iterator[Path]:
    """Seen from an empty working folder, as the teacher may grade from anywhere."""
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        folder = Path(scratch).resolve() / "assignment"
        for name, content in assignment.files().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        yield folder


def _vet_for_homework(examiner: Examiner, assignment: Assignment) -> None:
    exercise = examiner.exercise
    vet_marking(Examiner(exercise, PRACTICE_SEED))  # the handout's check
    vet_declaration(exercise, assignment.seed, given_code(exercise))
    try:
        pickle.loads(pickle_for_student(examiner.scripts, exercise))
    except (pickle.PickleError, TypeError) as error:
        raise exercise.error(
            f"its inputs cannot be sent to a student's notebook: {error}."
        ) from error
    for name in assignment.private.keys() - assignment.data().keys():
        if not name.endswith(".py") and name in exercise.prompt + exercise.stub:
            raise exercise.error(
                f'it speaks of {name}, which students would not get. Add data=["{name}"].'
            )
    if _examples_answer_it(examiner):
        raise exercise.error(
            "the examples in the handout would give its answer away, because its inputs or its "
            "result do not vary. Draw the inputs from `rng`, or set examples=0."
        )
    if place := _place_of_solution(exercise):
        raise exercise.error(f"the handout would give its solution away, in its {place}.")


def _examples_answer_it(graded: Examiner) -> bool:
    """Whether the handout's results, copied out, would pass on the grading inputs."""
    practice = Examiner(graded.exercise, PRACTICE_SEED)
    count = count_results(graded.exercise)
    shown = {repr(serialize(scripts)) for scripts in practice.scripts[:count]}
    if all(repr(serialize(scripts)) in shown for scripts in graded.scripts):
        return True
    outcomes = practice.run_all_declared().references[0][:count]
    return any(passes_every_case(graded, outcome) for outcome in outcomes)


def _place_of_solution(exercise: Exercise) -> str:
    """The part of the handout that holds the solution's whole body, if any."""
    code = as_written(exercise.references[0], exercise.name, exercise.file)
    if not code:
        return ""
    body = ast.parse(code).body[-1].body  # type: ignore[attr-defined]
    statements = [part for part in body if not isinstance(part, ast.Expr)]
    lines = [_squeezed(ast.get_source_segment(code, part) or "") for part in statements]
    # A formula such as `a / b` may be the task's own statement, but a call is code.
    if lines and any(isinstance(part, ast.Call) for part in ast.walk(statements[-1])):
        lines[-1] = lines[-1].removeprefix("return")
    shown_mistakes = exercise.mistakes if count_results(exercise) else []
    places = {
        "prompt": exercise.prompt,
        "hints": "\n".join(exercise.hints),
        "mistakes' sentences": "\n".join(mistake.sentence for mistake in shown_mistakes),
        "SETUP": exercise.setup,
        "try_it": exercise.try_it,
        **{name: path.read_text(errors="replace") for name, path in exercise.data_files().items()},
    }
    found = (name for name, text in places.items() if all(one in _squeezed(text) for one in lines))
    return next(found, "") if lines else ""


def _squeezed(text: str) -> str:
    return "".join(text.split()).replace("'", '"')
