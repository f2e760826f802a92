"""Read a table that a user brings: its named columns, and dates or numbers written as text."""

from fekit.user_table.columns import (
    column_or_level,
    holds_classes,
    named_column,
    read_times,
    time_steps,
)
from fekit.user_table.frames import as_polars, is_polars, pandas_table

__all__ = [
    "as_polars",
    "column_or_level",
    "holds_classes",
    "is_polars",
    "named_column",
    "pandas_table",
    "read_times",
    "time_steps",
]
