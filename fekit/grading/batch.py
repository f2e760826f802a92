"""Mark many submissions at once, and skip the notebooks that an earlier run has marked."""

import itertools
import json
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

import joblib
import psutil

from fekit.errors import FekitError
from fekit.grading.assignment import Assignment
from fekit.grading.execute.grader import NotebookGrader
from fekit.grading.execute.sandbox.launcher import Launcher
from fekit.grading.intake.hand_in import Candidate, open_submission
from fekit.grading.intake.submissions import Submission
from fekit.grading.limits import Limits
from fekit.grading.marks import Marks
from fekit.grading.output import Output, digest


class Marked(NamedTuple):
    """The marks of the file that counts."""

    submission: Submission
    file: str
    late: bool | None
    marks: Marks
    recalled: bool


def default_jobs(limits: Limits) -> int:
    """One for each core, if there is memory for half of them to reach their limit."""
    return max(1, min(joblib.cpu_count(), 2 * psutil.virtual_memory().total // limits.memory))


class Batch:
    """Notebooks run in parallel. Their results are judged one at a time."""

    def __init__(self, assignment: Assignment, launcher: Launcher, store: Output | None) -> None:
        self._assignment, self._launcher, self._store = assignment, launcher, store
        self._grader = NotebookGrader(assignment, launcher)

    def mark(self, submissions: Iterable[Submission], jobs: int) -> Generator[Marked]:
        """In the order that they finish. Only a few are in memory at a time."""
        waiting = iter(submissions)
        running: set = set()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                while True:
                    for submission in itertools.islice(waiting, 2 * jobs - len(running)):
                        running.add(pool.submit(self._mark_whatever_comes, submission))
                    if not running:
                        return
                    # An endless wait can sleep through Ctrl-C until a notebook finishes.
                    finished, running = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
                    for future in finished:
                        yield future.result()
            finally:
                if running:
                    self._launcher.stop()

    def _mark_whatever_comes(self, submission: Submission) -> Marked:
        try:
            return self._mark_student(submission)
        except (FekitError, OSError):  # a fault of the assignment or the machine stops everything
            raise
        except Exception as error:
            marks = Marks(problem=f"fekit failed on it with {error!r:.200}")
            return Marked(submission, "", None, marks, recalled=False)

    def _mark_student(self, submission: Submission) -> Marked:
        answers = {exercise.id: exercise.name for exercise in self._assignment.exercises}
        hand_in = open_submission(submission, answers)
        options, runs, recalls = [], 0, 0
        for candidate in hand_in.candidates:
            code, files = json.dumps(candidate.cells), candidate.files
            key = digest(self._grader.identity, submission.student, code, *files, *files.values())
            if candidate.problem:
                marks = Marks(problem=candidate.problem)
            elif earlier := self._recall(key):
                marks, recalls = earlier, recalls + 1
            else:
                marks, runs = self._grader.grade(candidate.cells, files), runs + 1
                if self._store:
                    self._store.remember(key, marks.to_json())
            options.append((candidate, marks))
        best, marks = self._choose(submission, options)
        marks.notes += hand_in.notes
        return Marked(submission, best.name, best.late, marks, recalls > 0 and not runs)

    def _recall(self, key: str) -> Marks | None:
        with suppress(ValueError):  # nothing stored, or a power cut has emptied the file
            return Marks.from_json(self._store.recall(key)) if self._store else None
        return None

    def _choose(
        self, submission: Submission, options: list[tuple[Candidate, Marks]]
    ) -> tuple[Candidate, Marks]:
        """Of several notebooks, the one with the highest total counts."""
        totals = [
            -1 if marks.problem else sum(marks.scores(self._assignment.points).values())
            for _, marks in options
        ]
        best, marks = options[totals.index(max(totals))]
        if len(options) > 1:
            summary = "; ".join(
                f"{candidate.name} ({other.problem or f'{total:g} points'}"
                f"{', late' if candidate.late else ''})"
                for (candidate, other), total in list(zip(options, totals, strict=True))[:10]
            )
            rule = "" if marks.problem else f" The highest total counts: {best.name}."
            marks.notes.insert(0, f"{len(options)} files: {summary}.{rule}")
        return best, marks
