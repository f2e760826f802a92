"""Turn what came out of a student's process into verdicts, in the teacher's process."""

import json
import sys
from collections import OrderedDict
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import cloudpickle

import fekit
import fekit.exercises
from fekit.checking.judging import Examiner
from fekit.checking.verdict import Status, Verdict
from fekit.grading.assignment import Assignment
from fekit.grading.execute.sitting import Sitting
from fekit.grading.execute.student.job import Question
from fekit.grading.intake.notebooks import cells_defining
from fekit.grading.limits import Limits
from fekit.grading.marks import Marks
from fekit.grading.output import digest

_REMEMBERED_VERDICTS = 512
_LONGEST_EVIDENCE = 2000


class Marker:
    def __init__(self, assignment: Assignment, limits: Limits) -> None:
        self._explain = limits.explain
        self._examiners = {one.id: Examiner(one, assignment.seed) for one in assignment.exercises}
        # An input may be a function, and the student's process cannot import its module.
        cloudpickle.register_pickle_by_value(fekit.exercises)
        try:
            self.questions = {
                id_: Question(examiner.exercise.name, cloudpickle.dumps(examiner.scripts))
                for id_, examiner in self._examiners.items()
            }
        finally:
            cloudpickle.unregister_pickle_by_value(fekit.exercises)
        self.identity = _identity(assignment)
        self._verdicts: OrderedDict[str, Verdict] = OrderedDict()

    def mark(self, sitting: Sitting, cells: dict[int, str]) -> Marks:
        notes = [
            f"The statement at {place} {cause}, so it was left out."
            if place.line
            else f"Cell {place.cell} {cause}, so it was left out."
            for place, cause in sorted(sitting.left_out.items())
        ]
        errors = [f"At {place}: {text}" for place, text in sitting.errors.items()]
        if sitting.abandoned:
            return Marks(problem="the notebook had to be stopped too often", notes=notes)
        if sitting.definitions_only:
            notes.append("The notebook could not be run in full, so only its definitions were run.")
        names = [question.name for question in self.questions.values()]
        if len(sitting.missing) == len(names) and not any(cells_defining(n, cells) for n in names):
            return Marks(problem="wrong notebook (it defines none of the answers)")
        notes += [
            f"The answer to {id_} {self._explain(why)}." for id_, why in sitting.failed.items()
        ]
        verdicts = {id_: self._verdict(id_, sitting, cells) for id_ in self.questions}
        return Marks(verdicts, notes=notes, errors=errors)

    def _verdict(self, id_: str, sitting: Sitting, cells: dict[int, str]) -> Verdict:
        name = self.questions[id_].name
        if id_ in sitting.failed:
            return Verdict(id_, Status.ERROR, f"`{name}` {self._explain(sitting.failed[id_])}.")
        homes = cells_defining(name, cells)
        troubles = [
            f"At {place}: {text}"
            for place, text in (*sitting.errors.items(), *sitting.left_out.items())
            if place.cell in homes
        ]
        if id_ in sitting.missing:
            absent = f"Nothing is called `{name}` after the notebook has run."
            status = Status.ERROR if troubles else Status.NOT_ATTEMPTED
            return Verdict(id_, status, "\n".join([absent, *troubles[-3:]]))
        sitting.attempts[id_].seek(0)
        verdict = self._judge(id_, sitting.attempts[id_].read())
        if verdict.status is Status.NOT_ATTEMPTED:
            untouched = f"`{name}` is still as it was given."
            status = Status.ERROR if troubles else verdict.status
            return Verdict(id_, status, "\n".join([untouched, *troubles[-3:]]))
        return verdict

    def _judge(self, id_: str, attempt: bytes) -> Verdict:
        # Many students give the very same result.
        if (key := digest(id_, attempt)) not in self._verdicts:
            try:
                data = json.loads(attempt)
            except (ValueError, RecursionError):
                data = None
            verdict = self._examiners[id_].judge(data)
            self._verdicts[key] = replace(verdict, evidence=verdict.evidence[:_LONGEST_EVIDENCE])
            if len(self._verdicts) > _REMEMBERED_VERDICTS:
                self._verdicts.popitem(last=False)
        self._verdicts.move_to_end(key)
        return self._verdicts[key]


def doubtful(sitting: Sitting, marks: Marks) -> list[str]:
    """The answers that may have lost points to a short cut, and not to a fault of their own."""
    ran = {*sitting.attempts, *(id_ for id_, cause in sitting.failed.items() if cause != "time")}
    return [
        id_
        for id_, verdict in marks.verdicts.items()
        if id_ in ran
        and verdict.status not in (Status.PASSED, Status.NOT_ATTEMPTED)
        and not verdict.diagnosis
    ]


def _identity(assignment: Assignment) -> str:
    """Changes whenever a stored verdict might. Points do not: they are applied afterwards."""
    code = [path.read_bytes() for path in sorted(Path(fekit.__path__[0]).rglob("*.py"))]
    libraries = [sys.version, *map(version, ("numpy", "pandas", "scikit-learn"))]
    ids = [exercise.id for exercise in assignment.exercises]
    return digest(str(assignment.seed), *ids, *assignment.private.values(), *libraries, *code)
