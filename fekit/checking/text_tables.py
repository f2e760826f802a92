"""Values as short tables of plain text, which read the same on every machine."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from fekit.checking.coerce import describe
from fekit.checking.serialize import Instance

_WIDTH, _MOST_ROWS, _LONGEST_CELL = 92, 20, 60
_BETWEEN = "     "


def cell_text(cell: Any, digits: int = 5) -> str:
    """One value, as it stands in a table."""
    if isinstance(cell, float | np.floating):
        number = round(float(cell), 12) + 0  # rounding error near zero differs between processors
        is_large = 10**digits <= abs(number) < 1e15
        return "NaN" if np.isnan(number) else f"{number:{'.0f' if is_large else f'.{digits}g'}}"
    is_hard_to_see = isinstance(cell, str) and (cell != cell.strip() or not cell)
    text = repr(cell) if is_hard_to_see else " ".join(str(cell).split("\n"))
    return text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL - 1]}…"


def aligned(rows: list[list[str]]) -> list[str]:
    """Lines in which each column is as wide as its widest cell."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in rows]


def side_by_side(values: dict[str, Any]) -> str:
    """Each value under its name, with as many on a line as there is room for."""
    bands: list[list[list[str]]] = [[]]
    for name, value in values.items():
        lines = [f"{name}:", *_lines(value)]
        block = [line.ljust(max(map(len, lines))) for line in lines]
        if bands[-1] and sum(len(b[0] + _BETWEEN) for b in bands[-1]) + len(block[0]) > _WIDTH:
            bands.append([])
        bands[-1].append(block)
    return "\n\n".join("\n".join(_joined(band)) for band in bands)


def _joined(blocks: list[list[str]]) -> Iterator[str]:
    for parts in zip_longest(*blocks, fillvalue=""):
        cells = (part.ljust(len(block[0])) for part, block in zip(parts, blocks, strict=True))
        yield _BETWEEN.join(cells).rstrip()


def _lines(value: Any) -> list[str]:
    value = value.toarray() if sparse.issparse(value) else value
    if isinstance(value, pd.DataFrame | pd.Series | np.ndarray) and value.ndim in (1, 2):
        return _table_lines(value)
    if isinstance(value, tuple) and any(
        hasattr(item, "__len__") and not isinstance(item, str) for item in value
    ):
        return [
            line for number, item in enumerate(value) for line in [f"[{number}]", *_lines(item)]
        ]
    return textwrap.wrap(_inline(value), _WIDTH, max_lines=4, placeholder=" …") or [""]


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(k)}: {_inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple | set | pd.Index):
        items = ", ".join(map(_inline, sorted(value, key=str) if isinstance(value, set) else value))
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    if isinstance(value, Instance) or callable(value):
        return describe(value) if isinstance(value, Instance) else "a function"
    return repr(str(value)) if isinstance(value, str) else cell_text(value)


def _column_text(column: pd.Series) -> list[str]:
    texts = list(map(cell_text, column.astype(object)))
    are_days = column.dtype.kind == "M" and all(text.endswith(" 00:00:00") for text in texts)
    return [text.partition(" ")[0] for text in texts] if are_days else texts


def _table_lines(value: pd.DataFrame | pd.Series | np.ndarray) -> list[str]:
    whole = pd.DataFrame(value)
    top = whole.head(_MOST_ROWS if len(whole) <= _MOST_ROWS else _MOST_ROWS // 2).iloc[:, :20]
    columns = [_column_text(column) for _, column in top.items()]
    if not isinstance(value, np.ndarray):
        columns.insert(0, _column_text(top.index.to_series()))
    if isinstance(value, pd.DataFrame):
        columns = [[cell_text(n), *one] for n, one in zip(["", *top.columns], columns, strict=True)]
        columns[0][0] = ""
    widths = np.cumsum([max(map(len, column), default=0) + 2 for column in columns])
    fitting = [column for column, width in zip(columns, widths, strict=True) if width <= _WIDTH]
    rows = [list(row) for row in zip(*fitting, strict=True)]
    is_whole = top.shape == whole.shape and fitting == columns
    size = f"{len(whole)} rows" + (f", {whole.shape[1]} columns" if value.ndim == 2 else "")
    return (aligned(rows) or ["(empty)"]) + ([] if is_whole else [f"… ({size} in all)"])
