"""Read the target and the order in time from a table that a user brings."""

import difflib
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from fekit.errors import FekitError
from fekit.user_table.dates import date_format

MOST_NUMBERED_CLASSES = 10


def named_column(data: pd.DataFrame, name: Any, role: str) -> pd.Series:
    """The column `name`, or an error that says what the argument `role` should have been."""
    if not isinstance(name, Hashable):
        raise FekitError(f"{role} must be the name of a column, not a {type(name).__name__}.")
    if name not in data.columns:
        names = [str(column) for column in data.columns]
        closest = difflib.get_close_matches(str(name), names, n=5, cutoff=0)
        raise FekitError(f"{role}={name!r} is not a column of data. The closest are {closest}.")
    column = data[name]
    if isinstance(column, pd.DataFrame):
        raise FekitError(f"{role}={name!r} names {column.shape[1]} columns. Rename all but one.")
    return column


def column_or_level(data: pd.DataFrame, name: Any, role: str) -> pd.Series:
    """Like `named_column`, but a level of the index will do too."""
    if isinstance(name, Hashable) and name not in data.columns and name in data.index.names:
        return pd.Series(data.index.get_level_values(name), index=data.index)
    return named_column(data, name, role)


def holds_classes(target: pd.Series) -> bool:
    """Text, flags and a few repeated whole numbers are classes; other numbers are amounts."""
    known = target.dropna().infer_objects()
    if known.dtype.kind not in "iuf":
        return known.dtype.kind not in "mM"
    levels = known.unique()
    few = len(levels) <= min(MOST_NUMBERED_CLASSES, len(known) / 2)
    return len(levels) <= 2 or (few and all(float(level).is_integer() for level in levels))


def time_steps(data: pd.DataFrame, time: Hashable) -> np.ndarray:
    """Number the distinct times from 0, earliest first. A missing time gets -1."""
    steps = pd.factorize(read_times(data, time, order_only=True), sort=True)[0]
    if steps.max(initial=-1) < 1:
        raise FekitError(f"time={time!r} holds fewer than two different times.")
    return steps


def read_times(data: pd.DataFrame, time: Hashable, order_only: bool = False) -> pd.Series:
    """The column or index level `time`, as values that compare as times do.

    With `order_only`, dates may be day-first or month-first if both give the same order.
    """
    times = column_or_level(data, time, "time").reset_index(drop=True)
    if isinstance(times.dtype, pd.CategoricalDtype) and not times.cat.ordered:
        times = times.astype(object)
    times = times.infer_objects()
    if isinstance(times.dtype, pd.PeriodDtype):
        return times.dt.to_timestamp()
    if times.dtype != object and not isinstance(times.dtype, pd.StringDtype):
        return times
    codes, distinct = pd.factorize(times)
    read = _read_text(pd.Series(distinct).astype(str), time, order_only)
    return read.reindex(codes).reset_index(drop=True)


def _read_text(text: pd.Series, name: Hashable, order_only: bool) -> pd.Series:
    numbers = pd.to_numeric(text, errors="coerce")
    if numbers.notna().all():
        return numbers
    problem = "cannot all be read as times"
    if written := date_format(text):
        times = written.instants(text)
        swapped = date_format(text, not written.day_first) if written.ambiguous else None
        if not swapped or (order_only and swapped.instants(text).rank().equals(times.rank())):
            return times.dt.tz_localize("UTC") if written.has_zones else times
        problem = "could be day-first or month-first"
    raise FekitError(
        f"The values of time={name!r}, such as {text.iloc[0]!r}, {problem}. "
        "Convert the column with pd.to_datetime(..., format=...) first."
    )
