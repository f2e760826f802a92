"""Chapter 11: collinearity."""

import functools
import string
from typing import Any

import numpy as np
import pandas as pd

from fekit.checking import Case, Exercise, Wrong, as_column, as_names, shuffled_index
from fekit.datasets import load


def _uncorrelated(rng: np.random.Generator, rows: int, columns: int) -> np.ndarray:
    """Z-scores with correlations of exactly 0, one column to a row, to build known VIFs from."""
    draws = rng.normal(size=(rows, columns))
    return np.linalg.qr(draws - draws.mean(axis=0))[0].T * np.sqrt(rows)


def _partner(column: np.ndarray, own: np.ndarray, factor: float) -> np.ndarray:
    """A z-score whose VIF beside `column` is `factor`."""
    return np.sqrt(1 - 1 / factor) * column + own / np.sqrt(factor)


def _in_units(rng: np.random.Generator, columns: dict[str, np.ndarray]) -> pd.DataFrame:
    """The columns in shuffled order, each on its own scale and far from zero."""
    table = pd.DataFrame(columns)[rng.permutation(list(columns)).tolist()]
    table = (table + rng.uniform(5, 9, len(columns))) * rng.choice([1, 10, 100], len(columns))
    return table.set_axis(shuffled_index(rng, len(table))).round(3)


def _two_columns(rng: np.random.Generator) -> Case:
    first, own = _uncorrelated(rng, 10, 2)
    second = rng.choice([-1, 1]) * _partner(first, own, rng.uniform(2, 30))
    table = _in_units(rng, {"a": first, "b": second})
    return Case(a=table["a"], b=table["b"])


error_inflation = Exercise(
    id="collinearity.error_inflation",
    name="error_inflation",
    starter="""
        def error_inflation(a, b):
            # Your code here.
            ...
    """,
    inputs=_two_columns,
    hints=[
        "With only one other column, R² is the square of the correlation.",
        "The VIF is `1 / (1 - r**2)`, and it multiplies a variance. What multiplies a standard "
        "error?",
    ],
)
error_inflation.reference(lambda a, b: (1 - a.corr(b) ** 2) ** -0.5)
error_inflation.mistake(
    "This is the VIF, which multiplies the variance. A standard error grows by its square root."
)(lambda a, b: 1 / (1 - a.corr(b) ** 2))
error_inflation.mistake("The correlation stands where R² should. Square it first.")(
    lambda a, b: (1 - a.corr(b)) ** -0.5
)


def _measurements(rng: np.random.Generator) -> Case:
    length, width, age, own, noise = _uncorrelated(rng, 14, 5)
    columns = {
        "length": length,
        "width": _partner(length, width, rng.uniform(1.2, 2)),
        "weight": length + width + rng.uniform(0.2, 0.6) * noise,
        "age": _partner(width, age, rng.uniform(1.1, 1.5)),
    }
    if rng.random() < 0.5:
        columns["depth"] = _partner(age, own, 2)
    return Case(features=_in_units(rng, columns))


vif = Exercise(
    id="collinearity.vif",
    name="vif",
    starter="""
        def vif(features):
            # Your code here.
            ...
    """,
    inputs=_measurements,
    points=2,
    hints=[
        "Each column takes a turn as the target, with all the others as its features.",
        "`LinearRegression().fit(others, column).score(others, column)` is R², with an "
        "intercept. Collect `1 / (1 - R²)` in a dict, and make that a Series.",
    ],
)


@vif.reference
def _vif(features: pd.DataFrame) -> pd.Series:
    return pd.Series(np.diag(np.linalg.inv(features.corr())), features.columns)


@vif.mistake(
    "These regressions have no intercept, so columns look alike just for being far from zero. "
    "Add a constant, or centre the columns."
)
def _uncentred(features: pd.DataFrame) -> pd.Series:
    products = features.T @ features
    return pd.Series(np.diag(np.linalg.inv(products)) * np.diag(products), features.columns)


@vif.mistake("This has R, the correlation with the fitted values, where R² should be.")
def _unsquared(features: pd.DataFrame) -> pd.Series:
    return 1 / (1 - (1 - 1 / _vif(features)) ** 0.5)


@vif.mistake("R² has been squared again. `score` and `rsquared` already return the square.")
def _squared_twice(features: pd.DataFrame) -> pd.Series:
    return 1 / (1 - (1 - 1 / _vif(features)) ** 2)


def _closest_correlation(features: pd.DataFrame) -> pd.Series:
    return (features.corr() - np.eye(features.shape[1])).abs().max()


@vif.mistake(
    "Each column is compared with its closest single partner. Regress it on all the others at "
    "once, since a sum of several can match it when none does alone."
)
def _pairwise(features: pd.DataFrame) -> pd.Series:
    return 1 / (1 - _closest_correlation(features) ** 2)


def _overlapping_columns(rng: np.random.Generator) -> Case:
    """A redundant trio, a pair a little over the limit, and a pair a little under it."""
    limit = int(rng.choice([3, 4, 5, 20, 25]))
    z = _uncorrelated(rng, 16, 7)
    trio = [z[0], z[1], z[0] + z[1] + 0.1 * z[2]]
    pairs = [z[3], _partner(z[3], z[4], 1.4 * limit), z[5], _partner(z[5], z[6], 0.7 * limit)]
    names = rng.choice(list(string.ascii_lowercase), 7, replace=False).tolist()
    columns = dict(zip(names, trio + pairs, strict=True))
    return Case(features=_in_units(rng, columns), limit=limit)


prune_columns = Exercise(
    id="collinearity.prune",
    name="prune_columns",
    starter="""
        def prune_columns(features, limit):
            factors = pd.Series(np.diag(np.linalg.inv(features.corr())), features.columns)
            return list(features.columns[factors <= limit])
    """,
    inputs=_overlapping_columns,
    points=2,
    hints=[
        "Two near copies both have a high VIF. What is the VIF of one, once the other has gone?",
        "Use a loop: compute the VIFs, stop if the highest is within the limit, and otherwise "
        "drop that one column (`idxmax`) and go round again.",
    ],
)


@prune_columns.reference
def _prune(features: pd.DataFrame, limit: float) -> list[str]:
    while (factors := _vif(features)).max() > limit:
        features = features.drop(columns=factors.idxmax())
    return list(features)


@prune_columns.mistake(
    "Every column over the limit is dropped, so what they shared is lost altogether. The VIFs "
    "change with each drop: compute them again."
)
def _drops_all_at_once(features: pd.DataFrame, limit: float) -> list[str]:
    return list(features.columns[_vif(features) <= limit])


@prune_columns.mistake("Only the worst column is dropped. Repeat until all are within the limit.")
def _drops_once(features: pd.DataFrame, limit: float) -> list[str]:
    return list(features.columns.drop(_vif(features).idxmax()))


@prune_columns.judge
def _is_pruned_enough(result: Any, case: Case) -> None:
    features, limit, kept = case["features"], case["limit"], as_names(result)
    if not kept or len(set(kept)) < len(kept) or not set(kept) <= set(features):
        raise Wrong("The result should name the columns of `features` to keep, once each.")
    factors = _vif(features[kept])
    if factors.max() > limit:
        raise Wrong(
            f"Among the columns kept, {factors.idxmax()!r} still has a VIF of "
            f"{factors.max():.1f}, and the limit is {limit}."
        )
    for name in features.columns.drop(kept):
        if _vif(features[[*kept, name]]).max() <= limit:
            raise Wrong(f"{name!r} was dropped, but with it every VIF would be within {limit}.")


@functools.cache
def _house_sizes() -> pd.DataFrame:
    return load("ames")[["TotRmsAbvGrd", "GrLivArea", "LotArea"]]


def _houses(rng: np.random.Generator) -> Case:
    houses = _house_sizes().sample(21, random_state=rng)
    return Case(train=houses[:15], test=houses[15:], column=str(rng.choice(houses.columns)))


unshared_part = Exercise(
    id="collinearity.unshared",
    name="unshared_part",
    starter="""
        def unshared_part(train, test, column):
            # Your code here.
            ...
    """,
    inputs=_houses,
    cases=8,
    points=2,
    hints=[
        "This feature has a fit step: a regression in which `column` is the target.",
        "Fit on `train.drop(columns=column)`, predict from the same columns of `test`, and "
        "subtract the prediction from `test[column]`.",
    ],
)


@unshared_part.reference
def _unshared(train: pd.DataFrame, test: pd.DataFrame, column: str, const: int = 1) -> pd.Series:
    known, new = (rows.drop(columns=column).assign(const=const) for rows in (train, test))
    return test[column] - new @ np.linalg.lstsq(known, train[column])[0]


@unshared_part.mistake(
    "The regression is fitted on `test`, so a house's feature depends on the others in its "
    "batch. Fit it on `train`."
)
def _fits_on_test(train: pd.DataFrame, test: pd.DataFrame, column: str) -> pd.Series:
    return _unshared(test, test, column)


@unshared_part.mistake("The regression has no intercept. statsmodels needs `add_constant`.")
def _no_intercept(train: pd.DataFrame, test: pd.DataFrame, column: str) -> pd.Series:
    return _unshared(train, test, column, const=0)


@unshared_part.mistake("The sign is reversed. A residual is actual minus predicted.")
def _reversed(train: pd.DataFrame, test: pd.DataFrame, column: str) -> pd.Series:
    return -_unshared(train, test, column)


@unshared_part.mistake("This is the prediction, the shared part. Subtract it from the column.")
def _shared(train: pd.DataFrame, test: pd.DataFrame, column: str) -> pd.Series:
    return test[column] - _unshared(train, test, column)


def _independent_columns(rng: np.random.Generator) -> Case:
    count = int(rng.integers(7, 10))
    spreads = rng.permutation(np.geomspace(1, 500, count))
    values = (_uncorrelated(rng, 20, count).T + 5) * spreads
    table = pd.DataFrame(values, shuffled_index(rng, 20), list("abcdefghi"[:count]))
    return Case(features=table.round(3))


hidden_copy = Exercise(
    id="collinearity.hidden_copy",
    name="hidden_copy",
    starter="""
        def hidden_copy(features):
            # Your code here.
            ...
    """,
    inputs=_independent_columns,
    points=3,
    hints=[
        "A high VIF means that the new column is a weighted sum of the old ones. Its squared "
        "correlations with them then add up to 1. How do you keep the largest small?",
        "Give every column the same say in the sum. Chapter 2 showed what decides a column's say.",
    ],
)
hidden_copy.reference(lambda features: (features / features.std()).sum(axis=1))
hidden_copy.mistake(
    "A plain sum or mean is redundant, but the column with the widest spread dominates it. "
    "Give each column an equal say.",
    how=["sum", "mean"],
)(lambda features, how: features.agg(how, axis=1))
hidden_copy.mistake(
    "Dividing by the variance overcorrects, so the narrowest column dominates. Divide by the "
    "standard deviation."
)(lambda features: (features / features.var()).sum(axis=1))


@hidden_copy.judge
def _is_hidden_and_redundant(result: Any, case: Case) -> None:
    features = case["features"]
    new = as_column(result, features.index)
    if not np.isfinite(new).all() or new.nunique() < 2:
        raise Wrong("The new column should hold finite numbers that are not all the same.")
    correlations = features.corrwith(new).abs()
    if correlations.max() >= 0.4:
        raise Wrong(
            f"Its correlation with {correlations.idxmax()!r} is {correlations.max():.2f} in size, "
            "so the filter would catch it."
        )
    table = features.assign(new=new)
    own_share = _unshared(table, table, "new").var() / new.var()
    if not own_share < 0.01:
        raise Wrong(f"It passes the filter, but its VIF is only {1 / own_share:.1f}.")
