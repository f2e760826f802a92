"""Put an exception into words, with what the inputs add to it."""

import ast
import re
from difflib import get_close_matches

import pandas as pd

from fekit.checking.coerce import listing
from fekit.checking.diagnosis.code import arithmetic_warning, chained_assignment
from fekit.checking.diagnosis.error_messages import MEANINGS
from fekit.checking.diagnosis.failure import Failure

_RAISED = "Your answer raised"


def misuse(failure: Failure) -> str | None:
    """The check's own complaints are in plain words already."""
    return None if failure.result.error.startswith(_RAISED) else failure.result.error


def wrong_parameters(failure: Failure) -> str | None:
    pattern = r"\(\) (takes .* positional|missing \d+ required)"
    if failure.result.line or not re.search(pattern, failure.result.error):
        return None
    names = list(failure.miss.script[0].inputs)
    if re.search(r"\.(fit|transform|predict)\(\)", failure.result.error):
        return None
    return (
        "Its parameters are not those of the task. The check calls "
        f"`{failure.name}({', '.join(names)})`."
    )


def undefined_name(failure: Failure) -> str | None:
    if not (found := re.search(r"NameError: name '(\w+)' is not defined", failure.result.error)):
        return None
    method = len(failure.miss.script) > 1 and re.search(
        r"in (transform|predict)\b", failure.result.line
    )
    between = (
        " A variable of `fit` is gone afterwards, unless it is stored on `self`." if method else ""
    )
    return (
        f"`{found[1]}` is not defined here: it is misspelt, or never given a value, or not "
        "imported."
        f"{between} If another cell imports or defines it, choose Run > Run All Cells."
    )


def label_for_position(failure: Failure) -> str | None:
    keys = (
        r"KeyError: (np\.int\d+\()?-?\d+\)?$|None of \[\w*Index\(.*\d.*in the \[index\]|"
        r"\[[\d, ]+\] not in index"
    )
    tables = [one for one in failure.miss.tables.values() if hasattr(one, "index")]
    key = _missing_key(failure)
    is_position = not isinstance(key, int) or any(-1 <= key <= len(one) for one in tables)
    if tables and is_position and re.search(keys, failure.result.error):
        return (
            "A number is looked up as a label, and there is no such label. Square brackets and "
            "`.loc` go by label, and on a frame plain brackets pick columns. `.iloc` goes by "
            "position."
        )
    return None


def unknown_key(failure: Failure) -> str | None:
    key, miss = _missing_key(failure), failure.miss
    if isinstance(key, tuple):
        return (
            "Several things stand in one pair of square brackets, and are looked up as one "
            "label. Several columns go in a list, and rows with columns need `.loc` or `.iloc`."
        )
    if not isinstance(key, str) or " not " in key or "None of" in key:
        return None
    if isinstance(miss.inputs.get(key), str):
        return (
            f'"{key}" in quotes is looked up as it stands. The argument `{key}` is meant, with no '
            "quotes."
        )
    frames = {name: one for name, one in miss.tables.items() if isinstance(one, pd.DataFrame)}
    columns = list(dict.fromkeys(str(name) for one in frames.values() for name in one.columns))
    if key in columns and re.search(r"\.loc\[[^,\]]*\]", failure.result.line):
        return (
            f"{key!r} names a column, and `.loc[...]` looks among the row labels. A loop over a "
            "frame also gives its column names, and not its rows."
        )
    if key in columns:
        lacking = [name for name, one in frames.items() if key not in one.columns]
        where = (
            f"`{lacking[0]}` has no such column"
            if lacking
            else "an earlier step has dropped it, renamed it or made it the index"
        )
        return f"{key!r} is looked up where it is not: {where}."
    for name, table in miss.tables.items():
        if (pd.DataFrame(table).astype(object) == key).any(axis=None):
            return (
                f"{key!r}, a value in `{name}`, is looked up in something that does not have it, "
                "and there is no fallback."
            )
    if columns and get_close_matches(key.lower(), [name.lower() for name in columns], cutoff=0.7):
        return (
            f"No column is called {key!r}. Spelling and letter case count, and the columns are "
            f"{listing(columns, 8)}."
        )
    return None


def missing_attribute(failure: Failure) -> str | None:
    pattern = r"(?:'(\w+)' object|module '([\w.]+)') has no attribute '(\w+)'"
    if not (found := re.search(pattern, failure.result.error)):
        return None
    kind, name = found[1] or found[2], found[3]
    if kind == "Series" and name in dir(pd.Series(pd.to_datetime([0])).dt) + [
        "days",
        "seconds",
        "total_seconds",
    ]:
        return (
            f"A Series has no `{name}` of its own. The parts of its dates and durations are "
            "behind `.dt`."
        )
    if kind == "Series" and name in dir(str):
        return f"A Series has no `{name}` of its own. The methods for its text are behind `.str`."
    if kind in ("Series", "DataFrame") and hasattr(
        pd.DataFrame if kind == "Series" else pd.Series, name
    ):
        other = "frame" if kind == "Series" else "Series, which is one column"
        return f"This is a {kind}, and `{name}` belongs to a {other}."
    if name.endswith("_") and not name.startswith("_"):
        return (
            f"`{name}` is not there. An attribute of that form exists only once `fit` has stored "
            "it, on that same object."
        )
    if kind == failure.name:
        return (
            f"`self.{name}` is read, and was never stored. `clone` also needs each argument of "
            "`__init__` stored under its own name."
        )
    return (
        f"`{kind}` has no `{name}`. The name is misremembered, or belongs to an older version of "
        "the library."
    )


def known_message(failure: Failure) -> str | None:
    for pattern, meaning in MEANINGS.items():
        if found := re.search(pattern, failure.result.error):
            return meaning.format(*filter(None, found.groups()))
    return None


def _missing_key(failure: Failure) -> object:
    found = re.search(r"KeyError: (?:np\.\w+\((.*)\)|(.*))$", failure.result.error)
    try:
        return ast.literal_eval(found[1] or found[2]) if found else None
    except (ValueError, SyntaxError):
        return None


EXPLANATIONS = [
    misuse,
    wrong_parameters,
    undefined_name,
    chained_assignment,
    arithmetic_warning,
    label_for_position,
    unknown_key,
    known_message,
    missing_attribute,
]
