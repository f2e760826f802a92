"""Read the target and the order in time from a table that a user brings."""

import difflib
import warnings
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from fekit.errors import FekitError

MOST_NUMBERED_CLASSES = 10


def require_table(data: Any) -> None:
    if not isinstance(data, pd.DataFrame):
        raise FekitError(f"data must be a pandas DataFrame, not a {type(data).__name__}.")


def named_column(data: pd.DataFrame, name: Any, role: str) -> pd.Series:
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
    if isinstance(time, Hashable) and time not in data.columns and time in data.index.names:
        times = pd.Series(data.index.get_level_values(time))
    else:
        times = named_column(data, time, "time")
    if isinstance(times.dtype, pd.CategoricalDtype) and not times.cat.ordered:
        times = times.astype(object)
    times = times.infer_objects()
    if times.dtype == object or isinstance(times.dtype, pd.StringDtype):
        steps = _steps_of_text(times, time)
    else:
        steps = pd.factorize(times, sort=True)[0]
    if steps.max(initial=-1) < 1:
        raise FekitError(f"time={time!r} holds fewer than two different times.")
    return steps


def _steps_of_text(times: pd.Series, name: Hashable) -> np.ndarray:
    codes, distinct = pd.factorize(times)
    text = pd.Series(distinct).astype(str)
    readings = []
    with warnings.catch_warnings(action="ignore"):
        with suppress(ValueError):
            readings.append(pd.to_numeric(text))
        if not readings:
            with suppress(ValueError):
                readings.append(pd.to_datetime(text, format="ISO8601", utc=True))
        if not readings:
            for dayfirst in (False, True):
                with suppress(ValueError):
                    readings.append(pd.to_datetime(text, dayfirst=dayfirst, utc=True))
    orders = [pd.factorize(reading, sort=True)[0] for reading in readings]
    if not orders or not np.array_equal(orders[0], orders[-1]):
        problem = "could be day-first or month-first" if orders else "cannot all be read as times"
        raise FekitError(
            f"The values of time={name!r}, such as {text.iloc[0]!r}, {problem}. "
            "Convert the column with pd.to_datetime(..., format=...) first."
        )
    return np.append(orders[0], -1)[codes]
