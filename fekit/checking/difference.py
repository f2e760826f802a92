"""A wrong table beside its inputs and the right one, cut down to a few telling rows."""

import numpy as np

from fekit.checking.cards import MARK
from fekit.checking.diagnosis.failure import Failure
from fekit.checking.text_tables import cell_text

_MOST_ROWS, _MOST_INPUTS, _MOST_RESULTS = 6, 4, 2

# Two rows of headings, and then the rows. A cell that differs starts with MARK.
Table = list[list[str]]


def difference_table(failure: Failure) -> Table:
    """Mostly rows that differ, and a few that do not. It is empty unless the shapes agree."""
    cells = failure.miss.cells
    if failure.is_judged or cells is None or cells.same.all() or cells.same.size < 2:
        return []
    wrong = ~cells.same
    columns = [n for n in range(wrong.shape[1]) if wrong[:, n].any()][:_MOST_RESULTS]
    bad, good = (np.flatnonzero(wrong[:, columns].any(axis=1) == flag) for flag in (True, False))
    rows = sorted([*bad[: _MOST_ROWS - min(len(good), 2)], *good][:_MOST_ROWS])
    table = [["", "row", *(cell_text(cells.expected.index[row]) for row in rows)]]
    named = set(map(str, cells.expected.columns))
    inputs = sorted(failure.miss.row_columns, key=lambda column: column[0] not in named)
    for name, values in inputs[:_MOST_INPUTS]:
        table.append(["input", name, *(cell_text(values.iloc[row], 7) for row in rows)])
    for n in columns:
        name = cell_text(cells.expected.columns[n]) if wrong.shape[1] > 1 else ""
        wanted = [cell_text(cells.expected.iat[row, n], 7) for row in rows]
        found = [
            f"{MARK} " * int(wrong[row, n]) + cell_text(cells.found.iat[row, n], 7) for row in rows
        ]
        table += [["expected", name, *wanted], ["got", name, *found]]
    return [list(row) for row in zip(*table, strict=True)]
