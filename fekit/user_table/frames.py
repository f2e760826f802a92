"""Convert between polars and pandas. Neither polars nor pyarrow need be installed."""

import sys
from collections.abc import Mapping
from typing import Any

import pandas as pd

from fekit.errors import FekitError


def is_polars(value: Any) -> bool:
    """Is this a polars DataFrame, LazyFrame or Series?"""
    polars = sys.modules.get("polars")
    return bool(polars and isinstance(value, polars.DataFrame | polars.LazyFrame | polars.Series))


def pandas_table(data: Any, role: str = "data") -> pd.DataFrame:
    """A pandas or polars table as a pandas DataFrame. `role` names it in the error."""
    if isinstance(data, pd.DataFrame):
        return data
    if not is_polars(data):
        raise FekitError(
            f"{role} must be a pandas or polars DataFrame, not a {type(data).__name__}."
        )
    frame = data.to_frame() if hasattr(data, "to_frame") else data.lazy().collect()
    return pd.DataFrame({column.name: _pandas_column(column) for column in frame.get_columns()})


def _pandas_column(column: Any) -> pd.Series:
    polars = sys.modules["polars"]
    if column.dtype.is_nested():
        return pd.Series(column.to_list(), dtype=object)
    values = pd.Series(column.to_numpy())
    if isinstance(column.dtype, polars.Enum):
        return values.astype(pd.CategoricalDtype(column.dtype.categories.to_list(), ordered=True))
    if zone := getattr(column.dtype, "time_zone", None):
        return values.dt.tz_localize("UTC").dt.tz_convert(zone)
    return values


def as_polars(table: pd.DataFrame, original: Any) -> Any:
    """`table` as the same kind of polars frame as `original`, with the same types."""
    polars = sys.modules["polars"]
    schema: Mapping[str, Any] = original.collect_schema()
    columns = []
    for name, column in table.items():
        if isinstance(column.dtype, pd.DatetimeTZDtype):
            column = column.dt.tz_convert(None)
        if column.dtype.kind == "M" and column.dt.unit == "s":
            column = column.dt.as_unit("ms")
        if column.dtype.kind == "O":
            cells = column.to_numpy(dtype=object, na_value=None).tolist()
            columns.append(polars.Series(name, cells, dtype=schema[name]))
        else:
            values = polars.Series(name, column.to_numpy(), nan_to_null=True)
            columns.append(values.cast(schema[name]))
    frame = polars.DataFrame(columns)
    return frame.lazy() if isinstance(original, polars.LazyFrame) else frame
