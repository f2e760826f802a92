"""Equality that overlooks form and rounding, and names the first real difference."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from fekit.checking.coerce import (
    Wrong,
    as_column,
    as_names,
    as_number,
    as_text,
    describe,
    listing,
    show,
)
from fekit.checking.compare_tables import equal_table, is_plainly_equal
from fekit.checking.rules import TOLERANCE, Rules
from fekit.checking.serialize import Instance, Unordered, deserialize, serialize

_SEQUENCES = list | tuple | np.ndarray | pd.Series


class Runs(tuple):
    """The results of a case that runs an answer more than once."""


def expect_equal(
    result: Any,
    expected: Any,
    *,
    tolerance: float = TOLERANCE,
    named_columns: bool = False,
    any_order: bool = False,
    row_order: bool = False,
    ignore_case: bool = False,
) -> None:
    """Raise `Wrong` unless `result` says the same as `expected`, whose type sets the reading.

    Frames, Series and dicts are matched by label, and arrays, lists and tuples by position.

    Parameters
    ----------
    result
        What a judge was given, or a part of it.
    expected
        The right value.
    tolerance, named_columns, any_order, row_order, ignore_case
        As for `Exercise`.

    Examples
    --------
    >>> expect_equal(np.array([0.3333, 1]), [1 / 3, 1])
    >>> expect_equal(["b", "a"], ["a", "b"])
    Traceback (most recent call last):
    fekit.checking.coerce.Wrong: Expected ['a', 'b'], got ['b', 'a']. The order counts.
    """
    result, expected = deserialize(serialize([result, expected]))  # as plain as a result arrives
    compare(result, expected, Rules(tolerance, named_columns, any_order, row_order, ignore_case))


def compare(result: Any, expected: Any, rules: Rules) -> None:
    """`expect_equal`, with its options as one value."""
    if is_plainly_equal(result, expected, rules):
        return
    match expected:
        case pd.DataFrame() | pd.Series():
            equal_table(result, expected, rules)
        case dict():
            _equal_dict(result, expected, rules)
        case tuple() if rules.any_order and type(expected) is tuple and _are_scalars(expected):
            _equal_sequence(result, list(expected), rules)
        case tuple():
            part = "On run" if isinstance(expected, Runs) else "In returned value"
            _equal_items(result, expected, rules, part)
        case list() | np.ndarray():
            _equal_sequence(result, expected, rules)
        case Instance():
            _equal_object(result, expected, rules)
        case _:
            _equal_scalar(result, expected, rules)


def values_in_common(result: Any, expected: Any) -> int:
    """How many numbers two results share, wherever they stand."""
    try:
        found, wanted = (np.asarray(values, float).round(5) for values in (result, expected))
    except (TypeError, ValueError):
        return 0
    return int(np.isin(found, wanted).sum())


@contextmanager
def _inside(part: str) -> Iterator[None]:
    try:
        yield
    except Wrong as wrong:
        raise Wrong(f"{part}: {wrong}") from None


def _are_scalars(items: Iterable[Any]) -> bool:
    return not any(isinstance(item, _SEQUENCES | dict | pd.DataFrame | Instance) for item in items)


def _equal_scalar(result: Any, expected: Any, rules: Rules) -> None:
    if isinstance(expected, str):
        found: Any = as_text(result, strip=False)
        is_same = rules.equal(str(found), str(expected))
    elif isinstance(expected, int | float | np.number):
        found = as_number(result)
        found = bool(found) if isinstance(expected, bool) and found in (0, 1) else found
        is_same = bool(rules.close(np.array([found]), np.array([expected])).all())
    else:
        found, is_same = result, type(result) is type(expected) and rules.equal(result, expected)
    if not is_same:
        raise Wrong(f"Expected {describe(expected)}, got {describe(found)}.")


def _equal_items(result: Any, expected: Any, rules: Rules, part: str) -> None:
    count = len(expected)
    if not isinstance(result, _SEQUENCES) or len(result) != count:
        raise Wrong(f"The result should be {count} things, and it is {describe(result)}.")
    _require_an_order(result)
    for number, (item, wanted) in enumerate(zip(result, expected, strict=True), start=1):
        with _inside(f"{part} {number} of {count}"):
            compare(item, wanted, rules)


def _require_an_order(result: Any) -> None:
    if isinstance(result, Unordered) and len(result) > 1:
        raise Wrong("The order counts here, and a set has none. Return a list.")


def _equal_sequence(result: Any, expected: Any, rules: Rules) -> None:
    any_order = rules.any_order or isinstance(expected, Unordered)
    if isinstance(expected, list) and all(isinstance(name, str) for name in expected):
        _equal_names(result, expected, rules, any_order)
        return
    if any_order and isinstance(result, _SEQUENCES):
        result, expected = (sorted(items, key=_sort_key) for items in (result, expected))
    _require_an_order(result)
    if not _is_grid(expected):
        _equal_items(result, expected, rules, "In item")
        return
    equal_table(result, expected, rules)


def _sort_key(item: Any) -> Any:
    if isinstance(item, _SEQUENCES):
        return 2, [_sort_key(part) for part in item]
    return (0, item) if isinstance(item, int | float | np.number) else (1, str(item))


def _is_grid(values: Any) -> bool:
    """Whether these are one column or equally long rows, of plain values."""
    if isinstance(values, np.ndarray) and values.dtype != object:
        return values.ndim <= 2
    are_rows = all(
        isinstance(row, list | tuple | np.ndarray)
        and not isinstance(row, Unordered)
        and _are_scalars(row)
        for row in values
    )
    return _are_scalars(values) or (are_rows and len(set(map(len, values))) == 1)


def _equal_names(result: Any, expected: list[str], rules: Rules, any_order: bool) -> None:
    names = as_names(result)
    found, wanted = ([rules.fold(name) for name in items] for items in (names, expected))
    difference = f"Expected [{listing(expected, 12)}], got [{listing(names, 12)}]."
    if sorted(found) != sorted(wanted):
        raise Wrong(difference)
    if not any_order:
        _require_an_order(result)
        if found != wanted:
            raise Wrong(f"{difference} The order counts.")


def _equal_dict(result: Any, expected: dict[Any, Any], rules: Rules) -> None:
    if expected and _are_scalars(expected.values()):
        equal_table(result, expected, rules)
        # Its values may be of different sizes and kinds, such as a p-value and a count.
        found = as_column(result, pd.Series(expected).index, numeric=False)
        for item, (key, wanted) in zip(found, expected.items(), strict=True):
            if isinstance(wanted, int | float) and not pd.isna(wanted):
                with _inside(f"At key {show(key)}"):
                    _equal_scalar(item, wanted, rules)
        return
    if not isinstance(result, dict | pd.DataFrame | pd.Series) or set(result.keys()) != set(
        expected
    ):
        found = f"has {listing(result)}" if isinstance(result, dict) else f"is {describe(result)}"
        raise Wrong(
            f"The result should be a dict with the keys {listing(expected)}, and it {found}."
        )
    for key, wanted in expected.items():
        with _inside(f"At key {show(key)}"):
            compare(result[key], wanted, rules)


def _equal_object(result: Any, expected: Instance, rules: Rules) -> None:
    if not isinstance(result, Instance) or result.type_name != expected.type_name:
        raise Wrong(f"Expected {describe(expected)}, got {describe(result)}.")
    found = result.attributes or {}
    for name, wanted in (expected.attributes or {}).items():
        if name not in found:
            advice = " Has it been fitted?" if name.endswith("_") else ""
            raise Wrong(f"The {expected.type_name} has no `{name}`.{advice}")
        with _inside(f"In the {expected.type_name}'s `{name}`"):
            compare(found[name], wanted, rules)
    if extra := [name for name in found if name not in (expected.attributes or {})]:
        raise Wrong(f"The {expected.type_name} should not have `{extra[0]}` yet.")
