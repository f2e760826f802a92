"""Get a notebook's answers out of it, running it again without whatever had to be stopped."""

import json
import pickle
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any

from fekit.grading.execute.sandbox.launcher import Launcher, Run
from fekit.grading.execute.sandbox.watchdog import Watchdog
from fekit.grading.execute.student.job import SHORT_CUT, Job, Place, Question
from fekit.grading.limits import MB

_LONGEST_REPORT = 8192
_MOST_REPORTS = 200_000
_MOST_ERRORS = 200
# Parsed JSON takes many times the room of its text, unless that is mostly long strings.
_MOST_VALUES, _MOST_CONTAINERS = 20_000_000, 2_000_000


@dataclass
class Sitting:
    """How a notebook ran. Each exercise ends in one of `attempts`, `missing` and `failed`.

    `failed` holds causes, which `Limits.explain` puts into words.
    """

    attempts: dict[str, IO[bytes]] = field(default_factory=dict)
    missing: set[str] = field(default_factory=set)
    failed: dict[str, str] = field(default_factory=dict)
    left_out: dict[Place, str] = field(default_factory=dict)
    errors: dict[Place, str] = field(default_factory=dict)
    definitions_only: bool = False
    seconds: float = 0
    careful: bool = False
    abandoned: bool = False

    def is_settled(self, exercise: str) -> bool:
        return exercise in self.attempts or exercise in self.missing or exercise in self.failed

    def reopen(self, exercises: list[str]) -> None:
        """Forget these answers, so that the next `sit` gets them again with no short cut."""
        self.careful, self.seconds = True, 0
        for exercise in exercises:
            self.failed.pop(exercise, None)
            if attempt := self.attempts.pop(exercise, None):
                attempt.close()

    def close(self) -> None:
        for attempt in self.attempts.values():
            attempt.close()


@dataclass
class _Ending:
    """Where a run was when it ended, and why it ended if that was early."""

    step: Place | str | None = None
    suspect: Place | None = None
    cause: str = "crash"


def sit(
    launcher: Launcher,
    cells: dict[int, str],
    files: dict[str, bytes],
    questions: dict[str, Question],
    sitting: Sitting,
) -> None:
    """Run the notebook until each question is settled in `sitting`."""
    limits = launcher.limits
    stops = 0
    accused: dict[Place | str | None, Place] = {}
    while remaining := {id_: q for id_, q in questions.items() if not sitting.is_settled(id_)}:
        left_out, only = frozenset(sitting.left_out), sitting.definitions_only
        job = Job(cells, files, remaining, left_out, only, sitting.careful, limits, launcher.forks)
        ending = _run(launcher, job, sitting)
        launcher.require_working()
        step, cause = ending.step, ending.cause
        if isinstance(step, str) and sitting.is_settled(step):
            continue
        if cause == SHORT_CUT and not sitting.careful:
            sitting.careful = True
            continue
        if ending.suspect and step not in accused and cause != "total":
            # Something in the background may be the cause, so try without that first.
            accused[step] = ending.suspect
            sitting.left_out[ending.suspect] = f"started something that {limits.explain(cause)}"
        else:
            if step in accused:
                sitting.left_out.pop(accused[step], None)
            if isinstance(step, str) and cause != "total":
                sitting.failed[step] = cause
                continue
            if isinstance(step, Place) and cause != "total":
                sitting.left_out[step] = limits.explain(cause)
        stops += 1
        if stops >= limits.stops or cause == "total":
            if sitting.definitions_only:
                sitting.abandoned = True
                break
            sitting.definitions_only, sitting.seconds, stops = True, 0, 0


def _run(launcher: Launcher, job: Job, sitting: Sitting) -> _Ending:
    ending, limits = _Ending(), job.limits
    sitting.errors.clear()
    total = limits.notebook_seconds + limits.seconds * len(job.questions) - sitting.seconds
    with (
        launcher.start() as run,
        Watchdog(run, limits, total) as watchdog,
        # What a student's code writes to the channel may be anything at all.
        suppress(OSError, ValueError, TypeError, RecursionError),
    ):
        run.send(pickle.dumps(job))
        for _ in range(_MOST_REPORTS):
            report = json.loads(run.reader.readline(_LONGEST_REPORT))
            if not _take(report, run, job, sitting, ending):
                break
            if "step" in report:
                watchdog.begin_step()
    # An answer that was stopped leaves the questions, and takes its allowance with it.
    allowance = limits.seconds if watchdog.cause == "time" and isinstance(ending.step, str) else 0
    sitting.seconds += watchdog.seconds - allowance
    if ending.cause == "crash":
        ending.cause = watchdog.cause or "crash"
    return ending


def _take(report: Any, run: Run, job: Job, sitting: Sitting, ending: _Ending) -> bool:
    """Record one report, and say whether to listen for more."""
    answering = ending.step if isinstance(ending.step, str) else None
    awaited = answering if answering and not sitting.is_settled(answering) else None
    match report:
        case {"step": step, "suspect": suspect} if not awaited:
            is_question = isinstance(step, str) and step in job.questions
            ending.step = step if is_question else _place(step, job)
            ending.suspect = _place(suspect, job) if suspect else None
            return not (is_question and sitting.is_settled(step))
        case {"error": place, "text": str(text)}:
            if len(sitting.errors) < _MOST_ERRORS:
                sitting.errors.setdefault(_place(place, job), text)
            return True
        case {"missing": str(exercise)} if exercise == awaited:
            sitting.missing.add(exercise)
            return True
        case {"attempt": str(exercise)} if exercise == awaited:
            if attempt := _spool(run.reader, job.limits.result):
                sitting.attempts[exercise] = attempt
                return True
            ending.cause, ending.suspect = "result", None
        case {"exhausted": str(cause)}:
            ending.cause, ending.suspect = cause, None
    return False


def _place(numbers: Any, job: Job) -> Place:
    place = Place(*numbers)
    if place.cell not in job.cells or not all(type(number) is int for number in place):
        raise ValueError("not a place in this notebook")
    return place


def _spool(reader: IO[bytes], most_bytes: int) -> IO[bytes] | None:
    """One line, kept on disk if it is long. None if it is too large to parse."""
    spool = tempfile.SpooledTemporaryFile(MB)  # noqa: SIM115 (the sitting closes it)
    values = containers = 0
    try:
        while spool.tell() < most_bytes and values < _MOST_VALUES and containers < _MOST_CONTAINERS:
            if not (piece := reader.readline(MB)):
                raise ValueError("the result was cut short")
            spool.write(piece)
            values += piece.count(b",")
            containers += piece.count(b"[") + piece.count(b"{")
            if piece.endswith(b"\n"):
                return spool
    except BaseException:
        spool.close()
        raise
    spool.close()
    return None
