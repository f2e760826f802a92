"""Take scikit-learn pipelines apart: the steps that make features, and those that may leak."""

from typing import Any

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

MAY_PASS_ON_A_TARGET = (
    TargetEncoder,
    FunctionTransformer,
    StackingClassifier,
    StackingRegressor,
    VotingClassifier,
    VotingRegressor,
)


def feature_steps(estimator: Any) -> Any:
    """The estimator without its final predictor, or None if nothing else is left."""
    if isinstance(estimator, GridSearchCV | RandomizedSearchCV):
        return feature_steps(getattr(estimator, "best_estimator_", estimator.estimator))
    if isinstance(estimator, TransformedTargetRegressor):
        return feature_steps(estimator.regressor)
    if isinstance(estimator, Pipeline):
        *steps, (name, last) = estimator.steps
        predicts = hasattr(last, "predict") and not isinstance(last, Pipeline)
        kept = None if predicts and isinstance(last, MAY_PASS_ON_A_TARGET) else feature_steps(last)
        steps += [] if kept is None else [(name, kept)]
        return Pipeline(steps) if steps else None
    transforms = hasattr(estimator, "transform") or hasattr(estimator, "fit_transform")
    return estimator if transforms else None


def with_honest_steps_frozen(unfitted: Any, fitted: Any) -> Any:
    """A copy in which selectors, and scikit-learn's scalers and projections, keep their fit.

    Refitted, a selector may swap a column and a scaler behind a cross-fitted encoder shifts
    every row a little. Neither hands a row its own target, and a leak upstream still shows.
    """
    if unfitted is None or isinstance(unfitted, str):
        return unfitted
    copy = clone(unfitted, safe=False)
    if isinstance(copy, ColumnTransformer):
        parts = fitted.named_transformers_
        copy.transformers = [
            (name, with_honest_steps_frozen(part, parts[name]), columns)
            for name, part, columns in copy.transformers
        ]
        copy.remainder = with_honest_steps_frozen(copy.remainder, parts.get("remainder"))
    elif isinstance(copy, Pipeline | FeatureUnion):
        attribute = "steps" if isinstance(copy, Pipeline) else "transformer_list"
        parts = dict(getattr(fitted, attribute))
        steps = getattr(copy, attribute)
        setattr(copy, attribute, [(n, with_honest_steps_frozen(s, parts[n])) for n, s in steps])
    elif _is_honest(copy) and _has_learned(fitted):
        return FrozenEstimator(fitted)
    return copy


def _is_honest(step: Any) -> bool:
    built_in = type(step).__module__.startswith("sklearn.") and hasattr(step, "transform")
    return isinstance(step, SelectorMixin) or (
        built_in and not isinstance(step, (*MAY_PASS_ON_A_TARGET, FrozenEstimator))
    )


def _has_learned(step: Any) -> bool:
    return any(name.endswith("_") for name in getattr(step, "__dict__", ()))
