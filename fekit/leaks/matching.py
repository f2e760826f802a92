"""Work out which row of the table each row of a result belongs to.

Index labels say so until the code resets the index, joins, or leaves pandas. From there the rows
are followed back through the recorded steps. Rows are positions in the table, and -1 is a row
that the code added.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from fekit.leaks.outputs import plain_values
from fekit.leaks.tracing import EXPORTS, Step, is_pandas
from fekit.user_table import is_polars, pandas_table

RELABELS = frozenset(
    ["reset_index", "set_index", "set_axis", "rename_axis", "__setattr__", "to_period"]
)
REORDERS = frozenset(
    [
        "merge",
        "merge_asof",
        "merge_ordered",
        "join_asof",
        "join_where",
        "sort",
        "sort_by",
        "reverse",
        "sample",
        "unique",
    ]
)
Rows = np.ndarray | None


class Lineage:
    """Follows results back to `given`, the argument of the call, which holds `table`'s rows."""

    def __init__(self, table: pd.DataFrame, given: Any, steps: list[Step]) -> None:
        self.table, self.given, self.steps = table, given, steps
        self.assumed_order = False

    def rows_of_result(self, result: Any) -> Rows:
        rows = self._rows(result, len(self.steps))
        return self._in_order(result, len(self.steps)) if rows is None else rows

    def rows_with_targets(self, returned: np.ndarray | None, targets: np.ndarray) -> Rows:
        """Windows that are cut from an array lose its first rows. Their `y` shows how many."""
        rows = self._in_order(targets, len(self.steps))
        if returned is None or rows is None or not 0 < len(returned) <= len(rows):
            return None
        rows = rows[-len(returned) :]
        return rows if pd.Series(targets[rows]).equals(pd.Series(returned)) else None

    def _rows(self, value: Any, before: int) -> Rows:
        if value.index.is_(self.table.index) if is_pandas(value) else value is self.given:
            return np.arange(len(self.table))
        number = self._maker(value, before)
        rows = None if number is None else self._through(value, number)
        if rows is None and (is_pandas(value) or is_polars(value)):
            rows = by_values(value, self.table, strict=True)
        if rows is None and (isinstance(value, np.ndarray) or self._is_from_scratch(number)):
            return self._in_order(value, before if number is None else number)
        return rows

    def _maker(self, value: Any, before: int) -> int | None:
        for number, step in enumerate(self.steps[:before]):
            labelled = is_pandas(value) and is_pandas(step.result)
            if value is step.result or (labelled and value.index.is_(step.result.index)):
                return number
        return None

    def _is_from_scratch(self, number: int | None) -> bool:
        step = None if number is None else self.steps[number]
        return step is not None and step.name == "__init__" and not step.sources

    def _through(self, value: Any, number: int) -> Rows:
        step = self.steps[number]
        if not step.sources:
            return None
        if step.name == "concat" and not step.options["side_by_side"]:
            parts = [self._rows(source, number) for source in step.sources]
            known = [part for part in parts if part is not None]
            if len(known) == len(parts) and sum(map(len, known)) == _length(value):
                return np.concatenate(known)
        source = step.sources[0]
        if (rows := self._rows(source, number)) is None:
            return None
        if self._keeps_labels(step):
            return self._by_labels(step.result, source, rows, number)
        joins = step.name == "join" and is_polars(source)
        reorders = step.name in REORDERS or joins or step.options["ignore_index"]
        if not (reorders or step.options["keys_in_columns"]) and len(rows) == _length(value):
            return rows
        strict = step.options["keys_in_columns"]
        return _compose(rows, by_values(step.result, source, strict=strict))

    def _keeps_labels(self, step: Step) -> bool:
        if not (step.sources and is_pandas(step.sources[0]) and is_pandas(step.result)):
            return False
        renumbered = isinstance(step.result.index, pd.RangeIndex)
        return not (
            step.name in RELABELS
            or step.options["ignore_index"]
            or (renumbered and (step.name.startswith("merge") or step.options["keys_in_columns"]))
        )

    def _by_labels(self, value: Any, source: Any, rows: np.ndarray, number: int) -> Rows:
        same = value.index.names == source.index.names and value.index.equals(source.index)
        if same and (source.index.is_unique or self.steps[number].name != "sort_values"):
            return rows
        index = value.index
        if (extra := index.nlevels - source.index.nlevels) > 0:
            index = index.droplevel(list(range(extra)))  # groupby puts its keys in front
        if index.names != source.index.names:
            return _compose(rows, by_values(value, source, strict=True))
        if extra > 0 and not (index.is_unique and source.index.is_unique):
            return None  # only the keys and the labels together can tell the rows apart
        if not source.index.is_unique:
            labels = [f"index {level}" for level in range(index.nlevels)]
            value, source = value.rename_axis(labels), source.rename_axis(labels)
            return _compose(rows, by_values(value, source, strict=False))
        found = _compose(rows, source.index.get_indexer(index))
        assert found is not None
        # Aligning with another table brings back rows that this source had lost.
        earlier = self._maker(source, number)
        if (found < 0).any() and earlier is not None and self._keeps_labels(self.steps[earlier]):
            parent = self.steps[earlier].sources[0]
            if (parent_rows := self._rows(parent, earlier)) is not None:
                return self._by_labels(value, parent, parent_rows, earlier)
        return found

    def _in_order(self, value: Any, before: int) -> Rows:
        """Values without labels are in the order of the table that they were last taken from."""
        length = _length(value)
        for number in reversed(range(before)):
            step = self.steps[number]
            if step.name in EXPORTS and _length(step.sources[0]) == length:
                rows = self._rows(step.sources[0], number)
                if rows is not None:
                    return rows
        self.assumed_order = True
        return np.arange(length) if length == len(self.table) else None


def by_values(value: Any, source: Any, strict: bool) -> Rows:
    """Match rows by the columns and index levels that came through unchanged.

    Rows that are alike are matched in their order. With `strict`, there must be as many of
    them on both sides, so that a summary of a group is not taken for the group's first row.
    """
    mine, theirs = _columns(value), _columns(source)
    levels = value.index.names if is_pandas(value) else []
    split = _length(source)
    keys = None
    for name in [name for name in mine if name in theirs]:
        old, new = plain_values(theirs[name]), plain_values(mine[name])
        if old.dtype.kind != new.dtype.kind:
            continue
        codes = pd.factorize(np.concatenate([old, new]))[0] + 1
        joint = pd.factorize(codes if keys is None else keys * (codes.max() + 1) + codes)[0]
        # A full calendar adds rows to the index, but a column with new values was computed.
        if name in levels or np.isin(joint[split:], joint[:split]).all():
            keys = joint
            if keys[:split].max(initial=-1) + 1 == split:
                break
    if keys is None or not split:
        return None
    old, new = keys[:split], keys[split:]
    held, wanted = (np.bincount(side, minlength=keys.max() + 1) for side in (old, new))
    if not held[new].any() or (strict and ((held > 1) & (wanted > 0) & (held != wanted)).any()):
        return None
    turn = pd.Series(new).groupby(new).cumcount().to_numpy() % np.maximum(held[new], 1)
    starts = (np.cumsum(held) - held)[new]
    return np.where(held[new], np.argsort(old, kind="stable")[(starts + turn) % split], -1)


def _columns(value: Any) -> dict[Hashable, pd.Series]:
    if not (is_pandas(value) or is_polars(value)):
        return {}
    frame = pandas_table(value.to_frame() if isinstance(value, pd.Series) else value)
    levels = {
        name: pd.Series(frame.index.get_level_values(level))
        for level, name in enumerate(frame.index.names)
        if name is not None
    }
    return levels | {name: column for name, column in frame.items() if name not in levels}


def _length(value: Any) -> int:
    if is_polars(value) and hasattr(value, "collect"):
        return len(value.collect())
    return next(iter(value.shape), 0) if hasattr(value, "shape") else len(value)


def _compose(rows: np.ndarray, places: Rows) -> Rows:
    return None if places is None else np.append(rows, -1)[places]
