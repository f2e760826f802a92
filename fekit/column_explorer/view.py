"""The explorer that `fekit.explore` shows."""

import warnings
from collections.abc import Hashable, Iterable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from scipy import sparse, stats

from fekit.column_explorer import panels
from fekit.column_explorer.code import run
from fekit.column_explorer.columns import Column, read_column
from fekit.column_explorer.problem import Problem
from fekit.column_explorer.recipe import MODELS, write_recipe
from fekit.column_explorer.treatments import Treatment, treatments_for
from fekit.errors import FekitError
from fekit.widgets import Choice, Explorer, Readout, Toggle

MOST_OTHER_COLUMNS = 40
NOTHING = "(none suits it)"


def explore(data: pd.DataFrame, target: Hashable, time: Hashable | None = None) -> "ColumnExplorer":
    """Pick a column and a treatment; see before and after, the change in score, and the code.

    `target` and `time` are column names. With `time`, every fold is scored on rows later than
    those it was fitted on. `data` is not changed.
    """
    return ColumnExplorer(Problem(data, target, time))


class ColumnExplorer(Explorer):
    alt = "The column before and after the treatment, and the score of each fold for both."
    size = (10, 3.4)

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.places: dict[str, int] = {}
        for place, name in enumerate(problem.data.columns):
            label = str(name)
            while label in self.places or not label.strip():
                label += f" (column {place + 1})"
            if place != problem.target_place:
                self.places[label] = place
        if not self.places:
            raise FekitError("data has no column but the target, so there is nothing to explore.")
        self.column = cache(lambda label: read_column(problem.rows, self.places[label]))
        usable = (label for label in self.places if self.column(label).kind != "unusable")
        self.controls = {
            "column": Choice("Column", self.places, start=next(usable, None)),
            "treatment": Choice("Treatment", lambda s: self._treatments(s["column"]) or [NOTHING]),
            "model": Choice("Model", MODELS),
            "others": Toggle("With the other columns"),
        }
        super().__init__()

    @property
    def code(self) -> str:
        """The code on show. It expects the table under the name `data`."""
        return self.readout.details

    def _treatments(self, label: str) -> dict[str, Treatment]:
        return treatments_for(self.column(label), self.problem.classes)

    def draw(self, figure: Figure) -> Iterable[Artist]:
        # Placed by hand, with room for the longest labels that any column can bring.
        self.axes = [figure.add_axes((left, 0.17, 0.22, 0.72)) for left in (0.1, 0.435, 0.76)]
        figure.set_layout_engine("none")
        return self.axes

    def update(self, column: str, treatment: str, model: str, others: bool) -> Readout:
        for axes in self.axes:
            axes.clear()
            axes.set_axis_off()
        chosen = self.column(column)
        if chosen.kind == "unusable":
            panels.draw_message(self.axes[1], chosen.note)
            return Readout(
                " ".join([f"{column} cannot be used.", chosen.note, *self.problem.notes])
            )
        pair = self._treatments(column)[treatment]
        company = self._other_columns(column) if others else {}
        code = write_recipe(self.problem, column, chosen, pair, model, company)
        try:
            with warnings.catch_warnings(action="ignore"):
                result = self._run_and_draw(code, column, chosen, pair)
        except (ValueError, OverflowError) as error:
            cause = [line for line in str(error).splitlines() if line.startswith("ValueError")]
            reason = (cause[0] if cause else str(error)).removeprefix("ValueError: ")
            for axes in self.axes:
                axes.clear()
                axes.set_axis_off()
            panels.draw_message(self.axes[1], f"No score. {reason}")
            return Readout(f"{column}, {treatment}: no score. {reason}")
        count = sum(map(len, company.values()))
        context = f"with {count} of the other columns" if count else "alone"
        line = f"{column} {context}, {pair.before.name} → {treatment}. {result}"
        return Readout(" ".join(filter(None, [line, chosen.note, *self.problem.notes])), code)

    def _run_and_draw(self, code: str, label: str, column: Column, pair: Treatment) -> str:
        made = run(code, data=self.problem.data)
        scores = made["scores"].replace([np.inf, -np.inf], np.nan).dropna()
        if len(scores) < 2:
            raise ValueError(
                "Fewer than two folds could be scored: they hold too few rows, one class only, "
                "or values too large to compute with."
            )
        change = scores["after"] - scores["before"]
        verdict = _verdict(change)
        for axes in self.axes:
            axes.set_axis_on()
        panels.draw_before(self.axes[0], label, column)
        panels.draw_after(self.axes[1], pair.after.name, _treated(made, label, column))
        panels.draw_scores(self.axes[2], scores, self.problem.measure, verdict)
        folds = "folds" if self.problem.time is None else "forward-only folds"
        failed = len(made["scores"]) - len(scores)
        return (
            f"{self.problem.measure} {_rounded(scores['before'].mean()):.3f} → "
            f"{_rounded(scores['after'].mean()):.3f}, a change of {_rounded(change.mean()):+.3f} "
            f"± {change.std():.3f} (standard deviation over {len(scores)} {folds}"
            f"{f'; {failed} more could not be scored' * bool(failed)}). {verdict}."
        )

    def _other_columns(self, chosen: str) -> dict[str, list[str]]:
        """Plainly named numbers and categories, in the table's order."""
        groups: dict[str, list[str]] = {"numbers": [], "categories": []}
        for label, place in self.places.items():
            if sum(map(len, groups.values())) == MOST_OTHER_COLUMNS:
                break
            column = self.column(label)
            if label == chosen or not column.code.startswith(f"rows[{label!r}]"):
                continue
            if column.kind == "category":
                groups["categories"].append(label)
            elif self.problem.rows.iloc[:, place].dtype.kind in "iuf":
                groups["numbers"].append(label)
        return groups


def _rounded(score: float) -> float:
    return round(score, 3) + 0.0  # no "-0.000"


def _verdict(change: pd.Series) -> str:
    if change.abs().max() < 0.0005:
        return "No change"
    # Folds share training rows, so the usual standard error is widened (Nadeau and Bengio).
    error = change.std() * np.sqrt(1 / len(change) + 1 / (len(change) - 1))
    if abs(change.mean()) <= max(stats.t.ppf(0.95, len(change) - 1) * error, 0.0005):
        return "No clear change"
    return "It helps" if change.mean() > 0 else "It hurts"


def _treated(made: dict[str, Any], label: str, column: Column) -> pd.DataFrame:
    """The treatment fitted on all the rows used. This is for the picture, never for a score."""
    pipeline = made["after"]
    inputs = made["X"][label if column.kind in ("date", "text") else [label]]
    values = pipeline.fit_transform(inputs, made["y"])
    features = pd.DataFrame(values.toarray() if sparse.issparse(values) else values)
    last = pipeline[-1]
    if hasattr(last, "bin_edges_"):
        features.columns = [f"from {edge:.4g}" for edge in last.bin_edges_[0][:-1]]
    elif hasattr(last, "bsplines_"):
        features.columns = [f"spline {number + 1}" for number in features.columns]
    else:
        names = [name.removeprefix(f"{label}_") for name in last.get_feature_names_out()]
        features.columns = [name.replace("infrequent_sklearn", "(rare)") for name in names]
    return features
