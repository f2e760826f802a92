"""Record the pandas and polars calls with which feature code reorders or relabels its rows."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

from fekit.user_table import is_polars

# After these the rows have no labels, so only their order says which is which.
EXPORTS = frozenset(
    [
        "to_numpy",
        "values",
        "__array__",
        "__iter__",
        "iterrows",
        "itertuples",
        "tolist",
        "to_list",
        "to_dict",
    ]
)
MOST_STEPS = 400
_LIBRARIES = ("pandas.", "polars.")


@dataclass
class Step:
    """One call. `sources` are the tables that went in, its own object first."""

    name: str
    sources: list[Any]
    result: Any
    options: dict[str, Any]


def is_pandas(value: Any) -> bool:
    return isinstance(value, pd.DataFrame | pd.Series)


@contextmanager
def recording(steps: list[Step]) -> Iterator[None]:
    """Append to `steps` while the block runs. A debugger's trace function is put back after."""

    def on_call(frame: FrameType, _event: str, _argument: Any) -> Any:
        if not _module(frame).startswith(_LIBRARIES) or _is_decorator(frame):
            return None
        caller = frame.f_back
        while caller and _is_decorator(caller):
            caller = caller.f_back
        if caller is None or _module(caller).startswith(_LIBRARIES):
            return None
        frame.f_trace_lines = False
        return _watcher(frame, steps)

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


def _module(frame: FrameType) -> str:
    return frame.f_globals.get("__name__") or ""


def _is_decorator(frame: FrameType) -> bool:
    return frame.f_code.co_name == "wrapper" and _module(frame).endswith(
        ("_decorators", "deprecation", "unstable")
    )


def _watcher(frame: FrameType, steps: list[Step]) -> Any:
    name, arguments = frame.f_code.co_name, dict(frame.f_locals)
    owner = arguments.get("self")
    in_place = name in ("__init__", "__setattr__") or arguments.get("inplace") is True
    if name == "__init__":
        del arguments["self"]
    sources = _tables(list(arguments.values()))
    if in_place:
        sources = [_snapshot(source) for source in sources]
    options = {
        "ignore_index": arguments.get("ignore_index") is True,
        "side_by_side": name == "concat" and arguments.get("axis") in (1, "columns"),
        "keys_in_columns": getattr(owner, "__dict__", {}).get("as_index") is False,
    }

    def on_return(_frame: FrameType, event: str, returned: Any) -> Any:
        result = owner if in_place else returned
        if event == "return" and _matters(name, sources, result, steps):
            steps.append(Step(name, [_snapshot(s) for s in sources], _snapshot(result), options))
            if len(steps) > MOST_STEPS:  # a loop over rows: its start and its end are enough
                del steps[MOST_STEPS // 2]
        return on_return

    return on_return


def _matters(name: str, sources: list[Any], result: Any, steps: list[Step]) -> bool:
    if name in EXPORTS:
        return bool(sources) and not (steps and steps[-1].name == name == "iterrows")
    if is_pandas(result):
        return not any(is_pandas(s) and s.index.is_(result.index) for s in sources)
    return is_polars(result)


def _tables(values: list[Any], depth: int = 2) -> list[Any]:
    tables = []
    for value in values:
        if is_pandas(value) or is_polars(value) or isinstance(value, np.ndarray):
            tables.append(value)
        elif isinstance(value, list | tuple | dict) and depth and value:
            items = list(value.values()) if isinstance(value, dict) else value
            if isinstance(value, dict) or not np.isscalar(items[0]):
                tables += _tables(list(items), depth - 1)
        elif type(value).__module__.startswith("pandas") and is_pandas(getattr(value, "obj", None)):
            tables.append(value.obj)  # groupby, rolling and loc hold their table
    return tables


def _snapshot(value: Any) -> Any:
    """The code may go on to change a pandas object in place."""
    return value.copy(deep=False) if is_pandas(value) else value
