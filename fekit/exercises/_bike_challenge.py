"""How the capstone's open challenge is scored, and how a looked-up target is recognised.

Every real count is public, so a score on those could be won by a join. The tier is earned on
replays instead: the same calendar and weather, with counts that are in no dataset.
"""

from functools import cache

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler

from fekit.datasets import load

COUNTS = ["casual", "registered", "bikers"]
REPLAYS = 12
# On this power of the counts, quiet days and busy days are about equally noisy.
_POWER = 0.75
_LAGS = (0, 1, 2, 24, 48, 168)


def challenge_rows(year: pd.DataFrame) -> np.ndarray:
    return (year["day"] % 2 == 0).to_numpy()


def held_out_error(features: np.ndarray, rides: pd.DataFrame, riders: np.ndarray) -> float:
    """The fixed model's MAE. `riders` may have a column for each replay."""
    held_out = (rides["day"] % 8 == 0).to_numpy()
    model = make_pipeline(StandardScaler(), Ridge()).fit(features[~held_out], riders[~held_out])
    return np.abs(model.predict(features[held_out]).clip(0) - riders[held_out]).mean()


@cache
def replayed_counts() -> np.ndarray:
    """A column for each replay: what each hour led one to expect, plus another day's residuals."""
    year = load("bikeshare")
    expected = _expected_riders(year) ** _POWER
    residuals = year.assign(residual=year["bikers"] ** _POWER - expected)
    by_day = residuals.pivot(index="day", columns="hr", values="residual").fillna(0)
    working = year.groupby("day")["workingday"].first()
    # Held-out days swap among themselves, so that they stay as hard to predict as they really are.
    similar_days = working.groupby([working, working.index % 8 == 0, working.index % 2])
    replays = []
    for replay in range(REPLAYS):
        donors = similar_days.transform(_rotated, 5 * replay)
        borrowed = by_day.loc[donors[year["day"]]].to_numpy()[np.arange(len(year)), year["hr"]]
        replays.append((expected + borrowed).clip(0) ** (1 / _POWER))
    return np.column_stack(replays)[challenge_rows(year)]


def _rotated(days: pd.Series, steps: int) -> np.ndarray:
    """Another of the days for each day, and never itself."""
    return np.roll(days.index, 1 + steps % (len(days) - 1))


def _expected_riders(year: pd.DataFrame) -> np.ndarray:
    """A multiplicative model of the whole year, with more effects than an entry has room for."""
    profile = pd.get_dummies(year["hr"] * 2 + year["workingday"], dtype=float)
    curves = [
        SplineTransformer(n_knots=knots).fit_transform(year[[column]])
        for column, knots in {"day": 12, "temp": 5, "hum": 5}.items()
    ]
    design = np.column_stack(
        [
            *curves,
            profile,
            profile.mul(year["temp"], axis=0),
            pd.get_dummies(year["hr"] // 3 * 7 + year["weekday"], dtype=float),
            pd.get_dummies(year["weathersit"], dtype=float),
            year["weathersit"].str.contains("rain").astype(float).shift(fill_value=0),
            year[["windspeed", "holiday"]],
        ]
    )
    riders = year["bikers"].to_numpy() + 10  # so that the night's few riders do not rule the logs
    model = Ridge().fit(design, np.log(riders), sample_weight=riders / riders.mean())
    return (np.exp(model.predict(design)) - 10).clip(0.5)


def copied_column(features: pd.DataFrame) -> object | None:
    """The name of a column that holds the real counts, a lag of them or their group means."""
    year = load("bikeshare")
    rows, counts = challenge_rows(year), year[COUNTS].astype(float)
    lagged = np.column_stack([counts.shift(lag, fill_value=0)[rows] for lag in _LAGS])
    ranks = _standardized(rankdata(lagged, axis=0))
    real = _standardized(counts[rows].to_numpy())
    for name, column in features.items():
        _, groups, sizes = np.unique(column.round(9), return_inverse=True, return_counts=True)
        # A few levels can follow the counts closely by common sense alone.
        if len(sizes) < 10:
            continue
        values = _standardized(column.to_numpy())
        means = np.column_stack([(np.bincount(groups, one) / sizes)[groups] for one in real.T])
        with_counts = np.abs(values @ real)
        with_means = np.abs(values @ _standardized(means))
        with_ranks = np.abs(_standardized((sizes.cumsum() - sizes / 2)[groups]) @ ranks)
        # Each limit lies well beyond what hand-made profiles times the weather reach.
        is_mean = (with_means > 0.9999) | ((with_means > 0.99) & (with_counts > 0.65))
        if is_mean.any() or with_counts.max() > 0.9 or with_ranks.max() > 0.98:
            return name
    return None


def _standardized(values: np.ndarray) -> np.ndarray:
    """Centred and of unit length, so that a dot product is a correlation."""
    centred = values - values.mean(axis=0)
    return centred / np.linalg.norm(centred, axis=0)
