"""Name the user's table in pasted code."""

from itertools import count
from types import FrameType
from typing import Any
from weakref import WeakValueDictionary

import pandas as pd

from fekit.column_explorer.recipe import VARIABLES

# Tables that have no name of their own, for as long as their explorer lives.
TABLES: WeakValueDictionary[int, pd.DataFrame] = WeakValueDictionary()
_numbers = count(1)


def table_name(data: Any, caller: FrameType | None) -> str | None:
    """The variable that holds `data` in the notebook or script, if pasted code can use it."""
    if caller is None or not isinstance(data, pd.DataFrame):
        return None
    names = [name for name, value in caller.f_globals.items() if value is data]
    usable = [n for n in names if n.isidentifier() and n[0] != "_" and n not in VARIABLES]
    mentioned = [name for name in usable if name in caller.f_code.co_names]
    return next(iter(mentioned or usable), None)


def registered(table: pd.DataFrame) -> str:
    """An expression for a table without a name: the table itself while its kernel runs."""
    number = next(_numbers)
    TABLES[number] = table
    return f"TABLES[{number}] if {number} in TABLES else data  # the table that you explored"
