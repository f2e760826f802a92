"""Results as JSON-ready data, so that none of an answer's code or types reaches the judge."""

import base64
import datetime
import numbers
from collections.abc import KeysView, Mapping, ValuesView
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

MAX_CELLS = 5_000_000
_BUFFER_TYPES = {"b": "<i8", "i": "<i8", "u": "<i8", "f": "<f8", "M": "<M8[us]", "m": "<m8[us]"}


class TooLarge(ValueError):
    """The result has more cells than any exercise asks for."""


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not data. Only the name of its type survives."""

    type_name: str


def freeze(value: Any) -> Any:
    """Reduce a value to dicts, lists, text and numbers."""
    if isinstance(value, pd.DataFrame):
        _limit(value.size)
        columns = [_freeze_vector(column) for _, column in value.items()]
        return {"frame": [columns, _freeze_vector(value.index), _freeze_vector(value.columns)]}
    if isinstance(value, pd.Series):
        return {"series": [_freeze_vector(value), _freeze_vector(value.index), freeze(value.name)]}
    if sparse.issparse(value):
        _limit(np.prod(value.shape, dtype=float))
        return freeze(value.toarray())
    if isinstance(value, pd.Index | pd.api.extensions.ExtensionArray):
        return {"array": [_freeze_vector(value), [len(value)]]}
    if isinstance(value, np.ndarray):
        if value.ndim == 0:
            return freeze(value[()])
        _limit(value.size)
        return {"array": [_freeze_vector(np.asarray(value).ravel()), list(value.shape)]}
    if isinstance(value, Mapping):
        _limit(len(value))
        return {"dict": [[freeze(key), freeze(item)] for key, item in value.items()]}
    if isinstance(value, list | tuple | set | frozenset | range | KeysView | ValuesView):
        _limit(len(value))
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return {"tuple" if isinstance(value, tuple) else "list": [freeze(item) for item in items]}
    return _freeze_scalar(value)


def _limit(cells: float) -> None:
    if cells > MAX_CELLS:
        raise TooLarge(f"it has {cells:,.0f} values, and the limit is {MAX_CELLS:,}")


def _freeze_scalar(value: Any) -> Any:
    if value is None:
        return None
    if value is pd.NA or value is pd.NaT:
        return float("nan")
    if isinstance(value, str | pd.Interval | pd.Period):
        return str.__str__(str(value))
    if isinstance(value, datetime.timedelta | np.timedelta64):
        return {"duration": pd.Timedelta(value).total_seconds()}
    if isinstance(value, datetime.date | np.datetime64):
        return {"time": pd.Timestamp(value).isoformat()}
    if isinstance(value, numbers.Integral | np.bool_):
        return int(value)
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    return {"opaque": type(value).__name__}


def _freeze_vector(values: Any) -> dict[str, Any]:
    _limit(len(values))
    if not (isinstance(values.dtype, np.dtype) and values.dtype.kind in _BUFFER_TYPES):
        return {"cells": [freeze(cell) for cell in values]}
    dtype = _BUFFER_TYPES[values.dtype.kind]
    return {"dtype": dtype, "bytes": base64.b64encode(np.asarray(values, dtype).tobytes()).decode()}


def thaw(data: Any) -> Any:
    """Rebuild a frozen value from ordinary pandas and numpy types. Malformed data raises."""
    match data:
        case None | int() | float() | str():
            return data
        case {"frame": [columns, index, names]}:
            vectors = dict(enumerate(map(_thaw_vector, columns)))
            frame = pd.DataFrame(vectors, index=_thaw_index(index))
            return frame.set_axis(_thaw_index(names), axis="columns")
        case {"series": [values, index, name]}:
            return pd.Series(_thaw_vector(values), index=_thaw_index(index), name=thaw(name))
        case {"array": [values, shape]}:
            return _thaw_vector(values).reshape(shape)
        case {"dict": pairs}:
            return {thaw(key): thaw(item) for key, item in pairs}
        case {"list": items}:
            return [thaw(item) for item in items]
        case {"tuple": items}:
            return tuple(thaw(item) for item in items)
        case {"duration": seconds}:
            return pd.Timedelta(seconds=seconds)
        case {"time": str(text)}:
            return pd.Timestamp(text)
        case {"opaque": str(type_name)}:
            return Opaque(type_name[:60])
    raise ValueError("not a frozen value")


def _thaw_vector(data: dict[str, Any]) -> np.ndarray:
    if "cells" not in data:
        if data["dtype"] not in _BUFFER_TYPES.values():
            raise ValueError("not a frozen vector")
        return np.frombuffer(base64.b64decode(data["bytes"]), data["dtype"]).copy()
    cells = [thaw(cell) for cell in data["cells"]]
    if all(cell is None or isinstance(cell, int | float) for cell in cells):
        return np.array([np.nan if cell is None else cell for cell in cells])
    return np.fromiter(cells, dtype=object, count=len(cells))


def _thaw_index(data: dict[str, Any]) -> pd.Index:
    # A list, so that pandas recognises dates, text and the tuples of a MultiIndex.
    vector = _thaw_vector(data)
    return pd.Index(list(vector) if vector.dtype == object else vector)
