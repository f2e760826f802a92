"""What `find_leaks` found, as data, as text and as a card."""

from collections.abc import Hashable
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import pandas as pd

ABSENT = "(no such column)"
MOST_SHOWN = 10
NO_PROOF = (
    "A clean result is no proof: only these experiments were tried, on this table. "
    "Ask of every column whether it is known at the moment of prediction."
)
MEANINGS = {
    "target": "depends on its own row's target",
    "future": "depends on later rows",
    "other_rows": "depends on the other rows it is computed with",
}
CURES = {
    "target": "Keep a row's own target out of its features: shift(1) before a window, "
    "cross-fit an encoder (TargetEncoder.fit_transform), or drop the column.",
    "future": "Use only what is known at the row's time: sort by time, end windows at the "
    "row, fill forwards, and use expanding statistics or ones fitted on training rows.",
    "other_rows": "Learn the statistic from the training rows in a transformer's fit, only "
    "apply it in transform, and put that transformer inside the pipeline.",
}


def show(value: Any, digits: int = 4) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(show(part) for part in value)})"
    if pd.isna(value):
        return "missing"
    if isinstance(value, float | np.floating):
        whole_digits = len(f"{abs(value):.0f}") if abs(float(value)) < 1e15 else 0
        return f"{value + 0.0:.{max(digits, whole_digits)}g}"
    text = str(value).removesuffix(" 00:00:00")
    return text if len(text) <= 60 else text[:59] + "…"


def _plain(value: Any) -> Any:
    if isinstance(value, np.datetime64 | np.timedelta64):
        return pd.Series([value]).iloc[0]
    return value.item() if isinstance(value, np.generic) else value


@dataclass(frozen=True, repr=False)
class Leak:
    """In `row` (an index label), `column` went from `before` to `after` in an experiment."""

    kind: str
    column: Hashable
    row: Hashable
    before: Any
    after: Any
    experiment: str

    @classmethod
    def of(cls, kind: str, column: Any, row: Any, before: Any, after: Any, how: str) -> "Leak":
        return cls(kind, _plain(column), _plain(row), _plain(before), _plain(after), how)

    @property
    def evidence(self) -> str:
        digits = next((d for d in range(4, 17) if show(self.before, d) != show(self.after, d)), 17)
        return (
            f"In row {show(self.row)} it went from {show(self.before, digits)} to "
            f"{show(self.after, digits)} when {self.experiment}."
        )

    @property
    def cure(self) -> str:
        return CURES[self.kind]

    def __repr__(self) -> str:
        return f"[{self.kind}] {self.column!r} {MEANINGS[self.kind]}. {self.evidence}"


@dataclass(frozen=True, repr=False)
class Suspicion:
    """A column that is too good on its own. That may be a leak, or an easy problem."""

    column: Hashable
    measure: str
    score: float

    def __repr__(self) -> str:
        return (
            f"{_plain(self.column)!r} alone predicts the target almost perfectly "
            f"({self.measure} {self.score:.2f}). Is it known before the target is?"
        )


@dataclass(frozen=True, repr=False)
class LeakReport:
    leaks: list[Leak]
    suspicions: list[Suspicion]
    random_columns: list[Hashable]
    tried: list[str]
    notes: list[str]
    calls: int

    @property
    def headline(self) -> str:
        count = len(self.leaks)
        found = f"{count} leak{'s' * (count > 1)} found" if count else "No leak found"
        doubts = len(self.suspicions)
        return found + (f", {doubts} suspicious column{'s' * (doubts > 1)}" if doubts else "")

    def _sections(self) -> list[tuple[str, list[str]]]:
        kinds = dict.fromkeys(leak.kind for leak in self.leaks)
        sections = [
            ("Leaks", _first_few(self.leaks, "leaks")),
            ("Usual cure", [f"[{kind}] {CURES[kind]}" for kind in kinds]),
            ("Suspicions", _first_few(self.suspicions, "suspicions")),
            ("Tried", self.tried),
            ("Notes", self.notes),
        ]
        return [(title, lines) for title, lines in sections if lines]

    def __repr__(self) -> str:
        lines = [f"{self.headline}."]
        for title, items in self._sections():
            lines += [f"{title}:", *(f"  - {item}" for item in items)]
        return "\n".join([*lines, NO_PROOF])

    def _repr_html_(self) -> str:
        mark, colour = ("?", "#b8860b") if self.suspicions else ("✓", "#009e73")
        if self.leaks:
            mark, colour = "✗", "#d55e00"
        body = "".join(
            f'<div style="margin-top:.6em;font-weight:600">{title}</div>'
            '<ul style="margin:.2em 0;padding-left:1.4em">'
            + "".join(f"<li>{escape(item)}</li>" for item in items)
            + "</ul>"
            for title, items in self._sections()
        )
        # Text takes the theme's colour over a see-through tint. The classes keep MathJax
        # away from dollar signs in column names.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:56em;padding:.7em 1em;'
            f"border-left:5px solid {colour};border-radius:4px;background:{colour}1a;"
            'line-height:1.45;overflow-wrap:anywhere">'
            f'<div style="font-size:1.15em;font-weight:700">{mark} {self.headline}</div>{body}'
            f'<div style="margin-top:.6em;font-style:italic">{NO_PROOF}</div></div>'
        )


def _first_few(findings: list, attribute: str) -> list[str]:
    hidden = len(findings) - MOST_SHOWN
    rest = [f"… and {hidden} more in .{attribute}"] if hidden > 0 else []
    return [*map(repr, findings[:MOST_SHOWN]), *rest]
