"""Compare a result with an expected frame or Series: rows by label, columns by name or content."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_numeric_dtype

from fekit.checking.coerce import Wrong, as_column, as_number, as_table, listing, show
from fekit.checking.rules import Rules


def is_numeric(table: pd.DataFrame) -> bool:
    return all(map(is_numeric_dtype, table.dtypes))


def is_plainly_equal(result: Any, expected: Any, rules: Rules) -> bool:
    """The usual right answer, with the same labels and close numbers, settled in one step."""
    if not (isinstance(expected, pd.DataFrame | pd.Series) and type(result) is type(expected)):
        return False
    if not all(a.equals(b) for a, b in zip(expected.axes, result.axes, strict=True)):
        return False
    found, wanted = result.to_numpy(), expected.to_numpy()
    is_mixed = expected.ndim == 2 and len(set(expected.dtypes)) > 1
    numeric = found.dtype.kind in "bif" and wanted.dtype.kind in "bif" and not is_mixed
    return numeric and bool(rules.close(found, wanted).all())


class Cells(NamedTuple):
    """A result laid out as the expected one is, and which of its cells are the same."""

    found: pd.DataFrame
    expected: pd.DataFrame
    same: np.ndarray


def pair_cells(result: Any, expected: Any, rules: Rules) -> Cells:
    """Raises `Wrong` unless `result` has the rows and columns of `expected`."""
    if not isinstance(expected, pd.DataFrame | pd.Series | dict):
        if np.isscalar(expected):
            result, expected = [as_number(result)], [expected]
        expected = pd.DataFrame(expected)
        table = as_table(result, len(expected), numeric=is_numeric(expected))
        result, rules = table.to_numpy(), rules._replace(named_columns=False)
    if isinstance(expected, pd.DataFrame):
        found = _columns_in_order(result, expected, rules)
    else:
        column = pd.Series(expected)
        found = as_column(result, column.index, numeric=is_numeric_dtype(column)).to_frame()
        expected = column.to_frame()
    pairs = zip(found.items(), expected.items(), strict=True)
    same = [_same(ours, theirs, rules) for (_, ours), (_, theirs) in pairs]
    return Cells(
        _with_booleans(found, expected),
        expected,
        np.array(same, bool).reshape(expected.shape[::-1]).T,
    )


def equal_table(result: Any, expected: Any, rules: Rules) -> None:
    found, wanted, same = pair_cells(result, expected, rules)
    _equal_row_order(result, wanted.index, rules)
    for column, row in np.argwhere(~same.T)[:1]:
        where = f", column {show(wanted.columns[column])}" if wanted.shape[1] > 1 else ""
        raise Wrong(
            f"At row {show(wanted.index[row])}{where}: expected {show(wanted.iat[row, column])}, "
            f"got {show(found.iat[row, column])}. "
            f"{(~same[:, column]).sum()} of {len(wanted)} rows differ."
        )


def _columns_in_order(result: Any, expected: pd.DataFrame, rules: Rules) -> pd.DataFrame:
    table = as_table(result, expected.index, numeric=is_numeric(expected))
    order = _order_by_name(table.columns, expected.columns)
    if order is None:
        _require_as_many_columns(table.columns, expected.columns, rules)
        by_position = isinstance(result, np.ndarray | list)
        order = None if by_position else _order_by_content(table, expected, rules)
    return table.iloc[:, order] if order else table


def _with_booleans(found: pd.DataFrame, expected: pd.DataFrame) -> pd.DataFrame:
    """Where True and False are expected, ones and zeros are shown as those."""
    for place in np.flatnonzero(expected.dtypes == np.dtype(bool)):
        if found.iloc[:, place].isin([0, 1]).all():
            found = found.copy()
            found.isetitem(place, found.iloc[:, place].astype(bool))
    return found


def _equal_row_order(result: Any, rows: pd.Index, rules: Rules) -> None:
    if rules.row_order and isinstance(result, pd.DataFrame | pd.Series | dict):
        labels = list(result) if isinstance(result, dict) else list(result.index)
        if labels != list(rows) and set(labels) == set(rows):
            raise Wrong(
                f"The rows should come in the order {listing(rows)}, not {listing(labels)}."
            )


def _require_as_many_columns(found: pd.Index, wanted: pd.Index, rules: Rules) -> None:
    """For a table whose names were not recognised."""
    if rules.named_columns:
        raise Wrong(
            f"The result should be a frame with the columns {listing(wanted, 10)}, in any order. "
            f"It has {listing(found, 10) or 'none'}."
        )
    if len(found) != len(wanted):
        raise Wrong(
            f"The result should have {len(wanted)} column(s), "
            f"and it has {len(found)}: {listing(found)}."
        )


def _order_by_name(found: pd.Index, wanted: pd.Index) -> list[int] | None:
    """Where each wanted column is. Encoders add prefixes, so `day_Sat` counts as `Sat`."""
    names = [str(name) for name in wanted]
    labels = [str(label) for label in found]
    if sorted(labels) != sorted(names):
        labels = [str(label[-1] if isinstance(label, tuple) else label) for label in found]
    if sorted(labels) != sorted(names):
        labels = [_without_prefix(label, names) for label in labels]
    if sorted(labels) != sorted(names) or len(set(names)) < len(names):
        return None
    return [labels.index(name) for name in names]


def _without_prefix(label: str, names: list[str]) -> str:
    endings = [name for name in names if re.search(rf"(^|[\W_]){re.escape(name)}$", label)]
    return max(endings, key=len, default=label)


def _order_by_content(table: pd.DataFrame, expected: pd.DataFrame, rules: Rules) -> list[int]:
    """Pair equal columns, then pair what is left in order, for the message."""
    unused = list(range(table.shape[1]))
    paired: dict[int, int] = {}
    for place, (_, wanted) in enumerate(expected.items()):
        for candidate in unused:
            if _same(table.iloc[:, candidate], wanted, rules).all():
                paired[place] = candidate
                unused.remove(candidate)
                break
    return [paired[place] if place in paired else unused.pop(0) for place in range(table.shape[1])]


def _same(found: pd.Series, wanted: pd.Series, rules: Rules) -> np.ndarray:
    holds_numbers = infer_dtype(found) in ("integer", "floating", "mixed-integer-float", "boolean")
    if is_numeric_dtype(wanted) and holds_numbers:
        return rules.close(found.to_numpy(float, na_value=np.nan), wanted.to_numpy())
    pairs = zip(found, wanted, strict=True)
    return np.array([_same_cell(ours, theirs, rules) for ours, theirs in pairs], bool)


def _same_cell(found: Any, wanted: Any, rules: Rules) -> bool:
    if all(isinstance(cell, int | float | np.number | np.bool_) for cell in (found, wanted)):
        return rules.close(np.array([found]), np.array([wanted]))[0]
    if pd.isna(found) is True or pd.isna(wanted) is True:
        return pd.isna(found) is pd.isna(wanted)
    if isinstance(found, np.ndarray) or isinstance(wanted, np.ndarray):
        return np.array_equal(found, wanted)
    return rules.equal(found, wanted)
