"""Work out what a column holds, and write the code that reads it or the reason that nothing can."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from fekit.column_explorer.code import evaluate, reference
from fekit.errors import FekitError
from fekit.user_table import time_steps

MOSTLY = 0.9
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|key|index))$|[a-z]Id$|ID$|^Unnamed")
WRITTEN_DATE = r"\d{1,4}[-/. ](\d{1,2}|[A-Za-z]{3,9})[-/. ]\d{2,4}\b"


@dataclass
class Column:
    """`kind` is number, category, date, text or unusable. `code` gives `values` from `rows`."""

    kind: str
    code: str = ""
    values: pd.Series = field(default_factory=pd.Series)
    note: str = ""
    order: list[str] = field(default_factory=list)


def read_column(rows: pd.DataFrame, place: int) -> Column:
    raw, source = rows.iloc[:, place], reference(rows, place)
    if raw.isna().all():
        return _unusable("It is empty in the rows used.")
    if raw.dtype.kind == "c":
        return _unusable("It holds complex numbers. Take their real parts or their sizes first.")
    if raw.dtype == object and raw.map(pd.api.types.is_list_like).any():
        return _unusable("It holds lists or other collections. Unpack them into columns first.")
    if raw.dtype == object and raw.map(lambda cell: isinstance(cell, bytes)).any():
        return _unusable("It holds bytes. Turn them into text with .str.decode(...) first.")
    kind, code, note = _reading(raw, source)
    if kind == "unusable":
        return _unusable(note)
    values = evaluate(code, rows=rows)
    if kind == "number" and (infinite := int(np.isinf(values).sum())):
        code += ".replace([np.inf, -np.inf], np.nan)"
        values = evaluate(code, rows=rows)
        note = f"{note} Infinite values ({infinite:,}) count as gaps.".strip()
    if values.nunique(dropna=False) < 2:
        return _unusable("It is the same in all the rows used, so it cannot tell them apart.")
    if _is_id(kind, raw.name, values):
        return _unusable(
            "It looks like an id: nearly every row has a value of its own, so what a model "
            "learns from it will not carry over to new rows."
        )
    if kind == "number" and values.nunique() == 1:
        kind, code = "category", f"{code}.astype(str).fillna('(gap)')"
        values, note = evaluate(code, rows=rows), "It has one value, so only its gaps can matter."
    ordered = isinstance(raw.dtype, pd.CategoricalDtype) and raw.cat.ordered
    order = [str(level) for level in raw.cat.categories] if ordered else []
    return Column(kind, code, values, note, order)


def _unusable(reason: str) -> Column:
    return Column("unusable", note=reason)


def _reading(raw: pd.Series, source: str) -> tuple[str, str, str]:
    as_levels = f"{source}.astype(str).fillna('(gap)')"
    if raw.dtype.kind in "iuf":
        return "number", f"{source}.astype(float)", ""
    if raw.dtype.kind == "m":
        return "number", f"{source}.dt.total_seconds()", "Durations are read as seconds."
    if raw.dtype.kind == "M":
        return "date", source, ""
    if isinstance(raw.dtype, pd.PeriodDtype):
        return "date", f"{source}.dt.to_timestamp()", ""
    if raw.dtype.kind == "b" or isinstance(raw.dtype, pd.CategoricalDtype):
        return "category", as_levels, ""
    text = raw.dropna().astype(str).str.strip()
    unread = pd.to_numeric(text, errors="coerce").isna()
    if unread.mean() <= 1 - MOSTLY and not text.str.match(r"0\d").any():
        note = "It is stored as text and read as numbers."
        if unread.any():
            example = text[unread.to_numpy()].iloc[0][:30]
            note += f" Other values ({unread.sum():,}, such as {example!r}) count as gaps."
        return "number", f"pd.to_numeric({source}.astype(str), errors='coerce').astype(float)", note
    if text.str.match(WRITTEN_DATE).mean() >= MOSTLY:
        return _date_reading(text, source)
    if text.str.count(r"\s+").mean() >= 2 and text.nunique() > len(text) / 2:
        return "text", f"{source}.astype(str).fillna('')", ""
    mixed = 0.2 < unread.mean() < 0.8
    return "category", as_levels, "It mixes numbers and words; each value is a level." * bool(mixed)


def _date_reading(text: pd.Series, source: str) -> tuple[str, str, str]:
    options = ["format='ISO8601'"]
    if not text.str.match(r"\d{4}-").mean() >= MOSTLY:
        try:
            time_steps(text.to_frame("it"), "it")
        except FekitError:
            advice = "Convert it with pd.to_datetime(..., format=...) first."
            return "unusable", "", f"It looks like dates, but their format is unclear. {advice}"
        options = ["dayfirst=False", "dayfirst=True"]
    reader = "pd.to_datetime({}, {}, errors='coerce', utc=True)"
    unread = {o: evaluate(reader.format("text", o), text=text).isna().sum() for o in options}
    best = min(options, key=unread.__getitem__)
    note = "It is stored as text and read as dates."
    if unread[best]:
        note += f" Other values ({unread[best]:,}) count as gaps."
    return "date", reader.format(f"{source}.astype(str)", best), note


def _is_id(kind: str, name: object, values: pd.Series) -> bool:
    if values.nunique() < 0.95 * len(values) or kind in ("date", "text"):
        return False
    if kind == "category":
        return True
    whole = bool((values.dropna() % 1 == 0).all())
    counts_rows = values.min() in (0, 1) and values.max() - values.min() == len(values) - 1
    return whole and (counts_rows or ID_NAME.search(str(name)) is not None)
