"""The outcome for one notebook, and for one student."""

import json
from dataclasses import asdict, dataclass, field
from typing import Self

from fekit.checking.verdict import Status, Verdict


@dataclass
class Marks:
    """Either a verdict for every exercise, or the `problem` that prevented any.

    `notes` say what was stopped, and `errors` what raised an exception, each with its place.
    """

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def scores(self, points: dict[str, float]) -> dict[str, float]:
        return {id_: round(points[id_] * one.credit, 4) for id_, one in self.verdicts.items()}

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        stored = json.loads(text)
        for id_, fields in stored["verdicts"].items():
            stored["verdicts"][id_] = Verdict(**{**fields, "status": Status(fields["status"])})
        return cls(**stored)


@dataclass(frozen=True)
class Grade:
    """What the tables need to know of a student. `scores` is empty if there is a `problem`."""

    student: str
    site: str = ""
    site_id: str = ""
    late: bool | None = None
    problem: str = ""
    notes: str = ""
    scores: dict[str, float] = field(default_factory=dict)
    outcomes: dict[str, tuple[Status, str]] = field(default_factory=dict)
    page: str = ""

    @property
    def total(self) -> float | None:
        return None if self.problem else round(sum(self.scores.values()), 4)

    @property
    def status(self) -> str:
        return f"not graded: {self.problem}" if self.problem else "graded"


def number(value: float | None, places: int = 4) -> str:
    """A score without trailing zeros. No score is no text."""
    return "" if value is None else f"{value:.{places}f}".rstrip("0").rstrip(".")
