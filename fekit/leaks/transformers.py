"""Test a scikit-learn transformer as it is trained (`fit_transform`) and as it is used."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sklearn.base import clone

from fekit.errors import FekitError
from fekit.leaks.estimators import feature_steps, transformed, with_honest_steps_frozen
from fekit.leaks.subjects import Bench, Subject
from fekit.user_table import is_polars


@dataclass
class Fitted:
    """`hidden` columns are kept out of X. `passing` features are the target's own column in X."""

    training: Subject
    in_use: Subject
    hidden: list[Hashable]
    passing: set[Hashable] = field(default_factory=set)


def fit_subjects(estimator: Any, bench: Bench, time: Hashable, target_in_X: bool | None) -> Fitted:
    steps = feature_steps(estimator)
    if steps is None:
        raise FekitError(
            f"This {type(estimator).__name__} only predicts or resamples, so it has no features "
            "to test. Pass a transformer, or a pipeline with steps before its model."
        )
    errors: dict[str, Exception] = {}

    def attempt(hidden: list[Hashable]) -> Fitted | None:
        # Many transformers cannot take a date.
        for columns in [hidden, *([[*hidden, time]] if time in bench.data.columns else [])]:
            try:
                return _fitted(steps, bench, columns)
            except Exception as error:
                errors.setdefault("without" if hidden else "with", error)
        return None

    without = None if target_in_X else attempt([bench.target])
    may_forecast = target_in_X is None and time is not None
    if target_in_X is not False and (without is None or may_forecast):
        told = attempt([])
        if told and without is None:
            return told
        if told and (copies := _copies_beside_history(told.in_use)) is not None:
            told.passing = copies
            return told
    if without:
        return without
    causes = "; ".join(
        f"{side} {bench.target!r} in X, {type(error).__name__}: {error}"
        for side, error in errors.items()
    )
    raise FekitError(f"features fails on the untouched table: {causes}") from [*errors.values()][0]


def _copies_beside_history(in_use: Subject) -> set[Hashable] | None:
    """If `transform` reads other rows' targets, as lags and windows do, it is made to be given
    the target. Then return the columns that only carry the target along, row by row."""
    own: set[Hashable] = set()
    history: set[Hashable] = set()
    for share in np.random.default_rng(0).random((3, len(in_use.data))):
        changed = share < 0.4
        table = in_use.with_targets(np.flatnonzero(changed), in_use.targets.distant()[changed])
        if output := in_use.probe(table):
            for change in in_use.baseline.changes(output, skip=in_use.unrepeatable):
                (own if changed[change.rows].all() else history).add(change.column)
    return own - history if history else None


def _fitted(steps: Any, bench: Bench, hidden: list[Hashable]) -> Fitted:
    def split(table: Any) -> tuple[Any, Any]:
        if not is_polars(table):
            return table.drop(columns=hidden), table[bench.target]
        table = table.lazy().collect()
        return table.drop(hidden), table[bench.target]

    def train(model: Any, table: Any) -> tuple[Any, Any]:
        inputs, answers = split(table)
        if hasattr(model, "fit_transform"):
            return model.fit_transform(inputs, answers), _feature_names(model)
        model.fit(inputs, answers)
        return model.transform(inputs), _feature_names(model)

    fitted = clone(steps, safe=False)
    bench.count_call()
    with bench.randomness.fixed(0, {}):
        _, names = train(fitted, bench.argument(bench.data))
        inputs, answers = split(bench.argument(bench.data))
        unseen = answers if bench.target in hidden else None
        frozen = with_honest_steps_frozen(steps, fitted, lambda: inputs, unseen)
    return Fitted(
        Subject(lambda table, _: train(clone(frozen, safe=False), table), bench, keeps_rows=True),
        Subject(lambda t, _: (transformed(fitted, split(t)[0]), names), bench, keeps_rows=True),
        hidden,
    )


def _feature_names(model: Any) -> Any:
    try:
        return model.get_feature_names_out()
    except (AttributeError, TypeError, ValueError):
        return None
