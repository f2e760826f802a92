"""Run the experiments that suit the user's features, and write the report."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from fekit.errors import FekitError
from fekit.leaks.other_rows import RowSearch
from fekit.leaks.outputs import Output, plain_values
from fekit.leaks.own_target import OwnTargetSearch
from fekit.leaks.report import LeakReport
from fekit.leaks.subjects import function_subject, transformer_subjects
from fekit.leaks.suspicions import find_suspicions
from fekit.user_table import named_column, require_table, time_steps

FEWEST_ROWS = 4


def find_leaks(
    features: Any, data: pd.DataFrame, *, target: Hashable, time: Hashable | None = None
) -> LeakReport:
    """Find features that use what will not be known when a prediction is made.

    `features` is a function from the table (target included) to a frame with the same index,
    or a scikit-learn transformer or pipeline. `target` and `time` are column names. Neither
    `features` nor `data` is changed.

    The report's `.leaks` each have a `.column`, `.evidence`, `.cure` and one `.kind`:
    "target" (reads its own row's target), "future" (with `time`: reads later rows) or
    "other_rows" (without `time`: depends on the rows it is computed with).
    """
    _validate(features, data, target, time)
    notes = []
    tally: list[str | None] = []
    is_estimator = hasattr(features, "fit")
    if is_estimator and (unknown := int(data[target].isna().sum())):
        data = data[data[target].notna().to_numpy()]
        notes.append(f"Rows without a target ({unknown:,}) were left out, as fitting needs one.")
    if len(data) < FEWEST_ROWS:
        raise FekitError(f"The experiments need {FEWEST_ROWS} rows or more; data has {len(data)}.")
    steps = None if time is None else time_steps(data, time)
    if is_estimator:
        training, in_use = transformer_subjects(features, data, target, time, tally)
    else:
        training = in_use = function_subject(features, data, tally)

    passing = _target_passing_through(training.baseline, data[target], target)
    own_target = OwnTargetSearch(training, target, passing, is_estimator)
    own_leaks = own_target.run(steps)
    rows = RowSearch(in_use, target, time, steps, passing)
    row_leaks = rows.without_time() if steps is None else rows.with_time(steps)
    accused = {leak.column for leak in own_leaks}

    names = training.baseline.names
    random = in_use.random | training.unrepeatable | rows.noise
    unrepeatable = training.unrepeatable | in_use.unrepeatable
    for columns, remark in [
        (passing, "The target passes through as {}. Drop it before you fit a model."),
        (random - unrepeatable, "Random, and tested with chance held still: {}."),
        (unrepeatable, "Random on every call, so only tested for following the target: {}."),
        (set(own_target.fitted_weights), "Inputs chosen or weighted by the target in fit: {}."),
    ]:
        if columns:
            notes.append(remark.format(_listed([name for name in names if name in columns])))
    if rows.loses_order:
        notes.append(
            "features sorts the rows and drops their index. These findings hold only if data "
            "was in that order already; keep the index to be sure."
        )
    if rows.columns_vary:
        notes.append("The set of columns depends on the rows given. Fix it on the training rows.")
    if steps is not None and (steps < 0).any():
        notes.append(f"Rows without a time ({(steps < 0).sum():,}) were not tested for the future.")
    if errors := [error for error in tally if error]:
        notes.append(
            f"features raised {', '.join(sorted(set(errors)))} in {len(errors)} of the "
            "experiments, which therefore show nothing."
        )
    if not rows.completed and not own_leaks:
        raise FekitError(
            f"features failed ({errors[-1]}) whenever rows were removed or changed, so it "
            "cannot be tested. Make it work on any table with these columns."
        )
    return LeakReport(
        leaks=[
            leak
            for leaks, order in ((own_leaks, names), (row_leaks, in_use.baseline.names))
            for leak in sorted(leaks, key=lambda leak: order.get_loc(leak.column))
        ],
        suspicions=find_suspicions(training.baseline, data[target], passing | accused),
        random_columns=[name for name in names if name in random] if random else [],
        tried=_describe_experiments(len(data), len(names), target, time, is_estimator),
        notes=notes,
        calls=len(tally),
    )


def _validate(features: Any, data: Any, target: Hashable, time: Hashable | None) -> None:
    if isinstance(features, type):
        raise FekitError(f"features is a class. Pass an instance: {features.__name__}().")
    if isinstance(features, pd.DataFrame) or not (callable(features) or hasattr(features, "fit")):
        raise FekitError(
            "features must be the function or transformer that computes the features, "
            f"not a {type(features).__name__}."
        )
    require_table(data)
    if named_column(data, target, "target").nunique() < 2:
        raise FekitError(f"target={target!r} holds fewer than two different values.")
    if isinstance(time, Hashable) and time == target:
        raise FekitError("time and target must be different columns.")


def _target_passing_through(output: Output, column: pd.Series, target: Hashable) -> set[Hashable]:
    """The target under its own name, or behind a ColumnTransformer's prefix, and unchanged."""
    if isinstance(output.names, pd.RangeIndex) and (output.is_sparse or isinstance(target, str)):
        return set()
    values = plain_values(column)[output.rows]
    known = ~np.asarray(pd.isna(values))
    return {
        name
        for name in output.names
        if (name == target or str(name).endswith(f"__{target}"))
        and not output.differs(name, output.column(name)[known], values[known]).any()
    }


def _listed(names: list[Hashable]) -> str:
    return ", ".join(map(repr, names[:5])) + (f" and {len(names) - 5} more" * (len(names) > 5))


def _describe_experiments(
    rows: int, columns: int, target: Hashable, time: Hashable | None, is_estimator: bool
) -> list[str]:
    watched = f"{columns:,} feature{'s' * (columns > 1)} of {rows:,} rows"
    after_fit = "Fitted once, then removed" if is_estimator else "Removed"
    removed = (
        "half of the rows, or all but one. Without time=, nothing was tested for the future"
        if time is None
        else f"the rows after several values of {time!r}"
    )
    return [
        f"Changed {target!r}{' and refitted' * is_estimator}, watching {watched}.",
        f"{after_fit} {removed}.",
        "Scored features one at a time as predictors of the target.",
    ]
