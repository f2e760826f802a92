"""What the judge concluded about one answer."""

from dataclasses import dataclass
from enum import StrEnum

from fekit.checking.cards import GREY, card, folded, prose
from fekit.checking.showing import ShownOnce


class Status(StrEnum):
    PASSED = "passed"
    PARTIAL = "partly right"
    WRONG = "wrong"
    ERROR = "error"
    NOT_ATTEMPTED = "not attempted"


LOOKS = {
    Status.PASSED: ("✓ Passed", "#009e73"),
    Status.PARTIAL: ("◐ Partly right", "#0072b2"),
    Status.WRONG: ("✗ Not yet", "#d55e00"),
    Status.ERROR: ("! Error", "#d55e00"),
    Status.NOT_ATTEMPTED: ("○ Not attempted", GREY),
}


@dataclass(frozen=True, repr=False)
class Verdict(ShownOnce):
    """What a check found. It displays as a card, and is true if the answer passed.

    `passed` is that as a bool, and `message` is all of its text.

    Parameters
    ----------
    exercise
        The exercise's id.
    status
        "passed", "partly right", "wrong", "error" or "not attempted".
    evidence
        What was observed, such as the first value that differs.
    diagnosis
        The cause, or empty if none was found.
    inputs
        The input on which it failed, as text.
    credit
        The share of the points, from 0 to 1.

    Examples
    --------
    >>> verdict = fekit.check("features.bmi", lambda p: p["weight_kg"] / p["height_cm"] ** 2)
    >>> verdict.passed, bool(verdict.diagnosis)
    (False, True)
    """

    exercise: str
    status: Status
    evidence: str
    diagnosis: str = ""
    inputs: str = ""
    credit: float = 0.0

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @property
    def message(self) -> str:
        return "\n".join(filter(None, [self.diagnosis, self.evidence, self.inputs]))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self._heading(), self.diagnosis, self.evidence]))

    def _heading(self) -> str:
        return f"{LOOKS[self.status][0]}: {self.exercise}"

    def _colour(self) -> str:
        return LOOKS[self.status][1]

    def _repr_html_(self) -> str:
        body = "".join(prose(text) for text in (self.diagnosis, self.evidence) if text)
        if self.inputs:
            body += folded("The input it was tried on", self.inputs)
        return card(self._heading(), body, self._colour())
