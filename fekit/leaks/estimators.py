"""Take scikit-learn pipelines apart: the steps that make features, and those that may leak."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.ensemble import (
    StackingClassifier,
    StackingRegressor,
    VotingClassifier,
    VotingRegressor,
)
from sklearn.feature_selection import SelectorMixin
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.preprocessing import FunctionTransformer, TargetEncoder
from sklearn.utils import _safe_indexing, get_tags

# What a step is fitted on, computed only if it is needed.
Inputs = Callable[[], Any]

MAY_PASS_ON_A_TARGET = (
    TargetEncoder,
    FunctionTransformer,
    StackingClassifier,
    StackingRegressor,
    VotingClassifier,
    VotingRegressor,
)


def feature_steps(estimator: Any) -> Any:
    """The estimator without its samplers and final predictor, or None if nothing else is left."""
    if isinstance(estimator, GridSearchCV | RandomizedSearchCV):
        return feature_steps(getattr(estimator, "best_estimator_", estimator.estimator))
    if isinstance(estimator, TransformedTargetRegressor):
        return feature_steps(estimator.regressor)
    if isinstance(estimator, Pipeline):
        *steps, (name, last) = estimator.steps
        steps = [(label, step) for label, step in steps if not hasattr(step, "fit_resample")]
        predicts = hasattr(last, "predict") and not isinstance(last, Pipeline)
        kept = None if predicts and isinstance(last, MAY_PASS_ON_A_TARGET) else feature_steps(last)
        steps += [] if kept is None else [(name, kept)]
        return Pipeline(steps) if steps else None
    transforms = hasattr(estimator, "transform") or hasattr(estimator, "fit_transform")
    return estimator if transforms and not hasattr(estimator, "fit_resample") else None


def parts_of(estimator: Any) -> list[Any]:
    """The estimator and those inside it, in the order in which a pipeline runs them."""
    if isinstance(estimator, list | tuple):
        return [part for item in estimator for part in parts_of(item)]
    if isinstance(estimator, type) or not hasattr(estimator, "fit"):
        return []
    settings = estimator.get_params(deep=False) if hasattr(estimator, "get_params") else {}
    return [estimator, *parts_of(list(settings.values()))]


def needs_target(estimator: Any) -> bool:
    try:
        return bool(get_tags(estimator).target_tags.required)
    except (AttributeError, TypeError):
        return False


def transformed(fitted: Any, table: Any) -> Any:
    """`transform`, step by step: a pipeline that ends in a stateless step can pass for unfitted."""
    if isinstance(fitted, Pipeline):
        for _, step in fitted.steps:
            table = transformed(step, table)
        return table
    return table if fitted is None or isinstance(fitted, str) else fitted.transform(table)


def with_honest_steps_frozen(unfitted: Any, fitted: Any, inputs: Inputs, answers: Any) -> Any:
    """A copy in which selectors, scalers and projections keep their fit.

    Refitted, a selector may swap a column and a scaler behind a cross-fitted encoder shifts
    every row a little. Neither hands a row its own target, and a leak upstream still shows.
    `answers` is None when the target is among the inputs, where any step could read it.
    """
    if unfitted is None or isinstance(unfitted, str):
        return unfitted

    def frozen(step: Any, fitted_step: Any, step_inputs: Inputs = inputs) -> Any:
        return with_honest_steps_frozen(step, fitted_step, step_inputs, answers)

    copy = clone(unfitted, safe=False)
    if isinstance(copy, ColumnTransformer):
        parts = {
            name: (part, partial(_columns_of, inputs, columns))
            for name, part, columns in fitted.transformers_
        }
        copy.transformers = [(n, frozen(part, *parts[n]), c) for n, part, c in copy.transformers]
        if "remainder" in parts:
            copy.remainder = frozen(copy.remainder, *parts["remainder"])
    elif isinstance(copy, Pipeline):
        copy.steps = [
            (name, frozen(step, fitted[place], partial(_input_of_step, inputs, fitted, place)))
            for place, (name, step) in enumerate(copy.steps)
        ]
    elif isinstance(copy, FeatureUnion):
        members = dict(fitted.transformer_list)
        copy.transformer_list = [(n, frozen(part, members[n])) for n, part in copy.transformer_list]
    elif has_learned(fitted) and (_is_honest(copy) or _ignores_target(copy, inputs, answers)):
        return FrozenEstimator(fitted)
    return copy


def _columns_of(inputs: Inputs, columns: Any) -> Any:
    return _safe_indexing(inputs(), columns, axis=1)


def _input_of_step(inputs: Inputs, pipeline: Pipeline, place: int) -> Any:
    return transformed(pipeline[:place], inputs())


def _ignores_target(step: Any, inputs: Inputs, answers: Any) -> bool:
    """Does a step of the user's own give the very same result when it is fitted with no target?"""
    if answers is None or isinstance(step, (*MAY_PASS_ON_A_TARGET, FrozenEstimator)):
        return False
    try:
        table = inputs()
        told = clone(step, safe=False).fit_transform(deepcopy(table), deepcopy(answers))
        untold = clone(step, safe=False).fit(deepcopy(table), None).transform(deepcopy(table))
        return pd.DataFrame(told).equals(pd.DataFrame(untold))
    except Exception:
        return False


def _is_honest(step: Any) -> bool:
    built_in = type(step).__module__.startswith("sklearn.") and hasattr(step, "transform")
    return isinstance(step, SelectorMixin) or (
        built_in and not isinstance(step, (*MAY_PASS_ON_A_TARGET, FrozenEstimator))
    )


def has_learned(step: Any) -> bool:
    return any(name.endswith("_") for name in getattr(step, "__dict__", ()))
