"""Hold what `features` returned in one form, and say where two results differ."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

MOST_SPARSE_COLUMNS = 200
# A smaller move than this share of a column's spread is rounding error.
ROUNDING = 1e-6


@dataclass
class Change:
    """The cells of one column that differ. Rows are positions in the user's table."""

    column: Hashable
    rows: np.ndarray
    before: np.ndarray
    after: np.ndarray


class Output:
    """Features, with the position in the user's table that each of their rows belongs to.

    `y` is the second half of `return X, y`, as one column of that name.
    """

    def __init__(self, values: Any, names: pd.Index, rows: np.ndarray, table_length: int) -> None:
        self.is_sparse = sparse.issparse(values)
        self.values = sparse.csc_array(values, dtype=float) if self.is_sparse else values
        self.names = names
        self.rows = rows
        self.table_length = table_length
        self.y: Output | None = None
        self._columns: dict[Hashable, np.ndarray] = {}
        self._rounding: dict[Hashable, tuple[float, float]] = {}
        self._deviations: dict[Hashable, float] = {}

    @cached_property
    def places(self) -> np.ndarray:
        """Where each row of the table is in this output, or -1."""
        places = np.full(self.table_length, -1)
        places[self.rows] = np.arange(len(self.rows))
        return places

    def column(self, name: Hashable) -> np.ndarray:
        if self.is_sparse:
            return self.values[:, [self.names.get_loc(name)]].toarray().ravel()
        if name not in self._columns:
            self._columns[name] = plain_values(self.values.iloc[:, self.names.get_loc(name)])
        return self._columns[name]

    def cell(self, name: Hashable, row: int) -> Any:
        return self.column(name)[self.places[row]]

    def sizes(self, change: Change) -> np.ndarray:
        """Each move in standard deviations of the column. One that is no number counts as 1."""
        name = change.column
        before, after, values = map(_as_amounts, (change.before, change.after, self.column(name)))
        if before is None or after is None or values is None:
            return np.ones(len(change.rows))
        if name not in self._deviations:
            self._deviations[name] = deviation(values)
        with np.errstate(all="ignore"):
            return np.nan_to_num(abs(after - before) / self._deviations[name], nan=1, posinf=1)

    def changes(
        self, other: "Output", among: np.ndarray | None = None, skip: Collection[Hashable] = ()
    ) -> Iterator[Change]:
        """Compare the rows and columns that both hold; `among` is a mask of rows to look at."""
        here = self.places[other.rows]
        shared = here >= 0 if among is None else (here >= 0) & among[other.rows]
        rows, mine, theirs = other.rows[shared], here[shared], np.flatnonzero(shared)
        for name in self._worth_comparing(other, mine, theirs):
            if name in skip:
                continue
            before, after = self.column(name)[mine], other.column(name)[theirs]
            moved = self.differs(name, before, after)
            if moved.any():
                yield Change(name, rows[moved], before[moved], after[moved])

    def _worth_comparing(self, other: "Output", mine: np.ndarray, theirs: np.ndarray) -> pd.Index:
        shared = self.names.intersection(other.names, sort=False)
        if not (self.is_sparse and other.is_sparse):
            return shared
        before = self.values[:, self.names.get_indexer(shared)].tocsr()[mine]
        after = other.values[:, other.names.get_indexer(shared)].tocsr()[theirs]
        gaps = np.nan_to_num(abs(before - after).sum(axis=0), nan=np.inf)
        largest = np.argsort(-gaps, kind="stable")[:MOST_SPARSE_COLUMNS]
        return shared[np.sort(largest[gaps[largest] > 0])]

    def differs(self, name: Hashable, before: np.ndarray, after: np.ndarray) -> np.ndarray:
        """Which values differ by more than this column's rounding noise."""
        if before.dtype.kind != after.dtype.kind:
            before, after = before.astype(object), after.astype(object)
        moved = before != after
        unequal = np.flatnonzero(moved)
        old, new = before[unequal], after[unequal]
        same = pd.isna(old) & pd.isna(new)
        if before.dtype == float and len(unequal):
            if name not in self._rounding:
                self._rounding[name] = self._rounding_noise(self.column(name))
            relative, absolute = self._rounding[name]
            with np.errstate(invalid="ignore", over="ignore"):
                same |= np.isfinite(old) & (abs(old - new) <= absolute + relative * abs(old))
        moved[unequal[same]] = False
        return moved

    def _rounding_noise(self, values: np.ndarray) -> tuple[float, float]:
        finite = values[np.isfinite(values)]
        if not len(finite):
            return 0.0, 0.0
        largest = float(abs(finite).max())
        # Nothing but rounding error, like the last component of dependent columns.
        if 0 < largest < 1e-7 and not self.is_sparse:
            others = self.values.select_dtypes("number").head(1000).abs().max(axis=None)
            if largest < 1e-9 * others:
                return 0.0, 1000 * largest
        # The median keeps one huge value from hiding every change among the ordinary ones.
        distances = abs(finite - np.median(finite))
        spread = float(np.median(distances[distances > 0])) if distances.any() else 0.0
        with np.errstate(over="ignore"):
            single = (finite == finite.astype(np.float32)).all() and (finite * 64 % 1 != 0).any()
        return (1e-6, 1e-5 * spread) if single else (1e-12, ROUNDING * spread + 1e-13)


def plain_values(column: pd.Series) -> np.ndarray:
    """Floats for anything numeric, so that a change of dtype alone is no change."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = pd.Series(np.asarray(column))
    if column.dtype == object:
        content = pd.api.types.infer_dtype(column)
        if content in ("floating", "integer", "mixed-integer-float", "boolean"):
            return column.to_numpy(dtype=float, na_value=np.nan)
        if content.startswith("mixed"):
            column = column.map(lambda cell: cell if pd.api.types.is_scalar(cell) else repr(cell))
    if column.dtype.kind in "biuf":
        return column.to_numpy(dtype=float, na_value=np.nan)
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        column = column.dt.tz_convert(None)
    if column.dtype.kind in "mM":
        return column.to_numpy()
    if isinstance(column.dtype, pd.StringDtype) and column.dtype.na_value is not pd.NA:
        return np.asarray(column.array, dtype=object)
    return column.to_numpy(dtype=object, na_value=None)


def deviation(values: np.ndarray) -> float:
    """A standard deviation that a few outliers do not inflate. A constant's is its own size."""
    finite = values[np.isfinite(values)]
    if not len(finite):
        return 1.0
    clipped = finite.clip(*np.quantile(finite, [0.01, 0.99]))
    spreads = [each.std() for each in (clipped, finite) if np.ptp(each) > 0]
    return float(next(iter(spreads), abs(finite[0]) or 1))


def _as_amounts(values: np.ndarray) -> np.ndarray | None:
    if values.dtype.kind in "mM":
        seconds = values.astype(f"{values.dtype.kind}8[ms]").astype(float) / 1000
        return np.where(np.isnat(values), np.nan, seconds)
    return values if values.dtype == float else None
