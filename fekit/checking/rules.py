"""When two values count as the same. Strict, unless an exercise's author says otherwise."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

TOLERANCE = 1e-4
_ROUNDINGS = range(4, 9)
# Of the tolerance, times the size of the inputs: what arithmetic leaves of an exact zero.
_NOISE = 1e-8
_FLOAT_NOISE = 1e-14  # every float from 1e16 up is whole, and need not be exact


class Rules(NamedTuple):
    """An exercise's options for comparing, and the largest number among a case's inputs."""

    tolerance: float = TOLERANCE
    named_columns: bool = False
    any_order: bool = False
    row_order: bool = False
    ignore_case: bool = False
    input_size: float = 1

    def fold(self, cell: Any) -> Any:
        return cell.casefold() if self.ignore_case and isinstance(cell, str) else cell

    def equal(self, found: Any, wanted: Any) -> bool:
        """For what is no number. The same instant in another time zone is another value."""
        if isinstance(found, pd.Timestamp) and isinstance(wanted, pd.Timestamp):
            return found.utcoffset() == wanted.utcoffset() and found == wanted
        return (self.fold(found) == self.fold(wanted)) is True

    def close(self, found: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        """Which of a column's numbers are right. A table of columns is judged column by column.

        The margin around zero shrinks with the column, so that 0 never passes for 0.00001.
        """
        found, wanted = found.astype(float), wanted.astype(float)
        size = np.abs(wanted).max(axis=0, initial=0, where=np.isfinite(wanted))
        around_zero = self.tolerance * np.maximum(np.minimum(size, 1), _NOISE * self.input_size)
        # A column of zeros has no size of its own to go by.
        around_zero = np.where(size == 0, self.tolerance, around_zero)
        is_close = np.isclose(found, wanted, self.tolerance, around_zero, equal_nan=True)
        if self.tolerance <= TOLERANCE:
            # A count that is off by one is wrong, even if a missing value has made it a float.
            is_whole = np.all(wanted == wanted.round(), axis=0, where=np.isfinite(wanted))
            is_exact = np.isclose(found, wanted, _FLOAT_NOISE, 0.49, equal_nan=True)
            is_close &= is_exact | ~is_whole
        for places in _ROUNDINGS if self.tolerance >= TOLERANCE and not is_close.all() else ():
            is_rounded = np.isclose(found, wanted.round(places), 1e-9, 0)
            is_close |= is_rounded & (size >= 10.0**-places)
        return is_close
