"""What the grader sends to a student's process. It holds inputs, and nothing that judges."""

from dataclasses import dataclass
from typing import NamedTuple

from fekit.grading.limits import Limits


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
    cells: dict[int, str]
    files: dict[str, bytes]
    questions: dict[str, Question]
    left_out: frozenset[Place]
    definitions_only: bool
    limits: Limits
    may_fork: bool
