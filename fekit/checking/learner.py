"""What a learner calls from a notebook: `check`, `hint`, `solution` and `progress`."""

import functools
from collections import Counter
from dataclasses import replace
from typing import Any

from fekit.checking import record
from fekit.checking.advice import solution_advice, with_setup_advice
from fekit.checking.catalogue import chapter_exercises, find_exercise
from fekit.checking.displays import ChapterProgress, Hint, Progress, WorkedSolution
from fekit.checking.exercise import Exercise
from fekit.checking.judging import Examiner
from fekit.checking.running import own_line
from fekit.checking.showing import shown
from fekit.checking.verdict import Verdict
from fekit.checking.worked import Solutions
from fekit.course_files import chapters

# One seed, so that the input a learner is debugging does not change between checks.
PRACTICE_SEED = 0
_hints_shown: Counter[str] = Counter()


@functools.cache
def _examiner(exercise: Exercise) -> Examiner:
    return Examiner(exercise, PRACTICE_SEED)


def check(exercise_id: str, answer: Any) -> Verdict:
    """Try `answer` on generated inputs and show a card. The result has `.passed` and `.message`."""
    examiner = _examiner(find_exercise(exercise_id))
    try:
        verdict = examiner.check(answer)
    except KeyboardInterrupt as interrupt:
        line = own_line(interrupt, answer)
        advice = f"Interrupted at {line}\nDoes a loop there never end?" if line else "Interrupted."
        # IPython shows this in place of the frames from inside fekit.
        interrupt._render_traceback_ = lambda: [advice]  # type: ignore[attr-defined]
        raise
    try:
        record.save(verdict)
    except OSError as error:
        note = f"(Your progress was not saved: {error.strerror}.)"
        verdict = replace(verdict, evidence=f"{verdict.evidence}\n{note}")
    return shown(with_setup_advice(verdict))


def hint(exercise_id: str) -> Hint:
    """The next hint. After the last they start again."""
    hints = find_exercise(exercise_id).hints
    number = _hints_shown[exercise_id] % len(hints) + 1
    _hints_shown[exercise_id] += 1
    message = hints[number - 1]
    if number == len(hints):
        message += f"\n{solution_advice(exercise_id)}"
    return shown(Hint(f"Hint {number} of {len(hints)}: {exercise_id}", message))


def solution(exercise_id: str) -> WorkedSolution:
    """The worked answer, with its reasoning."""
    section = Solutions.of_chapter(find_exercise(exercise_id).chapter).section(exercise_id)
    parts = [f"**Worked solution: {exercise_id}**"]
    for cell in section.worked_cells:
        parts.append(f"```python\n{cell.source}\n```" if cell.cell_type == "code" else cell.source)
        # The reasoning may quote these figures.
        outputs = cell.get("outputs", [])
        printed = (out.get("text") or out["data"].get("text/plain", "") for out in outputs)
        parts += [f"```text\n{text.rstrip()}\n```" for text in printed if text[:1] != "<"]
    return shown(WorkedSolution("\n\n".join(parts)))


def progress() -> Progress:
    """What is passed, tried and still to do, by chapter."""
    passed, tried = record.ids_marked("passed"), record.ids_marked("tried")
    table = {}
    for chapter in chapters():
        ids = [exercise.id for exercise in chapter_exercises(chapter.name)]
        table[chapter.stem] = ChapterProgress(
            passed=[id_ for id_ in ids if id_ in passed],
            tried=[id_ for id_ in ids if id_ in tried - passed],
            untouched=[id_ for id_ in ids if id_ not in tried | passed],
        )
    return shown(Progress(table))
