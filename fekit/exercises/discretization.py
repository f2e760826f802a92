"""Chapter 3: discretization."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from fekit.checking import Case, Exercise, Wrong, as_number, shuffled_index
from fekit.datasets import load


def _series(rng: np.random.Generator, values: Any, name: str) -> pd.Series:
    return pd.Series(rng.permutation(values), shuffled_index(rng, len(values)), name=name)


def _parcel_weights(rng: np.random.Generator) -> Case:
    remainders = np.array([0, rng.integers(1, 400), rng.integers(600, 999), 999, 1])
    return Case(grams=_series(rng, 1000 * rng.permutation(9)[:5] + remainders, "grams"))


split_weight = Exercise(
    id="discretization.split_weight",
    name="split_weight",
    starter="""
        def split_weight(grams):
            # Your code here.
            ...
    """,
    inputs=_parcel_weights,
    hints=[
        "You need division that throws the fraction away, and what is left over from it.",
        "Those are `//` and `%`. `pd.DataFrame({...})` puts two Series side by side.",
    ],
)


def _weights(kilograms: pd.Series, remainder: pd.Series) -> pd.DataFrame:
    return pd.DataFrame({"whole_kg": kilograms, "remainder_g": remainder})


@split_weight.reference
def _split_weight(grams: pd.Series) -> pd.DataFrame:
    return _weights(grams // 1000, grams % 1000)


@split_weight.mistake("The kilograms are rounded, so 6789 g counts as 7. Round down instead.")
def _rounds(grams: pd.Series) -> pd.DataFrame:
    return _weights((grams / 1000).round(), grams % 1000)


@split_weight.mistake("The kilograms still have their fraction, so the remainder is counted twice.")
def _keeps_fraction(grams: pd.Series) -> pd.DataFrame:
    return _weights(grams / 1000, grams % 1000)


@split_weight.mistake("The remainder is a fraction of a kilogram here. It should be in grams.")
def _remainder_in_kg(grams: pd.Series) -> pd.DataFrame:
    return _weights(grams // 1000, grams / 1000 % 1)


def _ages_and_edges(rng: np.random.Generator) -> Case:
    edges = np.cumsum([rng.integers(0, 19), *rng.integers(5, 25, rng.integers(3, 6))])
    ages = [*edges, *(edges[1:] - 0.5), *(edges[:-1] + 2)]
    return Case(ages=_series(rng, ages, "age"), edges=edges.tolist())


age_groups = Exercise(
    id="discretization.age_groups",
    name="age_groups",
    starter="""
        def age_groups(ages, edges):
            # Your code here.
            ...
    """,
    inputs=_ages_and_edges,
    hints=[
        "Try your code on the edges themselves. With edges 0, 18 and 65, the ages 0, 18 and 65 "
        "belong to bins 0, 1 and 1.",
        "A bin's number is the count of inner edges, `edges[1:-1]`, at or below the age. "
        "`np.digitize` counts exactly that.",
    ],
)


@age_groups.reference
def _age_groups(ages: pd.Series, edges: list[int]) -> pd.Series:
    return pd.Series(np.digitize(ages, edges[1:-1]), ages.index)


@age_groups.mistake(
    "By default `pd.cut` gives each bin its upper edge, so ages on an edge go one bin too low and "
    "the very first edge falls out altogether. These bins are closed on the left."
)
def _default_cut(ages: pd.Series, edges: list[int]) -> pd.Series:
    return pd.cut(ages, edges, labels=False)


@age_groups.mistake(
    "No age is lost, but those on an inner edge go to the bin below. Someone who has just turned "
    "18 belongs to the bin that starts at 18."
)
def _closed_on_the_right(ages: pd.Series, edges: list[int]) -> pd.Series:
    return pd.cut(ages, edges, labels=False, include_lowest=True)


@age_groups.mistake(
    "Only the oldest age is lost. With `right=False` the last bin leaves out its upper edge, and "
    "`include_lowest` does not bring it back."
)
def _loses_the_top(ages: pd.Series, edges: list[int]) -> pd.Series:
    return pd.cut(ages, edges, labels=False, right=False)


@age_groups.mistake("The age on the last edge has opened a bin of its own. It joins the last bin.")
def _extra_bin(ages: pd.Series, edges: list[int]) -> pd.Series:
    return pd.Series(np.digitize(ages, edges) - 1, ages.index)


@age_groups.mistake(
    "These count from 1. Given all the edges, `np.digitize` keeps 0 for values below the first.",
    stop=[None, -1],
)
def _counts_from_one(ages: pd.Series, edges: list[int], stop: int | None) -> pd.Series:
    return pd.Series(np.digitize(ages, edges[:stop]), ages.index)


def _skewed_incomes(rng: np.random.Generator) -> Case:
    bins = int(rng.integers(3, 6))
    train = (100 * 1.2 ** np.arange(5 * bins) * rng.uniform(1, 1.1, 5 * bins)).round()
    # Mid-bin, so that every quantile convention agrees; and mostly high, so that refitting shows.
    inside = [*train[2::5] + 1, train[-3] + 3, train[-2] + 1, train[-2] + 3]
    test = [train[0] - 20, *inside, *(train[-1] + 50 * np.arange(1, 8))]
    return Case(train=_series(rng, train, "income"), test=_series(rng, test, "income"), bins=bins)


quantile_bins = Exercise(
    id="discretization.quantile_bins",
    name="quantile_bins",
    starter="""
        def quantile_bins(train, test, bins):
            edges = np.linspace(train.min(), train.max(), bins + 1)
            return pd.cut(test, edges, labels=False)
    """,
    inputs=_skewed_incomes,
    points=2,
    hints=[
        "There are two faults. Do these edges put equally many training rows in each bin? And "
        "what becomes of a new income above the training maximum?",
        "`train.quantile` takes a list of fractions. Keep only the inner edges and use "
        "`np.digitize`, or make the two outer edges infinite.",
    ],
)


@quantile_bins.reference
def _quantile_bins(train: pd.Series, test: pd.Series, bins: int) -> pd.Series:
    return pd.Series(np.digitize(test, train.quantile(np.arange(1, bins) / bins)), test.index)


@quantile_bins.mistake(
    "The edges are right now, but incomes beyond the training range come out as NaN. The outer "
    "bins should be open-ended."
)
def _closed_ends(train: pd.Series, test: pd.Series, bins: int) -> pd.Series:
    return pd.cut(test, train.quantile(np.linspace(0, 1, bins + 1)), labels=False)


@quantile_bins.mistake(
    "These are the quantiles of `test`, so an income's bin depends on who else applied that day. "
    "Learn the edges from `train`."
)
def _refits(train: pd.Series, test: pd.Series, bins: int) -> pd.Series:
    return pd.qcut(test, bins, labels=False)


@quantile_bins.mistake(
    "The edges come from `train` and `test` together, so the new applicants have moved them."
)
def _fits_on_both(train: pd.Series, test: pd.Series, bins: int) -> pd.Series:
    return _quantile_bins(pd.concat([train, test]), test, bins)


@quantile_bins.mistake(
    "Nothing is lost now, but the bins are still of equal width, and most training rows share "
    "the first. They should hold equal numbers of rows."
)
def _equal_width(train: pd.Series, test: pd.Series, bins: int) -> pd.Series:
    edges = np.linspace(train.min(), train.max(), bins + 1)
    return pd.Series(np.digitize(test, edges[1:-1]), test.index)


@functools.cache
def _rentals() -> pd.DataFrame:
    return load("bikeshare")[["hr", "bikers"]]


def _rentals_with_a_quiet_spell(rng: np.random.Generator) -> Case:
    width = int(rng.choice([3, 4, 6]))
    bins = _rentals()["hr"] // width
    drawn = _rentals().groupby(bins).sample(5, random_state=rng).sample(frac=1, random_state=rng)
    place = drawn.groupby(bins).cumcount()
    unseen, thin = rng.choice(np.arange(1, 24 // width), 2, replace=False)
    own_bin = bins[drawn.index]
    # Bins of unequal size, so that the mean of the bins' means is not the overall mean.
    train = drawn[(place > 0) & (own_bin != unseen) & ((own_bin != thin) | (place > 1))]
    return Case(train=train, hours=drawn.loc[place == 0, "hr"], width=width)


staircase = Exercise(
    id="discretization.staircase",
    name="staircase_forecast",
    starter="""
        def staircase_forecast(train, hours, width):
            # Your code here.
            ...
    """,
    inputs=_rentals_with_a_quiet_spell,
    points=2,
    hints=[
        "`hr // width` is an hour's bin. Fitting is one `groupby`, and predicting is a look-up.",
        "`(hours // width).map(means)` gives NaN for a bin that `means` lacks. Fill those in.",
    ],
)


def _steps(train: pd.DataFrame, hours: pd.Series, width: int) -> pd.Series:
    return (hours // width).map(train["bikers"].groupby(train["hr"] // width).mean())


@staircase.reference
def _staircase(train: pd.DataFrame, hours: pd.Series, width: int) -> pd.Series:
    return _steps(train, hours, width).fillna(train["bikers"].mean())


staircase.mistake(
    "One bin has no training rows, and its forecast is NaN. Fall back on the mean of all of them."
)(_steps)


@staircase.mistake("An empty bin is forecast as 0 riders. No data is not the same as no riders.")
def _zero_for_empty(train: pd.DataFrame, hours: pd.Series, width: int) -> pd.Series:
    return _steps(train, hours, width).fillna(0)


@staircase.mistake(
    "The empty bin gets the mean of the other bins' means, which counts a thin bin as much as a "
    "full one. Use the mean of all the training rows."
)
def _mean_of_means(train: pd.DataFrame, hours: pd.Series, width: int) -> pd.Series:
    steps = _steps(train, hours, width)
    return steps.fillna(steps.mean())


def _squared_error(x: pd.Series, y: pd.Series, cut: float) -> float:
    left, values = x.to_numpy() <= cut, y.to_numpy()
    return sum(len(side) * side.var() for side in (values[left], values[~left]) if len(side))


def _candidates(x: pd.Series) -> np.ndarray:
    values = np.unique(x)
    return (values[1:] + values[:-1]) / 2


def _one_step_and_a_spike(rng: np.random.Generator) -> Case:
    rows, step = 18, int(rng.choice([4, 5, 6]))
    x = rng.integers(0, 500) + np.cumsum(rng.integers(2, 9, rows))
    # The spike at the far end tempts every criterion that forgets how many rows a side has.
    y = np.where(np.arange(rows) < step, 10.0, 30.0) + rng.uniform(-1, 1, rows)
    y[-1] += 25
    y = y[::-1] if rng.random() < 0.5 else y
    table = pd.DataFrame({"x": x, "y": y.round(1)}, shuffled_index(rng, rows))
    table = table.sample(frac=1, random_state=rng)
    return Case(x=table["x"], y=table["y"])


best_cut = Exercise(
    id="discretization.best_cut",
    name="best_cut",
    starter="""
        def best_cut(x, y):
            # Your code here.
            ...
    """,
    inputs=_one_step_and_a_spike,
    points=3,
    hints=[
        "Only cuts between neighbouring values of `x` are different, so you can try them all. "
        "Write a helper that scores one cut.",
        "For each side, add up `(side - side.mean()) ** 2`. Then `min(candidates, key=helper)`.",
    ],
)


@best_cut.reference
def _best_cut(x: pd.Series, y: pd.Series) -> float:
    return min(_candidates(x), key=functools.partial(_squared_error, x, y))


@best_cut.judge
def _splits_the_same_rows(result: Any, case: Case) -> None:
    x, y, cut = case["x"], case["y"], as_number(result)
    best = _best_cut(x, y)
    if not (x <= cut).equals(x <= best):
        raise Wrong(
            f"A cut at {cut:g} leaves a squared error of {_squared_error(x, y, cut):.0f}, and a "
            f"cut at {best:g} leaves only {_squared_error(x, y, best):.0f}."
        )


@best_cut.mistake(
    "This cut fences off one extreme row. That happens when you maximise the gap between the two "
    "means, or add the two variances: both forget how many rows each side has. Add up the squared "
    "errors of all the rows.",
    midway=[True, False],
)
def _widest_gap(x: pd.Series, y: pd.Series, midway: bool) -> float:
    candidates = _candidates(x) if midway else np.unique(x)[:-1]
    return max(candidates, key=lambda cut: abs(y[x <= cut].mean() - y[x > cut].mean()))


@best_cut.mistake("This is the median of `x`. A supervised cut has to look at `y`.")
def _median(x: pd.Series, y: pd.Series) -> float:
    return x.median()


@best_cut.mistake(
    "This is the first value above the best cut. Rows with `x <= cut` go left, so it would join "
    "the wrong side. Return a number below it."
)
def _first_on_the_right(x: pd.Series, y: pd.Series) -> float:
    return x[x > _best_cut(x, y)].min()
