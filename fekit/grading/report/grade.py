"""One student's line in the results."""

from dataclasses import dataclass, field

from fekit.checking.verdict import Status


@dataclass(frozen=True)
class Grade:
    """What the tables need to know of a student. `scores` is empty if there is a `problem`.

    `student` is unique in the class, and `handed_in_as` is the name on their files.
    """

    student: str
    site: str = ""
    site_id: str = ""
    late: bool | None = None
    problem: str = ""
    notes: str = ""
    scores: dict[str, float] = field(default_factory=dict)
    outcomes: dict[str, tuple[Status, str]] = field(default_factory=dict)
    page: str = ""
    handed_in_as: str = ""

    @property
    def total(self) -> float | None:
        return None if self.problem else round(sum(self.scores.values()), 4)

    @property
    def status(self) -> str:
        return f"not graded: {self.problem}" if self.problem else "graded"


def number(value: float | None, places: int = 4) -> str:
    """A score without trailing zeros. No score is no text."""
    return "" if value is None else f"{value:.{places}f}".rstrip("0").rstrip(".")
