"""Values as JSON-ready data, so that none of an answer's code or types reaches the judge.

The data also says which types a value had. A result comes back without them, as plain numbers and
text, because its forms are interchangeable. An example input comes back as it was.
"""

import base64
import datetime
import numbers
from collections.abc import KeysView, Mapping, ValuesView
from dataclasses import dataclass
from decimal import Decimal
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

MAX_CELLS = 5_000_000
_MAX_OBJECTS = 200
_LARGEST = 10**308  # no float is larger
_BUFFER_TYPES = {"b": "<i8", "i": "<i8", "u": "<i8", "f": "<f8", "M": "<M8[us]", "m": "<m8[us]"}
# These tell whether an estimator was given a frame or an array, and which it gives back.
_FORM_ATTRIBUTES = {"feature_names_in_", "_sklearn_output_config"}


class TooLarge(ValueError):
    """The result has more cells than any exercise asks for."""


@dataclass(frozen=True, eq=False)
class Instance:
    """Stands for an object that is not data: its type's name, and its attributes if it has any."""

    type_name: str
    attributes: dict[str, Any] | None = None


class Unordered(list):
    """What was a set. Its items are sorted, so that messages are the same each time."""


def serialize(value: Any) -> Any:
    """Reduce a value to dicts, lists, text and numbers."""
    return _Serializer().value(value)


class _Serializer:
    def __init__(self) -> None:
        self._objects = 0

    def value(self, value: Any) -> Any:
        if isinstance(value, pd.DataFrame):
            _limit(value.size)
            columns = [self._vector(column) for _, column in value.items()]
            return {"frame": [columns, self._index(value.index), self._index(value.columns)]}
        if isinstance(value, pd.Series):
            return {
                "series": [self._vector(value), self._index(value.index), self.value(value.name)]
            }
        if isinstance(value, pd.Index):
            return {"array": [self._index(value), [len(value)]]}
        if sparse.issparse(value):
            _limit(np.prod(value.shape, dtype=float))
            return self.value(value.toarray())
        if isinstance(value, np.ndarray | pd.api.extensions.ExtensionArray):
            return self._array(value)
        if isinstance(value, Mapping):
            _limit(len(value))
            return {"dict": [[self.value(key), self.value(item)] for key, item in value.items()]}
        if isinstance(value, set | frozenset | Unordered):
            return {"set": self._items(sorted(value, key=str))}
        if isinstance(value, list | tuple | range | KeysView | ValuesView):
            return {"tuple" if isinstance(value, tuple) else "list": self._items(value)}
        return self._scalar(value)

    def _items(self, items: Any) -> list[Any]:
        _limit(len(items))
        return [self.value(item) for item in items]

    def _array(self, array: Any) -> Any:
        if array.ndim == 0:
            return self.value(array[()])
        _limit(array.size)
        flat = np.asarray(array).ravel() if isinstance(array, np.ndarray) else array
        return {"array": [self._vector(flat), list(array.shape)]}

    def _vector(self, values: Any) -> dict[str, Any]:
        _limit(len(values))
        dtype = values.dtype
        if isinstance(dtype, pd.CategoricalDtype):
            levels = [self._index(dtype.categories), dtype.ordered]
            return {"cells": self._items(values), "categories": levels}
        if not isinstance(dtype, np.dtype):
            return {"cells": self._items(values), "extension": str(dtype)}
        if dtype.kind not in _BUFFER_TYPES:
            return {"cells": self._items(values), "was": dtype.str}
        content = np.asarray(values, _BUFFER_TYPES[dtype.kind])
        text = base64.b64encode(content.tobytes()).decode()
        return {"dtype": content.dtype.str, "bytes": text, "was": dtype.str}

    def _index(self, index: pd.Index) -> dict[str, Any]:
        step = index.freqstr if isinstance(index, pd.DatetimeIndex) else None
        return self._vector(index) | {"names": self._items(index.names), "step": step}

    def _scalar(self, value: Any) -> Any:
        if value is None or isinstance(value, bool | np.bool_):
            return None if value is None else bool(value)
        if value is pd.NA or value is pd.NaT:
            return float("nan")
        if isinstance(value, str | pd.Interval | pd.Period):
            return str.__str__(str(value))
        if isinstance(value, datetime.timedelta | np.timedelta64):
            return {"duration": pd.Timedelta(value).total_seconds()}
        if isinstance(value, datetime.date | np.datetime64):
            return {"time": pd.Timestamp(value).isoformat()}
        if isinstance(value, numbers.Integral):
            return int(value)
        if isinstance(value, numbers.Real | Decimal):
            return float(value)
        return self._object(value)

    def _object(self, value: Any) -> Any:
        if isinstance(value, Instance):  # a judge is comparing what it was given
            if value.attributes is None:
                return {"opaque": value.type_name}
            return {"object": [value.type_name, self.value(value.attributes)]}
        self._objects += 1
        if self._objects > 1 and isinstance(value, type | np.dtype):  # such as an encoder's dtype
            return str(getattr(value, "__name__", value))
        # A function, or an object that keeps its state out of sight, has no contents to compare.
        is_readable = not (callable(value) or isinstance(value, ModuleType))
        attributes = getattr(value, "__dict__", None) if is_readable else None
        if not attributes or self._objects > _MAX_OBJECTS:
            return {"opaque": type(value).__name__}
        kept = {key: item for key, item in attributes.items() if key not in _FORM_ATTRIBUTES}
        return {"object": [type(value).__name__, self.value(kept)]}


def _limit(cells: float) -> None:
    if cells > MAX_CELLS:
        raise TooLarge(f"it has {cells:,.0f} values, and the limit is {MAX_CELLS:,}")


def types_tagged(data: Any, *tags: str) -> list[str]:
    """The names of the types that serialized `data` holds as an "object", or as "opaque"."""
    if isinstance(data, list):
        return [name for item in data for name in types_tagged(item, *tags)]
    if not isinstance(data, dict):
        return []
    own = [data[tag] if tag == "opaque" else data[tag][0] for tag in tags if tag in data]
    return own + types_tagged(list(data.values()), *tags)


def deserialize(data: Any, *, exact: bool = False) -> Any:
    """Rebuild a value from ordinary pandas and numpy types. Malformed data raises.

    With `exact` it gets its own types back. That is only for data that the teacher made.
    """
    match data:
        case int():
            return data if abs(data) < _LARGEST else float("inf") * (1 if data > 0 else -1)
        case None | float() | str():
            return data
        case {"frame": [columns, index, names]}:
            vectors = {number: _vector(column, exact) for number, column in enumerate(columns)}
            frame = _frame(vectors, _index(index, exact), exact)
            return frame.set_axis(_index(names, exact), axis="columns")
        case {"series": [values, index, name]}:
            vector, name = _vector(values, exact), deserialize(name, exact=exact)
            dtype = vector.dtype if exact else None
            return pd.Series(vector, _index(index, exact), dtype, name)
        case {"array": [{"names": _} as values, _]} if exact:
            return _index(values, exact)
        case {"array": [values, shape]}:
            return _vector(values, exact).reshape(shape)
        case {"dict": pairs}:
            return {deserialize(k, exact=exact): deserialize(v, exact=exact) for k, v in pairs}
        case {"list": items} | {"tuple": items} | {"set": items}:
            kinds = {"list": list, "tuple": tuple, "set": set if exact else Unordered}
            return kinds[next(iter(data))](deserialize(item, exact=exact) for item in items)
    return _scalar(data)


def _scalar(data: Any) -> Any:
    match data:
        case {"duration": seconds}:
            return pd.Timedelta(seconds=seconds)
        case {"time": str(text)}:
            return pd.Timestamp(text)
        case {"opaque": str(type_name)}:
            return Instance(type_name[:60])
        case {"object": [str(type_name), {"dict": _} as attributes]}:
            return Instance(type_name[:60], deserialize(attributes))
    raise ValueError("not a serialized value")


def _frame(vectors: dict[int, Any], index: pd.Index, exact: bool) -> pd.DataFrame:
    if not exact:
        return pd.DataFrame(vectors, index)
    # Through Series, or pandas would choose a type of its own for a column of objects.
    columns = {key: pd.Series(vector, dtype=vector.dtype) for key, vector in vectors.items()}
    return pd.DataFrame(columns, range(len(index))).set_axis(index)


def _vector(data: dict[str, Any], exact: bool) -> Any:
    if "cells" not in data:
        if data["dtype"] not in _BUFFER_TYPES.values():
            raise ValueError("not a serialized vector")
        values = np.frombuffer(base64.b64decode(data["bytes"]), data["dtype"])
        return values.astype(data["was"] if exact or data.get("was") == "|b1" else values.dtype)
    cells = [deserialize(cell, exact=exact) for cell in data["cells"]]
    if not exact and all(cell is None or isinstance(cell, int | float) for cell in cells):
        return np.array([np.nan if cell is None else cell for cell in cells])
    values = np.fromiter(cells, dtype=object, count=len(cells))
    return _with_type(values, data) if exact else values


def _with_type(values: np.ndarray, data: dict[str, Any]) -> Any:
    match data:
        case {"categories": [levels, ordered]}:
            return pd.Categorical(values, _index(levels, exact=True), ordered)
        case {"extension": dtype}:
            return pd.array(np.where(pd.isna(values), np.array(None), values), dtype=dtype)
    return values.astype(data["was"])


def _index(data: dict[str, Any], exact: bool) -> pd.Index:
    vector = _vector(data, exact)
    # A list, so that pandas recognises dates, text and the tuples of a MultiIndex.
    index = pd.Index(list(vector) if vector.dtype == object else vector)
    if not exact:
        return index
    index = index.set_names([deserialize(name) for name in data["names"]])
    return pd.DatetimeIndex(index, freq=data["step"]) if data["step"] else index
