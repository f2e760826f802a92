"""Change values in a table to other values that the same column holds."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

ROUNDS = 24


class Levels:
    """A column as codes into its distinct values, in order. Edits stay valid and keep the dtype."""

    def __init__(self, column: pd.Series) -> None:
        self.column = column
        try:
            self.codes, distinct = pd.factorize(column, sort=True)
        except TypeError:
            self.codes, distinct = pd.factorize(column.map(repr, na_action="ignore"), sort=True)
        self.count = len(distinct)
        known = np.flatnonzero(self.codes >= 0)
        self._holder = np.zeros(max(self.count, 1), dtype=int)
        self._holder[self.codes[known]] = known

    def distant(self) -> np.ndarray:
        """For each row, the code half-way round the range from its own."""
        return (self.codes + max(self.count // 2, 1)) % max(self.count, 1)

    def edited(self, rows: np.ndarray, codes: np.ndarray | int) -> pd.Series:
        source = np.arange(len(self.codes))
        source[rows] = self._holder[codes]
        return self.column.iloc[source].set_axis(self.column.index)


def with_column(data: pd.DataFrame, name: Hashable, column: pd.Series) -> pd.DataFrame:
    table = data.copy(deep=False)
    table[name] = column
    return table


class Scrambler:
    """Gives chosen rows other values, and keeps the table's shape, order and missing values."""

    def __init__(
        self, data: pd.DataFrame, target: Hashable, time: Hashable, steps: np.ndarray | None
    ) -> None:
        self.data = data
        self._columns = []
        order = None if steps is None else np.argsort(steps, kind="stable")
        for place, (name, column) in enumerate(data.items()):
            if name == time:
                continue
            levels = Levels(column)
            if name == target or order is None or not _tells_time(levels, order):
                is_key = name != target and (_looks_like_key(levels) or _orders(levels, steps))
                self._columns.append((place, levels, levels.distant(), is_key))
        self.has_keys = any(is_key for *_, is_key in self._columns)

    def scrambled(
        self, chosen: np.ndarray, *, keys_too: bool = False, end: int | None = None
    ) -> pd.DataFrame:
        """With `end`, 0 or -1, the chosen rows all get the lowest or the highest value."""
        table = self.data.copy(deep=False)
        for place, levels, distant, is_key in self._columns:
            if keys_too or not is_key:
                rows = np.flatnonzero(chosen & (levels.codes >= 0))
                codes = distant[rows] if end is None else end
                table.isetitem(place, levels.edited(rows, codes))
        return table


def _tells_time(levels: Levels, order: np.ndarray) -> bool:
    """A second clock, such as a day number or a month. Changed, it could move a row to the past."""
    if (levels.codes < 0).any():
        return False
    moves = np.diff(levels.codes[order])
    falls, rises = (moves < 0).sum(), (moves > 0).sum()
    return bool(falls == 0 or (levels.column.dtype.kind != "f" and rises >= 3 * falls))


def _looks_like_key(levels: Levels) -> bool:
    if levels.column.dtype.kind == "f" or (levels.codes < 0).any():
        return False
    measured = levels.column.dtype.kind in "iu" and (np.bincount(levels.codes) == 1).any()
    return not measured


def _orders(levels: Levels, steps: np.ndarray | None) -> bool:
    """Is the table sorted by this column before the time, or in time order within its values?"""
    if steps is None or levels.count > 0.9 * len(steps) or (np.diff(steps) >= 0).all():
        return False
    if np.count_nonzero(np.diff(levels.codes)) < len(steps) / 2:
        return True
    order = np.argsort(levels.codes, kind="stable")
    codes = levels.codes[order]
    return bool((np.diff(steps[order])[(codes[1:] == codes[:-1]) & (codes[1:] >= 0)] >= 0).all())


def random_patterns(count: int, rng: np.random.Generator) -> np.ndarray:
    """For each of `count` things, the half of the rounds in which it is changed, as bits."""
    patterns = np.zeros(0, dtype=np.uint32)
    while len(patterns) < count:
        drawn = rng.integers(1 << ROUNDS, size=7 * count, dtype=np.uint32)
        patterns = np.append(patterns, drawn[np.bitwise_count(drawn) == ROUNDS // 2])
    return patterns[:count]


def in_round(patterns: np.ndarray, number: int) -> np.ndarray:
    return (patterns >> number) & 1 == 1


def take_turns(queues: Iterable[Iterable[int]], limit: int) -> list[int]:
    """The first of every queue, then the second, and so on, without repeats."""
    ranked = [(place, int(item)) for queue in queues for place, item in enumerate(queue)]
    ranked.sort(key=lambda entry: entry[0])
    return list(dict.fromkeys(item for _, item in ranked))[:limit]
