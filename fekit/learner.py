"""What a learner calls from a notebook. The course is the one that the notebook lies in."""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fekit.checking import progress as record
from fekit.checking.advice import solution_advice, with_setup_advice
from fekit.checking.displays import ChapterProgress, Hint, Progress, WorkedSolution
from fekit.checking.examples import Unjudged, judge_examples, unpack_examples
from fekit.checking.exercise import Exercise
from fekit.checking.judging import PRACTICE_SEED, Examiner
from fekit.checking.running import own_line
from fekit.checking.showing import shown
from fekit.checking.verdict import Verdict
from fekit.course import find_course
from fekit.course.cells import Cell, text_of
from fekit.course.exercise_notebooks import with_stored_outputs, worked_cells
from fekit.errors import FekitError

_hints_shown: Counter[str] = Counter()
# The exercises of the handouts that this kernel has checked. They are in no course.
_handed_out: dict[str, Exercise] = {}


def check(exercise_id: str, answer: Any) -> Verdict:
    """Try an answer on generated inputs, show a card with the verdict, and record progress.

    Parameters
    ----------
    exercise_id
        Such as "scaling.rescale".
    answer
        Your function or class itself, with no brackets after its name.

    Returns
    -------
    Verdict
        It has `.passed`, `.message` and `.diagnosis`.

    Examples
    --------
    >>> def body_mass_index(patients):
    ...     return patients["weight_kg"] / (patients["height_cm"] / 100) ** 2
    >>> fekit.check("features.bmi", body_mass_index).passed
    True
    """
    return _report(_examiner(find_course().exercise(exercise_id)).check, answer)


def check_examples(answer: Any, examples: str) -> Verdict:
    """Like `check`, for a teacher's own exercise, whose examples come with the handout.

    Parameters
    ----------
    answer
        Your function or class.
    examples
        The text that the handout's check cell holds.

    Examples
    --------
    >>> fekit.check_examples(abs, "not from a handout")
    Traceback (most recent call last):
    fekit.errors.FekitError: The examples are damaged. Copy their cell from the handout.
    """
    examiner = unpack_examples(examples)
    _handed_out[examiner.exercise.id] = examiner.exercise
    return _report(functools.partial(judge_examples, examiner=examiner), answer)


def hint(exercise_id: str) -> Hint:
    """Show the next hint. After the last they start again.

    Parameters
    ----------
    exercise_id
        Such as "scaling.rescale".

    Examples
    --------
    >>> fekit.hint("scaling.unscale_model").heading
    'Hint 1 of 2: scaling.unscale_model'
    """
    course, handed_out = find_course(), _handed_out.get(str(exercise_id))
    if not (hints := (handed_out or course.exercise(exercise_id)).hints):
        return shown(Hint(exercise_id, "This exercise has no hints."))
    number = _hints_shown[exercise_id] % len(hints) + 1
    _hints_shown[exercise_id] += 1
    message = hints[number - 1]
    if number == len(hints) and course.has_solutions and not handed_out:
        message += f"\n{solution_advice(exercise_id)}"
    return shown(Hint(f"Hint {number} of {len(hints)}: {exercise_id}", message))


def solution(exercise_id: str) -> WorkedSolution:
    """Show the worked answer with its reasoning, unless the course leaves solutions out.

    Parameters
    ----------
    exercise_id
        Such as "scaling.rescale".

    Examples
    --------
    >>> "def rescale(values, low, high):" in fekit.solution("scaling.rescale").message
    True
    """
    course = find_course()
    if not course.has_solutions or str(exercise_id) in _handed_out:
        raise FekitError("Your teacher has kept the solution back. The hints are below each check.")
    exercise = course.exercise(exercise_id)
    chapter = course.any_chapter(exercise.chapter)
    assert chapter
    cells = with_stored_outputs(worked_cells(exercise), course, chapter)
    parts = [f"**Worked solution: {exercise_id}**", *map(_as_markdown, cells)]
    return shown(WorkedSolution("\n\n".join(parts)))


def progress() -> Progress:
    """Show what is passed, tried and still to do, by chapter, and then in any homework.

    Examples
    --------
    >>> fekit.progress().chapters["02_scaling"].total
    6
    """
    course = find_course()
    passed, tried = record.ids_marked("passed"), record.ids_marked("tried")
    rows: dict[str, list[str]] = defaultdict(list)
    for chapter in course.chapters:
        for exercise in chapter.exercises:
            rows[chapter.stem].append(exercise.id)
    for id_ in sorted(passed | tried):
        if not course.any_chapter(group := id_.partition(".")[0]):
            rows[group].append(id_)
    table = {
        title: ChapterProgress(
            passed=[id_ for id_ in ids if id_ in passed],
            tried=[id_ for id_ in ids if id_ in tried - passed],
            untouched=[id_ for id_ in ids if id_ not in tried | passed],
        )
        for title, ids in rows.items()
    }
    return shown(Progress(table))


@functools.cache
def _examiner(exercise: Exercise) -> Examiner:
    return Examiner(exercise, PRACTICE_SEED)


def _report(judge: Callable[[Any], Verdict], answer: Any) -> Verdict:
    try:
        verdict = judge(answer)
    except KeyboardInterrupt as interrupt:
        line = own_line(interrupt, answer)
        advice = f"Interrupted at {line}\nDoes a loop there never end?" if line else "Interrupted."
        # IPython shows this in place of the frames from inside fekit.
        interrupt._render_traceback_ = lambda: [advice]  # type: ignore[attr-defined]
        raise
    try:
        record.save(verdict, is_certain=not isinstance(verdict, Unjudged))
    except OSError as error:
        note = f"(Your progress was not saved: {error.strerror}.)"
        verdict = replace(verdict, evidence=f"{verdict.evidence}\n{note}")
    return shown(with_setup_advice(verdict))


def _as_markdown(cell: Cell) -> str:
    """With what a cell of code printed, since the reasoning may quote those figures."""
    if cell["cell_type"] != "code":
        return text_of(cell)
    outputs = (out.get("text") or out["data"].get("text/plain", "") for out in cell["outputs"])
    printed = [text for text in map("".join, outputs) if not text.startswith("<")]
    blocks = [f"```python\n{text_of(cell)}\n```", *(f"```text\n{t.rstrip()}\n```" for t in printed)]
    return "\n\n".join(blocks)
