"""Recognise a target that was computed from later rows of another column.

A change over five days, a sum over the next week, or whether a price rises, cannot be known
before its last ingredient is. That gives the horizon when the user names none.
"""

import re
from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd

from fekit.leaks.outputs import plain_values

MOST_STEPS, MOST_ROWS, MOST_COLUMNS = 60, 2000, 40
# The share of the target's variance that a formula may leave unexplained, as by rounding.
INEXACT = 2e-3
LAG_NAME = re.compile(r"(?i)lag|prev|prior|past|last.|ago|shift|yesterday|t-\d")


def target_span(
    data: pd.DataFrame, target: Hashable, steps: np.ndarray
) -> tuple[Hashable, int] | None:
    """The column that the target is a formula of, and how many steps ahead it reaches, if 2 up."""
    truth = plain_values(data[target])
    following = _next_rows(data, steps)
    if truth.dtype != float or following is None:
        return None
    rows = np.flatnonzero(np.isfinite(truth) & (steps >= 0))
    ahead = [rows[:: len(rows) // MOST_ROWS + 1]]
    while len(ahead) <= MOST_STEPS and (following[ahead[-1]] >= 0).sum() > 4 * len(ahead) + 10:
        ahead.append(following[ahead[-1]])
    places = np.column_stack(ahead)[ahead[-1] >= 0]
    numbers = data.drop(columns=[target]).select_dtypes("number").iloc[:, :MOST_COLUMNS]
    for name, column in numbers.items():
        leads = plain_values(column)[places]
        # The target is also a later value of its own lag, which starts with missing values.
        starts_late = column[steps == 0].isna().all()
        if starts_late or LAG_NAME.search(str(name)) or str(name).startswith(f"{target}_"):
            continue
        complete = np.isfinite(leads).all(axis=1)
        if complete.sum() > 3 * len(ahead) + 10:
            reach = min(_reaches(leads[complete], truth[places[complete, 0]]), default=0)
            if reach > 1:
                return name, reach
    return None


def _next_rows(data: pd.DataFrame, steps: np.ndarray) -> np.ndarray | None:
    """Each row's successor in its own series, or -1. A last entry of -1 follows -1."""
    keys = [np.zeros(len(data), dtype=int)]
    levels = [pd.Series(data.index.get_level_values(n)) for n in data.index.names if n is not None]
    for column in [*levels, *(column for _, column in data.items())][:MOST_COLUMNS]:
        if column.dtype.kind in "iuO" and not column.head(20).map(pd.api.types.is_list_like).any():
            keys.append(pd.factorize(column)[0])
    for key in sorted(keys, key=np.max):
        if pd.Series(key * (steps.max() + 2) + steps)[steps >= 0].is_unique:
            order = np.lexsort((steps, key))
            same = key[order[:-1]] == key[order[1:]]
            following = np.full(len(data) + 1, -1)
            following[order[:-1][same]] = order[1:][same]
            return following
    return None


def _reaches(leads: np.ndarray, truth: np.ndarray) -> Iterator[int]:
    """For each formula that fits, the last column of `leads` that it needs."""
    if len(classes := np.unique(truth, return_counts=True)[1]) < 2:
        return
    with np.errstate(all="ignore"):
        returns = leads / leads[:, :1]
        if len(classes) == 2 and classes.min() >= 10:
            for moves in (leads - leads[:, :1], returns):
                low, high = moves[truth == truth.min()], moves[truth == truth.max()]
                apart = (low.max(axis=0) < high.min(axis=0)) | (high.max(axis=0) < low.min(axis=0))
                yield from map(int, np.flatnonzero(apart)[:1])
        for design in (leads, returns, np.log(leads)):
            if np.isfinite(design).all():
                basis, sizes = np.linalg.qr(np.column_stack([np.ones(len(design)), design]))
                useful = abs(np.diag(sizes)) > 1e-9 * abs(sizes).max(axis=0)
                explained = np.cumsum(useful * (basis.T @ (truth - truth.mean())) ** 2)
                left = 1 - explained / (truth.var() * len(truth))
                # A smooth series is fitted better and better. A formula becomes exact at a stroke.
                exact = (left[1:] < INEXACT) & (left[:-1] > 5 * np.maximum(left[1:], 1e-9))
                yield from map(int, np.flatnonzero(exact)[-1:])
