"""Find the cell that broke an answer, by running the notebook again and trying it after each."""

import re
from typing import NamedTuple

from fekit.grading.execute.judge import Judge
from fekit.grading.execute.listener import run_once
from fekit.grading.execute.record import Record, Result
from fekit.grading.execute.run import make_job
from fekit.grading.execute.sandbox.launcher import Launcher
from fekit.grading.execute.student.protocol import Moment, Notebook, Place, Trial
from fekit.grading.intake.notebooks import cells_defining

_BINDING = re.compile(r"^(?:(?:def|class|del|for)[ \t]+(\w+)|(\w+)[ \t]*[-+*/]?=(?!=))", re.M)
_SETTING = re.compile(r"\b(set_config|set_option|options\.[\w.]+[ \t]*=|seterr)\b")


class Breakage(NamedTuple):
    """An answer was better after the cell `before` than it has been since `cell`."""

    before: int
    cell: int


def find_breakages(
    launcher: Launcher, judge: Judge, notebook: Notebook, record: Record
) -> dict[str, Breakage]:
    """By exercise, for the answers that are worse at the end than they once were."""
    breakages = {}
    for exercise, question in judge.questions.items():
        first = _first_cell_to_trace(exercise, question.name, notebook, record)
        if first and (found := _trace(launcher, judge, notebook, record, exercise, first)):
            breakages[exercise] = found
    return breakages


def _first_cell_to_trace(exercise: str, name: str, notebook: Notebook, record: Record) -> int:
    """Where the answer may have been better than at the end, or 0. A trace costs a whole run."""
    final = record.results.get(record.final_trial(exercise))
    if final is None or record.definitions_only:
        return 0
    if check := record.best_check(exercise):
        checked = record.results[check]
        passed = checked.credit >= 1
        is_worse = (final.changed or final.stopped) if passed else final.credit < checked.credit
        return check.place.cell if is_worse and checked.has_own_name else 0
    homes = cells_defining(name, notebook.cells)
    if homes and final.credit < 1 and _may_be_disturbed(homes[0], notebook.cells):
        return homes[0]
    return 0


def _may_be_disturbed(home: int, cells: dict[int, str]) -> bool:
    """Whether a later cell changes a library's settings, or binds again a name that `home` uses."""
    earlier = "\n".join(source for number, source in cells.items() if number <= home)
    later = "\n".join(source for number, source in cells.items() if number > home)
    rebound = _names_bound(earlier) & _names_bound(later)
    return bool(rebound & set(re.findall(r"\w+", cells[home])) or _SETTING.search(later))


def _names_bound(source: str) -> set[str]:
    return {"".join(groups) for groups in _BINDING.findall(source)}


def _trace(
    launcher: Launcher, judge: Judge, notebook: Notebook, record: Record, exercise: str, first: int
) -> Breakage | None:
    traced = Trial(exercise, Moment.AFTER_CELL, Place(first))
    trace = Record(left_out=record.left_out)
    ending = run_once(launcher, judge, make_job(launcher, judge, notebook, trace, traced), trace)
    if isinstance(ending.step, Trial) and ending.step.moment is Moment.AFTER_CELL:
        trace.add(ending.step, Result())  # it may never have come back
    credits = [
        (trial.place.cell, result.credit)
        for trial, result in trace.results.items()
        if trial.moment is Moment.AFTER_CELL
    ]
    if check := record.best_check(exercise):
        credits.insert(0, (first, record.results[check].credit))
    best = max((credit for _, credit in credits), default=0)
    at_best = [number for number, (_, credit) in enumerate(credits) if credit == best]
    if not at_best or at_best[-1] == len(credits) - 1:
        return None
    return Breakage(credits[at_best[-1]][0], credits[at_best[-1] + 1][0])
