"""What the grader sends to a student's process. It holds inputs, and nothing that judges."""

from dataclasses import dataclass
from typing import NamedTuple

from fekit.grading.limits import Limits

# Reported in place of an error that a short cut may have caused.
SHORT_CUT = "short cut"


class Place(NamedTuple):
    """A statement: its cell, counted from 1 among all cells, and its first line there."""

    cell: int
    line: int
    column: int = 0

    def __str__(self) -> str:
        return f"cell {self.cell}, line {self.line}"


class Question(NamedTuple):
    """The name to look for, and the pickled scripts to run it on."""

    name: str
    scripts: bytes


@dataclass(frozen=True)
class Job:
    """A run that is not `careful` takes two short cuts: it draws no stand-alone plot, and its
    answers share one process."""

    cells: dict[int, str]
    files: dict[str, bytes]
    questions: dict[str, Question]
    left_out: frozenset[Place]
    definitions_only: bool
    careful: bool
    limits: Limits
    may_fork: bool
