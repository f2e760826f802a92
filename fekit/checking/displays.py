"""How a hint, a worked solution and the progress table appear."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from fekit.checking.cards import card, prose
from fekit.checking.showing import ShownOnce

_BLUE = "#0072b2"


@dataclass(frozen=True, repr=False)
class Hint(ShownOnce):
    heading: str
    message: str

    def __repr__(self) -> str:
        return f"{self.heading}\n{self.message}"

    def _repr_html_(self) -> str:
        return card(self.heading, prose(self.message), _BLUE)


@dataclass(frozen=True, repr=False)
class WorkedSolution(ShownOnce):
    message: str

    def __repr__(self) -> str:
        return self.message

    def _repr_markdown_(self) -> str:
        return self.message


class ChapterProgress(NamedTuple):
    """Exercise ids by state. `tried` have been checked and have never passed."""

    passed: list[str]
    tried: list[str]
    untouched: list[str]

    @property
    def total(self) -> int:
        return sum(map(len, self))

    def cells(self) -> tuple[str, str, str]:
        marks = "✓" * len(self.passed) + "✗" * len(self.tried) + "○" * len(self.untouched)
        to_do = self.tried + self.untouched
        return f"{len(self.passed)} of {self.total}", marks, to_do[0] if to_do else "done"


@dataclass(frozen=True, repr=False)
class Progress(ShownOnce):
    chapters: dict[str, ChapterProgress]

    def _heading(self) -> str:
        passed = sum(len(chapter.passed) for chapter in self.chapters.values())
        total = sum(chapter.total for chapter in self.chapters.values())
        return f"{passed} of {total} exercises passed"

    def _rows(self) -> list[tuple[str, ...]]:
        header = ("Chapter", "Passed", "Exercises", "Next")
        return [header, *((stem, *chapter.cells()) for stem, chapter in self.chapters.items())]

    def __repr__(self) -> str:
        lines = ("{:<20}{:<9}{:<11}{}".format(*row) for row in self._rows())
        return "\n".join([self._heading(), *lines])

    def _repr_html_(self) -> str:
        rows = ""
        for number, row in enumerate(self._rows()):
            tag = "td" if number else "th"
            cells = (f'<{tag} style="text-align:left">{escape(text)}</{tag}>' for text in row)
            rows += f"<tr>{''.join(cells)}</tr>"
        key = prose("✓ passed   ✗ tried   ○ not attempted")
        return card(self._heading(), f'<table style="margin-left:0">{rows}</table>{key}', _BLUE)
