"""What is known of a failed attempt. It is all plain data, so the grader has it too."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from fekit.checking.case import Script
from fekit.checking.coerce import Wrong
from fekit.checking.compare import compare
from fekit.checking.compare_tables import Cells, pair_cells
from fekit.checking.results import Result
from fekit.checking.rules import Rules
from fekit.checking.serialize import Instance


@dataclass
class Miss:
    """One run of one case. `expected` is the solution's result, or None if that is secret."""

    script: Script
    got: Any
    expected: Any
    rules: Rules

    @property
    def inputs(self) -> dict[str, Any]:
        return {name: value for step in self.script for name, value in step.inputs.items()}

    @property
    def tables(self) -> dict[str, Any]:
        """The inputs that have rows."""
        kinds = pd.DataFrame | pd.Series | np.ndarray
        return {name: value for name, value in self.inputs.items() if isinstance(value, kinds)}

    @cached_property
    def columns(self) -> list[tuple[str, pd.Series]]:
        """Each column of the inputs. One of a frame goes by its own name."""
        return [
            (name if table.ndim == 1 else str(label), column)
            for name, table in self.tables.items()
            if table.ndim <= 2
            for label, column in pd.DataFrame(table).items()
        ]

    @cached_property
    def row_columns(self) -> list[tuple[str, pd.Series]]:
        """Those of `columns` that have the expected result's rows, in its order."""
        rows = self.cells.expected.index if self.cells else pd.Index([])
        columns = [(name, one) for name, one in self.columns if len(one) == len(rows)]
        if not hasattr(self.expected, "axes"):
            return columns
        return [
            (name, one if one.index.equals(rows) else one.loc[rows])
            for name, one in columns
            if one.index.equals(rows) or (one.index.is_unique and set(one.index) == set(rows))
        ]

    @property
    def numbers(self) -> tuple[np.ndarray, np.ndarray]:
        """The two results as tables of floats. Raises `ValueError` if they are no such things."""
        if self.cells is None:
            raise ValueError("the shapes differ")
        return self.cells.found.to_numpy(float), self.cells.expected.to_numpy(float)

    @cached_property
    def cells(self) -> Cells | None:
        """The two results cell by cell, if they have the same shape."""
        if self.expected is None or isinstance(self.expected, tuple | str | Instance):
            return None
        if isinstance(self.expected, dict) and not all(map(np.isscalar, self.expected.values())):
            return None
        try:
            return pair_cells(self.got, self.expected, self.rules)
        except (Wrong, ValueError, TypeError):
            return None


@dataclass
class Failure:
    """`result` and `misses[0]` are of the first input that failed, and the other misses follow.

    Where a judge decides, `is_judged` is set and the solution's results are only a guide to form.
    `needed` are the names of the arguments that the solution uses and the answer never reads.
    """

    name: str
    evidence: str
    result: Result
    misses: list[Miss]
    is_judged: bool = False
    needed: tuple[str, ...] = ()

    @property
    def miss(self) -> Miss:
        return self.misses[0]

    def always(self, holds: Callable[[Miss], bool]) -> bool:
        """A pattern is a cause only if every wrong result shows it."""
        return all(map(holds, self.misses))


def is_same(got: Any, expected: Any, rules: Rules) -> bool:
    try:
        compare(got, expected, rules)
    except (Wrong, ValueError, TypeError):
        return False
    return True


def rows_of(value: Any) -> int:
    """It is -1 for what has no rows, such as a number."""
    return len(value) if isinstance(value, pd.DataFrame | pd.Series | np.ndarray | list) else -1
