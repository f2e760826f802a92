"""The outcome of one case, read back from plain data. Malformed data raises."""

from typing import Any, NamedTuple

from fekit.checking.case import Case, Script
from fekit.checking.compare import Runs
from fekit.checking.running import Outcome
from fekit.checking.serialize import deserialize


class Result(NamedTuple):
    """An outcome, deserialized. `run` is the script that raised `error`, counted from 0."""

    value: Any = None
    changed: tuple[str, ...] = ()
    error: str = ""
    line: str = ""
    run: int = 0
    warnings: tuple[str, ...] = ()
    tables_read: tuple[str, ...] = ()
    unused: tuple[int, ...] = ()
    traits: tuple[str, ...] = ()


def read_outcome(outcome: Outcome, case: Case) -> Result:
    facts = Result(
        warnings=tuple(map(str, outcome.get("warnings", ()))),
        tables_read=tuple(map(str, outcome.get("tables", ()))),
        traits=tuple(map(str, outcome.get("traits", ()))),
        unused=tuple(map(int, outcome.get("unused", ()))),
    )
    if "error" in outcome:
        run = min(max(int(outcome.get("run", 0)), 0), len(case.scripts) - 1)
        return facts._replace(
            error=str(outcome["error"]) or "?", line=str(outcome.get("line", "")), run=run
        )
    value = deserialize(outcome["value"])
    if len(case.scripts) > 1:
        if len(value) != len(case.scripts):
            raise ValueError("a result is missing")
        # Several runs compare item by item, and "returned nothing" reads as it does for one.
        value = None if all(item is None for item in value) else Runs(value)
    return facts._replace(value=value, changed=tuple(map(str, outcome["changed"])))


def each_run(result: Result, scripts: list[Script]) -> list[Any]:
    return list(result.value) if isinstance(result.value, Runs) else [result.value] * len(scripts)
