"""Find the ways to pass an exercise without doing what it asks."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from fekit.checking.case import Case
from fekit.checking.judging import Examiner
from fekit.checking.running import Attempt, Outcome, run_answer
from fekit.checking.serialize import deserialize, serialize

_NOISE = 1e-9  # of a number's size: what arithmetic in another order may change


def refuse_shortcuts(examiner: Examiner) -> None:
    """Raise if an answer that skips the work would pass."""
    exercise = examiner.exercise
    for shortcut, attempt in _lazy_attempts(examiner):
        if not examiner.judge(attempt):
            continue
        if exercise.property_judge:
            raise exercise.error(f"{shortcut} passes. Its judge must raise Wrong for that.")
        raise exercise.error(
            f"{shortcut} passes. If the task is about the order of the rows or the names of "
            "the columns, set row_order=True or named_columns=True. Otherwise change the "
            "inputs, lower the tolerance or declare a judge."
        )
    if exercise.property_judge:
        return
    results = _right_results(examiner)
    if all(_hides_differences(examiner, result) for result in results):
        raise exercise.error(
            "its numbers differ by less than the tolerance, so one value in every row passes. "
            "Lower the tolerance, as in tolerance=1e-9."
        )
    if a_constant_passes(examiner):
        raise exercise.error(
            f"one fixed result passes on all {exercise.cases} inputs. Draw inputs whose right "
            "results differ, raise `cases` or lower the tolerance."
        )
    if _are_rankings(examiner, results) and not (exercise.row_order or exercise.any_order):
        raise exercise.error(
            "its solution ranks labelled rows, which would pass in any order. Set row_order=True "
            "if their order counts, or any_order=True if it does not."
        )


def _lazy_attempts(examiner: Examiner) -> Iterator[tuple[str, Attempt]]:
    """What takes no work: each input given back, and the right result with its numbers gone."""
    for number, name in enumerate(examiner.cases[0].scripts[0][0].inputs):
        attempt = run_answer(lambda *inputs, number=number: inputs[number], examiner.scripts)
        yield f"returning `{name}` unchanged", attempt
    results = _right_results(examiner)
    if any(isinstance(result, str | list | tuple) for result in results):
        return
    for name, filler in {"zeros": 0, "only missing values": np.nan}.items():
        with suppress(TypeError):  # it holds no numbers
            emptied = [serialize(result * filler) for result in results]
            yield f"returning {name}", _attempt([{"value": v, "changed": []} for v in emptied])


def a_constant_passes(examiner: Examiner) -> bool:
    """Whether the inputs vary and one result is right for them all, as a yes or no may be."""
    inputs = {repr(serialize(scripts)) for scripts in examiner.scripts}
    if examiner.exercise.property_judge or len(inputs) == 1:
        return False
    references = examiner.run_all_declared().references
    return any(passes_every_case(examiner, outcomes[0]) for outcomes in references)


def passes_every_case(examiner: Examiner, outcome: Outcome) -> bool:
    return bool(examiner.judge(_attempt([outcome] * len(examiner.cases))))


def _attempt(outcomes: list[Outcome]) -> Attempt:
    return {"fingerprint": "", "outcomes": outcomes}


def _right_results(examiner: Examiner) -> list[Any]:
    return [deserialize(one["value"]) for one in examiner.run_all_declared().references[0]]


def _number_columns(result: Any) -> pd.DataFrame:
    if isinstance(result, dict):
        result = pd.Series(result)
    if isinstance(result, pd.DataFrame | pd.Series | np.ndarray) and result.ndim <= 2:
        return pd.DataFrame(result).select_dtypes("number")
    return pd.DataFrame()


def _hides_differences(examiner: Examiner, result: Any) -> bool:
    """As with timestamps or coordinates, which are large and lie close together."""
    for _, column in _number_columns(result).items():
        values = column[np.isfinite(column)].to_numpy()
        size = np.abs(values).max(initial=0)
        varies = size > 1 and np.ptp(values) > _NOISE * size
        if varies and examiner.exercise.rules.close(values * 0 + values.mean(), values).all():
            return True
    return False


def _are_rankings(examiner: Examiner, results: list[Any]) -> bool:
    """Whether one column is always sorted, and the labels follow it from case to case."""
    if not all(isinstance(result, pd.DataFrame | pd.Series | dict) for result in results):
        return False
    tables = [_number_columns(result) for result in results]
    sorted_columns = [
        {place for place, (_, column) in enumerate(table.items()) if _is_sorted(column)}
        for table in tables
    ]
    labels_move = len({tuple(table.index) for table in tables}) > 1
    were_moved = not all(map(_is_in_a_given_order, tables, examiner.cases))
    return labels_move and were_moved and bool(set.intersection(*sorted_columns))


def _is_in_a_given_order(table: pd.DataFrame, case: Case) -> bool:
    """That of its labels, or of an input's rows, as for a running total."""
    inputs = [one for one in case.inputs.values() if isinstance(one, pd.DataFrame | pd.Series)]
    return table.index.is_monotonic_increasing or any(
        one.index[one.index.isin(table.index)].equals(table.index) for one in inputs
    )


def _is_sorted(column: pd.Series) -> bool:
    column = column.dropna()
    is_monotonic = column.is_monotonic_increasing or column.is_monotonic_decreasing
    return is_monotonic and len(column) > 2 and column.nunique() > 1
