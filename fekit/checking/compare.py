"""Equality that overlooks form and rounding, and names the first real difference."""

import re
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from fekit.checking.shapes import (
    Wrong,
    as_column,
    as_names,
    as_number,
    as_table,
    as_text,
    describe,
    listing,
    show,
)

TOLERANCE = 1e-4  # relative and absolute: a result rounded to four places is still right


class Runs(tuple):
    """The results of a case that runs an answer more than once."""


def expect_equal(
    result: Any, expected: Any, *, named_columns: bool = False, tolerance: float = TOLERANCE
) -> None:
    """Raise `Wrong` unless `result` says the same as `expected`, whose type sets the reading.

    Frames and Series are matched by label, arrays and lists by position, a list of names in any
    order, and a tuple item by item. Columns are matched by name where the names are recognised,
    and otherwise by content, unless `named_columns` insists on them.
    """
    if _plainly_equal(result, expected, tolerance):
        return
    match expected:
        case pd.DataFrame():
            _equal_tables(result, expected, named_columns, tolerance)
        case pd.Series():
            found = as_column(result, expected.index, numeric=is_numeric_dtype(expected))
            _equal_columns(found, expected, tolerance)
        case dict():
            expect_equal(result, pd.Series(expected), tolerance=tolerance)
        case tuple():
            items = _items(result, len(expected))
            for number, (item, wanted) in enumerate(zip(items, expected, strict=True), start=1):
                try:
                    expect_equal(item, wanted, named_columns=named_columns, tolerance=tolerance)
                except Wrong as wrong:
                    part = "On run" if isinstance(expected, Runs) else "In returned value"
                    raise Wrong(f"{part} {number} of {len(expected)}: {wrong}") from None
        case list() if all(isinstance(name, str) for name in expected):
            if sorted(names := as_names(result)) != sorted(expected):
                raise Wrong(f"Expected [{listing(expected, 12)}], got [{listing(names, 12)}].")
        case list() | np.ndarray():
            table = pd.DataFrame(expected)
            found = as_table(result, len(table), numeric=_all_numeric(table))
            _equal_tables(found.to_numpy(), table, False, tolerance)
        case str():
            if as_text(result).casefold() != expected.casefold():
                raise Wrong(f"Expected {show(expected)}, got {show(as_text(result))}.")
        case int() | float() | np.number():
            if not np.isclose(as_number(result), expected, tolerance, tolerance, equal_nan=True):
                raise Wrong(f"Expected {show(expected)}, got {show(as_number(result))}.")
        case _:
            if type(result) is not type(expected) or result != expected:
                raise Wrong(f"Expected {describe(expected)}, got {describe(result)}.")


def values_in_common(result: Any, expected: Any) -> int:
    """How many numbers two results share, wherever they stand."""
    try:
        found, wanted = (np.asarray(values, float).round(5) for values in (result, expected))
    except (TypeError, ValueError):
        return 0
    return int(np.isin(found, wanted).sum())


def _plainly_equal(result: Any, expected: Any, tolerance: float) -> bool:
    """The usual right answer, with the same labels and close numbers, settled in one step."""
    if not (isinstance(expected, pd.DataFrame | pd.Series) and type(result) is type(expected)):
        return False
    if not all(
        ours.equals(theirs) for ours, theirs in zip(expected.axes, result.axes, strict=True)
    ):
        return False
    found, wanted = result.to_numpy(), expected.to_numpy()
    numeric = found.dtype.kind in "if" and wanted.dtype.kind in "if"
    return numeric and np.allclose(found, wanted, tolerance, tolerance, equal_nan=True)


def _items(result: Any, count: int) -> list[Any]:
    is_sequence = isinstance(result, list | tuple | np.ndarray | pd.Series)
    if not is_sequence or len(result) != count:
        raise Wrong(f"The result should be {count} things, and it is {describe(result)}.")
    return list(result)


def _all_numeric(table: pd.DataFrame) -> bool:
    return all(map(is_numeric_dtype, table.dtypes))


def _equal_tables(result: Any, expected: pd.DataFrame, named: bool, tolerance: float) -> None:
    table = as_table(result, expected.index, numeric=_all_numeric(expected))
    order = _order_by_name(table.columns, expected.columns)
    if order is None:
        if named:
            raise Wrong(_naming_problem(table.columns, expected.columns))
        if table.shape[1] != expected.shape[1]:
            raise Wrong(
                f"The result should have {expected.shape[1]} column(s), "
                f"and it has {table.shape[1]}: {listing(table.columns)}."
            )
        by_position = isinstance(result, np.ndarray | list)
        order = None if by_position else _order_by_content(table, expected, tolerance)
    for place, (name, wanted) in enumerate(expected.items()):
        where = f", column {show(name)}" if expected.shape[1] > 1 else ""
        _equal_columns(table.iloc[:, order[place] if order else place], wanted, tolerance, where)


def _order_by_name(found: pd.Index, wanted: pd.Index) -> list[int] | None:
    """Where each wanted column is. Encoders add prefixes, so `day_Sat` counts as `Sat`."""
    names = [str(name) for name in wanted]
    labels = [str(label[-1] if isinstance(label, tuple) else label) for label in found]
    if sorted(labels) != sorted(names):
        labels = [_without_prefix(label, names) for label in labels]
    if sorted(labels) != sorted(names) or len(set(names)) < len(names):
        return None
    return [labels.index(name) for name in names]


def _without_prefix(label: str, names: list[str]) -> str:
    endings = [name for name in names if re.search(rf"(^|[\W_]){re.escape(name)}$", label)]
    return max(endings, key=len, default=label)


def _naming_problem(found: pd.Index, wanted: pd.Index) -> str:
    return (
        f"The result should be a frame with the columns {listing(wanted, 10)}, in any order. "
        f"It has {listing(found, 10) or 'none'}."
    )


def _order_by_content(table: pd.DataFrame, expected: pd.DataFrame, tolerance: float) -> list[int]:
    """Pair equal columns, then pair what is left in order, for the message."""
    unused = list(range(table.shape[1]))
    paired: dict[int, int] = {}
    for place, (_, wanted) in enumerate(expected.items()):
        for candidate in unused:
            if _same(table.iloc[:, candidate], wanted, tolerance).all():
                paired[place] = candidate
                unused.remove(candidate)
                break
    return [paired[place] if place in paired else unused.pop(0) for place in range(table.shape[1])]


def _same(found: pd.Series, wanted: pd.Series, tolerance: float) -> np.ndarray:
    if is_numeric_dtype(found) and is_numeric_dtype(wanted):
        values = found.to_numpy(float), wanted.to_numpy(float)
        return np.isclose(*values, rtol=tolerance, atol=tolerance, equal_nan=True)
    equal = found.to_numpy(object) == wanted.to_numpy(object)
    return equal | (found.isna().to_numpy() & wanted.isna().to_numpy())


def _equal_columns(found: pd.Series, wanted: pd.Series, tolerance: float, where: str = "") -> None:
    differing = np.flatnonzero(~_same(found, wanted, tolerance))
    if len(differing):
        first = differing[0]
        raise Wrong(
            f"At row {show(wanted.index[first])}{where}: expected {show(wanted.iloc[first])}, "
            f"got {show(found.iloc[first])}. {len(differing)} of {len(wanted)} rows differ."
        )
